// Loads the WebAssembly, and carries text, values and errors across. It has the functions of storydeck.h.

import { StorydeckError } from "./error.js";
import type { Fault } from "./shapes.js";

type Calls = { memory: WebAssembly.Memory } & Record<`sd_${string}`, (...args: (number | bigint)[]) => number>;

/** A file or a URL, or what it holds. */
export type Bytes = string | URL | ArrayBuffer | ArrayBufferView;

/** What lies under these keys is the deck's own, so its keys stay as written. */
const WRITTEN = new Set(["args", "data", "fields", "grids", "hands", "mentions"]);

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function camelCased(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(camelCased);
  if (value === null || typeof value !== "object") return value;
  const spelt = (key: string) => key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(value).map(([key, it]) => [spelt(key), WRITTEN.has(key) ? it : camelCased(it)]));
}

/** Under Node, text that is no URL is a path. */
export async function read(source: Bytes): Promise<Uint8Array<ArrayBuffer>> {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer as ArrayBuffer, source.byteOffset, source.byteLength);
  if (typeof source !== "string" && !(source instanceof URL)) return new Uint8Array(source);
  const isNode = typeof (globalThis as { process?: { versions?: { node?: string } } }).process?.versions?.node === "string";
  if (isNode && !/^(https?|data|blob):/.test(String(source))) {
    // Out of a bundler's sight, since a browser has no such module.
    const files = "node:fs/promises";
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
    return readFile(String(source).startsWith("file:") ? new URL(source) : source);
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${source} could not be fetched: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

export class Engine {
  static #loaded = new Map<unknown, Promise<Engine>>();

  /** Frees what was dropped without `free`. */
  readonly janitor = new FinalizationRegistry<() => void>((free) => free());
  #words = new Int32Array();
  #room = { at: 0, size: 0 };

  private constructor(readonly calls: Calls) {}

  /** Decks that name one engine share it. */
  static load(source: Bytes | WebAssembly.Module): Promise<Engine> {
    const key = source instanceof URL ? source.href : source;
    const make = async () => {
      const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(await read(source));
      return new Engine((await WebAssembly.instantiate(module)).exports as Calls);
    };
    const engine = this.#loaded.get(key) ?? make();
    this.#loaded.set(key, engine);
    // A fetch that failed may be tried again.
    engine.catch(() => this.#loaded.delete(key));
    return engine;
  }

  /** Any call may have replaced the memory's buffer, which leaves the old one empty. */
  get words(): Int32Array {
    return this.#words.length > 0 ? this.#words : (this.#words = new Int32Array(this.calls.memory.buffer));
  }

  /** Room for what one call writes. It lasts until this is next asked. */
  room(size: number): number {
    if (size > this.#room.size) {
      const at = this.#allocate(size);
      this.calls.sd_room_free(this.#room.at, this.#room.size);
      this.#room = { at, size };
    }
    return this.#room.at;
  }

  /** Lends a call the addresses of some texts or bytes. Null stays null. */
  lend<T>(given: (string | Uint8Array | null)[], call: (...addresses: number[]) => T): T {
    const all = given.map((it) => (it === null || it instanceof Uint8Array ? it : utf8(it)));
    const addresses: number[] = [];
    try {
      for (const bytes of all) {
        const at = bytes ? this.#allocate(bytes.length) : 0;
        addresses.push(at);
        new Uint8Array(this.calls.memory.buffer, at).set(bytes ?? []);
      }
      return call(...addresses);
    } finally {
      addresses.forEach((at, nth) => this.calls.sd_room_free(at, all[nth]?.length ?? 0));
    }
  }

  check(result: number): number {
    if (result < 0) throw this.failure();
    return result;
  }

  /** Addresses come as signed numbers. */
  pointer(address: number): number {
    if (address === 0) throw this.failure();
    return address >>> 0;
  }

  text(address: number): string {
    const at = this.pointer(address);
    const bytes = new Uint8Array(this.calls.memory.buffer, at);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Copies a value that a call gave, and frees it. */
  take<T>(value: number, keys: (value: unknown) => unknown = camelCased): T {
    const json = this.text(this.calls.sd_value_json(this.pointer(value)));
    this.calls.sd_value_free(value);
    return keys(JSON.parse(json)) as T;
  }

  failure(): StorydeckError {
    const { message, code, faults } = this.take<{ message: string; code: string; faults: Fault[] }>(this.calls.sd_error());
    return new StorydeckError(message, code, faults);
  }

  #allocate(size: number): number {
    const at = this.calls.sd_room_new(size) >>> 0;
    if (at === 0) throw new RangeError("storydeck's WebAssembly is out of memory");
    return at;
  }
}

function utf8(text: string): Uint8Array {
  if (typeof text !== "string") throw new TypeError(`${text} was given where text is needed`);
  // The engine would stop reading there.
  if (text.includes("\0")) throw new StorydeckError("the text holds a zero character", "bad_argument");
  return encoder.encode(`${text}\0`);
}

/** Something of the engine's that must be freed. Once it has been, using it is an error. */
export class Owned {
  #address: number;
  #users = 1;
  #free: () => void;

  /** It keeps a `parent` from being freed. */
  constructor(
    private engine: Engine,
    address: number,
    free: (address: number) => void,
    parent?: Owned,
  ) {
    this.#address = engine.pointer(address);
    if (parent) parent.#users++;
    this.#free = Owned.#freeing(address, free, parent);
    engine.janitor.register(this, this.#free, this);
  }

  /** Made apart, so that it holds nothing that would keep its owner alive. */
  static #freeing(address: number, free: (address: number) => void, parent?: Owned): () => void {
    return () => {
      free(address);
      parent?.release();
    };
  }

  get isFreed(): boolean {
    return this.#address === 0;
  }

  get address(): number {
    if (this.#address === 0) throw new StorydeckError("this has been freed", "bad_argument");
    return this.#address;
  }

  release(): void {
    if (--this.#users !== 0) return;
    this.#address = 0;
    this.engine.janitor.unregister(this);
    this.#free();
  }
}

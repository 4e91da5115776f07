import { type Bytes, Engine, Owned, read } from "./engine.js";
import { StorydeckError } from "./error.js";
import type { Card, Dealt, Outline } from "./shapes.js";

export interface DeckOptions {
  /** Where the WebAssembly is, for a bundler that does not find it: `storydeck.wasm`, or `storydeck-source.wasm` for a source. */
  engine?: string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module;
}

/** @internal The kinds of part, as storydeck.h numbers them. */
export const [CARD, PILE, QUALITY] = [0, 1, 2];

/** Every compiled deck begins with this, and no UTF-8 does. */
const COMPILED = 0x89;

/** A deck. It never changes, and any number of playthroughs may share it. */
export class Deck {
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  readonly owned: Owned;
  #numbers = [CARD, PILE, QUALITY].map(() => new Map<string, number>());
  #dealt = new Map<number, Dealt>();
  #isFreed = false;

  private constructor(engine: unknown, address: number) {
    this.engine = engine as Engine;
    this.owned = new Owned(this.engine, address, this.engine.calls.sd_deck_free);
  }

  /** Opens a compiled deck. */
  static async fromBytes(bytes: ArrayBuffer | ArrayBufferView, options: DeckOptions = {}): Promise<Deck> {
    const engine = await Engine.load(options.engine ?? new URL("./storydeck.wasm", import.meta.url));
    const held = await read(bytes);
    return new Deck(engine, engine.lend([held], (at) => engine.calls.sd_deck_from_bytes(at, held.length)));
  }

  /** Loads JSON, CSV or Twine if `name` ends so, and else YAML. No other file is read. It takes the larger engine. */
  static async fromText(text: string, name = "deck.yaml", options: DeckOptions = {}): Promise<Deck> {
    const engine = await Engine.load(options.engine ?? new URL("./storydeck-source.wasm", import.meta.url));
    if (!engine.calls.sd_deck_from_text) throw new StorydeckError("a deck's source needs storydeck-source.wasm", "bad_argument");
    return new Deck(engine, engine.lend([name, text], engine.calls.sd_deck_from_text));
  }

  /** Loads one file, compiled or in UTF-8, from a URL or, under Node, a path. */
  static async load(file: string | URL, options: DeckOptions = {}): Promise<Deck> {
    const compile = "`storydeck compile` makes one file of any deck";
    const name = /([^/\\?#]*)([?#].*)?$/.exec(String(file))?.[1] ?? "";
    const bytes = await read(file as Bytes).catch((error: Error & { code?: string }) => {
      throw new StorydeckError(error.code === "EISDIR" ? `\`${file}\` is a folder; ${compile}` : error.message, "bad_deck");
    });
    if (bytes[0] === COMPILED || name.endsWith(".storydeck")) return Deck.fromBytes(bytes, options);
    let text;
    try {
      text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      throw new StorydeckError(`\`${name}\` is not text in UTF-8; ${compile}`, "bad_deck");
    }
    return Deck.fromText(text, name, options);
  }

  /** Its title, theme and languages, the names of its parts, and its warnings. */
  outline(): Outline {
    return this.engine.take(this.engine.calls.sd_deck_outline(this.owned.address));
  }

  /** The name of every card. */
  cards(): string[] {
    return this.engine.take(this.engine.calls.sd_deck_cards(this.owned.address));
  }

  /** A card's pile, tags and `data`. */
  card(card: string): Card {
    return this.engine.take(this.engine.calls.sd_deck_card(this.owned.address, this.find(CARD, card)));
  }

  /** Frees it as soon as its playthroughs are freed too. Otherwise the garbage collector does, in its own time. */
  free(): void {
    if (!this.#isFreed) this.owned.release();
    this.#isFreed = true;
  }

  [Symbol.dispose](): void {
    this.free();
  }

  /** @internal */
  find(kind: number, name: string): number {
    const { engine } = this;
    let number = this.#numbers[kind].get(name);
    if (number === undefined) {
      number = engine.check(engine.lend([name], (at) => engine.calls.sd_find(this.owned.address, kind, at)));
      this.#numbers[kind].set(name, number);
    }
    return number;
  }

  /** @internal Each is made once, so that a deal makes only its array. */
  dealt(card: number, playable: number): Dealt {
    const key = 2 * card + playable;
    let dealt = this.#dealt.get(key);
    if (!dealt) {
      const name = this.engine.text(this.engine.calls.sd_name(this.owned.address, CARD, card));
      this.#dealt.set(key, (dealt = Object.freeze({ card: name, playable: playable === 1 })));
      this.#numbers[CARD].set(name, card);
    }
    return dealt;
  }
}

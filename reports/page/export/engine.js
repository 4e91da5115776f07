// Talks to the WebAssembly of `bindings/player`, which the file carries.

import { unpacking } from "../data.js";

/** @typedef {{memory: WebAssembly.Memory, tray(length: number): number, open(): number, act(): number}} Exports */

/** Opens the deck. Gives a function that makes one request, and throws if that is refused. */
export async function openEngine() {
  const [code, deck] = await Promise.all(["engine", "deck"].map((name) => unpacking(name).arrayBuffer()));
  const { memory, tray, open, act } = /** @type {Exports} */ ((await WebAssembly.instantiate(code)).instance.exports);
  /** @param {number} length */
  const trayOf = (length) => {
    // Making room may move the memory's buffer.
    const at = tray(length) >>> 0;
    return new Uint8Array(memory.buffer, at, length);
  };
  /** @type {(call: () => number, bytes: Uint8Array) => any} */
  const ask = (call, bytes) => {
    trayOf(bytes.length).set(bytes);
    const answer = JSON.parse(new TextDecoder().decode(trayOf(call())));
    if ("error" in answer) throw new Error(answer.error);
    return answer;
  };
  ask(open, new Uint8Array(deck));
  return (/** @type {object} */ request) => ask(act, new TextEncoder().encode(JSON.stringify(request)));
}

// What is JavaScript's own in the draw API and the stage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Deck, Playthrough, Stage } from "storydeck";

const BELLS = `
qualities: {rung: 0}
types: {bell: {fields: {the_text: text}}}
chapters: [{id: one, beats: [{kind: play, card: ding}]}]
nodes:
  - {id: ding, type: bell, the_text: Ding., next: dong}
  - {id: dong, type: bell, the_text: Dong., do: [{await: fade}, rung += 1]}`;

test("a handler may move the story, and hears of that once it has returned", async () => {
  const game = new Playthrough(await Deck.fromText(BELLS));
  const [stage, heard] = [new Stage(game), []];
  stage.install([{ name: "bells", type: "bell", present: ({ step }) => game.advance() && heard.push(step.fields.the_text) }]);
  stage.hook("fade", ({ token }) => heard.push(`fade ${game.complete(token)}`));
  stage.start();
  assert.deepEqual(heard, ["Ding.", "fade true", "Dong."]);
  assert.equal(game.get("rung"), 1);
});

test("a hand of any size is whole, even as the memory grows", async () => {
  const cards = Array.from({ length: 20_000 }, (_, at) => ({ id: `card_${at}` }));
  const game = new Playthrough(await Deck.fromText(JSON.stringify({ piles: { main: { hand: "all" } }, cards }), "deck.json"));
  assert.deepEqual(new Set(game.deal("main").map((it) => it.card)), new Set(cards.map((it) => it.id)));
});

test("a playthrough outlives its deck, and refuses calls once it is freed", async () => {
  const deck = await Deck.fromText(BELLS);
  const game = new Playthrough(deck);
  deck.free();
  deck.free();
  assert.equal(game.get("rung"), 0);
  const stage = new Stage(game);
  stage.on("step", () => game.free());
  stage.start();
  game.free();
  assert.throws(() => game.endTurn(), /has been freed/);
  assert.throws(() => deck.cards(), /has been freed/);
});

test("what WebAssembly would misread is refused", async () => {
  const deck = await Deck.fromText(BELLS);
  const game = new Playthrough(deck);
  for (const seed of [-1, 0.5, 2 ** 53, 2n ** 64n, "7"]) assert.throws(() => new Playthrough(deck, { seed }), RangeError);
  assert.throws(() => new Playthrough(deck, 7), /in an object/);
  for (const call of [() => game.set("rung", null), () => game.play({ card: "ding" }), () => game.choose({}), () => game.deal()]) assert.throws(call, TypeError);
  assert.throws(() => game.get("rung\0more"), { code: "bad_argument" });
  await assert.rejects(Deck.load(import.meta.dirname), /is a folder; `storydeck compile`/);
});

test("the deepest nesting is an error, and leaves the engine sound", async () => {
  const nested = (depth) => `{qualities: {a: 0}, cards: [{id: x, when: "${"(a + ".repeat(depth)}1${")".repeat(depth)} > 0"}]}`;
  await assert.rejects(Deck.fromText(nested(100_000)), { code: "bad_deck" });
  assert.equal(new Playthrough(await Deck.fromText(nested(30))).deal("main").length, 1);
});

test("all that a game fetches for a compiled deck is under 400 kB gzipped", () => {
  const files = ["storydeck.wasm", "index.js", "deck.js", "engine.js", "error.js", "playthrough.js", "stage.js"];
  const size = files.reduce((sum, name) => sum + gzipSync(readFileSync(new URL(`../dist/${name}`, import.meta.url))).length, 0);
  assert.ok(size < 400_000, `${size} bytes`);
});

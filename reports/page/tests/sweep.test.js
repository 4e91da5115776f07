// The page of `storydeck sweep`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE, drawAll, overflow, sweep, visit } from "./browser.js";

const deck = {
  title: HOSTILE,
  knobs: { luck: { value: 1, min: 0, max: 4 }, risk: { value: 2, min: 1, max: 3 } },
  endings: [{ id: HOSTILE }, { id: "lost" }],
  cards: [{ id: "roll", outcomes: [{ weight: "luck", end: HOSTILE }, { weight: "risk", end: "lost" }] }],
  expect: [{ ending: "lost", at_most: "50%" }],
};

for (const [name, words, charts, rows] of [
  ["curves", ["luck"], 3, 5],
  ["heat maps", ["risk", "luck"], 3, 3],
  ["a ranking", ["--rank", HOSTILE], 1, 2],
]) {
  test(`a sweep draws ${name}, with their intervals, and fits a phone`, async () => {
    const use = async (page) => {
      assert.equal(await drawAll(page), charts);
      assert.equal(await page.locator("main img").count(), 0);
      const first = page.locator("figure").first();
      assert.ok((await first.locator("h3").innerText()).includes(HOSTILE));
      assert.equal(await first.locator("tbody tr").count(), rows);
      assert.match(await first.locator("tbody tr").last().innerText(), /\(.*\d%?\)/);
      assert.equal(await overflow(page), 0);
    };
    await visit(sweep(deck, ...words, "--runs", "200"), use, { viewport: { width: 400, height: 800 } });
  });
}

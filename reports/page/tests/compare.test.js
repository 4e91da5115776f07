// The page of `storydeck compare`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { percent } from "../format.js";
import { HOSTILE, comparison, drawAll, overflow, visit } from "./browser.js";

/** A race that ends each turn at the odds of `pace`, with a card that needs some coin. */
function race(pace, price, more = []) {
  const ends = [{ id: "won" }, { id: HOSTILE }, ...more];
  const outcomes = [...ends.map(({ id }) => ({ weight: pace / ends.length, end: id })), { weight: 1 - pace, do: "coin += 1" }];
  return {
    title: HOSTILE,
    qualities: { coin: { start: 0, max: 3 } },
    endings: ends,
    objectives: [{ id: "saved", progress: "coin", target: 2 }],
    cards: [{ id: "run", sticky: true, outcomes }, { id: "shop", when: `coin >= ${price}` }],
  };
}

test("a comparison", async (t) => {
  const file = comparison(race(0.1, 3), race(0.3, 4, [{ id: "drawn" }]), "--runs", "1000", "--player", "random,explorer");
  const { players } = JSON.parse(readFileSync(file.replace(/html$/, "json")));
  const won = (player) => players[player].goals.find((it) => it.id === "won");

  await visit(file, async (page) => {
    const chart = (title) => page.locator("#pacing figure", { has: page.getByRole("heading", { name: title }) });
    const shown = async () => {
      const cells = await page.locator("#endings tbody tr", { has: page.getByRole("rowheader", { name: "won" }) }).locator("td").allInnerTexts();
      return cells.map((text) => text.split(" ")[0]);
    };

    await t.test("draws the endings, each goal and the length of a run", async () => {
      assert.equal(await drawAll(page), 6);
      assert.deepEqual(await shown(), [won(0).old, won(0).new].map(percent));
    });

    await t.test("lays both curves in one chart, but for a goal that one deck lacks", async () => {
      assert.deepEqual(await chart("Ending: won").locator(".legend > span").allInnerTexts(), ["Old", "New"]);
      assert.deepEqual(await chart("Ending: drawn").locator(".legend > span").allInnerTexts(), ["New"]);
      assert.match(await chart("Run length").locator("figcaption").innerText(), /Runs are shorter/);
    });

    await t.test("keeps a writer's text as text", async () => {
      assert.equal(await page.locator("h1").innerText(), HOSTILE);
      assert.equal(await page.locator("main img").count(), 0);
    });

    await t.test("follows the chosen player", async () => {
      await page.getByLabel("Player").selectOption("explorer");
      await drawAll(page, "#endings");
      assert.deepEqual(await shown(), [won(1).old, won(1).new].map(percent));
    });

    await t.test("fits a phone", async () => {
      await page.setViewportSize({ width: 400, height: 800 });
      await drawAll(page);
      assert.equal(await overflow(page), 0);
    });
  });

  await t.test("lists the changes with scripts off", () =>
    visit(file, async (page) => assert.match(await page.locator("#changes").innerText(), /Card shop is dead/), { javaScriptEnabled: false }),
  );
});

test("a comparison with no change and no goal", async () => {
  const deck = { cards: [{ id: "wait", sticky: true }] };
  await visit(comparison(deck, deck, "--runs", "100", "--turns", "5"), async (page) => {
    assert.match(await page.locator(".verdict").innerText(), /No change.*could have been missed/);
    assert.equal(await drawAll(page), 2);
  });
});

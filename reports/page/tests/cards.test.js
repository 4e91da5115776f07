// The table of cards, and a card's detail.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FLAGSHIP, HOSTILE, PAGEANT, report, visit } from "./browser.js";

const ROWS = ".cards-table tbody tr";

const names = (page) => page.locator(`${ROWS} th button`).allTextContents();
const detail = (page, part = "") => page.locator(`#card ${part}`).first().innerText();
const sortBy = (page, column) => page.click(`.cards-table [data-column="${column}"] button`);
const search = (page, words) => page.fill('#cards [name="search"]', words);
const pick = (page, name, value) => page.selectOption(`#cards [name="${name}"]`, value);
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

async function shares(page) {
  return (await page.locator(`${ROWS} td:nth-child(2)`).allTextContents()).map(parseFloat);
}

/** A bridge that can never be built, and a raft that is seldom. */
const RIVER = {
  qualities: { wood: { start: 0, max: 4 } },
  piles: { birds: { auto: true } },
  cards: [
    { id: "chop", title: "Chop wood", tags: ["work"], sticky: true, do: "wood += 1" },
    { id: "rest", title: "Café", sticky: true, choices: [{ id: "nap", label: "Take a nap" }, { id: "sing", needs: "wood > 9" }] },
    { id: "raft", tags: ["work"], when: "wood >= 4" },
    { id: "bridge", when: "wood >= 5" },
    { id: "gull", title: HOSTILE, text: HOSTILE, pile: "birds", tags: [HOSTILE] },
  ],
  endings: [{ id: "dusk", when: "turn >= 5" }],
};

let river;
const visitRiver = (use, options) => visit((river ??= report(RIVER, "--runs", "2000")), use, options);

for (const [name, deck] of [["the flagship", FLAGSHIP], ["Pageant", PAGEANT]]) {
  test(`the cards of ${name} sort, search, filter and open`, { skip: !deck }, () =>
    visit(report(deck, "--runs", "300"), async (page) => {
      const rising = await shares(page);
      assert.deepEqual(rising, rising.toSorted((a, b) => a - b));
      await sortBy(page, "played-0");
      const falling = await shares(page);
      assert.deepEqual(falling, falling.toSorted((a, b) => b - a));
      assert.ok(falling.at(-1) > rising.at(-1));

      await pick(page, "kind", "rare");
      const rare = await shares(page);
      assert.ok(rare.length > 0 && rare.every((share) => share > 0 && share < 5), String(rare));
      await page.click(`${ROWS} td`);
      const id = await detail(page, ".card-facts code");
      assert.ok((await detail(page, ".lead")).startsWith(`${id} was played in ${rare[0].toFixed(1)}%`));
      assert.notEqual(await detail(page, ".card-source pre"), "");
      assert.match(await detail(page, ".card-route"), /turns? \d/);
      await page.keyboard.press("Escape");

      await pick(page, "kind", "all");
      await search(page, id.toUpperCase());
      const found = await page.locator(ROWS).allTextContents();
      assert.ok(found.length > 0 && found.every((row) => row.includes(id)));
    }));
}

test("a card's markup shows as text in the table and in its detail", () =>
  visitRiver(async (page) => {
    await search(page, "onerror");
    assert.deepEqual(await names(page), [HOSTILE]);
    await page.click(`${ROWS} button`);
    assert.equal(await detail(page, "h2"), HOSTILE);
    assert.equal((await detail(page, ".card-source pre")).trim(), JSON.stringify(RIVER.cards[4]));
    assert.equal(await page.locator("#cards img, #card img").count(), 0);
  }));

test("the filters and the search narrow the table together", () =>
  visitRiver(async (page) => {
    await sortBy(page, "file");
    await pick(page, "tag", { label: "work" });
    assert.deepEqual(await names(page), ["Chop wood", "raft"]);
    await pick(page, "kind", "rare");
    assert.deepEqual(await names(page), ["raft"]);
    await pick(page, "pile", { label: "birds" });
    assert.deepEqual(await names(page), []);
    await page.click(".cards-empty button");
    await search(page, "cafe");
    assert.deepEqual(await names(page), ["Café"]);
    await page.click(`${ROWS} button`);
    assert.match(await detail(page, ".card-choices"), /Take a nap[^]*sing\s+unreachable/);
  }));

test("a detail gives the proof, the bottleneck, the nearest miss and a route, by keyboard alone", () =>
  visitRiver(async (page) => {
    await pick(page, "kind", "unreachable");
    await page.focus(`${ROWS} button`);
    await page.keyboard.press("Enter");
    assert.equal(await focused(page), "bridge");
    const words = await detail(page);
    assert.match(words, /bridge was not played in 2,000 runs: it waits for wood >= 5, which never held/);
    assert.match(words, /No run can reach it[^]*wood >= 5 the bottleneck[^]*wood was 4\s+storydeck replay /);

    await page.locator("#card .card-why button", { hasText: "chop" }).press("Enter");
    assert.equal(await focused(page), "Chop wood");
    assert.ok(page.url().endsWith("#card=chop"));
    await page.getByRole("button", { name: "Back", exact: true }).press("Enter");
    assert.equal(await detail(page, "h2"), "bridge");
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => location.hash === "");
    assert.ok(await page.evaluate(() => document.activeElement.matches(".cards-table button")));

    await page.goto(`${page.url()}#card=raft`);
    assert.match(await detail(page, ".card-route"), /turns 2–4\s+play chop\s+turn 5\s+play raft/);
  }));

test("several players stand side by side, and the figures follow the one that is chosen", () =>
  visit(report(RIVER, "--runs", "300", "--player", "explorer,random"), async (page) => {
    const headings = () => page.locator(".cards-table thead th").allTextContents();
    assert.deepEqual((await headings()).slice(1, 3), ["Played in explorer", "Played in random"]);
    await page.locator("#bar select").first().selectOption("random");
    assert.ok((await headings()).includes("Dealt in random"));
    await page.click(`${ROWS} button`);
    assert.match(await detail(page), /With the explorer player, [^]*storydeck replay \S+ --player=explorer /);
  }));

test("nothing in the table or the detail pushes a phone's screen sideways", () =>
  visitRiver(
    async (page) => {
      await page.click(`${ROWS} button`);
      const spills = (selector) => page.locator(selector).evaluate((it) => it.scrollWidth > it.clientWidth);
      assert.deepEqual([await spills("#cards"), await spills("#card")], [false, false]);
    },
    { viewport: { width: 400, height: 800 } },
  ));

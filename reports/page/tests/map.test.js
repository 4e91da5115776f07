import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { HOSTILE, PAGEANT, report, visit } from "./browser.js";

const STORY = {
  qualities: { key: true, met: false, crown: false, days: 0, coin: 0 },
  cards: [
    { id: "pedlar", urgent: true, choices: [{ id: "keep", do: "met = true" }, { id: "sell", do: "key = false" }] },
    { id: "chores", sticky: true, do: "days += 1" },
    { id: "tea", title: HOSTILE, when: "met" },
    { id: "gate", when: "key and days >= 3", end: "free" },
    { id: "throne", when: "crown" },
    { id: "feast", when: "played(throne)" },
    ...Array.from({ length: 7 }, (_, at) => ({ id: `job${at}`, do: "coin += 1" })),
    { id: "stall", when: "coin >= 2" },
  ],
  endings: [{ id: "free" }],
};

const story = () => (story.file ??= report(STORY, "--runs", "300", "--turns", "40"));

async function onMap(file, use, options) {
  await visit(
    file,
    async (page) => {
      const map = page.locator("#map");
      await map.scrollIntoViewIfNeeded();
      await map.locator(".map-box").first().waitFor();
      const box = (name) => map.locator(`.map-box[aria-label^="${name}."]`);
      const here = () => map.locator("[aria-current]").textContent();
      const side = (which) => map.locator(`[data-side="${which}"] .map-box > text`).allTextContents();
      await use({ page, map, box, here, side });
    },
    options,
  );
}

test("a small deck shows whole, with its reach, its dead cards and its point of no return", () =>
  onMap(story(), async ({ page, map, box }) => {
    assert.equal(await map.locator(".map-box").count(), STORY.cards.length + 1);
    const names = (selector) => map.locator(`.map-box${selector} > .map-name`).allTextContents();
    assert.deepEqual((await names(".map-shade-dead")).sort(), ["feast", "throne"]);
    assert.deepEqual(await names(".map-lost"), ["pedlar"]);
    assert.match(await map.locator(".lead").textContent(), /2 are proven unreachable.*point of no return: pedlar/);

    await box("card tea").hover();
    const tip = await map.getByRole("tooltip").textContent();
    assert.ok(tip.includes(HOSTILE));
    assert.match(tip, /Played in [\d.]+% \([\d.]+–[\d.]+\) of runs by the random player/);
    assert.equal(await map.locator("img").count(), 0);

    const [saved] = await Promise.all([page.waitForEvent("download"), map.getByRole("button", { name: "Save as SVG" }).click()]);
    const text = readFileSync(await saved.path(), "utf8");
    assert.match(text, /^<svg.*>pedlar</s);
    assert.doesNotMatch(text, /var\(--|file:/);
  }));

test("a card's neighbours come with their reasons, by search, click and keyboard", () =>
  onMap(story(), async ({ page, map, box, here, side }) => {
    await map.getByRole("searchbox").fill("PEDL");
    await page.keyboard.press("Enter");
    assert.deepEqual(await side("after"), ["tea", "waits for met"]);

    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    assert.equal(await here(), "tea");
    assert.deepEqual(await side("before"), ["pedlar", "choice keep sets met"]);
    await page.keyboard.press("Escape");
    assert.equal(await here(), "pedlar");

    // No line stands for a busy quality, yet every card that raises it is there to be seen.
    await map.getByRole("button", { name: "All cards" }).click();
    await box("card stall").click();
    await map.getByRole("button", { name: "3 more: coin >= 2" }).click();
    assert.equal((await side("before")).filter((it) => it === "raises coin").length, 7);
  }));

test("a large deck opens as groups, and fits a phone", () => {
  const card = (at) => ({ id: `act${Math.floor(at / 25)}_${at}`, when: `stage == ${at}`, do: "stage += 1" });
  const deck = { qualities: { stage: 0 }, cards: Array.from({ length: 75 }, (_, at) => card(at)) };
  const use = async ({ page, map, box, here, side }) => {
    assert.deepEqual(await map.locator(".map-box > .map-name").allTextContents(), ["act0", "act1", "act2"]);
    await box("group act1").click();
    assert.deepEqual(await map.locator(".map-guest > .map-name").allTextContents(), ["act0_24", "act2_50"]);
    assert.equal(await map.locator(".map-stage .map-line").count(), 26);
    await box("card act2_50").click();
    assert.deepEqual([await here(), await side("before")], ["act2_50", ["act1_49", "raises stage"]]);
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
  };
  return onMap(report(deck, "--runs", "20"), use, { viewport: { width: 400, height: 800 } });
});

test("every group of Pageant is laid out in full, with no box on another", { skip: !PAGEANT }, () =>
  onMap(report(PAGEANT, "--runs", "100"), async ({ map }) => {
    const trouble = await map.evaluate((root) => {
      const items = [...root.querySelectorAll(".map-group")].map((it) => it.dataset.item);
      const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const bad = items.filter((item) => {
        root.querySelector(`[data-item="${item}"]`).dispatchEvent(new Event("click", { bubbles: true }));
        const boxes = [...root.querySelectorAll(".map-box > .map-shape")].map((it) => it.getBoundingClientRect());
        const isBad = root.querySelector(".map-foot").textContent || boxes.some((a, at) => boxes.slice(0, at).some((b) => overlap(a, b)));
        root.querySelector(".map-path button").click();
        return isBad;
      });
      return { groups: items.length, bad };
    });
    assert.deepEqual(trouble, { groups: 69, bad: [] });
  }));

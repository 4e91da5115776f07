// An exported story, opened from its file with no server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE, LIGHTHOUSE, PAGEANT, exported, overflow, run, visit } from "./browser.js";

const STILL = { reducedMotion: "reduce" };
const press = (page, name) => page.getByRole("button", { name }).click();

test("the Lighthouse has its pictures and its languages, and keeps its place", () =>
  visit(
    exported(LIGHTHOUSE),
    async (page) => {
      assert.ok(await page.locator("story-backdrop img").evaluate((it) => it.decode().then(() => it.naturalWidth > 0)));
      await press(page, "Continue");
      const line = page.locator('story-dialogue [part="line"]');
      const english = await line.innerText();
      await page.getByLabel("Language").selectOption("fr");
      const french = await line.innerText();
      assert.notEqual(french, english);

      await page.reload();
      assert.equal(await line.innerText(), french);
      assert.equal(await overflow(page), 0);
    },
    { ...STILL, viewport: { width: 380, height: 740 } },
  ));

test("the world stands in for the game, text stays text, and a tester's route replays", async () => {
  const deck = {
    title: HOSTILE,
    qualities: { tide: { external: true } },
    world: ["tide += 1 + poisson(1)"],
    cards: [
      { id: "wait", title: HOSTILE, sticky: true, when: "tide == 0" },
      { id: "sail", title: "Sail", when: "tide > 0", end: "away" },
    ],
    endings: [{ id: "away" }],
  };
  const file = exported(deck, "--seed", "18446744073709551615");
  await visit(
    file,
    async (page) => {
      assert.equal(await page.title(), HOSTILE);
      await press(page, HOSTILE);
      await press(page, "Sail");
      await page.getByText("Away · 2 turns").waitFor();
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save my route")]);
      assert.match(run("replay", file.replace(/\.html$/, "-0.json"), "--route", await download.path()), /wait[^]*sail[^]*away/);
      await press(page, "Play again");
      await page.getByRole("button", { name: HOSTILE }).waitFor();
    },
    STILL,
  );
});

test("an imported story plays", { skip: !PAGEANT }, () =>
  visit(exported(PAGEANT), async (page) => {
    const before = await page.locator("story-passage article").innerText();
    await page.locator("story-hand button").first().click();
    assert.notEqual(await page.locator("story-passage article").innerText(), before);
  }));

// The playtest page, on the real server and the real engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { HOSTILE, LIGHTHOUSE, browse, overflow, serve } from "./browser.js";

const STILL = { reducedMotion: "reduce" };

function controls(page) {
  const scene = page.locator(".scene");
  const settled = () => page.locator('#game[aria-busy="false"]').waitFor();
  return {
    scene,
    settled,
    /** Presses a button of the scene, and waits for what comes of it. */
    async press(name, within = scene) {
      await within.getByRole("button", { name }).click();
      await settled();
    },
    quality: (name) => page.locator("#qualities").getByLabel(name, { exact: true }),
    async set(name, value) {
      await page.locator("#qualities").getByLabel(name, { exact: true }).fill(value);
      await page.keyboard.press("Enter");
      await settled();
    },
    text: (selector) => page.locator(selector).textContent(),
  };
}

test("the Lighthouse is played to its end, through every component", async () => {
  // Every card is dealt, whatever the dice. A line is still being typed when it is tapped, whatever the machine.
  const theme = readFileSync(join(LIGHTHOUSE, "theme.yaml"), "utf8").replace(/typing_speed: \d+/, "typing_speed: 1");
  const server = await serve({ base: LIGHTHOUSE, "theme.yaml": theme, "piles.yaml": "piles: {main: {hand: 9}}" }, "--runs", "100");
  await browse(server, "/play?seed=1", async (page) => {
    const { scene, settled, press, quality, set, text } = controls(page);
    const isLoaded = (image) => image.evaluate((it) => it.decode().then(() => it.naturalWidth > 0));
    // With no odds to work out, the server has less to do.
    await page.locator("#odds summary").click();

    assert.equal(await text('story-title [part="sub"]'), "The Landing");
    assert.ok(await isLoaded(page.locator("story-backdrop img")));
    await press("Continue");

    const box = scene.locator("story-dialogue");
    assert.deepEqual([await text('story-dialogue [part="role"]'), await box.evaluate((it) => it.typing)], ["By letter", true]);
    await page.keyboard.press("Enter");
    assert.match(await box.locator('[part="line"]').innerText(), /^The keeper .* find out why\.$/);
    await page.emulateMedia(STILL);
    await page.keyboard.press("Enter");
    await box.getByText("Boatman", { exact: true }).waitFor();
    assert.ok(await isLoaded(box.locator("img")));
    await press("Skip");

    assert.equal(await text("story-node kbd"), "Jump");
    await press("Done");
    // The simulator's player may miss the rock, and be sent back to the checkpoint.
    while ((await scene.locator("story-hand").count()) === 0) await press("Continue");
    assert.match(await text("story-passage article"), /Nine are green/);
    await press("hands and knees");

    await press("I was sorry to hear it.", scene.locator("story-exchange"));
    assert.match(await scene.getByRole("radio", { checked: true }).textContent(), /By the book/);
    await scene.getByRole("radio", { name: "By lending a hand" }).click();
    await press("So be it");

    assert.equal(await quality("oddie.trust").inputValue(), "1");
    await press("Carry a can up");
    await press("Carry a can up");
    assert.equal(await text('story-tracker [part="progress"]'), "2 / 3");
    assert.match(await text('story-hand [part~="locked"]'), /Carry a can up.*puff >= 2 \(puff is 0\)/);
    assert.match(await text("story-status ul"), /puff 0/);
    await set("puff", "6");
    await press("Carry a can up");

    assert.match(await text('story-reward [part="item"]'), /\+3 Oil/);
    await press("Collect");
    assert.equal(await text("story-node h2"), "Fog");
    await press("Continue");
    assert.equal(await text(".where b"), "The Light");
    await press("Continue");
    await press("Continue");

    assert.ok(await isLoaded(scene.locator("story-location img")));
    assert.deepEqual(await scene.locator('[part="zone"], [part="spot"]').allTextContents(), ["Store", "Barometer", "The keeper's boots"]);
    await press("Look in the store first");
    await press("Roll");
    assert.ok(await isLoaded(scene.locator("story-reward img")));
    await press("Collect");
    await press("Done");

    await page.getByLabel("Language").selectOption("fr");
    await scene.getByRole("button", { name: "Remplir la lampe" }).waitFor();
    await page.getByLabel("Language").selectOption("en");
    await settled();
    await set("progress(lamp)", "4");

    await scene.locator('story-sequence [part="caption"]', { hasText: "Two tons of glass" }).waitFor();
    await press("Continue");
    await press("Continue");
    assert.match(await text('story-title [part="card"]'), /The End.*Inspected.*calls the boat\./);
  });
});

const DECK = `title: ${JSON.stringify(HOSTILE)}
qualities: {coin: 0, wits: 2}
endings:
  - {id: sailed, text: ${JSON.stringify(HOSTILE)}}
  - {id: drowned, bad: true}
cards:
  - {id: work, title: ${JSON.stringify(HOSTILE)}, sticky: true, do: coin += 1, text: A long day.}
  - {id: ferry, title: Take the ferry, when: coin >= 2, end: sailed}
  - id: swim
    title: Swim for it
    text: The water is cold.
    choices:
      - {id: dive, label: Dive in, end: drowned}
      - {id: hail, label: Hail a boat, end: sailed}
`;

test("the tools beside the game", async (t) => {
  const server = await serve({ "deck.yaml": DECK }, "--runs", "100");
  const play = async (page, meant) => {
    const { scene, settled, press, quality, set, text } = controls(page);
    const titles = async () => (await scene.locator('story-hand [part="title"]').allTextContents()).sort();
    const why = page.locator("#why .answer");

    await t.test("a number plays a card, whose title stays text, and undo takes it back", async () => {
      const key = await scene.getByRole("button", { name: HOSTILE }).getAttribute("aria-keyshortcuts");
      await page.keyboard.press(key);
      assert.equal(await text("story-passage h2"), HOSTILE);
      await press(HOSTILE);
      assert.equal(await quality("coin").inputValue(), "2");
      await press("Undo", page);
      assert.deepEqual([await quality("coin").inputValue(), await text(".where span"), await text('story-passage [part="text"]')], ["1", "Turn 2", "A long day."]);
    });

    await t.test("two clicks on one card play it once", async () => {
      await scene.getByRole("button", { name: HOSTILE }).evaluate((it) => (it.click(), it.click()));
      await settled();
      assert.equal(await quality("coin").inputValue(), "2");
      await press("Undo", page);
    });

    await t.test("says why a card is not in the hand, until an edited quality deals it", async () => {
      await page.getByLabel("A card's id").fill("ferry");
      await why.getByText("coin >= 2").waitFor();
      await set("coin", "5");
      assert.deepEqual(await titles(), [HOSTILE, "Swim for it", "Take the ferry"]);
      await why.getByText("coin >= 2").waitFor({ state: "detached" });
      assert.match(await why.textContent(), /^ferry is on offer/);
    });

    await t.test("gives the odds of each ending for each option, with intervals", async () => {
      await press("Swim for it");
      const cells = (ending) => page.locator('#odds[aria-busy="false"] tr', { hasText: ending }).locator("td");
      await cells("drowned").first().waitFor();
      const [now, dive, hail] = await cells("drowned").allTextContents();
      // A slow machine plays fewer runs, and its interval is wider.
      const [value, low, high] = /^([\d.]+)% ([\d.]+)–([\d.]+)$/.exec(now).slice(1).map(Number);
      assert.ok(low < value && value < high && Math.abs(value - 50) < high - low, now);
      assert.deepEqual([dive, hail].map((it) => it.split(" ")[0]), ["100%", "0%"]);
    });

    await t.test("an edit keeps the playthrough, through a broken save and a reload", async () => {
      server.edit("deck.yaml", "label: Dive in,", "label: [Dive in,");
      await page.getByRole("alert").getByText("You are playing the last save that loaded.").waitFor();
      server.edit("deck.yaml", "label: [Dive in,", "label: Wade in,");
      await scene.getByRole("button", { name: "Wade in" }).waitFor();
      server.edit("deck.yaml", "is cold", "is warm");
      await scene.getByText("The water is warm.").waitFor();
      await page.reload();
      await scene.getByRole("button", { name: "Wade in" }).waitFor();
      assert.deepEqual([await quality("coin").inputValue(), await text(".where span")], ["5", "Turn 2"]);
    });

    await t.test("ends, and starts again from a seed, on a phone too", async () => {
      await page.setViewportSize({ width: 360, height: 700 });
      await press("Hail a boat");
      assert.deepEqual([await text('story-title [part="text"]'), await overflow(page)], [HOSTILE, 0]);
      await page.getByLabel("Seed").fill("7");
      await press("Restart", page);
      assert.deepEqual([await titles(), await quality("coin").inputValue(), await overflow(page)], [[HOSTILE, "Swim for it"], "0", 0]);
    });

    await t.test("a link that leads nowhere says so, and gives a new run", async () => {
      meant.push(/status of 4\d\d/);
      await page.goto(`${server.url}/play?card=${encodeURIComponent(HOSTILE)}`);
      await page.locator("#notices", { hasText: "This is a new run instead." }).waitFor();
      assert.deepEqual(await titles(), [HOSTILE, "Swim for it"]);
    });
  };
  await browse(server, "/play", play, STILL);
});

test("an imported story is shown with its own marks, and in whole sentences", async () => {
  const story = `:: StoryTitle\nMarket\n\n:: Start\n!The stall\nThere are <<include "Wares">>, //fresh// today.\n[[Leave]]\n\n:: Wares\neels\n\n:: Leave\nYou go.\n`;
  const server = await serve({ "story.twee": story }, "--runs", "10");
  await browse(server, "/play", async (page) => {
    const { text } = controls(page);
    assert.deepEqual([await text("story-passage h2"), await text("story-passage em")], ["The stall", "fresh"]);
    assert.match(await text("story-passage p"), /^There are eels, fresh today\./);
  });
});

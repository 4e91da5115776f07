// The frame of the page and its charts.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { interval, percent, wilson, within } from "../format.js";
import { FLAGSHIP, HOSTILE, PAGEANT, drawAll, overflow, report, visit } from "./browser.js";

test("numbers read as they do in the terminal", () => {
  assert.deepEqual(wilson(50, 100).map((end) => end.toFixed(6)), ["0.403832", "0.596168"]);
  assert.deepEqual([interval(50, 100), interval(0, 10_000), interval(10_000, 10_000)], ["40.3–59.7", "below 0.04%", "above 99.96%"]);
  assert.deepEqual([percent(1e-5), percent(1 - 1e-5)], ["0.001%", "99.999%"]);
  assert.deepEqual([0.3225, 0.125, 0.1875].map(percent), ["32.2%", "12.5%", "18.8%"]);
  assert.deepEqual([within(14, [13, null]), within(3, [3, 3]), within(null, null)], ["14 (13 or more)", "3", "–"]);
});

test("the flagship's report", async (t) => {
  const file = report(FLAGSHIP, "--runs", "300", "--player", "random,explorer");
  const sim = JSON.parse(readFileSync(join(dirname(file), "sim.json")));
  await visit(file, async (page) => {
    const endings = page.locator("#endings figure");

    await t.test("draws a chart only when it comes near", async () => {
      assert.equal(await page.locator("#timeline .chart svg").count(), 0);
    });

    await t.test("draws every chart, in every section", async () => {
      for (const id of ["endings", "pacing", "qualities", "lengths", "variety", "choices", "timeline"]) {
        assert.ok((await drawAll(page, `#${id}`)) > 0, id);
        assert.match(await page.locator(`#${id} .lead`).innerText(), /random player|No pick/);
      }
    });

    await t.test("shows the figures of sim.json, player beside player", async () => {
      const { id } = sim.endings[0];
      const row = endings.locator("tbody tr", { has: page.getByRole("rowheader", { name: new RegExp(`^${id}( |$)`) }) });
      const shown = (await row.locator("td").allInnerTexts()).map((text) => text.split(" ")[0]);
      assert.deepEqual(shown, [sim, ...sim.others].map((it) => percent(it.endings[0].runs / it.runs)));
    });

    await t.test("has a tooltip on a bar", async () => {
      await endings.scrollIntoViewIfNeeded();
      await endings.locator(".point path").first().hover({ force: true });
      assert.match(await endings.locator(".hovertext").first().textContent(), /random: [\d.]+% \(/);
    });

    await t.test("saves a chart as an SVG that names its players", async () => {
      const [download] = await Promise.all([page.waitForEvent("download"), endings.getByText("Save SVG").press("Enter")]);
      assert.equal(download.suggestedFilename(), "how-runs-end.svg");
      assert.match(readFileSync(await download.path(), "utf8"), /^<svg.*explorer.*How runs end/s);
    });

    await t.test("counts in minutes, and picks a quality, by the keyboard", async () => {
      await page.locator("#pacing").getByRole("button", { name: "Minutes", exact: true }).press("Enter");
      await page.locator("#pacing .small").scrollIntoViewIfNeeded();
      await page.locator("#pacing .xtitle", { hasText: "Minutes of play" }).first().waitFor();
      const title = page.locator("#qualities h3").first();
      const before = await title.innerText();
      await page.locator("#qualities input:checked").press("ArrowDown");
      assert.notEqual(await title.innerText(), before);
    });

    await t.test("calls another player's choices a correlation", async () => {
      assert.match(await page.locator("#choices").innerText(), /Cause and effect/);
      await page.locator("#bar select").selectOption("explorer");
      assert.match(await page.locator("#choices").innerText(), /Correlation only The explorer player/);
    });

    await t.test("redraws in the dark, and fits a phone", async () => {
      await page.locator("#theme").press("Enter");
      await page.setViewportSize({ width: 400, height: 800 });
      await drawAll(page, "#endings");
      assert.equal(await endings.locator(".main-svg").first().evaluate((it) => it.style.backgroundColor), "rgb(30, 33, 39)");
      assert.equal(await overflow(page), 0);
    });
  });

  await t.test("gives its verdict with scripts off", () =>
    visit(file, async (page) => assert.match(await page.locator(".verdict").innerText(), /^This deck passes/), { javaScriptEnabled: false }),
  );
});

test("Pageant's report draws every chart, in under 5 MB", { skip: !PAGEANT }, async () => {
  const file = report(PAGEANT, "--runs", "200");
  assert.ok(statSync(file).size < 5e6);
  await visit(file, async (page) => assert.ok((await drawAll(page)) > 5));
});

test("a writer's markup shows as text wherever it stands", async () => {
  const template = "<b>%{x}</b> &amp;";
  const deck = {
    title: HOSTILE,
    qualities: { coin: 0, mood: { values: [HOSTILE, template] } },
    cards: [
      { id: HOSTILE, title: HOSTILE, tags: [HOSTILE], sticky: true, do: "coin += 1", choices: [{ id: HOSTILE, end: HOSTILE }, { id: template, end: template }, { id: "on" }] },
      { id: `${HOSTILE}2`, when: "coin < 0" },
      { id: "sulk", do: `mood = "${template}"` },
    ],
    endings: [{ id: HOSTILE, window: [1, 2] }, { id: template }],
    objectives: [{ id: `${HOSTILE}3`, progress: "coin / 2" }],
    players: { [HOSTILE]: { tags: { [HOSTILE]: 1 } } },
  };
  await visit(report(deck, "--runs", "100", "--player", `random,${HOSTILE}`), async (page) => {
    await drawAll(page);
    assert.equal(await page.locator("h1").innerText(), HOSTILE);
    assert.ok((await page.locator("#findings").innerText()).includes(`${HOSTILE}2`));
    assert.deepEqual((await page.locator("#endings .ytick").allTextContents()).sort(), [HOSTILE, template]);
    assert.deepEqual(await page.locator("#endings .legend > span").allTextContents(), ["random", HOSTILE]);
    await page.locator("#qualities label", { hasText: "mood" }).click();
    await drawAll(page, "#qualities");
    assert.ok((await page.locator("#qualities .ytick").allTextContents()).includes(template));
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("one run of a deck with no goals and no qualities still makes a page", async () => {
  await visit(report({ cards: [{ id: "only" }] }, "--runs", "1"), async (page) => {
    await drawAll(page);
    assert.match(await page.locator("#endings .lead").innerText(), /names no endings/);
  });
});

test("a story has sections on its chapters, loot and retries", async () => {
  const beats = [{ kind: "play", card: "ledge" }, { kind: "objective", id: "rope", text: "Find rope", target: 3 }];
  const deck = {
    entities: { gem: { type: "item" } },
    chapters: [{ id: HOSTILE, beats }, { id: "two", beats: [{ kind: "say", text: "Off we go." }] }],
    nodes: [
      { id: "ledge", type: "checkpoint", fails: 0.5, next: "chest" },
      { id: "chest", type: "loot_roll", outcomes: [{ id: HOSTILE, items: [{ item: "gem" }] }, { id: "dust" }] },
    ],
  };
  await visit(report(deck, "--runs", "200"), async (page) => {
    assert.deepEqual([await drawAll(page, "#chapters"), await drawAll(page, "#loot")], [2, 1]);
    assert.match(await page.locator("#chapters .lead").innerText(), /advances rope, so a gain of 1 a turn is assumed/);
    assert.match(await page.locator("#retries .lead").innerText(), /go back most to ledge/);
    assert.doesNotMatch(await page.locator("main").innerText(), /\(story\)|chapter:two|NaN|undefined/);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await overflow(page), 0);
  }, { viewport: { width: 400, height: 800 } });
});

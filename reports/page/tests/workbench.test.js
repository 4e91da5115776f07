// The workbench page, on the real server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE, browse, overflow, serve } from "./browser.js";

const DECK = `title: ${JSON.stringify(HOSTILE)}
knobs:
  luck: {value: 0, min: 0, max: 1, step: 0.25}
qualities: {coin: 0, days: 0}
endings:
  - {id: rich, when: coin >= 1}
  - {id: poor, when: days >= 3, bad: true}
cards:
  - {id: busk, title: ${JSON.stringify(HOSTILE)}, sticky: true, do: "days += 1; coin += chance(luck)"}
  - {id: letter, when: days >= 2, urgent: true, do: days += 1}
`;

test("the workbench", async (t) => {
  const server = await serve({ "deck.yaml": DECK }, "--runs", "400");
  await browse(server, "/", async (page, meant) => {
    const report = page.frameLocator("#report iframe:not([inert])");
    const figure = (ending, text) => page.locator('#figures[aria-busy="false"] tr', { hasText: new RegExp(`^${ending}${text}`) }).waitFor();
    const reported = () => page.locator("#report:has(iframe:not([inert])) #stale[hidden]").waitFor({ state: "attached" });

    await t.test("shows figures with their runs and intervals, and the report with its charts", async () => {
      await figure("poor", "100% 99\\.\\d–100");
      await reported();
      assert.equal(await page.locator("#figures .badge").textContent(), "400 runs");
      await report.locator("#endings .chart").scrollIntoViewIfNeeded();
      await report.locator("#endings .chart .trace").first().waitFor();
      assert.deepEqual([await page.locator("h1").textContent(), await report.locator("h1").textContent()], [HOSTILE, HOSTILE]);
    });

    await t.test("simulates again as a slider moves, says what that changed, and resets", async () => {
      const slider = page.getByRole("slider", { name: "luck" });
      for (let step = 0; step < 4; step++) await slider.press("ArrowRight");
      await figure("rich", "100%");
      await page.locator("#changes li", { hasText: "rich" }).first().waitFor();
      await reported();
      assert.equal(await page.locator("#changes h2").textContent(), "What the knobs changed");
      assert.deepEqual([await page.getByLabel("Value of luck").inputValue(), await slider.evaluate((it) => it.matches(":focus"))], ["1", true]);
      await page.getByRole("button", { name: "Reset", exact: true }).click();
      await figure("poor", "100%");
      assert.equal(await slider.inputValue(), "0");
      await reported();
    });

    await t.test("follows a save, and keeps the reader's place, controls and theme", async () => {
      await page.getByRole("button", { name: "Dark theme" }).click();
      await report.getByRole("button", { name: "Numbers: How runs end" }).click();
      await report.getByRole("searchbox", { name: "Search" }).fill("busk");
      await report.getByLabel("Find a card on the map").fill("letter");
      await report.getByLabel("Find a card on the map").press("Enter");
      await report.locator("#qualities").evaluate((it) => it.scrollIntoView());
      const top = () => report.locator("#qualities h2").evaluate((it) => Math.round(it.getBoundingClientRect().top));
      const before = await top();

      server.edit("deck.yaml", "coin >= 1", "days >= 3");
      await figure("rich", "100%");
      await page.locator("#changes", { hasText: "Since the last save" }).locator("li", { hasText: "poor" }).first().waitFor();
      await reported();
      assert.match(await report.locator("#endings tbody tr", { hasText: "rich" }).textContent(), /100%/);
      assert.ok(Math.abs((await top()) - before) <= 1);
      assert.equal(await report.locator("#cards tbody tr").count(), 1);
      assert.equal(await report.locator(".map-path [aria-current]").textContent(), "letter");
      assert.equal(await report.locator("html").getAttribute("data-theme"), "dark");
    });

    await t.test("shows a broken save's errors over the last good report, until it is mended", async () => {
      await report.getByRole("searchbox", { name: "Search" }).fill("");
      await report.locator("#cards tbody").getByRole("button", { name: "letter" }).click();
      server.edit("deck.yaml", "when: days >= 2", "when: dasy >= 2");
      const trouble = page.getByRole("alert");
      assert.match(await trouble.locator("pre").textContent(), /deck\.yaml:10[^]*dasy/);
      await page.getByText("This is the last good report.").waitFor();
      await figure("rich", "100%");

      server.edit("deck.yaml", "when: dasy >= 2", "when: days >= 1");
      await trouble.locator("pre").waitFor({ state: "detached" });
      await report.locator("#card .card-source", { hasText: "days >= 1" }).waitFor();
    });

    await t.test("opens a route in the playtest, at the turn that was asked for", async () => {
      for (const [turn, card] of [[1, HOSTILE], [2, "letter"]]) {
        const [playtest] = await Promise.all([page.context().waitForEvent("page"), report.locator(".card-route").getByRole("link", { name: `turn ${turn}` }).click()]);
        assert.equal(await playtest.locator('story-hand [part="title"]').textContent(), card);
        assert.equal(await playtest.locator(".where span").textContent(), `Turn ${turn}`);
        await playtest.close();
      }
    });

    await t.test("goes to the playtest's tab and back, and loads neither again", async () => {
      await report.getByRole("button", { name: "Close" }).click();
      const link = (on, name) => on.getByRole("link", { name, exact: true }).click();
      const [playtest] = await Promise.all([page.context().waitForEvent("page"), link(page, "Playtest")]);
      await playtest.locator("story-hand").waitFor();
      for (const it of [page, playtest]) await it.evaluate(() => (window.isKept = true));
      await link(playtest, "Report");
      await link(page, "Playtest");
      assert.deepEqual(await Promise.all(page.context().pages().map((it) => it.evaluate(() => window.isKept))), [true, true]);
      await playtest.close();
    });

    await t.test("fits a phone", async () => {
      await page.setViewportSize({ width: 360, height: 700 });
      assert.equal(await overflow(page), 0);
    });

    await t.test("says when the server has gone, and picks up when it is back", async () => {
      meant.push(/net::ERR_/);
      await server.stop();
      await page.getByText("The server has gone.").waitFor();
      server.edit("deck.yaml", "{id: rich, when: days >= 3}", "{id: famous, when: days >= 3}");
      await server.start();
      await figure("famous", "100%");
      await report.locator("#endings .lead", { hasText: "famous" }).waitFor();
      assert.equal(await page.getByRole("alert").textContent(), "");
    });
  });
});

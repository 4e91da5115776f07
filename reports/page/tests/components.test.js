// The components on their own, with no server, and on a clock that moves only when it is told to.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { HOSTILE, LIGHTHOUSE, fromDisk, overflow, withPage } from "./browser.js";

// Nothing listens here: the test answers every request itself.
const ORIGIN = "http://components.test";
const EVENTS = ["advance", "skip", "choose", "discard", "finish", "spot", "zone"];
const FAMILY = "👨‍👩‍👧‍👦";

const CARDS = [
  { id: "shut", title: "Force the door", locked: true, reasons: ["Needs a crowbar"] },
  { id: "climb", title: "Climb", chance: 0.6 },
  { id: "wait", title: "Wait", chance: 0.999, discardable: true },
];

test("the components", (t) =>
  withPage(
    (url) => url.startsWith(ORIGIN),
    async (page) => {
      const headers = { "Content-Security-Policy": "default-src 'none'; script-src 'self'; img-src 'self' data:" };
      await page.context().route("**/*", (route) => route.fulfill({ contentType: "text/plain", body: "not a picture" }));
      await fromDisk(page.context(), ORIGIN);
      await page.route(`${ORIGIN}/`, (route) => route.fulfill({ headers, contentType: "text/html", body: '<!doctype html><link rel="icon" href="data:,"><body>' }));
      await page.route(`${ORIGIN}/*.svg`, (route) => route.fulfill({ path: join(LIGHTHOUSE, "pictures", new URL(route.request().url()).pathname) }));
      await page.clock.install({ time: 0 });
      await page.goto(ORIGIN);
      await page.clock.pauseAt(86_400_000);
      await page.evaluate(async (names) => {
        const early = Object.assign(document.createElement("story-title"), { id: "early", data: { text: "Set before it was defined" } });
        document.body.append(early);
        window.components = await import("/components/index.js");
        for (const name of names) addEventListener(`story-${name}`, ({ detail }) => window.heard.push([name, detail?.id ?? detail?.name].join(" ").trim()));
      }, EVENTS);

      const show = (kind, data, attributes) =>
        page.evaluate(
          ([kind, data, attributes]) => {
            window.heard = [];
            document.body.replaceChildren(window.components[kind](data, attributes));
            document.body.firstChild.focus();
          },
          [kind, data, attributes],
        );
      const heard = () => page.evaluate(() => window.heard.splice(0));
      const part = (name) => page.locator(`[part~="${name}"]`);
      const press = async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
      };

      await t.test("take data that was set before they were defined", async () => {
        assert.equal(await page.locator("#early h2").textContent(), "Set before it was defined");
      });

      await t.test("a line is typed with its emoji whole; a tap finishes it, and the next advances", async () => {
        await show("dialogue", { speaker: { name: "Ana Lopes", role: "Pilot" }, text: `a${FAMILY}e\u0301 and more`, speed: 1 });
        assert.equal(await page.locator("#said").textContent(), `Ana Lopes, Pilot: a${FAMILY}e\u0301 and more`);
        await page.clock.runFor(500);
        for (const typed of ["", "a", `a${FAMILY}`, `a${FAMILY}e\u0301`]) {
          assert.equal(await part("line").locator("p").evaluate((it) => it.firstChild.data), typed);
          await page.clock.runFor(1000);
        }
        await part("box").dispatchEvent("click");
        assert.deepEqual([await part("line").innerText(), await heard()], [`a${FAMILY}e\u0301 and more`, ["finish"]]);
        await press("Enter", "Tab", "Enter");
        assert.deepEqual(await heard(), ["advance", "skip"]);
      });

      await t.test("a line that is taken away stops, and one for a reader who wants no motion is whole", async () => {
        await show("dialogue", { text: "Gone" });
        await show("title", { text: "One" });
        await page.clock.runFor(5000);
        assert.deepEqual(await heard(), []);
        await page.emulateMedia({ reducedMotion: "reduce" });
        await show("dialogue", { text: "All at once", skippable: false });
        assert.deepEqual([await part("line").innerText(), await part("skip").count()], ["All at once", 0]);
      });

      await t.test("a speaker stands on their side, which turns round with the writing", async () => {
        for (const [side, dir, isRight] of [["left", "ltr", false], ["right", "ltr", true], ["left", "rtl", true]]) {
          await show("dialogue", { speaker: { name: "Ana", side }, text: "Well?" }, { dir });
          assert.equal((await part("portrait").boundingBox()).x > 700, isRight, `${side} ${dir}`);
        }
      });

      await t.test("a portrait is a cell of a sheet, an icon, or else initials", async () => {
        await show("portrait", { name: "Pim", portrait: { source: "/faces.svg", cols: 3, rows: 2, frame: 4 } });
        await page.locator('.cell[style*="--ratio"]').waitFor();
        const [cell, sheet] = [await part("picture").boundingBox(), await page.locator("img").boundingBox()];
        assert.deepEqual([(cell.x - sheet.x) / cell.width, (cell.y - sheet.y) / cell.height, sheet.width / cell.width, cell.width / cell.height], [1, 1, 3, 2]);
        await show("portrait", { name: "Ana", portrait: { icon: "star" } });
        assert.equal(await page.locator("svg").count(), 1);
        for (const portrait of [null, { icon: "constructor" }, { source: "/missing.png" }, { source: "/faces.svg", cols: 3, frame: 3 }]) {
          await show("portrait", { name: "“émile” de la Tour", portrait });
          assert.equal(await part("initials").textContent(), "ÉT");
        }
      });

      await t.test("a hand shows locks and odds in each layout, and works by the keyboard", async () => {
        for (const layout of ["list", "row", "column"]) {
          await show("hand", { cards: CARDS, layout });
          const [first, second] = [await part("card").nth(0).boundingBox(), await part("card").nth(2).boundingBox()];
          assert.equal(second.x > first.x, layout === "row");
          assert.match(await part("locked").textContent(), /Locked: Needs a crowbar/);
          assert.deepEqual(await part("odds").allTextContents(), [" Chance 60%", " Chance >99%"]);
          await press("Enter", "ArrowUp", "Enter", "End", "Enter", "Tab", "Enter");
          assert.deepEqual(await heard(), ["choose climb", "choose wait", "discard wait"]);
        }
      });

      await t.test("choice cards preselect the first that is open, and wait for the button", async () => {
        await show("choices", { title: "Which?", options: CARDS, confirm: "So be it" });
        const checked = () => page.getByRole("radio", { checked: true }).locator(".title").textContent();
        assert.equal(await checked(), "Climb");
        await page.getByRole("radio").nth(2).dispatchEvent("click");
        await page.getByRole("radio").nth(0).dispatchEvent("click");
        assert.deepEqual([await checked(), await heard()], ["Wait", []]);
        await page.getByRole("button", { name: "So be it" }).dispatchEvent("click");
        await press("ArrowRight", "Enter");
        assert.deepEqual(await heard(), ["choose wait", "choose climb"]);
        await show("choices", { options: CARDS.slice(0, 1) });
        assert.ok(await page.getByRole("button", { name: "Confirm" }).isDisabled());
      });

      await t.test("an exchange keeps every pause, the last and a silent one too, before its replies", async () => {
        const lines = [{ text: "One", pause: 1 }, { text: "", pause: 2 }, { text: "Two" }, { speaker: { name: "Ana" }, text: "Three", pause: 0.5 }];
        await show("exchange", { lines, choices: CARDS });
        const state = async () => [(await part("text").allTextContents()).join(), await part("card").count()];
        await page.clock.runFor(2999);
        assert.deepEqual(await state(), ["One", 0]);
        await page.clock.runFor(500);
        assert.deepEqual(await state(), ["One,Two,Three", 0]);
        await page.clock.runFor(1);
        assert.deepEqual(await state(), ["One,Two,Three", 3]);
        await show("exchange", { lines, choices: CARDS });
        await press("Enter", "Enter");
        assert.deepEqual(await heard(), ["finish", "choose climb"]);
      });

      await t.test("a sequence holds each caption for its time", async () => {
        const rows = [{ start: 1, duration: 2, text: "Dawn" }, { start: 4, duration: 9, text: "Noon" }, { start: 7, text: "Too late" }];
        await show("sequence", { length: 6, lanes: [{ name: "captions", captions: true, rows }] });
        for (const [wait, captions] of [[999, []], [1, ["Dawn"]], [2000, []], [1000, ["Noon"]], [9000, ["Dawn", "Noon"]]]) {
          await page.clock.runFor(wait);
          assert.deepEqual(await part("caption").allTextContents(), captions);
        }
        assert.deepEqual(await heard(), ["finish"]);
      });

      await t.test("spots and zones stand at their fractions of the picture, in any writing, and outlast a missing one", async () => {
        for (const [picture, dir, drawn, ratio] of [["/faces.svg", "rtl", '[style*="--ratio"]', 3], ["/missing.png", "ltr", ".missing", 1.6]]) {
          const zones = [{ name: "Shed", x: 0.5, y: 0.1, width: 0.3, height: 2 }];
          await show("place", { picture, spots: [{ name: "Well", x: 0.2, y: 0.75 }], zones, choices: CARDS }, { dir });
          await page.locator(`.picture${drawn}`).waitFor();
          const [box, spot, zone] = await Promise.all(["picture", "spot", "zone"].map((it) => part(it).boundingBox()));
          const [across, down] = [(x) => (x - box.x) / box.width, (y) => (y - box.y) / box.height];
          const found = [box.width / box.height, across(spot.x + spot.width / 2), down(spot.y + spot.height / 2), across(zone.x), across(zone.x + zone.width), down(zone.y + zone.height)];
          assert.deepEqual(found.map((it) => Number(it.toFixed(2))), [ratio, 0.2, 0.75, 0.5, 0.8, 1]);
          await press("Enter");
          await part("spot").dispatchEvent("click");
          assert.deepEqual(await heard(), ["choose climb", "spot Well"]);
        }
      });

      await t.test("the tracker caps what it shows at the target", async () => {
        await show("tracker", { objectives: [{ text: "Find rope", hint: "Try the wreck", progress: 5, target: 3 }] });
        assert.deepEqual([await part("progress").textContent(), await part("met").count(), await part("hint").count()], ["3 / 3", 1, 0]);
      });

      await t.test("one theme reaches into every shadow, finds an ink that reads, and refuses what is no colour", async () => {
        await show("exchange", { lines: [], choices: CARDS });
        const ink = () => part("card").nth(1).evaluate((it) => getComputedStyle(it).color);
        const apply = (theme) => page.evaluate((it) => window.components.applyTheme(document.body, it), theme);
        assert.deepEqual([await apply({ ink: "#010203" }), await ink()], [[], "rgb(1, 2, 3)"]);
        assert.deepEqual(await apply({ background: "#fff", accent: "url(/x.png)", card: "var(--x, url(/x.png))" }), ["accent", "card"]);
        assert.match(await ink(), /^oklch\(0\.2/);
        await apply({});
        assert.match(await ink(), /^oklch\(0\.9/);
      });

      await t.test("a writer's text stays text, and fits a phone however long it is", async () => {
        await page.setViewportSize({ width: 360, height: 700 });
        const text = `${HOSTILE}${"w".repeat(150)}`;
        const speaker = { name: text, role: text, color: text, portrait: { icon: text } };
        const cards = [{ id: text, title: text, detail: text, label: text, locked: true, reasons: [text], portrait: speaker.portrait }];
        const fields = [{ name: text, value: text }];
        const all = [
          ["dialogue", { speaker, text }],
          ...["list", "row", "column"].map((layout) => ["hand", { cards, layout }]),
          ["choices", { title: text, options: cards, confirm: text }],
          ["reward", { title: text, banner: text, items: [{ name: text, amount: 1 }], button: text }],
          ["title", { text, sub: text, body: [{ text, style: "script" }] }],
          ["tracker", { objectives: [{ text, hint: text, progress: 0, target: 2 }] }],
          ["status", { qualities: [{ name: text, text }] }],
          ["passage", { blocks: [{ heading: text }, { picked: text }, { text }, { changes: [{ text }] }] }],
          ["exchange", { lines: [{ speaker, text }], choices: cards }],
          ["place", { title: text, text, picture: "/missing.png", spots: [{ name: text, x: 1, y: 1 }] }],
          ["sequence", { length: 1, lanes: [{ name: text, rows: [{ start: 0, text }] }] }],
          ["node", { type: text, title: text, text, fields, lists: [{ name: text, rows: [fields] }] }],
        ];
        for (const [kind, data] of all) {
          await show(kind, data);
          assert.ok((await page.getByText(HOSTILE).count()) > 0, kind);
          assert.deepEqual([await page.locator('img[src="x"], script').count(), await overflow(page)], [0, 0], kind);
        }
      });
    },
  ));

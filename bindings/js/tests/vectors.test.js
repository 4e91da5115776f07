import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { replay } from "./replay.js";

const bindings = new URL("../../", import.meta.url);
const folder = new URL("vectors/", bindings);
const files = readdirSync(folder).filter((it) => it.endsWith(".calls"));
const inNode = async () => (await Promise.all(files.map((name) => replay(folder, name, readFile)))).flat();

function agree(results) {
  assert.ok(results.length > 300);
  for (const { place, found, expected } of results) assert.deepEqual(found, expected, place);
}

/** Serves the bindings on loopback, and gives `use` a page at the example. */
async function inChromium(use) {
  const server = createServer(async ({ url }, response) => {
    const body = await readFile(new URL(`.${url}`, bindings)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": extname(url) === ".html" ? "text/html" : "text/javascript" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => process.env.PATH.split(delimiter).map((it) => join(it, name)));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? paths.find(existsSync), args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(`http://127.0.0.1:${server.address().port}/js/examples/table.html`);
    await use(page);
  } finally {
    await browser.close();
    server.close();
  }
}

test("the vectors pass in Node", async () => agree(await inNode()));

test("the vectors pass in Chromium, where the example plays to its end", () =>
  inChromium(async (page) => {
    const run = async (names) => {
      const { replay } = await import("/js/tests/replay.js");
      const read = async (url) => (await fetch(url)).arrayBuffer();
      return (await Promise.all(names.map((name) => replay(new URL("/vectors/", location), name, read)))).flat();
    };
    agree(await page.evaluate(run, files));
    for (const name of ["Sing for coins", "Sing for coins", "Hail the ferry", "Pay the ferryman"]) await page.getByRole("button", { name }).click();
    await page.getByText("Across").waitFor();
  }));

test("all that the vectors give is of the declared types, and the constants of codegen fit them", async () => {
  const types = {
    deck_outline: "Outline", deck_card: "Card", notices: "Notice[]", status: "Status", events: "StoryEvent[]", qualities: "Quality[]",
    objectives: "Objective[]", peek: "Eligible[]", hands: "Hand[]", choices: "Offer[]", preview: "Preview", explain: "Explanation",
    step: "Step | null", unclaimed: "Item[]", chapter: "Chapter | null", story_state: "StoryState", command: "Command",
    entity: "Entity", speaker: "Speaker", stage_poll: "Message[]",
  };
  const typed = (await inNode()).filter(({ call, found }) => types[call] && (!found?.error || call === "status"));
  const out = mkdtempSync(join(tmpdir(), "storydeck-"));
  const lines = typed.map(({ call, found }) => `(${JSON.stringify(found)}) satisfies sd.${types[call]};`);
  execFileSync(process.env.STORYDECK, ["codegen", fileURLToPath(new URL("names.yaml", folder)), "--out", join(out, "story.mts")]);
  writeFileSync(
    join(out, "use.mts"),
    `import type * as sd from ${JSON.stringify(fileURLToPath(new URL("js/dist/index.js", bindings)))};
    import { Cards, Types } from "./story.mjs";
    Types.song.repeaters.verses.roles.start satisfies "bar";
    Cards.__proto__ satisfies "__proto__";
    // @ts-expect-error There is no such card.
    Cards.fery;
    ${lines.join("\n")}`,
  );
  execFileSync("tsc", ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", join(out, "use.mts")], { stdio: "inherit" });
  rmSync(out, { recursive: true });
});

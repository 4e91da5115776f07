// Writes reports with the real binary, and opens them in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const repository = resolve(import.meta.dirname, "../../..");
const binary = process.env.STORYDECK ?? resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug/storydeck");
const scratch = mkdtempSync(join(tmpdir(), "storydeck-"));

export const FLAGSHIP = join(repository, "decks/indisposed");

/** Someone else's story, so it is kept beside the repository and may be absent. */
export const PAGEANT = [resolve(process.env.SHARED ?? join(repository, "../shared"), "dendry/pageant")].find(existsSync);

export const HOSTILE = "</script><img src=x onerror=alert(1)>";

let browser;

after(async () => {
  await (await browser)?.close();
  rmSync(scratch, { recursive: true });
});

function launch() {
  const folders = process.env.PATH.split(delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((it) => join(it, name)));
  const executablePath = process.env.CHROMIUM ?? paths.find(existsSync);
  assert.ok(executablePath, "put Chromium on PATH, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** The report on a deck, which is a path, or an object to be written as JSON. */
export function report(deck, ...flags) {
  const folder = join(scratch, String(readdirSync(scratch).length));
  const path = typeof deck === "string" ? deck : `${folder}.json`;
  if (path !== deck) writeFileSync(path, JSON.stringify(deck));
  execFileSync(binary, ["sim", path, "--out", folder, ...flags], { stdio: ["ignore", "ignore", "pipe"] });
  return join(folder, "report.html");
}

/** Opens a report for `use`, and fails on any console error, dialog or request. */
export async function visit(file, use, options = {}) {
  browser ??= launch();
  const context = await (await browser).newContext({ viewport: { width: 1400, height: 900 }, ...options });
  const page = await context.newPage();
  const url = pathToFileURL(file).href;
  const trouble = [];
  page.setDefaultTimeout(120_000);
  page.on("console", (it) => ["error", "warning"].includes(it.type()) && trouble.push(it.text()));
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("dialog", (dialog) => trouble.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (it) => it.url() === url || /^(data|blob):/.test(it.url()) || trouble.push(`request: ${it.url()}`));
  try {
    await page.goto(url);
    if (options.javaScriptEnabled !== false) await page.waitForSelector("body[data-ready]");
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(trouble, []);
  }
}

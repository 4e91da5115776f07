// Writes reports and serves decks with the real binary, and opens them in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const repository = resolve(import.meta.dirname, "../../..");
const binary = process.env.STORYDECK ?? resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug/storydeck");
const scratch = mkdtempSync(join(tmpdir(), "storydeck-"));

export const FLAGSHIP = join(repository, "decks/indisposed");
export const LIGHTHOUSE = join(repository, "decks/the-lighthouse");

/** Someone else's story, so it is kept beside the repository and may be absent. */
export const PAGEANT = [resolve(process.env.SHARED ?? join(repository, "../shared"), "dendry/pageant")].find(existsSync);

export const HOSTILE = "</script><img src=x onerror=alert(1)>";

let browser;
const servers = [];

after(async () => {
  await Promise.all(servers.map((it) => it.stop()));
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

/** Runs the binary, and gives what it prints. */
export const run = (...words) => execFileSync(binary, words, { stdio: ["ignore", "pipe", "pipe"], encoding: "utf8", maxBuffer: Infinity });

/** Runs a command on decks, each a path or an object to be written as JSON. Gives its `--out`. */
function written(command, decks, flags, extension = "") {
  const folder = join(scratch, String(readdirSync(scratch).length));
  const paths = decks.map((deck, at) => (typeof deck === "string" ? deck : `${folder}-${at}.json`));
  paths.forEach((path, at) => path === decks[at] || writeFileSync(path, JSON.stringify(decks[at])));
  run(command, ...paths, "--out", folder + extension, ...flags);
  return folder + extension;
}

/** The report on a deck. */
export function report(deck, ...flags) {
  return join(written("sim", [deck], flags), "report.html");
}

/** The page that compares two decks. */
export function comparison(before, after, ...flags) {
  return join(written("compare", [before, after], flags), "compare.html");
}

/** The page of a sweep. */
export function sweep(deck, ...words) {
  return join(written("sweep", [deck], words), "sweep.html");
}

/** An exported story. The binary must carry the engine, or STORYDECK_ENGINE name it. */
export function exported(deck, ...flags) {
  const engine = process.env.STORYDECK_ENGINE;
  return written("export", [deck], engine ? [...flags, "--engine", engine] : flags, ".html");
}

/** Serves a deck, given as texts by the names of their files, over a copy of the folder `base` if there is one. */
export async function serve({ base, ...files }, ...flags) {
  const folder = mkdtempSync(join(scratch, "served-"));
  if (base) cpSync(base, folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  let child;
  const server = {
    url: "",
    /** Starts it, on the port that it had if it has run before. */
    async start() {
      const port = server.url ? new URL(server.url).port : "0";
      child = spawn(binary, ["serve", folder, "--port", port, ...flags], { stdio: ["ignore", "pipe", "pipe"] });
      let said = "";
      child.stderr.on("data", (it) => (said += it));
      server.url = await new Promise((resolve, reject) => {
        createInterface(child.stdout).on("line", (line) => /http:\/\/\S+/.test(line) && resolve(new URL(/http:\/\/\S+/.exec(line)[0]).origin));
        child.on("error", reject).on("close", () => reject(new Error(`serve has stopped: ${said}`)));
      });
    },
    async stop() {
      if (child.exitCode == null && child.signalCode == null && child.kill()) await once(child, "exit");
    },
    /** Saves a file with one thing replaced. It is written whole, so that half a file is never read. */
    edit(name, from, to) {
      const text = readFileSync(join(folder, name), "utf8");
      assert.ok(text.includes(from), `${name} has no ${from}`);
      writeFileSync(`${folder}.saved`, text.replace(from, () => to));
      renameSync(`${folder}.saved`, join(folder, name));
    },
  };
  servers.push(server);
  await server.start();
  return server;
}

/**
 * Gives `use` a new page, and fails on any error in the console, any dialog and any request that `isOwn` refuses.
 * `use` also gets a list, to which it may add patterns of the errors that it means to cause.
 */
export async function withPage(isOwn, use, options = {}) {
  browser ??= launch();
  const context = await (await browser).newContext({ viewport: { width: 1400, height: 900 }, ...options });
  const [trouble, meant] = [[], []];
  context.setDefaultTimeout(120_000);
  context.on("console", (it) => ["error", "warning"].includes(it.type()) && trouble.push(`${it.text()} ${it.location().url}`));
  context.on("weberror", (it) => trouble.push(it.error().stack));
  context.on("dialog", (dialog) => trouble.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  context.on("request", (it) => isOwn(it.url()) || /^(data|blob):/.test(it.url()) || trouble.push(`request: ${it.url()}`));
  try {
    await use(await context.newPage(), meant);
  } finally {
    await context.close();
    assert.deepEqual(trouble.filter((it) => !meant.some((pattern) => pattern.test(it))), []);
  }
}

/** Opens a report for `use`. It may ask for nothing. */
export function visit(file, use, options = {}) {
  const url = pathToFileURL(file).href;
  const open = async (page) => {
    await page.goto(url);
    if (options.javaScriptEnabled !== false) await page.waitForSelector("body[data-ready]");
    await use(page);
  };
  return withPage((it) => it === url, open, options);
}

/** Opens a page of a server for `use`. */
export function browse(server, path, use, options = {}) {
  const open = async (page, meant) => {
    // A report can be outdated before it is fetched, and odds overtaken by later ones. The pages take both in their stride.
    meant.push(/status of 404.* \S+\/report\?/, /status of 409.* \S+\/odds$/);
    // For work on the pages: these come from the checkout, and not from the binary, which then needs no building.
    if (process.env.PAGES_FROM_DISK) await fromDisk(page.context(), server.url);
    await page.goto(server.url + path);
    await use(page, meant);
  };
  return withPage((it) => it.startsWith(`${server.url}/`), open, options);
}

/** Answers for the components and the workbench's files. */
export function fromDisk(context, origin) {
  const isFile = (url) => url.origin === origin && /^\/(components|workbench)\//.test(url.pathname);
  return context.route(isFile, (route) => route.fulfill({ path: join(import.meta.dirname, "..", new URL(route.request().url()).pathname) }));
}

/** Scrolls to each chart, waits for it, and opens its numbers. Gives how many there were. */
export async function drawAll(page, part = "main") {
  const figures = await page.locator(`${part} figure:has(.chart)`).elementHandles();
  for (const figure of figures) {
    await figure.evaluate((it) => it.querySelector(".chart").scrollIntoView());
    await figure.waitForSelector(".chart:not([aria-busy])");
    const { title, marks, text } = await figure.evaluate((it) => {
      it.querySelector('[aria-expanded="false"]')?.click();
      return { title: it.querySelector("h3").textContent, marks: it.querySelectorAll(".trace, .hm image").length, text: it.textContent };
    });
    assert.ok(marks > 0, `${title} is empty`);
    assert.doesNotMatch(text, /NaN|undefined|Infinity/, title);
  }
  assert.doesNotMatch(await page.locator(part).innerText(), /NaN|undefined|could not be drawn/);
  return figures.length;
}

/** How far the page is wider than the screen. */
export const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

// The report, in a frame. A new one is drawn out of sight, and takes over once it stands where the reader was.

import { el } from "../dom.js";
import { isDark } from "./frame.js";
import { byId } from "./parts.js";
import { carryOver, keepScroll } from "./place.js";

/** How long the charts in view may hold up a new report. */
const CHARTS_MS = 2000;

const stale = el("p", { id: "stale", hidden: true });
/** @type {HTMLIFrameElement | null} */
let current = null;
/** @type {HTMLIFrameElement | null} */
let coming = null;
let wanted = "";
/** @type {import("./api.js").Bench | null} */
let latest = null;

/** A server that is started again gives other reports the same addresses. */
export function forgetReport() {
  wanted = "";
}

/** @param {import("./api.js").Bench} bench */
export function showReport(bench) {
  latest = bench;
  byId("awaited").hidden = bench.deck == null || current != null;
  if (bench.report && bench.report.url !== wanted) void load((wanted = bench.report.url), bench.report.version);
  tellAge();
}

function tellAge() {
  if (!stale.isConnected) byId("report").append(stale);
  const isBroken = (latest?.errors.length ?? 0) > 0;
  stale.hidden = current == null || (!isBroken && current.dataset.version === String(latest?.deck?.version));
  stale.textContent = isBroken ? "This is the last good report." : "This report is out of date. The next is on its way.";
}

/** The report's own switch is hidden, and pressed for it. */
export function matchTheme(frame = current) {
  const page = frame?.contentDocument;
  const button = page?.getElementById("theme");
  if (!page || !button) return;
  button.hidden = true;
  const chosen = page.documentElement.dataset.theme;
  if ((chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches) !== isDark()) button.click();
}

/**
 * @param {HTMLIFrameElement} frame
 * @param {() => boolean} holds
 */
async function until(frame, holds) {
  while (frame === coming && !holds()) await new Promise((resolve) => setTimeout(resolve, 30));
  return frame === coming;
}

/**
 * @param {string} url
 * @param {number} version
 */
async function load(url, version) {
  coming?.remove();
  // Inert, so that nothing in it takes the focus from a slider.
  const frame = (coming = el("iframe", { src: url, title: "The report", inert: true, "data-version": version }));
  byId("report").append(frame);
  await new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  const page = frame.contentDocument;
  if (page?.body.dataset.served == null) {
    // It was outdated before it was fetched, or the server has gone. The next word from the server tries again.
    if (frame === coming) [coming, wanted] = [null, ""];
    return frame.remove();
  }
  if (!(await until(frame, () => page.body.dataset.ready != null))) return;
  matchTheme(frame);
  const old = current?.contentDocument;
  if (old) {
    await carryOver(old, page);
    const deadline = performance.now() + CHARTS_MS;
    const isInView = (/** @type {Element} */ it) => it.getBoundingClientRect().bottom > 0 && it.getBoundingClientRect().top < frame.clientHeight;
    if (!(await until(frame, () => performance.now() > deadline || ![...page.querySelectorAll(".chart[aria-busy]")].some(isInView)))) return;
    // The reader may have gone on meanwhile.
    await carryOver(old, page);
    if (frame !== coming) return;
    keepScroll(old, page);
  }
  const hadFocus = current != null && document.activeElement === current;
  current?.remove();
  [current, coming, frame.inert, byId("awaited").hidden] = [frame, null, false, true];
  if (hadFocus) frame.contentWindow?.focus();
  matchTheme();
  tellAge();
}

// What changed since the last save, or since the knobs were as the file has them.

import { el, prose } from "../dom.js";
import { capital, count } from "../format.js";
import { byId, fill, isStale } from "./parts.js";

const IN_SIGHT = 6;
const MOST = 200;

/** @param {import("./api.js").Bench} bench */
export function showChanges({ deck, changes, report, before }) {
  const root = byId("changes");
  root.ariaBusy = String(changes != null && changes.version !== deck?.version);
  // An older report's news is of an older save.
  const news = report?.version === deck?.version ? report : null;
  if (!isStale(root, deck == null, deck?.warnings, changes, before == null, news?.new, news?.gone)) return;
  if (!deck) return fill(root);

  /** @type {(word: string, tone: string) => (text: string) => HTMLElement} */
  const finding = (word, tone) => (text) => el("li", {}, el("span", { class: `badge ${tone}` }, word), " ", prose(capital(text)));
  const findings = [...(news?.new ?? []).map(finding("new", "bad")), ...(news?.gone ?? []).map(finding("gone", "good"))];
  const moves = (changes?.list ?? []).slice(0, MOST).map(({ words }) => el("li", {}, prose(capital(words))));
  const summary = changes
    ? changes.summary
    : before
      ? "The two are being compared."
      : "Save the deck or move a knob, and what really moved is listed here.";
  const { warnings } = deck;
  fill(
    root,
    el("h2", {}, changes?.since === "file" ? "What the knobs changed" : "Since the last save"),
    el("p", { class: "note" }, prose(summary)),
    list(moves, "more"),
    list(findings, "more findings"),
    warnings.length > 0 && el("details", {}, el("summary", {}, `The deck loads with ${count(warnings.length, "warning")}`), warnings.slice(0, MOST).map((it) => el("pre", {}, it.text.trimEnd()))),
  );
}

/**
 * @param {HTMLElement[]} items
 * @param {string} more
 */
function list(items, more) {
  const rest = items.slice(IN_SIGHT);
  return [items.length > 0 && el("ul", {}, items.slice(0, IN_SIGHT)), rest.length > 0 && el("details", {}, el("summary", {}, `${rest.length} ${more}`), el("ul", {}, rest))];
}

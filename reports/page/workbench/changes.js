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

  const findings = [...(news?.new ?? []).map((it) => item("new", "bad", it)), ...(news?.gone ?? []).map((it) => item("gone", "good", it))];
  const moves = (changes?.list ?? []).slice(0, MOST).map(({ before, after, words }) => {
    const way = before == null ? "new" : after == null ? "gone" : after > before ? "▲ up" : "▼ down";
    return item(way, "moved", words);
  });
  const summary = changes
    ? `${changes.list.length > 0 ? `${count(changes.list.length, "figure")} moved` : "No figure moved"} by more than noise, in ${count(changes.runs, "run")} of each.`
    : before
      ? "The two are being compared."
      : "Save the deck or move a knob, and what really moved is listed here.";
  const { warnings } = deck;
  fill(
    root,
    el("h2", {}, changes?.since === "file" ? "What the knobs changed" : "Since the last save"),
    el("p", { class: "note" }, summary),
    list(moves, "more"),
    list(findings, "more findings"),
    warnings.length > 0 && el("details", {}, el("summary", {}, `The deck loads with ${count(warnings.length, "warning")}`), warnings.slice(0, MOST).map((it) => el("pre", {}, it.text.trimEnd()))),
  );
}

/**
 * @param {string} badge
 * @param {string} tone
 * @param {string} words
 */
function item(badge, tone, words) {
  return el("li", {}, el("span", { class: `badge ${tone}` }, badge), " ", el("span", {}, prose(capital(words))));
}

/**
 * @param {HTMLElement[]} items
 * @param {string} more
 */
function list(items, more) {
  const rest = items.slice(IN_SIGHT);
  return [items.length > 0 && el("ul", {}, items.slice(0, IN_SIGHT)), rest.length > 0 && el("details", {}, el("summary", {}, `${rest.length} ${more}`), el("ul", {}, rest))];
}

// The headline figures, which come well before the report.

import { el } from "../dom.js";
import { count, number, percent, playerName, whole } from "../format.js";
import { byId, fill, isStale, outcomesOf, share } from "./parts.js";

/** @typedef {import("./api.js").Share} Share */

/** The report has the rest. */
const MOST_ROWS = 40;

/** @param {import("./api.js").Bench} bench */
export function showFigures({ deck, figures, before, report, errors }) {
  const root = byId("figures");
  root.ariaBusy = String(deck != null && figures?.version !== deck.version);
  root.dataset.version = String(figures?.version ?? "");
  if (!isStale(root, figures, before, report?.url, deck == null && errors.length > 0)) return;
  if (!figures) return fill(root, el("h2", {}, "How runs end"), el("p", { class: "note" }, deck == null && errors.length > 0 ? "Nothing can be played yet." : "The first runs are being played."));

  const { runs, turns, objectives, cards } = figures;
  const outcomes = outcomesOf(before ? [figures, before] : [figures]);
  // Bars are drawn to one of a few scales, so that a small move does not stretch them all.
  const highest = Math.max(...outcomes.flatMap(({ of }) => [of(figures)?.high ?? 0, (before && of(before)?.value) ?? 0]));
  const scale = [0.25, 0.5].find((it) => highest <= it) ?? 1;
  const reportId = report && new URL(report.url, location.href).searchParams.get("id");
  const endings = outcomes.slice(0, MOST_ROWS).map(({ name, isEnding, bad, of }) => {
    const now = /** @type {Share} */ (of(figures));
    const href = isEnding && reportId && now.count > 0 && `/play?${new URLSearchParams({ report: reportId, ending: name })}`;
    const label = href ? el("a", { href, target: "_blank", title: `Playtest a route to ${name}` }, name) : isEnding ? name : el("em", {}, name);
    return row(label, bar(now, before && of(before), scale, bad ? "grave" : ""), share(now.count, runs));
  });
  const goals = objectives.slice(0, MOST_ROWS).map((it) => row(it.id, bar(it, null, 1, "goal"), share(it.count, runs)));
  const group = (/** @type {string} */ name) => el("tr", {}, el("th", { scope: "rowgroup", colspan: 3 }, name));
  const left = Math.max(0, outcomes.length - MOST_ROWS) + Math.max(0, objectives.length - MOST_ROWS);
  fill(
    root,
    el("div", { class: "heading" }, el("h2", {}, "How runs end"), el("span", { class: figures.is_final ? "badge" : "badge warn" }, `${count(runs, "run")}${figures.is_final ? "" : " so far"}`)),
    el("p", { class: "note" }, `By ${playerName(figures.player)}, with 95% intervals. `, before && [el("span", { class: "key-was" }), "before"]),
    el(
      "table",
      {},
      el("colgroup", {}, el("col", { class: "name" }), el("col"), el("col", { class: "figure" })),
      el("tbody", {}, endings),
      goals.length > 0 && el("tbody", {}, group("Objectives met"), goals),
      el(
        "tbody",
        {},
        group("Runs"),
        row("mean turns", null, [number(turns.value), " ", el("small", {}, `${number(turns.low)}–${number(turns.high)}`)]),
        row("cards played", null, [whole(cards.played), " ", el("small", {}, `of ${whole(cards.all)}`)]),
      ),
    ),
    left > 0 && el("p", { class: "note" }, `The report has ${whole(left)} more.`),
  );
}

/**
 * @param {string | HTMLElement} label
 * @param {HTMLElement | null} picture
 * @param {import("../dom.js").Child[]} figure
 */
function row(label, picture, figure) {
  return el("tr", {}, el("th", { scope: "row", title: typeof label === "string" && label }, label), el("td", {}, picture), el("td", { class: "number" }, figure));
}

/**
 * @param {Share} now
 * @param {Share | null | undefined} was
 * @param {number} scale The share that fills it.
 * @param {string} kind
 */
function bar(now, was, scale, kind) {
  const across = (/** @type {number} */ value) => `${(100 * value) / scale}%`;
  const words = was && `Before: ${percent(was.value)}`;
  return el(
    "div",
    { class: `bar ${kind}`, role: words && "img", title: words },
    el("span", { class: "fill", style: `width: ${across(now.value)}` }),
    el("span", { class: "reach", style: `left: ${across(now.low)}; width: ${across(now.high - now.low)}` }),
    was && el("span", { class: "was", style: `left: ${across(was.value)}` }),
  );
}

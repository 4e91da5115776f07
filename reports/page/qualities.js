// How qualities move: a list to pick from, and the charts of the one that is picked.

import { el, svg } from "./dom.js";
import { count, number, percent, playerName } from "./format.js";
import { code, lead, live, most, note, say } from "./parts.js";
import { trusted } from "./plots.js";
import { qualityCharts } from "./quality.js";

/** @typedef {import("./sim.js").Numeric | import("./sim.js").Listed} Quality */

/** The id of the quality on show, which outlasts a change of player. */
let picked = "";

/**
 * The bound at which a quality spends most time. A bound that it starts at says little, as with a
 * count of things that have yet to happen.
 * @param {Quality} quality
 */
function pinned(quality) {
  if (quality.kind !== "number") return [];
  const bounds = [
    { quality, name: "lowest", value: quality.min, time: quality.at_min?.time.mean ?? 0 },
    { quality, name: "highest", value: quality.max, time: quality.at_max?.time.mean ?? 0 },
  ];
  return bounds.filter((it) => it.time >= 0.01 && it.value !== quality.bands.p50[0]);
}

/**
 * A quality's course in small.
 * @param {Quality} quality
 * @param {number[]} turns
 */
function sparkline(quality, turns) {
  const { p10, p50, p90 } = quality.kind === "number" ? quality.bands : { p10: [0], p90: [1], p50: quality.shares[quality.kind === "flag" ? 1 : 0] ?? [] };
  const [low, middle, high] = [p10, p50, p90].map((column) => column.slice(0, turns.length).map((it) => it ?? 0));
  const [bottom, top] = [Math.min(...low), Math.max(...high)];
  const points = (/** @type {number[]} */ column) =>
    column.map((it, at) => `${((64 * turns[at]) / (turns.at(-1) || 1)).toFixed(1)},${(19 - (18 * (it - bottom)) / (top - bottom || 1)).toFixed(1)}`);
  return svg(
    "svg",
    { viewBox: "0 0 64 20", "aria-hidden": true },
    quality.kind === "number" && svg("polygon", { points: [...points(high), ...points(low).reverse()].join(" ") }),
    svg("polyline", { points: points(middle).join(" ") }),
  );
}

/**
 * @param {import("./sim.js").Sim[]} sims
 * @param {number} player
 */
export function qualities(sims, player) {
  const all = sims[player].details?.qualities;
  if (!all) return [];
  const who = playerName(sims[player].player);
  const { items, constant } = all;
  const still =
    constant.length > 0 &&
    note(
      `${count(constant.length, "quality", "qualities")} never changed: `,
      constant.slice(0, 30).flatMap((id, at) => [at > 0 && ", ", code(id)]),
      constant.length > 30 ? " and more." : ".",
    );
  if (items.length === 0) return [lead(`No quality changes in the runs of ${who}.`), still];

  const bounds = items.flatMap(pinned);
  const stuck = bounds.length > 0 && most(bounds, (it) => it.time);
  const moving = items.length + all.left_out;
  const summary = lead(
    `${count(moving, "quality changes", "qualities change")} in the runs of ${who}.`,
    stuck && say`${code(stuck.quality.id)} spends ${percent(stuck.time)} of a run at its ${stuck.name} value, ${number(stuck.value)}.`,
    items.length > 1 && "Pick a quality to see its course, and the cards that move it.",
  );

  const first = stuck ? stuck.quality : most(items, (it) => it.sources.length + it.sinks.length);
  const shown = () => items.find((it) => it.id === picked) ?? first;
  const detail = live(() => qualityCharts(sims, player, shown()));
  const turns = all.turns.slice(0, trusted(all.runs));
  const rows = items.map((quality) => {
    const onchange = () => {
      picked = quality.id;
      detail.refresh();
    };
    const input = el("input", { type: "radio", name: "quality", class: "unseen", checked: quality === shown(), onchange });
    return el("label", {}, input, el("span", {}, quality.id.split(/(?<=[_.])/).flatMap((word) => [word, el("wbr")])), sparkline(quality, turns));
  });
  const find = () => rows.forEach((row, at) => (row.hidden = !items[at].id.toLowerCase().includes(search.value.trim().toLowerCase())));
  const search = el("input", { type: "search", placeholder: "Find a quality", "aria-label": "Find a quality", oninput: find });
  const list = el("div", { class: "panel picker" }, items.length > 12 && search, el("div", { role: "radiogroup", "aria-label": "Quality" }, rows));
  const rest = all.left_out > 0 && note(`The list holds ${items.length} of the ${number(moving)} qualities that change.`);
  return [summary, el("div", { class: "beside" }, list, detail.node), rest, still];
}

// The few shapes of chart that the sections share.

import { plain } from "./chart.js";
import { number, shareWithin, span, whole, within } from "./format.js";
import { colour } from "./theme.js";

/** @typedef {import("./chart.js").Trace} Trace */
/** @typedef {import("./chart.js").Layout} Layout */

/** @param {number} index */
export function series(index) {
  return colour(`series-${index % 8}`);
}

/**
 * @param {string} rgb
 * @param {number} alpha
 */
export function faint(rgb, alpha) {
  return rgb.replace("rgb(", "rgba(").replace(")", `, ${alpha})`);
}

/**
 * @param {string} text
 * @param {Layout["xaxis"]} [more]
 * @returns {Layout["xaxis"]}
 */
export function axis(text, more) {
  return { title: { text }, ...more };
}

/**
 * An axis of whole numbers, which has no tick between two of them.
 * @param {string} text
 * @param {number} from
 * @param {number} to
 */
export function steps(text, from, to) {
  return axis(text, { range: [from, Math.max(to, from + 1)], showgrid: false, ...(to - from < 9 && { dtick: 1 }) });
}

/**
 * @param {string} text
 * @param {number} [top] Without it, the axis fits the data.
 */
export function shares(text, top) {
  return axis(text, { tickformat: "~%", rangemode: "tozero", ...(top && { range: [0, top * 1.03] }) });
}

/**
 * An axis with a name on each row, from the top down. Rows go by number, since names may repeat.
 * @param {string[]} names
 * @param {number} width
 * @returns {Layout["yaxis"]}
 */
export function rowAxis(names, width) {
  return {
    tickvals: names.map((_, at) => at),
    ticktext: names.map((name) => plain(name, Math.min(48, Math.floor(width / 17)))),
    tickfont: { color: colour("ink") },
    range: [names.length - 0.5, -0.5],
    showgrid: false,
  };
}

/**
 * @param {number} rows
 * @param {number} [players]
 */
export function rowsHeight(rows, players = 1) {
  return 64 + (players > 1 ? 24 : 0) + rows * (14 + 13 * players);
}

/**
 * @param {{value: number, low: number, high: number}[]} points
 * @returns {import("plotly.js").ErrorBar}
 */
function whiskers(points) {
  const [array, arrayminus] = [points.map((it) => it.high - it.value), points.map((it) => it.value - it.low)];
  return { type: "data", symmetric: false, array, arrayminus, color: colour("ink"), thickness: 1, width: 2 };
}

/**
 * Bars along a `rowAxis`, each with its interval.
 * @param {{value: number, low: number, high: number, tip: string}[]} rows
 * @param {string | string[]} color
 * @param {string} [name]
 * @returns {Trace}
 */
export function rowBars(rows, color, name = "") {
  return {
    type: "bar",
    orientation: "h",
    name,
    x: rows.map((row) => row.value),
    y: rows.map((_, at) => at),
    error_x: whiskers(rows),
    marker: { color },
    hovertext: rows.map((row) => row.tip),
    hoverinfo: "text",
  };
}

/**
 * The area between two lines.
 * @param {number[]} x
 * @param {(number | null)[]} low
 * @param {(number | null)[]} high
 * @param {string} fillcolor
 * @param {{shape?: "hv" | "linear", name?: string}} [options] A name puts it in the legend.
 * @returns {Trace[]}
 */
export function band(x, low, high, fillcolor, { shape = "linear", name } = {}) {
  /** @type {Trace} */
  const edge = { type: "scatter", mode: "lines", x, line: { width: 0, shape }, hoverinfo: "skip", showlegend: false };
  return [
    { ...edge, y: low },
    { ...edge, y: high, fill: "tonexty", fillcolor, name, showlegend: name !== undefined },
  ];
}

/** @type {import("plotly.js").Dash[]} */
const DASHES = ["solid", "dash", "dot", "dashdot"];

/**
 * A player's line, which its dashes tell from the others as well as its colour.
 * @param {number} player
 * @param {string} name
 * @param {{x: number[], y: (number | null)[], tips: string[], shape?: "hv" | "linear"}} points
 * @returns {Trace}
 */
export function playerLine(player, name, { x, y, tips, shape = "linear" }) {
  const line = { color: series(player), width: 2, dash: DASHES[player % DASHES.length], shape };
  const mode = x.length > 1 ? "lines" : "markers";
  return { type: "scatter", mode, name, x, y, line, hovertext: tips, hoverinfo: "text" };
}

/**
 * The share of all runs by each turn or minute, held level up to `end`, with its interval.
 * @param {number} player
 * @param {string} name
 * @param {import("./sim.js").Curve} curve
 * @param {number} end
 * @param {string} unit
 */
export function rising(player, name, curve, end, unit) {
  const x = [0, ...curve.at, Math.max(end, curve.at.at(-1) ?? 0)];
  const [y, low, high] = [curve.share, curve.low, curve.high].map((it) => [0, ...it, it.at(-1) ?? 0]);
  const tips = x.map((at, nth) => `${plain(name, 30)}, by ${unit} ${number(at)}: ${shareWithin(y[nth], low[nth], high[nth])}`);
  return [...band(x, low, high, faint(series(player), 0.22), { shape: "hv" }), playerLine(player, name, { x, y, tips, shape: "hv" })];
}

/**
 * Where a curve has all but stopped rising. A chart ends soon after, since a long flat tail would squeeze the rise into a corner.
 * @param {import("./sim.js").Curve} curve
 */
export function settledAt({ at, share }) {
  return at[share.findIndex((it) => it >= 0.998 * (share.at(-1) ?? 0))] ?? 0;
}

/**
 * @param {import("./sim.js").Shares} shares
 * @param {number} at
 */
export function shareAt({ share, low, high }, at) {
  return shareWithin(share[at], low[at], high[at]);
}

/**
 * How many columns rest on enough runs to be drawn. Past them, a few long runs would pass for a trend.
 * @param {number[]} runs
 */
export function trusted(runs) {
  const all = Math.max(0, ...runs);
  return runs.findLastIndex((it) => it >= Math.max(all / 100, Math.min(30, all / 2))) + 1;
}

/**
 * The middle run, the middle half and all but the outer tenths.
 * @param {number} player
 * @param {number[]} turns
 * @param {import("./sim.js").Bands} bands
 */
export function fan(player, turns, bands) {
  const tip = (/** @type {number} */ turn, /** @type {number} */ at) =>
    `Turn ${whole(turn)}: typically ${number(bands.p50[at])}<br>half of runs: ${span(bands.p25[at], bands.p75[at])}` +
    `<br>8 in 10 runs: ${span(bands.p10[at], bands.p90[at])}`;
  return [
    ...band(turns, bands.p10, bands.p90, faint(series(player), 0.16), { name: "8 in 10 runs" }),
    ...band(turns, bands.p25, bands.p75, faint(series(player), 0.3), { name: "half of runs" }),
    playerLine(player, "typical run", { x: turns, y: bands.p50, tips: turns.map(tip) }),
  ];
}

/**
 * @param {{turns: number[], runs: number[]}} columns
 * @param {import("./sim.js").Bands} bands
 */
export function fanNumbers({ turns, runs }, bands) {
  const rows = turns.map((turn, at) => [
    whole(turn),
    whole(runs[at]),
    within(bands.p50[at], [bands.p50_low[at], bands.p50_high[at]]),
    span(bands.p25[at], bands.p75[at]),
    span(bands.p10[at], bands.p90[at]),
  ]);
  return { head: ["Turn", "Runs", "Typical run", "Half of runs", "8 in 10 runs"], rows };
}

/**
 * @param {number} player
 * @param {import("./sim.js").Bars} bars
 * @param {string} label What is counted.
 * @returns {import("./chart.js").Plot}
 */
export function histogram(player, bars, label) {
  const x = bars.from.map((from, at) => (from + bars.to[at]) / 2);
  const isFew = x.length < 10 && bars.from.every((from, at) => from === bars.to[at]);
  /** @type {Trace} */
  const trace = {
    type: "bar",
    x,
    y: bars.share,
    marker: { color: series(player) },
    hovertext: x.map((_, at) => `${span(bars.from[at], bars.to[at])}: ${shareAt(bars, at)} of runs`),
    hoverinfo: "text",
  };
  const range = x.length === 1 && { range: [x[0] - 3, x[0] + 3] };
  const xaxis = axis(label, { showgrid: false, ...(isFew && { tickvals: x }), ...range });
  return { traces: [trace], layout: { bargap: 0.12, hovermode: "x", xaxis, yaxis: shares("Share of runs") } };
}

/** @param {import("./sim.js").Bars} bars */
export function histogramRows(bars) {
  return bars.from.map((from, at) => [span(from, bars.to[at]), shareAt(bars, at)]);
}

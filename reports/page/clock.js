// Turns or minutes.

import { number, percent, within } from "./format.js";
import { controls, live, note, toggle } from "./parts.js";

/** @typedef {import("./sim.js").Sim} Sim */
/** @typedef {"turn" | "minute"} Unit */

/** @type {import("./sim.js").Percent[]} */
const PERCENTS = ["p10", "p50", "p90", "p99"];
export const PERCENT_HEADS = ["1 in 10 by", "Half by", "9 in 10 by", "99 in 100 by"];

/**
 * A cell for each of `PERCENT_HEADS`.
 * @param {import("./sim.js").Percentiles | null} timing
 */
export function percentCells(timing) {
  return PERCENTS.map((key) => (timing ? within(timing[key], timing[`${key}_interval`]) : "–"));
}

/**
 * The last turn or minute of any run.
 * @param {Sim[]} sims
 * @param {Unit} unit
 */
export function longest(sims, unit) {
  return Math.max(...sims.map(({ turns }) => (unit === "turn" ? turns.max : (turns.minutes?.curve?.at.at(-1) ?? 0))));
}

/** @type {Map<string, Unit>} What each section counts in, which outlasts a change of player. */
const chosen = new Map();

/**
 * A part of the page under a switch between the two, if the deck takes any time to read.
 * @param {string} section
 * @param {Sim} sim
 * @param {(unit: Unit) => import("./parts.js").Cell[]} build
 */
export function inEitherUnit(section, sim, build) {
  const time = sim.details?.play_time;
  if (!time || longest([sim], "minute") === 0) return build("turn");
  let unit = chosen.get(section) ?? "turn";
  const source = time.estimated_share
    ? `${percent(time.estimated_share)} of this time is estimated from the words shown, at ${number(time.words_per_minute)} a minute.`
    : "Minutes are those that the cards state.";
  const { node, refresh } = live(() => [unit === "minute" && note(source), ...build(unit)]);
  const choose = (/** @type {number} */ index) => {
    unit = index ? "minute" : "turn";
    chosen.set(section, unit);
    refresh();
  };
  return [controls(toggle("Count in", ["Turns", "Minutes"], Number(unit === "minute"), choose)), node];
}

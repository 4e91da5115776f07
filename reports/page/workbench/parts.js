// Small things that both pages use.

import { el } from "../dom.js";
import { interval, percent } from "../format.js";

/** @typedef {import("../dom.js").Child} Child */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Element} node
 * @param {...(Child | Child[])} children
 */
export function fill(node, ...children) {
  node.replaceChildren(...el("div", {}, ...children).childNodes);
}

/** @type {WeakMap<object, string>} */
const drawn = new WeakMap();

/**
 * Whether `node` was last drawn from other data. Drawing the same again would take away the focus and the selection.
 * @param {object} node
 * @param {...unknown} data
 */
export function isStale(node, ...data) {
  const [before, now] = [drawn.get(node), JSON.stringify(data)];
  drawn.set(node, now);
  return before !== now;
}

/** @param {string} code */
export function languageName(code) {
  try {
    return new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
  } catch {
    return code;
  }
}

/**
 * A share of runs, with its interval set back.
 * @param {number} count
 * @param {number} runs
 */
export function share(count, runs) {
  // As two ends, which is narrower than in words.
  const ends = interval(count, runs).replace(/^below (.*)%/, "0–$1").replace(/^above (.*)%/, "$1–100");
  return runs === 0 ? ["–"] : [percent(count / runs), " ", el("small", {}, ends)];
}

/**
 * The ways in which runs come out: every ending, and then whatever else happened in any of them.
 * @param {import("./api.js").Outcomes[]} all
 */
export function outcomesOf(all) {
  /** @type {["dead_ends" | "errors" | "unfinished", string][]} */
  const others = [["dead_ends", "dead end"], ["errors", "error"], ["unfinished", "cut off"]];
  /** @typedef {(outcomes: import("./api.js").Outcomes) => import("./api.js").Share | undefined} Pick */
  return [
    ...all[0].endings.map(({ id, bad }) => ({ name: id, isEnding: true, bad, of: /** @type {Pick} */ ((it) => it.endings.find((ending) => ending.id === id)) })),
    ...others
      .filter(([key]) => all.some((it) => it[key].count > 0))
      .map(([key, name]) => ({ name, isEnding: false, bad: key !== "unfinished", of: /** @type {Pick} */ ((it) => it[key]) })),
  ];
}

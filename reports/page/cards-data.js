// The cards as the file carries them, and the small pieces that the table and the detail share.

import { el } from "./dom.js";
import { interval, percent, wilson } from "./format.js";

/**
 * @typedef {{unknown: number[], proofs: Record<number, string>}} Verdicts
 * @typedef {{lead: string | null, lines: [string, number | null][], more: number}} List
 * @typedef {Record<"eligible" | "dealt" | "played" | "plays" | "first_turn" | "offered" | "locked" | "taken", number[]>} Counts
 * @typedef {{level: string, message: string, next_step: string, allowed: string | null, at: [number, number] | null, cards: number[]}} Finding
 */

/**
 * @typedef {object} Why
 * @property {string} answer
 * @property {number | null} unlocked
 * @property {number} deals
 * @property {{part: string, text: string, share: number[] | null, record: string[]}[]} tests
 * @property {number | null} bottleneck
 * @property {string | null} resting
 * @property {{heading: string, run: number, turn: number, failed: string[], replay: string}[]} misses
 * @property {string[]} reads
 * @property {List | null} rivals
 * @property {List | null} ways
 */

/**
 * The columns of src/page/cards.rs, which says what each holds.
 * @typedef {object} Columns
 * @property {string[]} id
 * @property {string[]} title
 * @property {(number | null)[]} pile
 * @property {string[]} piles
 * @property {number[][]} tagged
 * @property {string[]} tags
 * @property {number[]} undealt
 * @property {Verdicts} verdicts
 * @property {string} tried
 * @property {{card: (number | null)[], path: string[], label: string[], leads_to: (number | null)[], verdicts: Verdicts}} choices
 * @property {Counts[]} players
 * @property {number[]} file
 * @property {string[]} files
 * @property {number[]} line
 * @property {string[]} source
 * @property {number[]} cut
 * @property {Finding[]} findings
 * @property {number} watched_runs
 * @property {Record<number, Why>} why
 * @property {Record<string, List>} qualities
 * @property {Record<number, [boolean, number[]]>} routes
 * @property {{why: string[], route: string, quoted: Record<number, string>}} commands
 * @property {string[]} words
 */

/** @typedef {ReturnType<typeof readCards>} Cards */

/** From the worst to the best, which is how they sort. */
export const VERDICTS = ["unreachable", "unknown", "reached"];

/**
 * Each one's place in `VERDICTS`. What a player came to is reached, even if the check did not find it.
 * @param {Verdicts} verdicts
 * @param {number[][]} seen By player.
 */
function verdictColumn({ unknown, proofs }, seen) {
  const column = new Uint8Array(seen[0].length).fill(2);
  for (const at of unknown) if (seen.every((runs) => runs[at] === 0)) column[at] = 1;
  for (const at of Object.keys(proofs)) column[Number(at)] = 0;
  return column;
}

/** What all these paths begin with, up to a folder's end. @param {string[]} paths */
function commonFolder(paths) {
  let common = paths[0] ?? "";
  for (const path of paths) while (!path.startsWith(common)) common = common.slice(0, -1);
  return common.replace(/[^/\\]*$/, "");
}

/**
 * @param {Columns} columns
 * @param {import("./state.js").About} about
 */
export function readCards(columns, about) {
  const folder = commonFolder(columns.files);
  /** @type {Map<string, number> | undefined} */
  let places;
  return {
    ...columns,
    about,
    folder,
    verdict: verdictColumn(columns.verdicts, columns.players.map((it) => it.played)),
    choiceVerdict: verdictColumn(columns.choices.verdicts, columns.players.map((it) => it.taken)),
    onlyLedTo: new Set(columns.undealt),
    shortFiles: columns.files.map((file) => file.slice(folder.length)),
    find: (/** @type {string} */ id) => (places ??= new Map(columns.id.map((it, at) => [it, at]))).get(id),
  };
}

/**
 * Keeps each interval on one line.
 * @param {import("./dom.js").Child[]} parts
 */
export function unbroken(parts) {
  /** @type {(text: string, at: number) => import("./dom.js").Child} */
  const piece = (text, at) => (at % 2 ? el("span", { class: "cards-interval" }, text) : text);
  return parts.flatMap((part) => (typeof part === "string" ? part.split(/(\([\d.]+–[\d.]+\))/).map(piece) : [part]));
}

/** @param {number} verdict */
export function verdictBadge(verdict) {
  return el("span", { class: `badge ${["bad", "warn", "good"][verdict]}` }, VERDICTS[verdict]);
}

/**
 * A figure above its interval.
 * @param {string} value
 * @param {string} [ends]
 */
function figure(value, ends) {
  return el("span", { class: "cards-figure" }, value, " ", ends ? el("small", {}, ends) : null);
}

/** @param {string} words A mean and its interval. */
export function meanFigure(words) {
  const [value, ends] = words.split(" ");
  return figure(value, ends);
}

/**
 * @param {number} hits
 * @param {number} runs
 */
export function shareFigure(hits, runs) {
  return figure(percent(hits / runs), `(${interval(hits, runs)})`);
}

/**
 * A share as a bar, with its interval as a paler end. It repeats a figure, so readers of the screen skip it.
 * @param {number[]} shares The interval's low end, the share and the high end.
 * @param {number} player
 */
export function bar([low, value, high], player) {
  const ends = [low, value, high].map((it, at) => `--at-${at}: ${value > 0 ? Math.max(2, it * 100) : 0}%`);
  return el("span", { class: "cards-bar", "aria-hidden": true, style: `${ends.join(";")}; color: var(--series-${player % 8})` });
}

/**
 * @param {number} hits
 * @param {number} runs
 * @param {number} player
 */
export function shareWithBar(hits, runs, player) {
  const [low, high] = wilson(hits, runs);
  return el("span", { class: "cards-share" }, bar([low, hits / runs, high], player), shareFigure(hits, runs));
}

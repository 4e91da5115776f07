// What the map knows of each spot, and what opens what. A spot is a card, an ending or an objective.

import { count, playerName, rate } from "./format.js";
import { player } from "./state.js";

/**
 * @typedef {number | [number, "pile" | "lead" | "choice", string]} Noted A test or a change, and where it stands.
 *
 * @typedef {object} Piece Connected boxes, laid out.
 * @property {boolean} is_across It reads from left to right, and not downwards.
 * @property {number} width
 * @property {number} height
 * @property {[item: number, x: number, y: number, width: number][]} nodes An item is a spot, or -1 less a group.
 * @property {[from: number, to: number, kind: number, why: string, route: number[]][]} lines
 *
 * @typedef {{height: number, pieces: Piece[], left_out: number}} Laid
 *
 * @typedef {object} Data As `src/page/map.rs` writes it.
 * @property {number} cards
 * @property {number} written The cards from this one on are stretches of chapters.
 * @property {number} endings
 * @property {string[]} id
 * @property {string[]} title
 * @property {number[][]} hits
 * @property {number[]} unled
 * @property {Record<number, string>} proofs
 * @property {number[]} unknown
 * @property {Record<number, string[]>} no_return
 * @property {[words: string, holdsAtStart: boolean, isThread: boolean, needs: number[]][]} tests
 * @property {[words: string, meets: [number, number][]][]} changes
 * @property {Noted[][]} waits
 * @property {Noted[][]} makes
 * @property {[from: number, to: number, why: string][]} leads
 * @property {string | null} grouped_by
 * @property {string[]} groups
 * @property {number[]} group
 * @property {Laid | null} whole
 * @property {Laid | null} overview
 * @property {Laid[]} views
 *
 * @typedef {{spot: number, why: string}} Neighbour
 * @typedef {{head: string, note: string, isQuiet?: boolean, isLead?: boolean, rows: Neighbour[]}} Reason
 */

/** Each shade of the map, from the most seen to the proven dead. */
export const SHADES = [
  ["4", "90% or more"],
  ["3", "50 to 90%"],
  ["2", "10 to 50%"],
  ["1", "1 to 10%"],
  ["0", "under 1%"],
  ["unseen", "unseen but reachable"],
  ["unknown", "unseen and unknown"],
  ["dead", "proven unreachable"],
];

/** @param {Noted} noted */
const numberOf = (noted) => (typeof noted === "number" ? noted : noted[0]);

/** @param {Noted} noted */
const choiceOf = (noted) => (typeof noted !== "number" && noted[1] === "choice" ? noted[2] : "");

/**
 * By test or change: the spots that list it.
 * @param {Noted[][]} lists
 * @param {number} size
 */
function inverted(lists, size) {
  /** @type {[number, Noted][][]} */
  const spots = Array.from({ length: size }, () => []);
  lists.forEach((list, spot) => list.forEach((noted) => spots[numberOf(noted)].push([spot, noted])));
  return spots;
}

export class Atlas {
  /** @type {[number, Noted][][] | undefined} */ #makers;
  /** @type {[number, Noted][][] | undefined} */ #waiters;

  /**
   * @param {Data} data
   * @param {import("./state.js").About} about
   */
  constructor(data, about) {
    this.data = data;
    this.about = about;
    this.unknown = new Set(data.unknown);
    this.spots = data.id.map((_, spot) => spot);
    /** @type {number[][]} */
    this.members = data.groups.map(() => []);
    data.group.forEach((group, card) => this.members[group].push(card));
  }

  /** @param {number} item */
  kind(item) {
    const { cards, endings, id, written } = this.data;
    if (item < 0) return "group";
    if (item >= written && item < cards) return "chapter";
    return item < cards ? "card" : item < cards + endings ? "ending" : item < id.length ? "objective" : "force";
  }

  /** @param {number} item */
  name(item) {
    const { groups, id } = this.data;
    return item < 0 ? groups[-1 - item] : (id[item] ?? ["Each turn", "The game"][item - id.length]);
  }

  /** @param {number} spot */
  hits(spot) {
    return this.data.hits[player()][spot] ?? Infinity;
  }

  /** @param {number} spot */
  shade(spot) {
    const share = this.hits(spot) / this.about.players[player()].runs;
    if (share > 0) return String([0.01, 0.1, 0.5, 0.9].filter((least) => share >= least).length);
    return spot in this.data.proofs ? "dead" : this.unknown.has(spot) ? "unknown" : "unseen";
  }

  /**
   * How many of these spots have each of the shades.
   * @param {number[]} spots
   */
  tally(spots) {
    const counts = new Map(SHADES.map(([shade]) => [shade, 0]));
    for (const spot of spots) {
      const shade = this.shade(spot);
      counts.set(shade, (counts.get(shade) ?? 0) + 1);
    }
    return counts;
  }

  /** @param {number} item */
  noReturn(item) {
    return (item < 0 ? this.members[-1 - item] : [item]).flatMap((spot) => this.data.no_return[spot] ?? []);
  }

  /**
   * The tests that hold a spot shut at the start and that no line stands for.
   * @param {number} spot
   */
  undrawn(spot) {
    const own = this.data.waits[spot].flatMap((it) => (typeof it === "number" ? [this.data.tests[it]] : []));
    return own.filter(([, holds, isThread]) => !holds && !isThread).map(([words]) => words);
  }

  /**
   * All that is known of an item, a sentence each.
   * @param {number} item
   */
  facts(item) {
    const { name, runs } = this.about.players[player()];
    const kind = this.kind(item);
    if (kind === "force") return [item === this.spots.length ? "`each_turn`, or time passing." : "`world`, or the game."];
    const lost = this.noReturn(item).map((it) => `Point of no return: ${it}.`).slice(0, 3);
    if (kind === "group") {
      const members = this.members[-1 - item];
      const tally = this.tally(members);
      const shares = SHADES.flatMap(([shade, words]) => (tally.get(shade) ? [`${words}: ${count(tally.get(shade) ?? 0, "card")}`] : []));
      return [`Played in what share of runs by ${playerName(name)}:`, ...shares, ...lost];
    }
    const verb = { card: "Played", chapter: "Reached", ending: "Reached", objective: "Met" }[kind];
    const verdict = {
      dead: `Proven unreachable: ${this.data.proofs[item]}.`,
      unknown: "The check neither reached it nor proved it unreachable.",
      unseen: "The check found a way to it.",
    }[this.shade(item)];
    const seen = `${verb} in ${rate(this.hits(item), runs)} of runs by ${playerName(name)}.`;
    return [seen, ...(verdict ? [verdict] : []), ...lost];
  }

  /**
   * @param {number} change
   * @param {number} test
   */
  #helps(change, test) {
    const meets = this.data.changes[change][1];
    return this.data.tests[test][3].some((need) => meets.some(([from, to]) => from <= need && need < to));
  }

  /**
   * What leads to a spot, and each test that it waits for with what can help that to pass.
   * @param {number} spot
   * @returns {Reason[]}
   */
  openers(spot) {
    const { changes, leads, makes, tests, waits } = this.data;
    const makers = (this.#makers ??= inverted(makes, changes.length));
    const led = leads.filter((lead) => lead[1] === spot).map(([from, , why]) => ({ spot: from, why }));
    const reasons = waits[spot].slice(0, 100).map((wait) => {
      const [head, holds] = tests[numberOf(wait)];
      const rows = changes.flatMap(([words], change) =>
        (this.#helps(change, numberOf(wait)) ? makers[change] : []).map(([maker, make]) => ({
          spot: maker,
          why: choiceOf(make) ? `choice ${choiceOf(make)} ${words}` : words,
        })),
      );
      const others = distinct(rows, spot).sort((a, b) => Math.sign(this.hits(b.spot) - this.hits(a.spot)) || 0);
      const where = typeof wait === "number" ? "" : { pile: "for its pile", lead: "on a way to it", choice: `for choice ${wait[2]}` }[wait[1]];
      const state = holds ? "holds at the start" : others.length ? "" : "nothing else opens it";
      return { head, note: [where, state].filter(Boolean).join("; "), isQuiet: holds, rows: others };
    });
    return arranged("Comes after", led, reasons);
  }

  /**
   * What a spot leads to, and each change that it makes with what that can help to open.
   * @param {number} spot
   * @returns {Reason[]}
   */
  opened(spot) {
    const { changes, leads, makes, tests, waits } = this.data;
    const waiters = (this.#waiters ??= inverted(waits, tests.length));
    const led = leads.filter((lead) => lead[0] === spot);
    const rows = led.map(([, to, why]) => ({ spot: to, why: `this card ${why}`.replace("this card choice", "choice") }));
    const reasons = makes[spot].slice(0, 100).map((make) => {
      const helped = tests.map((_, test) => test).filter((test) => this.#helps(numberOf(make), test));
      helped.sort((a, b) => Number(tests[a][1]) - Number(tests[b][1]));
      const rows = helped.flatMap((test) =>
        waiters[test].map(([waiter, wait]) => ({
          spot: waiter,
          why: `${choiceOf(wait) ? `choice ${choiceOf(wait)} ` : ""}waits for ${tests[test][0]}`,
        })),
      );
      const [words] = changes[numberOf(make)];
      const isQuiet = helped.every((test) => tests[test][1]);
      const head = `${choiceOf(make) ? `choice ${choiceOf(make)}` : "it"} ${words}`;
      return { head, note: isQuiet ? "opens again what is open at the start" : "", isQuiet, rows: distinct(rows, spot) };
    });
    return arranged("Leads to", rows, reasons.filter((reason) => reason.rows.length));
  }
}

/**
 * The first row of each spot, but for `own`.
 * @param {Neighbour[]} rows
 * @param {number} own
 */
function distinct(rows, own) {
  const seen = new Set([own]);
  return rows.filter((row) => !seen.has(row.spot) && seen.add(row.spot));
}

/**
 * Leads first, and then the most particular reasons.
 * @param {string} head
 * @param {Neighbour[]} leads
 * @param {Reason[]} reasons
 */
function arranged(head, leads, reasons) {
  reasons.sort((a, b) => Number(a.isQuiet) - Number(b.isQuiet) || a.rows.length - b.rows.length);
  return leads.length ? [{ head, note: "", isLead: true, rows: leads }, ...reasons] : reasons;
}

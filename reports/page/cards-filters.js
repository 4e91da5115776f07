// The controls that narrow the table of cards.

import { VERDICTS } from "./cards-data.js";
import { el } from "./dom.js";
import { capital, whole } from "./format.js";
import { player } from "./state.js";

/** A card is rare below this share of runs. */
export const RARE = 0.05;

/** @typedef {(card: number) => boolean} Test */

/** @param {import("./cards-data.js").Cards} cards */
export function kindsOf(cards) {
  const played = (/** @type {number} */ card) => cards.players[player()].played[card] / cards.about.players[player()].runs;
  const found = new Set(cards.findings.flatMap((finding) => finding.cards));
  /** @type {Record<string, [string, Test]>} */
  const kinds = {
    all: ["All cards", () => true],
    never: ["Never played", (card) => played(card) === 0],
    rare: [`Played in under ${RARE * 100}%`, (card) => played(card) > 0 && played(card) < RARE],
    findings: ["With findings", (card) => found.has(card)],
  };
  VERDICTS.forEach((name, at) => (kinds[name] = [capital(name), (card) => cards.verdict[card] === at]));
  return kinds;
}

/**
 * @param {import("./cards-data.js").Cards} cards
 * @param {Test} test
 */
export function howMany(cards, test) {
  return cards.id.reduce((sum, _, card) => sum + Number(test(card)), 0);
}

/** Case and accents do not count. @param {string} text */
function plain(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

/**
 * @param {string} name
 * @param {string[]} choices
 * @param {HTMLOptionElement[]} [more]
 */
function picker(name, choices, more = []) {
  const options = choices.map((it, at) => new Option(it, String(at))).sort((a, b) => a.text.localeCompare(b.text));
  return el("select", { name }, new Option("Any", ""), options, more);
}

/**
 * @param {import("./cards-data.js").Cards} cards
 * @param {() => void} changed
 */
export function filters(cards, changed) {
  const kinds = kindsOf(cards);
  const search = el("input", { type: "search", name: "search", placeholder: "id, title, tag or file", autocomplete: "off" });
  const kind = el("select", { name: "kind" }, Object.keys(kinds).map((key) => new Option("", key)));
  const loose = cards.pile.includes(null) ? [new Option("No pile", "none")] : [];
  const [pile, tag] = [picker("pile", cards.piles, loose), picker("tag", cards.tags)];
  const form = el(
    "form",
    { class: "controls", role: "search", "aria-label": "Cards", oninput: changed, onsubmit: (event) => event.preventDefault() },
    el("label", { class: "cards-search" }, "Search", search),
    el("label", {}, "Show", kind),
    pile.length > 2 && el("label", {}, "Pile", pile),
    tag.length > 1 && el("label", {}, "Tag", tag),
  );
  /** @type {string[] | undefined} */
  let texts;
  const text = (/** @type {string} */ id, /** @type {number} */ card) =>
    plain([id, cards.title[card], cards.shortFiles[cards.file[card]], ...cards.tagged[card].map((it) => `#${cards.tags[it]}`)].join("\n"));

  return {
    form,
    /** Counts each kind for the chosen player. */
    recount() {
      for (const option of kind.options) option.text = `${kinds[option.value][0]} (${whole(howMany(cards, kinds[option.value][1]))})`;
    },
    clear() {
      form.reset();
      changed();
      search.focus();
    },
    /** @returns {Test} */
    test() {
      const words = plain(search.value).split(/\s+/).filter(Boolean);
      const [isKind, inPile, withTag] = [kinds[kind.value][1], pile.value, tag.value];
      return (card) =>
        isKind(card) &&
        (inPile === "" || String(cards.pile[card] ?? "none") === inPile) &&
        (withTag === "" || cards.tagged[card].includes(Number(withTag))) &&
        words.every((word) => (texts ??= cards.id.map(text))[card].includes(word));
    },
  };
}

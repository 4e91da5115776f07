// The columns of the table of cards: what each shows, and what it sorts by.

import { meanFigure, shareFigure, shareWithBar, verdictBadge } from "./cards-data.js";
import { el } from "./dom.js";
import { showCard } from "./state.js";

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {string} heading
 * @property {string} [player] Whose figures they are, where there are several players.
 * @property {string} [kind] The class of its cells.
 * @property {(card: number) => number} rank NaN sorts last, either way.
 * @property {(card: number) => import("./dom.js").Child | import("./dom.js").Child[]} cell
 */

/**
 * Each name's place in the alphabet, with `c2` before `c10`. A collator would take seconds on a large deck.
 * @param {() => string[]} names
 */
function alphabetical(names) {
  /** @type {Uint32Array | undefined} */
  let ranks;
  const rank = () => {
    const keys = names().map((it) => it.normalize("NFKD").toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, "0")));
    const order = keys.map((_, at) => at).sort((a, b) => Number(keys[a] > keys[b]) - Number(keys[a] < keys[b]));
    const found = new Uint32Array(keys.length);
    order.forEach((at, place) => (found[at] = place && keys[at] === keys[order[place - 1]] ? found[order[place - 1]] : place));
    return found;
  };
  return (/** @type {number | null | undefined} */ at) => (at == null ? NaN : (ranks ??= rank())[at]);
}

/** A path or an id, which may wrap after its marks. @param {string} name */
function breakable(name) {
  return name.split(/(?<=[/\\._])/).flatMap((part) => [part, el("wbr")]);
}

/**
 * @param {import("./cards-data.js").Cards} cards
 * @param {number} chosen The player.
 * @returns {Column[]}
 */
export function columnsOf(cards, chosen) {
  const { players } = cards.about;
  const named = (/** @type {number} */ at) => (players.length > 1 ? players[at].name : undefined);
  const counts = cards.players[chosen];
  /** @type {(key: "dealt" | "eligible", heading: string) => Column} */
  const share = (key, heading) => ({
    key,
    heading,
    player: named(chosen),
    kind: "number",
    rank: (card) => (cards.onlyLedTo.has(card) ? NaN : counts[key][card]),
    cell: (card) => (cards.onlyLedTo.has(card) ? "–" : shareFigure(counts[key][card], players[chosen].runs)),
  });
  /** @type {(key: "plays" | "first_turn", heading: string) => Column} */
  const mean = (key, heading) => ({
    key,
    heading,
    player: named(chosen),
    kind: "number",
    rank: (card) => parseFloat(cards.words[counts[key][card]]),
    cell: (card) => meanFigure(cards.words[counts[key][card]]),
  });
  const [byPile, byTag] = [alphabetical(() => cards.piles), alphabetical(() => cards.tags)];
  const byFile = alphabetical(() => cards.files);
  /** @type {(Column | false)[]} */
  const all = [
    {
      key: "card",
      heading: "Card",
      kind: "cards-name",
      rank: alphabetical(() => cards.id.map((id, card) => cards.title[card] || id)),
      cell: (card) => [
        el("button", { class: "link", "aria-haspopup": "dialog", onclick: () => showCard(card) }, cards.title[card] || breakable(cards.id[card])),
        cards.title[card] !== "" && el("small", {}, breakable(cards.id[card])),
      ],
    },
    ...players.map(({ runs }, at) => ({
      key: `played-${at}`,
      heading: "Played in",
      player: named(at),
      kind: "number",
      rank: (/** @type {number} */ card) => cards.players[at].played[card],
      cell: (/** @type {number} */ card) => shareWithBar(cards.players[at].played[card], runs, at),
    })),
    { key: "verdict", heading: "Verdict", rank: (card) => cards.verdict[card], cell: (card) => verdictBadge(cards.verdict[card]) },
    mean("plays", "Plays a\u00a0run"),
    share("dealt", "Dealt in"),
    share("eligible", "Eligible in"),
    mean("first_turn", "First on turn"),
    cards.piles.length > 0 && {
      key: "pile",
      heading: "Pile",
      kind: "cards-label",
      rank: (card) => byPile(cards.pile[card]),
      cell: (card) => cards.piles[cards.pile[card] ?? -1] ?? "–",
    },
    cards.tags.length > 0 && {
      key: "tags",
      heading: "Tags",
      kind: "cards-label",
      rank: (card) => byTag(cards.tagged[card][0]),
      cell: (card) => cards.tagged[card].map((tag) => cards.tags[tag]).join(", "),
    },
    {
      key: "file",
      heading: cards.files.length > 1 ? "File" : "Line",
      kind: "cards-label",
      rank: (card) => byFile(cards.file[card]) * cards.id.length + card,
      cell: (card) => (cards.files.length > 1 ? breakable(cards.shortFiles[cards.file[card]].replace(/(\.scene)?\.\w+$/, "")) : cards.line[card]),
    },
  ];
  return all.filter((column) => column !== false);
}

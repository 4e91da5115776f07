// What `why` found of a card, and the route that the check found to it.

import { bar, unbroken } from "./cards-data.js";
import { el, prose } from "./dom.js";
import { capital, count, playerName, whole } from "./format.js";
import { playLink } from "./served.js";
import { showCard } from "./state.js";

/** @typedef {import("./cards-data.js").Cards} Cards */

/** A longer route shows so many lines at each end, until the rest are asked for. */
const ROUTE_ENDS = 8;

/** @param {string} line */
function command(line) {
  return el("pre", { class: "card-command" }, line);
}

/**
 * A card's id as a shell needs it.
 * @param {Cards} cards
 * @param {number} card
 */
function idWord(cards, card) {
  return cards.commands.quoted[card] ?? cards.id[card];
}

/**
 * The command that searches longer for a card.
 * @param {Cards} cards
 * @param {number} card
 */
export function harder(cards, card) {
  return command(`${cards.commands.route}${idWord(cards, card)} --effort 10`);
}

/**
 * A sentence in which some names open their cards.
 * @param {string} text
 * @param {(name: string, before: string, after: string) => number | null | undefined} cardOf
 */
function linked(text, cardOf) {
  return prose(text).map((part, at, parts) => {
    if (!(part instanceof HTMLElement)) return part;
    const card = cardOf(part.textContent ?? "", String(parts[at - 1]), String(parts[at + 1]));
    return card == null ? part : el("button", { class: "link", onclick: () => showCard(card) }, part);
  });
}

/**
 * @param {Cards} cards
 * @param {number} own The card at hand, which needs no link.
 * @param {import("./cards-data.js").List} list
 */
function listed(cards, own, { lead, lines, more }) {
  const item = (/** @type {[string, number | null]} */ [text, card]) => {
    const isIt = (/** @type {string} */ name) => card != null && card !== own && `${name}/`.startsWith(`${cards.id[card]}/`);
    return el("li", {}, unbroken(linked(text.replace(`(${cards.folder}`, "("), (name) => (isIt(name) ? card : null))));
  };
  return [
    lead != null && el("p", {}, unbroken(prose(capital(lead)))),
    el("ul", {}, lines.map(item), more > 0 && el("li", { class: "muted" }, `and ${whole(more)} more`)),
  ];
}

/** @param {import("./cards-data.js").Why} found */
function tests({ tests, bottleneck, deals, resting }) {
  const item = (/** @type {(typeof tests)[0]} */ { part, text, share, record }, /** @type {number} */ at) =>
    el(
      "li",
      {},
      el("div", {}, el("span", { class: "muted" }, part), " ", el("code", {}, text), " ", at === bottleneck && el("span", { class: "badge warn" }, "the bottleneck")),
      share && bar(share.map((it) => it / 1000), 0),
      el("div", { class: "note" }, unbroken([record.join("; ")])),
    );
  if (tests.length === 0) return [el("p", {}, "No condition stands in its way.")];
  return [
    el("h4", {}, "Its tests ", el("span", { class: "muted" }, `with a bar for the share of ${count(deals, "deal")} at which each held`)),
    el("ul", { class: "card-tests" }, tests.map(item)),
    resting != null && el("p", { class: "note" }, resting),
  ];
}

/**
 * @param {Cards} cards
 * @param {number} card
 */
export function why(cards, card) {
  const [found, { players }] = [cards.why[card], cards.about];
  const section = el("section", { class: "card-why" }, el("h3", {}, "What holds it back"));
  const add = (/** @type {import("./dom.js").Child[]} */ ...parts) => section.append(el("div", {}, parts));
  const call = (/** @type {string} */ line) => command(`${line} ${cards.id[card].startsWith("-") ? "-- " : ""}${idWord(cards, card)}`);
  if (!found) {
    const watched = `${whole(Object.keys(cards.why).length)} of the rarest`;
    add(el("p", {}, `The deck is too large to watch every card, so the page has this for only ${watched}. For this one, run:`), ...cards.commands.why.map(call));
    return section;
  }
  const isPartial = cards.watched_runs < players[0].runs;
  const runs = `${isPartial ? "the first " : ""}${count(cards.watched_runs, "run")}`;
  add(el("p", { class: "note" }, `Watched through ${runs} of ${playerName(players[0].name)}.`), ...tests(found));
  for (const { heading, run, turn, failed, replay } of found.misses) {
    add(
      el("h4", {}, `${heading} `, el("span", { class: "muted" }, `run ${run}, turn ${whole(turn)}`)),
      el("ul", {}, failed.map((it) => el("li", {}, prose(it)))),
      playLink("Open this turn in the playtest", { run, turn }),
      command(replay),
    );
  }
  // The bottleneck's comes first, and matters most.
  found.reads.forEach((name, at) => {
    const heading = el("h4", {}, "What changes ", el("code", {}, name));
    add(el("details", { open: at === 0 }, el("summary", {}, heading), listed(cards, card, cards.qualities[name])));
  });
  if (found.rivals) add(el("h4", {}, "What crowded it out"), ...listed(cards, card, found.rivals));
  if (found.ways) add(el("h4", {}, "What leads to it"), ...listed(cards, card, found.ways));
  const scope = players.length > 1 ? "For all the runs of each player:" : isPartial ? "For all the runs:" : "In a terminal:";
  add(el("p", { class: "note" }, scope), ...cards.commands.why.map(call));
  return section;
}

/**
 * @param {Cards} cards
 * @param {number} card
 */
export function route(cards, card) {
  if (cards.verdict[card] !== 2) return null;
  const section = el("section", { class: "card-route" }, el("h3", {}, "A route to it"));
  const call = command(cards.commands.route + idWord(cards, card));
  if (cards.verdicts.unknown.includes(card)) {
    const words = "Some of the runs above played it, but the check, which finds the routes, did not come to it. To try harder:";
    section.append(el("p", {}, words), harder(cards, card));
    return section;
  }
  if (!cards.routes[card]) {
    section.append(el("p", {}, "The check reached it, but the page has room for only the shorter routes. For this one, run:"), call);
    return section;
  }
  const [isShort, halves] = cards.routes[card];
  const lines = halves.length / 2;
  // Other names are of choices, outcomes and qualities. In a story with no piles, choices are scenes.
  const plays = cards.piles.length > 0 ? /(play|back) $/ : /choose $/;
  /** @type {Parameters<typeof linked>[1]} */
  const cardOf = (name, before, after) => (name !== cards.id[card] && (plays.test(before) || after.startsWith(" comes up")) ? cards.find(name) : null);
  const when = (/** @type {string} */ words) => {
    const turn = /^turns? (\d[\d,]*)/.exec(words)?.[1].replaceAll(",", "");
    return (turn && playLink(words, { card: cards.id[card], turn })) || words;
  };
  const line = (/** @type {number} */ at) =>
    el("li", {}, el("span", { class: "muted" }, when(cards.words[halves[2 * at]])), " ", el("span", {}, linked(cards.words[halves[2 * at + 1]], cardOf)));
  const stretch = (/** @type {number} */ from, /** @type {number} */ to) => Array.from({ length: to - from }, (_, at) => line(from + at));
  const showRest = () => {
    const rest = stretch(ROUTE_ENDS, lines - ROUTE_ENDS);
    for (const item of rest) gap.before(item);
    rest[0].tabIndex = -1;
    rest[0].focus();
    gap.remove();
  };
  const gap = el("li", {}, el("span"), el("button", { class: "link", onclick: showRest }, `Show the ${whole(lines - 2 * ROUTE_ENDS)} steps between`));
  const items = lines > 3 * ROUTE_ENDS ? [...stretch(0, ROUTE_ENDS), gap, ...stretch(lines - ROUTE_ENDS, lines)] : stretch(0, lines);
  const how = isShort ? "A run that was really played. There may be a shorter one." : "A run that was really played, and not shortened. This command tries to:";
  if (lines === 0) section.append(el("p", {}, "The story opens with it."));
  else section.append(el("ol", {}, items), el("p", { class: "note" }, how), isShort ? "" : call);
  section.append(playLink("Open this route in the playtest", { card: cards.id[card] }) ?? "");
  return section;
}

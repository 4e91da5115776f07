// The pieces that sections are built from: sentences, tables and controls.

import { el } from "./dom.js";
import { capital, count, playerName, whole } from "./format.js";
import { showCard } from "./state.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {Child | Child[]} Cell */
/** @typedef {{head: string[], rows: Cell[][], words?: number}} Numbers The first `words` columns hold no figure. */

/**
 * A template whose gaps may hold elements.
 * @param {TemplateStringsArray} words
 * @param {...Cell} gaps
 * @returns {Child[]}
 */
export function say(words, ...gaps) {
  return words.flatMap((word, at) => [word, gaps[at]].flat());
}

/** @param {string} id */
export function code(id) {
  return el("code", {}, id);
}

/** @param {...Cell} sentences */
export function lead(...sentences) {
  return el("p", { class: "lead" }, sentences.filter(Boolean).flatMap((it) => [it, " "].flat()));
}

/** @param {...Cell} words */
export function note(...words) {
  return el("p", { class: "note" }, ...words);
}

/**
 * `The random player, 10,000 runs`.
 * @param {{player: string}[]} sims
 * @param {number} runs
 */
export function whose(sims, runs) {
  const all = count(runs, "run");
  return sims.length > 1 ? `${sims.length} players, ${all} each` : `${capital(playerName(sims[0].player))}, ${all}`;
}

/**
 * The item with the highest score. Ties go to the first.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} score
 */
export function most(items, score) {
  return items.reduce((best, item) => (score(item) > score(best) ? item : best));
}

/** @type {Map<string, number>} */
export const cardPlaces = new Map();

/** @param {string | null | undefined} id */
export function openCard(id) {
  const place = cardPlaces.get(id ?? "");
  if (place !== undefined) showCard(place);
}

/** @param {string} id */
export function cardLink(id) {
  return cardPlaces.has(id) ? el("button", { class: "link", onclick: () => openCard(id) }, id) : id;
}

/**
 * Fills `list` a batch at a time, and gives the button that asks for the next.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {number} batch
 * @param {(item: T) => HTMLElement} make
 */
export function inBatches(list, items, batch, make) {
  let shown = 0;
  const more = () => {
    const added = items.slice(shown, (shown += batch)).map(make);
    list.append(...added);
    button.hidden = shown >= items.length;
    button.textContent = `Show more (${whole(Math.max(0, items.length - shown))} left)`;
    return added[0];
  };
  const onclick = () => {
    // The button may go, and the keyboard must not lose its place.
    const first = more();
    first.tabIndex = -1;
    first.focus({ preventScroll: true });
  };
  const button = el("button", { class: "more", onclick });
  more();
  return button;
}

/**
 * Sets an interval back from its figure.
 * @param {Cell} cell
 */
function quietly(cell) {
  const at = typeof cell === "string" ? cell.indexOf(" (") : -1;
  return typeof cell === "string" && at > 0 ? [cell.slice(0, at), el("small", {}, cell.slice(at))] : cell;
}

/**
 * @param {string} label
 * @param {Numbers} numbers
 * @param {number} [batch]
 */
export function table(label, { head, rows, words = 1 }, batch = 200) {
  const kind = (/** @type {number} */ at) => at >= words && "number";
  const body = el("tbody");
  const more = inBatches(body, rows, batch, (row) =>
    el("tr", {}, row.map((cell, at) => (at ? el("td", { class: kind(at) }, kind(at) ? quietly(cell) : cell) : el("th", { scope: "row" }, cell)))),
  );
  const heads = el("thead", {}, el("tr", {}, head.map((text, at) => el("th", { scope: "col", class: kind(at) }, text))));
  const frame = el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, el("table", {}, heads, body));
  return el("div", { class: "figures" }, frame, more);
}

/**
 * A table with a heading.
 * @param {string} title
 * @param {string} about
 * @param {Numbers} numbers
 */
export function tablePanel(title, about, numbers) {
  return el("div", { class: "panel" }, el("h3", {}, title), note(about), table(title, numbers, 24));
}

/**
 * Buttons of which one is down.
 * @param {string} label
 * @param {string[]} names
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
export function toggle(label, names, chosen, choose) {
  const press = (/** @type {number} */ index) => {
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(at === index)));
    choose(index);
  };
  const buttons = names.map((name, at) => el("button", { "aria-pressed": at === chosen, onclick: () => press(at) }, name));
  return el("div", { class: "toggle", role: "group", "aria-label": label }, el("span", {}, label), buttons);
}

/**
 * @param {string} label
 * @param {string[]} names
 * @param {(index: number) => void} choose
 */
export function menu(label, names, choose) {
  const select = el("select", { onchange: () => choose(select.selectedIndex) }, names.map((it) => el("option", {}, it)));
  return el("label", {}, label, select);
}

/** @param {...Cell} children */
export function controls(...children) {
  return el("div", { class: "controls" }, ...children);
}

/** @param {...Cell} children */
export function grid(...children) {
  return el("div", { class: "grid" }, ...children);
}

/**
 * A part of the page that is built afresh when a control changes.
 * @param {() => Cell[]} build
 */
export function live(build) {
  const node = el("div");
  const refresh = () => node.replaceChildren(...el("div", {}, ...build()).childNodes);
  refresh();
  return { node, refresh };
}

/**
 * One section that fails must not take the others with it.
 * @param {string} id
 * @param {string} title
 * @param {(root: HTMLElement) => unknown} draw
 */
export async function section(id, title, draw) {
  const root = el("section", { id }, el("h2", {}, title));
  document.querySelector("main")?.append(root);
  try {
    await draw(root);
  } catch (error) {
    root.append(el("p", { class: "bad" }, "This section could not be drawn. The tables beside this file hold its figures."));
    reportError(error);
  }
}

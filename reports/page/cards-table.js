// The table of cards. Only one page of it is ever in the document, so a deck of any size responds.

import { columnsOf } from "./cards-columns.js";
import { filters } from "./cards-filters.js";
import { el } from "./dom.js";
import { count, whole } from "./format.js";
import { onPlayer, player } from "./state.js";

const PAGE = 15;

/**
 * Every card in order. Ties stay as the deck has them.
 * @param {number} length
 * @param {(card: number) => number} rank
 * @param {number} direction
 */
function sorted(length, rank, direction) {
  const ranks = Float64Array.from({ length }, (_, card) => rank(card) * direction).map((it) => (Number.isNaN(it) ? Infinity : it));
  return Array.from({ length }, (_, card) => card).sort((a, b) => ranks[a] - ranks[b] || a - b);
}

/** A click anywhere in a row opens its card, unless it selects text. @param {MouseEvent} event */
function openRow({ target }) {
  if (!(target instanceof Element) || target.closest("button") || getSelection()?.isCollapsed === false) return;
  const button = target.closest("tr")?.querySelector("button");
  button?.focus({ preventScroll: true });
  button?.click();
}

/** @param {import("./cards-data.js").Cards} cards */
export function cardTable(cards) {
  let columns = columnsOf(cards, player());
  let [key, direction, page] = ["played-0", 1, 0];
  /** @type {number[]} */
  let order = [];
  let shown = order;

  const controls = filters(cards, filter);
  const [head, body] = [el("tr"), el("tbody", { onclick: openRow })];
  const status = el("span", { role: "status" });
  const empty = el("p", { class: "cards-empty" }, "No card matches. ", el("button", { onclick: controls.clear }, "Show all cards"));
  // Not `disabled`, which would drop the focus on the last page.
  const [previous, next] = [-1, 1].map((by) => el("button", { onclick: () => turnTo(page + by) }, by < 0 ? "Previous" : "Next"));
  const number = el("input", { type: "number", min: 1, onchange: () => turnTo(Math.floor(number.valueAsNumber || 1) - 1) });
  const ofPages = el("span");
  const pager = el("nav", { "aria-label": "Pages of cards" }, previous, el("label", {}, "Page", number, ofPages), next);

  function drawHead() {
    const heading = (/** @type {import("./cards-columns.js").Column} */ it) => {
      const button = el("button", { onclick: () => sort(it.key, it.key === key ? -direction : 1) }, el("span", {}, it.heading));
      if (it.player) button.append(" ", el("small", {}, it.player));
      return el("th", { scope: "col", class: it.kind, "data-column": it.key }, button);
    };
    head.replaceChildren(...columns.map(heading));
    controls.recount();
    sort(key, direction);
  }

  /**
   * @param {string} by
   * @param {number} way
   */
  function sort(by, way) {
    [key, direction] = [by, way];
    columns.forEach((column, at) => {
      head.children[at].ariaSort = column.key !== key ? null : way > 0 ? "ascending" : "descending";
      if (column.key === key) order = sorted(cards.id.length, column.rank, way);
    });
    filter();
  }

  function filter() {
    shown = order.filter(controls.test());
    turnTo(0);
  }

  /** @param {number} wanted */
  function turnTo(wanted) {
    const pages = Math.max(1, Math.ceil(shown.length / PAGE));
    page = Math.max(0, Math.min(pages - 1, wanted));
    const row = (/** @type {number} */ card) =>
      el("tr", {}, columns.map((it, at) => el(at ? "td" : "th", { class: it.kind, scope: !at && "row" }, it.cell(card))));
    body.replaceChildren(...shown.slice(page * PAGE, (page + 1) * PAGE).map(row));
    const range = pages > 1 ? `${whole(page * PAGE + 1)}–${whole(page * PAGE + body.rows.length)} of ` : "";
    const among = shown.length < order.length ? `, out of ${whole(order.length)}` : "";
    status.textContent = range + count(shown.length, "card") + among;
    [number.value, number.max, ofPages.textContent] = [String(page + 1), String(pages), `of ${whole(pages)}`];
    [previous.ariaDisabled, next.ariaDisabled] = [String(page === 0), String(page === pages - 1)];
    [pager.hidden, empty.hidden] = [pages === 1, shown.length > 0];
  }

  onPlayer((chosen) => {
    columns = columnsOf(cards, chosen);
    if (key.startsWith("played-")) key = `played-${chosen}`;
    drawHead();
  });
  drawHead();
  const table = el("table", { class: "cards-table", "aria-label": "Cards" }, el("thead", {}, head), body);
  table.classList.toggle("cards-several", cards.players.length > 1);
  return el(
    "div",
    { class: "panel" },
    controls.form,
    el("div", { class: "scroll" }, table),
    empty,
    el("div", { class: "controls cards-pages" }, status, pager),
  );
}

// One card in a dialog: how it fares, what is written, why, and a way there.

import { meanFigure, shareFigure, shareWithBar, unbroken, verdictBadge } from "./cards-data.js";
import { harder, route, why } from "./cards-evidence.js";
import { el, prose } from "./dom.js";
import { capital, count, playerName } from "./format.js";
import { focusOnMap, onShowCard, player, showCard } from "./state.js";

/** @typedef {import("./cards-data.js").Cards} Cards */

const LINK = "#card=";
/** The choices that show before the rest are asked for. */
const CHOICES = 10;

/** @param {Cards} cards */
export function serveDetail(cards) {
  const dialog = el("dialog", { id: "card", "aria-labelledby": "card-title" });
  /** The cards that were opened from one another, the one at hand last. @type {number[]} */
  let trail = [];
  let hashBefore = "";
  const relink = (/** @type {string} */ hash) => history.replaceState(null, "", location.href.split("#")[0] + hash);

  /** @param {number} card */
  function open(card) {
    if (!dialog.open) [trail, hashBefore] = [[], location.hash.startsWith(LINK) ? "#cards" : location.hash];
    if (trail.at(-1) !== card) trail.push(card);
    const from = trail.at(-2);
    const title = el("h2", { id: "card-title", tabindex: -1 }, cards.title[card] || cards.id[card]);
    const toMap = () => {
      dialog.close();
      focusOnMap(card);
    };
    const buttons = el(
      "div",
      { class: "controls" },
      from != null && el("button", { onclick: () => open(trail.splice(-2)[0]), title: `Back to ${cards.id[from]}` }, "Back"),
      el("button", { onclick: toMap }, "Show on the map"),
      el("button", { onclick: () => dialog.close() }, "Close"),
    );
    dialog.replaceChildren(el("header", {}, title, buttons), content(cards, card));
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    title.focus();
    relink(LINK + encodeURIComponent(cards.id[card]));
  }

  function followLink() {
    const card = location.hash.startsWith(LINK) ? cards.find(new URLSearchParams(location.hash.slice(1)).get("card") ?? "") : undefined;
    if (card != null) open(card);
    else if (dialog.open) dialog.close();
  }

  dialog.addEventListener("close", () => !dialog.open && location.hash.startsWith(LINK) && relink(hashBefore));
  // Only the backdrop belongs to the dialog itself, beside its scroll bar.
  dialog.addEventListener("mousedown", ({ target, clientX, clientY }) => {
    const box = dialog.getBoundingClientRect();
    const isInside = clientX >= box.left && clientX <= box.right && clientY >= box.top && clientY <= box.bottom;
    if (target === dialog && !isInside) addEventListener("click", () => dialog.close(), { once: true });
  });
  document.body.append(dialog);
  addEventListener("hashchange", followLink);
  onShowCard(open);
  followLink();
}

/**
 * @param {Cards} cards
 * @param {number} card
 */
function content(cards, card) {
  const pile = cards.piles[cards.pile[card] ?? -1];
  const facts = el(
    "p",
    { class: "card-facts" },
    verdictBadge(cards.verdict[card]),
    el("code", {}, cards.id[card]),
    cards.piles.length > 0 && el("span", {}, pile == null ? "in no pile" : `in the pile ${pile}`),
    cards.tagged[card].map((tag) => el("span", {}, `#${cards.tags[tag]}`)),
  );
  const answer = cards.why[card]?.answer;
  const [first, ...others] = cards.about.players;
  const columns = [
    [funnel(cards, card), choices(cards, card), route(cards, card)],
    [why(cards, card)],
  ];
  return el(
    "div",
    { class: "card-body" },
    facts,
    answer != null && el("p", { class: "lead" }, others.length > 0 && `With ${playerName(first.name)}, `, unbroken(prose(answer))),
    unreached(cards, card),
    findings(cards, card),
    source(cards, card),
    el("div", { class: "card-columns" }, columns.map((parts) => el("div", {}, parts))),
  );
}

/**
 * @param {Cards} cards
 * @param {number} card
 */
function unreached(cards, card) {
  if (cards.verdict[card] === 2) return null;
  const proof = cards.verdicts.proofs[card];
  if (proof != null) return el("p", { class: "card-notice card-error" }, el("strong", {}, "No run can reach it: "), prose(proof), ".");
  return el(
    "div",
    { class: "card-notice card-warning" },
    el("p", {}, el("strong", {}, "The check found neither a route nor a proof. "), "It tried ", prose(cards.tried), ". To try harder:"),
    harder(cards, card),
  );
}

/**
 * @param {Cards} cards
 * @param {number} card
 */
function findings(cards, card) {
  const found = cards.findings.filter((it) => it.cards.includes(card));
  return found.map(({ level, message, next_step, allowed, at }) =>
    el(
      "div",
      { class: `card-notice card-${allowed == null ? level : "note"}` },
      el("p", {}, el("strong", {}, `${capital(level)}: `), prose(message), "."),
      el(
        "p",
        { class: "muted" },
        allowed == null ? ["Next: ", ...prose(next_step), ". "] : `Allowed: ${allowed} `,
        at && at[0] !== card && el("button", { class: "link", onclick: () => showCard(at[0]) }, `Open ${cards.id[at[0]]}`),
      ),
    ),
  );
}

/**
 * @param {string} label
 * @param {string[]} headings
 * @param {HTMLElement} body
 */
function table(label, headings, body) {
  const head = headings.map((it, at) => el("th", { scope: "col", class: at > 0 && "number" }, it));
  return el("div", { class: "scroll" }, el("table", { "aria-label": label }, el("thead", {}, el("tr", {}, head)), body));
}

/**
 * @param {Cards} cards
 * @param {number} card
 */
function funnel(cards, card) {
  const { players } = cards.about;
  /** @type {(label: string, cell: (at: number) => import("./dom.js").Child) => HTMLElement} */
  const row = (label, cell) => el("tr", {}, el("th", { scope: "row" }, label), players.map((_, at) => el("td", { class: "number" }, cell(at))));
  /** @type {(label: string, key: "eligible" | "dealt" | "played") => HTMLElement} */
  const share = (label, key) => row(label, (at) => shareWithBar(cards.players[at][key][card], players[at].runs, at));
  /** @type {(label: string, key: "plays" | "first_turn") => HTMLElement} */
  const mean = (label, key) => row(label, (at) => meanFigure(cards.words[cards.players[at][key][card]]));
  const unlocked = cards.why[card]?.unlocked;
  const rows = el(
    "tbody",
    {},
    !cards.onlyLedTo.has(card) && [share("Eligible in", "eligible"), share("Dealt in", "dealt")],
    unlocked != null && row("Unlocked in", (at) => (at === 0 ? shareWithBar(unlocked, cards.watched_runs, 0) : "–")),
    share("Played in", "played"),
    mean("Plays a run", "plays"),
    mean("First on turn", "first_turn"),
  );
  return el(
    "section",
    { class: players.length === 1 ? "card-alone" : "cards-several" },
    el("h3", {}, "How far it gets"),
    table("How far it gets", ["Player", ...players.map((it) => it.name)], rows),
    unlocked != null &&
      cards.watched_runs < players[0].runs &&
      el("p", { class: "note" }, `“Unlocked” is of the first ${count(cards.watched_runs, "run")}, and the rest of all.`),
  );
}

/**
 * @param {Cards} cards
 * @param {number} card
 */
function source(cards, card) {
  const lines = cards.source[card].split(/\r?\n/);
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  const marked = new Set(cards.findings.map(({ at }) => at?.[0] === card && at[1]));
  const line = (/** @type {string} */ text, /** @type {number} */ at) => {
    const [number, words] = [cards.line[card] + at, text.slice(indent)];
    // A wrapped line hangs under its own start, since indents carry meaning.
    const style = `--hang: ${Math.min(12, Math.max(0, words.search(/\S/))) + 2}ch`;
    return el("span", { "data-line": number, style }, marked.has(number) ? el("mark", {}, words) : words, "\n");
  };
  const digits = String(cards.line[card] + lines.length).length;
  return el(
    "section",
    { class: "card-source" },
    el("div", {}, el("h3", {}, "As written"), el("span", { class: "note" }, `${cards.files[cards.file[card]]}:${cards.line[card]}`)),
    cards.source[card] !== "" && el("pre", { tabindex: 0, role: "group", "aria-label": "Source", style: `--digits: ${digits}ch` }, lines.map(line)),
    cards.cut.includes(card) && el("p", { class: "note" }, "The page has no room for the rest of this card, which is in that file."),
  );
}

/**
 * @param {Cards} cards
 * @param {number} card
 */
function choices(cards, card) {
  const all = cards.choices;
  const own = all.card.flatMap((owner, choice) => (owner === card ? [choice] : []));
  if (own.length === 0) return null;
  const [{ name, runs }, counts] = [cards.about.players[player()], cards.players[player()]];
  const canLock = own.some((choice) => counts.locked[choice] > 0);
  const row = (/** @type {number} */ choice) => {
    const [to, proof] = [all.leads_to[choice], all.verdicts.proofs[choice]];
    const label = all.label[choice] || (to != null && cards.title[to]) || all.path[choice];
    const cells = [counts.offered, ...(canLock ? [counts.locked] : []), counts.taken].map((it) => shareFigure(it[choice], runs));
    const heading = el(
      "th",
      { scope: "row", class: "cards-name" },
      to == null ? label : el("button", { class: "link", onclick: () => showCard(to) }, label),
      label !== all.path[choice] && el("small", {}, all.path[choice]),
      cards.choiceVerdict[choice] < 2 && el("div", {}, verdictBadge(cards.choiceVerdict[choice])),
      proof != null && cards.verdict[card] === 2 && el("div", { class: "note" }, prose(proof)),
    );
    return el("tr", {}, heading, cells.map((cell) => el("td", { class: "number" }, cell)));
  };
  const body = el("tbody", {}, own.slice(0, CHOICES).map(row));
  const showRest = () => {
    for (const choice of own.slice(CHOICES)) body.append(row(choice));
    body.rows[CHOICES].tabIndex = -1;
    body.rows[CHOICES].focus();
    more.remove();
  };
  const more = el("button", { onclick: showRest }, `Show all ${count(own.length, "choice")}`);
  return el(
    "section",
    { class: "card-choices" },
    el("h3", {}, "Its choices"),
    el("p", { class: "note" }, `As shares of the runs of ${playerName(name)}.`),
    table("Its choices", ["Choice", "Open in", ...(canLock ? ["Locked in"] : []), "Taken in"], body),
    own.length > CHOICES && more,
  );
}

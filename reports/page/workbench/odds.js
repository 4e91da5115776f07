// The odds of each ending from here, and after each option on offer.

import { el } from "../dom.js";
import { count, percent, playerName } from "../format.js";
import { byId, fill, isStale, outcomesOf, share } from "./parts.js";
import { offers } from "./scenes.js";
import { Refused, ask, sentence } from "./server.js";

const RUNS = 2000;
const MOST_RUNS = 100_000;
/** A player who is hurrying through lines asks for nothing. */
const SETTLE_MS = 120;

/** @param {number} at */
function colour(at) {
  const own = `var(--series-${at % 8})`;
  return at < 8 ? own : `color-mix(in srgb, ${own} ${at < 16 ? 45 : 25}%, var(--panel))`;
}

export class Odds {
  root = /** @type {HTMLDetailsElement} */ (byId("odds"));
  answer = el("div", { class: "answer" }, el("p", { class: "note" }, "Runs are being played from here."));
  player = el("select", { onchange: () => this.fetch(RUNS) });
  more = el("button", { onclick: () => this.more.ariaDisabled !== "true" && this.fetch(Math.min(MOST_RUNS, Math.max(RUNS, this.runs) * 5)) }, "More runs");
  asking = new AbortController();
  /** @type {import("./api.js").Play | null} */
  play = null;
  runs = 0;
  pointed = "";

  constructor() {
    this.root.append(el("div", { class: "controls" }, el("label", {}, "Played on by", this.player), this.more), this.answer);
    this.root.addEventListener("toggle", () => this.fetch(RUNS));
  }

  /**
   * @param {import("./api.js").Play} play
   * @param {string[]} players
   */
  show(play, players) {
    if (isStale(this.player, players)) {
      const chosen = players.includes(this.player.value) ? this.player.value : "random";
      fill(this.player, players.map((it) => new Option(it, it, false, it === chosen)));
    }
    this.play = play;
    void this.fetch(RUNS);
  }

  /** The playthrough is about to move, so an answer would be of no use. */
  stop() {
    this.asking.abort();
    this.root.ariaBusy = "true";
  }

  /** @param {string} key Of the option to mark. */
  point(key) {
    this.pointed = key;
    for (const it of this.answer.querySelectorAll("[data-key]")) it.classList.toggle("picked", it.getAttribute("data-key") === key);
  }

  /**
   * @param {number} runs
   * @param {boolean} [isRetry]
   * @returns {Promise<void>}
   */
  async fetch(runs, isRetry = false) {
    this.stop();
    const { play } = this;
    const { signal } = (this.asking = new AbortController());
    if (!play || !this.root.open) return;
    try {
      if (play.pause === "over") fill(this.answer, el("p", { class: "note" }, "The run is over. Undo, to see what else might have come of it."));
      else {
        await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
        this.draw(play, await ask(`/api/plays/${play.id}/odds`, { body: { player: this.player.value || undefined, runs }, signal }));
        // An answer that ran out of time would do so again.
        this.more.ariaDisabled = String(this.runs < runs || runs === MOST_RUNS);
      }
    } catch (error) {
      if (signal.aborted) return;
      // A request that was given up can still reach the server late, and stop this one.
      if (error instanceof Refused && error.status === 409 && !isRetry) return this.fetch(runs, true);
      fill(this.answer, el("p", { class: "note" }, sentence(error)));
    }
    this.root.ariaBusy = "false";
  }

  /**
   * @param {import("./api.js").Play} play
   * @param {import("./api.js").Odds} odds
   */
  draw(play, { here, options, player }) {
    const open = offers(play).filter((it) => it.open);
    const numbered = options.map((it) => ({ ...it, number: String(open.findIndex(({ key }) => key === it.key) + 1) }));
    const columns = [{ ...here, key: null, label: "Now", number: "" }, ...numbered];
    const outcomes = outcomesOf(columns).map((it, at) => ({ ...it, colour: colour(at) }));
    const stack = (/** @type {import("./api.js").Outcomes} */ column) =>
      outcomes.map(({ name, of, colour }) => {
        const value = of(column)?.value ?? 0;
        return value > 0 && el("span", { style: `width: ${100 * value}%; background: ${colour}`, title: `${name}: ${percent(value)}` });
      });
    const bars = columns.map((it) =>
      el("li", { "data-key": it.key }, el("b", {}, it.number), el("span", { title: it.label, dir: "auto" }, it.label), el("div", { class: "stack", "aria-hidden": true }, stack(it))),
    );
    const heads = columns.map((it) => el("th", { scope: "col", class: "number", "data-key": it.key, title: it.label, "aria-label": it.label }, it.number || "Now"));
    const rows = outcomes.map(({ name, isEnding, of, colour }) => {
      const now = of(here);
      const cell = (/** @type {(typeof columns)[0]} */ column) => {
        const it = of(column);
        const isApart = it && now && column.runs > 0 && (it.low > now.high || it.high < now.low);
        return el("td", { class: isApart ? "number apart" : "number", "data-key": column.key }, share(it?.count ?? 0, column.runs));
      };
      const swatch = el("span", { class: "swatch", style: `background: ${colour}` });
      return el("tr", {}, el("th", { scope: "row", title: name }, swatch, isEnding ? name : el("em", {}, name)), columns.map(cell));
    });
    const table = el("table", {}, el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Ending"), heads)), el("tbody", {}, rows));
    const counts = columns.map((it) => it.runs);
    this.runs = Math.min(...counts);
    const runs = `${Math.max(...counts) > this.runs ? "At least " : ""}${count(this.runs, "run")}${options.length > 0 ? " each" : ""}`;
    const notes = [
      `${runs} by ${playerName(player)}, with 95% intervals.`,
      options.length > 0 && "“Now” leaves the pick to that player, and a figure is bold where its interval is clear of it.",
      open.length > options.length && `Only the first ${options.length} options are tried.`,
    ];
    fill(this.answer, el("ol", {}, bars), el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "Odds" }, table), el("p", { class: "note" }, notes.filter(Boolean).join(" ")));
    this.point(this.pointed);
  }
}

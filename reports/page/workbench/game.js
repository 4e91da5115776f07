// The game: the backdrop, the rail of qualities and objectives, and the scene.

import { StoryExchange, applyTheme, backdrop, passage, reward, status, tracker } from "../components/index.js";
import { el } from "../dom.js";
import { number } from "../format.js";
import { blocksOf, cardBlocks, readable, spoken } from "./news.js";
import { byId, fill, isStale } from "./parts.js";
import { offers, pictureUrl, sceneOf } from "./scenes.js";

/** @typedef {import("./api.js").Play} Play */
/** @typedef {import("../components/passage.js").Block} Block */

/** How many qualities are shown, of a deck whose theme names none. */
const STATUS = 7;
const GENERIC_FONT = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui|ui-[a-z-]+)$/;
const RIGHT_TO_LEFT = /^(ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)\b/;

const railAbove = matchMedia("(width < 75rem)");
const phone = matchMedia("(width < 36rem)");

export class Game {
  root = byId("game");
  backdrop = backdrop(null);
  where = el("p", { class: "where" });
  status = status(null);
  tracker = tracker(null);
  scene = el("div", { class: "scene" });
  voice = el("p", { class: "unseen", "aria-live": "polite" });

  /** @type {Play | null} */
  play = null;
  /** @type {Block[]} The prose above the scene. */
  blocks = [];
  /** @type {Map<string, Block[]>} The prose of each place that was passed, since an undo tells none. */
  passed = new Map();
  /** @type {import("./api.js").Item[]} Shown before the step that they came with. */
  received = [];
  /** @type {import("./api.js").Layout | null} The tester's, which comes before the theme's. */
  layout = null;
  /** Only a player at the keyboard is shown where the focus has gone. */
  usesKeys = false;

  /**
   * @param {(act: import("./api.js").Act) => void} move
   * @param {(seed: number) => void} begin
   * @param {(key: string) => void} point Told of the option that the player is weighing.
   */
  constructor(move, begin, point) {
    this.move = move;
    this.root.append(this.backdrop, el("div", { class: "rail" }, this.where, this.status, this.tracker), this.scene, this.voice);
    /** @type {(name: string, listener: (id: string) => void) => void} */
    const on = (name, listener) => this.scene.addEventListener(`story-${name}`, (event) => listener(/** @type {CustomEvent} */ (event).detail?.id));
    on("advance", () => {
      if (this.received.splice(0).length > 0) return this.draw(true);
      if (this.play?.pause === "over") begin(Math.floor(Math.random() * 1e6));
      else move({ do: "advance" });
    });
    on("skip", () => move({ do: "skip" }));
    on("choose", (key) => move({ do: "pick", key }));
    on("discard", (key) => move({ do: "discard", key }));
    on("select", point);
    for (const name of ["line", "finish"]) {
      on(name, () => this.scene.querySelector("story-exchange")?.scrollIntoView({ block: "nearest" }));
    }
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (this.usesKeys = type === "keydown"), true);
    for (const query of [railAbove, phone]) query.addEventListener("change", () => this.draw(false));
  }

  /** @param {import("./api.js").Layout | null} layout */
  lay(layout) {
    this.layout = layout;
    this.draw(false);
  }

  /**
   * A number takes the option that shows it. Enter, with nothing in focus, goes to the scene.
   * @param {KeyboardEvent} event
   */
  press({ key, target }) {
    if (!this.play) return;
    if (key === "Enter" && target === document.body) return this.focus();
    const isSpeaking = [...this.scene.children].some((it) => it instanceof StoryExchange && it.speaking);
    const isListed = this.received.length === 0 && this.play.step?.show.kind !== "choice" && !isSpeaking;
    const option = /^[1-9]$/.test(key) && isListed && offers(this.play).filter((it) => it.open)[Number(key) - 1];
    if (option) this.move({ do: "pick", key: option.key });
  }

  /**
   * @param {Play} play
   * @param {import("./play.js").Cause} cause
   */
  show(play, cause) {
    const before = this.play;
    this.play = play;
    const isSamePlace = before != null && stepOf(before) === stepOf(play);
    const isEdit = cause === "sync" || cause === "set" || cause === "language";
    const hasMoved = !(isEdit && isSamePlace);
    if (cause === "begin") this.passed.clear();
    // Of a route that was just opened, only what followed its last pick is still in sight.
    const news = cause === "begin" ? play.news.slice(Math.max(0, play.news.findLastIndex((it) => it.kind === "picked"))) : play.news;
    const told = blocksOf(play, news);
    const place = `${play.version} ${play.language} ${stepOf(play)} ${offers(play).map((it) => it.key)}`;
    if (cause === "undo") this.blocks = this.passed.get(place) ?? cardBlocks(play);
    else if (hasMoved || told.some((it) => "text" in it)) this.blocks = told;
    else if (cause === "language" && play.pause !== "over") this.blocks = cardBlocks(play);
    else if (play.card && before.card && (play.card.text !== before.card.text || play.card.title !== before.card.title)) this.blocks = cardBlocks(play);
    if (play.pause !== "over" && this.blocks.length === 0) this.blocks = cardBlocks(play);
    this.passed.set(place, this.blocks);
    if (hasMoved) this.received = news.flatMap((it) => (it.kind === "received" ? it.items : []));
    this.dress(play);
    this.draw(hasMoved, !isEdit);
    if (hasMoved) this.voice.textContent = spoken(this.blocks);
  }

  /** @param {Play} play */
  dress({ theme, title, language }) {
    const families = (/** @type {string[]} */ names) => names.map((it) => (GENERIC_FONT.test(it) ? it : `"${it}"`)).join(", ");
    const radius = theme.radius == null ? null : `${theme.radius}px`;
    applyTheme(this.root, { ...theme, ink: theme.text, font: families(theme.font), headingFont: families(theme.title_font), radius });
    const picture = theme.backdrop && pictureUrl(theme.backdrop);
    if (isStale(this.backdrop, picture, title)) this.backdrop.data = { picture, name: title };
    Object.assign(this.root, { lang: language, dir: RIGHT_TO_LEFT.test(language) ? "rtl" : "ltr" });
  }

  /**
   * @param {boolean} isNew Otherwise it is the scene that was up, which must not play again.
   * @param {boolean} [takesFocus]
   */
  draw(isNew, takesFocus = isNew) {
    const { play, scene } = this;
    if (!play) return;
    this.drawRail(play);
    const { layout, received, blocks } = this;
    const { step, card, choices, hands, finish, pause, theme } = play;
    if (!isStale(scene, { step, card, choices, hands, finish, pause, theme, layout, received, blocks }, phone.matches) && !isNew) return;

    const attributes = { still: !isNew };
    // An ending's own words go on its title card.
    const last = blocks.at(-1);
    const closing = finish?.kind === "ending" && last && "text" in last && received.length === 0 ? last.text : null;
    const prose = closing ? blocks.slice(0, -1) : blocks;
    const items = received.map(({ name, count, picture }) => ({ name, amount: count, portrait: picture ? { source: pictureUrl(picture) } : null }));
    const parts = items.length > 0 ? [reward({ banner: "Found", items }, attributes)] : sceneOf(play, { layout, isNarrow: phone.matches, closing, attributes });
    const [hadFocus, { scrollTop }] = [scene.contains(document.activeElement), scene];
    fill(scene, prose.length > 0 && passage({ blocks: prose }, attributes), parts);
    scene.scrollTop = isNew ? 0 : scrollTop;
    const isPlaying = hadFocus || !document.activeElement?.closest("#tools");
    if (isNew && isPlaying) scrollTo(0, 0);
    if (hadFocus || (takesFocus && isPlaying)) this.focus();
  }

  focus() {
    const first = this.scene.querySelector(":scope > :not(story-passage)");
    if (first instanceof HTMLElement) first.focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible: this.usesKeys }));
  }

  /** @param {Play} play */
  drawRail({ theme, qualities, chapter, title, turn, tracker, objectives }) {
    const named = theme.status.flatMap((name) => qualities.find((it) => it.name === name) ?? []);
    const likely = () => qualities.filter((it) => ["number", "listed"].includes(it.kind) && /^[^.]{1,16}$/.test(it.name)).slice(0, STATUS);
    const shown = (named.length > 0 ? named : likely()).map(({ label, value, value_label, kind, level, min, max }) => ({
      name: readable(label),
      text: typeof value === "number" && level == null ? number(value) : typeof value === "boolean" ? (value ? "yes" : "no") : kind === "listed" || level ? readable(value_label) : value_label,
      share: typeof value === "number" && min != null && max != null && max > min ? (value - min) / (max - min) : null,
    }));
    const goals = [...(tracker ? [tracker] : []), ...objectives.filter((it) => it.id !== tracker?.id)];
    const listed = goals.map((it) => ({ ...it, text: it.text || it.id, progress: it.met ? Math.max(it.progress, it.target) : it.progress }));
    const isAbove = railAbove.matches;
    fill(this.where, el("b", { dir: "auto" }, chapter?.title || title), el("span", {}, `Turn ${turn}`));
    if (isStale(this.status, shown, isAbove)) this.status.data = { qualities: shown, layout: isAbove ? "row" : "column" };
    if (isStale(this.tracker, listed, isAbove)) this.tracker.data = { objectives: listed, folded: isAbove && listed.length > 1 };
    [this.status.hidden, this.tracker.hidden] = [shown.length === 0, listed.length === 0];
    this.root.classList.toggle("bare", shown.length + listed.length === 0);
  }
}

/**
 * Tells one pause from another, though not two in a row that are alike.
 * @param {Play} play
 */
function stepOf({ turn, pause, step, card }) {
  return `${turn} ${pause === "idle" ? "hand" : pause} ${step?.key} ${card?.id}`;
}

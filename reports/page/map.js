// The map of the deck: which cards open which.

import { unpack } from "./data.js";
import { el, prose, whenVisible } from "./dom.js";
import { count, playerName, whole } from "./format.js";
import { legend } from "./map-boxes.js";
import { Atlas } from "./map-data.js";
import { drawFocus } from "./map-focus.js";
import { Stage } from "./map-stage.js";
import { drawView } from "./map-view.js";
import { saveSvg } from "./save.js";
import { onFocusOnMap, onPlayer, player, showCard } from "./state.js";

/** @typedef {"whole" | "overview" | number} Where A number is a spot, or -1 less a group. */

/** How many cards with no lines are shown at first, and added at each asking. */
const BATCH = 60;

/**
 * @param {HTMLElement} root
 * @param {import("./state.js").About} about
 */
export async function drawMap(root, about) {
  const map = new MapSection(new Atlas(await unpack("map"), about), root);
  onPlayer(() => map.redraw());
  onFocusOnMap((card) => map.visit(card));
  whenVisible(root, () => map.redraw());
  // The workbench carries the place over from the report before, where its number may have been another.
  root.addEventListener("return", (event) => map.returnTo(/** @type {CustomEvent<string>} */ (event).detail));
}

class MapSection {
  /** @type {Where[]} */
  trail = [];
  /** @type {Map<string, number>} */
  more = new Map();
  most = BATCH;
  room = 0;

  lead = el("p", { class: "lead" });
  path = el("nav", { class: "map-path", "aria-label": "Place on the map" });
  facts = el("div", { class: "map-facts" });
  foot = el("div", { class: "map-foot" });
  key = el("div");

  /**
   * @param {Atlas} atlas
   * @param {HTMLElement} root
   */
  constructor(atlas, root) {
    this.atlas = atlas;
    /** @type {Where} */
    this.home = this.where = atlas.data.overview ? "overview" : "whole";
    const stage = (this.stage = new Stage(atlas, (target) => this.choose(target)));
    this.zooms = el(
      "span",
      { class: "map-buttons" },
      el("button", { "aria-label": "Zoom out", onclick: () => stage.zoom(0.8) }, "−"),
      el("button", { "aria-label": "Zoom in", onclick: () => stage.zoom(1.25) }, "+"),
      el("button", { onclick: () => stage.fit() }, "Fit"),
    );
    const save = el("button", { onclick: () => saveSvg(stage.picture, `${atlas.about.title} map ${this.name()}`) }, "Save as SVG");
    const controls = el("div", { class: "controls" }, this.search(), el("span", { class: "map-buttons" }, this.zooms, save));
    const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && this.back();
    stage.frame.addEventListener("keydown", onkeydown);
    this.panel = el("div", { class: "panel", "aria-busy": true }, controls, this.path, this.facts, stage.frame, this.foot, this.key, stage.tip);
    const note =
      "A line says that one card can help to open another, as far as the deck's text shows, and not that a run went that way. " +
      "A test that many cards bear on is written on its card, and a line that a longer chain implies is left out: choose a card to see all. " +
      "The arrow keys move, Enter chooses and Escape goes back.";
    root.append(this.lead, this.panel, el("p", { class: "note" }, note));
    this.describe();
    new ResizeObserver(() => {
      // Not within the observer's own turn, and not for the width of a scroll bar.
      if (this.room && Math.abs(stage.frame.clientWidth - this.room) > 20) requestAnimationFrame(() => this.redraw());
    }).observe(root);
  }

  /** The opening sentence and the legend, both of which name the player. */
  describe() {
    const { atlas } = this;
    const { written: cards, grouped_by: by, groups, no_return: noReturn } = atlas.data;
    const who = playerName(atlas.about.players[player()].name);
    const tally = atlas.tally(atlas.spots.slice(0, cards));
    const [dead, unknown, unseen] = ["dead", "unknown", "unseen"].map((shade) => tally.get(shade) ?? 0);
    const lost = Object.keys(noReturn).map(Number);
    const isDead = (/** @type {number} */ spot) => atlas.shade(spot) === "dead";
    const deadCards = atlas.spots.slice(0, cards).filter(isDead);
    const regions = atlas.members.flatMap((members, group) => (members.every(isDead) ? [-1 - group] : []));
    /** @type {(items: number[], opening: string) => (string | Node)[]} */
    const listed = (items, opening) => {
      const joint = (/** @type {number} */ at) => (!at ? opening : at === items.length - 1 ? " and " : ", ");
      const named = items.slice(0, 3).flatMap((item, at) => [joint(at), this.link(item, atlas.name(item))]);
      return items.length ? [...named, items.length > 3 ? " and others. " : ". "] : [];
    };
    this.lead.replaceChildren(
      by ? `The ${count(cards, "card")} stand in ${count(groups.length, "group")}, by ${by}. ` : cards ? `The deck has ${count(cards, "card")}. ` : "The deck has only chapters. ",
      dead ? `${whole(dead)} ${dead === 1 ? "is" : "are"} proven unreachable` : "",
      ...listed(regions.length ? regions : deadCards, regions.length ? ", with all of " : ": "),
      unknown + unseen ? `${whole(unknown + unseen)} ${dead ? "more " : ""}came up in no run by ${who}. ` : "",
      dead + unknown + unseen || !cards ? "" : `Every one was played by ${who}. `,
      ...listed(lost, lost.length > 1 ? `${whole(lost.length)} are points of no return: ` : "One is a point of no return: "),
    );
    this.key.replaceChildren(legend(`Share of runs by ${who}:`));
  }

  /**
   * @param {Where} where
   * @param {string} words
   */
  link(where, words) {
    return el("button", { class: "link", onclick: () => this.visit(where) }, words);
  }

  /** @param {Where} where */
  name(where = this.where) {
    return where === "whole" ? "All cards" : where === "overview" ? "All groups" : this.atlas.name(where);
  }

  search() {
    const { atlas } = this;
    const results = el("div", { class: "map-results", "aria-live": "polite" });
    const input = el("input", { type: "search", placeholder: "Find a card", "aria-label": "Find a card on the map" });
    /** @type {string[] | undefined} */
    let texts;
    const list = () => {
      const query = input.value.trim().toLowerCase();
      const all = (texts ??= atlas.spots.map((spot) => `${atlas.name(spot)}\n${atlas.data.title[spot] ?? ""}`.toLowerCase()));
      const rank = (/** @type {number} */ spot) => (all[spot].startsWith(`${query}\n`) ? 0 : all[spot].startsWith(query) ? 1 : 2);
      const found = query ? atlas.spots.filter((spot) => all[spot].includes(query)).sort((a, b) => rank(a) - rank(b)) : [];
      const button = (/** @type {number} */ spot) => {
        const onclick = () => {
          input.value = "";
          list();
          this.visit(spot);
        };
        return el("button", { onclick }, atlas.name(spot), " ", el("span", { class: "muted" }, atlas.data.title[spot] ?? atlas.kind(spot)));
      };
      const rest = found.length > 8 ? `and ${whole(found.length - 8)} more` : query && !found.length ? "No card has that in its id or title." : "";
      results.replaceChildren(...found.slice(0, 8).map(button), ...(rest ? [el("span", { class: "muted" }, rest)] : []));
    };
    input.addEventListener("input", list);
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      results.querySelector("button")?.click();
    });
    return el("div", { class: "map-search" }, input, results);
  }

  /** @param {SVGElement} target */
  choose(target) {
    const { item, more } = target.dataset;
    if (more) {
      const frames = () => [...this.stage.picture.querySelectorAll(".map-reason")];
      const frame = frames().findIndex((it) => it.contains(target));
      const shown = frames()[frame].querySelectorAll(".map-box").length;
      this.more.set(more, (this.more.get(more) ?? 0) + 20);
      this.draw(true);
      this.stage.focus(frames()[frame].querySelectorAll(".map-box")[shown]);
    } else if (Number(item) === this.where) {
      if (this.atlas.kind(this.where) === "card") showCard(this.where);
    } else if (this.atlas.kind(Number(item)) !== "force") {
      this.visit(Number(item));
    }
  }

  /** @param {Where} where */
  visit(where) {
    if (where !== this.where) this.trail.push(this.where);
    this.arrive(where);
  }

  /** @param {string} name */
  returnTo(name) {
    const { data, spots } = this.atlas;
    /** @type {Where[]} */
    const all = [data.whole ? "whole" : this.home, ...spots, ...data.groups.map((_, group) => -1 - group)];
    this.where = all.find((it) => this.name(it) === name) ?? this.home;
    this.draw(false);
  }

  back() {
    const where = this.trail.pop();
    if (where != null) this.arrive(where);
  }

  /** @param {Where} where */
  arrive(where) {
    const { stage } = this;
    const from = this.where;
    [this.where, this.most, this.more] = [where, BATCH, new Map()];
    this.draw(false);
    const { top } = this.panel.getBoundingClientRect();
    if (top < 60 || top > innerHeight / 2) this.panel.scrollIntoView();
    const find = (/** @type {string} */ selector) => stage.picture.querySelector(selector);
    const left = find(".map-centre") ? null : find(`[data-item="${from}"]`);
    stage.focus(left ?? find(".map-centre") ?? find(".map-box"), { preventScroll: !left });
  }

  redraw() {
    this.describe();
    this.draw(this.room > 0);
  }

  /** @param {boolean} isSame */
  draw(isSame) {
    const { atlas, stage, where } = this;
    const { data } = atlas;
    const isFocus = typeof where === "number" && where >= 0;
    this.room = Math.max(240, stage.frame.clientWidth);
    this.panel.removeAttribute("aria-busy");
    this.zooms.hidden = isFocus;
    this.drawPath();
    this.facts.replaceChildren();
    this.foot.replaceChildren();
    if (isFocus) {
      const detail = where < data.written && el("button", { class: "link", onclick: () => showCard(where) }, "Its source, why and route");
      this.facts.append(el("p", {}, atlas.facts(where).flatMap((it) => [...prose(it), " "]), detail));
      return stage.show(drawFocus(atlas, where, this.room, this.more), `Around ${this.name()}`, isSame);
    }
    const within = typeof where === "number" ? -1 - where : undefined;
    const laid = within == null ? (where === "whole" ? data.whole : data.overview) : data.views[within];
    const groups = () => [...data.groups.map((_, group) => -1 - group), ...atlas.spots.slice(data.cards)];
    const items = within == null ? (where === "whole" ? atlas.spots : groups()) : atlas.members[within];
    if (!laid) return;
    const drawing = drawView(atlas, { laid, items, within }, this.room, this.most);
    stage.show(drawing, this.name(), isSame);
    if (drawing.width * drawing.scale > this.room + 2) this.path.append(el("span", { class: "muted" }, "Drag sideways for the rest."));
    if (drawing.hidden) {
      const onclick = () => {
        const shown = stage.picture.querySelectorAll(".map-box").length;
        this.most += BATCH;
        this.draw(true);
        stage.focus(stage.picture.querySelectorAll(".map-box")[shown]);
      };
      this.foot.append(el("button", { onclick }, `Show more of the other ${whole(drawing.hidden)}`));
    }
    if (laid.left_out) this.foot.append(el("span", { class: "muted" }, `There is no room for ${count(laid.left_out, "more line")}. Choose a card to see its own.`));
  }

  drawPath() {
    const { atlas, home, where } = this;
    const group = typeof where === "number" ? atlas.data.group[where] : undefined;
    const above = typeof where === "number" ? [home, ...(group == null ? [] : [-1 - group])] : [];
    const other = where === "overview" && atlas.data.whole ? "whole" : where === "whole" && home !== where ? home : undefined;
    const steps = above.flatMap((step) => [this.link(step, this.name(step)), el("span", { class: "muted", "aria-hidden": true }, "›")]);
    const back = this.trail.length ? [el("button", { onclick: () => this.back() }, "← Back")] : [];
    const hint = typeof where !== "number" || where < 0 ? [el("span", { class: "muted" }, `Choose a ${where === "overview" ? "group to see its cards" : "card to see what opens it"}.`)] : [];
    const swap = other ? [this.link(other, other === "whole" ? "Show all cards" : "Show groups")] : [];
    this.path.replaceChildren(...back, ...steps, el("strong", { "aria-current": "location" }, this.name()), ...hint, ...swap);
  }
}

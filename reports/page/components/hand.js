// The hand: cards in a row or a column, or a plain list of choices.

import { StoryElement, define, h } from "./element.js";
import { icon } from "./icons.js";
import { labels } from "./labels.js";
import { arrowed, marks, marksStyle } from "./marks.js";
import { portraitBeside } from "./portrait.js";
import { scenery, sceneryStyle } from "./scenery.js";
import { css } from "./theme.js";
import { inline, plain } from "./words.js";

/** @typedef {import("./data.js").Card} Card */
/** @typedef {{cards: Card[], layout?: "list" | "row" | "column" | null}} Hand */

const style = css`
  :host { container-type: inline-size; }
  ul { display: flex; flex-direction: column; gap: 0.55em; text-align: start; }
  li { position: relative; display: grid; }
  .card { position: relative; display: flex; min-width: 0; transition: translate 0.15s, box-shadow 0.15s, background 0.15s, border-color 0.15s; }
  .card[aria-disabled] { cursor: not-allowed; }
  .face { display: flex; flex: 1; flex-direction: column; gap: 0.3em; min-width: 0; }
  .title { font-weight: 600; line-height: 1.25; }
  .detail { font-size: 0.86em; line-height: 1.35; opacity: 0.85; }
  .shortcut { display: grid; flex: none; place-items: center; min-width: 1.9em; height: 1.9em; border-radius: 1em; font: 600 0.75em/1 system-ui, sans-serif; white-space: nowrap; }
  .discard { position: absolute; top: 0.45em; inset-inline-end: 0.45em; display: grid; place-items: center; width: 1.8em; height: 1.8em; border-radius: 50%; background: var(--_panel); }
  .discard:hover { color: var(--_bad); }
  .taken { display: inline-block; margin-inline-start: 0.4em; vertical-align: -0.15em; opacity: 0.65; }

  .list .card { gap: 0.8em; align-items: center; min-height: 2.9em; padding: 0.5em 1em; border: 1px solid var(--_line); border-radius: calc(var(--_radius) * 0.75); background: color-mix(in srgb, var(--_panel) 95%, transparent); box-shadow: 0 4px 12px -4px var(--_shade); }
  .list .card:not([aria-disabled]):is(:hover, :focus-visible) { border-color: var(--_accent); background: color-mix(in srgb, var(--_accent) 16%, var(--_panel)); outline-offset: 0; }
  .list .card[aria-disabled] { border-style: dashed; box-shadow: none; color: var(--_muted); }
  .list .face { flex-flow: row wrap; gap: 0.2em 1em; align-items: center; }
  .list .title { flex: 1 1 auto; font-weight: 400; font-size: 1.05em; }
  .list :is(.detail, .reasons) { flex-basis: 100%; }
  .list .shortcut { border: 1px solid var(--_line); color: var(--_accent); }
  .list .label { order: 1; }
  .list story-portrait { --story-portrait-size: 2.2em; }
  :is(.list, .column) li:has(.discard) .face { padding-inline-end: 2.2em; }

  :is(.row, .column) .card { --_accent: color-mix(in oklab, var(--_card-ink) 70%, #c47a1c); padding: 0.4em; border-radius: var(--_radius); background: linear-gradient(160deg, var(--_card) 40%, color-mix(in srgb, var(--_card) 88%, #8a6a30)); box-shadow: inset 0 0 0 1px #fff5, var(--_shadow); color: var(--_card-ink); outline-color: var(--_open-ink); }
  :is(.row, .column) .card[aria-disabled] { background: color-mix(in srgb, var(--_card) 72%, #556); }
  :is(.row, .column) .shortcut { position: absolute; top: 1em; inset-inline-start: 1em; background: #0009; color: #fff; }
  :is(.row, .column) .title { font-family: var(--_heading); }
  .art { --story-portrait-size: 3.6em; position: relative; display: grid; flex: none; place-items: center; overflow: hidden; border-radius: calc(var(--_radius) * 0.62); }
  .art .scenery { position: absolute; }
  .art story-portrait { position: relative; }
  [aria-disabled] .art { filter: grayscale(1) brightness(0.75); }
  .label { font-size: 0.64em; }

  ul.row { flex-flow: row wrap; gap: 1em; justify-content: center; }
  .row li { flex: 1 1 8.6em; max-width: 11.2em; }
  .row .card { flex-direction: column; min-height: 13.2em; text-align: center; }
  .row .card:not([aria-disabled]):is(:hover, :focus-visible) { translate: 0 -0.45em; box-shadow: 0 0 1.6em color-mix(in srgb, var(--_card) 35%, transparent), var(--_shadow); }
  .row .art { height: 6.6em; }
  .row .face { justify-content: center; padding: 0.6em 0.45em 0.45em; }
  .row .title { text-wrap: balance; }
  .row :is(.odds, .reasons) { justify-content: center; }

  .column .card:not([aria-disabled]):is(:hover, :focus-visible) { box-shadow: 0 0 1.4em color-mix(in srgb, var(--_card) 40%, transparent), var(--_shadow); }
  .column .art { --story-portrait-size: 2.6em; width: 5.2em; min-height: 3.3em; }
  .column .face { gap: 0.15em; justify-content: center; padding: 0.2em 0.8em; }
  .column .shortcut { top: 0.8em; inset-inline-start: 0.8em; }
  @container (max-width: 30em) {
    ul.row { gap: 0.6em; font-size: 0.88em; }
    .row li { flex-basis: 7em; }
    .row .card { min-height: 10.5em; }
    .row .art { height: 4.8em; }
  }
`;

/** @extends {StoryElement<Hand>} */
export class StoryHand extends StoryElement {
  constructor() {
    super(marksStyle, sceneryStyle, style);
  }

  /** @param {Hand} hand */
  draw({ cards, layout }) {
    const kind = layout === "list" || layout === "column" ? layout : "row";
    const buttons = cards.map((card) => this.#card(card, kind));
    (buttons.find((_, at) => !cards[at].locked) ?? buttons[0])?.setAttribute("data-first", "");
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const at = buttons.findIndex((it) => it === event.target);
      if (at >= 0) buttons[arrowed(event, at, buttons.length) ?? at].focus();
    };
    const discard = (/** @type {Card} */ { id, title }) => {
      const name = `${labels.discard}: ${plain(title)}`;
      return h("button", { class: "discard", part: "discard", title: labels.discard, "aria-label": name, onclick: () => this.emit("discard", { id }) }, icon("cross"));
    };
    const items = cards.map((card, at) => h("li", { class: "rise", "--nth": at }, buttons[at], card.discardable && discard(card)));
    return h("ul", { class: kind, part: "cards", "aria-label": labels.hand, onkeydown }, items);
  }

  /**
   * A locked card can still be reached by the keyboard, so that its reasons can be heard.
   * @param {Card} card
   * @param {string} layout
   */
  #card(card, layout) {
    const { id, title, locked, shortcut } = card;
    const face = card.portrait && portraitBeside({ name: plain(title), portrait: card.portrait });
    const select = () => this.emit("select", { id });
    const attributes = { class: "card", part: locked ? "card locked" : "card", "aria-disabled": locked && "true", "aria-keyshortcuts": shortcut };
    return h("button", { ...attributes, onfocus: select, onpointerenter: select, onclick: () => locked || this.emit("choose", { id }) },
      layout !== "list" && h("span", { class: "art", part: "art" }, scenery(card.art ?? id), face),
      shortcut && h("span", { class: "shortcut", part: "shortcut", "aria-hidden": "true" }, shortcut),
      layout === "list" && face,
      h("span", { class: "face" },
        card.label && h("span", { class: "label eyebrow", part: "label", dir: "auto" }, card.label),
        h("span", { class: "title", part: "title", dir: "auto" },
          inline(title),
          card.taken && h("span", { class: "taken", role: "img", title: labels.taken, "aria-label": labels.taken }, icon("tick")),
        ),
        card.detail && h("span", { class: "detail", part: "detail", dir: "auto" }, inline(card.detail)),
        marks(card),
      ),
    );
  }
}

export const hand = define("story-hand", StoryHand);

/**
 * How a step is left: by one of its choices, or by a button that advances.
 * @param {HTMLElement} owner
 * @param {{choices?: Card[] | null, button?: string | null}} step
 */
export function onward(owner, { choices, button }) {
  const exportparts = "cards, card, locked, title: card-title, detail, odds, reasons, shortcut";
  const onclick = () => owner.dispatchEvent(new CustomEvent("story-advance", { bubbles: true, composed: true }));
  return h("div", { class: "actions", part: "actions" },
    choices?.length
      ? hand({ cards: choices, layout: "list" }, { exportparts, still: owner.hasAttribute("still"), "data-first": true })
      : h("button", { class: "button", part: "button", "aria-describedby": "said", "data-first": true, onclick }, button || labels.next),
  );
}

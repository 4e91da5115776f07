// A page of prose: the cards that were played, their words, and what came of them.

import { StoryElement, define, h } from "./element.js";
import { icon, rule } from "./icons.js";
import { css } from "./theme.js";
import { inline, paragraphs } from "./words.js";

/**
 * One of a heading, what the player picked, prose, changes, or a break.
 * @typedef {{heading: import("./data.js").Words} | {picked: import("./data.js").Words} | {text: import("./data.js").Words}
 *   | {changes: import("./data.js").Change[]} | {rule: true}} Block
 */

const style = css`
  :host { container-type: inline-size; }
  article { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.7em; padding: clamp(1em, 3.5cqw, 1.5em) clamp(1.1em, 4.5cqw, 2em); }
  .brief { display: flex; flex-wrap: wrap; gap: 0.3em 0.9em; align-items: center; justify-content: center; width: fit-content; margin: auto; padding: 0.55em 1em; }
  h2 { color: var(--_accent); font-size: 1.4em; }
  h2:not(:first-child, .rule + h2) { margin-top: 0.2em; padding-top: 0.7em; border-top: 1px solid var(--_line); }
  .prose { font-size: 1.08em; }
  .picked { display: flex; gap: 0.3em; color: var(--_muted); font-style: italic; }
  .picked .icon { width: 0.9em; height: 1.5em; color: var(--_accent); stroke-width: 2.5; }
  .rule { margin-block: 0.2em; }
  ul { display: flex; flex-wrap: wrap; gap: 0.4em; }
  li { display: inline-flex; gap: 0.3em; align-items: center; padding: 0.12em 0.75em; border-radius: 1em; background: color-mix(in srgb, currentcolor 13%, transparent); color: var(--_muted); font-size: 0.84em; }
  li .icon { stroke-width: 2.2; }
  .up, .down { color: var(--_ink); }
  :is(.up, .down) .icon { color: var(--_accent); stroke-width: 3; }
  .passed, .done { color: var(--_good); font-weight: 600; }
  .failed { color: var(--_bad); font-weight: 600; }
`;

const ICONS = { up: "up", down: "down", passed: "die", failed: "die", done: "flag" };

/** @param {Block} block */
function drawn(block) {
  if ("heading" in block) return h("h2", { part: "heading", dir: "auto" }, inline(block.heading));
  if ("picked" in block) return h("p", { class: "picked", part: "picked", dir: "auto" }, icon("next"), h("span", {}, inline(block.picked)));
  if ("text" in block) return h("div", { class: "prose", part: "text" }, paragraphs(block.text));
  if ("rule" in block) return rule();
  const change = (/** @type {import("./data.js").Change} */ { text, kind }) =>
    h("li", { class: kind, part: `change ${kind ?? ""}` }, kind && icon(ICONS[kind]), h("bdi", {}, text));
  return h("ul", { part: "changes" }, block.changes.map(change));
}

/** @extends {StoryElement<{blocks: Block[]}>} */
export class StoryPassage extends StoryElement {
  constructor() {
    super(style);
  }

  /** @param {{blocks: Block[]}} passage */
  draw({ blocks }) {
    const isBrief = blocks.every((it) => "picked" in it || "changes" in it);
    return blocks.length > 0 && h("article", { class: isBrief ? "panel rise brief" : "panel rise", part: "panel" }, blocks.map(drawn));
  }
}

export const passage = define("story-passage", StoryPassage);

// The dialogue box, which types its line. A tap finishes the line, and the next advances.

import { StoryElement, define, h } from "./element.js";
import { icon } from "./icons.js";
import { labels } from "./labels.js";
import { portraitBeside } from "./portrait.js";
import { css, setChecked } from "./theme.js";
import { letters, paragraphs, plain } from "./words.js";

/**
 * @typedef {object} Dialogue
 * @property {import("./data.js").Speaker | null} [speaker] The narrator, if absent.
 * @property {import("./data.js").Words} text
 * @property {number | null} [speed] In letters a second. At 0 the line is shown whole.
 * @property {boolean} [skippable] Unless this is false, there is a button to skip.
 */

const SPEED = 45;
const FRAME = 1 / 30;

const style = css`
  :host { container-type: inline-size; }
  .whole { --story-portrait-size: 7.5em; position: relative; padding-top: 2.9em; }
  .quiet { position: absolute; top: 0; inset-inline-end: 0; }
  .box { display: flex; gap: 1.5em; min-height: 8.5em; padding: 1.3em 1.6em 1.6em; cursor: pointer; }
  .box::before { content: ""; position: absolute; inset: 4px; border: 1px solid color-mix(in srgb, var(--_line) 50%, transparent); border-radius: calc(var(--_radius) * 0.7); pointer-events: none; }
  .right .box { flex-direction: row-reverse; }
  .right .quiet { inset-inline: 0 auto; }
  story-portrait { position: relative; margin-top: -3.2em; }
  .words { flex: 1; min-width: 0; }
  .who { display: flex; flex-wrap: wrap; gap: 0 0.7em; align-items: baseline; margin-bottom: 0.35em; }
  .name { color: color-mix(in oklab, var(--tint, var(--_accent)) 55%, var(--_ink)); font: 600 1.2em/1.3 var(--_heading); }
  .role { color: var(--_muted); font-size: 0.85em; font-style: italic; }
  .line { max-height: var(--story-line-height, 45vh); padding-inline-end: 1em; overflow-y: auto; font-size: 1.2em; }
  .narrator .words { align-self: center; }
  .narrator .line { font-style: italic; }
  .untyped { visibility: hidden; }
  .next { position: absolute; inset-inline-end: 0.6em; bottom: 0.5em; display: grid; place-items: center; width: 2.4em; height: 2.4em; border-radius: 50%; outline-offset: -3px; color: var(--_accent); }
  .next .icon { stroke-width: 3; animation: nod 0.8s ease-in-out infinite alternate; }
  .typing .next .icon { opacity: 0.25; animation: none; }
  @keyframes nod { to { translate: 0 0.22em; } }
  @container (max-width: 30em) {
    .whole { --story-portrait-size: 5em; }
    .box { display: block; padding: 1em 1.1em 2em; }
    story-portrait { float: inline-start; margin: -3.1em 0 0; margin-inline-end: 0.9em; }
    .right story-portrait { float: inline-end; margin-inline: 0.9em 0; }
    .line { clear: both; padding: 0.2em 0 0; font-size: 1.1em; }
  }
`;

/**
 * Hides the text within `line`, and gives a way to show its first letters. What is hidden keeps its room, so that no word jumps.
 * @param {HTMLElement} line
 */
function typewriter(line) {
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  const runs = texts.map((typed) => {
    const untyped = h("span", { class: "untyped" });
    typed.after(untyped);
    return { typed, untyped, all: letters(typed.data), shown: -1 };
  });
  /** @param {number} count */
  return (count) => {
    for (const run of runs) {
      const shown = Math.min(run.all.length, Math.max(0, count));
      if (shown !== run.shown) [run.typed.data, run.untyped.textContent] = [run.all.slice(0, shown).join(""), run.all.slice(shown).join("")];
      // A line that is longer than its box scrolls as it is typed.
      if (shown > 0 && shown < run.all.length) {
        line.scrollTop += Math.max(0, run.untyped.getClientRects()[0]?.bottom - line.getBoundingClientRect().bottom || 0);
      }
      run.shown = shown;
      count -= run.all.length;
    }
    return count >= 0;
  };
}

/** @extends {StoryElement<Dialogue>} */
export class StoryDialogue extends StoryElement {
  /** @type {(() => void) | null} */
  #finish = null;

  constructor() {
    super(style);
  }

  /** Whether some of the line is yet to be shown. */
  get typing() {
    return this.#finish != null;
  }

  /** Does what a tap does. */
  tap() {
    if (this.#finish) this.#finish();
    else this.emit("advance");
  }

  /** @param {Dialogue} dialogue */
  draw({ speaker, text, speed, skippable = true }) {
    const line = h("div", { class: "line prose", part: "line", "aria-hidden": "true", tabindex: -1 }, paragraphs(text));
    const who = speaker && h("p", { class: "who", "aria-hidden": "true" },
      h("bdi", { class: "name", part: "name" }, speaker.name),
      speaker.role && h("bdi", { class: "role", part: "role" }, speaker.role),
    );
    // A screen reader is given the line whole, and not letter by letter.
    const said = `${speaker ? `${[speaker.name, speaker.role].filter(Boolean).join(", ")}: ` : ""}${plain(text)}`;
    const box = h("div", { class: "box panel", part: "box", onclick: () => this.tap() },
      speaker && portraitBeside(speaker),
      h("div", { class: "words" }, who, line, h("p", { id: "said", class: "unseen" }, said)),
      h("button", { class: "next", part: "next", "aria-label": labels.next, "aria-describedby": "said", "data-first": true }, icon("down")),
    );
    const skip = skippable && h("button", { class: "quiet", part: "skip", onclick: () => this.emit("skip") }, labels.skip, icon("skip"));
    const whole = h("div", { class: `whole ${speaker ? (speaker.side === "right" ? "right" : "left") : "narrator"}` }, box, skip);
    setChecked(whole, "--tint", "color", speaker?.color);
    this.#finish = null;
    const isStill = this.hasAttribute("still") || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!isStill && (speed ?? SPEED) > 0 && line.hasChildNodes()) this.#type(whole, typewriter(line), speed ?? SPEED);
    return whole;
  }

  /**
   * @param {HTMLElement} whole
   * @param {(count: number) => boolean} show
   * @param {number} speed
   */
  #type(whole, show, speed) {
    const began = performance.now();
    const finish = () => {
      this.stopTimers();
      this.#finish = null;
      show(Infinity);
      whole.classList.remove("typing");
      this.emit("finish");
    };
    const tick = () => (show(Math.floor(((performance.now() - began) / 1000) * speed)) ? finish() : this.later(FRAME, tick));
    this.#finish = finish;
    whole.classList.add("typing");
    show(0);
    this.later(FRAME, tick);
  }
}

export const dialogue = define("story-dialogue", StoryDialogue);

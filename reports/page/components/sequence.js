// A sequence: its captions come and go, over a ruler that shows every lane.

import { StoryElement, clamped, define, h } from "./element.js";
import { onward } from "./hand.js";
import { css } from "./theme.js";
import { figure, inline, plain } from "./words.js";

/**
 * @typedef {object} Sequence
 * @property {number} length In seconds, as the rows' times are.
 * @property {{name: string, captions?: boolean, rows: {start: number, duration?: number, text: import("./data.js").Words}[]}[]} lanes
 * @property {import("./data.js").Card[]} [choices]
 */

const style = css`
  .screen { display: grid; gap: 0.4em; place-content: center; min-height: 9em; padding: 1.2em 1.5em; font: italic 1.3em/1.4 var(--_heading); text-align: center; }
  .lanes { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0.3em 0.8em; align-items: center; padding: 0.9em 1.2em; border-top: 1px solid var(--_line); color: var(--_muted); font-size: 0.8em; }
  .lanes > span { max-width: 8em; }
  ol { position: relative; height: 1.9em; border-radius: 4px; background: var(--_wash); }
  li { position: absolute; inset-block: 0; inset-inline-start: min(var(--start) * 100%, 100% - 4px); width: max(4px, var(--span) * 100% - 2px); overflow: hidden; border-radius: 4px; background: color-mix(in srgb, var(--_accent) 28%, transparent); color: var(--_ink); line-height: 1.9; text-indent: 0.5em; text-overflow: ellipsis; white-space: nowrap; transition: background 0.2s; }
  li.now { background: var(--_accent); color: var(--_on-accent); }
  li.instant { width: auto; max-width: calc((1 - var(--start)) * 100% + 4px); border-inline-start: 3px solid var(--_accent); border-radius: 0; background: none; color: var(--_muted); }
  li.instant.now { color: var(--_ink); }
  .meter { height: 3px; }
  .playing::before { animation: play calc(var(--length) * 1s) linear; }
  @keyframes play { from { width: 0; } }
`;

/** @extends {StoryElement<Sequence>} */
export class StorySequence extends StoryElement {
  constructor() {
    super(style);
  }

  /** @param {Sequence} sequence */
  draw(sequence) {
    const { length, lanes } = sequence;
    const isStill = this.hasAttribute("still");
    const screen = h("div", { class: "screen", part: "screen", role: "log" });
    /** @type {HTMLElement[]} */
    const captions = [];
    const lane = (/** @type {Sequence["lanes"][0]} */ { name, rows, captions: isSpoken }) => {
      const items = rows.filter((row) => row.start <= length).map(({ start, duration = 0, text }) => {
        const where = { "--start": clamped(start / length), "--span": clamped(Math.min(duration, length - start) / length) };
        const item = h("li", { class: duration > 0 ? null : "instant", part: "row", title: `${figure(start)}: ${plain(text)}`, ...where }, plain(text));
        const caption = isSpoken ? h("p", { class: "rise", part: "caption", dir: "auto" }, inline(text)) : null;
        if (caption) captions.push(caption);
        this.later(start, () => (item.classList.add("now"), caption && screen.append(caption)));
        if (duration > 0) this.later(start + duration, () => (item.classList.remove("now"), caption?.remove()));
        return item;
      });
      return [h("span", {}, name), h("ol", { "aria-label": name }, items)];
    };
    const ruler = h("div", { class: "lanes", part: "lanes" },
      lanes.filter((it) => it.rows.length > 0).flatMap(lane),
      h("span"),
      h("span", { class: isStill ? "meter" : "meter playing", "--share": 1, "--length": length }),
    );
    // What was said stays to be read once time has run out.
    const end = () => {
      this.stopTimers();
      for (const item of ruler.querySelectorAll(".now")) item.classList.remove("now");
      screen.setAttribute("aria-live", "off");
      screen.replaceChildren(...captions);
    };
    screen.hidden = captions.length === 0;
    if (isStill) end();
    else this.later(length, () => (end(), this.emit("finish")));
    return [h("div", { class: "panel rise", part: "panel" }, screen, ruler), onward(this, sequence)];
  }
}

export const sequence = define("story-sequence", StorySequence);

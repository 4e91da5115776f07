// An exchange: its lines come one after another, each followed by its pause, and then the replies.

import { StoryElement, define, h } from "./element.js";
import { onward } from "./hand.js";
import { icon } from "./icons.js";
import { labels } from "./labels.js";
import { portraitBeside } from "./portrait.js";
import { css, setChecked } from "./theme.js";
import { paragraphs } from "./words.js";

/** @typedef {{lines: import("./data.js").Line[], choices?: import("./data.js").Card[]}} Exchange */

const style = css`
  :host { container-type: inline-size; }
  .lines { --story-portrait-size: clamp(3em, 11cqw, 4.2em); display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.8em; }
  .line { display: flex; gap: 0.9em; align-items: end; padding-inline: 4px 8%; }
  .right { flex-direction: row-reverse; padding-inline: 8% 4px; }
  .bubble { min-width: 0; padding: 0.6em 1.1em 0.7em; font-size: 1.08em; }
  .left .bubble { border-end-start-radius: 2px; }
  .right .bubble { border-end-end-radius: 2px; }
  .name { color: color-mix(in oklab, var(--tint, var(--_accent)) 55%, var(--_ink)); font: 600 0.88em var(--_heading); }
  .role { color: var(--_muted); font-size: 0.78em; font-style: italic; }
  .narrator { justify-content: center; padding: 0; font-style: italic; text-align: center; }
  .narrator .bubble { border-color: transparent; }
  .waiting .icon { animation: wait 0.7s infinite alternate; }
  @keyframes wait { to { opacity: 0.25; } }
`;

/** @param {import("./data.js").Line} line */
function bubble({ speaker, text }) {
  const words = paragraphs(text);
  // A line with no words is a silence, which only someone in particular can be seen to keep.
  if (words.length === 0 && !speaker) return "";
  const side = speaker ? (speaker.side === "right" ? "right" : "left") : "narrator";
  const line = h("div", { class: `line rise ${side}`, part: `line ${side}` },
    speaker && portraitBeside(speaker),
    h("div", { class: "bubble panel", part: "bubble" },
      speaker && h("p", {}, h("bdi", { class: "name", part: "name" }, speaker.name), " ", speaker.role && h("bdi", { class: "role", part: "role" }, speaker.role)),
      h("div", { class: "prose", part: "text" }, words.length > 0 ? words : "…"),
    ),
  );
  setChecked(line, "--tint", "color", speaker?.color);
  return line;
}

/** @extends {StoryElement<Exchange>} */
export class StoryExchange extends StoryElement {
  #isSpeaking = false;

  constructor() {
    super(style);
  }

  /** Whether a line or a pause is still to come. */
  get speaking() {
    return this.#isSpeaking;
  }

  /** @param {Exchange} exchange */
  draw(exchange) {
    const waiting = [...exchange.lines];
    const log = h("div", { class: "lines", part: "lines", role: "log" });
    const skip = h("button", { class: "quiet waiting", part: "skip", "data-first": true, onclick: () => go(true) }, labels.skip, icon("skip"));
    const foot = h("div", { class: "actions" }, skip);
    const whole = h("div", {}, log, foot);
    const go = (/** @type {boolean} */ isHurried) => {
      this.stopTimers();
      for (let line; (line = waiting.shift()); ) {
        log.append(bubble(line));
        if (isHurried || !((line.pause ?? 0) > 0)) continue;
        this.later(line.pause ?? 0, () => go(false));
        if (whole.isConnected) this.emit("line");
        return;
      }
      this.#isSpeaking = false;
      const [hadFocus, focusVisible] = [this.root.activeElement === skip, skip.matches(":focus-visible")];
      foot.replaceWith(onward(this, exchange));
      if (hadFocus) this.focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible }));
      if (whole.isConnected) this.emit("finish");
    };
    this.#isSpeaking = true;
    go(this.hasAttribute("still"));
    return whole;
  }
}

export const exchange = define("story-exchange", StoryExchange);

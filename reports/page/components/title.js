// A title card, for a chapter or an ending.

import { StoryElement, define, h } from "./element.js";
import { onward } from "./hand.js";
import { rule } from "./icons.js";
import { css } from "./theme.js";
import { inline, paragraphs } from "./words.js";

/**
 * @typedef {object} Title
 * @property {import("./data.js").Words} text
 * @property {import("./data.js").Words | null} [sub]
 * @property {import("./data.js").Words | null} [body] Prose that follows, as an ending has.
 * @property {string | null} [button]
 */

const style = css`
  :host { container-type: inline-size; color: var(--_open-ink); text-align: center; }
  .card { padding: 3em 1em; background: radial-gradient(closest-side, color-mix(in srgb, var(--_background) 55%, transparent) 20%, transparent); animation-duration: 0.9s; }
  .card.panel { padding: 2em clamp(1em, 5cqw, 2.5em); background: color-mix(in srgb, var(--_panel) 95%, transparent); color: var(--_ink); }
  h2 { font-size: clamp(2.2em, 9cqw, 4.2em); font-weight: 400; letter-spacing: 0.04em; }
  .panel h2 { font-size: clamp(1.8em, 6cqw, 2.5em); }
  .sub { font: italic clamp(1.2em, 4cqw, 1.7em)/1.3 var(--_heading); }
  .panel .sub { color: var(--_accent); font-size: 1.25em; }
  .prose { max-width: 34em; margin: 0.8em auto 0; font-size: 1.08em; }
  .actions { margin-top: 1.8em; }
`;

/** @extends {StoryElement<Title>} */
export class StoryTitle extends StoryElement {
  constructor() {
    super(style);
  }

  /** @param {Title} title */
  draw({ text, sub, body, button }) {
    return h("div", { class: body ? "card panel rise" : "card rise", part: "card" },
      h("div", { id: "said" },
        h("h2", { part: "title", dir: "auto" }, inline(text)),
        rule(),
        sub && h("p", { class: "sub", part: "sub", dir: "auto" }, inline(sub)),
        body && h("div", { class: "prose", part: "text" }, paragraphs(body)),
      ),
      onward(this, { button }),
    );
  }
}

export const title = define("story-title", StoryTitle);

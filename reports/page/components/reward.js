// The reward sheet.

import { StoryElement, define, h } from "./element.js";
import { onward } from "./hand.js";
import { labels } from "./labels.js";
import { portraitBeside } from "./portrait.js";
import { css } from "./theme.js";
import { figure, inline } from "./words.js";

/**
 * @typedef {object} Reward
 * @property {import("./data.js").Words | null} [title]
 * @property {string | null} [banner]
 * @property {import("./data.js").Item[]} items
 * @property {string | null} [button]
 */

const style = css`
  .sheet { max-width: 28em; margin: 1.2em auto 0; padding: 0 1.4em 1.7em; text-align: center; }
  .banner { width: fit-content; margin: -1.15em auto 1.3em; padding: 0.5em 3em; background: linear-gradient(color-mix(in srgb, var(--_accent) 80%, #fff), var(--_accent)); clip-path: polygon(0 0, 100% 0, calc(100% - 0.9em) 50%, 100% 100%, 0 100%, 0.9em 50%); color: var(--_on-accent); font-size: 0.92em; }
  h2 { font-size: 1.6em; }
  ul { position: relative; display: flex; flex-wrap: wrap; gap: 1.2em 1em; justify-content: center; padding: 1.8em 0 0.8em; }
  li { --story-portrait-size: 5em; position: relative; display: grid; gap: 0.1em; align-content: start; justify-items: center; width: 7.5em; isolation: isolate; }
  li::before { content: ""; position: absolute; top: -2em; z-index: -1; width: 9em; height: 9em; border-radius: 50%; background: repeating-conic-gradient(color-mix(in srgb, var(--_accent) 45%, transparent) 0 9deg, transparent 0 22.5deg); mask: radial-gradient(closest-side, #000 45%, transparent); animation: turn 40s linear infinite; }
  .amount { margin-top: 0.5em; color: var(--_accent); font: 600 1.5em/1.1 var(--_heading); }
  .name { line-height: 1.25; }
  @keyframes turn { to { rotate: 1turn; } }
`;

/** @extends {StoryElement<Reward>} */
export class StoryReward extends StoryElement {
  constructor() {
    super(style);
  }

  /** @param {Reward} reward */
  draw({ title, banner, items, button }) {
    const item = (/** @type {import("./data.js").Item} */ { name, amount, portrait }, /** @type {number} */ at) =>
      h("li", { class: "rise", part: "item", "--nth": at + 2 },
        portraitBeside({ name, portrait: portrait ?? { icon: "chest" } }),
        h("span", { class: "amount", part: "amount", dir: "ltr" }, `${amount > 0 ? "+" : ""}${figure(amount)}`),
        " ",
        h("span", { class: "name", part: "name", dir: "auto" }, name),
      );
    return h("div", { class: "sheet panel rise", part: "sheet" },
      h("div", { id: "said" },
        h("p", { class: "banner eyebrow", part: "banner" }, banner || labels.reward),
        title && h("h2", { part: "title", dir: "auto" }, inline(title)),
        h("ul", { part: "items" }, items.map(item)),
      ),
      onward(this, { button: button || labels.collect }),
    );
  }
}

export const reward = define("story-reward", StoryReward);

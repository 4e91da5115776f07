// The objective tracker.

import { StoryElement, clamped, define, h } from "./element.js";
import { icon } from "./icons.js";
import { labels } from "./labels.js";
import { css } from "./theme.js";
import { figure, inline, plain } from "./words.js";

/** @typedef {import("./data.js").Objective} Objective */
/** @typedef {{objectives: Objective[], folded?: boolean}} Tracker */

const style = css`
  details { font-size: 0.9em; }
  summary { display: flex; gap: 0.5em; align-items: center; padding: 0.7em 1em; border-radius: var(--_radius); outline-offset: -2px; color: var(--_accent); cursor: pointer; }
  summary::-webkit-details-marker { display: none; }
  summary .eyebrow { flex: 1; font-size: 0.78em; }
  [open] summary > .icon:last-child { rotate: 180deg; }
  ul { display: grid; gap: 0.65em; padding: 0 1em 0.9em; }
  li { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0.25em 0.55em; line-height: 1.3; }
  li > :not(.icon) { grid-column: 2; }
  li > .icon { width: 1em; height: 1.3em; color: var(--_accent); }
  .met { color: var(--_muted); }
  .met > .icon { color: var(--_good); stroke-width: 3; }
  .hint { color: var(--_muted); font-size: 0.9em; font-style: italic; }
  .progress { display: flex; gap: 0.6em; align-items: center; font-size: 0.88em; white-space: nowrap; }
  .meter { flex: 1; }
`;

/** @param {Objective} objective */
function item({ text, hint, progress, target }) {
  const [isMet, shown] = [progress >= target, Math.max(0, Math.min(progress, target))];
  const bar = { role: "progressbar", "aria-label": plain(text), "aria-valuemin": 0, "aria-valuemax": target, "aria-valuenow": shown };
  return h("li", { class: isMet && "met", part: isMet ? "objective met" : "objective" },
    icon(isMet ? "tick" : "diamond"),
    h("span", { part: "text", dir: "auto" }, inline(text), isMet && h("span", { class: "unseen" }, ` (${labels.done})`)),
    target !== 1 &&
      h("span", { class: "progress", part: "progress", ...bar },
        h("span", { class: "meter", "--share": clamped(progress / target) }),
        h("span", { dir: "ltr" }, `${figure(shown)} / ${figure(target)}`),
      ),
    hint && !isMet && h("span", { class: "hint", part: "hint", dir: "auto" }, inline(hint)),
  );
}

/** @extends {StoryElement<Tracker>} */
export class StoryTracker extends StoryElement {
  /** @type {boolean | null} What the player chose, which outlasts new data. */
  #isOpen = null;

  constructor() {
    super(style);
  }

  /** @param {Tracker} tracker */
  draw({ objectives, folded = false }) {
    if (objectives.length === 0) return null;
    const met = objectives.filter((it) => it.progress >= it.target).length;
    const summary = h("summary", { part: "heading", "data-first": true, onclick: () => (this.#isOpen = !details.open) },
      icon("flag"),
      h("span", { class: "eyebrow" }, objectives.length > 1 ? labels.objectives : labels.objective),
      objectives.length > 1 && h("span", { dir: "ltr" }, `${met} / ${objectives.length}`),
      icon("down"),
    );
    const details = h("details", { class: "panel", part: "panel", open: this.#isOpen ?? !folded }, summary, h("ul", {}, objectives.map(item)));
    return details;
  }
}

export const tracker = define("story-tracker", StoryTracker);

// The status bar: the qualities that a player watches.

import { StoryElement, clamped, define, h } from "./element.js";
import { labels } from "./labels.js";
import { css } from "./theme.js";

/** @typedef {{qualities: import("./data.js").Quality[], layout?: "row" | "column"}} Status */

const style = css`
  ul { display: grid; gap: 0.5em; padding: 0.8em 1em 0.9em; font-size: 0.9em; outline-offset: -2px; }
  li { display: grid; grid-template-columns: auto auto; gap: 0.15em 0.7em; align-content: start; align-items: baseline; justify-content: space-between; line-height: 1.25; }
  .name { color: var(--_muted); }
  .name::first-letter { text-transform: uppercase; }
  .value { font-weight: 600; text-align: end; }
  .meter { grid-column: 1 / -1; height: 4px; }
  li:has(.meter) { grid-template-columns: 1fr auto; }
  .changed .value { animation: flash 1.6s; }
  .row { display: flex; gap: 1.2em; padding-block: 0.55em 0.65em; overflow-x: auto; scrollbar-width: thin; }
  .row li { flex: 1 0 auto; white-space: nowrap; }
  .row :is(.name, .value) { max-width: 12em; overflow: hidden; text-overflow: ellipsis; }
  @keyframes flash { from { color: var(--_accent); text-shadow: 0 0 0.8em var(--_accent); } }
`;

/** @extends {StoryElement<Status>} */
export class StoryStatus extends StoryElement {
  /** @type {Map<string, string>} */
  #before = new Map();

  constructor() {
    super(style);
  }

  /** @param {Status} status */
  draw({ qualities, layout }) {
    const items = qualities.map(({ name, text, share }) =>
      h("li", { class: (this.#before.get(name) ?? text) !== text && "changed", part: "quality" },
        h("span", { class: "name", part: "name", dir: "auto" }, name),
        " ",
        h("span", { class: "value", part: "value", dir: "auto" }, text),
        share != null && h("span", { class: "meter", part: "meter", "--share": clamped(share) }),
      ),
    );
    this.#before = new Map(qualities.map((it) => [it.name, it.text]));
    return items.length > 0 && h("ul", { class: layout === "row" ? "panel row" : "panel", part: "panel", "aria-label": labels.qualities }, items);
  }
}

export const status = define("story-status", StoryStatus);

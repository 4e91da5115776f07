// Any other step: its type, its words, its fields and the rows of its repeaters.

import { StoryElement, define, h } from "./element.js";
import { onward } from "./hand.js";
import { hasIcon, icon } from "./icons.js";
import { css } from "./theme.js";
import { inline, paragraphs } from "./words.js";

/** @typedef {{name: string, value: import("./data.js").Words}} Field */

/**
 * @typedef {object} Step
 * @property {string} type What its type is called.
 * @property {string | null} [icon]
 * @property {import("./data.js").Words | null} [title]
 * @property {import("./data.js").Words | null} [text]
 * @property {Field[]} [fields]
 * @property {{name: string, rows: Field[][]}[]} [lists]
 * @property {import("./data.js").Card[]} [choices]
 * @property {string | null} [button]
 */

const style = css`
  .panel { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.7em; padding: 1.4em 1.5em; text-align: center; }
  .eyebrow { display: flex; gap: 0.5em; align-items: center; justify-content: center; font-size: 0.78em; }
  .eyebrow .icon { width: 1.5em; height: 1.5em; }
  h2 { font-size: 1.6em; }
  .prose { font-size: 1.15em; line-height: 1.65; }
  dl { display: flex; flex-wrap: wrap; gap: 0.4em; justify-content: center; font-size: 0.86em; }
  dl > div { display: flex; gap: 0.5em; max-width: 100%; padding: 0.15em 0.8em; border-radius: 0.9em; background: var(--_wash); text-align: start; }
  dt { flex: none; max-width: 10em; color: var(--_muted); }
  section { overflow-x: auto; font-size: 0.86em; }
  table { width: 100%; border-collapse: collapse; color: inherit; font: inherit; overflow-wrap: break-word; }
  caption { padding: 0.3em 0.6em; color: var(--_accent); font-weight: 600; text-align: start; }
  th, td { padding: 0.25em 0.6em; border-top: 1px solid var(--_wash); text-align: start; vertical-align: baseline; }
  th { color: var(--_muted); font-weight: 400; }
`;

/** @param {{name: string, rows: Field[][]}} list */
function table({ name, rows }) {
  const columns = [...new Set(rows.flat().map((field) => field.name))];
  const cells = (/** @type {Field[]} */ row) => columns.map((column) => h("td", { dir: "auto" }, inline(row.find((it) => it.name === column)?.value)));
  return h("section", { part: "list" },
    h("table", {},
      h("caption", {}, name),
      h("thead", {}, h("tr", {}, columns.map((it) => h("th", { scope: "col" }, it)))),
      h("tbody", {}, rows.map((row) => h("tr", {}, cells(row)))),
    ),
  );
}

/** @extends {StoryElement<Step>} */
export class StoryNode extends StoryElement {
  constructor() {
    super(style);
  }

  /** @param {Step} step */
  draw(step) {
    const { type, title, text, fields = [], lists = [] } = step;
    const field = (/** @type {Field} */ { name, value }) => h("div", { part: "field" }, h("dt", {}, name), h("dd", { dir: "auto" }, inline(value)));
    const panel = h("div", { id: "said", class: "panel rise", part: "panel" },
      h("p", { class: "eyebrow", part: "type" }, step.icon && hasIcon(step.icon) && icon(step.icon), type),
      title && h("h2", { part: "heading", dir: "auto" }, inline(title)),
      text && h("div", { class: "prose", part: "text" }, paragraphs(text)),
      fields.length > 0 && h("dl", {}, fields.map(field)),
      lists.filter((it) => it.rows.length > 0).map(table),
    );
    return [panel, onward(this, step)];
  }
}

export const node = define("story-node", StoryNode);

// Choice cards: the first open option is selected, and a button confirms.

import { StoryElement, define, h } from "./element.js";
import { icon, rule } from "./icons.js";
import { labels } from "./labels.js";
import { arrowed, marks, marksStyle } from "./marks.js";
import { portraitBeside } from "./portrait.js";
import { css } from "./theme.js";
import { inline, plain } from "./words.js";

/**
 * @typedef {object} Choices
 * @property {import("./data.js").Words | null} [title]
 * @property {import("./data.js").Card[]} options
 * @property {string | null} [confirm] What the button says.
 */

const style = css`
  :host { container-type: inline-size; text-align: center; }
  .sheet { padding: 1.8em clamp(0.9em, 4cqw, 2em); }
  h2 { font-size: clamp(1.3em, 4cqw, 1.7em); }
  .options { display: flex; flex-wrap: wrap; gap: 1em; justify-content: center; margin: 1.2em 0 1.5em; }
  .option { --story-portrait-size: 4.6em; position: relative; display: flex; flex: 1 1 10em; flex-direction: column; gap: 0.9em; align-items: center; max-width: 15em; padding: 1.5em 1em 1.3em; border: 1px solid var(--_line); border-radius: var(--_radius); background: var(--_wash); transition: background 0.15s, box-shadow 0.15s; }
  .option:hover { border-color: var(--_accent); }
  .option[aria-checked="true"] { background: var(--_card); box-shadow: 0 0 0 2px var(--_accent), 0 0 2em color-mix(in srgb, var(--_accent) 35%, transparent); color: var(--_card-ink); outline-offset: 5px; }
  .option[aria-disabled] { border: 1px dashed var(--_line); background: none; color: var(--_muted); cursor: not-allowed; }
  .option[aria-disabled] story-portrait { filter: grayscale(1); opacity: 0.6; }
  .face { display: grid; flex: 1; gap: 0.3em; align-content: start; justify-items: center; min-width: 0; }
  .title { font: 600 1.12em/1.25 var(--_heading); }
  .detail { font-size: 0.92em; line-height: 1.35; opacity: 0.85; }
  .ticked { position: absolute; top: -0.6em; inset-inline-end: -0.5em; display: none; padding: 0.25em; border-radius: 50%; background: var(--_accent); color: var(--_on-accent); }
  .ticked .icon { stroke-width: 3; }
  [aria-checked="true"] .ticked { display: block; }
  @container (max-width: 28em) {
    .options { gap: 0.8em; }
    .option { --story-portrait-size: 3.2em; flex: 1 1 100%; flex-direction: row; max-width: none; padding: 0.8em 1em; text-align: start; }
    .face { justify-items: start; }
  }
`;

/** @extends {StoryElement<Choices>} */
export class StoryChoices extends StoryElement {
  /** @type {string | null} */
  #selected = null;

  constructor() {
    super(marksStyle, style);
  }

  /** The id of the option that the button would confirm. */
  get selected() {
    return this.#selected;
  }

  /** @param {Choices} choices */
  draw({ title, options, confirm }) {
    const choose = () => this.#selected != null && this.emit("choose", { id: this.#selected });
    const mark = (/** @type {number} */ chosen) => {
      this.#selected = options[chosen]?.id ?? null;
      radios.forEach((radio, at) => {
        radio.setAttribute("aria-checked", String(at === chosen));
        radio.setAttribute("part", at === chosen ? "option selected" : options[at].locked ? "option locked" : "option");
        radio.toggleAttribute("data-first", at === Math.max(0, chosen));
        radio.tabIndex = at === Math.max(0, chosen) ? 0 : -1;
      });
    };
    const select = (/** @type {number} */ at) => {
      radios[at].focus();
      if (options[at].locked) return;
      mark(at);
      this.emit("select", { id: options[at].id });
    };
    const radios = options.map((option, at) => {
      const onkeydown = (/** @type {KeyboardEvent} */ event) => {
        const to = arrowed(event, at, options.length);
        if (to != null) select(to);
        if (event.key !== "Enter") return;
        event.preventDefault();
        if (!option.locked && !event.repeat) choose();
      };
      return h("button", { class: "option rise", role: "radio", "--nth": at, "aria-disabled": option.locked && "true", onclick: () => select(at), onkeydown },
        option.portrait && portraitBeside({ name: plain(option.title), portrait: option.portrait }),
        h("span", { class: "face" },
          h("span", { class: "title", part: "label", dir: "auto" }, inline(option.title)),
          option.detail && h("span", { class: "detail", part: "detail", dir: "auto" }, inline(option.detail)),
          marks(option),
        ),
        h("span", { class: "ticked" }, icon("tick")),
      );
    });
    mark(options.findIndex((it) => !it.locked));
    return h("div", { class: "sheet panel rise", part: "sheet" },
      title && [h("h2", { part: "title", dir: "auto" }, inline(title)), rule()],
      h("div", { class: "options", part: "options", role: "radiogroup", "aria-label": plain(title) || labels.hand }, radios),
      h("button", { class: "button", part: "button", disabled: this.#selected == null, onclick: choose }, confirm || labels.confirm),
    );
  }
}

export const choices = define("story-choices", StoryChoices);

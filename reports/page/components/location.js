// A location: its picture, with spots and zones on it, and its doors.

import { StoryElement, clamped, define, h } from "./element.js";
import { onward } from "./hand.js";
import { labels } from "./labels.js";
import { css } from "./theme.js";
import { inline, paragraphs } from "./words.js";

/**
 * Places are in fractions of the picture, from its top left.
 * @typedef {object} Place
 * @property {import("./data.js").Words | null} [title]
 * @property {import("./data.js").Words | null} [text]
 * @property {string | null} [picture]
 * @property {{name?: string | null, x: number, y: number}[]} [spots]
 * @property {{name?: string | null, x: number, y: number, width: number, height: number}[]} [zones]
 * @property {import("./data.js").Card[]} [choices]
 */

const style = css`
  :host { container-type: inline-size; }
  .frame { padding: 0.45em; }
  header { padding: 0.4em 0.7em 0.7em; }
  h2 { color: var(--_accent); font-size: 1.3em; }
  /* The box has the picture's own shape, so that a fraction of one is a fraction of the other. */
  .picture { position: relative; width: min(100%, var(--story-picture-height, 55vh) * var(--ratio, 1.6)); aspect-ratio: var(--ratio, 1.6); margin: auto; overflow: hidden; border-radius: calc(var(--_radius) * 0.6); direction: ltr; font-size: clamp(0.72em, 2.4cqw, 0.88em); }
  img { position: absolute; width: 100%; height: 100%; }
  .missing { background: repeating-linear-gradient(45deg, var(--_wash) 0 1px, transparent 0 14px), var(--_wash); }
  .lack { position: absolute; top: 0.6em; left: 0.9em; color: var(--_muted); font-style: italic; }
  .zone, .spot { position: absolute; top: calc(var(--y) * 100%); left: calc(var(--x) * 100%); }
  .zone { width: calc(var(--width) * 100%); height: calc(var(--height) * 100%); border: 2px dashed var(--_accent); border-radius: 6px; background: color-mix(in srgb, var(--_accent) 8%, transparent); }
  .zone:is(:hover, :focus-visible) { border-style: solid; background: color-mix(in srgb, var(--_accent) 22%, transparent); }
  .spot { width: 24px; height: 24px; border-radius: 50%; translate: -50% -50%; }
  .spot::before { content: ""; position: absolute; inset: 7px; border: 1.5px solid #fff; border-radius: 50%; background: var(--_accent); box-shadow: 0 0 0 1px #0008; }
  .spot::after { content: ""; position: absolute; inset: 0; border: 1px solid var(--_accent); border-radius: 50%; animation: ripple 2s infinite; }
  .name { position: absolute; width: max-content; max-width: 36cqw; padding: 0.15em 0.7em; border-radius: 0.8em; background: color-mix(in srgb, var(--_panel) 90%, transparent); line-height: 1.35; }
  .zone .name { top: 0.4em; left: 0.4em; }
  .spot .name { top: 50%; left: calc(100% + 3px); translate: 0 calc(var(--y) * -100%); }
  .far .name { right: calc(100% + 3px); left: auto; }
  .zone.far .name { right: 0.4em; }
  button:is(:hover, :focus-visible) .name { z-index: 1; background: var(--_accent); color: var(--_on-accent); }
  .actions { margin-top: 0.7em; }
  @keyframes ripple { from { scale: 0.6; } to { scale: 1.5; opacity: 0; } }
`;

/** @extends {StoryElement<Place>} */
export class StoryLocation extends StoryElement {
  constructor() {
    super(style);
  }

  /** @param {Place} place */
  draw(place) {
    const { title, text, picture } = place;
    const header = (title || text) && h("header", { id: "said" },
      title && h("h2", { part: "heading", dir: "auto" }, inline(title)),
      text && h("div", { class: "prose", part: "text" }, paragraphs(text)),
    );
    return [(header || picture) && h("div", { class: "frame panel rise", part: "frame" }, header, picture && this.#picture(picture, place)), onward(this, place)];
  }

  /**
   * A picture that does not load leaves its spots and zones on a blank.
   * @param {string} src
   * @param {Place} place
   */
  #picture(src, { spots = [], zones = [] }) {
    const onload = () => box.style.setProperty("--ratio", String(image.naturalWidth / image.naturalHeight || 1.6));
    const onerror = () => {
      box.classList.add("missing");
      image.replaceWith(h("span", { class: "lack" }, labels.noPicture));
    };
    /** @type {(kind: "spot" | "zone") => (it: {name?: string | null, x: number, y: number, width?: number, height?: number}, index: number) => HTMLElement} */
    const marker = (kind) => ({ name, x, y, width = 0, height = 0 }, index) => {
      const [left, top] = [clamped(x), clamped(y)];
      const where = { "--x": left, "--y": top, "--width": clamped(x + width) - left, "--height": clamped(y + height) - top };
      const attributes = { class: left > 0.62 ? `${kind} far` : kind, part: kind, "aria-label": name || String(index + 1), ...where };
      return h("button", { ...attributes, onclick: () => this.emit(kind, { index, name }) }, name && h("span", { class: "name", part: "name", dir: "auto" }, name));
    };
    const image = h("img", { src, alt: "", draggable: "false", onload, onerror });
    const box = h("div", { class: "picture", part: "picture" }, image, zones.map(marker("zone")), spots.map(marker("spot")));
    return box;
  }
}

export const place = define("story-location", StoryLocation);

// A face: a cell of a sprite sheet, an icon, or initials where there is neither.

import { StoryElement, define, h } from "./element.js";
import { hasIcon, icon } from "./icons.js";
import { css, setChecked } from "./theme.js";
import { letters } from "./words.js";

const style = css`
  :host { flex: none; width: var(--story-portrait-size, 4em); height: var(--story-portrait-size, 4em); container-type: size; }
  .frame { --_tint: var(--tint, oklch(from var(--_panel) l calc(c * 2.2) h)); position: relative; display: grid; place-items: center; width: 100%; height: 100%; overflow: hidden; border-radius: 50%; background: radial-gradient(circle at 50% 25%, oklch(from var(--_tint) 0.56 calc(c * 0.8) h), oklch(from var(--_tint) 0.3 calc(c * 0.6) h)); box-shadow: 0 0 0 2px var(--_panel), 0 0 0 3.5px oklch(from var(--tint, var(--_accent)) 0.78 c h), 0 6px 14px #0007; color: #fff8ea; font: 600 40cqw/1 var(--_heading); white-space: nowrap; }
  .frame:has(.cutout) { border-radius: 0; background: none; box-shadow: none; }
  .icon { width: 56cqw; height: 56cqw; stroke-width: 1.4; }
  .emoji { font-size: 52cqw; }
  /* A cell that is not square covers the frame, and keeps its top, where the head is. */
  .cell { position: absolute; top: 0; left: 50%; width: max(100cqw, 100cqh * var(--ratio, 1)); aspect-ratio: var(--ratio, 1); overflow: hidden; translate: -50%; }
  img { position: absolute; top: calc(var(--row) * -100%); left: calc(var(--col) * -100%); width: calc(var(--cols) * 100%); height: calc(var(--rows) * 100%); }
`;

/** @param {string} name */
function initials(name) {
  const words = name.split(/[\s_-]+/).flatMap((word) => letters(word).find((it) => /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(it)) ?? []);
  return h("span", { part: "initials" }, (words.length > 1 ? words[0] + words[words.length - 1] : (words[0] ?? "?")).toLocaleUpperCase());
}

/**
 * @param {{source: string, cols?: number, rows?: number, frame?: number, cutout?: boolean}} sheet
 * @param {string} name
 */
function cell({ source, cols = 1, rows = 1, frame = 0, cutout }, name) {
  if (!(frame >= 0 && frame < cols * rows)) return initials(name);
  const image = h("img", {
    src: source,
    alt: "",
    draggable: "false",
    "--cols": cols,
    "--rows": rows,
    "--col": frame % cols,
    "--row": Math.floor(frame / cols),
    onload: () => box.style.setProperty("--ratio", String(image.naturalWidth / cols / (image.naturalHeight / rows) || 1)),
    onerror: () => box.replaceWith(initials(name)),
  });
  const box = h("span", { class: cutout ? "cell cutout" : "cell", part: "picture" }, image);
  return box;
}

/**
 * @param {import("./data.js").Portrait | null | undefined} portrait
 * @param {string} name
 */
function face(portrait, name) {
  if (!portrait) return initials(name);
  if ("source" in portrait) return cell(portrait, name);
  if (hasIcon(portrait.icon)) return icon(portrait.icon);
  return letters(portrait.icon).length === 1 ? h("span", { class: "emoji" }, portrait.icon) : initials(name);
}

/** @extends {StoryElement<import("./data.js").Speaker>} */
export class StoryPortrait extends StoryElement {
  constructor() {
    super(style);
  }

  /** @param {import("./data.js").Speaker} speaker */
  draw({ name, color, portrait }) {
    const frame = h("span", { class: "frame", part: "frame", role: "img", "aria-label": name }, face(portrait, name));
    setChecked(frame, "--tint", "color", color);
    return frame;
  }
}

export const portrait = define("story-portrait", StoryPortrait);

/**
 * A portrait inside another component, beside the name that it stands for.
 * @param {import("./data.js").Speaker} speaker
 */
export function portraitBeside(speaker) {
  return portrait(speaker, { part: "portrait", exportparts: "frame: portrait-frame", "aria-hidden": "true" });
}

// What stands behind the story: a picture, or else a landscape in the theme's colours.

import { StoryElement, define, h } from "./element.js";
import { scenery } from "./scenery.js";
import { css } from "./theme.js";

const style = css`
  :host { position: absolute; inset: 0; overflow: hidden; background: var(--_background); pointer-events: none; --_glow: oklch(from var(--_background) calc(l * 0.35 + 0.54) min(0.1, c * 3) 28); }
  img, .scenery { position: absolute; width: 100%; height: 100%; object-fit: cover; }
  .scenery { background: linear-gradient(var(--_background), oklch(from var(--_background) calc(l * 0.7 + 0.21) min(0.09, c * 2.2) calc(h + 12)) 34%, var(--_glow) 64%); }
  .star { fill: #fff; }
  .sun, .halo { fill: color-mix(in srgb, var(--_accent) 35%, #fff); opacity: 0.92; }
  .halo { opacity: 0.06; }
  .ridge0 { fill: oklch(from var(--_background) calc(l * 0.6 + 0.28) min(0.07, c * 2) calc(h + 35)); }
  .ridge1 { fill: oklch(from var(--_background) calc(l * 0.75 + 0.15) min(0.06, c * 1.7) calc(h + 15)); }
  .ridge2 { fill: var(--_background); }
  .ridge3 { fill: oklch(from var(--_background) calc(l - 0.045) c h); }
  .shade { position: absolute; inset: 0; background: radial-gradient(130% 100% at 50% 35%, transparent 45%, color-mix(in srgb, var(--_background) 70%, transparent)); }
`;

/** @extends {StoryElement<{picture?: string | null, name?: string}>} */
export class StoryBackdrop extends StoryElement {
  constructor() {
    super(style);
  }

  /** @param {NonNullable<StoryBackdrop["data"]>} data */
  draw({ picture, name = "" }) {
    const drawn = scenery(name, true);
    const image = picture ? h("img", { part: "picture", src: picture, alt: "", onerror: () => image?.replaceWith(drawn) }) : null;
    return [image ?? drawn, h("div", { class: "shade", part: "shade" })];
  }
}

export const backdrop = define("story-backdrop", StoryBackdrop);

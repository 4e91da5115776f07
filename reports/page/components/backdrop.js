// What stands behind the story: a picture, or else a landscape in the theme's colours.

import { StoryElement, define, h } from "./element.js";
import { scenery } from "./scenery.js";
import { css } from "./theme.js";

const style = css`
  :host { position: absolute; inset: 0; overflow: hidden; background: var(--_background); pointer-events: none; --_glow: color-mix(in oklab, var(--_background) 62%, var(--_accent)); }
  img, .scenery { position: absolute; width: 100%; height: 100%; object-fit: cover; }
  .scenery { background: linear-gradient(var(--_background) 5%, color-mix(in oklab, var(--_background) 76%, #6f7fd0) 38%, var(--_glow) 66%); }
  .star { fill: var(--_open-ink); }
  .sun, .halo { fill: var(--_accent); opacity: 0.2; }
  .halo { opacity: 0.04; }
  .ridge0 { fill: color-mix(in oklab, var(--_background) 55%, var(--_glow)); }
  .ridge1 { fill: color-mix(in oklab, var(--_background) 82%, var(--_glow)); }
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
    const drawn = scenery(name, 0.2);
    const image = picture ? h("img", { part: "picture", src: picture, alt: "", onerror: () => image?.replaceWith(drawn) }) : null;
    return [image ?? drawn, h("div", { class: "shade", part: "shade" })];
  }
}

export const backdrop = define("story-backdrop", StoryBackdrop);

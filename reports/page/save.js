// Saves a picture as a file.

import { el } from "./dom.js";
import { colour } from "./theme.js";

/** What a drawing takes from the page's styles, and so would lose outside it. */
const STYLES = `fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray opacity display
  font-family font-size font-weight text-anchor dominant-baseline paint-order`.split(/\s+/);

/**
 * @param {string} text The whole SVG document.
 * @param {string} name
 */
export function saveSvgText(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  const stem = name.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 80) ?? "chart";
  el("a", { href, download: `${stem}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Saves a drawing as it looks now.
 * @param {SVGSVGElement} drawing
 * @param {string} name
 */
export function saveSvg(drawing, name) {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  const copies = /** @type {NodeListOf<SVGElement>} */ (copy.querySelectorAll("*"));
  drawing.querySelectorAll("*").forEach((node, at) => {
    const style = getComputedStyle(node);
    for (const key of STYLES) copies[at].style.setProperty(key, style.getPropertyValue(key));
  });
  copy.style.background = colour("panel");
  saveSvgText(new XMLSerializer().serializeToString(copy), name);
}

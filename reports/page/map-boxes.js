// Draws the boxes and lines of the map, and its legend.

import { el, svg } from "./dom.js";
import { count } from "./format.js";
import { SHADES } from "./map-data.js";

/** @typedef {import("./map-data.js").Atlas} Atlas */
/** @typedef {{x: number, y: number, width: number, height: number}} Place */

const KINDS = ["leads", "opens", "choice"];
/** Boxes are sized without knowing the reader's font, so a name that is a little too long is narrowed. */
const SQUEEZE = 1.12;
const ruler = document.createElement("canvas").getContext("2d");
let family = "";

/**
 * One line of text, cut to fit.
 * @param {string} words
 * @param {"name" | "small" | "head"} style
 * @param {{x: number, y: number, width: number}} at
 */
export function label(words, style, { x, y, width }) {
  let shown = [...words.slice(0, 200).replace(/\s+/g, " ")];
  let squeezed = {};
  if (ruler) {
    family ||= getComputedStyle(document.body).fontFamily;
    ruler.font = `${style === "small" ? "10.5px" : "600 12px"} ${family}`;
    const excess = () => ruler.measureText(shown.join("")).width / width;
    for (let over = excess(); over > SQUEEZE && shown.length > 2; over = excess()) {
      shown = [...shown.slice(0, Math.min(shown.length - 2, Math.floor(shown.length / over))), "…"];
    }
    if (excess() > 1) squeezed = { textLength: width, lengthAdjust: "spacingAndGlyphs" };
  }
  return svg("text", { class: `map-${style}`, x, y, ...squeezed }, shown.join(""));
}

/** What every drawing refers to. */
export function definitions() {
  const tip = { id: "map-arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 8, markerHeight: 8 };
  const tile = { id: "map-hatch", width: 7, height: 7, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
  return svg(
    "defs",
    {},
    svg("marker", { ...tip, markerUnits: "userSpaceOnUse", orient: "auto" }, svg("path", { class: "map-tip", d: "M0 .5 8 4 0 7.5z" })),
    svg("pattern", tile, svg("rect", { class: "map-tile", width: 7, height: 7 }), svg("rect", { class: "map-stripe", width: 2.5, height: 7 })),
  );
}

/**
 * @param {string} kind
 * @param {string} shade
 * @param {number} width
 * @param {number} height
 */
function outline(kind, shade, width, height) {
  // An attribute, since a saved drawing cannot carry a pattern in its styles.
  const look = { class: "map-shape", fill: shade === "dead" && "url(#map-hatch)" };
  if (kind !== "objective") return svg("rect", { ...look, width, height, rx: kind === "ending" ? height / 2 : 4 });
  const cut = Math.min(9, height / 2);
  return svg("path", { ...look, d: `M${cut} 0H${width - cut}L${width} ${height / 2}L${width - cut} ${height}H${cut}L0 ${height / 2}z` });
}

/**
 * The sign of a point of no return.
 * @param {number} x
 * @param {number} y
 */
function warning(x, y) {
  const parts = [svg("path", { d: "M0-9 9 0 0 9-9 0z" }), svg("text", { y: 4 }, "!")];
  return svg("g", { class: "map-warning", transform: `translate(${x} ${y})` }, parts);
}

/**
 * A bar of how many of a group's cards have each shade.
 * @param {Map<string, number>} tally
 * @param {number} total
 * @param {Place} at
 */
function strip(tally, total, { x, y, width, height }) {
  const parts = [...tally].filter(([, cards]) => cards > 0);
  // One dead card among thousands must still show.
  const spare = width - 3 * parts.length;
  return parts.map(([shade, cards]) => {
    const part = 3 + (spare * cards) / total;
    x += part;
    const shape = svg("rect", { class: "map-shape", fill: shade === "dead" && "url(#map-hatch)", x: x - part, y, width: part, height });
    return svg("g", { class: `map-part map-shade-${shade}` }, shape);
  });
}

/**
 * The box of an item, with its name and whatever else fits.
 * @param {Atlas} atlas
 * @param {number} item
 * @param {Place} at
 * @param {{name?: string, notes?: string[], style?: string}} [options]
 */
export function box(atlas, item, at, { name = atlas.name(item), notes = [], style = "" } = {}) {
  const { x, y, width, height } = at;
  const kind = atlas.kind(item);
  const members = atlas.members[-1 - item];
  const tally = members && atlas.tally(members);
  const isDead = tally?.get("dead") === members?.length;
  const shade = kind === "force" ? "none" : tally ? (isDead ? "dead" : "none") : atlas.shade(item);
  const isLost = atlas.noReturn(item).length > 0;
  const inset = kind === "ending" || kind === "objective" ? 9 : 5;
  const room = { x: width / 2, width: width - 2 * inset };

  const small = notes.filter(Boolean).slice(0, height < 50 ? 1 : 2);
  const top = (height - 13 * small.length) / 2 + 4;
  const words = tally
    ? [
        label(name, "name", { ...room, y: height / 2 - 5 }),
        label(count(members.length, "card"), "small", { ...room, y: height / 2 + 7 }),
        ...(isDead ? [] : strip(tally, members.length, { x: 5, y: height - 10, width: width - 10, height: 6 })),
      ]
    : [label(name, "name", { ...room, y: top }), ...small.map((it, line) => label(it, "small", { ...room, y: top + 13 * (line + 1) }))];
  return svg(
    "g",
    {
      class: `map-box map-${kind} map-shade-${shade} ${isLost ? "map-lost" : ""} ${style}`,
      transform: `translate(${x} ${y})`,
      "data-item": item,
      role: kind === "force" ? "img" : "button",
      tabindex: -1,
      "aria-label": [`${kind === "force" ? "" : kind} ${atlas.name(item)}.`, ...notes, ...atlas.facts(item)].filter(Boolean).join(" ").trim(),
    },
    outline(kind, shade, width, height),
    words,
    isLost && warning(width - 3, 2),
  );
}

/**
 * A line with an arrow at its end.
 * @param {string} path
 * @param {number} kind
 * @param {Record<string, string | number>} [attributes]
 */
export function line(path, kind, attributes = {}) {
  const drawn = svg("path", { class: "map-stroke", d: path, "marker-end": "url(#map-arrow)" });
  const target = "data-why" in attributes && svg("path", { class: "map-reach", d: path });
  return svg("g", { class: `map-line map-${KINDS[kind]}`, ...attributes }, drawn, target);
}

/** @param {string} heading */
export function legend(heading) {
  /**
   * @param {string} words
   * @param {...SVGElement} parts
   */
  const key = (words, ...parts) => el("li", {}, svg("svg", { width: 28, height: 18, "aria-hidden": true }, parts), words);
  const sample = (kind = "card", shade = "none", style = "") =>
    svg("g", { class: `map-${kind} map-shade-${shade} ${style}`, transform: "translate(1 2)" }, outline(kind, shade, 26, 14));
  const shades = SHADES.map(([shade, words]) => key(words, sample("card", shade)));
  return el(
    "div",
    { class: "map-legend" },
    el("ul", {}, el("li", {}, heading), shades.slice(0, 5)),
    el("ul", {}, shades.slice(5), key("point of no return", warning(14, 9))),
    el(
      "ul",
      {},
      key("ending", sample("ending")),
      key("objective", sample("objective")),
      ["leads to", "helps to open", "opens a choice on"].map((words, kind) => key(words, line("M1 9H27", kind))),
    ),
  );
}

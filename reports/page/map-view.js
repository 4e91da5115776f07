// Draws the whole deck, its groups, or the cards of one group.

import { svg } from "./dom.js";
import { count, whole } from "./format.js";
import { box, label, line } from "./map-boxes.js";
import { paths } from "./map-routes.js";

/** @typedef {import("./map-data.js").Atlas} Atlas */
/** @typedef {{parts: SVGElement[], width: number, height: number, scale: number, start?: number, hidden?: number}} Drawing */

const MARGIN = 14;
const GAP = 26;
/** Any smaller, and names cannot be read. */
const LEAST_SCALE = 0.72;
const NAMES = new Intl.Collator("en", { numeric: true });

/**
 * What a spot's box says.
 * @param {Atlas} atlas
 * @param {number} item
 * @param {number | undefined} within The group that is open.
 * @param {number} height
 */
function wording(atlas, item, within, height) {
  const { group, grouped_by: by, groups, title } = atlas.data;
  if (item < 0) return { style: within == null ? "" : "map-guest" };
  const [kind, id, own] = [atlas.kind(item), atlas.name(item), groups[group[item]]];
  // What a whole group waits for goes without saying.
  const tests = atlas.undrawn(item).filter((it) => within == null || it !== `${by} == ${own}`).join(" and ");
  const when = tests && `when ${tests}`;
  if (kind !== "card") return { notes: height < 50 ? [when || kind] : [kind, when] };
  const name = within != null && id.startsWith(`${own}.`) ? id.slice(own.length + 1) : id;
  if (within != null && group[item] !== within) return { name, notes: [`in ${own}`], style: "map-guest" };
  return { name, notes: height < 50 ? [when || title[item]] : [title[item], when] };
}

/**
 * Puts each piece as high and then as far left as it will go.
 * @param {import("./map-data.js").Piece[]} pieces
 * @param {number} width
 */
function packed(pieces, width) {
  const STEP = 8;
  const floor = new Array(Math.ceil((width + GAP) / STEP) + 1).fill(0);
  const places = pieces.map((piece) => {
    const span = Math.ceil((piece.width + GAP) / STEP);
    let best = { at: 0, y: Infinity };
    for (let at = 0; at + span <= floor.length; at++) {
      const y = Math.max(...floor.slice(at, at + span));
      if (y < best.y) best = { at, y };
    }
    floor.fill(best.y + piece.height + GAP, best.at, best.at + span);
    return [best.at * STEP, best.y];
  });
  return { places, height: Math.max(...floor) };
}

/**
 * The pieces, and under them a grid of the items that have no lines.
 * @param {Atlas} atlas
 * @param {{laid: import("./map-data.js").Laid, items: number[], within?: number}} view
 * @param {number} room The width on the page.
 * @param {number} most How many cards the grid may hold.
 * @returns {Drawing}
 */
export function drawView(atlas, { laid, items, within }, room, most) {
  const widest = Math.max(0, ...laid.pieces.map((piece) => piece.width)) + 2 * MARGIN + 8;
  const scale = Math.max(LEAST_SCALE, Math.min(1, room / widest));
  const inView = Math.floor(room / scale) - 2 * MARGIN;
  const width = Math.max(widest - 2 * MARGIN, inView);
  const { places, height: used } = packed(laid.pieces, width - 8);
  const slack = Math.floor((width - Math.max(0, ...laid.pieces.map((piece, at) => places[at][0] + piece.width))) / 2);

  /** @type {SVGElement[]} */
  const parts = laid.pieces.map((piece, at) => {
    const curves = paths(piece, laid.height);
    return svg(
      "g",
      { transform: `translate(${places[at][0] + MARGIN + slack} ${places[at][1] + MARGIN})` },
      piece.lines.map(([from, to, kind, why], nth) =>
        line(curves[nth], kind, { "data-from": piece.nodes[from][0], "data-to": piece.nodes[to][0], "data-why": why }),
      ),
      piece.nodes.map(([item, x, y, wide]) => {
        const place = { x: x - wide / 2, y: y - laid.height / 2, width: wide, height: laid.height };
        return box(atlas, item, place, wording(atlas, item, within, laid.height));
      }),
    );
  });

  const placed = new Set(laid.pieces.flatMap((piece) => piece.nodes.map(([item]) => item)));
  const loose = items.filter((item) => !placed.has(item));
  const columns = Math.max(1, Math.floor((inView + 10) / 160));
  const [wide, high] = [(inView + 10) / columns - 10, laid.height];
  let [y, hidden] = [used + MARGIN, 0];
  for (const kinds of [["group"], ["chapter", "card"], ["ending", "objective"]]) {
    const all = loose.filter((item) => kinds.includes(atlas.kind(item)));
    if (!all.length) continue;
    const isCut = all.length > most && kinds[0] !== "group";
    const seen = (/** @type {number} */ spot) => (spot in atlas.data.proofs ? -1 : atlas.hits(spot));
    if (isCut) all.sort((a, b) => seen(a) - seen(b));
    if (kinds[0] === "group") all.sort((a, b) => NAMES.compare(atlas.name(a), atlas.name(b)));
    const shown = isCut ? all.slice(0, most) : all;
    hidden += all.length - shown.length;
    const what = kinds.length > 1 ? "Endings and objectives" : count(all.length, kinds[0]);
    const heading = `${what}${laid.pieces.length ? " with no line here" : ""}${isCut ? `: the ${whole(most)} least seen` : ""}`;
    parts.push(label(heading, "head", { x: MARGIN, y: y + 10, width: inView }));
    shown.forEach((item, at) => {
      const place = { x: MARGIN + (at % columns) * (wide + 10), y: y + 22 + Math.floor(at / columns) * (high + 10) };
      parts.push(box(atlas, item, { ...place, width: wide, height: high }, wording(atlas, item, within, high)));
    });
    y += 34 + Math.ceil(shown.length / columns) * (high + 10);
  }
  // A wide drawing opens on the box that most grows from.
  const [first] = laid.pieces;
  const roots = first?.nodes.filter((_, at) => first.lines.every((it) => it[1] !== at)) ?? [];
  const lines = (/** @type {number[]} */ node) => first.lines.filter((it) => first.nodes[it[0]] === node).length;
  const start = roots.sort((a, b) => lines(b) - lines(a))[0]?.[1];
  return { parts, width: width + 2 * MARGIN, height: y - 6, scale, start, hidden };
}

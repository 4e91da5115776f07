// Draws one card between what opens it and what it opens.

import { svg } from "./dom.js";
import { whole } from "./format.js";
import { box, label, line } from "./map-boxes.js";

/** @typedef {import("./map-data.js").Atlas} Atlas */
/** @typedef {import("./map-data.js").Reason} Reason */

const MARGIN = 14;
const ROW = 38;
/** The neighbours that a reason shows until more are asked for. */
const FEW = 4;

/**
 * A column of reasons, each a frame with its neighbours in it.
 * @param {Atlas} atlas
 * @param {{side: string, heading: string, none: string, reasons: Reason[]}} column
 * @param {{x: number, y: number, width: number}} at
 * @param {Map<string, number>} more How many more rows each reason is to show.
 */
function drawColumn(atlas, { side, heading, none, reasons }, { x, y, width }, more) {
  /** @type {SVGElement[]} */
  const parts = [label(heading, "head", { x, y: y + 10, width })];
  const inner = { x: x + 8, width: width - 16 };
  y += 20;
  if (!reasons.length) parts.push(label(none, "small", { x, y: (y += 10), width }));
  const ports = reasons.map((reason, at) => {
    const [key, top] = [`${side}-${at}`, y];
    const usual = reason.isQuiet ? 0 : reason.rows.length === FEW + 1 ? FEW + 1 : FEW;
    const rows = reason.rows.slice(0, usual + (more.get(key) ?? 0));
    /** @type {SVGElement[]} */
    const inside = [svg("g", {}, svg("title", {}, reason.head), label(reason.head, "name", { ...inner, y: (y += 18) }))];
    if (reason.note) inside.push(label(reason.note, "small", { ...inner, y: (y += 14) }));
    y += 8;
    for (const { spot, why } of rows) {
      inside.push(box(atlas, spot, { ...inner, y, height: ROW }, { notes: [why] }));
      y += ROW + 6;
    }
    const rest = reason.rows.length - rows.length;
    if (rest) {
      const words = rows.length ? `${whole(rest)} more` : `Show ${whole(rest)}`;
      const button = { class: "map-more", role: "button", tabindex: -1, "data-more": key, "aria-label": `${words}: ${reason.head}` };
      inside.push(svg("g", button, svg("rect", { ...inner, y: y - 3, height: 20 }), label(words, "name", { ...inner, y: y + 11 })));
      y += 19;
    }
    const frame = svg("rect", { class: "map-frame", x, y: top, width, height: y + 2 - top, rx: 6 });
    parts.push(svg("g", { class: "map-reason", role: "group", "aria-label": `${reason.head} ${reason.note}`.trim() }, frame, inside));
    y += 10;
    return { y: top + 14, kind: reason.isLead ? 0 : reason.note.startsWith("for choice") ? 2 : 1 };
  });
  return { parts: [svg("g", { class: "map-column", "data-side": side, role: "group", "aria-label": heading }, parts)], ports, bottom: y };
}

/**
 * @param {Atlas} atlas
 * @param {number} spot
 * @param {number} room The width on the page.
 * @param {Map<string, number>} more
 * @returns {import("./map-view.js").Drawing}
 */
export function drawFocus(atlas, spot, room, more) {
  const isCard = atlas.kind(spot) === "card";
  const isLedOnly = isCard && !atlas.data.unled[spot];
  const openers = atlas.openers(spot);
  if (isLedOnly && !openers.some((it) => it.isLead)) openers.unshift({ head: "Nothing names it", note: "and no pile deals it", isLead: true, rows: [] });
  const before = { side: "before", heading: "What opens it", none: isCard || atlas.kind(spot) === "chapter" ? "It is open from the start." : "Nothing.", reasons: openers };
  const after = { side: "after", heading: "What it opens", none: "Nothing waits for it.", reasons: atlas.opened(spot) };
  const centre = (/** @type {import("./map-boxes.js").Place} */ at) =>
    box(atlas, spot, at, { notes: [atlas.data.title[spot] ?? atlas.kind(spot)], style: "map-centre" });
  const [inner, height] = [room - 2 * MARGIN, 56];

  if (room < 760) {
    const above = drawColumn(atlas, before, { x: MARGIN, y: MARGIN, width: inner }, more);
    const [y, middle] = [above.bottom + 24, room / 2];
    const below = isCard ? drawColumn(atlas, after, { x: MARGIN, y: y + height + 12, width: inner }, more) : undefined;
    const arrows = [
      above.ports.length ? [line(`M${middle} ${y - 32}V${y - 2}`, 1)] : [],
      below?.ports.length ? [line(`M${middle} ${y + height}v30`, 1)] : [],
    ].flat();
    const parts = [...arrows, ...above.parts, centre({ x: MARGIN + 24, y, width: inner - 48, height }), ...(below?.parts ?? [])];
    return { parts, width: room, height: (below?.bottom ?? y + height) + MARGIN, scale: 1 };
  }

  const [side, gap] = [inner * 0.31, inner * 0.08];
  const left = drawColumn(atlas, before, { x: MARGIN, y: MARGIN, width: side }, more);
  const right = isCard ? drawColumn(atlas, after, { x: room - MARGIN - side, y: MARGIN, width: side }, more) : undefined;
  const bottom = Math.max(left.bottom, right?.bottom ?? 0, 100);
  const at = { x: MARGIN + side + gap, y: Math.min(170, (bottom + 24 - height) / 2), width: inner - 2 * (side + gap), height };
  const middle = at.y + height / 2;
  /** @type {(x: number, from: number, to: number, kind: number) => SVGElement} */
  const bend = (x, from, to, kind) => line(`M${x} ${from}C${x + gap / 2} ${from} ${x + gap / 2} ${to} ${x + gap - 9} ${to}h8`, kind);
  const lines = [
    ...left.ports.map((port) => bend(MARGIN + side, port.y, middle, port.kind)),
    ...(right?.ports ?? []).map((port) => bend(at.x + at.width, middle, port.y, port.kind)),
  ];
  return { parts: [...lines, ...left.parts, centre(at), ...(right?.parts ?? [])], width: room, height: bottom + MARGIN, scale: 1 };
}

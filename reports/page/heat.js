// Which cards are played when.

import { figure, plain } from "./chart.js";
import { count, number, playerName, span, whole } from "./format.js";
import { cardLink, code, controls, lead, live, menu, most, openCard, say, toggle, whose } from "./parts.js";
import { rowAxis, trusted } from "./plots.js";
import { colour } from "./theme.js";

/** @typedef {import("./sim.js").CardsByTurn} CardsByTurn */
/** @typedef {ReturnType<typeof rowsOf>[0]} Row */

/** The most cards at first sight. */
const FEW = 40;

/**
 * @param {CardsByTurn} heat
 * @param {number[]} columns
 */
function rowsOf(heat, columns) {
  return heat.cards.map(({ id, first, plays }) => {
    const total = plays.reduce((sum, it) => sum + it, 0);
    let sum = 0;
    const middle = first + plays.findIndex((it) => (sum += it) >= total / 2);
    const rates = columns.map((at) => (plays[at - first] ?? 0) / (heat.turns_played[at] || 1));
    return { id, total, rates, first, plays, middle: span(heat.from[middle], heat.to[middle]), peak: Math.max(...rates) };
  });
}

/**
 * @param {CardsByTurn} heat
 * @param {number[]} columns
 * @param {Row[]} rows
 * @param {boolean} isShared Whether all cards have one scale.
 * @param {string} whose
 */
function chart(heat, columns, rows, isShared, whose) {
  const turns = columns.map((at) => span(heat.from[at], heat.to[at]));
  const edges = [heat.from[columns[0]] - 0.5, ...columns.map((at) => heat.to[at] + 0.5)];
  const top = Math.max(...rows.map((row) => row.peak)) || 1;
  const often = (/** @type {number} */ rate) => `${number(rate * 100)} in 100 turns`;
  return figure({
    title: "When each card is played",
    whose,
    about: "Early cards are at the top, and a blank means no play. Runs drop out as they end. Click a row to see its card.",
    height: 110 + rows.length * 16,
    plot(width) {
      const ticktext = isShared ? ["rare", often(top)] : ["rare", width < 500 ? "peak" : "its busiest turn"];
      const colorbar = { orientation: "h", thickness: 8, lenmode: "pixels", len: 170, x: 0.5, y: 1, yanchor: "bottom", ypad: 8, outlinewidth: 0, tickvals: [0, 1], ticktext, tickangle: 0 };
      const trace = {
        type: "heatmap",
        x: edges,
        y: [-0.5, ...rows.map((_, at) => at + 0.5)],
        // On one scale, a root keeps the rare cards from vanishing beside the common.
        z: rows.map((row) => row.rates.map((rate) => (rate === 0 ? null : isShared ? Math.sqrt(rate / top) : rate / row.peak))),
        zmin: 0,
        zmax: 1,
        ygap: 1,
        colorscale: [0, 1, 2, 3, 4].map((step) => [step / 4, colour(`ramp-${step}`)]),
        colorbar,
        text: rows.map(({ id, rates }) => {
          const name = plain(id);
          return rates.map((rate, at) => `${name}, turn ${turns[at]}<br>played ${often(rate)}`);
        }),
        hoverinfo: "text",
        hoverongaps: false,
      };
      const ticks = /** @type {const} */ ("");
      const yaxis = { ...rowAxis(rows.map((row) => row.id), width), ticks, tickfont: { size: 11, color: colour("ink") } };
      const xaxis = { title: { text: "Turn", standoff: 24 }, showgrid: false, ticks, ...(columns.length < 9 && { dtick: 1 }) };
      // Plotly's own types know no heat map's rows of text.
      return { traces: [/** @type {any} */ (trace)], layout: { xaxis, yaxis, margin: { l: 8, r: 14, t: 48, b: 48 } } };
    },
    numbers: () => ({
      head: ["Plays on turn", ...heat.from.map((from, at) => span(from, heat.to[at]))],
      rows: [
        ["Turns played", ...heat.turns_played.map(whole)],
        ...rows.map(({ id, first, plays }) => [cardLink(id), ...heat.from.map((_, at) => whole(plays[at - first] ?? 0))]),
      ],
    }),
    onClick: (point) => openCard(rows[Math.round(Number(point.y))]?.id),
  });
}

/**
 * @param {import("./sim.js").Sim[]} sims
 * @param {number} player
 */
export function heat(sims, player) {
  const { details } = sims[player];
  const who = playerName(sims[player].player);
  if (!details?.cards_by_turn.cards.length) return [lead(`No card was played in the runs of ${who}.`)];
  const heat = details.cards_by_turn;
  const lasting = heat.turns_played.map((turns, at) => turns / (heat.to[at] - heat.from[at] + 1));
  const first = Math.min(...heat.cards.map((it) => it.first), 1);
  const columns = [...heat.from.keys()].slice(first, Math.max(first + 1, trusted(lasting)));
  const all = rowsOf(heat, columns);
  const common = new Set(all.toSorted((a, b) => b.total - a.total).slice(0, FEW));
  const view = { isAll: all.length <= FEW * 1.5, isShared: false };
  const { node, refresh } = live(() => [
    chart(heat, columns, view.isAll ? all : all.filter((it) => common.has(it)), view.isShared, whose([sims[player]], details.runs)),
  ]);
  const set = (/** @type {keyof typeof view} */ key) => (/** @type {number} */ index) => {
    view[key] = index === 1;
    refresh();
  };
  const [early, late] = [0, -1].map((at) => all.filter((it) => common.has(it)).at(at) ?? all[0]);
  const every = heat.left_out > 0 ? `the ${all.length} most played, of ${whole(all.length + heat.left_out)}` : `all ${count(all.length, "played card")}`;
  return [
    lead(
      say`For ${who}, ${code(most(all, (it) => it.total).id)} is the card that is played most.`,
      early.middle !== late.middle && say`${code(early.id)} comes early, around turn ${early.middle}, and ${code(late.id)} late, around turn ${late.middle}.`,
    ),
    controls(
      toggle("Shade by", ["Each card’s timing", "How often"], 0, set("isShared")),
      !view.isAll && menu("Show", [`the ${FEW} most played`, every], set("isAll")),
    ),
    node,
  ];
}

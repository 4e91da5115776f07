// The order in which objectives fall, and the waits between them.

import { figure, plain } from "./chart.js";
import { PERCENT_HEADS, percentCells } from "./clock.js";
import { el } from "./dom.js";
import { count, number, rate, span, whole, within } from "./format.js";
import { code, note, table, whose } from "./parts.js";
import { axis, faint, rowAxis, rowsHeight, series } from "./plots.js";

/** @typedef {import("./sim.js").Sim} Sim */

/** @param {Sim[]} sims */
export function gaps(sims) {
  const all = sims[0].objectives.map(({ id }, at) => ({ id, gaps: sims.map((sim) => sim.objectives[at].gap) }));
  const measured = all.filter((it) => it.gaps.some((gap) => gap?.runs));
  if (measured.length === 0) return null;
  const rows = measured.slice(0, 24);
  /** @type {(sim: Sim, at: number) => import("./chart.js").Trace[]} */
  const ranges = (sim, at) => {
    const lane = (0.7 * (at - (sims.length - 1) / 2)) / sims.length;
    const points = rows.flatMap(({ id, gaps: { [at]: gap } }, row) => (gap?.runs ? [{ id, gap, y: row + lane }] : []));
    const tips = points.map(({ id, gap }) => `${plain(id)}, ${plain(sim.player)}<br>typically ${number(gap.p50)}; 8 in 10 runs wait ${span(gap.p10, gap.p90)}`);
    const [x, y] = [points.flatMap(({ gap }) => [gap.p10, gap.p90, null]), points.flatMap(({ y }) => [y, y, null])];
    return [
      { type: "scatter", mode: "lines", x, y, line: { color: faint(series(at), 0.3), width: 9 }, hoverinfo: "skip", showlegend: false },
      {
        type: "scatter",
        mode: "markers",
        name: sim.player,
        x: points.map((it) => it.gap.p50),
        y: points.map((it) => it.y),
        marker: { color: series(at), size: 10, symbol: at },
        hovertext: tips,
        hoverinfo: "text",
      },
    ];
  };
  return figure({
    title: "The wait since the objective before",
    whose: whose(sims, sims[0].runs),
    about: "The dot is the typical wait, and the band holds 8 in 10 of the runs that met another objective first.",
    height: rowsHeight(rows.length, sims.length),
    plot: (width) => ({
      traces: sims.flatMap(ranges),
      layout: { showlegend: sims.length > 1, xaxis: axis("Turns", { rangemode: "tozero" }), yaxis: rowAxis(rows.map((it) => it.id), width) },
    }),
    numbers: () => ({
      head: ["Objective", "Player", "Runs", "Average", ...PERCENT_HEADS],
      words: 2,
      rows: measured.flatMap(({ id, gaps }) =>
        gaps.flatMap((gap, at) => (gap?.runs ? [[id, sims[at].player, whole(gap.runs), within(gap.mean, gap.mean_interval), ...percentCells(gap)]] : [])),
      ),
    }),
  });
}

/** @param {Sim} sim */
export function orders(sim) {
  const { order } = sim;
  if (!order) return null;
  const chain = (/** @type {string[][]} */ turns) =>
    turns.flatMap((ids, turn) => ids.flatMap((id, nth) => [nth ? " + " : turn > 0 && " → ", code(id)]));
  const rows = order.commonest.map((it) => [it.order.length ? chain(it.order) : "No objective", rate(it.runs, order.runs)]);
  const pairs = order.pairs.filter((it) => it.both_runs > 0).map((it) => [
    it.first,
    it.second,
    ...[it.before, it.together, it.after].map((part) => rate(part.runs, it.both_runs)),
  ]);
  const rest = order.orders_left_out > 0 && ` ${count(order.orders_left_out, "rarer order")} came up too.`;
  const unseen = order.objectives_left_out > 0 && ` This leaves out the last ${count(order.objectives_left_out, "objective")}.`;
  const head = ["This", "That", "This first", "Same turn", "That first"];
  return el(
    "div",
    { class: "panel" },
    el("h3", {}, "The order in which objectives fall"),
    note(`${whose([sim], order.runs)}.`, rest, unseen),
    table("The commonest orders", { head: ["Order", "Share of runs"], rows }, 5),
    pairs.length > 0 &&
      el("details", {}, el("summary", {}, "Which comes first, of the runs that meet both"), table("Pairs of objectives", { head, rows: pairs, words: 2 }, 24)),
  );
}

// How long runs last.

import { figure } from "./chart.js";
import { PERCENT_HEADS, inEitherUnit, longest, percentCells } from "./clock.js";
import { count, number, percent, playerName, span } from "./format.js";
import { grid, lead, tablePanel, whose } from "./parts.js";
import { axis, histogram, histogramRows, rising, shareAt, shares } from "./plots.js";

/** @typedef {import("./sim.js").Sim} Sim */

/** @param {Sim} sim */
function summary({ turns, player, outcomes, runs, turn_limit }) {
  const who = playerName(player);
  const cut = outcomes.turn_limit > 0 && `${percent(outcomes.turn_limit / runs)} of runs were cut off at turn ${number(turn_limit)}, and would have gone on.`;
  if (turns.p50 == null) return lead(`Most runs of ${who} outlast the limit.`, cut);
  const time = turns.minutes?.p50 ?? 0;
  const minutes = time > 0 ? `, or ${time < 1 ? "under a minute" : `about ${count(Math.round(time), "minute")}`} of play` : "";
  return lead(
    `${turns.min === turns.max ? "Every" : "A typical"} run of ${who} lasts ${count(turns.p50, "turn")}${minutes}.`,
    turns.p90 != null && turns.p10 !== turns.p90 && `Eight in ten last ${span(turns.p10, turns.p90)} turns, and the longest took ${number(turns.max)}.`,
    cut,
  );
}

/**
 * @param {Sim[]} sims
 * @param {number} player
 */
function inTurns(sims, player) {
  const sim = sims[player];
  const [from, to] = [Math.min(...sims.map((it) => it.turns.min)), longest(sims, "turn")];
  return figure({
    title: "Length of a run",
    whose: whose([sim], sim.runs),
    about: sim.outcomes.turn_limit > 0 ? "The last bar holds the runs that were cut off." : null,
    plot() {
      const { traces, layout } = histogram(player, sim.turns.bars, "Turns");
      // Players share one scale, so that their charts can be compared.
      const margin = 1 + (to - from) / 30;
      if (sims.length > 1) layout.xaxis = axis("Turns", { range: [from - margin, to + margin] });
      return { traces, layout };
    },
    numbers: () => ({ head: ["Turns", "Share of runs"], rows: histogramRows(sim.turns.bars) }),
  });
}

/** @param {Sim[]} sims */
function inMinutes(sims) {
  const curves = sims.flatMap(({ turns, player }, at) => (turns.minutes?.curve ? [{ curve: turns.minutes.curve, player, at }] : []));
  return figure({
    title: "Play time of a run",
    whose: whose(sims, sims[0].details?.runs ?? sims[0].runs),
    plot: () => ({
      traces: curves.flatMap((it) => rising(it.at, it.player, it.curve, longest(sims, "minute"), "minute")),
      layout: { showlegend: sims.length > 1, hovermode: "x", xaxis: axis("Minutes of play"), yaxis: shares("Runs that are over", 1) },
    }),
    numbers: () => ({
      head: ["Player", "By minute", "Runs that are over"],
      rows: curves.flatMap(({ curve, player }) => curve.at.map((at, nth) => [player, number(at), shareAt(curve, nth)])),
    }),
  });
}

/**
 * @param {Sim[]} sims
 * @param {number} player
 */
export function lengths(sims, player) {
  const timed = (/** @type {import("./clock.js").Unit} */ unit) => {
    const rows = sims.map(({ player, turns }) => [player, ...percentCells(unit === "turn" ? turns : turns.minutes)]);
    const about = `${whose(sims, sims[0].runs)}. A dash means that the limit of turns came first.`;
    const charts = unit === "turn" ? sims.map((_, at) => inTurns(sims, at)) : inMinutes(sims);
    return [grid(charts), tablePanel(`By which ${unit} is a run over?`, about, { head: ["Player", ...PERCENT_HEADS], rows })];
  };
  return [summary(sims[player]), ...inEitherUnit("lengths", sims[player], timed)];
}

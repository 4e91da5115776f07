// The charts of one quality.

import { figure, plain } from "./chart.js";
import { count, number, percent, playerName, shareWithin, span, whole, within } from "./format.js";
import { cardLink, grid, openCard, whose } from "./parts.js";
import { axis, fan, fanNumbers, histogram, histogramRows, playerLine, rowAxis, rowBars, rowsHeight, series, shareAt, shares, steps, trusted } from "./plots.js";
import { colour } from "./theme.js";

/** @typedef {import("./sim.js").Sim} Sim */
/** @typedef {import("./sim.js").Numeric} Numeric */
/** @typedef {import("./sim.js").Listed} Listed */
/** @typedef {{sims: Sim[], player: number, whose: string, all: import("./sim.js").Qualities, turns: number[]}} Scene */

const LASTING = "Runs drop out as they end.";

/**
 * @param {string} name
 * @param {number | null} value
 * @param {import("./sim.js").Bound} bound
 */
function atBound(name, value, bound) {
  if (!bound?.ever.runs) return "";
  const { time, ever } = bound;
  const spent = shareWithin(time.mean, ...(time.interval ?? [time.mean, time.mean]));
  return `It sits at its ${name}, ${number(value)}, for ${spent} of a run, and touches it in ${shareWithin(ever.share, ...ever.interval)} of runs. `;
}

/** @param {Numeric | Listed} quality */
function flowsHeight({ sources, sinks }) {
  return rowsHeight(0) + 22 * (sources.length + sinks.length);
}

/**
 * The typical run of each other player.
 * @param {Scene} scene
 * @param {string} id
 */
function rivals({ sims, player }, id) {
  return sims.flatMap((sim, at) => {
    const all = sim.details?.qualities;
    const same = all?.items.find((it) => it.id === id);
    if (at === player || !all || same?.kind !== "number") return [];
    const [x, y] = [all.turns.slice(0, trusted(all.runs)), same.bands.p50];
    return [playerLine(at, sim.player, { x, y, tips: x.map((_, nth) => `${plain(sim.player, 30)}: typically ${number(y[nth])}`) })];
  });
}

/**
 * @param {Scene} scene
 * @param {Numeric} quality
 */
function numeric(scene, quality) {
  const { id, bands, final } = quality;
  const grouped = quality.resolution > 0 ? ` Values are grouped in steps of ${number(quality.resolution)}.` : "";
  const course = figure({
    title: `${id}, turn by turn`,
    whose: scene.whose,
    about: atBound("lowest", quality.min, quality.at_min) + atBound("highest", quality.max, quality.at_max) + LASTING + grouped,
    height: 300,
    plot() {
      const [own, others] = [fan(scene.player, scene.turns, bands), rivals(scene, id)];
      if (others.length > 0) own[own.length - 1].name = scene.sims[scene.player].player;
      const end = Math.max(...[...own, ...others].map((it) => Number(it.x?.at(-1) ?? 0)));
      return { traces: [...own, ...others], layout: { showlegend: true, hovermode: "x", xaxis: steps("Turn", 0, end), yaxis: axis(plain(id, 30)) } };
    },
    numbers: () => fanNumbers(scene.all, bands),
  });
  const ending = figure({
    title: `${id} when the run ends`,
    whose: scene.whose,
    about: `Typically ${within(final.p50, final.p50_interval)}, and ${span(final.p10, final.p90)} in 8 runs of 10.`,
    height: Math.max(260, flowsHeight(quality)),
    plot: () => histogram(scene.player, final.bars, plain(id, 30)),
    numbers: () => ({ head: [id, "Share of runs"], rows: histogramRows(final.bars) }),
  });
  return [course, ending];
}

/**
 * @param {Scene} scene
 * @param {Listed} quality
 */
function listed({ whose, turns, all, player }, quality) {
  const { id, values, final } = quality;
  const rest = quality.values_left_out > 0 ? ` This leaves out ${count(quality.values_left_out, "value")}.` : "";
  /** @type {(name: string, at: number) => import("./chart.js").Trace} */
  const layer = (name, at) => ({
    type: "scatter",
    mode: "lines",
    stackgroup: "all",
    name,
    x: turns,
    y: quality.shares[at].slice(0, turns.length),
    line: { width: 1, color: colour("panel") },
    fillcolor: series(quality.kind === "flag" ? player : at),
    // There are eight colours, so later values are hatched too.
    fillpattern: { shape: at < 8 ? "" : "/" },
    hovertext: turns.map((_, nth) => `${plain(name, 30)}: ${percent(quality.shares[at][nth])} ± ${percent(all.margin[nth])}`),
    hoverinfo: "text",
  });
  const course = figure({
    title: `${id}, turn by turn`,
    whose,
    about: LASTING + rest,
    height: 300,
    plot: () => ({
      traces: quality.kind === "flag" ? [layer(values[1], 1)] : values.map(layer),
      layout: { showlegend: true, hovermode: "x", xaxis: steps("Turn", 0, turns.at(-1) ?? 0), yaxis: shares("Share of runs", 1) },
    }),
    numbers: () => ({
      head: ["Turn", "Runs", ...values, "Give or take"],
      rows: all.turns.map((turn, at) => [whole(turn), whole(all.runs[at]), ...quality.shares.map((row) => percent(row[at])), percent(all.margin[at])]),
    }),
  });
  const points = values.map((name, at) => ({ value: final.share[at], low: final.low[at], high: final.high[at], tip: `${plain(name)}: ${shareAt(final, at)}` }));
  const ending = figure({
    title: `${id} when the run ends`,
    whose,
    height: rowsHeight(values.length),
    plot: (width) => ({ traces: [rowBars(points, series(player))], layout: { xaxis: shares("Share of runs"), yaxis: rowAxis(values, width) } }),
    numbers: () => ({ head: [id, "Share of runs"], rows: values.map((name, at) => [name, shareAt(final, at)]) }),
  });
  return [course, ending];
}

/**
 * @param {Scene} scene
 * @param {Numeric | Listed} quality
 */
function flows({ whose, sims, player }, quality) {
  const signed = (/** @type {number} */ sign) => (/** @type {import("./sim.js").Flow} */ flow) => {
    const [low, high] = (flow.interval ?? [flow.per_run, flow.per_run]).map((it) => it * sign).sort((a, b) => a - b);
    const [name, value] = [flow.card ?? (flow.chapter ? `chapter ${flow.chapter}` : `the deck’s ${flow.key ?? "own rules"}`), flow.per_run * sign];
    return { card: flow.card, name, value, low, high, tip: `${plain(name)}: ${within(value, [low, high])} a run` };
  };
  const rows = [...quality.sources.map(signed(1)), ...quality.sinks.map(signed(-1)).reverse()];
  if (rows.length === 0) return null;
  const more = quality.sources_left_out + quality.sinks_left_out;
  const [up, down] = quality.kind === "flag" ? ["sets", "clears"] : ["raises", "lowers"];
  const lopsided = quality.sinks.length === 0 ? `Nothing ${down} it for ${playerName(sims[player].player)}. ` : "";
  return figure({
    title: `What ${up} and ${down} ${quality.id}`,
    whose,
    about: `${lopsided}${more > 0 ? `This leaves out ${count(more, "smaller one")}. ` : ""}Click a bar to see its card.`,
    height: flowsHeight(quality),
    plot: (width) => ({
      traces: [rowBars(rows, rows.map((it) => series(it.value > 0 ? 0 : 4)))],
      layout: { xaxis: axis("Change in an average run", { zeroline: true }), yaxis: rowAxis(rows.map((it) => it.name), width) },
    }),
    numbers: () => ({ head: ["Card", "Change in a run"], rows: rows.map((it) => [it.card ? cardLink(it.card) : it.name, within(it.value, [it.low, it.high])]) }),
    onClick: (point) => openCard(rows[point.pointIndex].card),
  });
}

/**
 * @param {Sim[]} sims
 * @param {number} player
 * @param {Numeric | Listed} quality
 */
export function qualityCharts(sims, player, quality) {
  const { details } = sims[player];
  if (!details) return [];
  const all = details.qualities;
  const scene = { sims, player, all, whose: whose([sims[player]], details.runs), turns: all.turns.slice(0, trusted(all.runs)) };
  const [course, ending] = quality.kind === "number" ? numeric(scene, quality) : listed(scene, quality);
  return [course, grid(ending, flows(scene, quality))];
}

// How runs end.

import { figure, plain } from "./chart.js";
import { capital, count, percent, playerName, rate, wilson } from "./format.js";
import { code, lead, most, say, whose } from "./parts.js";
import { rowAxis, rowBars, rowsHeight, series, shares } from "./plots.js";
import { colour } from "./theme.js";

/** @typedef {import("./sim.js").Sim} Sim */

/** The most endings in the chart. Its table has them all. */
const ROWS = 40;

/**
 * Each way to stop, with its runs for each player.
 * @param {Sim[]} sims
 */
function outcomes(sims) {
  const total = (/** @type {{runs: number[]}} */ row) => row.runs.reduce((sum, it) => sum + it);
  const endings = sims[0].endings.map(({ id, bad }, at) => ({
    name: bad ? `${id} (bad)` : id,
    hue: bad ? 4 : 0,
    runs: sims.map((sim) => sim.endings[at].runs),
  })).filter((row, at) => !sims[0].endings[at].implied || total(row) > 0);
  const stop = (/** @type {string} */ name, /** @type {(sim: Sim) => number} */ runs) => ({ name, hue: 7, runs: sims.map(runs) });
  const stops = [
    stop("The story finished", (sim) => sim.outcomes.ended - sim.endings.reduce((sum, it) => sum + it.runs, 0)),
    stop("Nothing left to pick", (sim) => sim.outcomes.dead_end),
    stop("Cut off at the limit", (sim) => sim.outcomes.turn_limit),
    stop("Stopped on an error", (sim) => sim.outcomes.error),
  ];
  return { endings: endings.sort((a, b) => total(b) - total(a)), stops: stops.filter((it) => total(it) > 0) };
}

/** @param {Sim} sim */
function summary({ endings: all, outcomes, runs, player, turn_limit }) {
  const endings = all.filter((it) => !it.implied || it.runs > 0 || all.length === 1);
  const reached = endings.filter((it) => it.runs > 0);
  const unended = [
    outcomes.dead_end > 0 && `${percent(outcomes.dead_end / runs)} of runs stop with nothing left to pick.`,
    outcomes.turn_limit > 0 && `${percent(outcomes.turn_limit / runs)} of runs are still going after ${count(turn_limit, "turn")}.`,
    outcomes.error > 0 && `${percent(outcomes.error / runs)} of runs stop on an error.`,
  ];
  if (endings.length === 0) return lead(`This deck names no endings, so this is how the runs of ${playerName(player)} stop.`, ...unended);
  const who = capital(playerName(player));
  if (reached.length === 0) return lead(`${who} reached no ending.`, ...unended);
  const [top, rarest] = [most(reached, (it) => it.runs), most(reached, (it) => -it.runs)];
  const bad = endings.reduce((sum, it) => sum + (it.bad ? it.runs : 0), 0);
  const least = top !== rarest && say`, and least often in ${code(rarest.id)} (${percent(rarest.runs / runs)})`;
  return lead(
    say`${who} ${reached.length > 1 ? "most often ends" : "ends"} in ${code(top.id)} (${percent(top.runs / runs)} of runs)${least}.`,
    bad > 0 && `${percent(bad / runs)} of runs end badly.`,
    reached.length < endings.length && `${count(endings.length - reached.length, "ending")} came up in no run.`,
    ...unended,
  );
}

/**
 * @param {Sim[]} sims
 * @param {number} player
 */
export function endings(sims, player) {
  const { endings, stops } = outcomes(sims);
  const rows = [...endings.slice(0, ROWS), ...stops];
  const isAlone = sims.length === 1;
  const bars = (/** @type {Sim} */ sim, /** @type {number} */ at) => {
    const points = rows.map(({ name, runs }) => {
      const [low, high] = wilson(runs[at], sim.runs);
      return { value: runs[at] / sim.runs, low, high, tip: `${plain(name)}<br>${plain(sim.player)}: ${rate(runs[at], sim.runs)}` };
    });
    return { points, trace: rowBars(points, isAlone ? rows.map((row) => series(row.hue)) : series(at), sim.player) };
  };
  const chart = figure({
    title: "How runs end",
    whose: whose(sims, sims[0].runs),
    about: endings.length > ROWS ? `The ${ROWS} commonest of ${count(endings.length, "ending")}. “Numbers” has them all.` : null,
    height: rowsHeight(rows.length, sims.length),
    plot(width) {
      const all = sims.map(bars);
      const top = Math.max(...all.flatMap((it) => it.points.map((point) => point.high)));
      const labels = all[0].points.map(({ value, high }, y) => ({ x: high, y, text: percent(value) }));
      const style = { xanchor: /** @type {const} */ ("left"), xshift: 4, showarrow: false, font: { color: colour("ink") } };
      const xaxis = { ...shares("Share of runs"), range: [0, top * (isAlone ? 1.04 + 110 / width : 1.03)] };
      const annotations = isAlone ? labels.map((it) => ({ ...it, ...style })) : [];
      const yaxis = rowAxis(rows.map((row) => row.name), width);
      return { traces: all.map((it) => it.trace), layout: { showlegend: !isAlone, bargap: 0.3, xaxis, yaxis, annotations } };
    },
    numbers: () => ({
      head: ["Ending", ...sims.map((sim) => sim.player)],
      rows: [...endings, ...stops].map((row) => [row.name, ...sims.map((sim, at) => rate(row.runs[at], sim.runs))]),
    }),
  });
  return [summary(sims[player]), chart];
}

// When each objective and ending falls.

import { figure, plain } from "./chart.js";
import { PERCENT_HEADS, inEitherUnit, longest, percentCells } from "./clock.js";
import { el } from "./dom.js";
import { capital, number, percent, playerName, rate, span, within } from "./format.js";
import { gaps, orders } from "./order.js";
import { code, grid, inBatches, lead, most, say, tablePanel, whose } from "./parts.js";
import { axis, faint, rising, rowAxis, rowsHeight, series, settledAt, shareAt, shares, steps } from "./plots.js";
import { colour } from "./theme.js";

/** @typedef {import("./sim.js").Sim} Sim */
/** @typedef {import("./clock.js").Unit} Unit */
/** @typedef {import("./sim.js").Goal & {kind: string, met: number, sim: Sim}} Goal */

/** @type {[import("./sim.js").Timeliness, string, () => string][]} */
const TIMELINESS = [
  ["early", "early", () => series(5)],
  ["on_time", "on time", () => colour("good")],
  ["late", "late", () => series(1)],
  ["never", "never", () => faint(series(7), 0.45)],
  ["cut_off", "cut off too soon to tell", () => series(3)],
];

/**
 * @param {Sim} sim
 * @returns {Goal[]}
 */
function goalsOf(sim) {
  return [
    ...sim.objectives.map((it) => ({ ...it, kind: "objective", met: it.met_runs, sim })),
    ...sim.endings.map((it) => ({ ...it, kind: "ending", met: it.runs, sim })),
  ];
}

/**
 * @param {Goal} goal
 * @param {Unit} unit
 */
function timing(goal, unit) {
  return unit === "turn" ? { ...goal, mean: goal.mean_turn, mean_interval: goal.mean_turn_interval } : goal.minutes;
}

/**
 * @param {Goal} goal
 * @param {Unit} unit
 */
function story(goal, unit) {
  const { p50 = null, p90 = null, mean = null } = timing(goal, unit) ?? {};
  const ever = percent(goal.met / goal.sim.runs);
  if (goal.met === 0) return "no run gets there.";
  if (p50 == null) return `${ever} of runs get there, on average at ${unit} ${number(mean)}.`;
  const tenth = p90 == null ? `${ever} in the end` : `9 in 10 by ${unit} ${number(p90)}`;
  return `half of runs get there by ${unit} ${number(p50)}, and ${tenth}.`;
}

/** @param {Goal[]} goals */
function summary(goals) {
  const who = playerName(goals[0].sim.player);
  const all = goals.flatMap((goal) => (goal.window ? [{ goal, window: goal.window }] : []));
  // Endings shut each other out, so it says little that one of them seldom comes.
  const aimed = all.filter((it) => it.goal.kind === all[0].goal.kind);
  if (aimed.length === 0) {
    const objectives = goals.filter((it) => it.kind === "objective" && it.p50 != null);
    const goal = objectives.length ? most(objectives, (it) => it.p50 ?? 0) : most(goals, (it) => it.met);
    const which = objectives.length ? "the last objective that most runs meet is" : "the goal that most runs come to is";
    const hint = say`Give a goal a ${code("window")} to see how often it is on time.`;
    if (goal.met === 0) return lead(`No run of ${who} comes to an objective or an ending.`);
    return lead(say`For ${who}, ${which} ${code(goal.id)}: ${story(goal, "turn")}`, hint);
  }
  const best = most(aimed, (it) => it.window.on_time.share);
  const { goal, window } = most(aimed, (it) => -it.window.on_time.share);
  const miss = most(TIMELINESS.filter(([key]) => key !== "on_time"), ([key]) => window[key].share);
  const missed = window[miss[0]].runs > 0 && `, and ${miss[0] === "never" ? "never comes" : miss[1]} in ${percent(window[miss[0]].share)}`;
  const keeps = best.goal !== goal && say`${code(best.goal.id)} keeps its window best: ${percent(best.window.on_time.share)} of runs are on time. `;
  return lead(say`For ${who}, ${keeps}${code(goal.id)} is on time in ${keeps && "only "}${percent(window.on_time.share)} of runs${missed}.`);
}

/**
 * @param {Goal[]} each One goal, for each player.
 * @param {number} player
 * @param {Unit} unit
 */
function curve(each, player, unit) {
  const [goal, sims] = [each[player], each.map((it) => it.sim)];
  const curves = each.map((it) => timing(it, unit)?.curve ?? { at: [], share: [], low: [], high: [] });
  const window = unit === "turn" ? goal.window : null;
  const last = longest(sims, unit);
  const end = Math.min(last, Math.max(...curves.map(settledAt), window?.to ?? 0) * 2 || last);
  const said = story(goal, unit);
  return figure({
    title: `${capital(goal.kind)}: ${goal.id}`,
    whose: whose(sims, goal.sim.runs),
    about: sims.length > 1 ? `For ${playerName(goal.sim.player)}, ${said}` : capital(said),
    height: sims.length > 1 ? 250 : 220,
    plot() {
      const traces = curves.flatMap((it, at) => rising(at, sims[at].player, it, last, unit));
      const right = Math.max(end, window ? Math.min(window.to + 1, Math.max(2 * end, window.from + 2)) : 0);
      /** @type {import("./chart.js").Layout} */
      const layout = {
        showlegend: sims.length > 1,
        hovermode: "x",
        xaxis: unit === "turn" ? steps("Turn", 0, right) : axis("Minutes of play", { range: [0, right || 1], showgrid: false }),
        yaxis: shares("Runs that got there", goal.kind === "objective" || each.every((it) => !it.met) ? 1 : undefined),
      };
      if (window) {
        const [x0, x1, good] = [window.from, Math.min(window.to, right), colour("good")];
        const line = { width: x0 === x1 ? 2 : 0, color: good };
        layout.shapes = [{ type: "rect", layer: "below", x0, x1, yref: "paper", y0: 0, y1: 1, fillcolor: faint(good, 0.12), line }];
        const text = `window ${span(window.from, window.to)}`;
        const xanchor = x0 > 0.75 * right ? "right" : "left";
        layout.annotations = [{ text, x: x0, xanchor, yref: "paper", y: 1, yanchor: "top", showarrow: false, font: { color: good, size: 11 } }];
      }
      return { traces, layout };
    },
    numbers: () => ({
      head: ["Player", `By ${unit}`, "Runs that got there"],
      rows: curves.flatMap((it, nth) => it.at.map((at, point) => [sims[nth].player, number(at), shareAt(it, point)])),
    }),
  });
}

/**
 * @param {Goal[][]} goals
 * @param {Sim[]} sims
 */
function timeliness(goals, sims) {
  const all = goals.flat().flatMap(({ id, kind, window, sim }) => (window ? [{ id: kind === "ending" ? `${id} (ending)` : id, window, sim }] : []));
  if (all.length === 0) return null;
  const rows = all.slice(0, Math.ceil(36 / sims.length) * sims.length);
  // With several players, each goal has a row of its own as a heading.
  const headed = sims.length > 1;
  const labels = rows.flatMap(({ id, sim }) => (!headed ? [id] : sim === sims[0] ? [id, sim.player] : [sim.player]));
  const lines = rows.map((_, at) => (headed ? at + 1 + Math.floor(at / sims.length) : at));
  const yaxis = (/** @type {number} */ width) => {
    const own = rowAxis(labels, width);
    return { ...own, ticktext: own?.ticktext?.map((text, at) => (lines.includes(at) ? text : `<b>${text}</b>`)) };
  };
  const name = (/** @type {typeof all[0]} */ it) => (sims.length > 1 ? `${it.id} · ${it.sim.player}` : it.id);
  const kinds = TIMELINESS.filter(([key]) => key !== "cut_off" || all.some((it) => it.window.cut_off.runs > 0));
  return figure({
    title: "Early, on time or late",
    whose: whose(sims, sims[0].runs),
    about: `Each goal against the window of turns that the deck sets for it.${rows.length < all.length ? " “Numbers” has the rest." : ""}`,
    height: rowsHeight(labels.length) + 24 - (headed ? 7 * labels.length : 0),
    plot: (width) => ({
      traces: kinds.map(([key, label, hue]) => ({
        type: "bar",
        orientation: "h",
        name: label,
        x: rows.map((it) => it.window[key].share),
        y: lines,
        marker: { color: hue(), line: { color: colour("panel"), width: 1 } },
        text: rows.map(({ window }) => (window[key].share * (width - 170) > 38 ? `${Math.min(window[key].share < 1 ? 99 : 100, Math.round(window[key].share * 100))}%` : "")),
        textposition: "inside",
        insidetextanchor: "middle",
        textangle: 0,
        textfont: key === "never" ? { color: colour("ink") } : {},
        hovertext: rows.map((it) => `${plain(name(it))}, window ${span(it.window.from, it.window.to)}<br>${label}: ${rate(it.window[key].runs, it.sim.runs)}`),
        hoverinfo: "text",
      })),
      layout: { barmode: "stack", bargap: 0.25, showlegend: true, xaxis: shares("Share of runs", 1 / 1.03), yaxis: yaxis(width) },
    }),
    numbers: () => ({
      head: ["Goal", "Window", ...kinds.map((it) => capital(it[1]))],
      rows: all.map((it) => [name(it), span(it.window.from, it.window.to), ...kinds.map(([key]) => rate(it.window[key].runs, it.sim.runs))]),
    }),
  });
}

/**
 * @param {Goal[][]} goals
 * @param {Sim[]} sims
 * @param {Unit} unit
 */
function percentiles(goals, sims, unit) {
  const several = sims.length > 1;
  const rows = goals.flat().map((goal) => [
    el("span", { class: goal.sim !== sims[0] && "unseen" }, goal.id, el("small", {}, ` ${goal.kind}`)),
    ...(several ? [goal.sim.player] : []),
    rate(goal.met, goal.sim.runs),
    within(timing(goal, unit)?.mean ?? null, timing(goal, unit)?.mean_interval ?? null),
    ...percentCells(timing(goal, unit)),
  ]);
  const about = `${whose(sims, sims[0].runs)}. Runs that never get there count too, so a dash means that too few ever do. At “9 in 10”, the unlucky tenth is still waiting.`;
  const head = ["Goal", ...(several ? ["Player"] : []), "Ever", "Average, if ever", ...PERCENT_HEADS];
  return tablePanel(`By which ${unit}?`, about, { head, rows, words: several ? 2 : 1 });
}

/**
 * @param {Sim[]} sims
 * @param {number} player
 */
export function pacing(sims, player) {
  const byPlayer = sims.map(goalsOf);
  if (byPlayer[0].length === 0) {
    return [lead(say`This deck has no ${code("objectives")} or ${code("endings")}. Name one, and this section shows when players get there.`)];
  }
  const goals = byPlayer[0].map((_, at) => byPlayer.map((all) => all[at]));
  const timed = (/** @type {Unit} */ unit) => {
    const curves = grid();
    const drawn = goals.filter((each) => timing(each[0], unit)?.curve);
    const more = inBatches(curves, drawn, drawn.length <= 9 ? 9 : 6, (each) => curve(each, player, unit));
    curves.classList.add("small");
    return [curves, more, percentiles(goals, sims, unit)];
  };
  const sequence = [gaps(sims), orders(sims[player])].filter((it) => it !== null);
  return [summary(byPlayer[player]), timeliness(goals, sims), ...inEitherUnit("pacing", sims[player], timed), grid(sequence)];
}

// Draws the charts of a comparison, below the changes, which the file holds as plain HTML.

import { bar } from "./bar.js";
import { figure, plain } from "./chart.js";
import { unpack } from "./data.js";
import { prose } from "./dom.js";
import { capital, count, number, playerName, rate, wilson } from "./format.js";
import { grid, inBatches, lead, live, section } from "./parts.js";
import { rising, rowAxis, rowBars, rowsHeight, series, settledAt, shareAt, shares, steps } from "./plots.js";
import { onPlayer, player } from "./state.js";
import { colour } from "./theme.js";

/** @typedef {import("./sim.js").Curve} Curve */
/** @typedef {{old: number | null, new: number | null, counts: number[]}} Rates */
/** @typedef {Rates & {id: string, kind: string, curves: Curve[]}} Goal */
/** @typedef {{id: string, kind: string, code: string, message: string, turn: number | null, player: string}} Change */
/** @typedef {{player: string, goals: Goal[], stops: (Rates & {code: string})[], lengths: Curve[]}} Player */
/** @typedef {{runs: number, turn_limit: number, changes: Change[], players: Player[]}} Compared */

/** The most endings in the chart. Its table has them all. */
const ROWS = 40;

/** The new deck has the first colour and the solid line, as the one deck of a report does. */
const SIDES = [
  { name: "Old", key: /** @type {const} */ ("old"), look: 1 },
  { name: "New", key: /** @type {const} */ ("new"), look: 0 },
];

/** @type {Record<string, string>} */
const STOPS = { "dead-end": "Nothing left to pick", "run-error": "Stopped on an error", unfinished: "Cut off at the limit" };

/**
 * @param {Compared} compared
 * @param {Player} who
 */
function whose(compared, who) {
  return `${capital(playerName(who.player))}, ${count(compared.runs, "run")} of each deck`;
}

/**
 * @param {Compared} compared
 * @param {Player} who
 */
function endings(compared, who) {
  const { runs } = compared;
  const total = (/** @type {Rates} */ it) => it.counts[0] + it.counts[1];
  const ended = who.goals.filter((it) => it.kind === "ending").sort((a, b) => total(b) - total(a));
  const stops = who.stops.filter((it) => total(it) > 0).map((it) => ({ ...it, id: STOPS[it.code] }));
  const rows = [...ended.slice(0, ROWS), ...stops];
  const shown = (/** @type {Rates} */ row, /** @type {number} */ side) => (row[SIDES[side].key] == null ? "not in this deck" : rate(row.counts[side], runs));
  const bars = (/** @type {number} */ side) => {
    const points = rows.map((row) => {
      const [low, high] = row[SIDES[side].key] == null ? [0, 0] : wilson(row.counts[side], runs);
      return { value: row.counts[side] / runs, low, high, tip: `${plain(row.id)}<br>${SIDES[side].name}: ${shown(row, side)}` };
    });
    return rowBars(points, series(SIDES[side].look), SIDES[side].name);
  };
  return [
    figure({
      title: "How runs end",
      whose: whose(compared, who),
      about: ended.length > ROWS ? `The ${ROWS} commonest of ${count(ended.length, "ending")}. “Numbers” has them all.` : null,
      height: rowsHeight(rows.length, 2),
      plot: (width) => ({
        traces: [bars(0), bars(1)],
        layout: { showlegend: true, bargap: 0.3, xaxis: shares("Share of runs"), yaxis: rowAxis(rows.map((row) => row.id), width) },
      }),
      numbers: () => ({ head: ["Ending", "Old", "New"], rows: [...ended, ...stops].map((row) => [row.id, shown(row, 0), shown(row, 1)]) }),
    }),
  ];
}

/**
 * Both decks' curves in one chart.
 * @param {Compared} compared
 * @param {Player} who
 * @param {{title: string, axis: string, curves: Curve[], has: boolean[], changes: Change[]}} what
 */
function overlay(compared, who, { title, axis, curves, has, changes }) {
  const sides = SIDES.map((side, at) => ({ ...side, curve: curves[at] })).filter((_, at) => has[at]);
  const turn = changes.find((it) => it.turn != null)?.turn;
  // Once every run is over the curves stay level, and a little of that shows where they ended.
  const isCut = who.stops.some((it) => it.code === "unfinished" && (it.old || it.new));
  const last = isCut ? compared.turn_limit : Math.ceil(1.08 * Math.max(1, ...who.lengths.map((it) => it.at.at(-1) ?? 0)));
  const end = Math.min(last, Math.max(...curves.map(settledAt), turn ?? 0) * 1.25 || last);
  const said = changes.find((it) => it.turn != null) ?? changes[0];
  return figure({
    title,
    whose: whose(compared, who),
    about: said ? prose(`${capital(said.message)}.`) : "No change was found.",
    height: 250,
    plot: () => ({
      traces: sides.flatMap(({ look, name, curve }) => rising(look, name, curve, last, "turn")),
      layout: {
        showlegend: true,
        hovermode: "x",
        xaxis: steps("Turn", 0, end * 1.02),
        yaxis: shares(axis, curves.every((it) => it.at.length === 0) ? 1 : undefined),
        shapes: turn == null ? [] : [{ type: "line", layer: "below", x0: turn, x1: turn, yref: "paper", y0: 0, y1: 1, line: { color: colour("muted"), width: 1, dash: "dot" } }],
      },
    }),
    numbers: () => ({
      head: ["Deck", "By turn", axis],
      rows: sides.flatMap(({ name, curve }) => curve.at.map((at, point) => [name, number(at), shareAt(curve, point)])),
    }),
  });
}

/**
 * @param {Compared} compared
 * @param {Player} who
 */
function pacing(compared, who) {
  const own = compared.changes.filter((it) => it.player === who.player);
  // Of what has not moved, the objectives come first: an ending often falls on a single turn.
  const goals = [...who.goals].sort((a, b) => b.kind.localeCompare(a.kind)).map(({ id, kind, curves, ...rates }) => ({
    title: `${capital(kind)}: ${id}`,
    axis: "Runs that got there",
    curves,
    has: SIDES.map(({ key }) => rates[key] != null),
    changes: own.filter((it) => it.id === id && it.kind === kind),
  }));
  const changes = own.filter((it) => it.kind === "run" && ["pacing", "unfinished"].includes(it.code));
  const all = [...goals, { title: "Run length", axis: "Runs that are over", curves: who.lengths, has: [true, true], changes }];
  const rank = (/** @type {typeof all[0]} */ it) => (it.changes.length ? own.indexOf(it.changes[0]) : own.length);
  const charts = grid();
  charts.classList.add("small");
  const more = inBatches(charts, all.sort((a, b) => rank(a) - rank(b)), all.length <= 9 ? 9 : 6, (it) => overlay(compared, who, it));
  return [lead("The share of all runs that have got there by each turn, in both decks. What moved most comes first."), charts, more];
}

async function main() {
  /** @type {Compared} */
  const compared = await unpack("compare");
  document.getElementById("unscripted")?.remove();
  const drawing = Object.entries({ endings, pacing }).map(([id, build]) =>
    section(id, capital(id), (root) => {
      const { node, refresh } = live(() => build(compared, compared.players[player()]));
      root.append(node);
      onPlayer(refresh);
    }),
  );
  document.body.prepend(bar(compared.players.map((it) => it.player)));
  await Promise.all(drawing);
  // The browser looked for the section before it was there.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  document.body.dataset.ready = "true";
}

void main();

// Draws a sweep: a curve or a heat map for each figure, or the ranking of the knobs.

import { bar } from "./bar.js";
import { figure, plain } from "./chart.js";
import { unpack } from "./data.js";
import { capital, count, number, percent, playerName, rate, within } from "./format.js";
import { grid, inBatches, lead, section } from "./parts.js";
import { axis, band, faint, playerLine, rowAxis, rowBars, rowsHeight, series, shares } from "./plots.js";
import { colour } from "./theme.js";

/** @typedef {{name: string, value: number, values: number[]}} Knob */
/** @typedef {{label: string, unit: string, expected: number[] | null, moves: boolean}} Figure */
/** @typedef {{runs: number | null, value: number, interval: number[], change: number, change_interval: number[], clear: boolean}} Reading */
/** @typedef {{name: string, clear: boolean, points: number[]}} Rank */
/** @typedef {{runs: number, player: string, knobs: Knob[], figures: Figure[], points: {figures: Reading[]}[], ranking: Rank[] | null}} Sweep */

/** The most knobs in the chart of a ranking. Its table has them all. */
const ROWS = 30;
const UNLOADED = "the deck does not load";

/** @param {Sweep} sweep */
function whose(sweep) {
  return `${capital(playerName(sweep.player))}, ${count(sweep.runs, "run")} a point`;
}

/**
 * @param {Sweep} sweep
 * @param {Reading | undefined} reading
 */
function shown(sweep, reading) {
  if (!reading) return UNLOADED;
  return reading.runs == null ? within(reading.value, reading.interval) : rate(reading.runs, sweep.runs);
}

/** @param {Reading | undefined} reading */
function changed(reading) {
  if (!reading) return "–";
  const signed = (/** @type {number} */ it) => `${it > 0 ? "+" : ""}${number(reading.runs == null ? it : Math.round(it * 1e4) / 100)}`;
  const [low, high] = reading.change_interval;
  return low < high ? `${signed(reading.change)} (${signed(low)} to ${signed(high)})` : signed(reading.change);
}

/** @param {Figure} it */
function changeHead(it) {
  return it.unit === "share" ? "Change, in points" : "Change, in turns";
}

/**
 * @param {Figure} it
 * @param {string} mark How the chart shows what is expected.
 */
function about({ expected, moves }, mark) {
  const [least, most] = (expected ?? []).map((it) => percent(it).replace(".0%", "%"));
  const range = least === most ? least : least === "0%" ? `at most ${most}` : most === "100%" ? `at least ${least}` : `${least} to ${most}`;
  return [!moves && "It moves no more than noise could.", expected && `Expected: ${range}, ${mark}.`].filter(Boolean).join(" ");
}

/**
 * @param {Sweep} sweep
 * @param {number} at The figure's place.
 * @param {boolean} isLarge
 */
function curve(sweep, at, isLarge) {
  const [it, { name, value, values }] = [sweep.figures[at], sweep.knobs[0]];
  const readings = sweep.points.map((point) => point.figures.at(at));
  const [low, high] = [0, 1].map((end) => readings.map((reading) => reading?.interval[end] ?? null));
  const tips = values.map((x, nth) => `${plain(name, 30)} ${x}: ${shown(sweep, readings[nth])}`);
  return figure({
    title: capital(it.label),
    whose: whose(sweep),
    about: about(it, "in green"),
    height: isLarge ? 320 : 220,
    plot() {
      const line = playerLine(0, it.label, { x: values, y: readings.map((reading) => reading?.value ?? null), tips });
      const [least, most] = it.expected ?? [0, 0];
      // The nearer edge of what is expected stays in sight, however far off it is.
      const top = Math.min(1, 1.08 * Math.max(0.005, ...high.map(Number), least, least > 0 ? 0 : Math.min(most, 3 * Math.max(...high.map(Number)))));
      const good = colour("good");
      /** @type {Partial<import("plotly.js").Shape>[]} */
      const shapes = [{ type: "line", x0: value, x1: value, yref: "paper", y0: 0, y1: 1, line: { color: colour("muted"), width: 1, dash: "dot" } }];
      if (it.expected) shapes.push({ type: "rect", layer: "below", xref: "paper", x0: 0, x1: 1, y0: least, y1: most, fillcolor: faint(good, 0.1), line: { width: least === most ? 1.5 : 0, color: good } });
      const isFew = values[values.length - 1] - values[0] < 9 && values.every(Number.isInteger);
      const layout = {
        shapes,
        annotations: [{ text: "now", x: value, y: 1, yref: /** @type {const} */ ("paper"), yanchor: /** @type {const} */ ("bottom"), showarrow: false }],
        margin: { l: 8, r: 14, t: 22, b: 8 },
        hovermode: /** @type {const} */ ("x"),
        xaxis: axis(plain(name, 40), { showgrid: false, ...(isFew && { dtick: 1 }) }),
        yaxis: it.unit === "share" ? shares("Share of runs", top) : axis("Turns", { rangemode: "tozero" }),
      };
      const dotted = { ...line, mode: /** @type {const} */ ("lines+markers"), marker: { size: 5, color: series(0) }, cliponaxis: false };
      return { traces: [...band(values, low, high, faint(series(0), 0.22)), dotted], layout };
    },
    numbers: () => ({
      head: [name, it.unit === "share" ? "Share of runs" : "Turns", changeHead(it)],
      rows: values.map((x, nth) => [x === value ? `${x}, as now` : String(x), shown(sweep, readings[nth]), changed(readings[nth])]),
    }),
  });
}

/**
 * @param {Sweep} sweep
 * @param {number} at The figure's place.
 */
function heat(sweep, at) {
  const [it, [down, across]] = [sweep.figures[at], sweep.knobs];
  const cells = down.values.map((_, row) => across.values.map((_, column) => sweep.points[row * across.values.length + column].figures.at(at)));
  const values = cells.flat().flatMap((cell) => cell?.value ?? []);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const isExpected = (/** @type {Reading} */ cell) => it.expected != null && it.expected[0] <= cell.value && cell.value <= it.expected[1];
  const brief = (/** @type {number} */ value) => (it.unit === "share" ? (100 * value).toFixed(most < 0.1 ? 1 : 0) : number(value));
  // Noise must not be painted as a slope.
  const [zmin, zmax] = it.moves ? [least, most] : [0, 2 * most || 1];
  return figure({
    title: capital(it.label),
    whose: whose(sweep),
    about: `${it.unit === "share" ? "In % of runs." : "In turns."} ${about(it, "marked ✓")}`,
    height: 100 + Math.min(36 * down.values.length, 480),
    plot(width) {
      const trace = {
        type: "heatmap",
        z: cells.map((row) => row.map((cell) => cell?.value ?? null)),
        zmin,
        zmax,
        xgap: 1,
        ygap: 1,
        colorscale: [0, 1, 2, 3, 4].map((step) => [step / 4, colour(`ramp-${step}`)]),
        showscale: width < 34 * across.values.length + 60 || down.values.length > 24,
        colorbar: { thickness: 8, outlinewidth: 0, tickformat: it.unit === "share" ? "~%" : "" },
        text: cells.map((row, y) => row.map((cell, x) => `${plain(down.name, 30)} ${down.values[y]}, ${plain(across.name, 30)} ${across.values[x]}<br>${shown(sweep, cell)}`)),
        hoverinfo: "text",
      };
      const written = (/** @type {Reading} */ cell, /** @type {number} */ x, /** @type {number} */ y) => {
        const font = { size: 11, color: colour(cell.value - zmin > 0.62 * (zmax - zmin) ? "panel" : "ink") };
        return { x, y, text: brief(cell.value) + (isExpected(cell) ? "✓" : ""), font, showarrow: false };
      };
      const annotations = trace.showscale ? [] : cells.flatMap((row, y) => row.flatMap((cell, x) => (cell ? [written(cell, x, y)] : [])));
      const [x, y] = [across, down].map((knob) => knob.values.indexOf(knob.value));
      /** @type {Partial<import("plotly.js").Shape>[]} */
      const shapes = x < 0 || y < 0 ? [] : [{ type: "rect", x0: x - 0.5, x1: x + 0.5, y0: y - 0.5, y1: y + 0.5, line: { color: series(1), width: 3 } }];
      const side = (/** @type {Knob} */ { name, values }) => {
        const tickvals = [...values.keys()].filter((nth) => nth % Math.ceil(values.length / 12) === 0);
        return axis(plain(name, 30), { tickvals, ticktext: tickvals.map((nth) => String(values[nth])), ticks: "", showgrid: false, showline: false });
      };
      // Plotly's own types know no heat map's rows of text.
      return { traces: [/** @type {any} */ (trace)], layout: { annotations, shapes, xaxis: side(across), yaxis: side(down) } };
    },
    numbers: () => ({
      head: [`${down.name} ↓ ${across.name} →`, ...across.values.map(String)],
      rows: cells.map((row, y) => [String(down.values[y]), ...row.map((cell) => shown(sweep, cell))]),
    }),
  });
}

/**
 * @param {Sweep} sweep
 * @param {Rank[]} ranks
 */
function ranking(sweep, ranks) {
  const [it] = sweep.figures;
  const scale = it.unit === "share" ? 100 : 1;
  const all = ranks.map(({ clear, points }) => ({ clear, knob: sweep.knobs[points[0] / 2], ends: points.map((at) => sweep.points[at].figures.at(0)) }));
  const rows = all.slice(0, ROWS);
  const bars = (/** @type {number} */ end) => {
    const points = rows.map(({ knob, ends }) => {
      const [value, low, high] = [ends[end]?.change ?? 0, ...(ends[end]?.change_interval ?? [0, 0])].map((it) => scale * it);
      return { value, low, high, tip: `${plain(knob.name, 30)} from ${knob.value} to ${knob.values[end]}<br>${shown(sweep, ends[end])}<br>${changed(ends[end])}` };
    });
    return rowBars(points, series(1 - end), end ? "At its most" : "At its least");
  };
  const unclear = all.filter((row) => !row.clear).length;
  return figure({
    title: `What each knob does to ${it.label}`,
    whose: whose(sweep),
    about: [
      "Each is turned alone, to both ends of its range.",
      unclear > 0 && `The last ${unclear > 1 ? `${unclear} do` : "does"} no more than noise could.`,
      all.length > ROWS && `“Numbers” has all ${all.length}.`,
    ].filter(Boolean).join(" "),
    height: rowsHeight(rows.length, 2),
    plot: (width) => ({
      traces: [bars(0), bars(1)],
      layout: { showlegend: true, bargap: 0.3, xaxis: axis(changeHead(it), { zeroline: true }), yaxis: rowAxis(rows.map((row) => row.knob.name), width) },
    }),
    numbers: () => ({
      head: ["Knob", "Now", "Least", changeHead(it), "Most", changeHead(it)],
      rows: all.map(({ knob, ends }) => [knob.name, String(knob.value), ...ends.flatMap((end, at) => [String(knob.values[at]), changed(end)])]),
    }),
  });
}

async function main() {
  /** @type {{sweep: Sweep, shown: number[], chosen: boolean}} */
  const { sweep, shown, chosen } = await unpack("sweep");
  document.getElementById("unscripted")?.remove();
  const isCurve = sweep.knobs.length === 1;
  const charts = (/** @type {number[]} */ figures, /** @type {string} */ words) => (/** @type {HTMLElement} */ root) => {
    const [list, isLarge] = [grid(), figures.length <= 2];
    if (isCurve && !isLarge) list.classList.add("small");
    root.append(lead(words), list, inBatches(list, figures, 12, (at) => (isCurve ? curve(sweep, at, isLarge) : heat(sweep, at))));
  };
  const [moved, still] = [true, false].map((moves) => shown.filter((at) => (chosen || sweep.figures[at].moves) === moves));
  const now = isCurve ? "The dotted line is the deck as it stands." : "The outlined cell is the deck as it stands. Point at a cell for its interval.";
  const { ranking: ranks } = sweep;
  const drawing = ranks
    ? [section("ranking", "Ranking", (root) => root.append(ranking(sweep, ranks)))]
    : [
        moved.length > 0 && section("response", chosen ? "Response" : "What moves", charts(moved, `${chosen ? "" : "The largest change comes first. "}${now}`)),
        still.length > 0 && section("still", "No clear change", charts(still, "More runs may show a smaller effect.")),
      ];
  document.body.prepend(bar([sweep.player]));
  await Promise.all(drawing);
  document.body.dataset.ready = "true";
}

void main();

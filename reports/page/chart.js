// A chart in its frame: drawn when it comes into view, with its numbers and a way to save it.

import { unpackText } from "./data.js";
import { el } from "./dom.js";
import { legend } from "./legend.js";
import { note, table } from "./parts.js";
import { saveSvgText } from "./save.js";
import { isServed } from "./served.js";
import { colour, onTheme } from "./theme.js";

/** @typedef {Partial<import("plotly.js").PlotData> & {base?: number[]}} Trace */
/** @typedef {Partial<import("plotly.js").Layout> & {minreducedheight?: number}} Layout */
/** @typedef {{traces: Trace[], layout: Layout}} Plot All its text has been through `plain`, but for the names of traces. */

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} whose The player and the runs.
 * @property {import("./parts.js").Cell} [about] How to read it, or what it says.
 * @property {number} [height]
 * @property {(width: number) => Plot} plot
 * @property {() => import("./parts.js").Numbers} numbers
 * @property {(point: import("plotly.js").PlotDatum) => void} [onClick]
 */

/** @type {Promise<void> | undefined} */
let library;

function loadPlotly() {
  // A file's policy names this script by its hash. The workbench serves it apart, so that it is fetched once.
  library ??= isServed()
    ? new Promise((onload) => document.head.append(el("script", { src: "/plotly.js", onload })))
    : unpackText("plotly").then((text) => document.head.append(el("script", {}, text)));
  return library;
}

/**
 * Plotly reads tags, entities and `%{…}` in a label, so a writer's text must pass through this.
 * @param {string} text
 * @param {number} [longest]
 */
export function plain(text, longest = 90) {
  const letters = [...text.replace(/[\p{Cc}\s]/gu, " ")];
  const half = Math.floor(longest / 2);
  const kept = letters.length > longest ? [...letters.slice(0, half - 1), "…", ...letters.slice(-half)] : letters;
  return kept.join("").replace(/[&<>]/g, (it) => `&${{ "&": "amp", "<": "lt", ">": "gt" }[it]};`).replace(/%\{/g, "&#37;{");
}

/** @param {Trace[]} traces */
function plainlyNamed(traces) {
  return traces.map((trace) => ({ ...trace, name: plain(trace.name ?? "", 40) }));
}

/**
 * @param {Layout} layout
 * @param {number} width
 * @param {number} height
 * @returns {Layout}
 */
function themed(layout, width, height) {
  const [ink, muted, line, panel] = ["ink", "muted", "line", "panel"].map(colour);
  const font = { family: getComputedStyle(document.body).fontFamily, size: 12, color: muted };
  const axis = (/** @type {Layout["xaxis"]} */ own) => ({
    automargin: true,
    fixedrange: true,
    gridcolor: colour("wash"),
    linecolor: line,
    zeroline: false,
    zerolinecolor: muted,
    ticklabelstandoff: 4,
    ...own,
    title: { standoff: 8, font, ...own?.title },
  });
  return {
    width,
    height,
    font,
    paper_bgcolor: panel,
    plot_bgcolor: panel,
    margin: { l: 8, r: 14, t: 8, b: 8 },
    // Or a chart of one row keeps its height by laying its axis title over the ticks.
    minreducedheight: 16,
    dragmode: false,
    showlegend: false,
    legend: { orientation: "h", traceorder: "normal", x: 0, y: 1.02, yanchor: "bottom" },
    hovermode: "closest",
    hoverlabel: { bgcolor: panel, bordercolor: muted, font: { ...font, color: ink }, align: "left" },
    ...layout,
    xaxis: axis({ showline: true, ...layout.xaxis }),
    yaxis: axis(layout.yaxis),
  };
}

/** @type {Map<Element, {draw: () => Promise<void>, width: number}>} */
const charts = new Map();

const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearing.unobserve(target);
      // One a task, so that scrolling goes on between them.
      void loadPlotly().then(() => setTimeout(() => target.isConnected && charts.get(target)?.draw()));
    }
  },
  { rootMargin: "300px" },
);

/** @param {Element} canvas */
function drawSoon(canvas) {
  canvas.setAttribute("aria-busy", "true");
  nearing.observe(canvas);
}

/** Lets go of the charts that a control has replaced. */
function sweep() {
  for (const [canvas, { width }] of charts) {
    if (canvas.isConnected) continue;
    if (width) Plotly.purge(/** @type {HTMLElement} */ (canvas));
    nearing.unobserve(canvas);
    charts.delete(canvas);
  }
}

onTheme(() => charts.forEach((_, canvas) => drawSoon(canvas)));
addEventListener("resize", () => charts.forEach(({ width }, canvas) => width !== canvas.clientWidth && drawSoon(canvas)));
addEventListener("beforeprint", () => "Plotly" in window && charts.forEach(({ draw }) => void draw()));

/**
 * A saved chart stands alone, so it carries its title and its player.
 * @param {Chart} chart
 * @param {number} height
 */
async function save(chart, height) {
  await loadPlotly();
  const size = { width: 900, height: height + 120 };
  const { traces, layout } = chart.plot(size.width);
  const text = `${plain(chart.title)}<br><sub>${plain(chart.whose)}</sub>`;
  const title = { text, x: 0.02, y: 1 - 30 / size.height, font: { size: 17, color: colour("ink") } };
  const whole = themed({ ...layout, title, margin: { l: 70, r: 30, t: 100, b: 55 } }, size.width, size.height);
  const address = await Plotly.toImage({ data: plainlyNamed(traces), layout: whole }, { format: "svg", ...size });
  saveSvgText(decodeURIComponent(address.slice(address.indexOf(",") + 1)), chart.title);
}

/** @param {Chart} chart */
export function figure(chart) {
  const { title, height = 260, onClick } = chart;
  const label = `${title}. The button “Numbers” gives this chart as a table.`;
  const canvas = el("div", { class: "chart", role: "img", "aria-label": label });
  const key = el("div", { class: "legend" });
  const state = {
    width: 0,
    async draw() {
      sweep();
      if (!canvas.isConnected) return;
      const isFirst = state.width === 0;
      state.width = Math.max(canvas.clientWidth, 100);
      const { traces, layout } = chart.plot(state.width);
      const config = { displayModeBar: false, showTips: false };
      key.replaceChildren(...(layout.showlegend ? legend(traces) : []));
      // The legend shares the height that was set aside, so that the page does not jump.
      const room = Math.max(height - key.offsetHeight, 0.7 * height);
      const drawn = await Plotly.react(canvas, plainlyNamed(traces), themed({ ...layout, showlegend: false }, state.width, room), config);
      if (isFirst && onClick) drawn.on("plotly_click", (event) => onClick(event.points[0]));
      canvas.removeAttribute("aria-busy");
    },
  };
  charts.set(canvas, state);
  drawSoon(canvas);

  const numbers = el("div", { class: "numbers" });
  const showNumbers = () => {
    const isOpening = !numbers.firstChild;
    numbers.replaceChildren(...(isOpening ? [table(title, chart.numbers())] : []));
    opener.setAttribute("aria-expanded", String(isOpening));
  };
  const opener = el("button", { class: "link", "aria-expanded": false, "aria-label": `Numbers: ${title}`, onclick: showNumbers }, "Numbers");
  const saver = el("button", { class: "link", "aria-label": `Save SVG: ${title}`, onclick: () => void save(chart, height) }, "Save SVG");
  return el(
    "figure",
    { class: onClick ? "panel clickable" : "panel" },
    el("figcaption", {}, el("h3", {}, title), chart.about != null && note(chart.about)),
    el("div", { style: `min-height: ${height}px` }, key, canvas),
    el("div", { class: "foot" }, el("span", {}, chart.whose), el("span", {}, opener, saver)),
    numbers,
  );
}

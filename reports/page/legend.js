// A chart's legend as HTML, which wraps far better on a narrow page than Plotly's own.

import { el, svg } from "./dom.js";

/** @type {Record<string, string>} */
const DASHES = { dash: "6 4", dot: "2 2", dashdot: "7 3 2 3" };

/** @param {import("./chart.js").Trace} trace */
function swatch({ fillcolor, fillpattern, line, marker, mode }) {
  const fill = fillcolor ?? (marker?.color && String(marker.color));
  if (!fill) {
    return svg("path", { d: "M0 6H22", stroke: String(line?.color), "stroke-width": 2, "stroke-dasharray": DASHES[String(line?.dash)] });
  }
  if (mode === "markers") return svg("circle", { cx: 15, cy: 6, r: 5, fill });
  const hatching = Boolean(fillpattern?.shape) && svg("path", { d: "M8 9L16 1M13 11L22 2", stroke: "var(--panel)", "stroke-width": 2 });
  return [svg("rect", { x: 8, y: 1, width: 14, height: 10, rx: 2, fill }), hatching];
}

/** @param {import("./chart.js").Trace[]} traces Their names are still as the writer gave them. */
export function legend(traces) {
  const named = traces.filter((trace) => trace.name && trace.showlegend !== false);
  return named.map((trace) => el("span", {}, svg("svg", { width: 22, height: 12, "aria-hidden": true }, swatch(trace)), el("span", {}, trace.name)));
}

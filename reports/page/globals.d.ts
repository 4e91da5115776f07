// Unpacked and run by chart.js.
declare const Plotly: typeof import("plotly.js");

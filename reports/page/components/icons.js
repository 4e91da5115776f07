// The icons that can be named, as strokes on a square of 24.

import { h, shape } from "./element.js";

/** @type {Record<string, string>} */
const STROKES = {
  anchor: "M12 7v14M8 11h8M4 14c0 4 4 7 8 7s8-3 8-7M4 14l2.5 1M20 14l-2.5 1M12 7a2 2 0 1 0 0-4 2 2 0 0 0 0 4",
  book: "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13M6 9c1.2 0 2.2.2 3 .5M6 12.5c1.2 0 2.2.2 3 .5M18 9c-1.2 0-2.2.2-3 .5",
  chest: "M3 11V9a4 4 0 0 1 4-4h10a4 4 0 0 1 4 4v10H3v-8h7M14 11h7M10 9.5h4V14h-4z",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3.5 2",
  coin: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7.5l3.5 4.5-3.5 4.5L8.5 12z",
  cross: "M6 6l12 12M18 6L6 18",
  diamond: "M12 3l7 9-7 9-7-9z",
  die: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.3 8.3h.4v.4h-.4zM11.8 11.8h.4v.4h-.4zM15.3 15.3h.4v.4h-.4z",
  door: "M6 21V9a6 6 0 0 1 12 0v12M3 21h18M14.5 13v1.5",
  down: "M6 9l6 6 6-6",
  envelope: "M3 6h18v13H3zM3 6l9 8 9-8M3 19l6.5-7M21 19l-6.5-7",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  flag: "M5 21V4c5-3 8 3 14 0v10c-6 3-9-3-14 0",
  flame: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 2-4 2.5-6 1 1 1.5 2 2 2.5C11 9 10 5 12 2",
  hand: "M8 13V5.5a1.5 1.5 0 0 1 3 0V11 4a1.5 1.5 0 0 1 3 0v7-5.5a1.5 1.5 0 0 1 3 0v6.5-3.5a1.5 1.5 0 0 1 3 0V15c0 4-2.5 6.5-6.5 6.5-3 0-4.5-1.5-6-3.5l-3.2-4.7c-1-1.8 1-3 2.2-1.7L8 13.5",
  heart: "M12 20C5 15 3 12 3 9a4.7 4.7 0 0 1 9-2 4.7 4.7 0 0 1 9 2c0 3-2 6-9 11",
  key: "M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M11.2 12.3L20 3.5M16.5 7l3 3M14 9.5l2 2",
  lock: "M5.5 11h13v9.5h-13zM8 11V8a4 4 0 0 1 8 0v3M12 14.5V17",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7.5 7.5 0 0 0 20 14.5",
  next: "M9 5l7 7-7 7",
  shield: "M12 3l8 3c0 8-2.5 12-8 15-5.5-3-8-7-8-15zM12 3v18",
  skip: "M5 6l6 6-6 6M13 6l6 6-6 6",
  star: "M12 3l2.7 6 6.3.7-4.7 4.3 1.3 6.5-5.6-3.3-5.6 3.3L7.7 14 3 9.7 9.3 9z",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M19 5l-2 2M7 17l-2 2",
  sword: "M20 4l-1 5-8.5 7.5-3-3L15 5zM5 11.5l7.5 7.5M8.5 15.5L4 20",
  tick: "M5 12.5l4.5 4.5L19 7",
  up: "M6 15l6-6 6 6",
};

/** @param {string} name */
export function hasIcon(name) {
  return Object.hasOwn(STROKES, name);
}

/** @param {string} name */
export function icon(name) {
  const points = name === "next" || name === "skip";
  return shape("svg", { class: points ? "icon onward" : "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, shape("path", { d: STROKES[name] }));
}

/** An ornament that parts a heading from what follows. */
export function rule() {
  return h("div", { class: "rule", part: "rule" }, icon("diamond"));
}

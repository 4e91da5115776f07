// A landscape that comes of a name, for a card or a stage that has no picture of its own.

import { shape } from "./element.js";
import { css } from "./theme.js";

/** Hues that sit well together: blue, teal, green, rust, rose, violet and indigo. */
const HUES = [245, 205, 170, 32, 5, 315, 280];
const RIDGES = 4;

/**
 * The same name always gives the same numbers, from 0 to 1.
 * @param {string} name
 */
function diceOf(name) {
  let state = 2166136261;
  for (let at = 0; at < name.length; at++) state = Math.imul(state ^ name.charCodeAt(at), 16777619);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  };
}

/**
 * Peaks, hills or waves across a picture of 160 by 100.
 * @param {() => number} roll
 * @param {number} kind
 * @param {number} level
 * @param {number} depth From 0, the farthest.
 */
function ridge(roll, kind, level, depth) {
  const isSea = kind === 2 && depth > 0;
  let [x, y, side] = [-30 * roll() - 5, level, roll() < 0.5 ? 1 : -1];
  let path = `M${x} 101V${y}`;
  while (x < 160) {
    const step = isSea ? 10 + 5 * depth : kind === 0 ? 9 + 20 * roll() : 30 + 36 * roll();
    const to = isSea ? level : level + (side = -side) * (0.25 + roll()) * (kind === 0 ? 10 - 2 * depth : 6);
    if (isSea) path += `q${step / 2} ${2 + depth} ${step} 0`;
    else path += kind === 0 ? `L${x + step} ${to}` : `C${x + step / 2} ${y} ${x + step / 2} ${to} ${x + step} ${to}`;
    [x, y] = [x + step, to];
  }
  return `${path}V101z`;
}

/**
 * @param {string} name
 * @param {boolean} [isStage] It fills the screen, so its stars are fine, and its moon stays above the story.
 */
export function scenery(name, isStage = false) {
  const [roll, grain] = [diceOf(name), isStage ? 0.2 : 1];
  const [hue, kind] = [HUES[Math.floor(roll() * HUES.length)], Math.floor(roll() * 3)];
  const [cx, cy, r] = isStage ? [85 + 30 * roll(), 14 + 5 * roll(), 4] : [45 + 70 * roll(), 26 + 20 * roll(), 8 + 8 * roll()];
  const ridges = Array.from({ length: RIDGES }, (_, depth) => shape("path", { class: `ridge${depth}`, d: ridge(roll, kind, 58 + 11 * depth, depth) }));
  const stars = Array.from({ length: Math.round(14 / grain) }, () =>
    shape("circle", { class: "star", cx: 160 * roll(), cy: 52 * roll(), r: (0.3 + 0.5 * roll()) * grain, opacity: 0.25 + 0.6 * roll() }),
  );
  const sun = [2.6, 1.7, 1].map((size) => shape("circle", { class: size > 1 ? "halo" : "sun", cx, cy, r: r * size }));
  const picture = shape("svg", { class: "scenery", viewBox: "0 0 160 100", preserveAspectRatio: "xMidYMid slice", "aria-hidden": "true" }, ...stars, ...sun, ...ridges);
  picture.style.setProperty("--hue", String(hue));
  return picture;
}

export const sceneryStyle = css`
  .scenery { width: 100%; height: 100%; background: linear-gradient(oklch(0.42 0.08 var(--hue)), oklch(0.8 0.1 calc(var(--hue) + 35)) 68%); }
  .star, .sun, .halo { fill: #fff6dc; }
  .halo { opacity: 0.12; }
  .ridge0 { fill: oklch(0.61 0.085 calc(var(--hue) + 18)); }
  .ridge1 { fill: oklch(0.49 0.08 calc(var(--hue) + 8)); }
  .ridge2 { fill: oklch(0.38 0.065 var(--hue)); }
  .ridge3 { fill: oklch(0.27 0.05 calc(var(--hue) - 8)); }
`;

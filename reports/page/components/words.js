// Turns words into elements, and numbers into words.

import { h } from "./element.js";

/** @typedef {import("./data.js").Words} Words */

const TAGS = /** @type {const} */ ({ emphasis: "em", strong: "strong", mention: "span", key: "kbd", code: "code" });
const segmenter = new Intl.Segmenter();

/**
 * What a reader takes for letters: an emoji, or a letter with its accents, is one.
 * @param {string} text
 */
export function letters(text) {
  return Array.from(segmenter.segment(text), (it) => it.segment);
}

/** @param {Words | null | undefined} words */
function runs(words) {
  return [words ?? []].flat().map((run) => (typeof run === "string" ? { text: run, style: undefined } : run));
}

/** @param {Words | null | undefined} words */
export function plain(words) {
  return runs(words).map((run) => run.text).join("");
}

/** @param {{text: string, style?: import("./data.js").Run["style"]}} run */
function styled({ text, style }) {
  return style && Object.hasOwn(TAGS, style) ? h(TAGS[style], { class: style, part: style }, text) : text;
}

/** @param {Words | null | undefined} words */
export function inline(words) {
  return runs(words).map(styled);
}

/**
 * Paragraphs, each running in the direction of its own script.
 * @param {Words | null | undefined} words
 */
export function paragraphs(words) {
  /** @type {(string | HTMLElement)[][]} */
  const all = [[]];
  for (const { text, style } of runs(words)) {
    text.split(/\n\s*\n/).forEach((part, at) => {
      if (at > 0) all.push([]);
      if (part) all[all.length - 1].push(styled({ text: part, style }));
    });
  }
  return all.map((parts) => h("p", { dir: "auto" }, parts)).filter((it) => it.textContent?.trim());
}

/**
 * Only what cannot happen reads as 0%, and only what must as 100%.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance <= 0 || chance >= 1) return chance <= 0 ? "0%" : "100%";
  return chance < 0.01 ? "<1%" : chance > 0.99 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** @param {number} value */
export function figure(value) {
  return value.toLocaleString(undefined, { maximumFractionDigits: 2 }).replace("-", "−");
}

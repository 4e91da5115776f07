// Sliders for the knobs. They change what is simulated and played, and never the file.

import { el, prose } from "../dom.js";
import { byId, fill, isStale } from "./parts.js";
import { ask, sentence } from "./server.js";

/** @typedef {import("./api.js").Knob} Knob */

const message = el("p", { class: "note", role: "status" });
const resetAll = el("button", { onclick: () => turn(rows.map(({ knob }) => [knob, knob.written])) }, "Reset");

/** @type {ReturnType<typeof row>[]} */
let rows = [];
/** @type {Map<string, number>} Where each slider stands, which may be ahead of the server. */
let values = new Map();
/** @type {Knob[]} As the server last told of them. */
let known = [];
let [isSending, isAhead, answered] = [false, false, 0];

/** @param {import("./api.js").Bench} bench */
export function showKnobs({ deck, revision }) {
  const root = byId("knobs");
  const knobs = deck?.knobs ?? [];
  // Word from before the last answer would pull a slider back. A new server counts from the start, but then there is no such race.
  const isLate = revision < answered;
  answered = 0;
  if (!isLate) known = knobs;
  if (isStale(root, deck == null, knobs.map((it) => ({ ...it, value: null })))) {
    rows = knobs.map(row);
    const none = ["Name a number under ", el("code", {}, "knobs"), " in the deck, and it gets a slider here."];
    const heading = el("div", { class: "heading" }, el("h2", {}, "Knobs"), rows.length > 0 && resetAll);
    fill(root, deck && [heading, ...rows.map((it) => it.node), rows.length > 0 ? message : el("p", { class: "note" }, none)]);
  }
  if (!isSending) values = new Map(known.map((it) => [it.name, it.value]));
  show();
}

/** @param {string} [refusal] */
function show(refusal) {
  for (const it of rows) it.show();
  const isTurned = Object.keys(turned()).length > 0;
  resetAll.ariaDisabled = String(!isTurned);
  message.className = refusal ? "note bad" : "note";
  const words = refusal ?? (isTurned ? "The file is as it was. To keep a value, write it there." : "A slider tries a value, and changes no file.");
  if (isStale(message, words)) fill(message, prose(words));
}

function turned() {
  const pairs = rows.map(({ knob }) => /** @type {const} */ ([knob.name, values.get(knob.name) ?? knob.written, knob.written]));
  return Object.fromEntries(pairs.filter(([, value, written]) => value !== written).map(([name, value]) => [name, value]));
}

/**
 * One request is out at a time, so the last value to be sent is the last to arrive.
 * @param {[Knob, number][]} moves
 */
async function turn(moves) {
  for (const [knob, value] of moves) values.set(knob.name, value);
  show();
  isAhead = true;
  if (isSending) return;
  isSending = true;
  try {
    while (isAhead) {
      isAhead = false;
      /** @type {import("./api.js").Bench} */
      const bench = await ask("/api/knobs", { body: { values: turned() } });
      [answered, known] = [bench.revision, bench.deck?.knobs ?? []];
    }
  } catch (error) {
    values = new Map(known.map((it) => [it.name, it.value]));
    show(sentence(error));
  } finally {
    isSending = false;
  }
}

/**
 * @param {Knob} knob
 * @param {number} at
 */
function row(knob, at) {
  const { name, min, max, written } = knob;
  // Without a step of its own, a slider stops at round numbers, of which there are a hundred or more.
  const step = knob.step ?? "any";
  const grain = 10 ** Math.floor(Math.log10((max - min || 1) / 100));
  const rounded = (/** @type {number} */ value) => (knob.step == null ? Number((Math.round(value / grain) * grain).toPrecision(12)) : value);
  const move = (/** @type {number} */ value) => turn([[knob, Math.min(max, Math.max(min, value))]]);
  const slider = el("input", { type: "range", id: `knob-${at}`, min, max, step, oninput: () => move(rounded(slider.valueAsNumber)) });
  const typed = () => {
    // The slider knows the nearest value that is in range and on a step.
    if (box.value !== "") slider.value = box.value;
    box.value = slider.value;
    void move(slider.valueAsNumber);
  };
  const box = el("input", { type: "number", min, max, step, "aria-label": `Value of ${name}`, onchange: typed });
  const putBack = () => (slider.focus(), turn([[knob, written]]));
  const reset = el("button", { class: "link", "aria-label": `Reset ${name} to ${written}`, onclick: putBack }, `↺ ${written}`);
  const node = el("div", { class: "knob" }, el("label", { for: slider.id }, name), reset, box, slider);
  /** @type {number | undefined} */
  let shown;
  return {
    knob,
    node,
    show() {
      const value = values.get(name) ?? knob.value;
      // News of other things must not wipe a number that is being typed.
      if (value !== shown) slider.value = box.value = String((shown = value));
      reset.hidden = value === written;
      node.classList.toggle("turned", value !== written);
    },
  };
}

// The controls of the run as a whole: its seed, its language, its chapter and how its hand is laid out.

import { el } from "../dom.js";
import { byId, fill, isStale, languageName } from "./parts.js";

/** @typedef {import("./api.js").Layout} Layout */

/**
 * Gives the function that brings them up to date.
 * @param {{act: (act: import("./api.js").Act) => void, begin: (seed: number | string) => void, lay: (layout: Layout | null) => void}} handlers
 */
export function runControls({ act, begin, lay }) {
  // As text, since a seed may have more digits than a number keeps.
  const seed = el("input", { inputmode: "numeric", pattern: "\\s*[0-9]*\\s*", title: "A whole number", placeholder: "of a route" });
  const restart = (/** @type {Event} */ event) => {
    event.preventDefault();
    begin(seed.value.trim() || 0);
  };
  const language = el("select", { onchange: () => act({ do: "language", code: language.value }) });
  const chapter = el("select", { onchange: () => act({ do: "chapter", id: chapter.value }) });
  const layouts = [["", "as the deck has it"], ["list", "a list"], ["row", "a row"], ["column", "a column"]];
  const layout = el("select", { onchange: () => lay(/** @type {Layout} */ (layout.value) || null) }, layouts.map(([value, words]) => new Option(words, value)));
  const retry = el("button", { type: "button", title: "Go back to the checkpoint, as when the player dies", onclick: () => act({ do: "retry" }) }, "Retry");
  const route = el("a", { download: "playtest.route.json", title: "For storydeck replay --route" }, "Save the route");
  const [languages, chapters] = [el("label", {}, "Language", language), el("label", {}, "Chapter", chapter)];
  const newSeed = el("button", { type: "button", onclick: () => begin(Math.floor(Math.random() * 1e6)) }, "New seed");
  byId("run").append(
    el("form", { class: "controls", onsubmit: restart }, el("label", {}, "Seed", seed), el("button", {}, "Restart"), newSeed, languages, chapters, el("label", {}, "Hand", layout), retry, route),
  );

  /**
   * @param {import("./api.js").Play} play
   * @param {string[]} codes
   */
  return (play, codes) => {
    if (isStale(seed, play.id)) seed.value = String(play.seed ?? "");
    if (isStale(language, codes)) fill(language, codes.map((it) => new Option(languageName(it), it)));
    if (isStale(chapter, play.chapters)) fill(chapter, play.chapters.map((it) => new Option(it.title || it.id, it.id)));
    [language.value, chapter.value] = [play.language, play.chapter?.id ?? ""];
    [languages.hidden, chapters.hidden, retry.hidden] = [codes.length < 2, play.chapters.length < 2, !play.can.retry];
    route.href = `/api/plays/${play.id}/route`;
  };
}

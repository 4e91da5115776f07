// An exported story: the game, and a few controls under it.

import { unpack } from "../data.js";
import { el } from "../dom.js";
import { Game } from "../workbench/game.js";
import { byId, languageName } from "../workbench/parts.js";
import { carryPictures } from "../workbench/scenes.js";
import { openEngine } from "./engine.js";

/** @typedef {{title: string, seed: string | null, languages: string[], pictures: Record<string, string>}} Story */

const notice = byId("notice");
const chance = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/**
 * A browser may refuse storage, and the story then only forgets its place.
 * @param {(storage: Storage) => string | null | void} use
 */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

async function main() {
  /** @type {[Story, (request: object) => any]} */
  const [story, ask] = await Promise.all([unpack("story"), openEngine()]);
  carryPictures(story.pictures);
  const place = `storydeck ${location.pathname} ${story.title}`;
  const options = story.languages.map((value) => el("option", { value }, languageName(value)));
  const language = el("select", { "aria-label": "Language", hidden: options.length < 2, onchange: () => act({ do: "language", code: language.value }) }, options);

  /** @param {{do: string} & Record<string, string>} request */
  function act(request) {
    try {
      const { save, ...play } = ask(request);
      game.show({ ...play, title: play.title ?? story.title }, request.do === "load" ? "begin" : /** @type {import("../workbench/play.js").Cause} */ (request.do));
      [language.value, notice.textContent] = [play.language, ""];
      if (save) stored((it) => it.setItem(place, save));
      return true;
    } catch (error) {
      notice.textContent = /** @type {Error} */ (error).message;
      return false;
    }
  }

  const begin = (/** @type {string | number} */ seed) => act({ do: "begin", seed: String(seed), language: language.value });
  const game = new Game((move) => act(/** @type {{do: string}} */ (move)), begin, () => {});

  function download() {
    const file = new Blob([JSON.stringify(ask({ do: "route" }))], { type: "application/json" });
    el("a", { href: URL.createObjectURL(file), download: "route.json" }).click();
  }

  byId("menu").append(
    language,
    el("button", { onclick: download, title: "A file from which the writer can replay this run" }, "Save my route"),
    el("button", { onclick: () => confirm("Start again from the beginning?") && begin(story.seed ?? chance()) }, "Start again"),
  );
  addEventListener("keydown", (event) => {
    const isOwn = event.target === language || event.repeat || event.ctrlKey || event.metaKey || event.altKey;
    if (!isOwn) game.press(event);
  });

  const save = stored((it) => it.getItem(place));
  if (!save || !act({ do: "load", save })) begin(story.seed ?? chance());
  document.body.dataset.ready = "";
}

notice.textContent = "";
main().catch((error) => (notice.textContent = `This story could not be opened: ${error.message}`));

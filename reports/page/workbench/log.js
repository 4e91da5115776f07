// The story so far, in small print.

import { el } from "../dom.js";
import { changesOf } from "./news.js";
import { byId } from "./parts.js";

const MOST_LINES = 2000;

const list = el("ol", { tabindex: 0, "aria-label": "The story so far" });
byId("log").append(list);
byId("log").addEventListener("toggle", () => (list.scrollTop = list.scrollHeight));

/**
 * @param {string | null} text
 * @param {string} [kind]
 */
function line(text, kind) {
  return text ? [el("li", { class: kind, dir: "auto" }, text)] : [];
}

/** @param {{speaker: import("./api.js").Speaker | null, text: string}} said */
function speech({ speaker, text }) {
  return line(text && (speaker ? `${speaker.name}: ${text}` : text));
}

/** @param {import("./api.js").Step} step */
function stepLines({ show, type, key }) {
  if (show.kind === "say") return speech(show);
  if (show.kind === "exchange") return show.lines.flatMap(speech);
  if (show.kind === "title") return line([show.text, show.sub].filter(Boolean).join(": "), "heading");
  if (show.kind === "objective") return line(`Objective: ${show.text}`, "aside");
  if (show.kind === "node") return line(show.words.join("\n"));
  return line(`${type.name || type.id}: ${("title" in show && show.title) || ("name" in show && show.name) || key}`, "aside");
}

/**
 * @param {import("./api.js").Play} play
 * @param {import("./play.js").Cause} cause
 */
export function addToLog(play, cause) {
  if (cause === "begin") list.replaceChildren();
  if (cause === "undo") list.append(...line(`Undone, back to turn ${play.turn}`, "turn"));
  for (const news of play.news) {
    if (news.kind === "turn") list.append(...line(`Turn ${news.turn}`, "turn"));
    else if (news.kind === "title") list.append(...line(news.text, "heading"));
    else if (news.kind === "text") list.append(...line(news.text));
    else if (news.kind === "step") list.append(...stepLines(news.step));
    else if (news.kind === "picked") list.append(...line(`› ${news.label}`, "aside"));
    else if (news.kind === "discarded") list.append(...line(`Discarded: ${news.label}`, "aside"));
    else if (news.kind === "received") list.append(...line(`Found: ${news.items.map((it) => `${it.name} ×${it.count}`).join(", ")}`, "aside"));
    else list.append(...line(changesOf(play, news).map((it) => it.text).join(", "), "aside"));
  }
  while (list.childElementCount > MOST_LINES) list.firstChild?.remove();
  list.scrollTop = list.scrollHeight;
}

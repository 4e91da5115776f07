// The playtest page: one playthrough on the server, the game that shows it, and the tools beside that.

import { el, prose } from "../dom.js";
import { joinPages, offerThemes, showFrame } from "./frame.js";
import { Game } from "./game.js";
import { addToLog } from "./log.js";
import { Odds } from "./odds.js";
import { byId, fill } from "./parts.js";
import { Qualities } from "./qualities.js";
import { runControls } from "./run.js";
import { Refused, ask, follow, sentence } from "./server.js";
import { Why } from "./why.js";

/** @typedef {import("./api.js").Act} Act */
/** @typedef {import("./api.js").Play} Play */
/** @typedef {Act["do"] | "begin"} Cause */

/** @type {Play | null} */
let play = null;
/** @type {import("./api.js").Bench["deck"]} */
let deck = null;
/** @type {Promise<void>} */
let queue = Promise.resolve();
let queued = 0;
/** Counts the times that the story has moved, so that a second click on one scene cannot land on the next. */
let moves = 0;
let isOpened = false;

const odds = new Odds();
const why = new Why();
const qualities = new Qualities(act);
const game = new Game(move, begin, (key) => odds.point(key));
const showRun = runControls({ act, begin, lay: (layout) => game.lay(layout) });

/** @param {string[]} sentences */
function notify(sentences) {
  const close = el("button", { "aria-label": "Dismiss", onclick: () => notify([]) }, "×");
  fill(byId("notices"), sentences.length > 0 && el("div", {}, el("div", {}, sentences.map((it) => el("p", {}, prose(it)))), close));
}

/**
 * Requests go one at a time, in order.
 * @param {() => Promise<unknown>} work
 */
function enqueue(work) {
  queued++;
  byId("game").ariaBusy = "true";
  queue = queue
    .then(work)
    .catch((error) => {
      if (!(error instanceof Refused || document.body.hasAttribute("data-gone") || /fetch|network|load failed/i.test(error.message))) reportError(error);
      notify([sentence(error)]);
      if (play) showTools(play);
    })
    .then(() => void (byId("game").ariaBusy = String(--queued > 0)));
}

/** @param {Play} now */
function showTools(now) {
  byId("undo").ariaDisabled = String(!now.can.undo);
  odds.show(now, deck?.players ?? []);
  why.show(now, deck?.cards ?? []);
  qualities.show(now);
  showRun(now, deck?.languages ?? []);
}

/**
 * @param {Play} now
 * @param {Cause} cause
 */
function show(now, cause) {
  play = now;
  if (!["sync", "set", "language"].includes(cause)) moves++;
  // A reload of the page finds the playthrough again.
  history.replaceState({ play: now.id }, "");
  game.show(now, cause);
  addToLog(now, cause);
  showTools(now);
  if (cause !== "sync" || now.notices.length > 0) notify(now.notices);
}

/** @param {Act} body */
async function send(body) {
  if (!play) return;
  odds.stop();
  try {
    show(await ask(`/api/plays/${play.id}`, { body }), body.do);
  } catch (error) {
    if (!(error instanceof Refused && error.status === 404)) throw error;
    await start({ seed: play.seed ?? undefined }, "The server no longer has that playthrough, so this is a new one.");
  }
}

/**
 * @param {import("./api.js").Begin} body
 * @param {string} [notice]
 */
async function start(body, notice) {
  odds.stop();
  /** @type {Play} */
  const now = await ask("/api/plays", { body });
  show(notice ? { ...now, notices: [notice, ...now.notices] } : now, "begin");
}

/** @param {Act} body */
function act(body) {
  enqueue(() => send(body));
}

/** @param {Act} body Made in the scene that is up. */
function move(body) {
  const made = moves;
  enqueue(async () => made === moves && send(body));
}

/** @param {number | string} seed */
function begin(seed) {
  enqueue(async () => {
    await start({ seed, language: play?.language });
    history.replaceState(history.state, "", location.pathname);
  });
}

/** The playthrough that this tab had, or else the one that its address asks for, or else a new one. */
async function open() {
  const id = history.state?.play;
  const kept = id && (await ask(`/api/plays/${id}`).catch(() => null));
  if (kept) return show(kept, "begin");
  try {
    await start(Object.fromEntries(new URLSearchParams(location.search)));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    await start({}, `${sentence(error)} This is a new run instead.`);
  }
}

function undo() {
  enqueue(async () => play?.can.undo && send({ do: "undo" }));
}

byId("undo").addEventListener("click", undo);
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, select");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "u") undo();
  else game.press(event);
});

joinPages("playtest");
offerThemes();
let wasGone = false;
void follow((bench) => {
  showFrame(bench, "Playtest", "You are playing the last save that loaded.");
  wasGone ||= !bench;
  if (!bench?.deck) return;
  deck = bench.deck;
  const mustAsk = wasGone && isOpened;
  if (!isOpened || wasGone) enqueue(async () => play ?? open());
  [isOpened, wasGone] = [true, false];
  const isBehind = () => play != null && play.version < (deck?.version ?? 0);
  if (mustAsk || isBehind() || queued > 0) enqueue(async () => (mustAsk || isBehind()) && send({ do: "sync" }));
});

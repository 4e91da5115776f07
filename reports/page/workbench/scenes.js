// Picks the components for a pause of the playthrough, and gives them their data.

import { choices, dialogue, exchange, hand, node, place, reward, sequence, title } from "../components/index.js";
import { capital, count } from "../format.js";
import { marked, readable } from "./news.js";

/** @typedef {import("./api.js").Play} Play */
/** @typedef {import("./api.js").Option} Option */
/** @typedef {import("./api.js").Layout} Layout */
/** @typedef {import("../components/data.js").Words} Words */
/** @typedef {import("../components/element.js").Attributes} Attributes */

const PICTURE = /\.(png|jpe?g|gif|webp|avif|svg)$/i;

/** @type {Map<string, string> | null} Those that the page carries, if it has no server. */
let carried = null;

/** @param {Record<string, string>} urls By their paths. */
export function carryPictures(urls) {
  carried = new Map(Object.entries(urls));
}

/** @param {string} path As the deck wrote it. */
export function pictureUrl(path) {
  if (carried) return carried.get(path) ?? "data:,";
  return `/deck/${path.split("/").map(encodeURIComponent).join("/")}`;
}

/**
 * All that is on offer, in the order in which it is shown and numbered.
 * @param {Play} play
 */
export function offers({ pause, hands, choices }) {
  return pause === "hand" || pause === "idle" ? hands.flatMap((it) => it.cards) : choices;
}

/**
 * Words whose names stand in backticks.
 * @param {string} text
 * @returns {Words}
 */
function named(text) {
  const parts = text.split("`");
  return parts.length % 2 === 0 ? text : parts.map((part, at) => (at % 2 ? { text: part, style: "code" } : part));
}

/**
 * Any field's value, in words.
 * @param {any} value
 * @returns {string}
 */
function inWords(value) {
  if (value == null || typeof value !== "object") return String(value ?? "");
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (typeof value.name === "string") return "count" in value ? `${value.name} ×${value.count}` : "value" in value ? `${value.name} = ${inWords(value.value)}` : value.name;
  return Object.entries(value).map(([key, it]) => `${key}: ${inWords(it)}`).join(", ");
}

/** @param {unknown} fields */
function fieldsOf(fields) {
  const entries = fields != null && typeof fields === "object" && !Array.isArray(fields) ? Object.entries(fields) : [["with", fields]];
  return entries.map(([name, value]) => ({ name: readable(String(name)), value: inWords(value) })).filter((it) => it.value !== "");
}

/**
 * @param {Play} play
 * @param {import("./api.js").Portrait | null} portrait
 * @returns {import("../components/data.js").Portrait | null}
 */
function portraitOf({ theme }, portrait) {
  if (!portrait) return null;
  const cutout = theme.portraits === "cutout";
  if ("source" in portrait) return { ...portrait, source: pictureUrl(portrait.source), cutout };
  return PICTURE.test(portrait.icon) ? { source: pictureUrl(portrait.icon), cutout } : portrait;
}

/**
 * @param {Play} play
 * @param {import("./api.js").Speaker | null} speaker
 */
function speakerOf(play, speaker) {
  return speaker && { ...speaker, portrait: portraitOf(play, speaker.portrait) };
}

/**
 * @param {Play} play
 * @param {Option[]} options
 * @returns {import("../components/data.js").Card[]}
 */
function cardsOf(play, options) {
  const open = offers(play).filter((it) => it.open).slice(0, 9);
  return options.map((it) => ({
    id: it.key,
    art: it.id,
    title: marked(it.label || readable(it.id), play.format),
    detail: it.detail,
    portrait: portraitOf(play, it.portrait ?? (it.icon ? { icon: it.icon } : null)),
    locked: !it.open,
    reasons: it.locks.map((lock) => ["Needs ", named(lock.words)].flat()),
    chance: it.odds,
    taken: it.was_taken,
    discardable: it.may_discard,
    shortcut: String(open.findIndex(({ key }) => key === it.key) + 1 || ""),
  }));
}

/**
 * @param {Play} play
 * @param {{layout: Layout | null, isNarrow: boolean, closing: Words | null, attributes: Attributes}} how `closing` is an ending's text.
 * @returns {HTMLElement[]}
 */
export function sceneOf(play, { layout, isNarrow, closing, attributes }) {
  const { pause, step, finish } = play;
  const list = () => hand({ cards: cardsOf(play, play.choices), layout: "list" }, attributes);
  if (finish) {
    const isEnding = finish.kind === "ending";
    const card = title(
      {
        text: isEnding ? "The End" : finish.kind === "dead_end" ? "A dead end" : "An error",
        sub: [finish.ending && finish.ending !== "the_end" && capital(readable(finish.ending)), isEnding ? count(finish.turns, "turn") : `On turn ${play.turn}`].filter(Boolean).join(" · "),
        body: isEnding ? closing : finish.reason && named(capital(finish.reason)),
        button: "Play again",
      },
      attributes,
    );
    return play.choices.length > 0 ? [card, list()] : [card];
  }
  if (pause === "hand" || pause === "idle") {
    const idle = { type: "Nothing can be played", icon: "clock", button: "Let the turn pass" };
    return [...(pause === "idle" ? [node(idle, attributes)] : []), ...hands(play, layout, isNarrow, attributes)];
  }
  return step ? stepOf(play, step, attributes) : [list()];
}

/**
 * Piles that are laid out alike share a hand.
 * @param {Play} play
 * @param {Layout | null} chosen
 * @param {boolean} isNarrow
 * @param {Attributes} attributes
 */
function hands(play, chosen, isNarrow, attributes) {
  const all = offers(play);
  const isWordy = all.some((it) => it.label.length > 60);
  const fitting = all.length > 8 ? "list" : isNarrow || isWordy || all.length > 5 ? "column" : "row";
  /** @type {{layout: Layout, cards: import("../components/data.js").Card[]}[]} */
  const groups = [];
  for (const { pile, cards } of play.hands) {
    const layout = chosen ?? (Object.hasOwn(play.theme.hands, pile) ? play.theme.hands[pile] : play.theme.hand) ?? fitting;
    if (groups.at(-1)?.layout !== layout) groups.push({ layout, cards: [] });
    groups.at(-1)?.cards.push(...cardsOf(play, cards).map((it) => ({ ...it, label: pile !== "main" && play.hands.length > 1 ? readable(pile) : null })));
  }
  return groups.map((it) => hand(it, { ...attributes, class: it.layout }));
}

/**
 * A lesson's prompt, with its actions as keys.
 * @param {string} prompt
 * @param {string[]} actions
 * @returns {Words}
 */
function withKeys(prompt, actions) {
  const names = actions.filter(Boolean).map((it) => it.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  if (names.length === 0) return prompt;
  return prompt.split(new RegExp(`(?<!\\p{L})(${names.join("|")})(?!\\p{L})`, "u")).map((text, at) => (at % 2 ? { text, style: "key" } : text));
}

/**
 * @param {Play} play
 * @param {import("./api.js").Step} step
 * @param {Attributes} attributes
 * @returns {HTMLElement[]}
 */
function stepOf(play, step, attributes) {
  const { show } = step;
  const exits = cardsOf(play, step.choices);
  const type = capital(readable(step.type.name || step.type.id));
  /** @type {(speaker: import("./api.js").Speaker | null, text: string) => HTMLElement} */
  const say = (speaker, text) => dialogue({ speaker: speakerOf(play, speaker), text, speed: play.theme.typing_speed, skippable: play.can.skip }, attributes);
  /** @param {Partial<import("../components/node.js").Step>} data */
  const plainly = (data) => [node({ type, choices: exits, ...data }, attributes)];
  switch (show.kind) {
    case "title":
      return [title({ text: show.text, sub: show.sub }, attributes)];
    case "say":
      return [say(show.speaker, show.text)];
    case "choice":
      return [choices({ title: show.title, confirm: show.confirm, options: cardsOf(play, show.options) }, attributes)];
    case "objective":
      return plainly({ icon: "flag", title: show.text, text: show.hint });
    case "reward":
      return [reward({ title: show.title, items: show.items }, attributes)];
    case "scene":
      return plainly({ type: "The game plays a scene", icon: "eye", title: capital(readable(show.name)), fields: fieldsOf(show.args) });
    case "exchange":
      return [exchange({ lines: show.lines.map((it) => ({ ...it, speaker: speakerOf(play, it.speaker) })), choices: exits }, attributes)];
    case "location":
      return [place({ ...show, title: show.title ?? (show.picture ? null : capital(readable(step.key))), picture: show.picture && pictureUrl(show.picture), choices: exits }, attributes)];
    case "loot_roll":
      return plainly({ icon: "chest", title: show.title ?? capital(readable(step.key)), text: show.text, button: "Roll" });
    case "sequence": {
      const lanes = [...new Set(show.rows.map((it) => it.lane))].map((name) => {
        const rows = show.rows.filter((it) => it.lane === name);
        return { name, captions: rows.some((it) => "text" in it.fields), rows: rows.map((it) => ({ ...it, text: it.text ?? "" })) };
      });
      return [sequence({ length: show.length, lanes, choices: exits }, attributes)];
    }
    case "teach": {
      const nudge = (/** @type {(typeof show.nudges)[0]} */ { delay, kind, speaker, text }) => ({
        name: `after ${delay} s`,
        value: text ? `${speaker ? `${speaker.name}: ` : ""}${text}` : kind,
      });
      const text = show.prompt && withKeys(show.prompt, show.actions);
      return plainly({ type: show.known ? "A lesson that is known, and that a game leaves out" : "Lesson", icon: "hand", title: show.title, text, fields: show.known ? [] : show.nudges.map(nudge), button: "Done" });
    }
    case "checkpoint":
      if (show.line && exits.length === 0) return [say(show.line.speaker, show.line.text)];
      return plainly({ icon: "flag", title: show.spawn && capital(readable(show.spawn)), text: show.line?.text });
    default: {
      const isSaid = (/** @type {{value: string}} */ { value }) => value === show.title || value === show.speaker?.name || show.words.includes(value);
      const fields = fieldsOf(step.fields).filter((it) => !isSaid(it));
      const lists = [...new Set(step.rows.map((it) => it.repeater))].map((name) => ({
        name: readable(name),
        rows: step.rows.filter((it) => it.repeater === name).map((it) => fieldsOf(it.fields)),
      }));
      // The words of its rows are in their tables.
      const own = Object.values(step.fields);
      const text = show.words.filter((it) => it !== show.title && (lists.length === 0 || own.includes(it))).join("\n\n");
      if (show.speaker && text && !show.title && fields.length + lists.length + exits.length === 0) return [say(show.speaker, text)];
      return plainly({ title: show.title ?? show.speaker?.name, text, fields, lists });
    }
  }
}

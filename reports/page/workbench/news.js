// Turns what happened in a playthrough into the blocks of a passage.

import { percent, plain } from "../components/words.js";
import { number } from "../format.js";

/** @typedef {import("./api.js").Play} Play */
/** @typedef {import("../components/passage.js").Block} Block */
/** @typedef {import("../components/data.js").Change} Change */

/** An imported story may set a hundred things as it starts. The tools list them all. */
const MOST_CHANGES = 8;

/** The marks of the engines that stories are imported from. A native deck's text has none. */
const MARKS = {
  dendry: { heading: /^= *(.*)$/, inline: /\*\*(?<strong>[^*]+)\*\*|\*(?<emphasis>[^*\s][^*]*)\*/g },
  twine: { heading: /^(?:!{1,6}|= ) *(.*)$/, inline: /''(?<strong>.+?)''|(?<!:)\/\/(?<emphasis>.+?)\/\//g },
};

/**
 * An id, as a player would read it.
 * @param {string} id
 */
export function readable(id) {
  return id.replaceAll("_", " ");
}

/** @param {import("./api.js").Value} value */
function valueWords(value) {
  return typeof value === "number" ? number(value) : String(value ?? "unset");
}

/**
 * @param {string} text
 * @param {Play["format"]} format
 * @returns {import("../components/data.js").Words}
 */
export function marked(text, format) {
  if (!format) return text;
  /** @type {(string | import("../components/data.js").Run)[]} */
  const runs = [];
  let at = 0;
  for (const match of text.matchAll(MARKS[format].inline)) {
    const { strong, emphasis } = match.groups ?? {};
    runs.push(text.slice(at, match.index), { text: strong ?? emphasis, style: strong ? "strong" : "emphasis" });
    at = match.index + match[0].length;
  }
  return [...runs, text.slice(at)];
}

/**
 * @param {string} text
 * @param {Play["format"]} format
 * @returns {Block[]}
 */
function textBlocks(text, format) {
  if (!format) return text.trim() ? [{ text }] : [];
  /** @type {Block[]} */
  const blocks = [];
  /** @type {string[]} */
  const lines = [];
  const close = () => {
    const prose = lines.splice(0).join("\n").trim();
    if (prose) blocks.push({ text: marked(prose, format) });
  };
  for (const line of text.split("\n")) {
    const [heading, isRule] = [MARKS[format].heading.exec(line)?.[1], /^-{3,}\s*$/.test(line)];
    if (heading || isRule) close();
    if (heading) blocks.push({ heading: marked(heading, format) });
    else if (isRule) blocks.push({ rule: true });
    else lines.push(line);
  }
  close();
  return blocks;
}

/**
 * What goes between two texts. A Twine passage that shows other cards comes in pieces, which may be parts of one sentence.
 * @param {string} before
 * @param {string} next
 * @param {Play["format"]} format
 */
function joint(before, next, format) {
  const isMidSentence = format === "twine" && !/[.!?]["”’']?\s*$/.test(before);
  if (!before || (isMidSentence && /^([,.;:?)]|!(\s|$))/.test(next))) return "";
  return isMidSentence && /^\p{Ll}/u.test(next) ? " " : "\n\n";
}

/**
 * The card whose choices are up, as it now reads.
 * @param {Play} play
 * @returns {Block[]}
 */
export function cardBlocks({ card, format }) {
  return card ? [...(card.title ? [{ heading: card.title }] : []), ...textBlocks(card.text ?? "", format)] : [];
}

/**
 * @param {Play} play
 * @param {import("./api.js").News} news
 * @returns {Change[]}
 */
export function changesOf(play, news) {
  if (news.kind === "check") return [{ kind: news.passed ? "passed" : "failed", text: `${news.passed ? "Passed" : "Failed"}, with a chance of ${percent(news.odds)}` }];
  if (news.kind === "met") return [{ kind: "done", text: news.text }];
  if (news.kind === "command") return [{ text: `The game does “${news.name}”` }];
  if (news.kind === "retried") return [{ text: "Back to the checkpoint" }];
  if (news.kind !== "changed" || news.by === "start" || news.by === "retry") return [];
  return news.changes.map(({ name, from, to }) => {
    const label = name.startsWith("progress(") ? "objective" : readable(play.qualities.find((it) => it.name === name)?.label ?? name);
    if (typeof from === "number" && typeof to === "number") return { kind: to > from ? "up" : "down", text: `${label} ${to > from ? "+" : ""}${number(to - from)}` };
    return { text: to === true ? label : to === false ? `${label}: no longer` : `${label}: ${valueWords(to).slice(0, 60)}` };
  });
}

/**
 * @param {Play} play
 * @param {import("./api.js").News[]} all
 * @returns {Block[]}
 */
export function blocksOf(play, all) {
  /** @type {Block[]} */
  const blocks = [];
  /** @type {Change[]} They wait for the end of their card, so as not to break its prose. */
  const changes = [];
  let text = "";
  const endText = () => {
    blocks.push(...textBlocks(text, play.format));
    text = "";
  };
  const endCard = () => {
    endText();
    const rest = changes.length - MOST_CHANGES;
    if (rest > 1) changes.splice(MOST_CHANGES, rest, { text: `and ${rest} more` });
    if (changes.length > 0) blocks.push({ changes: changes.splice(0) });
  };
  const closing = play.finish?.kind === "ending" ? all.findLast((it) => it.kind === "text" || it.kind === "title" || it.kind === "changed") : null;
  all.forEach((news, at) => {
    if (news.kind === "title" || news.kind === "picked" || (news === closing && news.kind === "text")) endCard();
    if (news.kind === "title") blocks.push({ heading: news.text });
    else if (news.kind === "text") text += joint(text, news.text, play.format) + news.text;
    // A card that is played says its own title next.
    else if (news.kind === "picked" && all[at + 1]?.kind !== "title" && !play.format) blocks.push({ picked: news.label });
    else changes.push(...changesOf(play, news));
  });
  endCard();
  return blocks.length === 1 && "picked" in blocks[0] ? [] : blocks;
}

/**
 * What a screen reader is told.
 * @param {Block[]} blocks
 */
export function spoken(blocks) {
  const words = (/** @type {Block} */ it) =>
    "changes" in it ? it.changes.map((change) => change.text).join(", ") : "heading" in it ? plain(it.heading) : "text" in it ? plain(it.text) : "";
  return blocks.map(words).filter(Boolean).join("\n");
}

// What a card and a choice say of themselves, beyond their words.

import { clamped, h } from "./element.js";
import { icon } from "./icons.js";
import { labels } from "./labels.js";
import { css } from "./theme.js";
import { inline, percent } from "./words.js";

/**
 * The odds of its check, and why it is locked.
 * @param {import("./data.js").Card} card
 */
export function marks({ chance, locked, reasons = [] }) {
  const why = reasons.length > 0 ? reasons.map((it) => h("span", { dir: "auto" }, inline(it))) : labels.locked;
  return [
    chance != null &&
      h("span", { class: "odds", part: "odds", title: labels.chance },
        icon("die"),
        h("span", { class: "unseen" }, ` ${labels.chance} `),
        percent(chance),
        h("span", { class: "meter", "--share": clamped(chance) }),
      ),
    locked &&
      h("span", { class: "reasons", part: "reasons" },
        icon("lock"),
        reasons.length > 0 && h("span", { class: "unseen" }, ` ${labels.locked}: `),
        h("span", { class: "why" }, why),
      ),
  ];
}

/**
 * Where an arrow key, Home or End leads from one of `count` things, or nothing for any other key.
 * @param {KeyboardEvent} event
 * @param {number} at
 * @param {number} count
 */
export function arrowed(event, at, count) {
  const across = /** @type {Element} */ (event.target).matches(":dir(rtl)") ? -1 : 1;
  /** @type {Record<string, number>} */
  const places = { ArrowDown: at + 1, ArrowUp: at - 1, ArrowRight: at + across, ArrowLeft: at - across, Home: 0, End: -1 };
  if (!Object.hasOwn(places, event.key) || event.altKey || event.ctrlKey || event.metaKey) return null;
  event.preventDefault();
  return (places[event.key] + count) % count;
}

export const marksStyle = css`
  .odds, .reasons { position: relative; display: flex; gap: 0.4em; align-items: center; font-size: 0.82em; line-height: 1.3; }
  .odds { font-weight: 600; white-space: nowrap; }
  .odds .meter { flex: 1; min-width: 2.5em; max-width: 7em; }
  .reasons { align-items: start; text-align: start; }
  .why { display: grid; gap: 0.15em; }
`;

// What the sections share: the chosen player, and ways to send the reader to each other.

/**
 * @typedef {object} About
 * @property {string} title The deck's.
 * @property {{name: string, runs: number}[]} players
 */

let chosen = 0;
/** @type {((player: number) => void)[]} */
const listeners = [];

/** The chosen player's place among the players. */
export function player() {
  return chosen;
}

/** @param {number} index */
export function choosePlayer(index) {
  chosen = index;
  for (const listener of listeners) listener(index);
}

/** @param {(player: number) => void} listener */
export function onPlayer(listener) {
  listeners.push(listener);
}

/** A call that waits for its section, which may not have been drawn yet. */
function errand() {
  /** @type {(handler: (card: number) => void) => void} */
  let serve = () => {};
  /** @type {Promise<(card: number) => void>} */
  const handler = new Promise((resolve) => (serve = resolve));
  return { serve, call: (/** @type {number} */ card) => void handler.then((it) => it(card)) };
}

const detail = errand();
const focus = errand();

/** Opens a card's detail. A card is known by its place in the deck. */
export const showCard = detail.call;
export const onShowCard = detail.serve;

/** Shows a card among its neighbours. */
export const focusOnMap = focus.call;
export const onFocusOnMap = focus.serve;

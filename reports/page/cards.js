// The section on the cards.

import { unpack } from "./data.js";
import { el } from "./dom.js";
import { count } from "./format.js";

/**
 * @param {HTMLElement} root
 * @param {import("./state.js").About} about
 */
export async function drawCards(root, about) {
  root.append(el("p", { class: "lead" }, `${about.title} has ${count(await unpack("cards"), "card")}.`));
}

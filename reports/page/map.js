// The section on the map.

import { unpack } from "./data.js";
import { el } from "./dom.js";
import { count } from "./format.js";

/**
 * @param {HTMLElement} root
 * @param {import("./state.js").About} about
 */
export async function drawMap(root, about) {
  root.append(el("p", { class: "lead" }, `${about.title} has ${count(await unpack("map"), "card")}.`));
}

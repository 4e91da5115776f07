// What the report gains when the workbench serves it.

import { el } from "./dom.js";

export function isServed() {
  return document.body.dataset.served != null;
}

/**
 * A link into the playtest page, or nothing in a report that is a file.
 * @param {string} words
 * @param {Record<string, string | number>} where
 */
export function playLink(words, where) {
  if (!isServed()) return null;
  const query = new URLSearchParams(Object.entries({ report: document.body.dataset.served, ...where }).map(([key, value]) => [key, String(value)]));
  return el("a", { class: "play", href: `/play?${query}`, target: "_blank", title: "Opens the playtest here" }, words);
}

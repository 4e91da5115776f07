// Carries the reader's place from one report to the next: controls, folds, the open card, the map and the scroll.
// Things are matched by what they say, since their order and their figures may have changed.

/** @param {Node | null | undefined} node */
function words(node) {
  return node?.textContent ?? "";
}

/** @param {Node | null | undefined} node */
function wordsWithoutFigures(node) {
  return words(node).replace(/\b\d[\d.,]*/g, "");
}

/**
 * @param {HTMLInputElement} from
 * @param {HTMLInputElement} to
 */
function copyValue(from, to) {
  if (to.value === from.value) return;
  to.value = from.value;
  for (const type of ["input", "change"]) to.dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * @param {HTMLSelectElement} from
 * @param {HTMLSelectElement} to
 */
function copyChoice(from, to) {
  const chosen = from.selectedOptions[0];
  const same = [words, wordsWithoutFigures].flatMap((read) => [...to.options].filter((it) => read(it) === read(chosen)))[0];
  if (!same || same.selected) return;
  same.selected = true;
  for (const type of ["input", "change"]) to.dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * What to look for, what tells one from another, and how to make the new like the old. Those that rebuild others come first.
 * @type {[string, (it: any) => string | null, (from: any, to: any) => unknown][]}
 */
const CONTROLS = [
  [".toggle button", words, (from, to) => from.ariaPressed === "true" && to.ariaPressed !== "true" && to.click()],
  ["select", (it) => words(it.closest("label")?.firstChild), copyChoice],
  ["input[type=radio]", (it) => words(it.closest("label")), (from, to) => from.checked && !to.checked && to.click()],
  ["input[type=search]", (it) => it.placeholder, copyValue],
  ["th[data-column]", (it) => it.dataset.column, (from, to) => [0, 1].forEach(() => from.ariaSort && to.ariaSort !== from.ariaSort && to.querySelector("button").click())],
  ["input[type=number]", () => "", copyValue],
  ["details", (it) => wordsWithoutFigures(it.querySelector("summary")), (from, to) => (to.open = from.open)],
  ["button[aria-expanded]", (it) => it.ariaLabel, (from, to) => from.ariaExpanded !== to.ariaExpanded && to.click()],
];

/**
 * Elements by their section, their name and their place among those that share both.
 * @param {Document} page
 * @param {string} selector
 * @param {(it: any) => string | null} name
 */
function named(page, selector, name) {
  /** @type {Map<string, Element>} */
  const all = new Map();
  for (const it of page.querySelectorAll(selector)) {
    let key = `${it.closest("main > *, body > *")?.id}/${name(it)}`;
    while (all.has(key)) key += "+";
    all.set(key, it);
  }
  return all;
}

/**
 * @param {Document} from
 * @param {Document} to
 */
export async function carryOver(from, to) {
  const [card, shown] = [from, to].map((it) => (it.location?.hash.startsWith("#card=") ? it.location.hash : ""));
  if (card !== shown && to.defaultView) {
    const followed = new Promise((resolve) => to.defaultView?.addEventListener("hashchange", resolve, { once: true }));
    to.location.replace(to.location.href.split("#")[0] + (card || "#cards"));
    await followed;
  }
  for (const [selector, name, copy] of CONTROLS) {
    let twins = named(to, selector, name);
    for (const [key, control] of named(from, selector, name)) {
      // The control before may have built this one afresh.
      if (twins.get(key)?.isConnected === false) twins = named(to, selector, name);
      if (twins.has(key)) copy(control, twins.get(key));
    }
  }
  const [spot, drawn] = [from, to].map((it) => words(it.querySelector(".map-path [aria-current]")));
  if (spot && spot !== drawn) to.getElementById("map")?.dispatchEvent(new CustomEvent("return", { detail: spot }));
  keepScroll(from, to);
}

/**
 * Puts the heading that the reader is under where it was on the screen.
 * @param {Document} from
 * @param {Document} to
 */
export function keepScroll(from, to) {
  const [view, next] = [from.defaultView, to.defaultView];
  if (!view || !next) return;
  to.getElementById("card")?.scrollTo(0, from.getElementById("card")?.scrollTop ?? 0);
  if (view.scrollY === 0) return next.scrollTo(0, 0);
  const [old, twins] = [from, to].map((page) => named(page, "main :is(h1, h2, h3)", words));
  const top = (/** @type {Element | undefined} */ it) => it?.getBoundingClientRect().top ?? 0;
  const [key, heading] = [...old].findLast(([key, it]) => twins.has(key) && it.checkVisibility() && top(it) < view.innerHeight / 3) ?? [];
  if (key) next.scrollBy(0, top(twins.get(key)) - top(heading));
  else next.scrollTo(0, view.scrollY);
}

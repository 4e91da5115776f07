// What both pages have: the bar, light and dark, and word of a broken save or a server that has gone.

import { el } from "../dom.js";
import { count, whole } from "../format.js";
import { byId, fill, isStale } from "./parts.js";

const THEME = "storydeck-theme";
const MOST_ERRORS = 20;
const STAGES = { loading: "Reading the deck", quick: "Simulating", full: "Simulating", check: "Checking", done: "Up to date" };

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

export function isDark() {
  return root.dataset.theme ? root.dataset.theme === "dark" : system.matches;
}

/**
 * The choice is kept, and both pages follow it.
 * @param {() => void} [onTheme]
 */
export function offerThemes(onTheme) {
  const button = byId("theme");
  const show = (/** @type {string | null | undefined} */ theme) => {
    if (theme) root.dataset.theme = theme;
    button.textContent = isDark() ? "Light" : "Dark";
    button.ariaLabel = `${button.textContent} theme`;
    onTheme?.();
  };
  const stored = (/** @type {string | undefined} */ theme = undefined) => {
    try {
      if (theme) localStorage.setItem(THEME, theme);
      return localStorage.getItem(THEME);
    } catch {
      // Storage is turned off, so the choice lasts as long as the page.
      return theme;
    }
  };
  button.addEventListener("click", () => show(stored(isDark() ? "light" : "dark")));
  addEventListener("storage", () => show(stored()));
  system.addEventListener("change", () => show(null));
  show(stored());
}

/**
 * Each page has a tab of its own. Going to the other must not load it again, which would lose the place in it.
 * @param {string} name This page's, as the other's link has it.
 */
export function joinPages(name) {
  window.name = name;
  const link = /** @type {HTMLAnchorElement} */ (document.querySelector("#head a[target]"));
  link.addEventListener("click", (event) => {
    try {
      const other = event.ctrlKey || event.metaKey || event.shiftKey ? null : open("", link.target);
      if (other?.location.pathname !== link.pathname) return;
      event.preventDefault();
      other.focus();
    } catch {
      // That tab has gone to another site, and the link brings it back.
    }
  });
}

/**
 * @param {import("./api.js").Bench | null} bench
 * @param {string} page What the page is called.
 * @param {string} kept What is shown in place of a broken deck.
 */
export function showFrame(bench, page, kept) {
  const [state, words] = !bench ? ["gone", "No server"] : bench.errors.length > 0 ? ["broken", "Cannot load"] : [bench.stage === "done" ? "done" : "busy", STAGES[bench.stage]];
  if (isStale(byId("state"), words)) fill(byId("state"), el("span", {}, words));
  Object.assign(byId("state"), { title: words }).dataset.state = state;
  document.body.toggleAttribute("data-gone", !bench);
  if (bench) {
    const title = bench.deck?.title ?? bench.path;
    fill(/** @type {Element} */ (document.querySelector("h1")), title);
    document.title = `${state === "broken" ? "⚠ " : ""}${title} · ${page}`;
  }
  if (isStale(byId("trouble"), bench?.errors, bench?.deck == null)) fill(byId("trouble"), bench ? errors(bench, kept) : gone());
}

function gone() {
  const advice = ["What you see may be out of date. Run ", el("code", {}, "storydeck serve"), " again on this port, and the page will pick up by itself."];
  return el("div", {}, el("p", {}, el("strong", {}, "The server has gone. "), advice));
}

/**
 * @param {import("./api.js").Bench} bench
 * @param {string} kept
 */
function errors({ errors, deck }, kept) {
  if (errors.length === 0) return null;
  return el(
    "div",
    {},
    el("p", {}, el("strong", {}, `The deck has ${count(errors.length, "error")}. `), deck ? kept : "Mend it and save, and this page will follow."),
    errors.slice(0, MOST_ERRORS).map((it) => el("pre", { tabindex: 0 }, it.text.trimEnd())),
    errors.length > MOST_ERRORS && el("p", { class: "muted" }, `And ${whole(errors.length - MOST_ERRORS)} more.`),
  );
}

// The bar at the top: the contents, the player and the theme.

import { el } from "./dom.js";
import { menu } from "./parts.js";
import { choosePlayer } from "./state.js";
import { isDark, onTheme, switchTheme } from "./theme.js";

/** Marks the link of the section that is being read. */
function contents() {
  const sections = [...document.querySelectorAll("main > section")];
  const links = sections.map((it) => el("a", { href: `#${it.id}` }, it.querySelector("h2")?.textContent));
  const nav = el("nav", { "aria-label": "Contents" }, links);
  const observer = new IntersectionObserver(
    (entries) => {
      const reached = entries.findLast((entry) => entry.isIntersecting);
      if (!reached) return;
      const link = links[sections.indexOf(reached.target)];
      for (const it of links) it.setAttribute("aria-current", String(it === link));
      nav.scrollLeft = link.offsetLeft - nav.clientWidth / 3;
    },
    { rootMargin: "-25% 0px -74% 0px" },
  );
  for (const section of sections) observer.observe(section);
  return nav;
}

/** @param {string[]} players */
export function bar(players) {
  const theme = el("button", { id: "theme", onclick: switchTheme });
  const label = () => {
    theme.textContent = isDark() ? "Light" : "Dark";
    theme.setAttribute("aria-label", `${theme.textContent} theme`);
  };
  label();
  onTheme(label);
  const tools = el("div", { class: "controls" }, players.length > 1 && menu("Player", players, choosePlayer), theme);
  return el("div", { id: "bar" }, el("div", {}, contents(), tools));
}

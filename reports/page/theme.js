// Light and dark.

const system = matchMedia("(prefers-color-scheme: dark)");
/** @type {(() => void)[]} */
const listeners = [];

function changed() {
  for (const listener of listeners) listener();
}

system.addEventListener("change", changed);

export function isDark() {
  const chosen = document.documentElement.dataset.theme;
  return chosen ? chosen === "dark" : system.matches;
}

export function switchTheme() {
  document.documentElement.dataset.theme = isDark() ? "light" : "dark";
  changed();
}

/** @param {() => void} listener */
export function onTheme(listener) {
  listeners.push(listener);
}

/**
 * What a colour of base.css is now, as `rgb(…)`.
 * @param {string} name Without its dashes.
 */
export function colour(name) {
  const probe = document.head;
  probe.style.color = `var(--${name})`;
  return getComputedStyle(probe).color;
}

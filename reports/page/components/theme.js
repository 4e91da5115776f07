// The one theme: custom properties, and the styles that every component shares.

/** @param {TemplateStringsArray} rules */
export function css(rules) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules.raw.join(""));
  return sheet;
}

/** @type {[keyof import("./data.js").Theme, string, string][]} A key, its property, and a property that takes such values. */
const KEYS = [
  ["background", "--story-background", "color"],
  ["panel", "--story-panel", "color"],
  ["ink", "--story-ink", "color"],
  ["muted", "--story-muted", "color"],
  ["accent", "--story-accent", "color"],
  ["border", "--story-border", "color"],
  ["card", "--story-card", "color"],
  ["cardInk", "--story-card-ink", "color"],
  ["font", "--story-font", "font-family"],
  ["headingFont", "--story-heading-font", "font-family"],
  ["radius", "--story-radius", "border-top-left-radius"],
];

/**
 * Sets a custom property to a value that may come from a deck, or clears it if the value is not of its kind.
 * @param {HTMLElement} element
 * @param {string} property
 * @param {string} like
 * @param {string | null | undefined} value
 */
export function setChecked(element, property, like, value) {
  // Anything passes `supports` once it holds a function that is worked out later, and could then be a `url(…)`.
  const fits = Boolean(value) && !/\\|(var|env|attr|if|--[\w-]*)\(/i.test(value ?? "") && CSS.supports(like, value ?? "");
  element.style.setProperty(property, fits ? (value ?? "") : "");
  return fits;
}

/**
 * Themes every component within `element`. Gives the keys whose values could not be used.
 * @param {HTMLElement} element
 * @param {import("./data.js").Theme} theme
 */
export function applyTheme(element, theme) {
  return KEYS.filter(([key, property, like]) => !setChecked(element, property, like, theme[key]) && theme[key]).map(([key]) => key);
}

// Ink that is not set is light or dark, whichever reads on the colour under it.
export const shared = css`
  :host {
    --_background: var(--story-background, #141a2b);
    --_panel: var(--story-panel, oklch(from var(--_background) calc(l + 0.045) c h));
    --_ink: var(--story-ink, oklch(from var(--_panel) clamp(0.24, (0.62 - l) * 1000, 0.95) 0.015 85));
    --_open-ink: oklch(from var(--_background) clamp(0.24, (0.62 - l) * 1000, 0.95) 0.015 85);
    --_accent: var(--story-accent, oklch(from var(--_panel) clamp(0.5, (0.62 - l) * 1000, 0.82) 0.115 80));
    --_on-accent: oklch(from var(--_accent) clamp(0.2, (0.62 - l) * 1000, 1) 0.01 h);
    --_card: var(--story-card, #f4ead3);
    --_card-ink: var(--story-card-ink, oklch(from var(--_card) clamp(0.27, (0.62 - l) * 1000, 0.95) 0.025 h));
    --_muted: var(--story-muted, color-mix(in srgb, var(--_ink) 70%, var(--_panel)));
    --_line: var(--story-border, color-mix(in srgb, var(--_accent) 32%, transparent));
    --_wash: color-mix(in srgb, var(--_ink) 8%, transparent);
    --_good: color-mix(in oklab, #35c47c 62%, var(--_ink));
    --_bad: color-mix(in oklab, #ff6242 66%, var(--_ink));
    --_font: var(--story-font, "Iowan Old Style", "Palatino Linotype", Palatino, P052, Charter, Georgia, serif);
    --_heading: var(--story-heading-font, var(--_font));
    --_radius: var(--story-radius, 12px);
    --_shade: oklch(from var(--_background) 0.08 c h / calc(0.72 - l * 0.52));
    --_shadow: 0 1px 2px var(--_shade), 0 12px 32px -8px var(--_shade);
    display: block;
    min-width: 0;
    color: var(--_ink);
    font-family: var(--_font);
    line-height: 1.5;
    overflow-wrap: anywhere;
  }
  :host([hidden]), [hidden] { display: none !important; }
  *, *::before, *::after { box-sizing: border-box; }
  h2, h3, p, ul, ol, dl, dd, figure { margin: 0; padding: 0; }
  ul, ol { list-style: none; }
  h2, h3 { font-family: var(--_heading); font-weight: 600; line-height: 1.2; text-wrap: balance; }
  button { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: inherit; cursor: pointer; touch-action: manipulation; }
  :focus-visible { outline: 2px solid var(--_accent); outline-offset: 3px; }
  svg { display: block; }
  code { padding: 0 0.2em; border-radius: 0.25em; background: color-mix(in srgb, currentcolor 10%, transparent); font: 0.86em ui-monospace, Menlo, Consolas, monospace; }
  kbd { padding: 0.1em 0.55em; border-radius: 0.3em; background: var(--_card); box-shadow: 0 3px 0 color-mix(in srgb, var(--_card) 55%, #000); color: var(--_card-ink); font: inherit; font-weight: 600; margin-inline: 0.15em; }
  .mention { font-weight: 600; }
  .icon { flex: none; width: 1.15em; height: 1.15em; fill: none; stroke: currentcolor; stroke-width: 1.7; stroke-linecap: round; stroke-linejoin: round; }
  .onward:dir(rtl) { scale: -1 1; }
  .prose p { white-space: pre-line; }
  .prose p + p { margin-top: 0.7em; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
  .eyebrow { color: var(--_accent); font-size: 0.72em; font-weight: 600; letter-spacing: 0.14em; text-transform: uppercase; }
  .panel { position: relative; border: 1px solid var(--_line); border-radius: var(--_radius); background: color-mix(in srgb, var(--_panel) 95%, transparent); box-shadow: var(--_shadow); }
  .button { display: inline-flex; gap: 0.5em; align-items: center; justify-content: center; min-width: 9em; min-height: 2.75em; padding: 0.4em 1.5em; border-radius: calc(var(--_radius) * 2); background: linear-gradient(color-mix(in srgb, var(--_accent) 82%, #fff), var(--_accent)); box-shadow: 0 2px 0 color-mix(in srgb, var(--_accent) 55%, #000), 0 8px 18px -6px #000a; color: var(--_on-accent); font-weight: 600; text-align: center; transition: filter 0.15s; }
  .button:hover { filter: brightness(1.08); }
  .button:active { translate: 0 2px; }
  .button:disabled { opacity: 0.45; cursor: default; }
  .quiet { display: inline-flex; gap: 0.35em; align-items: center; min-height: 2.3em; padding: 0 0.9em; border: 1px solid var(--_line); border-radius: calc(var(--_radius) * 2); background: var(--_panel); color: var(--_muted); font-size: 0.82em; }
  .quiet:hover { border-color: var(--_accent); color: var(--_ink); }
  .actions { margin-top: 1.1em; text-align: center; }
  .meter { display: block; height: 5px; overflow: hidden; border-radius: 3px; background: color-mix(in srgb, currentcolor 18%, transparent); }
  .meter::before { content: ""; display: block; width: calc(var(--share) * 100%); height: 100%; border-radius: inherit; background: var(--_accent); transition: width 0.5s; }
  .rule { display: flex; gap: 0.7em; align-items: center; width: min(18em, 70%); margin: 0.9em auto; color: var(--_accent); }
  .rule::before, .rule::after { content: ""; flex: 1; height: 1px; background: currentcolor; opacity: 0.55; }
  .rule .icon { width: 0.8em; height: 0.8em; fill: currentcolor; }
  .rise { animation: rise 0.4s calc(min(var(--nth, 0), 8) * 70ms) backwards cubic-bezier(0.2, 0.7, 0.3, 1); }
  :host([still]) .rise { animation: none; }
  @keyframes rise { from { opacity: 0; transform: translateY(0.7em); } }
  @media (prefers-reduced-motion: reduce) {
    *, *::before, *::after { animation: none !important; transition: none !important; }
  }
  @media (forced-colors: active) {
    button { border: 1px solid; }
    .meter { border: 1px solid; }
    .meter::before { background: Highlight; forced-color-adjust: none; }
  }
`;

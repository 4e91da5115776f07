// What every component is built on.

import { shared } from "./theme.js";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * An element. A string is always text. `onclick` and the like are listeners, and `--name` is a custom property.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value == null || value === false) continue;
    else if (name.startsWith("--")) node.style.setProperty(name, String(value));
    else node.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

/**
 * A shape of an SVG picture.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Element} children
 */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {number} value */
export function clamped(value) {
  return Math.min(1, Math.max(0, value || 0));
}

/**
 * Draws itself whenever its `data` is set.
 * @template Data
 */
export class StoryElement extends HTMLElement {
  /** @type {Data | null} */
  #data = null;
  /** @type {ReturnType<typeof setTimeout>[]} */
  #timers = [];
  #isDrawn = false;

  /** @param {...CSSStyleSheet} styles */
  constructor(...styles) {
    super();
    /** @protected */
    this.root = this.attachShadow({ mode: "open" });
    this.root.adoptedStyleSheets = [shared, ...styles];
    // A key that is held down must not run through the story.
    this.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  }

  get data() {
    return this.#data;
  }

  set data(data) {
    this.#data = data;
    this.#redraw();
  }

  connectedCallback() {
    // Data that was set before the element was defined hides the accessor.
    if (Object.hasOwn(this, "data")) {
      this.#data = this.data;
      Reflect.deleteProperty(this, "data");
    }
    if (!this.#isDrawn) this.#redraw();
  }

  disconnectedCallback() {
    this.#isDrawn = false;
    this.stopTimers();
  }

  /**
   * Gives the keyboard to the control that the player most likely wants.
   * @param {FocusOptions} [options]
   */
  focus(options) {
    const control = this.root.querySelector("[data-first]:not([hidden])");
    if (control instanceof HTMLElement) control.focus(options);
  }

  #redraw() {
    this.stopTimers();
    this.#isDrawn = this.isConnected;
    if (!this.isConnected) return;
    const hadFocus = this.root.activeElement != null;
    this.root.replaceChildren(...h("div", {}, this.#data == null ? [] : this.draw(this.#data)).childNodes);
    if (hadFocus) this.focus({ preventScroll: true });
  }

  /**
   * @protected
   * @param {Data} data
   * @returns {Child | Child[]}
   */
  draw(data) {
    return String(data);
  }

  /**
   * Raises `story-NAME`, which bubbles out of any shadow root.
   * @protected
   * @param {string} name
   * @param {object} [detail]
   */
  emit(name, detail) {
    this.dispatchEvent(new CustomEvent(`story-${name}`, { detail, bubbles: true, composed: true }));
  }

  /**
   * A timer that new data, or leaving the page, cancels.
   * @protected
   * @param {number} seconds
   * @param {() => void} then
   */
  later(seconds, then) {
    // A longer delay overflows, and fires at once.
    this.#timers.push(setTimeout(then, Math.min(seconds * 1000, 2 ** 31 - 1)));
  }

  /** @protected */
  stopTimers() {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
  }
}

/**
 * Defines a component, unless another copy of these modules has. Gives a function that makes one.
 * @template {StoryElement<any>} T
 * @param {string} name
 * @param {new () => T} kind
 */
export function define(name, kind) {
  if (!customElements.get(name)) customElements.define(name, kind);
  return (/** @type {T["data"]} */ data, /** @type {Attributes} */ attributes = {}) => {
    const element = /** @type {T} */ (h(/** @type {any} */ (name), attributes));
    element.data = data;
    return element;
  };
}

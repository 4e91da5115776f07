// The frame that a drawing is shown in: zoom, dragging, tooltips and the arrow keys.

import { el, prose, svg } from "./dom.js";
import { definitions } from "./map-boxes.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STOPS = ".map-box, .map-more";

/**
 * @param {Event} event
 * @param {string} selector
 */
const hit = (event, selector) => /** @type {SVGElement | null} */ (/** @type {Element} */ (event.target).closest(selector));

/** @param {Element} node */
function centreOf(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

export class Stage {
  picture = svg("svg", { role: "group" });
  #size = { width: 1, height: 1, scale: 1 };
  #wasDragged = false;

  /**
   * @param {import("./map-data.js").Atlas} atlas
   * @param {(target: SVGElement) => void} choose Called with a box or a button.
   */
  constructor(atlas, choose) {
    this.atlas = atlas;
    this.frame = el("div", { class: "map-stage scroll" }, this.picture);
    this.tip = el("div", { class: "map-tooltip", role: "tooltip", hidden: true });
    const { frame, picture } = this;
    picture.addEventListener("click", (event) => {
      const target = hit(event, STOPS);
      if (target && !this.#wasDragged) choose(target);
    });
    picture.addEventListener("keydown", (event) => {
      const target = hit(event, STOPS);
      if (!target || event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in ARROWS) this.#step(target, ARROWS[event.key]);
      else if (event.key === "Enter" || event.key === " ") choose(target);
      else return;
      event.preventDefault();
    });
    picture.addEventListener("pointermove", (event) => this.#point(hit(event, ".map-box, [data-why]"), [event.clientX, event.clientY]));
    picture.addEventListener("focusin", (event) => {
      const target = hit(event, ".map-box:focus-visible:not(.map-centre)");
      // After the browser has scrolled to it.
      requestAnimationFrame(() => this.#point(target?.isConnected ? target : null));
    });
    for (const name of ["pointerleave", "focusout"]) picture.addEventListener(name, () => this.#point(null));
    frame.addEventListener("pointerdown", (event) => this.#drag(event));
    const pinch = (/** @type {WheelEvent} */ event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400));
    };
    frame.addEventListener("wheel", pinch, { passive: false });
  }

  /**
   * @param {import("./map-view.js").Drawing} drawing
   * @param {string} name
   * @param {boolean} isSame It stands for the one before, so the reader keeps their place.
   */
  show({ parts, width, height, scale, start = 0 }, name, isSame) {
    const { frame, picture } = this;
    const [left, top] = [frame.scrollLeft, frame.scrollTop];
    const kept = isSame && width === this.#size.width ? this.#size.scale : scale;
    this.#size = { width, height, scale: kept };
    this.#point(null);
    picture.replaceChildren(definitions(), ...parts);
    picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    picture.setAttribute("aria-label", name);
    picture.querySelector(STOPS)?.setAttribute("tabindex", "0");
    frame.classList.toggle("map-tall", height * scale > 1500);
    this.zoom(1);
    frame.scrollTo(isSame ? { left, top } : { left: start * scale - frame.clientWidth / 2, top: 0 });
  }

  /** @param {number} factor */
  zoom(factor) {
    const { frame, picture } = this;
    const { width, height, scale: old } = this.#size;
    const scale = Math.min(2, Math.max(Math.min(0.5, frame.clientWidth / width), old * factor));
    const [x, y] = [frame.clientWidth / 2, frame.clientHeight / 2];
    const to = { left: ((frame.scrollLeft + x) * scale) / old - x, top: ((frame.scrollTop + y) * scale) / old - y };
    this.#size.scale = scale;
    picture.setAttribute("width", String(Math.floor(width * scale)));
    picture.setAttribute("height", String(Math.ceil(height * scale)));
    frame.scrollTo(to);
  }

  fit() {
    this.zoom(this.frame.clientWidth / this.#size.width / this.#size.scale);
  }

  /**
   * Moves the keyboard's one stop in the drawing.
   * @param {Element | null | undefined} target
   * @param {FocusOptions} [options]
   */
  focus(target, options) {
    if (!(target instanceof SVGElement)) return;
    this.picture.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    target.setAttribute("tabindex", "0");
    target.focus(options);
  }

  /**
   * @param {Element} from
   * @param {[number, number]} direction
   */
  #step(from, [dx, dy]) {
    const [x, y] = centreOf(from);
    let [best, least] = [from, Infinity];
    for (const other of this.picture.querySelectorAll(STOPS)) {
      const [ox, oy] = centreOf(other);
      const [along, across] = [(ox - x) * dx + (oy - y) * dy, Math.abs((ox - x) * dy + (oy - y) * dx)];
      // Rows are close and boxes wide, so a step up or down forgives more drift than a step aside.
      const cost = along + across * (dx ? 4 : 0.4);
      if (along > 4 && cost < least) [best, least] = [other, cost];
    }
    this.focus(best);
  }

  /** @param {PointerEvent} down */
  #drag(down) {
    this.#wasDragged = false;
    // A finger scrolls by itself.
    if (down.pointerType !== "mouse" || down.button !== 0 || down.target === this.frame) return;
    const [left, top, done] = [this.frame.scrollLeft, this.frame.scrollTop, new AbortController()];
    const move = (/** @type {PointerEvent} */ event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      this.#wasDragged ||= Math.hypot(dx, dy) > 5;
      if (this.#wasDragged) this.frame.scrollTo(left - dx, top - dy);
    };
    addEventListener("pointermove", move, { signal: done.signal });
    addEventListener("pointerup", () => done.abort(), { signal: done.signal });
  }

  /** @type {SVGElement | null} */
  #pointed = null;

  /**
   * Shows the tooltip of a box or a line, and lights the lines that belong to it.
   * @param {SVGElement | null} target
   * @param {number[]} [at]
   */
  #point(target, at = target ? centreOf(target) : [0, 0]) {
    const { atlas, tip } = this;
    if (target !== this.#pointed) {
      this.#pointed = target;
      const { item, from, to, why = "" } = target?.dataset ?? {};
      const lit = item ? this.picture.querySelectorAll(`[data-from="${item}"], [data-to="${item}"]`) : [target];
      for (const old of this.picture.querySelectorAll(".map-lit")) old.classList.remove("map-lit");
      for (const line of lit) line?.classList.add("map-lit");
      tip.hidden = !target;
      if (item) {
        const spot = Number(item);
        const tests = ["group", "force"].includes(atlas.kind(spot)) ? [] : atlas.undrawn(spot);
        const facts = [...atlas.facts(spot), ...(tests.length ? [`Waits for \`${tests.join(" and ")}\`.`] : [])];
        const title = atlas.data.title[spot];
        tip.replaceChildren(el("strong", {}, atlas.name(spot)), title ? el("div", {}, title) : "", ...facts.map((it) => el("div", { class: "muted" }, prose(it))));
      } else if (target) {
        tip.replaceChildren(el("strong", {}, `${atlas.name(Number(from))} → ${atlas.name(Number(to))}`), el("div", {}, why));
      }
    }
    if (!target) return;
    const [x, y] = at;
    const above = y - tip.offsetHeight - 24;
    tip.style.left = `${Math.max(4, Math.min(x + 12, document.documentElement.clientWidth - tip.offsetWidth - 4))}px`;
    tip.style.top = `${y + 24 + tip.offsetHeight < innerHeight ? y + 24 : Math.max(4, above)}px`;
  }
}

// The qualities, to read and to edit.

import { el } from "../dom.js";
import { number, whole } from "../format.js";
import { byId, fill, isStale } from "./parts.js";

/** @typedef {import("./api.js").Quality} Quality */

const MOST_ROWS = 200;
const SEARCH_FROM = 13;

export class Qualities {
  search = el("input", { type: "search", placeholder: "Find a quality", "aria-label": "Find a quality", oninput: () => this.draw() });
  list = el("div");
  /** @type {Quality[]} */
  all = [];
  /** @type {Map<string, import("./api.js").Value>} As they stood before the last change to any. */
  before = new Map();
  /** @type {((quality: Quality) => void)[]} */
  updates = [];
  playId = "";

  /** @param {(act: import("./api.js").Act) => void} act */
  constructor(act) {
    this.act = act;
    byId("qualities").append(this.search, this.list);
  }

  /** @param {import("./api.js").Play} play */
  show({ id, qualities, tracker }) {
    /** @type {Quality[]} The game reports progress, so a tester must be able to. */
    const progress = tracker ? [{ name: `progress(${tracker.id})`, value: tracker.progress, kind: "number", label: "", value_label: "", level: null, min: 0, max: null, options: [], editable: true }] : [];
    const all = [...progress, ...qualities];
    if (isStale(this, id, all)) this.before = new Map(id === this.playId ? this.all.map((it) => [it.name, it.value]) : []);
    [this.all, this.playId] = [all, id];
    this.search.hidden = all.length < SEARCH_FROM;
    this.draw();
  }

  draw() {
    const typed = this.search.hidden ? "" : this.search.value.trim().toLowerCase();
    const found = this.all.filter((it) => it.name.toLowerCase().includes(typed));
    const shown = found.slice(0, MOST_ROWS);
    // Rows are kept while only values change, so that the focus stays where it is.
    if (isStale(this.list, found.length, shown.map(({ name, kind, min, max, options, editable }) => [name, kind, min, max, options, editable]))) {
      const rows = shown.map((it) => this.row(it));
      this.updates = rows.map((it) => it.update);
      const note = found.length > shown.length ? `Search for the other ${whole(found.length - shown.length)}.` : found.length > 0 ? "" : typed ? "None has that in its name." : "The deck has none.";
      fill(this.list, rows.map((it) => it.node), note && el("p", { class: "note" }, note));
    }
    shown.forEach((it, at) => this.updates[at](it));
  }

  /** @param {Quality} quality */
  row({ name, kind, min, max, options, editable }) {
    const control =
      kind === "listed" && editable
        ? el("select", {}, options.map((it) => new Option(it, it)))
        : kind === "flag"
          ? el("input", { type: "checkbox", disabled: !editable })
          : el("input", { type: kind === "number" && editable ? "number" : "text", min, max, step: "any", readonly: !editable });
    control.ariaLabel = name;
    let [isTyping, shown] = [false, ""];
    control.addEventListener("input", () => (isTyping = true));
    control.addEventListener("change", () => {
      isTyping = false;
      if (kind === "number" && control.value === "") control.value = shown;
      else this.act({ do: "set", quality: name, value: kind === "flag" ? control.matches(":checked") : control.value });
    });
    const aside = el("small");
    const node = el("label", { class: "quality" }, el("span", {}, name), aside, control);
    const range = !editable ? "worked out" : min != null && max != null ? `${number(min)} to ${number(max)}` : "";
    const update = (/** @type {Quality} */ { value, level }) => {
      shown = String(value ?? "");
      if (kind === "flag") /** @type {HTMLInputElement} */ (control).checked = value === true;
      else if (!isTyping || document.activeElement !== control) control.value = shown;
      aside.textContent = level ?? range;
      node.classList.toggle("changed", this.before.has(name) && this.before.get(name) !== value);
    };
    return { node, update };
  }
}

// Why a card is not in the hand. The answer follows the playthrough.

import { el, prose } from "../dom.js";
import { capital } from "../format.js";
import { byId, fill } from "./parts.js";
import { ask, sentence } from "./server.js";

const SUGGESTIONS = 50;

export class Why {
  answer = el("div", { class: "answer", role: "status" });
  suggestions = el("datalist", { id: "card-ids" });
  input = el("input", { type: "search", list: "card-ids", placeholder: "A card's id", "aria-label": "A card's id", autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  asking = new AbortController();
  /** @type {string[]} */
  cards = [];
  playId = "";
  asked = "";

  constructor() {
    const question = () => {
      this.asked = this.input.value.trim();
      void this.fetch();
    };
    this.input.addEventListener("input", () => {
      this.suggest();
      if (this.input.value === "" || this.cards.includes(this.input.value)) question();
    });
    this.input.addEventListener("focus", () => this.suggest());
    const form = el("form", { class: "controls", onsubmit: (event) => (event.preventDefault(), question()) }, this.input, this.suggestions, el("button", {}, "Ask"));
    byId("why").append(form, this.answer);
  }

  /**
   * @param {import("./api.js").Play} play
   * @param {string[]} cards
   */
  show(play, cards) {
    [this.playId, this.cards] = [play.id, cards];
    void this.fetch();
  }

  /** A deck may have more cards than a list can hold. */
  suggest() {
    const typed = this.input.value.trim().toLowerCase();
    fill(this.suggestions, this.cards.filter((it) => it.toLowerCase().includes(typed)).slice(0, SUGGESTIONS).map((it) => new Option("", it)));
  }

  async fetch() {
    this.asking.abort();
    const { signal } = (this.asking = new AbortController());
    if (!this.asked || !this.playId) return fill(this.answer);
    try {
      /** @type {import("./api.js").Why} */
      const { words, reasons } = await ask(`/api/plays/${this.playId}/why?card=${encodeURIComponent(this.asked)}`, { signal });
      const rest = reasons.filter((it) => !words.includes(it));
      fill(this.answer, el("p", {}, prose(capital(words))), rest.length > 0 && el("ul", {}, rest.map((it) => el("li", {}, prose(it)))));
    } catch (error) {
      if (signal.aborted) return;
      this.asked = "";
      fill(this.answer, el("p", { class: "bad" }, prose(sentence(error))));
    }
  }
}

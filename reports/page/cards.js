// The section on the cards.

import { readCards } from "./cards-data.js";
import { serveDetail } from "./cards-detail.js";
import { RARE, howMany, kindsOf } from "./cards-filters.js";
import { cardTable } from "./cards-table.js";
import { unpack } from "./data.js";
import { el } from "./dom.js";
import { count, playerName, whole } from "./format.js";
import { onPlayer, player } from "./state.js";

/** @param {import("./cards-data.js").Cards} cards */
function summary(cards) {
  const kinds = kindsOf(cards);
  const [all, never, rare, dead, unknown] = ["all", "never", "rare", "unreachable", "unknown"].map((it) => howMany(cards, kinds[it][1]));
  const { name, runs } = cards.about.players[player()];
  const played = never > 0 ? `${whole(all - never)} of ${count(all, "card")}` : all > 1 ? `all ${whole(all)} cards` : "the only card";
  const seldom = rare > 0 ? `, ${whole(rare)} of them in under ${RARE * 100}% of runs` : "";
  const sentences = [
    `In ${count(runs, "run")} ${playerName(name)} played ${played}${seldom}.`,
    dead > 0 && `No run can reach ${count(dead, "card")}.`,
    unknown > 0 && `For ${count(unknown, "card")} there is neither a route nor a proof.`,
    never > 0 && dead + unknown === 0 && "Every card can be reached.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {HTMLElement} root
 * @param {import("./state.js").About} about
 */
export async function drawCards(root, about) {
  const cards = readCards(await unpack("cards"), about);
  const lead = el("p", { class: "lead" }, summary(cards));
  onPlayer(() => (lead.textContent = summary(cards)));
  const note =
    "Open a card for its source, what holds it back and a route to it. A card is eligible when its conditions hold, " +
    "dealt when it comes into the hand or on offer, and played when it is taken. Each is a share of runs, and brackets hold 95% intervals.";
  root.append(lead, cardTable(cards), el("p", { class: "note" }, note));
  serveDetail(cards);
}

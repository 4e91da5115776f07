// Draws each section of the page.

import { drawCards } from "./cards.js";
import { unpack } from "./data.js";
import { el } from "./dom.js";
import { drawMap } from "./map.js";

async function main() {
  const sim = await unpack("sim");
  const players = [sim, ...(sim.others ?? [])].map((it) => ({ name: it.player, runs: it.runs }));
  const about = { title: sim.title ?? "Deck", players, turnLimit: sim.turn_limit };
  const section = (/** @type {string} */ id, /** @type {string} */ title) => {
    const root = el("section", { id }, el("h2", {}, title));
    document.querySelector("main")?.append(root);
    return root;
  };
  await Promise.all([drawMap(section("map", "Map"), about), drawCards(section("cards", "Cards"), about)]);
  document.body.dataset.ready = "true";
}

void main();

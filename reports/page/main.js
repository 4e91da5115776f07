// Draws each section below the findings, which the file holds as plain HTML.

import { bar } from "./bar.js";
import { drawCards } from "./cards.js";
import { unpack } from "./data.js";
import { el } from "./dom.js";
import { effects } from "./effects.js";
import { endings } from "./endings.js";
import { heat } from "./heat.js";
import { lengths } from "./lengths.js";
import { drawMap } from "./map.js";
import { pacing } from "./pacing.js";
import { cardPlaces, live, section } from "./parts.js";
import { qualities } from "./qualities.js";
import { onPlayer, player, showCard } from "./state.js";
import { chapters, loot, retries } from "./story.js";
import { variety } from "./variety.js";

/** @type {[string, string, (sims: import("./sim.js").Sim[], player: number) => import("./parts.js").Cell[]][]} */
const CHARTED = [
  ["endings", "Endings", endings],
  ["chapters", "Chapters", chapters],
  ["pacing", "Pacing", pacing],
  ["loot", "Loot", loot],
  ["retries", "Retries", retries],
  ["qualities", "Qualities", qualities],
  ["lengths", "Run length", lengths],
  ["variety", "Variety", variety],
  ["choices", "Choices", effects],
  ["timeline", "Cards by turn", heat],
];

function linkCards() {
  for (const name of document.querySelectorAll("#findings [data-card]")) {
    const onclick = () => showCard(Number(name.getAttribute("data-card")));
    name.replaceWith(el("button", { class: "link", onclick }, name.textContent));
  }
}

async function main() {
  /** @type {import("./sim.js").Figures} */
  const { sim, cards } = await unpack("sim");
  const sims = [sim, ...sim.others];
  for (const [id, place] of cards) cardPlaces.set(id, place);
  document.getElementById("unscripted")?.remove();
  linkCards();

  const players = sims.map((it) => ({ name: it.player, runs: it.runs }));
  const about = { title: document.querySelector("h1")?.textContent ?? "", players };
  const { story } = sim;
  /** @type {Record<string, number>} A section with nothing to tell of is left out. */
  const has = { chapters: story?.chapters.length ?? 0, loot: story ? story.loot.length + story.items.length : 0, retries: story?.checkpoints.length ?? 0 };
  const drawing = [
    ...CHARTED.filter(([id]) => has[id] !== 0).map(([id, title, build]) =>
      section(id, title, (root) => {
        const { node, refresh } = live(() => build(sims, player()));
        root.append(node);
        onPlayer(refresh);
      }),
    ),
    section("map", "Map", (root) => drawMap(root, about)),
    section("cards", "Cards", (root) => drawCards(root, about)),
  ];
  document.body.prepend(bar(players.map((it) => it.name)));
  await Promise.all(drawing);
  // The browser looked for the section before it was there.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  document.body.dataset.ready = "true";
}

void main();

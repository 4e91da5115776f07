// The same deck in a browser, drawn by the components. Serve the package's folder, and open table.html.

import { Deck, Playthrough } from "storydeck";
import { hand, passage, title } from "storydeck/components";

const game = new Playthrough(await Deck.load(new URL("ferry.yaml", import.meta.url)), { seed: 7 });

function draw() {
  const blocks = game.events.flatMap((it) => (it.kind === "text" ? [{ text: it.text }] : []));
  const isChoosing = game.choices.length > 0;
  if (game.isPlaying && !isChoosing && game.current) game.endTurn();
  if (!game.isPlaying) return document.body.replaceChildren(title({ text: "Across" }));

  if (!isChoosing) game.deal("main");
  const offers = isChoosing ? game.choices : game.hands().flatMap((it) => it.cards);
  const cards = hand({ layout: "row", cards: offers.map((it) => ({ id: it.id, title: it.label, locked: !it.open, chance: it.odds })) });
  cards.addEventListener("story-choose", (event) => {
    const { id } = /** @type {CustomEvent} */ (event).detail;
    if (isChoosing) game.choose(id);
    else game.play(id);
    draw();
  });
  document.body.replaceChildren(...(blocks.length > 0 ? [passage({ blocks })] : []), cards);
  cards.focus();
}

draw();

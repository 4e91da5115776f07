// Plays a deck to its end, always taking the first card and the first choice that are open.

import { Deck, Playthrough } from "storydeck";

const deck = await Deck.load(new URL("ferry.yaml", import.meta.url));
const game = new Playthrough(deck, { seed: 7 });
console.log(`The ferry ${game.explain("ferry").words}.`);

while (game.isPlaying) {
  game.play(game.deal("main")[0].card);
  for (const event of game.events) if (event.kind === "text") console.log(event.text);
  for (let choice; game.isPlaying && (choice = game.choices.find((it) => it.open)); ) {
    console.log(`> ${choice.label}`);
    game.choose(choice);
  }
  if (game.isPlaying) game.endTurn();
}

const restored = Playthrough.restore(deck, game.save());
console.log(`Across after ${restored.turn} turns, with ${restored.get("coin")} coins.`);

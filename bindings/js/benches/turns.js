// Times a turn, in nanoseconds: deal, play the first card, end the turn. Give it a compiled deck.

import { Deck, Playthrough } from "storydeck";

const [RUNS, TURNS] = [2000, 200];

const deck = await Deck.load(process.argv[2]);

function play() {
  for (let seed = 0; seed < RUNS; seed++) {
    const game = new Playthrough(deck, { seed });
    for (let turn = 0; turn < TURNS; turn++) {
      const hand = game.deal("main");
      if (hand.length > 0) game.play(hand[0].card);
      game.endTurn();
    }
    game.free();
  }
}

// The first round lets the compiler warm up.
play();
const start = performance.now();
play();
console.log(Math.round(((performance.now() - start) * 1e6) / RUNS / TURNS));

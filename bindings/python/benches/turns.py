"""Times a turn, in nanoseconds: deal, play the first card, end the turn. Give it a deck."""

import sys
import time

import storydeck

RUNS, TURNS = 2000, 200

deck = storydeck.Deck.load(sys.argv[1])
start = time.perf_counter_ns()
for run in range(RUNS):
    game = storydeck.Playthrough(deck, run)
    for _ in range(TURNS):
        if hand := game.deal("main"):
            game.play(hand[0].card)
        game.end_turn()
print(round((time.perf_counter_ns() - start) / RUNS / TURNS))

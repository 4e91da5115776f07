"""Plays a deck to its end, and then asks how long that takes in a thousand runs."""

import storydeck

deck = storydeck.Deck.from_text("""
qualities: {coin: 3}
cards:
  - {id: busk, sticky: true, do: coin += 2, text: 'You have {coin} coins.'}
  - id: ferry
    when: coin >= 6
    priority: 1
    choices: [{id: pay, label: Pay the ferryman, end: across}]
endings: [{id: across}]
""")
game = storydeck.Playthrough(deck, seed=7)
print(f"The ferry {game.explain('ferry')['words']}.")

while game.is_playing:
    game.play(game.deal("main")[0].card)
    for event in game.events:
        if event["kind"] == "text":
            print(event["text"])
    while game.is_playing and game.choices:
        choice = next(it for it in game.choices if it["open"])
        print(">", choice["label"])
        game.choose(choice)
    if game.is_playing:
        game.end_turn()

restored = storydeck.Playthrough.restore(deck, game.save())
print(f"Across after {restored.turn} turns, with {restored['coin']} coins.")

endings = storydeck.simulate(deck, runs=1000).endings
print(f"A player who picks at random takes about {endings['mean_turn'].item():.0f} turns.")

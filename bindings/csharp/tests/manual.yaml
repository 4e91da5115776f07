# The deck on which the examples of docs/csharp.md are run.
qualities: {coin: 0}
cards: [{id: ferry, do: coin += 1}]
each_turn: coin *= 2

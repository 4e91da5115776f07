# The deck of ford.v1.json. Players hold saves like that one, so neither file may change.
languages: {source: en}
qualities: {tries: 0, soakings: 0, coin: 0}
entities:
  mara: {type: character, name: Mara, trust: 0}
chapters:
  - id: road
    beats:
      - {kind: say, speaker: mara, text: The river is up.}
      - {kind: choice, id: way, options: [{id: bridge}, {id: ford, do: mara.trust += 1}]}
  - id: river
    beats:
      - {kind: title, text: The River}
      - {kind: play, card: bank}
      - {kind: objective, id: stones, text: Lay the stones, target: 3}
      - {kind: say, speaker: mara, text: Dry at last.}
nodes:
  - {id: bank, type: checkpoint, tries: tries, keep: [soakings]}
cards:
  - id: lay
    sticky: true
    do: progress(stones) += 1; mara.trust += 1; coin += random(1, 1000)
    beats:
      - {kind: say, id: more, speaker: mara, text: One more.}
      - {kind: say, speaker: mara, text: Mind your feet.}

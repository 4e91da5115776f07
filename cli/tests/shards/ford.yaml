# Runs end, stick, fail and are cut off, each in more than one way. Kept shards were played from it.
qualities:
  coin: {start: 3, min: 0, max: 9}
  depth: 0.5
  oars: 2
knobs: {toll: {value: 4, min: 0, max: 8}}
each_turn: depth += random(0, 9) / 7
cards:
  - {id: fish, sticky: true, weight: 6, do: "coin += random(-1, 2)"}
  - {id: lose_an_oar, plays: 2, weight: 2, do: oars -= 1}
  - {id: row, sticky: true, do: depth = depth / oars}
  - id: ferry
    choices:
      - {id: pay, when: coin >= toll, do: coin -= toll, end: across}
      - {id: swim, when: depth > 3, outcomes: [{end: drowned}, {do: coin = 0}]}
objectives:
  - {id: saved, progress: coin, target: 5}
  - {id: flood, progress: depth, target: 4}
endings: [{id: across}, {id: drowned, bad: true}]

title: The ditch
languages: {source: en, translations: {fr: story.fr.po}, qualities: [coins]}
qualities: {coins: 0, tries: 0, can_jump: false}
speakers:
  - {id: ana, name: Ana, role: Pilot, side: right, portrait: {source: faces.png, cols: 4, rows: 2, frame: 5}}
entities:
  mara: {type: character, name: Mara, trust: 0}
  rope: {type: item, name: Coil of rope}
  jump: {type: action, name: Jump}
  walk: {type: action, name: Walk}
types:
  sign:
    name: Road sign
    fields:
      text: text
      miles: number
      owner: entity
      shelf: {kind: items, capacity: 4, columns: 2}
      arms: {rows: {to: text}}
  bell: {fields: {text: text}}
  song: {like: sequence}
chapters:
  - id: one
    title: The road
    beats:
      - {kind: title, text: One, sub: The road}
      - {kind: say, id: hello, speaker: ana, text: We need rope.}
      - {kind: say, speaker: ana, text: And soon.}
      - kind: choice
        id: way
        title: Which way?
        options: [{id: high, label: Uphill, icon: star}, {id: low, label: Downhill}]
      - {kind: objective, id: knots, text: Tie three knots, target: 3}
      - {kind: reward, title: Wages, items: [{resource: coins, amount: 2}]}
      - {kind: scene, scene: fog, args: {from_side: west}}
      - {kind: play, card: post}
  - id: two
    beats:
      - {kind: say, text: The far side.}
      - {kind: play, card: last_chest}
cards:
  - {id: tie, sticky: true, do: progress(knots) += 1}
nodes:
  - id: post
    type: sign
    text: "Für {mara}, by the sea."
    miles: 2.5
    owner: mara
    shelf: [{item: rope, count: 2, cell: [1, 0]}]
    arms: [{to: Harbour}, {to: Mill}]
    next: toll
  - {id: toll, type: bell, text: Dong., next: talk}
  - id: talk
    type: exchange
    lines:
      - {speaker: mara, text: "Well?", pause: 0.5, note: wary, cues: [{cue: shrug}]}
      - {text: She waits., pause: 1}
    replies:
      - {id: help, label: I will help., do: mara.trust += 1, next: yard}
      - {id: pay, label: I will pay., needs: coins > 99, next: yard}
  - id: yard
    type: location
    picture: yard.png
    spots: [{name: Well, point: [0.25, 0.5]}]
    zones: [{name: Shed, rectangle: [0.5, 0.125, 0.25, 0.5]}]
    doors: [{id: shed, label: Try the shed, next: chest}]
  - id: chest
    type: loot_roll
    outcomes:
      - {id: one, weight: 3, items: [{item: rope}]}
      - {id: two, do: coins += 1, items: [{item: rope, count: 2}]}
    next: dawn
  - id: dawn
    type: song
    length: 3
    shots: [{start: 0, duration: 2, shot: wide}]
    captions: [{start: 1, duration: 1, text: Dawn}]
    exits: [{id: stay, label: Stay, next: leap}, {id: go, label: Go, next: leap}]
  - id: leap
    type: teach
    title: Jumping
    prompt: Hold {jump}.
    actions: [jump]
    rule: held
    time: 1
    remember: can_jump
    nudges: [{delay: 1, kind: pulse}, {delay: 1, kind: line, speaker: mara, text: Jump!}]
    next: stroll
  - {id: stroll, type: teach, prompt: "{walk} about.", actions: [walk], rule: moved, time: 1, next: notice}
  - {id: notice, type: teach, prompt: Mind the ditch., rule: dismissed, next: ledge}
  - id: ledge
    type: checkpoint
    spawn: ledge_top
    tries: tries
    lines: [{when: tries > 1, speaker: mara, text: Again.}]
    on: {next: ditch}
  - id: ditch
    type: sign
    do: [{await: fade, with: {seconds: 2}}, {await: rumble}]
    text: The ditch.
  - id: last_chest
    type: loot_roll
    outcomes: [{id: spare, items: [{item: rope}]}]

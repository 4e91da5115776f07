qualities: {coins: 0, tries: 0, can_jump: false}
cards: [{id: start, next: post}]
endings: [{id: done}]
entities:
  mara: {type: character, name: Mara, trust: 0, likes: tea}
  rope: {type: item, name: Coil of rope}
  jump: {type: action, name: Jump}
types:
  sign: {name: Road sign, fields: {text: text, miles: number, arms: {rows: {to: text}}}}
nodes:
  - id: post
    type: sign
    fields: {text: "To the sea", miles: 3, arms: [{to: Harbour}]}
    exits: [{id: go, next: talk}]
  - id: talk
    type: exchange
    lines: [{speaker: mara, text: "Well?", pause: 0.5, note: wary, cues: [{cue: shrug}]}]
    replies: [{id: yes, label: "Yes.", do: mara.trust += 1, next: yard}]
  - id: yard
    type: location
    picture: yard.png
    spots: [{name: Well, point: [0.2, 0.5]}]
    zones: [{name: Shed, rectangle: [0.5, 0.1, 0.3, 0.4]}]
    doors: [{id: out, label: Leave, next: chest}]
  - id: chest
    type: loot_roll
    outcomes: [{id: rope, weight: 3, do: coins += 1, items: [{item: rope, count: 2, cell: [0, 0]}], next: film}]
  - id: film
    type: sequence
    length: 6
    shots: [{start: 0, duration: 3, shot: wide}]
    captions: [{start: 1, duration: 2, text: Dawn}]
    cues: [{start: 2, cue: gulls}]
    exits: [{id: on, next: lesson}]
  - id: lesson
    type: teach
    title: Jumping
    prompt: "Press {jump}."
    actions: [jump]
    rule: pressed
    time: 1
    count: 3
    remember: can_jump
    nudges: [{delay: 4, kind: line, speaker: mara, text: "Jump!"}, {delay: 8, kind: pulse}]
    minutes: 0.5
    next: ledge
  - id: ledge
    type: checkpoint
    spawn: ledge_top
    keep: [coins]
    keep_records: [mara]
    tries: tries
    lines: [{when: tries > 1, speaker: mara, text: "Again."}]
    fails: 0.3
    minutes: 1
    skip: {when: tries >= 4, next: top}
    on: {next: top}
  - {id: top, end: done}

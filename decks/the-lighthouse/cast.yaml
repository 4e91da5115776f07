# The Lighthouse shows the story layer. `chapters.yaml` is the spine, `nodes.yaml` holds the scenes
# that a game stages, and `chores.yaml` the cards that are dealt while an objective waits.
title: The Lighthouse

qualities:
  oil: {start: 0, min: 0, max: 6}
  puff: {start: 5, min: 0, max: 6}          # your breath: there are 114 steps
  dusk: {start: 0, min: 0, max: 6}          # the mail boat is on the reef at 6
  wet: false                                # the checkpoint keeps this through a retry
  tries: {start: 0, min: 0, max: 4}
  can_jump: false
  can_haul: false

# A speaker has lines, and nothing else.
speakers:
  - {id: board, name: The Board, role: By letter, color: "#777777", portrait: {icon: envelope}}
  - id: fintan
    name: Fintan
    role: Boatman
    color: "#3366cc"
    side: right
    portrait: {source: pictures/faces.svg, cols: 3, frame: 2}
  # These two are entities as well, and take their names from there.
  - {id: oddie, color: "#c2608a", portrait: {source: pictures/faces.svg, cols: 3, frame: 0}}
  - {id: pim, color: "#3fa58c", side: right, portrait: {source: pictures/faces.svg, cols: 3, frame: 1}}

types:
  item: {fields: {picture: media}}

# An entity can speak too. It also has fields, which conditions test and effects change.
entities:
  oddie: {type: character, name: Mrs Oddie, trust: -1}
  pim: {type: character, name: Pim, trust: -1}
  can: {type: item, name: Can of colza oil, picture: pictures/can.svg}
  wick: {type: item, name: New wick, picture: pictures/wick.svg}
  cake: {type: item, name: Half a seed cake, picture: pictures/cake.svg}
  jump: {type: action, name: Jump}
  haul: {type: action, name: Haul}

endings:
  - id: too_late
    when: dusk >= 6 and progress(lamp) < 4
    bad: true
    text: The mail boat finds the reef unaided. Everybody is saved, and for a week the tide delivers the letters.
  - id: kept_on
    when: chapter == the_end and oddie.trust >= 2
    text: In the morning there are three cups on the table. Nobody refers to it.
  - id: inspected
    when: chapter == the_end
    text: You report that the light is in good order. Mrs Oddie corrects your spelling, and calls the boat.

expect:
  - {ending: kept_on, at_least: 35%}
  - {ending: too_late, at_least: 5%, at_most: 35%}
  - {objective: cans, at_least: 90%, by_turn: 8}
  - {card: first_beam, never_before: learn_to_haul}

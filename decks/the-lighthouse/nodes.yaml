# A node is a card that a game stages. Each of the six ready-made types is here.
nodes:
  - id: learn_to_jump
    type: teach
    title: Leaving the boat
    prompt: Press {jump} at the top of the swell.
    actions: [jump]
    remember: can_jump
    nudges:
      - {delay: 3, kind: pulse}
      - {delay: 6, kind: line, speaker: fintan, text: Any of these waves would do.}
    minutes: 0.5
    next: gunwale

  - id: gunwale
    type: checkpoint
    spawn: boat
    keep: [wet]
    tries: tries
    lines:
      - {when: tries >= 3, speaker: fintan, text: "I charge by the landing, you know."}
      - {when: tries == 2, speaker: fintan, text: It's wet on that side.}
    fails: 0.2      # the simulator's player misses the rock this often
    minutes: 0.5
    skip: {when: tries >= 4, text: Fintan puts you ashore with the boathook., next: doorstep}
    on: {next: weed}

  - id: weed
    title: The steps
    text: Twelve steps go up from the water. Nine are green.
    choices:
      - {id: crawl, label: Go up on your hands and knees, do: puff -= 1, next: doorstep}
      - id: stride
        label: Stride up, as befits the Board
        outcomes:
          - {id: upright, do: pim.trust += 1, text: A boy at the top stops eating to watch., next: doorstep}
          - {id: sea, do: wet = true, text: The Board enters the sea., next: fished_out}

  # The game fades out, and then takes the story back to the checkpoint.
  - id: fished_out
    do:
      - {await: fade, with: {seconds: 1}}
      - {await: retry}

  - id: doorstep
    type: exchange
    lines:
      - {text: A woman opens the door by the width of one woman., pause: 1}
      - {speaker: oddie, text: The keeper is resting., pause: 1.5, note: without blinking}
      - {speaker: pim, text: "{if wet: He's drier than you, anyway. | He's been resting since March.}", pause: 0.5, cues: [{cue: cuff}]}
    replies:
      - {id: condole, label: I was sorry to hear it., do: oddie.trust += 1}
      - {id: reports, label: He writes a good report., do: pim.trust += 1}

  - id: stair
    type: location
    picture: pictures/stair.svg
    spots:
      - {name: Barometer, point: [0.22, 0.41]}
      - {name: The keeper's boots, point: [0.35, 0.9]}
    zones:
      - {name: Store, rectangle: [0.6, 0.45, 0.25, 0.5]}
    doors:
      - {id: store, label: Look in the store first, do: dusk += 1, next: store}
      - {id: up, label: Go straight up, next: learn_to_haul}

  - id: store
    type: loot_roll
    outcomes:
      - {id: oil, weight: 3, do: oil += 3, items: [{item: can, count: 3}], next: learn_to_haul}
      - {id: wick, weight: 2, do: progress(lamp) += 1, items: [{item: wick}], next: learn_to_haul}
      - {id: cake, weight: 1, do: puff += 3, items: [{item: cake}], next: learn_to_haul}

  - id: learn_to_haul
    type: teach
    title: The weight
    prompt: Hold {haul} to wind up the weight that turns the lens.
    actions: [haul]
    rule: held
    time: 2
    remember: can_haul
    nudges: [{delay: 5, kind: line, speaker: oddie, text: It doesn't respond to being inspected.}]
    minutes: 0.5

  - id: first_beam
    type: sequence
    length: 8
    shots:
      - {start: 0, duration: 3, shot: lens}
      - {start: 3, duration: 5, shot: reef}
    captions:
      - {start: 0.5, duration: 2, text: "Two tons of glass begin to turn, as quietly as a cat."}
      - {start: 4, duration: 3, text: "Out in the fog, somebody puts a wheel hard over."}
    cues: [{start: 6, cue: horn}]

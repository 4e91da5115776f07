chapters:
  - id: landing
    title: The Landing
    beats:
      - {kind: title, text: One, sub: The Landing}
      - kind: say
        speaker: board
        text: The keeper of Gannet Rock died in March. His reports have since much improved. Kindly find out why.
      - {kind: say, speaker: fintan, text: "I don't land there, as such. I go near, and you leave."}
      # A `play` beat plays a card and all that it leads to, and then the chapter goes on.
      - {kind: play, card: learn_to_jump}
      - kind: choice
        id: manner
        title: How do you mean to go about it?
        confirm: So be it
        options:
          - {id: official, label: By the book, detail: Count everything., icon: book, do: puff += 1}
          - {id: useful, label: By lending a hand, detail: Count it as you carry it., icon: hand, do: oddie.trust += 1}
      # While an objective waits, `main` is dealt, and its cards report progress.
      - kind: objective
        id: cans
        text: Get the oil up from the landing
        hint: Somebody who trusts you might take a can.
        target: 3
        window: [3, 8]
      - kind: reward
        title: The winter's oil
        items: [{resource: Oil, amount: 3}]
      - {kind: scene, scene: fog, args: {from: west, visibility: 40}}

  - id: light
    title: The Light
    beats:
      - {kind: title, text: Two, sub: The Light}
      - {kind: say, speaker: pim, text: "That's the mail boat's horn. She's early, and she's in the wrong place."}
      - kind: say
        when: picked(manner) == official
        speaker: oddie
        text: You may put that in your book, or you may come upstairs.
      - {kind: play, card: stair}
      - kind: objective
        id: lamp
        text: Get the lamp lit and turning
        hint: The boat is on the reef when the dusk is at 6.
        target: 4
      - {kind: play, card: first_beam}
      - {kind: say, speaker: oddie, text: "Thirty-one years I've lit that. He was very good at the signing."}

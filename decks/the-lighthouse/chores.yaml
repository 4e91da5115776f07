# These are dealt while an objective waits. The dusk comes on only in the second chapter.
each_turn:
  - {if: chapter == light, do: dusk += 1}

cards:
  - id: carry
    title: Carry a can up
    when: chapter == landing
    needs: puff >= 2
    sticky: true
    do: puff -= 2; progress(cans) += 1
    text: "{in order: It weighs as much as a calf, and is as keen. | The handle has found the same place in your hand. | You count the steps, and get a different answer.}"

  - id: sit
    title: Sit on the stairs
    when: puff <= 3
    sticky: true
    do: puff += 3
    text: "{one of: A gannet inspects you. | Somebody has left a cushion on exactly this step. | You examine the wall, officially.}"

  # Written once, and dealt for each character who fits.
  - id: win_over
    for: {who: character}
    title: Have a word with {who}
    when: who.trust < 1
    text: "{who} has been watching you as one watches milk."
    choices:
      - {id: ask, label: Ask how it is really done, do: who.trust += 2}
      - {id: quote, label: Quote Regulation 14, do: who.trust -= 1; puff += 1}

  - id: pims_way
    title: Pim knows a way
    when: chapter == landing and pim.trust >= 1
    do: progress(cans) += 1
    # A card's body may hold beats.
    beats:
      - {kind: say, speaker: pim, text: There's a hoist.}
      - {kind: say, speaker: pim, text: We don't tell inspectors till they've done one.}

  - id: log
    title: Read the log
    when: chapter == landing
    text: The handwriting does not change in March. You turn back, and it does not change in 1881 either.
    choices:
      - {id: shut, label: Shut the book, do: oddie.trust += 1}
      - {id: note, label: Make a note, do: oddie.trust -= 1}

  - id: fill
    title: Fill the lamp
    when: chapter == light
    needs: oil >= 3
    plays: 2
    do: oil -= 3; progress(lamp) += 1
    text: "{if picked(manner) == official: Three cans, and you know where every one is. | Some of it goes in the lamp.}"

  - id: wind
    title: Wind the weight
    when: chapter == light and can_haul
    needs: puff >= 2
    sticky: true
    do: puff -= 2; progress(lamp) += 1
    text: Far below you, a quarter of a ton of iron reconsiders.

  - id: stand_back
    title: Get out of Mrs Oddie's way
    when: chapter == light and oddie.trust >= 1
    do: progress(lamp) += 2; oddie.trust += 1
    text: It is the most useful thing that the Board has ever done at Gannet Rock.

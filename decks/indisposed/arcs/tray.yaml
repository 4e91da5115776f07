# Dona Amélia and the man upstairs. Leading her on pays the bill, and makes the truth dearer.

cards:
  - id: note_on_the_tray
    title: Something under the napkin
    when: place == hotel and turn >= 3 and not amelia_knows
    weight: 8
    text: >
      In twenty years of hotel-keeping nobody has sent back such clean plates. Dona Amélia has ventured a note. She
      hopes that the soup was not too salt, and has sometimes wondered what the stars are for.
    choices:
      - id: warm
        label: Give her a real answer
        do: amelia += 2; talk -= 1
        text: >
          I write that they are not for anything, and that I have always found this a rest. I notice too late that it is
          true.
      - id: curt
        label: '"Soup adequate. L."'
        do: talk -= 1; cheek += 1
        text: It is him to the life. She keeps it anyway.

  - id: quince
    title: The trays are getting heavier
    pile: mornings
    when: played(note_on_the_tray) and since(note_on_the_tray) >= 4 and not amelia_knows
    do: amelia += 1
    text: >
      Up goes a partridge, a custard with his initial burnt on it, and four pages. Dona Amélia's husband was a good man
      who talked about drains. She had thought that the part of her that wondered about things had healed up.

  - id: correspondence
    title: She is waiting for an answer
    tags: [fib]
    when: played(quince) and not amelia_knows and place in [hotel, convent, station]
    weight: 6
    text: >
      Dona Amélia asks if he is ever lonely, up there with his figures. I have the pen in my hand, and unluckily I know.
    choices:
      - id: answer
        label: Tell her
        do: amelia += 2; talk -= 2; nerve += 1
        text: Six sides. I have never had anyone to write to who wrote back about what I said. His bill stops coming.
      - id: wife
        label: Give him a wife in Cheltenham
        do: amelia -= 2; legend -= 1
        text: For a week he gets cod.

  - id: out_of_black
    title: Dona Amélia has left off her black
    pile: mornings
    when: chose(correspondence, answer) and since(correspondence) >= 4 and not amelia_knows
    do: nerve -= 1
    text: >
      Dona Amélia is in green silk, let out. She stops me on the stairs to ask, as one who knows him, whether he cares
      for green. She has also turned down the dentist, who had been asking every Easter and has a house.

  - id: proposal
    title: She means to ask him herself
    when: played(out_of_black) and not amelia_knows and place == hotel
    urgent: true
    minutes: 2
    text: >
      I am in Room Four, creasing shirts, when Dona Amélia knocks. She says through the door that she is fifty-three,
      and owns the building, and that he need never come out if he does not like to. One knock for yes.
    choices:
      - id: open
        label: Open the door
        next: the_empty_room
      - id: knock
        label: Knock once
        do: talk -= 4; purse += 4; nerve -= 3
        text: I hear her put her hand flat on the wood. The banns are read on Sunday, and people send money.

  - id: confess
    title: Tell Dona Amélia
    tags: [truth]
    when: place == hotel and played(quince) and not amelia_knows
    weight: 3
    text: Dona Amélia is coming up with the tray. I take it from her, and put it down on the floor, and get out the key.
    next: the_empty_room

  - id: the_empty_room
    title: Room Four
    tags: [truth]
    pile: none
    do: amelia_knows = true
    text: >
      She looks at the bed, and the boots, and the blotter. She looks behind the door. "Then who has been writing to
      me?"
    check:                # a test can be any expression: the further it went, the worse the odds
      test: amelia - 2 * played(out_of_black) - 3 * chose(proposal, knock)
      narrow: 2
      success:
        do: amelia += 2; nerve += 2
        text: >
          I say that I have. "And did you mean it, about the stars?" I did. "Well, somebody had better eat this," she
          says, and fetches a second fork.
      failure:
        do: amelia = 0; talk += 2; nerve -= 1
        text: >
          She says that she will tell no one, since she would be the joke. Then she picks up the tray, and I hear it go
          down all three flights without a rattle.

  - id: accomplice
    title: Dona Amélia takes over the Professor
    pile: mornings
    when: amelia_knows and amelia >= 4 and since(the_empty_room) >= 2
    do: talk -= 4
    text: >
      Dona Amélia says that I have been doing him all wrong. A real man would have complained by now. By noon he has
      thrown a slipper at the maid and lost a stud, and the whole town has heard him blame it on the damp.

  - id: amends
    title: The box room has been very quiet
    tags: [truth]
    when: amelia_knows and amelia < cordial and place == hotel
    weight: 8
    do: amelia += 3; nerve += 1
    text: >
      I write one more note, in my own hand, which has gone stiff from disuse. It says only that the soup was never too
      salt. It comes back under my napkin with the grammar corrected, and a custard.

  - id: the_roof
    title: Take her up on the roof
    tags: [company]
    when: amelia_knows and amelia >= staunch and place == hotel
    weight: 6
    do: nerve += 3; amelia += 1
    text: >
      Dona Amélia and I lie on the warm tiles, between the sheets and the peppers, and I show her which is which. She
      says that she misses him. I say that he is right here. "Yes," she says, "but he would have had a beard," and keeps
      hold of my sleeve.

  - id: trousseau
    title: She wants me for bridesmaid
    when: chose(proposal, knock) and not amelia_knows and place == hotel
    weight: 8
    text: >
      Dona Amélia is on her knees, pinning my hem, and talking through the pins. She knows that he is not strong, and
      that it may not be for long. She only wants to have been somebody's first thought in the morning.
    choices:
      - id: tell
        label: Ask her to come upstairs
        next: the_empty_room
      - id: stand_still
        label: Stand still
        do: nerve -= 2; amelia += 1
        text: She has been mine for a month, if that is any good to her.

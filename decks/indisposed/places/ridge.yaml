# The ridge, which is shut until somebody shows the way: see `knows_path`.

cards:
  - id: stars
    title: Stay up for the stars
    when: place == ridge
    sticky: true
    cooldown: 2
    weight: 4
    do: nerve += 2
    text: >
      {in order: I have handled some forty thousand stars, as figures. I had not realised that they were different
      colours. | Omega Centauri, which never rises at Kettering. I know its position to a tenth of a second, and say
      "Oh!" like anybody. | I do not work anything out.}

  - id: lookout
    title: The whale lookout
    tags: [company]
    when: place == ridge
    weight: 4
    do: drill += 1; portuguese += 1
    text: >
      Senhor Lúcio has sat in a stone box for thirty years, looking west, with a rocket. I tell him that the shadow will
      come over that sea at two thousand miles an hour. He asks if it blows. He will give me what warning he can.

  - id: goat_rent
    title: The ground belongs to somebody
    when: place == ridge
    weight: 3
    text: >
      Tia Benvinda grazes the only level acre. She has no objection to the eclipse being held on it, but the goats will
      think it is night and expect a second milking, and who is to pay for that?
    choices:
      - id: pay
        label: Pay for the night
        needs: purse >= 2
        do: purse -= 2; drill += 1
        text: She gives me a receipt, in knots, and moves the goats.
      - id: haggle
        label: Point out that she gains a morning
        check:
          test: portuguese
          narrow: 3
          success:
            do: cheek += 1; nerve += 1
            text: >
              She thinks it through, and gives me a cheese. She has not met anyone worth talking to since her sister
              died.
          failure:
            do: drill -= 1
            text: The goats stay. One of them has since had the logarithms, as far as 6.

  - id: hot_spring
    title: The mountain is not quite out
    when: place == ridge and nerve < 8
    weight: 2
    do: nerve += 3
    text: >
      There is a pool among the tree ferns, the colour of rust and the heat of a good bath. Somebody has buried a stew
      beside it to cook. I lie there until we are both tender, and come out orange to the neck.

  - id: brocken
    title: Somebody on the cloud
    when: place == ridge and turn >= 25
    weight: 2
    text: >
      At sunrise there is a figure standing on the mist below, half a mile tall, with a rainbow round its head. I know
      the optics. Still, it is some time before I notice that it is holding its skirt out of the wet.
    choices:
      - id: wave
        label: Wave
        do: cheek += 2
        text: So that is how much room I would take up.
      - id: measure
        label: Measure the rainbow
        when: played(ledgers)
        do: perpetua += 2
        text: Four and a half degrees. Sister Perpétua has heard of it from goatherds, and enters it with my initials.

  - id: old_pillar
    title: A brick pillar, with nothing on it
    when: place == ridge
    weight: 2
    text: >
      Some Frenchmen came for the transit of Venus in 1882. Their leader's name is cut in marble. Round the back, low
      down, done with a nail, it says "et Joseph".
    choices:
      - id: use
        label: Take it for the mirror
        do: drill += 2
        text: It is dead level after thirty years. Thank you, Joseph.
      - id: nail
        label: Look for a nail
        do: nerve += 1; cheek += 1
        text: I put it on the front.

  - id: lost_in_cloud
    title: A short cut
    when: place == ridge
    weight: 2
    text: >
      The path goes round three sides of a ravine, and I can see the fourth. Then the cloud comes up, and I cannot see
      my feet.
    outcomes:             # chance with no skill in it
      - id: bell
        weight: 2
        do: place = convent; perpetua += 1
        text: >
          A bell starts, at no canonical hour, and keeps on until I walk into the convent wall. Sister Perpétua saw me
          go in.
      - id: night_out
        do: nerve -= 2; talk += 1
        text: >
          I spend the night holding on to a heather. In town it is noticed that the Professor does not ask where I am.

  - id: gale
    title: Hold the tent down
    tags: [work]
    when: place == ridge and camp_on_ridge and played(raise_the_camera)
    weight: 3
    text: The wind gets up at midnight, and the camera, which has always wanted to be a boat, begins to move.
    check:
      test: nerve + zeca
      broad: 7
      success:
        do: drill += 1; zeca += 1
        text: We lie on it until morning, and Zeca teaches me a song that he says is about a lighthouse.
      failure:
        do: drill -= 2; nerve -= 1
        text: The camera is saved. The tent is seen later from a ship.

  - id: sightseers
    title: The town comes up to look
    when: place == ridge and camp_on_ridge
    weight: 2
    text: >
      Nine families have climbed four thousand feet with a lunch. They ask how an invalid is to get up here on the day.
    choices:
      - id: hammock
        label: In a closed hammock, before dawn
        do: talk -= 1; legend += 1
        text: Eight men volunteer to carry it. I shall have to think of something that weighs the same.
      - id: enlist
        label: Ask who can hold a lantern still
        do: drill += 1; talk += 1
        text: Three aunts. They are the steadiest hands I have had, and they notice that I did not answer.

  - id: petrels
    title: Somebody is laughing underground
    when: place == ridge and turn >= 30
    weight: 2
    text: >
      Petrels, in burrows, who come out only in the dark. Nobody has ever seen one by daylight, and a museum would give
      four pounds for the egg. I put my arm in to the shoulder, and something takes hold of my finger, quite gently.
    choices:
      - id: egg
        label: Take the egg
        do: purse += 4; nerve -= 1
        text: It is warm. She had only the one, and will go on sitting on the place.
      - id: leave
        label: Apologise
        do: nerve += 1
        text: I tell her that there will be three minutes on the twenty-eighth, if she would like to see the view.

  - id: the_crater
    title: The other side
    when: place == ridge and played(stars) >= 2
    weight: 3
    do: nerve += 1; portuguese += 1
    text: >
      Down in the crater there is one house, with smoke. The old couple have not heard of the Republic, the eclipse or
      the Professor. They ask what I do, and I tell them, and they say that it sounds like a great deal for one person.

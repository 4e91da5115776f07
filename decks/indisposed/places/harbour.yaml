# The harbour, and the parade ground where the camp begins.

cards:
  - id: tide_tables
    title: Do sums for the harbour master
    tags: [work]
    when: place == harbour
    sticky: true
    cooldown: 2
    weight: 4
    do: purse += 3; nerve -= 1
    text: >
      {in order: The harbour master's tide tables were drawn up for Lisbon, and the island has always put it down to the
      sea. Three pounds. | I find the tonnage of a barque whose captain has been guessing low. Three pounds. | Harbour
      dues, back to the old King. It is restful to be wrong by nothing. | More tides. There is no end to them, happily.}

  - id: fish_market
    title: Buy his fish myself
    tags: [fib]
    when: place == harbour
    plays: 2
    cooldown: 8
    text: All news on São Telmo is landed here and gutted. The women would like to know how the poor gentleman is.
    check:                # narrow: even odds when portuguese is 2, and ten points for each step either way
      test: portuguese
      narrow: 2
      success:
        do: talk -= 2; portuguese += 1
        text: I say that he is a bad patient and will not finish anything. Every one of them has been married to him.
      failure:
        do: talk += 1; portuguese += 1
        text: >
          I mean to say that he is keeping to his bed. It appears I have said that he is keeping well, considering the
          heat.

  - id: smoked_glass
    title: A corner in broken glass
    when: place == harbour and turn >= 12
    weight: 2
    text: >
      The chemist has bought every broken pane on the island and is smoking them over a candle. He would give five
      pounds to print AS USED BY THE PROFESSOR. I hold one up. I could read through it.
    choices:
      - id: endorse
        label: Take the five pounds
        do: purse += 5; legend += 1; nerve -= 2
        text: That night I work out how many eyes there are on São Telmo. It is an easy sum, and I do it until four.
      - id: colanders
        label: Show the whole quay how to use a colander instead
        do: brito += 1; portuguese += 1
        text: Sixty little suns on the Customs house wall, and nobody looking up. The chemist cuts me dead.

  - id: end_of_the_world
    title: Nobody is mending nets
    when: place == harbour and turn >= 25
    weight: 2
    text: >
      A lay preacher has explained the eclipse, and the fishermen see no sense in mending for a season that will not
      take place.
    choices:
      - id: oranges
        label: Explain it with an orange and a lamp
        check:
          test: portuguese
          broad: 3
          success:
            do: brito += 2; drill += 1
            text: An old man says that it is only one boat passing another, then. Two of his sons offer to carry things.
          failure:
            do: nerve -= 1
            text: They follow it closely. It is now understood that the world will be eaten, like the orange.
      - id: decree
        label: Post a notice from the Professor
        do: legend += 2
        text: THE WORLD WILL CONTINUE. LATHBURY. There is some grumbling, from those who had borrowed.

  - id: consul
    title: His Majesty's Vice-Consul
    when: place == harbour and purse <= 3
    weight: 3
    text: >
      Mr Tibbs exports pineapples, and has a fund for Distressed British Subjects which nobody has ever been distressed
      enough to get. He asks whether I have been shipwrecked at all.
    choices:
      - id: weep
        label: Be distressed
        do: purse += 4; nerve -= 1
        text: >
          I had meant to put it on. He gives me four pounds and a pineapple, and stands looking at the barometer until I
          stop.
      - id: audit
        label: Ask to see the fund's accounts
        do: purse += 3; cheek += 1; talk += 1
        text: He finds that I was shipwrecked after all.

  - id: sea_bathe
    title: The ladies' rock
    when: place == harbour and nerve < steady
    plays: 2
    cooldown: 8
    weight: 2
    do: nerve += 3
    text: >
      {in order: I go in at dawn, in six yards of serge. It is two miles deep a little way out, and holds me up without
      asking who is in charge of the expedition. | Without the serge.}

  - id: band_practice
    title: The Philharmonic has a question
    when: place == harbour and turn >= 18
    weight: 2
    text: >
      The bandmaster has composed a Grand March of the Eclipse, with cannon, to be played throughout. It lasts twenty
      minutes. Totality lasts three. He wonders whether the Professor could do anything about that.
    choices:
      - id: drummer
        label: Borrow his drummer to beat the seconds
        do: drill += 2; nerve -= 1
        text: The price is hearing the march. The drummer has never been told before that he was the important one.
      - id: rest
        label: Suggest a rest of three minutes, in the middle
        do: brito += 1; nerve += 1
        text: He walks away like a man who has been hit. It will be called the boldest thing in Atlantic music.

  - id: yacht
    title: Somebody who knows him
    tags: [fib]
    when: place == harbour and turn >= 35
    weight: 2
    text: >
      Lady Askwith has come for the eclipse in a steam yacht. She was nearly engaged to dear Edwin in 1874, and is not
      going to be kept out of his bedroom by a typist.
    choices:
      - id: changed
        label: Say that he wants her to remember him as he was
        do: talk -= 2; nerve -= 1
        text: >
          She is quiet for a moment, and says that he was not much then. But she tells everyone that she has seen him.
      - id: typist
        label: Explain the difference between a typist and a computer
        do: cheek += 1; nerve += 2; talk += 2
        text: With examples. It carries well over water.

  - id: broken_captain
    title: The man who sells limpets
    when: place == harbour and played(longitude)
    weight: 3
    text: >
      The limpet seller was master of the Clan Ross, and put her on the west reef in 1899, on a clear night, sober. He
      has never gone home. He still has the working, in a tobacco tin, and goes through it most evenings looking for the
      slip.
    choices:
      - id: tell
        label: Go through it with him
        do: nerve += 2; drill += 1
        text: >
          "There is no slip, Captain. It was the island." He asks me to initial that. Next day he reports at my camp,
          shaved.
      - id: wait
        label: Buy some limpets
        do: talk -= 1; nerve -= 1
        text: It is not for an assistant to go about moving islands. They taste like the end of a pencil.

  # ---- The camp. These go wherever it is pitched.

  - id: raise_the_camera
    title: Unpack the other eighteen crates
    tags: [work]
    when: at_camp
    weight: 8
    do: drill += 2; nerve -= 1
    text: >
      The camera is twelve feet long and lies on trestles, like something awaiting burial. I bolt it together while a
      row of men tell each other how. {if has_lens: The lens goes in last, with a sound like a kiss. | There is a hole
      at one end, where the lens would go.}

  - id: rehearse
    title: Rehearse the three minutes
    tags: [work]
    when: at_camp and played(raise_the_camera) and drill < 10
    sticky: true
    cooldown: 1
    weight: 6
    do: drill += 2; nerve -= 1
    text: >
      {in order: Slide in, cap off, count, cap on, slide out. Six plates in 191 seconds. We do it in nine minutes, and
      one of the plates is a sandwich. | Five minutes. Nobody is hurt. | We do it blindfold, since it will be dark. It
      goes better. | Nobody says a word, and there are seconds left over. | Again. I hear the count now in dripping
      taps.}

  - id: driving_clock
    title: The driving clock has a limp
    tags: [work]
    when: at_camp and played(raise_the_camera)
    weight: 2
    text: >
      The clock should turn the mirror as fast as the sky turns. It has salt in it, and would draw every star as a small
      caterpillar.
    check:
      test: nerve
      broad: 5
      success:
        do: drill += 2
        text: Ninety-one parts on a tablecloth, washed in the Professor's hair oil. It runs like a thought.
      failure:
        do: nerve -= 1
        text: It goes back together with one part over, and limps on the other foot.

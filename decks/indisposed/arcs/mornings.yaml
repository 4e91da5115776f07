# What happens anyway. At most one of these plays each day, before the player's card. They are the deck's steady pressure.

cards:
  - id: hotel_bill
    title: The bill
    pile: mornings
    when: turn >= 9 and not (chose(correspondence, answer) and not amelia_knows)
    sticky: true
    cooldown: 9
    do:
      - if: purse >= 3
        do: purse -= 3
        else: purse = 0; talk += 1; amelia -= 1
    text: >
      {cycle: Two rooms, full board, and a hen. | Two rooms, full board, and wear to the carpet from pacing. | Two
      rooms. He has apparently taken to port.} {if purse == 0: I turn out my purse, and Dona Amélia looks at what comes.
      | That leaves £{purse}.}

  - id: not_at_mass
    title: It has been remarked
    pile: mornings
    when: turn >= 5
    sticky: true
    cooldown: gossip_gap
    do: talk += 1
    text: >
      {in order: The barber has not been sent for, and wonders aloud what the beard must be like. | The maid is not
      allowed in to do the grate, and has told her sisters. | A boy has been up the jacaranda, and says that the
      Professor is very flat. | It is said that he is the deposed King, in hiding, and then that he is the King's
      mother. | It is said that I have been seen laughing. | The children have a skipping game about me. | People have
      stopped asking how he is, and ask how I am sleeping.}

  - id: governor_invites
    title: The Governor requests the pleasure
    pile: mornings
    when: turn >= 20 and legend >= 5
    text: >
      There is to be a banquet for the Professor, with nine toasts. If he is too ill to come, the Governor will bring it
      to him.
    choices:
      - id: deputise
        label: Go, and read a speech from him
        do: legend += 1; cheek += 1; nerve -= 1
        text: He pays a long tribute to his assistant. It is thought to drag.
      - id: spots
        label: Give him spots
        do: talk += 1; amelia -= 1
        text: The banquet is put off, and two commercial travellers leave the hotel by a window.

  - id: street_named
    title: Rua do Professor
    pile: mornings
    when: legend == saint
    do: talk -= 2
    text: >
      It was Rua do Rei until the revolution, and they have been looking for somebody safe. Several people at the
      unveiling remember meeting him. One had a long talk with him about bees.

  - id: sahara
    title: Red rain
    pile: mornings
    when: turn >= 30 and played(raise_the_camera) and drill >= 6
    outcomes:
      - id: covered
        do: nerve -= 1
        text: >
          The wind goes east, and some of Africa falls on the camp. I get there in my nightgown and put the mirror under
          my coat.
      - id: caught
        do: drill -= 2
        text: >
          The wind goes east in the night, and by morning there is a teaspoon of the Sahara in every bearing I possess.

  - id: fever_season
    title: The hot weather
    pile: mornings
    when: turn >= fever_day and nerve < steady
    priority: 1
    text: >
      The wind drops, the gutters sing, and the fever comes up from the harbour as it does each June. The doctor says
      that it takes only those who are worn out already. He says this twice, and looks under my eyelid.

  - id: two_of_me
    title: He is getting on my nerves
    pile: mornings
    when: nerve == threadbare and turn >= 15
    do: nerve += 2
    text: >
      Last night I knocked before going into Room Four. This morning there is a remark in the margin of my figures, in
      his writing, and I think that it is unfair. I go to bed in the afternoon, and we both feel better.

  - id: left_at_the_door
    title: Something on my own mat
    pile: mornings
    when: portuguese >= 5 and turn >= 25
    do: nerve += 2
    text: >
      Four eggs in a cabbage leaf. I am taking them along to Room Four with the other offerings when I see the label. It
      says "For the one who does the carrying."

  - id: old_moon
    title: The moon, going to its appointment
    pile: mornings
    when: days_left <= 4
    priority: 1
    text: >
      The moon is a paring, low in the east before sunrise, exactly where I said. {if has_lens: I have a lens | I have
      no lens}, the camp is {if camp_on_ridge: above the cloud | on the parade ground}, and the drill is {if drill ==
      shambles: a shambles | {level(drill)}}. She is the only member of the expedition that has given no trouble.

  # ---- Consequences. `chose` says which way it went, and `since` lets it ripen.

  - id: grocer
    title: The grocer has had an idea
    pile: mornings
    when: chose(first_letter, his) and since(first_letter) >= 20 and purse <= 3
    do: purse += 4; legend += 1
    text: >
      Having been ruined by the Professor, he has put it on his sign. People come from the far side of the island to be
      given the right change. He sends a ham, with four pounds in it.

  - id: dress_suit
    title: The Professor has been seen
    pile: mornings
    when: chose(his_trunk, sell) and since(his_trunk) >= 15 and talk >= curious
    do: talk -= 2
    text: >
      The undertaker's brother has been borrowing the dress suit, to call on a married woman. Three people have now seen
      the Professor go over a wall. It is felt to explain a good deal, including the fatigue.

  - id: bad_glass
    title: A child is practising
    pile: mornings
    when: chose(smoked_glass, endorse) and since(smoked_glass) >= 5
    text: >
      A little girl is sitting on the hotel step with her head tipped back, and a piece of the chemist's glass, with the
      Professor's name on it.
    choices:
      - id: buy_back
        label: Buy back every piece, with whatever I have
        do: purse -= 6; nerve += 2
        text: >
          Two hundred and twelve, door to door. I smoke them again myself until they are as black as a hat, and give
          them out for nothing.
      - id: notice
        label: Announce that the Professor was wrong
        do: legend = 0; talk += 1; nerve += 1
        text: >
          It is the first time, and I rather enjoy the wording. The glass goes into the harbour, and most of his
          reputation with it.

  - id: maud_replies
    title: A letter from Kettering
    pile: mornings
    when: chose(letter_home, money) and since(letter_home) >= 16
    do: nerve += 2
    text: >
      The roof is done. Maud says that I need not pretend it is dull, as I never pressed a flower in my life, and that
      if I am up to something she would like to hear of it, since one of us should be.

  - id: the_well
    title: Water
    pile: mornings
    when: played(petitions) >= 2 and since(petitions) >= 6
    do: legend += 2
    text: >
      The farmer who was told to dig downhill has struck a spring as thick as a man's leg. It is being bottled. I have
      tried to explain that water is generally downhill, and they say yes, now it is.

  - id: pacheco_published
    title: Lathbury's Liver
    pile: mornings
    when: chose(doctor_calls, keyhole) and since(doctor_calls) >= 25 and talk < curious
    do: purse += 2
    text: >
      Dr Pacheco's paper has been read in Lisbon, and two more cases have already been found. He brings me the offprint,
      and two pounds for the use of the organ. So the expedition has discovered something.

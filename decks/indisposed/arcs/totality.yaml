# The last days. This pile deals one card, the first that fits, so the file reads in the order of the story.

cards:
  - id: professor_lands
    title: An old man on the quay
    pile: finale
    when: chose(wire_him, come)
    text: >
      He is last off the boat, holding a steward's sleeve, and much smaller than I have been doing him. {if legend >=
      sage: He says that he is Professor Lathbury, and is told that he should be ashamed. | Nobody gives him a glance.}
      I take him in by the kitchen. "I didn't get the hat," he says.
    next: eve

  - id: eve
    title: The night before
    pile: finale
    do: [{if: not played(raise_the_camera), do: drill -= 3}]
    text: >
      {if played(raise_the_camera): Everything is done that is going to be. | We put the camera together by lantern,
      from the picture on the crate.} All over town, people are explaining it to their hens. {if zeca >= cordial: Zeca
      has washed.} It is eleven o'clock, and I have fifteen hours.
    choices:
      - id: sleep
        label: Go to bed
        do: nerve += 3
        text: To my surprise, I am called.
      - id: once_more
        label: Go through it once more
        do: drill += 1; nerve -= 1
        text: Slide in, cap off, with a hairbrush and a tea tray, until the window goes grey.

  # The same moment in two places, with the odds from Sister Perpétua's ledgers.
  - id: first_contact_ridge
    title: First contact, on the ridge
    pile: finale
    when: camp_on_ridge
    do: place = ridge
    text: >
      At nine minutes to one there is a nick in the sun. The light goes thin and exact, like a steel engraving. Under
      the heather, every spot of sunshine has become a little sickle. Below us the cloud stirs, and begins to climb.
    outcomes:
      - id: clear
        weight: 9
        do: sun_out = true
        text: It stops forty feet down, like a dog that knows which rooms it is allowed in.
      - id: cloud
        text: Nine days in ten, she said. She never said ten.

  - id: first_contact_parade
    title: First contact, on the parade ground
    pile: finale
    when: not camp_on_ridge
    do: place = harbour
    text: >
      The whole island is here in its funeral clothes. At nine minutes to one there is a nick in the sun, and a groan
      goes up, and the Governor bows. Then over the shoulder of the mountain, punctual as ever, comes the afternoon
      cloud.
    outcomes:
      - id: clear
        do: sun_out = true
        text: The air is cooling. The cloud hesitates, thins, and comes apart like wet bread.
      - id: cloud
        weight: parade_cloud
        text: It settles itself over the bandstand, and tucks in its edges.

  - id: totality
    title: One hundred and ninety-one seconds
    pile: finale
    when: sun_out
    minutes: 4
    text: >
      {if played(lookout) and camp_on_ridge: Senhor Lúcio's rocket goes up.} The shadow comes in over the sea like a
      wall falling{if played(longitude): , twenty seconds early, on my time}. Everybody cries out, and then nobody does.
      {if chose(counting, timekeeper): Zeca, with his back to it, begins to count.} {if chose(warn_kranich, share) and
      camp_on_ridge: Dr Kranich has put up an umbrella, and is holding it over nobody.} Whoever works the camera must
      keep her head under the cloth, and will not see it.
    choices:
      - id: plates
        label: Put my head under the cloth
        needs: has_lens
        check:
          test: drill + nerve / 3
          narrow: plate_difficulty
          success:
            do: has_plates = true
            text: >
              Slide in, cap off. Six times, like breathing. I see the eclipse of 1911 as a grey light on my own boots,
              and I have got it all.
          failure:
            text: >
              The second slide jams. I pull until something breaks, and throw off the cloth, and have eight seconds of
              it, through tears of rage. It is enough to be going on with.
      - id: tell
        label: Take the Professor's arm
        when: played(professor_lands)
        text: >
          "Go on," he says. I say that it is a hole, with white hair, combed out a long way to the east. I say that
          there is a red bead at five o'clock. "And Vulcan?" I look, honestly, everywhere. "No." "No," he says. "Go on
          about the hair."
      - id: look
        label: Look up
        text: >
          I had it to four places of decimals, and I had no idea. There is a hole in the sky with a white fire standing
          round it, quite still, and sunset on every side. Somebody has taken my hand. I forget to count.

  - id: under_cloud
    title: Ten past two
    pile: finale
    when: not sun_out
    minutes: 2
    text: >
      It gets dark, as it might in a cupboard. The frogs begin. Just overhead the finest sight in nature is going on,
      and we stand beneath it with our faces up, getting slightly wet. {if played(professor_lands): "Is it good?"
      whispers the Professor, and I tell him that it is the best there has ever been. | Then a cock crows, and somebody
      starts to clap.}

  - id: darkroom
    title: The fourth plate
    pile: finale
    when: has_plates
    minutes: 2
    text: >
      They come up in the dish one by one, with stars to the ninth magnitude, every one of which I know. No planet could
      hide there. But on the fourth plate, and only the fourth, just where he always said, there is a speck.
    choices:
      - id: dust
        label: Breathe on it
        text: It comes off on my little finger. There is nothing there at all, and nobody has ever shown it so well.
      - id: planet
        label: Varnish it. They would believe it of him
        needs: legend == saint
        text: It is not so hard to keep up a body that nobody has seen. One only has to put out its boots.

  - id: checking_out
    title: Room Four is wanted for Tuesday
    pile: finale
    text: >
      A traveller in sewing machines has booked Room Four. Something must be done about the Professor{if
      played(professor_lands): , by which I mean mine; the real one is in the kitchen, being given soup as my uncle}.
    choices:
      - id: own_up
        label: Open the shutters, and tell the street
        text: >
          There is a long silence. {if chose(first_letter, his): Then the widow Furtado asks who did her sum, in that
          case, and whether I could look at her nephew's. | Then it turns out that everybody knew, and had been keeping
          it from the others.}
      - id: funeral
        label: Let him die of joy
        needs: legend >= sage
        text: >
          We bury ten stone of the Nautical Almanac, with the band. {if chose(proposal, knock) and not amelia_knows:
          Dona Amélia walks in front, in green. I shall have that to keep. | I had not expected to cry. He was the best
          man I ever worked for.}
      - id: night_boat
        label: Have him leave before dawn
        text: >
          He is called away by a comet, and tips everyone. {if chose(proposal, knock) and not amelia_knows: He leaves
          Dona Amélia a letter, the best I ever wrote, and I hope never to be forgiven it. | Several people see him go.}

  - id: title_page
    title: The line under the title
    pile: finale
    when: has_plates
    minutes: 2
    text: >
      The report is finished but for one line. {if vouched_for: There is a paper in the Secretary's tray by now that
      says who I am. | Without somebody to speak for me, the Society will take any name but his for a slip of the pen.}
      {if chose(darkroom, planet): I could not in any case put my own to a speck of dust.} I dip the nib. My hand, left
      to itself, begins on his E.
    choices:
      - id: mine
        label: H. Orrell
        needs: vouched_for and chose(darkroom, dust)
        text: It looks like a forgery. I expect that will wear off.
      - id: his
        label: E. J. Lathbury, F.R.S.
        text: It is one of my best.

  - id: last_boat
    title: The steamer
    pile: finale
    text: >
      The crates are aboard, and I have nothing in them that I did not bring. {if played(oldest_sister): Sister Benedita
      died on Friday, and left word that it was a start.} {if zeca >= staunch: Zeca has my bag, and is carrying it very
      slowly.} The boatman holds out his hand.
    choices:
      - id: sail
        label: Take it
        text: From the water I can see the window of Room Four. Somebody is shaking out a cloth.
      - id: stay
        label: Ask for my bag back
        needs: portuguese >= 4 and (amelia >= staunch or perpetua >= staunch)
        text: I say it in the tense for things that may yet happen, and get the ending right.

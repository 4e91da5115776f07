# Where to stand. The convent opens the ridge, and friends made elsewhere carry the camp up it.

cards:
  - id: grey_lid
    title: A note, unsigned
    pile: mornings
    when: turn >= 7 and not played(ledgers)
    text: >
      The Society chose the parade ground from a map, for being near the hotel. Most days after lunch a cloud comes and
      sits on it. Today a child brings a slip of paper that smells of candles. "It will do that. Ask at Santa Clara."

  - id: ledgers
    title: Forty-one years of clouds
    when: place == convent
    weight: 12
    do: perpetua += 1
    text: >
      Sister Perpétua has written down the sky three times a day since 1870, and posted a copy to Lisbon every New Year.
      Lisbon has not yet replied. I ask if I might see. She says, "Which day?" and I say all of them, and she has to sit
      down.

  - id: two_oclock
    title: Add up the two o'clocks
    tags: [work]
    when: played(ledgers) and place in [convent, hotel, station]
    weight: 12
    do: knows_path = true; nerve -= 1; perpetua += 1
    text: >
      Sister Perpétua has her own terms (Fleeces, Dishcloths, the Bishop) but she has never missed. It comes out by
      lamplight. At two on a June afternoon the parade ground is clear one day in three, and the ridge nine in ten. She
      has drawn me the path.

  - id: move_camp
    title: Two tons, four thousand feet
    tags: [work]
    when: played(two_oclock) and not camp_on_ridge
    sticky: true          # it comes back until it is done
    cooldown: 3
    weight: 8
    minutes: 2
    text: Everything that I have must go up a path made by goats for their own use, and be set level again at the top.
    choices:
      - id: mules
        label: Hire mules, at five pounds
        needs: purse >= 5
        do: purse -= 5
        next: camp_pitched
      - id: procession
        label: Let it be known that the Professor wishes it
        needs: legend >= sage
        do: legend += 1; talk += 2
        text: Two hundred turn out, with a banner. They had rather expected him to wave.
        next: camp_pitched
      - id: prisoners
        label: Ask the Captain for the loan of the jail
        needs: brito >= cordial
        do: brito -= 2
        text: There are only two in it, but he arrests some more.
        next: camp_pitched
      - id: myself
        label: Start carrying
        check:
          test: nerve
          broad: 8
          success:
            do: nerve -= 3
            text: After my third trip the washerwomen can bear it no longer, and take the rest up on their heads.
            next: camp_pitched
          failure:
            do: nerve -= 2
            text: I get one trestle as far as the second bend. It is there now.

  # Four roads meet in a card that only `next` leads to, so what they share is written once.
  - id: camp_pitched
    title: Above the weather
    pile: none
    do: camp_on_ridge = true; place = ridge; drill -= 1
    text: At two o'clock I am standing among my crates with the sun on my neck, looking down on the top of the Bishop.

  - id: missing_day
    title: One line is blank
    tags: [company]
    when: place == convent and played(two_oclock)
    weight: 5
    text: >
      The ninth of May, 1884. It is the only gap in forty-five thousand entries, and it makes no difference to the mean.
      Sister Perpétua sees where my finger is.
    choices:
      - id: ask
        label: Ask
        do: perpetua += 2
        text: >
          "I went down to the boat. I had a hat, and a ticket. Then I thought, who will do the evening one?" It was
          fine, she adds. Light airs.
      - id: turn_over
        label: Turn the page
        do: perpetua += 1; nerve += 1
        text: '"You have one too," she says. "Upstairs at the hotel. I can see his chimney, and he is never cold."'

  - id: publish_her
    title: Somebody ought to print this
    when: played(two_oclock) and perpetua >= 4 and place in [convent, station]
    weight: 5
    text: >
      The ledgers are the best weather record in the Atlantic. The Meteorological Journal would take it tomorrow from
      Lathbury, with thanks to the inmates of a local institution. From a nun, it will go where the others went, unless
      it goes by cable.
    choices:
      - id: hers
        label: Cable the summary in her name, at three pounds
        needs: purse >= 3
        do: purse -= 3; perpetua += 2; cheek += 1
        text: I tell her that it is a matter of principle. She asks whether it is one that I have tried myself.
      - id: his
        label: Send it as the Professor's
        do: purse += 3; legend += 1; perpetua -= 4
        text: She says that it is all for the glory of God. It is exactly what I say, except that I say Science.

  - id: lisbon_replies
    title: Lisbon replies
    pile: mornings
    when: chose(publish_her, hers) and since(publish_her) >= 4
    do: nerve += 2
    text: >
      London has asked Lisbon about the ledgers, and Lisbon has looked in a cupboard. The cable is addressed to Senhor
      Director S. Perpétua, and begs him to continue. She reads it once, and says that it is nearly two, and goes up the
      tower.

  - id: no_entry
    title: Nobody is on the tower
    when: chose(publish_her, his) and place == convent
    weight: 8
    text: >
      It is two o'clock, and Sister Perpétua is in the garden, thinning carrots. She says that now the work has been so
      well done by the Professor there seems no need. There is a really remarkable Dishcloth going over, and she does
      not look up.
    choices:
      - id: erratum
        label: Cable a correction, and return the fee
        needs: purse >= 3
        do: purse -= 3; perpetua += 4; legend -= 1
        text: FOR LATHBURY READ PERPETUA THROUGHOUT. It is a useful form of words, and I keep a copy.
      - id: climb
        label: Go up and do it myself
        do: nerve -= 2; perpetua += 2
        text: I put "cumulus". When I come again it has been crossed out, hard, and the next one is in her hand.

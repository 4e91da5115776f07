# The cable station: money at a price, and Mr Cole.

cards:
  - id: cable_for_funds
    title: Cable the Society for money
    tags: [fib]
    when: place == station and purse <= 8
    plays: 3
    cooldown: 5
    weight: 2
    do: purse += 5; talk += 2
    text: >
      {in order: SEND FIVE POUNDS LATHBURY. I had put PLEASE, but it did not sound like him. | MULES DEARER THAN
      FORESEEN LATHBURY. | AM I TO DISCOVER PLANET ON BUNS LATHBURY.} The bank pays out, and mentions round the town
      that it has still not had the pleasure.

  - id: verandah
    title: Tea on the Company's verandah
    tags: [company]
    when: place == station
    sticky: true
    cooldown: 2
    weight: 4
    do: cole += 1; nerve += 1
    text: >
      {in order: Mr Cole is from Freetown, and has a degree in Greek. He has trained four young Englishmen to be his
      superior. "They go home with their chests," he says. "Milk?" | We compare salaries, to the penny, and have a
      second cup. | He reads me the price of tin, which he gets before the King does. | We have got as far as not
      talking.}

  - id: night_shift
    title: Take a turn at the tape
    tags: [work]
    when: place == station and cole >= cordial
    sticky: true
    cooldown: 2
    weight: 4
    do: purse += 3; nerve -= 1
    text: >
      {in order: A glass hair writes a wavering line, and that is Brazil. I have the knack by midnight, and Mr Cole
      enters me in the accounts as lamp oil. | Coffee, coffee, a revolution, coffee. | Somebody in Pernambuco has had
      twins, at four shillings a word.}

  - id: time_signal
    title: Ask for Greenwich time
    tags: [work]
    when: place == station
    weight: 4
    do: cole += 1
    text: >
      At ten Mr Cole clears the line, and one tick comes two thousand miles under the sea. I compare it with my stars.
      Then I do it again. Either I have made a mistake or the island is not where the Admiralty left it, and I have not
      made a mistake.

  - id: longitude
    title: Move the island
    tags: [work]
    when: played(time_signal) and place in [station, hotel, ridge]
    weight: 5
    do: drill += 2; nerve -= 1
    text: >
      São Telmo is nine miles west of itself. The shadow will therefore come twenty seconds before it is expected, and
      anyone who trusts the chart will be caught with his cap on. I am the only person living who knows where we are.

  - id: tell_the_admiralty
    title: Nine miles of open sea
    when: place == station and played(longitude)
    weight: 3
    text: >
      Three ships have struck this island at night, and three captains were broken for it. The Hydrographer should be
      told. He will act at once for a Professor.
    choices:
      - id: his
        label: Sign it Lathbury
        do: legend += 1; purse += 3
        text: Their Lordships are obliged, and send three pounds. There is to be a Lathbury Rock.
      - id: mine
        label: Sign it Orrell
        do: cole += 2; cheek += 1; talk += 1
        text: The reply is WHO IS ORRELL. Mr Cole asks if I wish to answer, and I say that I am working on it.

  - id: the_lawn
    title: The Company's lawn is dying
    when: place == station
    weight: 2
    text: >
      The lawn came out from Surrey in rolls, and Mr Cole must report on it quarterly. It is the only part of his work
      that London has ever asked about. He stands looking down at it with his hands behind him.
    choices:
      - id: water
        label: Carry water
        do: cole += 2; nerve -= 1
        text: Forty cans. One corner, about the size of a tea tray, consents to be England.
      - id: draft
        label: Draft the report for him
        do: cole += 1; cheek += 1
        text: '"The lawn is resting, and sees no one." He looks at me over his spectacles, and sends it.'

  - id: cable_fault
    title: The line is dead
    tags: [work]
    when: place == station and turn >= 20
    weight: 2
    text: >
      Something has bitten the Empire. The resistance will tell how far out, given a night's arithmetic, and the repair
      ship costs two hundred pounds a day while it looks.
    check:
      test: nerve
      narrow: 4
      success:
        do: cole += 2; purse += 3
        text: >
          We say 114 miles, and they hook it at the first cast. The Superintendent, who is in Torquay, is congratulated.
      failure:
        do: cole += 1; nerve -= 1
        text: I drop a nought at three in the morning. Mr Cole picks it up, and hands it back as if it were a glove.

  - id: daily_mail
    title: A newspaper wants five hundred words
    tags: [fib]
    when: place == station and turn >= 28
    weight: 2
    text: IS THERE LIFE ON VULCAN REPLY PAID. It would be hot enough there to melt lead, if there were a there.
    choices:
      - id: oblige
        label: Give them life on Vulcan
        do: purse += 5; legend += 1; kranich -= 2
        text: They are a wiry people, who go about at night. It is reprinted in German.
      - id: one_word
        label: Reply NO
        do: nerve += 1; kranich += 1
        text: Mr Cole points out that I have 499 words in hand. We spend them on the cricket scores.

  - id: society_asks
    title: The Secretary is uneasy
    when: place == station and played(cable_for_funds)
    weight: 3
    text: >
      MEMBER REPORTS SEEING YOU MADEIRA IN BASKET CHAIR KINDLY EXPLAIN. Mr Cole has put it face down, with a pebble on
      it.
    choices:
      - id: bluster
        label: KINDLY EXPLAIN MEMBER
        do: cheek += 1; nerve -= 1
        text: The member apologises, and resigns from the Library Committee. I knew him slightly. He once held a door.
      - id: mislay
        label: Ask if it might have gone astray
        needs: cole >= cordial
        do: cole -= 1; nerve += 1
        text: He has not lost a message in sixteen years. He lifts the pebble, and we watch it go out to sea.

  - id: archilochus
    title: Mr Cole has looked something out
    tags: [company]
    when: place == station and cole >= staunch
    weight: 3
    do: nerve += 2; cheek += 1
    text: >
      Mr Cole has a Greek who saw an eclipse in 648 B.C., and says that after this nothing can be sworn impossible; that
      dolphins may take to the hills. "A woman might be given a chair," says Mr Cole, "or I a station." We agree that
      the dolphins will be first.

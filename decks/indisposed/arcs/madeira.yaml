# What became of the Professor. He is the other possible witness, but a man who is sent for has something else to ask.

cards:
  - id: chess
    title: Mr Cole is losing at chess
    tags: [company]
    when: place == station
    weight: 10
    do: cole += 1
    text: >
      Mr Cole plays chess with the night operator at Madeira, a move a day, between the coffee prices. In six years he
      has learned only the initials, R.S., and the touch on the key. "A little hurried on the dashes," he says, as one
      might speak of someone's hair.

  - id: inquire
    title: Madeira is only a wire away
    tags: [truth]
    when: place == station and played(chess)
    weight: 12
    text: >
      R.S. could ask at the hotels. But I should have to tell Mr Cole why I am looking in Madeira for a man who is
      upstairs at the Universo; or else pay the public rate, and invent an uncle.
    choices:
      - id: trust
        label: Tell him
        do: cole += 2; nerve += 1
        text: >
          "Miss Orrell, I have the passenger lists," he says. "But it is pleasant to be told." He reaches for the key.
      - id: uncle
        label: An uncle, also called Lathbury
        needs: purse >= 2
        do: purse -= 2; cheek += 1
        text: Mr Cole counts the words, and hopes that it does not run in the family.

  - id: found
    title: Found
    pile: mornings
    when: played(inquire) and since(inquire) >= 3
    priority: 1
    text: >
      Mr Cole brings it round himself. GENTLEMAN AT PENSAO BOA VISTA STOP NO NEW HAT STOP SITS ON TERRACE ALL DAY WITH
      NEWSPAPER STOP. There is a second sheet, not charged for. NEWSPAPER IS UPSIDE DOWN RS.

  - id: five_glasses
    title: I ought to have known
    when: played(found) and place != station
    weight: 4
    do: nerve -= 1; cheek += 1
    text: >
      {if played(his_trunk): Five reading glasses. | He took my arm on stairs, and I thought it was gallantry.} Two
      years of "Just read it out, Miss Orrell." He has chased that planet since I was in pinafores, and he got off the
      boat rather than stand under it and have to ask. I am furious, and there is nowhere to put it.

  - id: wire_him
    title: A shilling a word
    when: played(found) and place in [station, hotel, harbour]
    weight: 12
    minutes: 2
    text: >
      Mr Cole's boy is waiting with the form. R.S. will walk up to the terrace and read it aloud. I have had eleven
      years to think what I would say.
    choices:
      - id: come
        label: COME ANYWAY WILL TELL YOU WHAT IT DOES
        needs: purse >= 3
        do: purse -= 3; nerve += 1
        text: I send the fare as well. There is one boat that would do it, on the very eve. No answer comes.
      - id: terms
        label: AM DOING IT ALL AS USUAL WANT IT SAID
        do: cheek += 1; nerve -= 1
        text: Nine shillings. It is the cheapest thing I ever wanted, and my knees will not work.
      - id: spare
        label: ALL WELL NOBODY KNOWS REST
        do: nerve += 2; talk -= 1
        text: The answer is GOOD GIRL. I am thirty-eight.

  - id: his_answer
    title: The Professor replies
    pile: mornings
    when: chose(wire_him, terms) and since(wire_him) >= 3
    priority: 1
    do: vouched_for = true
    text: >
      It is a copy of one to the Society. ALL WORK SINCE 1900 ORRELLS STOP SOME BEFORE THAT ALSO DOUBTFUL STOP LATHBURY.
      R.S. adds that he dictated it standing up, and afterwards asked which way the sea was.

  - id: resigns
    title: Madeira has not moved
    when: place == station and played(inquire) and turn >= 26
    weight: 6
    text: >
      For three nights there has been a stranger on the key. R.S. has been offered Cape Town, and has a week to decide.
      Mr Cole has mate in four, and has had since 1909. He has been going round it.
    choices:
      - id: speak
        label: Tell him to say something that is not chess
        do: cole += 1; nerve -= 1
        text: >
          He sits for an hour, and sends PLEASE DO NOT. It is a misuse of the Company's wire, and he logs it as such.
      - id: win
        label: Tell him to finish the game
        do: cole -= 1; purse += 2
        text: He wins. There was two pounds on it, which he asks me to take away.

  - id: new_game
    title: Pawn to king's fourth
    pile: mornings
    when: chose(resigns, speak) and since(resigns) >= 3
    do: cole += 3; nerve += 2
    text: >
      Mr Cole has run all the way from the point, without a hat. R.S. has applied for São Telmo instead, and has known
      about the mate in four all along. I ask whether it is Rosa or Roberto. He says that it did not come up.

  - id: proof_of_life
    title: A cable could come from anywhere
    tags: [fib]
    when: place == station and played(inquire) and cole >= 4 and talk >= curious
    weight: 5
    do: talk -= 4; cole -= 1
    text: >
      Mr Cole, looking straight ahead, delivers to the hotel a message from King George, who was glad to get the
      Professor's long letter and hopes that the rash is better. He takes it by way of the fish market, and drops it
      twice.

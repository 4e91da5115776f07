# This deck is broken on purpose, in five ways. docs/tutorial.md repairs it. One turn is one day.

title: Lost Property

qualities:
  clues: 0
  read_label: false
  on_shelf: true
  day: {values: [weekday, saturday, sunday]}

each_turn:                # the story opens on a Monday
  - day = weekday
  - {if: turn % 7 == 5, do: day = saturday}
  - {if: turn % 7 == 6, do: day = sunday}

piles:
  main: {hand: 2}

cards:
  - id: urn
    title: Off the 6.12
    urgent: true
    text: Handed in today at Marle Junction, two umbrellas, a trombone and an urn. The urn had a window seat.

  - id: counter
    title: Mind the counter
    sticky: true
    weight: 3
    text: "A man has lost {one of: a black umbrella | his other glove | a thing, about so big}. You have sixty."

  - id: shelves
    title: Dust the shelves
    sticky: true
    weight: 3
    text: "{if on_shelf: You have started saying good morning to it. | There is a clean ring where it stood.}"

  - id: label
    title: Look underneath
    priority: 1
    do: read_label = true; clues += 1
    text: The label says H. FINCH, and the name of an undertaker. A valid day return is tucked under the lid.

  - id: undertaker
    title: Ring the undertaker
    when: read_lable
    priority: 1
    do: clues += 1
    text: '"Not again," says the undertaker.'

  - id: guard
    title: Catch the weekend guard
    when: day == saturday and day == sunday
    do: clues += 1
    text: A lady in a green hat puts him on at Ketley, she says, and meets him off the 8.40. Only this time she didn't.

  - id: notice
    title: Put a notice in the Ketley Advertiser
    when: clues >= 3 and turn < 5
    priority: 1
    text: FOUND, a gentleman. Quiet, fond of travel.

  - id: audit
    title: The area manager
    when: turn >= 4
    text: Anything without a claim form should have gone to the Central Depot, he says, and what is that?
    choices:
      - id: lie
        label: Say that it is the tea caddy
        text: He says that he will not have a cup after all.
      - id: send
        label: Send it to the Depot
        do: on_shelf = false
        text: It goes off in a cage, between a pram and a stuffed pike.

  - id: green_hat
    title: A lady in a green hat
    when: played(notice) and on_shelf
    priority: 1
    text: She has been in hospital with her hip. Forty years a signalman, she says, and he never once got to go anywhere.
    end: claimed

endings:
  - id: claimed
    text: She signs for him, and asks what time the next one goes to the coast.

objectives:
  - id: traced
    text: Find out whose he is
    progress: clues
    target: 3
    window: [6, 14]

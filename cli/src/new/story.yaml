# yaml-language-server: $schema=storydeck.schema.json
# The line above lets an editor complete the keys and mark mistakes as you type.

title: The Kite

# What the story keeps track of. Declare each one here, so that a misspelt name is caught.
qualities:
  coin: {start: 1, min: 0, max: 9}
  kite: {start: 0, max: 3, levels: {sticks: 0, patched: 1, sound: 2, splendid: 3}}

# Each turn the player is dealt two of the cards whose `when` holds, and plays one.
piles:
  main: {hand: 2}

cards:
  - id: loft
    title: The loft
    urgent: true # While it can be dealt, nothing else is.
    text: Under the apples lies your father's kite, or the sticks of it. The fair is on all summer.

  - id: errand
    title: Run an errand
    sticky: true # It comes back. Other cards are played once.
    outcomes: # The dice pick one, by weight.
      - {weight: 3, text: The baker pays you a coin., do: coin += 1}
      - {weight: 1, text: The vicar miscounts in your favour., do: coin += 2}

  - id: stall
    title: The paper stall
    when: kite < splendid
    sticky: true
    cooldown: 1
    text: "Red paper is two coins a sheet. You have {coin}."
    choices: # The player picks one.
      - id: buy
        label: Buy a sheet
        needs: coin >= 2 # Until then it is shown, but locked.
        do: coin -= 2; kite += 1
      - id: look
        label: Only look

  - id: ida
    title: The woman on the sea wall
    text: Ida flew against your father for thirty years. She would like to see what you have.

  - id: lesson
    title: Ida's knots
    when: played(ida) and kite < splendid
    do: kite += 1
    text: She undoes all that you did, and does it again without looking.

  - id: fair
    title: The fair
    when: kite >= sound
    text: The wind gets up at noon, and you let out the string.
    check: # A sound kite has even odds, and a splendid one 25 points more.
      test: kite
      narrow: 2
      step: 25
      success: {end: aloft}
      failure: {end: in_the_elm}

endings:
  - {id: aloft, text: It is the last one up at dusk.}
  - {id: in_the_elm, text: It can be seen from the road all winter., bad: true}

objectives:
  - {id: mended, text: Make the kite sound, progress: kite, target: 2}

# What should stay true as the story grows. `storydeck check` fails when one of these does not.
expect:
  - {ending: aloft, at_least: 40%, at_most: 75%}
  - {objective: mended, by_turn: 15, at_least: 70%}
  - {card: lesson, never_before: ida}
  - no dead ends

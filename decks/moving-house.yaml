# A complete small story that uses most of the format (see docs/deck-format.md). One turn is one day.
#
#   storydeck sim decks/moving-house.yaml
#   storydeck draw decks/moving-house.yaml --played setting_out --set ice=14

title: Moving House

qualities:
  marker: {start: 0, min: 0, max: 36}     # spruce tops, stuck in the ice from shore to shore
  to_go: {is: 36 - marker}                # derived, so never written
  tons: 12
  crew: {start: 5, min: 0, max: 10}       # how willing they are
  crowns: {start: 6, min: 0}
  sky: {values: [clear, snow, thaw]}      # one of a list; it starts at the first
  ice:                                    # in inches, and an inch will bear a ton
    start: 26
    min: 0
    max: 28
    levels: {rotten: 0, doubtful: 16, sound: 22}
  house:
    start: 7
    min: 0
    max: 10
    levels: {groaning: 0, crooked: 4, square: 7}
  aunt:
    start: 2
    min: 0
    max: 10
    levels: {frosty: 0, civil: 3, fond: 7}
  stove_lit: true
  permit: false
  invited: false
  resting: {start: false, temporary: true}    # false again by morning

piles:
  # Plays itself. The card with the most tests in its `when` wins, then the one that has waited longest.
  morning: {auto: true, when: played(setting_out), salience: [specificity, freshness]}
  main: {hand: 3}
  # A kept hand: a favour stays with you from day to day.
  favours: {hand: 2, keep: true, refill: 1, when: turn >= 3}

each_turn:
  - if: not resting
    do: marker += 1

cards:
  # While an urgent card is eligible, it keeps the ordinary ones out of the hand.
  - id: setting_out
    title: Feet first
    urgent: true
    data: {backdrop: north-shore, music: capstan-song}    # for the game; storydeck only passes it on
    text: |
      The mill has shut, and all of North Landing has moved across the lake except your Aunt Tekla, who
      says that she will leave her house feet first. So you have put the house on runners.

      It is {to_go} markers to the other side. You have Anselm, his two horses, five men from the mill and
      what is left of the winter. Your aunt sits at the kitchen window, facing backwards.

  - id: piano
    title: The piano
    when: ice <= doubtful
    text: Nobody has played it in thirty years. It weighs a ton, and the ice has begun to mention this.
    choices:
      - id: leave
        label: Leave it on the lake
        do: tons -= 1; aunt -= 2
      - id: play
        label: Ask your aunt for a waltz
        needs: aunt >= civil
        do: crew += 2; aunt += 1

  # ---- The day's work. Sticky cards come back, once their cooldown is over.

  - id: haul
    title: Put everyone on the rope
    tags: [work]
    sticky: true
    cooldown: 1
    weight: 3
    check:                # broad: 60% when crew is 5, and in proportion above and below
      test: crew
      broad: 5
      success:
        do: marker += 2; crew -= 1
        text: >
          The runners break free with a squeal, and the house goes by {one of: like a bishop | at the pace
          of a good funeral | with all its cups swinging}.
      failure:
        do: crew -= 1; house -= 1
        text: The left rope pulls on three, and the right rope after three. Something gives in the pantry.

  - id: wedges
    title: Go round with the mallet
    tags: [work]
    when: house < square
    sticky: true
    cooldown: 4
    do: house += 2
    text: >
      You drive wedges until the doors shut{if aunt == frosty: , and your aunt shuts one}. The house is
      {level(house)}, by the marble on the kitchen floor.

  - id: flood_road
    title: Flood the road and let it freeze
    tags: [work]
    when: ice < sound
    needs: sky == clear     # in other weather it is dealt all the same, but locked
    sticky: true
    cooldown: 4
    do: ice += 2; crew -= 1
    text: Four hundred buckets, by lantern. By morning you have {ice} inches, and trousers that stand alone.

  - id: day_off
    title: Call it Sunday
    when: played(#work) >= 2 and since(#work) <= 2
    sticky: true
    cooldown: 6
    do: crew += 3; resting = true
    text: >
      {in order: The men fish off the porch. | Somebody has brought skates, and everybody has a turn. |
      Nobody points out that there has been a Sunday already this week.}

  - id: coffee
    title: Take your boots off and go in
    tags: [kitchen]
    sticky: true
    cooldown: 3
    weight: 2
    do: aunt += 1
    text: >
      {in order: She gives you the chipped cup. | She tells you that the view was better before. |
      She has moved her chair to the side window. For the light, she says. | You sit, and the lake goes by.}
      {if aunt == fond: There is sugar in it, unasked.}

  - id: sightseers
    title: People have come out to look
    when: sky != snow
    sticky: true
    cooldown: 6
    text: "{cycle: A school outing | A wedding party | A man with a camera} would like to see inside."
    choices:
      - id: charge
        label: Charge admission
        do: crowns += random(2, 4); aunt -= 1
        text: Your aunt is taken for a waxwork, and lets them get quite close.
      - id: rope
        label: Show them the rope
        do: marker += 1
        text: They go home with blisters, and will tell it for years.

  - id: sausage_sledge
    title: The sausage sledge
    needs: crowns >= 3
    plays: 2
    cooldown: 5
    do: crowns -= 3; crew += 2
    text: The butcher has never had to catch up with an address before. He throws in the mustard.

  # ---- The lake

  - id: ridge
    title: The pressure ridge
    when: marker >= 10
    urgent: true
    text: The lake has shrugged in the night and left a wall, waist high, from one side to the other.
    choices:
      - id: cut
        label: Cut a gate in it
        do: crew -= 1; resting = true
        text: It takes all day. Your aunt asks you to shut it behind you.
      - id: ramp
        label: Take it at a run
        check:            # narrow: even odds when house is 7, and ten points for each step either way
          test: house
          narrow: 7
          success:
            do: marker += 1; crew += 2
            text: For one second it is the only house in the parish with nothing under it.
          failure:
            do: house -= 3
            text: The house comes down in two instalments.
            next: stove_over

  # Only `next` leads to a card in the pile `none`.
  - id: stove_over
    title: The stove
    pile: none
    text: The stove door has burst open. That fire was lit by your great-grandmother, and has never been out.
    outcomes:
      - id: saved
        weight: 2
        do: aunt += 1
        text: You carry the last coal back in your hat. She looks at the hat, and later on she darns it.
      - id: lost
        do: stove_lit = false; aunt -= 2
        text: Somebody is quick with a bucket. Your aunt asks, very politely, whether anyone has a match.

  - id: narrows
    title: The narrows
    when: marker >= 25
    urgent: true
    text: The river runs under here, and the ice is the colour of tea. Anselm calls it {level(ice)}.
    choices:
      - id: round
        label: Go round by the reeds
        do: marker -= 2
        text: It is a long way, and dull, and you are grateful for every yard.
      - id: straight
        label: Go straight over
        check:
          test: ice - tons
          narrow: 5
          success:
            do: marker += 2
            text: Nobody breathes. The clock strikes eleven, and is told to hush.
          failure:
            next: corner_in

  - id: corner_in
    title: A corner goes through
    pile: none
    text: The scullery sits down in the lake. The soap floats out of the window.
    choices:
      - id: saw
        label: Saw off the scullery
        do: tons -= 2; house -= 3
        text: '"It was always damp," says your aunt.'
      - id: heave
        label: Heave
        needs: crew >= 3
        do: ice -= 1; house -= 1
        text: Up it comes, streaming, with a perch in the sink.

  - id: island
    title: Goat Island
    when: marker >= 17 and marker <= 23
    weight: 2
    text: Two acres, nine birches and no goat. There is a flat place, about the size of a house.
    choices:
      - id: pass
        label: Keep going
        text: Everybody looks at it for as long as their necks allow.
      - id: timber
        label: Cut birch for braces
        do: house += 2; tons += 1
        text: Seven birches.
      - id: stay
        label: Ask her if this would do
        when: aunt >= civil
        end: halfway

  - id: porch
    title: The porch is falling behind
    when: house <= crooked
    text: It has been a step away since Tuesday. Now it is a jump.
    choices:
      - id: drop
        label: Let it go
        do: tons -= 1; house -= 1
        text: It stands there until April, with the boot scraper, expecting visitors.
      - id: lash
        label: Lash it on with the washing line
        do: house += 1; crew -= 1
        text: There is no time to take the washing off first.

  - id: sail
    title: A following wind
    when: sky == snow and marker >= 5
    text: Anselm looks at the wind. You look at the linen cupboard. Eleven sheets go up the chimney stack.
    outcomes:
      - weight: 2
        do: marker += 3; house -= 1
        text: The house overtakes the horses.
      - do: house -= 2; aunt -= 1
        text: The sheets reach the far shore that afternoon, with part of the roof.

  - id: lay_a_road
    title: Lay the house under itself
    when: ice == rotten and to_go <= 8
    priority: 1           # dealt ahead of the ordinary cards, but not instead of them
    text: Planks would spread the weight, Anselm says. There is only one place out here to get planks.
    choices:
      - id: attic
        label: Take up the attic floor
        do: tons -= 2; house -= 3
        text: You lay it in front, pick it up behind, and lay it in front again.
      - id: refuse
        label: Not one board
        do: aunt += 1
        text: The window was open. She heard.

  # ---- Anselm, who would like his last job to be a good one, and Pia, who would like it not to be the last

  - id: stowaway
    title: Something in the linen cupboard
    when: turn >= 2
    weight: 2
    do: crew += 1
    text: >
      It is Anselm's granddaughter Pia, aged ten, with a loaf. She has left a note for the school to say
      that she is dead. Word is sent that she is improving.

  - id: lorry
    title: Anselm is oiling clean harness
    when: marker >= 6
    text: >
      His son has bought a lorry. After this job Deacon and Mrs Olsen are to be sold, and not necessarily
      together. "It's a good lorry," he says. "I've nothing to say to it."

  - id: reins
    title: Pia asks for the reins
    when: played(stowaway) and played(lorry)
    weight: 2
    text: She has been practising on the bedstead.
    choices:
      - id: allow
        label: Find her a box to stand on
        do: marker += 1; crew += 1
        text: She clicks her tongue just as he does. Anselm has to go and look at the back of the house.
      - id: refuse
        label: Give her the shovel
        do: house += 1
        text: She walks behind the horses all day, and does it so well that it is a reproach.

  - id: stable
    title: Your aunt has been counting horses
    when: chose(reins, allow) and aunt >= civil
    needs: crowns >= 5
    do: crowns -= 5; crew += 3
    text: >
      She will be wanting two, she says, for getting to chapel, and a child to drive them, and some old
      fool to see that it is done right. You are to pay the deposit.

  # ---- Mr Ruud, of the Roads Department, who wants to get it right

  - id: inspector
    title: A man on a bicycle
    when: marker >= 4 and not permit
    weight: 2
    text: >
      Mr Ruud has a form for buildings and a form for vehicles. He has ridden twice round the house, and
      he looks as if he may not sleep.
    choices:
      - id: vehicle
        label: Call it a vehicle
        needs: crowns >= 4
        do: crowns -= 4; permit = true
        text: It must show a red lamp at the rear, and may not be left outside a church.
      - id: boat
        label: Point out that it is on water
        text: '"Oh, no," says Mr Ruud softly, and rides away to look it up.'

  - id: inspector_again
    title: Mr Ruud has looked it up
    when: chose(inspector, boat) and since(inspector) >= 4 and not permit
    priority: 1
    do: permit = true; aunt += 1
    text: >
      It is a ferry. He has brought a lifebelt, bought with his own money, and a certificate that names
      your aunt as master. She has him stay for soup.

  - id: halted
    title: No such thing may come ashore
    when: to_go <= 5 and not permit
    urgent: true
    do: permit = true; marker -= 2
    text: >
      The slipway belongs to the Roads Department, and you have no paper. Mr Ruud is wretched about it.
      He mentions, to nobody, that the beach behind the tannery belongs to Fisheries.

  # ---- Aunt Tekla, who wants nothing, thank you

  - id: doorpost
    title: Pencil marks on the doorpost
    tags: [kitchen]
    when: aunt >= civil
    weight: 3
    text: >
      Two ladders of them, neck and neck, T and D. You had not known of any D. "She lives over there,"
      says your aunt, not turning round. "She has my fish kettle."

  - id: quarrel
    title: Ask about the fish kettle
    tags: [kitchen]
    when: played(doorpost) and aunt >= civil
    weight: 3
    text: >
      Dagny borrowed it for their mother's funeral, and then married and crossed the lake. To ask for it
      back, your aunt would have had to say that she noticed she was gone. That was thirty-one years ago.
    choices:
      - id: write
        label: Fetch the ink
        do: invited = true
        text: It takes four drafts. The one that goes says, "Shall be passing. T."
      - id: agree
        label: Say that it was a good kettle
        do: aunt += 2
        text: '"It leaked," says your aunt, and blows her nose.'

  - id: lamp
    title: A lamp on the far shore
    when: invited and since(quarrel) >= 3
    weight: 2
    do: aunt += 2
    text: >
      Somebody is covering and uncovering it, in a code made up by two girls with mumps. Your aunt watches
      to the end. "She never could spell," she says, and asks you to turn her chair round.

  - id: duet
    title: Half a duet
    when: chose(piano, play) and played(lamp)
    do: aunt += 2; crew += 2
    text: >
      After dark she opens the window and plays the left-hand part, with all the rests. A long way off, on
      a harmonium, somebody comes in late.

  # ---- Favours

  - id: choir
    title: The chapel choir owes you a Saturday
    pile: favours
    do: marker += 2
    text: Fourteen of them, and they all pull on the beat. The tenors have to be asked to stop.

  - id: smith
    title: The smith has had your ladder since June
    pile: favours
    when: house <= crooked
    do: house += 2; tons += 1
    text: He puts an iron strap round the whole house, like a parcel. He does not bring the ladder.

  - id: cousin
    title: Your cousin said to ask, if you ever needed anything
    pile: favours
    when: crowns <= 2
    do: crowns += 4
    text: He is astonished, but he pays.

  - id: brigade
    title: The fire brigade would like to try its new pump
    pile: favours
    when: ice == rotten
    needs: sky != thaw
    do: ice += 3
    text: They lay three inches of new road in a night, and are sorry that nothing was burning.

  # ---- Mornings. The first has no tests, so it plays only when nothing more particular fits.

  - id: weather
    pile: morning
    sticky: true
    outcomes:
      - weight: 4
        do: sky = clear
        text: "{one of: Hard frost | Blue sky | Not a breath of wind}, and {to_go} markers to go."
      - weight: 2
        do: sky = snow
        text: "Snow. {if stove_lit: The cat moves to the stove. | The cat moves to your coat.}"
      - weight: 1 + turn / 3      # spring is coming
        do: sky = thaw; ice -= 1
        text: The wind has gone round to the south, and smells of fields.

  - id: drip
    pile: morning
    when: sky == thaw
    sticky: true
    cooldown: 1
    do: ice -= random(1, 2)
    text: The eaves drip. Anselm bores a hole, finds {ice} inches, and bores another to be sure.

  - id: drifts
    pile: morning
    when: sky == snow
    sticky: true
    cooldown: 2
    do: house -= 1
    text: "A foot of snow on the roof, and the rafters have {one of: views | a good deal to say} about it."

  - id: postman
    pile: morning
    when: marker >= 8
    plays: 2
    cooldown: 9
    text: >
      {in order: The postman goes to where you were yesterday, and is short with you. |
      The postman has allowed for your speed, and is waiting.}

  - id: ignored
    pile: morning
    when: turn >= 8 and since(#kitchen) >= 8
    sticky: true
    cooldown: 8
    do: aunt -= 1
    text: A card has appeared in the kitchen window. It says STILL ALIVE.

  - id: grumbling
    pile: morning
    when: crew <= 2 and since(#work) <= 1
    sticky: true
    cooldown: 4
    do: house -= 1
    text: The men have started calling the house "she", and not as one would a ship. Corners are cut.

  - id: geese
    pile: morning
    when: sky == thaw and ice == rotten and to_go <= 12
    do: crew += 1
    text: Geese, going north. Nobody says anything, and breakfast is eaten standing up.

  - id: two_houses
    pile: morning
    when: sky == clear and aunt == fond and chance(0.05)
    text: >
      A trick of the cold hangs North Landing upside down in the sky, every roof of it, and the gap where
      the house was. Your aunt looks until it fades. "Poky," she says.

# Tested in order as each turn ends. `halfway` has no `when`: only the island leads to it.
endings:
  - id: fish_kettle
    when: to_go == 0 and played(lamp) and aunt == fond and stove_lit
    text: >
      The house comes up the beach with its chimney smoking. A small old woman is standing exactly where
      it has to go, holding a fish kettle. Your aunt opens the door and walks out to her, and it is Anselm
      who observes that she went feet first.
  - id: ashore
    when: to_go == 0
    window: [22, 32]      # the turns in which it is meant to fall
    text: >
      The house is set down {level(house)} at the end of Tannery Lane, after {turn} days on the ice.
      {if invited: There is a kettle on the step, and no note yet. | Your aunt draws the curtains.}
      {if played(stable): The horses have the garden.} For weeks you cannot sleep in a room that stays put.
  - id: sunk
    when: ice < tons
    bad: true             # the cautious player keeps away from it
    text: >
      The lake gives ten minutes' notice, which is enough for the horses, the cat and your aunt, in her
      chair. The house goes down level, with the lamp lit. On still days she has you row her out, to see
      that the gutters are clear.
  - id: in_pieces
    when: house == 0
    bad: true
    text: >
      The walls lie down one after another, and leave your aunt at the table, in the middle of the lake,
      finishing her egg. It all goes over in nineteen sledge loads. When you have put it together again
      there is a door left over.
  - id: halfway
    text: >
      She has not left and she has not arrived, and she considers that she has won. You row out on Fridays
      with the groceries. In June she gets a goat.

objectives:
  - id: papers
    text: Find out what the house is, in law
    progress: chose(inspector, vehicle) or played(inspector_again)
    window: [6, 18]
  - id: good_cup
    text: Get on the right side of your aunt
    progress: aunt
    target: 7
    window: [12, 26]
  - id: horses
    text: Keep the horses together
    progress: played(stable)

expect:
  - {ending: ashore, at_least: 30%, at_most: 60%}
  - {ending: sunk, at_least: 20%, at_most: 50%}
  - {name: The best ending is rare, ending: fish_kettle, at_least: 2%, at_most: 10%}
  - {objective: papers, by_turn: 20, at_least: 50%}
  - {card: lamp, never_before: quarrel}
  - no dead ends

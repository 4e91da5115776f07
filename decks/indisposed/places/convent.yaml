# The convent of Santa Clara: quiet, and five old women who miss nothing.

cards:
  - id: cloister
    title: Sit in the cloister
    tags: [company]
    when: place == convent
    sticky: true
    cooldown: 2
    weight: 4
    do: nerve += 2; perpetua += 1
    text: >
      {in order: Nobody here asks how he is. | A tortoise crosses from the shade to the sun. I check it against the
      chronometer. | Sister Perpétua sits down at the other end of the bench, and we look at the same cloud. | I am
      woken for Vespers, with a quince.}

  - id: the_turn
    title: Cakes from the hatch
    when: place == convent
    needs: purse >= 1
    plays: 2
    cooldown: 6
    do: purse -= 1; zeca += 1; amelia += 1
    text: >
      {in order: I put a coin in a barrel in the wall, and it revolves, and there are six Angels' Stomachs. I have seen
      nobody, yet I believe in the cook. It is a sound method. | This time it is Bacon from Heaven. I take it back to
      the hotel, where it is thought to show proper feeling.}

  - id: novena
    title: They are praying for him
    tags: [fib]
    when: place == convent and turn >= 8
    weight: 2
    text: >
      The sisters have begun getting up at two to pray for the Professor's recovery. The youngest is sixty-eight, and
      the chapel floor is basalt. Mother Abbess asks if I have noticed any change.
    choices:
      - id: better
        label: Say that he has sat up and taken an egg
        do: talk -= 2; legend += 1; nerve -= 1
        text: They are so pleased that they mean to go on until he walks.
      - id: redirect
        label: Ask them to pray for travellers instead
        do: perpetua += 2; talk += 1
        text: '"Ah," says Mother Abbess. "It is that kind of illness." Travellers can be done at a reasonable hour.'

  - id: unopened_letter
    title: The letter from the Republic
    when: place == convent and perpetua >= cordial
    weight: 3
    text: >
      The Republic's letter has been under a geranium since October. So long as no Catholic reads it, they feel, it has
      not come. Mother Abbess understands that I am Church of England.
    choices:
      - id: read
        label: Read it
        do: nerve -= 1
        text: >
          All religious houses are to be sold by the autumn, except those maintained as schools, hospitals or
          observatories. I read the end twice.
      - id: leave
        label: Water the geranium
        do: perpetua += 1; nerve += 1
        text: Generously, until the ink runs.

  - id: observatory
    title: Found an observatory
    when: chose(unopened_letter, read) and place in [convent, harbour]
    weight: 8
    text: >
      The law does not say how large an observatory must be. It wants an instrument, a register and the Captain's stamp.
      I have one small telescope of my own, which took four years to save for, and which I use for finding the stars to
      set the camera by.
    choices:
      - id: give
        label: Bolt it to the bell tower
        do: perpetua += 3; brito += 1; drill -= 1
        text: Captain Brito inspects the National Observatory of Santa Clara, and notes that the staff are in uniform.
      - id: forge
        label: Let the Professor certify the rain gauge
        do: perpetua += 1; legend += 1; talk += 2
        text: >
          It may hold for a year or two. The Captain takes the certificate to the window, and compares it with
          something.

  - id: blackout
    title: Forty yards of black serge
    tags: [work]
    when: place == convent and played(raise_the_camera)
    weight: 3
    do: drill += 2
    text: >
      The camera leaks light at every joint. Sister Inês has cloth laid by for eighty-five nuns who never came, and
      makes it a habit, with a wimple at the plate end. It is perfectly dark inside. She says that one gets used to it.

  - id: chronicle
    title: The last time
    when: place == convent
    weight: 2
    text: >
      The convent chronicle has an eclipse in 1605. The page is in a brown, hurrying hand, and I shall have to spell it
      out.
    check:
      test: portuguese
      broad: 3
      success:
        do: nerve += 2; perpetua += 1
        text: >
          "We were told to keep our eyes lowered. It had hair, white, and all blown one way. I have confessed this but I
          am not sorry."
      failure:
        do: portuguese += 1
        text: Either the sun or the Bishop was taken away, and was brought back after a short time, unimproved.

  - id: cistern
    title: The coldest water on the island
    tags: [work]
    when: place == convent and turn >= 20 and (perpetua >= cordial or purse >= 2)    # so that one choice is always open
    weight: 2
    text: >
      In this heat the emulsion slides off a plate like the skin off milk. The convent cistern stands at fifty-four
      degrees all year, but it is inside the enclosure, where no layperson has been since a pirate.
    choices:
      - id: ask
        label: Ask Sister Perpétua
        needs: perpetua >= cordial
        do: drill += 2
        text: I am entered as a postulant, on approval, with doubts.
      - id: ice
        label: Order ice from the steamer instead
        needs: purse >= 2
        do: purse -= 2; drill += 1
        text: I pay for a hundredweight, and sign for a wet sack with a lump in it.

  - id: oldest_sister
    title: Sister Benedita wants to know the date
    tags: [company]
    when: place == convent and turn >= 14
    weight: 2
    do: perpetua += 1
    text: >
      Sister Benedita is ninety-six, and had been meaning to die at Easter. She asks if the eclipse will be worth
      waiting for. I say that I have never seen one, only worked out fourteen. "Like me with Heaven," she says, and
      sends back the priest.

  - id: dowry_chest
    title: Mother Abbess has noticed my gloves
    when: place == convent and purse <= 2 and perpetua >= cordial
    weight: 4
    text: >
      Mother Abbess puts a stocking on the table. It is what they have saved towards their coffins, and they are all
      feeling quite well.
    choices:
      - id: borrow
        label: Borrow it
        do: purse += 6; nerve -= 2
        text: I sign for it. I have to stop and think how my own name goes.
      - id: refuse
        label: Push it back
        do: perpetua += 2
        text: When I get home there is a cheese in my umbrella.

  - id: first_light
    title: The National Observatory opens
    tags: [company]
    when: place == convent and chose(observatory, give)
    weight: 4
    do: nerve += 3
    text: >
      The law requires observations, so five nuns go up the tower after Compline and queue for Jupiter. Mother Abbess
      stays a long time. She counts the moons going round it, and says that it is a small community, but they seem to
      keep their hours.

  - id: canon
    title: The Canon is losing custom
    when: place == convent and legend >= 5
    weight: 3
    text: >
      The Canon is waiting for me in the parlour. Candles are down by a third. People who used to bring their troubles
      to St Elmo are taking them to the hotel, where they get an answer by return. He asks how a saint is supposed to
      compete.
    choices:
      - id: divide
        label: Offer to send on everything without a number in it
        do: legend -= 2; talk -= 2; nerve += 1
        text: >
          The saint gets love and toothache. On Sunday the Canon mentions that he has had a most interesting talk with
          the Professor.
      - id: compete
        label: Suggest that St Elmo answer his letters
        do: cheek += 1; talk += 2
        text: He preaches on the empty tomb, looking at me.

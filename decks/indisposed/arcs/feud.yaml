# Dr Kranich, who has been quarrelling with the wrong person for eleven years. He is one of two possible witnesses.

cards:
  - id: kranich_lands
    title: The Germans
    pile: mornings
    when: turn >= rival_day
    priority: 2
    do: talk += 1
    text: >
      Dr Kranich of Potsdam has landed, with six assistants and a portable floor. He has attacked the Professor in print
      every quarter for eleven years, and I have written all the replies. They have never met. He has brought a cake.

  - id: the_cake
    title: Dr Kranich would like to pay his respects
    when: played(kranich_lands) and place in [hotel, harbour]
    weight: 10
    text: >
      Dr Kranich has sat three afternoons in the hall with the cake on his knees. Since his wife died, he says,
      Lathbury's rejoinders are the only post he opens standing up. "The one of 1906! He called me 'ingenious'. I was in
      bed a week."
    choices:
      - id: carry
        label: Offer to carry messages
        do: kranich += 2; nerve -= 1
        text: I go up, sit on the bed, and come down with a crushing answer. Fourteen times. He goes home radiant.
      - id: snub
        label: Say that the Professor has never heard of him
        do: talk -= 2; cheek += 1
        text: He nods several times, and leaves the cake. He does not come asking again, which is what I wanted.

  - id: tablecloth
    title: An argument on a tablecloth
    when: played(the_cake) and not kranich_knows and place != convent and not chose(red_herring, german)
    weight: 10
    minutes: 2
    text: >
      Over coffee Dr Kranich shows me, slowly, as to a niece, why there can be no Vulcan. I have thought so since 1904.
      But he has dropped a term in the third line, the same one he always drops, and the pencil is lying just there.
    choices:
      - id: pencil
        label: Pick up the pencil
        do: kranich_knows = true; kranich += 2
        text: >
          I have written "as my ingenious colleague forgets" before I can stop. He looks at the sevens, which I cross.
          He takes off his glasses. "Eleven years," he says. "Fräulein, you have been so rude."
      - id: sugar
        label: Pass the sugar
        do: nerve -= 1; talk -= 1
        text: I say that it all seems very clever. Afterwards the waiter has to straighten the spoon.

  - id: sevens
    title: Dr Kranich has seen my laundry list
    pile: mornings
    when: chose(tablecloth, sugar) and kranich >= cordial and since(tablecloth) >= 6
    do: kranich_knows = true
    text: >
      My laundry list has gone to Dr Kranich by mistake, and he has compared it with forty-four rejoinders. He sends it
      back without a word of reproach, except that under "7 handkerchiefs" he has written, "It does not follow."

  - id: affidavit
    title: What Dr Kranich wants
    when: kranich_knows and kranich >= cordial and not vouched_for
    weight: 12
    text: >
      Dr Kranich will write to the Society and say whose mind he has been fighting. But then the feud is over, for he
      cannot be seen to abuse a lady; and he does not know what he will do in the evenings.
    choices:
      - id: accept
        label: Ask him to write
        do: vouched_for = true; kranich -= 1; talk += 1
        text: It is four pages, and calls me the most obstinate reasoner in Europe. He blots it, and looks old.
      - id: promise
        label: Promise to attack him first, under my own name
        needs: kranich >= 3
        do: vouched_for = true; kranich += 2
        text: '"Quarterly?" he says. We shake hands on it.'
      - id: spare
        label: Leave him his enemy
        do: kranich += 3; nerve += 1
        text: He kisses my hand, and says that my last paper was a disgrace.

  - id: spare_lens
    title: The Germans have two of everything
    when: played(the_cake) and kranich >= cordial and not has_lens
    weight: 6
    text: Dr Kranich has noticed the hole in my arrangements. It would be no pleasure, he says, to beat an unarmed man.
    choices:
      - id: borrow
        label: Borrow his second-best lens
        do: has_lens = true; kranich -= 1; drill -= 1
        text: It is better than our best. Everything has to be moved four inches, and he watches me find that out.
      - id: decline
        label: Say that the Professor would sooner die
        when: not kranich_knows
        do: kranich += 2; legend += 1
        text: '"Yes," says Dr Kranich, with shining eyes. "He would."'

  - id: warn_kranich
    title: He has set up in the wrong place
    when: played(the_cake) and played(two_oclock) and place in [harbour, ridge]
    weight: 5
    text: >
      The Germans have concreted themselves to the parade ground. Dr Kranich has been to five eclipses, and it has been
      cloudy at all five. If I say nothing, mine may be the only plates in the world.
    choices:
      - id: share
        label: Show him the ledgers
        do: kranich += 3; perpetua += 1; drill -= 1
        text: >
          He cannot move the concrete. But he will come up himself, on the day, with an opera glass. It costs me a
          morning to find him a rock.
      - id: silent
        label: Admire the floor
        do: cheek += 1; nerve -= 1
        text: It is parquet.

  - id: six_assistants
    title: The six assistants are bored
    tags: [work]
    when: kranich >= 3 and at_camp and played(raise_the_camera)
    weight: 4
    do: drill += 2
    text: >
      The German assistants have been ready since the day after they landed. Two come over to watch me level the mirror,
      and are soon holding things. Both are doctors. One asks where I took my degree, and I say Kettering, and he says
      that he has heard it is very strong.

  - id: challenge
    title: Dr Kranich demands satisfaction
    pile: mornings
    when: chose(the_cake, snub) and since(the_cake) >= 5 and not kranich_knows
    text: >
      Never heard of Kranich! Two assistants call, in gloves, to demand satisfaction. The Professor may choose the
      weapons.
    choices:              # a card that plays itself can still ask
      - id: logarithms
        label: Logarithms, through the door, at dawn
        do: kranich += 3; legend += 1; nerve -= 1
        text: I have the cube root of 7,919 while he is still finding the page. He embraces the doorpost.
      - id: ignore
        label: Send down a doctor's note
        do: talk += 2
        text: He tells the whole café that the Lathbury he knows would have come if he were dead.

  - id: schnapps
    title: The fifth eclipse
    tags: [company]
    when: kranich >= staunch and turn >= 30
    weight: 3
    do: nerve += 2
    text: >
      Dr Kranich counts off his eclipses. Norway, fog. Sumatra, rain. In Spain there was one cloud, the size of a loaf.
      His wife came to them all and held the umbrella, and in Spain she laughed until she had to lie down on the ground.
      "I was so angry," he says. "It is the one I would have again."

  - id: released
    title: Dr Kranich is let out
    pile: mornings
    when: chose(red_herring, german) and since(red_herring) >= 3
    do: vouched_for = played(his_answer); nerve -= 1
    text: >
      Dr Kranich raises his hat to me outside the barber's. He has written to the Society, he says, withdrawing anything
      that he may ever have said about anybody. Then he asks for his cake tin back.

  - id: rejoinder
    title: The forty-fifth rejoinder
    tags: [work]
    when: chose(affidavit, promise) and place in [hotel, station]
    weight: 4
    do: nerve += 2; cheek += 1
    text: >
      A promise is a promise. Without the Professor's beard on, I find that I have quite a different style, with shorter
      words. Dr Kranich reads it in proof and has to be given water. He says that he had no idea I had been holding
      back.

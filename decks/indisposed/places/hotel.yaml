# The Hotel Universo, where talk is put down and nerve is got back.
# Throughout the deck, a scene weighs 2 or 3, a chore 4 and the next step of an arc about 8, so that it keeps coming up.

cards:
  - id: be_the_professor
    title: Be the Professor for an evening
    tags: [fib]
    when: place == hotel and talk >= 2
    sticky: true
    cooldown: 3
    weight: 4
    check:                # broad: 60% when cheek is 3, and in proportion above and below
      test: cheek
      broad: 3
      success:
        do: talk -= 3; nerve -= 1
        text: >
          {cycle: I pace Room Four in his boots until the dentist underneath knocks with a broom. | I smoke one of his
          cigars at the shutters, and am ill in his basin. | I have a quarrel with him about a logarithm, and come out
          in tears. The whole landing is on my side.}
      failure:
        do: nerve -= 1; cheek += 1
        text: "{cycle: I do his cough on the stairs, in full view. | He is heard to sneeze, in soprano.} One learns."

  - id: sleep_in
    title: Sleep
    when: place == hotel and nerve < 8
    sticky: true
    cooldown: 2
    weight: 4
    do: nerve += 3
    text: >
      {in order: Ten hours, between the mangle and a stuffed turtle. | It comes to me that there is a feather bed in
      Room Four, paid for, and that somebody ought to rumple it. | I dream of long division, and it comes out.}

  - id: petitions
    title: Answer the Professor's post
    tags: [fib]
    when: place == hotel and played(first_letter)
    plays: 4
    cooldown: 3
    weight: 2
    do: legend += 1; purse += 2; nerve -= 1
    text: >
      {in order: The Professor tells a farmer where to dig a well (downhill). | He divides a vineyard among seven
      brothers, so that each believes he has cheated the rest. | Asked whether a baby can come five months after the
      wedding, he replies that this is common with the first, and never afterwards. | A girl asks if she must marry the
      chemist. He shows his working. She need not.} People leave coins in his boots.

  - id: first_letter
    title: A letter under his door
    when: place == hotel
    weight: 5
    text: >
      The widow Furtado has paid the grocer a little every week since 1897, and owes more than when she began. She has
      heard that the gentleman understands large numbers. She encloses the book.
    choices:
      - id: his
        label: Answer as the Professor
        do: legend += 2; talk -= 1
        text: The grocer owes her a house. He pays up the same day, to a signature I could do in my sleep.
      - id: mine
        label: Go round to the grocer myself
        do: portuguese += 1; amelia += 1; nerve -= 1
        text: >
          He offers me a chair and a biscuit, and asks what the Professor thinks. It takes until dark to get her half.

  - id: his_trunk
    title: Unpack his trunk
    when: place == hotel
    weight: 3
    text: >
      Twelve shirts, a dress suit, and the speech he will give on finding the planet Vulcan, dated 1878 and altered four
      times. Rolled in the socks are five reading glasses, each stronger than the last. There are also three hats.
    choices:
      - id: sell
        label: Sell the dress suit
        do: purse += 4; talk += 2
        text: The undertaker gives four pounds for it, and asks delicately whether he should keep the week free.
      - id: hang
        label: Hang everything up
        do: talk -= 1
        text: I am shutting the wardrobe before I think to wonder what he wanted with a fourth hat.

  - id: doctor_calls
    title: The doctor insists
    tags: [fib]
    when: place == hotel and turn >= 6
    weight: 2
    text: >
      Dr Pacheco has not had a new disease since the measles. He has brought his best bag, and his foot is on the stair.
    choices:
      - id: keyhole
        label: Let him consult through the door
        check:
          test: cheek
          broad: 4
          success:
            do: talk -= 2; cheek += 1
            text: >
              I go round by the balcony and say ninety-nine. He finds the liver enlarged, and is writing it up for
              Lisbon.
          failure:
            do: talk += 2
            text: >
              I pass a wrist round the door. He holds it for some time, and says that the Professor should avoid tight
              lacing.
      - id: fee
        label: Pay him for a visit, and a second opinion
        needs: purse >= 2
        do: purse -= 2; talk -= 1
        text: He agrees with himself, and goes.

  - id: kitchen_verbs
    title: Shell beans with the cook
    tags: [company]
    when: place == hotel
    plays: 3
    cooldown: 5
    do: portuguese += 1; amelia += 1
    text: >
      {in order: My phrase book was written for a man buying a horse. By supper I can also say knife, idiot and bean. |
      There is a tense for things that may yet happen and probably will not. The cook uses it for my eclipse. | I make a
      joke, on purpose. Dona Amélia comes in from the desk to have it repeated.}

  - id: dentist
    title: The gentleman in Room Two
    when: place == hotel and talk >= curious
    weight: 2
    text: >
      The dentist sleeps directly under the Professor, and remarks at breakfast that he has never known a man of that
      age not get up in the night. He butters his roll. He has always thought that he would like to look through a
      telescope.
    choices:
      - id: saturn
        label: Show him Saturn
        do: talk -= 2; nerve -= 1
        text: >
          He looks for an hour, and says that it wants a little off the left side. Next day he complains loudly of the
          snoring.
      - id: stare
        label: Ask why he lies awake listening
        do: cheek += 1; talk += 1
        text: He takes his roll to another table, where there are more people to tell.

  - id: portrait
    title: A likeness for the newspaper
    tags: [fib]
    when: place == hotel and legend >= sage
    weight: 3
    text: The Voice of São Telmo wants an engraving. As the Professor cannot sit, perhaps I would describe him.
    choices:
      - id: honest
        label: Small, pink, egg on the waistcoat
        do: legend -= 1; talk -= 2
        text: The town is let down, but convinced. Nobody would make that up.
      - id: noble
        label: Let the engraver have his head
        do: legend += 2; purse += 2
        text: He adapts a block of Moses. It sells out, and I see it over a bed, with a lamp under it.

  - id: pilgrims
    title: There are people kneeling on the landing
    when: place == hotel and legend == saint
    weight: 4
    text: >
      A family has walked from the north coast with a boy who does not thrive. They do not ask to see the Professor. If
      they might just hold the child against the door.
    choices:
      - id: doctor
        label: Have him prescribe the doctor, and pay for it
        needs: purse >= 3
        do: purse -= 3; amelia += 2; nerve += 1
        text: It is worms. In a week he is throwing stones at my tent, and the door gets the credit.
      - id: truth
        label: Tell them that it is only a door
        do: legend -= 3; talk += 2
        text: The mother says that she knows that, senhora. She has been everywhere else.
      - id: allow
        label: Let them
        do: nerve -= 2; legend += 1
        text: I stand on the other side of it, in his boots, and hear the boy breathing.

  - id: letter_home
    title: Write to my sister
    when: place == hotel and turn >= 15
    weight: 2
    text: >
      Maud has Mother, and the house in Kettering, and has never once said that it was my turn. She asks if the work is
      very dull, and whether I could manage something towards the roof.
    choices:
      - id: money
        label: Send three pounds, and say that it is dull
        needs: purse >= 3
        do: purse -= 3; nerve += 2
        text: I put in a pressed flower, and the rainfall.
      - id: everything
        label: Tell her everything
        do: nerve += 1; cheek += 1
        text: >
          Nine pages. Reading it over, I find that it is the letter of somebody having the time of her life, and I dare
          not post it.

  - id: parrot
    title: The parrot has been listening
    when: place == hotel and played(be_the_professor) >= 2
    weight: 3
    text: >
      The parrot has had his cough for some time. This morning, before the whole dining room, it coughs, pauses, and
      says in my voice, "No, lower," and coughs again.
    choices:
      - id: buy
        label: Buy it, and move it into Room Four
        needs: purse >= 2
        do: purse -= 2; talk -= 3
        text: >
          It coughs all day and says "Nonsense" when anybody knocks. I could have had it from the start, and so could
          the Society.
      - id: laugh
        label: Laugh with the rest
        do: talk += 2; cheek += 1
        text: I am the last to stop.

# The lens, and the man who has it. There are several ways to get it, and the quick ones feed his other inquiry.

cards:
  # An arc that every player should meet opens in the pile that plays itself.
  - id: impounded
    title: Eighteen crates
    pile: mornings
    when: turn >= customs_day
    priority: 2
    text: >
      Only eighteen crates have come up. The nineteenth is the lens. Captain Brito, who is the Customs in the morning
      and the Police after lunch, presents his compliments. He will release it at the harbour the moment that its owner
      calls in person.

  - id: customs_shed
    title: Call on Captain Brito
    when: place == harbour and played(impounded) and not has_lens
    weight: 12
    text: >
      My lens is holding down some papers. Behind the Captain are the works of Conan Doyle, in French, read to rags. In
      twenty-two years he has had one case, and it was a goat. "In person," he says sadly. "Or there is the duty on
      spectacles."
    choices:
      - id: duty
        label: Pay seven pounds, as for a very large monocle
        needs: purse >= 7
        do: purse -= 7; has_lens = true; brito += 1
        text: I carry it out in my arms like a christening.
      - id: books
        label: Ask him what he deduces from my sleeve
        do: brito += 2; talk += 1
        text: >
          That I play the cello and have been in Afghanistan. I say that it is astonishing. He looks for longer at the
          ink on my cuff.

  - id: last_chapter
    title: The Captain's copy lacks the last chapter
    tags: [company]
    when: place == harbour and played(customs_shed)
    weight: 8
    text: >
      Damp got the end of the Baskervilles. For six years the Captain has had the hound on the moor, and no explanation.
      He has heard that I have read it.
    choices:
      - id: trade
        label: Ask what it is worth to him
        when: not has_lens
        do: has_lens = true; brito -= 1
        text: >
          He signs the release, and I say "Phosphorus." He sits very still. I think he had hoped that it was a real one.
      - id: tell
        label: Tell it properly, with the fog
        do: brito += 3
        text: >
          It takes until the lamps are lit. He had suspected the butler, and weeps a little for the dog.

  - id: reclassified
    title: The Captain has been reading the tariff
    pile: mornings
    when: brito >= 4 and not has_lens
    do: has_lens = true
    text: >
      A thing of glass, the Captain writes, through which one looks at the sky, is a window; and windows are building
      materials, and go free. It comes round on a cushion, with two constables. "Elementary," says the docket.

  - id: in_person
    title: The Professor could call in person
    tags: [fib]
    when: place in [hotel, harbour] and played(impounded) and played(dinners) and not has_lens and turn >= 8
    weight: 4
    text: >
      Zeca has an uncle of about the right size, who is deaf and will do anything for a ride. With a muffler, blue
      spectacles and a bath chair, he need only grunt and make a mark.
    check:
      test: cheek
      broad: 4
      success:
        do: has_lens = true; talk -= 2; legend += 1
        text: >
          The uncle falls asleep during the Captain's speech. It is thought very English. We wheel home with the lens in
          his lap.
      failure:
        do: talk += 3; brito -= 1
        text: It goes beautifully until the uncle sees a man who owes him for a pig.

  - id: burglary
    title: The Customs shed has a skylight
    when: place == harbour and played(customs_shed) and not has_lens and zeca >= cordial
    weight: 6
    text: >
      Zeca mentions the skylight as a point of architecture. He adds that a cheese of the same weight would hold the
      papers down just as well.
    choices:
      - id: go
        label: Hold the rope
        do: has_lens = true; talk += 2; nerve -= 1; zeca += 1
        text: It takes four minutes. I leave one footprint, out of a feeling that the Captain should have something.
      - id: forbid
        label: Certainly not
        do: nerve += 1; zeca -= 1
        text: He says that for a forger I am very narrow.

  - id: the_cheese
    title: The Affair of the Cheese
    pile: mornings
    when: chose(burglary, go) and since(burglary) >= 3
    do: brito += 2
    text: >
      The Captain has taken a plaster cast, and is ten years younger. He is looking for a tall left-handed sailor. He
      has been to see my camera, and admired the lens, and remarked that he used to have one like it.

  # ---- The other inquiry. It moves by itself as `talk` rises, and each step is a warning.

  - id: notebook
    title: The Captain has bought a notebook
    pile: mornings
    when: talk >= 5 and turn >= 12
    text: >
      Captain Brito has been asking the laundress about the Professor's shirts. They come to her creased, she says, but
      not as a man creases them. He has written down "the curious incident of the collars", and underlined it.

  - id: interview
    title: A few questions, purely as a friend
    when: played(notebook) and place in [harbour, hotel] and talk >= curious
    weight: 5
    minutes: 2
    text: >
      Who, asks the Captain, saw the Professor land? Why do his boots go out muddy when it has not rained? And what was
      in the long crate, senhora, that you would let nobody else unpack? He has brought a pipe, and is trying to keep it
      alight.
    choices:
      - id: brazen
        label: Ask what he thinks I stand to gain
        check:
          test: cheek
          narrow: 4
          success:
            do: talk -= 3
            text: I tell him my salary, and that it stops at the Professor's death. He strikes out two pages.
          failure:
            do: talk += 2; nerve -= 1
            text: '"Eleven years of his arithmetic," he says gently, and I am slow to look puzzled.'
      - id: confide
        label: Let him deduce it
        needs: brito >= cordial
        do: talk -= 4; brito += 2; legend -= 1
        text: >
          With hints, it takes an hour. "There is nobody in the room!" he cries. He is too happy to do anything about
          it, unless the town makes him.

  - id: digging
    title: They are digging up the hotel garden
    pile: mornings
    when: played(notebook) and talk >= ugly
    do: amelia -= 1; nerve -= 1
    text: >
      Public feeling requires a body. Two constables go down five feet, through Dona Amélia's dahlias, and find a set of
      ribs. The doctor will not commit himself, but thinks that the Professor may have been a goat.

  - id: warrant
    title: The warrant
    pile: mornings
    when: played(digging) and talk >= 10 and turn >= 34
    text: >
      The Captain shows me the warrant himself, made out in his best writing, all but the date. One more story in the
      fish market and he must fill that in. He had always thought that he would enjoy this part.

  - id: red_herring
    title: The Captain offers a red herring
    when: played(digging) and played(the_cake) and brito >= cordial and talk >= curious
    weight: 6
    text: >
      What the town wants, says the Captain, is somebody to suspect. It need not be me. There is a German on the parade
      ground with a telescope, a moustache and no explanation.
    choices:
      - id: german
        label: Say that I have often wondered
        do: talk -= 6; kranich = 0
        text: >
          Dr Kranich is held for two days, and his notebooks are boiled to see if anything appears. He is told who
          wondered.
      - id: refuse
        label: Say that he is a colleague
        do: kranich += 1; brito += 1
        text: The Captain sighs, and says that in the books it is always a great help.

  - id: manuscript
    title: The Captain has written something himself
    tags: [company]
    when: place == harbour and brito >= staunch
    weight: 4
    text: >
      The Captain's novel concerns a brilliant Customs officer on a small island. A foreign savant vanishes from a
      locked room. He has four hundred pages and cannot think who did it, because he has grown fond of the secretary.
    choices:
      - id: twin
        label: Suggest a twin
        do: talk -= 3; brito += 1
        text: >
          He is up all night. It comes out in the newspaper by instalments, and the town gets it hopelessly mixed with
          the evidence.
      - id: promote
        label: Suggest that she is not a secretary
        do: nerve += 2; cheek += 1
        text: >
          "The savant was she, all the time?" He considers it, and shakes his head. The reader must have a fair chance.

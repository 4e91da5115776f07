# A year of seasons. One turn is a fortnight and one letter. The main line falls on fixed turns, two cards to a
# season. The turns between are filled by events, which depend on what you decided and what you have left.
#
#   storydeck sim decks/salt.yaml --out report
#   storydeck why decks/salt.yaml swallows_again

title: Salt

qualities:
  season: {values: [winter, spring, summer, autumn]}
  # The stores. `world_start` draws them afresh for each run.
  florins: {start: 8, min: 0}
  flour: {start: 10, min: 0}      # a measure feeds the house for a fortnight
  salt: {start: 0, min: 0}        # in barrows
  dyke: {start: 5, min: 0, max: 10, levels: {leaking: 0, patched: 4, tight: 7}}
  felt: {start: 4, min: 0, max: 10, levels: {bald: 0, thin: 3, thick: 7}}    # the living floor of the pans
  friends: {start: 2, min: 0, max: 10}
  censor: {start: 0, min: 0, levels: {stranger: 0, reader: 2, friend: 5}}
  # The game owns the weather. It is in millimetres a fortnight.
  rain: {start: 30, min: 0, external: true, levels: {dry: 0, showery: 20, wet: 45}}

# What the game would do, for the simulator: so the figures cover good years and bad ones.
world_start:
  - florins = 3 + poisson(5)
  - flour = 4 + binomial(16, 0.5)
world:
  - if: season == summer
    do: rain = round(exponential(20))                # mostly dry, with the odd cloudburst
    else: rain = round(normal(rain / 3 + 26, 15))    # and a wet fortnight tends to bring another

each_turn:
  - flour -= 1
  - if: season == summer and rain < wet
    do: "salt += 1 + felt / 2 + 3 * (rain == dry)"    # a true test counts as 1
  - if: rain == wet
    do: dyke -= 1

piles:
  main: {hand: 1}

cards:
  # ---- The main line. `urgent` and a fixed turn: every run has these nine, in this order.

  - id: first_letter
    title: January
    tags: [main_line]
    when: turn == 0
    urgent: true
    text: >
      Dear Bepi. They say I may write once a fortnight, one sheet, and that a gentleman reads it first. A year,
      for two sacks of salt that you made yourself! Mother has turned your cup to the wall.

      The Monopoly says the pans stay ours if we deliver forty barrows by Michaelmas, man or no man. We have
      {florins} florins and {flour} measures of flour. I have carried your dinner out there for fifteen years
      and I suppose I was looking at something.
    choices:
      - id: greet
        label: Add a line for the gentleman
        do: censor += 1
        text: "P.S. Good morning, sir. I am sorry about the handwriting."
      - id: plain
        label: Use the space for advice
        do: felt += 1
        text: "P.S. Keep your feet dry. I have been out to look at the pans and let the ice off them."

  - id: clay
    title: The clay boat
    tags: [main_line]
    when: turn == 3
    urgent: true
    text: >
      The clay boat has come. I walked the sea dyke with Father's stick and it is {level(dyke)}, and at the corner
      by the tamarisk the stick went in up to my hand.
    choices:
      - id: blue
        label: Buy blue clay
        needs: florins >= 4
        do: florins -= 4; dyke += 3
        text: I trod it in myself. I am blue to the thigh and it does not come off, so I cannot marry before May.
      - id: mud
        label: Make do with ditch mud
        do: dyke += 1
        text: It looks just the same from above. Do not write and tell me what Father would say.

  - id: moving_out
    title: Out to the pans
    tags: [main_line]
    when: turn == 6
    urgent: true
    do: season = spring
    text: >
      We have moved out to the salt house with the beds, the hens and Mother, all in one boat.
      {if rain == wet: It poured, and she held the umbrella over the clock. | It was so still that we could hear the town shutting its doors.}
      Now there is one pair of hands and everything wants doing first.
    choices:
      - id: floor
        label: See to the floor of the pans
        do: felt += 2
        text: >
          You never told me that the felt was alive. I thought it was a kind of dirt. I give it a little sea every
          morning and have caught myself talking to it.
      - id: garden
        label: Plant beans on the dyke
        do: flour += 4
        text: Six rows. They will come up ready salted.

  - id: first_brine
    title: Letting in the sea
    tags: [main_line]
    when: turn == 9
    urgent: true
    text: >
      The priest has blessed the sluices and lost a shoe. The felt is {level(felt)}. The Bartoles have let their
      brine down already, and old Zorzi says that anyone who does so before the fireflies is a butcher.
    choices:
      - id: early
        label: Let it down now
        do: salt += 6; felt -= 2
        text: First salt on the ninth day! It is rather grey. I put some on my tongue and cried, which made more.
      - id: wait
        label: Wait for the fireflies
        do: felt += 1; friends += 1
        text: Zorzi comes every evening to watch me wait. He says I have a gift for it.

  - id: harvest
    title: The raking
    tags: [main_line]
    when: turn == 12
    urgent: true
    do: season = summer
    text: >
      {if rain == dry: Not a cloud, and the pans skin over by noon. | It will keep spitting, and I run out at night to look at the sky like a girl with a sailor.}
      I rake from four until I cannot see. It is too much for one, Bepi, I do not know how you had the strength
      left for crime.
    choices:
      - id: hire
        label: Hire a boy from the hills
        needs: florins >= 3
        do: florins -= 3; salt += 6
        text: His name is Jure. He had never seen the sea and asked who it belonged to. I said, the Monopoly.
      - id: neighbours
        label: Ask along the canal
        needs: friends >= 3
        do: friends -= 2; salt += 5
        text: Five came, with their own rakes, and each has shown me the only way to hold one.
      - id: alone
        label: Do it alone
        do: salt += 2; dyke -= 1
        text: Excuse the marks. It is only my hands.

  - id: feast
    title: The feast of the pans
    tags: [main_line]
    when: turn == 15
    urgent: true
    text: >
      The feast is on Sunday, with the band. We have {salt} barrows
      {if salt >= 32: and people have begun to count our heap as they go by. | and people are being kind to me, which I hate.}
      It would be a good raking day.
    choices:
      - id: dance
        label: Go and dance
        do: friends += 2; flour += 2
        text: >
          {if chose(guard, soup): I danced with the customs guard. He counts under his breath. | I danced with Zorzi, who goes round like a mill.}
          Mother brought home half a ham in her sleeve.
      - id: rake
        label: Stay and rake
        do: salt += 4
        text: You can hear the band quite well from the third pan. I raked in waltz time, and it shows.

  - id: weighing
    title: The weighing
    tags: [main_line]
    when: turn == 18
    urgent: true
    do: season = autumn
    text: >
      Michaelmas. The Monopoly came with its barge, its scales and its little table. By my count we had {salt}
      barrows. Mother wore her black, to be ready either way.
    choices:
      - id: deliver
        label: Deliver the forty
        when: salt >= 40
        do: salt -= 40; florins += 8 + salt / 3; salt = 0
        text: >
          The clerk wrote your name in the book. I said that you had been in prison since January, and he thought
          about it and wrote "per N."
      - id: borrowed
        label: Let the neighbours make it up
        when: salt < 40
        needs: salt + 2 * friends >= 40
        do: salt = 0; friends = 0; florins += 8
        text: >
          I said nothing to anyone. But in the night there were barrows on the dyke, going very quietly, and in
          the morning our heap was four different colours. The clerk is not paid to notice colours.
      - id: short
        label: Hand over what there is
        when: salt < 40
        do: florins += salt / 5; salt = 0
        text: We have until the New Year to pay a fine of twelve florins, or the pans go to auction. He blotted it very nicely.

  - id: high_water
    title: The high water
    tags: [main_line]
    when: turn == 21
    urgent: true
    text: Three days of south wind, and then the full moon. I went out from town with the lantern.
    outcomes:               # no dice here: a year of small decisions about the dyke settles which one is open
      - id: holds
        when: dyke >= patched
        do: felt += 1
        text: >
          The sea came up to the top of the dyke and stood there like a cow at a gate. Then it went away.
          {if chose(clay, blue): I lay down by the tamarisk and kissed my blue clay. | Ditch mud, Bepi! Tell Father, when you pray.}
      - id: breaks
        when: dyke == leaking
        do: felt -= 4; florins -= 4
        text: >
          It went at the tamarisk{if chose(clay, mud): , where I put the ditch mud, and you need not say it}. There
          are mullet in the salt house. One was in the oven.

  - id: last_letter
    title: December
    tags: [main_line]
    when: turn == 23
    urgent: true
    do: season = winter
    text: >
      This is the last, as you will be home before another could get there. The carrier leaves the prison square at
      six. {if flour == 0: Eat before you come. | There is flour put by for a cake.}
      {if censor >= reader: Goodbye to you too, sir. I shall not know what to do on Sunday nights.}

  # ---- Events that plant something. Each belongs to a season, or to the state of the stores.

  - id: lender
    title: Signor Apollonio calls
    when: season == winter and turn < 6
    weight: 1 + 3 * (florins < 6)       # likelier when you are poor
    text: Signor Apollonio has called, to say how sorry he is and look at the furniture. He could let us have six florins until the autumn.
    choices:
      - {id: borrow, label: Sign, do: florins += 6, text: It was a long paper for such a small sum.}
      - {id: refuse, label: Give him his hat, do: friends += 1, text: The whole street saw him leave with his paper still folded. Somebody has sent round an egg.}

  - id: widow
    title: Next door
    when: turn < 9 and flour >= 5
    text: Catina next door has been boiling the same bone since Epiphany. She bangs the pots about at noon so that we will think there is dinner.
    choices:
      - {id: give, label: Ask her to store some flour for you, do: flour -= 2; friends += 2, text: I said that we had mice. She said she would see what she could do.}
      - {id: keep, label: Admire the smell, text: We have to think of ourselves. I have been thinking of ourselves all night.}

  - id: blacked_out
    title: Your letter came
    when: turn < 9
    weight: 2
    text: Your letter came. It says "Dear Nives, the food here is", and then it is all black down to "your loving brother".
    choices:
      - id: compliment
        label: Compliment the gentleman on his ruling
        do: censor += 2
        text: Sir, I have never seen such straight lines. It must be hard to read so many letters and get none.
      - id: parcel
        label: Send a parcel
        do: flour -= 1; censor += 1
        text: I am sending two loaves. Sir, the small one is for you, so there is no need to put your knife through the big one.

  - id: third_sack
    title: Under the boat
    when: turn < 12
    text: >
      I have been tidying under the old boat, and found that you were sentenced for two of something of which
      there were three. I mean, sir, kittens.
    choices:
      - {id: sell, label: Find it a home in the hills, do: florins += 5, text: A man with a mule took it on a dark night. He is very fond of animals.}
      - {id: drown, label: Put it back in the sea, do: censor += 1, text: "It dissolved. Sir, I see that I have not thought this through."}

  - id: fig
    title: Father's fig
    when: season == winter and turn < 6
    text: The north wind has blown for nine days and we have burnt the spare oar. Mother keeps looking at Father's fig tree.
    choices:
      - {id: fell, label: Cut it down, do: florins += 2, text: "It smoked and gave no heat, and Mother said it was just like having him back. I sold the rest."}
      - {id: spare, label: Buy charcoal, do: florins -= 1, text: I have tied your other trousers round it against the frost.}

  - id: bread_stamp
    title: The bread stamp
    when: season == winter and turn < 6
    text: >
      At the common oven they will not take our loaves with your mark on, as you are not a person at present. The
      smith can cut me a stamp of my own.
    choices:
      - {id: own, label: Have an N cut, do: florins -= 1; friends += 1, text: He forgot that it would print backwards. I have got to like it.}
      - {id: thumb, label: Use your thumb, do: flour -= 1, text: So does everyone who wants an extra loaf.}

  - id: swallows
    title: Lodgers
    when: season == spring
    text: Swallows got into the salt house before us, and have built on the handle of your good rake.
    choices:
      - {id: leave, label: Use the bad rake, do: salt -= 2; censor += 1, text: Five eggs. We go in and out by the window.}
      - {id: evict, label: Take the rake, do: felt += 1, text: They flew round the place where it had been for two days.}

  - id: guard
    title: The new guard
    when: season == spring
    weight: 2
    text: >
      They have put a guard on our dyke, on account of you. He is from Moravia, about nineteen, and stands there
      {if rain == dry: peeling | with the rain running out of his cuffs} and watches us eat.
    choices:
      - {id: soup, label: Take him out a bowl, do: flour -= 1; friends -= 1, text: His name is Vaclav. He asked if we had any salt for it. He was not joking; they are not allowed to touch it.}
      - {id: back, label: Turn your chair round, do: friends += 1, text: "The whole canal has done the same. He has seen nothing but backs since Easter."}

  - id: wind_pump
    title: The wind pump
    when: season == spring
    text: The sail of the wind pump has gone to ribbons. There is one piece of cloth in the house that is big enough, and it is in my bottom drawer.
    choices:
      - {id: sheet, label: Use the wedding sheet, do: felt += 2; salt += 2, text: Four winters of hemstitch. It goes round beautifully and can be seen from the town.}
      - {id: bail, label: Bail by hand, do: dyke -= 1, text: I have worn a dip in the dyke where I stand.}

  - id: professor
    title: A professor
    when: season in [spring, summer] and felt >= thin
    text: A professor from Graz is lying on our dyke with a lens. He says that the felt is millions of creatures holding hands, and may he cut out a square.
    choices:
      - {id: cut, label: Let him, do: felt -= 1; florins += 1, text: He took it away in his sponge bag and wrote down how I spell myself.}
      - {id: shoo, label: Tell him that they are working, do: felt += 1, text: He raised his hat to them.}

  - id: sluice
    title: Whose water
    when: season in [spring, summer]
    text: Somebody has been lifting our sluice at night and helping himself to brine that took me three weeks. The footprints go to the Bartoles' and have Piero Bartole's toe.
    choices:
      - {id: report, label: Tell the overseer, do: salt += 3; friends -= 2, text: They were fined and I got it back. It is very quiet at the well.}
      - {id: hint, label: Leave a lantern out for him, do: friends += 1; salt -= 1, text: With a note to mind the loose plank. It has not happened again.}

  # ---- Events of the weather and the stores. These may come round again, in other words.

  - id: squall
    title: A black cloud
    when: season == summer and rain >= showery
    weight: 3
    sticky: true
    cooldown: 2
    text: >
      {in order: On Tuesday a cloud came over the point like a bruise, with a week's salt lying out. |
      Another cloud. I knew it by my knee before the bell rang.}
    choices:
      - id: run
        label: Get it under cover
        check:
          test: friends
          narrow: 3
          success: {do: salt += 2, text: "People came running whose own was already in. We finished as the first drops fell, and stood in the door and jeered at it."}
          failure: {do: salt -= 4, text: I saved what one woman can. It makes a small hiss as it goes.}
      - id: drown
        label: Flood the pans to save the felt
        do: salt -= 2; felt += 1
        text: I let the sea in on it myself, rather than watch.

  - id: flower
    title: Flower of salt
    when: season == summer and rain == dry
    weight: 2
    text: Four days without a breath, and the flower has come, the kind that floats. It smells of violets. I always thought that you made that up.
    choices:
      - {id: heap, label: Put it on the heap, do: salt += 3, text: The Monopoly will give it to somebody's cattle.}
      - {id: hotel, label: Show it to the cook at the Grand Hotel, do: florins += 3, text: "I only showed it to him, sir. He gave me three florins for the walk."}

  - id: worms
    title: Holes in the felt
    when: season == summer and felt < thick
    text: Something red is eating the felt, and the mud comes up through the holes. Zorzi says to dry the pan out and let them see how they like it.
    choices:
      - {id: dry_out, label: Lose a week, do: salt -= 2; felt += 3, text: They did not like it.}
      - {id: rake_on, label: Rake round them, do: salt += 2; felt -= 1, text: I put the white on the outside of the heap.}

  - id: empty_bin
    title: The bottom of the bin
    when: flour <= 1
    weight: 6
    sticky: true
    cooldown: 3
    text: >
      {in order: I have seen the bottom of the flour bin. Did you know that somebody has drawn a horse there? |
      The horse again. | Mother has given the horse a name.}
    choices:
      - {id: buy, label: Go to the miller, needs: florins >= 3, do: florins -= 3; flour += 6, text: He weighs his thumb in with it. I must have bought that thumb twice over by now.}
      - {id: ask, label: Go visiting at dinner time, needs: friends >= 1, do: friends -= 1; flour += 3, text: Mother does the being surprised.}
      - {id: crabs, label: Live on crabs, do: flour += 1; dyke -= 1, text: I dig them out of the dyke. I know. I know.}

  - id: boots
    title: The pedlar
    when: florins >= 12
    weight: 2
    text: We have {florins} florins in the jug and the pedlar can smell it. He has a pair of yellow boots, with buttons, that are no good for anything.
    choices:
      - {id: buy, label: Buy them, do: florins -= 4; friends += 1, text: I put them on when Mother is asleep and sit on the dyke. I am telling you because you cannot get at me.}
      - {id: nails, label: Buy nails, do: florins -= 1; dyke += 1, text: They are very good nails.}

  - id: fever
    title: Mother has the shakes
    when: rain == wet and turn >= 7
    weight: 2
    text: The wet has brought the marsh fever and Mother has it, every other day, like the baker. On Monday she agreed with something I said and I was frightened.
    choices:
      - {id: quinine, label: Send for quinine, needs: florins >= 2, do: florins -= 2, text: She says it is poison and that I have always been extravagant. Thank God.}
      - {id: nurse, label: Sit up with her, do: felt -= 1; censor += 1, text: She asked for you. I said that you were just bringing the boat round. She is better now and denies it.}

  - id: seep
    title: A wet place
    when: dyke == leaking and turn < 21
    weight: 3
    sticky: true
    cooldown: 5
    text: >
      {in order: There is a place on the dry side of the dyke that is not. | The wet place has a shrimp in it.}
      {if rain == wet: And still it rains.}
    choices:
      - {id: mason, label: Send for stone, needs: florins >= 3, do: florins -= 3; dyke += 4, text: It came from the old chapel. Part of a bishop is keeping the sea out.}
      - {id: mattress, label: Stuff it with what you have, do: dyke += 1, text: You will not have a mattress when you come home.}

  # With no condition, this is what is left when nothing else fits, so the hand is never empty.
  - id: no_news
    title: No news
    sticky: true
    weight: 0.2
    do: dyke += 1
    text: >
      No news. I have been mending the dyke.
      {if season == winter: The town smells of wet dog and cabbage.}{if season == spring: The egrets are back, walking about as if they had dropped something.}{if season == summer: It is so bright that I see the pans with my eyes shut, in green.}{if season == autumn: The pans are under water for the winter and have the whole sky in them.}
      {cycle: Mother sends her love, or would. | The hens ask after you. | I have left this corner blank for you to look at.}

  - id: olives
    title: Picking olives
    when: season == autumn
    text: They want pickers up the hill, and pay in coin or in kind. It is strange to get a crop that stays where it is when it rains.
    choices:
      - {id: coin, label: Take the coin, do: florins += 3, text: I fell out of only one tree.}
      - {id: kind, label: Take oil and flour, do: flour += 4, text: We have fried everything in the house.}

  # ---- Follow-ups. `chose` remembers the answer and `since` makes it wait, in some cases most of the year.
  # A heavy weight makes one likely; `priority` puts it ahead of every ordinary event.

  - id: lender_again
    title: Signor Apollonio calls again
    when: chose(lender, borrow) and since(lender) >= 14 and season == autumn
    priority: 2
    text: You will remember the six florins. They have been growing all summer, like everything else, and are now nine.
    choices:
      - {id: pay, label: Pay, needs: florins >= 9, do: florins -= 9, text: I made him count it twice and then I washed the table.}
      - {id: clock, label: Let him take the clock, do: friends += 1, text: Mother has not told him about the thing you have to do with the hatpin. It will stop on Thursday.}

  - id: widow_again
    title: Catina returns the flour
    when: chose(widow, give) and since(widow) >= 10
    weight: 6
    do: flour += 6
    text: >
      Catina's son is back from the Lloyd steamers with a gold tooth. She has brought round the flour she was
      storing for us. There are six measures. She says that it must have been the mice.

  - id: mule
    title: The man with the mule
    when: chose(third_sack, sell) and since(third_sack) >= 8
    weight: 6
    text: The man with the mule has been arrested, and has been remembering people. Two officers are coming to ask about kittens.
    outcomes:
      - id: warned
        when: chose(guard, soup)
        do: friends += 1
        text: Vaclav told them that he has watched me day and night since April and I have done nothing but make soup. He went red to the ears.
      - id: fined
        when: not chose(guard, soup)
        do: florins -= 6
        text: The guard was glad to have someone to talk to at last. It has cost us all that the kitten fetched, and more.

  - id: fig_again
    title: Figs
    when: chose(fig, spare) and since(fig) >= 12 and turn <= 19
    weight: 5
    do: flour += 3; friends += 1
    text: >
      Father's fig has borne, for the first time since it was planted. Mother ate one standing in the yard and said
      "Well, you took your time," and I do not think that it was to the tree.

  - id: swallows_again
    title: The lodgers leave
    when: chose(swallows, leave) and since(swallows) >= 7 and turn >= 16 and turn <= 20
    weight: 4
    do: censor += 1
    text: >
      The swallows have gone, all seven, and I have the good rake back now that it is no use. They went your way.
      If you have a window, they will be the ones who look as if they had never paid for anything.

  - id: sheet_again
    title: A question about the sheet
    when: chose(wind_pump, sheet) and since(wind_pump) >= 8
    weight: 4
    text: >
      The pilot's mate has been steering by my wedding sheet all summer. He came to say that it is the best mark
      on the coast, and that through the glass he has got to know the initials.
    choices:
      - {id: sunday, label: Say that he may call, do: flour += 2, text: "He brought a turbot, and sat with it on his knee."}
      - {id: dues, label: Ask what they pay for a lighthouse, do: florins += 2, text: "Two florins, it turns out. He looked as if he had meant to say something else."}

  - id: professor_again
    title: A packet from Graz
    when: chose(professor, cut) and since(professor) >= 7
    weight: 5
    do: florins += 3
    text: >
      The professor has sent three florins and a pamphlet. One of the creatures was new and he has called it nivesiae.
      There is a picture. It is a sort of green hair, but Mother says that it has my expression.

  - id: bartole_again
    title: Piero Bartole
    when: played(sluice) and since(sluice) >= 6
    weight: 4
    outcomes:
      - id: amends
        when: chose(sluice, hint)
        do: dyke += 3
        text: Somebody has been at our dyke in the night again, and has faced ten yards of it with stone. Same toe.
      - id: grudge
        when: chose(sluice, report)
        do: dyke -= 2
        text: The Bartoles have taken to mooring against our dyke, rather hard. It is always an accident and always the same spot.

  - id: jure_again
    title: Jure comes down from the hills
    when: chose(harvest, hire) and since(harvest) >= 7
    weight: 3
    do: flour += 3
    text: Jure has walked down with a sack of chestnuts and his grandmother. She did not believe him about the sea. She looked for a good while, and said it was no use for anything.

  # ---- The gentleman who reads the letters. These go by a running total, whichever answers earned it.

  - id: pencil
    title: In the margin
    when: censor >= reader and turn >= 7
    weight: 5
    text: >
      Bepi, in the margin of your last somebody has put, in pencil, very small, "But how does the salt know to be
      square?" It is not your writing.
    choices:
      - id: answer
        label: Answer him
        do: censor += 2
        text: Sir, nobody knows. But it starts as a little hollow boat, and floats until it is too good at it and sinks. I have stuck one under the stamp.
      - id: ignore
        label: It is your brother's sheet
        do: friends += 1
        text: I have only the one sheet, so here is who has died and who is expecting. They all ask to be remembered.

  - id: petition
    title: Form 14
    when: censor == friend and since(pencil) >= 4 and played(pencil) and turn >= 16
    priority: 1
    text: >
      A printed form has come in your envelope, by some mistake, for the Remission of Penalties upon Sole Female
      Leaseholders. I never heard of it. By some further mistake it has been filled in, in pencil.
    choices:
      - {id: ink, label: Go over it in ink, do: florins += 4, text: It has been granted. They have even sent back the cost of your trial. The clerk says that it is the first one he has ever seen.}
      - {id: proud, label: Send it back, do: friends += 1, text: "Sir, you have dropped this. It was a kind thing to drop."}

# The first whose `when` holds is the one, so the most particular comes first.
endings:
  - id: auction
    bad: true
    when: turn == 24 and chose(weighing, short) and florins < 12 and not chose(petition, ink)
    text: >
      Dear Nives. I went out to look, as you would not. The Bartoles have painted the door. They say the felt is
      {level(felt)} and ask what you used to say to it. There is work for two at the sardine factory. It was my
      fault and not yours, and there is nobody now to black that out. Bepi.
  - id: the_gentleman
    when: turn == 24 and censor == friend and played(petition)
    text: >
      Dear Madam. Your brother was released this morning, and I have therefore no further right to your letters. I
      have read some nine thousand this year and waited for twenty-four. I have leave in April and have never seen
      salt made. If this is improper, kindly rule it out. I enclose the ruler. A. Novak, Censor, Second Class.
  - id: her_pans
    when: turn == 24 and chose(weighing, deliver) and felt == thick
    text: >
      Dear Nives. I am leaving this on the table as you are out at the pans. I went over them yesterday for
      something to put right. I have told the clerk to cross out the "per". What time do you like your dinner
      brought? Bepi.
  - id: another_year
    when: turn == 24
    text: >
      Dear Nives. I know that I am only upstairs but I have got the habit. The pans are ours for another year
      {if chose(weighing, short): and I have seen what it cost | and I have heard how, from everyone}.
      {if chose(lender_again, clock): I keep looking where the clock was. | I had forgotten how loud the clock is.}
      Mother has turned my cup round. Bepi.

objectives:
  - {id: forty_barrows, text: Make the Monopoly's forty barrows, progress: salt, target: 40, window: [15, 18]}
  - {id: an_answer, text: Get a word out of the censor, progress: played(pencil), window: [8, 16]}

players:
  salter:                   # thinks of the pans and nothing else
    qualities: {salt: 1, felt: 3, dyke: 1}
    slips: 10%

expect:
  - {name: The year is always played out, card: last_letter, at_least: 100%}
  - {objective: forty_barrows, at_least: 25%, at_most: 75%}
  - {ending: auction, at_least: 5%, at_most: 35%}
  - {ending: the_gentleman, at_least: 10%}
  - {name: A debt is always called in, never: "turn == 24 and chose(lender, borrow) and not played(lender_again)"}
  - no dead ends

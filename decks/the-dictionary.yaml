# A survival deck in the manner of Reigns: one card, two answers, one year. Four attributes run from 0 to 16,
# and an Editor falls when any of them touches either end. Then the next Editor begins.
#
#   storydeck sim decks/the-dictionary.yaml --player random,cautious,pedant,trimmer
#   storydeck replay decks/the-dictionary.yaml --run 3 --text

title: The Dictionary

qualities:
  # These belong to the reign, and `succession` puts them back.
  funds: {start: 8, min: 0, max: 16}
  rigour: {start: 8, min: 0, max: 16}
  staff: {start: 8, min: 0, max: 16}
  fame: {start: 8, min: 0, max: 16}
  tenure: 0
  # One name for a long test, which the cards and the players can share.
  margin: {is: "min(funds, rigour, staff, fame, 16 - max(funds, rigour, staff, fame))"}

  # These outlast it.
  editor: {start: 1, max: 3}
  year: {is: 1871 + turn}
  parts:                    # how much is in print. With levels, a card can ask for `parts >= M`
    start: 0
    min: 0
    max: 60
    levels: {A: 0, B: 4, D: 8, F: 12, G: 15, H: 18, K: 22, L: 26, M: 29, O: 33, P: 36, R: 39, S: 42, T: 50, V: 54, Z: 57}

piles:
  main: {hand: 1}           # the player never picks a card, only an answer

each_turn: tenure += 1; parts += 1

cards:
  - id: prospectus
    title: The prospectus
    urgent: true
    text: >
      A herring merchant has left his fortune for a complete Dictionary of the Orrish Language, to be made in
      his net loft. The will provides for three Editors, in case of accidents. You are the first. How long
      shall the Academy say it will take?
    choices:
      - {id: five, label: Five years, do: funds += 2; rigour -= 2, text: 'You begin with "abbet", the heel of a loaf, kept for someone who is late.'}
      - {id: ten, label: "Ten, to be safe", do: rigour += 2; funds -= 2, text: 'They think you gloomy. You begin with "abbet", the heel of a loaf, kept for someone who is late.'}

  # ---- Eight ways to fall. Each is urgent, so nothing else is dealt, and each leads to the same two answers.
  # The third Editor never sees them: the endings are tested first, as the turn ends.

  - id: bailiffs
    title: No funds
    when: funds == 0
    urgent: true
    sticky: true
    text: The bailiffs take the desk, the stove and the ladder. You are on the ladder, and go as far as the cart.
    next: succession
  - id: nephew
    title: Too much in the bank
    when: funds == 16
    urgent: true
    sticky: true
    text: The post has become worth having. You learn this from the Minister's nephew, who is measuring your room.
    next: succession
  - id: review
    title: No rigour
    when: rigour == 0
    urgent: true
    sticky: true
    text: A reviewer finds that "kell" says SEE MURN and "murn" says SEE KELL. You go abroad, under other initials.
    next: succession
  - id: paralysis
    title: Too much rigour
    when: rigour == 16
    urgent: true
    sticky: true
    text: Asked at breakfast whether you want an egg, you find that it depends. The sanatorium has lovely grounds.
    next: succession
  - id: walkout
    title: No staff
    when: staff == 0
    urgent: true
    sticky: true
    text: The assistants leave a note of eleven words. You have to look up four, and they are not in yet.
    next: succession
  - id: presentation
    title: Too well loved
    when: staff == 16
    urgent: true
    sticky: true
    text: They have clubbed together for a clock. It is engraved "On Your Retirement", and you cannot bear to tell them.
    next: succession
  - id: forgotten
    title: No fame
    when: fame == 0
    urgent: true
    sticky: true
    text: The town, believing the loft empty, lets it to a dancing school. You work on for a term, behind the piano.
    next: succession
  - id: senate
    title: Too much fame
    when: fame == 16
    urgent: true
    sticky: true
    text: A grateful nation puts you in the Senate, where no word has meant anything for years.
    next: succession

  - id: succession
    title: The next Editor
    pile: none
    do: editor += 1; funds = 8; rigour = 8; staff = 8; fame = 8
    text: >
      Under the portrait they put "Editor for {tenure} years, as far as {level(parts)}". Then the Academy sends
      for you.{if editor == 3: There is wall for one more portrait.} Where have you been till now?
    choices:
      - {id: loft, label: At the desk by the door, do: tenure = -1; staff += 2; fame -= 2, text: You know where everything is. It is why you hesitated.}
      - {id: abroad, label: In a chair at Leipzig, do: tenure = -1; fame += 2; staff -= 2, text: 'You ask to see the system. They show you a herring barrel marked "Later".'}

  # ---- Any year. `sticky` brings a card back, `cooldown` keeps it from nagging, and `in order` ages it.

  - id: stove
    title: The stove
    sticky: true
    cooldown: 12
    text: >
      {in order: The ink has frozen. The assistants ask whether a room with two tons of paper in it might have
      a fire. | The junior assistant is thawing the ink in his armpit, and asks to have this minuted. |
      The assistants have been burning something to keep warm. They say that it was only adverbs.}
    choices:
      - {id: coal, label: Order coal, do: funds -= 3; staff += 3, text: Coats come off. One of the men turns out to be quite thin.}
      - {id: mittens, label: Recommend mittens, do: funds += 2; staff -= 3, text: The section on words for cold is the best thing in the book.}

  - id: printer
    title: The printer
    sticky: true
    cooldown: 10
    text: >
      {in order: Mr Brack has had all his italic locked up in {level(parts)} since Easter, and has a wedding to
      print. | Young Mr Brack says that your corrections to the proofs are now longer than the proofs. |
      Brack and Grandson present their compliments, and would like to know if you are dead.}
    choices:
      - {id: send, label: Send it as it stands, do: parts += 1; rigour -= 3; funds += 2, text: You think of the right definition as the cart turns the corner.}
      - {id: hold, label: One more look, do: rigour += 3; funds -= 2, text: "You take out a comma. {one of: In the autumn you put it back. | It is like having a tooth out.}"}

  - id: appeal
    title: An appeal to the public
    sticky: true
    cooldown: 12
    text: >
      {in order: The Evening Post offers to ask its readers for words. | The Post would like to run a word
      competition, with a ham. | The Post still has the ham, and suggests trying again.}
    choices:
      - {id: print, label: Let them all write in, do: fame += 3; staff -= 2, text: Nine sacks. Most of it is what people call their cats.}
      - {id: decline, label: We have enough words, do: fame -= 3; staff += 2, text: The postman sends a card at Christmas.}

  - id: bishop
    title: The Bishop has been looking things up
    sticky: true
    cooldown: 13
    text: >
      {in order: He has found a word that no decent person could know, and wants it out. | The new Bishop has
      found six, and has brought a list. | This Bishop was a naval chaplain. He objects to one word only, and
      says that you have it the wrong way up.}
    choices:
      - {id: latin, label: Put it in Latin, do: rigour -= 2; funds += 3; fame -= 2, text: The diocese takes forty copies. Latin improves in the boys' school.}
      - {id: stand, label: "It stays, with examples", do: rigour += 2; fame += 3; funds -= 2, text: "The library's copy now falls open by itself."}

  - id: fieldwork
    title: The outer parishes
    sticky: true
    cooldown: 11
    text: >
      {in order: They are said to have nineteen words for mud on Skarra. | There is a valley where they are
      reported to have no future tense. | A lighthouse family has been out there so long that it has a
      subjunctive of its own.} The assistants would like to go and see, in July.
    choices:
      - id: go
        label: Buy the tickets
        do: funds -= 3
        outcomes:           # chance: the same answer need not have the same result
          - {id: true_report, weight: 2, do: rigour += 3; staff += 1, text: It is all true. They come back with six notebooks and a cough.}
          - {id: holiday, do: staff += 3; rigour -= 1, text: "They come back very brown, with one word, and it is for a kind of drink."}
      - {id: write, label: Write to the vicar, do: rigour -= 2; staff -= 2; funds += 1, text: The vicar has not noticed anything.}

  - id: small_word
    title: A small word
    sticky: true
    cooldown: 12
    text: >
      {in order: You have been dreading the verb "to put". | You have got to a preposition. | There is a noise
      that the Orrish make while breathing in. It means yes, no, or go on.} The slips cover the floor and the
      stairs, and seem to fall into {one of: ninety | a hundred and twelve | two hundred} senses.
    choices:
      - {id: all, label: Do every one, do: rigour += 3; staff -= 2; parts -= 1, text: "It runs to thirty pages, which will be read by a man in Uppsala."}
      - {id: various, label: 'Put "and in various other uses"', do: rigour -= 3; staff += 2, text: Everybody goes home in daylight.}

  - id: advertiser
    title: A commercial gentleman
    sticky: true
    cooldown: 13
    text: >
      {in order: He makes soap, and would pay to be mentioned under "clean". | He makes a tonic, and has his
      eye on "vigour". | He makes margarine. All he asks is a little vagueness under "butter".}
    choices:
      - {id: take, label: It is only an example, do: funds += 4; rigour -= 2, text: A crate comes too. It is used to prop the door.}
      - {id: refuse, label: Show him the stairs, do: funds -= 2; staff += 1; rigour += 1, text: 'He is mentioned after all, under "oily".'}

  - id: lawsuit
    title: Expert witness
    sticky: true
    cooldown: 14
    text: >
      A case before the High Court turns on {in order: whether an eel is a fish | how long "presently" is |
      whether a man who is on a roof is "at home"}. Counsel would be glad of your view, and has written it out.
    choices:
      - id: testify
        label: Give your own
        check:              # odds that follow an attribute: even at 8, and five points a step
          test: rigour
          narrow: 8
          step: 0.05
          success: {do: fame += 3; rigour += 1, text: "You speak for two days. Both sides settle, to make you stop."}
          failure: {do: fame -= 3; rigour -= 1, text: You are contradicted out of your own second volume.}
      - {id: recite, label: Read out his, do: funds += 3; staff -= 2, text: "For a month the assistants ask, when you say good morning, who is paying for it."}

  - id: wages
    title: A deputation
    sticky: true
    cooldown: 12
    text: >
      {in order: The senior assistant has been engaged for eleven years, and the lady has begun to ask about
      his salary. | The assistants have drafted the entry for "pittance", and would like you to check the
      figure. | The assistants have found out what the man gets who comes about the pigeons.}
    choices:
      - {id: raise, label: Find the money, do: staff += 3; funds -= 3, text: Somebody is heard whistling in the cross-references.}
      - {id: preface, label: Thank them in the preface, do: staff -= 3; funds += 2, text: "They are in it, as \"and others\"."}

  - id: visitor
    title: A distinguished visitor
    sticky: true
    cooldown: 14
    text: >
      {in order: The Grand Duke would like to see a word being defined. | The Grand Duchess has thought of a
      word, and would like to put it in herself. | The President of the new Republic would like to be
      photographed having an idea.}
    choices:
      - {id: receive, label: Sweep the floor, do: fame += 3; rigour -= 2; funds += 1, text: Much of what was on the floor was in order.}
      - {id: measles, label: Say that there is measles, do: fame -= 3; rigour += 2, text: It answers so well that the notice is left up.}

  - id: young_people
    title: What the young are saying
    sticky: true
    cooldown: 14
    text: >
      "Drossy" has always meant damp. The young are now using it to mean {in order: splendid | dreadful | damp,
      but ironically}, and a colonel has written to ask what you intend to do.
    choices:
      - {id: record, label: Write it down, do: rigour += 2; fame -= 3, text: "The colonel cancels his subscription. The young, finding it in the Dictionary, stop."}
      - {id: condemn, label: Mark it "erroneous", do: rigour -= 2; fame += 3, text: You are called a bulwark. You catch yourself saying it on the tram.}

  # ---- Cards for a range of an attribute. Their weight makes them likely, not certain. Most offer a way
  # back from the edge, at a price.

  - id: waste_paper
    title: The fishmonger's offer
    when: funds <= 4
    weight: 4
    sticky: true
    cooldown: 12
    text: He has noticed that you have finished with the slips for A, and that they are just the size for a sprat.
    choices:
      - {id: sell, label: By the hundredweight, do: funds += 4; rigour -= 2; fame += 1, text: It is the widest circulation that the work has had.}
      - {id: keep, label: Pawn your watch instead, do: funds += 1; staff -= 2, text: Now nobody can prove that it is six o'clock.}

  - id: surplus
    title: An embarrassment at the bank
    when: funds >= 12
    weight: 4
    sticky: true
    cooldown: 12
    text: The herring have had a good year, and so has the bequest. The auditor advises you to look poorer.
    choices:
      - {id: hire, label: Take on six graduates, do: funds -= 4; parts += 2; staff -= 2, text: They are quick and keen and want the window open.}
      - {id: dinner, label: Give a dinner, do: funds -= 2; fame += 3, text: The courses are in alphabetical order. It is hard to face soup after the pudding.}

  - id: errata
    title: The schoolmistress of Upper Venn
    when: rigour <= 4
    weight: 4
    sticky: true
    cooldown: 12
    text: "She has returned the latest part, marked in red. {in order: Four out of ten. | She has retired, and has more time now. | This is her daughter.}"
    choices:
      - {id: own_up, label: Print her corrections, do: rigour += 4; fame -= 2; funds -= 1, text: She returns the corrections. Seven out of ten.}
      - {id: brazen, label: Call them variants, do: rigour -= 1; fame += 2, text: "Within ten years, people having looked them up, they are."}

  - id: scruple
    title: A doubt
    when: rigour >= 12
    weight: 4
    sticky: true
    cooldown: 12
    text: You wake at three and see that every definition is made of words, and that some of those are not done yet.
    choices:
      - {id: sea, label: Take a fortnight by the sea, do: rigour -= 4; funds -= 2, text: 'The landlady calls everything "the doings", and is always understood.'}
      - {id: paper, label: Read a paper on it, do: rigour += 1; fame += 2, text: It is well received in Vienna.}

  - id: sulk
    title: The examples
    when: staff <= 4
    weight: 4
    sticky: true
    cooldown: 12
    text: >
      You notice a trend in the specimen sentences. "The Editor *droned* on." "Who would *miss* the Editor?"
      "It could be made to look like an *accident*."
    choices:
      - {id: outing, label: Hire a steamer for the day, do: staff += 4; funds -= 2, text: 'The next batch has "He was *tolerable* once he had been sick."'}
      - {id: pass, label: Pass them for press, do: staff -= 1; fame += 2, text: Readers say that the work has begun to have a plot.}

  - id: glee_club
    title: The glee club
    when: staff >= 12
    weight: 4
    sticky: true
    cooldown: 12
    text: There is now a glee club, a cycling club and a rota for cake. They wonder if Thursdays are really needed for lexicography.
    choices:
      - {id: bell, label: Buy a bell and ring it, do: staff -= 4; parts += 1, text: It is an A flat. They tell you so coldly.}
      - {id: tenor, label: Admit to being able to sing, do: staff += 1; fame += 2; parts -= 1, text: You take second prize at Venn.}

  - id: obituary
    title: Your obituary
    when: fame <= 4
    weight: 4
    sticky: true
    cooldown: 12
    text: It is in the Post, under the tide tables. It is four lines long and says that you compiled a directory.
    choices:
      - {id: tour, label: Go on a lecture tour to deny it, do: fame += 4; parts -= 1; funds -= 1, text: People who would never have come to hear a living lexicographer stand in the aisles.}
      - {id: rest, label: Let it stand, do: fame -= 1; funds += 3, text: There is a collection.}

  - id: oracle
    title: People have started coming to the door
    when: fame >= 12
    weight: 4
    sticky: true
    cooldown: 12
    text: They want bets settled and babies named. A woman has walked from Venn to ask what her husband meant.
    choices:
      - {id: bolt, label: Take away the ladder, do: fame -= 4; staff -= 1, text: It is some hours before anyone thinks about going home.}
      - {id: charge, label: Sixpence a question, do: fame += 1; funds += 3, text: You tell her. She says that she thought so.}

  # ---- Sequences. An answer unlocks the next card, which may well fall to another Editor.

  # Miss Oake. `since` makes the years pass between her cards.
  - id: oake
    title: The girl who does the grates
    when: turn >= 2
    weight: 3
    text: Somebody has been correcting the slips in the coal scuttle. Edda Oake is twelve, and says that they were wrong.
    choices:
      - {id: stool, label: Find her a stool, do: rigour += 2; staff -= 2, text: The graduates explain the work to her. She waits until they have finished.}
      - {id: grates, label: Remind her about the grates, do: staff += 2; rigour -= 2, text: "She goes to the Post Office, and rises in it like a cork."}

  - id: oake_name
    title: Miss Oake would like a word
    when: chose(oake, stool) and since(oake) >= 14
    weight: 4
    text: She has written a third of the Dictionary, and appears in the accounts under Fuel. She mentions the title page.
    choices:
      - {id: credit, label: Put her on it, do: staff += 3; funds -= 3, text: Two patrons withdraw. She looks at it for some time and says that the O is from the wrong fount.}
      - {id: later, label: When the time is riper, do: staff -= 2; funds += 2, text: 'Her entry for "ripe" notes that it comes shortly before "rotten".'}

  - id: oake_boxes
    title: Under Miss Oake's bed
    when: chose(oake_name, credit) and parts >= R
    weight: 8
    text: >
      Everybody knows that S is where dictionaries die. Miss Oake asks you to send a cart to her lodgings. She
      has been doing it in the evenings, in case.
    choices:
      - {id: trust, label: Straight to the printer, do: parts += 6; staff += 2, text: There is one error. It is in your foreword.}
      - {id: verify, label: Have it checked, do: parts += 3; rigour += 2; staff -= 2, text: She brings the checkers their tea.}

  - id: postmistress
    title: The Postmistress General
    when: chose(oake, grates) and since(oake) >= 28
    weight: 4
    text: Dame Edda Oake finds that your slips have been going as Printed Matter for years, although they are written by hand.
    choices:
      - {id: pay, label: Pay the arrears, do: funds -= 4, text: The receipt has a smut on it. It seems to have been put there on purpose.}
      - {id: grovel, label: Apologise in the Post, do: fame -= 2; rigour += 2, text: She corrects the apology.}

  # The ghost word
  - id: ghost
    title: Snerrow
    when: parts >= B
    weight: 2
    text: >
      A cross-reference has gone out to "snerrow", and there is no such word. It was a tea stain. Someone has
      glossed it as "the quiet after a visitor has left".
    choices:
      - {id: leave, label: Say nothing, do: rigour -= 3; staff += 2, text: It will be years before anyone can look it up.}
      - {id: recall, label: Call in every copy, do: rigour += 3; funds -= 3, text: It is scraped out with razors. Afterwards the loft has a feeling for which there is no word.}

  - id: ghost_poet
    title: A poet has got hold of it
    when: chose(ghost, leave) and since(ghost) >= 6
    weight: 4
    text: '"Snerrow, and Other Poems" is in its ninth printing. The author says that he had the word from his old nurse.'
    choices:
      - {id: confess, label: Tell them about the tea, do: fame -= 3; rigour += 3, text: Nobody believes you. The nurse is interviewed.}
      - {id: cite, label: File the quotation, do: fame += 3; rigour -= 2, text: "Well, it is evidence."}

  - id: ghost_home
    title: Snerrow, noun
    when: played(ghost_poet) and parts >= S
    weight: 6
    text: You have reached it at last. There are four hundred quotations, and one is from a gravestone. It wants an etymology.
    choices:
      - {id: tea, label: '"From tea"', do: rigour += 2; fame += 2, text: The man in Uppsala traces this to a Baltic root.}
      - {id: obscure, label: '"Origin obscure"', do: staff += 2; rigour -= 1, text: The cup is kept on a high shelf and shown to new assistants.}

  # The rival, who cribs. The trap is open only to those who kept the ghost word.
  - id: rival
    title: Pocket Orrish, complete in one volume
    when: parts >= F
    weight: 2
    text: >
      Dr Flemming wrote it in a winter, and it goes all the way to Z. It is very good up to {level(parts)},
      after which he seems to have lost his inspiration.
    choices:
      - {id: sue, label: Sue, do: funds -= 3; fame += 2, text: The lawyers ask for a few terms to be defined.}
      - {id: race, label: Work faster, do: parts += 2; staff -= 3, text: His second edition is much improved.}

  - id: rival_trial
    title: The Academy against Flemming
    when: chose(rival, sue) and since(rival) >= 3
    weight: 6
    text: Dr Flemming's case is that two honest men describing the same language are bound to agree.
    choices:
      - id: press
        label: Have his book read aloud
        outcomes:
          - {id: caught, when: "chose(ghost, leave)", do: funds += 4; fame += 2, text: 'He has "snerrow". You ask him where he found it, and whether he takes milk.'}
          - {id: lost, when: "not chose(ghost, leave)", do: funds -= 3; fame -= 2, text: There is not a mistake in it that you can prove is yours. The judge buys a copy.}
      - {id: hire, label: Offer him a job, do: parts += 3; rigour -= 3, text: He does a letter before lunch and asks what people do here in the afternoons.}

  # The last speaker: a window that shuts
  - id: widow
    title: The last speaker of Marsh Orrish
    when: turn >= 8 and turn <= 30
    weight: 2
    text: Strictly there are two, but Mrs Tull has not spoken to her sister since the business of the goose.
    choices:
      - {id: visit, label: Go and sit with her, do: rigour += 2; fame -= 2; parts -= 1, text: "You get eleven hundred words, mostly about the sister."}
      - {id: someday, label: When the roads are better, do: fame += 1; rigour -= 2, text: The roads are better in time for the funeral.}

  - id: sisters
    title: The other last speaker
    when: chose(widow, visit) and since(widow) <= 8
    weight: 5
    text: The sister has been shown your notes, and says that none of it is pronounced like that.
    choices:
      - {id: meet, label: Get them into one room, do: staff += 2; rigour += 2; funds -= 2, text: "It lasts five hours, and is the only record of the second person. Toward the end they are laughing, and nobody alive can say at what."}
      - {id: both, label: Print both versions, do: fame += 2; funds -= 1, text: Marsh Orrish is now known to have had two dialects.}

  # Spelling reform
  - id: reform
    title: The League for Rational Spelling
    when: parts >= H
    weight: 2
    text: They have four Senators and a brewer, and they want to abolish the silent K. They would pay for your support.
    choices:
      - {id: join, label: It was never much use, do: funds += 3; fame += 2; parts += 2, text: Two thousand words are moved to letters that you have not reached. It feels like progress.}
      - {id: resist, label: It is there for a reason, do: funds -= 2; rigour += 2, text: You set an assistant to find the reason.}

  - id: counter_reform
    title: The government has fallen
    when: chose(reform, join) and since(reform) >= 7
    weight: 5
    text: The new one was elected on the K. There are crowds in the square, not pronouncing it.
    choices:
      - {id: restore, label: Put them all back, do: parts -= 3; fame += 2; staff -= 2, text: The assistants had kept them in a drawer.}
      - {id: defy, label: What is printed is printed, do: fame -= 4; staff += 2, text: 'A brick comes in, with "nave" on it. You file it, as an instance of the new spelling.'}

  # ---- Once in a lifetime, if that. `chance` in a `when` is rolled at every deal.

  - id: fire
    title: Fire
    when: turn >= 10 and chance(0.02)
    priority: 1
    text: The chandler's next door is well alight, and there is time for one trip down the ladder.
    choices:
      - {id: slips, label: The slips for next year, do: funds -= 4; fame += 2, text: The cash box is found in the morning. It has become one large coin.}
      - {id: cash, label: The cash box, do: parts -= 2; staff -= 2; funds += 2, text: For days it snows words on the town. Some are handed in.}

  - id: war
    title: The war
    when: year >= 1914 and year <= 1917
    priority: 1
    text: Three assistants have been called up. Young Lisle asks if he might take some slips with him, for the quiet times.
    choices:
      - {id: give, label: Give him a bundle, do: staff += 2; parts += 1, text: "They come back in ones and twos, in pencil, beautifully done. Then the rest come back together, with his razor."}
      - {id: exempt, label: Swear that he is indispensable, do: fame -= 3; staff += 3, text: "He is the worst assistant that the Dictionary ever had, and lives to be ninety."}

  - id: last_word
    title: The last word
    when: parts == 60
    priority: 2
    text: >
      It is "zwill", to go back for one more look at a room that one has already locked. The printer's boy is
      waiting. There is a herring barrel in the corner, full of words that came too late for their letters.
    choices:
      - {id: finis, label: Write FINIS, do: fame += 3, end: finished}
      - {id: barrel, label: Just see what is in the barrel, do: rigour += 3, end: supplement}

# `bad` tells the cautious player what to keep away from. It changes nothing in the game.
endings:
  - id: finished
    window: [50, 68]
    text: >
      The last part comes out in {year}. Eleven of the first subscribers are living, and one writes to ask about
      a discount. You lock the loft and get as far as the corner. Then you zwill.
  - id: supplement
    text: >
      On top is "aab", the cry of a person who has thought of something too late. It goes before "abbet". You
      send the boy for more ink.
  - id: wound_up_by_money
    bad: true
    when: editor == 3 and funds in [0, 16]
    text: >
      {if funds == 0: The money gives out | The Treasury notices the money} in {year}, and there is no fourth
      Editor. The Orrish can be exact about anything up to {level(parts)}. After that they point.
  - id: wound_up_by_method
    bad: true
    when: editor == 3 and rigour in [0, 16]
    text: >
      {if rigour == 0: Your last part defines a horse as "the usual thing". | Your last part is one word long,
      and has a note withdrawing it.} The Academy binds what there is, with A TO {level(parts)} on the spine, as
      if that had been the idea.
  - id: wound_up_by_staff
    bad: true
    when: editor == 3 and staff in [0, 16]
    text: >
      {if staff == 0: One Monday nobody comes. | Everyone is so happy that they agree, without a word said, never
      to finish.} The work stops in {level(parts)}, halfway through a sentence, and a scholar has since argued
      that this is its point.
  - id: wound_up_by_fame
    bad: true
    when: editor == 3 and fame in [0, 16]
    text: >
      {if fame == 0: The Academy leaves you off a list, and then goes by the list. | The loft is declared a
      national monument, and nothing in it may be moved.} The slips for {level(parts)} are still on the desk.

# A window is the span of turns in which you mean a goal to fall. The report shows who is early or late.
objectives:
  - {id: jubilee, text: Last twenty years as Editor, progress: tenure, target: 20, window: [20, 45]}
  - {id: halfway, text: Reach M, progress: parts >= M, window: [24, 32]}
  - {id: title_page, text: Get Miss Oake out from under Fuel, progress: "chose(oake_name, credit)", window: [18, 35]}

# Personas, for `--player`. Each takes the answer that leaves it best off by its own lights.
players:
  pedant:                   # cannot have too much rigour, and so has
    qualities: {rigour: 2, fame: -1}
    slips: 10%
  trimmer:                  # watches all four gauges, as a practised player does
    qualities: {margin: 3, parts: 1}
    slips: 10%

# Rates are those of the random player. The margins are wide, so that only a real change of balance fails.
expect:
  - {name: The book can be finished by luck, card: last_word, at_least: 2%, at_most: 25%}
  - {name: Few first Editors fall at once, card: succession, by_turn: 5, at_most: 10%}
  - {objective: halfway, at_least: 50%}
  - {card: succession, max_plays: 2}
  - {card: ghost_home, never_before: ghost}
  - no dead ends

# Barks for a driving game. You were eleven minutes into your test when a woman got in the back with the takings
# of the Ossley and District Building Society. Mr Pell, the examiner, sees no reason to stop.
#
# There is no hand and no choice. Every few seconds the game writes what is happening and asks for a line.
#
#   storydeck draw decks/driving-test.yaml --played begin --played dot_begins --set event=crash --set street=market --text
#   storydeck sim decks/driving-test.yaml

title: Driving Test

qualities:
  # `external`: the game writes these, and the deck only reads them.
  event: {values: [nothing, crash, near_miss, jump, red_light, stall], external: true}
  street: {values: [high_street, market, ring_road, park], external: true}
  mph: {start: 25, min: 0, max: 110, external: true, levels: {crawling: 0, legal: 15, fast: 31, flat_out: 65}}
  police: {start: 0, min: 0, max: 9, external: true}      # cars in sight
  dents: {start: 0, min: 0, max: 20, external: true}
  signalled: {start: false, external: true}
  yards_to_go: {start: 9000, min: 0, external: true}
  # The deck's own memory, so that a joke can build.
  faults: 0

piles:
  # The line with the most tests in its `when` wins, so a line for this very moment beats a general one. Among
  # equals, the one unheard for longest wins. To add a special case, just write it: nothing else needs to change.
  voices: {auto: true, salience: [specificity, freshness]}

# The simulator has no game, so these stand in for it. A shipped game never runs them. Take the figures from playtests.
world_start:
  - yards_to_go = round(uniform(6000, 10000))
world:
  - mph = round(normal(mph / 3 + 28, 24))    # a speed is not far from the last one
  - police = poisson(1.5)
  - signalled = chance(0.3)
  - yards_to_go -= 5 * mph
  - {if: chance(0.08), do: street = market}
  - {if: chance(0.08), do: street = ring_road}
  - {if: chance(0.05), do: street = park}
  - {if: chance(0.08), do: street = high_street}
  - event = nothing
  - {if: chance(0.12), do: event = near_miss}
  - {if: chance(0.1) and street != park, do: event = red_light}
  - {if: chance(0.15) and mph > legal, do: event = crash}
  - {if: chance(0.3) and mph == flat_out, do: event = jump}
  - {if: chance(0.5) and mph == crawling, do: event = stall}
  - {if: event == crash, do: dents += 1}

# A tag says who speaks. A line plays once unless it is `sticky`, and `cooldown` lets the lines below it have a turn.
cards:
  # `urgent` goes before specificity: the opening is not to be talked over.
  - {id: begin, pile: voices, tags: pell, urgent: true, when: turn == 0, text: "Follow the road ahead, please, unless I or the lady direct otherwise."}
  - {id: dot_begins, pile: voices, tags: dot, urgent: true, when: turn == 1 and played(begin), text: "I'm Dot. I was expecting a different Fiesta."}

  # ---- No tests: small talk, for when nothing else fits. Freshness takes these in turn.

  - {id: mirrors, pile: voices, tags: pell, sticky: true, text: "{cycle: Mirrors. | And mirrors. | The mirror is not there for my benefit.}"}
  - {id: next_left, pile: voices, tags: pell, sticky: true, text: "When it is safe to do so, {cycle: take the next left | bear right | breathe}."}
  - {id: pen, pile: voices, tags: pell, sticky: true, text: "{cycle: Take no notice when I write. | This is my second pen. | I am continuing on a separate sheet.}"}
  - {id: mint, pile: voices, tags: dot, sticky: true, text: "{cycle: Anybody want a mint? They were on the counter. | I've got their pen as well. Chain and all. | Who wants a calendar?}"}
  - {id: counting, pile: voices, tags: dot, sticky: true, text: "{cycle: Four thousand and twenty, four thousand and forty... | Now you've made me lose count. | Half of this is paying-in slips.}"}
  - {id: bus_pass, pile: voices, tags: dot, sticky: true, text: "{cycle: Thirty-one years I cleaned that branch. | They gave me a voucher when I left. | It was for a shop that had shut.}"}

  # ---- One test: something has happened. Two lines share most events, so that neither comes twice running.

  - {id: crash_pell, pile: voices, tags: pell, sticky: true, when: event == crash, do: faults += 1, text: "{cycle: That was stationary. | We generally go round those. | I shall put that under Clearance.}"}
  - {id: crash_dot, pile: voices, tags: dot, sticky: true, when: event == crash, text: "{cycle: Leave a note! | Mind, I've got eggs in here as well. | That came out of nowhere, that wall.}"}
  - {id: miss_pell, pile: voices, tags: pell, sticky: true, when: event == near_miss, text: "{cycle: I was able to read that gentleman's watch. | A door's width, ideally. An open door. | Hm.}"}
  - {id: miss_dot, pile: voices, tags: dot, sticky: true, when: event == near_miss, text: "{cycle: Breathe in! | You could have had a bus through there. | Sorry, Maureen!}"}
  - {id: red_pell, pile: voices, tags: pell, sticky: true, when: event == red_light, do: faults += 1, text: "{cycle: Red is the top one. | It is not a matter of opinion. | That one was also red.}"}
  - {id: red_dot, pile: voices, tags: dot, sticky: true, when: event == red_light, text: "{cycle: I'd call that a dark amber. | It's been green before and it'll be green again.}"}
  - {id: jump_pell, pile: voices, tags: pell, sticky: true, when: event == jump, do: faults += 1, text: "{cycle: The test is of road driving. | There is no need to steer at present.}"}
  - {id: jump_dot, pile: voices, tags: dot, sticky: true, when: event == jump, text: "{cycle: Ooh, they've had a conservatory. | That's put my hip back in.}"}
  - {id: stall_pell, pile: voices, tags: pell, sticky: true, when: event == stall, do: faults += 1, text: "{cycle: Handbrake, neutral, and in your own time. | It happens to everyone. Less often.}"}
  - {id: stall_dot, pile: voices, tags: dot, sticky: true, when: event == stall, text: "{cycle: Find the bite, love. FIND THE BITE. | Shall I get out and run?}"}

  # ---- Two tests: a quiet moment, and a particular state of affairs.

  - {id: speeding, pile: voices, tags: pell, sticky: true, cooldown: 14, when: event == nothing and mph == flat_out, do: faults += 1, text: "{cycle: The number in the red circle is not a minimum. | I make that {mph}. I had not known that it did {mph}.}"}
  - {id: dawdling, pile: voices, tags: dot, sticky: true, cooldown: 14, when: event == nothing and mph == crawling, text: "{cycle: We've just been overtaken by a funeral. | I'm seventy-three. I can't spare this.}"}
  - {id: good_speed, pile: voices, tags: pell, when: event == nothing and mph == legal, text: "That is the correct speed. I assume that we are passing through it."}
  - {id: convoy, pile: voices, tags: pell, sticky: true, cooldown: 18, when: event == nothing and police >= 3, text: "{cycle: The police are following much too closely. | I passed that sergeant myself, at the fifth attempt.}"}
  - {id: all_clear, pile: voices, tags: dot, when: event == nothing and police == 0, text: "Where've they gone? It was nine thousand pounds, you'd think they'd make an effort."}
  - {id: ring_road, pile: voices, tags: dot, when: event == nothing and street == ring_road, text: "This was all rhubarb when I was a girl."}
  - {id: park, pile: voices, tags: pell, when: event == nothing and street == park, do: faults += 1, text: "At the bandstand, take the second exit."}
  - {id: market, pile: voices, tags: dot, when: event == nothing and street == market, text: "Slow down by the fish van, I want to see what he's asking for haddock."}
  - {id: draught, pile: voices, tags: dot, when: event == nothing and dents >= 4, text: "There's a draught back here. Didn't there use to be a door?"}

  # ---- Two tests: an event, and where or how. Each outranks the plain line for its event, once.

  - {id: crash_market, pile: voices, tags: pell, when: event == crash and street == market, do: faults += 1, text: "Please show me how you would clear the windscreen of leeks."}
  - {id: crash_park, pile: voices, tags: dot, when: event == crash and street == park, text: "That was Alderman Thwaite. He looks better lying down."}
  - {id: crash_signalled, pile: voices, tags: pell, when: event == crash and signalled, text: "You did indicate that you were going to do that."}
  - {id: crash_wreck, pile: voices, tags: pell, when: event == crash and dents >= 6, text: "That appears to have straightened it."}
  - {id: miss_park, pile: voices, tags: pell, when: event == near_miss and street == park, text: "The swan had priority."}
  - {id: miss_crawling, pile: voices, tags: dot, when: event == near_miss and mph == crawling, text: "That's the slowest I've ever seen my life go past."}
  - {id: red_police, pile: voices, tags: pell, when: event == red_light and police >= 2, text: "And so did they. I have taken their numbers."}
  - {id: red_signalled, pile: voices, tags: dot, when: event == red_light and signalled, text: "Stop TELLING them where we're GOING."}
  - {id: jump_signalled, pile: voices, tags: pell, when: event == jump and signalled, text: "There is no signal for up, but I appreciate the thought."}
  - {id: stall_police, pile: voices, tags: dot, when: event == stall and police >= 2, text: "Nobody look round. We're a family."}

  # ---- Three tests and more: rare moments, which players tell each other about.

  - {id: jump_market, pile: voices, tags: dot, when: event == jump and street == market and police >= 1, text: "Four pounds eighty! For haddock!"}
  - {id: perfect, pile: voices, tags: pell, when: event == nothing and mph == legal and signalled and police >= 2, text: "Signal, position, speed, and under some pressure. I wish that I had a box for that."}
  - {id: same_corner, pile: voices, tags: dot, when: event == crash and street == high_street and dents >= 3, text: "That's the building society. You've brought me BACK."}
  - {id: emergency_stop, pile: voices, tags: pell, when: event == crash and mph == flat_out and dents >= 2, text: "I was going to ask for an emergency stop. I shall not need to ask again."}

  # ---- Replies. `since(line) == 1` is the very next beat, and the extra tests lift a reply above small talk.

  - {id: reply_leeks, pile: voices, tags: dot, when: since(crash_market) == 1 and event == nothing and street == market, text: "Don't waste them. Wind your window down, Mr Pell."}
  - {id: reply_rhubarb, pile: voices, tags: pell, when: since(ring_road) == 1 and event == nothing and street == ring_road, text: "Forced, in sheds. My father took me once. You could hear it growing."}
  - {id: reply_swan, pile: voices, tags: dot, when: since(miss_park) == 1 and event == nothing and street == park, text: "It's following us. It's gaining."}

  # ---- A thread that runs through the quiet moments, each line waiting for the one before.

  - {id: last_day, pile: voices, tags: pell, when: event == nothing and turn >= 12, text: "As it happens, you are my last candidate. They are giving me something at four."}
  - {id: voucher, pile: voices, tags: dot, when: event == nothing and played(last_day) and since(#pell) == 1, text: "It'll be a voucher, Mr Pell. You mark my words."}
  - {id: never_been, pile: voices, tags: pell, when: event == nothing and played(voucher) and mph > legal and turn >= 22, text: "Twenty-six years, and I have never been beyond the gasworks. We always turn left."}
  - {id: spain, pile: voices, tags: dot, when: event == nothing and played(never_been) and since(#pell) == 1, text: "My sister's got a flat in Alicante. They drive shocking out there. You'd love it."}
  - {id: gasworks, pile: voices, tags: pell, when: event == nothing and played(spain) and yards_to_go <= 1000, text: "At the gasworks, I should like you to go straight on."}
  - {id: tally, pile: voices, tags: dot, when: event == nothing and faults >= 8, text: "How many's that, {faults}? What's the most anybody's got?"}

endings:
  - id: ferry
    when: yards_to_go == 0 and played(gasworks)
    text: "That is the end of the test, and I am pleased to tell you that I have lost the form. Does one need a tie, in Alicante?"
  - id: test_centre
    when: yards_to_go == 0
    text: "That is the end of the test. You have {faults} faults and, I believe, a third of nine thousand pounds. You may reapply in ten days."

objectives:
  - {id: invitation, text: Hear Dot ask Mr Pell to Spain, progress: played(spain), window: [24, 36]}

expect:
  - {name: Most players hear the thread out, ending: ferry, at_least: 50%}
  - {name: The haddock stays a rarity, card: jump_market, at_least: 3%, at_most: 50%}
  - {name: Small talk does not wear thin, card: mirrors, max_plays: 8}
  - {name: Somebody always has something to say, always: "turn == 0 or since(#pell) <= 1 or since(#dot) <= 1"}
  - {card: voucher, never_before: last_day}
  - no dead ends

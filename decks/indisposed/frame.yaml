# The frame of the story: its state, piles and goals. The cards are in places/ and arcs/. One turn is one day.
#
#   storydeck sim decks/indisposed --player random,explorer,seeker:own_name
#   storydeck sweep decks/indisposed --rank own_name
#   storydeck replay decks/indisposed --run 1 --text

title: The Professor Is Indisposed

# The numbers most worth trying other values of: see `storydeck sweep` and `storydeck tune`.
knobs:
  pocket_money: {value: 9, min: 0, max: 20}         # pounds, on landing
  first_nerve: {value: 8, min: 1, max: 10}
  gossip_gap: {value: 5, min: 2, max: 9}            # quiet days before it is remarked again that he was not at Mass
  things_to_do: {value: 3, min: 1, max: 6}          # cards in the hand, beside the one that leads elsewhere
  customs_day: {value: 2, min: 2, max: 25}          # when the lens is impounded, and can begin to be got back
  rival_day: {value: 13, min: 5, max: 35}           # when Dr Kranich lands
  fever_day: {value: 35, min: 15, max: 45}          # from when frayed nerves can end the story
  parade_cloud: {value: 2, min: 0, max: 10, step: 0.5}      # cloudy days to each clear one, below the ridge
  plate_difficulty: {value: 4, min: 0, max: 14}     # the drill that gives even odds of a photograph

qualities:
  place: {values: [hotel, harbour, station, convent, ridge]}
  days_left: {is: "max(0, 49 - turn)"}    # the clock: nothing can put off an eclipse

  # What is spent and won back
  purse: {start: pocket_money, min: 0, max: 20}       # pounds
  nerve: {start: first_nerve, min: 0, max: 10, levels: {threadbare: 0, frayed: 3, steady: 6}}
  talk: {start: 0, min: 0, max: 12, levels: {idle: 0, curious: 4, ugly: 8}}       # about Room Four
  legend: {start: 0, min: 0, max: 10, levels: {lodger: 0, sage: 3, saint: 6}}     # what the island makes of him
  drill: {start: 0, min: 0, max: 10, levels: {shambles: 0, passable: 3, clockwork: 7}}

  # What checks test
  cheek: {start: 3, min: 0, max: 8}
  portuguese: {start: 1, min: 0, max: 8}

  # The cast
  amelia: {start: 1, min: 0, max: 8, levels: {formal: 0, cordial: 2, staunch: 5}}     # keeps the hotel
  zeca: {start: 1, min: 0, max: 8, levels: {formal: 0, cordial: 2, staunch: 5}}       # cleans its boots
  brito: {start: 0, min: 0, max: 8, levels: {formal: 0, cordial: 2, staunch: 5}}      # Customs, and Police
  cole: {start: 0, min: 0, max: 8, levels: {formal: 0, cordial: 2, staunch: 5}}       # works the cable
  perpetua: {start: 0, min: 0, max: 8, levels: {formal: 0, cordial: 2, staunch: 5}}   # writes down clouds
  kranich: {start: 0, min: 0, max: 8, levels: {formal: 0, cordial: 2, staunch: 5}}    # the rival

  # A flag is for what several cards can bring about. For the rest, played() and chose() need no declaring.
  has_lens: false
  knows_path: false
  camp_on_ridge: false
  amelia_knows: false
  kranich_knows: false
  vouched_for: false      # somebody whom the Society will believe has said whose work it is
  sun_out: false
  has_plates: false

  # A derived quality names a test that many cards share.
  at_camp: {is: (place == ridge and camp_on_ridge) or (place == harbour and not camp_on_ridge)}

piles:
  mornings: {auto: true, when: turn >= 1 and days_left > 1}     # what happens whether or not I choose it
  main: {hand: things_to_do, when: days_left > 1}
  roads: {hand: 1, when: turn >= 2 and days_left > 1}           # a pile of its own, so the way out is never crowded out
  finale: {hand: 1, when: days_left <= 1, salience: order}      # the first card in the file that fits

# Tested in order, so each may assume that those above it did not hold.
endings:
  - id: arrested
    bad: true
    when: played(warrant) and since(warrant) >= 2 and talk >= 12 and days_left > 1
    window: [35, 48]
    text: >
      I am charged with the murder of Professor Lathbury, and with obtaining his dinners. {if played(found): Madeira is
      asked, but the old man there denies that he is anybody.} The cell faces north. On the day, the wall goes grey,
      then black, then grey, and I time it by my pulse. The Almanac is four seconds out, and there is nobody to tell.
  - id: indisposed
    bad: true
    when: played(fever_season) and since(fever_season) >= 2 and nerve == 0 and days_left > 1
    window: [35, 48]
    text: >
      I sit down on a step to check a figure, and wake three weeks later in Room Four, which was the only bed made up.
      They say it was very fine, and that the hens went to roost. There is a tray outside the door.
  - id: own_name
    when: chose(title_page, mine)
    window: [50, 55]
    text: >
      "On the Absence of Vulcan", by H. Orrell, is read to the Society in November, by a man, while I listen from the
      stairs. But it is in the index, between Orbits and Oxford. I post six copies to São Telmo. Captain Brito holds
      them in Customs until he has finished it.
  - id: his_name
    when: played(title_page)
    text: >
      {if chose(darkroom, planet): Vulcan lasts until the next eclipse, and is on a cigarette card. | It is called the
      crown of his career, and admired for its manly readiness to be wrong.} {if vouched_for: A certain message to the
      Society is put down to the heat.} He gets the Gold Medal. I am thanked in a footnote, for care with the luggage. I
      wrote the footnote, and went through three drafts to get the tone.
  - id: islander
    when: chose(last_boat, stay)
    text: >
      The steamer gets smaller at the rate I would have predicted. I have the tide tables now, and the school on
      Thursdays, and the two o'clock cloud when Sister Perpétua's knees are bad. The next eclipse here is in three
      hundred and six years. I have left a note of where to stand.
  - id: told_aloud
    when: played(last_boat) and chose(totality, tell)
    text: >
      The expedition obtains no result. But he lectures on that corona for the nine years he has left, and people who
      have seen six eclipses say that they never saw one until then. He has it word for word. "I am quoting," he always
      begins, and they take it for modesty.
  - id: naked_eye
    when: played(last_boat) and sun_out
    text: >
      I bring home no plates, and go back to my stool and the orbit of a minor planet. The other computers ask what it
      was like, and I say that it was on time. But now and then I am found with the pen dry, halfway down a column, and
      they have learned to leave me there.
  - id: clouded_out
    when: played(last_boat)
    text: >
      The report runs to one line, and the Society queries the hen. Somewhere off Finisterre I borrow the purser's
      Almanac, only to have something to read. There is one in Russia in three years' time. By Ushant I have worked out
      the trains.

objectives:
  - {id: lens_in_hand, text: Get a lens to put in the camera, progress: has_lens, window: [8, 28]}
  - {id: learn_the_sky, text: Find out where the sun will be shining, progress: played(two_oclock), window: [10, 30]}
  - {id: camp_moved, text: Carry the camp above the cloud, progress: camp_on_ridge, window: [18, 40]}
  - {id: crew_drilled, text: Drill a crew until it runs like a clock, progress: drill, target: 7, window: [25, 48]}
  - {id: professor_found, text: Learn what became of the Professor, progress: played(found), window: [15, 38]}
  - {id: a_witness, text: Find someone to swear that the work is mine, progress: vouched_for, window: [25, 48]}

# Personas, for --player. Each number is what a play, a rise of 1 or an ending is worth to that player.
players:
  astronomer:
    tags: {work: 2}
    qualities: {drill: 2, has_lens: 10, knows_path: 4, camp_on_ridge: 10, vouched_for: 8, has_plates: 20, nerve: 1}
    endings: {own_name: 50, arrested: -50, indisposed: -50}
    slips: 10%
  fraud:
    tags: {fib: 3, truth: -3}
    qualities: {legend: 2, purse: 1, cheek: 1}
    endings: {his_name: 30}
    slips: 10%
  neighbour:
    tags: {company: 2, truth: 2}
    qualities: {amelia + zeca + brito + cole + perpetua + kranich: 1, portuguese: 1}
    endings: {islander: 30, told_aloud: 30}
    slips: 15%

# What the random player should meet with. Wide margins are settled in a few hundred runs, and survive small edits.
expect:
  - {name: Luck seldom finds the best ending, ending: own_name, at_most: 10%}
  - {name: Some runs come to the last choice, card: title_page, at_least: 8%}
  - {name: Talk is a danger but not a doom, ending: arrested, at_most: 20%}
  - {name: So is overwork, ending: indisposed, at_most: 20%}
  - {name: Most runs last until the eclipse, card: eve, at_least: 70%}
  - {name: Many see the sun go out, card: totality, at_least: 40%, at_most: 85%}
  - {name: The rival is met in good time, card: the_cake, by_turn: 35, at_least: 50%}
  - {objective: lens_in_hand, by_turn: 28, at_least: 40%}
  - {objective: camp_moved, by_turn: 15, at_most: 25%}
  - {objective: a_witness, at_least: 20%, at_most: 60%}

# The source of fair.v1.storydeck. Games have shipped files like that one, so it must always load.
title: The Fair
words_per_minute: 180
patience: 30
languages: {source: en, translations: {fr: fr.po}, qualities: [coin]}
knobs: {price: {value: 4, min: 0, max: 8}, hard: {value: 0, min: 0, max: 1}}
theme: {accent: "#c63", font: [Georgia, serif], radius: 6, portraits: disc, hand: row, status: [coin]}
qualities:
  coin: {start: 5, min: 0, max: 99, formerly: pennies}
  rain: {start: 0.5, external: true}
  met: false
  startled: {start: false, temporary: true}
  name: Ishbel
  place: {values: [gate, ring, stalls]}
  camp: {values: [stalls, gate]}
  trust: {start: 0, levels: {wary: 0, friendly: 3}}
  tries: 0
  can_throw: false
  wealth: {is: coin + 3 * trust}
  share: {is: coin / tries}
piles:
  main: {hand: 3, salience: [priority, specificity, freshness]}
  barks: {auto: true, when: turn > 1, salience: order}
  pocket: {keep: true, hand: 2, refill: 1, discards: 1}
speakers:
  - {id: crier, name: The Crier, role: By the gate, color: "#36c", side: right, portrait: {icon: bell}}
  - {id: goat, portrait: {source: faces.png, cols: 4, rows: 2, frame: 5}}
entities:
  mara: {type: character, name: Mara, trust: 0, likes: tea, formerly: maura}
  pim: {type: character, name: Pim, trust: 1, likes: cake}
  rope: {type: item, name: Coil of rope}
  throw: {type: action, name: Throw}
types:
  sign: {name: Sign, fields: {text: text, miles: number, arms: {rows: {to: text}}}}
each_turn: {if: rain > 2 and not met, do: trust -= 1, else: trust += 1}
world_start: rain = uniform(0, 2)
world: rain = max(0, normal(rain, 0.5))
chapters:
  - id: morning
    title: Morning
    beats:
      - {kind: title, text: One, sub: The Gate}
      - {kind: say, speaker: crier, text: Roll up.}
      - {kind: choice, id: way, options: [{id: pay, icon: coin, do: coin -= 1}, {id: climb}]}
      - {kind: play, card: post}
      - {kind: objective, id: prizes, text: Win prizes, target: 6, window: [3, 20]}
      - {kind: reward, items: [{resource: coin, amount: 2}]}
      - {kind: scene, scene: dusk, args: {from: west}}
nodes:
  - id: post
    type: sign
    fields: {text: "To {mara}", miles: 3, arms: [{to: The ring}]}
    exits: [{id: go, next: talk}]
  - id: talk
    type: exchange
    lines: [{speaker: mara, text: "Well?", pause: 0.5, cues: [{cue: shrug}]}]
    replies: [{id: agree, label: "Yes.", do: mara.trust += 1, next: yard}]
  - id: yard
    type: location
    picture: yard.png
    spots: [{name: Well, point: [0.2, 0.5]}]
    zones: [{name: Shed, rectangle: [0.5, 0.1, 0.3, 0.4]}]
    doors: [{id: out, label: Leave, next: tub}]
  - id: tub
    type: loot_roll
    outcomes: [{id: rope, items: [{item: rope, count: 2, cell: [0, 0]}], next: lesson}]
  - {id: lesson, type: teach, prompt: "Press {throw}.", actions: [throw], remember: can_throw, next: shy}
  - {id: shy, type: checkpoint, keep: [coin], tries: tries, fails: 0.3, minutes: 1}
cards:
  - id: busk
    title: Sing
    tags: [work, noisy]
    formerly: sing
    sticky: true
    cooldown: 1
    minutes: 2
    weight: 1 + abs(trust)
    do: ["coin += random(1, 3)", progress(prizes) += 1, {await: juggle}]
    text: "{one of: Gulls | Rooks} watch {name}, {if coin > 7: rich | poor} and {level(trust)}."
    data: {sound: fiddle, loud: true, pitch: [440, -1, 0.5, null]}
  - id: wrestle
    sticky: true
    when: place in [gate, ring] and (since(#work) < 3 or chance(0.5))
    needs: wealth > coin
    check:
      test: trust
      narrow: 2
      success: {text: "He falls, and {mara.likes} is served.", do: progress(prizes) += 2}
      failure: {do: "startled = true; place = camp"}
  - id: haggle
    plays: 3
    priority: floor(coin / 9)
    choices:
      - {id: buy, label: Buy, needs: coin >= price, do: "coin -= 4; name = 'Mara'; met = coin > 1", data: {x: 1}}
      - id: dare
        outcomes: [{weight: 2, do: "coin = -min(coin, 2)"}, {id: thrown, when: turn > 9, end: thrown_out}]
  - {id: gossip, for: {who: character}, when: who.trust >= 1, text: "{who} talks."}
  - {id: refund, urgent: true, when: "chose(haggle, buy) and played(busk) % 2 == 1", next: busk}
  - {id: bleat, pile: barks, sticky: true, when: name != 'Mara' and not hard, text: The goat objects.}
  - {id: apple, pile: pocket, sticky: true, when: trust >= friendly or chose(dare), do: coin += 1}
endings:
  - {id: thrown_out, bad: true, text: Out you go., window: [5, 50]}
  - {id: rich, when: coin >= 60}
objectives: [{id: savings, text: Save up, progress: coin, target: 8}]
players:
  miser: {tags: {work: 2}, qualities: {coin: 1}, endings: {thrown_out: -9}, slips: 10%}
expect:
  - {ending: thrown_out, at_most: 90%}
  - {objective: savings, by_turn: 20, at_least: 10%}
  - {card: haggle, max_plays: 3}
  - {card: refund, never_before: haggle}
  - {name: No debts, always: coin >= 0}
allow: [{finding: unreachable, for: rich, reason: The fair is short.}]

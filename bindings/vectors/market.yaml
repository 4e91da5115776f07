title: Market day
qualities:
  coin: {start: 3, min: 0}
  nerve: {start: 2, min: 0, max: 9, levels: {timid: 0, bold: 5}}
  place: {values: [square, quay]}
  wet: false
  name: Ødegård
piles:
  main: {hand: 3}
  favours: {hand: 2, keep: true}
  weather: {auto: true}
  barks: {hand: 1}
cards:
  - id: busk
    title: Sing for {name}
    text: "You sing 🎵, and have {coin} coins."
    sticky: true
    tags: [work]
    data: {sound: fiddle, volume: 0.5, at: [1, 2], loopForever: true, fade_in: null}
    do: coin += 2
  - {id: nap, sticky: true, cooldown: 2, weight: 2}
  - {id: pie, sticky: true, needs: coin >= 5, do: coin -= 5, weight: 20}
  - id: haggle
    weight: 20
    choices:
      - {id: pay, label: Pay up, needs: coin >= 50, do: coin -= 50}
      - {id: beg, label: Beg, when: wet}
      - id: bluff
        label: Bluff
        data: {mood: sly}
        check:
          test: nerve
          broad: 4
          success: {do: coin += 3, text: It works.}
          failure: {do: nerve -= 1, text: It does not.}
      - {id: leave, label: Walk off}
  - id: dice
    sticky: true
    outcomes:
      - {id: won, weight: 1, do: coin += 4, data: {cheer: true}}
      - {id: lost, weight: 2, do: coin -= 1}
  - id: ferry
    when: place == quay and coin >= 20
    priority: 1
    choices: [{id: board, label: Board, end: across}, {id: leave, label: Stay}]
  - {id: ruin, when: nerve == 9, priority: 2, do: coin = 1 / (nerve - 9)}
  - {id: trap, when: nerve == 8, priority: 2, choices: [{id: out, label: Out, needs: coin < 0}]}
  - {id: rope, pile: favours}
  - {id: lamp, pile: favours}
  - {id: map, pile: favours}
  - {id: rain, pile: weather, when: not wet and turn >= 1, do: wet = true, text: It rains.}
  - {id: gull, pile: barks, sticky: true, text: A gull laughs.}
objectives:
  - {id: purse, text: Save ten coins, progress: coin, target: 10}
endings:
  - {id: across}

# The deck of ferry.v1.json. Players hold saves like that one, so neither file may change.
qualities:
  coin: 3
  rain: 0.5
  met: false
  name: Ishbel
  bank: {values: [near, far]}
piles:
  main: {keep: true, hand: 2, salience: order}
cards:
  - {id: greet, do: met = true, choices: [{id: bow, do: "name = 'Mara'; rain += 0.25"}]}
  - {id: busk, sticky: true, cooldown: 3, do: coin += 4}
  - id: ferry
    when: chose(greet, bow)
    choices:
      - {id: pay, needs: coin >= 6, do: coin -= 6; bank = far}
      - {id: bribe, needs: coin >= 60}
  - {id: wait, sticky: true}
objectives:
  - {id: fare, progress: coin, target: 6}
endings:
  - {id: across, when: bank == far}

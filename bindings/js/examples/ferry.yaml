qualities: {coin: 3}
cards:
  - {id: busk, title: Sing for coins, sticky: true, do: coin += 2, text: 'You have {coin} coins.'}
  - id: ferry
    title: Hail the ferry
    when: coin >= 6
    priority: 1
    choices: [{id: pay, label: Pay the ferryman, end: across}]
endings: [{id: across}]

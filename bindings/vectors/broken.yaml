qualities: {coin: 3}
cards:
  - {id: busk, do: coins += 1}

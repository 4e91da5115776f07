# The market after an edit, for a save to be opened in.
qualities:
  gold: {start: 3, formerly: coin}
cards:
  - {id: sing, formerly: busk, sticky: true, do: gold += 1}

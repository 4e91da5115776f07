# Names that are awkward in some language, for the constants of `storydeck codegen`.
qualities: {coin: 0, Coin_: 0, qualities: 0, to_string: 0, монета: 0}
entities: {mara: {type: character, name: Mara, trust: 0}}
types:
  song:
    like: sequence
    fields:
      key: code
      verses: {rows: {bar: {kind: number, role: start}, words: text}}
  type: {fields: {unfilled: text}}
  self: {}
  id: {}
  fields: {fields: {fields: text}}
  song_field_key: {}
cards:
  - {id: ferry, do: [{await: fade}], end: across}
  - {id: a-b}
  - {id: a_b}
  - {id: 1st}
  - {id: cards}
  - {id: __proto__}
  - {id: café}
  - {id: 🦉}
  - {id: '"*/??/\'}
  - {id: shanty, type: song}
objectives: [{id: rich, progress: coin, target: 9}]
endings: [{id: across}]

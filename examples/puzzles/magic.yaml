# B has 4 life, and A seems to have only 3 damage. Can A win in this main phase?
game: magic
players:
  A:
    hand:
      - {id: spark, card: Stray Spark}
      - {id: damp, card: Creeping Damp}
      - {id: land, card: Swamp}
    battlefield:
      - Mountain
      - Kettle Springs
      - Swamp
      - {id: snuffer, card: Candle Snuffer}
      - {id: slinger, card: Slag Slinger}
  B:
    life: 4
    battlefield:
      - {id: ox, card: Millpond Ox}
      - {id: runner, card: Soot Runner}

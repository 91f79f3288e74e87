# A discard, a scry, a coin and a trigger.
position:
  game: magic
  players:
    A:
      hand: [Sift the Mail, Rummage Sale, Lucky Rivet]
      battlefield: [Kettle Springs, Swamp, Candle Snuffer, Soot Runner]
      library: [Plains, Island, Forest]
    B:
      hand: [Creeping Damp, Forest, Island]
      battlefield: [Swamp]
counts: [5, 15, 22, 56, 140, 249, 359]  # from depth 1
by_move:  # at the last depth
  "pass": 69
  "cast lucky-rivet": 39
  "cast rummage-sale -> [A]": 46
  "cast rummage-sale -> [B]": 56
  "cast sift-the-mail": 149

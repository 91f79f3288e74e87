# A Magic position on the starter cards, so it needs no card file:
#
#   legalplay plays examples/magic.yaml
#
# Only `game` and `players` are required.
game: magic
active: A      # whose turn it is
priority: A    # who may act
phase: main1
players:
  A:
    life: 14
    hand:
      # An object is a card's name, or a mapping that gives it an id and a state.
      - {id: spark, card: Stray Spark}           # one target
      - {id: coals, card: Scatter Coals}         # divided damage
      - {id: furnace, card: Open the Furnace}    # X, as far as the mana reaches
      - {id: blast, card: Bellows Blast}         # with kicker or without
      - {id: temper, card: Tinker's Temper}      # two modes
      - Forest
    battlefield:
      - 3 Mountain
      - Kettle Springs
      - {id: gatherer, card: Moss Gatherer}
      - {id: badger, card: Bramble Badger}
      - {id: pitchfork, card: Borrowed Pitchfork}
    graveyard:
      - {id: notes, card: Marginal Notes}        # flashback, but one mana too dear
    library: [5 Mountain]                        # top first
  B:
    life: 9
    hand:
      - {id: refusal, card: Polite Refusal}      # B's answers, which `legalplay threats` finds
      - {id: ebb, card: Ebb Away}
      - {id: curtain, card: Step Behind the Curtain}
    battlefield:
      - 2 Island
      - 2 Plains
      - {id: sentry, card: Hedgerow Sentry, tapped: true}
      - {id: drake, card: Weathervane Drake}     # ward does not forbid targeting it
      - {id: paladin, card: Rainslick Paladin}   # protection from red does
      - {id: lynx, card: Fernshade Lynx}         # and so does hexproof
    library: [5 Island]

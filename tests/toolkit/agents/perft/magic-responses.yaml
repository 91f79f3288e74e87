# Targets, modes, ward, counterspells and a blink.
position:
  game: magic
  players:
    A:
      hand: [Stray Spark, Scatter Coals, Tinker's Temper, Forest]
      battlefield: [4 Mountain, Bramble Badger, Borrowed Pitchfork]
    B:
      life: 2
      hand: [Polite Refusal, Step Behind the Curtain]
      battlefield: [2 Island, 2 Plains, Hedgerow Sentry, Weathervane Drake]
counts: [22, 140, 335, 791]  # from depth 1
by_move:  # at the last depth
  "pass": 40
  "activate borrowed-pitchfork ability=1 -> [bramble-badger]": 27
  "land forest": 216
  "cast scatter-coals -> [bramble-badger:3]": 30
  "cast scatter-coals -> [hedgerow-sentry:3]": 30
  "cast scatter-coals -> [weathervane-drake:3]": 9
  "cast scatter-coals -> [bramble-badger:1, hedgerow-sentry:2]": 30
  "cast scatter-coals -> [bramble-badger:2, hedgerow-sentry:1]": 30
  "cast scatter-coals -> [bramble-badger:1, weathervane-drake:2]": 9
  "cast scatter-coals -> [bramble-badger:2, weathervane-drake:1]": 9
  "cast scatter-coals -> [hedgerow-sentry:1, weathervane-drake:2]": 9
  "cast scatter-coals -> [hedgerow-sentry:2, weathervane-drake:1]": 9
  "cast scatter-coals -> [bramble-badger:1, hedgerow-sentry:1, weathervane-drake:1]": 9
  "cast stray-spark -> [A]": 62
  "cast stray-spark -> [B]": 45
  "cast stray-spark -> [bramble-badger]": 54
  "cast stray-spark -> [hedgerow-sentry]": 55
  "cast stray-spark -> [weathervane-drake]": 18
  "cast tinkers-temper modes=1 -> [bramble-badger]": 30
  "cast tinkers-temper modes=1 -> [hedgerow-sentry]": 30
  "cast tinkers-temper modes=1 -> [weathervane-drake]": 9
  "cast tinkers-temper modes=2 -> [borrowed-pitchfork]": 31

# Users, X, a distribution, modes and a negation.
position:
  game: naruto
  phase: eoj
  battles: [[a1, b1]]
  players:
    A:
      turn_marker: 4
      hand: [Rising Kiln, Hail of Pebbles, Turning Wind]
      battlefield: [{card: Hotaru Ashgrove, team: a1}, {card: Sayo Kitewright, team: a1, injured: true}]
      chakra: [Festival Lanterns, Firm Footing, Fork in the Trail, Morning Briefing]
      deck: [2 Firm Footing]
    B:
      turn_marker: 4
      hand: [Dousing Palm, Reed Screen]
      battlefield: [{card: Goro Millstone, team: b1}, {card: Minoru Reedwater, team: b1}]
      chakra: [Waterfall Drills, Forged Orders]
counts: [22, 129, 1028, 1913]  # from depth 1
by_move:  # at the last depth
  "pass": 88
  "jutsu hail-of-pebbles user=hotaru-ashgrove -> [goro-millstone:3]": 106
  "jutsu hail-of-pebbles user=hotaru-ashgrove -> [minoru-reedwater:3]": 106
  "jutsu hail-of-pebbles user=hotaru-ashgrove -> [goro-millstone:1, minoru-reedwater:2]": 106
  "jutsu hail-of-pebbles user=hotaru-ashgrove -> [goro-millstone:2, minoru-reedwater:1]": 106
  "jutsu hail-of-pebbles user=sayo-kitewright -> [goro-millstone:3]": 106
  "jutsu hail-of-pebbles user=sayo-kitewright -> [minoru-reedwater:3]": 106
  "jutsu hail-of-pebbles user=sayo-kitewright -> [goro-millstone:1, minoru-reedwater:2]": 106
  "jutsu hail-of-pebbles user=sayo-kitewright -> [goro-millstone:2, minoru-reedwater:1]": 106
  "jutsu rising-kiln user=hotaru-ashgrove x=1 -> [minoru-reedwater]": 103
  "jutsu rising-kiln user=hotaru-ashgrove x=2 -> [goro-millstone]": 7
  "jutsu rising-kiln user=hotaru-ashgrove x=2 -> [minoru-reedwater]": 7
  "jutsu rising-kiln user=hotaru-ashgrove x=3 -> [goro-millstone]": 6
  "jutsu rising-kiln user=hotaru-ashgrove x=3 -> [minoru-reedwater]": 6
  "jutsu turning-wind user=hotaru-ashgrove modes=1 -> [goro-millstone]": 106
  "jutsu turning-wind user=hotaru-ashgrove modes=1 -> [minoru-reedwater]": 106
  "jutsu turning-wind user=sayo-kitewright modes=1 -> [goro-millstone]": 106
  "jutsu turning-wind user=sayo-kitewright modes=1 -> [minoru-reedwater]": 106
  "jutsu turning-wind user=hotaru-ashgrove modes=2 -> [sayo-kitewright]": 106
  "jutsu turning-wind user=sayo-kitewright modes=2 -> [sayo-kitewright]": 106
  "jutsu turning-wind user=hotaru-ashgrove modes=3": 106
  "jutsu turning-wind user=sayo-kitewright modes=3": 106

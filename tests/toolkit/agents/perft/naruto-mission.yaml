# Deploying, charging, both kinds of trigger, a choice and a Counter Mission.
position:
  game: naruto
  players:
    A:
      turn_marker: 3
      hand: [Akane Needlepoint, Ren Afterthought, Fork in the Trail, Cinder Flick]
      village: [Teahouse Keeper]
      chakra: [Reed Screen]
      deck: [Undertow, Old Nagi]
    B:
      turn_marker: 3
      hand: [Forged Orders, Turning Wind]
      village: [Goro Millstone]
counts: [9, 35, 98, 207, 331, 485]  # from depth 1
by_move:  # at the last depth
  "pass": 0
  "deploy akane-needlepoint": 11
  "charge akane-needlepoint": 107
  "charge cinder-flick": 107
  "mission fork-in-the-trail modes=2": 24
  "charge fork-in-the-trail": 64
  "deploy ren-afterthought": 60
  "charge ren-afterthought": 72
  "activate teahouse-keeper ability=1": 40

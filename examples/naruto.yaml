# An Exchange of Jutsu on the starter cards, so it needs no card file:
#
#   legalplay plays examples/naruto.yaml
#
# Only `game` and `players` are required.
game: naruto
active: A      # the Attacker
priority: A    # who may act
phase: eoj
battles: [[a1, b1]]   # attacking Team, blocking Team
players:
  A:
    turn_marker: 4
    hand:
      - {id: flick, card: Cinder Flick}          # only a Fire Ninja can use it
      - {id: kiln, card: Rising Kiln}            # X limits the target
      - {id: hail, card: Hail of Pebbles}        # 3 coins to distribute
      - {id: wind, card: Turning Wind}           # three modes
      - {id: oath, card: Thunderhead Oath}       # one Lightning Chakra short
    battlefield:
      # A Team's first Ninja is its Head.
      - {id: hotaru, card: Hotaru Ashgrove (Kindled), team: a1}   # her Jutsus cost 1 less
      - {id: raiden, card: Raiden Bellringer, team: a1, injured: true}   # his effect is Valid
    village:
      - {id: sayo, card: Sayo Kitewright}        # Stand-By: she can heal, but not use a Jutsu
    chakra: [Festival Lanterns, Morning Briefing, Firm Footing, Fork in the Trail]   # Fire, Lightning, Earth, Wind
    deck: [5 Firm Footing]                       # top first
  B:
    turn_marker: 4
    hand:
      - {id: palm, card: Dousing Palm}           # B's answers, which `legalplay threats` finds
      - {id: screen, card: Reed Screen}
      - {id: home, card: Long Way Home}
    battlefield:
      - {id: tetsu, card: Tetsu Tollkeeper, team: b1}     # A's Jutsus cost 1 more
      - {id: minoru, card: Minoru Reedwater, team: b1}
      - {id: kasumi, card: Kasumi Fogwalker, team: b1}    # A's Jutsus cannot target her
    chakra: [Waterfall Drills, Forged Orders]    # Water, Wind
    deck: [5 Firm Footing]

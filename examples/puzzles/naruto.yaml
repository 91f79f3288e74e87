# A's Team is losing this battle, and B holds a Jutsu that negates. What is A's best exchange?
game: naruto
phase: eoj
battles: [[a1, b1]]
players:
  A:
    turn_marker: 4
    hand:
      - {id: flick, card: Cinder Flick}
      - {id: trip, card: Courteous Trip}
      - {id: kiln, card: Rising Kiln}
    battlefield:
      - {id: hotaru, card: Hotaru Ashgrove, team: a1}
      - {id: sayo, card: Sayo Kitewright, team: a1}
    chakra: [Festival Lanterns, Burnt Offering, Firm Footing, Morning Briefing]
    deck: [5 Firm Footing]
  B:
    turn_marker: 4
    hand:
      - {id: palm, card: Dousing Palm}
    battlefield:
      - {id: goro, card: Goro Millstone, team: b1}
      - {id: minoru, card: Minoru Reedwater, team: b1}
    chakra: [Waterfall Drills, Forged Orders]
    deck: [5 Firm Footing]

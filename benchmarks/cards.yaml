# Invented cards whose plays are many or coupled. The workloads use them beside the starter cards.
cards:
  - {name: Six Bells, cost: 3BB, type: Sorcery, text: Tap six target creatures.}
  - {name: Lull, cost: W, type: Instant, text: Tap any number of target creatures.}
  - name: Wildfire Toll
    cost: XR
    type: Sorcery
    text: |
      This spell costs {1} more to cast for each target beyond the first.
      ~ deals X damage to each of any number of targets.
  - {name: Weighing Day, cost: B, type: Sorcery, text: Destroy any number of target creatures with total mana value 9 or less.}
  - {name: Change of Watch, cost: B, type: Sorcery, text: Tap up to two target creatures. Untap up to two other target creatures.}
  - {name: Badger Chief, cost: 2G, type: Creature — Badger, pt: 2/2, text: Other Badger creatures you control get +1/+1.}
  - {name: Plain Banner, cost: 2WW, type: Artifact}
  - name: Blood Ledger
    cost: B
    type: Sorcery
    text: |
      As an additional cost to cast this spell, pay X life.
      Target creature gets -X/-0 until end of turn.

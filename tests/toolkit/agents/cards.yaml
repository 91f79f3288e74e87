# Invented cards that raise each kind of decision.
cards:
  - {name: Sift the Mail, cost: U, type: Instant, text: Scry 3.}
  - {name: Rummage Sale, cost: B, type: Instant, text: Target player discards two cards.}
  - {name: Lucky Rivet, cost: R, type: Instant, text: "Flip a coin. If you win the flip, you gain 4 life."}
  - {name: Fetch the Ladder, cost: G, type: Instant, text: "Search your library for a land card, put it into your hand, then shuffle."}
  - {name: Borrowed Hour, cost: U, type: Instant, text: You may cast an instant spell from your hand without paying its mana cost.}
  - {name: Muttered Riddle, cost: U, type: Instant, text: "Draw a card. Then gyre and gimble in the wabe."}
  - {name: Murky Errand, cost: U, type: Instant, text: Draw a card for target slithy tove.}
  - {name: Crowd of Moths, cost: XW, type: Instant, text: Create X 1/1 white Insect creature tokens.}
  - {name: Pick a Tribe, cost: G, type: Instant, text: "Choose a creature type. Creatures of the chosen type get +1/+1 until end of turn."}
  - {name: Masked Heron, cost: 4U, type: Creature — Bird, pt: 3/4, text: "Morph {1}{U}"}
  - {name: Hooded Stoat, cost: 2G, type: Creature — Weasel, pt: 4/1, text: "Morph {G}"}
  - {name: Cloaked Vole, cost: 2G, type: Creature — Rat, pt: 1/1, text: "Disguise {G}"}
  - {name: Riddling Doorman, cost: U, type: Creature — Sphinx, pt: 1/1, text: "When ~ enters, tap target slithy tove."}
  - name: Ren Afterthought
    type: Ninja
    symbols: Wind
    cost: 0/0
    healthy: 1/1
    injured: 0/0
    text: When this Ninja is put in play, you can pay 1 Chakra. In that case, draw 1 card.
  - {name: Pocket Search, cost: B, type: Sorcery, text: "Target opponent reveals their hand. You choose a nonland card from it. That player discards that card."}
  - {name: Name the Guest, cost: B, type: Sorcery, text: "Choose a card name. Target player reveals their hand and discards all cards with that name."}
  - {name: Stir the Pot, cost: U, type: Instant, text: Target player shuffles their library.}
  - {name: Idle Bangle, cost: 1, type: Artifact — Equipment, text: "Equipped creature gets +1/+0.\nEquip {0}"}
  - {name: Toll Imp, cost: R, type: Creature — Imp, pt: 1/1, text: "Whenever a player casts a spell, ~ deals 2 damage to that player."}
  - {name: Plain Refusal, cost: UU, type: Instant, text: Counter target spell.}
  - {name: Plain Spark, cost: R, type: Instant, text: ~ deals 3 damage to any target.}
  - {name: Plain Growth, cost: G, type: Instant, text: Target creature gets +3/+3 until end of turn.}
  - {name: Plain Ox, cost: 1G, type: Creature — Ox, pt: 2/2}
  - {name: Great Ox, cost: 3GG, type: Creature — Ox, pt: 5/5}

# The cards that come with legalplay: the basic lands, and invented cards that show what it reads.
# Your own cards can be written the same way. `~` is the card's name, and a cost needs no braces.
set: lps
cards:
  # Lands
  - {name: Plains, type: Basic Land — Plains, rarity: common}
  - {name: Island, type: Basic Land — Island, rarity: common}
  - {name: Swamp, type: Basic Land — Swamp, rarity: common}
  - {name: Mountain, type: Basic Land — Mountain, rarity: common}
  - {name: Forest, type: Basic Land — Forest, rarity: common}
  - {name: Kettle Springs, type: Land — Island Mountain, rarity: rare}
  - name: Beekeeper's Meadow
    type: Land
    text: |
      ~ enters tapped.
      {T}: Add {G} or {W}.
    rarity: common
  - name: Eelgrass Fen
    type: Land
    text: |
      {T}: Add {C}.
      {T}, Pay 1 life: Add {U} or {B}.
    rarity: uncommon

  # White
  - {name: Hedgerow Sentry, cost: 1W, type: Creature — Human Soldier, pt: 2/2, text: Vigilance, rarity: common}
  - name: Rainslick Paladin
    cost: 1WW
    type: Creature — Human Knight
    pt: 2/3
    text: Protection from red
    rarity: uncommon
  - name: Tollbridge Clerk
    cost: 2W
    type: Creature — Human Advisor
    pt: 1/3
    text: Instant and sorcery spells your opponents cast cost {1} more to cast.
    rarity: rare
  - name: Lanternlight Constable
    cost: 2W
    type: Creature — Human Soldier
    pt: 1/2
    text: "{1}{W}, {T}: Tap target artifact or creature."
    rarity: common
  - name: Step Behind the Curtain
    cost: 1W
    type: Instant
    text: Exile target creature you control, then return it to the battlefield under its owner's control. You gain 1 life.
    rarity: common
  - name: Village Verdict
    cost: 4W
    type: Instant
    text: |
      Convoke
      Exile target creature with power 3 or greater.
    rarity: uncommon
  - name: Harvest Pennant
    cost: 2WW
    type: Enchantment
    text: Creatures you control get +1/+1 and have vigilance.
    rarity: rare

  # Blue
  - {name: Weathervane Drake, cost: 3U, type: Creature — Drake, pt: 3/2, text: "Flying\nWard {2}", rarity: uncommon}
  - name: Thrifty Apprentice
    cost: 1U
    type: Creature — Human Wizard
    pt: 1/1
    text: Sorcery spells you cast cost {1} less to cast.
    rarity: uncommon
  - name: Ferry Pilot
    cost: 3U
    type: Creature — Merfolk Rogue
    pt: 2/2
    text: When ~ enters, return target tapped creature an opponent controls to its owner's hand.
    rarity: common
  - {name: Polite Refusal, cost: 1UU, type: Instant, text: Counter target spell. You gain 1 life., rarity: uncommon}
  - name: Ebb Away
    cost: U
    type: Instant
    text: Return target creature with mana value 4 or less to its owner's hand.
    rarity: common
  - name: Marginal Notes
    cost: 2U
    type: Sorcery
    text: |
      Target player draws two cards.
      Flashback {5}{U}
    rarity: common
  - name: Harbormaster's Orders
    cost: 2UU
    type: Instant
    text: |
      Choose two —
      • Counter target noncreature spell.
      • Return target nonland permanent to its owner's hand.
      • Tap up to two target creatures.
      • Draw a card.
    rarity: rare

  # Black
  - {name: Ditch Adder, cost: 1B, type: Creature — Snake, pt: 1/2, text: Deathtouch, rarity: common}
  - name: Candle Snuffer
    cost: 2B
    type: Creature — Zombie Cleric
    pt: 2/2
    text: Whenever another creature you control dies, target opponent loses 1 life.
    rarity: uncommon
  - name: Last Appointment
    cost: 2B
    type: Instant
    text: Destroy target nonblack creature with toughness 5 or less.
    rarity: common
  - name: Creeping Damp
    cost: B
    type: Instant
    text: Target creature gets -2/-1 until end of turn.
    rarity: common
  - name: Grim Barter
    cost: 1B
    type: Sorcery
    text: |
      As an additional cost to cast this spell, sacrifice a creature.
      Return up to two target creature cards from your graveyard to your hand.
    rarity: uncommon

  # Red
  - {name: Soot Runner, cost: 1R, type: Creature — Imp, pt: 2/1, text: Haste, rarity: common}
  - name: Slag Slinger
    cost: 2R
    type: Creature — Goblin Shaman
    pt: 1/1
    text: "{R}, {T}: ~ deals 1 damage to any target."
    rarity: uncommon
  - {name: Stray Spark, cost: R, type: Instant, text: ~ deals 2 damage to any target., rarity: common}
  - {name: Open the Furnace, cost: XRR, type: Instant, text: ~ deals X damage to any target., rarity: uncommon}
  - name: Scatter Coals
    cost: 1RR
    type: Instant
    text: ~ deals 3 damage divided as you choose among one, two, or three target creatures.
    rarity: uncommon
  - name: Hail of Rivets
    cost: X1RR
    type: Sorcery
    text: ~ deals X damage divided as you choose among any number of targets.
    rarity: rare
  - name: Bellows Blast
    cost: 1R
    type: Instant
    text: |
      Kicker {2}
      ~ deals 2 damage to target creature. If this spell was kicked, it deals 5 damage instead.
    rarity: common
  - name: Tinker's Temper
    cost: 2R
    type: Instant
    text: |
      Choose one —
      • ~ deals 3 damage to target creature or planeswalker.
      • Destroy target artifact.
    rarity: common
  - name: Odrun, Kiln Keeper
    cost: 2RR
    type: Legendary Planeswalker — Odrun
    loyalty: 3
    text: |
      +1: ~ deals 1 damage to target player.
      −2: ~ deals 3 damage to target creature.
      −6: Destroy up to three target lands.
    rarity: mythic

  # Green
  - {name: Bramble Badger, cost: 1G, type: Creature — Badger, pt: 2/2, rarity: common}
  - {name: Millpond Ox, cost: 3GG, type: Creature — Ox, pt: 5/5, text: Trample, rarity: common}
  - {name: Fernshade Lynx, cost: 2G, type: Creature — Cat, pt: 3/1, text: Hexproof, rarity: uncommon}
  - {name: Moss Gatherer, cost: G, type: Creature — Elf Druid, pt: 0/2, text: "{T}: Add {G}.", rarity: common}
  - name: Prism Beetle
    cost: 1G
    type: Creature — Insect
    pt: 1/1
    text: "{T}: Add one mana of any color."
    rarity: uncommon
  - name: Sudden Bark
    cost: 1G
    type: Instant
    text: Target creature you control gets +1/+3 and gains hexproof until end of turn.
    rarity: common
  - name: Barnyard Scuffle
    cost: 1G
    type: Sorcery
    text: Target creature you control fights target creature an opponent controls.
    rarity: common
  - name: Ivy Mantle
    cost: 1G
    type: Enchantment — Aura
    text: |
      Enchant creature
      Enchanted creature gets +2/+1 and has reach.
    rarity: common

  # Colourless
  - name: Borrowed Pitchfork
    cost: 1
    type: Artifact — Equipment
    text: |
      Equipped creature gets +2/+0 and has menace.
      Equip {2}
    rarity: uncommon
  - {name: Tin Lodestar, cost: 3, type: Artifact, text: "{T}: Add {C}{C}.", rarity: uncommon}

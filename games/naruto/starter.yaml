# Invented Naruto CCG cards that come with legalplay and show what it reads. Your own cards can be written the same way.
# A Jutsu's cost is its Chakra: E Earth, F Fire, L Lightning, W Water, N Wind. Other cards cost "Entrance/Hand".
set: lpn
cards:
  # Ninjas
  - {name: Hotaru Ashgrove, type: Ninja, symbols: Fire, cost: 0/0, healthy: 2/0, injured: 1/0, characteristics: "Leaf, Genin, Female, Growth", attributes: Flame, rarity: common}
  - {name: Minoru Reedwater, type: Ninja, symbols: Water, cost: 1/0, healthy: 2/1, injured: 1/1, characteristics: "Mist, Genin, Male", attributes: Weapon, rarity: common}
  - {name: Goro Millstone, type: Ninja, symbols: Earth, cost: 2/0, healthy: 4/0, injured: 2/0, characteristics: "Stone, Chunin, Male", attributes: Taijutsu, rarity: common}
  - name: Hotaru Ashgrove (Kindled)
    type: Ninja
    symbols: Fire
    cost: 3/1
    healthy: 4/2
    injured: 2/1
    characteristics: "Leaf, Chunin, Female, Growth, Name: Hotaru Ashgrove"
    attributes: Flame
    text: |
      [BANKED EMBERS]
      The cost of Jutsu cards used by this Ninja is reduced by (1).
    rarity: uncommon
  - name: Sayo Kitewright
    type: Ninja
    symbols: Wind
    cost: 1/0
    healthy: 1/2
    injured: 0/1
    characteristics: "Sand, Genin, Female, Mental Power: 2"
    attributes: Medical
    text: |
      [FIELD DRESSING]
      [Mission | EOJ] (Wind): Heal target injured Ninja you control.
    rarity: common
  - name: Raiden Bellringer
    type: Ninja
    symbols: Lightning
    cost: 4/1
    healthy: 5/2
    injured: 3/1
    characteristics: "Cloud, Jonin, Male"
    attributes: Ninjutsu
    text: |
      [SECOND PEAL]
      [Valid | EOJ] (1): This Ninja gets +2/+0 during this turn.
    rarity: uncommon
  - name: Kasumi Fogwalker
    type: Ninja
    symbols: Water
    cost: 3/0
    healthy: 3/2
    injured: 1/1
    characteristics: "Mist, Anbu, Female, Ambush"
    attributes: Genjutsu
    text: |
      [NOWHERE IN PARTICULAR]
      This Ninja cannot be the target of your opponent's Jutsu cards.
    rarity: rare
  - name: Tetsu Tollkeeper
    type: Ninja
    symbols: Earth
    cost: 4/1
    healthy: 4/3
    injured: 2/2
    characteristics: "Stone, Jonin, Male"
    attributes: Weapon
    text: |
      [BRIDGE FEE]
      Your opponent's Jutsu cards cost (1) more to play.
    rarity: rare
  - name: Pip Errandrunner
    type: Ninja
    symbols: Lightning
    cost: 0/0
    healthy: 1/0
    injured: 0/0
    characteristics: "Leaf, Ninja Academy Student, Male"
    text: |
      [LAST ERRAND]
      [Mission] Discard this Ninja: Draw 2 cards.
    rarity: common
  - name: Akane Needlepoint
    type: Ninja
    symbols: Fire
    cost: 3/1
    healthy: 3/2
    injured: 1/1
    characteristics: "Leaf, Special Jonin, Female"
    attributes: Weapon
    text: |
      [FIRST STITCH]
      When this Ninja is put in play, place a -1/-1 coin on target Ninja your opponent controls.
    rarity: uncommon
  - name: Old Nagi
    type: Ninja
    symbols: Water/Wind
    cost: 5/1
    healthy: 5/4
    injured: 3/3
    characteristics: "Mist, Satoosa, Male, Mental Power: 3"
    attributes: Ninjutsu
    text: |
      [STEADY TILLER]
      Valid: Other Ninjas you control get +1/+0.
    rarity: rare
  - name: Fumi Inkstone
    type: Ninja
    symbols: Earth
    cost: 2/0
    healthy: 1/3
    injured: 0/2
    characteristics: "Sand, Chunin, Female, Mental Power: 3"
    attributes: Mind
    text: |
      [MEASURED STROKE]
      [EOJ] (X): Target opposing Ninja with an Entrance cost of X gets -2/-0 during this turn.
    rarity: uncommon
  - name: Hotaru Ashgrove & Minoru Reedwater
    type: Ninja
    symbols: Fire/Water
    cost: 3/1
    healthy: 5/2
    injured: 3/1
    characteristics: "Leaf, Mist, Genin, Male, Female, Platoon"
    attributes: Flame, Weapon
    rarity: rare
  - name: Goro Millstone & Sayo Kitewright
    type: Ninja
    symbols: Earth/Wind
    cost: 4/1
    healthy: 7/4
    injured: 4/2
    characteristics: "Stone, Sand, Chunin, Squad"
    attributes: Taijutsu, Medical
    rarity: rare

  # Clients
  - name: Teahouse Keeper
    type: Client
    symbols: Water
    cost: 1/0
    characteristics: Female
    text: |
      [Attacker | Mission] (1): Draw 1 card. Then, discard 1 card.
    rarity: common
  - name: Caravan Master
    type: Client
    symbols: Wind
    cost: 2/0
    characteristics: Male
    text: |
      Your "Genin" Ninjas get +1/+0.
    rarity: uncommon

  # Missions
  - {name: Morning Briefing, type: Mission, symbols: Lightning, cost: 2/1, text: "Effect: Draw 2 cards. Then, move 1 card in your hand to the bottom of your Deck.", rarity: common}
  - name: Waterfall Drills
    type: Mission
    symbols: Water
    cost: 1/0
    text: |
      Target: 1 "Genin" Ninja you control
      Effect: Place a +1/+1 coin on the target.
    rarity: common
  - name: Washed-Out Road
    type: Mission
    symbols: Earth
    cost: 2/0
    text: |
      Counter
      Target: 1 of your opponent's Ninjas with an Entrance cost of 3 or less
      Effect: The target cannot be sent out to Battle during this turn.
    rarity: common
  - name: Forged Orders
    type: Mission
    symbols: Wind
    cost: 3/1
    text: |
      Counter
      Target: 1 Mission
      Effect: Negate the target. Then, your opponent draws 1 card.
    rarity: uncommon
  - name: Festival Lanterns
    type: Mission
    symbols: Fire
    cost: 2/0
    text: |
      Permanent (2)
      Effect: Your Fire Ninjas get +1/+1.
    rarity: uncommon
  - name: Fork in the Trail
    type: Mission
    symbols: Wind
    cost: 3/0
    text: |
      Effect: Choose and apply 1 of the following:
      1) Heal target injured Ninja.
      2) Move the top 2 cards of your Deck to your Chakra area.
    rarity: uncommon

  # Jutsus
  - {name: Firm Footing, type: Jutsu, symbols: Earth, cost: 1, text: "Effect: The user gets +1/+2 during this turn.", rarity: common}
  - name: Cinder Flick
    type: Jutsu
    symbols: Fire
    cost: F1
    text: |
      Requirements: Fire
      Target: 1 Ninja Battling against the user
      Effect: Give 1 Damage to the target.
    rarity: common
  - name: Rising Kiln
    type: Jutsu
    symbols: Fire
    cost: FX
    text: |
      Requirements: "Flame"
      Target: 1 Ninja opposing the user with an Entrance cost of X or less
      Effect: Discard the target.
    rarity: rare
  - name: Hail of Pebbles
    type: Jutsu
    symbols: Earth
    cost: E1
    text: |
      Target: Up to 3 Ninjas opposing the user
      Effect: Distribute 3 -1/-1 coins among the targets.
    rarity: uncommon
  - name: Forked Bolt Seal
    type: Jutsu
    symbols: Lightning
    cost: L2
    text: |
      Requirements: "Jonin" or higher Rank
      Target: 2 Ninjas in the same Team
      Effect: Give 1 Damage to the targets.
    rarity: rare
  - name: Turning Wind
    type: Jutsu
    symbols: Wind
    cost: N1
    text: |
      Effect: Do one of the following:
      1) Target Ninja opposing the user gets -2/-1 during this turn.
      2) Heal target injured Ninja.
      3) Draw 1 card.
    rarity: uncommon
  - name: Three Hand Signs
    type: Jutsu
    symbols: Lightning
    cost: 3
    text: |
      Requirements: "Ninjutsu" + Entrance cost of 4 or more
      Effect: Choose and apply 2 of the following:
      1) The user gets +2/+0 during this turn.
      2) Injure target Ninja opposing the user.
      3) Discard 1 of your opponent's Chakra.
    rarity: rare
  - name: Dousing Palm
    type: Jutsu
    symbols: Water
    cost: W1
    text: |
      Requirements: Water
      Target: 1 Jutsu with a total cost of 3 or less
      Effect: Negate the target.
    rarity: uncommon
  - name: Mistaken Seal
    type: Jutsu
    symbols: Water
    cost: W
    text: |
      Requirements: "Genjutsu" or "Mind"
      Target: 1 Jutsu
      Effect: Negate the target unless its owner discards 2 Chakra.
    rarity: rare
  - name: Reed Screen
    type: Jutsu
    symbols: Water
    cost: 1
    text: |
      Target: 1 Ninja in the user's Team
      Effect: The target cannot be the target of your opponent's Jutsu cards during this turn.
    rarity: common
  - name: Long Way Home
    type: Jutsu
    symbols: Wind
    cost: N1
    text: |
      Target: 1 Ninja on the Battlefield with an Entrance cost of 3 or less
      Effect: The target becomes a Stand-By Ninja.
    rarity: common
  - name: Undertow
    type: Jutsu
    symbols: Water
    cost: W or WW1
    text: |
      Target: 1 Ninja opposing the user
      Effect: The target gets -2/-0 during this turn. If the higher cost of this Jutsu was paid, move the target to its owner's hand.
    rarity: uncommon
  - name: Rolling Tremor
    type: Jutsu
    symbols: Earth
    cost: EE1
    text: |
      Requirements: Earth + Entrance cost of 2 or more
      Target: Every Ninja opposing the user
      Effect: The target gets -1/-1 during this turn.
      Expert ["Taijutsu"]: Injure the target.
    rarity: uncommon
  - name: Gathering Charge
    type: Jutsu
    symbols: Lightning
    cost: LX
    text: |
      Target: User
      Effect: The target gets +X/+1 during this turn.
    rarity: common
  - name: Shoulder to Shoulder
    type: Jutsu
    symbols: Earth
    cost: 3
    text: |
      Reduce this card's cost by (1) for each "Genin" Ninja you control.
      Target: Every Ninja in the user's Team
      Effect: The target gets +1/+1 during this turn.
    rarity: common
  - name: Burnt Offering
    type: Jutsu
    symbols: Fire
    cost: F
    text: |
      As an additional cost to play this card, discard 1 card in your hand.
      Target: 1 injured Ninja
      Effect: Give 1 Damage to the target.
    rarity: uncommon
  - name: Thunderhead Oath
    type: Jutsu
    symbols: Lightning
    cost: LL1
    text: |
      This Jutsu cannot be negated.
      Requirements: Raiden Bellringer or "Satoosa"
      Target: 1 Ninja opposing the user
      Effect: Give 2 Damage to the target. Then, injure the user.
    rarity: rare
  - name: Courteous Trip
    type: Jutsu
    symbols: Wind
    cost: 2
    text: |
      Requirements: "Female"
      Target: 1 "Male" Ninja opposing the user
      Effect: Injure the target.
    rarity: common
  - name: Willow Bark Salve
    type: Jutsu
    symbols: Wind
    cost: 1
    text: |
      Requirements: "Medical"
      Target: 1 injured Ninja you control
      Effect: Heal the target. In that case, it gets +1/+1 during this turn.
    rarity: common

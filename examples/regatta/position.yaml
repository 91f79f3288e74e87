game: regatta
players:
  A: {wind: 3, hand: [Whirlpool, Hailstorm, Barque], sea: [Dinghy]}
  B: {wind: 1, hand: [Dead Calm], sea: [{card: Sloop, leaks: 1}, Smuggler]}

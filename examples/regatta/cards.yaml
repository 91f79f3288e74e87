game: regatta
cards:
  - {name: Dinghy, type: boat, cost: 1, size: 1}
  - {name: Sloop, type: boat, cost: 2, size: 3}
  - {name: Smuggler, type: boat, cost: 2, size: 2, text: Fogbound}
  - {name: Barque, type: boat, cost: 4, size: 5}
  - {name: Whirlpool, type: gust, cost: 2, text: Sink target boat of size 2 or less.}
  - {name: Hailstorm, type: gust, cost: 1, text: Share X leaks among target boats.}
  - {name: Dead Calm, type: gust, cost: 1, text: Sink target gust.}

"""Deal a mid-game position. Turns are imitated, not played: hand costs, battles and effects are ignored."""

import random
from collections.abc import Sequence
from typing import Any

from ....model.cards import Card
from ..language.vocabulary import MOST_TEAMS, OPENING_HAND, TEAM_SIZE

EXCHANGES = 0.6  # the share of positions that are in the Exchange of Jutsu, once both sides have a Ninja
CHARGING = 0.7  # the chance a turn that a card is charged
INJURIES = 0.25
SENT_OUT = 0.8


def deal(first: Sequence[Card], second: Sequence[Card], turn: int, rng: random.Random) -> dict[str, Any]:
    """Return the position file, with cards in place of names, of the Attacker's Mission Phase or Exchange of Jutsu."""
    attacker, blocker = _Side(first, rng), _Side(second, rng)
    for marker in range(turn - 1):
        attacker.take_turn(marker)
        blocker.take_turn(marker)
    fighting = bool(attacker.ninjas and blocker.ninjas) and rng.random() < EXCHANGES
    if fighting:
        attacker.take_turn(turn - 1)
    else:
        attacker.draw()
    players = {"A": attacker.keys("a", turn - 1, fighting), "B": blocker.keys("b", turn - 1, fighting)}
    teams = [list(dict.fromkeys(ninja["team"] for ninja in keys["battlefield"])) for keys in players.values()]
    players["B"]["battlefield"], spare = _split(players["B"]["battlefield"], teams[1][: len(teams[0])])
    players["B"]["village"] += spare
    battles = [list(pair) for pair in zip(*teams, strict=False)]
    return {"game": "naruto", "phase": "eoj" if fighting else "mission", "players": players, "battles": battles}


def _split(ninjas: list[dict[str, Any]], teams: Sequence[str]) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """A Team with nobody to block stays in the Village."""
    return [n for n in ninjas if n["team"] in teams], [n for n in ninjas if n["team"] not in teams]


class _Side:
    def __init__(self, deck: Sequence[Card], rng: random.Random) -> None:
        self.rng = rng
        self.deck = rng.sample(deck, len(deck))
        self.hand, self.deck = self.deck[:OPENING_HAND], self.deck[OPENING_HAND:]
        self.ninjas: list[Card] = []
        self.chakra: list[Card] = []
        self.deployed = False

    def draw(self) -> None:
        self.hand += self.deck[:1]
        del self.deck[:1]
        self.deployed = False

    def take_turn(self, marker: int) -> None:
        self.draw()
        names = {ninja.name for ninja in self.ninjas}
        ready = [card for card in self.hand if card.faces[0].type_line == "ninja" and card.name not in names]
        ready = [card for card in ready if _entrance_cost(card) <= marker]
        if ready:
            self.ninjas.append(self.hand.pop(self.hand.index(max(ready, key=_entrance_cost))))
            self.deployed = True
        # Chakra comes from the Deck, standing in for all that hand costs, Missions and used Jutsus would supply.
        if self.rng.random() < CHARGING or self.deployed:
            self.chakra += self.deck[-1:]
            del self.deck[-1:]

    def keys(self, letter: str, marker: int, fighting: bool) -> dict[str, Any]:
        ninjas = [{"card": card, "injured": self.rng.random() < INJURIES} for card in self.ninjas]
        self.rng.shuffle(ninjas)
        wanted = 1 + sum(self.rng.random() < SENT_OUT for _ in ninjas[1:])
        sent = min(wanted, TEAM_SIZE * MOST_TEAMS) if fighting else 0
        return {
            "turn_marker": marker,
            "ninjas_deployed": int(self.deployed and letter == "a"),
            "hand": self.hand,
            "village": ninjas[sent:],
            "battlefield": [n | {"team": f"{letter}{i // TEAM_SIZE + 1}"} for i, n in enumerate(ninjas[:sent])],
            "chakra": self.chakra,
            "deck": self.deck,
        }


def _entrance_cost(card: Card) -> int:
    cost = card.faces[0].fields.get("entranceCost")
    return cost if isinstance(cost, int) else 0

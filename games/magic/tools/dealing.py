"""Deal a mid-game position. Turns are imitated, not played: colours, combat and abilities are ignored."""

import random
from collections.abc import Sequence
from typing import Any

from ....model.cards import Card
from ..language.compiled import FaceReading, read

OPENING_HAND = 7
OPENING_LANDS = range(2, 6)
MULLIGANS = 10
CREATURE_DEATHS = 0.15  # the chance a turn, which stands in for combat and removal
SPELL_USE = 0.35  # the chance a turn that an affordable instant or sorcery is cast
TAPPED_CREATURES = 0.25


def deal(first: Sequence[Card], second: Sequence[Card], turn: int, rng: random.Random) -> dict[str, Any]:
    """Return the position file, with cards in place of names, of the first player's main phase."""
    players = {"A": _Side(first, rng), "B": _Side(second, rng)}
    for _ in range(turn - 1):
        for side in players.values():
            side.take_turn()
    players["A"].draw()
    players["A"].play_land()
    return {"game": "magic", "players": {name: side.keys(name == "A", turn) for name, side in players.items()}}


def _front(card: Card) -> FaceReading:
    return read(card).faces[0]


def _is_land(card: Card) -> bool:
    return "land" in _front(card).types


class _Side:
    def __init__(self, deck: Sequence[Card], rng: random.Random) -> None:
        self.rng = rng
        for _ in range(MULLIGANS):
            self.library = rng.sample(deck, len(deck))
            if sum(map(_is_land, self.library[:OPENING_HAND])) in OPENING_LANDS:
                break
        self.hand, self.library = self.library[:OPENING_HAND], self.library[OPENING_HAND:]
        self.battlefield: list[Card] = []
        self.graveyard: list[Card] = []
        self.played_land = False

    def draw(self) -> None:
        self.hand += self.library[:1]
        del self.library[:1]

    def play_land(self) -> None:
        land = next(filter(_is_land, self.hand), None)
        self.played_land = land is not None
        if land is not None:
            self.hand.remove(land)
            self.battlefield.append(land)

    def take_turn(self) -> None:
        for card in list(self.battlefield):
            if "creature" in _front(card).types and self.rng.random() < CREATURE_DEATHS:
                self.battlefield.remove(card)
                self.graveyard.append(card)
        self.draw()
        self.play_land()
        mana = sum(map(_is_land, self.battlefield))
        for card in list(self.hand):
            cost = _front(card).cost
            if cost is not None and cost.mana_value() <= mana and (zone := self._destination(card)) is not None:
                mana -= cost.mana_value()
                self.hand.remove(card)
                zone.append(card)

    def _destination(self, card: Card) -> list[Card] | None:
        face = _front(card)
        # An Aura or a 0/0 needs choices to stay on the battlefield, so it is spent like a spell.
        if face.types & {"instant", "sorcery"} or "aura" in face.subtypes or face.toughness == 0:
            return self.graveyard if self.rng.random() < SPELL_USE else None
        return None if "legendary" in face.supertypes and card in self.battlefield else self.battlefield

    def keys(self, active: bool, turn: int) -> dict[str, Any]:
        def tapped(card: Card) -> bool:
            return not active and "creature" in _front(card).types and self.rng.random() < TAPPED_CREATURES

        return {
            "life": max(20 - sum(self.rng.randrange(3) for _ in range(turn - 1)), 1),
            "lands_played": int(active and self.played_land),
            "hand": self.hand,
            "battlefield": [{"card": card, "tapped": tapped(card)} for card in self.battlefield],
            "graveyard": self.graveyard,
            "library": self.library,
        }

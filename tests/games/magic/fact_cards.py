"""A card with the text under test, among a few invented others."""

from tests.games.magic.happening_cards import (
    Table,
)
from tests.games.magic.turn.playing import nodes
from tests.stories import reloaded

OTHERS = {
    "Dove": "Flying, protection from red\nSwampwalk",
    "Druid": "{T}: Add {G}.",
    "Cloak": ("Enchantment — Aura", "Enchant creature"),
    "Wake": ("Instant", "Untap target creature."),
    "Study": ("Instant", "Draw two cards."),
    "Taunt": ("Instant", "Goad target creature."),
    "Treat": ("Instant", "Create a Food token and a 1/1 green Elf creature token."),
    "Steal": ("Instant", "Gain control of target creature."),
    "Relic": ("Legendary Artifact", "", {"cost": "0"}),
    "Dear": ("Creature — Bear", "", {"cost": "1", "pt": "3/3"}),
}


def start(text, type="Creature — Bear", zone="battlefield", A=(), B=(), **keys):
    """A has a card with this text, whose id is `it`."""
    table = Table(It=(type, text), **OTHERS)
    mine = {"library": ["6 Dirt"]} | dict(A)
    mine[zone] = ["It", *mine.get(zone, ())]
    before = table(A=mine, B={"library": ["6 Dirt"]} | dict(B), **keys)
    assert reloaded(before, table.cards) == before
    return before


def later(before, turn, phase="main1", attacking=()):
    """Play idly to a step. Whoever can attack does, in the turns listed."""
    node = next(nodes(before))
    while (node.position.turn, node.position.phase, node.kind) != (turn, phase, "priority"):
        assert not node.unknown
        attacks = node.kind == "attack" and node.position.turn in attacking
        moves = node.plays if node.kind == "trigger" and node.plays else node.moves
        node = node.after(moves[moves.count - 1] if attacks else moves[0])
    return node.position

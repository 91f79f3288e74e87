"""What is carried from one board to the next, against the same worked out afresh, at every step of random games."""

import random

import pytest

import legalplay
from legalplay import agents
from legalplay.model.position import Position

from ....stories import position
from ..boards import NO_CARDS, card, creature, instant

SPELLS = [
    creature("ant", "Other creatures you control get +1/+1."),
    creature("bee", "~'s power and toughness are each equal to the number of cards in your hand.", "*/*"),
    creature("cat", "As long as it's your turn, ~ has first strike.\nUntapped creatures you control get +0/+1."),
    creature("doe", "{T}: Add {G}.\nCreatures with power 3 or greater have trample."),
    creature("eel", "Flash\n{1}: Put a +1/+1 counter on ~.\nCreatures with +1/+1 counters on them have flying."),
    creature("fox", "{T}: ~ deals 1 damage to any target.\nAttacking creatures you control get +1/+0."),
    creature("gnu", "~ gets +1/+1 for each creature card in your graveyard.\nWhen ~ dies, create a Treasure token."),
    card("hex", "Enchantment — Aura", "Enchant creature\nEnchanted creature loses all abilities.", "{G}"),
    card("ivy", "Enchantment — Aura", "Enchant creature\nYou control enchanted creature.", "{1}{G}"),
    card("jar", "Artifact", "Lands you control are 1/1 creatures that are still lands.", "{3}"),
    card("keg", "Artifact", "Instant spells cost {1} more to cast.\n{2}, Sacrifice ~: Draw a card.", "{2}"),
    card("log", "Enchantment", "Whenever you tap a land for mana, add one mana of any type that land produced.", "{3}"),
    instant("mist", "Target creature phases out.", "{G}"),
    instant("no", "Counter target spell.", "{G}{G}"),
    instant("oak", "Target creature gets +2/+2 until end of turn.\nFlashback {2}", "{G}"),
    instant("pit", "Exile target permanent.", "{2}{G}"),
]
LANDS = [card("grove", "Basic Land — Forest")] * 9


def dealt(rng):
    sides = {}
    for player in "AB":
        deck = [{"card": each["card"]} for each in rng.sample(SPELLS + LANDS, 20)]
        sides[player] = {"hand": deck[:7], "library": deck[7:], "battlefield": [{"card": LANDS[0]["card"]}] * 2}
    return position(NO_CARDS, **sides)


def facts(now):
    board = now.board
    objects = [(each.tags, each.values, each.form) for each in board.characteristics]
    tags = {tag: mask for tag, mask in board.tags.items() if mask}
    return objects, tags, board.uncertainties, board.rules, board.quiet, board.has_statics


@pytest.mark.parametrize("seed", range(8))
def test_a_carried_board_and_its_plays_equal_fresh_ones(seed):
    rng = random.Random(seed)
    node, idle = agents.start(dealt(rng), seed, until="game"), 0
    while not node.over and node.position.turn < 12:
        now = node.position
        fresh = Position(now.rulebook, now.pieces, now.state, now.clock)
        assert facts(now) == facts(fresh)
        if node.kind == "priority":
            plays = legalplay.plays(fresh)
            assert (list(node.plays), node.plays.unknown) == (list(plays), plays.unknown)
            if not now.rulebook.hints.may_have_play(now.board, now.roster.index[now.priority]):
                assert not plays
                assert not plays.unknown
                idle += 1
        node = node.after(node.random_move(rng))
    assert idle

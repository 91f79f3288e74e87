"""Real cards and real decks, sampled. Set LEGALPLAY_EVERY=1 to ask about every card."""

import os
import re
from itertools import cycle, pairwise

import pytest

import legalplay
from legalplay.games.magic.game import GAME

from ...stories import position
from .boards import enchantment

EVERY = int(os.environ.get("LEGALPLAY_EVERY", "150"))
LANDS = ["2 Plains", "2 Island", "2 Swamp", "2 Mountain", "2 Forest"]
HUSH = enchantment("hush", "All permanents lose all abilities except humming.")


def beside_ordinary_cards(cards, card, zones, *bystanders):
    sides = {}
    attaches = re.search("Aura|Equipment", card.faces[0].type_line)
    for player in "AB":
        elf = {"id": f"elf-{player}", "card": "Llanowar Elves"}
        side = {"hand": ["Shock", "Grizzly Bears"], "battlefield": [*LANDS, elf], "graveyard": ["Hill Giant"]}
        for zone in zones:
            host = {"attached_to": "elf-A"} if attaches and zone == "battlefield" else {}
            side[zone].append({"id": f"{zone}-{player}", "card": card.name, **host})
        sides[player] = side
    sides["B"]["battlefield"] += bystanders
    return position(cards, **sides)


def ask_about(cards, card, zones, *bystanders):
    start = beside_ordinary_cards(cards, card, zones, *bystanders)
    plays = legalplay.plays(start)
    for id in [f"{zone}-{player}" for zone in zones for player in "AB"]:
        own = legalplay.plays(start, id)
        assert id.startswith(start.describe(id)["zone"])
        assert own.count <= plays.count
        if own:
            assert legalplay.check(start, own[0]).status == "legal"
        else:
            assert legalplay.why_no_plays(start, id)


@pytest.mark.parametrize(
    ("zones", "bystanders"), [(("hand", "graveyard"), ()), (("battlefield",), ()), (("battlefield",), (HUSH,))]
)
def test_any_card_can_be_asked_about(magic_cards, zones, bystanders):
    for listing in magic_cards.listings[::EVERY]:
        try:
            ask_about(magic_cards, listing.card, zones, *bystanders)
        except Exception as error:
            error.add_note(listing.name)
            raise


def test_real_cards_are_explained_without_the_parsers_notation(magic_cards):
    awkward = {"Charming Scoundrel", "Embermouth Sentinel", "Nihiloor"}
    for listing in [*magic_cards.listings[::EVERY], *(each for each in magic_cards.listings if each.name in awkward)]:
        for line in [line for clause in GAME.clauses(listing.card) for line in clause.meaning]:
            assert line.isprintable(), listing.name
            assert "in battlefield" not in line, listing.name


def test_dealt_positions_are_mostly_known(shared, magic_cards):
    decks = [legalplay.load_deck(path, magic_cards) for path in sorted((shared / "data/magic/samples/decks").iterdir())]
    pairs = zip(range(60), cycle(pairwise(decks)))
    known = [not legalplay.plays(legalplay.deal(*pair, turn=4 + seed % 5, seed=seed)).unknown for seed, pair in pairs]
    assert sum(known) >= 0.9 * len(known)

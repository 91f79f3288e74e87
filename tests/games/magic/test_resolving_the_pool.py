"""Real cards, played and resolved with random answers."""

import random

import legalplay

from ...stories import position, reloaded

LANDS = ["3 Plains", "3 Island", "3 Swamp", "3 Mountain", "3 Forest"]
SIDE = {
    "battlefield": [*LANDS, "Grizzly Bears", "Serra Angel", "Spellbook", "Impact Tremors"],
    "hand": ["Shock", "Forest"],
    "graveyard": ["Hill Giant", "Divination"],
    "library": ["Plains", "Craw Wurm", "Cancel", "Island"],
}


def real_cards(position):
    pieces = [piece for piece in position.pieces if piece.card and not piece.card.inline]
    return sorted(piece.id for piece in pieces if not {"token", "source"} & piece.state.keys())


def test_no_card_is_lost_and_every_result_can_be_saved(magic_cards):
    rng, resolved = random.Random(0), 0
    for card in list(magic_cards)[::100]:
        start = position(magic_cards, A=SIDE | {"hand": [{"id": "it", "card": card.name}, *SIDE["hand"]]}, B=SIDE)
        if not (plays := legalplay.plays(start, "it")):
            continue
        end = legalplay.apply(start, plays.sample(rng))
        if end.to_dict()["stack"]:
            resolution = legalplay.resolve(end, lambda choice: choice.options[rng.randrange(choice.options.count)])
            end, resolved = resolution.position, resolved + (resolution.outcome == "resolved")
        assert real_cards(end) == real_cards(start), card.name
        assert reloaded(end, magic_cards) == end, card.name
    assert resolved > 200

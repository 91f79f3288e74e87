"""The brute-force reference confirms the expected answers."""

import random
from itertools import islice

import pytest
from msgspec.structs import replace

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.dealing import is_understood
from legalplay.edges import edges
from legalplay.testing import run_scenario
from tests.toolkit.edges.confirming import confirm


def hold_against_the_reference(cards, pool):
    cases = [case for card in cards for case in edges(card, effects=False).cases]
    for case in cases:
        confirm(case, pool)
        assert case.rules
        if "illegal" in case.steps[0]:
            verdict = legalplay.check(legalplay.load_position(case.position, pool), case.steps[0]["illegal"])
            assert {reason.code for reason in verdict.reasons} == {case.steps[0]["code"]}, case.name
    for case in cases[::7]:
        run_scenario(case.to_dict(), pool)
    return len(cases)


@pytest.mark.parametrize("game", ["magic", "naruto"])
def test_the_starter_cards(game):
    cards = [card for card in starter_cards() if card.game == game]
    assert hold_against_the_reference(cards, starter_cards()) > 15 * len(cards)


@pytest.mark.parametrize(("pool", "size"), [("magic_cards", 60), ("naruto_cards", 20)])
def test_a_sample_of_real_cards(pool, size, request):
    pool = request.getfixturevalue(pool)
    drawn = (listing.card for listing in random.Random(0).sample(pool.listings, 2 * size))
    assert hold_against_the_reference(islice(filter(is_understood, drawn), size), pool) > 15 * size


def test_the_reference_rejects_every_kind_of_wrong_answer():
    def spoiled(step):
        if "legal" in step or "illegal" in step:
            return {"legal": step["illegal"]} if "illegal" in step else {"illegal": step["legal"]}
        if "resolve" in step:
            return step | {"resolve": "failed" if step["resolve"] == "resolved" else "resolved"}
        return step | ({"is": step["is"] + 1} if "count" in step else {"are": [*step["are"], "stranger"]})

    spoilt = 0
    for case in edges(starter_cards().find("magic", "Scatter Coals"), effects=False).cases:
        for number, step in enumerate(case.steps):
            if step.keys() & {"legal", "illegal", "resolve", "count", "are"}:
                spoilt += 1
                with pytest.raises(AssertionError):
                    confirm(
                        replace(case, steps=(*case.steps[:number], spoiled(step), *case.steps[number + 1 :])),
                        starter_cards(),
                    )
    assert spoilt > 50

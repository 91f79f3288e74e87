"""A clause counts as read only if it runs."""

import pytest

from legalplay.cards.coverage import examined
from legalplay.games.naruto.effects.players import AdjustCount
from tests.games.naruto.scenes import jutsu, mission, ninja, unread

RAISE = "move your Turn Marker up by 1"


def faults(card):
    assert not unread(card), "it must compile"
    return [text for clause in examined(card) for text in clause.unread_effect]


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (jutsu, f'Requirements: "Heron"\nTarget: 1 "Heron" Ninja\nEffect: Injure the target and {RAISE}.'),
        (mission, f"Effect: Apply 1 of the following effects: 1) Draw 1 card. 2) Then {RAISE}."),
        (mission, f"Effect: You can draw 1 card. If you do not, {RAISE}."),
        (mission, f"Effect: At the end of this turn, {RAISE}."),
        (ninja, f'[EOJ] Discard 1 "Heron" Ninja you control: Draw 1 card and {RAISE}.'),
        (ninja, f"When another Ninja is healed, {RAISE}."),
        (ninja, f"When this Ninja would receive any Damage, {RAISE} instead."),
    ],
)
def test_every_kind_of_clause_is_really_run(make, text, monkeypatch):
    assert not faults(make(text))
    monkeypatch.setattr(AdjustCount, "act", lambda *_: 1 / 0)
    assert faults(make(text)) == ["ZeroDivisionError when run: division by zero"]


def test_a_clause_that_compiles_and_ends_unknown_is_not_read():
    (fault,) = faults(jutsu('Effect: Place 200 1/1 "Moth" Ninja coins in play.'))
    assert fault == "unknown when run: more than 100 Ninja coins at once"

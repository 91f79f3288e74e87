"""A reason names its cause."""

import pytest

import legalplay
from tests.paths import EXAMPLES
from tests.stories import position


@pytest.mark.parametrize(
    ("play", "ending"),
    [
        ("ebb-away -> [millpond-ox]", "its mana value is 5, and must be at most 4"),
        ("ebb-away -> [island]", "it is not a creature"),
        ("ebb-away -> [soot-runner]", "it is not on the battlefield"),
        ("last-appointment -> [ditch-adder]", "it is black"),
    ],
)
def test_a_target_that_does_not_fit(play, ending):
    mine = "hand: [Ebb Away, Last Appointment, Soot Runner], battlefield: [Island, 3 Swamp, Millpond Ox, Ditch Adder]"
    (reason,) = legalplay.check(position(None, A=mine), play).reasons
    assert (reason.code, reason.message.rpartition(": ")[2]) == ("targets.mismatch", ending)


def test_every_step_that_fails_is_reported_and_no_other():
    board = legalplay.load_position(EXAMPLES / "magic.yaml").update("mountain", tapped=True)
    for land in ("mountain-2", "mountain-3"):
        board = board.update(land, tapped=True)
    verdict = legalplay.check(board, "coals -> [lynx:3, sentry:0]")
    assert [reason.code for reason in verdict.reasons] == ["targets.hexproof", "distribution.zero", "cost.unpayable"]


def test_a_permanent_without_plays_is_explained_by_its_ability_and_not_by_casting_it():
    board = position(None, A="battlefield: [Mountain, {card: Slag Slinger, summoning_sick: true}]")
    assert legalplay.why_no_plays(board, "slag-slinger")[0].code == "source.summoning_sick"


def test_a_permission_whose_cards_are_not_known_makes_only_those_unknown():
    (shelf,) = legalplay.load_cards(
        {"name": "Shelf", "cost": "1", "type": "Artifact", "text": "You may play cards exiled with ~."}
    )
    board = position(
        None, A={"battlefield": [shelf, "Mountain"], "exile": ["Stray Spark"], "graveyard": ["Stray Spark"]}
    )
    plays = legalplay.plays(board)
    assert [board.describe(id)["zone"] for id in plays.unknown] == ["exile"]
    assert legalplay.check(board, f"{next(iter(plays.unknown))} -> [B]").status == "unknown"

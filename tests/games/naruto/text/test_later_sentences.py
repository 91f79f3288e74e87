"""When a later sentence is carried out, and on which of several cards."""

import pytest

import legalplay
from tests.games.naruto.scenes import (
    GORO,
    after,
    answering,
    clauses,
    exchange,
    jutsu,
    ninja,
    obj,
    scene,
    size,
    triggered,
    unread,
    use,
)
from tests.stories import played


def test_a_replacement_for_several_targets_acts_on_the_one_that_is_hit():
    ward = jutsu(
        "Target: Every Ninja Battling against the user\nEffect: Place 1 Bark coin on the target. When the target would"
        " receive any Damage during this turn, remove 1 Bark coin from the target instead."
    )
    hit = jutsu("Target: 1 Ninja\nEffect: Give 1 Damage to the target.", name="Hit")
    position = played(exchange(A={"hand": [obj("j", ward), obj("hit", hit)]}), use(["minoru", "goro"]), answering())
    position = played(position, use("goro", source="hit"), answering())
    assert [position.describe(id)["coins"] for id in ("minoru", "goro")] == [{"Bark": 1}, {}]


@pytest.mark.parametrize(("held", "hand"), [(0, 1), (4, 6)])
def test_a_first_condition_does_not_cover_one_that_excludes_it(held, hand):
    keeper = ninja(
        "When this Ninja is put in play, if you have 2 or less cards in your hand, draw 1 card. "
        "Then, if you have 3 or more cards in your hand, draw 2 cards."
    )
    start = scene({"hand": [obj("n", keeper), *[GORO] * held]})
    assert size(triggered(legalplay.apply(start, {"source": "n", "action": "deploy"})), "A", "hand") == hand


@pytest.mark.parametrize(
    "offer",
    [
        "You can move 1 Ninja card among them to your hand, then shuffle the rest into your Deck.",
        "You can discard the user. In that case, draw 1 card. Then, shuffle your Deck.",
    ],
)
def test_a_deck_that_was_seen_is_shuffled_whatever_is_declined(offer):
    asked = []

    def chooser(choice):
        asked.append(choice.kind)
        return False if choice.kind == "optional" else choice.options[0]

    after(f"Effect: Reveal the top 2 cards of your Deck. {offer}", chooser, A={"deck": [GORO, "3 Firm Footing"]})
    assert "optional" in asked
    assert "shuffle" in asked


@pytest.mark.parametrize(
    ("text", "same"),
    [
        (
            "If the target is still in play, discard it at the end of the turn.",
            "At the end of the turn, if the target is in play, discard it.",
        ),
        (
            "At the end of the turn, if those Ninjas still remain in play, discard them.",
            "At the end of the turn, discard them if they are in play.",
        ),
        (
            "You can draw 1 card. After this effect is applied, you can heal the user.",
            "You can draw 1 card. In that case, you can heal the user.",
        ),
    ],
)
def test_two_wordings_of_one_sequel_read_alike(text, same):
    one, other = (jutsu(f"Target: 2 Ninjas\nEffect: Heal the targets. {each}") for each in (text, same))
    assert not unread(one)
    assert clauses(one)[0].meaning == clauses(other)[0].meaning


def test_one_or_more_teams_of_a_kind_are_not_read_as_each():
    assert unread(ninja('When a player sends out 1 or more Teams that include a "Sand" Ninja to Battle, draw 1 card.'))

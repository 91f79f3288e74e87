"""Text that is not understood makes unknown what it could change, and no text makes the reader fail."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legalplay import apply, check, plays, resolve
from legalplay.games.naruto.text.parsing import grammar
from tests.games.naruto.scenes import GORO, chakra, clauses, exchange, jutsu, mission, ninja, obj, scene, unread, use
from tests.games.naruto.sweeping import try_everywhere
from tests.stories import count, played


def test_an_unread_target_line_leaves_the_jutsu_unknown_but_only_when_it_could_be_played():
    odd = jutsu("Target: 1 Ninja that hums quietly\nEffect: Injure the target.")
    assert (plays(exchange(odd)).count, list(plays(exchange(odd)).unknown)) == (0, ["j"])
    assert check(exchange(odd), use("goro")).status == "unknown"
    assert not plays(scene({"hand": [obj("j", odd)]})).unknown


def test_an_unread_effect_can_be_declared_and_checked_but_not_resolved():
    position = exchange(jutsu("Target: 1 Ninja\nEffect: Injure the target. Then, juggle the target."))
    assert count(position, "j") == 3
    made = apply(position, use("goro"))
    resolution = resolve(made)
    assert (resolution.outcome, resolution.unknown, resolution.position) == ("unknown", "Then, juggle the target", made)
    assert all(check.passed for check in resolution.checks)
    assert resolve(made.move("goro", "hand")).outcome == "failed"


@pytest.mark.parametrize("card", [jutsu(""), mission(""), ninja("[A TITLE ALONE]\n[Mission] (0):")])
def test_a_card_whose_text_is_missing_is_not_vanilla(card):
    assert unread(card)


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("Jutsu cards cost whatever the moon decrees.", True),
        ("Ninjas wearing hats cannot be the target of anything shiny.", True),
        ("In the Showdown, this Ninja's Team Power is read backwards.", False),
        ("When this Ninja wins a Victory at dusk, draw 1 card.", False),
    ],
)
def test_a_bystanders_unread_text_touches_only_what_it_might_change(text, unknown):
    position = exchange("Cinder Flick", "FF", foes=[obj("n", ninja(text))])
    assert unread(ninja(text))
    assert ("j" in plays(position).unknown) == unknown
    assert not plays(position.update("n", injured=True)).unknown


def test_an_unread_trigger_is_reported_when_it_might_have_fired():
    watcher = obj("n", ninja("When a Battling Ninja is injured at dusk, draw 1 card."))
    position = exchange("Cinder Flick", "FF", allies=[watcher])
    assert not plays(position).unknown
    assert "n" in plays(played(position, use("goro"))).unknown


def test_a_deployment_that_might_not_count_is_unknown_from_the_start():
    position = scene({"hand": [obj("n", ninja("This card does not count as your deployment at dusk."))]})
    assert check(position, {"source": "n", "action": "deploy"}).status == "unknown"


def test_an_unknown_keyword_puts_its_own_card_in_doubt():
    position = scene({"hand": [obj("n", ninja("Burst | Moonstep")), obj("other", GORO)]})
    assert list(plays(position).unknown) == ["n"]


@pytest.mark.parametrize(
    "effect",
    [
        "Draw 1 card. (You must first bow to your opponent.)",
        "Draw that many cards.",
        "If it's heads, draw 1 card.",
        "Move the removed cards to your hand.",
        "Flip a coin. At the end of the turn, draw 1 card for each heads.",
        "Change the effect of 1 Jutsu to the following: Injure target Ninja.",
        "Reduce the Damage by 1.",
        "Discard 1 of them.",
    ],
)
def test_words_that_nothing_gives_a_meaning_are_reported(effect):
    assert unread(jutsu(f"Effect: {effect}"))


def test_putting_in_play_a_ninja_that_demands_a_sacrifice_is_unknown():
    summons = obj("m", mission("Effect: Put in play 1 Ninja card from your hand."))
    position = scene({"hand": [summons, obj("n", ninja("Sacrifice: 1 Ninja"))], "chakra": chakra("F")})
    assert resolve(apply(position, {"source": "m", "action": "mission"})).outcome == "unknown"


MARKS = [
    '"',
    '"Leaf"',
    "(",
    ")",
    "(Fire|1)",
    "[",
    "]",
    "[EOJ]",
    ":",
    ",",
    ".",
    "\n",
    "1",
    "2",
    "X",
    "+1/+1",
    "1)",
    "2+)",
]
LABELS = ["Target:", "Effect:", "Requirements:", "Valid:", "Sacrifice:", "Expert [A]:", "Permanent (2)", "OR", "«", "»"]
BUILDERS = st.sampled_from([jutsu, mission, ninja])


@settings(max_examples=300)
@given(
    BUILDERS,
    st.lists(st.sampled_from(sorted(grammar.words) + (MARKS + LABELS) * 8), max_size=25)
    | st.text(max_size=60).map(list),
)
def test_no_jumble_of_words_makes_the_reader_raise(build, words):
    assert all(isinstance(line, str) for clause in clauses(build(" ".join(words))) for line in clause.meaning)


@pytest.mark.parametrize(
    "piece",
    [
        "1 Ninja or ",
        "and the target ",
        "if you do, ",
        "(",
        '"A" ',
        "following: ",
        "In that case, draw 1 card. ",
        "X = X plus 1. ",
    ],
)
def test_long_repetitive_text_is_read_or_reported_in_bounded_work(piece):
    assert clauses(jutsu("Effect: " + piece * (1500 // len(piece))))


OPENINGS = [
    "",
    "Effect: ",
    "Target: 1 Ninja\nEffect: ",
    "Target: X Ninjas\nEffect: ",
    "Permanent\nTarget: 1 Ninja\nEffect: ",
    "[Mission | EOJ] (X): ",
    "[EOJ] Discard this Ninja: ",
    "When this Ninja is deployed, ",
    "When a Jutsu is played, ",
    "While this Ninja is healthy, ",
    "During the Exchange of Jutsu, you can ",
    "If this Ninja would be discarded, ",
]
SUBJECTS = [
    "the target",
    "the user",
    "it",
    "them",
    "this Ninja",
    "this card",
    "target Ninja",
    "target Jutsu",
    "up to 2 of your Ninjas",
    "every opposing Ninja",
    "1 of your opponent's Teams",
    "X cards in your hand",
    "the top card of a player's Deck",
    "1 Ninja with the highest Combat",
    "the rest",
    "target player",
]
SENTENCES = [
    "discard {}",
    "heal {}",
    "negate {}",
    "reveal {}",
    "put {} in play",
    "give X Damage to {}",
    "{} gets +X/+1",
    "move {} to the user's Team in any position",
    "distribute 2 Damage among {}",
    "{} cannot be the target of {}",
    "draw cards equal to the Entrance cost of {}",
    "if {} is injured, injure {}",
    "attach this card to {}",
    "at the end of the turn, remove {} from the game",
    "move {} to your hand instead",
    "{} costs (1) less",
    "you can remove 1 coin from {}",
    "{} gets +1/+0 or +0/+1",
    "flip a coin",
    "{} cannot use {}",
]


@st.composite
def recombined(draw):
    sentences = draw(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3))
    filled = [sentence.format(*(draw(st.sampled_from(SUBJECTS)) for _ in range(2))) for sentence in sentences]
    return draw(st.sampled_from(OPENINGS)) + draw(st.sampled_from([". Then, ", ". In that case, ", " and "])).join(
        filled
    )


@settings(max_examples=120)
@given(st.sampled_from([lambda text: jutsu(text, "X"), mission, ninja]), recombined())
def test_phrases_in_any_combination_can_be_played_without_an_exception(build, text):
    assert try_everywhere(build(text), zones=("hand", "battlefield")) >= 1 or unread(build(text))

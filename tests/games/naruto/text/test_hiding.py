"""Every word of a card is accounted for, and a sentence that is not understood decides nothing."""

import random

import pytest

from legalplay import apply, check, plays, resolve
from legalplay.cards.loading import starter_cards
from tests.games.naruto.hiding import compare, gaps, hidden, one_gap_a_sentence
from tests.games.naruto.scenes import clauses, exchange, jutsu, ninja, obj, scene, unread, use
from tests.games.naruto.sweeping import exercise

CARDS = [card for card in starter_cards() if card.game == "naruto" and gaps(card.faces[0].text)]


def test_a_strange_word_is_noticed_wherever_it_stands():
    for card in CARDS:
        for gap in gaps(card.faces[0].text)[::2]:
            assert unread(hidden(card, gap)), (card.name, gap)


def test_hiding_a_sentence_changes_no_answer_except_to_unknown():
    rng = random.Random(0)
    assert sum(compare(card, rng.choice(one_gap_a_sentence(card, rng))) for card in CARDS[::3]) > 100


def test_every_effect_of_the_starter_cards_can_be_carried_out():
    assert {outcome for card in CARDS for outcome in exercise(card)} == {"carried out"}


@pytest.mark.parametrize(
    "text",
    [
        "You can deploy this from your Discard Pile at dusk.",
        "While this Ninja is in your Discard Pile, you can deploy it at dusk.",
        "Dusk falls gently.",
    ],
)
def test_unread_text_may_let_its_card_be_played_from_anywhere(text):
    position = scene({"discard": [obj("n", ninja(text))]})
    assert check(position, {"source": "n", "action": "deploy"}).status == "unknown"


def test_one_telling_statement_does_not_vouch_for_the_next():
    watcher = obj("n", ninja("This Ninja gets +1/+1 at dusk and you hum."))
    assert "j" in plays(exchange("Cinder Flick", "FF", foes=[watcher])).unknown


def test_the_target_of_an_unread_bonus_is_demanded_of_nobody():
    card = jutsu("Effect: Draw 1 card.\nExpert [Jonin]: Injure target Ninja at dusk.")
    assert check(exchange(card), use()).status == "unknown"


def test_unread_text_that_is_given_to_jutsus_is_not_ignored():
    watcher = obj("n", ninja('Your Jutsu cards get the following effect text: "Hum at dusk."'))
    assert "j" in plays(exchange("Cinder Flick", "FF", allies=[watcher])).unknown


def test_unread_text_may_give_a_ninja_an_effect_to_activate():
    watcher = obj("n", ninja('At dusk your Ninjas get the following effect text: "[EOJ] (0): Draw 1 card."'))
    assert "hotaru" in plays(exchange(allies=[watcher])).unknown


def test_nothing_is_asked_before_an_unread_sentence_that_may_correct_it():
    position = apply(exchange(jutsu("Effect: Injure 1 Ninja. Then, draw at dusk.")), use())
    assert resolve(position).outcome == "unknown"


@pytest.mark.parametrize(
    "text",
    [
        'This Ninja gets "Surge". (This effect can only be used once per game.)',
        "When this Ninja is put in play, heal 1 Ninja (Max 2).",
        "This Ninja can be put in play even if you have a Ninja with the same name in play (up to 3).",
    ],
)
def test_a_limit_in_brackets_is_not_dropped(text):
    assert unread(ninja(text))
    assert not any(
        "max 2" in line.lower()
        for clause in clauses(ninja(text))
        for line in clause.meaning
        if "NOT UNDERSTOOD" not in line
    )

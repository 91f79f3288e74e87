"""Every word of a card is accounted for, and a sentence that is not understood decides nothing."""

import random

import pytest

from legalplay import apply, check, plays, resolve
from legalplay.cards.loading import starter_cards
from legalplay.games.naruto.language.compiled import read
from tests.games.naruto.hiding import HELD, compare, gaps, hidden, one_gap_a_sentence
from tests.games.naruto.scenes import clauses, exchange, jutsu, mission, ninja, obj, scene, unread, use
from tests.games.naruto.sweeping import exercise

CARDS = [card for card in starter_cards() if card.game == "naruto" and gaps(card.faces[0].text)]


def test_a_strange_word_is_noticed_wherever_it_stands():
    for card in CARDS:
        for gap in gaps(card.faces[0].text)[::2]:
            assert unread(hidden(card, gap)), (card.name, gap)


def test_hiding_a_sentence_changes_no_answer_except_to_unknown():
    rng = random.Random(0)
    assert sum(compare(card, rng.choice(one_gap_a_sentence(card, rng))) for card in CARDS[::3]) > 100


@pytest.mark.parametrize(
    ("build", "text"),
    [
        (mission, "Permanent\nEffect: Your Ninjas^ get +2/+0. This effect cannot be duplicated."),
        (mission, "Permanent\nEffect: When this Mission card's effect is^ applied, heal all your Ninjas."),
        (mission, "Permanent\nEffect: Negate the^ effect text of your Ninjas."),
        (mission, "Permanent\nEffect: The maximum^ Team size for each player is 1."),
        (mission, "Permanent\nEffect: Place a +1 Mental Power coin on^ 1 Ninja at the end of each turn."),
        (mission, "Effect: Apply 1 of the^ following:\n1) Draw 1 card.\n2) Heal all your Ninjas."),
        (mission, "Target: X cards in your Discard Pile\nEffect: Move the target to your hand. X =^ your Turn Marker."),
        (jutsu, "Effect: The user gets +3/+0 or +1 Mental Power^ during this turn."),
        (ninja, "[Mission] (1): Put this Ninja card in play from^ your hand."),
        (ninja, "Ninjas with -1/-1 coins cannot be the^ users of Jutsu cards."),
        (ninja, "This Ninja cannot be put^ in play except by an effect."),
        (ninja, "If this Ninja^ is put in play when you have no Battle Rewards, you win 1 Battle Reward."),
        (ninja, "Ninjas that Battle^ this Ninja are discarded at the end of the turn."),
        (ninja, "When this Ninja becomes^ the user of a Jutsu, draw 1 card."),
        (ninja, "When any Ninja receives any Damage, increase that Damage^ by 2."),
        (ninja, "When^ a Battling Ninja gets additional Combat, draw 1 card."),
        (ninja, "During the Exchange of Jutsu, discard X of your Chakras to^ give this Ninja +0/+X during this turn."),
        (ninja, "During the Exchange of Jutsu, you can discard 1 of your^ Chakras. Then, this Ninja gets +2/+0."),
        (ninja, "At the beginning of your turn or^ at the end of your turn, draw 1 card."),
        (ninja, "You^ can injure 1 other Ninja in this Ninja's Team. In that case, draw 1 card."),
        (ninja, "When this Ninja is put in play, draw 1 card. At^ the end of your turn, heal all your Ninjas."),
        (
            ninja,
            "[EOJ] (0): Draw 1 card. While this effect is on the chain, players cannot play cards or use^ effects.",
        ),
    ],
)
def test_unread_text_may_be_another_kind_of_ability_than_it_seems(build, text):
    card = build(text.replace("^", ""))
    assert not unread(card)
    for seed in range(3):
        compare(card, text.index("^"), seed)


def test_hiding_a_sentence_changes_no_answer_among_random_cards():
    rng = random.Random(0)
    others = {kind: [card for card in CARDS if read(card).face.kind == kind] for kind in HELD}
    cards = rng.sample(CARDS, 6)
    assert sum(compare(card, rng.choice(gaps(card.faces[0].text)), others=others) for card in cards) > 50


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


@pytest.mark.parametrize("line", ["Gleam", "Revitalize oddly"])
def test_an_unread_keyword_may_work_while_injured(line):
    assert exchange(allies=[obj("n", ninja(line), injured=True)]).describe("n")["unknown"] == [line]


def test_an_unread_moment_is_guessed_from_the_words_after_a_players_role():
    card = ninja("When you are the Attacker, at the beginning of the odd Battle Phase, you can heal 1 Ninja.")
    assert unread(card)
    assert read(card).abilities[0].events == ("starts a battle phase",)

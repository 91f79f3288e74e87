"""Everyday words that decide which cards an effect reaches."""

import pytest

import legalplay
from tests.games.naruto.scenes import (
    GORO,
    MINORU,
    after,
    answering,
    card,
    chakra,
    clauses,
    exchange,
    injured,
    jutsu,
    mission,
    ninja,
    obj,
    saved,
    size,
    unread,
    use,
)
from tests.stories import zone

PATRON = card("Trial Client", "Client", "", "0/0", "Fire")
WATCH = mission("Permanent", name="Watch")


def offered(text, **keys):
    """Return the cards that the choices of a Jutsu offer."""
    seen = set()

    def chooser(choice):
        seen.update(id for option in choice.options for id in option)
        return choice.options[0]

    after(text, chooser, **keys)
    return seen


def targets(text, **keys):
    plays = legalplay.plays(exchange(jutsu(f"Target: {text}\nEffect: Discard the target."), **keys), source="j")
    return {play.targets[0][0] for play in plays}


@pytest.mark.parametrize(
    ("words", "one", "keys"),
    [
        ("injured Ninja", ninja(), {"injured": True}),
        ('non-"Leaf" Ninja with "Sand"', ninja(characteristics="Sand"), {}),
        ("Client", PATRON, {}),
        ("Mission", WATCH, {}),
    ],
)
def test_a_player_who_must_discard_a_card_in_play_gives_up_their_own(words, one, keys):
    A = {"village": [obj("mine", one, **keys)]}
    B = {"village": [obj("first", one, **keys), obj("second", one, **keys)]}
    assert offered(f"Effect: Your opponent discards 1 {words}.", A=A, B=B) == {"first", "second"}


def test_each_card_of_a_list_is_that_players_own():
    B = {"chakra": chakra("FW", "b")}
    seen = offered("Effect: Your opponent discards 1 Ninja and 1 Chakra.", pay="F", B=B)
    assert seen == {"minoru", "goro", "b1", "b2"}


def test_only_an_attacker_is_blocked_or_unblocked():
    assert targets("1 blocked Ninja") == {"hotaru"}
    assert targets("1 opposed Ninja") == {"hotaru", "minoru", "goro"}
    assert targets("1 unblocked Ninja", allies=[obj("scout", ninja(), team="a2")]) == {"scout"}


def test_a_state_and_a_kind_set_off_by_a_comma_must_both_hold():
    sand = ninja(characteristics="Sand", name="Dune")
    foes = [obj("hurt", sand, injured=True), obj("well", sand)]
    assert targets('1 healthy, "Sand" Ninja', foes=foes) == {"well"}


@pytest.mark.parametrize(("held", "hand"), [([], 1), ([MINORU, GORO], 2)])
def test_zero_cards_is_none(held, hand):
    position = after(
        "Effect: If your opponent has 0 cards in their hand, your opponent draws 1 card.", B={"hand": held}
    )
    assert size(position, "B", "hand") == hand


@pytest.mark.parametrize("number", ["the same number of cards", "the same number of cards they discarded"])
def test_each_player_counts_their_own_cards(number):
    text = f"Effect: Each player discards their hand. Then, each player draws {number}."
    position = after(text, A={"hand": [obj("j", jutsu(text)), GORO]}, B={"hand": [GORO, GORO, MINORU]})
    assert (size(position, "A", "hand"), size(position, "B", "hand")) == (1, 3)


def test_a_jutsu_being_played_by_the_opponent_is_not_ones_own():
    veto = jutsu("Target: 1 Jutsu being played by your opponent\nEffect: Negate the target.", name="Veto")
    hands = {
        "A": {"hand": [obj("j", jutsu("Effect: Draw 1 card.")), obj("own", veto)]},
        "B": {"hand": [obj("v", veto)]},
    }
    position = legalplay.apply(exchange(**hands), use())
    for player, source, count in (("B", "v", 2), ("A", "own", 0)):
        assert legalplay.plays(saved(position, priority=player), source=source).count == count


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("When this Ninja Battles, draw 1 card.", "When this Ninja is opposed, draw 1 card."),
        ('This Ninja gets "Mental Power" +2.', "This Ninja gets +2 Mental Power."),
        (
            "[Mission] (0): Discard 1 card in your hand to your Discard Pile.",
            "[Mission] (0): Discard 1 card in your hand.",
        ),
        (
            'While you have 2 "Ember" coins among your Ninjas, this Ninja gets +1/+1.',
            'While there are 2 or more "Ember" coins on your Ninjas, this Ninja gets +1/+1.',
        ),
        (
            'This Ninja gets +1/+1 when "Ash" and "Reed" are in the same Team.',
            'This Ninja gets +1/+1 while "Ash" and "Reed" are in the same Team.',
        ),
        (
            "You can deploy this Ninja even if there is a Ninja with the same name in play.",
            "You can deploy this Ninja even if you have a Ninja with the same name in play.",
        ),
    ],
)
def test_two_wordings_of_one_rule_read_alike(text, same):
    assert not unread(ninja(text))
    assert [one.meaning for one in clauses(ninja(text))] == [one.meaning for one in clauses(ninja(same))]


@pytest.mark.parametrize(
    "text",
    [
        "Discard all injured and Battling Ninjas.",
        'Discard 1 Ninja without "Leaf" and "Genin".',
        "Your opponent discards 1 Jutsu.",
        'Discard 1 card. Change the target to "1 Ninja in a Village".',
        "Reveal the top card of your Deck. If it is Fire, draw 1 card. If it is Wind, draw 2 cards. Otherwise, "
        "discard it.",
    ],
)
def test_words_with_two_meanings_are_unread(text):
    assert unread(jutsu(f"Effect: {text}"))


@pytest.mark.parametrize(
    ("top", "place"), [(GORO, "hand"), (jutsu("Effect: Draw 1 card."), "chakra"), (WATCH, "discard")]
)
def test_otherwise_follows_all_the_cases_before_it(top, place):
    position = after(
        "Effect: Reveal the top card of your Deck. If it is a Ninja card, put it in your hand. "
        "If it is a Jutsu card, move it to your Chakra area. Otherwise, discard it.",
        A={"deck": [obj("top", top), GORO]},
    )
    assert zone(position, "top") == place


@pytest.mark.parametrize(("accepted", "place"), [(True, "discard"), (False, "battlefield")])
def test_then_does_not_depend_on_a_price_for_something_else(accepted, place):
    text = "Target: 1 Ninja\nEffect: You can pay (1) to injure the target. Then, give 1 Damage to the target."
    position = after(text, answering(optional=accepted), ["goro"], pay="F")
    assert zone(position, "goro") == place
    assert accepted or injured(position, "goro")


@pytest.mark.parametrize(("whose", "during"), [("your", "this turn"), ("your opponent's", "the next turn")])
def test_the_end_of_a_players_turn_may_be_in_the_next(whose, during):
    position = after(f"Effect: Draw 1 card. At the end of {whose} turn, discard the user.")
    assert [record["during"] for record in position.to_dict()["lasting"]] == [during]


def test_an_effect_that_cannot_be_duplicated_is_shown_so():
    (rule,) = clauses(ninja("Your Ninjas get +1/+0. This effect cannot be duplicated."))
    assert "applies once for all copies" in rule.meaning

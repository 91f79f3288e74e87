"""Each wording of an instruction, resolved on one board."""

import pytest

from ....stories import zone
from ..resolving_stories import after, cast, ids, life, table

MINE = {
    "battlefield": [{"card": "Cub", "counters": {"time": 2, "charge": 3}}, "Relic", "Field"],
    "hand": ["Zap"],
    "library": [{"id": "top", "card": "Ox"}, {"id": "next", "card": "Field"}, {"id": "last", "card": "Cub"}],
    "graveyard": [{"id": "dead", "card": "Cub"}],
}
THEIRS = {"battlefield": ["Ox"], "hand": [{"id": "held", "card": "Field"}], "life": 15}


def done(text, play="cast trick", *answers):
    return after(text, play, *answers, A=MINE, B=THEIRS)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("you control more permanents than each other player", True),
        ("you control the fewest lands", False),
        ("you have the most life or are tied for most life", True),
        ("you control the creature with the greatest power or tied for the greatest power", False),
        ("a creature has a time counter on it", True),
        ("there is a creature card and a land card in your graveyard", False),
        ("red is the most common color among all permanents or is tied for most common", True),
        ("blue is the most common color among all permanents or is tied for most common", False),
        ("you have exactly zero or one cards in hand", True),
        ("your life total is at least 1 greater than your starting life total", False),
        ("you control a creature with base power and toughness 2/2", True),
        ("you control a creature with mana value 3, 4, or 5", False),
        ("you control a creature and have no cards in hand", False),
        ("you controlled a Bear as you cast Trick", True),
        ("you controlled an Ox as you cast Trick", False),
        ("you haven't cast a spell from your hand this turn", False),
        ("you didn't play a land this turn", True),
        ("you control permanents named Old Cub and Young Cub", False),
    ],
)
def test_a_condition_holds_or_not(condition, holds):
    assert life(done(f"If {condition}, you gain 1 life."))[0] == 20 + holds


@pytest.mark.parametrize(
    ("amount", "value"),
    [
        ("the greatest number of permanents a player controls", 3),
        ("the difference between the number of lands you control and your life total", 19),
        ("the number of your opponents with one or more cards in hand", 1),
        ("the number of card types among spells you've cast this turn", 1),
        ("the number of creatures that didn't attack this turn", 2),
        ("the number of double-faced permanents", 0),
    ],
)
def test_an_amount_is_measured(amount, value):
    assert life(done(f"You gain life equal to {amount}."))[0] == 20 + value


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("Each player discards a card. Each player who didn't discard a land card this way loses 4 life.", [16, 15]),
        ("Trick deals 2 damage to each opponent. You gain life equal to the damage dealt.", [22, 13]),
        ("Trick deals 1 damage to an opponent chosen at random.", [20, 14]),
        ("Trick deals 1 damage to each opponent. If a player is dealt damage this way, they lose 2 life.", [20, 12]),
        ("For each permanent you control, each opponent loses 1 life unless they discard a land card.", [20, 13]),
        ("Destroy all Bears. You gain 3 life for each Bear creature put into your graveyard this turn.", [23, 15]),
        ("Destroy all lands. You gain life equal to the number of lands you control as you cast Trick.", [21, 15]),
        ("You may have your life total become the number of lands you control.", [1, 15]),
    ],
)
def test_life_totals_follow(text, totals):
    assert life(done(text)) == totals


@pytest.mark.parametrize(
    ("text", "answers", "counters"),
    [
        ("If target creature has three or more charge counters on it, remove those counters.", [], {"time": 2}),
        ("Untap target creature. Time travel.", [-1], {"time": 1, "charge": 3}),
        (
            "For each kind of counter on target Bear, put another counter of that kind on it or remove one from it.",
            [1, -1],
            {"time": 1, "charge": 4},
        ),
        (
            "Untap target creature. Distribute two time counters among any number of creatures you control.",
            [],
            {"time": 4, "charge": 3},
        ),
    ],
)
def test_counters_change(text, answers, counters):
    assert done(text, "cast trick -> [cub]", *answers).describe("cub")["counters"] == counters


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("Change target creature's base power to 7 until end of turn.", "power", 7),
        ("Target creature's base power and toughness become 5/6 until end of turn.", "toughness", 6),
        ("Target creature becomes a 1/1 Frog creature named Small Fry.", "name", "Small Fry"),
        ("Tap target creature. Draw a card for each Bear you control. Those Bears get +2/+0.", "power", 4),
        ("Choose target creature. Each Ox deals damage equal to its power to that creature.", "zone", "graveyard"),
    ],
)
def test_a_creature_changes(text, key, value):
    assert done(text, "cast trick -> [cub]").describe("cub")[key] == value


@pytest.mark.parametrize(
    ("text", "id", "place"),
    [
        ("Return all creatures to their owners' hands except for Bears.", "cub", "battlefield"),
        ("Return all creatures to their owners' hands except for Bears.", "ox", "hand"),
        ("Mill two cards. Put an Ox card or an artifact card from among them into your hand.", "top", "hand"),
        ("Exile all creature cards from your hand and graveyard.", "dead", "exile"),
        ("You choose a permanent you control of each permanent type and sacrifice the rest.", "relic", "battlefield"),
        ("Search your library for a card with the same name as a creature you control and exile it.", "last", "exile"),
    ],
)
def test_cards_move(text, id, place):
    assert zone(done(text), id) == place


def test_counters_come_only_with_the_kind_that_is_named():
    text = "Return target creature card from your graveyard to the battlefield. If {} enters this way, it enters with"
    text += " an additional +1/+1 counter on it."
    sizes = [done(text.format(kind), "cast trick -> [dead]").describe("dead")["power"] for kind in ("a Bear", "an Ox")]
    assert sizes == [3, 2]


def test_what_was_manifested_is_that_creature():
    end = done("Manifest dread, then put two +1/+1 counters on that creature.")
    (id,) = {"top", "next"} & {*ids(end, "A", "battlefield")}
    assert end.describe(id)["power"] == 4


def test_a_card_is_cast_for_the_price_that_is_named():
    end = done("Exile the top card of your library. You may cast it by paying 3 life rather than paying its mana cost.")
    assert (zone(end, "top"), life(end)[0]) == ("stack", 17)


@pytest.mark.parametrize(
    ("text", "answers", "totals"),
    [
        ("Flip a coin until you lose a flip. Gain 2 life for each flip you won.", [True, True, False], [24, 15]),
        ("Flip three coins. You lose 1 life for each flip you lost.", [False, True, False], [18, 15]),
        (
            "Choose odd or even. Gain 1 life for each card in your hand with mana value of the chosen quality.",
            [],
            [20, 15],
        ),
        (
            "Choose odd or even. Gain 1 life for each creature with mana value of the chosen quality.",
            ["even"],
            [22, 15],
        ),
        ("Gain 3 life. Each opponent does the same.", [], [23, 18]),
        ("Destroy the creature with the greatest power. Gain 1 life for each Ox destroyed this way.", [], [21, 15]),
        ("Starting with you, each player may discard a card. Each player who does gains 1 life.", [False], [20, 16]),
        ("If no colored mana was spent to cast Trick, you gain 1 life.", [], [21, 15]),
    ],
)
def test_choices_and_chance_settle_the_totals(text, answers, totals):
    assert life(done(text, "cast trick", *answers)) == totals


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Create a 1/1 red Imp creature token. Destroy all other creatures.", 1),
        ("Choose a creature you control, then destroy all other creatures.", 1),
        ("Each player chooses a creature they control, then sacrifices all other creatures they control.", 2),
    ],
)
def test_other_spares_what_was_just_made_or_chosen(text, left):
    assert life(done(f"{text} You gain 1 life for each creature."))[0] == 20 + left


def test_what_is_made_instead_does_not_depend_on_what_would_have_been():
    text = "Create a token that's a copy of target creature. If it's an Ox, create two of those tokens instead."
    assert [len(ids(done(text, f"cast trick -> [{id}]"), "A", "battlefield")) for id in ("cub", "ox")] == [4, 5]


def test_that_much_damage_is_the_amount_just_named():
    assert life(done("Trick deals 2 damage to each opponent and that much damage to you.")) == [18, 13]


def test_an_opponent_who_is_picked_is_the_one_spoken_of():
    assert zone(done("An opponent chooses a creature they control and returns it to its owner's hand."), "ox") == "hand"


def test_a_flip_that_is_declined_is_not_lost():
    assert life(done("You may flip a coin. If you lose the flip, you lose 5 life.", "cast trick", False)) == [20, 15]


@pytest.mark.parametrize(("agrees", "place"), [(True, "exile"), (False, "hand")])
def test_declining_what_may_be_done_instead_leaves_the_first_instruction(agrees, place):
    text = "Return target creature to its owner's hand. If it's an Ox, you may exile it instead."
    assert zone(done(text, "cast trick -> [ox]", agrees), "ox") == place


def test_a_search_of_either_zone_need_not_touch_the_library():
    text = "Search your library and/or graveyard for a Bear card and put it into your hand."
    end = done(f"{text} If you search your library this way, you lose 1 life.", "cast trick", False)
    assert (zone(end, "dead"), life(end)[0]) == ("hand", 20)


def test_one_of_them_is_one_of_those_chosen_for_each_player():
    text = "For each opponent, choose a creature that player controls. Exile one of them chosen at random."
    assert zone(done(text), "ox") == "exile"


def test_base_goes_with_both_power_and_toughness():
    text = "Creatures get +0/+7 until end of turn. You gain 1 life for each creature with base power or toughness 9."
    assert life(done(text))[0] == 20


def test_cards_that_are_not_revealed_leave_no_rest():
    text = "You may reveal cards from the top of your library until you reveal a land card."
    assert (
        zone(done(f"{text} Put that card into your hand and exile the rest.", "cast trick", False), "top") == "library"
    )


@pytest.mark.parametrize("row", ["Yodel. You gain 1 life.", "Draw X cards, where X is your speed. Yodel."])
def test_a_row_of_results_with_unread_text_is_unknown(row):
    assert cast(table(f"Roll a d4.\n1—4 | {row}")).outcome == "unknown"

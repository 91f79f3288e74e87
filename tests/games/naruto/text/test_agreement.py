"""Singular and plural: one card is never read as all, nor two as one."""

import pytest

import legalplay
from tests.games.naruto.scenes import (
    GORO,
    HOTARU,
    after,
    answering,
    chakra,
    exchange,
    jutsu,
    mission,
    ninja,
    obj,
    power,
    size,
    unread,
    use,
)
from tests.stories import played, zone


@pytest.mark.parametrize(
    ("words", "taken"),
    [(f'"{GORO}"', 1), (f'"{GORO}" or "{HOTARU}"', 1), (f'all "{GORO}" cards', 2)],
)
def test_a_bare_name_is_one_copy(words, taken):
    position = after(f"Effect: Move {words} in your Discard Pile to your hand.", A={"discard": [GORO, GORO]})
    assert size(position, "A", "hand") == taken


@pytest.mark.parametrize("words", ["both", "both Ninjas", "they", "they both", "both of them"])
def test_both_is_this_ninja_and_its_companion(words):
    friend = ninja(f'While this Ninja is in the same Team as "{HOTARU}", {words} get +1/+0.')
    alone, together = exchange(), exchange(allies=[obj("friend", friend)])
    assert power(together, "friend") == (4, 2)
    assert power(together, "hotaru")[0] == power(alone, "hotaru")[0] + 1


@pytest.mark.parametrize(
    "line", [f'"{HOTARU}" and "{GORO}"', f'The user and your opponent\'s "{GORO}"', f'Your "{HOTARU}" and "{GORO}"']
)
def test_names_joined_by_and_are_a_target_each(line):
    position = exchange(jutsu(f"Target: {line}\nEffect: Discard the targets."), allies=[obj("mine", GORO)])
    plays = [play for play in legalplay.plays(position, source="j") if play.user == "hotaru"]
    assert plays
    assert all(play.targets[0] == ("hotaru",) and play.targets[1][0] in ("goro", "mine") for play in plays)


def test_any_cards_are_all_of_them():
    watch = mission("Permanent", name="Watch")
    position = after("Effect: Discard any in-play Missions.", B={"village": [obj("m1", watch), obj("m2", watch)]})
    assert zone(position, "m1") == zone(position, "m2") == "discard"


def test_each_pile_gives_one_card():
    piles = {"discard": [GORO, GORO]}
    position = after("Effect: Remove 1 card in each Discard Pile from the game.", A=piles, B=piles)
    assert size(position, "A", "removed") == size(position, "B", "removed") == 1


def test_that_ninja_is_not_the_target_if_another_was_chosen():
    text = (
        "Target: 1 Ninja\nEffect: Discard 1 of your Ninjas other than the user. "
        "The target gets +X/+0. X = that Ninja's Entrance cost."
    )
    before = exchange(jutsu(text), allies=[obj("spent", ninja(cost="7/0"))])
    assert power(played(before, use("goro"), answering()), "goro")[0] == power(before, "goro")[0] + 7


@pytest.mark.parametrize(
    ("held", "option", "place"), [("", 1, "discard"), ("F", 1, "battlefield"), ("F", 2, "discard")]
)
def test_a_debt_is_not_dodged_by_a_price_that_cannot_be_paid(held, option, place):
    def chooser(choice):
        return option if choice.kind == "option" and option in choice.options else choice.options[0]

    position = after("Effect: Pay (1) or discard the user.", chooser, A={"chakra": chakra(held)})
    assert zone(position, "hotaru") == place


@pytest.mark.parametrize(
    "text",
    [
        "Effect: Discard the injured Ninja.",
        "Effect: Give 1 Damage to every Ninja in your opponent's Team.",
        "Effect: Give 1 Damage to the Head Ninja.",
        "Effect: Give 1 Damage to your opponent's Ninja.",
        "Effect: Your opponent discards cards from their hand.",
        "Effect: Place 2 +1/+1 coins among your Ninjas.",
        "Effect: Place a +1/+1 coin on a Ninja in each of your Teams.",
        "Effect: Any of your Ninjas that are injured get +2/+2 during this turn.",
        "Effect: Move 1 Ninja card and Jutsu card in your Discard Pile to your hand.",
        "Effect: Discard 1 card from your opponent's hand and Chakra area.",
        'Effect: Search your Deck for "Ash" and "Reed" and place them in your hand.',
        "Effect: Your opponent discards 1 card, then draw 1 card.",
        'Effect: If you do not have "Ash" and "Reed" in play, draw 1 card.',
        'Effect: If the user is Battling against "Ash" and "Reed", draw 1 card.',
        'Target: 1 Ninja with no Combat Attributes other than "Weapon"\nEffect: Discard the target.',
        "Effect: If you have not won any Battle Rewards, draw 1 card.",
        "Effect: Discard 1 Chakra. Discard the top card of your Deck. If the discarded card is a Ninja, draw 1 card.",
        "Effect: Discard 1 Ninja. Discard 1 card. Draw X cards. X = the Entrance cost of the discarded Ninja.",
        "Effect: For each of your Ninjas, discard 1 card or injure that Ninja.",
        "Target: 1 Ninja and Client\nEffect: Discard the targets.",
        "Target: Up to 1 Ninja and up to 1 Mission\nEffect: Discard the targets.",
        "Target: 1 Ninja\nEffect: If the user's Combat is higher than the target's, discard it.",
    ],
)
def test_a_jutsu_whose_number_is_in_doubt_is_unread(text):
    assert unread(jutsu(text))


@pytest.mark.parametrize("opening", ["While this Ninja is in the same Team as", "When this Ninja Attacks with"])
def test_they_after_a_ninja_and_some_other_is_unread(opening):
    assert unread(ninja(f'{opening} a "Leaf" Ninja, they get +1/+1.'))
    assert not unread(ninja(f'{opening} a "Leaf" Ninja, it gets +1/+1.'))


@pytest.mark.parametrize(
    "text",
    [
        'When "Ash" and "Reed" are sent out to Battle, draw 1 card.',
        "After this Ninja Battles, draw 1 card.",
        "When this Ninja uses a Jutsu card, return it to your hand.",
        "When this Ninja Attacks, if your opponent has an injured Ninja, discard it.",
    ],
)
def test_a_trigger_that_may_be_about_something_else_is_unread(text):
    assert unread(ninja(text))


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ('both targets are "Sand"', False),
        ('the targets are "Genin"', True),
        ('the user is "Sand" and "Genin"', False),
        ('the user is a "Sand" and "Genin" Ninja', False),
        ('you have "Sand" and "Mist" Ninjas', False),
        ('you have "Sand" and "Genin" Ninjas', True),
        ('the user is in a Team with a "Sand" and a "Leaf" Ninja', True),
        ('the user is in a Team with a "Sand" and a "Mist" Ninja', False),
        (f'the user is in the same Team as "Dune" and Battling against "{GORO}"', True),
        ('the user is in the same Team as "Dune" and Battling against "Nobody"', False),
    ],
)
def test_a_condition_about_two_needs_both(condition, holds):
    allies = [obj("dune", ninja(name="Dune", characteristics="Sand, Genin")), obj("twig", ninja(name="Twig"))]
    position = exchange(jutsu(f"Target: 2 Ninjas\nEffect: If {condition}, draw 1 card."), allies=allies)
    assert size(played(position, use(["dune", "twig"]), answering()), "A", "hand") == holds


@pytest.mark.parametrize("line", ["Your opponent's Team", "1 opponent's Team"])
def test_a_target_team_is_one_team(line):
    play = jutsu(f"Target: {line}\nEffect: Discard the target.")
    plays = legalplay.plays(exchange(play, foes=[obj("apart", ninja(), team="b2")]), source="j")
    assert sorted(sorted(play.targets[0]) for play in plays) == [["apart"], ["goro", "minoru"]]


def test_one_ninja_in_the_same_team_is_in_the_users():
    plays = legalplay.plays(exchange(jutsu("Target: 1 Ninja in the same Team\nEffect: Heal the target.")), source="j")
    assert [play.targets for play in plays] == [(("hotaru",),)]


@pytest.mark.parametrize(
    "text",
    [
        'Requirements: "Leaf" and "Jonin"\nEffect: Draw 1 card.',
        "Target: 1 Ninja with a cost of 2 or less\nEffect: Discard the target.",
        'Target: 1 Ninja\nEffect: This Jutsu costs 2 more if the target is a "Jonin". Discard the target.',
        "Target: 1 Ninja\nEffect: Discard the target. The user cannot be the target.",
    ],
)
def test_a_declaration_in_doubt_has_no_legal_play(text):
    plays = legalplay.plays(exchange(jutsu(text)), source="j")
    assert plays.unknown
    assert plays.count == 0


def test_a_ninja_may_use_jutsus_with_any_of_several_requirements():
    mimic = ninja('This Ninja can use Jutsu cards with "Requirements: Ash" and "Requirements: Reed".')
    position = exchange(jutsu('Requirements: "Reed"\nEffect: Draw 1 card.'), allies=[obj("mimic", mimic)])
    assert [play.user for play in legalplay.plays(position, source="j")] == ["mimic"]

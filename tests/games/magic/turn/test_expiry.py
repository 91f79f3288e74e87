"""The cleanup step, and when mana, effects and permissions end."""

import pytest

import legalplay

from ....stories import count, played, zone
from ..boards import card, creature, enchantment, instant, saved, size
from .playing import artifact, filler, first_choice, game, land, last, life, nodes, reach, size_of

WALL = creature("wall", "Defender")


def pool(position):
    return position.describe("A")["mana_pool"]


def test_mana_empties_as_a_step_ends():
    assert pool(reach(game(A={"mana_pool": "{R}{G}"}), 3, "begin_combat")) == ""


def test_a_static_ability_keeps_or_changes_unspent_mana():
    keeps = enchantment("keeps", "You don't lose unspent red mana as steps and phases end.")
    changes = enchantment("changes", "If you would lose unspent mana, that mana becomes colorless instead.")
    assert pool(reach(game(keeps, A={"mana_pool": "{R}{G}"}), 4, "draw")) == "{R}"
    assert pool(reach(game(keeps, changes, A={"mana_pool": "{R}{G}"}), 4, "draw")) == "{R}{C}"


def test_kept_mana_lasts_for_the_turn_unless_it_is_spent():
    rite = instant("rite", "Add {R}{R}. Until end of turn, you don't lose this mana as steps and phases end.")
    start = played(game(hand=[rite, instant("spark", "Add {R}.", "{R}")]), "cast rite")
    assert [pool(reach(start, *when)) for when in ((3, "end"), (4, "upkeep"))] == ["{R}{R}", ""]
    assert pool(reach(played(start, "cast spark"), 3, "end")) == "{R}"


@pytest.mark.parametrize(
    ("until", "holds", "ended"),
    [
        ("until end of combat", (3, "end_combat"), (3, "main2")),
        ("until end of turn", (3, "end"), (4, "upkeep")),
        ("until your next turn", (4, "end"), (5, "upkeep")),
        ("until the end of your next turn", (5, "end"), (6, "upkeep")),
    ],
)
def test_an_effect_ends_when_it_says(until, holds, ended):
    start = played(game(WALL, hand=[instant("grow", f"Target creature gets +1/+1 {until}.")]), "cast grow -> [wall]")
    later = reach(start, *holds)
    assert (size(later, "wall"), size(reach(later, *ended), "wall")) == ((3, 3), (2, 2))


def test_your_next_turn_is_the_casters_when_the_rule_is_about_another_player():
    hush = instant("hush", "Target player can't cast spells until your next turn.")
    start = played(game(hand=[hush], B={"hand": [instant("reply", "Draw a card.")]}), "cast hush -> [B]")
    assert count(reach(start, 4, "main1"), "reply") == 0
    assert count(reach(start, 5, "upkeep").with_priority("B"), "reply") == 1


@pytest.mark.parametrize(
    ("until", "holds", "ended"),
    [
        ("this turn", (3, "end"), (4, "upkeep")),
        ("until your next end step", (3, "main2"), (3, "end")),
        ("until the end of your next turn", (5, "end"), (6, "upkeep")),
    ],
)
def test_permission_to_play_a_card_ends_when_it_says(until, holds, ended):
    dig = instant("dig", f"Exile the top card of your library. You may play that card {until}.")
    start = played(
        game(hand=[dig], A={"library": [instant("gem", "You gain 1 life."), *filler("A", "library", 3)]}), "cast dig"
    )
    assert [count(reach(start, *when).with_priority("A"), "gem") for when in (holds, ended)] == [1, 0]


def test_replacement_effects_shields_and_delayed_triggers_of_this_turn_end():
    texts = [
        "Prevent all damage that would be dealt to you this turn.",
        "Whenever a creature dies this turn, draw a card.",
    ]
    start = game(WALL, hand=[instant(id, text) for id, text in zip(("one", "two"), texts, strict=True)])
    start = played(played(start.update("wall", prevents=2, regenerates=1), "cast one"), "cast two")
    assert {"replacements", "delayed"} <= start.to_dict().keys()
    after = reach(start, 4, "upkeep")
    assert not {"replacements", "delayed"} & after.to_dict().keys()
    assert not {"prevents", "regenerates"} & after.describe("wall").keys()


def test_damage_and_growth_end_together():
    start = played(
        game(WALL, hand=[instant("grow", "Target creature gets +3/+3 until end of turn.")]), "cast grow -> [wall]"
    )
    after = reach(start.update("wall", damage=4), 4, "upkeep").describe("wall")
    assert (after["zone"], after["damage"]) == ("battlefield", 0)


def test_damage_stays_on_a_creature_that_says_so():
    giant = creature("giant", "Defender\nDamage isn't removed from this creature during cleanup steps.", damage=1)
    assert reach(game(giant), 4, "upkeep").describe("giant")["damage"] == 1


def test_borrowed_control_ends_in_the_cleanup_step():
    start = game(theirs=[WALL], hand=[instant("lure", "Gain control of target creature until end of turn.")])
    after = reach(played(start, "cast lure -> [wall]"), 4, "upkeep").describe("wall")
    assert (after["controller"], after["summoning_sick"]) == ("B", False)


def test_limits_for_each_turn_start_again():
    urn = artifact("urn", "{0}: You gain 1 life. Activate only once each turn.")
    start = legalplay.apply(played(game(urn, hand=[land("one"), land("two")]), "activate urn"), "land one")
    assert count(start) == 0
    assert count(reach(start, 5, "main1")) == 2


def test_text_can_ask_about_last_turn():
    moon = enchantment("moon", "At the beginning of each upkeep, if no spells were cast last turn, you gain 1 life.")
    start = played(game(moon, hand=[instant("spark", "Scry 1.")]), "cast spark")
    assert [life(reach(start, turn, "draw"), "A") for turn in (4, 5)] == [20, 21]


def test_the_active_player_chooses_what_to_discard():
    node = first_choice(game(hand=filler("A", "hand", 9)), "discard")
    assert (node.player, node.moves.count) == ("A", 36)
    assert zone(node.after(["a-hand3", "a-hand8"]).position, "a-hand8") == "graveyard"


@pytest.mark.parametrize(
    ("mine", "theirs", "left"),
    [
        ("You have no maximum hand size.", "", 9),
        ("Your maximum hand size is two.", "", 2),
        ("Your maximum hand size is increased by one.", "Each opponent's maximum hand size is reduced by three.", 5),
        ("", "Each opponent's maximum hand size is reduced by ten.", 0),
        ("", "You have no maximum hand size.", 7),
    ],
)
def test_effects_on_the_maximum_hand_size(mine, theirs, left):
    start = game(enchantment("mine", mine), theirs=[enchantment("theirs", theirs)], hand=filler("A", "hand", 9))
    assert size_of(reach(start, 4, "upkeep"), "A", "hand") == left


def test_hand_sizes_whose_order_matters_are_unknown():
    rivals = enchantment("one", "You have no maximum hand size."), enchantment("two", "Your maximum hand size is two.")
    assert "order" in last(game(*rivals, hand=filler("A", "hand", 3))).unknown


def test_a_trigger_in_the_cleanup_step_gives_priority_and_another_cleanup():
    echo = enchantment("echo", "Whenever you discard a card, draw a card. This ability triggers only once each turn.")
    start = game(echo, hand=filler("A", "hand", 8))
    assert saved(
        next(
            node.position
            for node in nodes(start)
            if node.kind == "priority" and "in_cleanup" in node.position.to_dict()
        )
    )
    after = reach(start, 4, "upkeep")
    assert (size_of(after, "A", "hand"), size_of(after, "A", "graveyard")) == (7, 2)


def test_a_state_based_action_in_the_cleanup_step_gives_priority():
    start = played(
        game(WALL, hand=[instant("grow", "Target creature gets +3/+3 until end of turn.")]), "cast grow -> [wall]"
    )
    seen = [node.position for node in nodes(start.update("wall", counters={"-1/-1": 2})) if node.position.turn == 3]
    assert (zone(seen[-1], "wall"), seen[-1].to_dict()["in_cleanup"]) == ("graveyard", True)


def test_the_end_step_is_over_in_the_cleanup_step():
    bell = card("bell", "Artifact", "{0}: You gain 1 life. Activate only during the end step.")
    assert [count(game(bell, phase="end", in_cleanup=cleaning)) for cleaning in (False, True)] == [1, 0]

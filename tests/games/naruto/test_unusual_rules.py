"""Text that changes the turn, prices a battle, replaces an entry into play, or is for the other player to use."""

import pytest

import legalplay
from tests import stories
from tests.games.naruto.scenes import (
    activate,
    after,
    answering,
    chain,
    chakra,
    clauses,
    exchange,
    injured,
    jutsu,
    mission,
    ninja,
    obj,
    scene,
    size,
    triggered,
    unread,
    use,
)
from tests.games.naruto.turns import attack, battle, fates, fighter, later, node_at, villages


def status(position, move):
    return legalplay.check(position, move).status


def standing(text):
    return obj("m", mission(f"Permanent\nEffect: {text}"))


def mission_played(text, **keys):
    position = scene({"hand": [obj("m", mission(text))]} | keys, turn=9)
    return stories.played(position, {"source": "m", "action": "mission"})


def test_an_extra_turn_follows_this_one_and_then_the_players_alternate():
    position = later(mission_played("Take another turn after this one."))
    assert (position.active, later(position).active) == ("A", "B")


def test_an_extra_turn_is_unknown_while_an_effect_counts_turns():
    position = mission_played("Take an extra turn. Your opponent cannot draw cards during your opponent's next turn.")
    assert "extra turn" in str(node_at(position).unknown)


def test_an_extra_battle_phase_lets_a_team_attack_again():
    position = mission_played("There is an extra Battle Phase this turn.", village=[fighter("kite")])
    assert size(later(position, attack("kite"), attack("kite")), "A", "rewards") == 2


def test_only_the_next_phase_is_skipped():
    position = mission_played("Skip your next Battle Phase.", village=[fighter("kite")])
    assert size(later(position, attack("kite")), "A", "rewards") == 0
    assert size(later(later(position, turn=11), attack("kite")), "A", "rewards") == 1


def test_each_team_is_paid_for():
    toll = standing("Your opponent must pay 2 Chakra to send a Team out to Attack.")
    ours = {"village": [fighter("kite"), fighter("wren")], "chakra": chakra("FFF")}
    position = scene(ours, {"village": [toll]}, phase="organization", turn=9)
    due = scene(ours, {"village": [toll]}, phase="attack", due="attack", turn=9)
    assert [status(due, attack(*heads)) for heads in (["kite"], ["kite", "wren"])] == ["legal", "illegal"]
    assert size(later(position, attack("kite")), "A", "chakra") == 1


def test_a_player_may_have_to_attack_with_some_team():
    demand = standing("Each player must Attack with at least 1 Team.")
    due = scene({"village": [fighter("kite"), fighter("wren"), demand]}, phase="attack", due="attack", turn=9)
    assert [status(due, attack(*heads)) for heads in ([], ["wren"])] == ["illegal", "legal"]


def test_the_opponent_uses_and_pays_for_an_effect_that_is_theirs():
    card = standing("During their Mission Phase, your opponent can discard 1 of their Chakras to discard this Mission.")
    position = scene({"chakra": chakra("F")}, {"village": [card], "chakra": chakra("F", "d")})
    assert any(play.source == "m" for play in legalplay.plays(position))
    position = stories.played(position, activate("m"))
    assert (size(position, "A", "chakra"), position.describe("m")["zone"]) == (0, "discard")
    assert status(scene({"village": [card], "chakra": chakra("F")}), activate("m")) == "illegal"


def test_an_effect_for_once_a_game_is_not_there_in_a_later_turn():
    text = "[Mission] (0): Draw 1 card. You can only use this effect once per game."
    position = stories.played(scene({"village": [fighter("kite", text=text)]}, turn=9), activate("kite"))
    assert status(later(position, turn=11), activate("kite")) == "illegal"


def test_a_trigger_for_once_a_turn_applies_once():
    text = "When a Ninja receives Damage, draw 1 card. This effect can only be used once each turn."
    position = after("Give 1 Damage to every Ninja opposing the user.", allies=[fighter("kite", text=text, team="a1")])
    assert size(triggered(triggered(position)), "A", "hand") == 1


@pytest.mark.parametrize(("manner", "zone"), [("", "chakra"), (" except by deployment", "village")])
def test_an_entry_into_play_is_replaced(manner, zone):
    guard = standing(f"When your opponent puts a Ninja in play{manner}, move it to its owner's Chakra area instead.")
    position = scene({"hand": [obj("n", ninja())]}, {"village": [guard]})
    position = legalplay.apply(position, {"source": "n", "action": "deploy"})
    assert (position.describe("n")["zone"], position.describe("A")["ninjas_deployed"]) == (zone, 1)


def test_either_end_of_a_deck_is_chosen():
    deck = {"deck": [obj(id, ninja()) for id in ("high", "middle", "low")]}
    position = after("Discard the top or bottom card of your Deck.", answering(option=2), A=deck)
    assert [position.describe(id)["zone"] for id in ("high", "low")] == ["deck", "discard"]


def test_a_coin_copies_a_ninja():
    position = after("Put a Ninja Blade coin in play in the user's Team. That coin is treated as a copy of the user.")
    coin, model = position.describe("j-coin"), position.describe("hotaru")
    assert [coin[key] for key in ("names", "combat", "team")] == [model[key] for key in ("names", "combat", "team")]


@pytest.mark.parametrize("place", ["the same position as the user was", "the same Team as the user was"])
def test_a_ninja_takes_the_place_of_one_that_was_alone(place):
    text = f"Discard the user. Then, place 1 Ninja card from your hand in {place}."
    position = stories.played(exchange(A={"hand": [obj("j", jutsu(text)), obj("n", ninja())]}), use())
    assert (position.describe("n")["head"], position.describe("n")["opposed"]) == (True, True)


def test_three_ninjas_are_put_in_any_order():
    def last(choice):
        return ("kite",) if ("kite",) in choice.options else choice.options[0]

    text = "Change the positions of the Ninjas opposing the user."
    assert after(text, last, foes=[fighter("kite", team="b1")]).describe("kite")["head"]


def test_the_opponent_gains_control():
    assert after("Your opponent gains control of the user.").describe("hotaru")["controller"] == "B"


def test_damage_that_cannot_be_reduced_is_not():
    tough = [fighter("kite", text="When this Ninja receives Damage, negate it.", team="b1")]
    text = "Target: 1 Ninja\nEffect: Give 1 Damage to the target."
    hurt = [
        injured(after(text + more, targets=["kite"], foes=tough), "kite")
        for more in ("", " That Damage cannot be prevented.")
    ]
    assert hurt == [False, True]


def test_those_that_the_damage_discards_go_elsewhere():
    text = (
        "Give 2 Damage to every Ninja opposing the user. Ninjas discarded this way are removed from the game instead."
    )
    assert fates(after(text), "goro") == ["removed"]


def test_the_rules_too_can_be_kept_from_drawing_and_from_moving_the_turn_marker():
    text = "Players cannot draw during their Start Phase. You cannot move your Turn Marker during the End Phase."
    position = later(villages([standing(text)]))
    assert (size(position, "B", "hand"), position.describe("A")["turn_marker"]) == (0, 5)


def test_what_the_last_battle_leaves_for_after_the_showdown_happens():
    text = "When this Ninja's Team wins a Victory, draw 2 cards after the Showdown."
    assert size(later(battle([fighter("kite", "4/0", text)], [fighter("wren")])), "A", "hand") == 2


def test_a_jutsu_goes_elsewhere_only_once_it_has_resolved():
    text = "When this Ninja uses a Jutsu card, move that Jutsu card to your hand instead of your Chakra area."
    position = exchange(jutsu("Draw 1 card."), allies=[fighter("kite", text=text, team="a1")])
    position = triggered(legalplay.apply(position, use(user="kite")))
    assert position.describe("j")["zone"] in ("stack", "chain")
    assert size(legalplay.resolve(position).position, "A", "hand") == 2


def test_a_discard_fires_what_waits_for_it():
    text = "When your opponent discards any of your Chakras, draw 1 card."
    position = after(
        "Discard 1 of your opponent's Chakras.", foes=[fighter("kite", text=text, team="b1")], B={"chakra": chakra("F")}
    )
    assert size(triggered(position), "B", "hand") == 1


def test_each_repeat_has_its_own_flip():
    assert size(after("Repeat the following 3 times: Flip a coin. If heads, draw 1 card."), "A", "hand") == 3


def test_a_jutsu_is_played_at_once_from_another_area_and_then_resolves():
    sting = jutsu("Target: 1 Ninja opposing the user\nEffect: Injure the target.", cost="3", name="Sting")
    text = "Use 1 Jutsu card from your Discard Pile for free. Then, remove it from the game."
    position = after(text, answering(), A={"discard": [obj("s", sting)]})
    assert chain(position) == ["s"]
    position = legalplay.resolve(position).position
    assert (injured(position, "goro") != injured(position, "minoru"), position.describe("s")["zone"]) == (
        True,
        "removed",
    )


def test_the_effect_of_a_mission_is_applied_where_it_lies():
    text = "Select 1 Mission card in your Discard Pile and apply its effect."
    position = mission_played(text, discard=[obj("old", mission("Draw 2 cards.", name="Old"))])
    assert (size(position, "A", "hand"), position.describe("old")["zone"]) == (2, "discard")


def test_control_is_exchanged():
    position = after("Target: 1 Ninja\nEffect: Exchange control of the user and the target.", targets=["goro"])
    assert [position.describe(id)["controller"] for id in ("hotaru", "goro")] == ["B", "A"]


@pytest.mark.parametrize(
    "card",
    [
        mission("Permanent\nEffect: Attach this card to all of your Ninjas."),
        jutsu("Target: 1 Ninja\nEffect: Negate that Jutsu."),
        jutsu("Discard 1 Mission card from your hand. Then, injure it."),
        mission(
            "Permanent\nEffect: During their Mission Phase, your opponent can discard 1 card to let you draw 1 card."
        ),
    ],
)
def test_what_would_be_misread_is_not_read(card):
    assert unread(card)


def test_crush_wins_a_battle_reward_for_a_victory():
    keyword, plain = ninja("Crush"), ninja("When this Ninja wins any Victory, you win 1 Battle Reward.")
    assert [clause.meaning for clause in clauses(keyword)] == [clause.meaning for clause in clauses(plain)]


def test_sensor_is_read_because_what_it_answers_is_not():
    assert not unread(ninja("Sensor"))
    assert unread(ninja("Infiltrate"))

"""The Mission Phase: deploying, Growth, Platoon, Squad, Ambush, Missions and charging."""

import pytest

import legalplay
from legalplay import apply, plays, resolve
from tests.games.naruto.scenes import GORO, HOTARU, MINORU, chakra, mission, ninja, obj, power, scene, size
from tests.stories import codes, count, played, steps, zone

KINDLED, PLATOON = "Hotaru Ashgrove (Kindled)", "Hotaru Ashgrove & Minoru Reedwater"
SQUAD = "Goro Millstone & Sayo Kitewright"


def deploy(source="n", **keys):
    return {"source": source, "action": "deploy", **keys}


def deployments(position, source="n"):
    return [(play.alternative, play.replaces) for play in plays(position, source) if play.action == "deploy"]


def test_the_entrance_cost_is_a_turn_marker_to_have_reached():
    position = scene({"hand": [obj("n", GORO)], "turn_marker": 1})
    assert codes(position, deploy()) == ["cost.entrance"]
    after = apply(position.update("A", turn_marker=2), deploy())
    assert (zone(after, "n"), after.describe("A")["turn_marker"]) == ("village", 2)


def test_the_hand_cost_charges_another_card_that_shares_a_symbol():
    position = scene({"hand": [obj("n", "Old Nagi"), *chakra("FNW")]})
    assert [payment["hand"] for payment in legalplay.payments(position, deploy())] == [("c2",), ("c3",)]
    assert zone(apply(position, deploy()), "c2") == "chakra"
    assert codes(scene({"hand": [obj("n", "Old Nagi"), *chakra("F")]}), deploy()) == ["cost.hand"]


def test_one_ninja_one_client_and_one_mission_a_turn_but_any_number_of_charges():
    hand = [obj("n", GORO), obj("other", MINORU), obj("client", "Caravan Master"), *chakra("FF")]
    position = apply(apply(scene({"hand": hand}), deploy()), {"source": "c1", "action": "charge"})
    assert codes(position, deploy("other")) == ["source.turn_limit"]
    assert codes(position, deploy("client")) == codes(position, {"source": "c2", "action": "charge"}) == []
    spent = scene({"hand": [obj("m", mission("Effect: Draw 1 card."))], "missions_played": 1})
    assert codes(spent, {"source": "m", "action": "mission"}) == ["source.turn_limit"]


def test_a_name_can_be_in_play_once_for_each_player():
    assert codes(scene({"hand": [obj("n", GORO)], "village": [GORO]}), deploy()) == ["source.same_name"]
    assert codes(scene({"hand": [obj("n", GORO)]}, {"village": [GORO]}), deploy()) == []
    common = ninja("Non-Unique")
    assert codes(scene({"hand": [obj("n", common)], "village": [common]}), deploy()) == []


def test_growth_is_free_of_hand_cost_and_deployment_and_inherits_status_and_coins():
    old = obj("old", HOTARU, injured=True, coins={"+1/+1": 1})
    position = scene({"hand": [obj("n", KINDLED)], "village": [old], "ninjas_deployed": 1})
    assert deployments(position) == [("growth", ("old",))]
    after = apply(position, deploy(alternative="growth"))
    assert (zone(after, "old"), after.describe("n")["injured"], power(after, "n")) == ("chakra", True, (4, 3))


@pytest.mark.parametrize("state", [{"coins": {"Growth": 1}}, {"arrived": True}])
def test_growth_needs_a_ninja_that_has_neither_grown_nor_just_arrived(state):
    position = scene({"hand": [obj("n", KINDLED)], "village": [obj("old", HOTARU, **state)]})
    assert codes(position, deploy(alternative="growth")) == ["alternative.growth"]


def test_a_platoon_replaces_one_of_its_ninjas_and_inherits_nothing():
    position = scene({"hand": [obj("n", PLATOON), *chakra("F")], "village": [obj("old", HOTARU, injured=True)]})
    assert deployments(position) == [("platoon", ("old",))]
    after = apply(position, deploy(alternative="platoon"))
    assert (zone(after, "old"), zone(after, "c1"), power(after, "n")) == ("chakra", "chakra", (5, 2))


@pytest.mark.parametrize("village", [[], [HOTARU, MINORU]])
def test_a_platoon_cannot_enter_with_none_or_both_of_its_ninjas(village):
    assert deployments(scene({"hand": [obj("n", PLATOON), *chakra("F")], "village": village})) == []


def test_a_squad_comes_from_the_reinforcement_deck_and_leaves_the_game():
    village = [obj("goro", GORO), obj("sayo", "Sayo Kitewright")]
    position = scene({"reinforcements": [obj("n", SQUAD)], "hand": chakra("E"), "village": village})
    assert deployments(position) == [("squad", ("goro", "sayo"))]
    assert deployments(position.move("sayo", "hand")) == []
    after = apply(position, deploy(alternative="squad"))
    assert [zone(after, id) for id in ("goro", "sayo", "n")] == ["removed", "removed", "village"]
    bounce = mission("Target: 1 Ninja\nEffect: Move the target to its owner's hand.")
    position = scene({"hand": [obj("m", bounce)], "village": [obj("n", SQUAD)]})
    assert zone(played(position, {"source": "m", "action": "mission", "targets": [["n"]]}), "n") == "removed"


def test_ambush_deploys_from_the_chakra_area_as_the_one_deployment():
    position = scene({"chakra": [obj("n", "Kasumi Fogwalker"), obj("plain", GORO)]})
    assert (count(position, "n"), count(position, "plain")) == (1, 0)
    assert apply(position, deploy()).describe("A")["ninjas_deployed"] == 1
    assert count(position.update("A", ninjas_deployed=1), "n") == 0


def test_a_sacrifice_is_paid_on_entering_and_may_make_room_for_a_namesake():
    heir = ninja(f"Sacrifice: {GORO}", characteristics=f"Male, Name: {GORO}")
    assert steps(scene({"hand": [obj("n", heir)]}), deploy()) == {"cost"}
    assert zone(apply(scene({"hand": [obj("n", heir)], "village": [obj("goro", GORO)]}), deploy()), "goro") == "discard"


def test_a_counter_mission_is_for_the_blocker_and_can_negate_a_mission():
    position = scene(
        {"hand": [obj("m", mission("Effect: Draw 2 cards.")), obj("own", "Washed-Out Road")]},
        {"hand": [obj("orders", "Forged Orders"), *chakra("N")], "village": [obj("goro", GORO)]},
    )
    assert codes(position, {"source": "own", "action": "mission", "targets": [["goro"]]}) == ["source.timing"]
    made = apply(position, {"source": "m", "action": "mission"}).with_priority("B")
    after = played(made, {"source": "orders", "action": "mission", "targets": [["m"]]})
    assert (zone(after, "m"), size(after, "A", "deck")) == ("chakra", 4)


def test_a_permanent_mission_stays_with_its_coins():
    position = scene({"hand": [obj("m", "Festival Lanterns")], "village": [obj("hotaru", HOTARU)]})
    made = apply(position, {"source": "m", "action": "mission"})
    after = resolve(made).position
    assert (power(made, "hotaru"), power(after, "hotaru")) == ((2, 0), (3, 1))
    assert (zone(after, "m"), after.describe("m")["coins"]) == ("village", {"Permanent": 2})


def test_text_can_excuse_a_deployment_from_the_limit():
    keeper = ninja('Deploying your "Stone" Ninja cards does not count towards the "1 Ninja per turn" restriction.')
    position = scene({"hand": [obj("n", GORO), obj("other", MINORU)], "village": [keeper]})
    assert codes(apply(position, deploy()), deploy("other")) == []
    assert codes(apply(position, deploy("other")), deploy()) == []

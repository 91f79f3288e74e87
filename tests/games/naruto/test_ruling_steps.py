"""Each numbered step and note of Bandai's ruling on playing and resolving."""

import pytest

import legalplay
from legalplay import apply, check, plays, resolve
from tests.games.naruto.scenes import (
    activate,
    chain,
    chakra,
    exchange,
    failing,
    injured,
    jutsu,
    mission,
    ninja,
    obj,
    power,
    scene,
    size,
    use,
)
from tests.stories import codes, count, played, steps, zone

HIT = "Target: 1 Ninja opposing the user\nEffect: Give 1 Damage to the target."


# Playing


def test_step_1_the_source_is_a_card_in_hand_at_the_right_time():
    position = exchange("Firm Footing", "F")
    assert check(position, use()).status == "legal"
    assert codes(position.move("j", "discard"), use()) == ["source.zone"]
    assert "source.zone" in codes(position.with_priority("B"), use(user="goro"))
    too_early = scene(
        {"hand": [obj("j", "Firm Footing")], "chakra": chakra("F"), "battlefield": [obj("hotaru", ninja())]}
    )
    assert codes(too_early, use()) == ["source.timing"]


def test_step_1_an_effect_obeys_its_tags_and_is_used_once_a_turn():
    source = obj("n", ninja("[Attacker | EOJ] (0): Draw 1 card."))
    position = exchange(allies=[source])
    assert codes(apply(position, activate("n")), activate("n")) == ["source.use_limit"]
    assert codes(scene({"village": [source]}), activate("n")) == ["source.timing"]
    assert codes(exchange(foes=[source], priority="B"), activate("n")) == ["source.timing"]


def test_step_2_the_user_meets_all_the_requirements():
    both = jutsu('Requirements: "Leaf" + "Male"\nEffect: Draw 1 card.')
    stranger = ninja(name="Stranger", characteristics="Mist, Male")
    position = exchange(both, allies=[obj("fit", ninja()), obj("stranger", stranger)])
    assert [play.user for play in plays(position, "j")] == ["fit"]
    assert codes(position, use(user="hotaru")) == codes(position, use(user="stranger")) == ["user.requirements"]
    assert codes(position.move("fit", "village"), use(user="fit")) == ["user.not_on_battlefield"]


def test_step_3_modes_are_declared_and_bring_their_own_targets():
    position = exchange("Turning Wind", "NF")
    # Nobody is injured, so the healing mode has no target.
    assert [(play.modes, play.targets) for play in plays(position, "j")] == [
        ((1,), (("goro",),)),
        ((1,), (("minoru",),)),
        ((3,), ()),
    ]
    assert "modes" in steps(position, use("goro", modes=[1, 3]))
    assert "modes" in steps(position, use())
    after = played(position, use(modes=[3]))
    assert (size(after, "A", "hand"), power(after, "goro")) == (1, (4, 0))


def test_step_4_an_alternative_cost_is_declared():
    position = exchange("Undertow", "WWF")
    assert {play.alternative for play in plays(position, "j")} == {None, 1}
    assert zone(played(position, use("goro")), "goro") == "battlefield"
    assert zone(played(position, use("goro", alternative=1)), "goro") == "hand"


def test_step_4_an_alternative_whose_condition_is_false_cannot_be_used():
    desperate = jutsu("If the user is injured, you may pay (0) to play this card instead.\nEffect: Draw 1 card.", "2")
    position = exchange(desperate)
    assert steps(position, use(alternative=1)) == {"alternative"}
    assert count(position.update("hotaru", injured=True), "j") == 1


def test_step_5_a_free_x_is_declared_before_the_targets_that_it_limits():
    position = exchange("Rising Kiln", "FEE")
    assert {(play.x, *play.targets[0]) for play in plays(position, "j")} == {(1, "minoru"), (2, "minoru"), (2, "goro")}
    assert steps(position, use("goro", x=1)) == {"targets"}
    assert "x" in steps(position, use("minoru", x=0))


def test_step_6_any_and_all_targets_are_selected():
    two = jutsu("Target: (1) 1 Ninja you control (2) Every Ninja opposing the user\nEffect: Injure both targets.")
    position = exchange(two)
    assert [play.targets for play in plays(position, "j")] == [(("hotaru",), ("goro", "minoru"))]
    assert steps(position, use("hotaru", "goro")) == {"targets"}


def test_step_6_a_ninja_that_cannot_be_the_target_is_not_offered():
    position = exchange(jutsu(HIT), foes=[obj("kasumi", "Kasumi Fogwalker")])
    assert set(plays(position, "j").targets) == {"minoru", "goro"}
    assert codes(position, use("kasumi")) == ["targets.untargetable"]
    assert "kasumi" in plays(position.update("kasumi", injured=True), "j").targets


def test_step_7_an_x_that_the_target_determines_is_set_by_it():
    measured = jutsu(f"X = the target's Entrance cost.\n{HIT}", "X")
    position = exchange(measured, "FF", foes=[obj("pip", "Pip Errandrunner")])
    assert {(play.targets[0][0], play.x) for play in plays(position, "j")} == {("pip", 0), ("minoru", 1), ("goro", 2)}
    assert steps(position, use("goro", x=1)) == {"x"}
    assert steps(position.move("c1", "hand"), use("goro", x=2)) == {"cost"}


def test_step_8_the_distribution_is_declared():
    position = exchange("Hail of Pebbles", "EF")
    assert count(position, "j") == 4
    both = ["minoru", "goro"]
    for shares in ({"minoru": 3, "goro": 0}, {"minoru": 1, "goro": 1}):
        assert steps(position, use(both, distribution=shares)) == {"distribution"}
    after = played(position, use(both, distribution={"minoru": 1, "goro": 2}))
    assert [after.describe(id)["coins"] for id in both] == [{"-1/-1": 1}, {"-1/-1": 2}]


def test_step_9_increases_come_before_decreases():
    # (0 + 1) - 1 is nothing. The other order would leave 1 to pay.
    kindled = obj("kindled", ninja("The cost of Jutsu cards used by this Ninja is reduced by (1)."))
    position = exchange(jutsu("Effect: Draw 1 card."), allies=[kindled], foes=[obj("tetsu", "Tetsu Tollkeeper")])
    assert [play.user for play in plays(position, "j")] == ["kindled"]
    assert "Tetsu Tollkeeper" in check(position, use()).reasons[0].message


def test_step_9_a_replacement_comes_last():
    text = "If the user is Hotaru Ashgrove, lower the cost of this Jutsu to (2).\nThis Jutsu card costs (1) less.\n"
    position = exchange(jutsu(text + HIT, "6"), "FFF", foes=[obj("tetsu", "Tetsu Tollkeeper")])
    assert {len(payment["chakra"]) for payment in legalplay.payments(position, use("goro"))} == {2}


def test_step_9_the_cost_is_set_before_any_of_it_is_paid():
    text = (
        'This Jutsu card costs (1) less for each "Genin" Ninja you control.\n'
        'As an additional cost to play this card, discard 1 "Male" Ninja you control.\nEffect: Draw 1 card.'
    )
    position = exchange(jutsu(text, "2"), "F", allies=[obj("genin", ninja())])
    after = apply(position, use())
    assert (zone(after, "genin"), zone(after, "c1")) == ("discard", "chakra")


def test_step_10_the_cost_is_paid_with_exactly_the_chakra_due():
    position = exchange("Cinder Flick", "FWE")
    assert [payment["chakra"] for payment in legalplay.payments(position, use("goro"))] == [("c1", "c2"), ("c1", "c3")]
    after = apply(position, use("goro"), {"chakra": ["c1", "c3"]})
    assert [zone(after, id) for id in ("c1", "c2", "c3")] == ["discard", "chakra", "discard"]
    assert codes(exchange("Cinder Flick", "WE"), use("goro")) == ["cost.chakra"]
    for wrong in (["c2", "c3"], ["c1", "c2", "c3"]):
        with pytest.raises(legalplay.LegalplayError, match="not a way to pay"):
            apply(position, use("goro"), {"chakra": wrong})


def test_step_11_the_play_is_on_the_chain_and_has_done_nothing_yet():
    position = exchange("Cinder Flick", "FFF", allies=[obj("raiden", "Raiden Bellringer")])
    after = apply(apply(position, use("goro")), activate("raiden"))
    assert chain(after) == ["j", "raiden-effect"]
    assert (injured(after, "goro"), power(after, "raiden")) == (False, (5, 2))


# Resolving


def test_check_1_with_no_legal_target_nothing_happens():
    made = apply(exchange(jutsu(HIT + " Then, draw 1 card.")), use("goro"))
    resolution = resolve(made.move("goro", "hand"))
    assert (resolution.outcome, size(resolution.position, "A", "hand")) == ("failed", 0)


def test_check_1_only_the_legal_targets_are_affected():
    made = apply(exchange(jutsu("Target: 2 Ninjas\nEffect: Injure the targets.")), use(["minoru", "goro"]))
    resolution = resolve(made.move("goro", "village"))
    assert resolution.outcome == "partial"
    assert [injured(resolution.position, id) for id in ("minoru", "goro")] == [True, False]


def test_check_1_1_the_target_can_still_be_targeted():
    position = exchange(jutsu(HIT), B={"hand": [obj("screen", "Reed Screen")], "chakra": chakra("W", "b")})
    responded = played(apply(position, use("goro")).with_priority("B"), use("goro", source="screen", user="minoru"))
    assert failing(resolve(responded)) == {("target.targetable", "goro")}


def test_check_1_1_a_target_is_judged_after_the_cost_was_paid():
    guarded = ninja("While your opponent has no Chakra, this Ninja cannot be the target of Jutsu cards.")
    made = apply(exchange(jutsu(HIT, "1"), "F", foes=[obj("guarded", guarded)]), use("guarded"))
    assert failing(resolve(made)) == {("target.targetable", "guarded")}


def test_check_1_2_the_target_still_has_the_required_characteristics():
    disguise = jutsu('Target: User\nEffect: The user changes from "Male" to "Female".', name="Disguise")
    made = apply(exchange("Courteous Trip", "FF", B={"hand": [obj("d", disguise)]}), use("goro"))
    responded = played(made.with_priority("B"), use("goro", source="d", user="goro"))
    assert failing(resolve(responded)) == {("target.matches", "goro")}


@pytest.mark.parametrize("area", ["village", "hand"])
def test_check_1_3_the_target_never_left_its_area(area):
    made = apply(exchange(jutsu("Target: 1 Ninja\nEffect: Injure the target.")), use("goro"))
    assert failing(resolve(made.move("goro", area).move("goro", "battlefield"))) == {("target.stayed", "goro")}


def test_check_2_the_user_still_meets_the_requirements():
    made = apply(exchange(jutsu("Requirements: Combat of 2 or higher\nEffect: Draw 1 card.")), use())
    assert resolve(made).outcome == "resolved"
    assert failing(resolve(made.update("hotaru", injured=True))) == {("user.requirements", "hotaru")}


def test_check_3_the_user_is_still_on_the_battlefield():
    made = apply(exchange("Firm Footing", "F"), use())
    assert failing(resolve(made.move("hotaru", "village"))) == {("user.on_battlefield", "hotaru")}


def test_check_4_the_user_is_in_play_under_the_same_controller():
    made = apply(exchange("Firm Footing", "F"), use())
    assert failing(resolve(made.move("hotaru", "battlefield", controller="B"))) == {("source.in_play", "hotaru")}
    assert ("source.in_play", "hotaru") in failing(resolve(made.move("hotaru", "hand").move("hotaru", "battlefield")))


def test_check_4_the_source_of_an_effect_is_in_play_under_the_same_controller():
    made = apply(scene({"village": [obj("keeper", "Teahouse Keeper")], "chakra": chakra("F")}), activate("keeper"))
    assert resolve(made).outcome == "resolved"
    for changed in (made.move("keeper", "hand"), made.move("keeper", "village", controller="B")):
        assert failing(resolve(changed)) == {("source.in_play", "keeper")}


def test_check_4_does_not_apply_to_a_mission_card():
    made = apply(scene({"hand": [obj("m", mission("Effect: Draw 1 card."))]}), {"source": "m", "action": "mission"})
    assert (resolve(made).outcome, resolve(made).checks) == ("resolved", ())


def test_check_5_the_ninja_is_healthy_or_its_effect_is_valid():
    for tags, outcome in (("EOJ", "failed"), ("Valid | EOJ", "resolved")):
        made = apply(exchange(allies=[obj("n", ninja(f"[{tags}] (0): Draw 1 card."))]), activate("n"))
        resolution = resolve(made.update("n", injured=True))
        assert resolution.outcome == outcome
        assert failing(resolution) == ({("source.healthy_or_valid", "n")} if outcome == "failed" else set())


def test_check_5_does_not_apply_to_the_user_of_a_jutsu():
    made = apply(exchange("Firm Footing", "F"), use())
    assert resolve(made.update("hotaru", injured=True)).outcome == "resolved"


def test_checks_4_and_5_excuse_an_effect_that_removes_its_own_source():
    made = apply(scene({"village": [obj("pip", "Pip Errandrunner")]}), activate("pip"))
    resolution = resolve(made)
    assert (zone(made, "pip"), resolution.outcome) == ("discard", "resolved")
    assert size(resolution.position, "A", "hand") == 2


def test_an_effect_that_removes_its_own_source_still_checks_its_targets():
    martyr = ninja("[EOJ] Discard this Ninja: Injure target opposing Ninja.")
    made = apply(exchange(allies=[obj("n", martyr)]), activate("n", "goro"))
    assert injured(resolve(made).position, "goro")
    assert resolve(made.move("goro", "village")).outcome == "failed"


def test_check_6_every_check_must_pass_and_each_failure_is_reported():
    made = apply(exchange("Cinder Flick", "FF"), use("goro"))
    assert [check.passed for check in resolve(made).checks] == [True] * 6
    assert injured(resolve(made).position, "goro")
    broken = resolve(made.move("hotaru", "hand"))
    assert {name for name, _ in failing(broken)} == {"target.matches", "user.on_battlefield", "source.in_play"}
    assert not injured(broken.position, "goro")


def test_a_used_jutsu_becomes_chakra_even_if_it_fails_and_nothing_is_refunded():
    made = apply(exchange("Cinder Flick", "FF"), use("goro"))
    for after in (resolve(made).position, resolve(made.move("goro", "hand")).position):
        assert [zone(after, id) for id in ("j", "c1", "c2")] == ["chakra", "discard", "discard"]


def test_a_negated_jutsu_does_nothing_and_its_cost_stays_paid():
    position = exchange("Cinder Flick", "FF", B={"hand": [obj("palm", "Dousing Palm")], "chakra": chakra("WW", "b")})
    after = played(apply(position, use("goro")).with_priority("B"), use("j", source="palm", user="minoru"))
    assert (chain(after), injured(after, "goro")) == ([], False)
    assert [zone(after, id) for id in ("j", "c1", "palm")] == ["chakra", "discard", "chakra"]


def test_a_jutsu_that_cannot_be_negated_stays_on_the_chain():
    firm = jutsu(f"This Jutsu cannot be negated.\n{HIT}")
    negation = jutsu("Target: 1 Jutsu\nEffect: Negate and discard the target.", name="Negation")
    made = apply(exchange(firm, B={"hand": [obj("n", negation)]}), use("goro"))
    after = played(made.with_priority("B"), use("j", source="n", user="minoru"))
    assert chain(after) == ["j"]
    assert injured(resolve(after).position, "goro")


def test_the_chain_resolves_last_in_first_out():
    heal = jutsu("Target: 1 Ninja\nEffect: Heal the target.", name="Heal")
    position = exchange(jutsu(HIT), B={"hand": [obj("heal", heal)]}).update("goro", injured=True)
    both = apply(apply(position, use("goro")).with_priority("B"), use("goro", source="heal", user="minoru"))
    healed = resolve(both).position
    assert (chain(healed), injured(healed, "goro")) == (["j"], False)
    assert zone(resolve(healed).position, "goro") == "battlefield"

"""The order of steps and turns, and the abilities that trigger as they begin."""

import pytest

import legalplay
from legalplay import agents

from ....stories import codes, played, zone
from ..boards import aura, card, creature, enchantment, instant, saved
from .playing import artifact, filler, game, land, last, life, nodes, reach, size_of, sorcery, steps_taken, takers

TURN = ["upkeep", "draw", "main1", "begin_combat", "declare_attackers", "end_combat", "main2", "end"]


def phases(start, turn):
    return [phase for number, _, phase in steps_taken(start, turn - start.turn + 1) if number == turn]


def cast(text, *mine, targets=None, **keys):
    start = game(*mine, hand=[instant("spell", text)], **keys)
    return saved(played(start, {"source": "spell", **({"targets": targets} if targets else {})}))


def test_a_turn_without_attackers_has_no_blocks_and_no_damage():
    assert phases(game(), 4) == TURN


def test_the_first_player_of_a_duel_does_not_draw_but_that_of_a_larger_game_does():
    assert "draw" not in phases(game(turn=1, phase="upkeep"), 1)
    assert size_of(reach(game(turn=1, phase="upkeep", C={}), 1, "main1"), "A", "hand") == 1


def test_a_tree_of_one_turn_ends_before_the_next_untap_step():
    node = agents.start(game(theirs=[land("grove", tapped=True)]), until="turn", skip=True)
    assert (node.over, node.position.turn, node.position.active) == (True, 4, "B")
    assert node.position.describe("grove")["tapped"]
    assert not reach(saved(node.position), 4, "upkeep").describe("grove")["tapped"]


def test_nobody_may_play_while_a_turn_based_action_is_pending():
    start = game(hand=[instant("spark", "Draw a card.")], phase="upkeep", pending="untap")
    assert not legalplay.plays(start)
    assert codes(start, "cast spark") == ["source.timing"]


@pytest.mark.parametrize(
    ("when", "times"),
    [
        ("the beginning of your upkeep", 1),
        ("the beginning of each upkeep", 2),
        ("the beginning of each opponent's upkeep", 1),
        ("the beginning of your draw step", 1),
        ("the beginning of your first main phase", 1),
        ("the beginning of each of your main phases", 2),
        ("the beginning of combat on your turn", 1),
        ("the beginning of each combat", 2),
        ("end of combat", 2),
        ("the beginning of your second main phase", 1),
        ("the beginning of the end step", 2),
    ],
)
def test_an_ability_triggers_at_its_step(when, times):
    start = game(enchantment("clock", f"At {when}, you gain 1 life."), phase="end")
    assert life(reach(start, 5, "end"), "A") == 20 + times


def test_that_player_is_the_one_whose_step_it_is():
    curse = aura(
        "curse", "At the beginning of the upkeep of enchanted creature's controller, that player loses 2 life.", "brock"
    )
    after = reach(game(curse, theirs=[creature("brock", "Defender")]), 5, "main1")
    assert (life(after, "A"), life(after, "B")) == (20, 18)


def test_a_delayed_ability_triggers_once_at_the_next_such_step():
    text = "Exile target artifact. Return it to the battlefield at the beginning of the next end step."
    start = cast(text, artifact("urn"), targets=[["urn"]], phase="end")
    assert zone(reach(start, 4, "main2"), "urn") == "exile"
    after = reach(start, 4, "end")
    assert zone(after, "urn") == "battlefield"
    assert "delayed" not in after.to_dict()


def test_a_delayed_ability_waits_for_its_controllers_step():
    start = cast("At the beginning of your next upkeep, you gain 3 life.")
    assert [life(reach(start, turn, "draw"), "A") for turn in (4, 5, 7)] == [20, 23, 23]


def test_a_delayed_ability_does_not_follow_an_object_that_has_left():
    start = cast(
        "Untap target artifact. Exile it at the beginning of the next end step.", artifact("urn"), targets=[["urn"]]
    )
    assert zone(reach(start.move("urn", "hand").move("urn", "battlefield"), 3, "end"), "urn") == "battlefield"


def test_a_delayed_ability_outlives_the_token_that_made_it():
    urn = artifact(
        "urn", "Sacrifice this artifact: Draw a card at the beginning of the next turn's upkeep.", token=True
    )
    after = reach(saved(played(game(urn), "activate urn")), 4, "upkeep")
    assert size_of(after, "A", "hand") == 1
    assert size_of(after, "A", "graveyard") == 0


def test_a_granted_ability_can_set_up_a_delayed_one():
    lender = enchantment(
        "lender", 'Lands you control have "{T}: You gain 2 life at the beginning of the next end step."'
    )
    assert life(reach(saved(played(game(lender, land("grove")), "activate grove")), 3, "end"), "A") == 22


def test_the_draw_of_the_draw_step_is_the_one_that_text_excepts():
    spy = enchantment(
        "spy",
        "Whenever an opponent draws a card except the first one they draw in each of their draw steps,"
        " you gain 1 life.",
    )
    well = enchantment("well", "At the beginning of your draw step, draw a card.")
    assert life(reach(game(spy, theirs=[well]), 4, "main1"), "A") == 21


def test_a_saga_advances_after_its_controllers_draw_and_is_sacrificed_when_done():
    saga = card("tale", "Enchantment — Saga", "I, II — You gain 1 life.\nIII — You gain 5 life.", counters={"lore": 1})
    assert life(reach(game(saga), 5, "main1"), "A") == 21
    after = reach(game(saga), 7, "main1")
    assert (life(after, "A"), zone(after, "tale")) == (26, "graveyard")


def test_the_monarch_draws_at_the_end_of_their_own_turn():
    after = reach(game(monarch="A"), 4, "end")
    assert (size_of(after, "A", "hand"), size_of(after, "B", "hand")) == (1, 1)


def test_an_ability_with_no_source_can_be_saved_on_the_stack():
    assert next(saved(node.position) for node in nodes(game(monarch="A")) if node.position.to_dict()["stack"])


def test_a_case_is_solved_in_the_end_step():
    case = card("case", "Enchantment — Case", "To solve — You have no cards in hand.")
    assert reach(game(case), 3, "end").describe("case")["solved"]
    assert "solved" not in reach(game(case, hand=filler("A", "hand", 1)), 3, "end").describe("case")


def test_the_latest_extra_turn_comes_first_and_the_order_then_resumes():
    spells = [instant(id, "Target player takes an extra turn after this one.") for id in ("one", "two")]
    start = played(played(game(hand=spells, C={}), "cast one -> [C]"), "cast two -> [A]")
    assert takers(saved(start), 6) == "AACBCA"
    assert takers(reach(start, 5, "main1"), 3) == "CBC"


def test_a_skipped_turn_is_not_counted():
    assert takers(cast("Target player skips their next turn.", targets=[["B"]]), 4) == "AABA"


def test_extra_turns_can_be_forbidden():
    ban = enchantment("ban", "If a player would begin an extra turn, that player skips that turn instead.")
    assert takers(cast("Take an extra turn after this one.", ban), 3) == "ABA"


def test_added_phases_come_before_the_usual_ones():
    start = cast("After this main phase, there is an additional combat phase followed by an additional main phase.")
    assert phases(start, 3) == ["main1", *TURN[3:7], *TURN[3:]]


def test_a_phase_that_follows_a_main_phase_is_not_added_in_combat():
    text = "After this main phase, there is an additional combat phase followed by an additional main phase."
    assert phases(cast(text, phase="end_combat"), 3) == TURN[5:]


def test_only_one_main_phase_is_the_second():
    second = enchantment("second", "At the beginning of your second main phase, you gain 1 life.")
    later = enchantment("later", "At the beginning of each of your postcombat main phases, you gain 10 life.")
    text = "After this main phase, there is an additional combat phase followed by an additional main phase."
    assert life(reach(cast(text, second, later), 3, "end"), "A") == 41


def test_a_saved_additional_combat_is_played():
    assert phases(game(A={"scheduled": ["has an additional combat phase"]}), 3).count("begin_combat") == 2


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("Target player skips their next draw step.", TURN[1:2]),
        ("Target player skips their next combat phase.", TURN[3:6]),
        ("Target player skips all combat phases of their next turn.", TURN[3:6]),
    ],
)
def test_a_step_is_skipped_once(text, missing):
    start = cast(text, targets=[["B"]])
    assert phases(start, 4) == [step for step in TURN if step not in missing]
    assert phases(start, 6) == TURN


def test_a_skipped_step_triggers_nothing():
    clock = enchantment("clock", "Players skip their upkeep steps.\nAt the beginning of each upkeep, you gain 1 life.")
    assert life(reach(game(clock), 5, "main1"), "A") == 20


def test_ending_the_turn_exiles_the_stack_and_skips_the_end_step():
    clock = enchantment("clock", "At the beginning of your end step, you gain 1 life.")
    start = game(clock, hand=[sorcery("feast", "You gain 5 life."), instant("stop", "End the turn.")])
    after = reach(legalplay.apply(legalplay.apply(start, "cast feast"), "cast stop"), 4, "upkeep")
    assert (life(after, "A"), zone(after, "feast"), zone(after, "stop")) == (20, "exile", "exile")


def test_drawing_from_an_empty_library_loses():
    end = last(game(B={"library": []}))
    assert (end.losers, end.position.phase) == (("B",), "draw")


def test_a_loop_of_mandatory_actions_is_a_draw():
    up = enchantment("up", "Whenever you lose life, you gain 1 life.\nWhenever you gain life, you lose 1 life.")
    end = last(cast("You lose 1 life.", up))
    assert (end.losers, end.unknown) == (("A", "B"), "")


@pytest.mark.parametrize(
    ("text", "phase"),
    [
        ("At the beginning of the upkeep of the tallest player, you gain 1 life.", "upkeep"),
        ("Skip your draw step on a whim.", "upkeep"),
        ("Your maximum hand size is whatever you like.", "end"),
        ("Lands untap sideways during each untap step.", "upkeep"),
    ],
)
def test_unread_text_that_might_touch_a_turn_ends_the_tree(text, phase):
    end = last(game(enchantment("riddle", text), hand=filler("A", "hand", 1)))
    assert end.unknown
    assert end.position.phase == phase


def test_unread_text_about_something_else_lets_the_turns_go_on():
    assert not last(game(enchantment("riddle", "Goblin spells cost a song less to cast."))).over

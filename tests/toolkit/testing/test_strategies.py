"""The strategies draw what they promise, in both games, and shrink to little."""

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.testing import assert_illegal, assert_legal
from legalplay.testing.strategies import combats, legal_plays, near_misses, positions, reached_positions, responses

from ...test_architecture import ROOT
from ..diffing.test_comparing import HUGE

GAMES = pytest.mark.parametrize("game", ["magic", "naruto"])
SEARCH = settings(max_examples=1000, database=None, phases=[Phase.generate, Phase.shrink])


def example(game):
    return legalplay.load_position(ROOT / f"examples/{game}.yaml")


@GAMES
@settings(max_examples=20)
@given(st.data())
def test_plays_are_legal_and_near_misses_fail_at_one_step(game, data):
    position = data.draw(positions(game, playable=True))
    assert legalplay.load_position(position.to_dict()) == position
    assert_legal(position, data.draw(legal_plays(position)))
    verdict = assert_illegal(position, data.draw(near_misses(position)))
    assert len({reason.step for reason in verdict.reasons}) == 1


@pytest.mark.parametrize(("game", "source", "step"), [("magic", "coals", "distribution"), ("naruto", "flick", "user")])
def test_near_misses_reach_the_later_choices(game, source, step):
    position = example(game)
    miss = find(near_misses(position, source), lambda play: legalplay.check(position, play).reasons[0].step == step)
    assert miss["source"] == source


@pytest.mark.parametrize(("game", "source"), [("magic", "spark"), ("naruto", "flick")])
def test_responses_are_legal_and_threatening_ones_are_threats(game, source):
    position = example(game)
    play = legalplay.plays(position, source)[-1]
    threats = {threat.play for threat in legalplay.threats(position, play)}
    any_response = responses(position, play)
    harmless = find(any_response, lambda response: response.play not in threats)
    harmful = find(responses(position, play, threatening=True), lambda _: True)
    assert harmful.play in threats
    for response in (harmless, harmful):
        assert response.position.priority == "B"
        assert_legal(*response)


def test_a_play_that_uses_no_stack_has_no_response():
    assert responses(example("magic"), "land forest").is_empty


@pytest.mark.parametrize(
    ("game", "names"), [("magic", ["Creeping Damp", "Ditch Adder"]), ("naruto", ["Reed Screen", "Old Nagi"])]
)
def test_positions_shrink_to_a_spell_its_target_and_its_cost(game, names):
    drawn = positions(game, [starter_cards().find(game, name) for name in names], max_objects=6)
    position = find(drawn, lambda position: legalplay.plays(position).targets, settings=SEARCH)
    assert len(position.pieces) - len(position.players) <= 4  # a Blocker needs an Attacker too


def test_plays_shrink_in_a_space_too_large_to_list():
    play = find(legal_plays(legalplay.load_position(HUGE)), lambda play: play.x >= 2, settings=SEARCH)
    assert play.x == 2


@settings(max_examples=10)
@given(positions("magic", [starter_cards().find("magic", "Millpond Ox")], max_objects=2))
def test_positions_hold_only_the_cards_given_and_their_lands(position):
    shown = [piece.card.name for piece in position.pieces if piece.card and piece.zone != "library"]
    assert set(shown) <= {"Millpond Ox", "Forest"}
    assert shown.count("Millpond Ox") <= 2


@pytest.mark.parametrize(
    "keys", [{"game": "chess"}, {"game": "magic", "cards": []}, {"game": "magic", "max_objects": 0}]
)
def test_bad_arguments_are_refused_at_once(keys):
    with pytest.raises(legalplay.InputError):
        positions(**keys)


@GAMES
@settings(max_examples=8)
@given(st.data())
def test_a_combat_is_a_legal_attack_and_a_legal_block(game, data):
    position, attack, attacked, block = data.draw(combats(game))
    assert attack.attackers
    assert attack in legalplay.attacks(position)
    assert block in legalplay.blocks(attacked)


def test_a_combat_shrinks_to_the_fighters_that_matter():
    position, *_, block = find(combats("magic", max_fighters=4), lambda it: it.block.blockers, settings=SEARCH)
    assert (len(block.blockers), sum(piece.zone == "battlefield" for piece in position.pieces)) == (1, 2)


@GAMES
@settings(max_examples=4)
@given(st.data())
def test_a_position_reached_by_play_keeps_every_card_and_can_be_saved(game, data):
    position = data.draw(reached_positions(game, max_moves=30))
    assert legalplay.load_position(position.to_dict()) == position
    assert sum(piece.card is not None for piece in position.pieces) >= 100


def test_a_position_reached_by_play_shrinks_to_an_early_one():
    position = find(reached_positions("magic", max_moves=12), lambda it: it.turn > 1, settings=SEARCH)
    assert position.turn == 2

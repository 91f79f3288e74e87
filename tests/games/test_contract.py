"""What every game must do, on generated positions."""

import pickle
import random
from collections import Counter
from contextlib import nullcontext
from itertools import islice

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import legalplay
from legalplay.games.common.registry import game_names
from tests.agreement import assert_agrees_with_reference, assert_problem_has_the_same_plays
from tests.stories import reloaded
from tests.walks import GAMES, dealt, edited, regatta_installed, some_position, stack, starter, walk

seeds = st.integers(0, 10**6)


@pytest.fixture(scope="module", params=[*GAMES, "regatta"])
def game(request):
    with regatta_installed() if request.param == "regatta" else nullcontext():
        yield request.param


def test_the_suite_knows_every_game_and_its_starter_cards_are_understood(game):
    assert set(game_names()) == {*GAMES, game}
    assert len(starter(game)) >= (40 if game in GAMES else 5)
    assert [card.name for card in starter(game) if not legalplay.dealing.is_understood(card)] == []


@settings(max_examples=40)
@given(seed=seeds)
def test_the_solver_agrees_with_brute_force_and_every_play_can_be_applied(game, seed):
    position = some_position(game, seed)
    for play in assert_agrees_with_reference(position, most_x=8):
        for payment in [None, *islice(legalplay.payments(position, play), 3)]:
            assert legalplay.apply(position, play, payment) != position


@settings(max_examples=15)
@given(seed=seeds)
def test_the_flat_problem_has_the_same_plays(game, seed):
    position = some_position(game, seed)
    for source, own in legalplay.plays(position).by_source().items():
        if own.count < 200:
            assert_problem_has_the_same_plays(position, source)


@settings(max_examples=25)
@given(seed=seeds)
def test_a_source_has_plays_or_a_reason(game, seed):
    position = some_position(game, seed)
    playable = legalplay.plays(position).by_source()
    for item in position.to_dict()["players"][position.priority]["hand"]:
        assert bool(legalplay.why_no_plays(position, item["id"])) == (item["id"] not in playable)


@settings(max_examples=25)
@given(seed=seeds)
def test_a_saved_or_pickled_position_is_equal_and_has_the_same_plays_in_order(game, seed):
    for position in walk(dealt(game, seed), seed, 10):
        for copy in (reloaded(position, None), pickle.loads(pickle.dumps(position))):
            assert (copy, hash(copy)) == (position, hash(position))
            assert list(legalplay.plays(copy)) == list(legalplay.plays(position))


@settings(max_examples=25)
@given(seed=seeds)
def test_a_listed_play_is_applied_just_as_one_that_is_judged(game, seed):
    rng = random.Random(seed)
    for position in walk(dealt(game, seed), seed, 6):
        for own in legalplay.plays(position).by_source().values():
            play = own.sample(rng)
            assert legalplay.apply(position, play) == legalplay.apply(position, play.to_dict())


def test_a_listing_vouches_for_no_play_outside_it(game):
    refused = 0
    for seed in range(12):
        earlier = []
        for position in walk(dealt(game, seed), seed, 8):
            space = legalplay.plays(position)
            if seed % 2:  # a block that has been iterated finds its plays in another way
                list(islice(space, 200))
            for play in earlier:
                aimed = [legalplay.Play.of(play.head, ((id,),), None) for id in position.players]
                for other in (play, *aimed):
                    if other not in space and other.source in position.roster.index:
                        refused += 1
                        with pytest.raises(legalplay.LegalplayError):
                            legalplay.apply(position, other)
            earlier = [own[0] for own in space.by_source().values()]
    assert refused > 20


def cards_in(position):
    keys = position.to_dict()
    items = [
        item for player in keys["players"].values() for it in player.values() if isinstance(it, list) for item in it
    ]
    items = [item for item in items + stack(position) if "card" in item and "source" not in item]
    return Counter(
        (item["id"], item["card"]) for item in items if not item.get("token") and isinstance(item["card"], str)
    )


@settings(max_examples=30)
@given(seed=seeds)
def test_no_card_is_lost_or_duplicated(game, seed):
    start = dealt(game, seed)
    for position in walk(start, seed, 25):
        assert cards_in(position) == cards_in(start)


def watches(game, seed):
    position = some_position(game, seed)
    rng = random.Random(seed)
    sources = legalplay.plays(position).by_source().values()
    found = [legalplay.Watch(position, own.sample(rng)) for own in sources for _ in range(2)]
    return [watch for watch in found if watch.recheck().checks and stack(watch.position)[-1]["id"] == watch.entry]


def verdicts(checks):
    return [(check.name, check.subject, check.passed) for check in checks]


@settings(max_examples=40)
@given(seed=seeds)
def test_the_graph_is_sound_so_incremental_and_full_rechecks_agree(game, seed):
    rng = random.Random(seed)
    for watch in watches(game, seed):
        assert networkx.is_directed_acyclic_graph(watch.graph)
        changed = watch.position
        for _ in range(6):
            changed = edited(changed, rng)
            recheck, full = watch.recheck(changed), legalplay.resolve(changed)
            assert verdicts(recheck.checks) == verdicts(full.checks)
            assert recheck.outcome == full.outcome


@settings(max_examples=30)
@given(seed=seeds)
def test_pruned_threats_are_those_found_by_trying_every_response(game, seed):
    position = dealt(game, seed)
    for own in legalplay.plays(position).by_source().values():
        play = own.sample(random.Random(seed))
        found = legalplay.threats(position, play)
        assert found == legalplay.threats(position, play, prune=False)
        made = legalplay.apply(position, play)
        if stack(made) and not made.rulebook.triggers_wait(made):
            assert harmful_by_hand(made) <= {threat.play for threat in found}


def harmful_by_hand(made):
    """Try every response with its default payment and choices, without the graph."""
    entry, responding, harmful = stack(made)[-1]["id"], made.with_priority("B"), set()
    if legalplay.resolve(made).outcome != "resolved":
        return harmful
    for response in legalplay.plays(responding):
        after = legalplay.resolve(legalplay.apply(responding, response)).position
        ids = [item["id"] for item in stack(after)]
        settled = not after.rulebook.triggers_wait(after) and entry not in ids[:-1]
        if settled and (entry not in ids or legalplay.resolve(after).outcome in ("failed", "partial")):
            harmful.add(response)
    return harmful

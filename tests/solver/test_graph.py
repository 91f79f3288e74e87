"""The dependency graph is tight, and answers both of its questions. test_contract.py shows that it is sound."""

import random
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import legalplay
from legalplay.model.edits import piece_of, put
from legalplay.solver.resolution import shapes
from legalplay.solver.resolution.facts import Fact
from tests.paths import EXAMPLES
from tests.stories import position
from tests.walks import GAMES, dealt, starter


def example(game):
    return legalplay.load_position(EXAMPLES / f"{game}.yaml")


def test_choices_lead_to_one_another_in_the_order_of_the_rules():
    graph = legalplay.dependencies(example("magic"), "cast temper modes=1 -> [sentry]")
    assert {("modes", "targets 1"), ("targets 1", "cost")} <= set(graph.edges)
    graph = legalplay.dependencies(example("naruto"), "jutsu kiln user=hotaru x=2 -> [minoru]")
    assert {("user", "targets 1"), ("x", "targets 1"), ("x", "cost")} <= set(graph.edges)
    graph = legalplay.dependencies(example("naruto"), "jutsu hail user=hotaru -> [minoru:1, tetsu:2]")
    assert {("targets 1", "distribution"), ("distribution", "cost")} <= set(graph.edges)


def test_which_checks_a_choice_affects_and_which_choices_a_change_puts_at_risk():
    watch = legalplay.Watch(example("naruto"), "jutsu flick user=hotaru -> [minoru]")
    assert watch.checks_affected_by("targets 1") == [f"{name}(minoru)" for name in shapes.TARGET_CHECKS]
    assert "user.requirements(hotaru)" in watch.checks_affected_by("user")
    assert watch.choices_at_risk(watch.position.move("minoru", "hand")) == ["targets 1"]
    assert watch.choices_at_risk(watch.position.update("tetsu", injured=True)) == []


def test_an_anthem_that_leaves_shows_as_a_changed_power():
    board = position(
        None, A="hand: [Village Verdict], battlefield: [5 Plains]", B="battlefield: [Bramble Badger, Harvest Pennant]"
    )
    watch = legalplay.Watch(board, "village-verdict -> [bramble-badger]")
    recheck = watch.recheck(watch.position.move("harvest-pennant", "graveyard"))
    assert recheck.changed_facts == ("power(bramble-badger)",)
    assert (recheck.rechecked, recheck.outcome) == (("target.matches(bramble-badger)",), "failed")


def test_cutting_an_edge_changes_what_the_resolver_checks(monkeypatch):
    whole = shapes.shape_graph

    def cut(shape):
        graph = whole(shape).copy()
        graph.remove_edge("targets 1", "target.stayed 1")
        return graph

    blinked = (
        legalplay.apply(example("magic"), "spark -> [sentry]").move("sentry", "exile").move("sentry", "battlefield")
    )
    assert legalplay.resolve(blinked).outcome == "failed"
    monkeypatch.setattr(shapes, "shape_graph", cut)
    shapes.checks_of.cache_clear()
    try:
        resolution = legalplay.resolve(blinked)
    finally:
        shapes.checks_of.cache_clear()
    assert [check.name for check in resolution.checks] == ["target.targetable", "target.matches"]
    assert resolution.outcome == "resolved"


def test_cutting_an_edge_changes_what_is_rechecked():
    watch = legalplay.Watch(example("magic"), "spark -> [sentry]")
    blinked = watch.position.move("sentry", "exile").move("sentry", "battlefield")
    assert watch.recheck(blinked).rechecked == ("target.stayed(sentry)",)
    watch.graph.remove_edge("stayed(sentry)", "target.stayed(sentry)")
    assert (watch.recheck(blinked).rechecked, watch.recheck(blinked).outcome) == ((), "resolved")


def test_a_recheck_reads_only_the_facts_about_what_changed(monkeypatch):
    board = position(
        None, A="hand: [Village Verdict], battlefield: [5 Plains]", B="battlefield: [Millpond Ox, Soot Runner]"
    )
    watch, read, plain = legalplay.Watch(board, "village-verdict -> [millpond-ox]"), [], Fact.read
    monkeypatch.setattr(Fact, "read", lambda fact, checks: read.append(fact) or plain(fact, checks))
    watch.recheck(watch.position.update("soot-runner", tapped=True))
    assert not read
    assert watch.recheck(watch.position.update("millpond-ox", counters={"-1/-1": 3})).outcome == "failed"
    assert {fact.subjects for fact in read} == {("millpond-ox",)}


def watches(game, seed):
    start, rng = dealt(game, seed), random.Random(seed)
    return [legalplay.Watch(start, own.sample(rng)) for own in legalplay.plays(start).by_source().values()]


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_tapping_an_unrelated_land_rechecks_nothing(seed):
    for watch in watches("magic", seed):
        for land in watch.position.roster.names(watch.position.board.tags.get("type:land", 0)):
            now = watch.position.describe(land)
            if now["zone"] == "battlefield" and land not in chain(*watch.play.targets):
                assert watch.recheck(watch.position.update(land, tapped=not now["tapped"])).rechecked == ()


SHIELDED = {
    "magic": {"name": "Veil", "cost": "0", "type": "Artifact Creature", "pt": "1/1", "text": "Shroud"},
    "naruto": {"name": "Veil", "type": "Ninja", "cost": "0/0", "symbols": "Fire", "healthy": "1/1", "injured": "1/1"}
    | {"text": "Valid: This Ninja cannot be targeted."},
}
CHANGES = {
    "magic": [{"tapped": True}, {"tapped": False}, {"counters": {"+1/+1": 9}}, {"counters": {"-1/-1": 9}}],
    "naruto": [{"injured": True}, {"injured": False}, {"coins": {"+1/+1": 9}}, {"team": "other"}],
}


def changes_to(id, start):
    """Yield positions in which one object has moved, changed state, or become another card."""
    zone, away = start.describe(id)["zone"], "hand" if start.describe(id)["zone"] != "hand" else "library"

    yield from (start.move(id, other) for other in start.rulebook.schema.zones)
    if zone != "stack":
        yield start.move(id, away).move(id, zone)
        yield from (start.move(id, zone, controller=player) for player in start.players)
        yield from (start.update(id, **change) for change in CHANGES[start.game])
    for card in (*legalplay.load_cards(SHIELDED[start.game]), *starter(start.game)):
        yield put(start, replace(piece_of(start, id), card=card))


def flips(watch, fact, check, changed):
    recheck, node = watch.recheck(changed), watch.graph.nodes[check]
    broken = any((c.name, c.subject, c.passed) == (node["name"], node["subject"], False) for c in recheck.checks)
    return broken and fact in recheck.changed_facts


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=15)
@given(seed=st.integers(0, 10**6))
def test_each_edge_into_a_check_has_a_change_that_flips_it(game, seed):
    for watch in watches(game, seed):
        for check, kind in watch.graph.nodes(data="kind"):
            # Nothing in a what-if edit makes a player leave, or stop being one.
            if kind == "check" and watch.graph.nodes[check]["subject"] not in watch.position.players:
                for fact in (it for it in watch.graph.predecessors(check) if not it.startswith("unconditional")):
                    changes = (
                        it for id in watch.graph.nodes[fact]["subjects"] for it in changes_to(id, watch.position)
                    )
                    assert any(flips(watch, fact, check, changed) for changed in changes), (watch.play, fact, check)

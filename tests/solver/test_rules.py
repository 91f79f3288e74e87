"""Each rule is one value, which listing, `check` and `problem` all ask."""

from pathlib import Path

import pytest

import legalplay
from legalplay.model.abilities import Mode, Script, Slot
from legalplay.model.amounts import ONE, ChosenX, Number
from legalplay.model.costs import Extra
from legalplay.model.filters import Tagged
from legalplay.solver.contract.offers import Offer, XChoice
from legalplay.solver.search import csp
from legalplay.solver.search.constraints import announcement, shares, slots
from tests.agreement import assert_problem_has_the_same_plays
from tests.solver.toy import Budget, toy_position

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
TABLE = Tagged("zone:table")


def toy():
    sharing = Slot(TABLE, ONE, Number(2), divides=ChosenX())
    script = Script(Mode((sharing,)), (Mode(), Mode()), ONE, Number(2))
    offer = Offer("cast", (Budget(5),), script, x=XChoice(1), extras=(Extra("kicker", ()),))
    return toy_position(offer, [("A", 0, "")] * 4)


@pytest.mark.parametrize(
    ("rule", "method", "narrower", "play"),
    [
        (announcement.LeastX, "allowed", lambda _, ceiling: range(2, ceiling + 1), "modes=1 x=1 -> [o2:1]"),
        (
            announcement.ExtraTimes,
            "allowed",
            staticmethod(lambda *_: range(1)),
            "modes=1 additional=kicker x=1 -> [o2:1]",
        ),
        (announcement.ModeCounts, "__contains__", lambda _, times: sum(times) == 1, "modes=1,2 x=1 -> [o2:1]"),
        (slots.NumberOfTargets, "bounds", lambda *_: (1, 1), "modes=1 x=2 -> [o2:1, o3:1]"),
        (
            slots.Targetable,
            "allowed",
            lambda _, it, within: within & it.board.roster.mask(("o3",)),
            "modes=1 x=1 -> [o2:1]",
        ),
        (shares.EnoughToShare, "allowed", lambda *_: range(2), "modes=1 x=2 -> [o2:1, o3:1]"),
    ],
)
def test_a_rule_changed_in_one_place_changes_every_answer(monkeypatch, rule, method, narrower, play):
    play = f"cast spell {play}"
    assert legalplay.check(toy(), play).play in legalplay.plays(toy())
    whole = legalplay.check(toy(), play).play
    monkeypatch.setattr(rule, method, narrower)
    monkeypatch.setattr(csp, "_NEXT", csp.Cache(1000))
    position = toy()
    assert legalplay.check(position, play).status == "illegal"
    assert legalplay.plays(position) and whole not in list(legalplay.plays(position))
    assert_problem_has_the_same_plays(position, "spell")


def test_the_problem_has_one_named_constraint_for_each_rule_over_what_it_reads():
    problem = legalplay.problem(legalplay.load_position(EXAMPLES / "naruto.yaml"), "kiln")
    scopes = {name: rule.variables for name, rule in problem.rules.items()}
    assert scopes["x.too_small"] == ("action", "x")
    assert scopes["targets.mismatch 1"] == ("user", "x", "target1")
    assert scopes["user.requirements"] == ("user",)
    assert scopes["cost.unpayable"] == ("user", "x")
    assert [each for each, _ in problem._constraints] == list(problem.rules.values())
    assert all(rule.citation and rule.name.startswith(rule.step) for rule in problem.rules.values())


def test_a_rule_that_the_modes_make_no_difference_to_does_not_read_them():
    rules = legalplay.problem(legalplay.load_position(EXAMPLES / "magic.yaml"), "temper").rules
    assert rules["cost.unpayable"].variables == ()
    assert rules["targets.mismatch 1"].variables == ("modes", "target1")


def test_the_search_asks_only_what_it_reaches_and_is_not_repeated_for_the_same_answers(monkeypatch):
    searches, search = [], csp._search
    monkeypatch.setattr(csp, "_search", lambda *arguments: searches.append(1) or search(*arguments))

    def below(board, a):
        board["asked"].append(a)
        return range(a)

    model = csp.Model(
        [
            csp.Constraint(lambda board: range(4), (), ("a",)),
            csp.Constraint(lambda board: board["odd"], (), ("a",)),
            csp.Constraint(below, ("a",), ("b",)),
        ],
        keys=("a",),
    )
    for _ in range(2):
        board = {"odd": (1, 3), "asked": []}
        assert csp.solve(model, board) == [((1,), ((0,),)), ((3,), ((0,), (1,), (2,)))]
        assert (board["asked"], searches) == ([1, 3], [1])
    assert csp.solve(model, {"odd": (1,), "asked": []}) == [((1,), ((0,),))]
    assert searches == [1, 1]

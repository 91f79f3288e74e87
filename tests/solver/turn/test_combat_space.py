"""Attacks and blocks on generated statements, against a brute force that shares no code with the solver."""

import random
from itertools import combinations, product
from math import comb, perm
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import legalplay
from legalplay import agents
from legalplay.model import moves
from legalplay.model.bits import members
from legalplay.solver.contract.rules import Reason
from legalplay.solver.turn.combat import space as combat
from legalplay.solver.turn.combat.rules import Cost, PairRule, Requirement, Restriction, Statement, Tally, UnreadText


def table(blockers, attackers):
    own = [{"id": f"b{n:02}", "card": "Forest"} for n in range(blockers)]
    other = [{"id": f"a{n:02}", "card": "Forest"} for n in range(attackers)]
    players = {"A": {"battlefield": other}, "B": {"battlefield": own[::-1]}}
    position = legalplay.load_position({"game": "magic", "players": players})
    return position, *([position.roster.index[each["id"]] for each in side] for side in (own, other))


def mask(indexes):
    return sum(1 << index for index in indexes)


class Barred(PairRule):
    def __init__(self, pairs):
        self.pairs = pairs

    def forbidden(self, creature, targets):
        return mask(target for target in members(targets) if (creature, target) in self.pairs)

    def reason(self, creature, target):
        return Reason("blockers", "blockers.evasion", "toy", "barred")


def menace(blockers, attacker):
    return Restriction("blockers.menace", "toy", "menace", [Tally(mask(blockers), 1 << attacker)], lambda n: n != 1, 2)


def generated(seed):
    rng = random.Random(seed)
    position, own, others = table(rng.randint(1, 4), rng.randint(1, 3))

    def tally():
        some = [
            rng.choice([side, rng.sample(side, 1), rng.sample(side, rng.randint(1, len(side)))])
            for side in (own, others)
        ]
        return Tally(*map(mask, some), rng.random() < 0.3)

    def rule(kind, code, tallies, at_zero, odds):
        cap = rng.randint(1, 3)
        answers = {totals: rng.random() < odds for totals in product(range(cap + 1), repeat=len(tallies))}
        answers[(0,) * len(tallies)] = at_zero
        return kind(code, "toy", code, tallies, lambda *totals: answers[totals], cap)

    def rules(kind, code, at_zero):
        found = [
            rule(kind, code, [tally() for _ in range(rng.choice([1, 1, 2]))], at_zero, 0.6)
            for _ in range(rng.randint(0, 3))
        ]
        like = rule(kind, code, [tally()], at_zero, 0.6)
        for other in rng.sample(others, rng.randint(0, len(others))):
            found.append(kind(code, "toy", code, [Tally(mask(own), 1 << other)], like.test, like.cap))
        return found

    cost = None
    if rng.random() < 0.4:
        payable = rule(Restriction, "cost.unpayable", [tally()], True, 0.6)
        cost = Cost(payable, Restriction("cost.free", "toy", "", payable.tallies, lambda n: not n, 1), None)
    barred = Barred({pair for pair in product(own, others) if rng.random() < 0.15})
    capacity = {creature: rng.randint(0, 3) for creature in own if rng.random() < 0.25}
    restrictions, requirements = (
        rules(Restriction, "blockers.rule", True),
        rules(Requirement, "requirements.rule", False),
    )
    return position, Statement(
        "block", "B", "toy", mask(own), mask(others), [barred], restrictions, requirements, cost, capacity
    )


def met(rule, declared):
    totals = []
    for creatures, targets, pairs in rule.tallies:
        hits = [(c, t) for c, named in declared.items() for t in named if creatures >> c & 1 and targets >> t & 1]
        totals.append(min(len(hits) if pairs else len({c for c, _ in hits}), rule.cap))
    return rule.test(*totals)


def brute_force(position, statement):
    """Return every move, legal or not, with whether it is legal."""
    own, others, ids = members(statement.creatures), members(statement.targets), position.roster.ids
    subsets = [each for size in range(len(others) + 1) for each in combinations(others, size)]
    rows = []
    for choice in product(subsets, repeat=len(own)):
        declared = dict(zip(own, choice, strict=True))
        fits = all(len(named) <= statement.capacity.get(c, 1) for c, named in declared.items())
        fits = fits and not any((c, t) in statement.pair_rules[0].pairs for c in own for t in declared[c])
        fits = fits and all(met(rule, declared) for rule in statement.restrictions)
        move = moves.block({ids[c]: [ids[t] for t in named] for c, named in declared.items()})
        rows.append((move, declared, fits, fits and sum(met(rule, declared) for rule in statement.requirements)))
    cost = statement.cost
    most = max(obeyed for _, declared, fits, obeyed in rows if fits and (not cost or met(cost.free, declared)))
    return {m: fits and obeyed >= most and (not cost or met(cost.payable, d)) for m, d, fits, obeyed in rows}


@settings(max_examples=250)
@given(seed=st.integers(0, 10**9))
def test_counting_indexing_and_checking_agree_with_brute_force(seed):
    position, statement = generated(seed)
    space, truth = combat.CombatSpace(position, statement), brute_force(position, statement)
    listed = list(space)
    assert (space.count, set(listed)) == (len(listed), {move for move, legal in truth.items() if legal})
    assert len(set(listed)) == len(listed)
    rng = random.Random(seed)
    for index in rng.sample(range(len(listed)), min(len(listed), 5)):
        assert (space[index], space.index(str(listed[index]))) == (listed[index], index)
    for move in rng.sample(sorted(truth, key=str), min(len(truth), 12)):
        verdict = space.check(move)
        assert (verdict.status, move in space) == ("legal" if truth[move] else "illegal", truth[move])
        assert truth[move] or truth[verdict.nearest]


@settings(max_examples=80)
@given(seed=st.integers(0, 10**9))
def test_the_search_finds_the_same_moves_as_counting(seed):
    position, statement = generated(seed)
    counted = combat.CombatSpace(position, statement)
    listed = list(counted)[:30]
    with mock.patch.multiple(combat, BUDGET=-1, QUICK_BUDGET=-1):
        space = combat.CombatSpace(position, statement)
        assert [move for _, move in zip(listed, space, strict=False)] == listed
        assert space.most_obeyed == counted.most_obeyed
        assert space.random_move(random.Random(seed)) in counted


@settings(max_examples=40)
@given(seed=st.integers(0, 10**9))
def test_the_builder_has_no_dead_end_and_knows_what_lies_behind_each_option(seed):
    space, rng = combat.CombatSpace(*generated(seed)), random.Random(seed)
    declaration = agents.declare(space)
    assert declaration.count == space.count
    while declaration.play is None:
        option = rng.choice(declaration.options)
        declaration = declaration.choose(option)
        assert declaration.count == option.count > 0
    assert declaration.play in space


def test_like_attackers_with_menace_are_counted_as_a_class():
    position, own, others = table(30, 20)
    statement = Statement("block", "B", "toy", mask(own), mask(others), (), [menace(own, each) for each in others])
    expected = sum((-1) ** j * comb(20, j) * perm(30, j) * (21 - j) ** (30 - j) for j in range(21))
    assert combat.CombatSpace(position, statement).count == expected


def test_a_space_too_large_to_count_still_checks_and_moves():
    position, own, others = table(24, 16)
    rng = random.Random(0)
    barred = Barred({pair for pair in product(own, others) if rng.random() < 0.3})
    forced = [Requirement("requirements.must", "toy", "must", [Tally(1 << c, mask(others))], bool, 1) for c in own[:5]]
    statement = Statement(
        "block", "B", "toy", mask(own), mask(others), [barred], [menace(own, a) for a in others], forced
    )
    space = combat.CombatSpace(position, statement)
    with mock.patch.object(combat, "BUDGET", 40_000), pytest.raises(legalplay.TooLargeError, match="40,000"):
        space.count  # noqa: B018
    assert space.check(space.random_move(rng)).status == "legal"
    declaration = agents.declare(space)
    while declaration.play is None:
        declaration = declaration.choose(rng.choice(declaration.options))
    assert space.check(declaration.play).status == "legal"
    assert [reason.step for reason in space.check(moves.block({})).reasons] == ["requirements"]


def test_unread_text_leaves_the_other_moves_certain_unless_it_might_demand_something():
    position, own, others = table(2, 1)
    text = UnreadText("b00", "some unread text", 1 << own[0], mask(others))
    first, second = moves.block({"b00": ["a00"]}), moves.block({"b01": ["a00"]})
    space = combat.CombatSpace(position, Statement("block", "B", "toy", mask(own), mask(others), unread=[text]))
    assert (list(space), space.unknown, space.is_lower_bound) == ([moves.block({}), second], {"b00": text.text}, True)
    assert [space.check(move).status for move in (first, second)] == ["unknown", "legal"]
    demanding = [text._replace(might_require=True)]
    space = combat.CombatSpace(position, Statement("block", "B", "toy", mask(own), mask(others), unread=demanding))
    assert (space.is_lower_bound, space.check(second).status) == (False, "unknown")

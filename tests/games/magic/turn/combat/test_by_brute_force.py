"""Generated boards, with generated restrictions, requirements and taxes, against the plain reference."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

import legalplay
from legalplay import agents
from tests import combat_reference as reference
from tests.combat_reference import TEXTS, Creature

from ...boards import creature
from ..playing import game, land
from .fighting import walker

seeds = st.integers(0, 10**9)


def some_creatures(rng, prefix, most, traits, tapped=0.0):
    def one(number):
        own = frozenset(rng.sample(traits.split(), rng.randint(0, 2)))
        return Creature(f"{prefix}{number}", own, rng.randint(1, 4), rng.randint(1, 3), rng.random() < tapped)

    return [one(number) for number in range(rng.randint(1, most))]


def printed(it, **keys):
    text = "\n".join(TEXTS[trait] for trait in sorted(it.traits))
    return creature(it.id, text, f"{it.power}/{it.toughness}", tapped=it.tapped, **keys)


def lands(number):
    return [land(f"land{each}") for each in range(number)]


def assert_agrees(position, space, key, expected, tried):
    """The listing, the count, the indexes, and `check` with its nearest move on some moves that may be illegal."""
    listed = [move.to_dict()[key] for move in space]
    assert not space.unknown
    assert space.count == len(listed) == len(expected)
    assert all(each in listed for each in expected)
    assert [space.index(space[at]) for at in (0, space.count // 2)] == [0, space.count // 2]
    assert space[space.count // 2].to_dict()[key] == listed[space.count // 2]
    for named in tried:
        move = {"action": key.removesuffix("ers"), key: named}
        verdict = legalplay.check(position, move)
        assert verdict.status == ("legal" if named in expected else "illegal")
        assert (move in space) == (named in expected)
        assert verdict or verdict.nearest.to_dict()[key] in expected


@settings(max_examples=120)
@given(seed=seeds)
def test_attacks(seed):
    rng = random.Random(seed)
    mine = some_creatures(rng, "a", 4, "defender eager timid loner loyal mob narrow flying", tapped=0.1)
    theirs, mana = some_creatures(rng, "x", 2, "narrow gate toll mob reach"), rng.randint(0, 3)
    targets = rng.choice([["B"], ["B", "fenn"]])
    position = game(*map(printed, mine), *lands(mana), theirs=[*map(printed, theirs), *map(walker, targets[1:])])
    tried = [{it.id: rng.choice(targets) for it in mine if rng.random() < 0.6} for _ in range(4)]
    assert_agrees(
        position, legalplay.attacks(position), "attackers", reference.attacks(mine, theirs, targets, mana), tried
    )


@settings(max_examples=120)
@given(seed=seeds)
def test_blocks(seed):
    rng = random.Random(seed)
    attackers = some_creatures(rng, "a", 3, "flying menace skulk slippery lure taunt bully duel trample")
    defenders, mana = (
        some_creatures(rng, "x", 4, "flying reach timid watchful wide craven", tapped=0.1),
        rng.randint(0, 3),
    )
    mine, theirs = [printed(it, attacking="B") for it in attackers], [*map(printed, defenders), *lands(mana)]
    position = game(*mine, theirs=theirs, phase="declare_attackers")
    tried = [{it.id: [rng.choice(attackers).id] for it in defenders if rng.random() < 0.6} for _ in range(4)]
    assert_agrees(position, legalplay.blocks(position), "blockers", reference.blocks(attackers, defenders, mana), tried)


def whole_assignments(node, made):
    """Yield what the attackers assign along every line of the tree. Blockers, which have no power here, assign none."""
    if node.kind != "damage":
        yield made
        return
    for move in node.moves:
        yield from whole_assignments(node.after(move), made | {move.source: dict(move.distribution)})


@settings(max_examples=50)
@given(seed=seeds)
def test_assignments_of_damage(seed):
    rng = random.Random(seed)
    attackers = some_creatures(rng, "a", 3, "trample trample deathtouch")
    defenders = [it._replace(power=0) for it in some_creatures(rng, "x", 2, "wide reach")]
    blockers_of = {it: rng.sample(defenders, rng.randint(1, len(defenders))) for it in attackers}
    theirs = [printed(it, blocking=[each.id for each in attackers if it in blockers_of[each]]) for it in defenders]
    position = game(*[printed(it, attacking="B") for it in attackers], theirs=theirs, phase="declare_blockers")
    node = agents.start(position, until="game").after("pass").after("pass")
    lines, expected = list(whole_assignments(node, {})), reference.assignments(blockers_of)
    # An assignment that has only one way is not asked about, so each line must be a part of just one whole.
    wholes = [[whole for whole in expected if all(whole[id] == line[id] for id in line)] for line in lines]
    assert len(lines) == len(expected)
    assert all(len(fitting) == 1 for fitting in wholes)

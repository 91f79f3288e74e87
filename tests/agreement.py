"""What must hold between the solver, `check` and the reference on any position of any game."""

import random

import legalplay
from tests import reference


def assert_space_is_consistent(space):
    listed = list(space)
    assert len(listed) == len(set(listed)) == space.count
    assert bool(space) == bool(listed)
    assert space.targets == {id for play in listed for slot in play.targets for id in slot}
    for index in range(0, len(listed), max(len(listed) // 40, 1)):
        assert space[index] == listed[index]
        assert space.index(listed[index]) == index


def near_misses(position, plays, rng):
    """Yield well-formed mappings that differ from a legal play in one place."""
    ids = list(position.roster.ids)
    for play in plays:
        keys = play.to_dict()
        if keys.get("targets"):
            for change in (
                lambda slot: slot[1:],
                lambda slot: [*slot[1:], rng.choice(ids)],
                lambda slot: [*slot, rng.choice(ids)],
            ):
                targets = list(keys["targets"])
                slot = rng.randrange(len(targets))
                targets[slot] = sorted(change(targets[slot]))
                yield keys | {"targets": targets}
        if "x" in keys:
            yield keys | {"x": keys["x"] + rng.choice([-1, 1, 2])}
        if "user" in keys:
            yield keys | {"user": rng.choice(ids)}
        if "modes" in keys:
            yield keys | {"modes": sorted([*keys["modes"][1:], rng.randint(1, 4)])}
        if "distribution" in keys:
            id = rng.choice(sorted(keys["distribution"]))
            yield keys | {"distribution": keys["distribution"] | {id: keys["distribution"][id] + rng.choice([-1, 1])}}


def assert_agrees_with_reference(position, most_x=12):
    space = legalplay.plays(position)
    wanted = {reference.key(play) for play in reference.legal_plays(position, most_x=most_x)}
    assert {reference.key(play) for play in space} == wanted
    assert space.count == len(wanted)
    assert_space_is_consistent(space)
    rng = random.Random(0)
    some = [space.sample(rng, source_first=True) for _ in range(min(space.count, 12))]
    for play in some:
        for form in (play, play.to_dict(), str(play)):
            assert legalplay.check(position, form).play == play
            assert space[space.index(form)] == play
    for keys in near_misses(position, some, rng):
        verdict = legalplay.check(position, keys)
        if verdict.status == "legal":
            assert verdict.play in space
        else:
            assert reference.key(keys) not in wanted
            assert keys not in space
            assert verdict.reasons and verdict.nearest in space
    return some


def assert_problem_has_the_same_plays(position, source):
    problem = legalplay.problem(position, source)
    found = [problem.play(solution) for solution in problem.getSolutions()]
    assert sorted(map(str, found)) == sorted(map(str, legalplay.plays(position, source)))

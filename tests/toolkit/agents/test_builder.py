import random
from collections import Counter
from math import comb

import pytest
from hypothesis import assume, given, settings

import legalplay
from legalplay import agents
from legalplay.model.position import Position
from legalplay.solver.analysis.merging import MergedPlays
from legalplay.solver.analysis.symmetry import symmetry_of
from tests.solver.test_generated_offers import objects, offers
from tests.solver.toy import Toy, toy_position
from tests.toolkit.agents.boards import example, nodes, position

STEPS = "source action face ability user modes alternative replaces additional x targets distribution".split()  # noqa: SIM905


def leaves(declaration):
    """Follow every option, checking on the way that the counts add up and that the steps keep their order."""
    if declaration.step is None:
        order = [STEPS.index(step) for step, _, _ in declaration.chosen]
        assert order == sorted(order)
        return [(declaration.play, declaration.count)]
    found = []
    for option in declaration.options:
        behind = leaves(declaration.choose(option))
        assert option.count == sum(weight for _, weight in behind) > 0
        found += behind
    assert declaration.count == sum(weight for _, weight in found)
    return found


def likeness(play, symmetry):
    """Describe a play by what each object does in it, naming only the object's orbit."""
    ids = {play.source, play.user, *(id for slot in play.targets for id in slot)} - {None}
    roles = [
        (
            symmetry.of(id),
            id == play.source,
            id == play.user,
            *[id in s for s in play.targets],
            play.distribution.get(id),
        )
        for id in ids
    ]
    return play.head._replace(source="", user=""), frozenset(Counter(roles).items())


def assert_merged_like_brute_force(space, merged, symmetry):
    expected = Counter(likeness(play, symmetry) for play in space)
    pairs = list(merged)
    assert all(play in space for play, _ in pairs)
    assert {likeness(play, symmetry): weight for play, weight in pairs} == expected
    assert merged.count == len(pairs) == len(expected)
    assert merged.total == space.count


@settings(max_examples=80)
@given(offers(), objects)
def test_paths_and_plays_match_one_to_one(offer, objects):
    at = toy_position(offer, objects)
    space = legalplay.plays(at)
    assume(space.count < 600)
    assert Counter(leaves(agents.declare(at))) == Counter((play, 1) for play in space)


class ToyWithTwins(Toy):
    def essential_state(self, position):
        return position.state.merged({"shielded": "o1"})

    def ordered_zones(self, position):
        return ()


@settings(max_examples=30)
@given(offers(), objects)
def test_merging_agrees_with_brute_force(offer, objects):
    plain = toy_position(offer, [objects[0], *objects[:2], *objects[:2], objects[0]])
    at = Position(ToyWithTwins(offer, ()), plain.pieces, plain.state, plain.clock)
    space, symmetry = legalplay.plays(at), symmetry_of(at)
    assume(space.count < 800)
    assert list(symmetry)
    assert_merged_like_brute_force(space, MergedPlays(at, space), symmetry)
    assert Counter(leaves(agents.declare(at, merge=True))) == Counter(MergedPlays(at, space))


@pytest.mark.parametrize("game", ["magic", "naruto"])
def test_both_hold_along_random_lines_of_a_real_game(game):
    small = [node for _, node in nodes(game, range(8), 12) if 0 < node.plays.count < 300]
    assert len(small) > 10
    for node in small:
        assert Counter(leaves(agents.declare(node))) == Counter((play, 1) for play in node.plays)
        merged = list(agents.merged_plays(node))
        assert sum(weight for _, weight in merged) == node.plays.count
        assert all(play in node.plays for play, _ in merged)


def hail(**keys):
    crowd = "battlefield: [9 Bramble Badger, 9 Ditch Adder, 9 Millpond Ox]"
    return position(
        A="hand: [{id: hail, card: Hail of Rivets}, Stray Spark], battlefield: [25 Mountain]", B=crowd, **keys
    )


@pytest.mark.parametrize("merge", [False, True])
def test_a_space_of_trillions_is_built_without_listing(merge):
    at, rng = hail(), random.Random(0)
    space = legalplay.plays(at)
    assert space.count > 10**12
    for _ in range(3):
        declaration = agents.declare(at, merge=merge)
        while declaration.step:
            counts = [option.count for option in declaration.options]
            assert sum(counts) == declaration.count
            declaration = declaration.choose(*rng.choices(declaration.options, counts))
        assert declaration.play in space
    assert agents.merged_plays(at).count < space.count // 10**4


def test_each_option_counts_the_plays_behind_it():
    declaration = agents.declare(hail()).choose("hail")
    assert declaration.step == "x"
    # X points among 29 targets, with any left out, are the multisets of size X. One more play has no target.
    assert {o.value: o.count for o in declaration.options if o.value} == {x: comb(28 + x, x) + 1 for x in range(1, 23)}


def test_twins_merge_until_something_tells_them_apart():
    at = position(A="hand: [2 Creeping Damp], battlefield: [Swamp]", B="battlefield: [3 Bramble Badger]")
    assert [(str(play), n) for play, n in agents.merged_plays(at)] == [("cast creeping-damp -> [bramble-badger]", 6)]
    assert [n for _, n in agents.merged_plays(at.update("bramble-badger-2", tapped=True))] == [4, 2]


def test_a_target_on_the_stack_is_no_twin():
    at = position(A="hand: [2 Creeping Damp], battlefield: [2 Swamp]", B="battlefield: [3 Bramble Badger]")
    merged = agents.merged_plays(legalplay.apply(at, "creeping-damp -> [bramble-badger-3]"))
    assert {play.targets[0][0]: n for play, n in merged} == {"bramble-badger": 2, "bramble-badger-3": 1}


def test_drawing_the_source_first_keeps_a_small_source_from_drowning():
    space, rng = legalplay.plays(hail()), random.Random(0)
    assert {space.sample(rng).source for _ in range(100)} == {"hail"}
    assert 70 < sum(space.sample(rng, source_first=True).source == "stray-spark" for _ in range(200)) < 130


def test_the_payment_is_an_optional_last_stage():
    whole = agents.declare(example("magic")).choose("spark").choose("B")
    tapped = [whole.apply(payment).describe("kettle-springs")["tapped"] for payment in whole.payments]
    assert set(tapped) == {True, False}
    assert whole.apply() == whole.apply(whole.payments[0])


def test_a_wrong_choice_names_the_options():
    declaration = agents.declare(example("magic")).choose("temper")
    with pytest.raises(legalplay.InputError, match=r"modes: expected one of \[1, 2\], got 3"):
        declaration.choose(3)
    with pytest.raises(legalplay.InputError, match="expected one of"):
        declaration.choose([1])
    with pytest.raises(legalplay.InputError, match="its modes must still be chosen"):
        declaration.apply()
    with pytest.raises(legalplay.InputError, match="is complete"):
        declaration.choose(2).choose(1)


def test_no_play_means_no_option():
    at = position()
    declaration = agents.declare(at)
    assert (declaration.count, declaration.options, declaration.play) == (0, (), None)

"""The solver against the reference, on offers stranger than any card."""

import random
from collections import Counter
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import legalplay
from legalplay.model.abilities import Mode, Script, Slot
from legalplay.model.amounts import ONE, ZERO, ChosenX, Number, Stat, TimesPaid
from legalplay.model.conditions import Compare, Where
from legalplay.model.costs import Extra
from legalplay.model.couplings import Different, Same, Total, WholeGroup
from legalplay.model.filters import Belonging, Candidate, Named, Not, Tagged, Target, User, You, all_of
from legalplay.solver.contract.offers import Offer, XChoice
from legalplay.solver.legality.space import blocks_of
from tests.agreement import assert_agrees_with_reference, assert_problem_has_the_same_plays, assert_space_is_consistent
from tests.solver.toy import Budget, toy_position

TABLE = Tagged("zone:table")
SIZE = Stat("size", Candidate())
KICKED = Compare(TimesPaid("kicker"), ">", ZERO)
objects = st.lists(
    st.tuples(st.sampled_from("AB"), st.integers(0, 2), st.sampled_from(["", "r", "g", "rg"])), min_size=2, max_size=5
)


@st.composite
def slots(draw, earlier, free_x, user, may_divide):
    filters = [None, None, Tagged("color:r"), Not(Tagged("color:g")), Belonging("controller", You())]
    filters += [Where(Compare(SIZE, "<=", ChosenX()))] * free_x + [Not(User())] * user
    for number, slot in enumerate(earlier):
        if slot.most == ONE and not slot.every and not slot.instead:
            filters.append(Belonging("controller", Named("controller", Target(number))))
            filters.append(Where(Compare(SIZE, "<", Stat("size", Target(number)))))
    description = all_of(TABLE, draw(st.sampled_from(filters)))
    numbers = [(ONE, ONE), (ONE, ONE), (ZERO, ONE), (ZERO, Number(2)), (Number(2), Number(2)), (ZERO, None)]
    least, most = draw(st.sampled_from(numbers + [(ChosenX(), ChosenX())] * free_x))
    couplings = [
        Same("controller"),
        Same("colors"),
        Different("size"),
        Total("size", "<=", Number(2)),
        WholeGroup("size"),
    ]
    couplings += [Total("size", ">=", ChosenX())] * free_x
    return Slot(
        description,
        least,
        most,
        other_than=tuple(sorted(draw(st.sets(st.integers(0, len(earlier) - 1))))) if earlier else (),
        couplings=tuple(draw(st.lists(st.sampled_from(couplings), max_size=2, unique=True))) if most != ONE else (),
        divides=draw(st.sampled_from([None, None, Number(3)] + [ChosenX()] * free_x)) if may_divide else None,
        instead=draw(st.sampled_from([None, None, None, (KICKED, Slot(TABLE))])),
    )


@st.composite
def offers(draw, most_slots=3):
    x, user, modal = (
        draw(st.sampled_from(["none", "none", "free", "defined"])),
        draw(st.booleans()),
        draw(st.booleans()),
    )
    main = (
        [Slot(TABLE)]
        if x == "defined"
        else [Slot(all_of(TABLE, Tagged("color:g")), every=True)] * (draw(st.integers(0, 7)) == 0)
    )
    for _ in range(
        draw(st.integers(0, (most_slots - 2 if modal else most_slots) - len(main)))
        if len(main) < most_slots - 2 * modal
        else 0
    ):
        main.append(draw(slots(main, x == "free", user, not any(slot.divides for slot in main))))
    script = Script(Mode(tuple(main)))
    if modal:
        modes = (Mode(), *(Mode((draw(slots([], x == "free", user, False)),)) for _ in range(2)))
        distinct = not any(slot.every for slot in main) and draw(st.booleans())
        most = draw(st.sampled_from([ONE, Number(2)]))
        script = Script(script.main, modes, ONE, most, draw(st.booleans()), draw(st.booleans()), distinct)
    return Offer(
        "cast",
        (Budget(draw(st.integers(1, 4)), draw(st.sampled_from([None, None, "count", "size"]))),),
        script,
        user=all_of(TABLE, Belonging("controller", You())) if user else None,
        extras=draw(st.sampled_from([(), (Extra("kicker", ()),), (Extra("kicker", (), None),)])),
        x={"none": None, "free": XChoice(draw(st.integers(0, 1))), "defined": XChoice(0, Stat("size", Target(0)))}[x],
    )


@settings(max_examples=250)
@given(offers(), objects)
def test_the_solver_agrees_with_brute_force(offer, objects):
    position = toy_position(offer, objects)
    assert_agrees_with_reference(position, most_x=5)
    assert bool(legalplay.why_no_plays(position, "spell")) != bool(legalplay.plays(position))


@settings(max_examples=40)
@given(offers(most_slots=2), objects)
def test_the_flat_problem_has_the_same_solutions(offer, objects):
    assert_problem_has_the_same_plays(toy_position(offer, objects[:4]), "spell")


@settings(max_examples=60)
@given(offers(), objects, st.randoms())
def test_a_partial_choice_is_counted_exactly(offer, objects, rng):
    for block in blocks_of(legalplay.plays(toy_position(offer, objects)))[:5]:
        choices = [block.selection.nth(rank) for rank in range(block.selection.size)]
        taken = tuple(slot[: rng.randint(0, 1)] for slot in rng.choice(choices))
        barred = tuple(slot[-1:] for slot in rng.choice(choices))
        fits = [
            all(set(t) <= set(s) and not set(b) & set(s) for s, t, b in zip(c, taken, barred, strict=True))
            for c in choices
        ]
        assert block.selection.size_given(taken, barred) == sum(fits)


def single(slot, *rules):
    return Offer("cast", rules, Script(Mode((slot,))))


def test_different_values_among_many_classes_are_counted_without_listing():
    many = [("A", size, "") for size in range(61)]
    space = legalplay.plays(toy_position(single(Slot(TABLE, ZERO, Number(20), couplings=(Different("size"),))), many))
    assert space.count == sum(comb(60, size) for size in range(21))
    assert space.index(space[space.count // 3]) == space.count // 3


def test_large_slots_stream_in_the_order_of_their_indexes():
    wide = Slot(TABLE, Number(3), Number(3))
    for pair in ((wide, Slot(Tagged("zone:player"))), (Slot(Tagged("zone:player")), wide)):
        assert_space_is_consistent(
            legalplay.plays(toy_position(Offer("cast", (), Script(Mode(pair))), [("A", 0, "")] * 33))
        )


def test_samples_are_uniform_across_blocks_of_different_sizes():
    space = legalplay.plays(toy_position(single(Slot(TABLE, ZERO, None)), [("A", 0, "")] * 4))
    rng = random.Random(0)
    seen = Counter(space.sample(rng) for _ in range(4000))
    assert len(seen) == space.count == 8
    assert all(420 < times < 580 for times in seen.values())


def test_a_doubtful_candidate_leaves_the_certain_plays_and_an_unknown():
    position = toy_position(single(Slot(all_of(TABLE, Tagged("color:r")))), [("A", 0, "r")] * 3, doubtful=("o3",))
    space = legalplay.plays(position)
    assert [str(play) for play in space] == ["cast spell -> [o2]"]
    assert space.unknown == {"spell": "some unread text"}
    assert legalplay.check(position, "spell -> [o3]").status == "unknown"
    assert legalplay.check(position, "spell -> [o2]").status == "legal"


def test_a_doubt_that_cannot_matter_is_not_an_unknown():
    offer = single(Slot(all_of(TABLE, Tagged("color:r"))), Budget(0, "count"))
    assert not legalplay.plays(toy_position(offer, [("A", 0, "r")] * 3, doubtful=("o3",))).unknown


def test_an_index_outside_the_space_is_refused():
    space = legalplay.plays(toy_position(single(Slot(TABLE)), [("A", 0, "")] * 3))
    assert space[-1] == space[1]
    with pytest.raises(IndexError):
        space[2]

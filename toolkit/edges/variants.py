"""The choices that come before the targets: which modes and extra costs to try, and X."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ..games.common.fixtures.builder import FixtureBuilder
from ..games.common.fixtures.fixture import Fixture
from ..games.common.fixtures.preconditions import USUAL_X, Boundary, PlayOption, Precondition, legal_boundary
from ..model.records import EMPTY, Record
from ..solver.contract.offers import XChoice


class Variant(NamedTuple):
    """Some modes and extra costs. With a `fault`, they break the rule that has that code."""

    words: str
    modes: tuple[int, ...] = ()
    additional: Record = EMPTY
    fault: str = ""

    def applied(self, fixture: Fixture) -> Fixture:
        return fixture.playing(modes=self.modes or None, additional=self.additional or None)


def variants(builder: FixtureBuilder, way: PlayOption) -> Iterator[Variant]:
    """Yield enough variants to use each mode and each extra cost, and to pass each limit on them by one."""
    plain = list(_mode_variants(builder, way, EMPTY))
    yield from plain
    for extra in way.offer.extras:
        paid = Record({extra.name: 1})
        moded = list(_mode_variants(builder, way, paid))
        for variant in moded[:1] if _modes_of(moded) == _modes_of(plain) else moded:
            yield variant._replace(words=", ".join(filter(None, (extra.name, variant.words))))
        modes = moded[0].modes
        if extra.most is None:
            yield Variant(f"{extra.name} twice", modes, Record({extra.name: 2}))
        else:
            often = Record({extra.name: extra.most + 1})
            yield Variant(f"{extra.name} once too often", modes, often, "alternative.extra_times")


def _modes_of(some: list[Variant]) -> list[tuple[int, ...]]:
    return [variant.modes for variant in some]


def _mode_variants(builder: FixtureBuilder, way: PlayOption, paid: Record) -> Iterator[Variant]:
    script = way.script
    if not script.modes:
        yield Variant("", (), paid)
        return
    fixture = way.start.playing(additional=paid)
    least, most = builder.value(fixture, script.least), builder.value(fixture, script.most)
    numbers = range(1, len(script.modes) + 1)

    def run(first: int, count: int) -> tuple[int, ...]:
        return tuple(sorted((first + n - 1) % len(numbers) + 1 for n in range(count)))

    weighted = any(mode.weight != 1 for mode in script.modes)
    room = most if script.repeatable else min(most, len(numbers))
    legal = [run(number, max(least, 1)) for number in numbers]
    legal += [run(1, room)] * (not weighted) + [tuple(numbers)] * script.or_all
    legal += [(1,) * (most // script.modes[0].weight)] * script.repeatable
    for modes in dict.fromkeys(filter(None, legal)):
        yield Variant(f"mode{'s' * (len(modes) > 1)} {', '.join(map(str, modes))}", modes, paid)
    yield Variant("a mode that it does not have", (len(numbers) + 1,), paid, "modes.no_such_mode")
    if least:
        yield Variant("one mode too few", run(1, least - 1), paid, "modes.number")
    if script.repeatable:
        yield Variant("one mode too many", (1,) * (most // script.modes[0].weight + 1), paid, "modes.number")
    elif most + script.or_all < len(numbers):
        yield Variant("one mode too many", run(1, most + 1), paid, "modes.number")
    if most > 1 and not script.repeatable:
        yield Variant("one mode twice", (1, *run(1, max(least, 2) - 1)), paid, "modes.repeated")


def free_x(choice: XChoice, aimed_by_x: bool) -> Precondition:
    """Return the precondition of a chosen X. The costs that follow it leave nothing over, so it is at its most."""

    def from_least(fixture: Fixture) -> Iterator[Fixture]:
        return (fixture.playing(x=x) for x in range(choice.least, choice.least + USUAL_X + 1))

    boundaries = [
        Boundary("x.too_small", "X at its least", from_least, legal=True, instead=True),
        Boundary("x.too_small", "X one below its least", partial(_with_x, x=choice.least - 1)),
        Boundary("x.missing", "no X announced", partial(_with_x, x=None)),
        Boundary("cost", "X one above the most that can be paid", _one_more, optional=aimed_by_x),
    ]
    if aimed_by_x:
        boundaries.append(Boundary("targets", "targets that suit a greater X", _one_less, optional=True))
    return Precondition(partial(_with_x, x=max(choice.least, USUAL_X)), boundaries)


def defined_x(builder: FixtureBuilder, choice: XChoice) -> Precondition:
    """Return the precondition of an X that the text defines. It follows the targets, which it may read."""
    amount = choice.defined
    assert amount is not None

    def meet(fixture: Fixture, value: int = USUAL_X) -> Iterator[Fixture]:
        for reached in (next(builder.reach(fixture, amount, value), fixture), fixture):
            yield reached.playing(x=max(builder.value(reached, amount), 0))

    def at_zero(fixture: Fixture) -> Iterator[Fixture]:
        return (met for met in meet(fixture, 0) if not met.play["x"])

    wrong = Boundary("x.defined", "an X other than the one defined", _one_more)
    return Precondition(meet, [legal_boundary("x.defined", "X defined as 0", at_zero, instead=True), wrong])


def _with_x(fixture: Fixture, x: int | None) -> Iterator[Fixture]:
    yield fixture.playing(x=x)


def _one_more(fixture: Fixture) -> Iterator[Fixture]:
    raised = fixture.playing(x=fixture.play["x"] + 1)
    yield raised
    if shares := fixture.play.get("distribution"):
        first = next(iter(shares))
        yield raised.playing(distribution=Record(shares | {first: shares[first] + 1}))


def _one_less(fixture: Fixture) -> Iterator[Fixture]:
    yield fixture.playing(x=fixture.play["x"] - 1)

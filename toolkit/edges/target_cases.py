"""The preconditions of target slots, with the boundaries that probe their descriptions, numbers and shares."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from ..games.common.fixtures.builder import FixtureBuilder
from ..games.common.fixtures.clauses import branches
from ..games.common.fixtures.fixture import ME, SOURCE, THEM, Change, Fixture, apply_all
from ..games.common.fixtures.preconditions import Boundary, Precondition, UnreachableError, legal_boundary, unreachable
from ..model.amounts import ONE, ZERO, Amount, Number
from ..model.context import Context
from ..model.couplings import Different, Same, Total, WholeGroup
from ..model.filters import Filter, This, User
from ..model.records import Record, words_in
from ..solver.contract.game import Game
from ..solver.search.variants import SlotInMode

ROLE = "target"
USUAL = 2  # targets in a slot that takes several, so that one can fail and one remain


class SlotCases:
    """One slot. `apart` are the earlier slots whose targets it may not repeat."""

    def __init__(
        self, builder: FixtureBuilder, game: Game, number: int, placed: SlotInMode, apart: Sequence[int]
    ) -> None:
        self.builder, self.game, self.number, self.apart = builder, game, number, apart
        self.slot, self.first = placed
        self.phrase = f'"{self.slot.text or self.slot.filter}"'
        self.whole = self.slot.every or any(isinstance(each, WholeGroup) for each in self.slot.couplings)

    def precondition(self) -> Precondition:
        if self.slot.most == ZERO:
            return Precondition()
        boundaries = (
            *self._description_boundaries(),
            *self._number_boundaries(),
            *self._joint_boundaries(),
            *self._share_boundaries(),
        )
        return Precondition(
            self._usual, [replace(boundary, words=f"{self.phrase}: {boundary.words}") for boundary in boundaries]
        )

    # Reading and writing the slot

    def _entered(self, fixture: Fixture) -> Fixture:
        return replace(fixture, first_slot=self.first)

    def _ids(self, fixture: Fixture) -> tuple[str, ...]:
        return tuple(fixture.play["targets"][self.number])

    def _first_id(self, fixture: Fixture) -> str:
        return (*self._ids(fixture), ME)[0]

    def _value(self, fixture: Fixture, amount: Amount) -> int:
        return self.builder.value(self._entered(fixture), amount)

    def _most(self, fixture: Fixture) -> int | None:
        limits = [amount for amount in (self.slot.most, self.slot.divides) if amount is not None]
        return None if self.slot.every else min((self._value(fixture, limit) for limit in limits), default=None)

    def _aimed(self, fixture: Fixture, ids: Sequence[str]) -> Fixture:
        """Name the slot's targets, and share out among them whatever it divides."""
        targets = list(fixture.play["targets"])
        targets[self.number] = tuple(ids)
        fixture = fixture.playing(targets=tuple(targets))
        if self.slot.divides is None:
            return fixture
        shares = dict.fromkeys(ids, 1)
        if ids:
            shares[ids[0]] += max(self._value(fixture, self.slot.divides) - len(shares), 0)
        return fixture.playing(distribution=Record(shares) or None)

    def _found(self, context: Context, description: Filter) -> int:
        outer, context.first_slot = context.first_slot, self.first
        try:
            return description.find(context)
        finally:
            context.first_slot = outer

    def _candidates(self, context: Context) -> tuple[str, ...]:
        return context.board.roster.names(self.game.targetable(context, self._found(context, self.slot.filter)))

    # Meeting the precondition

    def _usual(self, fixture: Fixture) -> Iterator[Fixture]:
        """A number that depends on the board starts at 0, which would leave nothing to aim at."""
        limits = [each for each in (self.slot.most, self.slot.divides) if each and not isinstance(each, Number)]
        idle = [limit for limit in limits if "x" not in fixture.play and not self._value(fixture, limit)]
        for ready in apply_all(fixture, *[partial(self.builder.reach, amount=limit, value=USUAL) for limit in idle]):
            least, most = self._value(ready, self.slot.least), self._most(ready)
            for count in dict.fromkeys(max(least, n if most is None else min(n, most)) for n in (USUAL, 1)):
                yield from self._fill(ready, count)

    def _fill(self, fixture: Fixture, count: int, coupled: bool = True) -> Iterator[Fixture]:
        taken = [id for other in self.apart for id in fixture.play["targets"][other]]
        for grown, ids in self.builder.pick_several(self._entered(fixture), self.slot.filter, ROLE, count, taken):
            yield from self._couple(self._aimed(grown, ids), coupled)

    def _couple(self, fixture: Fixture, want: bool) -> Iterator[Fixture]:
        builder, ids, changes = self.builder, self._ids(fixture), []
        for coupling in self.slot.couplings:
            if isinstance(coupling, Different if want else Same):
                changes.append(partial(builder.varied, ids=ids, attribute=coupling.attribute))
            elif isinstance(coupling, Total) and ids:
                spread = partial(self._spread, attribute=coupling.attribute)
                keys = {"set_to": spread, "comparison": coupling.comparison, "limit": coupling.limit, "want": want}
                changes.append(partial(builder.compare, **keys))  # type: ignore[arg-type]
        return apply_all(fixture, *changes)

    def _spread(self, fixture: Fixture, attribute: str, value: int) -> Iterator[Fixture]:
        ids, number = self._ids(fixture), self.builder.number
        values = [(value + n) // len(ids) for n in range(len(ids))]
        shares = zip(ids, values, strict=True)
        return apply_all(fixture, *[partial(number, id=id, attribute=attribute, value=n) for id, n in shares])

    def settle(self, fixture: Fixture) -> Iterator[Fixture]:
        """Once all the objects are there, take every one that a slot for a whole group must."""
        if not self.whole or not self._ids(fixture):
            yield fixture
            return
        context = self.builder.context(fixture)
        ids, index = self._candidates(context), context.board.roster.index
        for coupling in self.slot.couplings:
            group = context.value(coupling.attribute, index[self._first_id(fixture)])
            ids = tuple(id for id in ids if context.value(coupling.attribute, index[id]) == group)
        yield self._aimed(fixture, ids)

    # Boundaries

    def _swapped(self, fixture: Fixture, description: Filter, fits: bool) -> Iterator[Fixture]:
        """Put something that fits a description in place of the first target, or beside a whole group."""
        ids = self._ids(fixture)
        for grown, id in self.builder.pick(self._entered(fixture), description, ROLE if fits else "decoy", ids[1:]):
            aimed = self._aimed(grown, list(dict.fromkeys((id, *(ids if self.whole else ids[1:])))))
            yield aimed.claiming(partial(self._is_among, id=id, description=description))

    def _decoy(self, description: Filter) -> Change:
        return partial(self._swapped, description=description, fits=False)

    def _is_among(self, context: Context, id: str, description: Filter) -> int:
        return self._found(context, description) & context.board.roster.mask((id,))

    def _description_boundaries(self) -> Iterator[Boundary]:
        builder, description = self.builder, self.slot.filter
        for side, narrowed in branches(description):
            yield legal_boundary(
                "targets.mismatch",
                f"one that is {builder.words(side)}",
                partial(self._swapped, description=narrowed, fits=True),
            )
        for words, change in builder.misses(description, self._decoy):
            yield Boundary("targets.mismatch", f"one that is {words}", change)
        yield Boundary("targets", "one that cannot be targeted", self._protected)
        yield from builder.protection_boundaries(self._first_id)

    def _protected(self, fixture: Fixture) -> Iterator[Fixture]:
        id = self._first_id(fixture)
        for shielded in self.builder.protect(fixture, id):
            yield shielded.claiming(partial(self._is_among, id=id, description=self.slot.filter))

    def _number_boundaries(self) -> Iterator[Boundary]:
        slot, code = self.slot, "targets.number"
        optional = slot.least == ZERO
        yield Boundary(code, "no candidates", partial(self._left_with, count=0), legal=optional)
        if slot.every:
            yield Boundary("targets.every", "one left out", self._one_left_out)
            return
        if not optional:
            yield Boundary(code, "one target too few", self._too_few)
        if slot.least not in (ZERO, ONE):
            yield Boundary(code, "one candidate too few", self._candidate_short)
        if self.whole:
            return
        if slot.least != slot.most:
            yield legal_boundary(code, "the fewest targets", self._fewest, instead=True)
            yield legal_boundary(code, "the most targets", partial(self._at_most, beyond=0), instead=True)
        if slot.most is not None:
            yield Boundary(code, "one target too many", self._too_many, instead=True)
        if slot.most != ONE:
            yield Boundary("targets.repeated", "one target named twice", self._twice, optional=True)

    def _left_with(self, fixture: Fixture, count: int) -> Iterator[Fixture]:
        """Take away all but some of the slot's candidates. Those that have to stay are shielded."""
        ids = self._ids(fixture)
        needed = {ME, THEM, SOURCE, fixture.play.get("user")}
        needed.update(id for n, slot in enumerate(fixture.play["targets"]) if n != self.number for id in slot)
        needed.update(words_in(tuple(spec.keys for spec in fixture.specs.values())))
        bare = self._aimed(fixture.without(*[id for id in ids[count:] if id not in needed]), ids[:count])
        rest = [id for id in self._candidates(self.builder.context(bare)) if id not in ids[:count]]
        for shielded in apply_all(bare, *[partial(self.builder.protect, id=id) for id in rest]):
            yield shielded.claiming(lambda context: len(self._candidates(context)) == count)

    def _candidate_short(self, fixture: Fixture) -> Iterator[Fixture]:
        return self._left_with(fixture, max(self._value(fixture, self.slot.least) - 1, 0))

    def _fewest(self, fixture: Fixture) -> Iterator[Fixture]:
        return self._fill(fixture, self._value(fixture, self.slot.least))

    def _too_few(self, fixture: Fixture) -> Iterator[Fixture]:
        yield self._aimed(fixture, self._ids(fixture)[: max(self._value(fixture, self.slot.least) - 1, 0)])

    def _one_left_out(self, fixture: Fixture) -> Iterator[Fixture]:
        yield self._aimed(fixture, self._ids(fixture)[1:])

    def _twice(self, fixture: Fixture) -> Iterator[Fixture]:
        ids = self._ids(fixture)
        if len(ids) > 1:
            yield self._aimed(fixture, (ids[0], *ids[:-1]))

    def _at_most(self, fixture: Fixture, beyond: int) -> Iterator[Fixture]:
        for usual in self._usual(fixture):
            if (most := self._most(usual)) is not None:
                ids = self._ids(usual)
                more = self.builder.pick_several(usual, self.slot.filter, ROLE, most + beyond - len(ids), ids)
                for grown, added in more:
                    yield from self._couple(self._aimed(grown, (*ids, *added)), True)

    def _too_many(self, fixture: Fixture) -> Iterable[Fixture]:
        slot = self.slot
        parts = getattr(slot.filter, "parts", (slot.filter,))
        if User() in parts or This() in parts:
            raise UnreachableError("only one object can fit")
        if slot.divides and slot.most and self._value(fixture, slot.divides) <= self._value(fixture, slot.most):
            raise UnreachableError("one more target would also be left without a share")
        return self._at_most(fixture, 1)

    def _joint_boundaries(self) -> Iterator[Boundary]:
        for coupling in self.slot.couplings:
            words = f"targets that are not {coupling}"
            if isinstance(coupling, WholeGroup):
                yield Boundary("targets.together", words, self._one_left_out)
            else:
                yield Boundary("targets.together", words, self._uncoupled, instead=True)
        if self.apart:
            again = partial(self._again, earlier=self.apart[0])
            yield Boundary("targets.not_another", "an earlier slot's target", again, optional=True)
        elif self.number:
            yield legal_boundary("targets.not_another", "an earlier slot's target", partial(self._again, earlier=0))

    def _uncoupled(self, fixture: Fixture) -> Iterator[Fixture]:
        return self._fill(fixture, max(self._value(fixture, self.slot.least), USUAL), coupled=False)

    def _again(self, fixture: Fixture, earlier: int) -> Iterator[Fixture]:
        for id in fixture.play["targets"][earlier][:1]:
            for fitted in self.builder.fit(self._entered(fixture), id, self.slot.filter):
                yield self._aimed(fitted, (id, *self._ids(fixture)[1:]))

    def _share_boundaries(self) -> Iterator[Boundary]:
        slot = self.slot
        if slot.divides is None:
            return
        yield Boundary("distribution.zero", "a share of 0", self._zero_share)
        yield Boundary("distribution.total", "shares that add up to one too many", partial(self._off_by, error=1))
        yield Boundary(
            "distribution.total", "shares that add up to one too few", partial(self._off_by, error=-1), optional=True
        )
        yield Boundary("distribution.not_a_target", "a share for something else", self._stray_share)
        capped = (
            isinstance(slot.most, Number) and isinstance(slot.divides, Number) and slot.most.value <= slot.divides.value
        )
        crowd = (
            unreachable("it takes no more targets than there are points")
            if capped
            else partial(self._at_most, beyond=1)
        )
        yield Boundary("distribution.too_many", "more targets than points", crowd, instead=True)

    def _zero_share(self, fixture: Fixture) -> Iterator[Fixture]:
        shares = fixture.play.get("distribution", {})
        if len(shares) > 1:
            first, second, *_ = shares
            yield fixture.playing(distribution=Record(shares | {first: shares[first] + shares[second], second: 0}))

    def _off_by(self, fixture: Fixture, error: int) -> Iterator[Fixture]:
        for aimed in (fixture, self._aimed(fixture, self._ids(fixture)[:1])):
            shares, id = aimed.play.get("distribution", {}), self._first_id(aimed)
            yield aimed.playing(distribution=Record(shares | {id: shares.get(id, 0) + error}))

    def _stray_share(self, fixture: Fixture) -> Iterator[Fixture]:
        for grown, id in self.builder.pick(self._entered(fixture), self.slot.filter, "decoy", self._ids(fixture)):
            yield grown.playing(distribution=Record(grown.play.get("distribution", {}) | {id: 1}))

"""The demands of target slots, with the twists that probe their descriptions, numbers and shares."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from ..games.common.fixtures.builder import FixtureBuilder
from ..games.common.fixtures.clauses import branches
from ..games.common.fixtures.plans import Demand, Twist, UnreachableError, allowance, unreachable
from ..games.common.fixtures.sketch import ME, SOURCE, THEM, Change, Sketch, in_turn
from ..model.amounts import ONE, ZERO, Amount, Number
from ..model.context import Context
from ..model.couplings import Different, Same, Total, WholeGroup
from ..model.filters import Filter, This, User
from ..model.records import Record, words_in
from ..solver.contract.game import Game
from ..solver.search.variants import Placed

ROLE = "target"
USUAL = 2  # targets in a slot that takes several, so that one can fail and one remain


class Aim:
    """One slot. `apart` are the earlier slots whose targets it may not repeat."""

    def __init__(self, stager: FixtureBuilder, game: Game, number: int, placed: Placed, apart: Sequence[int]) -> None:
        self.stager, self.game, self.number, self.apart = stager, game, number, apart
        self.slot, self.first = placed
        self.phrase = f'"{self.slot.text or self.slot.filter}"'
        self.whole = self.slot.every or any(isinstance(each, WholeGroup) for each in self.slot.couplings)

    def demand(self) -> Demand:
        if self.slot.most == ZERO:
            return Demand()
        twists = (*self._description_twists(), *self._number_twists(), *self._joint_twists(), *self._share_twists())
        return Demand(self._usual, [replace(twist, words=f"{self.phrase}: {twist.words}") for twist in twists])

    # Reading and writing the slot

    def _entered(self, sketch: Sketch) -> Sketch:
        return replace(sketch, first_slot=self.first)

    def _ids(self, sketch: Sketch) -> tuple[str, ...]:
        return tuple(sketch.play["targets"][self.number])

    def _first_id(self, sketch: Sketch) -> str:
        return (*self._ids(sketch), ME)[0]

    def _value(self, sketch: Sketch, amount: Amount) -> int:
        return self.stager.value(self._entered(sketch), amount)

    def _most(self, sketch: Sketch) -> int | None:
        limits = [amount for amount in (self.slot.most, self.slot.divides) if amount is not None]
        return None if self.slot.every else min((self._value(sketch, limit) for limit in limits), default=None)

    def _aimed(self, sketch: Sketch, ids: Sequence[str]) -> Sketch:
        """Name the slot's targets, and share out among them whatever it divides."""
        targets = list(sketch.play["targets"])
        targets[self.number] = tuple(ids)
        sketch = sketch.playing(targets=tuple(targets))
        if self.slot.divides is None:
            return sketch
        shares = dict.fromkeys(ids, 1)
        if ids:
            shares[ids[0]] += max(self._value(sketch, self.slot.divides) - len(shares), 0)
        return sketch.playing(distribution=Record(shares) or None)

    def _found(self, context: Context, description: Filter) -> int:
        outer, context.first_slot = context.first_slot, self.first
        try:
            return description.find(context)
        finally:
            context.first_slot = outer

    def _candidates(self, context: Context) -> tuple[str, ...]:
        return context.board.roster.names(self.game.targetable(context, self._found(context, self.slot.filter)))

    # Meeting the demand

    def _usual(self, sketch: Sketch) -> Iterator[Sketch]:
        """A number that depends on the board starts at 0, which would leave nothing to aim at."""
        limits = [each for each in (self.slot.most, self.slot.divides) if each and not isinstance(each, Number)]
        idle = [limit for limit in limits if "x" not in sketch.play and not self._value(sketch, limit)]
        for ready in in_turn(sketch, *[partial(self.stager.reach, amount=limit, value=USUAL) for limit in idle]):
            least, most = self._value(ready, self.slot.least), self._most(ready)
            for count in dict.fromkeys(max(least, n if most is None else min(n, most)) for n in (USUAL, 1)):
                yield from self._fill(ready, count)

    def _fill(self, sketch: Sketch, count: int, coupled: bool = True) -> Iterator[Sketch]:
        taken = [id for other in self.apart for id in sketch.play["targets"][other]]
        for grown, ids in self.stager.pick_several(self._entered(sketch), self.slot.filter, ROLE, count, taken):
            yield from self._couple(self._aimed(grown, ids), coupled)

    def _couple(self, sketch: Sketch, want: bool) -> Iterator[Sketch]:
        stager, ids, changes = self.stager, self._ids(sketch), []
        for coupling in self.slot.couplings:
            if isinstance(coupling, Different if want else Same):
                changes.append(partial(stager.varied, ids=ids, attribute=coupling.attribute))
            elif isinstance(coupling, Total) and ids:
                spread = partial(self._spread, attribute=coupling.attribute)
                keys = {"set_to": spread, "comparison": coupling.comparison, "limit": coupling.limit, "want": want}
                changes.append(partial(stager.compare, **keys))  # type: ignore[arg-type]
        return in_turn(sketch, *changes)

    def _spread(self, sketch: Sketch, attribute: str, value: int) -> Iterator[Sketch]:
        ids, number = self._ids(sketch), self.stager.number
        values = [(value + n) // len(ids) for n in range(len(ids))]
        shares = zip(ids, values, strict=True)
        return in_turn(sketch, *[partial(number, id=id, attribute=attribute, value=n) for id, n in shares])

    def settle(self, sketch: Sketch) -> Iterator[Sketch]:
        """Once all the objects are there, take every one that a slot for a whole group must."""
        if not self.whole or not self._ids(sketch):
            yield sketch
            return
        context = self.stager.context(sketch)
        ids, index = self._candidates(context), context.board.roster.index
        for coupling in self.slot.couplings:
            group = context.value(coupling.attribute, index[self._first_id(sketch)])
            ids = tuple(id for id in ids if context.value(coupling.attribute, index[id]) == group)
        yield self._aimed(sketch, ids)

    # Twists

    def _swapped(self, sketch: Sketch, description: Filter, fits: bool) -> Iterator[Sketch]:
        """Put something that fits a description in place of the first target, or beside a whole group."""
        ids = self._ids(sketch)
        for grown, id in self.stager.pick(self._entered(sketch), description, ROLE if fits else "decoy", ids[1:]):
            aimed = self._aimed(grown, list(dict.fromkeys((id, *(ids if self.whole else ids[1:])))))
            yield aimed.claiming(partial(self._is_among, id=id, description=description))

    def _decoy(self, description: Filter) -> Change:
        return partial(self._swapped, description=description, fits=False)

    def _is_among(self, context: Context, id: str, description: Filter) -> int:
        return self._found(context, description) & context.board.roster.mask((id,))

    def _description_twists(self) -> Iterator[Twist]:
        stager, description = self.stager, self.slot.filter
        for side, narrowed in branches(description):
            yield allowance(
                "targets.mismatch",
                f"one that is {stager.words(side)}",
                partial(self._swapped, description=narrowed, fits=True),
            )
        for words, change in stager.misses(description, self._decoy):
            yield Twist("targets.mismatch", f"one that is {words}", change)
        yield Twist("targets", "one that cannot be targeted", self._shielded)
        yield from stager.guards(self._first_id)

    def _shielded(self, sketch: Sketch) -> Iterator[Sketch]:
        id = self._first_id(sketch)
        for shielded in self.stager.shield(sketch, id):
            yield shielded.claiming(partial(self._is_among, id=id, description=self.slot.filter))

    def _number_twists(self) -> Iterator[Twist]:
        slot, code = self.slot, "targets.number"
        optional = slot.least == ZERO
        yield Twist(code, "no candidates", partial(self._left_with, count=0), legal=optional)
        if slot.every:
            yield Twist("targets.every", "one left out", self._one_left_out)
            return
        if not optional:
            yield Twist(code, "one target too few", self._too_few)
        if slot.least not in (ZERO, ONE):
            yield Twist(code, "one candidate too few", self._candidate_short)
        if self.whole:
            return
        if slot.least != slot.most:
            yield allowance(code, "the fewest targets", self._fewest, instead=True)
            yield allowance(code, "the most targets", partial(self._at_most, beyond=0), instead=True)
        if slot.most is not None:
            yield Twist(code, "one target too many", self._too_many, instead=True)
        if slot.most != ONE:
            yield Twist("targets.repeated", "one target named twice", self._twice, optional=True)

    def _left_with(self, sketch: Sketch, count: int) -> Iterator[Sketch]:
        """Take away all but some of the slot's candidates. Those that have to stay are shielded."""
        ids = self._ids(sketch)
        needed = {ME, THEM, SOURCE, sketch.play.get("user")}
        needed.update(id for n, slot in enumerate(sketch.play["targets"]) if n != self.number for id in slot)
        needed.update(words_in(tuple(prop.keys for prop in sketch.props.values())))
        bare = self._aimed(sketch.without(*[id for id in ids[count:] if id not in needed]), ids[:count])
        rest = [id for id in self._candidates(self.stager.context(bare)) if id not in ids[:count]]
        for shielded in in_turn(bare, *[partial(self.stager.shield, id=id) for id in rest]):
            yield shielded.claiming(lambda context: len(self._candidates(context)) == count)

    def _candidate_short(self, sketch: Sketch) -> Iterator[Sketch]:
        return self._left_with(sketch, max(self._value(sketch, self.slot.least) - 1, 0))

    def _fewest(self, sketch: Sketch) -> Iterator[Sketch]:
        return self._fill(sketch, self._value(sketch, self.slot.least))

    def _too_few(self, sketch: Sketch) -> Iterator[Sketch]:
        yield self._aimed(sketch, self._ids(sketch)[: max(self._value(sketch, self.slot.least) - 1, 0)])

    def _one_left_out(self, sketch: Sketch) -> Iterator[Sketch]:
        yield self._aimed(sketch, self._ids(sketch)[1:])

    def _twice(self, sketch: Sketch) -> Iterator[Sketch]:
        ids = self._ids(sketch)
        if len(ids) > 1:
            yield self._aimed(sketch, (ids[0], *ids[:-1]))

    def _at_most(self, sketch: Sketch, beyond: int) -> Iterator[Sketch]:
        for usual in self._usual(sketch):
            if (most := self._most(usual)) is not None:
                ids = self._ids(usual)
                more = self.stager.pick_several(usual, self.slot.filter, ROLE, most + beyond - len(ids), ids)
                for grown, added in more:
                    yield from self._couple(self._aimed(grown, (*ids, *added)), True)

    def _too_many(self, sketch: Sketch) -> Iterable[Sketch]:
        slot = self.slot
        parts = getattr(slot.filter, "parts", (slot.filter,))
        if User() in parts or This() in parts:
            raise UnreachableError("only one object can fit")
        if slot.divides and slot.most and self._value(sketch, slot.divides) <= self._value(sketch, slot.most):
            raise UnreachableError("one more target would also be left without a share")
        return self._at_most(sketch, 1)

    def _joint_twists(self) -> Iterator[Twist]:
        for coupling in self.slot.couplings:
            words = f"targets that are not {coupling}"
            if isinstance(coupling, WholeGroup):
                yield Twist("targets.together", words, self._one_left_out)
            else:
                yield Twist("targets.together", words, self._uncoupled, instead=True)
        if self.apart:
            again = partial(self._again, earlier=self.apart[0])
            yield Twist("targets.not_another", "an earlier slot's target", again, optional=True)
        elif self.number:
            yield allowance("targets.not_another", "an earlier slot's target", partial(self._again, earlier=0))

    def _uncoupled(self, sketch: Sketch) -> Iterator[Sketch]:
        return self._fill(sketch, max(self._value(sketch, self.slot.least), USUAL), coupled=False)

    def _again(self, sketch: Sketch, earlier: int) -> Iterator[Sketch]:
        for id in sketch.play["targets"][earlier][:1]:
            for fitted in self.stager.fit(self._entered(sketch), id, self.slot.filter):
                yield self._aimed(fitted, (id, *self._ids(sketch)[1:]))

    def _share_twists(self) -> Iterator[Twist]:
        slot = self.slot
        if slot.divides is None:
            return
        yield Twist("distribution.zero", "a share of 0", self._zero_share)
        yield Twist("distribution.total", "shares that add up to one too many", partial(self._off_by, error=1))
        yield Twist(
            "distribution.total", "shares that add up to one too few", partial(self._off_by, error=-1), optional=True
        )
        yield Twist("distribution.not_a_target", "a share for something else", self._stray_share)
        capped = (
            isinstance(slot.most, Number) and isinstance(slot.divides, Number) and slot.most.value <= slot.divides.value
        )
        crowd = (
            unreachable("it takes no more targets than there are points")
            if capped
            else partial(self._at_most, beyond=1)
        )
        yield Twist("distribution.too_many", "more targets than points", crowd, instead=True)

    def _zero_share(self, sketch: Sketch) -> Iterator[Sketch]:
        shares = sketch.play.get("distribution", {})
        if len(shares) > 1:
            first, second, *_ = shares
            yield sketch.playing(distribution=Record(shares | {first: shares[first] + shares[second], second: 0}))

    def _off_by(self, sketch: Sketch, error: int) -> Iterator[Sketch]:
        for aimed in (sketch, self._aimed(sketch, self._ids(sketch)[:1])):
            shares, id = aimed.play.get("distribution", {}), self._first_id(aimed)
            yield aimed.playing(distribution=Record(shares | {id: shares.get(id, 0) + error}))

    def _stray_share(self, sketch: Sketch) -> Iterator[Sketch]:
        for grown, id in self.stager.pick(self._entered(sketch), self.slot.filter, "decoy", self._ids(sketch)):
            yield grown.playing(distribution=Record(grown.play.get("distribution", {}) | {id: 1}))

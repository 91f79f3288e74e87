"""Whether a whole payment exists: by matching where that is exact, else by search over classes of like objects."""

from collections.abc import Hashable, Iterator, Sequence

from ....model.bits import members
from ....model.board import Board
from ....model.errors import NotUnderstoodError
from ..language.tags import ABILITY_MANA, STATE_TOKEN
from ..state.schema.keys import COUNTERS
from .mana_sources import ManaSource
from .needs import ANY_COUNTER, MOVE, Ledger, Likeness, Need, Uses, entered, is_gone, measure, stock, ways
from .units import FOR_BILL, Units, covers, gather, merged, size, spendings, without

_MOST_STATES = 20_000
ENDLESS = 500  # the most times that one mana ability is counted on


def preference(board: Board, among: int) -> list[int]:
    """Return objects in the order in which a player would rather give them up."""

    def worth(index: int) -> tuple[bool, bool, int, str]:
        characteristics = board.characteristics[index]
        tags = characteristics.tags
        return (
            ABILITY_MANA in tags,
            STATE_TOKEN not in tags,
            characteristics.values.get("mana_value") or 0,
            ids[index],
        )

    ids, found = board.roster.ids, members(among)
    return list(found) if len(found) < 2 else sorted(found, key=worth)


def joint_ways(
    board: Board, needs: Sequence[Need], ledger: Ledger, early: bool, search: "Search | None" = None
) -> Iterator[tuple[Uses, Ledger]]:
    """Yield the ways to meet several needs at once. Given a search, leave out those that it cannot tell apart."""
    if not needs:
        yield (), ledger
        return
    like = None if search is None else search.likeness(ledger)
    for uses in ways(board, needs[0], ledger, preference(board, needs[0].among), early, like):
        for rest, after in joint_ways(board, needs[1:], entered(ledger, uses, early), early, search):
            yield uses + rest, after


def times_usable(board: Board, mana_source: ManaSource, ledger: Ledger) -> int:
    """Return a number of further uses that a mana source cannot exceed."""
    if mana_source.once:
        return int((mana_source.once, mana_source.source) not in ledger)
    times = ENDLESS
    for need in mana_source.needs:
        if need.facet and need.facet != ANY_COUNTER and need.count:
            rooms = [stock(board, need.facet, i) - ledger.get((need.facet, i), 0) for i in members(need.among)]
            times = min(times, sum([room // need.each for room in rooms]) // (1 if need.total else need.count))
        elif need.facet == ANY_COUNTER and need.count:
            counters = [board.characteristics[i].values.get("counter_total") or 0 for i in members(need.among)]
            times = min(times, sum(counters) // need.count)
    return times


def at_most(board: Board, mana_sources: Sequence[ManaSource], ledger: Ledger) -> tuple[Units, int]:
    """Return units that include all the mana these mana sources could add, and the most they could add net of their
    costs.
    """
    best: dict[Hashable, tuple[int, int, int]] = {}
    for place, mana_source in enumerate(mana_sources):
        times = times_usable(board, mana_source, ledger)
        key = (mana_source.source, mana_source.once) if mana_source.once else place
        mask, gross, net = best.get(key, (0, 0, 0))
        for units in mana_source.yields if times else ():
            for unit, _ in units:
                mask |= unit
            gross, net = max(gross, size(units) * times), max(net, (size(units) - size(mana_source.input)) * times)
        best[key] = mask, gross, net
    return gather([(mask, gross) for mask, gross, _ in best.values()]), sum([net for _, _, net in best.values()])


class Search:
    """One question: can this demand be met, together with these needs?"""

    def __init__(
        self, board: Board, mana_sources: Sequence[ManaSource], demand: Units, needs: Sequence[Need] = ()
    ) -> None:
        self.board = board
        self.mana_sources = mana_sources
        self.demand = demand
        self.needs = needs
        self._classes: dict[int, Hashable] = {}
        self._states = 0

    def succeeds(self, units: Units, ledger: Ledger) -> bool:
        if not self.needs:
            return self._from(units, ledger)
        if not self._from(units, ledger):
            return False
        for _, after in joint_ways(self.board, self.needs, ledger, False, self):
            self._count_state()
            if self._from(units, after):
                return True
        return False

    def likeness(self, ledger: Ledger) -> Likeness:
        """Return a function that is equal for two objects only if swapping them changes nothing here."""
        spoken_for: dict[int, frozenset[tuple[str, int]]] = {}
        for (facet, index), amount in ledger.items():
            spoken_for[index] = spoken_for.get(index, frozenset()) | {(facet, amount)}
        return lambda index: (self._class_of(index), spoken_for.get(index))

    def _class_of(self, index: int) -> Hashable:
        if not self._classes:
            self._classify()
        return self._classes[index]

    def _classify(self) -> None:
        board, powers = self.board, dict[int, list[Hashable]]()
        shared = dict.fromkeys(self.needs)
        for mana_source in self.mana_sources:
            powers.setdefault(mana_source.source, []).append(_signature(mana_source))
            shared.update(dict.fromkeys(need for need in mana_source.needs if need.among != 1 << mana_source.source))
        attributes = sorted({name for need in shared for name in (need.total, need.alike, need.unlike) if name})
        involved = {*powers, *[index for need in shared for index in members(need.among)]}
        numbers: dict[Hashable, int] = {}
        for index in sorted(involved):
            roles = tuple([need.among >> index & 1 for need in shared])
            values = tuple([measure(board, name, index) for name in attributes])
            key = roles, values, tuple(powers.get(index, ())), board.pieces[index].state.get(COUNTERS)
            self._classes[index] = numbers.setdefault(key, len(numbers))

    def _count_state(self) -> None:
        self._states += 1
        if self._states > _MOST_STATES:
            raise NotUnderstoodError(f"a payment so tangled that {_MOST_STATES:,} steps of search do not settle it")

    def _from(self, units: Units, ledger: Ledger) -> bool:
        if covers(units, self.demand):
            return True
        units, tangled = self._separate(units, ledger)
        tangled.sort(key=lambda mana_source: mana_source.ordered)
        seen = set()
        pending = [iter([(units, ledger, tuple(tangled))])]
        while pending:
            state = next(pending[-1], None)
            if state is None:
                pending.pop()
                continue
            units, ledger, mana_sources = state
            if covers(units, self.demand):
                return True
            key = units, frozenset(ledger.items()), tuple(map(id, mana_sources))
            if mana_sources and key not in seen and self._is_hopeful(units, ledger, mana_sources):
                seen.add(key)
                self._count_state()
                pending.append(self._moves(units, ledger, mana_sources))
        return False

    def _separate(self, units: Units, ledger: Ledger) -> tuple[Units, list[ManaSource]]:
        """Add the mana of each source that nothing else competes for, and return the mana sources that are left."""
        by_source: dict[int, list[ManaSource]] = {}
        wanted = wanted_untapped = 0
        for mana_source in self.mana_sources:
            by_source.setdefault(mana_source.source, []).append(mana_source)
            for need in mana_source.needs:
                others = need.among & ~(1 << mana_source.source)
                wanted |= others
                wanted_untapped |= others * (need.facet == "tap")
        spoken_for = {index for _, index in ledger}
        pairs, tangled = list(units), []
        for source, mana_sources in by_source.items():
            if source in spoken_for:
                mana_sources = [
                    m for m in mana_sources if next(joint_ways(self.board, m.needs, ledger, not m.helper), None)
                ]
            only_taps = all(len(m.needs) == 1 and m.once == "tap" and not m.helper for m in mana_sources)
            is_free = not (wanted_untapped if only_taps else wanted) >> source & 1
            is_one_choice = all(
                mana_source.is_private and mana_source.once == mana_sources[0].once for mana_source in mana_sources
            )
            sure = merged([units for m in mana_sources for units in m.yields]) if is_free and is_one_choice else None
            if sure is None:
                tangled += mana_sources
            else:
                pairs += sure
        return gather(pairs), tangled

    def _is_hopeful(self, units: Units, ledger: Ledger, mana_sources: Sequence[ManaSource]) -> bool:
        gross, net = at_most(self.board, mana_sources, ledger)
        if any(mana_source.input for mana_source in mana_sources):
            return size(units) + net >= size(self.demand) and covers(units + gross, self.demand)
        return covers(units + tuple([pair for pair in gross if pair[0] & FOR_BILL]), self.demand)

    def _moves(
        self, units: Units, ledger: Ledger, mana_sources: tuple[ManaSource, ...]
    ) -> Iterator[tuple[Units, Ledger, tuple[ManaSource, ...]]]:
        """Use or drop the first mana source whose turn does not matter; once those are decided, use any of the
        others.
        """
        like, first = self.likeness(ledger), mana_sources[0]
        if not first.ordered:
            for after, spent in self._activations(first, units, ledger):
                yield after, spent, mana_sources[1:] if first.once else mana_sources
            kind = _signature(first), like(first.source)
            yield units, ledger, tuple([m for m in mana_sources if (_signature(m), like(m.source)) != kind])
            return
        kinds = {(_signature(m), like(m.source)): m for m in mana_sources if not is_gone(ledger, m.source)}
        for mana_source in kinds.values():
            for after, spent in self._activations(mana_source, units, ledger):
                yield after, spent, mana_sources

    def _activations(self, mana_source: ManaSource, units: Units, ledger: Ledger) -> Iterator[tuple[Units, Ledger]]:
        for uses, after in joint_ways(self.board, mana_source.needs, ledger, not mana_source.helper, self):
            if mana_source.ordered and any(use.facet != MOVE and is_gone(ledger, use.object) for use in uses):
                continue
            for paid in spendings(units, mana_source.input):
                for made in mana_source.yields:
                    yield without(units + made, paid), after


def _signature(mana_source: ManaSource) -> Hashable:
    """Return all that a mana source does, with its own source left anonymous."""
    own = 1 << mana_source.source
    needs = tuple([(n.facet, -1 if n.among == own else n.among, n.count, n.each, n.total) for n in mana_source.needs])
    return needs, mana_source.yields, mana_source.input, bool(mana_source.helper)

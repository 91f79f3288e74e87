"""One total cost set against one board: what must be paid, and all that there is to pay it with."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ....model.bits import members
from ....model.board import Board
from ....model.context import Context
from ....model.costs import Cost
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Filter, Tagged, any_of
from ..language.cost_parts import TAP, Discounted, Waterbend
from ..language.mana import FREE, ManaCost, parse_mana, unbraced
from ..language.tags import ABILITY_MANA, STATE_COMMANDER, SUPERTYPE_SNOW, TYPE_ARTIFACT, TYPE_CREATURE, ZONE_COMMAND
from ..language.total_cost import ManaSubstitute, Reduction, TotalCost
from ..state.abilities.cast_conditions import KICKERS
from ..state.abilities.mana_production import AnyMana, ExtraMana, Purpose, SpendOnly
from ..state.declaring.proposal import seen_from
from ..state.objects.board import board_of
from ..state.schema.keys import MANA_POOL, MARKED_MANA
from .available_mana import all_mana_sources
from .demands import Demand, alternatives, demands, mana_of
from .mana_sources import ManaSource, mana_abilities, substitute_sources
from .needs import LIFE, Need
from .requirements import life_need, need_of, permitted
from .units import FOR_BILL, FOR_INPUT, RESTRICTED, WATER, Units, gather, pool_units, size

_LENIENCY = ("", "snow", "color", "type")
_WATERBEND = ManaSubstitute("waterbend", "tap", any_of(Tagged(TYPE_ARTIFACT), Tagged(TYPE_CREATURE)))


class Terms(NamedTuple):
    """A total cost with each of its "or"s and symbols decided."""

    cost: Cost
    needs: tuple[Need, ...]
    demand: Demand


class MarkedMana(NamedTuple):
    """Mana in a pool that is restricted or snow, with the id of what made it."""

    source: str
    units: Units
    restriction: SpendOnly | None


def spendable(context: Context, total_cost: TotalCost) -> int:
    """Return the objects that could help to pay. A card that is being played has left its zone."""
    everything = context.board.everything
    if total_cost.purpose == "cast" and context.source >= 0:
        return everything & ~(1 << context.source)
    return everything


def might_concern(sequel: str, board: Board, total_cost: TotalCost) -> bool:
    """Say whether unread text about spending mana might apply to a total cost, going by its opening clause."""
    clause = sequel.lower().partition(",")[0]
    if "commander" in clause and not (board.tags.get(STATE_COMMANDER) or board.tags.get(ZONE_COMMAND)):
        return False
    return bool(sequel) and (total_cost.purpose == "cast" or not re.search(r"(spell|commander)$", clause))


class PaymentProblem:
    """`uncertainties` are the texts that might have given more mana than `pool` and `mana_sources` do."""

    def __init__(self, context: Context, total_cost: TotalCost) -> None:
        self.context = context
        self.board = board = board_of(context)
        self.total_cost = total_cost
        self.within = spendable(context, total_cost)
        means = all_mana_sources(board, context.controller)
        self.uncertainties = list(means.uncertainties)
        for rule, standpoint in board.statics(AnyMana):
            is_wider = _LENIENCY.index(rule.kind) > _LENIENCY.index(self.total_cost.any_mana)
            applies = is_wider and rule.players.select(standpoint, 1 << context.controller)
            if applies and any(self._serves(purpose, standpoint.source) for purpose in rule.purposes):
                self.total_cost = replace(total_cost, any_mana=rule.kind)
        self._converters = sorted({mana_source.source for mana_source in means.mana_sources if mana_source.input})
        usable = [mana_source for mana_source in means.mana_sources if self.within >> mana_source.source & 1]
        # What is known of mana that stays in the pool does not include a sequel.
        unsure = [m for m in usable if might_concern(m.sequel, board, total_cost) and max(map(size, m.yields)) > 1]
        self.uncertainties += [mana_source.sequel for mana_source in unsure]
        self.mana_sources = [self._fitted(mana_source) for mana_source in usable if mana_source not in unsure]
        for helper in total_cost.helpers:
            self.mana_sources += substitute_sources(context, helper, self.within)
        if any(isinstance(node, Waterbend) for node in walk(total_cost.cost)):
            self.mana_sources += substitute_sources(context, _WATERBEND, self.within, WATER)
        self.mana_sources.sort(
            key=lambda mana_source: (mana_source.rank, mana_source.number, board.roster.ids[mana_source.source])
        )
        state = board.pieces[context.controller].state
        self.marked = [self._marked(id, mana) for id, mana in sorted(state.get(MARKED_MANA, {}).items())]
        marked = [pair for each in self.marked for pair in each.units]
        self.pool = gather([*pool_units(unbraced(state.get(MANA_POOL, ""))), *marked])
        self.uncertainties += [text for source, text in means.untapping.items() if self._can_tap_again(source)]
        if total_cost.mana_from is not None:
            self._keep_to(total_cost.mana_from)

    def terms(self) -> Iterator[Terms]:
        """Yield each way of deciding the total cost, the printed first."""
        context = self.context
        for cost in alternatives(self.total_cost.cost):
            mana, water = mana_of(cost, context)
            needs = tuple([need for part in cost if (need := need_of(part, context, self.within)) is not None])
            for total_cost, spent in self._discounts(cost):
                for demand in demands(total_cost, mana, context.x, water):
                    life = (life_need(context.controller, demand.life),) if demand.life else ()
                    yield Terms(cost, tuple([permitted(need, total_cost) for need in (*needs, *spent, *life)]), demand)

    def sources_for(self, terms: Terms) -> list[ManaSource]:
        """Return the mana sources. The damage that one deals counts against the life that is to be paid afterwards."""
        if not any(need.facet == LIFE and need.count for need in terms.needs):
            return self.mana_sources
        player = 1 << self.context.controller
        return [
            replace(m, needs=(*m.needs, Need("", LIFE, player, 1, m.harm))) if m.harm else m for m in self.mana_sources
        ]

    def _discounts(self, cost: Cost) -> Iterator[tuple[TotalCost, tuple[Need, ...]]]:
        """Yield the total cost for each discount that an object could earn, with the need for such an object."""
        part = next((part for part in cost if isinstance(part, Discounted)), None)
        need = None if part is None else need_of(part.spend, self.context, self.within)
        if part is None or need is None:
            yield self.total_cost, ()
            return
        by_discount: dict[ManaCost, int] = {} if need.among else {FREE: 0}
        for index in members(need.among):
            value = self.context.value(part.attribute, index) or 0
            less = (parse_mana(value) or FREE).with_x(0) if isinstance(value, str) else ManaCost(max(value, 0))
            by_discount[less] = by_discount.get(less, 0) | 1 << index
        for less in sorted(by_discount, key=lambda mana: (mana.mana_value(), mana.pips)):
            yield self.total_cost.reduced(Reduction(less)), (replace(need, among=by_discount[less]),)

    def _can_tap_again(self, source: int) -> bool:
        """Say whether an object that {Q} untaps could also be tapped in this payment, which the search does not try."""
        tags = self.board.tags
        own = tags[ABILITY_MANA] & tags[f"controller:{self.board.roster.ids[self.context.controller]}"]
        costs = {index: tuple([each.cost for _, each in mana_abilities(self.board, index)]) for index in members(own)}
        parts = [*walk((self.total_cost.cost, *costs.values())), *self.total_cost.helpers]
        return TAP in walk(costs[source]) or any(getattr(part, "verb", "") == "tap" for part in parts)

    def _keep_to(self, sources: Filter) -> None:
        """Leave only the mana of some sources good for the total cost. The rest may still pay for mana abilities."""
        allowed = sources.find(self.context)
        if allowed and self.board.statics(ExtraMana):
            raise NotUnderstoodError("which source made the mana that a triggered mana ability adds")
        if allowed and self.pool:
            self.uncertainties.append("which sources made the mana in the pool")
        self.pool = _not_for_bill(self.pool)
        self.mana_sources = [
            mana_source
            if mana_source.helper or allowed >> mana_source.source & 1
            else replace(mana_source, yields=tuple(map(_not_for_bill, mana_source.yields)))
            for mana_source in self.mana_sources
        ]

    def _fitted(self, mana_source: ManaSource) -> ManaSource:
        if any(need.among & ~self.within for need in mana_source.needs):
            mana_source = replace(
                mana_source, needs=tuple([replace(n, among=n.among & self.within) for n in mana_source.needs])
            )
        if mana_source.restriction is None:
            return mana_source
        barred = self._barred(mana_source.restriction, mana_source.source)
        return replace(mana_source, yields=tuple([_limited(units, barred) for units in mana_source.yields]))

    def _marked(self, id: str, mana: str) -> MarkedMana:
        source = self.board.roster.index.get(id)
        characteristics = None if source is None else self.board.characteristics[source]
        only = {
            node for node in walk(characteristics.abilities if characteristics else ()) if isinstance(node, SpendOnly)
        }
        units = pool_units(unbraced(mana), characteristics is not None and SUPERTYPE_SNOW in characteristics.tags)
        restricted = tuple([(mask | RESTRICTED, count) for mask, count in units])
        if source is None or len(only) > 1:
            self.uncertainties.append(f"how the mana made by {id} may be spent")
            return MarkedMana(id, _limited(restricted, FOR_BILL | FOR_INPUT), None)
        restriction = next(iter(only), None)
        return MarkedMana(
            id, _limited(restricted, self._barred(restriction, source)) if restriction else units, restriction
        )

    def _barred(self, only: SpendOnly, source: int) -> int:
        """Return the fields of a unit that a restriction clears."""
        try:
            for_bill = only.never != any(self._serves(purpose, source) for purpose in only.purposes)
            standpoint = Context(self.board, source, self.context.controller)
            for_inputs = {
                only.never != any(_fits(p, "activate", standpoint, converter) for p in only.purposes if _is_broad(p))
                for converter in self._converters
            }
        except NotUnderstoodError as error:
            self.uncertainties.append(error.text)
            return FOR_BILL | FOR_INPUT
        if len(for_inputs) > 1:
            self.uncertainties.append(f"which mana abilities may be paid for with mana that says: {only}")
        return FOR_BILL * (not for_bill) | FOR_INPUT * (False in for_inputs)

    def _serves(self, purpose: Purpose, source: int) -> bool:
        """Say whether the total cost is one of those that an ability of `source` describes."""
        context, total_cost = self.context, self.total_cost
        if purpose.keyword not in ("", total_cost.keyword):
            return False
        if purpose.symbol:
            costs = [node for node in walk(total_cost.cost) if isinstance(node, ManaCost)]
            if not any(mana.xs if purpose.symbol == "X" else purpose.symbol in mana.pips for mana in costs):
                return False
        if purpose.kicked and not any(name in context.additional for name in KICKERS):
            return False
        standpoint = Context(self.board, source, context.controller)
        if purpose.origin is not None and not purpose.origin.select(standpoint, 1 << max(context.source, 0)):
            return False
        if total_cost.purpose == "cast" and context.offer is not None:
            standpoint = seen_from(standpoint, context)
        return _fits(purpose, total_cost.purpose, standpoint, context.source)


def _is_broad(purpose: Purpose) -> bool:
    return not (purpose.keyword or purpose.symbol)


def _fits(purpose: Purpose, actual: str, standpoint: Context, subject: int) -> bool:
    if purpose.purpose not in ("", actual):
        return False
    return purpose.objects is None or (subject >= 0 and bool(purpose.objects.select(standpoint, 1 << subject)))


def _limited(units: Units, barred: int) -> Units:
    return gather([(mask & ~barred if mask & RESTRICTED else mask, count) for mask, count in units])


def _not_for_bill(units: Units) -> Units:
    return gather([(mask & ~FOR_BILL, count) for mask, count in units])

"""Finding the plan that a user's payment describes, without listing the others."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any

from msgspec.structs import replace

from ....model.costs import Payment
from ....model.errors import InputError
from ....model.formats.schema import Either, Fields, Kind, ListOf, MapOf, ObjectId, Scope, Text, Whole
from ....model.records import Record, freeze
from ..state.schema.shapes import Mana
from .mana_sources import ManaSource
from .needs import Ledger, Need, Uses
from .payment_problem import PaymentProblem, Terms
from .plans import (
    COUNTED_VERBS,
    COUNTER_VERBS,
    Activation,
    Plan,
    activation_record,
    completions,
    sequences,
    uses_record,
)
from .search import joint_ways
from .units import settlements, spelled

_OBJECT_VERBS = (
    "behold", "bottom", "bury", "discard", "exert", "exile", "return", "reveal", "sacrifice", "tap", "top",
    "unattach", "untap",
)  # fmt: skip
_HELPERS = ("convoke", "delve", "improvise", "waterbend")
_IDS = ListOf(ObjectId(), unordered=True)
_CHOICES: dict[str, Kind] = {
    **dict.fromkeys(_OBJECT_VERBS, _IDS),
    **dict.fromkeys(COUNTER_VERBS, MapOf(ObjectId(), MapOf(Text(), Whole()))),
}
_ACTIVATION = Fields(
    {"source": ObjectId(), "ability": Whole(1), "adds": Mana(), "spend": Mana(), **_CHOICES}, ("source",)
)
_PAYMENT = Fields(
    {
        "mana": ListOf(Either((ObjectId(), _ACTIVATION))),
        "spend": Mana(),
        **_CHOICES,
        **dict.fromkeys(_HELPERS, _IDS),
        **dict.fromkeys(COUNTED_VERBS, Whole()),
    }
)
_MOST_READINGS = 20_000


def plan_for(problem: PaymentProblem, payment: Mapping[str, Any]) -> Plan:
    """Return the plan that a payment describes, or raise InputError. It may make more mana than it spends."""
    roster = problem.board.roster
    scope = Scope(roster.index, roster.players)
    given = _PAYMENT.read(payment, "payment", scope)
    if scope.faults:
        raise InputError(*scope.faults)
    reader = _Reader(problem, Record().merged(given))
    for terms in problem.terms():
        for plan in reader.plans(terms):
            return plan
    raise InputError(f"payment: {reader.fault}")


class _Reader:
    """Tries each reading of a payment, and keeps the `fault` of the one that got furthest."""

    def __init__(self, problem: PaymentProblem, given: Record) -> None:
        self.problem = problem
        self.board = problem.board
        self.given = given
        self.entries: list[Mapping[str, Any]] = [
            {"source": each} if isinstance(each, str) else Record().merged(each) for each in given.get("mana", ())
        ]
        self.entries += [{"source": id, "helper": name} for name in _HELPERS for id in given.get(name, ())]
        self.fault = "this cost cannot be paid"
        self._progress = -1
        self._readings = 0

    def _fail(self, progress: int, fault: str) -> None:
        self._readings += 1
        if self._readings > _MOST_READINGS:
            raise InputError("payment: it can be read in too many ways; say what each mana ability `adds`")
        if progress > self._progress:
            self._progress, self.fault = progress, fault

    def plans(self, terms: Terms) -> Iterator[Plan]:
        wanted = {key: value for key, value in self.given.items() if key not in ("mana", "spend", *_HELPERS)}
        mana_sources = self.problem.sources_for(terms)
        self._fail(0, f"beside mana, the cost is not paid by exactly: {Payment(wanted)}")
        for uses, ledger in self._ways(terms.needs, wanted, {}, False, -1):
            if Record().merged(freeze(uses_record(self.board, uses))) == wanted:
                for activations in self._activations(mana_sources, ledger):
                    yield from self._spending(terms, uses, activations)

    def _ways(
        self, needs: Sequence[Need], named: Mapping[str, Any], ledger: Ledger, early: bool, source: int
    ) -> Iterator[tuple[Uses, Ledger]]:
        """Yield the ways to meet some needs with only the objects that are named, the source and the players."""
        roster = self.board.roster
        implied = (1 << len(roster.players)) - 1 | (1 << source if source >= 0 else 0)
        narrowed = []
        for need in needs:
            ids = named.get(need.verb, ()) if need.verb in _CHOICES else ()
            among = need.among & (roster.mask(tuple(ids)) | implied)
            narrowed.append(replace(need, among=among, or_more=need.or_more or bool(need.total)))
        return islice(joint_ways(self.board, narrowed, ledger, early), _MOST_READINGS)

    def _activations(self, mana_sources: list[ManaSource], ledger: Ledger) -> Iterator[list[Activation]]:
        pending: list[Iterator[tuple[list[Activation], Ledger]]] = [iter([([], ledger)])]
        while pending:
            state = next(pending[-1], None)
            if state is None:
                pending.pop()
            elif len(state[0]) == len(self.entries):
                yield state[0]
            else:
                pending.append(self._next_activation(mana_sources, *state))

    def _next_activation(
        self, mana_sources: list[ManaSource], done: list[Activation], ledger: Ledger
    ) -> Iterator[tuple[list[Activation], Ledger]]:
        entry = self.entries[len(done)]
        source, helper = self.board.roster.index[entry["source"]], entry.get("helper", "")
        named = {key: value for key, value in entry.items() if key in _CHOICES}
        for mana_source in mana_sources:
            if (mana_source.source, mana_source.helper) != (source, helper) or entry.get("ability") not in (
                None,
                mana_source.number or 1,
            ):
                continue
            settled = dict.fromkeys(each for units in mana_source.yields for each in settlements(units))
            fitting = [made for made in settled if entry.get("adds") in (None, spelled(made))]
            for (uses, after), made in product(
                self._ways(mana_source.needs, named, ledger, not helper, source), fitting
            ):
                activation = Activation(mana_source, uses, made)
                record = activation_record(self.board, activation)
                if {key: value for key, value in record.items() if key in _CHOICES} == named:
                    yield [*done, activation], after
        doing = f"be used for {helper}" if helper else f"add {entry.get('adds', 'mana')} in that way"
        self._fail(1 + len(done), f"{self.board.label(source)} cannot {doing}")

    def _spending(self, terms: Terms, uses: Uses, activations: list[Activation]) -> Iterator[Plan]:
        pool, progress = self.problem.pool, 1 + len(activations)
        for order in sequences(pool, activations, False):
            if all(e.get("spend") in (None, spelled(a.paid)) for e, a in zip(self.entries, order, strict=True)):
                for plan in completions(terms.cost, uses, pool, order, terms.demand.units):
                    if self.given.get("spend") in (None, spelled(plan.spent)):
                        yield plan
                self._fail(progress + 1, f"the mana that it spends does not pay exactly {terms.demand.mana}")
        self._fail(progress, "its mana abilities cannot be paid for in that order")

"""Step 9: the final Chakra cost. All increases come first, then all decreases, then replacements."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple, cast

from ....model.amounts import ONE, Amount, Count, Stat
from ....model.context import Context
from ....model.expressions import USER, X, choices_read, walk
from ....model.filters import Candidate, Filter, Tagged, all_of
from ..language.abilities import Static
from ..language.continuous import CostChange
from ..language.costs import ChakraCost
from ..language.filters import Among, Linked, Measured, Sharing
from ..language.vocabulary import SUCCESSIONS
from ..state.board import ActiveStatic, Application, NarutoBoard, SourceContext, applications, board_of
from ..state.offer_detail import detail_of

DISCOUNTED = "has lowered a cost"
_ORDER = (
    *("fixed", "more", "less", "either", "to", "plain", "all plain", "deck", "discarding"),
    *("any symbol", "one symbol", "extra", "only", "kindred", "double"),
)


class ChakraDue(NamedTuple):
    """Chakra that is due. `for_x` of it pays for X. `causes` are whatever changed it.

    `means` are the other changes to what may pay for it, each with its cards.
    """

    symbols: tuple[str, ...] = ()
    number: int = 0
    for_x: int = 0
    from_deck: bool = False
    means: tuple[tuple[str, int], ...] = ()
    discards: int = 0  # the cards from the hand that text adds to it
    causes: tuple[Application, ...] = ()

    @property
    def total(self) -> int:
        return len(self.symbols) + self.number + self.for_x

    @property
    def spends(self) -> list[int]:
        """Return the sources of the changes that can be had only once a turn."""
        statics = [application.active_static for application in self.causes]
        return [one.source for one in statics if cast(CostChange, one.static.continuous).once]

    def __str__(self) -> str:
        price = ChakraCost(self.symbols, self.number + self.for_x)
        causes = " and ".join(application.cause for application in self.causes)
        return f"{price} because of {causes}" if causes else str(price)


def chakra_due(context: Context, saving: bool = False) -> ChakraDue:
    """A player who is `saving` declines the changes that can be had only once a turn."""
    due = ChakraDue()
    for part in detail_of(context).cost:
        if isinstance(part, ChakraCost):
            due = ChakraDue(due.symbols + part.symbols, due.number + part.number, due.for_x + part.xs * context.x)
    board, source, action = board_of(context), 1 << context.source, context.offer.action
    if board.uncertainties:
        board.require_known(f"{action} price", source)
    if CostChange in board.statics:
        replaced = fixed = False
        for continuous, application in _cost_changes(context):
            if continuous.once and (
                saving or context.having(f"mark:{DISCOUNTED}", 1 << application.active_static.source)
            ):
                continue
            changed = _changed(due, continuous, application, context)
            # Of two replacements the cheaper stands.
            refused = (replaced and changed.total > due.total) or (fixed and changed.total < due.total)
            if changed != due and not refused:
                due = changed._replace(causes=(*due.causes, application))
            replaced |= continuous.how == "to"
            fixed |= continuous.how == "fixed"
    return due


class _Dependence(NamedTuple):
    """What the cost changers on a board ask of a declaration, beyond its source."""

    user: bool
    x: bool
    targets: tuple[tuple[ActiveStatic, Filter], ...]


@lru_cache(maxsize=512)
def _asked(static: Static) -> tuple[bool, bool, tuple[Filter, ...]]:
    nodes = list(walk(static))
    reads_cost = any(isinstance(node, Measured | Stat) and node.attribute == "cost" for node in nodes)
    targets = tuple(node.objects for node in nodes if isinstance(node, Linked) and node.attribute == "targets")
    reads_user = any(getattr(node, "attribute", "") == "user" for node in nodes) or bool(choices_read(static) & USER)
    return reads_user, reads_cost or bool(choices_read(static) & X), targets


def _dependence(board: NarutoBoard) -> _Dependence:
    found: _Dependence | None = board.answers().get(CostChange)
    if found is None:
        asked = [(active_static, *_asked(active_static.static)) for active_static in board.statics.get(CostChange, ())]
        targets = tuple((active_static, objects) for active_static, *_, each in asked for objects in each)
        found = board.answers().store(
            CostChange, _Dependence(any(one[1] for one in asked), any(one[2] for one in asked), targets)
        )
    return found


def depends_on_declaration(board: NarutoBoard) -> bool:
    """Say whether some change of cost asks about a play's user or its targets."""
    return CostChange in board.statics and bool((found := _dependence(board)).user or found.targets)


def _cost_changes(context: Context) -> list[tuple[CostChange, Application]]:
    board = board_of(context)
    depends = _dependence(board)
    key = context.source, context.user, context.offer, depends.x and context.x, depends.targets and context.targets
    found: list[tuple[CostChange, Application]] | None = board.answers().get(key)
    if found is None:
        found = list(applications(context, CostChange, 1 << context.source, action=context.offer.action))
        found = found if context.offer.alternative not in SUCCESSIONS else []
        found.sort(key=lambda one: _ORDER.index(one[0].how))
        board.answers().store(key, found)
    return found


def _changed(due: ChakraDue, continuous: CostChange, application: Application, context: Context) -> ChakraDue:
    price, times, active_static = continuous.price, 1, application.active_static
    if continuous.times != ONE:
        times = max(
            continuous.times.evaluate(
                SourceContext(context, active_static.source, active_static.controller, active_static.memory)
            ),
            0,
        )
    if continuous.how == "more":
        return ChakraDue(due.symbols + price.symbols * times, due.number + price.number * times, *due[2:])
    if continuous.how == "less":
        if continuous.least:
            price, times = ChakraCost(number=1), max(min(price.number * times, due.total - continuous.least), 0)
        symbols, number = list(due.symbols), due.number - price.number * times
        for symbol in price.symbols * min(times, due.total):
            if symbol in symbols:
                symbols.remove(symbol)
            else:
                number -= continuous.or_number
        return ChakraDue(tuple(symbols), max(number, 0), max(due.for_x + min(number, 0), 0), *due[3:])
    if continuous.how == "to":
        return due._replace(
            symbols=price.symbols, number=price.number, for_x=price.xs * context.x if price.xs else due.for_x
        )
    if continuous.how in ("plain", "all plain"):
        freed = price.symbols * (1 if continuous.how == "plain" else due.total)
        left = tuple((Counter(due.symbols) - Counter(freed or due.symbols)).elements())
        return due._replace(symbols=left, number=due.number + len(due.symbols) - len(left))
    if continuous.how in ("deck", "fixed"):
        return due._replace(from_deck=due.from_deck or continuous.how == "deck")
    if continuous.how == "either":
        # With both there, the first is dropped, and its Chakra may pay for the second in its place.
        first, *second = [symbol for symbol in price.symbols if symbol in due.symbols] or [""]
        left = tuple((Counter(due.symbols) - Counter([first])).elements())
        means = [(f"for {symbol}", Tagged(f"symbol:{first}").find(context)) for symbol in second]
        return due._replace(symbols=left, means=(*due.means, *means))
    if continuous.how == "discarding":
        return due._replace(discards=due.discards + times)
    if continuous.how == "kindred":
        return due._replace(means=(*due.means, ("only", Sharing("symbol", Among(1 << context.source)).find(context))))
    source_context = SourceContext(context, active_static.source, active_static.controller, active_static.memory)
    return due._replace(means=(*due.means, (continuous.how, continuous.cards.find(source_context))))


def watched_targets(context: Context) -> list[Amount]:
    """Return what the cost changers in force need to know about each target."""
    watched: list[Amount] = []
    for active_static, objects in _dependence(board_of(context)).targets:
        source_context = SourceContext(context, active_static.source, active_static.controller, active_static.memory)
        watched.append(Count(all_of(Candidate(), Among(objects.find(source_context)))))
    return watched

"""Step 9: the final Chakra cost. All increases come first, then all decreases, then replacements."""

from functools import lru_cache
from typing import NamedTuple

from ....model.amounts import ONE, Amount, Count, Stat
from ....model.context import Context
from ....model.expressions import X, choices_read, walk
from ....model.filters import Candidate, Filter, all_of
from ..language.abilities import Static
from ..language.continuous import Reprice
from ..language.costs import Price
from ..language.filters import Among, Linked, Measured
from ..state.board import NarutoBoard, Ruling, Standpoint, Voice, board_of, rulings
from ..state.terms import terms_of

_ORDER = {"more": 0, "less": 1, "to": 2, "plain": 3, "deck": 4}


class Due(NamedTuple):
    """Chakra that is due. `for_x` of it pays for X. `causes` are whatever changed it."""

    symbols: tuple[str, ...] = ()
    number: int = 0
    for_x: int = 0
    from_deck: bool = False
    causes: tuple[Ruling, ...] = ()

    @property
    def total(self) -> int:
        return len(self.symbols) + self.number + self.for_x

    def __str__(self) -> str:
        price = Price(self.symbols, self.number + self.for_x)
        causes = " and ".join(ruling.cause for ruling in self.causes)
        return f"{price} because of {causes}" if causes else str(price)


def chakra_due(context: Context) -> Due:
    due = Due()
    for part in terms_of(context).cost:
        if isinstance(part, Price):
            due = Due(due.symbols + part.symbols, due.number + part.number, due.for_x + part.xs * context.x)
    board, source, action = board_of(context), 1 << context.source, context.offer.action
    if board.uncertainties:
        board.require_known(f"{action} price", source)
    if Reprice in board.voices:
        replaced = False
        for law, ruling in _repricings(context):
            changed = _changed(due, law, ruling, context)
            # Of two replacements the cheaper stands.
            if changed != due and not (replaced and changed.total > due.total):
                due = Due(*changed[:4], (*due.causes, ruling))
            replaced |= law.how == "to"
    return due


class _Dependence(NamedTuple):
    """What the cost changers on a board ask of a declaration, beyond its source and user."""

    x: bool
    targets: tuple[tuple[Voice, Filter], ...]


@lru_cache(maxsize=512)
def _asked(static: Static) -> tuple[bool, tuple[Filter, ...]]:
    nodes = list(walk(static))
    reads_cost = any(isinstance(node, Measured | Stat) and node.attribute == "cost" for node in nodes)
    targets = tuple(node.objects for node in nodes if isinstance(node, Linked) and node.attribute == "targets")
    return reads_cost or bool(choices_read(static) & X), targets


def _dependence(board: NarutoBoard) -> _Dependence:
    found: _Dependence | None = board.memo.get(Reprice)
    if found is None:
        asked = [(voice, *_asked(voice.static)) for voice in board.voices.get(Reprice, ())]
        targets = tuple((voice, objects) for voice, _, each in asked for objects in each)
        found = board.memo[Reprice] = _Dependence(any(x for _, x, _ in asked), targets)
    return found


def _repricings(context: Context) -> list[tuple[Reprice, Ruling]]:
    board = board_of(context)
    depends = _dependence(board)
    key = context.source, context.user, context.offer, depends.x and context.x, depends.targets and context.targets
    found: list[tuple[Reprice, Ruling]] | None = board.memo.get(key)
    if found is None:
        found = list(rulings(context, Reprice, 1 << context.source, action=context.offer.action))
        found.sort(key=lambda one: _ORDER[one[0].how])
        board.memo[key] = found
    return found


def _changed(due: Due, law: Reprice, ruling: Ruling, context: Context) -> Due:
    price, times, voice = law.price, 1, ruling.voice
    if law.times != ONE:
        times = max(law.times.evaluate(Standpoint(context, voice.source, voice.controller, voice.memory)), 0)
    if law.how == "more":
        return Due(due.symbols + price.symbols * times, due.number + price.number * times, *due[2:])
    if law.how == "less":
        symbols, number = list(due.symbols), due.number - price.number * times
        for symbol in price.symbols * min(times, len(symbols)):
            if symbol in symbols:
                symbols.remove(symbol)
        return Due(tuple(symbols), max(number, 0), max(due.for_x + min(number, 0), 0), *due[3:])
    if law.how == "to":
        return due._replace(
            symbols=price.symbols, number=price.number, for_x=price.xs * context.x if price.xs else due.for_x
        )
    if law.how == "plain":
        return due._replace(symbols=(), number=due.number + len(due.symbols))
    return due._replace(from_deck=True)


def watched_targets(context: Context) -> list[Amount]:
    """Return what the cost changers in force need to know about each target."""
    watched: list[Amount] = []
    for voice, objects in _dependence(board_of(context)).targets:
        standpoint = Standpoint(context, voice.source, voice.controller, voice.memory)
        watched.append(Count(all_of(Candidate(), Among(objects.find(standpoint)))))
    return watched

"""Step 9: the final Chakra cost. All increases come first, then all decreases, then replacements."""

from typing import NamedTuple

from ....model.amounts import Amount, Count
from ....model.context import Context
from ....model.expressions import walk
from ....model.filters import Candidate, all_of
from ..board import Ruling, Standpoint, board_of, rulings
from ..language.costs import Price
from ..language.filters import Among, Linked
from ..language.laws import Reprice
from .terms import terms_of

_ORDER = {"more": 0, "less": 1, "to": 2, "plain": 3, "deck": 4}


class Due(NamedTuple):
    """Chakra that is due. `for_x` of it pays for X. `causes` names whatever changed it."""

    symbols: tuple[str, ...] = ()
    number: int = 0
    for_x: int = 0
    from_deck: bool = False
    causes: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return len(self.symbols) + self.number + self.for_x

    def __str__(self) -> str:
        price = Price(self.symbols, self.number + self.for_x)
        return f"{price} because of {' and '.join(self.causes)}" if self.causes else str(price)


def chakra_due(context: Context) -> Due:
    due = Due()
    for part in terms_of(context).cost:
        if isinstance(part, Price):
            due = Due(due.symbols + part.symbols, due.number + part.number, due.for_x + part.xs * context.x)
    board, source, action = board_of(context), 1 << context.source, context.offer.action
    if board.doubts:
        board.trust(f"{action} price", source)
    if Reprice in board.voices:
        found = sorted(rulings(context, Reprice, source, action=action), key=lambda one: _ORDER[one[0].how])
        replaced = False
        for law, ruling in found:
            changed = _changed(due, law, ruling, context.x)
            # Of two replacements the cheaper stands.
            if changed != due and not (replaced and changed.total > due.total):
                due = changed._replace(causes=(*due.causes, ruling.cause))
            replaced |= law.how == "to"
    return due


def _changed(due: Due, law: Reprice, ruling: Ruling, x: int) -> Due:
    price, times = law.price, max(law.times.evaluate(ruling.standpoint), 0)
    if law.how == "more":
        return due._replace(symbols=due.symbols + price.symbols * times, number=due.number + price.number * times)
    if law.how == "less":
        symbols, number = list(due.symbols), due.number - price.number * times
        for symbol in price.symbols * min(times, len(symbols)):
            if symbol in symbols:
                symbols.remove(symbol)
        return due._replace(symbols=tuple(symbols), number=max(number, 0), for_x=max(due.for_x + min(number, 0), 0))
    if law.how == "to":
        return due._replace(symbols=price.symbols, number=price.number, for_x=price.xs * x if price.xs else due.for_x)
    if law.how == "plain":
        return due._replace(symbols=(), number=due.number + len(due.symbols))
    return due._replace(from_deck=True)


def watched_targets(context: Context) -> list[Amount]:
    """Return what the cost changers in force need to know about each target."""
    watched: list[Amount] = []
    for voice in board_of(context).voices.get(Reprice, ()):
        for node in walk(voice.static):
            if isinstance(node, Linked) and node.attribute == "targets":
                standpoint = Standpoint(context, voice.source, voice.controller, voice.memory)
                watched.append(Count(all_of(Candidate(), Among(node.objects.find(standpoint)))))
    return watched

"""Supply exactly what a cost takes, and take one piece of it away."""

from collections.abc import Iterator
from functools import partial

from ....model.amounts import ONE
from ....model.effects import Effect
from ....model.expressions import walk
from ....model.filters import Filter
from ....solver.offers import Offer
from ...staging.plans import Demand, Twist, UnreachableError
from ...staging.sketch import FODDER, ME, SOURCE, Sketch
from ..effects.choosing import Pick
from ..effects.flow import steps_of
from ..effects.ninjas import RemoveCoins, SetStatus
from ..effects.players import AdjustCount
from ..language.costs import Deed, Entrance, HandCost, Price, XPaidWith
from ..language.filters import INJURED, DeckEnd, Noting
from ..language.laws import Reprice
from ..text.reading import read
from ..vocabulary import SYMBOLS
from .wishes import Wishes

CHAKRA = "chakra"


def demands(stager: Wishes, offer: Offer) -> Iterator[Demand]:
    cost = offer.detail.cost
    for part in cost:
        if isinstance(part, Deed):
            for step in steps_of(part.effect):
                yield _counted("cost.other", f'one short of "{part}"', partial(_deed, stager, step))
        elif isinstance(part, Entrance):
            yield _counted("cost.entrance", "the Turn Marker one short", partial(_entrance, stager))
        elif isinstance(part, HandCost):
            yield _hand_cost(stager)
        elif isinstance(part, Price) and part != Price():
            yield _chakra(stager, part, "".join(each.symbol for each in cost if isinstance(each, XPaidWith)))


def _counted(code: str, words: str, supply: "partial[Iterator[Sketch]]") -> Demand:
    return Demand(partial(supply, spare=0), [Twist(code, words, partial(supply, spare=-1), instead=True)])


def _own_number(stager: Wishes, sketch: Sketch, attribute: str, spare: int) -> int:
    context = stager.context(sketch)
    number: int = context.value(attribute, context.source) + spare
    if number < 0:
        raise UnreachableError("that cost is 0")
    return number


def _entrance(stager: Wishes, sketch: Sketch, spare: int) -> Iterator[Sketch]:
    yield sketch.with_keys(ME, turn_marker=_own_number(stager, sketch, "entrance", spare))


def _cards(stager: Wishes, sketch: Sketch, role: str, zone: str, symbols: list[str]) -> Sketch:
    for symbol in symbols:
        sketch, id = stager.add(sketch, role, zone=zone, controller=ME)
        sketch = next(sketch.marked(id, f"symbol:{symbol}"))
    return sketch


def _hand_cost(stager: Wishes) -> Demand:
    own = [symbol for symbol in SYMBOLS if f"symbol:{symbol}" in read(stager.card).tags]
    foreign = [symbol for symbol in stager.shuffled(SYMBOLS) if symbol not in own][:1]

    def supply(sketch: Sketch, spare: int, others: list[str]) -> Iterator[Sketch]:
        yield _cards(stager, sketch, FODDER, "hand", own[:1] * _own_number(stager, sketch, "hand_cost", spare) + others)

    short = Twist("cost.hand", "one card short of the hand cost", partial(supply, spare=-1, others=[]), instead=True)
    unlike = partial(supply, spare=-1, others=foreign)
    wrong = Twist("cost.hand", "a card that shares no symbol for the hand cost", unlike, instead=True)
    return Demand(partial(supply, spare=0, others=[]), [short, wrong])


def _chakra(stager: Wishes, price: Price, x_symbol: str) -> Demand:
    other = next(
        (symbol for symbol in stager.shuffled(SYMBOLS) if symbol not in (*price.symbols, x_symbol)), SYMBOLS[0]
    )
    repriced = any(isinstance(node, Reprice) for node in walk(read(stager.card).abilities))

    def supply(sketch: Sketch) -> Iterator[Sketch]:
        """Less is tried first where the card's own text may lower its cost."""
        due = [*price.symbols, *[x_symbol or other] * price.xs * sketch.play.get("x", 0), *[other] * price.number]
        counts = range(0 if repriced else len(due), len(due) + 1)
        yield from (_cards(stager, sketch, CHAKRA, "chakra", due[:count]) for count in counts)

    def paid(sketch: Sketch) -> list[str]:
        ids = [id for id in sketch.props if id.startswith(CHAKRA)]
        if not ids:
            raise UnreachableError("it takes no Chakra")
        return ids

    def short(sketch: Sketch) -> Iterator[Sketch]:
        ids = paid(sketch)
        yield from (sketch.without(*ids[count:]) for count in range(len(ids) - 1, -1, -1))

    def mismatched(sketch: Sketch) -> Iterator[Sketch]:
        yield _cards(stager, sketch.without(paid(sketch)[0]), CHAKRA, "chakra", [other])

    twists = [Twist("cost.chakra", f"one Chakra short of {price}", short)]
    if price.symbols or x_symbol:
        twists.append(Twist("cost.chakra", f"a wrong symbol for {price}", mismatched))
    return Demand(supply, twists)


def _deed(stager: Wishes, step: Effect, sketch: Sketch, spare: int) -> Iterator[Sketch]:
    if isinstance(step, AdjustCount) and step.sign < 0:
        yield from stager.number(sketch, ME, step.key, stager.value(sketch, step.amount) + spare)
        return
    objects: Filter | None = getattr(step, "objects", None)
    objects = objects.part if isinstance(objects, Noting) else objects
    if objects is None or (stager.referents(sketch, objects) and not isinstance(step, RemoveCoins | SetStatus)):
        if spare:
            raise UnreachableError("it can always be done")
        yield sketch
        return
    count = objects.least if isinstance(objects, Pick) else objects.count if isinstance(objects, DeckEnd) else ONE
    wanted = objects.among if isinstance(objects, Pick) else objects
    if isinstance(step, RemoveCoins):
        coins = stager.value(sketch, step.count or ONE) + spare
        for grown, id in stager.pick(sketch, wanted, FODDER):
            yield grown.with_count(id, "coins", step.kind or "Plain", coins)
    elif isinstance(step, SetStatus):
        for grown, id in stager.pick(sketch, wanted, FODDER):
            yield from stager.fit(grown, id, INJURED, step.injured == bool(spare))
    else:
        for number in range(stager.value(sketch, count) + spare, -1, -1):
            yield from (grown for grown, _ in stager.pick_several(sketch, wanted, FODDER, number, [SOURCE]))
            if not spare:
                return
        if stager.fitting(sketch, wanted):
            raise UnreachableError("what the play needs anyway can pay for it")

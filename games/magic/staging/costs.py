"""Supply exactly what a cost takes, and take one piece of it away."""

from collections.abc import Iterator
from functools import partial

from ....model.amounts import ONE, Amount
from ....model.costs import Cost, CostPart
from ....model.expressions import walk
from ....model.filters import Belonging, Filter, Not, Tagged, This, You, all_of
from ....model.records import EMPTY, Record
from ....solver.offers import Offer
from ...staging.plans import Demand, Twist, UnreachableError, Way, allowance, unreachable
from ...staging.sketch import FODDER, ME, SOURCE, Change, Sketch, together
from ..casting.statics import CostChange
from ..paying import parts
from ..paying.mana import COLORS, FREE, ManaCost
from ..vocabulary import LAND_TYPES
from .permissions import decreeing
from .wishes import Wishes

CODE = "cost.unpayable"
MOST_MANA = 60
HEADROOM = 6  # how much the card's own text might add to its cost
_MINE = Belonging("controller", You())
_ABOUT_LANDS = {"type:land", "supertype:basic", *(f"subtype:{kind}" for kind in LAND_TYPES)}
_TAX, _REBATE = "Spells cost {1} more to cast.", "Spells cost {1} less to cast."
_FLOOR, _FLOOR_TEXT = 3, "Each spell that would cost less than three mana to cast costs three mana to cast."
_VERB_NEEDS: dict[str, Filter] = {
    "tap": Not(Tagged("state:tapped")),
    "untap": Tagged("state:tapped"),
    "discard": Tagged("zone:hand"),
    "reveal": Tagged("zone:hand"),
}


def demands(stager: Wishes, way: Way, play: Record) -> Iterator[Demand]:
    offer = way.offer
    if offer.action in ("land", "trigger"):
        return
    if not offer.detail.price.payable:
        yield Demand(unreachable("it has no mana cost, so it cannot be cast this way"))
        return
    cost = tuple(_flattened(_chosen_cost(offer, play)))
    for part in dict.fromkeys(cost):
        yield from _demands_of(stager, part, cost.count(part))
    yield from _discounts(stager, offer)
    yield _Mana(stager, way, cost).demand()


def _chosen_cost(offer: Offer, play: Record) -> Cost:
    price, modes = offer.detail.price, play["modes"]
    cost: Cost = price.bill.cost
    for extra in offer.extras:
        cost += extra.cost * int(play.get("additional", EMPTY).get(extra.name, 0))
    for mode in modes:
        cost += offer.script.modes[int(mode) - 1].cost
    for_modes: Cost = price.escalate * (len(modes) - 1) + price.entwine * (len(modes) == len(offer.script.modes))
    return cost + for_modes


def _flattened(cost: Cost) -> Iterator[CostPart]:
    """Of a choice of costs, the one with the least mana is supplied, so that the other cannot be paid instead."""
    for part in cost:
        if isinstance(part, parts.EitherCost):
            yield from _flattened(min(part.options, key=lambda option: any(type(p) is ManaCost for p in option)))
        else:
            yield part


def _demands_of(stager: Wishes, part: CostPart, times: int) -> Iterator[Demand]:
    match part:
        case parts.TapSymbol(untap):
            words = f"it is {'untapped' if untap else 'tapped'} already"
            wrong = Twist(CODE, words, lambda sketch: [sketch.with_keys(SOURCE, tapped=not untap)])
            yield Demand(lambda sketch: [sketch.with_keys(SOURCE, tapped=True) if untap else sketch], [wrong])
        case parts.PayLife(amount):
            life = partial(_stock, stager, ME, "life", amount, times)
            exact = allowance(CODE, f"exactly enough to {part}", partial(life, spare=0), "119.4")
            yield Demand(partial(life, spare=1), [exact, Twist(CODE, f"one short to {part}", partial(life, spare=-1))])
        case parts.PayEnergy(amount):
            yield _counted(part, partial(_stock, stager, ME, "counter:energy", amount, times))
        case parts.Loyalty(amount, True):
            yield _counted(part, partial(_stock, stager, SOURCE, "loyalty", amount, times))
        case parts.RemoveCounters(kind, count, objects, _, _):
            yield _counted(part, partial(_counters, stager, objects, kind or "+1/+1", count), count is not None)
        case parts.PutCounters(_, _, objects) if objects != This():
            yield _counted(part, partial(_fodder, stager, parts.Spend("choose", objects), 1))
        case parts.FromTop(verb, count, zone, objects):
            spend = parts.Spend(verb, all_of(Tagged(f"zone:{zone}"), objects), count)
            yield _counted(part, partial(_fodder, stager, spend, times))
        case parts.Discounted(spend, _):
            yield from _demands_of(stager, spend, times)
        case parts.Spend() if This() not in getattr(part.objects, "parts", (part.objects,)):
            yield _counted(part, partial(_fodder, stager, part, times), part.count is not None)


def _counted(part: CostPart, supply: "partial[Iterator[Sketch]]", can_lack: bool = True) -> Demand:
    short = Twist(CODE, f"one short to {part}", partial(supply, spare=-1), instead=True)
    return Demand(partial(supply, spare=0), [short] * can_lack)


def _stock(
    stager: Wishes, id: str, attribute: str, amount: Amount, times: int, sketch: Sketch, spare: int
) -> Iterator[Sketch]:
    needed = stager.value(sketch, amount) * times
    if needed + spare < 0:
        raise UnreachableError("it takes none")
    yield from stager.number(sketch, id, attribute, needed + spare)


def _counters(
    stager: Wishes, objects: Filter, kind: str, count: Amount | None, sketch: Sketch, spare: int
) -> Iterator[Sketch]:
    for grown, id in stager.pick(sketch, all_of(objects, _MINE), FODDER):
        yield from _stock(stager, id, f"counter:{kind}", count or ONE, 1, grown, spare)


def _fodder(stager: Wishes, spend: parts.Spend, times: int, sketch: Sketch, spare: int) -> Iterator[Sketch]:
    """Add objects for a cost to use up. To fall short, count in those that are there for other reasons."""
    wanted = all_of(_VERB_NEEDS.get(spend.verb), spend.objects, _MINE)
    count = stager.value(sketch, spend.count or ONE) * times + spare
    if spend.total:
        for grown, id in stager.pick(sketch, wanted, FODDER):
            yield from stager.number(grown, id, "power" if spend.total in ("crew", "saddle") else spend.total, count)
        return
    for fewer in range(count + 1 if spare else 1):
        for grown, ids in stager.pick_several(sketch, wanted, FODDER, count - fewer):
            yield from stager.varied(grown, ids, spend.unlike) if spend.unlike else (grown,)
            if spare:
                break
    if spare and stager.fitting(sketch, wanted):
        raise UnreachableError("what the play needs anyway can pay for it")


def _discounts(stager: Wishes, offer: Offer) -> Iterator[Demand]:
    """Probe the card's own changes to its cost. The mana that follows is again the least that will do."""
    for own in offer.detail.price.own:
        if isinstance(own, CostChange):
            changes: list[Change] = [] if own.condition is None else [stager.makes(own.condition)]
            if own.times != ONE:
                changes.append(partial(stager.reach, amount=own.times, value=1))
            if own.plays.targeting is not None:
                changes.append(partial(_aimed_at, stager, own.plays.targeting))
            words = f"just enough when it costs {own.mana} {'more' if own.more else 'less'}"
            yield Demand(twists=[allowance(CODE, words, together(*changes), "601.2f", instead=True)])


def _aimed_at(stager: Wishes, description: Filter, sketch: Sketch) -> Iterator[Sketch]:
    for slot in sketch.play.get("targets", ()):
        for id in slot[:1]:
            yield from stager.fit(sketch, id, description)


class _Mana:
    """The mana in a cost, supplied as one letter for each land."""

    def __init__(self, stager: Wishes, way: Way, cost: Cost) -> None:
        self.stager, self.offer, self.cost = stager, way.offer, cost
        self.printed = sum((part for part in cost if isinstance(part, ManaCost)), FREE)
        used = "".join(self.printed.pips)
        self.off_color = next((color for color in stager.shuffled(COLORS) if color not in used), "C")
        rules = [getattr(rule, name, None) for rule in way.offer.rules for name in ("limit", "condition")]
        modes = (way.script.main, *way.script.modes)
        read = walk((cost, way.offer.detail.price.own, *rules, *[mode.slots for mode in modes]))
        # Lands that are only there to pay would get in the way of text that looks at lands.
        self.floating = any(isinstance(node, Tagged) and node.tag in _ABOUT_LANDS for node in read)

    def _letters(self, sketch: Sketch) -> str:
        total, value = self.printed, partial(self.stager.value, sketch)
        for part in self.cost:
            if isinstance(part, parts.ScaledMana):
                total += part.mana * min(value(part.times), MOST_MANA)
            elif isinstance(part, parts.Waterbend):
                total += ManaCost(value(part.amount))
        pips = "".join(pip.removeprefix("2/")[0] for pip in total.pips)
        for_x: str = (self.offer.detail.price.bill.x_colors or self.off_color)[0] * total.xs * sketch.play.get("x", 0)
        return pips + for_x + self.off_color * min(total.generic, MOST_MANA)

    def _is_exact(self, sketch: Sketch) -> bool:
        """Say whether nothing but the lands can pay, and nothing changes the cost."""
        price = self.offer.detail.price
        if price.own or price.if_new or price.bill.helpers:
            return False
        if any(isinstance(part, parts.Discounted | parts.Waterbend) for part in self.cost):
            return False
        mine = [prop for prop in sketch.objects() if prop.seat()[0] == ME and prop.choice("zone") == "battlefield"]
        return not any((prop.id == SOURCE and self.stager.has_effects) or prop.has & _ABOUT_LANDS for prop in mine)

    def _supply(self, sketch: Sketch) -> Iterator[Sketch]:
        """Where the total is not plain, yield ever more mana, so that the first to be enough is just enough."""
        letters = self._letters(sketch)
        most = len(letters)
        if not self._is_exact(sketch):
            raised = [own.mana for own in self.offer.detail.price.own if isinstance(own, CostChange) and own.more]
            more = "".join(pip[0] for mana in raised for pip in mana.pips) + self.off_color * HEADROOM * bool(raised)
            yield from (self._with(sketch, letters[:count]) for count in range(max(most - 12, 0), most))
            yield from (self._with(sketch, letters + more[:count]) for count in range(len(more) + 1))
        else:
            yield self._with(sketch, letters)
        yield self._with(sketch, letters).with_values(ME, floating=True)

    def _with(self, sketch: Sketch, letters: str) -> Sketch:
        return sketch.with_values(ME, mana=letters, floating=self.floating)

    def demand(self) -> Demand:
        return Demand(self._supply, list(self._twists()))

    def _twists(self) -> Iterator[Twist]:
        printed, pips = self.printed, self.printed.pips
        if printed != FREE or any(isinstance(part, parts.ScaledMana | parts.Waterbend) for part in self.cost):
            yield Twist(CODE, f"one mana short of {printed}", self._short)
        if pips:
            yield Twist(CODE, f"a wrong kind of mana for {printed}", self._miscolored)
        for pip in dict.fromkeys(pip for pip in pips if "/" in pip):
            yield allowance(CODE, f"the other way to pay {{{pip}}}", partial(self._otherwise, pip=pip), "107.4")
        if self.offer.action == "cast":
            stager = self.stager
            yield Twist(CODE, "a tax of {1}", decreeing(stager, _TAX), optional=True)
            yield allowance(CODE, "a tax and a rebate that cancel", decreeing(stager, _REBATE, _TAX), "601.2f")
            yield Twist(CODE, "a least cost of three", self._floored, optional=True)

    def _changed(self, sketch: Sketch, letters: str) -> Sketch:
        """With 1 life left, a Phyrexian symbol takes mana like any other."""
        changed = sketch.with_values(ME, mana=letters)
        return changed.with_keys(ME, life=1) if any("/P" in pip for pip in self.printed.pips) else changed

    def _short(self, sketch: Sketch) -> Iterator[Sketch]:
        letters = sketch.props[ME].values["mana"]
        if not letters:
            raise UnreachableError("what the play needs anyway pays for it")
        yield from (self._changed(sketch, letters[:count]) for count in range(len(letters) - 1, -1, -1))

    def _miscolored(self, sketch: Sketch) -> Iterator[Sketch]:
        letters = sketch.props[ME].values["mana"]
        if not letters:
            raise UnreachableError("what the play needs anyway pays for it")
        yield self._changed(sketch, self.off_color + letters[1:])
        yield self._changed(sketch, self.off_color * len(letters))

    def _otherwise(self, sketch: Sketch, pip: str) -> Iterator[Sketch]:
        first, second = pip.split("/")[:2]
        paid, instead = (second, self.off_color * 2) if first == "2" else (first, second.strip("P"))
        yield sketch.with_values(ME, mana=sketch.props[ME].values["mana"].replace(paid, instead, 1))

    def _floored(self, sketch: Sketch) -> Iterator[Sketch]:
        letters = sketch.props[ME].values["mana"]
        if len(letters) < _FLOOR:
            topped_up = sketch.with_values(ME, mana=letters.ljust(_FLOOR - 1, self.off_color))
            yield from decreeing(self.stager, _FLOOR_TEXT)(topped_up)

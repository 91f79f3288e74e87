"""What the parts of a cost other than mana need of a board, and the ways to meet them without paying twice."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, cast

from msgspec import Struct
from msgspec.structs import replace

from ....model.amounts import Amount
from ....model.bits import mask_of, members
from ....model.board import Board
from ....model.context import Context
from ....model.costs import CostPart
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter, Opponents
from ..board.board import MagicBoard, board_of
from ..casting.mana_abilities import subject_to
from ..casting.statics import AsThoughHaste
from ..happenings.replacing import in_force
from ..happenings.statics import Rescale
from .bills import Bill
from .parts import CrewsAs, Deed, FromTop, Loyalty, PayEnergy, PayLife, PutCounters, RemoveCounters, Spend, TapSymbol

MOVE, LIFE, LIBRARY, ANY_COUNTER = "move", "life", "library", "counter:"
_HELD, _GONE = "held", "gone"
_FACETS = {"tap": "tap", "untap": "untap", "unattach": "unattach", "reveal": "", "behold": "", "exert": ""}
_ZONES = {"discard": "hand", "reveal": "hand"} | dict.fromkeys(("sacrifice", "tap", "untap", "exert"), "battlefield")
_UNREAD_BANS = {"sacrifice": "can't be sacrificed", "untap": "can't become untapped"}
_MOST_SPREAD = 10_000

Ledger = dict[tuple[str, int], int]  # how much of each facet of each object is spoken for
Likeness = Callable[[int], Hashable]


class Need(Struct, frozen=True):
    """Take `count` of the objects `among`, or objects whose `total` reaches it, and use `each` of a facet of each.

    A facet is what can run out: being untapped, being where it is, life, counters of a kind, or the n
    activations of `uses:n`. With `spread`, an object may be taken repeatedly.
    The other fields are as for Spend; `kind` is a kind of counter.
    """

    verb: str
    facet: str
    among: int
    count: int = 1
    each: int = 1
    kind: str = ""
    total: str = ""
    spread: bool = False
    or_more: bool = False
    alike: str = ""
    unlike: str = ""


class Use(NamedTuple):
    """One thing done to one object in paying."""

    verb: str
    facet: str
    object: int
    amount: int = 1
    kind: str = ""


Uses = tuple[Use, ...]


def stock(board: Board, facet: str, index: int) -> int:
    if facet == LIBRARY:
        return (board.tags.get("zone:library", 0) & board.tags[f"controller:{board.roster.ids[index]}"]).bit_count()
    if facet == LIFE or facet.startswith(ANY_COUNTER):
        return max(board.traits[index].values.get(facet) or 0, 0)
    return int(facet.removeprefix("uses:")) if facet.startswith("uses:") else 1


def is_unready(context: Context, index: int) -> bool:
    """Say whether summoning sickness stops an object from paying {T} or {Q} (302.6)."""
    sick = context.board.tags.get("state:summoning_sick", 0) & 1 << index
    if not sick or not context.having("type:creature", sick) or context.having("keyword:haste", sick):
        return False
    return not subject_to(AsThoughHaste, board_of(context), context.controller, sick)


def permitted(need: Need, bill: Bill) -> Need:
    """Return a need without the objects that a bill's bans keep from paying it."""
    barred = -1 if bill.lifeless and need.verb == "life" else bill.spared if need.verb == "sacrifice" else 0
    return replace(need, among=need.among & ~barred) if barred else need


def measure(board: Board, attribute: str, index: int) -> Any:
    """Return what an object counts for in a cost. The attribute "crew" or "saddle" is its power for that purpose."""
    if attribute not in ("crew", "saddle"):
        return board.value(attribute, index)
    statics = cast(MagicBoard, board).statics(CrewsAs)
    rules = [rule for rule, at in statics if attribute in rule.keywords and rule.objects.select(at, 1 << index)]
    if any(rule.never for rule in rules):
        return 0
    stat = "toughness" if any(rule.by_toughness for rule in rules) else "power"
    return (board.value(stat, index) or 0) + sum(rule.more for rule in rules)


def life_need(player: int, amount: int) -> Need:
    return Need("life", LIFE, 1 << player, int(amount > 0), amount)


def need_of(part: CostPart, context: Context, within: int) -> Need | None:
    """Return what a part needs of the objects `within`, or None if it is mana or can always be paid."""
    build = _BUILDERS.get(type(part))
    return None if build is None else build(part, context, within)


def candidates(verb: str, objects: Filter, context: Context, within: int) -> int:
    """Return the objects that fit, and that the payer can do this to."""
    tags = context.board.tags
    mine = f"controller:{context.board.roster.ids[context.controller]}"
    if verb in _ZONES:
        within &= tags.get(f"zone:{_ZONES[verb]}", 0)
    if verb in ("tap", "untap"):
        within &= ~tags.get("state:tapped", 0) if verb == "tap" else tags.get("state:tapped", 0)
    if verb in ("sacrifice", "discard", "reveal", "behold", "tap"):
        within = context.having(mine, within)
    found = objects.select(context, within & ~(tags.get("zone:hand", 0) & ~tags[mine]))
    for _, about, text in context.board.doubts if verb in _UNREAD_BANS else ():
        if about & found and _UNREAD_BANS[verb] in text:
            raise NotUnderstoodError(text)
    return found


def _number(amount: Amount, context: Context) -> int:
    return max(amount.evaluate(context), 0)


def _source(context: Context) -> int:
    return context.board.tags.get("zone:battlefield", 0) & 1 << context.source if context.source >= 0 else 0


def _tap_symbol(part: TapSymbol, context: Context, within: int) -> Need:
    tapped = context.board.tags.get("state:tapped", 0)
    able = _source(context) & (tapped if part.untap else ~tapped)
    verb = "untap" if part.untap else "tap"
    return Need(verb, verb, 0 if able and is_unready(context, context.source) else able)


def _spend(part: Spend, context: Context, within: int) -> Need | None:
    if part.count is None:
        return None
    among = candidates(part.verb, part.objects, context, within)
    facet, count = _FACETS.get(part.verb, MOVE), _number(part.count, context)
    return Need(part.verb, facet, among, count, 1, "", part.total, False, part.or_more, part.alike, part.unlike)


def _from_top(part: FromTop, context: Context, within: int) -> Need:
    board, count = context.board, _number(part.count, context)
    if part.zone == "library":
        return Need("mill" if part.verb == "mill" else "exile_top", LIBRARY, 1 << context.controller, count > 0, count)
    pile = within & board.tags.get("zone:graveyard", 0) & board.tags[f"owner:{board.roster.ids[context.controller]}"]
    fitting = board.in_order(part.objects.select(context, pile) if part.objects else pile)
    return Need(part.verb, MOVE, mask_of(fitting[::-1][:count]), count)


def _counter_removal(kind: str, among: int, count: int, verb: str = "remove_counters") -> Need:
    return Need(verb, ANY_COUNTER + kind, among, int(count > 0), count, kind)


def _remove_counters(part: RemoveCounters, context: Context, within: int) -> Need:
    among, facet = part.objects.select(context, within), ANY_COUNTER + part.kind
    if part.count is None:
        count = sum([room for index in members(among) for _, room in _stocks(context.board, facet, index)])
    else:
        count = _number(part.count, context)
    single = among & among - 1 == 0
    if part.kind and not part.or_more and (single or not (part.spread or part.count is None)):
        return _counter_removal(part.kind, among, count)
    alike = "" if part.spread or single or count == 1 else "id"
    return Need("remove_counters", facet, among, count, spread=True, or_more=part.or_more, alike=alike)


def _put_counters(part: PutCounters, context: Context, within: int) -> Need:
    among = part.objects.select(context, within)
    return Need("put_counters", "", among, 1, _number(part.count, context), part.kind)


def _loyalty(part: Loyalty, context: Context, within: int) -> Need:
    count = part.amount.evaluate(context) * (-1 if part.removes else 1)
    if count < 0:
        return _counter_removal("loyalty", _source(context), -count)
    return Need("put_counters", "", _source(context), int(count > 0), count, "loyalty")


def _deed(part: Deed, context: Context, within: int) -> Need | None:
    board = board_of(context)
    if part.secret:
        return Need("", "", _source(context) * ("chosen" in board.pieces[context.source].state))
    if not part.gives_life:
        return None
    others = Opponents().find(context)
    changed = any(rule.whom.select(standpoint, others) for rule, standpoint in in_force(board, Rescale, "gain_life"))
    if changed or board.tags.get("may_replace:gain_life"):
        raise NotUnderstoodError("whether an opponent can gain the life that this cost gives")
    return None


_BUILDERS: dict[type, Callable[[Any, Context, int], Need | None]] = {
    TapSymbol: _tap_symbol,
    Spend: _spend,
    FromTop: _from_top,
    RemoveCounters: _remove_counters,
    PutCounters: _put_counters,
    Loyalty: _loyalty,
    Deed: _deed,
    PayLife: lambda part, context, _: life_need(context.controller, _number(part.amount, context)),
    PayEnergy: lambda part, context, _: _counter_removal(
        "energy", 1 << context.controller, _number(part.amount, context), "energy"
    ),
}


def _stocks(board: Board, facet: str, index: int) -> list[tuple[str, int]]:
    if facet != ANY_COUNTER:
        return [(facet, stock(board, facet, index))]
    return [(ANY_COUNTER + kind, n) for kind, n in sorted(board.pieces[index].state.get("counters", {}).items())]


def is_met(board: Board, need: Need, within: int = -1) -> bool:
    """Say whether a need could be met from the objects `within`, if nothing else had to be paid."""
    if need.facet in (MOVE, "tap", "") and not (need.total or need.alike or need.unlike):
        return (need.among & within).bit_count() >= need.count
    return next(ways(board, need, {}, members(need.among & within)), None) is not None


def fit_together(board: Board, needs: Sequence[Need], index: int) -> bool:
    """Say whether one object can meet all the needs that only it can meet."""
    ledger: Ledger = {}
    for need in needs:
        if need.among == 1 << index:
            uses = next(ways(board, need, ledger, [index]), None)
            if uses is None:
                return False
            ledger = entered(ledger, uses, False)
    return True


def is_gone(ledger: Ledger, index: int) -> bool:
    return (_GONE, index) in ledger


def entered(ledger: Ledger, uses: Uses, early: bool) -> Ledger:
    """Return a ledger with more uses in it. Mana abilities are `early`: what they move can pay for nothing later."""
    ledger = ledger.copy()
    for _, facet, index, amount, _ in uses:
        if facet:
            ledger[facet, index] = ledger.get((facet, index), 0) + amount
        if not early:
            ledger[_HELD, index] = 1
        elif facet == MOVE:
            ledger[_GONE, index] = 1
    return ledger


def ways(
    board: Board, need: Need, ledger: Ledger, order: Sequence[int], early: bool = False, like: Likeness | None = None
) -> Iterator[Uses]:
    """Yield the ways to meet a need, trying objects in this order. Of objects that are `like`, only the first are."""
    items: list[tuple[Hashable, int, Use]] = []
    for index in order:
        if (need.facet == MOVE and (_HELD, index) in ledger) if early else (_GONE, index) in ledger:
            continue
        weight = (measure(board, need.total, index) or 0) if need.total else 1
        for facet, room in _stocks(board, need.facet, index):
            room = room - ledger.get((facet, index), 0) if facet else need.each
            if room >= need.each:
                use = Use(need.verb, facet, index, need.each, facet.partition(":")[2] if need.spread else need.kind)
                copies = 1 if not need.spread else room if need.or_more else min(room, need.count)
                if copies > _MOST_SPREAD:
                    raise NotUnderstoodError(f"a choice among more than {_MOST_SPREAD:,} counters")
                exact = like is None or need.spread or need.alike or need.unlike
                items += [(use if exact or like is None else (like(index), weight, room), weight, use)] * copies
    if like is not None or need.total:
        first = {key: place for place, (key, _, _) in reversed(list(enumerate(items)))}
        items.sort(key=lambda item: (-item[1], first[item[0]]))
    return _selections(board, need, items)


def _selections(board: Board, need: Need, items: list[tuple[Hashable, int, Use]]) -> Iterator[Uses]:
    """Choose from items, heaviest first and like ones adjacent, until their weight is enough."""
    reach = [*accumulate([max(weight, 0) for _, weight, _ in reversed(items)], initial=0)][::-1]
    pending: list[tuple[Uses, int, int, bool]] = [((), 0, 0, True)]
    while pending:
        taken, weight, place, is_new = pending.pop()
        if weight >= need.count and is_new:
            yield taken
            if not need.or_more:
                continue
        if place == len(items) or weight + reach[place] < need.count:
            continue
        key, more, use = items[place]
        unlike_it = next((n for n in range(place + 1, len(items)) if items[n][0] != key), len(items))
        pending.append((taken, weight, unlike_it, False))
        if not (need.alike or need.unlike) or _go_together(board, need, {u.object for u in (*taken, use)}):
            pending.append(((*taken, use), weight + more, place + 1, True))


def _go_together(board: Board, need: Need, objects: set[int]) -> bool:
    values = [board.value(need.alike or need.unlike, index) for index in objects]
    if need.unlike:
        return len(set(values)) == len(values)
    return bool(frozenset.intersection(*[v if isinstance(v, frozenset) else frozenset([v]) for v in values]))

"""What each part of a cost, other than mana, needs of a board."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ....model.amounts import Amount
from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.costs import CostPart
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter, Opponents
from ..events.replacements import in_force
from ..language.cost_parts import (
    FromTop,
    InstructionCost,
    Loyalty,
    PayEnergy,
    PayLife,
    PutCounters,
    RemoveCounters,
    Spend,
    TapSymbol,
)
from ..language.tags import (
    KEYWORD_HASTE,
    MAY_REPLACE_GAIN_LIFE,
    STATE_SUMMONING_SICK,
    STATE_TAPPED,
    TYPE_CREATURE,
    ZONE_BATTLEFIELD,
    ZONE_GRAVEYARD,
    ZONE_HAND,
)
from ..language.total_cost import TotalCost
from ..state.abilities.play_statics import AsThoughHaste
from ..state.abilities.replacements import AmountReplacement
from ..state.declaring.mana_abilities import subject_to
from ..state.objects.board import board_of
from ..state.schema.keys import CHOSEN
from .needs import ANY_COUNTER, LIBRARY, LIFE, MOVE, Need, stocks

_FACETS = {"tap": "tap", "untap": "untap", "unattach": "unattach", "reveal": "", "behold": "", "exert": ""}
_ZONES = {"discard": "hand", "reveal": "hand"} | dict.fromkeys(("sacrifice", "tap", "untap", "exert"), "battlefield")
_UNREAD_BANS = {"sacrifice": "can't be sacrificed", "untap": "can't become untapped"}


def is_unready(context: Context, index: int) -> bool:
    """Say whether summoning sickness stops an object from paying {T} or {Q} (302.6)."""
    sick = context.board.tags.get(STATE_SUMMONING_SICK, 0) & 1 << index
    if not sick or not context.having(TYPE_CREATURE, sick) or context.having(KEYWORD_HASTE, sick):
        return False
    return not subject_to(AsThoughHaste, board_of(context), context.controller, sick)


def permitted(need: Need, total_cost: TotalCost) -> Need:
    """Return a need without the objects that a total cost's bans keep from paying it."""
    barred = -1 if total_cost.lifeless and need.verb == "life" else total_cost.spared if need.verb == "sacrifice" else 0
    return replace(need, among=need.among & ~barred) if barred else need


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
        within &= ~tags.get(STATE_TAPPED, 0) if verb == "tap" else tags.get(STATE_TAPPED, 0)
    if verb in ("sacrifice", "discard", "reveal", "behold", "tap"):
        within = context.having(mine, within)
    found = objects.select(context, within & ~(tags.get(ZONE_HAND, 0) & ~tags[mine]))
    for _, about, text in context.board.uncertainties if verb in _UNREAD_BANS else ():
        if about & found and _UNREAD_BANS[verb] in text:
            raise NotUnderstoodError(text)
    return found


def _number(amount: Amount, context: Context) -> int:
    return max(amount.evaluate(context), 0)


def _source(context: Context) -> int:
    return context.board.tags.get(ZONE_BATTLEFIELD, 0) & 1 << context.source if context.source >= 0 else 0


def _tap_symbol(part: TapSymbol, context: Context, within: int) -> Need:
    tapped = context.board.tags.get(STATE_TAPPED, 0)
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
    pile = within & board.tags.get(ZONE_GRAVEYARD, 0) & board.tags[f"owner:{board.roster.ids[context.controller]}"]
    fitting = board.in_order(part.objects.select(context, pile) if part.objects else pile)
    return Need(part.verb, MOVE, mask_of(fitting[::-1][:count]), count)


def _counter_removal(kind: str, among: int, count: int, verb: str = "remove_counters") -> Need:
    return Need(verb, ANY_COUNTER + kind, among, int(count > 0), count, kind)


def _remove_counters(part: RemoveCounters, context: Context, within: int) -> Need:
    among, facet = part.objects.select(context, within), ANY_COUNTER + part.kind
    if part.count is None:
        count = sum([room for index in members(among) for _, room in stocks(context.board, facet, index)])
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


def _deed(part: InstructionCost, context: Context, within: int) -> Need | None:
    board = board_of(context)
    if part.secret:
        return Need("", "", _source(context) * (CHOSEN in board.pieces[context.source].state))
    if not part.gives_life:
        return None
    others = Opponents().find(context)
    changed = any(
        rule.whom.select(standpoint, others) for rule, standpoint in in_force(board, AmountReplacement, "gain_life")
    )
    if changed or board.tags.get(MAY_REPLACE_GAIN_LIFE):
        raise NotUnderstoodError("whether an opponent can gain the life that this cost gives")
    return None


_BUILDERS: dict[type, Callable[[Any, Context, int], Need | None]] = {
    TapSymbol: _tap_symbol,
    Spend: _spend,
    FromTop: _from_top,
    RemoveCounters: _remove_counters,
    PutCounters: _put_counters,
    Loyalty: _loyalty,
    InstructionCost: _deed,
    PayLife: lambda part, context, _: life_need(context.controller, _number(part.amount, context)),
    PayEnergy: lambda part, context, _: _counter_removal(
        "energy", 1 << context.controller, _number(part.amount, context), "energy"
    ),
}

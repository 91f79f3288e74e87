"""Costs: symbols, and the instructions that are paid."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, ChosenX, Number, Stat
from ......model.conditions import Exists, Where
from ......model.costs import Cost, CostPart
from ......model.couplings import Different, Same
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Candidate, Filter, Named, Not, Tagged, This, You, all_of
from .....common.parser import Builder
from ....language.cost_parts import (
    TAP,
    UNTAP,
    EitherCost,
    FromTop,
    Loyalty,
    PayEnergy,
    PayLife,
    PutCounters,
    RemoveCounters,
    ScaledMana,
    Spend,
    Waterbend,
)
from ....language.mana import ManaCost, parse_mana
from ....language.nouns import CARDS, Description, Each, Targeted
from ....language.tags import ZONE_HAND
from ...grammar import GRAMMAR

_LOYALTY = re.compile(r"([+-])(\d{1,3}|x)|0")


def _part(*patterns: str) -> Callable[[Builder], Builder]:
    return GRAMMAR.rule("cost_part", *patterns)


def _one(pattern: str, build: Callable[..., CostPart | None]) -> None:
    """Add a rule for a single part."""
    GRAMMAR.add("cost_part", pattern, lambda *values: None if (part := build(*values)) is None else (part,))


# Symbols


def _loyalty(token: str) -> Cost | None:
    found = _LOYALTY.fullmatch(token)
    if found is None:
        return None
    return (Loyalty(ChosenX() if found[2] == "x" else Number(int(found[2] or 0)), found[1] == "-"),)


GRAMMAR.terminal("mana", lambda token: parse_mana(token) if token.startswith("{") else None)
GRAMMAR.terminal("mana_symbol", lambda token: parse_mana(token) if token.startswith("{") else None)
GRAMMAR.add("mana", "<mana> <mana_symbol>", lambda first, second: first + second)
GRAMMAR.terminal("energy_symbol", {"{e}": 1}.get)
GRAMMAR.add("energy_symbols", "<energy_symbol> [<energy_symbols>]", lambda one, more: one + (more or 0))
GRAMMAR.terminal("cost_part", {"{t}": (TAP,), "{q}": (UNTAP,)}.get)
GRAMMAR.terminal("cost", _loyalty)
_one("<mana>", lambda mana: mana)

# Whole costs

GRAMMAR.add("cost_parts", "<cost_part>", lambda part: part)
GRAMMAR.add("cost_parts", "<cost_parts> and <cost_part>", lambda first, second: first + second)
GRAMMAR.add("cost_options", "<cost_parts> , <cost_parts>", lambda *options: options)
GRAMMAR.add("cost_options", "<cost_options> , <cost_parts>", lambda options, last: (*options, last))
GRAMMAR.add("cost_item", "<cost_parts>", lambda parts: parts)
GRAMMAR.add("cost_item", "<cost_parts> or <cost_parts>", lambda *options: (EitherCost(options),))
GRAMMAR.add("cost", "<cost_item>", lambda item: item)
GRAMMAR.add("cost", "<cost_options> , or <cost_parts>", lambda options, last: (EitherCost((*options, last)),))
GRAMMAR.add("cost", "<cost> , [and] <cost_item>", lambda first, second: first + second)

# Paying

_PAY = "(pay | pays | paying)"


def _times(amount: Amount, times: Amount | None) -> Amount:
    return amount if times is None else times if amount == ONE else Arithmetic("product", (amount, times))


@_part(f"{_PAY} [an additional] <mana> [more] [for each <for_each>]")
def _pay_mana(mana: ManaCost, times: Amount | None) -> Cost | None:
    if times is not None:
        return None if mana.xs else (ScaledMana(mana, times),)
    if not mana.xs:
        return (mana,)
    # Spelled out as an amount, X can be defined by "where X is".
    rest = (mana.with_x(0),) if mana.generic or mana.pips else ()
    return (ScaledMana(ManaCost(mana.xs), ChosenX()), *rest)


_one(f"{_PAY} [an amount of] mana equal to <amount>", lambda amount: ScaledMana(ManaCost(1), amount))
_one(f"{_PAY} <number> life [for each <for_each>]", lambda amount, times: PayLife(_times(amount, times)))
_one(f"{_PAY} life equal to <amount>", PayLife)
_one(
    f"{_PAY} half <possessor> life , rounded {{up | down}}",
    lambda whose, way: PayLife(Arithmetic(f"quotient rounded {way}", (Stat("life", whose), Number(2)))),
)
_one(f"{_PAY} <energy_symbols> [for each <for_each>]", lambda count, times: PayEnergy(_times(Number(count), times)))
_one(f"{_PAY} <mana> or <energy_symbols>", lambda mana, count: EitherCost(((mana,), (PayEnergy(Number(count)),))))
_one(f"{_PAY} <number> <energy_symbol>", lambda amount, _: PayEnergy(amount))
_one(f"{_PAY} an amount of <energy_symbol> equal to <amount>", lambda _, amount: PayEnergy(amount))
GRAMMAR.add("cost_part", f"{_PAY} <mana> and <number> life", lambda mana, life: (mana, PayLife(life)))
_one(
    "(waterbend | waterbends) <mana>", lambda m: None if m.pips else Waterbend(ChosenX() if m.xs else Number(m.generic))
)

# Objects


class _Lot(NamedTuple):
    """Objects to be spent: a Spend without its verb, and the zone that the phrase names, if any."""

    spend: Spend
    zone: str


def _lot(found: Description, least: Amount | None, most: Amount | None) -> _Lot | None:
    """In a cost, "other" is other than the source."""
    objects = replace(found, other=found.other and Not(This())).filter
    spend = Spend("", objects, least, or_more=least is not None and most is None)
    for coupling in found.couplings:
        if isinstance(coupling, Same) and not spend.alike:
            spend = replace(spend, alike=coupling.attribute)
        elif isinstance(coupling, Different) and not spend.unlike:
            spend = replace(spend, unlike=coupling.attribute)
        else:
            return None
    return _Lot(spend, "" if found.place == CARDS else found.zone or "several") if most in (least, None) else None


@GRAMMAR.rule("lot", "<object>")
def _named(found: Filter) -> _Lot | None:
    return None if any(isinstance(node, Targeted | Each) for node in walk(found)) else _Lot(Spend("", found), "")


GRAMMAR.add("lot", "<quantity>", lambda found: _lot(found.description, found.least, found.most))
GRAMMAR.add("lot", "<number> <description>", lambda n, found: _lot(found, n, n) if found.couplings else None)
GRAMMAR.add("lot", "all <description>", lambda found: _lot(found, None, None))
GRAMMAR.add("lot", "<description> equal to <amount>", lambda found, n: _lot(found, n, n) if found.plural else None)
GRAMMAR.add("lot", "a number of <description> equal to <amount>", lambda found, n: _lot(found, n, n))


@GRAMMAR.rule("lot", "<lot> for each <for_each>")
def _for_each(lot: _Lot, times: Amount) -> _Lot | None:
    count = lot.spend.count
    return None if count is None else lot._replace(spend=replace(lot.spend, count=_times(count, times)))


@GRAMMAR.rule("lot", "(any number of | one or more) <description> with total <statistic> <number> or (greater | more)")
def _totalling(found: Description, attribute: str, least: Amount) -> _Lot | None:
    lot = _lot(found, least, least)
    return lot and lot._replace(spend=replace(lot.spend, total=attribute))


GRAMMAR.add("lot_list", "<lot>", lambda lot: (lot,))
GRAMMAR.add("lot_list", "<lot_list> , <lot>", lambda before, lot: (*before, lot))
GRAMMAR.add("lots", "<lot>", lambda lot: (lot,))
GRAMMAR.add("lots", "<lot_list> [,] and <lot>", lambda before, lot: (*before, lot))

# The zones from which each verb can take something. "" is a card whose zone the verb or the ability implies.
_SOURCES = {
    "sacrifice": ("", "battlefield"),
    "discard": ("", "hand"),
    "reveal": ("", "hand"),
    "tap": ("", "battlefield"),
    "untap": ("", "battlefield"),
    "exert": ("", "battlefield"),
    "unattach": ("", "battlefield"),
}


def _spend(verb: str, lots: tuple[_Lot, ...], place: tuple[str, Filter] | None = None) -> Cost | None:
    """Apply a verb to some lots. A place at the end of a list is the place of every card in it."""
    last = lots[-1]
    if place is None and len(lots) > 1 and last.zone in ("graveyard", "hand") and verb not in _SOURCES:
        place = last.zone, all_of(Tagged(f"zone:{last.zone}"), Belonging("owner", You()))
    parts = []
    for spend, zone in lots:
        if place is not None and not zone:
            spend, zone = replace(spend, objects=all_of(place[1], spend.objects)), place[0]
        is_adrift = not zone and CARDS in walk(spend.objects) and verb not in ("discard", "reveal")
        if is_adrift or zone not in _SOURCES.get(verb, (zone,)):
            return None
        parts.append(replace(spend, verb=verb))
    return tuple(parts)


GRAMMAR.table(
    "cost_verb",
    {
        f"{verb} | {verb}{'e' * verb.endswith('ch')}s | {verb.removesuffix('e')}{'p' * verb.endswith('tap')}ing": verb
        for verb in (*_SOURCES, "exile")
    },
)
GRAMMAR.add("cost_part", "<cost_verb> <lots> [of their choice]", _spend)


@_part("<cost_verb> <object> from <place>")
def _spend_from(verb: str, found: Filter, place: tuple[str, Filter]) -> Cost | None:
    lot = _named(found)
    return lot and _spend(verb, (lot,), place)


@_part("<cost_verb> <lots> or <lots>")
def _either_lot(verb: str, first: tuple[_Lot, ...], second: tuple[_Lot, ...]) -> Cost | None:
    one, other = _spend(verb, first), _spend(verb, second)
    return (EitherCost((one, other)),) if one and other else None


@_part("<cost_verb> <lot> at random")
def _at_random(verb: str, lot: _Lot) -> Cost | None:
    return _spend(verb, (lot._replace(spend=replace(lot.spend, at_random=True)),))


@_part("{discard | discards | discarding | reveal | exile} (your | their) hand")
def _whole_hand(verb: str) -> Cost:
    return (Spend("discard" if verb.startswith("discard") else verb, Tagged(ZONE_HAND), None),)


_ITS_OWNERS = "(its owner 's | their owner 's | their owners ' | your)"
_PUT = "(put | puts)"
for _pattern, _verb in {
    f"(return | returns | returning) <lots> to {_ITS_OWNERS} (hand | hands)": "return",
    f"{_PUT} <lots> on top of {_ITS_OWNERS} library": "top",
    f"{_PUT} <lots> on the bottom of {_ITS_OWNERS} library": "bottom",
    f"{_PUT} <lots> into ({_ITS_OWNERS} | that player 's | their) (graveyard | graveyards)": "bury",
}.items():
    GRAMMAR.add("cost_part", _pattern, lambda lots, verb=_verb: _spend(verb, lots))


@_part("unattach <lot> from ~")
def _unattach_from(lot: _Lot) -> Cost | None:
    attached = Where(Exists(all_of(This(), Named("attached_to", Candidate()))))
    return _spend("unattach", (lot._replace(spend=replace(lot.spend, objects=all_of(lot.spend.objects, attached))),))


_one("(mill | mills) <number> (card | cards)", lambda count: FromTop("mill", count))


@_part("(exile | exiles) the top [<number>] <description> of your {library | graveyard}")
def _exile_top(count: Amount | None, found: Description, zone: str) -> Cost | None:
    if found.place != CARDS or (zone == "library" and found.anywhere != ANYTHING):
        return None
    return (FromTop("exile", count or ONE, zone, None if found.anywhere == ANYTHING else found.anywhere),)


# Counters


GRAMMAR.add("counter_count", "<number>", lambda count: (count, False))
GRAMMAR.table("counter_count", {"all": (None, False), "any number of": (ZERO, True), "one or more": (ONE, True)})


@_part("(remove | removes | removing) <counter_count> [<counter_kind>] (counter | counters) from <lot>")
def _remove(how_many: tuple[Amount | None, bool], kind: str | None, lot: _Lot) -> Cost | None:
    if lot.spend.count != ONE or lot.spend.or_more:
        return None
    return (RemoveCounters(kind or "", how_many[0], lot.spend.objects, or_more=how_many[1]),)


@_part("(remove | removes | removing) <counter_count> [<counter_kind>] (counter | counters) from among <description>")
def _remove_among(how_many: tuple[Amount | None, bool], kind: str | None, found: Description) -> Cost | None:
    lot = _lot(found, ONE, ONE)
    return lot and (RemoveCounters(kind or "", how_many[0], lot.spend.objects, True, how_many[1]),)


@_part("remove a <counter_kind> counter or a <counter_kind> counter from <lot>")
def _remove_either(first: str, second: str, lot: _Lot) -> Cost | None:
    one, other = (_remove((ONE, False), kind, lot) for kind in (first, second))
    return (EitherCost((one, other)),) if one and other else None


@_part(f"{_PUT} <number> <counter_kind> (counter | counters) on <lot>")
def _put(count: Amount, kind: str, lot: _Lot) -> Cost | None:
    return (PutCounters(kind, count, lot.spend.objects),) if lot.spend.count == ONE else None


@_part("<cost_part> and {sacrifice it | exile it | return it to its owner 's hand}")
def _and_then_it(first: Cost, words: str) -> Cost | None:
    is_own = isinstance(first[-1], RemoveCounters) and first[-1].objects == This()
    return (*first, Spend(words.split()[0])) if is_own else None


@_part(f"{_PAY} <mana> plus an additional <mana> for each <for_each>")
def _pay_and_more(mana: ManaCost, more: ManaCost, times: Amount) -> Cost | None:
    return None if mana.xs or more.xs else (mana, ScaledMana(more, times))


_one(f"{_PAY} <mana> or <count> life", lambda mana, life: EitherCost(((mana,), (PayLife(Number(life)),))))
_one(f"{_PAY} twice <x_symbol>", lambda _: ScaledMana(ManaCost(2), ChosenX()))

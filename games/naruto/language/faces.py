"""What is printed on a card outside its text box."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from ....model.cards import Card
from .continuous import POWER
from .costs import ChakraCost
from .vocabulary import RANKS, canonical


class Printed(Struct, frozen=True):
    """`members` are the Ninjas that a Platoon or Squad names. `x_stats` are the numbers printed as X."""

    kind: str
    names: frozenset[str]
    members: tuple[str, ...]
    tags: frozenset[str]
    numbers: Mapping[str, int]
    injured: Mapping[str, int]
    x_stats: tuple[str, ...]
    prices: tuple[ChakraCost, ...]

    def cost_numbers(self, alternative: str | int | None, x: int) -> dict[str, int]:
        """Return the size of a Jutsu's cost as declared. An alternative in its text counts as the first cost."""
        printed = isinstance(alternative, int) and alternative < len(self.prices)
        price = self.prices[alternative if isinstance(alternative, int) and printed else 0]
        return {"cost": price.total(x), "cost_symbols": len(price.symbols)}


def _price(cost: Mapping[str, Any]) -> ChakraCost:
    symbols, generic = tuple(cost.get("symbols") or ()), cost.get("generic") or 0
    return ChakraCost(symbols, generic) if isinstance(generic, int) else ChakraCost(symbols, xs=cost.get("xCount") or 1)


def _whole(value: object) -> int:
    return value if isinstance(value, int) else 0


def printed(card: Card) -> Printed:
    kind, fields = card.faces[0].type_line, card.faces[0].fields
    names, mental = {canonical(card.name)}, 0
    characteristics: set[str] = set()
    for word in map(canonical, fields.get("characteristics", ())):
        if found := re.fullmatch(r"mental power:? *(-?\d+)", word):
            mental = int(found[1])
        elif word.startswith("name:"):
            names.add(canonical(word.removeprefix("name:").strip(' "')))
        else:
            ranked = re.fullmatch(r"(.*?) *\((.*)\)", word)
            characteristics |= set(ranked.groups()) - {""} if ranked and ranked[2] in RANKS else {word}
    members = (
        tuple(map(canonical, re.split(r",? *& *|, *| and ", card.name)))
        if characteristics & {"platoon", "squad"}
        else ()
    )
    tags = {
        f"type:{kind}",
        *(f"trait:{word}" for word in characteristics),
        *(f"name:{name}" for name in (*names, *members)),
    }
    tags |= {f"symbol:{symbol}" for symbol in fields.get("elements", ())}
    tags |= {f"attribute:{canonical(word)}" for word in fields.get("attributes", ())}
    cost, healthy, injured = (fields.get(key) or {} for key in ("cost", "healthy", "injured"))
    prices = tuple(map(_price, (cost, *(cost.get("alternatives") or ())))) if kind == "jutsu" else ()
    if prices:
        numbers = {"cost": prices[0].total(0), "cost_symbols": len(prices[0].symbols)}
    else:
        numbers = {"entrance": _whole(fields.get("entranceCost")), "hand_cost": _whole(fields.get("handCost"))}
    if kind == "ninja":
        numbers |= {"mental": mental} | {stat: _whole(healthy.get(stat)) for stat in POWER}
    x_stats = tuple(stat for stat in POWER if isinstance(healthy.get(stat), str))
    hurt = {stat: _whole(injured.get(stat)) for stat in POWER}
    return Printed(kind, frozenset(names), members, frozenset(tags), numbers, hurt, x_stats, prices)

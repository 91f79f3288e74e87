"""Invent the plainest card that a prop could be, and write out the position."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from ....model.cards import Card, Face
from ....model.position import STACK
from ....model.records import EMPTY, Record
from ...staging.inventing import Placed, invent, lay_out
from ...staging.sketch import ME, Prop, Sketch
from ..paying.mana import COLORS, braced
from ..printed import GAME_NAME
from ..vocabulary import BASIC_LAND_TYPES, CARD_TYPES, CREATURE_TYPES, SUBTYPES_OF

BATTLEFIELD = "battlefield"
PERMANENTS = ("creature", "artifact", "enchantment", "land", "planeswalker")
SPELLS = ("instant", "sorcery")
SIZE = 3  # a creature's power and toughness, and a planeswalker's loyalty, where nothing asks for another
LAND_ROLE = "land"
_LAND_TYPES = {color: name.title() for name, color in BASIC_LAND_TYPES.items()}
_WITH_COSTS = ("flashback", "cycling", "kicker", "madness", "morph", "unearth", "ward", "disturb", "foretell", "echo")
_ON_BATTLEFIELD_ONLY = ("tapped", "summoning_sick", "attached_to", "attacking", "blocking", "blocked", "token")


def types_of(prop: Prop) -> list[str] | None:
    """Return the card types of an invented card, or None if none would do."""
    zone, types = prop.choice("zone"), prop.words("type")
    for subtype in prop.words("subtype"):
        homes = [kind for kind, subtypes in SUBTYPES_OF.items() if subtype in subtypes]
        if not set(homes) & set(types):
            types.append(prop.first_allowed("type", homes) or "")
    if set(types) <= {"kindred"}:
        sized = "power" in prop.values or "toughness" in prop.values or prop.words("keyword")
        plain = (*SPELLS, *PERMANENTS) if zone == STACK and not sized else PERMANENTS
        usable = [kind for kind in plain + SPELLS if _can_be_in(kind, zone)]
        types.append(prop.first_allowed("type", ["land"] if "supertype:basic" in prop.has else usable) or "")
    mixed = len(set(types) - {"kindred"}) > 1 and set(types) & set(SPELLS)
    if mixed or not all(kind and _can_be_in(kind, zone) for kind in types):
        return None
    return [kind for kind in ("kindred", *CARD_TYPES) if kind in types][: len(set(types))]


def _can_be_in(kind: str, zone: str) -> bool:
    return not ((zone == BATTLEFIELD and kind in SPELLS) or (zone == STACK and kind == "land"))


@lru_cache(maxsize=4096)
def _card_of(prop: Prop) -> Card:
    types, values, subtypes = types_of(prop) or ["creature"], prop.values, prop.words("subtype")
    if "creature" in types and not CREATURE_TYPES.intersection(subtypes):
        subtypes.append(prop.first_allowed("subtype", ("ox", "elk")) or "")
    line = " ".join([*prop.words("supertype"), *types]).title()
    line += f" — {' '.join(word.capitalize() for word in subtypes)}" if subtypes else ""
    colors = tuple(color for color in COLORS if f"color:{color}" in prop.has)
    fields: dict[str, Any] = {"colors": colors}
    if "creature" in types:
        fields |= {stat: str(values.get(stat, SIZE)) for stat in ("power", "toughness")}
    fields |= {stat: str(SIZE) for kind, stat in (("planeswalker", "loyalty"), ("battle", "defense")) if kind in types}
    size = values.get("mana_value", max(len(colors), 1))
    pips = "".join(f"{{{color}}}" for color in colors[:size])
    generic = size - min(len(colors), size)
    cost = "" if "land" in types else f"{{{generic}}}" * bool(generic or not pips) + pips
    lines = [word.capitalize() + " {1}" * (word in _WITH_COSTS) for word in prop.words("keyword")]
    if "aura" in subtypes and not prop.text:
        lines.append("Enchant permanent")
    name = "".join(prop.words("name")[:1]).title()
    face = Face(name, cost, line, "\n".join([*lines, prop.text]).strip(), EMPTY.merged(fields))
    return invent(GAME_NAME, face, types[-1].title(), str(values.get("name", "")))


def card_of(sketch: Sketch, prop: Prop) -> Card:
    """Return a prop's card. An ability on the stack shows its source's."""
    prop = sketch.props[prop.keys["source"]] if "source" in prop.keys else prop
    return prop.card or _card_of(replace(prop, id="", keys=EMPTY))


def _land(letter: str) -> Card:
    if letter in _LAND_TYPES:
        return invent(GAME_NAME, Face(_LAND_TYPES[letter], "", f"Basic Land — {_LAND_TYPES[letter]}"))
    return invent(GAME_NAME, Face("", "", "Snow Land" if letter == "S" else "Land", "{T}: Add {C}."), "Land")


def _keys(prop: Prop, zone: str) -> dict[str, Any]:
    return {key: it for key, it in prop.keys.items() if zone == BATTLEFIELD or key not in _ON_BATTLEFIELD_ONLY}


def document(sketch: Sketch) -> dict[str, Any]:
    """The first player's `mana` is a land for each letter or, when it is `floating`, mana in their pool."""
    mana, pooled = sketch.props[ME].values.get("mana", ""), ""
    if sketch.props[ME].values.get("floating"):
        mana, pooled = "S" * mana.count("S"), braced(mana)
    objects: list[Placed] = [(prop, card_of(sketch, prop), prop.choice("zone")) for prop in sketch.objects()]
    mine = Record(controller=(ME,), owner=(ME,))
    objects += [(Prop(f"{LAND_ROLE}-{n}", mine), _land(letter), BATTLEFIELD) for n, letter in enumerate(mana, 1)]
    return lay_out(GAME_NAME, sketch.with_keys(ME, mana_pool=pooled) if pooled else sketch, objects, _keys)

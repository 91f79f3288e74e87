"""Invent the plainest card that a prop could be, and write out the position."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from ....model.cards import Card
from ....model.position import STACK
from ....model.records import EMPTY
from ...staging.inventing import invent, lay_out
from ...staging.sketch import TABLE, Prop, Sketch
from ..printed import GAME_NAME, printed_face
from ..text.reading import read
from ..vocabulary import PLAY_AREAS, SYMBOLS

POWER = 2
LONE_TEAM = "3"  # the Team that no battle lists
_KINDS_IN = {
    STACK: ("jutsu", "mission", "effect"),
    "battlefield": ("ninja",),
    "village": ("ninja", "client", "mission"),
}
_IN_PLAY_ONLY = ("injured", "coins", "arrived", "used", "attached_to")
_PLAIN_EFFECT = "Effect: Draw 1 card."


def team_name(player: str, number: str) -> str:
    return f"{player.lower()}{number}"


def seat_of(prop: Prop, phase: str) -> tuple[str, str] | None:
    """Return the area and the card type that suit a prop, if any do. Outside a battle, a Ninja stands by."""
    zones = prop.options["zone"]
    if phase != "eoj" and "village" in zones:
        zones = ("village", *zones)
    for zone in zones:
        for kind in prop.options["type"]:
            if prop.card or (kind in _KINDS_IN[zone] if zone in _KINDS_IN else kind != "effect"):
                return zone, kind
    return None


def zone_of(sketch: Sketch, id: str) -> str:
    prop = sketch.props[id]
    seat = seat_of(prop, sketch.props[TABLE].choice("phase")) if "type" in prop.options else None
    return seat[0] if seat else prop.choice("zone")


@lru_cache(maxsize=4096)
def _card_of(prop: Prop, kind: str, in_play: bool) -> Card:
    values = prop.values
    symbols = prop.words("symbol") or [prop.first_allowed("symbol", SYMBOLS) or SYMBOLS[0]]
    names, traits = prop.words("name"), prop.words("trait") + ["permanent"] * (kind == "mission" and in_play)
    traits += [f"name: {name}" for name in names[1:]] + [f"mental power: {values.get('mental')}"] * ("mental" in values)
    fields: dict[str, Any] = {"elements": symbols}
    if kind == "jutsu":
        specific = min(values.get("cost_symbols", 0), values.get("cost", 99))
        fields["cost"] = {"symbols": symbols[:1] * specific, "generic": values.get("cost", specific or 1) - specific}
    else:
        fields |= {"entranceCost": values.get("entrance", 0), "handCost": values.get("hand_cost", 0)}
    if traits or kind in ("ninja", "client"):
        fields["characteristics"] = [trait.title() for trait in traits]
    if kind == "ninja":
        power = {stat: values.get(stat, values.get("power", POWER)) for stat in ("combat", "support")}
        fields |= {"healthy": power, "injured": power, "attributes": [w.title() for w in prop.words("attribute")]}
    text = prop.text
    if kind in ("jutsu", "mission") and "Effect:" not in text:
        text = f"{text}\n{_PLAIN_EFFECT}".strip()
    face = printed_face("".join(names[:1]).title(), kind, text, fields)
    # Two cards in play may not have one name.
    return invent(GAME_NAME, face, kind.title(), prop.id if in_play else str(values.get("name", "")))


def card_of(sketch: Sketch, prop: Prop) -> Card:
    """Return a prop's card. An effect on the chain shows its source's."""
    prop = sketch.props[prop.keys["source"]] if "source" in prop.keys else prop
    if prop.card:
        return prop.card
    zone, kind = seat_of(prop, sketch.props[TABLE].choice("phase")) or ("hand", "ninja")
    return _card_of(replace(prop, keys=EMPTY), kind, zone in PLAY_AREAS)


def _keys(prop: Prop, zone: str) -> dict[str, Any]:
    keys = {key: it for key, it in prop.keys.items() if zone in PLAY_AREAS or key not in _IN_PLAY_ONLY}
    return keys | ({"team": team_name(prop.seat()[0], prop.choice("team"))} if zone == "battlefield" else {})


def document(sketch: Sketch) -> dict[str, Any]:
    """Teams of one number battle each other."""
    props = sorted(sketch.objects(), key=lambda prop: ("place:back" in prop.has) - ("place:head" in prop.has))
    objects = [(prop, card_of(sketch, prop), zone_of(sketch, prop.id)) for prop in props]
    objects = [(p, c, "village" if z == "battlefield" and read(c).face.kind != "ninja" else z) for p, c, z in objects]
    active = sketch.props[TABLE].choice("active")
    teams = {(prop.seat()[0], prop.choice("team")) for prop, _, zone in objects if zone == "battlefield"}
    battles = [
        (team_name(attacker, number), team_name(blocker, number))
        for attacker, number in sorted(teams)
        for blocker, same in sorted(teams)
        if attacker == active != blocker and same == number != LONE_TEAM
    ]
    return lay_out(GAME_NAME, sketch.with_keys(TABLE, battles=battles) if battles else sketch, objects, _keys)

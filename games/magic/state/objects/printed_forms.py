"""An object's characteristics before any effect: which face shows depends on its zone and status."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec.structs import replace

from .....model.caches import Cache
from .....model.cards import Card
from .....model.position import STACK, Piece
from .....model.records import EMPTY
from ...language.abilities import Ability, Keyword
from ...language.compiled import read, read_abilities
from ...language.mana import FREE, parse_mana
from ...language.vocabulary import BASIC_LAND_TYPES, CREATURE_TYPES
from ..schema.keys import BESTOWED, COUNTERS, DISGUISED, FACE, FACE_DOWN, MELDED, MELDS_INTO, PROTOTYPED, UNLOCKED
from .form import NO_FORM, NO_WORDS, Form
from .stored_faces import card_showing, stored_face

FACE_DOWN_COSTS = ("morph", "megamorph", "disguise")
KEYWORD_COUNTERS = frozenset({
    "flying", "first strike", "double strike", "deathtouch", "decayed", "exalted", "haste", "hexproof",
    "indestructible", "lifelink", "menace", "reach", "shadow", "trample", "vigilance",
})  # fmt: skip
_PROTOTYPE = re.compile(r"prototype ((?:\{\w+\})+)\W+(\d{1,9})/(\d{1,9})", re.IGNORECASE)
# Keyed by the card's identity, which is safe because the form keeps its card alive.
_faces: Cache[tuple[int, int], Form] = Cache(4096)
_FACE_DOWN = Form(types=frozenset({"creature"}), power=2, toughness=2)


def printed_form(piece: Piece) -> Form:
    card, state = piece.card, piece.state
    if card is None:
        return NO_FORM
    if piece.zone == STACK and "source" in state:
        return NO_FORM  # an ability has no characteristics but its text (405.4)
    way = state.get("alternative") if piece.zone == STACK else None
    if state.get(FACE_DOWN) or way in FACE_DOWN_COSTS:
        return _face_down(piece, bool(state.get(DISGUISED)) or way == "disguise")
    if MELDED in state and MELDS_INTO in state:
        value = (parse_mana(state[MELDED]) or FREE).mana_value()  # 712.8g
        return replace(face_form(card_showing(stored_face(state[MELDS_INTO])), 0), mana_value=value)
    form = _showing(card, piece)
    if way == "prototype" or state.get(PROTOTYPED):
        form = as_prototype(form, card.faces[0].text)
    if UNLOCKED in state:
        form = replace(form, unlocked=state[UNLOCKED])
    if way == "bestow" or state.get(BESTOWED):
        form = _as_aura(form)
    if piece.zone == STACK and state.get("x"):
        form = replace(form, mana_value=form.mana_value + state["x"] * form.cost.upper().count("{X}"))
    return form


def face_form(card: Card, number: int) -> Form:
    """Return the characteristics of one face, with those that changeling and devoid define."""
    return _faces.get((id(card), number)) or _faces.store((id(card), number), _face_form(card, number))


def _face_form(card: Card, number: int) -> Form:
    face = read(card).faces[number]
    keywords = {ability.name for ability in face.abilities if isinstance(ability, Keyword)}
    return Form(
        card=card,
        face=number,
        names=(face.name,) if face.name else (),
        cost=card.faces[number].cost,
        mana_value=0 if face.cost is None else face.cost.mana_value(0),
        colors=NO_WORDS if "devoid" in keywords else face.colors,
        supertypes=face.supertypes,
        types=face.types,
        subtypes=face.subtypes | CREATURE_TYPES if "changeling" in keywords else face.subtypes,
        printed_abilities=face.abilities,
        land_abilities=land_abilities(face.types, face.subtypes),
        power=face.power,
        toughness=face.toughness,
    )


@lru_cache(maxsize=256)
def land_abilities(types: frozenset[str], subtypes: frozenset[str]) -> tuple[Ability, ...]:
    """Return the mana abilities that come with basic land types (305.6)."""
    colors = [color for name, color in BASIC_LAND_TYPES.items() if name in subtypes and "land" in types]
    return tuple([ability for color in colors for ability in _tap_for(color)])


@cache
def _tap_for(color: str) -> tuple[Ability, ...]:
    return read_abilities(f"{{T}}: Add {{{color}}}.")


def keyword_counters(kinds: Iterable[str]) -> list[str]:
    return sorted(kind for kind in kinds if kind in KEYWORD_COUNTERS or kind.startswith("hexproof from "))


def counter_abilities(piece: Piece) -> tuple[Ability, ...]:
    """Return the keywords that an object's counters give it (122.1b)."""
    kinds = keyword_counters(piece.state.get(COUNTERS, EMPTY))
    kinds += ["exalted"] * (piece.state[COUNTERS]["exalted"] - 1) if "exalted" in kinds else []  # each one triggers
    return tuple([ability for kind in kinds for ability in read_abilities(kind)])


def face_number(card: Card, name: str | None) -> int:
    if name is None:
        return 0
    return next((number for number, face in enumerate(card.faces) if face.name == name), 0)


def _face_down(piece: Piece, disguised: bool) -> Form:
    if piece.zone not in (STACK, "battlefield"):
        return NO_FORM
    return replace(_FACE_DOWN, printed_abilities=read_abilities("Ward {2}")) if disguised else _FACE_DOWN


def _showing(card: Card, piece: Piece) -> Form:
    if len(card.faces) == 1:
        return face_form(card, 0)
    name = piece.state.get(FACE) if piece.zone in (STACK, "battlefield") else None
    if card.layout == "split":
        return _split(card, piece, name)
    form = face_form(card, face_number(card, name))
    if form.face and card.layout in ("transform", "flip"):
        front = face_form(card, 0)
        form = replace(form, mana_value=front.mana_value)  # 712.8c, 712.8e
        if card.layout == "flip":
            form = replace(form, cost=front.cost, colors=front.colors)  # 710.1c
    return form


def _split(card: Card, piece: Piece, name: str | None) -> Form:
    """Combine the halves that count: both off the stack (709.4), the one cast, or a Room's unlocked doors."""
    halves = [face_form(card, number) for number in range(len(card.faces))]
    if piece.zone == STACK and (cast := [half for half in halves if half.names == (name,)]):
        return cast[0]
    return room_form(card, piece.state.get(UNLOCKED, ()) if piece.zone == "battlefield" else None)


def room_form(card: Card, doors: tuple[str, ...] | None) -> Form:
    """Return a split card with only some halves, or with None both."""
    halves = [face_form(card, number) for number in range(len(card.faces))]
    whole = Form(
        card=card,
        supertypes=NO_WORDS.union(*[half.supertypes for half in halves]),
        types=NO_WORDS.union(*[half.types for half in halves]),
        subtypes=NO_WORDS.union(*[half.subtypes for half in halves]),
    )
    halves = [half for half in halves if doors is None or half.name in doors]
    return replace(
        whole,
        names=tuple([half.name for half in halves]),
        cost=_combined([half.cost for half in halves]),
        mana_value=sum(half.mana_value for half in halves),
        colors=NO_WORDS.union(*[half.colors for half in halves]),
        printed_abilities=tuple([ability for half in halves for ability in half.printed_abilities]),
    )


def _combined(costs: list[str]) -> str:
    """Write two mana costs as one (709.4b)."""
    parsed = [mana for mana in map(parse_mana, costs) if mana is not None]
    return str(parsed[0] + parsed[1]) if len(parsed) == len(costs) == 2 else "".join(costs)


def as_prototype(form: Form, text: str) -> Form:
    """A prototyped card has its other cost, colours and size (718.3b)."""
    match = _PROTOTYPE.search(text)
    cost = match and parse_mana(match[1])
    if not match or not cost:
        return form
    form = replace(form, cost=match[1], mana_value=cost.mana_value(0), colors=frozenset(cost.colors))
    return replace(form, power=int(match[2]), toughness=int(match[3]))


def _as_aura(form: Form) -> Form:
    """A bestowed card is an Aura with enchant creature, and no creature (702.103b)."""
    return replace(
        form,
        types=frozenset({"enchantment"}),
        subtypes=frozenset({"aura"}),
        printed_abilities=form.printed_abilities + read_abilities("Enchant creature"),
    )

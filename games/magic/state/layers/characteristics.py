"""Turn a form and a piece's status into tags and values, sharing the result between like objects."""

import re
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from .....model.caches import Cache
from .....model.cards import Card
from .....model.position import PLAYER, STACK, Piece
from .....model.records import EMPTY, Record
from ....common.formats.decklists import SIDEBOARD
from ...language.abilities import Ability, Activated, Keyword, Static, Triggered, Unread
from ...language.tags import (
    ABILITY_ACTIVATED,
    ABILITY_CONTINUOUS,
    ABILITY_MANA,
    ABILITY_STATIC,
    ABILITY_TRIGGERED,
    ABILITY_UNREAD,
    GUARD_ANY,
    GUARD_EFFECT,
    GUARD_MANA_VALUE,
    GUARD_QUALIFIED,
    HAS_AN_ADVENTURE,
    KEYWORD_HEXPROOF,
    KIND_ABILITY,
    KIND_ACTIVATED,
    KIND_CARD,
    KIND_SPELL,
    KIND_TRIGGERED,
    READS_CASTS,
    READS_LINKS,
    REPLACES_UNTAP_STEP,
    STATE_ATTACHED,
    STATE_ATTACKING,
    STATE_BLOCKING,
    STATE_BORROWED,
    STATE_DAMAGED,
    STATE_EXERTED_BY,
    STATE_FACE_DOWN,
    STATE_LOST,
    STATE_PAIRED,
    STATE_TRANSFORMED,
    ZONE_MERGED,
    ZONE_OUTSIDE,
    ZONE_PHASED_OUT,
    ZONE_SIDEBOARD,
)
from ...language.vocabulary import CREATURE_TYPES
from ..abilities.mana_production import is_mana_ability
from ..abilities.modifications import ENDS_FOR, Continuous, Layer, Modification
from ..indexes.sba_index import sba_tags
from ..indexes.source_index import ANYONE, source_tags
from ..indexes.trigger_index import listener_tags
from ..objects.board import FormFacts, MagicCharacteristics
from ..objects.form import NO_FORM, Form
from ..objects.printed_forms import counter_abilities, printed_form
from ..schema.keys import COUNTERS, LAST_TURN, LEFT_GAME, LIFE, MERGED_INTO, PHASED_OUT, THIS_TURN, TOKEN

_SIZE_COUNTER = re.compile(r"([+-]\d{1,9})/([+-]\d{1,9})")
_GUARDING = ("shroud", "hexproof", "hexproof from", "protection")
# Where a card in a graveyard came from is kept only in positions that hold a card which asks.
READS_ARRIVALS = "ability:reads_arrivals"
_ASKS_OF_ARRIVALS = re.compile(r"\bput there\b|\bmilled this turn|\bhand drawn this turn")
READS_BLOCKS = "ability:reads_blocks"
_ASKS_OF_BLOCKS = re.compile(
    r"\bblocked (by [^.,]* )?this (turn|combat)(?<!be blocked this turn)(?<!be blocked this combat)"
)
_KINDS = {STACK: (KIND_SPELL,), "battlefield": ("kind:permanent",)}
_ASKS_OF_CASTS = re.compile(
    r"\b(it|they|them|creature) (was|were)(n't)? (cast|kicked)|you (didn't )?cast (it|them)|to cast (it|them)\b"
    r"|entered from|being played"
)
_ASKS_OF_LINKS = re.compile(r"\bexiled (with|cards?|creatures?|by)\b|\bcard you exiled")
_KEYS_AS_TAGS = {
    "attached_to": STATE_ATTACHED,
    "attacking": STATE_ATTACKING,
    "blocking": STATE_BLOCKING,
    "base_controller": STATE_BORROWED,
    "paired_with": STATE_PAIRED,
    "exerted_by": STATE_EXERTED_BY,
    "damaged_by": STATE_DAMAGED,
}

# Keyed by the card's identity, which is safe because the characteristics keep their piece, and so the card, alive.
_interned: Cache[tuple[Any, ...], MagicCharacteristics] = Cache(8192)
_by_form: Cache[tuple[int, int, str], FormFacts] = Cache(8192)


def base_characteristics(piece: Piece) -> MagicCharacteristics:
    """Return what a piece is with no continuous effect applied."""
    if piece.zone == PLAYER and (THIS_TURN in piece.state or LAST_TURN in piece.state):
        return _with_history(piece)
    key = (id(piece.card), piece.zone, piece.controller, piece.owner, *piece.state.items())
    characteristics = _interned.get(key)
    if characteristics is None:
        form = printed_form(piece)
        if COUNTERS in piece.state and (granted := counter_abilities(piece)):
            form = replace(form, granted_abilities=granted)
        characteristics = _interned.store(key, _build(form, piece))
    return characteristics


def _with_history(player: Piece) -> MagicCharacteristics:
    """A history seldom recurs, so it is kept out of the cache, where it would crowd out the objects that do."""
    state: dict[str, Any] = {**player.state}
    history: dict[str, Any] = {key: state.pop(key) for key in (THIS_TURN, LAST_TURN) if key in state}
    alike = base_characteristics(replace(player, state=Record(state)))
    return MagicCharacteristics(alike.tags, {**alike.values, **history}, alike.shared, player)


def modified(characteristics: MagicCharacteristics, modification: Modification) -> MagicCharacteristics:
    """Return the characteristics after a fixed modification."""
    after = characteristics.successors.get(modification)
    if after is None:
        forms = characteristics.shared.modified
        form = forms.get(modification) or forms.store(modification, modification.apply(characteristics.form))
        after = characteristics.keep(modification, _build(form, characteristics.piece))
    return after


def with_flag(characteristics: MagicCharacteristics, flag: str) -> MagicCharacteristics:
    """Return the characteristics with a status that follows from other objects."""
    after = characteristics.successors.get(flag)
    if after is None:
        piece = replace(characteristics.piece, state=characteristics.piece.state.merged({flag: True}))
        after = characteristics.keep(flag, _build(characteristics.form, piece))
    return after


def _build(form: Form, piece: Piece) -> MagicCharacteristics:
    """Add what follows from a piece's status to what follows from its form."""
    state = piece.state
    if PHASED_OUT in state or LEFT_GAME in state or MERGED_INTO in state or SIDEBOARD in state:
        return _outside_the_game(form, piece) if SIDEBOARD in state else _absent(piece)
    shared = _shared_by(form, piece)
    tags = {*shared.tags, "controller:" + piece.controller, "owner:" + piece.owner, *_kinds(piece)}
    for key, value in state.items():
        if value is True:
            tags.add("state:" + key)
        elif key in _KEYS_AS_TAGS:
            tags.add(_KEYS_AS_TAGS[key])
    if piece.zone == STACK and "source" not in state and form.card is None:
        tags.add(STATE_FACE_DOWN)
    values: dict[str, Any] = {
        **shared.defaults,
        **state,
        **shared.values,
        "controller": piece.controller,
        "owner": piece.owner,
    }
    if "targets" in state:
        values["targets"] = tuple(sorted({id for slot in state["targets"] for id in slot}))
    if COUNTERS in state:
        _add_counters(tags, values, form, state[COUNTERS])
    tags.update(sba_tags(tags, values))
    return MagicCharacteristics(frozenset(tags), values, shared, piece)


def _add_counters(tags: set[str], values: dict[str, Any], form: Form, counters: Record) -> None:
    for kind, number in counters.items():
        tags.add(f"counter:{kind}")
        values[f"counter:{kind}"] = number
    values["counter_total"] = sum(counters.values())
    if "loyalty" in values:
        values["loyalty"] = counters.get("loyalty", 0)
    if "power" in values:
        values |= _size(form, counters)


def _shared_by(form: Form, piece: Piece) -> FormFacts:
    key = id(form), id(piece.card), piece.zone
    return _by_form.get(key) or _by_form.store(key, _facts_of(form, piece.card, piece.zone))


def _facts_of(form: Form, card: Card | None, zone: str) -> FormFacts:
    tags, abilities = {f"zone:{zone}"}, form.abilities
    named = {"type": form.types, "supertype": form.supertypes, "subtype": form.subtypes, "color": form.colors}
    tags.update(f"{attribute}:{word}" for attribute, words in named.items() for word in words)
    tags.update(f"name:{name.lower()}" for name in form.names)
    tags.update(f"restriction:{words}" for words in form.restrictions)
    if any("untap" in words for words in form.restrictions):
        tags.add(REPLACES_UNTAP_STEP)
    if any(words.startswith(ENDS_FOR) for words in form.restrictions):
        tags.add(ANYONE)
    for ability in abilities:
        tags.update(_ability_tags(ability, zone))
    if form.face and zone == "battlefield" and card is not None and card.layout == "transform":
        tags.add(STATE_TRANSFORMED)
    if card is not None and any(_ASKS_OF_ARRIVALS.search(face.text) for face in card.faces):
        tags.add(READS_ARRIVALS)
    if card is not None and any(_ASKS_OF_BLOCKS.search(face.text) for face in card.faces):
        tags.add(READS_BLOCKS)
    if form.card is not None and any("Adventure" in face.type_line for face in form.card.faces[1:]):
        tags.add(HAS_AN_ADVENTURE)
    if abilities:
        tags.update(source_tags(abilities, zone), listener_tags(abilities, zone))
        tags.update(_asking_tags(abilities, zone))
    values = {} if zone == PLAYER else _values(form, zone)
    if guards := _guards(form):
        values["guards"] = guards
        tags.update(_guard_tags(form, guards))
    defaults = {"counters": EMPTY, "counter_total": 0, "life" if zone == PLAYER else "damage": 0}
    return FormFacts(form, card, zone, frozenset(tags), values, defaults)


def _values(form: Form, zone: str) -> dict[str, Any]:
    values: dict[str, Any] = {"name": form.name or None, "names": frozenset(form.names), "cost": form.cost}
    values |= {"colors": form.colors, "types": form.types, "supertypes": form.supertypes, "subtypes": form.subtypes}
    values |= {"creature_types": form.subtypes & CREATURE_TYPES, "mana_value": form.mana_value}
    if "planeswalker" in form.types:
        values["loyalty"] = 0
    # Off the battlefield, a Vehicle has its printed numbers; on it, only a creature has any (208.3).
    if "creature" in form.types or (form.power is not None and zone != "battlefield"):
        values |= _size(form, EMPTY)
    return values


@lru_cache(maxsize=4096)
def _asking_tags(abilities: tuple[Ability, ...], zone: str) -> tuple[str, ...]:
    """Some history is kept only while an ability could ask for it, so that other positions stay equal."""
    text = " ".join(each.text for each in abilities if zone in ("battlefield", STACK, *each.zones)).lower()
    links = _ASKS_OF_LINKS.search(text) or text.startswith(("hideaway", "champion")) or " champion " in text
    return (READS_CASTS,) * bool(_ASKS_OF_CASTS.search(text)) + (READS_LINKS,) * bool(links or " hideaway " in text)


def _absent(piece: Piece) -> MagicCharacteristics:
    """A phased-out permanent, or a player who has left, is treated as though it did not exist (702.26b, 800.4)."""
    state = piece.state
    tags = {tag for key, tag in _KEYS_AS_TAGS.items() if key in state}
    tags |= {f"owner:{piece.owner}"}
    if LEFT_GAME in state:
        tags |= {ZONE_OUTSIDE, STATE_LOST, f"controller:{piece.id}"}
    else:
        tags.add(ZONE_MERGED if MERGED_INTO in state else ZONE_PHASED_OUT)
    values = {"controller": piece.controller, "owner": piece.owner, "life": state.get(LIFE, 0)}
    return MagicCharacteristics(frozenset(tags), values, _shared_by(NO_FORM, piece), piece)


def _outside_the_game(form: Form, piece: Piece) -> MagicCharacteristics:
    """Such a card is in no zone and its abilities do nothing, but an effect can ask what it is (400.11)."""
    facts = _facts_of(form, piece.card, "hand")
    tags = {tag for tag in facts.tags if tag.startswith(("type:", "subtype:", "supertype:", "color:", "name:"))}
    values = {**facts.defaults, **facts.values, "controller": piece.owner, "owner": piece.owner}
    tags |= {ZONE_SIDEBOARD, f"owner:{piece.owner}"}
    return MagicCharacteristics(frozenset(tags), values, _shared_by(NO_FORM, piece), piece)


def _guards(form: Form) -> tuple[str, ...]:
    """Return, in words, all that bears on what can target an object."""
    keywords = [each for each in form.abilities if isinstance(each, Keyword) and each.name in _GUARDING]
    words = {keyword.name if keyword.quality is None else keyword.text.lower() for keyword in keywords}
    return tuple(sorted(words.union(f"{rule} ({player})" for rule, player in form.guards)))


def _guard_tags(form: Form, guards: tuple[str, ...]) -> list[str]:
    present = {
        GUARD_ANY: True,
        GUARD_EFFECT: bool(form.guards),
        GUARD_QUALIFIED: any(words not in _GUARDING for words in guards),
        GUARD_MANA_VALUE: any("mana value" in words for words in guards),
    }
    return [tag for tag, holds in present.items() if holds]


def _kinds(piece: Piece) -> tuple[str, ...]:
    state = piece.state
    if piece.zone == PLAYER:
        return ("kind:player",)
    if piece.zone == STACK and "source" in state:
        return KIND_ABILITY, KIND_TRIGGERED if state.get("action") == "trigger" else KIND_ACTIVATED
    kinds = _KINDS.get(piece.zone, ())
    return kinds if TOKEN in state or "copy" in state else (*kinds, KIND_CARD)


def _ability_tags(ability: Ability, zone: str) -> list[str]:
    if isinstance(ability, Keyword):
        return [f"keyword:{ability.name}", *([KEYWORD_HEXPROOF] if ability.name == "hexproof from" else [])]
    if isinstance(ability, Triggered):
        return [ABILITY_TRIGGERED]
    if zone not in ability.zones:
        return []
    if isinstance(ability, Activated):
        return [ABILITY_MANA if is_mana_ability(ability) else ABILITY_ACTIVATED]
    if isinstance(ability, Continuous):
        layers = [layer_tag(modification.layer) for modification in ability.modifications]
        return [ABILITY_STATIC, ABILITY_CONTINUOUS, *layers]
    if isinstance(ability, Static):
        return [ABILITY_STATIC]
    return [ABILITY_UNREAD] if isinstance(ability, Unread) and ability.touches else []


def layer_tag(layer: Layer) -> str:
    """Return the tag of objects with a static ability that applies in a layer."""
    return f"layer:{layer.name.lower()}"


def _size(form: Form, counters: Record) -> dict[str, int]:
    base = form.power or 0, form.toughness or 0
    power, toughness = base[0] + form.boost[0], base[1] + form.boost[1]
    for kind, number in counters.items():
        if match := _SIZE_COUNTER.fullmatch(kind):
            power += number * int(match[1])
            toughness += number * int(match[2])
    if form.switched:
        power, toughness = toughness, power
    return {"power": power, "toughness": toughness, "base_power": base[0], "base_toughness": base[1]}


def phased_in(piece: Piece) -> Piece:
    return replace(piece, state=piece.state.merged({PHASED_OUT: None})) if PHASED_OUT in piece.state else piece

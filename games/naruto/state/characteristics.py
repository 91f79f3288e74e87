"""What one card is now: as printed, then with its status, its coins and every change applied."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from ....model.board import Characteristics
from ....model.cards import Card
from ....model.position import STACK
from ....model.records import Record
from ..language.abilities import Ability, Static, Triggered
from ..language.compiled import Reading, read
from ..language.continuous import POWER, Edit
from ..language.ninja_tokens import face_of
from ..language.tags import (
    ARRIVED_THIS_TURN,
    BATTLE_OPPOSED,
    FACING_UP,
    HAS_STATIC,
    HAS_TRIGGER,
    PLACE_BACK,
    PLACE_HEAD,
    STATUS_HEALTHY,
    STATUS_INJURED,
    TEAM_ALONE,
    TEXT_NEGATED,
    TEXT_VALID,
    TYPE_EFFECT,
    ZONE_PLAY,
)
from ..language.vocabulary import GROWTH_COIN, NOT_YET, PLAY_AREAS
from .keys import (
    ARRIVED,
    ATTACHED_TO,
    CHANGES,
    COINS,
    DURING,
    FACE_UP,
    IS_INJURED,
    PLAYED_FROM,
    TOKEN_FACE,
    TURN_MARKER,
)

_POWER_COIN = re.compile(r"([+-]\d{1,9})/([+-]\d{1,9})")
_NUMBERS = ("combat", "support", "mental", "entrance", "hand_cost")


class TeamRole(NamedTuple):
    """A Ninja's place among the Teams. `side` is "attacking" or "blocking" on the Battlefield."""

    team: str
    head: bool
    side: str
    opposing: tuple[str, ...]
    alone: bool


class Basis(NamedTuple):
    """Everything that a piece's characteristics follow from."""

    card: Card | None
    zone: str
    controller: str
    owner: str
    state: Record
    role: TeamRole | None = None
    edits: tuple[Edit, ...] = ()


class NarutoCharacteristics(Characteristics):
    __slots__ = ("basis",)

    basis: Basis

    def keeps(self, ability: Ability) -> bool:
        """Say whether the card's status and area leave an ability working."""
        tags = self.tags
        lost_to_injury = STATUS_INJURED in tags and not ability.valid and TEXT_VALID not in tags
        if lost_to_injury or (TEXT_NEGATED in tags and not ability.firm):
            return False
        return self.basis.zone in ability.zones


@lru_cache(maxsize=8192)
def characteristics_of(basis: Basis) -> NarutoCharacteristics:
    card, zone, controller, owner, state = basis[:5]
    tags = {f"zone:{zone}", f"controller:{controller}", f"owner:{owner}"}
    values: dict[str, Any] = {"controller": controller, "owner": owner}
    reading = None
    if card is None:
        values |= state
        tags.add(f"mark:{'odd' if state.get(TURN_MARKER, 0) % 2 else 'even'} turn marker")
    elif zone == STACK and "source" in state:
        tags |= {TYPE_EFFECT, f"action:{state.get('action')}", f"origin:{read(card).face.kind}"}
    else:
        reading = read(card)
        _add_printed(reading, basis, tags, values)
    if zone == STACK:
        tags.add(f"played from:{state.get(PLAYED_FROM, 'hand')}")
        _add_declaration(reading, state, values)
    if basis.role is not None:
        _add_role(basis.role, tags, values)
    _apply(all_edits(basis), tags, values)
    for attribute in ("symbol", "name", "attribute"):
        values[attribute] = frozenset(tag.partition(":")[2] for tag in tags if tag.startswith(f"{attribute}:"))
    values["power"] = values.get("support" if PLACE_BACK in tags else "combat")
    values["symbols"] = len(values["symbol"])
    characteristics = NarutoCharacteristics(frozenset(tags), values)
    characteristics.basis = basis
    for ability in reading.abilities if reading else ():
        if isinstance(ability, Static | Triggered) and characteristics.keeps(ability):
            characteristics.tags |= {HAS_STATIC if isinstance(ability, Static) else HAS_TRIGGER}
    return characteristics


def _add_printed(reading: Reading, basis: Basis, tags: set[str], values: dict[str, Any]) -> None:
    face, state = reading.face, basis.state
    if TOKEN_FACE in state:
        face = face_of(state[TOKEN_FACE])
        if state[TOKEN_FACE].get("coin") and basis.zone not in PLAY_AREAS:
            # A coin is no card, so out of play it is in no area.
            tags.discard(f"zone:{basis.zone}")
    tags |= face.tags if TOKEN_FACE in state else reading.tags
    values |= face.numbers
    values |= {key: state[key] for key in (COINS, ATTACHED_TO) if key in state}
    if state.get(FACE_UP):
        tags.add(FACING_UP)
    if basis.zone in PLAY_AREAS:
        tags.add(ZONE_PLAY)
        if state.get(ARRIVED):
            tags.add(ARRIVED_THIS_TURN)
        if face.kind == "ninja":
            tags.add(STATUS_INJURED if state.get(IS_INJURED) else STATUS_HEALTHY)
            if state.get(IS_INJURED):
                values |= face.injured
    values |= {f"printed_{name}": values[name] for name in _NUMBERS if name in values}


def _add_declaration(reading: Reading | None, state: Record, values: dict[str, Any]) -> None:
    values["user"] = (state["user"],) if "user" in state else ()
    values["targets"] = tuple(id for slot in state.get("targets", ()) for id in slot)
    if reading is not None and reading.face.kind == "jutsu":
        values |= reading.face.cost_numbers(state.get("alternative"), state.get("x", 0))


def _add_role(role: TeamRole, tags: set[str], values: dict[str, Any]) -> None:
    tags.add(f"team:{role.team}")
    values |= {"team": role.team, "opposing": role.opposing}
    if role.side:
        tags |= {f"side:{role.side}", PLACE_HEAD if role.head else PLACE_BACK}
    if role.alone:
        tags.add(TEAM_ALONE)
    if role.opposing:
        tags.add(BATTLE_OPPOSED)


def all_edits(basis: Basis) -> list[Edit]:
    """Put the edits in order: printed values, coins and continuous additions, effects, then continuous settings."""
    coins: list[Edit] = []
    for kind, count in basis.state.get(COINS, {}).items():
        if size := _POWER_COIN.fullmatch("+1/+1" if kind.title() == GROWTH_COIN else kind):
            coins += [("add", stat, int(step) * count) for stat, step in zip(POWER, size.groups(), strict=True)]
    effects = [e for e in basis.state.get(CHANGES, ()) if e[DURING] not in NOT_YET]
    edits = [
        *coins,
        *(edit for edit in basis.edits if edit[0] not in ("set", "lock")),
        *((effect["how"], effect["what"], effect.get("value") or 0) for effect in effects),
        *(edit for edit in basis.edits if edit[0] in ("set", "lock")),
    ]
    return sorted(edits, key=lambda edit: edit[0] != "base")


def _apply(edits: list[Edit], tags: set[str], values: dict[str, Any]) -> None:
    locked = set()
    for how, what, value in edits:
        if how == "gain":
            tags.add(f"{what}:{value}")
        elif how == "lose":
            tags.discard(f"{what}:{value}")
        elif how == "clear":
            tags -= {tag for tag in tags if tag.startswith(f"{what}:")}
        elif how == "lock":
            locked.add(what)
        elif what in _NUMBERS and what in values and what not in locked and isinstance(value, int | str):
            _change_number(how, what, value if isinstance(value, int) else 0, values)
    for cost in ("entrance", "hand_cost"):
        if cost in values:
            values[cost] = max(values[cost], 0)


def _change_number(how: str, what: str, number: int, values: dict[str, Any]) -> None:
    if how == "swap":
        values["combat"], values["support"] = values.get("support"), values.get("combat")
    elif how == "reset":
        values[what] = values[f"printed_{what}"]
    else:
        values[what] = values[what] + number if how == "add" else number
        if how == "base":
            values[f"printed_{what}"] = number

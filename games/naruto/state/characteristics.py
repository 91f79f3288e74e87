"""What one card is now: as printed, then with its status, its coins and every change applied."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from ....model.board import Characteristics
from ....model.cards import Card
from ....model.position import STACK
from ....model.records import Record
from ..language.abilities import Ability, Static, Triggered
from ..language.continuous import POWER, Edit
from ..language.ninja_tokens import face_of
from ..language.vocabulary import GROWTH_COIN, NOT_YET, PLAY_AREAS
from ..text.reading import Reading, read

_POWER_COIN = re.compile(r"([+-]\d{1,9})/([+-]\d{1,9})")
_NUMBERS = ("combat", "support", "mental", "entrance", "hand_cost")


class Role(NamedTuple):
    """A Ninja's place among the Teams. `side` is "attacking" or "blocking" on the Battlefield."""

    team: str
    head: bool
    side: str
    opposing: tuple[str, ...]
    alone: bool


class Standing(NamedTuple):
    """Everything that a piece's traits follow from."""

    card: Card | None
    zone: str
    controller: str
    owner: str
    state: Record
    role: Role | None = None
    edits: tuple[Edit, ...] = ()


class NarutoCharacteristics(Characteristics):
    __slots__ = ("standing",)

    standing: Standing

    def keeps(self, ability: Ability) -> bool:
        """Say whether the card's status and area leave an ability working."""
        tags = self.tags
        lost_to_injury = "status:injured" in tags and not ability.valid and "text:valid" not in tags
        if lost_to_injury or ("text:negated" in tags and not ability.firm):
            return False
        return self.standing.zone in ability.zones


@lru_cache(maxsize=8192)
def characteristics_of(standing: Standing) -> NarutoCharacteristics:
    card, zone, controller, owner, state = standing[:5]
    tags = {f"zone:{zone}", f"controller:{controller}", f"owner:{owner}"}
    values: dict[str, Any] = {"controller": controller, "owner": owner}
    reading = None
    if card is None:
        values |= state
        tags.add(f"mark:{'odd' if state.get('turn_marker', 0) % 2 else 'even'} turn marker")
    elif zone == STACK and "source" in state:
        tags |= {"type:effect", f"action:{state.get('action')}", f"origin:{read(card).face.kind}"}
    else:
        reading = read(card)
        _add_printed(reading, standing, tags, values)
    if zone == STACK:
        tags.add(f"played from:{state.get('played_from', 'hand')}")
        _add_declaration(reading, state, values)
    if standing.role is not None:
        _add_role(standing.role, tags, values)
    _apply(_all_edits(standing), tags, values)
    for attribute in ("symbol", "name", "attribute"):
        values[attribute] = frozenset(tag.partition(":")[2] for tag in tags if tag.startswith(f"{attribute}:"))
    values["power"] = values.get("support" if "place:back" in tags else "combat")
    values["symbols"] = len(values["symbol"])
    characteristics = NarutoCharacteristics(frozenset(tags), values)
    characteristics.standing = standing
    for ability in reading.abilities if reading else ():
        if isinstance(ability, Static | Triggered) and characteristics.keeps(ability):
            characteristics.tags |= {"speaks:static" if isinstance(ability, Static) else "speaks:trigger"}
    return characteristics


def _add_printed(reading: Reading, standing: Standing, tags: set[str], values: dict[str, Any]) -> None:
    face, state = reading.face, standing.state
    if "guise" in state:
        face = face_of(state["guise"])
        if state["guise"].get("coin") and standing.zone not in PLAY_AREAS:
            # A coin is no card, so out of play it is in no area.
            tags.discard(f"zone:{standing.zone}")
    tags |= face.tags if "guise" in state else reading.tags
    values |= face.numbers
    values |= {key: state[key] for key in ("coins", "attached_to") if key in state}
    if state.get("face_up"):
        tags.add("facing:up")
    if standing.zone in PLAY_AREAS:
        tags.add("zone:play")
        if state.get("arrived"):
            tags.add("arrived:this turn")
        if face.kind == "ninja":
            tags.add("status:injured" if state.get("injured") else "status:healthy")
            if state.get("injured"):
                values |= face.injured
    values |= {f"printed_{name}": values[name] for name in _NUMBERS if name in values}


def _add_declaration(reading: Reading | None, state: Record, values: dict[str, Any]) -> None:
    values["user"] = (state["user"],) if "user" in state else ()
    values["targets"] = tuple(id for slot in state.get("targets", ()) for id in slot)
    if reading is not None and reading.face.kind == "jutsu":
        values |= reading.face.cost_numbers(state.get("alternative"), state.get("x", 0))


def _add_role(role: Role, tags: set[str], values: dict[str, Any]) -> None:
    tags.add(f"team:{role.team}")
    values |= {"team": role.team, "opposing": role.opposing}
    if role.side:
        tags |= {f"side:{role.side}", "place:head" if role.head else "place:back"}
    if role.alone:
        tags.add("team:alone")
    if role.opposing:
        tags.add("battle:opposed")


def _all_edits(standing: Standing) -> list[Edit]:
    """Put the edits in order: printed values, coins and continuous additions, effects, then continuous settings."""
    coins: list[Edit] = []
    for kind, count in standing.state.get("coins", {}).items():
        if size := _POWER_COIN.fullmatch("+1/+1" if kind.title() == GROWTH_COIN else kind):
            coins += [("add", stat, int(step) * count) for stat, step in zip(POWER, size.groups(), strict=True)]
    effects = [e for e in standing.state.get("effects", ()) if e["during"] not in NOT_YET]
    edits = [
        *coins,
        *(edit for edit in standing.edits if edit[0] not in ("set", "lock")),
        *((effect["how"], effect["what"], effect.get("value") or 0) for effect in effects),
        *(edit for edit in standing.edits if edit[0] in ("set", "lock")),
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

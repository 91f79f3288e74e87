"""What one card is now: as printed, then with its status, its coins and every change applied."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from ....model.board import Characteristics
from ....model.caches import Cache
from ....model.cards import Card
from ....model.position import STACK
from ....model.records import EMPTY, Record
from ..language.abilities import Ability, Static, Triggered
from ..language.compiled import Reading, read
from ..language.continuous import POWER, PRINTED_POWER, STATUSES, Edit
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
    TEXT_REPLACED,
    TEXT_VALID,
    TRAIT_AMBUSH,
    TRAIT_COUNTER,
    TRAIT_SURGE,
    TYPE_EFFECT,
    ZONE_PLAY,
)
from ..language.vocabulary import GROWTH_COIN, NOT_YET, PLAY_AREAS
from .keys import (
    AMOUNT,
    ARRIVED,
    ATTACHED_TO,
    CHANGES,
    COINS,
    DURING,
    FACE_UP,
    IS_INJURED,
    LAST_OPPOSING,
    LAST_TEAM,
    NAMED,
    NOTES,
    PLAYED_FROM,
    TOKEN_FACE,
    TURN_MARKER,
)

_POWER_COIN = re.compile(r"([+-]\d{1,9})/([+-]\d{1,9})")
_MENTAL_COIN = re.compile(r"([+-]\d{1,9}) mental power", re.IGNORECASE)
_NUMBERS = ("combat", "support", "mental", "entrance", "hand_cost")
_MEMORY = frozenset((NOTES, NAMED, AMOUNT, LAST_TEAM, LAST_OPPOSING, "user", "x", "alternative"))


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
    __slots__ = ("_edited", "basis", "memory", "statics", "text_basis")

    basis: Basis
    statics: tuple[Static, ...]  # those of its printed ones that are working
    memory: Record  # the keys of its state that its text can refer to
    text_basis: tuple[object, ...]  # all that decides which of its abilities work, and what they refer to

    def __init__(self, tags: frozenset[str], values: dict[str, Any], basis: Basis) -> None:
        super().__init__(tags, values)
        self.basis = basis
        self._edited: Cache[tuple[Edit, ...], NarutoCharacteristics] | None = None
        self.memory = Record({key: value for key, value in basis.state.items() if key in _MEMORY}) or EMPTY
        text = frozenset(tag for tag in tags if tag.startswith(("text:", "borrows:", "status:")))
        self.text_basis = basis.card, ZONE_PLAY in tags or basis.zone, basis.controller, text, self.memory

    def edited(self, more: tuple[Edit, ...]) -> "NarutoCharacteristics":
        """Return the card with further changes that continuous text makes."""
        if self._edited is None:
            self._edited = Cache(16)
        found = self._edited.get(more)
        return found or self._edited.store(more, _worked_out(self.basis._replace(edits=self.basis.edits + more)))

    def keeps(self, ability: Ability) -> bool:
        """Say whether the card's status and area leave an ability working."""
        tags = self.tags
        lost_to_injury = STATUS_INJURED in tags and not ability.valid and TEXT_VALID not in tags
        if lost_to_injury or (TEXT_NEGATED in tags and not ability.firm):
            return False
        return self.basis.zone in ability.zones


def _worked_out(basis: Basis) -> NarutoCharacteristics:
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
    values["trait"] = _characteristics(tags, reading)
    values["power"] = values.get("support" if PLACE_BACK in tags else "combat")
    values["symbols"] = len(values["symbol"])
    characteristics = NarutoCharacteristics(frozenset(tags), values, basis)
    working = [ability for ability in reading.abilities if characteristics.keeps(ability)] if reading else []
    characteristics.statics = () if TEXT_REPLACED in tags else tuple(one for one in working if isinstance(one, Static))
    tags.update(HAS_STATIC for one in working if isinstance(one, Static))
    tags.update(HAS_TRIGGER for one in working if isinstance(one, Triggered))
    if reading is not None:
        tags.update(moment_tag(phase, turn) for phase, turn in _moments(reading, zone, tags))
    characteristics.tags = frozenset(tags)
    return characteristics


characteristics_of = lru_cache(maxsize=16384)(_worked_out)


def _characteristics(tags: set[str], reading: Reading | None) -> frozenset[str]:
    """The keywords in a card's text are tagged as its characteristics are, and yet are none."""
    own = tags - (reading.tags - reading.face.tags) if reading else tags
    return frozenset(tag[6:] for tag in own if tag.startswith("trait:"))


def moment_tag(phase: str, turn: str) -> str:
    """Return the tag of the cards that could have a play in a phase, as the "attacker" or "blocker", by the rules."""
    return f"plays:{phase} {turn}"


def _moments(reading: Reading, zone: str, tags: set[str]) -> Iterator[tuple[str, str]]:
    either = ("attacker", "blocker")
    if zone in ("hand", "reinforcements") or (zone == "chakra" and TRAIT_AMBUSH in tags):
        yield "mission", "attacker"
    if zone == "hand" and TRAIT_COUNTER in reading.tags:
        yield "mission", "blocker"
    if (zone == "hand" and reading.face.kind == "jutsu") or (zone in PLAY_AREAS and TRAIT_SURGE in tags):
        yield from product(("eoj",), either)
    for ability in reading.activated:
        if zone in ability.zones:
            yield from product(ability.phases, (ability.turn,) if ability.turn else either)


def _add_printed(reading: Reading, basis: Basis, tags: set[str], values: dict[str, Any]) -> None:
    face, state = reading.face, basis.state
    if TOKEN_FACE in state:
        face = face_of(state[TOKEN_FACE])
        if state[TOKEN_FACE].get("coin") and basis.zone not in PLAY_AREAS:
            # A coin is no card, so out of play it is in no area.
            tags.discard(f"zone:{basis.zone}")
    tags |= face.tags if TOKEN_FACE in state else reading.tags
    values |= face.numbers
    if face.kind == "ninja":
        for stat in POWER:
            values[f"printed_healthy_{stat}"], values[f"printed_injured_{stat}"] = values[stat], face.injured[stat]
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
        elif size := _MENTAL_COIN.fullmatch(kind):
            coins.append(("add", "mental", int(size[1]) * count))
    effects = [e for e in basis.state.get(CHANGES, ()) if e[DURING] not in NOT_YET]
    # Continuous text that holds a number still has done so all along, so that is the printed number.
    held = [("reset", what, 0) for how, what, _ in basis.edits if how in ("reset", "lock")]
    edits = [
        *coins,
        *(edit for edit in basis.edits if edit[0] not in ("set", "reset", "lock")),
        *((effect["how"], effect["what"], effect.get("value") or 0) for effect in effects),
        *held,
        *(edit for edit in basis.edits if edit[0] == "set"),
    ]
    return sorted(edits, key=lambda edit: (edit[0] != "base", edit[1] != PRINTED_POWER, edit[0] in ("most", "least")))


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
        elif what == PRINTED_POWER and "combat" in values:
            for kind in ("", "printed_", "printed_healthy_", "printed_injured_"):
                values[f"{kind}combat"], values[f"{kind}support"] = values[f"{kind}support"], values[f"{kind}combat"]
        elif how == "base" and what.endswith(POWER) and "combat" in values and isinstance(value, int):
            _reprint(what, value, "injured" if STATUS_INJURED in tags else "healthy", values)
        elif what in _NUMBERS and what in values and what not in locked and isinstance(value, int | str):
            _change_number(how, what, value if isinstance(value, int) else 0, values)
    for cost in ("entrance", "hand_cost"):
        if cost in values:
            values[cost] = max(values[cost], 0)


def _reprint(what: str, number: int, status: str, values: dict[str, Any]) -> None:
    """Change a printed Combat or Support, for one status or for both."""
    stated, _, stat = what.rpartition("_")
    values |= {f"printed_{one}_{stat}": number for one in STATUSES if stated in ("", one)}
    if stated in ("", status):
        values[stat] = values[f"printed_{stat}"] = number


def _change_number(how: str, what: str, number: int, values: dict[str, Any]) -> None:
    if how == "swap":
        values["combat"], values["support"] = values.get("support"), values.get("combat")
    elif how in ("most", "least"):
        values[what] = (min if how == "most" else max)(values[what], number)
    elif how == "reset":
        values[what] = values[f"printed_{what}"]
    else:
        values[what] = values[what] + number if how == "add" else number
        if how == "base":
            values[f"printed_{what}"] = number

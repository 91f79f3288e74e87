"""Spells and abilities on the stack: their text, and what a permanent keeps from having been cast."""

from functools import lru_cache
from typing import Any

from ....model.abilities import Script
from ....model.bits import mask_of, members
from ....model.cards import Card
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Filter
from ....model.position import STACK, Piece
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution
from ..language.abilities import Ability, Activated, Spell, Triggered
from ..language.compiled import read, read_abilities
from ..language.mana import ManaCost
from ..language.tags import (
    KIND_ABILITY,
    KIND_ACTIVATED,
    READS_CASTS,
    REPLACES_ITSELF,
    TYPE_BATTLE,
    TYPE_PLANESWALKER,
    ZONE_BATTLEFIELD,
)
from ..state.abilities.cast_conditions import MEMORIES, OnArrival, way_named
from ..state.abilities.play_limits import is_loyalty
from ..state.abilities.scripts import keywords, numbered, spell_of, with_splices
from ..state.declaring.stack_destination import face_cast
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.combatants import in_place_of_returned
from ..state.objects.printed_forms import FACE_DOWN_COSTS, face_number
from ..state.objects.receipts import reads_receipt
from ..state.schema.keys import (
    ABILITY_TEXT,
    AS_CAST,
    CAST_FROM,
    COMMANDER,
    CONVOKED_BY,
    ENTERS_WITH,
    FACE,
    ORDINALS,
    RECEIPT,
    SPLICED,
    TOKEN,
)
from .triggers.waiting import ability_of, instance_of, trigger_script


def script_of(run: Execution) -> Script:
    entry = run.entry
    assert entry.card is not None
    action = action_of(entry)
    if action == "trigger":
        return trigger_script(run)
    face = face_number(entry.card, entry.state.get(FACE))
    text = _ability(entry, face) if action == "activate" else spell_of(entry.card, face, run.alternative)
    if SPLICED in entry.state and isinstance(text, Spell):
        text = with_splices(text, entry.state[SPLICED])
    if unread := text.unread or entry.state.get(RECEIPT, EMPTY).get("sequel"):
        raise NotUnderstoodError(unread)
    return text.script


def action_of(entry: Piece) -> str:
    is_ability = "ability" in entry.state or entry.state.get("source", entry.id) != entry.id
    return str(entry.state.get("action", "activate" if is_ability else "cast"))


def _ability(entry: Piece, face: int) -> Activated:
    assert entry.card is not None
    text = entry.state.get(ABILITY_TEXT)
    if text is None:
        printed, number = numbered(read(entry.card).faces[face].abilities), int(entry.state.get("ability", 1))
        if number > len(printed):
            raise NotUnderstoodError(f"activated ability {number} of {entry.card.name}")
        return printed[number - 1]
    printed = [each for face in read(entry.card).faces for each in numbered(face.abilities) if each.text == text]
    found = printed[:1] or numbered(read_abilities(text, (entry.card.faces[face].name,)))
    if len(found) != 1:
        raise NotUnderstoodError(text)
    return found[0]


class LoyaltyAbility(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        entries = {index: context.board.pieces[index] for index in members(context.having(KIND_ACTIVATED, within))}
        return mask_of(
            index
            for index, entry in entries.items()
            if entry.card and is_loyalty(_ability(entry, face_number(entry.card, entry.state.get(FACE))))
        )

    def __str__(self) -> str:
        return "loyalty"


class KeywordAbility(Filter, frozen=True):
    """Abilities on the stack that a keyword stands for."""

    keyword: str

    def select(self, context: Context, within: int) -> int:
        board = board_of(context)
        abilities = members(board.tags.get(KIND_ABILITY, 0) & within)
        return mask_of(index for index in abilities if _ability_on_stack(board, index).keyword == self.keyword)

    def __str__(self) -> str:
        return f"{self.keyword} ability"


class XInCost(Filter, frozen=True):
    """Spells with {X} in their mana cost, and abilities with it in their activation cost."""

    def select(self, context: Context, within: int) -> int:
        board, found = board_of(context), 0
        for index in members(within):
            if context.having(KIND_ACTIVATED, 1 << index) and board.pieces[index].zone == STACK:
                cost = getattr(_ability_on_stack(board, index), "cost", ())
                found |= any(isinstance(node, ManaCost) and node.xs for node in walk(cost)) << index
            else:
                found |= ("{X}" in (context.value("cost", index) or "").upper()) << index
        return found

    def __str__(self) -> str:
        return "with {X} in its cost"


def _ability_on_stack(board: MagicBoard, index: int) -> Activated | Triggered:
    entry = board.pieces[index]
    assert entry.card is not None
    if action_of(entry) == "trigger":
        return ability_of(board, instance_of(entry))
    return _ability(entry, face_number(entry.card, entry.state.get(FACE)))


def naming(ability: Activated, number: int, card: Card, face: int) -> dict[str, Any]:
    """Return the keys by which an entry finds its ability again, whatever becomes of its source."""
    printed = numbered(read(card).faces[face].abilities)
    keys = {"face": card.faces[face].name} if face else {}
    return keys if printed[number - 1 : number] == [ability] else {**keys, "ability_text": ability.text or str(ability)}


def arrival(run: Execution, given: tuple[Ability, ...] = ()) -> dict[str, Any]:
    """Return the keys with which a resolving permanent spell enters."""
    entry, way = run.entry, run.alternative
    assert entry.card is not None
    face, state = face_cast(entry), entry.state
    hosts = run.position.roster.names(run.targets[0]) if run.targets else ()

    keys: dict[str, Any] = {
        "commander": COMMANDER in state,
        ORDINALS: state.get(ORDINALS),
        CONVOKED_BY: state.get(CONVOKED_BY),
    }
    keys[AS_CAST] = state.get(AS_CAST)
    if way in FACE_DOWN_COSTS:
        return {**keys, "face_down": True, "disguised": way == "disguise"}
    if "room" in face.subtypes:
        keys["unlocked"] = (face.name,)
    elif face.name != entry.card.faces[0].name:
        keys["face"] = face.name
    if hosts and (way == "bestow" or "aura" in face.subtypes):
        keys |= {"attached_to": hosts[0], "bestowed": way == "bestow"}
    if way == "sneak":
        keys.update(_sneaking(run), tapped=True)
    if way == "impending":
        keys["counters"] = EMPTY.merged({"time": keywords(face.abilities, "impending")[0].number})
    if ENTERS_WITH in state:
        keys["counters"] = keys.get("counters", EMPTY).merged({state[ENTERS_WITH]: 1})
    is_asked = run.board.tags.get(READS_CASTS) or REPLACES_ITSELF in run.board.characteristics[run.source].tags
    if is_asked or _remembers(face.abilities + given):
        zone = state.get(CAST_FROM, None if TOKEN in state else "hand")
        keys["cast_with"] = run.additional.merged({"alternative": way, "from": zone})
    if RECEIPT in state and (is_asked or reads_receipt(face.abilities)):
        keys["receipt"] = state.get(RECEIPT, EMPTY).merged({"uncounterable": False})
    return dict(EMPTY.merged({**keys, "prototyped": way == "prototype"}))


@lru_cache(maxsize=4096)
def _remembers(abilities: tuple[Ability, ...]) -> bool:
    return any(isinstance(node, MEMORIES) for node in walk(abilities))


def _sneaking(run: Execution) -> Record:
    board = run.board
    if (keys := in_place_of_returned(board, run.entry)) is not None:
        return keys
    permanents = board.tags.get(ZONE_BATTLEFIELD, 0)
    opponents = [player for player in board.roster.players if player != run.entry.controller]
    if len(opponents) > 1 or run.having(TYPE_PLANESWALKER, permanents) | run.having(TYPE_BATTLE, permanents):
        raise NotUnderstoodError("whom a creature cast with sneak attacks")
    return Record(attacking=opponents[0])


def after_arrival(run: Execution, given: tuple[Ability, ...] = ()) -> None:
    """Set up whatever a permanent's alternative cost brings about later."""
    for ability in face_cast(run.entry).abilities + given:
        if isinstance(ability, OnArrival) and ability.alternative == way_named(run.alternative):
            ability.effect.perform(run)
            return

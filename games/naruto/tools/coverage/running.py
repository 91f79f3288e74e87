"""Run each ability of a card on the stage, and report the first unknown or exception that it comes to.

Effects are put on the chain directly, whatever they cost or wait for. Whatever lasts is then lived with for two turns.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from .....model import edits
from .....model.cards import Card
from .....model.errors import NotUnderstoodError
from .....model.position import STACK, Piece, Position
from .....model.records import EMPTY, Record
from .....solver.contract.execution import Choice
from .....solver.legality.api import apply, plays
from .....solver.resolution.resolver import resolve
from .....solver.turn.spaces import MoveSpace
from .....solver.turn.tree import PASS, Node, root
from ....common.examining import fault_of
from ...events.actions import NarutoExecution
from ...language.abilities import Ability, Activated, Playable, Spell
from ...language.compiled import read
from ...language.vocabulary import PLAY_AREAS, SUBJECT
from ...state.keys import AMOUNT, BATTLES, COINS, LASTING, NOTES, TEAM, UNSURE, WAITING
from ...turn.resolving import finish
from .stage import HEAD, TEAM_NAME, WORKOUT

Fault = tuple[str, str]  # the text of a clause, and what is wrong with it
_CARD, _ENTRY = "examined", "entry"
_MOST_RESOLUTIONS, _MOST_DECISIONS = 8, 30


def failures(card: Card, stage: Position) -> Iterator[Fault]:
    reading = read(card)
    for ability in (reading.spell, *reading.abilities):
        if fault := fault_of(partial(_run, ability, card, stage)):
            yield ability.text, fault
            return


def _run(ability: Ability, card: Card, stage: Position) -> None:
    zone = "hand" if isinstance(ability, Spell) else next(iter(ability.zones))
    position = _with_card(stage, card, "hand" if zone == STACK else zone)
    if isinstance(ability, Spell | Activated):
        _play(position)
    if not isinstance(ability, Playable):
        _live_with(position)
    elif not isinstance(ability, Spell) or read(card).face.kind in ("jutsu", "mission"):
        each: list[tuple[int, ...]] = [(number,) for number in range(1, len(ability.script.modes) + 1)]
        for modes in each or [()]:
            accepted = _forced(position, ability, modes, accept=True)
            _forced(position, ability, modes, accept=False)
            if LASTING in accepted.state:
                _live_with(accepted)


def _with_card(stage: Position, card: Card, zone: str) -> Position:
    reading, state = read(card), EMPTY
    if zone in PLAY_AREAS:
        fights = reading.face.kind == "ninja"
        remembered = Record(
            {f"target {number}": (HEAD,) for number, _ in enumerate(reading.spell.script.main.slots, 1)}
        )
        state = state.merged({TEAM: TEAM_NAME if fights else None, COINS: reading.entering_coins, NOTES: remembered})
        zone = "battlefield" if fights else "village"
    return edits.place(stage, Piece(_CARD, card, zone, "A", "A"), zone, "A", state)


def _play(position: Position) -> None:
    """Make one legal play of the card in each phase in which it has any."""
    quiet = position
    for piece in position.pieces:
        if piece.zone in (STACK, "battlefield"):
            quiet = edits.place(quiet, piece, "discard" if piece.zone == STACK else "village", piece.controller)
    for staged in (position, edits.change_state(quiet, {"phase": "mission", BATTLES: None})):
        space = plays(staged, _CARD)
        for text in space.unknown.values():
            raise NotUnderstoodError(text)
        for play in space:
            if play.action != "charge":
                _settled(apply(staged, play))
                break


def _forced(position: Position, ability: Playable, modes: tuple[int, ...], accept: bool) -> Position:
    """Resolve an ability with the last target that fits each slot, or with none."""
    piece = edits.piece_of(position, _CARD)
    assert piece.card is not None
    reading = read(piece.card)
    keys: dict[str, Any] = {"modes": modes, "x": 1}
    if isinstance(ability, Spell):
        keys |= {"action": reading.face.kind, "user": HEAD if reading.face.kind == "jutsu" else None}
    else:
        action, listed = (
            ("activate", reading.activated) if isinstance(ability, Activated) else ("trigger", reading.triggered)
        )
        notes = piece.state.get(NOTES, EMPTY).merged({SUBJECT: ("b-head",)})
        keys |= {"action": action, "source": _CARD, "ability": listed.index(ability) + 1, NOTES: notes, AMOUNT: 1}
        piece = Piece(_ENTRY, piece.card, STACK, "A", "A")
    position = edits.place(position, piece, STACK, "A", EMPTY.merged(keys))
    run = NarutoExecution(position, edits.piece_of(position, piece.id), partial(_answer, accept))
    for mode, run.first_slot in ability.script.parts(modes):
        for slot in mode.slots:
            fitting = position.roster.names(slot.filter.find(run) & ~(1 << position.roster.index[piece.id]))
            run.targets += (position.roster.mask(fitting[-1:]),)
    run.first_slot = 0
    finish(run, ability.script, failed=False)
    return run.position


def _answer(accept: bool, choice: Choice) -> Any:
    return accept if choice.kind == "optional" and accept in choice.options else choice.options[0]


def _settled(position: Position) -> Position:
    """Declare every trigger and resolve the chain."""
    for _ in range(_MOST_RESOLUTIONS):
        if UNSURE in position.state:
            raise NotUnderstoodError(position.state[UNSURE])
        triggers = (
            (play for play in plays(position) if play.action == "trigger") if WAITING in position.state else iter(())
        )
        if (trigger := next(triggers, None)) is not None:
            position = apply(position, trigger)
        elif edits.stack_of(position) and WAITING not in position.state:
            resolution = resolve(position)
            if resolution.outcome == "unknown":
                raise NotUnderstoodError(resolution.unknown)
            position = resolution.position
        else:
            break
    return position


def _live_with(position: Position) -> None:
    """Let common events happen, then play on through the Showdown and through the next turn."""
    for text in plays(position).unknown.values():
        raise NotUnderstoodError(text)
    keys = Record(action="jutsu", user="b-head")
    position = edits.place(position, Piece("workout", WORKOUT, STACK, "B", "B"), STACK, "B", keys)
    node, rng = root(Node, _settled(position), 0, "game", False), Random(0)
    for _ in range(_MOST_DECISIONS):
        if node.unknown:
            raise NotUnderstoodError(node.unknown)
        if node.over or node.position.turn == position.turn + 2:
            return
        if node.kind != "priority" and isinstance(node.moves, MoveSpace):
            for text in node.moves.unknown.values():
                raise NotUnderstoodError(text)
        node = node.after(PASS if node.kind == "priority" and PASS in node.moves else node.random_move(rng))

"""Events that need no action of their own here: plays, and keyword actions."""

from .....model.bits import members
from .....model.edits import piece_of
from .....model.position import Piece, Position
from .....model.records import EMPTY, Record
from .....solver.contract.execution import Execution
from ...language.vocabulary import CARD_TYPES
from ...state.abilities.cast_conditions import KICKERS
from ...state.abilities.replacements import AsTransformed
from ...state.abilities.trigger_conditions import (
    BY_TAPPING,
    EARLIER_SPELLS,
    OWN_DOING,
    GameEvent,
    earlier_own,
    played_from,
)
from ...state.objects.board import MagicBoard, board_of
from ...state.objects.history import count
from ..execution import RuleExecution, note_each
from ..replacements import check_unread_replacements
from .triggering import emit, has_any_listener, has_listeners

_CRIME_ZONES = ("player", "battlefield", "stack", "graveyard")
COUNTED_SPELLS = ("spells_cast", *[f"cast:{kind}" for kind in (*CARD_TYPES, "noncreature", "instant_or_sorcery")])


def announce(
    run: Execution,
    kind: str,
    subject: int = -1,
    *,
    player: int | None = None,
    amount: int = 0,
    x: int = 0,
    numbers: Record = EMPTY,
) -> None:
    """Say that a player did something that an ability could be waiting for. `x` is for the subject's own (107.3e)."""
    player = run.controller if player is None else player
    check_unread_replacements(run, kind, 1 << player, subject)
    if kind == "transform":
        for ability in board_of(run).characteristics[subject].abilities:
            if isinstance(ability, AsTransformed):
                ability.procedure.follow(run, board_of(run).standpoint(subject), {})
    if has_listeners(board_of(run), kind):
        notes = doors_opened(run.entry.state, run.position.pieces[subject].state) if kind == "unlock" else ()
        notes += (OWN_DOING,) * (player == run.controller and not isinstance(run, RuleExecution))
        emit(
            run,
            [GameEvent(kind, subject, player, amount=amount, notes=notes, numbers=numbers)],
            declared={subject: EMPTY.merged({"x": x})},
        )
    if kind == "copy" and (targeted := _targeting(board_of(run), subject)):
        emit(run, targeted)


def doors_opened(before: Record, after: Record) -> tuple[str, ...]:
    """Return the notes of an unlocking, given a Room's state before and after it."""
    doors = after.get("unlocked", ())
    return (
        *[f"door:{door}" for door in doors if door not in before.get("unlocked", ())],
        *["fully"] * (len(doors) > 1),
    )


def announce_play(
    run: Execution, entry: int, facts: tuple[str, ...] = (), keyword: str = "", taps: bool = False
) -> None:
    """Say that a spell has been cast, or an ability put on the stack, and what it targets.

    `facts` join its controller's history. `keyword` is the one that stands for the ability, which `taps` its source.
    """
    piece, roster = run.position.pieces[entry], run.position.roster
    state, player = piece.state, roster.index[piece.controller]
    is_crime = "targets" in state and _is_crime(run.position, piece)
    note_each(run, piece.controller, (*facts, "crimes") if is_crime else facts)
    board = board_of(run)
    if not has_any_listener(board):
        return
    action = state.get("action", "cast")
    game_events = []
    if action == "cast" and has_listeners(board, "cast"):
        origin = played_from(state.get("cast_from", "hand"), piece.owner == piece.controller)
        notes = (origin, *(f"paid:{name}" for name in state.get("additional", EMPTY)))
        notes += ("kicked",) * any(name in state.get("additional", EMPTY) for name in KICKERS)
        own = {earlier_own(fact): count(board, player, fact) - (fact in facts) for fact in COUNTED_SPELLS}
        earlier = sum(count(board, each, "spells_cast") for each in range(len(roster.players))) - 1
        game_events.append(
            GameEvent("cast", entry, player, entry, notes=notes, numbers=Record(own | {EARLIER_SPELLS: earlier}))
        )
    elif action == "activate" and has_listeners(board, "activate"):
        notes = (f"keyword:{keyword}", *[BY_TAPPING] * taps)
        game_events.append(GameEvent("activate", roster.index.get(state["source"], -1), player, entry, notes=notes))
    if "targets" in state:
        game_events += _targeting(board, entry)
    if is_crime and has_listeners(board, "crime"):
        game_events.append(GameEvent("crime", entry, player))
    if game_events:
        emit(run, game_events)


def _targets(board: MagicBoard, entry: int) -> tuple[int, ...]:
    slots = board.pieces[entry].state.get("targets", ())
    return members(board.roster.mask(tuple(id for slot in slots for id in slot)))


def _targeting(board: MagicBoard, entry: int) -> list[GameEvent]:
    targets = _targets(board, entry) if has_listeners(board, "target") else []
    return [GameEvent("target", target, board.controller_of(entry), entry) for target in targets]


def _is_crime(position: Position, entry: Piece) -> bool:
    """Say whether an entry targets an opponent or something of theirs (700.13)."""
    for slot in entry.state["targets"]:
        for id in slot:
            if id in position.roster.index:
                target = piece_of(position, id)
                if target.controller != entry.controller and target.zone in _CRIME_ZONES:
                    return True
    return False

"""State-based actions (CR 704)."""

from collections.abc import Iterator

from ....model.bits import mask_of, members
from ....model.errors import NotUnderstoodError
from ....model.position import Piece, Position
from ....model.records import EMPTY
from ....solver.contract.execution import Listed
from ..state.abilities.trigger_conditions import Chapter
from ..state.declaring.targeting import may_attach
from ..state.indexes.sba_index import BEATEN, WATCHED, WITHERED, WOUNDED
from ..state.indexes.trigger_index import triggers_among
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.trigger_instances import live_memos, named_ids
from ..state.timeline import durations, zones
from .destruction import bury, doomed
from .execution import Stage, by_id, narrate, update
from .replacements import be_sure, exempt
from .ring import depose
from .status import lose_game, remove_counters

_MOST_ROUNDS = 10_000
_HARMLESS = frozenset({"tapped", "untapped", "triggered", "removed", "shielded", "prevented", "life"})


def losers(position: Position) -> tuple[str, ...]:
    """Return the players who have lost, or will when state-based actions are next checked."""
    board = board_of(position)
    beaten = board.tags.get(BEATEN, 0)
    return board.roster.names(board.tags.get("state:lost", 0) | beaten & ~exempt(board, "losing", beaten))


def perform_state_based_actions(stage: Stage) -> None:
    """Perform them all at one time, and again until none applies."""
    if "timeline" in stage.position.state:
        depose(stage)
    for _ in range(_MOST_ROUNDS):
        before = stage.position = durations.settle(stage.position)
        _one_round(stage, board_of(before))
        if stage.position is before:
            return
    raise NotUnderstoodError("state-based actions that never end")


def _one_round(stage: Stage, board: MagicBoard) -> None:
    tags = board.tags
    permanents = tags.get("zone:battlefield", 0)
    if beaten := tags.get(BEATEN, 0) & ~tags.get("state:lost", 0):
        lose_game(stage, beaten)
    withered, wounded = tags.get(WITHERED, 0), tags.get(WOUNDED, 0)
    if board.uncertainties:
        sure = _vouched_for(stage, board, permanents & tags.get("type:creature", 0))
        withered, wounded = withered & sure, wounded & sure
    legends = permanents & tags.get("supertype:legendary", 0)
    if not (withered or wounded or tags.get(WATCHED) or legends & legends - 1):
        return
    strays, loose = _wrongly_attached(stage, board, permanents)
    leaving = withered | strays | _exhausted(stage, board, permanents)
    leaving |= _duplicates(stage, board, permanents, leaving | wounded)
    finished = _finished_sagas(stage, board, permanents & tags.get("subtype:saga", 0))
    if wounded:
        destroyed, armor = doomed(stage, wounded & ~leaving, regenerable=True, by_effect=False)
        leaving |= destroyed | armor
    if leaving:
        bury(stage, leaving)
    if finished & ~leaving:
        bury(stage, finished & ~leaving, "sacrifice")
    for index in members(loose & ~leaving):
        _unattach(stage, index)
    _tidy(stage, board, ~leaving & ~finished)


def _vouched_for(stage: Stage, board: MagicBoard, creatures: int) -> int:
    """Leave out creatures whose toughness is in doubt. They were alive, so only one that was just hurt is a worry."""
    doubtful = 0
    for uncertainty in board.uncertainties:
        if uncertainty.attribute == "toughness":
            doubtful |= uncertainty.about & creatures
    board.require_known("toughness", doubtful & _touched(stage))
    return creatures & ~doubtful


def _touched(stage: Stage) -> int:
    """Return the objects to which something has just happened that could make a state-based action apply."""
    return stage.position.roster.mask(tuple(event.subject for event in stage.events if event.kind not in _HARMLESS))


def _wrongly_attached(stage: Stage, board: MagicBoard, permanents: int) -> tuple[int, int]:
    """Return the Auras that go to the graveyard, and the other permanents that become unattached."""
    auras = permanents & board.tags.get("subtype:aura", 0)
    wrong = 0
    for index in members(auras | permanents & board.tags.get("state:attached", 0)):
        host = board.roster.index.get(board.pieces[index].state.get("attached_to", ""))
        try:
            wrong |= (host is None or not may_attach(board, index, host)) << index
        except NotUnderstoodError:
            if _touched(stage) & (1 << index | 1 << (host or 0)):
                raise
    strays = wrong & auras & ~board.tags.get("state:bestowed", 0)
    return strays, wrong & ~strays


def _unattach(stage: Stage, index: int) -> None:
    update(stage, index, bestowed=False)
    stage.position = zones.attach(stage.position, stage.position.pieces[index], None)
    narrate(stage, "unattached", index, "becomes unattached")


def _exhausted(stage: Stage, board: MagicBoard, permanents: int) -> int:
    """Return the planeswalkers without loyalty and the battles without defense."""
    tags = board.tags
    battles = permanents & tags.get("type:battle", 0) & ~tags.get("counter:defense", 0)
    if battles and battles & tags.get("subtype:siege", 0) & _touched(stage):
        raise NotUnderstoodError("the ability of a defeated Siege")
    return battles | permanents & tags.get("type:planeswalker", 0) & ~tags.get("counter:loyalty", 0)


def _duplicates(stage: Stage, board: MagicBoard, permanents: int, dying: int) -> int:
    """Return what the legend rule, the world rule and the rule for Roles put into the graveyard."""
    tags, pieces, leaving = board.tags, board.pieces, 0
    legends = permanents & tags.get("supertype:legendary", 0)
    if legends & legends - 1:
        legends &= ~exempt(board, "legend_rule", legends)
        names = {
            index: (pieces[index].controller, board.characteristics[index].form.name) for index in members(legends)
        }
        for group in _groups(names):
            be_sure(stage, "legend_rule", group)
            player, prompt = board.controller_of(members(group)[0]), "Choose the legendary permanent to keep"
            survivors_first = board.roster.names(group & ~dying) + board.roster.names(group & dying)
            kept = stage.choose(player, "legend", prompt, Listed(survivors_first))
            leaving |= group & ~(1 << board.roster.index[kept])
    if rivals := permanents & (tags.get("supertype:world", 0) | tags.get("subtype:role", 0)):
        for group in _groups({index: _rivalry(board, index) for index in members(rivals)}):
            leaving |= mask_of(board.in_order(group)[:-1])
    return leaving


def _rivalry(board: MagicBoard, index: int) -> tuple[str, str]:
    piece = board.pieces[index]
    return (
        ("", "")
        if "supertype:world" in board.characteristics[index].tags
        else (piece.controller, piece.state.get("attached_to", ""))
    )


def _groups(keys: dict[int, tuple[str, str]]) -> Iterator[int]:
    """Yield each set of two or more objects that have one key."""
    for key in sorted(set(keys.values())):
        group = mask_of(index for index in keys if keys[index] == key)
        if group & group - 1:
            yield group


def _finished_sagas(stage: Stage, board: MagicBoard, sagas: int) -> int:
    finished = 0
    for index in members(sagas):
        events = [trigger.event for trigger in triggers_among(board.characteristics[index].abilities)]
        final = max((n for event in events if isinstance(event, Chapter) for n in event.numbers), default=0)
        pending = any(
            memo["source"] == board.roster.ids[index] for memo in live_memos(stage.position) if "ability" in memo
        )
        if final and not pending and (board.value("counter:lore", index) or 0) >= final:
            finished |= 1 << index
    return finished


def _tidy(stage: Stage, board: MagicBoard, staying: int) -> None:
    """Cancel opposite counters, and forget what only this check needed to know."""
    tags = board.tags
    for index in members(staying & tags.get("counter:+1/+1", 0) & tags.get("counter:-1/-1", 0)):
        counters = stage.position.pieces[index].state.get("counters", EMPTY)
        for kind in ("+1/+1", "-1/-1"):
            remove_counters(stage, 1 << index, kind, min(counters.get("+1/+1", 0), counters.get("-1/-1", 0)))
    for index in members(staying & (tags.get("state:deathtouched", 0) | tags.get("state:drew_from_nothing", 0))):
        update(stage, index, deathtouched=False, drew_from_nothing=False)


def remove_spent_tokens(stage: Stage) -> None:
    """Make tokens and copies that have left the battlefield and the stack cease to exist.

    One that a trigger or a temporary effect still names is kept, where no rule can see it, until that is over.
    """
    tags = stage.board.tags
    spent = tags.get("state:token", 0) & ~tags.get("zone:battlefield", 0) & ~tags.get("zone:stack", 0)
    if not spent:
        return
    named = {id for memo in live_memos(stage.position) for id in named_ids(memo)}
    named.update(piece.state["source"] for piece in stage.position.pieces if "source" in piece.state)
    pieces: list[Piece] = [stage.position.pieces[index] for index in by_id(stage.position, spent)]
    for piece in pieces:
        if piece.id not in named:
            narrate(stage, "ceased", stage.position.roster.index[piece.id], "ceases to exist")
            stage.position = zones.cease(stage.position, piece.id)

"""A player's view and open actions as text."""

from collections.abc import Iterator

from ..model.edits import stack_of
from ..model.position import PLAYER, Piece
from ..model.records import thaw
from ..solver.analysis.move_steps import SubAction
from ..terminal import plain
from .decisions import Decision
from .layout import Layout, Table
from .tree import Node

_SHOWN_KEYS = ("modes", "alternative", "x")


def rendered(layout: Layout, node: Node, table: Table, decision: Decision | None) -> str:
    position = table.position
    lines = [f"{position.game}, {position.active}'s {position.phase}, as {table.viewer} sees it"]
    for player in position.players:
        lines += _side(layout, table, player)
    lines += [f"{position.rulebook.schema.stack_word}, top first:"] * bool(stack_of(position))
    lines += [f"  {_entry(table, entry)}" for entry in reversed(stack_of(position))]
    if decision is not None:
        lines += _question(layout, node, decision)
    elif node.losers:
        lines.append(f"lost: {', '.join(node.losers)}")
    return plain("\n".join(lines))


def _name(table: Table, id: str) -> str:
    index = table.position.roster.index.get(id)
    return id if index is None else "a hidden card" if id in table.hidden else table.position.board.label(index)


def _side(layout: Layout, table: Table, player: str) -> Iterator[str]:
    own = sorted(
        (piece for piece in table.position.pieces if piece.controller == player),
        key=lambda piece: table.rows.get(piece.id, 0),
    )
    state = next(piece.state for piece in own if piece.zone == PLAYER)
    yield f"{player}: {', '.join(f'{key} {value}' for key, value in state.items() if isinstance(value, int | str))}"
    for zone in layout.zones:
        pile = [piece for piece in own if piece.zone == zone]
        listed = [_object(layout, table, piece) for piece in pile if piece.id in table.rows]
        listed += [f"{len(pile) - len(listed)} hidden"] * (len(listed) < len(pile))
        if listed:
            yield f"  {zone}: {', '.join(listed)}"


def _object(layout: Layout, table: Table, piece: Piece) -> str:
    observer, board = layout.observer, table.position.board
    if piece.id in table.hidden and piece.zone not in observer.masking_zones:
        return _name(table, piece.id)
    status = observer.status(board.characteristics[board.roster.index[piece.id]])
    return _name(table, piece.id) + (f" [{', '.join(status)}]" if status else "")


def _entry(table: Table, entry: Piece) -> str:
    state = entry.state
    words = [f"{entry.controller}: {_name(table, entry.id)}"]
    words += [f"used by {_name(table, state['user'])}"] if "user" in state else []
    words += [f"{key} {thaw(state[key])}" for key in _SHOWN_KEYS if key in state and entry.id not in table.hidden]
    shares = state.get("distribution", {})
    for slot in state.get("targets", ()):
        words.append(f"-> [{', '.join(_name(table, id) + f': {shares.get(id)}' * (id in shares) for id in slot)}]")
    return " ".join(words)


def _question(layout: Layout, node: Node, decision: Decision) -> Iterator[str]:
    table, stage = decision.table, decision.stage

    def shown(value: object) -> str:
        return _name(table, value) if isinstance(value, str) else str(value)

    def meaning(pick: SubAction) -> str:
        return f": {shown(stage.picks[pick])}" if pick.kind in ("object", "option", "face") else ""

    if node.choice is not None:
        yield node.choice.prompt
    if so_far := [f"{step} {shown(value)}" for step, _, value in stage.chosen if value is not None]:
        yield f"so far: {', '.join(so_far)}"
    yield f"{table.viewer} chooses {stage.step}{'' if stage.subject is None else f' ({shown(stage.subject)})'}:"
    for number, pick in decision.actions.items():
        yield f"  {number:>4}  {layout.names[number]}{meaning(pick)}"

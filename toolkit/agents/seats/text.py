"""A seat in a few lines of text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ...games.common.formats.decklists import SIDEBOARD
from ...games.common.observer import Observer
from ...model.position import STACK, Piece, Position
from ...solver.turn.tree import Node
from ...terminal import plain
from .documents import seen_order
from .knowledge import Knowledge

_NUMBERED = re.compile(r"(\S+-)(\d+)( .*)?")
_DECLARED = ("modes", "alternative", "x")


def seat_text(node: Node, viewer: str, known: Knowledge, observer: Observer) -> str:
    position = node.position
    order, schema = seen_order(position, known, observer), position.rulebook.schema
    lines = [f"turn {position.turn}, {position.active}'s {position.phase}; you are {viewer}"]
    for player in position.pieces[: len(position.players)]:
        lines.append(f"{player.id}: {', '.join(observer.player_status(position, player))}".removesuffix(" "))
        for zone in schema.zones:
            if pile := [piece for piece in order if (piece.controller, piece.zone) == (player.id, zone)]:
                lines.append(f" {zone}: {', '.join(_merged(_pile(position, pile, known, observer)))}")
    for entry in reversed([piece for piece in order if piece.zone == STACK]):
        lines.append(f"{schema.stack_word}: {_entry(entry, known)}")
    if node.over:
        lines.append(f"over: {node.winner} wins" if node.winner else f"over: {node.unknown or 'no winner'}")
    return plain("\n".join(lines))


def _pile(position: Position, pile: Sequence[Piece], known: Knowledge, observer: Observer) -> Iterator[str]:
    board, hidden = position.board, Counter[bool]()
    for depth, piece in enumerate(pile, 1):
        id = known.identified.get(piece.id) or known.masked.get(piece.id)
        if id is None:
            hidden[SIDEBOARD in piece.state] += 1
        elif piece.zone in observer.piled_zones and piece.id not in known.searched:
            yield f"{id} [{depth} from the top]"
        else:
            shown = piece.id in known.identified or piece.zone in observer.masking_zones
            status = list(observer.status(board.characteristics[board.roster.index[piece.id]])) if shown else []
            status += _relations(piece, known, observer) if shown else ()
            yield f"{id} [{status_text(status)}]" if status else id
    for is_outside, number in sorted(hidden.items()):
        yield f"{number} hidden{f' [{SIDEBOARD}]' * is_outside}"


def status_text(parts: Sequence[str]) -> str:
    """Leave out a part that another says more fully, as "attacking B" does "attacking"."""
    return ", ".join([part for part in parts if not any(other.startswith(f"{part} ") for other in parts)])


def _merged(objects: Iterable[str]) -> Iterator[str]:
    """Write `forest-1 [tapped]` and `forest-3 [tapped]` as `forest-1/3 [tapped]`."""
    groups: dict[tuple[str, str], list[str]] = {}
    for text in objects:
        like = _NUMBERED.fullmatch(text)
        groups.setdefault((like[1], like[3] or "") if like else (text, ""), []).extend([like[2]] if like else [])
    return (f"{stem}{'/'.join(numbers)}{status}" for (stem, status), numbers in groups.items())


def _relations(piece: Piece, known: Knowledge, observer: Observer) -> Iterator[str]:
    for key in observer.shown_keys:
        value = piece.state.get(key)
        if isinstance(value, dict):
            yield from (f"{number} {kind}" for kind, number in sorted(Counter(value).items()))
        elif value:
            ids = sorted(_named(id, known) for id in ([value] if isinstance(value, str) else value))
            yield f"{key.replace('_', ' ')} {' '.join(ids)}"


def _named(id: str, known: Knowledge) -> str:
    return known.identified.get(id) or known.masked.get(id) or known.former.get(id, id)


def _entry(entry: Piece, known: Knowledge) -> str:
    state = entry.state
    words = [f"{entry.controller}'s {_named(entry.id, known)}"]
    words += [f"{key} {_named(state[key], known)}" for key in ("source", "user") if key in state]
    words += [f"{key} {state[key]}" for key in _DECLARED if key in state and entry.id in known.identified]
    shares = state.get("distribution", {})
    for slot in state.get("targets", ()):
        words.append(
            f"-> [{', '.join(sorted(_named(id, known) + f':{shares.get(id)}' * (id in shares) for id in slot))}]"
        )
    return " ".join(words)

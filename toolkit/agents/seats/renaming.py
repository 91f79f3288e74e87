"""Put other ids into moves, answers, messages and stored state."""

import re
from collections.abc import Mapping
from typing import Any

from ...games.common.observer import Observer
from ...model import moves
from ...model.costs import Payment
from ...model.moves import Move
from ...model.plays import Play
from ...model.position import Position
from ...model.records import Record
from ...solver.contract.execution import Options
from ...solver.space.subsets import Subsets

Ids = Mapping[str, str]

_MOST_SEARCHED = 5000
_BARE_ID = re.compile(r"(?<![\w(-])\w+(?:-\w+)+(?![\w-])")  # one without a hyphen cannot be told from a word
_LABEL = re.compile(r"\(([^()\s]+)\)")


def renamed_state(value: Any, ids: Ids, observer: Observer, under: str = "") -> Any:
    """Copy plain data with some ids replaced."""
    ids = {} if under in observer.word_keys or under in ("game", "chosen", "card") else ids
    if isinstance(value, list):
        return [renamed_state(item, ids, observer) for item in value]
    if not isinstance(value, dict):
        return ids.get(value, value) if isinstance(value, str) else value
    if under in observer.id_maps:
        return {ids.get(key, key): renamed_state(item, ids, observer) for key, item in value.items()}
    return {key: renamed_state(item, ids, observer, "" if under == "players" else key) for key, item in value.items()}


def renamed_move(move: Any, ids: Ids, ordered: bool = False) -> Any:
    """Return a play, move, payment or answer with other ids. Unless `ordered`, a tuple of ids is a set."""
    if type(move) is Play:
        return _renamed_play(move, ids)
    if type(move) is Move:
        return _renamed_other(move, ids)
    if isinstance(move, str):
        return ids.get(move, move)
    if isinstance(move, Mapping):
        kind = Payment if isinstance(move, Payment) else Record
        return kind({ids.get(key, key): renamed_move(item, ids, True) for key, item in move.items()})
    if isinstance(move, tuple | list | set | frozenset):
        items = tuple([renamed_move(item, ids, ordered) for item in move])
        return items if ordered or not all(isinstance(item, str) for item in items) else tuple(sorted(items))
    return move


def _renamed_play(play: Play, ids: Ids) -> Play:
    head, get = play.head, ids.get
    head = head._replace(
        source=get(head.source, head.source),
        user=head.user and get(head.user, head.user),
        replaces=head.replaces and tuple(sorted([get(id, id) for id in head.replaces])),
    )
    targets = tuple([tuple(sorted([get(id, id) for id in slot])) for slot in play.targets])
    if play.shares is None:
        return Play.of(head, targets, None)
    shares = {get(id, id): share for id, share in play.distribution.items()}
    return Play.of(head, targets, (play.shares[0], tuple([shares[id] for id in targets[play.shares[0]]])))


def _renamed_other(move: Move, ids: Ids) -> Move:
    get = ids.get
    if move.action == "attack":
        return moves.attack({get(id, id): get(other, other) for id, other in move.attackers.items()})
    if move.action == "block":
        return moves.block({get(id, id): renamed_move(others, ids) for id, others in move.blockers.items()})
    if move.source is not None:
        return moves.damage(get(move.source, move.source), renamed_move(move.distribution, ids))
    return moves.organize(renamed_move(move.teams, ids)) if move.action == "organize" else move


def offered_ids(options: Options, position: Position, observer: Observer) -> tuple[str, ...]:
    """Return the objects among which a question chooses. Its answers may instead be words, which look like ids."""
    ids: tuple[str, ...] | None = getattr(options, "ids", None)
    if ids is not None:
        return ids
    needs = observer.answering(position, options).needs()
    return tuple(dict.fromkeys(need.value for need in needs if need.kind == "object"))


def is_ordered(options: Options) -> bool:
    """Say whether the order within an answer counts."""
    return hasattr(options, "ids") and not isinstance(options, Subsets)


def matching_option(answer: Any, options: Options) -> Any:
    """Return the option that a renamed answer stands for, whose sets of ids may be in another order."""
    if answer in options or options.count > _MOST_SEARCHED or not isinstance(answer, tuple | Mapping):
        return answer
    wanted = _unordered(answer)
    return next((option for option in options if _unordered(option) == wanted), answer)


def _unordered(value: Any) -> Any:
    if isinstance(value, Mapping):
        return frozenset((key, _unordered(item)) for key, item in value.items())
    return tuple(sorted(map(_unordered, value), key=repr)) if isinstance(value, tuple) else value


def _bare(word: str, positions: tuple[Position, Position], identified: Ids, masked: Ids) -> str:
    if not any(word in each.roster.index and word not in each.players for each in positions):
        return word
    return identified.get(word) or masked.get(word) or "a card"


def censored(message: str, position: Position, identified: Ids, masked: Ids, earlier: Position) -> str:
    """Rewrite each `Name (id)` of a message: with the viewer's id for it, or as "a card" if they may not know it."""
    message = _BARE_ID.sub(lambda id: _bare(id[0], (position, earlier), identified, masked), message)
    parts, end = [], 0
    for label in _LABEL.finditer(message):
        id, before = label[1], message[end : label.start()]
        holder = position if id in position.roster.index else earlier
        piece = holder.pieces[holder.roster.index[id]] if id in holder.roster.index else None
        if id in identified:
            parts += [before, f"({identified[id]})"]
        elif piece is None or piece.card is None:
            parts += [before, label[0] if id in position.players or not before.endswith(" ") else "(gone)"]
        else:
            names = (piece.card.name, *[face.name for face in piece.card.faces])
            name = next((name for name in names if before.endswith(f"{name} ")), None)
            if name is None:  # it may be called by a name that it only has for now, and that could give it away
                return "Something happens to a hidden card."
            parts += [before.removesuffix(f"{name} "), f"a face-down card ({masked[id]})" if id in masked else "a card"]
        end = label.end()
    return "".join(parts) + message[end:]

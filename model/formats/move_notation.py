"""Read a move that a user gave: a Move, a mapping, or the notation that `str(move)` writes."""

from collections.abc import Mapping
from typing import Any

from .. import moves
from ..errors import InputError
from ..moves import Move
from ..position import Roster
from .notation import Tokens
from .schema import LARGEST_NUMBER, Either, Fields, ListOf, MapOf, ObjectId, Scope, Text, Whole

MoveLike = Move | Mapping[str, Any] | str

_IDS = ListOf(ObjectId())
MOVE_SHAPES = {
    "keep": Fields({"action": Text()}),
    "mulligan": Fields({"action": Text()}),
    "attack": Fields({"action": Text(), "attackers": MapOf(ObjectId(), ObjectId())}),
    "block": Fields({"action": Text(), "blockers": MapOf(ObjectId(), Either((ObjectId(), _IDS)))}),
    "damage": Fields(
        {"action": Text(), "source": ObjectId(), "distribution": MapOf(ObjectId(), Whole(-LARGEST_NUMBER))},
        required=("source",),
    ),
    "organize": Fields({"action": Text(), "teams": ListOf(_IDS)}),
}
_EXAMPLES = {
    "attack": "attack bear -> B, ogre -> B",
    "block": "block wall -> [bear]",
    "damage": "damage giant -> [wall:2, B:1]",
    "organize": "organize [aya, goro] [ren]",
}


def is_move(given: object, roster: Roster) -> bool:
    """Tell a move from a play. An object's id may be the word `attack`, and its plays keep their short notation."""
    if isinstance(given, str):
        first, second, *_ = *given.split(maxsplit=2), "", ""
        return first in MOVE_SHAPES and not (first in roster.index and (second[:2] in ("", "->") or "=" in second))
    if isinstance(given, Mapping):
        return isinstance(action := given.get("action"), str) and action in MOVE_SHAPES
    return type(given) is Move


def read_move(given: Any, roster: Roster) -> Move:
    """Return a move in its one form. Raise InputError only for a wrong shape or an id that does not exist."""
    keys = given.to_dict() if isinstance(given, Move) else parse_move(given) if isinstance(given, str) else given
    action = keys.get("action") if isinstance(keys, Mapping) else None
    if not isinstance(action, str) or action not in MOVE_SHAPES:
        raise InputError(f"move: expected one whose action is one of {', '.join(MOVE_SHAPES)}, got {str(given)[:80]!r}")
    scope = Scope(roster.index, roster.players)
    read = MOVE_SHAPES[action].read(keys, "move", scope)
    if scope.faults:
        raise InputError(*scope.faults)
    if action == "attack":
        return moves.attack(read.get("attackers") or {})
    if action == "block":
        blockers = read.get("blockers") or {}
        return moves.block({id: (ids,) if isinstance(ids, str) else ids for id, ids in blockers.items()})
    if action == "damage":
        return moves.damage(read["source"], read.get("distribution") or {})
    return moves.organize(read.get("teams") or ()) if action == "organize" else Move(action)


def parse_move(text: str) -> dict[str, Any]:
    action = next(iter(text.split(maxsplit=1)), "")
    tokens = Tokens(text, "move", _EXAMPLES.get(action, "keep"))
    keys: dict[str, Any] = {"action": tokens.value()}
    if action == "organize":
        keys["teams"] = []
        while tokens.words:
            keys["teams"].append(_ids(tokens))
    elif action == "damage":
        keys["source"] = str(tokens.value())
        tokens.expect("->")
        keys["distribution"] = _each_once(tokens, _bracketed(tokens))
    elif action in ("attack", "block"):
        pairs: list[tuple[str, Any]] = []
        while tokens.words and (not pairs or tokens.skip(",")):
            id = str(tokens.value())
            tokens.expect("->")
            pairs.append((id, _ids(tokens) if tokens.words[-1:] == ["["] else str(tokens.value())))
        keys[f"{action}ers"] = _each_once(tokens, pairs)
    if tokens.words:
        raise tokens.fault(f"cannot read {tokens.words[-1]!r}")
    return keys


def _bracketed(tokens: Tokens) -> list[tuple[str, Any]]:
    tokens.expect("[")
    pairs = [] if tokens.words[-1:] == ["]"] else tokens.pairs()
    tokens.expect("]")
    return [(str(id), share) for id, share in pairs]


def _ids(tokens: Tokens) -> list[str]:
    pairs = _bracketed(tokens)
    if any(share is not None for _, share in pairs):
        raise tokens.fault("only damage has shares")
    return [id for id, _ in pairs]


def _each_once(tokens: Tokens, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for id, value in pairs:
        if id in found:
            raise tokens.fault(f"{id!r} is named twice")
        found[id] = value
    return found

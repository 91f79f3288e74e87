"""A seat's moves as a short numbered list, and an answer read back."""

import re
from collections.abc import Hashable, Iterator, Mapping
from itertools import islice
from typing import Any

from ...model.bits import members
from ...model.errors import InputError
from ...model.moves import Move
from ...model.plays import Play
from ...solver.analysis.symmetry import symmetry_of
from ...solver.turn.combat.space import CombatSpace
from ...solver.turn.tree import PASS
from ..seats.moves import MOST_SORTED
from ..seats.renaming import is_ordered, renamed_move
from ..seats.seat import Seat

MOST_NUMBERED = 24
_WORD = re.compile(r"[^\s,\[\]():]+")
_ANSWERS = {"yes": True, "no": False, "none": None}
_EXAMPLES = {
    "attack": "attack bear-1 -> B, ogre-1 -> B",
    "block": "block wall-1 -> [bear-1], ox-1 -> [ogre-1]",
    "organize": "organize [ninja-1, ninja-2] [ninja-3]",
    "damage": "damage giant-1 -> [wall-1:2, B:1]",
}


def spelled(move: Any) -> str:
    if isinstance(move, tuple):
        return f"[{', '.join(map(spelled, move))}]"
    if isinstance(move, Mapping):
        return " ".join(f"{key} {spelled(value)}" for key, value in move.items())
    return next((word for word, value in _ANSWERS.items() if move is value), str(move))


class Menu:
    """Of moves that differ only in like objects, one is listed. Any legal move can be given in its notation."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        unlike = dict(self._unlike(islice(seat.moves, MOST_SORTED)))
        self._is_whole = next(islice(seat.moves, MOST_SORTED, None), ...) is ... and len(unlike) <= MOST_NUMBERED
        self.moves = list(unlike.values())
        if not self._is_whole:
            self.moves = self._of_each_source() if seat.kind in ("priority", "trigger") else self.moves[:MOST_NUMBERED]
            self.moves = self.moves[:1] if seat.kind in _EXAMPLES else self.moves

    def _unlike(self, moves: Iterator[Any]) -> Iterator[tuple[Hashable, Any]]:
        seat, seen = self._seat, set[str]()
        position, searched = seat._node.position, seat._knowledge.searched
        symmetry, cards = symmetry_of(position), {piece.id: piece.card for piece in position.pieces}
        kinds: dict[str, Any] = {
            id: cards[real] if real in searched else symmetry.of(real)
            for real, id in seat._ids.items()
            if real in cards
        }
        numbers = {kind: number for number, kind in enumerate(kinds.values())}
        for move in moves:
            met: dict[Any, list[str]] = {}

            def anonymous(word: re.Match[str], met: dict[Any, list[str]] = met) -> str:
                if word[0] not in kinds:
                    return word[0]
                like = met.setdefault(kinds[word[0]], [])
                like += [word[0]] * (word[0] not in like)
                return f"#{numbers[kinds[word[0]]]}.{like.index(word[0])}"

            if (shape := _WORD.sub(anonymous, spelled(move))) not in seen:
                seen.add(shape)
                yield shape, move

    def _of_each_source(self) -> list[Any]:
        """Share the room out among the sources, so that one with many plays hides no other."""
        seat = self._seat
        node = seat.sample()
        groups = [
            [move for _, move in self._unlike(islice(own, MOST_SORTED))]
            for _, own in sorted(node.plays.by_source().items())
        ]
        firsts = [move for _, move in self._unlike(group[0] for group in groups)]
        groups = [group for group in groups if group[0] in firsts]
        share = max(MOST_NUMBERED // max(len(groups), 1), 1)
        return [PASS] * (PASS in node.moves) + [move for group in groups for move in group[:share]]

    def lines(self) -> Iterator[str]:
        seat = self._seat
        yield f"{seat.question[1]}" if seat.question else "your move:" if seat.kind == "priority" else f"{seat.kind}:"
        yield from (f"{number}. {spelled(move)}" for number, move in enumerate(self.moves, 1))
        if not self._is_whole:
            yield from self._the_rest()

    def _the_rest(self) -> Iterator[str]:
        seat, space = self._seat, self._seat._node.moves
        if seat.kind not in _EXAMPLES:
            among = f" Choose among: {', '.join(sorted(map(seat._rank, seat._offered)))}" if seat._offered else ""
            how = "as =N" if type(self.moves[-1]) is int else "in the same way"
            yield f"There are {seat.moves.count:,} in all; write any other out {how}.{among}"
            return
        yield f"Or write any other out, as in: {_EXAMPLES[seat.kind]}"
        if isinstance(space, CombatSpace):
            ids, groups = seat._node.position.roster.ids, dict[str, list[str]]()
            for creature, named in space.allowed.items():
                others = ", ".join(sorted(seat._rank(ids[index]) for index in members(named)))
                groups.setdefault(others, []).append(seat._rank(ids[creature]))
            yield from sorted(f"{', '.join(sorted(own))} can {seat.kind} {others}" for others, own in groups.items())

    def read(self, given: int | str | Mapping[str, Any]) -> Any:
        """Return the move, in the seat's ids, that a number, notation or a mapping stands for, if it is legal."""
        text = "" if isinstance(given, Mapping) else str(given).strip()
        if text.isascii() and text.isdigit() and len(text) < 10:
            if not 1 <= int(text) <= len(self.moves):
                raise InputError(f"move: expected a number from 1 to {len(self.moves)}, got {text}")
            return self.moves[int(text) - 1]
        for move in self.moves:
            if spelled(move).casefold() == text.casefold():
                return move
        move = self._answer(text) if self._seat.question and text else text or given
        if move not in self._seat.moves:
            raise InputError(f"move: {self._why_not(move)}")
        return move

    def _answer(self, text: str) -> Any:
        if text.startswith("=") and text[1:].isascii() and text[1:].isdigit() and len(text) < 10:
            return int(text[1:])
        if not text.startswith("["):
            return _ANSWERS.get(text.lower(), text)
        ids = tuple(_WORD.findall(text))
        return ids if is_ordered(self._seat._node.moves) else tuple(sorted(ids))

    def _why_not(self, move: Any) -> str:
        """The reasons come from a sample, so they can name nothing that is hidden."""
        if not self._seat.question:
            try:
                self._seat.sample().after(move)
            except InputError as error:
                return str(error)
        return f"{spelled(move)[:200]!r} is not one of the legal moves"


def told(move: Play | Move, seat: Seat) -> str:
    """Say what another player's move was, as a seat sees it afterwards."""
    known = seat._knowledge
    if isinstance(move, Play) and move.source not in known.identified:
        return f"{move.action} {known.masked.get(move.source, 'a hidden card')}"
    position = seat._node.position
    hidden = dict.fromkeys(position.roster.ids[len(position.players) :], "hidden")
    return str(renamed_move(move, {**hidden, **known.former, **seat._ids}))

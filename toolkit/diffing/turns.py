"""Compare what follows any move of a whole game, as far as the next decision."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..model.costs import Payment
from ..model.edits import stack_of
from ..model.errors import LegalplayError
from ..model.position import Position
from ..solver.turn.rules import PRIORITY
from ..solver.turn.spaces import MoveSpace
from ..solver.turn.tree import PASS, Node
from ..testing.assertions import ExpectationError
from ..testing.layout import facts_of
from ..testing.runner import advanced
from ..testing.runs import Moment, idle_move, is_answer, stop_at, written
from ..testing.scenarios import Json
from .engine import Advanced, RefusedError
from .findings import APPLICATION, RESOLUTION, TURN, Finding
from .following import Follower, Match, Way
from .queries import Queries, Reference, play_words
from .states import GAME, Mismatch, expectations, keys_of, told
from .successors import likely_payments, refused

LEFT_TO_THE_ENGINE = ("choice", "chance", "trigger", "damage")  # it may ask about the last two
_LONGEST_PATH = 200


class Decision(NamedTuple):
    node: Node
    move: Any
    payment: Payment | None = None


class Advance(NamedTuple):
    """The decisions made, and the node that they lead to. `theirs` is None if the engine is not known to be there."""

    path: Sequence[Decision]
    node: Node
    theirs: Reference | None = None
    findings: tuple[Finding, ...] = ()


def advance_alone(node: Node, move: Any) -> Advance:
    path = [Decision(node, move)]
    while (node := path[-1].node.after(path[-1].move)).choice is not None:
        path.append(Decision(node, node.moves[0]))
    return Advance(path, node)


def compare_advance(queries: Queries, node: Node, move: Any) -> Advance:
    sent, tally = written(move), queries.tally
    try:
        said = queries.insist("advance", Advanced, move=sent)
    except RefusedError as refusal:
        if refusal.code == "illegal" and move != PASS:
            return Advance((), node, queries.theirs, (refused(sent, refusal),))
        queries.note_refusal(refusal)
        return advance_alone(node, move)
    follower = Follower(queries, said.position, said.handle, facts_of(node.position.game).COMBAT_KEYS)
    search = _Search(follower, said)
    paid = [None] if move == PASS else likely_payments(follower, node.position, sent)
    groups = (search.ways((Decision(node, move, payment if n else None),)) for n, payment in enumerate(paid))
    match = search.ending(groups) if said.kind == "over" else follower.nearest(groups)
    if match is None:
        tally.unknown_to_us += 1
        return advance_alone(node, move)
    tally.answered["advance"] += 1
    way, mismatches, theirs = match
    assert way.node is not None
    findings = [_finding(node, sent, way, mismatches)] if mismatches else []
    if skipped := next((each.node for each in way.path[1:] if _had_a_say(each)), None):
        # The engine's position is one that passing leads to, so the game can go on from there.
        findings = findings or [_skipping(skipped)]
    return Advance(way.path, way.node, theirs, tuple(findings))


def _had_a_say(decision: Decision) -> bool:
    return decision.node.kind not in LEFT_TO_THE_ENGINE and not _is_forced(decision.node)


def _is_forced(node: Node) -> bool:
    return node.moves.is_forced() if isinstance(node.moves, MoveSpace) else node.moves.count == 1


class _Search:
    """An engine makes choices as it likes, and need not show a decision that has one answer."""

    def __init__(self, follower: Follower, said: Advanced) -> None:
        self._follower, self._said = follower, said
        position = said.position
        self._theirs = (position.get("turn", 1), position.get("phase"), said.kind, said.player)

    def ways(self, path: tuple[Decision, ...]) -> Iterator[Way]:
        last = path[-1]
        node = last.node.after(last.move, last.payment)
        if node.unknown or len(path) > _LONGEST_PATH:
            self._follower.is_doubtful = True
            return
        if node.choice is None:
            way = self._way(path, node)
            yield way
            if node.over or not (way.mismatches or self._follower.mismatches(node.position)):
                return
        for move in self._moves(node, path[0].node):
            yield from self.ways((*path, Decision(node, move)))

    def _moves(self, node: Node, start: Node) -> Sequence[Any]:
        if node.kind in LEFT_TO_THE_ENGINE:
            self._follower.is_doubtful |= bool(node.plays.unknown)
            return self._follower.likely_first(node.moves)
        phases, position = node.position.rulebook.schema.phases, node.position
        turn, phase = self._theirs[:2]
        is_known = self._said.kind != "over" and isinstance(turn, int) and phase in phases
        if is_known and (position.turn, phases.index(position.phase)) > (turn, phases.index(phase)):
            return ()
        is_near = position.turn <= start.position.turn + 1
        return [idle_move(node)] if _is_forced(node) or (is_near and not stack_of(position)) else ()

    def _way(self, path: tuple[Decision, ...], node: Node) -> Way:
        pairs = zip(Moment._fields, Moment.of(node), self._theirs, strict=False)
        if node.over or self._said.kind == "over":
            pairs = iter([("losers", sorted(node.losers) or None, sorted(self._said.losers) or None)])  # type: ignore[assignment]
        mismatches = tuple(Mismatch(GAME, key, ours, theirs) for key, ours, theirs in pairs if ours != theirs)
        nodes = (*[each.node for each in path[1:]], node)
        is_shuffled = any(event.kind == "shuffle" for each in nodes for event in each.events)
        return Way(node.position, path, is_shuffled, True, node, mismatches)

    def ending(self, groups: Iterator[Iterator[Way]]) -> Match | None:
        """Of a game that is over, only who has lost is compared."""
        first = None
        for way in next(groups):
            if not way.mismatches:
                return Match(way, [])
            first = first or Match(way, list(way.mismatches))
        return None if self._follower.is_doubtful else first


def _finding(before: Node, move: Any, way: Way, mismatches: list[Mismatch]) -> Finding:
    position, entries = before.position, stack_of(before.position)
    mismatches = list(way.mismatches) or mismatches
    kind, source, cause = TURN, "", f"{position.phase}, {keys_of(mismatches)}"
    if move != PASS:
        message = f"the positions after {play_words(move)} differ"
        if before.kind in (PRIORITY, "trigger"):
            kind, source, cause = APPLICATION, move["source"], keys_of(mismatches)
    elif entries:
        message = f"the positions after {entries[-1].id} resolves differ"
        kind, source, cause = RESOLUTION, entries[-1].id, keys_of(mismatches)
    else:
        message = f"the positions after {before.player} passes in {position.phase} differ"
    return Finding(kind, message, told(mismatches), source, cause, tuple(expectations(mismatches, position)))


def _skipping(node: Node) -> Finding:
    message = f"the engine skips a decision of {node.player}'s in {node.position.phase}"
    details = (f"legalplay: it is of the kind {node.kind}, and {node.moves[1]} is one of its moves",)
    return Finding(TURN, message, details, cause=f"{node.position.phase}, {node.kind} skipped")


def runs_of(path: Sequence[Decision], end: Node, *, exact: bool) -> list[Json]:
    """Write decisions as `run` steps. Unless they are `exact`, they leave choices and payments to the engine."""
    runs: list[Json] = []
    moves: list[Any] = []
    idled: list[Moment] = []  # since the last move

    for number, (node, move, payment) in enumerate(path):
        if node.choice is not None:
            moves, idled = ([*moves, {"answer": written(move)}], []) if exact else (moves, idled)
        elif move == idle_move(node):
            idled.append(Moment.of(node))
        else:
            if number and node.kind not in LEFT_TO_THE_ENGINE:
                runs.append({"run": moves, "to": stop_at(node, idled)})
                moves = []
            made = written(move) | {"payment": payment.to_dict()} if payment and exact else written(move)
            moves, idled = [*moves, made], []
    return [*runs, {"run": moves, "to": stop_at(end, idled)}] if path else []


def condensed(start: Position, steps: Sequence[Json]) -> list[Json]:
    """Join runs, and drop their answers, wherever the steps still lead to the same position."""

    def end_of(some: Sequence[Json]) -> Position | None:
        position = start
        with suppress(LegalplayError, ExpectationError):
            for step in some:
                position = advanced(position, step)
            return position
        return None

    best, end = list(steps), end_of(steps)
    for number in reversed(range(len(best))) if end is not None else ():
        if "run" not in best[number]:
            continue
        plainer = best[number] | {"run": [move for move in best[number]["run"] if not is_answer(move)]}
        if plainer != best[number] and end_of([*best[:number], plainer, *best[number + 1 :]]) == end:
            best[number] = plainer
        if best[number + 1 :] and "run" in (later := best[number + 1]):
            joined = [*best[:number], later | {"run": best[number]["run"] + later["run"]}, *best[number + 2 :]]
            best = joined if end_of(joined) == end else best
    return best

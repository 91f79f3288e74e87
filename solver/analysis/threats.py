"""What can make a play fail: the opponents' responses, tried against its dependency graph."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...model.costs import Payment
from ...model.edits import stack_of
from ...model.effects import UnreadEffect
from ...model.errors import InputError, NotUnderstoodError
from ...model.expressions import walk
from ...model.filters import Filter, Target, This, You
from ...model.formats.notation import PlayLike
from ...model.plays import Play
from ...model.position import Position
from ...model.records import words_in
from ..legality.api import apply, check, game_of, legal_validation, plays
from ..legality.space import blocks_of
from ..resolution.graph import Recheck, Watch
from ..resolution.resolver import outcomes
from ..space.blocks import Block
from .symmetry import symmetry_of

MOST_PAYMENTS = 200
MOST_LINES = 200


class Threat(Struct, frozen=True):
    """A response after which the play fails or partly fails.

    `breaks` names the checks that it breaks, or is "countered" or "negated". `payment` is given when only some ways
    to pay for it do the harm. `certain` is false when the choices made as it resolves can still save the play.

    At depth 2, `first` is a response of `first_player`'s that must come before it, and `answers` holds, for each
    source that has one, a play with which the caster can then save the play. At depth 1, `answers` is None.
    """

    play: Play
    player: str
    outcome: str
    breaks: tuple[str, ...]
    certain: bool = True
    payment: Payment | None = None
    first: Play | None = None
    first_player: str | None = None
    answers: tuple[Play, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        keys = {"play": self.play.to_dict(), "player": self.player, "outcome": self.outcome}
        payment = None if self.payment is None else self.payment.to_dict()
        found: dict[str, Any] = keys | {"breaks": list(self.breaks), "certain": self.certain, "payment": payment}
        if self.answers is not None:
            found |= {"first": self.first and self.first.to_dict(), "first_player": self.first_player}
            found |= {"answers": [answer.to_dict() for answer in self.answers]}
        return found


class Threats(list[Threat]):
    """The threats to a play, by opponent in turn order and then in the order of their plays.

    `weaknesses` holds what would break it in the abstract, as a check's name and a sentence. `sure_to_fail` says
    that it fails with no response at all. `unknown` holds the sources whose responses could not all be judged.
    """

    def __init__(self, weaknesses: Sequence[tuple[str, str]] = (), sure_to_fail: bool = False) -> None:
        super().__init__()
        self.weaknesses = list(weaknesses)
        self.sure_to_fail = sure_to_fail
        self.unknown: dict[str, str] = {}

    def to_dict(self) -> dict[str, Any]:
        return {
            "threats": [threat.to_dict() for threat in self],
            "weaknesses": [{"check": name, "change": sentence} for name, sentence in self.weaknesses],
            "sure_to_fail": self.sure_to_fail,
            "unknown": self.unknown,
        }


def threats(position: Position, play: PlayLike, *, limit: int = 20_000, prune: bool = True, depth: int = 1) -> Threats:
    """Return the opponents' responses after which a legal play fails, wholly or in part.

    At `depth` 2, pairs of responses that are harmless alone follow the single ones, and each threat has its `answers`.
    At most `limit` responses of one source are tried, and as many pairs; a source that has more is named in `unknown`.
    """
    if depth not in (1, 2):
        raise InputError(f"depth: expected 1 or 2, got {depth!r}")
    watch = Watch(position, play)
    found = Threats(watch.weaknesses(), _sure_to_fail(position, watch))
    if watch.entry is None:
        return found
    seats = position.players
    first = seats.index(position.priority)
    opponents = (*seats[first + 1 :], *seats[:first])
    try:
        ready = next(_with_triggers_declared(watch.position))
    except NotUnderstoodError as error:
        found.unknown[watch.play.source] = error.text
        return found
    search = _Search(watch, prune, ready)
    found += search.single_threats(ready, opponents, limit, found.unknown)
    if depth == 2:
        found[:] = _DeeperSearch(search, ready, position.priority, opponents, limit, found.unknown).run(found, prune)
    return found


def _sure_to_fail(position: Position, watch: Watch) -> bool:
    """Say whether every way to pay breaks the play, as when its only target must be sacrificed for it."""
    if watch.recheck().outcome != "failed":
        return False
    validation, play = legal_validation(position, watch.play)
    game = validation.game
    ways = list(islice(game.payments(validation.context), MOST_PAYMENTS + 1))
    paid = (game.commit(position, validation.context, play, payment) for payment in ways)
    return len(ways) <= MOST_PAYMENTS and all(watch.recheck(after).outcome == "failed" for after in paid)


def _with_triggers_declared(position: Position) -> Iterator[Position]:
    """Yield the positions after each way to declare the triggers that wait."""
    if not game_of(position).triggers_wait(position):
        yield position
        return
    space = plays(position)
    if space.unknown or not space:
        raise NotUnderstoodError(next(iter(space.unknown.values()), "a trigger that waits"))
    for play in space:
        validation, _ = legal_validation(position, play)
        yield from _with_triggers_declared(validation.game.commit(position, validation.context, play, None))


class _Search:
    def __init__(self, watch: Watch, prune: bool, ready: Position) -> None:
        self.watch, self.merges, self.tried = watch, prune, 0
        self.symmetry = symmetry_of(ready, stack_below=watch.entry)
        self.game = game_of(watch.position)
        self.already = {(check.name, check.subject) for check in watch.recheck().checks if check.passed is False}
        position, subjects = watch.position, watch.subjects()
        self.interacting_objects = self.game.hints.interacting_objects(ready.board)
        self.reach = None if subjects is None else subjects | {*position.players, *(e.id for e in stack_of(position))}
        # An object with a static or triggered ability could carry a change from any object to any other.
        self.prune = prune and not self.interacting_objects

    def single_threats(
        self, position: Position, opponents: Sequence[str], limit: int, unknown: dict[str, str]
    ) -> Iterator[Threat]:
        for player in opponents:
            responding = position.with_priority(player)
            space = plays(responding)
            unknown.update(space.unknown)
            for source, own in space.by_source().items():
                responses = (play for block in blocks_of(own) for play in self.worth_trying(responding, block))
                harmless: set[Hashable] = set()
                for response in islice(responses, limit):
                    self.tried += 1
                    if (shape := self.shape(response) if self.merges else response) in harmless:
                        continue
                    try:
                        harm = self.harm(responding, response)
                        yield from harm
                        harmless.update(() if harm else [shape])
                    except NotUnderstoodError as error:
                        unknown.setdefault(source, error.text)
                if next(responses, None) is not None:
                    unknown.setdefault(source, f"only the first {limit:,} of its responses were tried")

    def shape(self, response: Play) -> Hashable:
        """Return what a response has in common with those that target other objects just like its targets."""
        order = {
            id: n for n, id in enumerate(dict.fromkeys([response.source, response.user, *chain(*response.targets)]))
        }
        slots = [[(self.symmetry.of(id)[0], order[id]) for id in slot] for slot in response.targets]
        return response.head, tuple(map(tuple, slots)), response.shares

    def worth_trying(self, position: Position, block: Block) -> Iterator[Play]:
        """Yield a block's plays, less those that touch only objects which the graph says nothing about."""
        reach = self.reach
        if not self.prune or reach is None or block.head.source in reach or not self._stays_local(position, block):
            yield from block
            return
        harmless = None
        for play in block:
            distant = reach.isdisjoint(id for slot in play.targets for id in slot)
            if distant and harmless is None:
                # One is tried all the same, in case the cost or a verb reaches further than its text shows.
                harmless = self._is_harmless(position, play)
            if not (distant and harmless):
                yield play

    def _is_harmless(self, position: Position, play: Play) -> bool:
        try:
            return not any(
                line.changed_facts or not line.checks for _, lines in self._tries(position, play) for line in lines
            )
        except NotUnderstoodError:
            return False

    def _stays_local(self, position: Position, block: Block) -> bool:
        validation, play = legal_validation(position, block.nth(0))
        effects = tuple(mode.effect for mode, _ in validation.offer.script.parts(play.modes))
        nodes = [node for node in walk(effects) if isinstance(node, Filter | UnreadEffect)]
        return block.size > 2 and all(isinstance(node, Target | This | You) for node in nodes)

    def _tries(self, position: Position, response: Play) -> Iterator[tuple[Payment | None, list[Recheck]]]:
        """Yield the ends of a response paid by default, then paid in each way that uses other objects that matter."""
        validation, _ = legal_validation(position, response)
        context, seen = validation.context, set()
        matter = None if self.reach is None else self.reach.union(position.roster.names(self.interacting_objects))
        theirs = position.roster.names(context.board.tags.get(f"controller:{position.priority}", 0))
        worth_varying = matter is None or any(id in matter for id in theirs if id not in position.players)
        for number, payment in enumerate(islice(self.game.payments(context), MOST_PAYMENTS if worth_varying else 1)):
            uses = frozenset(
                (how, id) for how in payment for id in words_in(payment[how]) if not matter or id in matter
            )
            if uses not in seen:
                seen.add(uses)
                ends = list(islice(self._ends(self.game.commit(position, context, response, payment)), MOST_LINES + 1))
                if len(ends) > MOST_LINES and not any(map(self._broken, ends)):
                    raise NotUnderstoodError(f"only the first {MOST_LINES} ways for it to resolve were tried")
                yield payment if number else None, ends

    def _ends(self, position: Position) -> Iterator[Recheck]:
        return map(self.watch.recheck, self.settled(position))

    def settled(self, position: Position, depth: int = 0) -> Iterator[Position]:
        """Resolve everything above the play in every way."""
        if depth > MOST_LINES:
            raise NotUnderstoodError("a chain of triggers that does not end")
        for declared in _with_triggers_declared(position):
            stack = [entry.id for entry in stack_of(declared)]
            if self.watch.entry not in stack[:-1]:
                yield declared
                continue
            for resolution in outcomes(declared):
                if resolution.outcome == "unknown":
                    raise NotUnderstoodError(resolution.unknown)
                yield from self.settled(resolution.position, depth + 1)

    def _broken(self, end: Recheck) -> list[str]:
        if end.outcome == self.game.stopped_word:
            return [end.outcome]
        return [c.name for c in end.checks if c.passed is False and (c.name, c.subject) not in self.already]

    def harm(self, position: Position, response: Play) -> list[Threat]:
        """Return the threat that a response is, if it is one."""
        for payment, ends in self._tries(position, response):
            harmful = [end for end in ends if self._broken(end)]
            if harmful:
                outcome = "partial" if all(end.outcome == "partial" for end in harmful) else "failed"
                breaks = tuple(dict.fromkeys(name for end in harmful for name in self._broken(end)))
                certain = len(harmful) == len(ends) <= MOST_LINES
                return [Threat(response, position.priority, outcome, breaks, certain, payment)]
            if any(end.outcome == "unknown" for end in ends):
                raise NotUnderstoodError("what the play's checks would then say")
        return []

    def survives(self, position: Position) -> bool:
        """Say whether the play holds however everything above it resolves. Raise if that depends on a choice."""
        ends = list(islice(self._ends(position), MOST_LINES + 1))
        holding = [not self._broken(end) for end in ends]
        if any(end.outcome == "unknown" for end in ends) or (
            any(holding) and (len(ends) > MOST_LINES or not all(holding))
        ):
            raise NotUnderstoodError("whether it saves the play, which depends on choices or on unread text")
        return all(holding)


class _Opening(NamedTuple):
    """A first response as it was just `made`, and a position in which the second may be."""

    player: str
    play: Play
    made: Position
    then: Position
    is_certain: bool
    is_waiting: bool = False  # it has not resolved, so the second can target it


class _DeeperSearch:
    """Pairs of responses, and the caster's answers."""

    def __init__(
        self,
        search: _Search,
        ready: Position,
        caster: str,
        opponents: Sequence[str],
        limit: int,
        unknown: dict[str, str],
    ) -> None:
        self.search, self.ready, self.caster, self.opponents = search, ready, caster, opponents
        self.limit, self.unknown = limit, unknown

    def run(self, singles: Sequence[Threat], prune: bool) -> list[Threat]:
        found = [replace(threat, answers=self._answers(self._made(self.ready, threat))) for threat in singles]
        alone, pairs, tried = {threat.play for threat in singles}, set[tuple[Play, Play]](), 0
        for player in self.opponents:
            responding = self.ready.with_priority(player)
            for source, own in plays(responding).by_source().items():
                for first in (play for play in own if play not in alone):
                    if tried >= self.limit:
                        self.unknown.setdefault(source, f"only the first {self.limit:,} pairs of responses were tried")
                        break
                    try:
                        for opening in self._openings(responding, first):
                            later = _Search(self.search.watch, prune, opening.then)
                            for threat in self._seconds(later, opening):
                                if threat.play not in alone and (first, threat.play) not in pairs:
                                    pairs.add((first, threat.play))
                                    found.append(self._pair(opening, threat))
                            tried += later.tried + 1
                    except NotUnderstoodError as error:
                        self.unknown.setdefault(source, error.text)
        return found

    def _openings(self, position: Position, first: Play) -> Iterator[_Opening]:
        for made in self._paid(position, first):
            ends = list(islice(self.search.settled(made), MOST_LINES + 1))
            if len(ends) > MOST_LINES:
                self.unknown.setdefault(first.source, f"only the first {MOST_LINES} ways for it to resolve were tried")
            yield from (_Opening(position.priority, first, made, end, len(ends) == 1) for end in ends)
            for waiting in islice(_with_triggers_declared(made), 1):
                yield _Opening(position.priority, first, made, waiting, True, is_waiting=True)

    def _paid(self, position: Position, first: Play) -> Iterator[Position]:
        """Yield the usual payment, and each other that leaves its player a play which none before it left."""
        validation, _ = legal_validation(position, first)
        game, context, left = validation.game, validation.context, set[Hashable]()
        for number, payment in enumerate(islice(game.payments(context), MOST_PAYMENTS)):
            made = game.commit(position, context, first, payment)
            heads = {block.head for block in blocks_of(plays(made.with_priority(position.priority)))}
            if not number or not heads <= left:
                yield made
            left |= heads

    def _seconds(self, later: _Search, opening: _Opening) -> Iterator[Threat]:
        if not opening.is_waiting:
            yield from later.single_threats(opening.then, self.opponents, self.limit, self.unknown)
            return
        new = {entry.id for entry in stack_of(opening.then)} - {entry.id for entry in stack_of(self.ready)}
        for player in self.opponents:
            responding = opening.then.with_priority(player)
            aimed = (own for own in plays(responding).by_source().values() if own.targets & new)
            for second in islice(chain(*aimed), self.limit):
                later.tried += 1
                yield from later.harm(responding, second) if new.intersection(chain(*second.targets)) else ()

    def _pair(self, opening: _Opening, second: Threat) -> Threat:
        """The caster may answer the second response or, so that the second does no harm, the first."""
        answers = self._answers(self._made(opening.then, second))
        answers = answers or (() if opening.is_waiting else self._answers(opening.made, second))
        certain = second.certain and opening.is_certain
        return replace(second, certain=certain, first=opening.play, first_player=opening.player, answers=answers)

    def _made(self, position: Position, threat: Threat) -> Position:
        return apply(position.with_priority(threat.player), threat.play, threat.payment)

    def _answers(self, position: Position, to_come: Threat | None = None) -> tuple[Play, ...]:
        try:
            answering = next(_with_triggers_declared(position)).with_priority(self.caster)
        except NotUnderstoodError as error:
            self.unknown.setdefault(self.search.watch.play.source, error.text)
            return ()
        space, found = plays(answering), []
        self.unknown.update(space.unknown)
        for source, own in space.by_source().items():
            saving = (play for play in islice(own, self.limit) if self._saves(answering, play, to_come))
            if answer := next(saving, None):
                found.append(answer)
            elif own.count > self.limit:
                self.unknown.setdefault(source, f"only the first {self.limit:,} of its answers were tried")
        return tuple(found)

    def _saves(self, position: Position, answer: Play, to_come: Threat | None) -> bool:
        try:
            answered = apply(position, answer)
            if not self.search.survives(answered):
                return False
            ends = [end.with_priority(to_come.player) for end in self.search.settled(answered)] if to_come else []
            return to_come is None or not any(self._is_harmful(end, to_come.play) for end in ends)
        except NotUnderstoodError as error:
            self.unknown.setdefault(answer.source, error.text)
            return False

    def _is_harmful(self, position: Position, response: Play) -> bool:
        if not all(id in position.roster.index for id in (response.source, *chain(*response.targets))):
            return False
        return check(position, response).status != "illegal" and bool(self.search.harm(position, response))

"""What can make a play fail: the opponents' responses, tried against its dependency graph."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from msgspec import Struct

from ...model.costs import Payment
from ...model.edits import stack_of
from ...model.effects import UnreadEffect
from ...model.errors import NotUnderstoodError
from ...model.expressions import walk
from ...model.filters import Filter, Target, This, You
from ...model.formats.notation import PlayLike
from ...model.plays import Play
from ...model.position import Position
from ...model.records import words_in
from ..legality.api import game_of, legal_validation, plays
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
    """

    play: Play
    player: str
    outcome: str
    breaks: tuple[str, ...]
    certain: bool = True
    payment: Payment | None = None

    def to_dict(self) -> dict[str, Any]:
        keys = {"play": self.play.to_dict(), "player": self.player, "outcome": self.outcome}
        payment = None if self.payment is None else self.payment.to_dict()
        return keys | {"breaks": list(self.breaks), "certain": self.certain, "payment": payment}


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


def threats(position: Position, play: PlayLike, *, limit: int = 20_000, prune: bool = True) -> Threats:
    """Return the opponents' single responses after which a legal play fails, wholly or in part.

    At most `limit` responses of one source are tried; one that has more is named in `unknown`.
    """
    watch = Watch(position, play)
    found = Threats(watch.weaknesses(), _sure_to_fail(position, watch))
    if watch.entry is None:
        return found
    seats = position.players
    first = seats.index(position.priority)
    try:
        ready = next(_with_triggers_declared(watch.position))
    except NotUnderstoodError as error:
        found.unknown[watch.play.source] = error.text
        return found
    search = _Search(watch, prune, ready)
    for player in (*seats[first + 1 :], *seats[:first]):
        responding = ready.with_priority(player)
        space = plays(responding)
        found.unknown.update(space.unknown)
        for source, own in space.by_source().items():
            responses = (play for block in blocks_of(own) for play in search.worth_trying(responding, block))
            harmless: set[Hashable] = set()
            for response in islice(responses, limit):
                if (shape := search.shape(response) if prune else response) in harmless:
                    continue
                try:
                    harm = search.harm(responding, response)
                    found += harm
                    harmless.update(() if harm else [shape])
                except NotUnderstoodError as error:
                    found.unknown.setdefault(source, error.text)
            if next(responses, None) is not None:
                found.unknown.setdefault(source, f"only the first {limit:,} of its responses were tried")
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
        self.watch = watch
        self.symmetry = symmetry_of(ready, stack_below=watch.entry)
        self.game = game_of(watch.position)
        self.already = {(check.name, check.subject) for check in watch.recheck().checks if check.passed is False}
        position, subjects = watch.position, watch.subjects()
        self.interacting_objects = self.game.hints.interacting_objects(position.board)
        self.reach = None if subjects is None else subjects | {*position.players, *(e.id for e in stack_of(position))}
        # An object with a static or triggered ability could carry a change from any object to any other.
        self.prune = prune and not self.interacting_objects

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

    def _ends(self, position: Position, depth: int = 0) -> Iterator[Recheck]:
        """Resolve everything above the play in every way, and yield what its checks then say."""
        if depth > MOST_LINES:
            raise NotUnderstoodError("a chain of triggers that does not end")
        for declared in _with_triggers_declared(position):
            stack = [entry.id for entry in stack_of(declared)]
            if self.watch.entry not in stack[:-1]:
                yield self.watch.recheck(declared)
                continue
            for resolution in outcomes(declared):
                if resolution.outcome == "unknown":
                    raise NotUnderstoodError(resolution.unknown)
                yield from self._ends(resolution.position, depth + 1)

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

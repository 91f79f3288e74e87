"""Every way to organize a player's Ninjas into Teams, counted by classes of Ninjas that the rules treat alike."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from ....model import moves
from ....model.caches import Cache
from ....model.errors import NotUnderstoodError
from ....model.moves import Move
from ....model.position import Position
from ....solver.contract.rules import Reason
from ....solver.turn.spaces import DamageCheck, Fact, MoveSpace, Step
from ..language.battles import ORGANIZE, FixedTeams, TeamSize
from ..language.continuous import POWER
from ..language.vocabulary import OUTSTANDING, TEAM_SIZE
from .keys import Ids
from .sending import in_force, sending_rules, source_of, unread_about
from .teams import teams_of

_CITATION = "Rule book, Organization Phase"
Counts = tuple[int, ...]  # how many Ninjas of each class


class _Class(NamedTuple):
    """The size that a Ninja's text allows its Team and, for each rule, whether it is bound and whether it is named."""

    size: int
    bound: tuple[bool, ...]
    named: tuple[bool, ...]


def _most(sizes: Sequence[int]) -> int:
    """Text that forbids a size prevails over text that allows it."""
    return min(sizes) if min(sizes) < TEAM_SIZE else max(sizes)


def _breaks(modal: str, manner: str, mates_named: Sequence[bool]) -> bool:
    if manner == "alone":
        return bool(mates_named) == (modal == "can only")
    return any(mates_named) if modal == "cannot" else not all(mates_named)


class _Partitions:
    """Counts the partitions of Ninjas, given by class, into legal Teams."""

    def __init__(self, rules: tuple[tuple[str, str], ...], classes: tuple[_Class, ...]) -> None:
        self._rules, self._classes = rules, classes
        self.largest = max([TEAM_SIZE, *(one.size for one in classes)])
        self._known: Cache[object, int] = Cache(1 << 18)

    def broken_rule(self, team: Sequence[int]) -> int | None:
        classes = [self._classes[number] for number in team]
        for rule, (modal, manner) in enumerate(self._rules):
            for place, ninja in enumerate(classes):
                mates = [other.named[rule] for other in (*classes[:place], *classes[place + 1 :])]
                if ninja.bound[rule] and _breaks(modal, manner, mates):
                    return rule
        return None

    def most(self, team: Sequence[int]) -> int:
        return _most([self._classes[number].size for number in team])

    def count(self, left: Counts) -> int:
        first = next((number for number, count in enumerate(left) if count), None)
        if first is None:
            return 1
        rest = _less(left, (first,))
        return self.completing((first,), rest, rest)

    def completing(self, team: tuple[int, ...], eligible: Counts, left: Counts) -> int:
        """Count the ways to add any of the `eligible` to a Team, and then organize all that are `left`."""
        total = self._known.get((team, eligible, left))
        if total is not None:
            return total
        total, present = 0, [number for number, count in enumerate(eligible) if count]
        for size in range(self.largest - len(team) + 1):
            for mates in combinations_with_replacement(present, size):
                ways, whole = prod(comb(eligible[one], mates.count(one)) for one in set(mates)), (*team, *mates)
                if ways and len(whole) <= self.most(whole) and self.broken_rule(whole) is None:
                    total += ways * self.count(_less(left, mates))
        return self._known.store((team, eligible, left), total)


_partitions = lru_cache(maxsize=64)(_Partitions)


def _less(counts: Counts, classes: Sequence[int]) -> Counts:
    return tuple([count - classes.count(number) for number, count in enumerate(counts)])


class FormationSpace(MoveSpace):
    """The Ninja with the least id takes teammates one by one, in the order of their ids, until it takes None.

    The first move keeps the Teams as they are, where that is legal.
    """

    steps = ("teams",)

    def __init__(self, position: Position, player: str) -> None:
        super().__init__(position, player)
        board = position.board
        teams = teams_of(board, player, "village")
        self._present = moves.organize([board.roster.ids[index] for index in team] for team in teams)
        self._ninjas = tuple(sorted(id for team in self._present.teams for id in team))
        self._unknown = unread_about(board, "organize")
        try:
            self._rules = sending_rules(board, ORGANIZE)
            sizes = [
                (rule.most.evaluate(one.source_context), ninjas) for rule, ninjas, one in in_force(board, TeamSize)
            ]
            fixed = [
                one.cause for _, players, one in in_force(board, FixedTeams) if players & board.roster.mask((player,))
            ]
        except NotUnderstoodError as error:
            self._rules, sizes, fixed = [], [], []
            self._unknown.setdefault(source_of(board, error.text), error.text)
        self._classify(sizes)
        for number in range(len(self._ninjas) - 50, 0, -50):  # from the end, to keep the recursion shallow
            self._partitions.count(self._counts(self._ninjas[number:]))
        if not fixed and not self._partitions.count(self._counts(self._ninjas)):
            fixed = ["text that no formation can obey"]
        self._fixed_by = fixed[0] if fixed else ""

    def _classify(self, sizes: Sequence[tuple[int, int]]) -> None:
        numbers: dict[_Class, int] = {}
        self._class_of: dict[str, int] = {}
        for id in self._ninjas:
            bit = 1 << self.position.roster.index[id]
            alike = _Class(
                _most([most for most, ninjas in sizes if ninjas & bit] or [TEAM_SIZE]),
                tuple([bool(rule.ninjas & bit) for rule in self._rules]),
                tuple([bool(rule.others & bit) for rule in self._rules]),
            )
            self._class_of[id] = numbers.setdefault(alike, len(numbers))
        self._class_count = len(numbers)
        self._partitions = _partitions(tuple([(rule.modal, rule.manner) for rule in self._rules]), tuple(numbers))

    def _counts(self, ninjas: Iterable[str]) -> Counts:
        counts = [0] * self._class_count
        for id in ninjas:
            counts[self._class_of[id]] += 1
        return tuple(counts)

    @property
    def unknown(self) -> Mapping[str, str]:
        return self._unknown if self._ninjas[1:] else {}

    @property
    def is_lower_bound(self) -> bool:
        return not self.unknown

    def first_step(self) -> Step | Move:
        return self._present if self._fixed_by else self._next_team((), self._ninjas)

    def _next_team(self, teams: tuple[Ids, ...], left: Ids) -> Step | Move:
        if len(left) < 2:
            return moves.organize((*teams, left) if left else teams)
        return self._next_mate(teams, left[:1], left[1:])

    def _next_mate(self, teams: tuple[Ids, ...], team: Ids, left: Ids) -> Step | Move:
        later = [id for id in left if id > team[-1]] if len(team) < self._partitions.largest else []
        if not later:
            return self._next_team((*teams, team), left)
        classes, completing = tuple([self._class_of[id] for id in team]), self._partitions.completing
        counts, eligible = self._counts(left), self._counts(later)
        ways: dict[Hashable, int] = {None: completing(classes, self._counts(()), counts)}
        for id in later:
            mate = (self._class_of[id],)
            eligible = _less(eligible, mate)
            ways[id] = completing(classes + mate, eligible, _less(counts, mate))
        order = (_mate_after(self._present, team[-1]), *ways)

        def after(mate: str | None) -> Step | Move:
            if mate is None:
                return self._next_team((*teams, team), left)
            return self._next_mate(teams, (*team, mate), tuple([id for id in left if id != mate]))

        return Step("teammate", team[-1], {mate: ways[mate] for mate in order if ways.get(mate)}, after)

    def answer(self, move: Move, step: Step, taken: Sequence[Hashable]) -> Hashable:
        return _mate_after(move, step.subject or "")

    def substitute(self, wanted: Hashable, step: Step) -> Hashable:
        return None if None in step.options else next(iter(step.options))

    def reasons(self, move: Move) -> Sequence[Reason]:
        faults = list(self._roll_faults(move))
        if not self.unknown:  # unread text might lift any other rule
            faults += self._team_faults(move)
        return [Reason("teams", f"teams.{code}", _CITATION, message) for code, message in faults]

    def _roll_faults(self, move: Move) -> Iterator[tuple[str, str]]:
        board, named = self.position.board, Counter(id for team in move.teams for id in team)
        for id in sorted({*named, *self._ninjas}):
            label = board.label(board.roster.index[id])
            if id not in self._class_of:
                yield "ineligible", f"{label} is not one of {self.player}'s Stand-By Ninjas"
            elif named[id] != 1:
                yield (
                    ("repeated", f"{label} is named twice") if named[id] else ("missing", f"{label} must be in a Team")
                )
        if () in move.teams:
            yield "size", "a Team has at least 1 Ninja"

    def _team_faults(self, move: Move) -> Iterator[tuple[str, str]]:
        if self._fixed_by:
            if move != self._present:
                yield "fixed", f"the Teams stay as they are because of {self._fixed_by}"
            return
        board = self.position.board
        for team in move.teams:
            classes = [self._class_of[id] for id in team if id in self._class_of]
            if classes and len(classes) > (most := self._partitions.most(classes)):
                yield "size", f"the Team of {', '.join(team)} has {len(team)} Ninjas, and may have {most}"
            if (rule := self._partitions.broken_rule(classes)) is not None:
                cause = self._rules[rule].words(board, board.roster.mask(team))
                yield "forbidden", f"{', '.join(team)} cannot be a Team: {cause}"

    def uncertainties(self, move: Move) -> Sequence[Reason]:
        return [Reason("teams", "teams.unread", _CITATION, f"not understood: {text}") for text in self.unknown.values()]

    def damage_checks(self, move: Move) -> Iterable[DamageCheck]:
        """Ask of each Team whether, under its best Head and as it is now, it has the Power for two Battle Rewards."""
        board = self.position.board
        for team in move.teams:
            values = {id: board.characteristics[board.roster.index[id]].values for id in team}
            facts = [Fact(stat, id, values[id][stat], (id,)) for id in team for stat in POWER]
            lead = max(one["combat"] - one["support"] for one in values.values())
            power = lead + sum(one["support"] for one in values.values())
            unread = any(one.attribute in POWER and one.about & board.roster.mask(team) for one in board.uncertainties)
            yield DamageCheck("team.outstanding_power", team[0], None if unread else power >= OUTSTANDING, facts)


def _mate_after(move: Move, ninja: str) -> str | None:
    return next((id for team in move.teams if ninja in team for id in team if id > ninja), None)

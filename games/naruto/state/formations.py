"""Every way to organize a player's Ninjas into Teams, counted by classes of Ninjas that the rules treat alike."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from ....model import moves
from ....model.bits import mask_of, members
from ....model.caches import Cache
from ....model.errors import NotUnderstoodError
from ....model.moves import Move
from ....model.position import Position
from ....solver.contract.rules import Reason
from ....solver.turn.spaces import DamageCheck, Fact, MoveSpace, Step
from ..language.battles import ORGANIZE, FixedTeams, LargeTeam, TeamSize, Uncounted
from ..language.continuous import POWER
from ..language.vocabulary import OUTSTANDING, TEAM_SIZE
from .keys import Ids
from .sending import SendingRule, in_force, sending_rules, source_of, unread_about
from .teams import teams_of

_CITATION = "Rule book, Organization Phase"
Counts = tuple[int, ...]  # how many Ninjas of each class


class _Class(NamedTuple):
    """The size that a Ninja's text allows its Team and, for each rule, whether it is bound and whether it is named."""

    size: int
    counted: bool
    bound: tuple[bool, ...]
    named: tuple[bool, ...]


class _Rule(NamedTuple):
    """`number` is the size that a rule whose modal is "can" allows, or how many Ninjas must be `together`."""

    modal: str
    manner: str
    number: int = 0


def _most(sizes: Sequence[int]) -> int:
    """Text that forbids a size prevails over text that allows it."""
    return min(sizes) if min(sizes) < TEAM_SIZE else max(sizes)


def _breaks(modal: str, manner: str, mates_named: Sequence[bool]) -> bool:
    if manner == "alone":
        return bool(mates_named) == (modal == "can only")
    return not all(mates_named) if modal == "can only" else any(mates_named) == (modal == "cannot")


class _Partitions:
    """Counts the partitions of Ninjas, given by class, into legal Teams."""

    def __init__(self, rules: tuple[_Rule, ...], classes: tuple[_Class, ...], uncounted: int) -> None:
        self._rules, self._classes = rules, classes
        allowed = [rule.number for rule in rules if rule.modal == "can"]
        self.largest = max([TEAM_SIZE, *allowed, *(one.size for one in classes)]) + uncounted
        self._known: Cache[object, int] = Cache(1 << 18)

    def _bound(self, team: Sequence[int], rule: int) -> Iterator[list[bool]]:
        """For each Ninja of a Team that a rule binds, yield whether the rule names each of its teammates."""
        classes = [self._classes[number] for number in team]
        for place, ninja in enumerate(classes):
            if ninja.bound[rule]:
                yield [other.named[rule] for other in (*classes[:place], *classes[place + 1 :])]

    def broken_rule(self, team: Sequence[int]) -> int | None:
        for rule, (modal, manner, number) in enumerate(self._rules):
            bound = list(self._bound(team, rule)) if modal != "can" else []
            if len(bound) not in (0, number) if number else any(_breaks(modal, manner, mates) for mates in bound):
                return rule
        return None

    def most(self, team: Sequence[int]) -> int:
        sizes = [self._classes[number].size for number in team]
        for rule, (modal, manner, size) in enumerate(self._rules):
            if modal == "can" and (manner != "exactly" or size == len(team)) and any(map(all, self._bound(team, rule))):
                sizes.append(size)
        return _most(sizes) + sum(not self._classes[number].counted for number in team)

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
        for size in range(min(self.largest - len(team), sum(eligible)) + 1):
            for mates in combinations_with_replacement(present, size):
                ways, whole = prod(comb(eligible[one], mates.count(one)) for one in set(mates)), (*team, *mates)
                if ways and len(whole) <= self.most(whole) and self.broken_rule(whole) is None:
                    total += ways * self.count(_less(left, mates))
        return self._known.store((team, eligible, left), total)


_partitions = lru_cache(maxsize=64)(_Partitions)


def _less(counts: Counts, classes: Sequence[int]) -> Counts:
    return tuple([count - classes.count(number) for number, count in enumerate(counts)])


def _together(rule: SendingRule, ninjas: int) -> int:
    return (rule.ninjas & ninjas).bit_count() if rule.manner == "together" else 0


def _is_several(demand: SendingRule, ninjas: int) -> bool:
    return demand.manner != "together" and (demand.ninjas & ninjas).bit_count() > 1


class FormationSpace(MoveSpace):
    """The Ninja with the least id takes teammates one by one, in the order of their ids, until it takes None.

    The first move keeps the Teams as they are, where that is legal. An effect may organize `only` some Ninjas,
    or set the `most` for a Team.
    """

    steps = ("teams",)
    _rules: list[SendingRule]
    _sizes: list[tuple[int, int]]  # each limit, and the Ninjas that it binds
    _large: list[tuple[_Rule, int, int]]  # each allowance, the Ninjas that have it, and those that may join them

    def __init__(self, position: Position, player: str, only: int = -1, most: int | None = None) -> None:
        super().__init__(position, player)
        board = position.board
        teams = (
            [board.roster.ids[one] for one in team if only >> one & 1] for team in teams_of(board, player, "village")
        )
        self._present = moves.organize(filter(None, teams))
        self._ninjas = tuple(sorted(id for team in self._present.teams for id in team))
        self._unknown = unread_about(board, "organize")
        try:
            fixed = self._read_rules()
        except NotUnderstoodError as error:
            self._rules, self._sizes, self._large, self._uncounted, fixed = [], [], [], 0, []
            self._unknown.setdefault(source_of(board, error.text), error.text)
        self._sizes += [(most, only)] if most else []
        if not self._classify():
            self._give_up_demands()
        if not fixed and not self._partitions.count(self._counts(self._ninjas)):
            fixed = ["text that no formation can obey"]
        self._fixed_by = fixed[0] if fixed else ""

    def _read_rules(self) -> list[str]:
        """Gather the text in force, and return the causes of any that forbids organizing."""
        board = self.position.board
        self._rules = sending_rules(board, ORGANIZE)
        self._sizes = [
            (rule.most.evaluate(one.source_context), ninjas) for rule, ninjas, one in in_force(board, TeamSize)
        ]
        self._large = [
            (
                _Rule("can", "exactly" * rule.exactly, rule.size.evaluate(one.source_context)),
                ninjas,
                rule.mates.find(one.source_context),
            )
            for rule, ninjas, one in in_force(board, LargeTeam)
        ]
        self._uncounted = mask_of(index for _, ninjas, _ in in_force(board, Uncounted) for index in members(ninjas))
        own = board.roster.mask((self.player,))
        return [one.cause for _, players, one in in_force(board, FixedTeams) if players & own]

    def _give_up_demands(self) -> None:
        """A demand that no formation can obey yields. Which of several would is not worked out."""
        own = self.position.roster.mask(self._ninjas)
        demands = [rule for rule in self._rules if rule.modal == "must" and rule.ninjas & own]
        self._rules = [rule for rule in self._rules if rule.modal != "must"]
        if self._classify() and demands and (demands[1:] or _is_several(demands[0], own)):
            self._unknown.setdefault(self.player, "demands on Teams that cannot all be obeyed")

    def _classify(self) -> int:
        """Sort the Ninjas into classes, and return the number of formations."""
        numbers: dict[_Class, int] = {}
        self._class_of: dict[str, int] = {}
        own = self.position.roster.mask(self._ninjas)
        rules = [
            (_Rule(rule.modal, rule.manner, _together(rule, own)), rule.ninjas, rule.others) for rule in self._rules
        ] + self._large
        for id in self._ninjas:
            bit = 1 << self.position.roster.index[id]
            alike = _Class(
                _most([most for most, ninjas in self._sizes if ninjas & bit] or [TEAM_SIZE]),
                not self._uncounted & bit,
                tuple([bool(ninjas & bit) for _, ninjas, _ in rules]),
                tuple([bool(others & bit) for _, _, others in rules]),
            )
            self._class_of[id] = numbers.setdefault(alike, len(numbers))
        self._class_count = len(numbers)
        uncounted = (self._uncounted & own).bit_count()
        self._partitions = _partitions(tuple([rule for rule, _, _ in rules]), tuple(numbers), uncounted)
        for number in range(len(self._ninjas) - 50, 0, -50):  # from the end, to keep the recursion shallow
            self._partitions.count(self._counts(self._ninjas[number:]))
        return self._partitions.count(self._counts(self._ninjas))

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

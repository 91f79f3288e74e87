"""A source's whole declaration as one flat python-constraint problem, for users to add their own constraints to."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import constraint

from ...model.errors import NotUnderstoodError
from ...model.plays import Head, Play, Shares
from ...model.position import Position
from ...model.records import Record
from ..contract.offers import Offer
from ..contract.rules import Reason, Rule
from ..search.targets import DeclarationContext, TargetDomains, target_domains
from ..search.variants import Variant, divided_slot, plan_of, variants_of, x_choice
from .api import game_of, plays
from .space import blocks_of
from .validation import Validation

_HEAD = Head._fields[1:]


class _Partial(constraint.Constraint):  # type: ignore[misc]
    """A constraint that is asked about whatever values are assigned so far, so that it prunes early."""

    def __init__(self, holds: Callable[[Mapping[str, Any]], bool]) -> None:
        self._holds = holds

    def __call__(self, variables: Any, domains: Any, assignments: Any, forwardcheck: bool = False) -> bool:
        return self._holds(assignments)


class _Reach:
    """The most that some declarations could target and share out, whatever they cost."""

    def __init__(self) -> None:
        self.candidates: dict[int, set[str]] = defaultdict(set)
        self.most: dict[int, int] = defaultdict(int)
        self.sharing: set[str] = set()
        self.total = 0

    def include(self, domains: TargetDomains, divided: int | None, total: int) -> None:
        for slot, ids in enumerate(domains.candidates):
            self.candidates[slot].update(ids)
            most = domains.bounds[slot][1]
            self.most[slot] = max(self.most[slot], min(most, total) if slot == divided else most)
        if divided is not None:
            self.sharing.update(domains.candidates[divided])
            self.total = max(self.total, total)


class _Setting(NamedTuple):
    """What follows from every choice but the targets and shares."""

    offer: Offer
    slots: int
    divided: int | None
    reach: _Reach


class _Domains:
    """Every value that each variable takes in some declaration. Only the greatest X comes from asking the cost."""

    def __init__(self, position: Position, source: int) -> None:
        self.game, self.board = game_of(position), position.board
        self.player = position.roster.index[position.priority]
        self.heads: dict[Head, _Setting] = {}
        self.reach = _Reach()
        blocks = blocks_of(plays(position, position.roster.ids[source]))
        self.most_x = max((block.head.x or 0 for block in blocks), default=0)
        for offer in self.game.offers(self.board, source, self.player):
            context = DeclarationContext(self.board, source, self.player)
            context.offer, context.alternative = offer, offer.alternative
            with suppress(NotUnderstoodError):
                for variant in () if offer.unread else variants_of(self.game, context):
                    variant.enter(context)
                    with suppress(NotUnderstoodError):
                        if context.passes(plan_of(offer).early):
                            self._add_variant(context, variant)

    def _add_variant(self, context: DeclarationContext, variant: Variant) -> None:
        roster, offer = self.board.roster, variant.offer
        for user in [None] if offer.user is None else roster.names(offer.user.find(context)):
            context.user = -1 if user is None else roster.index[user]
            for x in [None] if x_choice(context) is None else range(self.most_x + 1):
                context.x = x or 0
                slots = variant.slots_in_force(context)
                divided = divided_slot(slots)
                amount = None if divided is None else slots[divided].slot.divides
                setting = _Setting(offer, len(slots), divided, _Reach())
                self.heads[variant.head(roster.ids[context.source], user, x)] = setting
                for domains in target_domains(self.game, context, slots):
                    for reach in (self.reach, setting.reach):
                        reach.include(domains, divided, 0 if amount is None else max(amount.evaluate(context), 0))


class Declaration(constraint.Problem):  # type: ignore[misc]
    """A problem with one solution for each play of a source. `play(solution)` gives that play.

    Its variables are `action`, `face`, `ability`, `user`, `modes`, `alternative`, `additional`, `x` and `replaces`;
    `target1` (an id or None) for a first slot that takes at most one target, or else a true or false `target1:ID`
    for each candidate, and so on for each slot; and `share:ID` where something is shared out.
    """

    def __init__(self, position: Position, source: str) -> None:
        super().__init__()
        self._source = source
        self._known = known = _Domains(position, position.roster.find(source))
        for number, name in enumerate(_HEAD, 1):
            self.addVariable(name, list(dict.fromkeys(head[number] for head in known.heads)) or [None])
        self._function(lambda *values: Head(source, *values) in known.heads, _HEAD)
        self._names = [*_HEAD]
        self._slots: dict[int, dict[str, str | None]] = {}  # each variable of a slot, with the id that it asks about
        for slot in sorted(known.reach.candidates):
            self._add_slot(slot)
        self._add_shares()
        self._function(lambda *values: self._is_legal(dict(zip(self._names, values, strict=True))), self._names)

    def _function(self, holds: Callable[..., bool], names: Sequence[str]) -> None:
        self.addConstraint(constraint.FunctionConstraint(holds), list(names))

    def _setting(self, assigned: Mapping[str, Any]) -> _Setting | None:
        head: Any = (self._source, *[assigned.get(name, ...) for name in _HEAD])  # equal to a Head once it is whole
        return self._known.heads.get(head)

    def _reach(self, assigned: Mapping[str, Any]) -> _Reach:
        setting = self._setting(assigned)
        return self._known.reach if setting is None else setting.reach

    def _add_slot(self, slot: int) -> None:
        ids, stem = sorted(self._known.reach.candidates[slot]), f"target{slot + 1}"
        several = self._known.reach.most[slot] > 1
        names = self._slots[slot] = {f"{stem}:{id}": id for id in ids} if several else {stem: None}
        self.addVariables(list(names), [False, True] if several else [None, *ids])

        def within_reach(assigned: Mapping[str, Any]) -> bool:
            reach, chosen = self._reach(assigned), self._chosen(assigned, slot)
            return len(chosen) <= reach.most[slot] and reach.candidates[slot].issuperset(chosen)

        self.addConstraint(_Partial(within_reach), [*_HEAD, *names])
        self._names += names

    def _add_shares(self) -> None:
        reach = self._known.reach
        names = {f"share:{id}": id for id in sorted(reach.sharing)}
        if not names:
            return
        self.addVariables(list(names), list(range(reach.total + 1)))

        def adds_up(assigned: Mapping[str, Any]) -> bool:
            shares = [assigned[name] for name in names if name in assigned]
            spare = self._reach(assigned).total - sum(shares)
            whole = len(shares) == len(names) and any(shares) and self._setting(assigned) is not None
            return spare == 0 if whole else spare >= 0

        self.addConstraint(_Partial(adds_up), [*_HEAD, *names])
        self._names += names
        divided = {setting.divided for setting in self._known.heads.values()} - {None}
        always = all(setting.divided is not None for setting in self._known.heads.values())
        if len(divided) == 1 and (slot := divided.pop()) is not None and reach.most[slot] > 1:
            for name, id in names.items():
                self._function(partial(_shares_as_chosen, always), [f"target{slot + 1}:{id}", name])

    def _chosen(self, assigned: Mapping[str, Any], slot: int) -> tuple[str, ...]:
        return tuple([id or assigned[name] for name, id in self._slots.get(slot, {}).items() if assigned.get(name)])

    def play(self, solution: Mapping[str, Any]) -> Play:
        """Return the play that a solution stands for."""
        head = Head(self._source, *[solution[name] for name in _HEAD])
        _, slots, divided, _ = self._known.heads[head]
        targets = tuple(self._chosen(solution, slot) for slot in range(slots))
        shares: Shares = None
        if divided is not None and targets[divided]:
            shares = divided, tuple(solution.get(f"share:{id}", 0) for id in targets[divided])
        return Play.of(head, targets, shares)

    def _is_legal(self, solution: Mapping[str, Any]) -> bool:
        known, setting = self._known, self._setting(solution)
        if setting is None:
            return False
        play = self.play(solution)
        shares = Record({id: solution[f"share:{id}"] for id in known.reach.sharing if solution[f"share:{id}"]})
        keys = {key: value for key, value in play.head._asdict().items() if value is not None}
        asked = Record(keys, targets=play.targets, distribution=shares)
        return _Unexplained(known.game, known.board, known.player, setting.offer, asked).play == play


def _shares_as_chosen(always: bool, chosen: bool, share: int) -> bool:
    """Only a target gets a share, and where the slot `always` shares something out, each target gets one."""
    return chosen == (share > 0) or (chosen and not always)


class _Unexplained(Validation):
    """A judgement that spends no time on wording why a rule fails."""

    def _against(self, rule: Rule) -> list[Reason]:
        return [Reason(rule.step, rule.code, rule.citation, "")]


def problem(position: Position, source: str) -> Declaration:
    """Return a fresh `constraint.Problem` whose solutions are the plays of one source that are surely legal."""
    return Declaration(position, source)

"""A source's whole declaration as one flat python-constraint problem, for users to add their own constraints to."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import constraint

from ..model.errors import NotUnderstoodError
from ..model.plays import Head, Play, Shares
from ..model.position import Position
from ..model.records import Record
from .aiming import Declaring, aims
from .declaring import game_of
from .judging import Judgement
from .offers import Offer
from .variants import Variant, divided_slot, plan_of, variants_of, x_choice

_HEAD = Head._fields[1:]


class _Partial(constraint.Constraint):  # type: ignore[misc]
    """A constraint that is asked about whatever values are assigned so far, so that it prunes early."""

    def __init__(self, holds: Callable[[list[Any]], bool]) -> None:
        self._holds = holds

    def __call__(self, variables: Any, domains: Any, assignments: Any, forwardcheck: bool = False) -> bool:
        return self._holds([assignments[name] for name in variables if name in assignments])


class _Domains:
    """Every value that each variable takes in some declaration, found without asking what it costs."""

    def __init__(self, position: Position, source: int) -> None:
        self.game, self.board = game_of(position), position.board
        self.player = position.roster.index[position.priority]
        self.heads: dict[Head, tuple[Offer, int, int | None]] = {}  # its offer, number of slots and divided slot
        self.candidates: dict[int, set[str]] = defaultdict(set)
        self.most: dict[int, int] = defaultdict(int)
        self.sharing: set[str] = set()
        self.total = 0
        for offer in self.game.offers(self.board, source, self.player):
            context = Declaring(self.board, source, self.player)
            context.offer, context.alternative = offer, offer.alternative
            with suppress(NotUnderstoodError):
                for variant in () if offer.unread else variants_of(self.game, context):
                    variant.enter(context)
                    with suppress(NotUnderstoodError):
                        if context.passes(plan_of(offer).early):
                            self._add_variant(context, variant)

    def _add_variant(self, context: Declaring, variant: Variant) -> None:
        roster, offer = self.board.roster, variant.offer
        for user in [None] if offer.user is None else roster.names(offer.user.find(context)):
            context.user = -1 if user is None else roster.index[user]
            for x in self._xs(context, variant):
                context.x = x or 0
                slots = variant.slots_in_force(context)
                divided = divided_slot(slots)
                self.heads[variant.head(roster.ids[context.source], user, x)] = offer, len(slots), divided
                for aim in aims(self.game, context, slots):
                    for slot, ids in enumerate(aim.candidates):
                        self.candidates[slot].update(ids)
                        self.most[slot] = max(self.most[slot], aim.bounds[slot][1])
                    if divided is not None and (amount := slots[divided].slot.divides) is not None:
                        self.sharing.update(aim.candidates[divided])
                        self.total = max(self.total, amount.evaluate(context))

    def _xs(self, context: Declaring, variant: Variant) -> Sequence[int | None]:
        choice = x_choice(context)
        if choice is None:
            return [None]
        if choice.defined is None:
            return range(choice.least, self.game.spending_limit(context) + 1)
        # A defined X takes the values that single targets give it, and their sums up to what can be spent.
        context.x, values = 0, set(range(self.game.spending_limit(context) + 1))
        for aim in aims(self.game, context, variant.slots_in_force(context)):
            context.targets = tuple(map(self.board.roster.mask, aim.candidates))
            values.update(range(choice.defined.evaluate(context) + 1))
            for id in {id for ids in aim.candidates for id in ids}:
                context.targets = (self.board.roster.mask((id,)),) * len(aim.candidates)
                values.add(max(choice.defined.evaluate(context), 0))
        return sorted(values)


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
        for slot in sorted(known.candidates):
            self._add_slot(slot)
        self._add_shares()
        self._function(lambda *values: self._is_legal(dict(zip(self._names, values, strict=True))), self._names)

    def _function(self, holds: Callable[..., bool], names: Sequence[str]) -> None:
        self.addConstraint(constraint.FunctionConstraint(holds), list(names))

    def _add_slot(self, slot: int) -> None:
        ids, most = sorted(self._known.candidates[slot]), self._known.most[slot]
        names = [f"target{slot + 1}:{id}" for id in ids] if most > 1 else [f"target{slot + 1}"]
        self.addVariables(names, [False, True] if most > 1 else [None, *ids])
        if most > 1:
            self.addConstraint(_Partial(lambda chosen: sum(chosen) <= most), names)
        self._names += names

    def _add_shares(self) -> None:
        known = self._known
        names = [f"share:{id}" for id in sorted(known.sharing)]
        if not names:
            return
        self.addVariables(names, list(range(known.total + 1)))
        self.addConstraint(_Partial(lambda shares: sum(shares) <= known.total), names)
        self._names += names
        divided = {slot for _, _, slot in known.heads.values()}
        if len(divided) == 1 and (slot := divided.pop()) is not None and known.most[slot] > 1:
            for id in known.sharing:
                self._function(lambda chosen, share: chosen == (share > 0), [f"target{slot + 1}:{id}", f"share:{id}"])

    def _chosen(self, solution: Mapping[str, Any], slot: int) -> tuple[str, ...]:
        name = f"target{slot + 1}"
        if name in solution:
            return () if solution[name] is None else (solution[name],)
        return tuple(id for id in sorted(self._known.candidates.get(slot, ())) if solution[f"{name}:{id}"])

    def play(self, solution: Mapping[str, Any]) -> Play:
        """Return the play that a solution stands for."""
        head = Head(self._source, *[solution[name] for name in _HEAD])
        _, slots, divided = self._known.heads[head]
        targets = tuple(self._chosen(solution, slot) for slot in range(slots))
        shares: Shares = None
        if divided is not None and targets[divided]:
            shares = divided, tuple(solution.get(f"share:{id}", 0) for id in targets[divided])
        return Play((head, targets, shares))

    def _is_legal(self, solution: Mapping[str, Any]) -> bool:
        known = self._known
        if Head(self._source, *[solution[name] for name in _HEAD]) not in known.heads:
            return False
        play = self.play(solution)
        if any(self._chosen(solution, slot) for slot in known.candidates if slot >= len(play.targets)):
            return False
        shares = Record({id: solution[f"share:{id}"] for id in known.sharing if solution[f"share:{id}"]})
        keys = {key: value for key, value in play[0]._asdict().items() if value is not None}
        asked = Record(keys, targets=play.targets, distribution=shares)
        return Judgement(known.game, known.board, known.player, known.heads[play[0]][0], asked).play == play


def problem(position: Position, source: str) -> Declaration:
    """Return a fresh `constraint.Problem` whose solutions are the plays of one source that are surely legal."""
    return Declaration(position, source)

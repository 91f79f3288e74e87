"""The plain reference: walk the steps of a declaration by brute force.

It asks a game for its offers and rules, one whole declaration at a time. It shares no search code with the solver:
no python-constraint, no blocks, no classes, no bisection, and its own reading of every condition across targets.
"""

import operator
from itertools import combinations, combinations_with_replacement, product

from legalplay.model.context import Context
from legalplay.model.couplings import Different, Same, Total, WholeGroup
from legalplay.model.errors import NotUnderstoodError
from legalplay.model.records import Record

COMPARE = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def key(play):
    """Return a hashable form of a Play or of a mapping."""
    keys = play if isinstance(play, dict) else play.to_dict()
    return repr(sorted((name, sorted(it.items()) if isinstance(it, dict) else it) for name, it in keys.items()))


def legal_plays(position, source=None, most_x=12):
    """Return every surely legal play as a mapping. X and repeated costs are tried up to `most_x`."""
    game, board = position.rulebook, position.board
    player = board.roster.index[position.priority]
    found = []
    for index, id in enumerate(board.roster.ids):
        if source in (None, id):
            for offer in game.offers(board, index, player):
                found += [] if offer.unread else _Walk(game, board, index, player, offer, most_x).plays()
    return found


class _Walk:
    def __init__(self, game, board, source, player, offer, most_x):
        self.game, self.offer, self.most_x = game, offer, most_x
        self.ids = board.roster.ids
        self.context = Context(board, source, player)
        self.context.offer, self.context.alternative = offer, offer.alternative

    def plays(self):
        context = self.context
        for context.user, context.additional in product(self.users(), self.extras()):
            for context.modes in self.modes():
                if all(self.sure(rule.holds, context) for rule in self.offer.rules if not rule.reads):
                    yield from self.with_modes()

    def with_modes(self):
        context, choice = self.context, self.offer.x
        has_x = choice is not None and (choice.when is None or choice.when.holds(context))
        for x in range(choice.least if has_x and choice.defined is None else 0, self.most_x + 1 if has_x else 1):
            context.x = x
            slots = self.slots()
            for targets in self.targets(slots, []):
                context.targets, context.first_slot = tuple(sum(1 << i for i in slot) for slot in targets), 0
                if has_x and choice.defined is not None and max(choice.defined.evaluate(context), 0) != x:
                    continue
                if all(self.sure(rule.holds, context) for rule in self.offer.rules):
                    yield from (self.mapping(x if has_x else None, targets, it) for it in self.shares(slots, targets))

    def sure(self, question, *arguments):
        try:
            return question(*arguments)
        except NotUnderstoodError:
            return False

    def users(self):
        everyone = range(len(self.ids))
        return (
            [-1] if self.offer.user is None else [i for i in everyone if self.offer.user.select(self.context, 1 << i)]
        )

    def extras(self):
        extras = self.offer.extras
        ranges = [range((self.most_x if extra.most is None else extra.most) + 1) for extra in extras]
        return [Record({e.name: n for e, n in zip(extras, times, strict=True) if n}) for times in product(*ranges)]

    def modes(self):
        script = self.offer.script
        if not script.modes:
            return [()]
        numbers = tuple(range(1, len(script.modes) + 1))
        least, most = script.least.evaluate(self.context), script.most.evaluate(self.context)
        choose = combinations_with_replacement if script.repeatable else combinations
        picks = [pick for size in range(least, most + 1) for pick in choose(numbers, size)]
        picks = [pick for pick in picks if sum(script.modes[n - 1].weight for n in pick) <= most]
        return picks + [numbers] * (script.or_all and numbers not in picks)

    def slots(self):
        script, slots = self.offer.script, []
        for mode in (script.main, *(script.modes[n - 1] for n in self.context.modes)):
            slots += [(slot.in_force(self.context), len(slots)) for slot in mode.slots]
        return slots

    def targets(self, slots, chosen):
        if len(chosen) == len(slots):
            yield chosen
            return
        context = self.context
        slot, first = slots[len(chosen)]
        context.first_slot = first
        context.targets = tuple(sum(1 << i for i in earlier) for earlier in chosen) + (0,) * len(slots)
        fitting = [i for i in range(len(self.ids)) if self.sure(self.can_target, slot, i)]
        least = slot.least.evaluate(context)
        most = len(fitting) if slot.most is None or slot.every else slot.most.evaluate(context)
        sizes = [n for n in range(least, min(most, len(fitting)) + 1) if not slot.every or n == len(fitting)]
        others = chosen if self.offer.script.distinct_targets else [chosen[first + n] for n in slot.other_than]
        picks = [
            pick
            for size in sizes
            for pick in combinations(fitting, size)
            if not any(i in other for other in others for i in pick)
            and all(self.coupled(coupling, pick, fitting) for coupling in slot.couplings)
        ]
        for pick in picks:
            yield from self.targets(slots, [*chosen, pick])

    def can_target(self, slot, index):
        return slot.filter.select(self.context, 1 << index) and self.game.targetable(self.context, 1 << index)

    def coupled(self, coupling, pick, fitting):
        values = [self.context.value(coupling.attribute, index) for index in pick]
        match coupling:
            case Same():
                sets = [value if isinstance(value, frozenset) else {value} - {None} for value in values]
                return len(values) < 2 or bool(set(sets[0]).intersection(*sets))
            case Different():
                return len(set(values)) == len(values)
            case Total():
                return COMPARE[coupling.comparison](sum(v or 0 for v in values), coupling.limit.evaluate(self.context))
            case WholeGroup():
                return not pick or list(pick) == [
                    i for i in fitting if self.context.value(coupling.attribute, i) == values[0]
                ]
        raise AssertionError(f"the reference does not know {coupling!r}")

    def shares(self, slots, targets):
        for (slot, _), chosen in zip(slots, targets, strict=True):
            if slot.divides is not None and chosen:
                total = slot.divides.evaluate(self.context)
                splits = product(range(1, total - len(chosen) + 2), repeat=len(chosen))
                return [{self.ids[i]: n for i, n in zip(chosen, it, strict=True)} for it in splits if sum(it) == total]
        return [None]

    def mapping(self, x, targets, shares):
        context, offer = self.context, self.offer
        keys = {
            "source": self.ids[context.source],
            "action": offer.action,
            "face": offer.face,
            "ability": offer.ability,
            "user": self.ids[context.user] if offer.user else None,
            "modes": list(context.modes) or None,
            "alternative": offer.alternative,
            "additional": dict(context.additional) or None,
            "x": x,
            "replaces": list(offer.replaces) or None,
            "targets": [sorted(self.ids[i] for i in slot) for slot in targets] or None,
            "distribution": shares,
        }
        return {name: value for name, value in keys.items() if value is not None}

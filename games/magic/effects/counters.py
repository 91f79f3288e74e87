"""Effects that put, remove and move counters."""

from ....model.amounts import ONE, Amount
from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.filters import AnyOf, Bound, Filter
from ....model.records import EMPTY
from ....solver.contract.execution import Listed
from ....solver.space.subsets import Subsets
from ..events import actions
from ..events.execution import by_id
from ..events.replacements import is_substituted
from ..events.zone_changes import parts_of
from ..language.cost_parts import CrewsAs
from ..language.tags import ZONE_BATTLEFIELD
from ..state.abilities.trigger_conditions import GameEvent
from ..state.objects.board import board_of
from ..state.objects.receipts import SpentStat
from ..state.schema.keys import CHOSEN, COUNTERS
from .cards import trust_no_mention
from .execution import MagicExecution
from .flow import MOST_REPEATS
from .selections import Actor, Some, pick
from .verbs import OnObjects, Verb


class AddCounters(OnObjects, frozen=True):
    """With no `amount`, the shares are those that were declared."""

    verb = "put counters on"
    kind: str
    amount: Amount | None

    def reach(self, run: MagicExecution) -> int:
        return run.zone("battlefield") | run.zone("player") | run.zone("exile")

    def left_undone(self, run: MagicExecution) -> None:
        run.record("given counters", 0)

    def act(self, run: MagicExecution, objects: int) -> int:
        groups: dict[int, int] = {}
        exiled = objects & run.bound.get("exiled", 0)
        for index in members(objects & ~run.departed(objects & ~exiled) | (exiled and parts_of(run, exiled))):
            with run.singling_out(self.objects, index):
                count = run.shares[run.position.roster.ids[index]] if self.amount is None else self.amount.evaluate(run)
            groups[count] = groups.get(count, 0) | 1 << index
        outer = run.actor
        run.actor = run.controller if self.objects == Actor() else outer  # a player who "gets" them does not put them
        for count in sorted(groups):
            if count > 0:
                run.record("given counters", actions.add_counters(run, groups[count], self.kind, count))
        run.actor = outer
        return objects

    def __str__(self) -> str:
        number = "the declared" if self.amount is None else self.amount
        return f"put {number} {self.kind} counter{'s' * (number != ONE)} on [{self.objects}]"


class RemoveCounters(OnObjects, frozen=True):
    """With no `amount`, all of them. With no `kind`, any. With `onto`, they are moved there (122.5)."""

    verb = "remove counters from"
    kind: str
    amount: Amount | None
    onto: Filter | None = None
    up_to: bool = False
    least: int = 0  # with `up_to`

    def reach(self, run: MagicExecution) -> int:
        return run.board.everything

    def possible(self, run: MagicExecution) -> bool:
        wanted = 1 if self.amount is None or self.up_to else self.amount.evaluate(run)
        return bool(self._holding(run, wanted))

    def left_undone(self, run: MagicExecution) -> None:
        run.bound["counters removed"] = 0

    def pick(self, run: MagicExecution) -> int:
        self.left_undone(run)
        within = self._holding(run, 1) if isinstance(self.objects, Some) else self.reach(run)
        return pick(run, self.objects, within, self.verb)

    def _holding(self, run: MagicExecution, least: int) -> int:
        among = self.objects.among if isinstance(self.objects, Some) else self.objects
        return mask_of(index for index in members(among.find(run)) if sum(self._held(run, index).values()) >= least)

    def _held(self, run: MagicExecution, index: int) -> dict[str, int]:
        counters = run.position.pieces[index].state.get(COUNTERS, EMPTY)
        return {kind: counters[kind] for kind in sorted(counters) if counters[kind] and self.kind in ("", kind)}

    def act(self, run: MagicExecution, objects: int) -> int:
        onto = 0 if self.onto is None else pick(run, self.onto, run.zone("battlefield"), self.verb)
        total = 0
        for index in members(objects) if onto or self.onto is None else ():
            for kind, count in self._chosen(run, index).items():
                removed = actions.remove_counters(run, 1 << index, kind, count)
                total += removed
                if onto and removed:
                    actions.add_counters(run, onto, kind, removed)
        run.count(total)
        run.bound["counters removed"] = total
        return objects

    def _chosen(self, run: MagicExecution, index: int) -> dict[str, int]:
        held = self._held(run, index)
        count = sum(held.values()) if self.amount is None else min(self.amount.evaluate(run), sum(held.values()))
        if self.up_to:
            count = run.choose(
                run.actor, "number", "Remove how many counters?", Listed(range(count, min(self.least, count) - 1, -1))
            )
        if len(held) == 1 or count == sum(held.values()):
            return {kind: min(count, there) for kind, there in held.items()}
        chosen = dict.fromkeys(held, 0)
        for _ in range(count):
            kinds = Listed([kind for kind in held if chosen[kind] < held[kind]])
            chosen[run.choose(run.actor, "counter", "Remove which kind of counter?", kinds)] += 1
        return chosen

    def __str__(self) -> str:
        number = f"{'up to ' * self.up_to}{'all' if self.amount is None else self.amount}"
        onto = "" if self.onto is None else f" and put them on [{self.onto}]"
        return f"remove {number} {self.kind or 'of the'} counters from [{self.objects}]{onto}"


class MoveEachKind(OnObjects, frozen=True):
    """Moves one counter of each kind `onto` an object, leaving out the kinds that are on the `lacking` one."""

    verb = "move a counter of each kind from"

    onto: Filter
    lacking: Filter = AnyOf(())

    def act(self, run: MagicExecution, objects: int) -> int:
        def kinds(holders: int) -> set[str]:
            return {kind for index in members(holders) for kind in run.value(COUNTERS, index) or ()}

        for kind in sorted(kinds(objects) - kinds(self.lacking.find(run))):
            RemoveCounters(self.objects, kind, ONE, self.onto).act(run, objects)
        return objects

    def __str__(self) -> str:
        return f"move a counter of each kind not on [{self.lacking}] from {self.objects} onto {self.onto}"


class PaidOnEntering(Amount, frozen=True):
    def evaluate(self, context: Context) -> int:
        paid = (context.value(CHOSEN, context.source) or EMPTY).get("paid")
        if paid is None and context.having(ZONE_BATTLEFIELD, 1 << context.source):
            raise NotUnderstoodError(f"{self}, which the position does not give")
        return int(paid) if str(paid).isdecimal() else 0

    def __str__(self) -> str:
        return "what was paid as this card entered"


class DoubleCounters(OnObjects, frozen=True):
    """With no `kind`, every kind."""

    verb = "double the counters on"
    kind: str = ""

    def reach(self, run: MagicExecution) -> int:
        return run.zone("battlefield") | run.zone("player")

    def act(self, run: MagicExecution, objects: int) -> int:
        for index in members(objects):
            for kind, count in sorted(run.position.pieces[index].state.get(COUNTERS, EMPTY).items()):
                if count and self.kind in ("", kind):
                    actions.add_counters(run, 1 << index, kind, count)
        return objects


class Proliferate(Verb, frozen=True):
    """701.34. By default nothing is chosen, since counters can harm as well as help."""

    def perform(self, run: MagicExecution) -> None:
        if is_substituted(run, GameEvent("proliferate", -1, run.actor)):
            return
        position = run.position
        run.record("given counters", 0)
        held = {
            position.roster.ids[index]: kinds
            for index in members(run.zone("battlefield") | run.zone("player"))
            if (kinds := [kind for kind, count in position.pieces[index].state.get(COUNTERS, EMPTY).items() if count])
        }
        options = Subsets(tuple(sorted(held)), range(len(held) + 1))
        for id in run.choose(run.actor, "proliferate", "Which get another counter of each kind they have?", options):
            for kind in sorted(held[id]):
                run.record("given counters", actions.add_counters(run, 1 << position.roster.index[id], kind, 1))
        actions.announce(run, "proliferate", player=run.actor)

    def __str__(self) -> str:
        return "proliferate"


class PayAny(Verb, frozen=True):
    """Pays as much "energy" or "life" as the player likes, from `least` up. By default, the least."""

    what: str
    least: int = 0

    def _held(self, run: MagicExecution) -> int:
        return max(run.value("life" if self.what == "life" else f"counter:{self.what}", run.actor) or 0, 0)

    def possible(self, run: MagicExecution) -> bool:
        return self._held(run) >= self.least

    def perform(self, run: MagicExecution) -> None:
        trust_no_mention(run, "pay life")
        amounts = Listed(range(min(self.least, self._held(run)), self._held(run) + 1))
        paid = run.bound["the amount paid"] = run.choose(run.actor, "number", f"Pay how much {self.what}?", amounts)
        run.count(paid)
        if self.what == "life":
            actions.lose_life(run, run.actor, paid)
            if paid:
                actions.announce(run, "pay_life", player=run.actor, amount=paid)
        else:
            actions.remove_counters(run, 1 << run.actor, self.what, paid)

    def left_undone(self, run: MagicExecution) -> None:
        run.bound["the amount paid"] = 0
        run.count(0)

    def __str__(self) -> str:
        return f"pay {self.least} or more {self.what}"


class CopyCounters(OnObjects, frozen=True):
    """Puts as many counters of each kind as an object has, or last had (122.8)."""

    verb = "put counters on"
    like: Filter

    def act(self, run: MagicExecution, objects: int) -> int:
        for model in members(self.like.find(run)):
            for kind, count in sorted((run.value(COUNTERS, model) or EMPTY).items()):
                actions.add_counters(run, objects, kind, count)
        return objects

    def __str__(self) -> str:
        return f"put the counters of [{self.like}] on [{self.objects}]"


class StationPower(Amount, frozen=True):
    """What the creature that was tapped to station a permanent counts for (702.184c)."""

    power: SpentStat

    def evaluate(self, context: Context) -> int:
        rules = [(rule, at) for rule, at in board_of(context).statics(CrewsAs) if "station" in rule.keywords]
        tapped = Bound(self.power.participle).find(context) if rules else 0
        if rules and tapped & ~context.board.tags.get(ZONE_BATTLEFIELD, 0):
            raise NotUnderstoodError("what a creature that has left counts for to station")
        applying = [rule for rule, at in rules if rule.objects.select(at, tapped)]
        statistic = "toughness" if any(rule.by_toughness for rule in applying) else "power"
        return SpentStat(statistic, self.power.participle).evaluate(context) + sum(rule.more for rule in applying)

    def __str__(self) -> str:
        return str(self.power)


class AdjustCounters(OnObjects, frozen=True):
    """Makes one of some `changes` to the number of each kind of counter that an object has, or of one `kind`."""

    verb = "adjust the counters on"
    changes: tuple[int, ...] = (1,)
    kind: str = ""

    def reach(self, run: MagicExecution) -> int:
        return run.zone("battlefield") | run.zone("player") | run.zone("exile")

    def act(self, run: MagicExecution, objects: int) -> int:
        for index in by_id(run.position, objects):
            for kind, count in sorted(run.position.pieces[index].state.get(COUNTERS, EMPTY).items()):
                if count and self.kind in ("", kind):
                    prompt = f"Change the {kind} counters on {run.labels(1 << index)} by how many?"
                    if change := run.choose(run.actor, "number", prompt, Listed(self.changes)):
                        (actions.add_counters if change > 0 else actions.remove_counters)(run, 1 << index, kind, 1)
        return objects

    def __str__(self) -> str:
        kinds = f"the {self.kind} counters" if self.kind else "each kind of counter"
        return f"change {kinds} on [{self.objects}] by {' or '.join(map(str, self.changes))}"


class Distribute(Verb, frozen=True):
    """Shares counters among objects that are not targets. The player places them one at a time."""

    objects: Filter
    kind: str
    amount: Amount

    def perform(self, run: MagicExecution) -> None:
        among, count = self.objects.find(run), self.amount.evaluate(run)
        if count > MOST_REPEATS:
            raise NotUnderstoodError(f"sharing out {count:,} counters")
        prompt = f"Which gets a {self.kind} counter?"
        chosen = [run.choose_objects(run.actor, "choose", prompt, among, 1, 1) for _ in range(count) if among]
        for one in dict.fromkeys(chosen):
            actions.add_counters(run, one, self.kind, chosen.count(one))

    def __str__(self) -> str:
        return f"share {self.amount} {self.kind} counters among [{self.objects}]"

"""Instructions that change a Ninja's status, coins or place."""

from ....model.amounts import ONE, ZERO, Amount
from ....model.bits import members
from ....model.context import Context
from ....model.effects import Effect
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter
from ....model.records import Record
from ....solver.contract.execution import Listed
from ....solver.turn.spaces import Step
from ..events.actions import NarutoExecution
from ..events.swapping import swap_places, swap_teams
from ..language.facts import DUE_AMOUNT, Coins, coins_of_kind
from ..language.filters import BATTLEFIELD, IN_PLAY, INJURED, NINJA, Among, TeamOf
from ..language.tags import PLACE_BACK
from ..language.vocabulary import FOR_GOOD
from ..state.formations import FormationSpace
from ..state.keys import CHANGES
from ..state.teams import organized
from .choosing import can_pick, has_pick
from .flow import Instruction

SHARER = "recipient"


def affected_ninjas(run: NarutoExecution, objects: Filter) -> int:
    return run.affected(NINJA.select(run, IN_PLAY.select(run, objects.find(run))))


class Damage(Instruction, frozen=True):
    objects: Filter
    amount: Amount

    def act(self, run: NarutoExecution) -> int:
        return run.damage(affected_ninjas(run, self.objects), self.amount.evaluate(run))

    def __str__(self) -> str:
        return f"give {self.amount} Damage to [{self.objects}]"


class AdjustDamage(Instruction, frozen=True):
    """Change how much Damage a Ninja, or how many cards a player, is about to receive."""

    to: Amount

    def act(self, run: NarutoExecution) -> int:
        run.bind(DUE_AMOUNT, max(self.to.evaluate(run), 0))
        return True

    def __str__(self) -> str:
        return f"the amount becomes {self.to}"


class SetStatus(Instruction, frozen=True):
    """Injure or heal. A Ninja that already has the status is not affected."""

    objects: Filter
    injured: bool

    def act(self, run: NarutoExecution) -> int:
        ninjas = affected_ninjas(run, self.objects)
        hurt = INJURED.select(run, ninjas)
        changed = run.set_status(ninjas & ~hurt if self.injured else hurt, self.injured)
        run.bind("#that many", changed.bit_count())
        return changed

    def __str__(self) -> str:
        return f"{'injure' if self.injured else 'heal'} [{self.objects}]"


class StandBy(Instruction, frozen=True):
    """Ninjas leave the Battlefield, if they are on it, and their Teams unless they go `together`."""

    objects: Filter
    together: bool = False

    def act(self, run: NarutoExecution) -> int:
        ninjas = affected_ninjas(run, self.objects)
        ninjas = run.unprotected("withdrawn", ninjas)
        for index in run.by_id(ninjas):
            run.withdraw(index, self.together)
        return ninjas

    def __str__(self) -> str:
        return f"[{self.objects}] {'stays in' if self.together else 'leaves'} its Team and stands by"


class ChangeHead(Instruction, frozen=True):
    """In each Team a Back Ninja, of the acting player's choice, changes places with the Head Ninja."""

    objects: Filter

    def act(self, run: NarutoExecution) -> int:
        changed = 0
        for team in run.teams(BATTLEFIELD.select(run, affected_ninjas(run, self.objects))):
            backs = run.having(PLACE_BACK, team)
            for index in run.by_id(run.choose_objects(run.actor, "objects", "Choose the new Head Ninja", backs, 1, 1)):
                changed |= run.join(index, index, head=True)
        return changed

    def __str__(self) -> str:
        return f"change the Head Ninja of [{self.objects}]"


class SwapPlaces(Instruction, frozen=True):
    """Two Ninjas or two Teams of one player change places, or more of one Team are put in any order."""

    objects: Filter

    def act(self, run: NarutoExecution) -> int:
        ninjas = affected_ninjas(run, self.objects)
        if ninjas.bit_count() < 2 or len({run.value("controller", index) for index in members(ninjas)}) > 1:
            return 0
        if len(run.teams(ninjas)) > 1 and run.unprotected("withdrawn", ninjas) != ninjas:
            return 0
        if not run.can_reposition(ninjas):
            return 0
        if ninjas.bit_count() == 2:
            swap_places(run, *run.by_id(ninjas))
            return ninjas
        teams = run.teams(ninjas)
        if len(teams) == 2 and TeamOf(Among(ninjas)).find(run) == ninjas:
            swap_teams(run, *teams)
            return ninjas
        if teams[1:]:
            raise NotUnderstoodError("more than two Ninjas of different Teams changing places")
        left = ninjas
        while left.bit_count() > 1:
            first = run.board.in_order(left)[0]
            chosen = run.choose_objects(run.actor, "objects", "Who stands next, from the front?", left, 1, 1)
            if chosen != 1 << first:
                swap_places(run, first, members(chosen)[0])
            left &= ~chosen
        return ninjas

    def __str__(self) -> str:
        return f"[{self.objects}] change places"


class PlaceCoins(Instruction, frozen=True):
    """A card gets no more once it has the `most` that this source may give it. Each of those leaves it a mark."""

    objects: Filter
    kind: str
    count: Amount = ONE
    most: int | None = None

    def act(self, run: NarutoExecution) -> int:
        objects = run.affected(IN_PLAY.select(run, self.objects.find(run)))
        count = max(self.count.evaluate(run), 0)
        for index in run.by_id(objects):
            run.add_coins(index, self.kind, count if self.most is None else self._allowed(run, index, count, self.most))
        return objects

    def _allowed(self, run: NarutoExecution, index: int, count: int, most: int) -> int:
        words = f"has a {self.kind} coin from {run.name_of(run.source)}"
        mark, marks = (
            Record(how="gain", what="mark", value=words, during=FOR_GOOD),
            run.position.pieces[index].state.get(CHANGES, ()),
        )
        held = min(marks.count(mark), Coins(self.kind, Among(1 << index)).evaluate(run))
        count = min(count, most - held)
        run.change(index, {CHANGES: (*(other for other in marks if other != mark), *[mark] * (held + count))})
        return count

    def __str__(self) -> str:
        return (
            f"place {self.count} {self.kind} coins on [{self.objects}]{f', up to {self.most} in all' * bool(self.most)}"
        )


class RemoveCoins(Instruction, frozen=True):
    """Take coins from each of the objects: `count` of them, or all for None. With `or_fewer`, the player says."""

    objects: Filter
    kind: str
    count: Amount | None = ONE
    or_fewer: bool = False

    def act(self, run: NarutoExecution) -> int:
        removed = sum(self._take(run, index) for index in run.by_id(run.affected(self.objects.find(run))))
        run.bind("#coins removed", removed)
        run.bind("#that many", removed)
        return removed

    def possible(self, run: NarutoExecution) -> bool:
        if has_pick(self):
            return can_pick(run, self)
        return self.or_fewer or Coins(self.kind, self.objects).evaluate(run) >= (self.count or ZERO).evaluate(run)

    def _take(self, run: NarutoExecution, index: int) -> int:
        coins = coins_of_kind(run.value("coins", index), self.kind)
        present = sum(coins.values())
        wanted = present if self.count is None else max(self.count.evaluate(run), 0)
        run.fell_short |= wanted > present and not self.or_fewer
        left = total = min(wanted, present)
        if self.or_fewer:
            left = total = run.choose(run.actor, "number", "Remove how many coins?", Listed(range(total, -1, -1)))
        for kind, count in coins.items():
            present -= count
            counts = range(min(left, count), max(left - present, 0) - 1, -1)
            taken = run.choose(run.actor, "number", f"Remove how many {kind} coins?", Listed(counts))
            run.add_coins(index, kind, -taken)
            left -= taken
        return total

    def __str__(self) -> str:
        return f"remove {'up to ' * self.or_fewer}{self.count or 'all'} {self.kind} coins from [{self.objects}]"


class Share(Amount, frozen=True):
    """What the recipient gets of an amount that was shared out when the play was declared."""

    def evaluate(self, context: Context) -> int:
        return sum(context.shares.get(id, 0) for id in context.board.roster.names(context.bound[SHARER]))

    def __str__(self) -> str:
        return "its share of"


class ShareOut(Instruction, frozen=True):
    """Share out an amount that is known only on resolution, then carry out an effect for each recipient."""

    among: Filter
    total: Amount
    effect: Effect

    def act(self, run: NarutoExecution) -> int:
        recipients, left = run.by_id(self.among.find(run)), max(self.total.evaluate(run), 0)
        shares = {}
        for index in recipients:
            options = (left,) if index == recipients[-1] else range(left, -1, -1)
            shares[index] = run.choose(run.actor, "number", f"How much for {run.board.label(index)}?", Listed(options))
            left -= shares[index]
        run.shares = run.shares.merged({run.position.roster.ids[index]: share for index, share in shares.items()})
        for index in filter(shares.get, recipients):
            run.bind(SHARER, 1 << index)
            self.effect.perform(run)
        return bool(recipients)

    def __str__(self) -> str:
        return f"share {self.total} among [{self.among}]: ({self.effect})"


class Organize(Instruction, frozen=True):
    """The acting player regroups some Stand-By Ninjas, by default their own.

    A Ninja takes teammates until it is itself the answer.
    """

    ninjas: Filter | None = None
    most: int | None = None  # in a Team

    def act(self, run: NarutoExecution) -> int:
        if self.ninjas is None:
            self._regroup(run, run.position.players[run.actor], -1)
            return True
        ninjas = affected_ninjas(run, self.ninjas)
        for player in run.position.players:
            if own := run.having(f"controller:{player}", ninjas):
                self._regroup(run, player, own)
        return ninjas

    def _regroup(self, run: NarutoExecution, player: str, ninjas: int) -> None:
        space = FormationSpace(run.position, player, ninjas, self.most)
        if space.unknown:
            raise NotUnderstoodError(next(iter(space.unknown.values())))
        step = space.first_step()
        while isinstance(step, Step):
            options = Listed([mate or step.subject for mate in step.options])
            mate = run.choose(
                run.actor, "teammate", f"Who else joins {step.subject}'s Team? Name it for nobody", options
            )
            step = step.after(None if mate == step.subject else mate)
        run.position = organized(run.position, player, step.teams)
        run.fire("organizes", run.position.roster.mask((player,)))
        run.report("organize", run.actor, f"organizes Teams: {'; '.join(map(', '.join, step.teams)) or 'none'}")

    def __str__(self) -> str:
        whom, size = "" if self.ninjas is None else f"[{self.ninjas}] into ", f" of up to {self.most}" * bool(self.most)
        return f"organize {whom}Teams{size}"

"""Choosing several Teams, making a Team, rearranging one, and taking a Ninja back to the one that it left."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, cast

from ....model import edits
from ....model.amounts import ONE, Amount
from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.couplings import BROKEN, Coupling, WholeGroup
from ....model.filters import Filter
from ....model.records import Record
from ..events.actions import NarutoExecution
from ..language.battles import READS_FORMER_TEAMS
from ..language.filters import BATTLEFIELD, Among, TeamOf
from ..language.tags import ZONE_PLAY
from ..state.keys import FORMER_TEAM
from ..state.teams import organized
from .choosing import PickTeam
from .flow import Instruction
from .ninjas import SwapPlaces, affected_ninjas


class FormTeam(Instruction, frozen=True):
    """Each player's Ninjas among some leave their Teams and stand by as one new Team."""

    objects: Filter

    def act(self, run: NarutoExecution) -> int:
        ninjas = run.unprotected("withdrawn", affected_ninjas(run, self.objects))
        for index in run.by_id(ninjas):
            run.withdraw(index)
        for player in run.position.players:
            team = run.position.roster.names(run.having(f"controller:{player}", ninjas))
            run.position = organized(run.position, player, [team])
        return ninjas

    def __str__(self) -> str:
        return f"[{self.objects}] form a new Team"


class Rejoin(Instruction, frozen=True):
    """Ninjas go back to the Teams that an effect took them from: to their old `places`, or else to the back.

    One whose old teammates have all gone stands by in the Village of the player who controlled it.
    """

    reads: ClassVar[str] = READS_FORMER_TEAMS
    objects: Filter
    places: bool = False

    def act(self, run: NarutoExecution) -> int:
        returned = 0
        for index in run.by_id(affected_ninjas(run, self.objects)):
            if former := run.position.pieces[index].state.get(FORMER_TEAM):
                returned |= self._return(run, index, former)
                run.change(index, {FORMER_TEAM: None})
        return returned

    def _return(self, run: NarutoExecution, index: int, former: Record) -> int:
        roster, ahead, behind = run.position.roster, former.get("ahead", ()), former.get("behind", ())
        mates = run.having(f"controller:{former['controller']}", run.having(ZONE_PLAY, roster.mask(ahead + behind)))
        # A teammate that has not been moved shows best where the Team is.
        settled = sorted(run.board.in_order(mates), key=lambda one: FORMER_TEAM in run.position.pieces[one].state)
        if not settled:
            return run.send(1 << index, "village", roster.index[former["controller"]])
        joined = run.join(index, settled[0], head=False)
        if joined and self.places:
            for mate in run.board.in_order(TeamOf(Among(joined)).select(run, mates & roster.mask(behind))):
                piece = run.position.pieces[mate]
                run.position = edits.place(run.position, piece, piece.zone, piece.controller, piece.state)
        return joined

    def __str__(self) -> str:
        return f"return [{self.objects}] to its former Team{' and place' * self.places}"


class Rearrange(Instruction, frozen=True):
    """The acting player orders each of some Teams on the Battlefield anew or, with `heads`, only says who leads it."""

    objects: Filter
    heads: bool = False

    def act(self, run: NarutoExecution) -> int:
        ninjas = BATTLEFIELD.select(run, affected_ninjas(run, self.objects))
        for team in run.teams(ninjas):
            if self.heads:
                head = members(run.choose_objects(run.actor, "objects", "Choose the Head Ninja", team, 1, 1))[0]
                run.join(head, head, head=True)
            else:
                SwapPlaces(Among(team)).act(run)
        return ninjas

    def __str__(self) -> str:
        return f"choose {'the Head Ninja' if self.heads else 'new positions'} in each Team of [{self.objects}]"


class WholeTeams(WholeGroup, frozen=True):
    """From `least` to `most` Teams, each with all its Ninjas. The state has the Teams begun, and what each lacks."""

    least: Amount = ONE
    most: Amount | None = None

    def start(self, context: Context, values: Sequence[Any]) -> Hashable:
        most = len(values) if self.most is None else self.most.evaluate(context)
        return self.least.evaluate(context), most, frozenset(), frozenset(Counter(values).items())

    def add(self, state: Any, value: Any, times: int) -> Hashable:
        least, most, begun, lacking = state
        left = dict(lacking)
        left[value] = left.get(value, 0) - times
        return BROKEN if len(begun | {value}) > most else (least, most, begun | {value}, frozenset(left.items()))

    def accepts(self, state: Any) -> bool:
        least, _, begun, lacking = state
        return len(begun) >= least and not any(count for team, count in lacking if team in begun)

    def __str__(self) -> str:
        return f"making up {_so_many(self.least, self.most)} whole Teams"


def _so_many(least: Amount, most: Amount | None) -> str:
    return str(least) if least == most else f"{least} or more" if most is None else f"{least} to {most}"


class PickTeams(PickTeam, frozen=True):
    """The Ninjas of several Teams. `most` is None for any number."""

    least: Amount = ONE
    most: Amount | None = None

    @property
    def coupling(self) -> Coupling:
        return WholeTeams("team", self.least, self.most)

    def select(self, context: Context, within: int) -> int:
        run = cast(NarutoExecution, context)
        teams = run.teams(self.among.find(run))
        heads = mask_of(run.board.in_order(team)[0] for team in teams)
        least, most = (len(teams) if one is None else max(one.evaluate(run), 0) for one in (self.least, self.most))
        run.fell_short |= len(teams) < least
        chosen = run.choose_objects(run.actor, "team", f"Choose {self}", heads, least, most)
        return within & sum(team for team in teams if team & chosen)

    def __str__(self) -> str:
        return f"{_so_many(self.least, self.most)} Teams of [{self.among}]"

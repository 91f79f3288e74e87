"""Effects that players follow one after another, or that bind a player's next turn."""

from .....model.bits import members
from .....model.effects import Effect
from .....model.errors import NotUnderstoodError
from .....model.filters import Bound, Filter
from .....solver.contract.execution import Listed
from ...state.schema.keys import SCHEDULED
from ...state.timeline.schedule import skips_next
from ..execution import MagicExecution
from ..flow import ByPlayers
from ..selections import Actor
from ..turns import Schedule
from ..verbs import Verb

SPEAKER = Bound("the controller of the effect")
FRIENDS, FOES = Bound("each friend"), Bound("each foe")


class InTurn(ByPlayers, frozen=True):
    """Each player finishes before the next begins. The controller is first with `from_you`, and otherwise last."""

    def perform(self, run: MagicExecution) -> None:
        outer, first, found, doers = run.actor, run.controller + (not self.from_you), self.players.find(run), 0
        order = sorted(members(found), key=lambda player: (player - first) % len(run.position.players))
        for run.actor in order:
            run.bound["that player"] = 1 << run.actor
            self.effect.perform(run)
            doers |= bool(run.bound.pop("did", False)) << run.actor
        run.actor = outer
        run.bound |= {"doers": doers, "others": found & ~doers}

    def __str__(self) -> str:
        return f"[{self.players}], in turn, starting {'with' if self.from_you else 'after'} you: ({self.effect})"


class ForTheirNextTurn(Verb, frozen=True):
    """Lays down a rule, which matters only in its player's own turn, as if each of some players controlled it."""

    players: Filter
    rule: Effect

    def perform(self, run: MagicExecution) -> None:
        outer = run.actor, run.controller
        run.bind(SPEAKER.name, 1 << run.controller)
        for player in run.in_turn_order(self.players.find(run)):
            if run.position.roster.ids[player] == run.position.active:
                raise NotUnderstoodError("a rule for the next turn of the player whose turn it is")
            run.actor = run.controller = player
            self.rule.perform(run)
        run.actor, run.controller = outer

    def __str__(self) -> str:
        return f"with [{self.players}] as you: ({self.rule})"


class SkipThisTurn(Verb, frozen=True):
    """The acting player skips a step or phase of this turn. It is still to come in the steps `before`."""

    what: str
    before: tuple[str, ...]

    def perform(self, run: MagicExecution) -> None:
        is_past = self.what == "draw step" and run.position.phase not in self.before  # only combat can come again
        if run.position.roster.ids[run.actor] != run.position.active or is_past:
            return
        if run.position.phase not in self.before or skips_next(self.what) in (run.value(SCHEDULED, run.actor) or ()):
            raise NotUnderstoodError(f"whether this turn has another {self.what} to skip")
        Schedule(skips_next(self.what), Actor()).perform(run)

    def __str__(self) -> str:
        return f"skip the next {self.what} of this turn"


class ChooseSides(Verb, frozen=True):
    """The acting player calls each player, themself too, a friend or a foe. By default only they are a friend."""

    def perform(self, run: MagicExecution) -> None:
        run.bound |= {FRIENDS.name: 0, FOES.name: 0}
        for player in run.in_turn_order(run.zone("player")):
            name, words = run.position.roster.ids[player], ("friend", "foe")[:: 1 if player == run.actor else -1]
            side = run.choose(run.actor, "side", f"Is {name} a friend or a foe?", Listed(words))
            run.record((FRIENDS if side == "friend" else FOES).name, 1 << player)
            run.report("choose", f"calls {name} a {side}")

    def __str__(self) -> str:
        return "call each player a friend or a foe"

"""Effects that divide a group of objects, or vote among them."""

from .....model.amounts import Arithmetic, Count, Number
from .....model.bits import members
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.filters import ANYTHING, Belonging, Bound, Candidate, Filter, all_of
from ...events import actions
from ...language.nouns import PLAYERS
from ...state.objects.measures import Greatest
from ..cards import trust_no_mention
from ..choosing import PILE, Choose, ChoosePile
from ..execution import MagicExecution
from ..flow import ByPlayers
from ..moving import Discard, Sacrifice
from ..selections import REST, Actor, Selection, Some
from ..verbs import Verb, in_order

MOST_VOTES = Bound("those with the most votes")


class ChosenPile(Selection, frozen=True):
    """The objects of a `kind` in whichever pile one of the `choosers` takes. The acting player says which of them."""

    choosers: Filter
    kind: Filter = ANYTHING

    def select(self, context: Context, within: int) -> int:
        raise NotUnderstoodError(f"which objects are {self}")

    def pick(self, run: MagicExecution, within: int, kind: str) -> int:
        outer, choosers = run.actor, self.choosers.select(run, run.zone("player"))
        if not choosers:
            return 0
        run.actor = run.choose_objects(outer, "player", "Who chooses a pile?", choosers, 1, 1).bit_length() - 1
        ChoosePile().perform(run)
        run.actor = outer
        return self.kind.select(run, PILE.find(run) & within)

    def __str__(self) -> str:
        return f"[{self.kind}] in the pile that [{self.choosers}] chooses"


class VoteAmong(Verb, frozen=True):
    """Each player votes for one of some objects, starting with the acting one (701.38)."""

    among: Filter

    def perform(self, run: MagicExecution) -> None:
        trust_no_mention(run, "vote", "voting")
        outer, seats, among, votes = run.actor, len(run.position.players), self.among.find(run), []
        voters = sorted(members(run.zone("player") if among else 0), key=lambda player: (player - outer) % seats)
        for run.actor in voters:
            votes.append(run.choose_objects(run.actor, "vote", str(self), among, 1, 1))
            run.report("vote", f"votes for {run.labels(votes[-1])}")
        run.actor, most = outer, max(map(votes.count, votes), default=0)
        run.bound[MOST_VOTES.name] = sum({each for each in votes if votes.count(each) == most})
        actions.announce(run, "vote", player=outer)

    def __str__(self) -> str:
        return f"each player votes for one of [{self.among}]"


class EvenOut(Verb, frozen=True):
    """Each player keeps as many of some `objects` as the one who has fewest, and sacrifices or discards the rest."""

    objects: Filter
    discards: bool = False

    def perform(self, run: MagicExecution) -> None:
        own = all_of(self.objects, Belonging("controller", Actor()))
        fewest = Greatest(PLAYERS, Count(all_of(self.objects, Belonging("controller", Candidate()))), least=True)
        kept = Number(fewest.evaluate(run))
        excess = Arithmetic("difference", (Count(own), kept))
        keeping = in_order(Choose(Some(own, kept, kept)), Sacrifice(REST))
        ByPlayers(PLAYERS, Discard(Some(own, excess, excess)) if self.discards else keeping).perform(run)

    def __str__(self) -> str:
        verb = "discards" if self.discards else "sacrifices"
        return f"each player {verb} [{self.objects}] down to the fewest that any player has"

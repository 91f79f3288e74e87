"""Objects that are chosen while an effect resolves, or while a cost is paid."""

from typing import cast

from msgspec.structs import replace

from ....model.amounts import ONE, ZERO, Amount
from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.couplings import Coupling, WholeGroup
from ....model.expressions import Expression, walk
from ....model.filters import ANYTHING, Filter
from ....solver.contract.execution import Listed
from ..events.actions import NarutoExecution
from ..language.filters import ACTOR, Among, DeckEnd, Sharing
from ..language.likeness import MostAlike, MostUnlike, values_held

PILES = ("first pile", "second pile")


class Pick(Filter, frozen=True):
    """Some of the objects, chosen by the acting player or by chance. `most` is None for any number."""

    among: Filter
    least: Amount = ONE
    most: Amount | None = ONE
    random: bool = False

    def select(self, context: Context, within: int) -> int:
        run = cast(NarutoExecution, context)
        if run.answers:
            return within & run.answers.pop(0)
        among, least = self.among.find(run), max(self.least.evaluate(run), 0)
        most = among.bit_count() if self.most is None else max(self.most.evaluate(run), 0)
        if among.bit_count() < least:
            run.fell_short = True
        kind = "chance" if self.random else "objects"
        return within & run.choose_objects(run.actor, kind, f"Choose {self}", among, least, most)

    def __str__(self) -> str:
        most = "any number" if self.most is None else self.most
        number = self.least if self.least == most else f"{self.least} to {most}"
        return f"{number} of [{self.among}], chosen by {'chance' if self.random else ACTOR}"


class PickWithin(Pick, frozen=True):
    """Cards whose Entrance costs add up to a `limit` at most. They are chosen one at a time."""

    limit: Amount = ZERO

    def select(self, context: Context, within: int) -> int:
        run = cast(NarutoExecution, context)
        costs = {index: run.value("entrance", index) for index in members(self.among.find(run))}
        left, chosen = self.limit.evaluate(run), 0
        for _ in range(len(costs) if self.most is None else self.most.evaluate(run)):
            cheap = mask_of(index for index, cost in costs.items() if cost is not None and cost <= left) & ~chosen
            one = run.choose_objects(run.actor, "objects", f"Choose the next of {self}", cheap, 0, 1)
            if not one:
                break
            chosen, left = chosen | one, left - costs[members(one)[0]]
        return within & chosen

    def __str__(self) -> str:
        return f"{Pick.__str__(self)}, with a total Entrance cost of {self.limit} or less"


class PickUnlike(Pick, frozen=True):
    """Cards with different names. They are chosen one at a time."""

    def select(self, context: Context, within: int) -> int:
        run = cast(NarutoExecution, context)
        left, least, chosen = self.among.find(run), self.least.evaluate(run), 0
        for number in range(left.bit_count() if self.most is None else self.most.evaluate(run)):
            one = run.choose_objects(run.actor, "objects", f"Choose the next of {self}", left, int(number < least), 1)
            if not one:
                break
            chosen, left = chosen | one, left & ~one & ~Sharing("name", Among(one)).select(run, left)
        run.fell_short |= chosen.bit_count() < least
        return within & chosen

    def __str__(self) -> str:
        return f"{Pick.__str__(self)}, with different names"


class PickAlike(Pick, frozen=True):
    """Cards with one `attribute` in common or, if not `alike`, each with its own. They are chosen one at a time."""

    attribute: str = ""
    alike: bool = True

    def most_together(self, context: Context, cards: int) -> int:
        return (MostAlike if self.alike else MostUnlike)(self.attribute, Among(cards)).evaluate(context)

    def _can_complete(self, context: Context, chosen: int, among: int, wanted: int) -> bool:
        if self.most_together(context, chosen) < chosen.bit_count():
            return False
        if not self.alike:
            return self.most_together(context, among) >= wanted  # a matching can be grown to the largest
        held = {index: values_held(context, self.attribute, index) for index in members(among)}
        common = frozenset.intersection(*(held[index] for index in members(chosen)))
        return any(sum(value in values for values in held.values()) >= wanted for value in common)

    def select(self, context: Context, within: int) -> int:
        run = cast(NarutoExecution, context)
        among, least, chosen = self.among.find(run), self.least.evaluate(run), 0
        wanted = min(least, self.most_together(run, among))
        for number in range(among.bit_count() if self.most is None else self.most.evaluate(run)):
            left = members(among & ~chosen)
            fitting = mask_of(one for one in left if self._can_complete(run, chosen | 1 << one, among, wanted))
            one = run.choose_objects(
                run.actor, "objects", f"Choose the next of {self}", fitting, int(number < wanted), 1
            )
            if not one:
                break
            chosen |= one
        run.fell_short |= chosen.bit_count() < least
        return within & chosen

    def __str__(self) -> str:
        return f"{Pick.__str__(self)}, with {'the same' if self.alike else 'a different'} {self.attribute}"


class PickEnd(Pick, frozen=True):
    """The cards at the top or at the bottom of a Deck. The acting player says which, without seeing them."""

    def select(self, context: Context, within: int) -> int:
        run = cast(NarutoExecution, context)
        end = run.choose(run.actor, "option", "Choose one of: 1) the top; 2) the bottom", Listed((1, 2)))
        return within & replace(cast(DeckEnd, self.among), bottom=end == 2).find(run)

    def __str__(self) -> str:
        return str(self.among).replace("top", "top or bottom", 1)


class PickPile(Pick, frozen=True):
    """One of the two piles that some cards were last separated into."""

    among: Filter = ANYTHING
    most: Amount | None = None
    least: Amount = ZERO

    def select(self, context: Context, within: int) -> int:
        run = cast(NarutoExecution, context)
        piles = [run.bound.get(name, 0) for name in PILES]
        listed = "; ".join(
            f"{number}) {', '.join(run.position.roster.names(pile)) or 'no cards'}"
            for number, pile in enumerate(piles, 1)
        )
        chosen: int = piles[run.choose(run.actor, "option", f"Choose one of: {listed}", Listed((1, 2))) - 1]
        return within & chosen

    def __str__(self) -> str:
        return "one of the two piles"


class PickTeam(Filter, frozen=True):
    """The Ninjas of one Team that the acting player chooses. An answer is the id of one of its Ninjas."""

    among: Filter

    @property
    def coupling(self) -> Coupling:
        """What the same words ask of the targets of a slot."""
        return WholeGroup("team")

    def select(self, context: Context, within: int) -> int:
        run = cast(NarutoExecution, context)
        teams = run.teams(self.among.find(run))
        heads = sum(1 << run.board.in_order(team)[0] for team in teams)
        head = run.choose_objects(run.actor, "team", f"Choose {self}", heads, 1, 1)
        return within & sum(team for team in teams if team & head)

    def __str__(self) -> str:
        return f"one Team of [{self.among}]"


class UpTo(Amount, frozen=True):
    """A number that the acting player chooses."""

    most: Amount

    def evaluate(self, context: Context) -> int:
        run = cast(NarutoExecution, context)
        chosen: int = run.choose(
            run.actor, "number", "How many?", Listed(range(max(self.most.evaluate(run), 0), -1, -1))
        )
        return chosen

    def __str__(self) -> str:
        return f"up to {self.most}"


CHOICES = (Pick, PickTeam, UpTo)  # what can be settled only by asking a player


def has_pick(instruction: Expression) -> bool:
    return any(isinstance(node, Pick) for node in walk(instruction))


def can_pick(context: Context, instruction: Expression) -> bool:
    """Say whether there are enough objects for every pick in an instruction."""
    picks = [node for node in walk(instruction) if isinstance(node, Pick) and not has_pick(node.among)]
    return all(_most_to_pick(context, pick) >= pick.least.evaluate(context) for pick in picks)


def _most_to_pick(context: Context, pick: Pick) -> int:
    cards = pick.among.find(context)
    return pick.most_together(context, cards) if isinstance(pick, PickAlike) else cards.bit_count()

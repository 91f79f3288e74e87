"""Ways of naming objects that are settled only as an instruction is carried out."""

from itertools import accumulate

from ....model.amounts import ONE, Amount
from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.couplings import Coupling
from ....model.errors import NotUnderstoodError
from ....model.filters import AllOf, Bound, Filter, Not, Tagged
from ....solver.contract.execution import Listed
from ....solver.space.subsets import Subsets
from ..language.nouns import Each, Mention
from ..language.tags import STATE_TOKEN, ZONE_LIBRARY, ZONE_PLAYER
from .execution import MagicExecution

POOL, PICKED = Bound("pool"), Bound("picked")
UNTAKEN = Not(Bound("taken"))
REST = AllOf((POOL, UNTAKEN))
_MOST_SETS_LISTED = 20_000
EACH_IN_TURN = "the player whose turn it is in the instruction"


class Actor(Filter, frozen=True):
    """The player who carries out the instruction."""

    def select(self, context: Context, within: int) -> int:
        return within & 1 << getattr(context, "actor", context.controller)

    def __str__(self) -> str:
        return "the acting player"


class They(Actor, frozen=True):
    """The player who carries out the instruction, or for whom it is being carried out."""

    def select(self, context: Context, within: int) -> int:
        found: int = context.bound.get(EACH_IN_TURN, 0) & within
        return found if EACH_IN_TURN in context.bound else super().select(context, within)


class Done(Filter, frozen=True):
    """The objects to which something was done, which are none if that instruction was never reached."""

    participle: str

    def select(self, context: Context, within: int) -> int:
        found: int = within & context.bound.get(self.participle, 0)
        return found

    def __str__(self) -> str:
        return f"{self.participle} this way"


class Selection(Filter, frozen=True):
    def pick(self, run: MagicExecution, within: int, kind: str) -> int:
        """Settle which objects are meant. `kind` is the kind of any choice that this takes."""
        raise NotImplementedError

    def can_pick(self, run: MagicExecution, within: int) -> bool:
        return bool(self.select(run, within))


class Some(Selection, frozen=True):
    """Objects that the acting player chooses, or as many as there are (608.2d). `most` is None for any number."""

    among: Filter
    least: Amount = ONE
    most: Amount | None = ONE
    nouns: tuple[str, ...] = ("card",)
    at_random: bool = False
    couplings: tuple[Coupling, ...] = ()

    def select(self, context: Context, within: int) -> int:
        raise NotUnderstoodError(f"which objects are {self}")

    def pick(self, run: MagicExecution, within: int, kind: str) -> int:
        among = self.among.select(run, within & ~run.entering)
        least = max(self.least.evaluate(run), 0)
        most = among.bit_count() if self.most is None else max(self.most.evaluate(run), 0)
        prompt, kind = f"{kind}: choose {self}", "chance" if self.at_random else kind.replace(" ", "_")
        if self.couplings:
            picked = run.position.roster.mask(run.choose(run.actor, kind, prompt, self._sets(run, among, least, most)))
        else:
            picked = run.choose_objects(run.actor, kind, prompt, among, least, most)
        run.bound |= {"picked": picked, "intact": 0}
        return picked

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(PICKED, self.nouns, False if self.most == ONE else None),)

    def _sets(self, run: MagicExecution, among: int, least: int, most: int) -> Listed:
        roster = run.position.roster
        sets = Subsets(roster.names(among), range(min(most, among.bit_count()), -1, -1))
        if sets.count > _MOST_SETS_LISTED:
            raise NotUnderstoodError(f"a choice of {self} among so many objects")
        legal = [ids for ids in sets if all(each.holds(run, roster.mask(ids), among) for each in self.couplings)]
        return Listed([ids for ids in legal if len(ids) >= min(least, len(legal[0]))] or [()])

    def can_pick(self, run: MagicExecution, within: int) -> bool:
        return self.among.select(run, within).bit_count() >= self.least.evaluate(run)

    def __str__(self) -> str:
        most = "any number" if self.most is None else self.most
        number = self.least if self.least == most else f"{self.least} to {most}"
        return f"{number} of [{', '.join(map(str, (self.among, *self.couplings)))}]{' at random' * self.at_random}"


class SomeExiled(Some, frozen=True):
    """Some of "the exiled cards". If only a part of those set aside was exiled, "the rest" now means the others."""

    def pick(self, run: MagicExecution, within: int, kind: str) -> int:
        self._narrow(run)
        return super().pick(run, within, kind)

    def can_pick(self, run: MagicExecution, within: int) -> bool:
        self._narrow(run)
        return super().can_pick(run, within)

    def _narrow(self, run: MagicExecution) -> None:
        if "exiled" in run.bound and run.bound.get("pool", -1) & ~run.bound["exiled"]:
            run.set_aside(run.bound["exiled"])


class SomeOfEach(Some, frozen=True):
    """So many from among each player's own."""

    def pick(self, run: MagicExecution, within: int, kind: str) -> int:
        picked = 0
        for player in run.in_turn_order(run.zone("player")):
            picked |= super().pick(run, within & run.board.tags[f"owner:{run.position.roster.ids[player]}"], kind)
        run.bound["picked"] = picked
        return picked

    def __str__(self) -> str:
        return f"{super().__str__()} of each player"


class OpponentsPick(Some, frozen=True):
    """Objects that an opponent of the acting player's choice picks."""

    def pick(self, run: MagicExecution, within: int, kind: str) -> int:
        outer = run.actor
        opponent = run.choose_objects(outer, "player", "Choose an opponent", run.zone("player") & ~(1 << outer), 1, 1)
        run.actor = opponent.bit_length() - 1
        picked = super().pick(run, within, kind)
        run.actor = outer
        return picked

    def __str__(self) -> str:
        return f"{super().__str__()}, picked by an opponent"


class Several(Selection, frozen=True):
    """Objects named in several ways at once, as in "an artifact and a land". None is picked twice."""

    parts: tuple[Filter, ...]

    def select(self, context: Context, within: int) -> int:
        raise NotUnderstoodError(f"which objects are {self}")

    def pick(self, run: MagicExecution, within: int, kind: str) -> int:
        picked = 0
        for part in self.parts:
            picked |= pick(run, part, within & ~picked, kind)
        if any(isinstance(part, Top | Whole) for part in self.parts):
            run.set_aside(picked)
        run.bound["picked"] = picked
        return picked

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(PICKED, (), None),)

    def can_pick(self, run: MagicExecution, within: int) -> bool:
        return all(can_pick(run, part, within) for part in self.parts)

    def __str__(self) -> str:
        return " and ".join(str(part) if isinstance(part, Selection) else f"[{part}]" for part in self.parts)


class Top(Selection, frozen=True):
    """The top cards of some players' libraries, or with `until` those down to the `count`-th that fits."""

    players: Filter
    count: Amount = ONE
    until: Filter | None = None
    bottom: bool = False

    def select(self, context: Context, within: int) -> int:
        board, found = context.board, 0
        for player in members(self.players.select(context, board.tags[ZONE_PLAYER])):
            owned = board.tags.get(f"owner:{board.roster.ids[player]}", 0)
            cards = board.in_order(board.tags.get(ZONE_LIBRARY, 0) & owned)[:: -1 if self.bottom else 1]
            found |= mask_of(cards[: self._depth(context, cards)])
        return found & within

    def _depth(self, context: Context, cards: list[int]) -> int:
        wanted = max(self.count.evaluate(context), 0)
        if self.until is None:
            return wanted
        for depth, card in enumerate(cards):
            if not wanted:
                return depth
            wanted -= bool(self.until.select(context, 1 << card))
        return len(cards)

    def pick(self, run: MagicExecution, within: int, kind: str) -> int:
        cards = self.select(run, within)
        run.set_aside(cards)
        if self.until is not None:
            run.bound |= {"picked": self.until.select(run, cards), "intact": 0}
        return cards

    def mentions(self) -> tuple[Mention, ...]:
        plural = False if self.count == ONE and not isinstance(self.players, Each) else None
        if self.until is None:
            return (Mention(POOL, ("card",), plural),)
        return (Mention(PICKED, (), plural),)

    def __str__(self) -> str:
        depth = self.count if self.until is None else f"cards down to {self.count} of [{self.until}]"
        return f"the {'bottom' if self.bottom else 'top'} {depth} of the library of {self.players}"


class TopTotal(Top, frozen=True):
    """The top cards, down to the one that brings their mana values to `count`."""

    def _depth(self, context: Context, cards: list[int]) -> int:
        totals = accumulate((context.value("mana_value", card) or 0 for card in cards), initial=0)
        return next((depth for depth, total in enumerate(totals) if total >= self.count.evaluate(context)), len(cards))

    def __str__(self) -> str:
        return f"the top cards, up to a total mana value of {self.count}, of the library of {self.players}"


class Whole(Selection, frozen=True):
    """All the cards that some players have in a zone."""

    zone: str
    players: Filter

    def select(self, context: Context, within: int) -> int:
        board, found = context.board, 0
        for player in members(self.players.select(context, board.tags[ZONE_PLAYER])):
            found |= board.tags.get(f"owner:{board.roster.ids[player]}", 0)
        return AllOf((Tagged(f"zone:{self.zone}"), Not(Tagged(STATE_TOKEN)))).select(context, within & found)

    def pick(self, run: MagicExecution, within: int, kind: str) -> int:
        cards = self.select(run, within)
        run.set_aside(cards)
        return cards

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(POOL, ("card",), True),)

    def __str__(self) -> str:
        return f"the {self.zone} of {self.players}"


def pick(run: MagicExecution, objects: Filter, within: int, kind: str) -> int:
    """Return the objects that an instruction applies to, asking the acting player where there is a choice."""
    return objects.pick(run, within, kind) if isinstance(objects, Selection) else run.affected(objects) & within


def can_pick(run: MagicExecution, objects: Filter, within: int) -> bool:
    if isinstance(objects, Whole):
        return True  # even an empty hand can be discarded
    return objects.can_pick(run, within) if isinstance(objects, Selection) else bool(run.affected(objects) & within)

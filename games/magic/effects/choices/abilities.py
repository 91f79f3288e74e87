"""Effects that give a keyword whose cost or variant is worked out as they resolve."""

from functools import partial

from msgspec.structs import replace

from .....model.bits import mask_of, members
from .....model.context import Context
from .....model.effects import Effect
from .....model.errors import NotUnderstoodError
from .....model.expressions import Expression, rewrite
from .....model.filters import Filter, Tagged
from ...language.abilities import Keyword
from ...state.abilities.modifications import Grant
from ...state.objects.board import board_of
from ..counters import AddCounters
from ..execution import MagicExecution
from ..permanents import Modify
from ..procedures import WillEnter
from ..verbs import OnObjects, Verb


class GrantAtManaCost(OnObjects, frozen=True):
    """Cards gain a keyword for the turn. Its cost is their mana cost, and any `more`."""

    verb = "modify"

    keyword: str
    more: str = ""

    def reach(self, run: MagicExecution) -> int:
        return run.zone("graveyard")

    def act(self, run: MagicExecution, objects: int) -> int:
        for index in members(objects):
            form = board_of(run).characteristics[index].form
            if form.card is not None and len(form.card.faces) > 1:
                raise NotUnderstoodError(f"the {self.keyword} cost of each face of {form.name}")
            if form.cost:  # a cost that is based on no mana cost can't be paid (118.6)
                text = f"{self.keyword}—{form.cost}, {self.more}" if self.more else f"{self.keyword} {form.cost}"
                Modify(self.objects, (Grant((text,)),), "end_of_turn").act(run, 1 << index)
        return objects

    def __str__(self) -> str:
        more = self.more and f" and to {self.more}"
        return f"[{self.objects}] has {self.keyword} until end of turn, for its mana cost{more}"


VARIED = ("hexproof", "protection", "landwalk")


def with_keyword(old: str, new: str, node: Expression) -> Expression:
    if isinstance(node, WillEnter):
        return replace(node, counters=tuple([(new if kind == old else kind, n) for kind, n in node.counters]))
    if isinstance(node, AddCounters) and node.kind == old:
        return replace(node, kind=new)
    return (
        Tagged(f"keyword:{new}")
        if node == Tagged(f"keyword:{old}")
        else Grant((new,))
        if node == Grant((old,))
        else node
    )


class _WithVariant(Filter, frozen=True):
    name: str
    text: str

    def select(self, context: Context, within: int) -> int:
        holders, board = members(context.having(f"keyword:{self.name}", within)), board_of(context)
        has = [(index, each) for index in holders for each in board.characteristics[index].keywords(self.name)]
        return mask_of(index for index, each in has if _wording(each) == self.text)


def _wording(keyword: Keyword) -> str:
    return keyword.text.lower() or keyword.name


class ForEachVariant(Verb, frozen=True):
    """An effect that looks for a keyword and gives it, done for each variant of the keyword apart (702.1c)."""

    keyword: str
    effect: Effect

    def perform(self, run: MagicExecution) -> None:
        board = board_of(run)
        board.require_known("keyword", board.everything & ~run.zone("library"))
        found = [
            ability for each in board.characteristics for ability in each.abilities if isinstance(ability, Keyword)
        ]
        for name, text in sorted({(each.name, _wording(each)) for each in found if each.family == self.keyword}):
            rewrite(self.effect, partial(self._narrowed, name, text)).perform(run)

    def _narrowed(self, name: str, text: str, node: Expression) -> Expression:
        is_asked = node == Tagged(f"keyword:{self.keyword}")
        return _WithVariant(name, text) if is_asked else with_keyword(self.keyword, text, node)

    def __str__(self) -> str:
        return f"for each variant of {self.keyword}, ({self.effect})"

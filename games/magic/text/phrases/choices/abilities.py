"""Keywords that are given in two sentences: one to choose or to price the keyword, and one to give it."""

from ......model.amounts import ONE, ZERO, Amount, Arithmetic
from ......model.conditions import Exists, IfElse
from ......model.effects import Effect
from ......model.filters import Filter, all_of
from .....common.parser import Tokens
from ....effects.choices.abilities import GrantAtManaCost
from ....effects.choosing import ChooseWord
from ....effects.flow import Either
from ....effects.modifiers import Modifier
from ....effects.permanents import Modify
from ....language.nouns import Targeted
from ....state.abilities.modifications import Grant
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.descriptions import tagged
from ..nouns.keywords import read_as

_PRICED = "{embalm | encore | escape | harmonize}"


@GRAMMAR.rule("bare", "choose <ability_options> [,] or <ability_text>", fallback=True)
def _choose_a_keyword(before: tuple[str, ...], last: str) -> Effect:
    return ChooseWord("keyword", (*before, last))


class _GainsTheChosen(Modifier, frozen=True):
    objects: Filter
    until: str

    def amend(self, earlier: Effect) -> Effect | None:
        if not isinstance(earlier, ChooseWord) or earlier.what != "keyword":
            return None
        return Either(tuple([Modify(self.objects, (Grant((text,)),), self.until) for text in earlier.options]))

    def __str__(self) -> str:
        return f"[{self.objects}] gains that ability"


GRAMMAR.add("effect", "<objects> (gains | gain) that ability <duration>", _GainsTheChosen)


class _Unpriced(Modifier, frozen=True):
    """It means nothing until a later sentence gives the cost."""

    cards: Filter
    keyword: str

    def amend(self, earlier: Effect) -> Effect | None:
        return None

    def __str__(self) -> str:
        return f"[{self.cards}] gains {self.keyword}, at no stated cost"


class _AtManaCost(Modifier, frozen=True):
    keyword: str
    more: str

    def amend(self, earlier: Effect) -> Effect | None:
        if isinstance(earlier, _Unpriced) and earlier.keyword == self.keyword:
            return GrantAtManaCost(earlier.cards, self.keyword, self.more)
        return None

    def __str__(self) -> str:
        return f"the {self.keyword} cost is its mana cost"


@GRAMMAR.rule("effect", f"<targeted> gains {_PRICED} until end of turn", fallback=True)
def _unpriced(cards: Targeted, keyword: str) -> Effect | None:
    return _Unpriced(cards, keyword) if cards.description.zone == "graveyard" else None


@GRAMMAR.rule("effect", f"(the | its) {_PRICED} cost is equal to its mana cost [plus <some_words>]")
def _at_its_mana_cost(keyword: str, more: Tokens | None) -> Effect | None:
    return _AtManaCost(keyword, spell_out(more or ())) if more is None or read_as("cost", more) else None


@GRAMMAR.rule("countable", "abilities from among <keyword_name_list> found among <objects>")
def _keywords_among(names: tuple[str, ...], holders: Filter) -> Amount | None:
    had = [IfElse(Exists(all_of(holders, tagged("keyword", name))), ONE, ZERO) for name in names]
    return None if "hexproof from" in names else Arithmetic("sum", tuple(had))

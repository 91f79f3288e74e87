"""Words in a modification that stand for a choice: "the chosen color", "the creature type of your choice"."""

import re
from itertools import combinations

from .....model.amounts import Amount
from .....model.conditions import Condition
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.records import EMPTY
from .....solver.contract.execution import Execution, Listed
from ...language.vocabulary import BASIC_LAND_TYPES, CARD_TYPES, COLORS, CREATURE_TYPES
from ..schema.keys import CHOSEN

COLOR_NAMES = {letter: name for name, letter in COLORS.items()}
_OPTIONS = {
    "color": tuple(COLORS),
    "color or colors": tuple(" and ".join(some) for size in range(1, 6) for some in combinations(COLORS, size)),
    "creature type": tuple(sorted(CREATURE_TYPES)),
    "basic land type": tuple(BASIC_LAND_TYPES),
    "card type": CARD_TYPES,
}
_A_NAME = "the chosen card name"
_MADE = re.compile(r"the chosen (?:card )?(color|type|name)")
_TO_MAKE = re.compile(rf"the ({'|'.join(_OPTIONS)}) of your choice")
_KEYS = {
    "name": (),
    "color": ("color",),
    "type": ("creature_type", "land_type", "basic_land_type", "card_type", "type"),
}


def with_choices_made(words: str, context: Context) -> str:
    """Put in what was chosen earlier in this resolution, or else as the source entered."""
    if "chosen" not in words:
        return words
    if words.endswith(_A_NAME) and (name := (context.value(CHOSEN, context.source) or EMPTY).get("name")):
        return f"{words.removesuffix(_A_NAME)}cards named {name.strip('()').title() if name.startswith('(') else name}"
    return _MADE.sub(lambda match: _chosen(match[1], context), words)


def _chosen(kind: str, context: Context) -> str:
    remembered = (context.value(CHOSEN, context.source) if context.source >= 0 else None) or EMPTY
    answers = [context.bound.get(f"chosen {key.replace('_', ' ')}") for key in _KEYS[kind]]
    for answer in (*answers, *map(remembered.get, _KEYS[kind])):
        if isinstance(answer, str):
            return COLOR_NAMES.get(answer.upper(), answer.lower())
    raise NotUnderstoodError(f"the chosen {kind}, which the position does not give")


def ask(context: Context, kind: str, options: tuple[str, ...]) -> str:
    """Have the controller of a resolving spell or ability choose a word."""
    if not isinstance(context, Execution):
        raise NotUnderstoodError(f"a choice of {kind} outside a resolution")
    answer: str = context.choose(context.controller, kind.replace(" ", "_"), f"Choose the {kind}", Listed(options))
    context.bound = context.bound | {f"chosen {kind}": answer}  # type: ignore[assignment]
    return answer


def with_choices_asked(words: str, context: Context) -> str:
    """Ask for each choice that is still to be made, and put the answer in."""
    return _TO_MAKE.sub(lambda match: ask(context, match[1], _OPTIONS[match[1]]), words)


class WasChosen(Condition, frozen=True):
    """A word is the one that was chosen earlier in this resolution, or else as the source entered."""

    kind: str
    word: str

    def holds(self, context: Context) -> bool:
        remembered = (context.value(CHOSEN, context.source) if context.source >= 0 else None) or EMPTY
        answer = context.bound.get(f"chosen {self.kind}") or remembered.get(self.kind)
        if answer is None:
            raise NotUnderstoodError(f"the chosen {self.kind}, which the position does not give")
        return bool(answer == self.word)

    def __str__(self) -> str:
        return f"{self.word} was chosen"


class ChosenNumber(Amount, frozen=True):
    def evaluate(self, context: Context) -> int:
        remembered = (context.value(CHOSEN, context.source) if context.source >= 0 else None) or EMPTY
        answer = str(context.bound.get("chosen number", remembered.get("number")))
        if not answer.isdecimal():
            raise NotUnderstoodError(f"{self}, which the position does not give")
        return int(answer)

    def __str__(self) -> str:
        return "the chosen number"

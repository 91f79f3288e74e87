"""Say which part of a description an object does not fit."""

from ....model.amounts import Stat
from ....model.conditions import Compare, Where
from ....model.context import Context
from ....model.filters import AllOf, Candidate, Filter, Not, Tagged
from ...contract.game import Game

_COMPARISONS = {"=": "", "!=": "other than ", "<": "less than ", "<=": "at most ", ">": "more than ", ">=": "at least "}


def mismatch(game: Game, context: Context, description: Filter, index: int) -> str:
    match description:
        case AllOf(parts):
            return mismatch(game, context, next(it for it in parts if not it.select(context, 1 << index)), index)
        case Tagged(tag):
            return f"it is not {game.tag_words(tag)}"
        case Not(Tagged(tag)):
            return f"it is {game.tag_words(tag)}"
        case Not(part):
            return f"it is {part}"
        case Where(Compare(Stat(attribute, Candidate()), comparison, limit)):
            context.candidate, now = index, context.value(attribute, index) or 0
            wanted = f"{_COMPARISONS[comparison]}{limit.evaluate(context)}"
            return f"its {game.attribute_words(attribute)} is {now}, and must be {wanted}"
        case Where(condition):
            return f"it is false that {condition}"
    return f"it is not {description}"

"""Say any expression in plain words.

Each node prints itself. Its filters, amounts and conditions are first swapped for stand-ins that print in English.
A noun phrase prints in both numbers, and the words that the node puts before it decide which is kept.
"""

import re
from typing import Any

from ....model.abilities import Slot
from ....model.amounts import ZERO, Amount, Arithmetic, ChosenX, Count, Number, Stat
from ....model.conditions import Compare, Condition, Exists, Negation
from ....model.costs import Cost
from ....model.expressions import Expression
from ....model.filters import ANYTHING, AllOf, Filter, Named, This, You
from ..language.cost_parts import cost_words
from ..language.nouns import Description
from ..state.abilities.cast_conditions import Paid
from ..state.objects.history import SomeCompare
from ..state.objects.queries import ActivePlayer, Fits, SomePlayer
from .noun_wording import BOUNDS, POSSESSIVES, RELATIONS, Phrase, noun_phrase, quality

_PHRASE = re.compile(
    r"(?:(?P<count>(?:\b(?:\d+|X) to )?\b(?:\d+|X|any number|any)) of |(?P<several>(?:number of|among) ))?"
    r"(?P<bracket>\[)?\x01(?P<definite>!?)(?P<singular>[^\x02]+)\x02(?P<plural>[^\x03]+)\x03(?(bracket)\])"
)
_KEPT = (This(), You(), ANYTHING)  # nodes compare their parts with these
_OPERATORS = {"sum": " plus ", "difference": " minus ", "product": " times "}


class _Noun(Filter, frozen=True):
    phrase: Phrase

    def __str__(self) -> str:
        return f"\x01{'!' * self.phrase.definite}{self.phrase.singular}\x02{self.phrase.plural}\x03"


class _Words(Amount, frozen=True):
    words: str

    def __str__(self) -> str:
        return self.words


def in_words(node: object, article: str = "a") -> str:
    """Return an expression as English. `article` goes before a noun that has no number: "a" or "each"."""
    if isinstance(node, Amount | Condition) and (words := _reworded(node)):
        return words
    return finished(str(with_stand_ins(node)), article)


def with_stand_ins(node: Any) -> Any:
    """Return an expression, or a tuple of them, fit only to be printed and then `finished`."""
    if isinstance(node, Expression):
        return type(node)(**{name: _stand_in(getattr(node, name)) for name in node.__struct_fields__})
    return tuple(map(with_stand_ins, node)) if type(node) is tuple else node


def _stand_in(child: Any) -> Any:
    if isinstance(child, Description):
        child = child.filter
    if child in _KEPT:
        return child
    if isinstance(child, Filter):
        return _Noun(_phrase(child))
    if isinstance(child, Amount | Condition) and not isinstance(child, Number | ChosenX):
        return _Words(in_words(child))
    return tuple(map(_stand_in, child)) if type(child) is tuple else with_stand_ins(child)


def finished(text: str, article: str = "a") -> str:
    def chosen(match: re.Match[str]) -> str:
        phrase = Phrase(match["singular"], match["plural"], bool(match["definite"]))
        if match["count"]:
            least, _, most = match["count"].rpartition(" to ")
            return _counted(least or most, most, phrase)
        return match["several"] + phrase.plural if match["several"] else phrase.after(article)

    for kept in _KEPT:
        text = text.replace(f"[{kept}]", str(kept))
    return _PHRASE.sub(chosen, text)


def _phrase(found: Filter) -> Phrase:
    return noun_phrase(found, in_words)


def _counted(least: str, most: str, phrase: Phrase) -> str:
    if most.startswith("any"):
        number = "any number of" if least in ("0", most) else f"{least} or more"
    else:
        number = most if least == most else f"up to {most}" if least == "0" else f"{least} to {most}"
    if phrase.definite:
        return f"{number.removesuffix(' of')} of {phrase.plural}"
    return phrase.after("a") if number == "1" else f"{number} {phrase.singular if most == '1' else phrase.plural}"


def slot_words(slot: Slot) -> str:
    most = "any number" if slot.most is None else in_words(slot.most)
    if slot.most == ZERO:
        words = ["none"]
    elif isinstance(slot.most, Count) and isinstance(slot.most.objects, Named):
        number = "up to one" if slot.least == ZERO else "one"
        return f"for each {slot.most.objects.attribute}, {number} {_phrase(slot.filter).singular}"
    elif isinstance(slot.most, Number | ChosenX | None):
        words = [_counted(in_words(slot.least), most, _phrase(slot.filter))]
    else:
        words = [f"{_phrase(slot.filter).plural}, {'up to ' * (slot.least == ZERO)}as many as {most}"]
    words += map(in_words, slot.couplings)
    words += [f"other than target {number + 1}" for number in slot.other_than]
    if slot.divides is not None:
        words.append(f"with {in_words(slot.divides)} divided among them")
    if slot.instead is not None:
        words.append(f"but if {in_words(slot.instead[0])}, {slot_words(slot.instead[1])}")
    return ", ".join(words)


def _reworded(node: Amount | Condition) -> str:
    """Return words for the nodes that would otherwise print as mathematics, and "" for the others."""
    match node:
        case Stat(attribute, objects, operation):
            return _statistic(attribute, _phrase(objects), operation)
        case Arithmetic("product", (Number(1), amount)):
            return in_words(amount)
        case Arithmetic("product", (Number(-1), amount)):
            return f"minus {_term(amount)}"
        case Arithmetic(operation, terms) if operation in _OPERATORS:
            return _OPERATORS[operation].join(map(_term, terms))
        case Arithmetic("greatest", (Number(0), amount)):
            return f"{in_words(amount)} (or 0 if that is negative)"
        case Arithmetic(operation, (amount, divisor)) if operation.startswith("quotient"):
            return f"{_term(amount)} divided by {_term(divisor)},{operation.removeprefix('quotient')}"
        case Compare(Count(objects), "=", Number(0)) | Negation(Exists(objects)) if not _phrase(objects).definite:
            return f"there is no {_phrase(objects).singular}"
        case Negation(Exists(AllOf((This(), wanted)))):
            return f"this card is not {quality(wanted, in_words)}"
        case Compare(Paid(names, This()), ">=", Number(1)):
            return f"its {names[0]} cost was paid"
        case Compare(left, comparison, right) | SomeCompare(left, comparison, right):
            bound = (BOUNDS if isinstance(right, Number) else RELATIONS)[comparison].format(in_words(right))
            return f"{in_words(left)} is {bound}"
        case Fits(You(), ActivePlayer()):
            return "it is your turn"
        case Negation(Fits(You(), ActivePlayer())):
            return "it is not your turn"
        case Fits(objects, wanted):
            said = f"is {quality(wanted, in_words)}".replace("is one with ", "has ", 1).replace("is one that ", "", 1)
            return f"{_phrase(objects).after('each')} {said}"
        case SomePlayer(players, condition, every):
            return f"for {_phrase(players).after('each' if every else 'some')}, {in_words(condition)}"
    return ""


def _term(amount: Amount) -> str:
    return f"({in_words(amount)})" if isinstance(amount, Arithmetic) else in_words(amount)


def _statistic(attribute: str, objects: Phrase, operation: str) -> str:
    if attribute.startswith("counter"):
        return f"the number of {attribute.partition(':')[2]} counters on {objects.plural}".replace("  ", " ")
    what = attribute.replace("_", " ")
    if operation != "sum":
        return f"the {operation} {what} among {objects.plural}"
    whose = POSSESSIVES.get(objects.singular)
    return f"{whose} {what}" if whose else f"the {'total ' * (not objects.definite)}{what} of {objects.plural}"


def cost_in_words(cost: Cost) -> str:
    return finished(cost_words(with_stand_ins(cost)))

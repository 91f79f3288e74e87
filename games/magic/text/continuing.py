"""Which later sentences belong inside a condition or an option that comes before them."""

from collections.abc import Iterable
from itertools import takewhile

from ....model.amounts import Count
from ....model.effects import NOTHING, Conditional, Effect, InOrder, UnreadEffect
from ....model.expressions import Expression, walk
from ....model.filters import Bound
from ..costs.optional_payments import MayPay
from ..effects.cards import Clash, Search, Shuffle
from ..effects.chance import FlipCoin
from ..effects.choosing import Choose, ChoosePlayer, ChooseWord
from ..effects.flow import ByPlayers, ForEach, Happened, May, Unless
from ..effects.modifiers import (
    DID,
    Again,
    Modifier,
)
from ..effects.moving import Exile, PutOntoBattlefield
from ..effects.permanents import Modify
from ..effects.selections import POOL, Top, Whole
from ..effects.tokens import CreateTokens, TokenMaking
from ..effects.verbs import OnObjects, steps_of
from ..events.triggers.delayed import Delayed, Postponed
from ..language.nouns import Each, Mention, Pronoun, Targeted, WhereX
from ..plays.during_resolution import AllowPlay, CastNow
from ..state.abilities.modifications import Control

_DOERS = (Bound("doers"), Bound("others"))
_FLIP = (Happened("won"), Happened("lost"))


def is_under(conditional: Conditional, sentence: Effect) -> bool:
    """Say whether a sentence speaks of what happens only on a condition: "If you do, create a token. It gains ..."."""
    if any(isinstance(node, ChooseWord) for node in walk(conditional.then)) and "the chosen" in str(sentence):
        return True
    if isinstance(conditional.then, ChoosePlayer) and isinstance(getattr(sentence, "players", None), Pronoun):
        return True
    if isinstance(conditional.then, ByPlayers) and isinstance(sentence, ForEach) and sentence.objects in _DOERS:
        return True
    if isinstance(sentence, Modifier) or depends_on_attempt(sentence):
        return False
    if conditional.condition == Happened() and _uses_the_choice(conditional.then, sentence):
        return True
    if not refers_back(sentence):
        return False
    if _needs_the_move(conditional.then, sentence):
        return True
    inside = list(walk(conditional.then))
    if POOL in walk(sentence):
        return any(isinstance(node, Top) for node in inside) or POOL in [each.reference for each in mentions_in(inside)]
    if isinstance(sentence, InOrder) and len(sentence.steps) == 1:  # it begins with "then"
        return conditional.condition == Happened() and any(isinstance(node, Targeted) for node in inside)
    if conditional.condition == Happened():
        return True
    is_trailing = any(isinstance(node, Pronoun) for node in walk(conditional.condition))
    has_target = not is_trailing and any(isinstance(node, Targeted) for node in inside)
    first = next((node for node in walk(sentence) if isinstance(node, Pronoun)), None)
    if first is not None and first.noun == "card" and isinstance(conditional.then, TokenMaking):
        return False  # a token is no card
    groups = [node for node in inside if isinstance(node, OnObjects) and isinstance(node.objects, Each)]
    has_group = bool(groups) and first is not None and first.plural is not False
    return not isinstance(sentence, Conditional) and (has_target or has_group or brings_in(conditional.then))


def mentions_in(nodes: Iterable[Expression]) -> list[Mention]:
    return [mention for node in nodes for mention in getattr(node, "mentions", tuple)()]


def brings_in(effect: Effect) -> bool:
    return bool(mentions_in(walk(effect))) or any(isinstance(node, PutOntoBattlefield) for node in walk(effect))


def refers_back(effect: Effect) -> bool:
    """Say whether a sentence speaks of something earlier before it names anything of its own."""
    for node in walk(effect):
        if node == POOL or (isinstance(node, Pronoun) and node.noun not in ("speaker", "player")):
            return True
        if isinstance(node, Targeted | Search | Top | Whole | CreateTokens):
            break
    return False


def depends_on_attempt(effect: Effect) -> bool:
    if isinstance(effect, Again):
        return effect.condition in DID
    first = steps_of(effect.effect if isinstance(effect, WhereX) else effect)[:1]
    if first and isinstance(first[0], Conditional):
        return first[0].condition in DID or any(node in _DOERS for node in walk(first[0].condition))
    if first and any(isinstance(node, Count) and node.objects in _DOERS for node in walk(first[0])):
        return True
    return bool(first) and getattr(first[0], "players", getattr(first[0], "objects", None)) in _DOERS


def _uses_the_choice(effect: Effect, sentence: Effect) -> bool:
    nouns = [node.noun for node in walk(sentence) if isinstance(node, Pronoun)]
    return isinstance(effect, Choose) and any(noun.startswith("chosen ") for noun in nouns)


def _needs_the_move(effect: Effect, sentence: Effect) -> bool:
    """Say whether a sentence speaks of an object as being where, or whose, an effect has made it."""
    first, last = _opening(sentence), (steps_of(effect) or (NOTHING,))[-1]
    if isinstance(sentence, Modifier) or not refers_back(sentence) or POOL in walk(sentence):
        return False
    if not isinstance(last, OnObjects) or not isinstance(last.objects, Pronoun | Targeted):
        return False
    if isinstance(last, Exile):
        return isinstance(first, AllowPlay | CastNow)
    is_taken = isinstance(last, Modify) and any(isinstance(each, Control) for each in last.modifications)
    is_about_it = isinstance(first, Modify | Postponed)
    return is_about_it and (is_taken or isinstance(last, PutOntoBattlefield))


def _opening(sentence: Effect) -> Effect:
    first = (steps_of(sentence) or (NOTHING,))[0]
    return _opening(first.effect) if isinstance(first, ByPlayers | WhereX) else first


def about_what_moved(effect: Effect, rest: list[Effect]) -> int:
    """Return how many of the coming sentences mean nothing unless an effect moved the object that it names."""
    if not rest or not _needs_the_move(effect, rest[0]):
        return 0
    return 1 + len(list(takewhile(_goes_on_about_it, rest[1:])))


def _goes_on_about_it(sentence: Effect) -> bool:
    is_about_it = isinstance(_opening(sentence), Modify | Postponed | Delayed) and refers_back(sentence)
    return is_about_it and POOL not in walk(sentence)


def ends_its_search(done: list[Effect], sentence: Effect) -> bool:
    """Say whether a sentence shuffles after a search that was made only on the condition just read."""
    last = steps_of(done[-1])[-1]
    searches = [node for node in walk(tuple(done)) if isinstance(node, Search)]
    is_the_only = len(searches) == 1 and isinstance(last, Conditional) and searches[0] in steps_of(last.then)
    return is_the_only and len(steps_of(sentence)) == 1 and isinstance(_opening(sentence), Shuffle)


def before_the_other_case(case: Conditional, rest: list[Effect]) -> list[Effect]:
    """Return the sentences between "if you win the flip" and "if you lose the flip", or "if you do" and "don't"."""
    pair = next((pair for pair in (DID, _FLIP) if case.condition in pair), ())
    for number, sentence in enumerate(rest if pair else ()):
        if isinstance(sentence, Conditional) and sentence.condition in pair:
            return rest[:number] if sentence.condition != case.condition else []
        starts_anew = (May, MayPay, Unless, CastNow) if pair == DID else (FlipCoin, Clash)
        said = walk((case.then, sentence))
        if isinstance(sentence, Modifier) or any(isinstance(node, (*starts_anew, UnreadEffect)) for node in said):
            break
    return []

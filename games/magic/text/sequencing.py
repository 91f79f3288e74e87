"""How each sentence of a spell or ability attaches to those before it."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec.structs import replace

from ....model.amounts import BoundNumber, Count
from ....model.conditions import Condition
from ....model.effects import NOTHING, Conditional, Effect, InOrder, UnreadEffect
from ....model.expressions import Expression, rewrite, walk
from ....model.filters import Bound
from ..costs.optional_payments import MayPay
from ..effects.cards import Look, Search
from ..effects.chance import FlipCoin, Rolled
from ..effects.choices.counters import ChangeThatKind, ChooseCounter
from ..effects.choosing import ChoosePlayer, ChooseWord
from ..effects.flow import Attempt, ByPlayers, ForEach, Happened, May, Repeat, Unless
from ..effects.modifiers import (
    DID,
    Again,
    EntersWith,
    EntersWithIf,
    Having,
    Instead,
    Intervening,
    Modifier,
    OfTheWholeText,
    Otherwise,
    family,
)
from ..effects.moving import PutOntoBattlefield
from ..effects.permanents import Modify
from ..effects.procedures import Instructions, Together, WillEnter
from ..effects.recurring import WHAT_FOLLOWS, OnceEachTurn
from ..effects.selections import POOL, Top, Whole
from ..effects.tokens import CreateTokens, TokenMaking
from ..effects.verbs import OnObjects, Verb, in_order, steps_of
from ..events.damage import PREVENTED
from ..events.shields import Prevent
from ..events.triggers.delayed import Delayed, Postponed, Reflexive, TemporaryReplacement
from ..language.nouns import Each, Mention, Pronoun, Targeted, WhereX
from ..plays.during_resolution import CastNow
from ..state.abilities.modifications import ChangeTypes, SetBase, SetColors
from ..state.abilities.replacements import DamageReplacement, ZoneChangeReplacement
from ..state.objects.queries import Fits
from .binding.defined_x import not_below_zero, with_x
from .completing import completed, with_its_choices
from .wording import in_words

_DOERS = (Bound("doers"), Bound("others"))


def joined(sentences: list[Effect]) -> Effect:
    return completed(_joined(list(map(with_its_choices, sentences))))


def _joined(sentences: list[Effect]) -> Effect:
    done: list[Effect] = []
    rest = list(sentences)
    while rest:
        if isinstance(rest[0], Repeat) and rest[0].effect == WHAT_FOLLOWS and rest[1:]:
            return in_order(*done, replace(rest[0], effect=_joined(rest[1:])))
        _attach(done, rest.pop(0))
        if count := rest and _continuing(done, rest):
            done[-1] = _extended(done[-1], rest[:count])
            del rest[:count]
    return in_order(*done)


def _attach(done: list[Effect], sentence: Effect) -> None:
    sentence = in_order(sentence)
    if isinstance(sentence, WhereX) and isinstance(sentence.effect, Instead):
        sentence = replace(sentence.effect, effect=replace(sentence, effect=sentence.effect.effect))
    if isinstance(sentence, WhereX) and isinstance(sentence.effect, EntersWith):
        sentence = with_x(sentence.effect, not_below_zero(sentence.amount))
    if isinstance(sentence, OfTheWholeText):
        if done and _depends_on_attempt(sentence):
            done[-1] = _attempted(done[-1])
        amended = sentence.amend(in_order(*done)) if done else None
        done[:] = [*done, sentence] if amended is None else [amended]
        return
    if isinstance(sentence, Otherwise) and _after_several_cases(done, sentence):
        return
    if isinstance(sentence, Modifier) and _amend(done, sentence):
        return
    if (rider := _as_it_enters(sentence)) and _amend(done, rider):
        return
    if isinstance(sentence, EntersWith):
        sentence = sentence.alone()
    if done and (followed := _with_sequel(done[-1], sentence)) is not None:
        done[-1] = followed
        return
    if done and isinstance(last := done[-1], ForEach) and _needs_its_kind(last, sentence):
        done[-1] = replace(last, effect=in_order(last.effect, sentence))
        return
    if done and _says_what_entered_is(done[-1], sentence):
        done[-1] = _together(done[-1], sentence)
        return
    if _is_row(sentence) and _refers_back(sentence) and any(_is_row(row) and _mentions(walk(row)) for row in done):
        done.append(UnreadEffect(f"a pronoun that would be traced to another row: {in_words(sentence)}"))
    if done and _depends_on_attempt(sentence):
        _follow_attempt(done, sentence)
    else:
        done.append(_about_the_same_card(done, sentence) if done else sentence)


def _after_several_cases(done: list[Effect], rider: Otherwise) -> bool:
    """In "If it's a creature, A. If it's a land, B. Otherwise, C", C is for what is neither."""
    cases = [case for case in takewhile(_is_a_case, reversed(done)) if isinstance(case, Conditional)][::-1]
    whole = rider.amend(cases[-1]) if cases[1:] else None
    if whole is None:
        return False
    for number, case in reversed(list(enumerate(cases[:-1]))):
        whole = replace(case, then=in_order(case.then, *cases[number + 1 :]), otherwise=whole)
    done[-len(cases) :] = [whole]
    return True


def _is_a_case(effect: Effect) -> bool:
    match effect:
        case Conditional(Fits(Pronoun()), _, otherwise):
            return otherwise == NOTHING
    return False


def _needs_its_kind(each: ForEach, sentence: Effect) -> bool:
    """After a counter is chosen on each of several objects, "that kind" is each one's own."""
    return isinstance(each.effect, ChooseCounter) and any(isinstance(node, ChangeThatKind) for node in walk(sentence))


def _as_it_enters(sentence: Effect) -> Modifier | None:
    """Return what "if that card is ..., it enters with counters" means after the card is put onto the battlefield."""
    match sentence:
        case Conditional(Fits(Pronoun(), quality), WillEnter(Pronoun(), counters, False)):
            return EntersWithIf(quality, counters)
    return None


def _says_what_entered_is(earlier: Effect, sentence: Effect) -> bool:
    """What a permanent is said to be as it is put onto the battlefield, it is as it enters (611.2e)."""
    first, last = (steps_of(sentence) or (NOTHING,))[0], (steps_of(earlier) or (NOTHING,))[-1]
    if not isinstance(first, Modify) or first.until or not isinstance(last, PutOntoBattlefield):
        return False
    return any(isinstance(each, ChangeTypes | SetColors | SetBase) for each in first.modifications)


def _together(earlier: Effect, sentence: Effect) -> Effect:
    *before, put = steps_of(earlier)
    return in_order(*before, Together(in_order(put, sentence)))


def _with_sequel(earlier: Effect, sentence: Effect) -> Effect | None:
    """Make a sentence part of the replacement effect before it, if it says what comes of that applying (615.5)."""
    if isinstance(earlier, WhereX):
        followed = _with_sequel(earlier.effect, sentence)
        return followed and replace(earlier, effect=followed)
    *before, last = steps_of(earlier) or (NOTHING,)
    is_of_prevention = BoundNumber(PREVENTED) in walk(sentence)
    if isinstance(last, Prevent) and is_of_prevention and last.amount is not None:
        last = TemporaryReplacement((DamageReplacement(None, last.recipients, limit=last.amount),))
    if not isinstance(last, TemporaryReplacement) or len(last.rules) != 1:
        return None
    rule = last.rules[0]
    if isinstance(rule, DamageReplacement):
        follows = is_of_prevention and not isinstance(sentence, Delayed | Postponed)
    elif isinstance(rule, ZoneChangeReplacement):
        follows = rule.as_it_resolves and (_depends_on_attempt(sentence) or _refers_back(sentence))
    else:
        return None
    if not follows or (not is_of_prevention and any(isinstance(node, Targeted) for node in walk(sentence))):
        return None
    steps = (rule.then.effect,) if isinstance(rule.then, Instructions) else ()
    return in_order(*before, replace(last, rules=(replace(rule, then=Instructions(in_order(*steps, sentence))),)))


def _amend(done: list[Effect], rider: Modifier) -> bool:
    """Apply a modifier to the latest sentence, or to the one before if that is the one it fits."""
    numbers = list(range(len(done)))[::-1][: 1 if isinstance(rider, Otherwise | Having) else 2]
    if isinstance(rider, Instead):
        numbers = [number for number in numbers if family(done[number]) is family(rider.effect)] or numbers[:1]
    for number in numbers:
        if (amended := rider.amend(done[number])) is not None:
            done[number] = amended
            return True
    return False


# Sentences that continue a trigger or a condition


def _continuing(done: list[Effect], rest: list[Effect]) -> int:
    """Return how many of the coming sentences belong inside the trigger or the condition that was just read."""
    last = (steps_of(done[-1]) or (NOTHING,))[-1]
    if _is_row(last):
        return len(list(takewhile(lambda sentence: not _is_row(sentence), rest)))
    if isinstance(last, Conditional) and isinstance(last.then, Reflexive):
        return len(list(takewhile(lambda sentence: not isinstance(sentence, OnlyOnce), rest)))
    if isinstance(last, Delayed | Postponed):
        follows = _depends_on_attempt(rest[0]) or (_brings_in(last) and _refers_back(rest[0]))
        follows |= FlipCoin() in walk(last) and not {Happened("won"), Happened("lost")}.isdisjoint(walk(rest[0]))
        return len(rest) if follows else 0
    if isinstance(last, Conditional) and last.otherwise == NOTHING:
        count = len(list(takewhile(lambda sentence: _is_under(last, sentence), rest)))
        is_open = 0 < count < len(rest) and isinstance(rest[count - 1], Conditional)
        return count + (is_open and isinstance(rest[count], Otherwise))  # it answers the nearer "if"
    return 0


def _is_row(effect: Effect) -> bool:
    effect = effect.effect if isinstance(effect, WhereX) else effect
    if isinstance(effect, UnreadEffect):
        return "|" in effect.text
    return isinstance(effect, Conditional) and isinstance(effect.condition, Rolled)


def _is_under(conditional: Conditional, sentence: Effect) -> bool:
    """Say whether a sentence speaks of what happens only on a condition: "If you do, create a token. It gains ..."."""
    if any(isinstance(node, ChooseWord) for node in walk(conditional.then)) and "the chosen" in str(sentence):
        return True
    if isinstance(conditional.then, ChoosePlayer) and isinstance(getattr(sentence, "players", None), Pronoun):
        return True
    if isinstance(conditional.then, ByPlayers) and isinstance(sentence, ForEach) and sentence.objects in _DOERS:
        return True
    if isinstance(sentence, Modifier) or _depends_on_attempt(sentence) or not _refers_back(sentence):
        return False
    inside = list(walk(conditional.then))
    if POOL in walk(sentence):
        return any(isinstance(node, Top) for node in inside) or POOL in [each.reference for each in _mentions(inside)]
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
    return not isinstance(sentence, Conditional) and (has_target or has_group or _brings_in(conditional.then))


def _extended(effect: Effect, sentences: list[Effect]) -> Effect:
    """Put some sentences inside the trigger or the condition with which an effect ends."""
    if isinstance(effect, InOrder):
        return InOrder((*effect.steps[:-1], _extended(effect.steps[-1], sentences)))
    if isinstance(effect, Conditional):
        nested = isinstance(effect.then, Reflexive)
        return replace(effect, then=_extended(effect.then, sentences) if nested else _joined([effect.then, *sentences]))
    if isinstance(effect, Postponed):
        return replace(effect, effect=_joined([effect.effect, *sentences]))
    if isinstance(effect, WhereX):  # a row of a table
        return replace(effect, effect=_extended(effect.effect, sentences))
    if isinstance(effect, UnreadEffect):
        return in_order(effect, *sentences)
    assert isinstance(effect, Delayed | Reflexive)
    main = effect.script.main
    if isinstance(main.effect, Intervening):
        return replace(
            effect, script=replace(effect.script, main=replace(main, effect=_extended(main.effect, sentences)))
        )
    return replace(effect, script=replace(effect.script, main=replace(main, effect=_joined([main.effect, *sentences]))))


def _mentions(nodes: Iterable[Expression]) -> list[Mention]:
    return [mention for node in nodes for mention in getattr(node, "mentions", tuple)()]


def _brings_in(effect: Effect) -> bool:
    return bool(_mentions(walk(effect))) or any(isinstance(node, PutOntoBattlefield) for node in walk(effect))


def _refers_back(effect: Effect) -> bool:
    """Say whether a sentence speaks of something earlier before it names anything of its own."""
    for node in walk(effect):
        if node == POOL or (isinstance(node, Pronoun) and node.noun not in ("speaker", "player")):
            return True
        if isinstance(node, Targeted | Search | Top | Whole | CreateTokens):
            break
    return False


def _about_the_same_card(done: list[Effect], sentence: Effect) -> Effect:
    """In "If it's a land, create a token. If it's a creature, ...", the second "it" is not the token."""
    first, second = _tested(done[-1]), _tested(sentence)
    if first is None or second is None or not isinstance(sentence, Conditional):
        return sentence
    if not _mentions(walk(tuple(filter(_tested, done)))):
        return sentence
    if _mentions(walk(sentence)):
        return rewrite(sentence, lambda node: first if node == second else node)
    return rewrite(sentence, lambda node: first if isinstance(node, Pronoun) and node.noun in ("", "card") else node)


def _tested(effect: Effect) -> Pronoun | None:
    condition: Condition | None = effect.condition if isinstance(effect, Conditional) else None
    return condition.objects if isinstance(condition, Fits) and isinstance(condition.objects, Pronoun) else None


# "If you do"


def _attempted(effect: Effect) -> Effect:
    """Return an effect that also notes whether its last step was done."""
    if isinstance(effect, May | MayPay | Unless | CastNow | UnreadEffect):
        return effect
    if isinstance(effect, InOrder) and effect.steps:
        return InOrder((*effect.steps[:-1], _attempted(effect.steps[-1])))
    if isinstance(effect, Conditional):
        return replace(effect, then=_attempted(effect.then), otherwise=_attempted(effect.otherwise))
    if isinstance(effect, ByPlayers | WhereX):
        return replace(effect, effect=_attempted(effect.effect))
    if effect == NOTHING or (isinstance(effect, Verb) and not isinstance(effect, ForEach | Repeat)):
        return Attempt(effect)
    return in_order(effect, UnreadEffect("whether the instruction before was carried out"))


def _depends_on_attempt(effect: Effect) -> bool:
    if isinstance(effect, Again):
        return effect.condition in DID
    first = steps_of(effect.effect if isinstance(effect, WhereX) else effect)[:1]
    if first and isinstance(first[0], Conditional):
        return first[0].condition in DID or any(node in _DOERS for node in walk(first[0].condition))
    if first and any(isinstance(node, Count) and node.objects in _DOERS for node in walk(first[0])):
        return True
    return bool(first) and getattr(first[0], "players", getattr(first[0], "objects", None)) in _DOERS


def _follow_attempt(done: list[Effect], sentence: Effect) -> None:
    """Add a sentence such as "if you do". A second one, such as "if you don't", speaks of the same attempt."""
    previous = done[-1]
    if isinstance(previous, Conditional) and isinstance(sentence, Conditional) and previous.condition in DID:
        opposite = previous.condition != sentence.condition and sentence.condition in DID
        if opposite and previous.otherwise == NOTHING:
            done[-1] = replace(previous, otherwise=sentence.then)
            return
    done[-1] = _attempted(previous)
    done.append(sentence)


class OnlyOnce(OfTheWholeText, frozen=True):
    def amend(self, earlier: Effect) -> Effect | None:
        options = [node for node in walk(earlier) if isinstance(node, May | MayPay | CastNow)]
        first = next((step for step in steps_of(earlier) if type(step) is not Look), NOTHING)
        if not options or options[0] != (first.effect if isinstance(first, WhereX) else first):
            return None
        return rewrite(earlier, lambda node: OnceEachTurn(options[0]) if node == options[0] else node)

    def __str__(self) -> str:
        return "do this only once each turn"

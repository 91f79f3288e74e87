"""How each sentence of a spell or ability attaches to those before it."""

from itertools import takewhile

from msgspec.structs import replace

from ....model.amounts import BoundNumber
from ....model.conditions import Condition, Exists, Negation
from ....model.effects import NOTHING, Conditional, Effect, InOrder, UnreadEffect
from ....model.expressions import rewrite, walk
from ....model.filters import all_of
from ..costs.optional_payments import MayPay
from ..effects.cards import Draw, Look
from ..effects.chance import FlipCoin, Rolled
from ..effects.choices.counters import ChangeThatKind, ChooseCounter
from ..effects.flow import Attempt, ByPlayers, ForEach, Happened, May, Repeat, Unless
from ..effects.modifiers import (
    DID,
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
from ..effects.moving import Discard, Exile, Put, PutOntoBattlefield
from ..effects.permanents import Modify
from ..effects.procedures import Instructions, Together, WillEnter
from ..effects.recurring import WHAT_FOLLOWS, OnceEachTurn
from ..effects.selections import Done, Some
from ..effects.stack import Counter
from ..effects.verbs import OnObjects, Verb, ZoneChange, in_order, steps_of
from ..events.damage import PREVENTED
from ..events.shields import Prevent
from ..events.triggers.delayed import Delayed, Postponed, Reflexive, TemporaryReplacement
from ..language.nouns import Pronoun, Targeted, WhereX
from ..plays.during_resolution import AllowPlay, CastNow
from ..state.abilities.modifications import ChangeTypes, SetBase, SetColors
from ..state.abilities.replacements import DamageReplacement, ZoneChangeReplacement
from ..state.objects.queries import Fits
from .binding.defined_x import not_below_zero, with_x
from .completing import completed, with_its_choices
from .continuing import (
    about_what_moved,
    before_the_other_case,
    brings_in,
    depends_on_attempt,
    ends_its_search,
    is_under,
    mentions_in,
    refers_back,
)
from .regrouping import regrouped
from .wording import in_words


def joined(sentences: list[Effect]) -> Effect:
    return completed(_joined([with_its_choices(regrouped(each, not number)) for number, each in enumerate(sentences)]))


def _joined(sentences: list[Effect]) -> Effect:
    done: list[Effect] = []
    rest = list(sentences)
    while rest:
        if isinstance(rest[0], Repeat) and rest[0].effect == WHAT_FOLLOWS and rest[1:]:
            return in_order(*done, replace(rest[0], effect=_joined(rest[1:])))
        _attach(done, rest.pop(0))
        if rest and _is_in_doubt(done[-1], rest):
            done.append(UnreadEffect("which instruction was or was not carried out"))
        elif count := rest and _continuing(done, rest):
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
        if done and depends_on_attempt(sentence):
            done[-1] = _attempted(done[-1])
        amended = sentence.amend(in_order(*done)) if done else None
        done[:] = [*done, sentence] if amended is None else [amended]
        return
    if isinstance(sentence, Otherwise) and (_after_several_cases(done, sentence) or _after_an_option(done, sentence)):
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
    if done and _exiles_a_spell(done[-1]) and _is_about_the_exiled(sentence):
        sentence = Conditional(Exists(Done(Exile.participle)), sentence)
    if done and isinstance(last := done[-1], ForEach) and _is_of_each(last, sentence):
        done[-1] = replace(last, effect=in_order(last.effect, sentence))
        return
    if done and _says_what_entered_is(done[-1], sentence):
        done[-1] = _together(done[-1], sentence)
        return
    if _is_row(sentence) and refers_back(sentence) and any(_is_row(row) and mentions_in(walk(row)) for row in done):
        done.append(UnreadEffect(f"a pronoun that would be traced to another row: {in_words(sentence)}"))
    if done and depends_on_attempt(sentence):
        _follow_attempt(done, sentence)
    else:
        done.append(_about_the_same_card(done, sentence) if done else sentence)


def _after_several_cases(done: list[Effect], rider: Otherwise) -> bool:
    """In "If it's a creature, A. If it's a land, B. Otherwise, C", C is for what is neither."""
    cases = [case for case in takewhile(_is_a_case, reversed(done)) if isinstance(case, Conditional)][::-1]
    whole = rider.amend(cases[-1]) if cases[1:] else None
    if whole is None:
        return False
    if any(isinstance(case.then, May) and isinstance(case.then.effect, ZoneChange) for case in cases):
        done.append(UnreadEffect(f"which cases are left for: {in_words(rider.effect)}"))
        return True
    for number, case in reversed(list(enumerate(cases[:-1]))):
        whole = replace(case, then=in_order(case.then, *cases[number + 1 :]), otherwise=whole)
    done[-len(cases) :] = [whole]
    return True


def _after_an_option(done: list[Effect], rider: Otherwise) -> bool:
    """A card that may be put onto the battlefield on a condition goes to the other place whenever it is not."""
    elsewhere = rider.effect.effect if isinstance(rider.effect, May) else rider.effect
    if not done or not isinstance(elsewhere, ZoneChange) or not isinstance(elsewhere.objects, Pronoun):
        return False
    match done[-1]:
        case Conditional(_, May(PutOntoBattlefield(Pronoun() as card) as put), otherwise) if otherwise == NOTHING:
            done.append(Conditional(Negation(Exists(all_of(card, Done(put.participle)))), rider.effect))
            return True
    return False


def _exiles_a_spell(effect: Effect) -> bool:
    return isinstance(effect, Counter) and isinstance(effect.then, Exile)


def _is_about_the_exiled(sentence: Effect) -> bool:
    """What is then said of the card is not said of a spell that could not be countered."""
    said = sentence.then if isinstance(sentence, Conditional) else sentence
    return isinstance(said, AllowPlay | CastNow | Modify) and refers_back(said)


def _is_a_case(effect: Effect) -> bool:
    match effect:
        case Conditional(Fits(Pronoun()), _, otherwise):
            return otherwise == NOTHING
    return False


def _is_of_each(each: ForEach, sentence: Effect) -> bool:
    """After something is done to each of several objects, "that kind" of counter and "if it ..." are each one's own."""
    if isinstance(each.effect, OnObjects) and isinstance(each.effect.objects, Pronoun) and _is_a_case(sentence):
        return getattr(_tested(sentence), "plural", None) is False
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
        follows = rule.as_it_resolves and (depends_on_attempt(sentence) or refers_back(sentence))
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
        if (amended := _in_place_of_more_or_less(rider, done[number]) or rider.amend(done[number])) is not None:
            done[number] = amended
            return True
    return False


def _in_place_of_more_or_less(rider: Modifier, earlier: Effect) -> Effect | None:
    """A plain draw replaces the whole of "draw, then discard". Another base size replaces only the base size."""
    if not isinstance(rider, Instead) or rider.condition in DID:
        return None
    match earlier, rider.effect:
        case InOrder((Draw(), Discard())), Draw():
            return Conditional(rider.condition, rider.effect, earlier)
        case Modify(modifications=old), Modify(objects=Pronoun(), modifications=(SetBase() as size,)) as new:
            kept = tuple([size if isinstance(each, SetBase) else each for each in old])
            return replace(rider, effect=replace(new, modifications=kept)).amend(earlier) if size in kept else None
    return None


# Sentences that continue a trigger or a condition


def _continuing(done: list[Effect], rest: list[Effect]) -> int:
    """Return how many of the coming sentences belong inside the trigger or the condition that was just read."""
    last = (steps_of(done[-1]) or (NOTHING,))[-1]
    if _is_row(last):
        return len(list(takewhile(lambda sentence: not _is_row(sentence), rest)))
    if isinstance(last, Conditional) and isinstance(last.then, Reflexive):
        return len(list(takewhile(lambda sentence: not isinstance(sentence, OnlyOnce), rest)))
    if isinstance(last, Delayed | Postponed):
        follows = depends_on_attempt(rest[0]) or (brings_in(last) and refers_back(rest[0]))
        follows |= FlipCoin() in walk(last) and not {Happened("won"), Happened("lost")}.isdisjoint(walk(rest[0]))
        return len(rest) if follows else 0
    if isinstance(last, May):
        return about_what_moved(last.effect, rest)
    if isinstance(last, Conditional) and last.otherwise != NOTHING:
        is_elsewhere = isinstance(last.then, Put | Exile) and isinstance(last.otherwise, PutOntoBattlefield)
        return about_what_moved(last.otherwise, rest) if is_elsewhere else 0
    if isinstance(last, Conditional):
        if between := before_the_other_case(last, rest):
            return len(between)
        count = len(list(takewhile(lambda sentence: is_under(last, sentence), rest)))
        count = max(count, about_what_moved(last.then, rest))
        count += count < len(rest) and ends_its_search(done, rest[count])
        is_open = 0 < count < len(rest) and isinstance(rest[count - 1], Conditional)
        return count + (is_open and isinstance(rest[count], Otherwise))  # it answers the nearer "if"
    return 0


def _is_in_doubt(case: Effect, rest: list[Effect]) -> bool:
    """In "If you do, A. Then sacrifice a land. If you don't, C", either instruction could be the one not done."""
    between = before_the_other_case(case, rest) if isinstance(case, Conditional) and case.condition in DID else []
    return any(isinstance(node, OnObjects) and isinstance(node.objects, Some) for node in walk(tuple(between[-1:])))


def _is_row(effect: Effect) -> bool:
    effect = effect.effect if isinstance(effect, WhereX) else effect
    if isinstance(effect, UnreadEffect):
        return "|" in effect.text
    return isinstance(effect, Conditional) and isinstance(effect.condition, Rolled)


def _extended(effect: Effect, sentences: list[Effect]) -> Effect:
    """Put some sentences inside the trigger or the condition with which an effect ends."""
    if isinstance(effect, InOrder):
        return InOrder((*effect.steps[:-1], _extended(effect.steps[-1], sentences)))
    if isinstance(effect, Conditional) and effect.otherwise != NOTHING and not isinstance(effect.then, Reflexive):
        return replace(effect, otherwise=_joined([effect.otherwise, *sentences]))
    if isinstance(effect, Conditional):
        nested = isinstance(effect.then, Reflexive)
        return replace(effect, then=_extended(effect.then, sentences) if nested else _joined([effect.then, *sentences]))
    if isinstance(effect, Postponed | May):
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


def _about_the_same_card(done: list[Effect], sentence: Effect) -> Effect:
    """In "If it's a land, create a token. If it's a creature, ...", the second "it" is not the token."""
    first, second = _tested(done[-1]), _tested(sentence)
    if first is None or second is None or not isinstance(sentence, Conditional):
        return sentence
    if not mentions_in(walk(tuple(filter(_tested, done)))):
        return sentence
    if mentions_in(walk(sentence)):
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

"""How each sentence of a spell or ability attaches to those before it."""

from msgspec.structs import replace

from ....model.conditions import Condition
from ....model.effects import NOTHING, Conditional, Effect, InOrder, UnreadEffect
from ....model.expressions import Expression, rewrite, walk
from ....model.filters import Bound
from ..casting.resolving import CastNow
from ..happenings.later import Delayed, Postponed, Reflexive
from ..queries import Fits
from ..text.nouns import Pronoun, Targeted, WhereX
from .damage import Damage, Fight
from .flow import Attempt, ByPlayers, May, MayPay, Unless
from .moving import PutOntoBattlefield
from .riders import AS_BEFORE, DID, SAME_TOKEN, Having, Instead, Otherwise, Rider, family
from .selections import POOL, REST, Top
from .tokens import CreateTokens
from .verbs import Verb, in_order, steps_of

_DOERS = (Bound("doers"), Bound("others"))


def joined(sentences: list[Effect]) -> Effect:
    done: list[Effect] = []
    for number, sentence in enumerate(sentences):
        if done and (nested := _nested(done, sentences[number:])) is not None:
            done[-1] = nested
            break
        _attach(done, sentence)
    return _checked(in_order(*done))


def _attach(done: list[Effect], sentence: Effect) -> None:
    if isinstance(sentence, WhereX) and isinstance(sentence.effect, Instead):
        sentence = replace(sentence.effect, effect=replace(sentence, effect=sentence.effect.effect))
    if isinstance(sentence, Rider) and _amend(done, sentence):
        return
    if done and _depends_on_attempt(sentence):
        _follow_attempt(done, sentence)
    else:
        done.append(_about_the_same_card(done[-1], sentence) if done else sentence)


def _amend(done: list[Effect], rider: Rider) -> bool:
    """Apply a rider to the latest sentence, or to the one before if that is the one it fits."""
    numbers = list(range(len(done)))[::-1][: 1 if isinstance(rider, Otherwise | Having) else 2]
    if isinstance(rider, Instead):
        numbers = [number for number in numbers if family(done[number]) is family(rider.effect)] or numbers[:1]
    for number in numbers:
        if (amended := rider.amend(done[number])) is not None:
            done[number] = amended
            return True
    return False


# Sentences that continue a trigger or a condition


def _nested(done: list[Effect], rest: list[Effect]) -> Effect | None:
    """Return the latest sentence with all the rest inside it, if they carry on from what it makes happen."""
    *first, last = steps_of(done[-1]) or (NOTHING,)
    following = rest[0]
    inner: Effect | None = None
    if isinstance(last, Conditional) and isinstance(last.then, Reflexive):
        inner = replace(last, then=_continued(last.then, rest))
    elif isinstance(last, Delayed) and _carries_on(last.script.main.effect, following):
        inner = _continued(last, rest)
    elif isinstance(last, Postponed) and _carries_on(last.effect, following):
        inner = replace(last, effect=joined([last.effect, *rest]))
    elif isinstance(last, Conditional) and _is_all_there_is(last, done[:-1] + first, rest):
        inner = replace(last, then=joined([last.then, *rest]))
    return inner and in_order(*first, inner)


def _continued(trigger: Delayed | Reflexive, rest: list[Effect]) -> Effect:
    main = trigger.script.main
    return replace(trigger, script=replace(trigger.script, main=replace(main, effect=joined([main.effect, *rest]))))


def _refers_back(effect: Effect) -> bool:
    return any(node == POOL or (isinstance(node, Pronoun) and node.noun != "speaker") for node in walk(effect))


def _carries_on(delayed: Effect, following: Effect) -> bool:
    brings_in = any(hasattr(node, "mentions") or isinstance(node, PutOntoBattlefield) for node in walk(delayed))
    return _depends_on_attempt(following) or (brings_in and _refers_back(following))


def _is_all_there_is(conditional: Conditional, before: list[Effect], rest: list[Effect]) -> bool:
    """Say whether the rest can only be about something that is first named under this condition."""

    def names_something(tree: object) -> bool:
        return any(isinstance(node, Targeted | Top) for node in walk(tree))

    if conditional.otherwise != NOTHING or any(isinstance(node, Pronoun) for node in walk(conditional.condition)):
        return False
    continuing = all(_refers_back(each) and not isinstance(each, Rider) for each in rest)
    return continuing and names_something(conditional.then) and not names_something(tuple(before))


def _about_the_same_card(previous: Effect, sentence: Effect) -> Effect:
    """In "If it's a land, create a token. If it's a creature, ...", the second "it" is not the token."""
    first, second = _tested(previous), _tested(sentence)
    if first is None or second is None or not isinstance(sentence, Conditional):
        return sentence
    if not any(hasattr(node, "mentions") for node in walk(previous)):
        return sentence
    if any(hasattr(node, "mentions") for node in walk(sentence)):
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
    if isinstance(effect, Verb) or effect == NOTHING:
        return Attempt(effect)
    return in_order(effect, UnreadEffect(f"whether this was done: {effect}"))


def _depends_on_attempt(effect: Effect) -> bool:
    first = steps_of(effect.effect if isinstance(effect, WhereX) else effect)[:1]
    if first and isinstance(first[0], Conditional):
        return first[0].condition in DID or any(node in _DOERS for node in walk(first[0].condition))
    return bool(first) and isinstance(first[0], ByPlayers) and first[0].players in _DOERS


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


# The whole text


def _checked(effect: Effect) -> Effect:
    """Settle the pronouns that the binder cannot, and mark as unread whatever lacks the text that it relies on."""
    nodes = list(walk(effect))
    targets = list(dict.fromkeys(node for node in nodes if isinstance(node, Targeted)))
    # After revealing cards until one fits, "those cards" are all of them, unless "the rest" sets the others apart.
    all_revealed = any(isinstance(node, Top) and node.until is not None for node in nodes) and REST not in nodes

    def check(node: Expression) -> Expression:
        if isinstance(node, Pronoun) and all_revealed and node.plural and node.noun in ("", "card"):
            return POOL
        if isinstance(node, Fight) and isinstance(node.one, Pronoun) and node.other is None and len(targets) == 2:
            return Fight(*targets)
        return UnreadEffect(str(node)) if _is_dangling(node) else node

    needed = all_revealed or any(isinstance(node, Fight) or _is_dangling(node) for node in nodes)
    return rewrite(effect, check) if needed else effect


def _is_dangling(node: Expression) -> bool:
    if isinstance(node, CreateTokens):
        return node.design == SAME_TOKEN or not node.design.is_complete
    return isinstance(node, Rider) or (isinstance(node, Damage) and node.recipients == AS_BEFORE)

"""Sentences that modify earlier ones: "instead", "otherwise", "if you do", "it can't be regenerated"."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from ....model.conditions import Condition, Negation
from ....model.effects import NOTHING, Conditional, Effect, InOrder, UnreadEffect
from ....model.errors import NotUnderstoodError
from ....model.expressions import Expression, rewrite, walk
from ....model.filters import Bound, Filter, This
from ..board.modifications import ChangeTypes, Grant, retaining
from ..text.nouns import Pronoun, WhereX
from .cards import Search
from .damage import Damage
from .flow import Attempt, ByPlayers, Happened, May, MayPay, Unless
from .permanents import Modify
from .run import MagicRun
from .selections import POOL, REST, Top
from .tokens import CreateTokens, Design
from .verbs import ZoneChange, in_order, steps_of

E = TypeVar("E", bound=Expression)
AS_BEFORE = Bound("the same as before")  # stands for the recipients that a sentence with "instead" leaves out
SAME_TOKEN = Design(("the same token",))
_DID = (Happened(), Negation(Happened()))
_DOERS = (Bound("doers"), Bound("others"))


class Rider(Effect, frozen=True):
    """A sentence that means nothing alone."""

    def amend(self, earlier: Effect) -> Effect | None:
        """Return an earlier sentence as this one leaves it, or None if it is not the one that is meant."""
        raise NotImplementedError

    def perform(self, run: MagicRun) -> None:
        raise NotUnderstoodError(str(self))


def _last(effect: Effect, kind: type[E], change: Callable[[E], E | None]) -> Effect | None:
    """Return an effect with its last node of some class changed, or None if there is none or it cannot be."""
    found = [node for node in walk(effect) if isinstance(node, kind)]
    changed = change(found[-1]) if found else None
    return None if changed is None else rewrite(effect, lambda node: changed if node == found[-1] else node)


class Amendment(Rider, frozen=True):
    """New values for some fields of the effects of one class."""

    kind: str
    fields: tuple[tuple[str, Any], ...]
    words: str

    def amend(self, earlier: Effect) -> Effect | None:
        changes = dict(self.fields)
        amended = rewrite(earlier, lambda node: replace(node, **changes) if type(node).__name__ == self.kind else node)
        return None if amended == earlier else amended

    def __str__(self) -> str:
        return self.words


class Still(Rider, frozen=True):
    """The object keeps its other types (205.1b)."""

    def amend(self, earlier: Effect) -> Effect | None:
        if not any(isinstance(node, ChangeTypes) for node in walk(earlier)):
            return None
        return rewrite(earlier, lambda node: retaining((node,))[0] if isinstance(node, ChangeTypes) else node)

    def __str__(self) -> str:
        return "it is still what it was"


class Having(Rider, frozen=True):
    """Abilities that are part of a token just described, or of what an object has just become."""

    texts: tuple[str, ...]

    def amend(self, earlier: Effect) -> Effect | None:
        return _last(earlier, Design, lambda design: replace(design, texts=design.texts + self.texts)) or _last(
            earlier, Modify, lambda modify: replace(modify, modifications=(*modify.modifications, Grant(self.texts)))
        )

    def __str__(self) -> str:
        return f"it has {' and '.join(self.texts)}"


class Otherwise(Rider, frozen=True):
    effect: Effect

    def amend(self, earlier: Effect) -> Effect | None:
        *first, last = steps_of(earlier)
        if not isinstance(last, Conditional):
            return None
        otherwise = self.effect if last.otherwise == NOTHING else self.amend(last.otherwise)
        return otherwise and in_order(*first, replace(last, otherwise=otherwise))

    def __str__(self) -> str:
        return f"otherwise {self.effect}"


class Instead(Rider, frozen=True):
    """Takes the place of the earlier sentence, or of the one step in it that is of the same kind."""

    condition: Condition
    effect: Effect

    def amend(self, earlier: Effect) -> Effect | None:
        steps, new = steps_of(earlier), steps_of(self.effect)
        if self.condition in _DID or any(isinstance(step, UnreadEffect) for step in steps):
            return None
        alike = [number for number, step in enumerate(steps) if _family(step) is _family(new[0])]
        if len(new) == 1 and len(steps) > 1 and alike:
            if len(alike) > 1:
                return None
            changed = self._in_place_of(steps[alike[0]])
            return changed and in_order(*steps[: alike[0]], changed, *steps[alike[0] + 1 :])
        if len(steps) > 1 and not (alike and len(new) == len(steps)):
            return None
        return self._in_place_of(earlier)

    def _in_place_of(self, old: Effect) -> Effect | None:
        new = _completed(self.effect, old)
        if isinstance(old, May) and not isinstance(new, May):
            return None
        if isinstance(old, ByPlayers) and not isinstance(new, ByPlayers) and _family(new) is _family(old):
            return None
        return Conditional(self.condition, new, old)

    def __str__(self) -> str:
        return f"if {self.condition}, instead {self.effect}"


def _family(effect: Effect) -> type:
    while isinstance(effect, ByPlayers | May | WhereX | Unless | Conditional):
        effect = effect.then if isinstance(effect, Conditional) else effect.effect
    return ZoneChange if isinstance(effect, ZoneChange) else type(effect)


def _completed(new: Effect, old: Effect) -> Effect:
    """Fill in what a sentence with "instead" leaves to be understood from the one it replaces."""
    damages = [node for node in walk(old) if isinstance(node, Damage)]
    tokens = [node for node in walk(old) if isinstance(node, CreateTokens)]

    def complete(node: Expression) -> Expression:
        if isinstance(node, Damage) and damages:
            old = damages[-1]
            source: Filter = old.source if isinstance(node.source, Pronoun) and old.source == This() else node.source
            same = node.recipients == AS_BEFORE and not old.also and old.amount is not None
            return replace(node, source=source, recipients=old.recipients if same else node.recipients)
        if isinstance(node, CreateTokens) and node.design == SAME_TOKEN and tokens:
            return replace(tokens[-1], amount=node.amount)
        return node

    return rewrite(new, complete)


def attempted(effect: Effect) -> Effect:
    """Return an effect that also notes, for "if you do", whether its last step was done."""
    if effect == NOTHING:
        return Attempt(effect)
    if isinstance(effect, InOrder):
        if any(isinstance(step, May | MayPay) for step in effect.steps[-1:]) or not isinstance(effect.steps[0], Search):
            return InOrder((*effect.steps[:-1], attempted(effect.steps[-1])))
    elif isinstance(effect, Conditional):
        return replace(effect, then=attempted(effect.then), otherwise=attempted(effect.otherwise))
    elif isinstance(effect, ByPlayers | WhereX):
        return replace(effect, effect=attempted(effect.effect))
    return (
        effect if isinstance(effect, May | MayPay | Unless) or getattr(effect, "optional", False) else Attempt(effect)
    )


def _depends_on_attempt(effect: Effect) -> bool:
    first = steps_of(effect.effect if isinstance(effect, WhereX) else effect)[:1]
    if first and isinstance(first[0], Conditional):
        return first[0].condition in _DID or any(node in _DOERS for node in walk(first[0].condition))
    return bool(first) and isinstance(first[0], ByPlayers) and any(node in _DOERS for node in walk(first[0].players))


def joined(sentences: list[Effect]) -> Effect:
    done: list[Effect] = []
    for sentence in sentences:
        if isinstance(sentence, WhereX) and isinstance(sentence.effect, Instead):
            sentence = replace(sentence.effect, effect=replace(sentence, effect=sentence.effect.effect))
        if isinstance(sentence, Rider) and _amend(done, sentence):
            continue
        if done and _depends_on_attempt(sentence):
            _follow_attempt(done, sentence)
        else:
            done.append(sentence)
    return _checked(_with_all_revealed(in_order(*done)))


def _amend(done: list[Effect], rider: Rider) -> bool:
    reach = 1 if isinstance(rider, Otherwise | Having) else 2
    for number in reversed(range(len(done))[-reach:]):
        if isinstance(rider, Instead) and number < len(done) - 1 and _family(done[number]) is not _family(rider.effect):
            continue
        skips = isinstance(rider, Instead) and number and _family(done[number - 1]) is _family(rider.effect)
        if skips and _family(done[number]) is not _family(rider.effect):
            continue
        if (amended := rider.amend(done[number])) is not None:
            done[number] = amended
            return True
    return False


def _follow_attempt(done: list[Effect], sentence: Effect) -> None:
    """Add a sentence such as "if you do". A second one, such as "if you don't", speaks of the same attempt."""
    previous = done[-1]
    if isinstance(previous, Conditional) and isinstance(sentence, Conditional) and previous.condition in _DID:
        opposite = previous.condition != sentence.condition and sentence.condition in _DID
        if opposite and previous.otherwise == NOTHING:
            done[-1] = replace(previous, otherwise=sentence.then)
            return
    done[-1] = attempted(previous)
    done.append(sentence)


def _with_all_revealed(effect: Effect) -> Effect:
    """After revealing cards until one fits, "those cards" are all of them, unless "the rest" sets the others apart."""
    nodes = list(walk(effect))
    if REST in nodes or not any(isinstance(node, Top) and node.until is not None for node in nodes):
        return effect
    return rewrite(
        effect, lambda node: POOL if isinstance(node, Pronoun) and node.plural and node.noun in ("", "card") else node
    )


def _checked(effect: Effect) -> Effect:
    """Mark as unread whatever still lacks the earlier text that it relies on."""

    def check(node: Expression) -> Expression:
        dangling = isinstance(node, Damage) and node.recipients == AS_BEFORE
        dangling |= isinstance(node, CreateTokens) and node.design == SAME_TOKEN
        return UnreadEffect(str(node)) if dangling or isinstance(node, Rider) else node

    lacking = any(isinstance(node, Rider) or node in (AS_BEFORE, SAME_TOKEN) for node in walk(effect))
    return rewrite(effect, check) if lacking else effect

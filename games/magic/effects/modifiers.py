"""Sentences that modify earlier ones: "instead", "otherwise", "if you do", "it can't be regenerated"."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeGuard, TypeVar

from msgspec.structs import replace

from ....model.amounts import ONE, ZERO, Amount, Arithmetic, BoundNumber
from ....model.conditions import Condition, IfElse, Negation
from ....model.effects import NOTHING, Conditional, Effect, InOrder, UnreadEffect
from ....model.errors import NotUnderstoodError
from ....model.expressions import Expression, rewrite, walk
from ....model.filters import Bound, Filter, Tagged, This, You
from ..language.nouns import Each, Pronoun, Targeted, WhereX
from ..state.abilities.modifications import Boost, ChangeTypes, Grant, retaining
from ..state.objects.queries import Fits
from .cards import Mill, Search, Shuffle
from .choices.abilities import VARIED, ForEachVariant, with_keyword
from .damage import Damage, GainLife, LoseLife
from .execution import MagicExecution
from .flow import ByPlayers, Happened, May, Repeat, Unless
from .moving import Counters, PutOntoBattlefield, counter_words
from .permanents import Modify
from .procedures import WillEnter
from .recurring import Loop
from .selections import PICKED, POOL, REST, Actor, Some
from .tokens import CreateTokens, Design, TokenMaking
from .verbs import OnObjects, ZoneChange, in_order, steps_of

E = TypeVar("E", bound=Expression)
AS_BEFORE = Bound("the same as before")  # stands for the recipients that a sentence with "instead" leaves out
SAME_TOKEN = Design(("the same token",))
THAT_MUCH = BoundNumber("that much")
UNROUNDED = "quotient, rounded as a later sentence says"
DID = (Happened(), Negation(Happened()))
_WAYS_TO_ENTER = ("tapped", "attacking", "counters", "attached_to", "defender")


class Modifier(Effect, frozen=True):
    """A sentence that means nothing alone."""

    def amend(self, earlier: Effect) -> Effect | None:
        """Return an earlier sentence as this one leaves it, or None if it is not the one that is meant."""
        raise NotImplementedError

    def perform(self, run: MagicExecution) -> None:
        raise NotUnderstoodError(str(self))


def _last(effect: Effect, kind: type[E], change: Callable[[E], E | None]) -> Effect | None:
    """Return an effect with its last node of some class changed, or None if there is none or it cannot be."""
    found = [node for node in walk(effect) if isinstance(node, kind)]
    changed = change(found[-1]) if found else None
    return None if changed is None else rewrite(effect, lambda node: changed if node == found[-1] else node)


class Amendment(Modifier, frozen=True):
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


class Provided(Modifier, frozen=True):
    """An amendment that applies only on a condition."""

    condition: Condition
    amendment: Amendment

    def amend(self, earlier: Effect) -> Effect | None:
        amended = self.amendment.amend(earlier)
        return amended and Conditional(self.condition, amended, earlier)

    def __str__(self) -> str:
        return f"if {self.condition}, {self.amendment}"


class Still(Modifier, frozen=True):
    """The object keeps its other types (205.1b)."""

    def amend(self, earlier: Effect) -> Effect | None:
        if not any(isinstance(node, ChangeTypes) for node in walk(earlier)):
            return None
        return rewrite(earlier, lambda node: retaining((node,))[0] if isinstance(node, ChangeTypes) else node)

    def __str__(self) -> str:
        return "it is still what it was"


class Having(Modifier, frozen=True):
    """Abilities that are part of a token just described, or of what an object has just become."""

    texts: tuple[str, ...]

    def amend(self, earlier: Effect) -> Effect | None:
        return _last(earlier, Design, lambda design: replace(design, texts=design.texts + self.texts)) or _last(
            earlier, Modify, lambda modify: replace(modify, modifications=(*modify.modifications, Grant(self.texts)))
        )

    def __str__(self) -> str:
        return f"it has {' and '.join(self.texts)}"


class EntersWith(Modifier, frozen=True):
    """More about how something that was just put onto the battlefield enters, perhaps on a condition."""

    counters: Counters = ()
    tapped: bool = False
    attacking: bool = False
    condition: Condition | None = None
    subject: Filter | None = None
    defender: Filter | None = None

    def alone(self) -> Effect:
        """Return what it means where nothing was put onto the battlefield: it is said of a spell."""
        if self.subject is None or self.attacking:
            return self
        said = WillEnter(self.subject, self.counters, self.tapped)
        return said if self.condition is None else Conditional(self.condition, said)

    def amend(self, earlier: Effect) -> Effect | None:
        def changed(put: Any) -> Any:
            manner = {"tapped": put.tapped or self.tapped, "attacking": put.attacking or self.attacking}
            new = replace(put, counters=put.counters + self.counters, defender=self.defender or put.defender, **manner)
            return new if self.condition is None else Conditional(self.condition, new, put)

        return _last(earlier, PutOntoBattlefield, changed) or _last(earlier, TokenMaking, changed)

    def __str__(self) -> str:
        manner = " tapped" * self.tapped + " attacking" * self.attacking + counter_words(self.counters)
        return f"it enters{manner}" + (f" if {self.condition}" if self.condition else "")


class EntersWithIf(Modifier, frozen=True):
    """Counters for the one card that was just put onto the battlefield, if it is of some `kind`."""

    kind: Filter
    counters: Counters

    def amend(self, earlier: Effect) -> Effect | None:
        def changed(put: PutOntoBattlefield) -> PutOntoBattlefield | None:
            card = PICKED if isinstance(put.objects, Some) else put.objects
            is_one = getattr(put.objects, "most", None) == ONE or getattr(card, "plural", True) is False
            more = tuple([(kind, IfElse(Fits(card, self.kind), count, ZERO)) for kind, count in self.counters])
            return replace(put, counters=put.counters + more) if is_one else None

        return _last(earlier, PutOntoBattlefield, changed)

    def __str__(self) -> str:
        return f"if it is [{self.kind}], it enters{counter_words(self.counters)}"


class OfTheWholeText(Modifier, frozen=True):
    """A sentence that speaks of all those before it, and not only of the latest."""


class Rounding(OfTheWholeText, frozen=True):
    way: str

    def amend(self, earlier: Effect) -> Effect | None:
        def rounded(node: Expression) -> Expression:
            is_open = isinstance(node, Arithmetic) and node.operation == UNROUNDED
            return replace(node, operation=f"quotient rounded {self.way}") if is_open else node

        amended = rewrite(earlier, rounded)
        return None if amended == earlier else amended

    def __str__(self) -> str:
        return f"round {self.way} each time"


class Again(OfTheWholeText, frozen=True):
    """Repeats the process some more `times`, or else while a condition holds, or else at will."""

    times: Amount | None = None
    condition: Condition | None = None

    def amend(self, earlier: Effect) -> Effect | None:
        if self.times is None:
            return Loop(earlier, self.condition)
        return Repeat(earlier, Arithmetic("sum", (self.times, ONE)))

    def __str__(self) -> str:
        return "repeat this process"


class Likewise(Modifier, frozen=True):
    """Repeats, for each of some other keywords, a sentence that gives a keyword if something has it."""

    keywords: tuple[str, ...]

    def amend(self, earlier: Effect) -> Effect | None:
        *before, last = steps_of(earlier)
        asked = {node.tag[8:] for node in walk(last) if isinstance(node, Tagged) and node.tag.startswith("keyword:")}
        if len(asked) != 1 or not isinstance(last, Conditional) or any(" from " in each for each in self.keywords):
            return None
        old = asked.pop()
        copies = [rewrite(last, partial(with_keyword, old, new)) for new in self.keywords]
        if any(each.then == last.then for each in copies):
            return None
        named = zip((old, *self.keywords), (last, *copies), strict=True)
        return in_order(*before, *[ForEachVariant(name, each) if name in VARIED else each for name, each in named])

    def __str__(self) -> str:
        return f"the same for {', '.join(self.keywords)}"


class Intervening(Conditional, frozen=True):
    """The "if" of "when you do, if ...". It covers all that follows, and is asked twice (603.4)."""


class Otherwise(Modifier, frozen=True):
    effect: Effect

    def amend(self, earlier: Effect) -> Effect | None:
        *first, last = steps_of(earlier) or (earlier,)
        if isinstance(last, ByPlayers) and isinstance(inner := last.effect, Conditional) and inner.otherwise == NOTHING:
            is_one = isinstance(last.players, Pronoun) and not any(isinstance(n, Actor) for n in walk(inner.condition))
            last = Conditional(inner.condition, replace(last, effect=inner.then)) if is_one else last
        if not isinstance(last, Conditional):
            return None
        if THAT_MUCH in set(walk(self.effect)) - set(walk(last)):  # it is what the other branch would have used
            if not isinstance(last.then, GainLife | LoseLife):
                return None
            amount = last.then.amount
            return Otherwise(rewrite(self.effect, lambda node: amount if node == THAT_MUCH else node)).amend(earlier)
        otherwise = self.effect if last.otherwise == NOTHING else self.amend(last.otherwise)
        return otherwise and in_order(*first, replace(last, otherwise=otherwise))

    def __str__(self) -> str:
        return f"otherwise {self.effect}"


class Instead(Modifier, frozen=True):
    """Takes the place of the earlier sentence, or of the one step in it that is of the same kind."""

    condition: Condition
    effect: Effect

    def amend(self, earlier: Effect) -> Effect | None:
        if isinstance(earlier, Conditional) and earlier.condition in DID:
            inner = self.amend(earlier.then)
            return inner and replace(earlier, then=inner)
        steps, new = steps_of(earlier), steps_of(self.effect)
        if not new or self.condition in DID or any(isinstance(step, UnreadEffect) for step in steps):
            return None
        if isinstance(self.effect, Repeat) and self.effect.effect == earlier:
            return Conditional(self.condition, self.effect, earlier)
        alike = [number for number, step in enumerate(steps) if family(step) is family(new[0])]
        if len(new) == 1 and len(steps) > 1 and alike:
            if len(alike) > 1:
                return self._in_place_of_sharing_out(steps, new[0]) if len(alike) == len(steps) else None
            changed = self._in_place_of(steps[alike[0]])
            return changed and in_order(*steps[: alike[0]], changed, *steps[alike[0] + 1 :])
        is_whole = len(new) == len(steps) or all(
            isinstance(each[0], Search) and isinstance(each[-1], Shuffle) for each in (new, steps)
        )
        if len(steps) > 1 and not (alike and is_whole):
            return None
        return self._in_place_of(earlier)

    def _in_place_of_sharing_out(self, steps: tuple[Effect, ...], new: Effect) -> Effect | None:
        """After "one into your hand and the rest ...", "each of those cards" is all that were set aside."""
        is_all = isinstance(new, ZoneChange) and isinstance(new.objects, Pronoun) and new.objects.plural
        if not (isinstance(new, ZoneChange) and is_all and getattr(steps[-1], "objects", None) == REST):
            return None
        return Conditional(self.condition, replace(new, objects=POOL), in_order(*steps))

    def _in_place_of(self, old: Effect) -> Effect | None:
        new = _completed(self.effect, old)
        if isinstance(old, May) and not isinstance(new, May):
            return None
        if isinstance(new, May):  # a player who declines is left with the earlier instruction
            new = InOrder((new, Conditional(Negation(Happened()), old)))
        if isinstance(old, ByPlayers) and not isinstance(new, ByPlayers) and family(new) is family(old):
            return None
        return Conditional(self.condition, new, old)

    def __str__(self) -> str:
        return f"if {self.condition}, instead {self.effect}"


def family(effect: Effect) -> type:
    while isinstance(effect, ByPlayers | May | WhereX | Unless | Conditional):
        effect = effect.then if isinstance(effect, Conditional) else effect.effect
    return ZoneChange if isinstance(effect, ZoneChange) else type(effect)


def _is_a_boost(node: Expression) -> TypeGuard[Modify]:
    return isinstance(node, Modify) and all(isinstance(each, Boost) for each in node.modifications)


def _completed(new: Effect, old: Effect) -> Effect:
    """Fill in what a sentence with "instead" leaves to be understood from the one it replaces."""
    damages = [node for node in walk(old) if isinstance(node, Damage)]
    tokens = [node for node in walk(old) if isinstance(node, TokenMaking)]

    groups = {node.objects for node in walk(old) if isinstance(node, OnObjects) and isinstance(node.objects, Each)}

    mills = [node for node in walk(old) if isinstance(node, Mill)]
    boosts = [node for node in walk(old) if _is_a_boost(node)]

    def complete(node: Expression) -> Expression:
        if _is_a_boost(node) and not node.until and boosts:
            node = replace(node, until=boosts[-1].until)
        if isinstance(node, Mill) and mills:
            return rewrite(node, lambda part: mills[-1].amount if part == THAT_MUCH else part)
        if isinstance(node, OnObjects) and isinstance(node.objects, Pronoun) and node.objects.plural and groups:
            return replace(node, objects=next(iter(groups))) if len(groups) == 1 else node
        if isinstance(node, Damage) and damages:
            old = damages[-1]
            source: Filter = old.source if isinstance(node.source, Pronoun) and old.source == This() else node.source
            same = node.recipients == AS_BEFORE and not old.also and old.amount is not None
            amount = rewrite(node.amount, lambda part: old.amount if part == THAT_MUCH and old.amount else part)
            return replace(node, source=source, amount=amount, recipients=old.recipients if same else node.recipients)
        if isinstance(node, CreateTokens) and node.design == SAME_TOKEN and tokens:
            manner = {name: getattr(node, name) for name in _WAYS_TO_ENTER if getattr(node, name)}
            return replace(tokens[-1], amount=node.amount, **manner)
        return node

    return rewrite(new, complete)


class TheSame(Modifier, frozen=True):
    """Some players do what the sentence before had the controller do."""

    players: Filter

    def amend(self, earlier: Effect) -> Effect | None:
        is_personal = any(isinstance(node, You | ByPlayers | Targeted | Pronoun) for node in walk(earlier))
        return None if is_personal else in_order(earlier, ByPlayers(self.players, earlier))

    def __str__(self) -> str:
        return f"[{self.players}] does the same"

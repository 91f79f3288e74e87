"""Words to which the grammar gives their usual meaning, where the rest of the ability gives them another."""

from collections.abc import Iterator, Sequence

from msgspec.structs import astuple, replace

from .....model.abilities import Script
from .....model.amounts import Count
from .....model.conditions import Compare
from .....model.effects import Conditional, Effect
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import Bound
from ...effects.selections import REST, Actor, Done, Some
from ...language.abilities import TriggerEvent
from ...language.nouns import Pronoun
from ...state.abilities.trigger_conditions import SUBJECT, OnEvent, alternatives
from ..sentences import Sentence

_OWNED = ("library", "hand", "graveyard", "control")
_DEEDS = {"discard": "discarded", "sacrifice": "sacrificed"}


def with_their_owner(effect: Effect, sentence: Sentence) -> Effect:
    """In an order to the controller, "their library" is that of a player who was spoken of, and not the actor's."""
    places = [at for at, word in enumerate(sentence.tokens) if word == "their" and sentence.word(at + 1) in _OWNED]
    if not places or not (holders := set(_holders(effect))):
        return effect
    owner = Pronoun(sentence.origin + places[0], "player", None)

    def meant(node: Expression) -> Expression:
        return replace(node, **{_field_of_the_actor(node): owner}) if node in holders else node

    return rewrite(effect, meant)


def _field_of_the_actor(node: Expression) -> str:
    return next((name for name in ("players", "controller") if getattr(node, name, None) == Actor()), "")


def _holders(tree: object) -> Iterator[Expression]:
    """Yield the phrases that name the actor, outside of whatever other players are told to do."""
    if isinstance(tree, Effect) and hasattr(tree, "players"):
        return
    if isinstance(tree, Expression):
        if _field_of_the_actor(tree):
            yield tree
        tree = astuple(tree)
    for child in tree if isinstance(tree, tuple) else ():
        yield from _holders(child)


def among_those_affected(effect: Effect) -> Effect:
    """In "when you return one or more lands this way, untap one of them", it is not one of the cards left over."""
    match effect:
        case Conditional(Compare(Count(objects))) if any(isinstance(node, Done) for node in walk(objects)):
            picks = [node for node in walk(effect.then) if hasattr(node, "mentions")]
            if picks and isinstance(first := picks[0], Some) and first.among == REST:
                # A later trigger remembers only what is named outright.
                among = rewrite(objects, lambda node: Bound(node.participle) if isinstance(node, Done) else node)
                return rewrite(effect, lambda node: replace(first, among=among) if node == first else node)
    return effect


def with_the_deed_of_the_event(script: Script, event: TriggerEvent, instructions: Sequence[Sentence]) -> Script:
    """Where no instruction discards, the cards "discarded this way" are those whose discarding was the event."""
    kinds = {part.kind if isinstance(part, OnEvent) else "" for part in alternatives(event)}
    verb = kinds.pop()
    words = {word for sentence in instructions for word in sentence.tokens}
    if kinds or verb not in _DEEDS or "way" not in words or not words.isdisjoint((verb, f"{verb}s")):
        return script
    done = (Bound(_DEEDS[verb]), Done(_DEEDS[verb]))
    return rewrite(script, lambda node: Bound(SUBJECT) if node in done else node)

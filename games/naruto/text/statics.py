"""Continuous text: sentences that state continuous effects, perhaps under conditions."""

import re
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from ....model.amounts import ONE, ChosenX, Stat
from ....model.conditions import ALWAYS, Condition, Conjunction, Negation, Where
from ....model.effects import NOTHING, Effect, InOrder, UnreadEffect
from ....model.expressions import TARGETS, Expression, choices_read, rewrite, walk
from ....model.filters import ANYTHING, AllOf, AnyOf, Candidate, Filter, Tagged, all_of
from ..effects.cards import Move
from ..effects.choosing import CHOICES, Pick, PickTeam
from ..effects.flow import By, If, in_order, steps_of
from ..effects.tracking import Tracked
from ..language.abilities import Static
from ..language.continuous import (
    Change,
    ContinuousEffect,
    CostChange,
    Modification,
    Permission,
    Prohibition,
    Protection,
    Replacement,
)
from ..language.facts import DistinctCount, Done, Is
from ..language.filters import (
    ACTOR,
    IN_PLAY,
    NINJA,
    ON_CHAIN,
    OPPONENT,
    PLAYERS,
    THIS,
    YOU,
    AsNamed,
    Called,
    Linked,
    Measured,
    NameIncludes,
    Parity,
    Sharing,
    includes_this,
)
from ..language.vocabulary import EVERYWHERE, FOR_GOOD, PLAY_AREAS, THIS_TURN
from .agreement import refuse_unclear_pronoun
from .binding import placeholders
from .binding.antecedents import Scope
from .binding.binder import Binder
from .binding.placeholders import UnreadableError, described, has, replaced
from .finishing import refuse_placeholders
from .parsing import parse
from .sentences import parse_effect, parse_retold
from .tokens import sentences
from .unread import CARD_FACTS, is_about_anything, unread_continuous, works_elsewhere

_PERIOD = (
    r"(?:your opponent's|your|the) (?:Mission Phase|Battle Phase|Exchange of Jutsu|Showdown)"
    r"|(?:your opponent's|your) turns?"
)
_OPENING = re.compile(r"(?:(?:while|if|as long as) ([^,]*), )?(.*)", re.IGNORECASE)
_SUBJECT = re.compile(r"([^,]*?) (?:gets?|gains?|loses?|becomes?|(?:is|are) considered|cannot (?:be|receive)) ([^«]*)")
_MORE_SUBJECTS = re.compile(
    r'(?:\band|\bbut|\bor|,) (?:your|you|all|each|every|the|other|this|those|they|its|players|")'
)
_SETTLED_TAGS = ("zone:", "type:", "status:", "side:", "place:", "battle:", "team:", "arrived:")
Part = TypeVar("Part", bound=Expression)
_IF_FOR_WHEN = re.compile(r"^((?:(?:While|During) [^,]*, )?)[Ii]f (?![^,]* is injured,)")
_WHILE_IN_AN_AREA = re.compile(r"\b(?:this(?: \w+){0,3}|[Ww]hile)(?: \w+)? in (?:\w+ )?(?:your|the|a)\b(?! same)")
_LIKEWISE = re.compile(r"(.*?)(\"[^\"]*\")(.*)\. The same is true for ((?:\"[^\"]*\"|and|[ ,.])*)")


def both(one: Condition, other: Condition) -> Condition:
    return other if one == ALWAYS else Conjunction((one, other))


def zones_named(tree: object) -> tuple[str, ...]:
    """Return the areas outside play that some text says its own card is in."""
    places = [node.description for node in walk(tree) if isinstance(node, Is) and described(node.objects) == THIS]
    places += [node for node in walk(tree) if isinstance(node, AllOf | AnyOf) and THIS in node.parts]
    tags = {node.tag for node in walk(tuple(places)) if isinstance(node, Tagged)}
    return tuple(zone for zone in EVERYWHERE if f"zone:{zone}" in tags and zone not in PLAY_AREAS)


def _about_playing_itself(continuous: ContinuousEffect, kind: str) -> bool:
    if not includes_this(continuous.objects):
        return False
    if isinstance(continuous, Modification):
        return all(
            change.what in ("entrance", "hand_cost") or change.value == "cannot enter play"
            for change in continuous.changes
        )
    return isinstance(continuous, Prohibition | Permission | CostChange) or (
        isinstance(continuous, Protection) and (kind in ("jutsu", "mission") or continuous.harm == "put in play")
    )


def _other_side(node: Expression) -> Expression:
    return OPPONENT if node in (YOU, ACTOR) else YOU if node == OPPONENT else node


def _continuous_effects(effect: Effect, condition: Condition) -> Iterator[tuple[Condition, ContinuousEffect]]:
    match effect:
        case InOrder(steps):
            for step in steps:
                yield from _continuous_effects(step, condition)
        case If(test, then, otherwise):
            yield from _continuous_effects(then, both(condition, test))
            yield from _continuous_effects(otherwise, both(condition, Negation(test)))
        case By(players, own, True) if players in (PLAYERS, OPPONENT):
            for told in (own, rewrite(own, _other_side))[players == OPPONENT :]:
                yield from _continuous_effects(told, condition)
        case placeholders.Continuous(continuous, during) if during in ("", THIS_TURN, FOR_GOOD):
            yield condition, continuous
        case _:
            raise UnreadableError


def read_statics(effect: Effect, scope: Scope, text: str, x_stats: tuple[str, ...] = ()) -> list[Static] | None:
    """Return the static abilities that a parsed sentence states, or None if it is not, or not only, that."""
    definitions = {node.letter: node.amount for node in walk(effect) if isinstance(node, placeholders.Define)}
    effect = in_order(*steps_of(replaced(effect, placeholders.Define, lambda _: NOTHING)))
    if effect == NOTHING and "x" in definitions and x_stats:
        effect = placeholders.Continuous(
            Modification(THIS, tuple(Change("base", stat, definitions["x"]) for stat in x_stats))
        )
    for _ in range(2):
        effect = replaced(
            effect,
            placeholders.Letter,
            lambda letter: definitions.get(letter.name, ChosenX() if scope.kind == "jutsu" else letter),
        )
    effect = replaced(
        effect,
        placeholders.Continuous,
        lambda node: replace(node, continuous=replace(node.continuous, objects=_any_of_them(node.continuous))),
    )
    binder = Binder(scope, static=True)
    try:
        continuous_effects = list(_continuous_effects(binder.bind(effect), ALWAYS))
        refuse_placeholders(tuple(continuous_effects))
        refuse_unclear_pronoun(text)
    except UnreadableError:
        return None
    statics: list[Static] = []
    for condition, continuous in continuous_effects:
        if statics and continuous.objects == Candidate() and isinstance(statics[-1].continuous, Modification):
            # "... and its text is negated" is about the same cards.
            continuous = replace(continuous, objects=statics[-1].continuous.objects)
        elif continuous.objects == Candidate() and (named := _named_in(condition, binder)):
            # "While Haku is in this Ninja's Team, that Haku gets ..."
            continuous = replace(continuous, objects=named)
        if stray_candidate(condition) and not re.match("while|if|when|as long", text, re.IGNORECASE):
            # "Your Ninjas get +1/+0 while they are injured" tests each of them.
            condition, continuous = ALWAYS, replace(continuous, objects=all_of(continuous.objects, Where(condition)))
        outside = (
            (condition, continuous.objects)
            if isinstance(continuous, Modification | Replacement)
            else (condition, continuous)
        )
        if has(outside, Done, *CHOICES) or choices_read((condition, continuous)) & TARGETS or stray_candidate(outside):
            return None
        first = steps_of(continuous.effect)[:1] if isinstance(continuous, Replacement) else ()
        price = tuple(step for step in first if isinstance(step, Move))
        zones = zones_named((condition, continuous.objects, price)) or (
            EVERYWHERE if _about_playing_itself(continuous, scope.kind) else PLAY_AREAS
        )
        statics.append(Static(text=text, continuous=continuous, condition=condition, zones=zones))
    return statics or None


def _named_in(condition: Condition, binder: Binder) -> Filter | None:
    named = {one for one, _ in binder.mentions if isinstance(one, AllOf) and one in walk(condition)} - binder.groups
    return named.pop() if len(named) == 1 else None


def _any_of_them(continuous: ContinuousEffect) -> Filter:
    """In a standing rule, "a Ninja" is any Ninja."""
    objects = replaced(continuous.objects, PickTeam, lambda pick: pick.among)
    return replaced(objects, Pick, lambda pick: pick.among if pick.most == ONE else pick)


def stray_candidate(tree: object) -> bool:
    return has(replaced(tree, Where, lambda _: ANYTHING), Candidate)


def split_off_statics(
    effect: Effect, scope: Scope, text: str, condition: Condition = ALWAYS
) -> tuple[Effect, list[Static]]:
    """Take out of a Jutsu's or Mission's effect what is really about playing or protecting the card itself."""
    whole = read_statics(effect if condition == ALWAYS else If(condition, effect), scope, text)
    if whole and all(static.zones != PLAY_AREAS for static in whole):
        return NOTHING, whole
    if isinstance(effect, InOrder):
        parts = [split_off_statics(step, scope, text, condition) for step in effect.steps]
        return in_order(*(rest for rest, _ in parts)), [static for _, found in parts for static in found]
    if isinstance(effect, If):
        rest, found = split_off_statics(effect.then, scope, text, both(condition, effect.condition))
        return replace(effect, then=rest), found
    return effect, []


def bound_alone(draft: Part | None, scope: Scope) -> Part | None:
    """Return a phrase that needs no other words to mean something, bound, or else None."""
    try:
        bound = Binder(scope, static=True).bind(draft)
        refuse_placeholders(bound)
    except UnreadableError:
        return None
    return None if choices_read(bound) or has(bound, Done, *CHOICES) or stray_candidate(bound) else bound


def _is_settled(tree: object) -> bool:
    """Say whether no continuous text can change what a phrase is true of."""
    tags = [node.tag for node in walk(tree) if isinstance(node, Tagged)]
    changeable = has(
        tree, Called, Measured, Stat, Sharing, NameIncludes, Parity, DistinctCount, AsNamed, Linked, Tracked
    )
    return not changeable and all(tag.startswith(_SETTLED_TAGS) for tag in tags)


def _extent(text: str, scope: Scope) -> tuple[Condition, Filter | None]:
    """Return when one unread sentence holds and which cards it changes, as far as its opening words tell."""
    found = _OPENING.fullmatch(text)
    if found is None or sentences(text)[1:] or re.search(r"\b(?:otherwise|if not)\b", text, re.IGNORECASE):
        return ALWAYS, None
    condition = bound_alone(parse("condition", found[1]), scope) if found[1] else None
    about = _SUBJECT.fullmatch(found[2])
    subject = bound_alone(parse("some", about[1]), scope) if about and not _MORE_SUBJECTS.search(about[2]) else None
    parts = subject.parts if isinstance(subject, AllOf) else (subject or ANYTHING,)
    if NINJA not in parts or re.search(r"\bcosts?\b|\bput\b|deploy", found[2]):
        # Cards of no stated area may then be in hand.
        parts = tuple(part for part in parts if part not in (IN_PLAY, ON_CHAIN))
    subject = subject and all_of(*filter(_is_settled, parts))
    return condition if condition and _is_settled(condition) and not zones_named(condition) else ALWAYS, subject


def unread_statics(text: str, scope: Scope) -> list[Static]:
    elsewhere = works_elsewhere(text) or is_about_anything(text)
    condition, subject = _extent(text, scope)
    continuous_effects = [
        replace(continuous, objects=subject)
        if subject and continuous.facts and CARD_FACTS.issuperset(continuous.facts)
        else continuous
        for continuous in unread_continuous(text)
    ]
    if elsewhere:
        # Whatever it does to other cards from play, it may bear on playing its own card from anywhere.
        continuous_effects += [
            replace(continuous, objects=THIS)
            for continuous in continuous_effects
            if continuous.objects != THIS and continuous.facts
        ]
    return [
        Static(
            text=text,
            continuous=continuous,
            condition=condition,
            valid=len(text.split()) <= 3,  # it may be a keyword, which an injured Ninja keeps
            zones=EVERYWHERE
            if elsewhere and (continuous.objects == THIS or _WHILE_IN_AN_AREA.search(text))
            else PLAY_AREAS,
        )
        for continuous in continuous_effects
    ]


def read_continuous(text: str, scope: Scope, x_stats: tuple[str, ...]) -> list[Static] | None:
    if likewise := _LIKEWISE.fullmatch(text):
        copies = [likewise[1] + name + likewise[3] for name in (likewise[2], *re.findall('"[^"]*"', likewise[4]))]
        found = [read_continuous(re.sub('(?<=\\w),"', '"', copy), scope, x_stats) for copy in copies]
        return [static for statics in found for static in statics or ()] if all(found) else None
    effect = parse_effect(text)
    if has(effect, UnreadEffect):
        # Early sets write "when" for a state as well as for an event, and "during" for one part of the turn.
        state = re.sub(
            rf"\b[Dd]uring ({_PERIOD})\b",
            r"while it is \1",
            re.sub(r'^When |(?<= )when (?=you|(?:it|this Ninja|they|"[^,]*") (?:is|are) in )', "while ", text),
        )
        effect = parse_effect(state)
    statics = read_statics(effect, scope, text, x_stats)
    if statics is None and (told := parse_retold(text)):
        statics = read_statics(told, scope, text)
    if statics is None and (event := _IF_FOR_WHEN.sub(r"\1when ", text)) != text:
        # They also write "if" for the event that something replaces.
        statics = read_statics(parse_effect(event), scope, text)
        return statics if statics and all(isinstance(static.continuous, Replacement) for static in statics) else None
    return statics

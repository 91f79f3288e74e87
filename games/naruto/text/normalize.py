"""Settle what a sentence leaves to its neighbours or to its wording: letters, "it" for a number, and "while"."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ....model.amounts import Amount, Stat
from ....model.conditions import ALWAYS, Compare, Condition
from ....model.effects import NOTHING, Effect, InOrder, UnreadEffect
from ....model.expressions import Expression, rewrite, walk
from ....model.filters import AllOf, Belonging, Filter, Not, Tagged, Target, all_of
from ..effects.cards import Look, Move, Shuffle
from ..effects.choosing import Pick
from ..effects.flow import By, If, IfAccepted, May, OneOption, Option, in_order, steps_of
from ..effects.lasting import CreateLasting
from ..effects.ninjas import Damage, SetStatus
from ..effects.players import Pay
from ..language.facts import Done, Is, Tally
from ..language.filters import ACTOR, IN_PLAY, OPPONENT, THIS, USER, YOU, DeckEnd, Noted, Noting, TeamOf
from ..language.vocabulary import FOR_GOOD, THIS_TURN
from ..state.keys import TURN_MARKER
from .binding import placeholders
from .binding.placeholders import described, has, replaced
from .lasting import left_by

_OPENS_WITH_WHILE = re.compile(
    r"(?:(?:during [\w ]*|additionally|in addition|in that case|then|also), )*(?:while|(?:for )?as long as) ",
    re.IGNORECASE,
)
_ENDS_WITH_WHILE = re.compile(r"(?!.*\bif\b).*\w (?:while|as long as) ", re.IGNORECASE)
_GOES_ON = re.compile(r"(?:then|additionally|in addition|also|after(?:wards)?|next|finally)\b", re.IGNORECASE)
_TO_DO = re.compile(r"^you (?:can|may) ", re.IGNORECASE)
_COMES_BACK = re.compile(r"(?:then|additionally),? that ninja\b", re.IGNORECASE)
NAMES_A_DURATION = re.compile(r"\b(?:turn|[Ww]hile|long as)\b")
_FOR_THIS_TURN = re.compile(r"\b(?:this|the) turn\b", re.IGNORECASE)

Sentence = tuple[str, Effect]  # a sentence and its parse


def with_own_letters(steps: Sequence[Sentence]) -> list[Sentence]:
    """Where a letter is defined more than once, let each sentence use the next definition, or else the last."""
    result = list(steps)
    for letter in "xyz":
        defining = [
            number
            for number, (_, effect) in enumerate(steps)
            if any(
                isinstance(node, placeholders.Define) and node.letter == letter and not node.condition
                for node in walk(effect)
            )
        ]
        for number, (text, effect) in enumerate(result) if defining[1:] else ():
            name = f"{letter}{next((one for one in defining if one >= number), defining[-1])}"
            effect = placeholders.swapped(effect, placeholders.Letter(letter), placeholders.Letter(name))
            result[number] = text, _redefined(effect, letter, name)
    return result


def _redefined(effect: Effect, letter: str, name: str) -> Effect:
    return replaced(effect, placeholders.Define, lambda one: replace(one, letter=name) if one.letter == letter else one)


def with_tested_numbers(steps: Sequence[Sentence]) -> list[Sentence]:
    """Read "if A is 6 or more, lower it. If it is 5 or less, ...", where "it" is the number A."""
    tested: list[Amount] = []

    def settle(node: Expression) -> Expression:
        if isinstance(node, Compare):
            tested.append(node.left)
        elif isinstance(node, placeholders.SameAmount) and tested:
            return tested[-1]
        elif isinstance(node, placeholders.SameMarker) and tested and isinstance(marker := tested[-1], Stat):
            return marker.of if marker.attribute == TURN_MARKER else node
        return node

    return [(text, rewrite(effect, settle)) for text, effect in steps]


def with_while_conditions(text: str, effect: Effect) -> Effect:
    """A continuous effect that holds only "while" something is true cannot be settled once, on resolution."""
    if isinstance(effect, If) and effect.condition == Done():
        return replace(effect, then=with_while_conditions(text, effect.then))
    during = THIS_TURN if _FOR_THIS_TURN.search(text) else FOR_GOOD
    opens = isinstance(effect, If) and effect.otherwise == NOTHING and _OPENS_WITH_WHILE.match(text)
    ends = isinstance(effect, placeholders.TrailingIf) and _ENDS_WITH_WHILE.match(text)
    if not (opens or ends) or not isinstance(effect, If | placeholders.TrailingIf):
        return effect
    condition, then = effect.condition, effect.then
    if ends and has(then, placeholders.It) and not has(condition, placeholders.It):
        # The condition is bound first, but a pronoun before it cannot mean a card that it names.
        condition = replaced(condition, placeholders.Mention, lambda mention: mention.part)
    continuous_effects = [step for step in steps_of(then) if isinstance(step, placeholders.Continuous)]
    if len(continuous_effects) == len(steps_of(then)) == 1 and not has(condition, placeholders.It):
        return held_while(condition, continuous_effects[0], during)
    if len(continuous_effects) < len(steps_of(then)) or has(then, Pick, placeholders.NewTarget):
        return effect
    if (
        isinstance(effect, placeholders.TrailingIf)
        and isinstance(condition, Is)
        and described(condition.objects) == placeholders.It()
    ):
        # "Your Ninjas get +1/+1 while they are injured" tests each of them.
        narrowed = [
            replace(one.continuous, objects=all_of(described(one.continuous.objects), condition.description))
            for one in continuous_effects
        ]
        return in_order(
            *(
                placeholders.While(ALWAYS, continuous, one.during or during)
                for continuous, one in zip(narrowed, continuous_effects, strict=True)
            )
        )
    return in_order(
        *(placeholders.While(condition, one.continuous, one.during or during) for one in continuous_effects)
    )


def held_while(condition: Condition, one: placeholders.Continuous, during: str) -> Effect:
    """Whatever has to be chosen is chosen at once, and not each time that the condition is asked."""
    objects = one.continuous.objects
    choice: Effect = NOTHING
    if isinstance(objects, placeholders.Mention) and isinstance(objects.part, Pick | placeholders.NewTarget):
        objects, choice = placeholders.It("subject"), Look(objects, "selected")
        condition = placeholders.replaced(condition, placeholders.Mention, lambda mention: mention.part)
    return in_order(
        choice, placeholders.While(condition, replace(one.continuous, objects=objects), one.during or during)
    )


def while_in_play(effect: Effect) -> Effect:
    if has(effect, placeholders.Delayed, placeholders.InsteadOfThat, By):
        return effect
    return placeholders.replaced(
        effect, placeholders.Continuous, lambda one: one if one.during else held_while(Is(THIS, IN_PLAY), one, FOR_GOOD)
    )


def with_debts(text: str, effect: Effect) -> Effect:
    """In "pay (1) or discard this Ninja", the choice is made on resolution, among what can be done."""

    def owed(choice: Effect, options: Sequence[Effect]) -> Effect:
        if not all(map(_is_a_loss, options)) or re.search(r"\bfollowing\b| OR\b", text):
            return choice
        return OneOption(tuple(Option(ALWAYS, option) for option in options), owed=True)

    effect = replaced(effect, placeholders.Either, lambda either: owed(either, either.options))
    return replaced(effect, OneOption, lambda choice: owed(choice, [option.effect for option in choice.options]))


def _is_a_loss(effect: Effect) -> bool:
    """Say whether an instruction only takes something from the player who carries it out."""
    gone = isinstance(effect, Move) and (
        effect.zone in ("discard", "removed") or placeholders.described(effect.objects) == THIS
    )
    if not (gone or isinstance(effect, Damage) or (isinstance(effect, SetStatus) and effect.injured)):
        return isinstance(effect, Pay)
    own = (YOU, ACTOR, THIS, USER, placeholders.DefaultArea("hand"), placeholders.It("their"))
    parts = list(walk(effect))
    others = OPPONENT in parts or has(effect, TeamOf, placeholders.NewTarget, placeholders.TheTarget)
    return not others and any(part in own for part in parts)


def with_follow_ups(sentences: Sequence[Sentence]) -> Effect:
    """Join bound sentences, so that what follows on from "you can ..." is skipped if that is declined."""
    steps = [(text, replaced(step, InOrder, _chained)) for text, effect in sentences for step in steps_of(effect)]
    # An unread sentence may correct an earlier one, so nothing is asked or done before it is reported.
    steps.sort(key=lambda step: not isinstance(step[1], UnreadEffect))
    return _followed(steps, "accepted")


def _chained(sequence: InOrder) -> Effect:
    return _followed([("", step) for step in sequence.steps], "accepted within")


def _followed(steps: Sequence[Sentence], label: str) -> Effect:
    result: list[Effect] = []
    offers: list[tuple[int, May, set[str]]] = []
    made: set[str] = set()
    deck_seen = False  # whatever is declined, so that a shuffle is due in any case
    depends, opening = (
        False,
        [step.then if isinstance(step, If) and not has(step.condition, Done) else step for _, step in steps],
    )
    for text, step in steps:
        asks = isinstance(step, If) and has(step.condition, Done)
        read = {node.name for node in walk(step) if isinstance(node, Noted | Tally)} - _notes_made(step)
        goes_on = not deck_seen if isinstance(step, Shuffle) else depends and _GOES_ON.match(text)
        # "Then, that Ninja ..." is about a target only as the one that the offer dealt with.
        aimed = {node for node in walk(step) if isinstance(node, Target)} if _COMES_BACK.match(text) else set()
        followed = [offer for offer in offers if offer[2] & read or not aimed.isdisjoint(walk(offer[1]))] or (
            [offer for offer in offers if offer[1] in opening][:1] if goes_on else []
        )
        own = [node for node in walk(replaced(step, CreateLasting, lambda _: NOTHING)) if isinstance(node, May)]
        if followed and not asks and not (isinstance(step, Shuffle) and deck_seen):
            place, offer, _ = followed[-1]
            note = f"{label} {place + 1}"
            result[place] = placeholders.swapped(result[place], offer, replace(offer, note=note))
            step = IfAccepted(note, step)
        deck_seen |= not (followed or own or asks) and has(step, Look) and has(step, DeckEnd)
        depends = bool(followed) or (isinstance(step, If) and step.condition == Done() and not _TO_DO.search(text))
        offers += [(len(result), offer, _notes_made(offer) - made) for offer in own[:1]]
        made |= _notes_made(step)
        result.append(step)
    return in_order(*result)


def _notes_made(effect: Effect) -> set[str]:
    nodes = list(walk(effect))
    left = {name for node in nodes if isinstance(node, Effect) for name in left_by(node)}
    return left | {node.name for node in nodes if isinstance(node, Noting)}


def of_no_area(ninjas: Filter) -> bool:
    """Say whether Ninjas are named with nothing to say where they are or whose."""
    part = ninjas.part if isinstance(ninjas, placeholders.Mention) else ninjas
    part = part.among if isinstance(part, Pick) else part
    bare = isinstance(part, AllOf) and placeholders.DefaultArea("play") in part.parts
    return (
        bare
        and not has(part, Belonging, TeamOf, Not)
        and not any(
            isinstance(node, Tagged) and node.tag.startswith(("battle:", "status:", "side:", "place:"))
            for node in walk(part)
        )
    )


def among_those_shown(sequence: InOrder) -> Effect:
    """In "look at their hand and discard 1 Ninja", the Ninja is in that hand."""

    def among(move: Move) -> Effect:
        usual = placeholders.DefaultArea("play")
        return placeholders.swapped(move, usual, placeholders.DefaultArea("card")) if of_no_area(move.objects) else move

    for at, step in enumerate(sequence.steps):
        if isinstance(step, Look) and step.how in ("seen", "revealed") and not has(step, Pick):
            return InOrder((*sequence.steps[: at + 1], *replaced(sequence.steps[at + 1 :], Move, among)))
    return sequence

"""Effects with a hole for their subject, from which several kinds of phrase are built."""

from typing import cast

from msgspec.structs import replace

from .....model.amounts import Amount
from .....model.effects import Effect, InOrder
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import Filter
from ...effects.cards import JoinTeam, Look, Move
from ...effects.choosing import Pick
from ...effects.entering import OnTerms
from ...effects.flow import Instruction, in_order
from ...language.abilities import Grant
from ...language.battles import BattleRule
from ...language.continuous import Change, Modification, Permission
from ...language.filters import TeamOf
from ...language.vocabulary import ATTRIBUTES, NEXT_TIME, SYMBOLS, THIS_TURN, canonical
from ..binding.placeholders import Continuous, DefaultArea, Delayed, Hole, It, Mention, NewTarget, Quoted, has, replaced

HOLE = Hole()
AS_IN_HAND = Permission(HOLE, "hand")  # stands for leave to play cards from wherever they are
CARD_PLAYS = ("jutsu", "mission", "deploy")
OUTER_AREAS = ("discard", "chakra", "deck", "removed")  # those from which text may let a card be played
PILES = ("hand", *OUTER_AREAS)
ABILITY_KEYWORDS = ("burst", "flashpoint", "inherit", "revitalize", "senjutsu", "tracking")  # each stands for some text
Pair = tuple[Amount, Amount]


def alter(*changes: Change) -> Effect:
    return Continuous(Modification(HOLE, changes))


def mark(words: str) -> Effect:
    return alter(Change("gain", "mark", words))


def gaining(word: str) -> Effect:
    if word.startswith("name:"):
        return alter(Change("gain", "name", canonical(word.removeprefix("name:").strip(" '"))))
    if word in ABILITY_KEYWORDS:
        return in_order(alter(Change("gain", "trait", word)), Continuous(Grant(HOLE, (Quoted(text=word),))))
    return alter(Change("gain", "symbol" if word in SYMBOLS else "attribute" if word in ATTRIBUTES else "trait", word))


def lasting(effect: Effect, during: str | None) -> Effect | None:
    """Say how long the continuous effects in an effect last, where they do not say so themselves."""
    if during is None:
        return effect
    waiting = [node for node in walk(effect) if isinstance(node, Continuous | Delayed)]
    if not waiting or (during not in (THIS_TURN, NEXT_TIME) and any(node.during == NEXT_TIME for node in waiting)):
        return None  # "the next time" can only be kept for this turn
    effect = replaced(effect, Continuous, lambda node: replace(node, during=node.during or during))
    return replaced(effect, Delayed, lambda node: replace(node, during=node.during or during))


def share_duration(first: Effect, rest: Effect) -> Effect:
    """Let the first of two predicates share the duration that follows the second."""
    durations = [node.during for node in walk(rest) if isinstance(node, Continuous) and node.during]
    return (durations and lasting(first, durations[0])) or first


def filled(template: Effect, subject: Filter) -> Effect:
    """Give a predicate its subject. One that must be chosen is chosen once, however often it is needed."""
    holes = sum(isinstance(node, Hole) for node in walk(template))
    # What one instruction does may change which cards a description fits.
    shifts = isinstance(template, InOrder) and has(template.steps[:-1], Instruction) and has(subject, DefaultArea)
    if holes > 1 and (shifts or has(subject, Pick, NewTarget)):
        return in_order(Look(subject, "selected"), replaced(template, Hole, lambda _: It("subject")))
    if holes > 1 and isinstance(subject, Mention) and has(subject.part, TeamOf) and has(subject.part, It):
        subject = subject.part  # or else its pronoun would mean itself, the second time
    return replaced(template, Hole, lambda _: subject)


def on_terms(effect: Effect, terms: tuple[str, ...]) -> Effect | None:
    """Set the terms on which an effect puts cards in play, if it does."""

    def bound(node: Expression) -> Expression:
        enters = isinstance(node, JoinTeam) or (isinstance(node, Move) and node.zone == "village")
        return OnTerms(cast(Effect, node), terms) if enters else node

    result = rewrite(effect, bound)
    return None if result == effect else result if terms else effect


def all_about_battles(effect: Effect) -> bool:
    continuous_effects = [node.continuous for node in walk(effect) if isinstance(node, Continuous)]
    marks = [
        isinstance(continuous, Modification) and all(change.what == "mark" for change in continuous.changes)
        for continuous in continuous_effects
    ]
    return (
        bool(continuous_effects)
        and not has(effect, Instruction)
        and all(
            mark or isinstance(continuous, BattleRule)
            for mark, continuous in zip(marks, continuous_effects, strict=True)
        )
    )

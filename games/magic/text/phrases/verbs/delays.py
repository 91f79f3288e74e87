"""Delayed and reflexive triggered abilities."""

from typing import Any

from ......model.abilities import Mode, Script
from ......model.conditions import Condition
from ......model.effects import Conditional, Effect, InOrder
from ......model.expressions import rewrite, walk
from ......model.filters import Bound, Filter, Named, This, You
from ....effects.flow import Happened
from ....effects.modifiers import Intervening, Modifier
from ....effects.moving import PutOntoBattlefield
from ....effects.stack import Copy
from ....events.triggers.delayed import Delayed, Postponed, Reflexive
from ....language.abilities import TriggerEvent
from ....language.nouns import PERSONS, SPELLS, Description, Pronoun, Targeted
from ....state.abilities.trigger_conditions import OTHER, PLAYER, SUBJECT, AtStep, OnEvent, alternatives
from ...completing import in_view_of
from ...grammar import GRAMMAR
from ..nouns.keywords import read_as
from ..triggers.events import Involved
from .instructions import about

_WHOSE = {
    "the next": None,
    "your next": You(),
    "the next turn 's": None,
    "their next": None,
    "that player 's next": None,
}
_STEPS = {
    "end step": ("end",),
    "upkeep": ("upkeep",),
    "cleanup step": ("cleanup",),
    "draw step": ("draw",),
    "main phase": ("main1", "main2"),
    "first main phase": ("main1",),
    "combat": ("begin_combat",),
    "combat phase": ("begin_combat",),
}


@GRAMMAR.rule("later_step", f"at the beginning of {{{' | '.join(_WHOSE)}}} {{{' | '.join(_STEPS)}}} [{{this turn}}]")
def _next_step(whose: str, step: str, this_turn: str | None) -> AtStep:
    text = " ".join(filter(None, ("at the beginning of", whose, step, this_turn))).replace(" 's", "'s")
    uncertain = whose.startswith(("their", "that")) or (whose == "the next turn 's" and step != "upkeep")
    return AtStep(_STEPS[step], _WHOSE[whose], text, uncertain)


GRAMMAR.table(
    "later_step",
    {
        "at the beginning of that turn 's end step": AtStep(
            ("end",), None, "at the beginning of that turn's end step", uncertain=True
        ),
        "at [the] end of combat": AtStep(("end_combat",), None, "at end of combat"),
        "at this turn 's next end of combat | at end of combat this turn": AtStep(
            ("end_combat",), None, "at end of combat this turn"
        ),
    },
)


def _script(effect: Effect) -> Script:
    return Script(Mode(effect=effect))


@GRAMMAR.rule("effect", "<effect> <later_step>")
def _postponed(effect: Effect, step: AtStep) -> Effect | None:
    # Of several clauses, the step is said only of the last.
    if isinstance(effect, InOrder | Conditional):
        return None
    return Postponed(
        effect, step.text, _player_named(effect) if "their" in step.text or "player" in step.text else None
    )


def _player_named(effect: Effect) -> Filter | None:
    """Return the one player of whom an instruction has just spoken."""
    if not isinstance(effect, PutOntoBattlefield) or not isinstance(effect.objects, This | Pronoun):
        return None
    if getattr(effect.objects, "plural", False) is not False:
        return None
    return Named("owner", effect.objects) if effect.owners else effect.controller


GRAMMAR.add(
    "effect",
    "<effect> <later_step> if <condition>",
    lambda effect, step, condition: _postponed(effect, step) and Postponed(Conditional(condition, effect), step.text),
)
GRAMMAR.add("effect", "<later_step> , <effect>", lambda step, effect: Delayed(step, _script(effect)))


def _on(event: TriggerEvent, effect: Effect, repeats: bool = False, until: str = "end_of_turn") -> Effect | None:
    """The pronouns of a delayed ability mean the parts of its own event, where that names no particular object."""
    parts = [node for node in walk(event) if isinstance(node, Pronoun | Targeted | This)]
    if isinstance(event, OnEvent) and event.subject is not None and event.other is not None:
        is_free = not any(isinstance(node, Pronoun | Targeted | This) for node in walk(event.subject))
        if is_free and (event.other == This() or event.kind == "attack"):
            effect = about(effect, Bound(SUBJECT), event.nouns)
    if isinstance(event, OnEvent) and event.subject == This() and event.kind in ("block", "blocked") and event.other:
        effect = rewrite(effect, lambda it: Bound(OTHER) if getattr(it, "noun", "") in event.other_nouns else it)
    if isinstance(event, OnEvent) and not parts:
        if event.subject is not None and (event.other is None or PERSONS.issuperset(event.other_nouns)):
            effect = about(effect, Bound(SUBJECT), event.nouns)
        elif event.subject is None and event.other is not None and PERSONS.isdisjoint(event.other_nouns):
            effect = about(effect, Bound(OTHER), event.other_nouns)
        if event.kind == "damage" and event.other_nouns and PERSONS.issuperset(event.other_nouns):
            effect = rewrite(effect, lambda it: Bound(OTHER) if getattr(it, "noun", "") == "player" else it)
        if event.player not in (None, You()):
            effect = rewrite(effect, lambda it: Bound(PLAYER) if getattr(it, "noun", "") == "player" else it)
    is_watchful = until.startswith("source")
    return None if is_watchful or isinstance(effect, Modifier) else Delayed(event, _script(effect), repeats, until)


GRAMMAR.add(
    "effect",
    "{when | whenever} <event> this turn , <effect>",
    lambda word, event, effect: _on(event, effect, word == "whenever"),
)
GRAMMAR.add(
    "effect",
    "<duration> , whenever <event> , <effect>",
    lambda until, event, effect: _on(event, effect, True, until),
)


@GRAMMAR.rule("effect", "when <agent> next (cast | casts) <involved> this turn , <effect>")
def _next_spell(player: Filter, spell: Involved, effect: Effect) -> Effect | None:
    return _on(OnEvent("cast", spell.filter, player, nouns=spell.nouns), effect)


@GRAMMAR.rule("effect", "when you do , if <condition> , <effect>")
def _when_you_do_if(condition: Condition, effect: Effect) -> Effect | None:
    later = Reflexive(_script(Intervening(condition, in_view_of(condition, effect))))
    return None if isinstance(effect, Modifier) else Conditional(Happened(), later)


GRAMMAR.add(
    "effect", "when (you | they) do , <effect>", lambda effect: Conditional(Happened(), Reflexive(_script(effect)))
)


@GRAMMAR.rule("effect", "when <event> , <effect>")
def _when_it_comes_to_that(event: TriggerEvent, effect: Effect) -> Effect | None:
    """With no duration, it waits for something to happen to an object that the text has spoken of (603.7a)."""
    subjects = [getattr(each, "subject", None) for each in alternatives(event)]
    return _on(event, effect, until="") if all(isinstance(each, This | Pronoun) for each in subjects) else None


@GRAMMAR.rule("effect", "<bare> when ~ leaves the battlefield")
def _when_it_leaves(effect: Effect) -> Effect:
    return Delayed(OnEvent("leave", This()), _script(effect), False, "")


@GRAMMAR.rule("effect", "when you cast your next <anyone> this turn , <effect>")
def _your_next_spell(kind: Description, effect: Effect) -> Effect | None:
    return _next_spell(You(), Involved(kind.filter, kind.nouns), effect) if kind.place == SPELLS else None


@GRAMMAR.rule("effect", "copy the next <anyone> you cast this turn when you cast it")
def _copy_the_next(kind: Description) -> Effect | None:
    return _your_next_spell(kind, Copy(Bound(SUBJECT)))


@GRAMMAR.rule("effect", "<bare> when <event>", fallback=True)
def _as_soon_as(effect: Effect, event: TriggerEvent) -> Effect | None:
    """A delayed ability loses track of a source that was exiled to pay for the ability that set it up."""
    comes_back = isinstance(effect, PutOntoBattlefield) and effect.objects == This()
    return None if comes_back else _when_it_comes_to_that(event, effect)


GRAMMAR.add("effect", "this turn , when <event> , <effect>", _on)
GRAMMAR.add(
    "involved",
    "<here> (either | any) of those <core>",
    lambda place, kind: Involved(Pronoun(place, kind.nouns[-1], True), kind.nouns),
)


@GRAMMAR.rule("effect", "when you next cast <involved> <moved_from> this turn , <effect>")
def _next_spell_from(spell: Involved, origin: dict[str, Any], effect: Effect) -> Effect | None:
    return _on(OnEvent("cast", spell.filter, You(), nouns=spell.nouns, **origin), effect)


GRAMMAR.add(
    "effect", "when you next attack this turn , <effect>", lambda it: _on(read_as("event", ("you", "attack")), it)
)

"""Delayed and reflexive triggered abilities."""

from .....model.abilities import Mode, Script
from .....model.effects import Conditional, Effect, InOrder
from .....model.filters import Filter
from ...abilities import TriggerEvent
from ...effects.flow import Happened
from ...happenings.events import Happens, OfTheTurn
from ...happenings.later import Delayed, Postponed, Reflexive
from ..grammar import GRAMMAR
from .trigger_events import Involved

_NEXT = "{the next | your next | the next turn 's | their next | that player 's next}"
_STEPS = "{end step | upkeep | cleanup step | draw step | main phase | first main phase | combat | combat phase}"
GRAMMAR.add(
    "later_step",
    f"at the beginning of {_NEXT} {_STEPS} [this turn]",
    lambda whose, step: f"at the beginning of {whose} {step}".replace(" 's", "'s"),
)
GRAMMAR.table("later_step", {"at [the] end of combat | at this turn 's next end of combat": "at end of combat"})


def _script(effect: Effect) -> Script:
    return Script(Mode(effect=effect))


@GRAMMAR.rule("effect", "<effect> <later_step>")
def _postponed(effect: Effect, step: str) -> Effect | None:
    # Of several clauses, the step is said only of the last.
    return None if isinstance(effect, InOrder | Conditional) else Postponed(effect, step)


GRAMMAR.add("effect", "<later_step> , <effect>", lambda step, effect: Delayed(OfTheTurn(step), _script(effect)))


@GRAMMAR.rule(
    "effect",
    "{when | whenever} <happening> this turn , <effect>",
    "until end of turn , {whenever} <happening> , <effect>",
)
def _this_turn(word: str, event: TriggerEvent, effect: Effect) -> Effect:
    return Delayed(event, _script(effect), repeats=word == "whenever")


@GRAMMAR.rule("effect", "when <agent> next (cast | casts) <involved> this turn , <effect>")
def _next_spell(player: Filter, spell: Involved, effect: Effect) -> Effect:
    return Delayed(Happens("cast", spell.filter, player, nouns=spell.nouns), _script(effect))


GRAMMAR.add("effect", "when you do , <effect>", lambda effect: Conditional(Happened(), Reflexive(_script(effect))))

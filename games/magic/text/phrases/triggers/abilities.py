"""Events that are about spells and abilities themselves: their triggering, their costs, and what they cause."""

from typing import Any

from msgspec.structs import replace

from ......model.abilities import Mode, Script
from ......model.conditions import Exists
from ......model.effects import Effect
from ......model.expressions import rewrite
from ......model.filters import ANYTHING, Belonging, Bound, Filter, You, all_of, any_of
from ....effects.stack import DoubleX
from ....events.stack_entries import KeywordAbility, XInCost
from ....events.triggers.delayed import Delayed
from ....language.abilities import TriggerEvent
from ....language.nouns import PLAYERS, Pronoun
from ....state.abilities.keywords import MEANINGS
from ....state.abilities.trigger_conditions import (
    OTHER,
    OWN_DOING,
    SUBJECT,
    TURN_BASED,
    OnEvent,
    any_event,
    is_spell_or_ability,
)
from ....state.objects.queries import Linked
from ...grammar import GRAMMAR
from ..nouns.descriptions import Term
from .events import Involved, event_on

GRAMMAR.add(
    "noun",
    "<one_word> [triggered] ability",
    lambda word: Term(KeywordAbility(word[0]), "ability") if word[0] in MEANINGS else None,
)


@GRAMMAR.rule("event", "<involved> entering [<under>] causes a triggered ability [of that <noun>] to trigger")
def _caused_by_entering(entrant: Involved, controller: Filter | None, own: Term | None) -> OnEvent:
    other = all_of(entrant.filter, controller and Belonging("controller", controller))
    ability = Linked("source", Bound(OTHER)) if own else ANYTHING
    return OnEvent("trigger", ability, other=other, nouns=("ability",))


@GRAMMAR.rule("event", "<event> while you're activating (a | an) {craft | cycling | equip} ability")
def _in_payment(event: TriggerEvent, keyword: str) -> OnEvent | None:
    is_a_move = isinstance(event, OnEvent) and event.kind == "leave"
    return (
        replace(event, needs=(*event.needs, f"paying:{keyword}")) if isinstance(event, OnEvent) and is_a_move else None
    )


GRAMMAR.table(
    "event",
    {
        "a spell or ability causes its controller to shuffle their library": OnEvent(
            "shuffle", player=PLAYERS, needs=(OWN_DOING,)
        )
    },
)


@GRAMMAR.rule("event", "<event> during your untap step")
def _in_the_untap_step(event: TriggerEvent) -> OnEvent | None:
    is_untapping = isinstance(event, OnEvent) and event.kind == "untap"
    return replace(event, player=You(), needs=(TURN_BASED,)) if isinstance(event, OnEvent) and is_untapping else None


GRAMMAR.add(
    "doing",
    "enters attached to <involved>",
    lambda host: lambda who: event_on("enter", who, other=host.filter, other_nouns=host.nouns),
)

GRAMMAR.add("cost_holder", "<whose> (mana | activation) cost", lambda whose: whose)
GRAMMAR.add("cost_holder", "<cost_holder> or <cost_holder>", any_of)
GRAMMAR.add("statement", "<cost_holder> contains <x_symbol>", lambda whose, _: Exists(all_of(whose, XInCost())))
GRAMMAR.add("effect", "double the value of x", lambda: DoubleX(Bound(SUBJECT)))


@GRAMMAR.rule("effect", "when <agent> next <acting> [, <acting>] [,] or <acting> this turn , <effect>")
def _next_spell_or_ability(who: Filter, *parts: Any) -> Effect | None:
    *actings, effect = parts
    event = any_event(*[acting(who) for acting in actings if acting])
    said = rewrite(effect, lambda node: Bound(OTHER) if isinstance(node, Pronoun) and node.noun == "ability" else node)
    return Delayed(event, Script(Mode(effect=said)), until="end_of_turn") if is_spell_or_ability(event) else None

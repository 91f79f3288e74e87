"""The events that replacement effects wait for, and the replacements of tokens and of triggering."""

from typing import Any

from msgspec.structs import replace

from ......model.abilities import Mode, Script
from ......model.amounts import ONE, ZERO, Amount, BoundNumber, Number
from ......model.conditions import Compare, Condition, Conjunction, Exists, Negation
from ......model.effects import NOTHING, Conditional, Effect
from ......model.expressions import Expression, rewrite
from ......model.filters import ANYTHING, Bound, Filter, This, You, any_of
from .....common.parser import Tokens
from ....effects.modifiers import Modifier
from ....effects.procedures import Instructions, PreventIt
from ....effects.tokens import CreateTokens
from ....effects.verbs import steps_of
from ....events.damage import PREVENTED
from ....events.triggers.delayed import Reflexive, TemporaryReplacement
from ....language.abilities import Ability, TriggerEvent
from ....language.nouns import Description, Pronoun
from ....state.abilities.modifications import Continuous
from ....state.abilities.replacements import (
    NONE,
    AmountReplacement,
    DamageReplacement,
    Exemption,
    Replacement,
    Retrigger,
    Scaling,
    Substitution,
    TokenReplacement,
)
from ....state.abilities.trigger_conditions import AMOUNT, OTHER, SUBJECT, TURN_BASED, OnEvent
from ....state.objects.queries import Fits
from ...grammar import GRAMMAR
from ..nouns.descriptions import zone_of
from ..nouns.keywords import read_as
from ..triggers.events import Involved, event_on, owned
from ..verbs.instructions import about, action, provided
from ..verbs.tokens import PREDEFINED

Rules = tuple[Replacement, ...]
_GERUNDS = {
    "entering": ("enters",), "dying": ("dies",), "attacking": ("attacks",), "dealing": ("deals",),
    "drawing": ("draws",), "casting": ("casts",), "copying": ("copies",), "leaving": ("leaves",), "being": ("is",),
}  # fmt: skip

GRAMMAR.table(
    "would_do",
    {
        "draw a card": "draw",
        "draw two or more cards": "draw_several",
        "gain life": "gain_life",
        "lose life": "lose_life",
        "lose the game": "lose_game",
        "mill one or more cards": "mill",
        "scry a number of cards": "scry",
        "proliferate": "proliferate",
    },
)
GRAMMAR.add("would", "<agent> would <would_do>", lambda who, kind: OnEvent(kind, player=who))
GRAMMAR.add(
    "would",
    "<would> except the first one (you | they) draw in each of (your | their) draw steps",
    lambda event: replace(event, lacks=(TURN_BASED,)) if event.kind == "draw" else None,
)
GRAMMAR.table(
    "would_undergo", {"enter": "enter", "explore": "explore", "connive": "connive", "be destroyed": "destroy"}
)
GRAMMAR.add("would", "<involved> would <would_undergo>", lambda who, kind: event_on(kind, who))
GRAMMAR.add("would", "<involved> would die", lambda who: event_on("leave", who, needs=("to:graveyard",)))
GRAMMAR.add("would", "<involved> would leave the battlefield", lambda who: event_on("leave", who))


@GRAMMAR.rule("would", "<involved> would be put into <graveyard> [<moved_from>]")
def _would_be_buried(who: Involved, owner: tuple[Filter | None], origin: dict[str, Any] | None) -> OnEvent:
    needs = (*(origin or {}).get("needs", ()), "to:graveyard")
    return event_on("arrive", who, **(origin or {}) | {"needs": needs, "subject": owned(who.filter, owner)})


@GRAMMAR.rule("would", "<involved> would deal <damage_dealt> [to <involved>]")
def _would_deal(source: Involved, kind: dict[str, Any], whom: Involved | None) -> OnEvent:
    recipient = {} if whom is None else {"other": whom.filter, "other_nouns": whom.nouns}
    return event_on("damage", source, **kind | recipient)


@GRAMMAR.rule("would", "<damage_dealt> would be dealt to <involved> [by <involved>]")
def _would_be_dealt(kind: dict[str, Any], whom: Involved, source: Involved | None) -> OnEvent:
    return OnEvent("damage", source and source.filter, other=whom.filter, other_nouns=whom.nouns, **kind)


@GRAMMAR.rule("would", "<would> (while | and) <condition>")
def _would_if(event: OnEvent, condition: Condition) -> OnEvent | None:
    it = Bound(OTHER if event.subject is None and event.other is not None else SUBJECT)
    said = rewrite(condition, lambda node: it if isinstance(node, Pronoun) and not node.noun else node)
    return None if event.condition else replace(event, condition=said)


GRAMMAR.add("effect", "prevent that damage", PreventIt)
action("skip* that draw", lambda: NOTHING)
GRAMMAR.add(
    "statement", "<possessor> library has no cards in it", lambda who: Negation(Exists(zone_of(who, "library")[1]))
)


@GRAMMAR.rule("effect", "{the next time | if} <would> this turn , [{instead}] <effect> [{instead}]")
def _for_the_turn(word: str, event: OnEvent, before: str | None, effect: Effect, after: str | None) -> Effect | None:
    if not (before or after) or event.kind in ("damage", "leave", "arrive") or isinstance(effect, Modifier):
        return None
    said = about(effect, Bound(SUBJECT), event.nouns) if event.subject else effect
    return TemporaryReplacement((Substitution(event, Instructions(said), word != "if"),))


# What comes of preventing damage

_PREVENTED = BoundNumber(PREVENTED)
_ANY_PREVENTED = Compare(_PREVENTED, ">", ZERO)
GRAMMAR.table("countable", {"1 damage prevented this way": _PREVENTED})


@GRAMMAR.rule("effect", "{if | when} damage [from (a | an) <description>] is prevented this way , <effect>")
def _if_prevented(word: str, kind: Description | None, effect: Effect) -> Effect | None:
    def meant(node: Expression) -> Expression:
        is_source = isinstance(node, Pronoun) and node.noun in ("source", *(kind.nouns if kind else ()))
        return Bound(SUBJECT) if is_source else _PREVENTED if node == BoundNumber(AMOUNT) else node

    said = rewrite(effect, meant)
    condition = Conjunction((_ANY_PREVENTED, Fits(Bound(SUBJECT), kind.anywhere))) if kind else _ANY_PREVENTED
    return provided(condition, said if word == "if" else Reflexive(Script(Mode(effect=said))))


GRAMMAR.table("averted", {"prevent half that damage , rounded down": {"scaling": Scaling(halved=True, up=True)}})
GRAMMAR.add("averted", "prevent all but <count> of that damage", lambda left: {"scaling": Scaling(0, Number(left))})
GRAMMAR.add(
    "damage_outcome", "prevent all but <count> of that damage", lambda left: {"scaling": Scaling(0, Number(left))}
)


@GRAMMAR.rule(
    "standing_rule",
    "if <involved> would deal (<count> or {more | less} <damage_kind> | an amount of <damage_kind> <comparison>)"
    " [to <involved>] , (it | that source) deals <damage> [<same_recipient>] instead",
)
def _so_much_instead(
    source: Involved,
    least: int | None,
    way: str | None,
    rule: DamageReplacement | None,
    other: DamageReplacement,
    how: tuple[str, Amount] | None,
    whom: Involved | None,
    amount: Amount,
    _: bool | None,
) -> Rules:
    proviso = Compare(BoundNumber(AMOUNT), *(how or (">=" if way == "more" else "<=", Number(least or 0))))
    parts = {"sources": source.filter, "recipients": whom and whom.filter}
    return (replace(rule or other, **parts, scaling=Scaling(0, amount), prevents=False, proviso=proviso),)


# Counters, copies and tokens

_KINDS = "([<counter_kind>] counters | of those counters | of each of those kinds of counters)"
GRAMMAR.add("counter_holders", "<involved>", lambda whom: whom.filter)
GRAMMAR.add("counter_holders", "<involved> or on yourself", lambda whom: any_of(whom.filter, You()))


@GRAMMAR.rule(
    "standing_rule",
    "if <agent> would put one or more [<counter_kind>] counters on <counter_holders> , [they | you] put"
    f" (<new_amount> | {{half}} that many) {_KINDS} on (it | that <core>) instead [, rounded down]",
)
def _counters_put_by(
    by: Filter, kind: str | None, whom: Filter, scaling: Scaling | None, half: str | None, again: str | None, _: object
) -> Rules | None:
    rule = AmountReplacement("counters", whom, scaling or Scaling(halved=bool(half)), kind or "", by)
    return (rule,) if again in (None, kind) else None


GRAMMAR.add(
    "standing_rule",
    "<players> can't get <counter_kind> counters",
    lambda players, kind: (AmountReplacement("counters", players, NONE, kind),),
)
GRAMMAR.add(
    "static",
    "if you would copy a spell one or more times , instead copy it that many times plus an additional time ."
    " you may choose new targets for the additional copy",
    lambda: (AmountReplacement("copy", You(), Scaling(plus=ONE)),),
)
GRAMMAR.add("would_create", "if one or more <description> would be created <under>", lambda kind, who: (who, kind))
GRAMMAR.add(
    "would_create", "if <agent> would create (one or more | a | an) <description>", lambda who, kind: (who, kind)
)


def _other_tokens(would: tuple[Filter, Description], lots: Effect, keeps: bool) -> Rules | None:
    steps = [step for step in steps_of(lots) if isinstance(step, CreateTokens)]
    each = {step.amount == BoundNumber(AMOUNT) for step in steps}
    plain = all(step == CreateTokens(step.design, amount=step.amount) for step in steps)
    if len(steps) != len(steps_of(lots)) or len(each) != 1 or not plain or not (keeps or True in each):
        return None
    lots_made = tuple([replace(step, amount=ONE) if True in each else step for step in steps])
    return (TokenReplacement(would[0], would[1].anywhere, lots_made, keeps, True in each),)


GRAMMAR.add("more_tokens", "<token_lots>", lambda lots: lots)
GRAMMAR.add("more_tokens", "an additional <tokens>", lambda tokens: tokens)
GRAMMAR.add(
    "standing_rule",
    "<would_create> , [instead] [create] [{those tokens plus}] <more_tokens> [are created] [instead]",
    lambda would, keeps, lots: _other_tokens(would, lots, bool(keeps)),
)


@GRAMMAR.rule("standing_rule", "<would_create> , instead create one of each")
def _one_of_each(would: tuple[Filter, Description]) -> Rules | None:
    kinds = [PREDEFINED.get(noun) for noun in would[1].nouns if noun != "token"]
    lots = tuple([CreateTokens(design) for design in kinds if design])
    return (TokenReplacement(would[0], would[1].anywhere, lots, False, True),) if all(kinds) else None


# Triggering more often, or not at all

_AGAIN = ", (that ability | it) triggers an additional time"


@GRAMMAR.rule("cause", "<some_words>")
def _cause(words: Tokens) -> TriggerEvent | None:
    if _GERUNDS.keys().isdisjoint(words):
        return None
    event: TriggerEvent | None = read_as("event", tuple([new for word in words for new in _GERUNDS.get(word, (word,))]))
    return event


GRAMMAR.add(
    "standing_rule",
    f"if <cause> causes a triggered ability of <involved> to trigger {_AGAIN}",
    lambda cause, holders: (Retrigger(holders.filter, cause),),
)
GRAMMAR.add(
    "standing_rule",
    f"if (a triggered | an) ability of <involved> triggers [while <condition>] {_AGAIN}",
    lambda holders, condition: (Retrigger(holders.filter, condition=condition),),
)


@GRAMMAR.rule("standing_rule", "<description> {entering | dying} don't cause abilities of <description> to trigger")
def _silenced(causes: Description, deed: str, holders: Description) -> Rules:
    cause = (
        OnEvent("enter", causes.filter)
        if deed == "entering"
        else OnEvent("leave", causes.filter, needs=("to:graveyard",))
    )
    return (Retrigger(holders.filter, cause, -1),)


@GRAMMAR.rule("static", "<continuous> . {ward} abilities of those creatures don't trigger")
def _unwarded(first: Continuous, keyword: str) -> tuple[Ability, ...]:
    return (first, Retrigger(first.objects, None, -1, keyword))


# Rules that are switched off

GRAMMAR.add("standing_rule", "<players> can't search libraries", lambda players: (Exemption("searching", players),))
GRAMMAR.add("standing_rule", "<objects> can't transform", lambda objects: (Exemption("transforming", objects),))
GRAMMAR.add("static", "~ can't be copied", lambda: (Exemption("copying", This(), zones=("stack",)),))
GRAMMAR.add(
    "static", "<continuous> and can't become suspected", lambda first: (first, Exemption("suspecting", first.objects))
)
GRAMMAR.add(
    "standing_rule",
    "combat damage [that would be dealt by <objects>] can't be prevented",
    lambda sources: (Exemption("combat_prevention", sources or ANYTHING),),
)


GRAMMAR.add(
    "standing_rule",
    "<objects> can't have [<counter_kind>] counters put on (it | them)",
    lambda objects, kind: (AmountReplacement("counters", objects, NONE, kind or ""),),
)

GRAMMAR.add(
    "effect",
    "when one or more counters are removed from <object> this way , <effect>",
    lambda _, effect: Conditional(
        Compare(BoundNumber("counters removed"), ">", ZERO), Reflexive(Script(Mode(effect=effect)))
    ),
)


GRAMMAR.add("would", "<involved> would be dealt <damage_dealt>", lambda whom, kind: _would_be_dealt(kind, whom, None))


@GRAMMAR.rule("would", "<involved> would deal <comparison> <damage_dealt> to <involved>")
def _would_deal_so_much(source: Involved, how: tuple[str, Amount], kind: dict[str, Any], whom: Involved) -> OnEvent:
    return replace(_would_deal(source, kind, whom), condition=Compare(BoundNumber(AMOUNT), *how))

"""How permanents enter the battlefield."""

from msgspec.structs import replace

from ......model.amounts import Amount, Arithmetic, BoundNumber, Stat
from ......model.conditions import Compare, Condition, Negation, Where
from ......model.costs import Cost
from ......model.expressions import walk
from ......model.filters import Candidate, Filter, Not, Opponents, This, all_of
from ....costs.optional_payments import PayToAvoid
from ....events.triggers.delayed import TemporaryReplacement
from ....language.abilities import Ability, Keyword
from ....language.compiled import read_abilities
from ....language.cost_parts import Spend
from ....language.nouns import Description, Each, Pronoun
from ....language.vocabulary import BASIC_LAND_TYPES, CARD_TYPES, COLORS, plural
from ....state.abilities.cast_conditions import CastWith
from ....state.abilities.replacements import AsEnters, EntersAsCopy, EntersForOpponent, OthersEnter
from ....state.objects.history import ThisTurn
from ...abilities.unread import EVERYWHERE
from ...grammar import GRAMMAR
from ..nouns.descriptions import Term
from .modifications import Changes

Counters = tuple[tuple[str, Amount], ...]
_ON_IT = "on (it | them | him | her)"

GRAMMAR.add("some_counters", "<number> [additional] <counter_kind> (counter | counters)", lambda n, kind: ((kind, n),))
GRAMMAR.add(
    "some_counters", "twice <number> <counter_kind> counters", lambda n, kind: ((kind, Arithmetic("sum", (n, n))),)
)
GRAMMAR.add("some_counters", "<some_counters> (and | , | , and) <some_counters>", lambda some, more: some + more)
GRAMMAR.add("entry_counters", f"<some_counters> {_ON_IT}", lambda counters: counters)
GRAMMAR.add(
    "entry_counters",
    f"a number of [additional] <counter_kind> counters {_ON_IT} equal to <amount>",
    lambda kind, amount: ((kind, amount),),
)


@GRAMMAR.rule("entry_counters", f"<some_counters> {_ON_IT} for each <for_each>")
def _for_each(counters: Counters, times: Amount) -> Counters:
    return tuple((kind, Arithmetic("product", (amount, times))) for kind, amount in counters)


GRAMMAR.table("entrance", {"tapped": AsEnters(tapped=True)})
GRAMMAR.add(
    "entrance", "[{tapped} [and]] with <entry_counters>", lambda tapped, counters: AsEnters(bool(tapped), counters)
)
GRAMMAR.add(
    "entrance",
    f"with your choice of (a | an) <counter_kind> counter or (a | an) <counter_kind> counter {_ON_IT}",
    lambda *kinds: AsEnters(chooses="counter", options=kinds),
)


GRAMMAR.add("entrance", "<entrance> and with <ability_text>", lambda how, text: replace(how, gains=(*how.gains, text)))


@GRAMMAR.rule("static", "~ (enters | enter) <entrance> [{if | unless} <condition>]")
def _enters(how: AsEnters, word: str | None, condition: Condition | None) -> tuple[Ability, ...] | None:
    if how.copies is not None:
        return None
    return (replace(how, when=Negation(condition) if condition and word == "unless" else condition),)


GRAMMAR.add("static", "~ escapes <entrance>", lambda how: (replace(how, when=CastWith("escape")),))


@GRAMMAR.rule("static", "if <condition> , (~ | it) enters <entrance>")
def _enters_if(condition: Condition, how: AsEnters) -> tuple[Ability, ...] | None:
    # With a pronoun in the condition, "it" is some other object that an effect puts onto the battlefield.
    return None if any(isinstance(node, Pronoun) for node in walk(condition)) else (replace(how, when=condition),)


@GRAMMAR.rule("static", "as ~ enters , you may <cost> . if you don't , (it | ~) enters tapped")
def _pay_or_tapped(cost: Cost) -> tuple[Ability, ...]:
    return (AsEnters(tapped=True, unless=PayToAvoid(cost)),)


GRAMMAR.table(
    "entry_choice",
    {
        "a color": AsEnters(chooses="color"),
        "a creature type": AsEnters(chooses="creature_type"),
        "a basic land type": AsEnters(chooses="land_type"),
        "a card type": AsEnters(chooses="card_type"),
        "(a | any) card name": AsEnters(chooses="name"),
        "a non land card name": AsEnters(chooses="nonland_name"),
        "a player": AsEnters(chooses="player"),
        "an opponent": AsEnters(chooses="opponent"),
        "odd or even": AsEnters(chooses="parity", options=("odd", "even")),
    },
)
GRAMMAR.add("entry_choice", "<color> or <color>", lambda *colors: AsEnters(chooses="color", options=colors))
GRAMMAR.add(
    "entry_choice",
    "a color other than <color>",
    lambda barred: AsEnters(chooses="color", options=tuple(color for color in COLORS.values() if color != barred)),
)
GRAMMAR.add(
    "static",
    "as (~ | it) enters , [look at an opponent 's hand , then] choose <entry_choice> [and <entry_choice>]",
    lambda first, second: (first,) if second is None else (first, second),
)


@GRAMMAR.rule(
    "static", "you may have ~ enter [{tapped}] as a copy of (a | an | any) <description> [, except <exception>]"
)
def _as_a_copy(tapped: str | None, original: Description, exceptions: Changes | None) -> tuple[Ability, ...]:
    return (EntersAsCopy(original.filter, exceptions or (), bool(tapped)),)


def _is_group(objects: Filter) -> bool:
    """Say whether a phrase names a class of objects, and not those that an effect has just put somewhere."""
    nodes = list(walk(objects))
    return (
        objects != This() and any(isinstance(n, Each) for n in nodes) and not any(isinstance(n, Pronoun) for n in nodes)
    )


@GRAMMAR.rule("static", "<objects> (enter | enters) <entrance>")
def _others_enter(objects: Filter, how: AsEnters) -> tuple[Ability, ...] | None:
    return (OthersEnter(objects, how),) if _is_group(objects) else None


@GRAMMAR.rule("static", "<objects> enter untapped")
def _others_enter_untapped(objects: Filter) -> tuple[Ability, ...] | None:
    return (OthersEnter(objects, AsEnters(), untapped=True),) if _is_group(objects) else None


@GRAMMAR.rule("entrance", "<entrance> and as <new_self>")
def _and_as(how: AsEnters, changes: Changes) -> AsEnters:
    return replace(how, changes=changes)


GRAMMAR.add("entrance", "as (a copy | copies) of <object>", lambda model: AsEnters(copies=model))
GRAMMAR.add("entrance", "with <quoted_text>", lambda text: AsEnters(gains=(text,)))
GRAMMAR.add(
    "effect",
    "the next time one or more <description> enter this turn , they enter <entrance>",
    lambda kind, how: TemporaryReplacement((OthersEnter(kind.filter, how, once=True),)),
)
GRAMMAR.table("entry_choice", {"a planeswalker type": AsEnters(chooses="planeswalker_type")})


def _entering_by(keyword: Keyword, text: str) -> tuple[Ability, ...]:
    return (keyword, *[replace(each, text=keyword.text) for each in read_abilities(f"As ~ enters, {text}")])


@GRAMMAR.rule("keyword_ability", "devour [<noun>] <count>")
def _devour(kind: Term | None, number: int) -> tuple[Ability, ...]:
    noun = kind.noun if kind else "creature"
    counters = f"~ enters with {number} +1/+1 counters on it for each {noun} sacrificed this way."
    return _entering_by(Keyword("devour", number), f"sacrifice any number of {plural(noun)}. {counters}")


@GRAMMAR.rule("keyword_ability", "amplify <count>")
def _amplify(number: int) -> tuple[Ability, ...]:
    shown = "reveal any number of cards in your hand that share a creature type with ~."
    counters = f"~ enters with {number} +1/+1 counters on it for each card revealed this way."
    return _entering_by(Keyword("amplify", number), f"{shown} {counters}")


GRAMMAR.table(
    "keyword_ability",
    {
        "bloodthirst x": (
            Keyword("bloodthirst"),
            AsEnters(counters=(("+1/+1", ThisTurn("damage_taken", Opponents())),)),
        )
    },
)


GRAMMAR.add("some_counters", "an additional <number> <counter_kind> counters", lambda n, kind: ((kind, n),))
GRAMMAR.add("entry_counters", "<entry_counters> (and | plus) <entry_counters>", lambda some, more: some + more)


@GRAMMAR.rule("static", "~ enters <entrance> . it escapes <entrance> instead")
def _escapes_otherwise(usual: AsEnters, escaping: AsEnters) -> tuple[Ability, ...]:
    return replace(usual, when=Negation(CastWith("escape"))), replace(escaping, when=CastWith("escape"))


GRAMMAR.add(
    "some_counters", "that many [additional] <counter_kind> counters", lambda kind: ((kind, BoundNumber("that much")),)
)
GRAMMAR.table("entry_choice", {"a non basic land card name": AsEnters(chooses="nonbasic_land_name")})
GRAMMAR.terminal("basic_type", lambda word: word if word in BASIC_LAND_TYPES else None)
GRAMMAR.add("entry_choice", "<basic_type> or <basic_type>", lambda *kinds: AsEnters(chooses="land_type", options=kinds))
GRAMMAR.add(
    "entry_choice",
    "a card type other than <card_type> [or <card_type>]",
    lambda *barred: AsEnters(chooses="card_type", options=tuple(sorted({*CARD_TYPES}.difference(barred)))),
)
GRAMMAR.table(
    "static",
    {
        "as ~ enters , choose two colors": (AsEnters(chooses="color"), AsEnters(chooses="second_color")),
        "as ~ enters , secretly choose an opponent": (AsEnters(chooses="opponent"),),
        "~ enters under the control of an opponent of your choice": (EntersForOpponent(zones=EVERYWHERE),),
    },
)
GRAMMAR.add(
    "static",
    "as ~ enters , choose <entry_choice> . then you may <cost> . if you don't , it enters tapped",
    lambda choice, cost: (choice, *_pay_or_tapped(cost)),
)
GRAMMAR.add(
    "entrance",
    f"with your choice of (a | an) <counter_kind> , <counter_kind> , or <counter_kind> counter {_ON_IT}",
    lambda *kinds: AsEnters(chooses="counter", options=kinds),
)


@GRAMMAR.rule(
    "static",
    "as ~ enters , you may <cost> . ~ enters tapped unless you revealed (a | an) <core> this way or <condition>",
)
def _reveal_or_else(cost: Cost, shown: Description, condition: Condition) -> tuple[Ability, ...] | None:
    part = cost[0]
    if len(cost) > 1 or not isinstance(part, Spend) or part.verb != "reveal" or shown.anywhere not in walk(part):
        return None
    return (AsEnters(tapped=True, unless=PayToAvoid(cost), when=Negation(condition)),)


@GRAMMAR.rule("static", "as (a | an) <description> enters , it becomes <new_self>")
def _others_become(kind: Description, changes: Changes) -> tuple[Ability, ...]:
    return (OthersEnter(kind.filter, AsEnters(changes=changes)),)


@GRAMMAR.rule(
    "static", "<objects> enters <entrance> if its <statistic> is <comparison> . otherwise , it enters <entrance>"
)
def _others_enter_by_size(
    objects: Filter, usual: AsEnters, what: str, how: tuple[str, Amount], otherwise: AsEnters
) -> tuple[Ability, ...] | None:
    fitting = Where(Compare(Stat(what, Candidate()), *how))
    ways = OthersEnter(all_of(objects, fitting), usual), OthersEnter(all_of(objects, Not(fitting)), otherwise)
    return ways if _is_group(objects) else None

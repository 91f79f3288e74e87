"""How instructions are put together: who does them, in what order, on what condition and for how long.

A <bare> is something a player does, as an order ("draw a card"), and a <third> the same after a subject ("draws a
card"). A <verb_phrase> is said of objects, which SUBJECT stands for until the sentence names them.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, BoundNumber, Count, Number
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Exists, Negation
from ......model.effects import Conditional, Effect, InOrder
from ......model.expressions import Expression, rewrite, walk
from ......model.filters import Bound, Filter, Not, Opponents, Tagged, This, You, all_of
from ....costs.optional_payments import MayPay
from ....effects.choices.counters import ChangeThatKind
from ....effects.damage import Damage, ExcessTo, Fight
from ....effects.flow import ByPlayers, Either, ForEach, Happened, May, Repeat, Unless
from ....effects.modifiers import (
    THAT_MUCH,
    UNROUNDED,
    EntersWith,
    Instead,
    Likewise,
    Modifier,
    Otherwise,
    Rounding,
    TheSame,
)
from ....effects.moving import PutOntoBattlefield
from ....effects.permanents import ExchangeControl, ImposeRule, Modify
from ....effects.procedures import WillEnter
from ....effects.selections import REST, Some, Top
from ....effects.tokens import TokenMaking
from ....effects.verbs import OnObjects, in_order, steps_of
from ....events.triggers.delayed import Postponed
from ....language.cost_parts import PayLife
from ....language.nouns import PLAYERS, Each, Pronoun, Targeted
from ....language.tags import KIND_SPELL, STATE_TOKEN
from ....plays.during_resolution import CastNow
from ....state.abilities.special_modifications import TargetingRule
from ....state.objects.queries import ActivePlayer, Fits, InPhase
from ....state.objects.receipts import ManaSpent
from ...completing import in_view_of
from ...grammar import GRAMMAR

Builder = TypeVar("Builder", bound=Callable[..., Any])
SUBJECT = Bound("the subject of the sentence")
_VERB = re.compile(r"(\w+)\*")
_JOINT = "{and | , | , and | , then | , and then | and then}"
_LASTING = (Modify, ImposeRule, ExchangeControl)


def _conjugated(verb: re.Match[str]) -> str:
    word = verb[1]
    if word.endswith("y") and not word.endswith(("ay", "oy")):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("ch", "sh", "ss")) else "s")


def action(pattern: str, build: Callable[..., Effect | None]) -> None:
    """Add something that a player does. A star marks each verb, which is given in its bare form."""
    GRAMMAR.add("bare", pattern.replace("*", ""), build)
    GRAMMAR.add("third", _VERB.sub(_conjugated, pattern), build)


def acts(*patterns: str) -> Callable[[Builder], Builder]:
    def register(build: Builder) -> Builder:
        for pattern in patterns:
            action(pattern, build)
        return build

    return register


def predicate(pattern: str, build: Callable[..., Effect | None]) -> None:
    """Add something that is said of one object or of several. A star marks each verb."""
    GRAMMAR.add("verb_phrase", _VERB.sub(lambda verb: f"({verb[1]} | {_conjugated(verb)})", pattern), build)


def said_of(subject: Filter, effect: Effect) -> Effect:
    return rewrite(effect, lambda node: subject if node == SUBJECT else node)


def about(effect: Effect, subject: Filter, nouns: tuple[str, ...]) -> Effect:
    """Let the pronouns of a clause mean what its opening words spoke of, if it brings in nothing else."""
    nodes = list(walk(effect))
    made = [mention.nouns for node in nodes for mention in getattr(node, "mentions", tuple)()]
    made = [] if isinstance(effect, TokenMaking) else made  # its own words cannot speak of what it makes
    groups = [node for node in nodes if isinstance(node, Each | Targeted) and node.description.zone != "player"]
    rivals = bool(groups) or This() in nodes or any(it != ("copy",) for it in made)

    def meant(node: Expression) -> Expression:
        if isinstance(node, Fight) and isinstance(node.one, Pronoun) and node.other == This():
            return replace(node, one=subject)  # it does not fight itself
        if not isinstance(node, Pronoun):
            return node
        is_named = node.noun in nouns and node.noun not in targeted and not any(node.noun in it for it in made)
        is_standard = node.noun == "standard" and not groups
        return subject if is_named or is_standard or not (node.noun or rivals) else node

    targeted = {noun for node in nodes if isinstance(node, Targeted) for noun in node.description.nouns} - {"card"}
    return rewrite(effect, meant)


def product(first: Amount, second: Amount) -> Amount:
    return second if first == ONE else Arithmetic("product", (first, second))


def halved(amount: Amount, rounding: str | None, parts: int = 2) -> Amount:
    return Arithmetic(f"quotient rounded {rounding}" if rounding else UNROUNDED, (amount, Number(parts)))


# Durations


def _is_undated(node: Expression) -> bool:
    return isinstance(node, _LASTING) and not node.until


@GRAMMAR.rule("effect", "<duration> , <effect>")
def _dated(until: str, effect: Effect) -> Effect | None:
    steps = [step for step in walk(effect) if isinstance(step, Effect)]
    if not any(map(_is_undated, steps)):
        return None
    return rewrite(effect, lambda node: replace(node, until=until) if _is_undated(node) else node)


# Sequences


class _PerEach(Arithmetic, frozen=True):
    """A product that a trailing "for each" made."""


def _is_per_each(effect: Effect) -> bool:
    return any(isinstance(node, _PerEach) for node in walk(effect))


def _then(first: Effect, joint: str, second: Effect) -> Effect | None:
    if isinstance(first, Modifier) or isinstance(second, Modifier):
        return None
    if "then" in joint:
        return in_order(first, second)
    is_counted = any(isinstance(node, _PerEach | Count) for node in walk(first))
    if _is_per_each(second) and not is_counted and _scaled(steps_of(first)[-1], ONE) is not None:
        return None  # "for each" might be said of both
    if isinstance(rule := (steps_of(first) or (first,))[-1], ImposeRule) and rule.leads:
        second = _dated(rule.until, second) or second
    ends = [node.until for node in walk(second) if isinstance(node, _LASTING) and node.until]
    return in_order((ends and _dated(ends[0], first)) or first, second)


for _one in ("bare", "third", "verb_phrase"):
    GRAMMAR.add(f"{_one}s", f"[also] <{_one}>", lambda effect: effect)
    GRAMMAR.add(f"{_one}s", f"<{_one}s> {_JOINT} <{_one}>", _then)


def _either(*options: Effect | None) -> Effect | None:
    given = [option for option in options if option is not None]
    return None if any(isinstance(node, Targeted) for node in walk(tuple(given[1:]))) else Either(tuple(given))


GRAMMAR.add("bares", "<bare> or <bare>", _either)
GRAMMAR.add("thirds", "<third> or <third>", _either)

# Subjects


def by(players: Filter, effect: Effect) -> Effect:
    return effect if players == You() else ByPlayers(players, effect)


def _anyone_may(word: str, option: Effect) -> Effect:
    if not any(isinstance(node, Targeted) for node in walk(option)):
        asked = Bound("that player")
        option = rewrite(option, lambda node: asked if getattr(node, "noun", "") in ("they", "player") else node)
    return ByPlayers(PLAYERS if word == "player" else all_of(PLAYERS, Opponents()), option)


def _may(effect: Effect) -> Effect | None:
    """What becomes of "the rest" is no part of the option."""
    if isinstance(effect, Postponed):
        return _postponed_option(effect)
    *optional, last = steps_of(effect) or (effect,)
    if optional and isinstance(last, OnObjects) and last.objects == REST:
        return in_order(May(in_order(*optional)), last)
    if isinstance(effect, PutOntoBattlefield) and isinstance(getattr(effect.objects, "least", None), _PerEach):
        return May(replace(effect, objects=replace(effect.objects, least=ZERO)))  # each is an option of its own
    return None if isinstance(effect, Modifier) else May(effect)


def _postponed_option(later: Postponed) -> Effect:
    """The player decides when the time comes (603.5)."""
    inner = later.effect
    return replace(later, effect=replace(inner, then=May(inner.then)) if isinstance(inner, Conditional) else May(inner))


GRAMMAR.add("option", "<bares>", _may)
GRAMMAR.add("option", "<cost>", MayPay)
GRAMMAR.add("option", "have <objects> <verb_phrases>", lambda subject, effect: _may(said_of(subject, effect)))
GRAMMAR.add("option", "have <players> <bares>", lambda players, effect: _may(ByPlayers(players, effect)))
GRAMMAR.add("effect", "pay <mana>", lambda mana: MayPay((mana,)))
GRAMMAR.add("third", "may <option>", lambda option: option)

GRAMMAR.add("doers", "<players>", lambda players: players)
GRAMMAR.table(
    "doers",
    {
        "each (player | opponent) who does": Bound("doers"),
        "each (player | opponent) who (doesn't | can't)": Bound("others"),
        "each player who searched their library this way": Bound("searched"),
        "an opponent": Some(Opponents()),
    },
)
GRAMMAR.add("effect", "<bares>", lambda effect: effect)
GRAMMAR.add("effect", "also <effect>", lambda effect: effect, fallback=True)
GRAMMAR.add("effect", "any {player | opponent} may <option>", _anyone_may)
GRAMMAR.add("effect", "<doers> [each] <thirds>", by)
GRAMMAR.add("effect", "<doers> [each] <bares>", by)
GRAMMAR.add("effect", "you may <effect>", _may, fallback=True)
# A sequence of one step marks a sentence that carries on whatever the condition of the one before.
GRAMMAR.add("effect", "then <effect>", lambda effect: effect if isinstance(effect, Modifier) else InOrder((effect,)))


@GRAMMAR.rule("effect", "<recipients> <verb_phrases>", fallback=True)
def _statement(subject: Filter, effect: Effect) -> Effect | None:
    # Spells that are yet to be cast, and cards in hidden zones, are not there to be changed.
    kind = subject.description if isinstance(subject, Each) else None
    absent = kind and kind.zone not in ("battlefield", "graveyard", "player") and not isinstance(kind.place, Bound)
    # What is no change of characteristics also reaches those that join a group later (611.2c).
    is_open = any(isinstance(node, Each) for node in getattr(subject, "parts", (subject,)))
    is_rule = is_open and any(isinstance(node, TargetingRule | WillEnter) for node in walk(effect))
    return None if absent or is_rule else said_of(subject, effect)


# Conditions

# A spell resolves in the phase in which it was cast, and a copy was not cast.
_CAST_IN_MAIN_PHASE = Conjunction(
    (
        Fits(This(), all_of(Tagged(KIND_SPELL), Not(Tagged(STATE_TOKEN)))),
        Fits(You(), ActivePlayer()),
        InPhase(("main1", "main2")),
    )
)

GRAMMAR.table(
    "proviso",
    {
        "(you | they) do | (the | that) player does": Happened(),
        "(you | they) (don't | can't) | (the | that) player (doesn't | can't)": Negation(Happened()),
        "(a | any) player does | an opponent does": Exists(Bound("doers")),
        "no one does | no player does": Negation(Exists(Bound("doers"))),
        "you cast ~ during your main phase": _CAST_IN_MAIN_PHASE,
        "you pay": Happened(),
        "(you | they) don't pay": Negation(Happened()),
        "you don't cast it": Negation(Happened()),
        "you win [the flip]": Happened("won"),
        "(you | they) lose the flip": Happened("lost"),
    },
)
GRAMMAR.add("proviso", "<condition>", lambda condition: condition)


@GRAMMAR.rule("effect", "if <proviso> , instead <effect>", "if <proviso> , <effect> instead")
def _instead(condition: Condition, effect: Effect) -> Effect | None:
    return None if isinstance(effect, Modifier) else Instead(condition, effect)


@GRAMMAR.rule("effect", "if ~ was <how_cast> , <effect>")
def _if_so_cast(condition: Condition, effect: Effect) -> Effect | None:
    """In "if this spell was kicked, it deals damage", it is the spell that deals it."""
    is_its_own = isinstance(effect, Damage) and isinstance(effect.source, Pronoun) and not effect.source.noun
    if not is_its_own or any(isinstance(node, Pronoun) and not node.noun for node in list(walk(effect))[2:]):
        return None
    return Conditional(condition, replace(effect, source=This()))


GRAMMAR.add("effect", "if <outcome> , <effect>", lambda outcome, effect: outcome.then(effect))


@GRAMMAR.rule("effect", "if <proviso> , <effect>")
def provided(condition: Condition, effect: Effect) -> Effect | None:
    if isinstance(effect, EntersWith) and effect.condition is None and not _has_pronoun(condition):
        return effect if condition == Happened() else replace(effect, condition=condition)
    effect = _with_the_amount_tested(condition, in_view_of(condition, effect))
    return None if isinstance(effect, Modifier) else Conditional(condition, effect)


def _with_the_amount_tested(condition: Condition, effect: Effect) -> Effect:
    """After "if excess damage was dealt" or "if five or more mana was spent", "that much" is that amount."""
    if not isinstance(condition, Compare) or not condition.comparison.startswith(">"):
        return effect
    amount = condition.left
    is_excess = isinstance(amount, ExcessTo) or amount == BoundNumber("excess damage")
    if not (is_excess or (isinstance(amount, ManaSpent) and condition.right not in (ZERO, ONE))):
        return effect
    first = next((step for step in steps_of(effect) if _has_a_number(step)), effect)
    is_next = THAT_MUCH in walk(first) and not any(isinstance(node, InOrder) for node in walk(first))
    return rewrite(effect, lambda node: amount if node == THAT_MUCH else node) if is_next else effect


def _has_a_number(step: Effect) -> bool:
    return THAT_MUCH in walk(step) or getattr(step, "objects", None) != This()


GRAMMAR.add("effect", "otherwise , <effect>", Otherwise)
GRAMMAR.add("keyword_names", "<keyword>", lambda first: (first.text,))
GRAMMAR.add("keyword_names", "<keyword_names> (, | and | , and) <keyword>", lambda before, last: (*before, last.text))
GRAMMAR.add("effect", "the same is true for <keyword_names>", Likewise)
GRAMMAR.add("keyword_names", "<keyword_names> , [and] {protection | landwalk}", lambda before, last: (*before, last))
GRAMMAR.add("effect", "<effect> instead if <proviso>", lambda effect, condition: _instead(condition, effect))


def _is_about_each(effect: Effect) -> bool:
    """Say whether a trailing clause with a pronoun could be meant for each of several things in turn."""
    groups = [node for node in walk(effect) if isinstance(node, Each | Targeted)]
    fields = [getattr(node, name, None) for node in walk(effect) for name in ("objects", "recipients", "players")]
    return any(group in fields and (isinstance(group, Each) or group.most != ONE) for group in groups)


def _has_pronoun(tree: object) -> bool:
    return any(isinstance(node, Pronoun) for node in walk(tree))


def _only_if(effect: Effect, word: str, condition: Condition) -> Effect | None:
    if isinstance(effect, InOrder | Conditional) or (_is_about_each(effect) and _has_pronoun(condition)):
        return None
    is_of_a_spell = any(getattr(node, "noun", "") == "spell" for node in walk(condition))
    if is_of_a_spell and isinstance(effect.effect if isinstance(effect, May) else effect, CastNow):
        return None  # it is about the spell that the card would become
    return provided(condition if word == "if" else Negation(condition), effect)


def _unless(effect: Effect, players: Filter, offer: Effect) -> Effect | None:
    if isinstance(effect, Modifier | Conditional) or (_is_about_each(effect) and _has_pronoun(players)):
        return None
    if isinstance(effect, Damage) and (amount := effect.amount) is not None and THAT_MUCH in walk(offer):
        offer = rewrite(offer, lambda node: amount if node == THAT_MUCH else node)
    return Unless(effect, players, offer)


GRAMMAR.add(
    "effect",
    "<cost> or <bare>",
    lambda cost, effect: Unless(effect, You(), MayPay(cost)) if all(isinstance(n, PayLife) for n in cost) else None,
    fallback=True,
)
GRAMMAR.add("payer", "<players>", lambda players: players)
GRAMMAR.table("payer", {"any player": PLAYERS, "(an | any) opponent": all_of(PLAYERS, Opponents())})
GRAMMAR.add("way_out", "(<bares> | <thirds>)", lambda bare, third: May(bare or third))
GRAMMAR.add("way_out", "<cost>", MayPay)
GRAMMAR.add("way_out", "(has | have) you <bares>", lambda effect: May(ByPlayers(You(), effect)))
GRAMMAR.add("effect", "unless <payer> <way_out> , <effect>", lambda who, offer, effect: _unless(effect, who, offer))
GRAMMAR.add("way_out", "(has | have) <objects> <verb_phrase>", lambda subject, effect: May(said_of(subject, effect)))
for _symbol in ("thirds", "effect"):
    GRAMMAR.add(_symbol, f"<{_symbol}> unless <payer> <way_out>", _unless)
    GRAMMAR.add(_symbol, f"<{_symbol}> {{if | unless}} <condition>", _only_if)

# Repetition


def _scaled(effect: Effect, times: Amount) -> Effect | None:
    if isinstance(effect, ByPlayers):
        inner = _scaled(effect.effect, times)
        return inner and replace(effect, effect=inner)
    amount = getattr(effect, "amount", None)
    if isinstance(amount, Amount) and not getattr(effect, "also", ()):
        return replace(effect, amount=_PerEach("product", (amount, times)))
    if isinstance(effect, OnObjects) and isinstance(top := effect.objects, Top):
        return replace(effect, objects=replace(top, count=_PerEach("product", (top.count, times))))
    if isinstance(effect, OnObjects) and isinstance(some := effect.objects, Some) and some.most is not None:
        least, most = (_PerEach("product", (bound, times)) for bound in (some.least, some.most))
        return replace(effect, objects=replace(some, least=least, most=most))
    return None


for _one in ("bare", "third", "verb_phrase"):
    GRAMMAR.add(_one, f"<{_one}> for each <for_each>", _scaled)


def _attached_to_each(node: Expression) -> Expression:
    """What is put onto the battlefield is not attached to itself."""
    is_to_it = (
        isinstance(node, PutOntoBattlefield) and isinstance(node.attached_to, Pronoun) and not node.attached_to.noun
    )
    return replace(node, attached_to=Bound("it")) if isinstance(node, PutOntoBattlefield) and is_to_it else node


@GRAMMAR.rule("effect", "for <recipients> , <effect>")
def _for_each(group: Filter, effect: Effect) -> Effect | None:
    several = isinstance(group, Each) or (isinstance(group, Pronoun) and group.plural is not False)
    has_target = any(isinstance(node, Targeted) for node in walk(effect))
    effect = rewrite(effect, _attached_to_each)
    return ForEach(group, effect) if several and not has_target and not isinstance(effect, Modifier) else None


def _may_mean_one_of_them(effect: Effect) -> bool:
    """A pronoun for a player of whom the clause itself speaks does not."""
    has_players = any(isinstance(node, ByPlayers) and isinstance(node.players, Each) for node in walk(effect))
    return any(isinstance(node, Pronoun) and not (has_players and node.noun == "player") for node in walk(effect))


def _counts_objects(times: Amount) -> bool:
    return not isinstance(times, BoundNumber) or times.name not in ("damage prevented", "flips won")


@GRAMMAR.rule("effect", "for each <for_each> , <effect>")
def _so_many_times(times: Amount, effect: Effect) -> Effect | None:
    if any(isinstance(node, ChangeThatKind) for node in walk(effect)):
        return None  # it matters which kinds there are, and not just how many
    return (
        None
        if (_counts_objects(times) and _may_mean_one_of_them(effect)) or isinstance(effect, Modifier)
        else _scaled(effect, times) or Repeat(effect, times)
    )


GRAMMAR.add("effect", f"<effect> {_JOINT} <effect>", _then)

GRAMMAR.add(
    "effect",
    "for each (player | opponent) who {does | doesn't | can't} , <effect>",
    lambda word, effect: _for_each_who(Bound("doers" if word == "does" else "others"), effect),
)


def _for_each_who(players: Bound, effect: Effect) -> Effect | None:
    pronouns = {node for node in walk(effect) if isinstance(node, Pronoun)}
    theirs = {each for each in pronouns if each.noun in ("player", "they")}
    if not pronouns or isinstance(effect, Modifier):
        return _so_many_times(Count(players), effect)
    if not theirs:
        return _scaled(effect, Count(players)) or Repeat(effect, Count(players))
    return ForEach(players, rewrite(effect, lambda node: players if node in theirs else node))


GRAMMAR.add("proviso", "you do or if <condition>", lambda condition: Disjunction((Happened(), condition)))


def _rounded(effect: Effect, way: str) -> Effect | None:
    return Rounding(way).amend(effect)


for _one in ("bare", "third"):
    GRAMMAR.add(_one, f"<{_one}> , rounded {{up | down}}", _rounded)


@GRAMMAR.rule("effect", "starting with you , <effect>", fallback=True)
def _starting_with_you(effect: Effect) -> Effect | None:
    return (
        replace(effect, from_you=True) if isinstance(effect, ByPlayers) and isinstance(effect.players, Each) else None
    )


GRAMMAR.add("effect", "<players> (does | do) the same", TheSame)

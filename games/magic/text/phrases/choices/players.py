"""Instructions that players follow in turn or in secret, and rules for a player's turn."""

from msgspec.structs import replace

from ......model.conditions import Exists
from ......model.effects import NOTHING, Conditional, Effect
from ......model.expressions import rewrite, walk
from ......model.filters import AnyOf, Belonging, Bound, Filter, Not, Opponents, Tagged, You, all_of
from .....common.parser import Tokens
from ....costs.optional_payments import MayPay
from ....effects.choices.players import SPEAKER, ForTheirNextTurn, InTurn, SkipThisTurn
from ....effects.choosing import Choose
from ....effects.flow import ByPlayers, Happened, May, Unless
from ....effects.modifiers import Modifier
from ....effects.moving import PutOntoBattlefield, Sacrifice
from ....effects.permanents import ImposeRule, Modify
from ....effects.recurring import Loop
from ....effects.selections import POOL, Actor, Done, Some
from ....effects.verbs import in_order
from ....events.triggers.delayed import TemporaryReplacement
from ....language.nouns import BATTLEFIELD, PLAYERS, Description, Each, Pronoun, Targeted
from ....language.tags import TYPE_CREATURE
from ....state.abilities.combat_rules import ATTACK, REFERENT, CombatRule, Forbidden, GroupRule, Required
from ....state.abilities.modifications import Restrict
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..combat.groups import LASTING
from ..nouns.keywords import read_as
from ..verbs.instructions import action, by

_FROM_THE_NEXT = "starting with the next opponent in turn order , each {opponent | player} chooses"
_CREATURES = all_of(BATTLEFIELD, Tagged(TYPE_CREATURE))


@GRAMMAR.rule("effect", f"{_FROM_THE_NEXT} <chosen> [{{that hasn't been chosen}}]")
def _choose_in_turn(word: str, objects: Filter, fresh: str | None) -> Effect | None:
    if type(objects) is not Some or (POOL in walk(objects) and not fresh):
        return None  # of cards that are set aside, none could be chosen twice
    choice = replace(objects, among=all_of(objects.among, Not(Done("chosen")))) if fresh else objects
    return InTurn(all_of(PLAYERS, Opponents() if word == "opponent" else None), Choose(choice))


@GRAMMAR.rule("effect", f"{_FROM_THE_NEXT} a different <core> <among_them>")
def _choose_another_in_turn(word: str, kind: Description, pool: Filter) -> Effect | None:
    return _choose_in_turn(word, Some(all_of(pool, kind.anywhere), nouns=kind.nouns), "different")


class _UntilNoneDoes(Modifier, frozen=True):
    def amend(self, earlier: Effect) -> Effect | None:
        match earlier:
            case ByPlayers(players, May(PutOntoBattlefield()) as option, True):
                return Loop(InTurn(players, option, True), Exists(Bound("doers")))
        return None

    def __str__(self) -> str:
        return "repeat this process until no one does"


GRAMMAR.add("effect", "repeat this process until no one puts a card onto the battlefield", _UntilNoneDoes)


@GRAMMAR.rule("effect", "<players> secretly (choose | chooses) <pick>")
def _choose_in_secret(players: Filter, objects: Filter) -> Effect | None:
    """Players who choose together are told nothing until all have chosen."""
    return ByPlayers(players, Choose(objects)) if isinstance(players, Each | AnyOf) else None


GRAMMAR.table("effect", {"those choices are revealed": NOTHING})
GRAMMAR.add(
    "effect",
    "if any player pays <mana> , <bares>",
    lambda mana, effect: in_order(Unless(NOTHING, PLAYERS, MayPay((mana,))), Conditional(Happened(), effect)),
)
GRAMMAR.add(
    "effect",
    "<objects> (is | are) sacrificed by (its controller | their controllers)",
    lambda objects: ByPlayers(PLAYERS, Sacrifice(objects)) if isinstance(objects, Each) else None,
    fallback=True,
)

# Turns


@GRAMMAR.rule("effect", "<players> can't cast <some_words> during that player 's next turn")
def _cannot_cast_then(players: Filter, spells: Tokens) -> Effect | None:
    words = ("you", "can't", "cast", *spells, "during", "your", "turn")
    if {"you", "your", "they", "their", "that", "~"} & {*spells} or not read_as("static", words):
        return None
    return ForTheirNextTurn(players, ImposeRule(spell_out(words).capitalize() + ".", "end_of_your_next_turn"))


@GRAMMAR.rule(
    "effect", "during <targeted> 's next turn , (creatures | each creature) that player controls <combat_rules>"
)
def _must_attack_then(player: Targeted, rules: tuple[CombatRule, ...]) -> Effect | None:
    if not all(isinstance(each, Required) and each.role == ATTACK for each in rules) or REFERENT in walk(rules):
        return None
    rules = rewrite(rules, lambda node: SPEAKER if node == You() else node)
    group = GroupRule(all_of(_CREATURES, Belonging("controller", You())), rules)
    return ForTheirNextTurn(player, TemporaryReplacement((group,), "end_of_your_next_turn"))


@GRAMMAR.rule("third", "<combat_rules> during their next turn")
def _cannot_attack_then(rules: tuple[CombatRule, ...]) -> Effect | None:
    if not all(isinstance(each, Forbidden) and each.role == ATTACK for each in rules) or REFERENT in walk(rules):
        return None
    rules = rewrite(rules, lambda node: SPEAKER if node == You() else node)
    group = GroupRule(all_of(_CREATURES, Belonging("controller", You())), rules)
    return ForTheirNextTurn(Actor(), TemporaryReplacement((group,), "end_of_your_next_turn"))


@GRAMMAR.rule("effect", "<duration> , <objects> <combat_rules> and <combat_rules>", fallback=True)
def _two_rules(until: str, objects: Filter, *both: tuple[CombatRule, ...]) -> Effect | None:
    if not isinstance(objects, Each) or until not in LASTING or REFERENT in walk(both):
        return None
    return TemporaryReplacement((GroupRule(objects, sum(both, ())),), until)


@GRAMMAR.rule(
    "effect", "<duration> , <targeted> attacks (a player | <here> that player) each combat if able", fallback=True
)
def _must_attack_a_player(until: str, creature: Targeted, place: int | None) -> Effect:
    whom = None if place is None else Pronoun(place, "player")
    return Modify(creature, (Restrict(f"attacks {'that' if whom else 'a'} player if able", referent=whom),), until)


@GRAMMAR.rule(
    "effect", "until end of turn , <player> can't <some_words> , and <player> can't <some_words>", fallback=True
)
def _two_bans(first: Filter, one: Tokens, second: Filter, other: Tokens) -> Effect | None:
    rules = [read_as("third", ("can't", *words, "this", "turn")) for words in (one, other)]
    return in_order(by(first, rules[0]), by(second, rules[1])) if all(rules) else None


action("skip* (your | their) [next] draw step this turn", lambda: SkipThisTurn("draw step", ("upkeep",)))
action(
    "skip* (your | their) next combat phase this turn",
    lambda: SkipThisTurn("combat phase", ("upkeep", "draw", "main1")),
)

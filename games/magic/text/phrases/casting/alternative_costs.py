"""Sentences that offer another cost in place of the usual one, or put a price on a permission."""

from msgspec.structs import replace

from ......model.amounts import Amount, ChosenX
from ......model.conditions import Negation
from ......model.costs import Cost
from ......model.expressions import rewrite, walk
from ......model.filters import ANYTHING, Filter, This, You
from ....language.abilities import Ability
from ....language.cost_parts import PayLife
from ....language.mana import ManaCost
from ....plays.pricing import SpellManaValue
from ....state.abilities.play_limits import During, FirstSpellOfTheGame, SorceryTime
from ....state.abilities.play_statics import (
    OWN_SPELL,
    AdditionalCost,
    AlternativeCost,
    AsThoughFlash,
    OtherActivationCost,
    Permission,
    Plays,
)
from ....state.declaring.offer_details import FREE_OF_COST
from ...grammar import GRAMMAR
from ..nouns.keywords import read_as

Abilities = tuple[Ability, ...]
_VERBS = {
    "paying": "pay", "sacrificing": "sacrifice", "discarding": "discard", "exiling": "exile", "removing": "remove",
    "tapping": "tap", "returning": "return", "revealing": "reveal", "foraging": "forage",
}  # fmt: skip


@GRAMMAR.rule("doing_cost", "<some_words>")
def _doing(words: tuple[str, ...]) -> Cost | None:
    return read_as("cost", tuple([_VERBS.get(word, word) for word in words])) if words[0] in _VERBS else None


@GRAMMAR.rule("other_cost", "you may <cost> (rather than pay ~ 's mana cost | to cast ~)")
@GRAMMAR.rule("other_cost", "rather than pay ~ 's mana cost , you may <cost>")
def _rather(cost: Cost) -> AlternativeCost:
    return AlternativeCost(OWN_SPELL, cost, zones=())


@GRAMMAR.rule("other_cost", "you may cast (~ | it) without paying its mana cost [{and as though it had flash}]")
def _free(flash: str | None) -> AlternativeCost:
    return AlternativeCost(OWN_SPELL, (), flash=bool(flash), zones=())


@GRAMMAR.rule(
    "other_cost", "you may cast ~ [from [your] {graveyard | exile}] by <doing_cost> rather than paying its mana cost"
)
def _by_doing(zone: str | None, cost: Cost) -> AlternativeCost:
    return AlternativeCost(OWN_SPELL, cost, zone or "", zones=())


GRAMMAR.add("static", "<other_cost> [if <condition>]", lambda cost, condition: (replace(cost, condition=condition),))
GRAMMAR.add(
    "static",
    "(if | as long as) <condition> , <other_cost>",
    lambda condition, cost: (replace(cost, condition=condition),),
)

GRAMMAR.add(
    "static",
    "if ~ is the first spell you've cast this game , <other_cost>",
    lambda cost: (replace(cost, condition=FirstSpellOfTheGame()),),
)

# For other spells

_LIFE_FOR_THE_SPELL = (PayLife(SpellManaValue()),)
GRAMMAR.table("price_of_others", {"(pay | paying) life equal to (its | the spell 's) mana value": _LIFE_FOR_THE_SPELL})
GRAMMAR.add("price_of_others", "<doing_cost>", lambda cost: cost)


@GRAMMAR.rule("offer_for_others", "you may <cost> rather than pay the mana cost for <spells>")
def _rather_for_others(cost: Cost, plays: Plays) -> Abilities | None:
    fits = plays.targeting is None and not any(isinstance(part, ManaCost) and part.xs for part in cost)
    return (AlternativeCost(replace(plays, players=You()), cost),) if fits else None


@GRAMMAR.rule(
    "offer_for_others",
    "you may cast <spells> by <price_of_others> rather than paying (their | its) mana (costs | cost)",
)
def _others_by_doing(plays: Plays, cost: Cost) -> Abilities | None:
    return _rather_for_others(cost, plays) if _needs_no_leave(plays) else None


def _needs_no_leave(plays: Plays) -> bool:
    return plays.origin == ANYTHING or str(plays.origin).startswith("in hand")


@GRAMMAR.rule("offer_for_others", "<offer_for_others> , where x is <amount>")
def _where(offers: Abilities, amount: Amount) -> Abilities:
    return rewrite(offers, lambda node: amount if node == ChosenX() else node)


@GRAMMAR.rule("static", "[{once each turn | once during each of your turns} ,] <offer_for_others>")
def _offered(when: str | None, offers: tuple[AlternativeCost, ...]) -> Abilities | None:
    if ChosenX() in walk(offers):
        return None
    turn = During(turn="your") if when and "your" in when else None
    return tuple(replace(each, once_a_turn=bool(when), condition=turn) for each in offers)


@GRAMMAR.rule(
    "static",
    "<static> . if you cast a spell this way , [you] pay life equal to its mana value rather than (pay | paying) its"
    " mana cost",
)
def _allowed_for_life(allowed: Abilities) -> Abilities | None:
    found: Abilities = ()
    for each in allowed:
        if not isinstance(each, Permission):
            return None
        price = AlternativeCost(each.plays, _LIFE_FOR_THE_SPELL, condition=each.condition)
        found += (replace(each, at_its_price=True), price) if each.plays.action == "cast" else (each,)
    return found


@GRAMMAR.rule("offer_for_others", "you may cast <spells> without paying (their | its) mana (costs | cost)")
def _free_for_others(plays: Plays) -> Abilities | None:
    return _rather_for_others((), plays) if _needs_no_leave(plays) and plays.objects != This() else None


@GRAMMAR.rule("static", "<allowed> may cast <spells> without paying their mana costs and as though they had flash")
def _free_and_at_once(players: Filter, plays: Plays) -> Abilities | None:
    if plays != Plays("cast", plays.objects):
        return None
    plays = replace(plays, players=players)
    return (AlternativeCost(plays, ()), AsThoughFlash(replace(plays, keyword=FREE_OF_COST)))


# For abilities


@GRAMMAR.rule(
    "static", "you may <cost> rather than pay [the] {equip | cycling | power-up | crew} (costs | cost of <abilities>)"
)
def _rather_for_abilities(cost: Cost, keyword: str, plays: Plays | None) -> Abilities:
    return (OtherActivationCost(plays or Plays("activate", players=You(), keyword=keyword), cost),)


@GRAMMAR.rule("static", "you may <cost> rather than pay ~ 's {equip | crew} cost")
def _rather_for_its_own(cost: Cost, keyword: str) -> Abilities:
    return _rather_for_abilities(cost, keyword, Plays("activate", This(), keyword=keyword))


# A permission or flash that has a price


@GRAMMAR.rule("static", "<static> by <doing_cost> in addition to [paying] (its | their) other costs")
def _allowed_for_more(allowed: Abilities, cost: Cost) -> Abilities | None:
    spells = [each for each in allowed if isinstance(each, Permission) and each.plays.action == "cast" and each.zones]
    return (replace(spells[0], cost=cost),) if len(spells) == len(allowed) == 1 else None


@GRAMMAR.rule("static", "you may cast ~ as though it had flash by <doing_cost> in addition to paying its other costs")
@GRAMMAR.rule("static", "you may cast ~ as though it had flash if you <cost> as an additional cost to cast it")
def _flash_for_a_cost(cost: Cost) -> Abilities:
    hurried = AdditionalCost(OWN_SPELL, cost, condition=Negation(SorceryTime()), zones=())
    return (AsThoughFlash(OWN_SPELL, zones=()), hurried)


@GRAMMAR.rule("static", "you may cast ~ as though it had flash if you pay <mana> more to cast it")
def _flash_for_more(mana: ManaCost) -> Abilities:
    return _flash_for_a_cost((mana,))


@GRAMMAR.rule("static", "you may cast ~ from <origin> by <doing_cost> in addition to paying its other costs")
def _from_there_for_more(origin: Filter, cost: Cost) -> Abilities:
    plays = replace(OWN_SPELL, origin=origin)
    return (Permission(plays, zones=()), AdditionalCost(plays, cost, zones=()))


@GRAMMAR.rule("static", "{once each turn | once during each of your turns} , you may cast <spells> <for_nothing>")
def _once_free_from_there(when: str, plays: Plays, _: bool) -> Abilities | None:
    if _needs_no_leave(plays) or plays.targeting is not None:
        return None
    plays, turn = replace(plays, players=You()), During(turn="your") if "your" in when else None
    free = AlternativeCost(plays, (), once_a_turn=True, condition=turn)
    return (Permission(plays, at_its_price=True, condition=turn), free)

"""Sentences that change a cost, add one, or offer another in its place."""

from msgspec.structs import replace

from .....model.amounts import ONE, ZERO, Amount, Arithmetic, ChosenX, TimesPaid
from .....model.conditions import Condition, Negation
from .....model.costs import Cost
from .....model.filters import ANYTHING, Filter, Not, This, You, all_of
from ...abilities import Ability, Limit
from ...board.history import ThisTurn
from ...casting.details import FREE_OF_COST
from ...casting.limits import OwnCostChange, SorceryTime
from ...casting.pricing import OwnTargets
from ...casting.statics import (
    OWN_SPELL,
    PLAYER,
    AdditionalCost,
    AlternativeCost,
    AsThoughFlash,
    CostChange,
    CostMinimum,
    Permission,
    Plays,
    PlayStatic,
)
from ...paying.mana import ManaCost
from ...paying.parts import Spend
from ...queries import ActivePlayer
from ..grammar import GRAMMAR
from .keywords import read_as

Abilities = tuple[Ability, ...]
_OWN_ABILITY = Plays("activate", This())
_VERBS = {
    "paying": "pay", "sacrificing": "sacrifice", "discarding": "discard", "exiling": "exile", "removing": "remove",
    "tapping": "tap", "returning": "return", "revealing": "reveal",
}  # fmt: skip


def placed(static: PlayStatic) -> PlayStatic:
    """An ability about casting its own card is read from that card, wherever it is."""
    own = static.plays.objects == This() and static.plays.action != "activate"
    return replace(static, zones=()) if own else static


# More and less. A <change> is a CostChange that does not yet say what it is about.


@GRAMMAR.rule("change", "<mana> {more | less} [to (cast | activate)]")
def _change(mana: ManaCost, way: str) -> CostChange | None:
    if mana.xs:
        return CostChange(OWN_SPELL, ManaCost(1), way == "more", ChosenX()) if mana == ManaCost(xs=1) else None
    return CostChange(OWN_SPELL, mana, way == "more")


@GRAMMAR.rule("change", "<change> for each <counted_for_cost>")
def _for_each(change: CostChange, times: Amount) -> CostChange:
    return replace(change, times=times if change.times == ONE else Arithmetic("product", (change.times, times)))


GRAMMAR.table("counted_for_cost", {"target": OwnTargets(), "target beyond the first": OwnTargets(1)})
GRAMMAR.add("counted_for_cost", "<description> it targets", lambda what: OwnTargets(0, what.filter))
GRAMMAR.table("counted_for_cost", {"other spell that player has cast this turn": ThisTurn("spells_cast", PLAYER)})
GRAMMAR.add("counted_for_cost", "<for_each>", lambda amount: amount)


@GRAMMAR.rule("change", "<change> , where x is <amount>")
def _where(change: CostChange, amount: Amount) -> CostChange | None:
    return replace(change, times=amount) if change.times == ChosenX() else None


@GRAMMAR.rule("change", "<change> if (it targets | they target) <something>")
def _if_it_targets(change: CostChange, what: Filter) -> CostChange:
    return replace(change, plays=replace(change.plays, targeting=what))


@GRAMMAR.rule("change", "<change> (if | as long as) <condition>", "<change> <window>")
def _if(change: CostChange, condition: Condition) -> CostChange | None:
    return replace(change, condition=condition) if change.condition is None else None


@GRAMMAR.rule("change", "<change> . this effect can't reduce the mana in that cost to less than one mana")
def _to_one(change: CostChange) -> CostChange:
    return replace(change, floor=1)


@GRAMMAR.rule("change", "<change> . this effect reduces only the amount of (colored | <color>) mana you pay")
def _colored(change: CostChange, _: str | None) -> CostChange:
    return replace(change, colored_only=True)


def _about(plays: Plays, change: CostChange) -> CostChange | None:
    if change.times == ChosenX() or (plays.targeting and change.plays.targeting):
        return None
    return replace(change, plays=replace(plays, targeting=plays.targeting or change.plays.targeting))


GRAMMAR.table("priced", {"~": OWN_SPELL})
GRAMMAR.add("priced", "<spells> | <abilities>", lambda spells, abilities: spells or abilities)


@GRAMMAR.rule("static", "<priced> (cost | costs) <change>")
def _costs(plays: Plays, change: CostChange) -> Abilities | None:
    static = _about(plays, change)
    return (placed(static),) if static else None


@GRAMMAR.rule("static", "<abilities> cost <change> unless they're mana abilities")
def _costs_but_for_mana(plays: Plays, change: CostChange) -> Abilities | None:
    return _costs(replace(plays, mana_abilities=False), change)


@GRAMMAR.rule("static", "<spells> costs <change> except during its controller 's turn")
def _costs_out_of_turn(plays: Plays, change: CostChange) -> Abilities | None:
    return _costs(replace(plays, players=all_of(plays.players, Not(ActivePlayer()))), change)


@GRAMMAR.rule("static", "<static> and <static>", fallback=True)
def _two_statements(first: Abilities, second: Abilities) -> Abilities | None:
    both = first + second
    return both if all(isinstance(each, PlayStatic) and each.condition is None for each in both) else None


@GRAMMAR.rule("static", "if <condition> , ~ costs <change>")
def _costs_if(condition: Condition, change: CostChange) -> Abilities | None:
    conditional = _if(change, condition)
    return _costs(OWN_SPELL, conditional) if conditional else None


@GRAMMAR.rule("static", "<priced> (cost | costs) <change> and <change>")
def _costs_twice(plays: Plays, first: CostChange, second: CostChange) -> Abilities | None:
    one, other = _costs(plays, first), _costs(plays, second)
    return one and other and one + other


@GRAMMAR.rule("limit", "this ability costs <change>")
def _ability_costs(change: CostChange) -> tuple[Limit, ...] | None:
    static = _about(_OWN_ABILITY, change)
    return (OwnCostChange(static),) if static else None


@GRAMMAR.rule("static", "each spell that would cost less than <count> mana to cast costs <count> mana to cast")
def _minimum(below: int, least: int) -> Abilities | None:
    return (CostMinimum(Plays("cast"), least),) if below == least else None


# Additional costs


@GRAMMAR.rule("static", "as an additional cost to cast ~ , [{you may}] <cost>")
def _additional(optional: str | None, cost: Cost) -> Abilities:
    return (AdditionalCost(OWN_SPELL, cost, bool(optional), zones=()),)


@GRAMMAR.rule(
    "static",
    "as an additional cost to cast ~ , you may <cost> . ~ costs <mana> less to cast for each <noun>"
    " (sacrificed | exiled | tapped | discarded) this way",
)
def _each_for_a_discount(cost: Cost, mana: ManaCost, _: object) -> Abilities | None:
    """Any number of objects are one object any number of times, so that the play says how many."""
    part = cost[0]
    if len(cost) > 1 or not isinstance(part, Spend) or not part.or_more or part.count not in (ZERO, ONE):
        return None
    one = AdditionalCost(OWN_SPELL, (replace(part, count=ONE, or_more=False),), True, True, zones=())
    return (one, CostChange(OWN_SPELL, mana, False, TimesPaid("additional"), zones=()))


@GRAMMAR.rule("static", "as an additional cost to cast ~ , you may pay <mana> any number of times")
def _any_number_of_times(mana: ManaCost) -> Abilities:
    return (AdditionalCost(OWN_SPELL, (mana,), True, True, zones=()),)


@GRAMMAR.rule("static", "<priced> cost an additional <some_words> to cast")
def _taxed_in_kind(plays: Plays, words: tuple[str, ...]) -> Abilities | None:
    cost = read_as("cost", words) or read_as("cost", ("pay", *words))
    return (AdditionalCost(plays, cost),) if cost else None


# Alternative costs


@GRAMMAR.rule("doing_cost", "<some_words>")
def _doing(words: tuple[str, ...]) -> Cost | None:
    return read_as("cost", tuple([_VERBS.get(word, word) for word in words])) if words[0] in _VERBS else None


@GRAMMAR.rule("other_cost", "you may <cost> rather than pay ~ 's mana cost")
@GRAMMAR.rule("other_cost", "rather than pay ~ 's mana cost , you may <cost>")
def _rather(cost: Cost) -> AlternativeCost:
    return AlternativeCost(OWN_SPELL, cost, zones=())


@GRAMMAR.rule("other_cost", "you may cast (~ | it) without paying its mana cost [{and as though it had flash}]")
def _free(flash: str | None) -> AlternativeCost:
    return AlternativeCost(OWN_SPELL, (), flash=bool(flash), zones=())


@GRAMMAR.rule("other_cost", "you may cast ~ [{from your graveyard}] by <doing_cost> rather than paying its mana cost")
def _by_doing(graveyard: str | None, cost: Cost) -> AlternativeCost:
    return AlternativeCost(OWN_SPELL, cost, "graveyard" if graveyard else "", zones=())


GRAMMAR.add("static", "<other_cost> [if <condition>]", lambda cost, condition: (replace(cost, condition=condition),))
GRAMMAR.add("static", "if <condition> , <other_cost>", lambda condition, cost: (replace(cost, condition=condition),))


@GRAMMAR.rule("static", "you may <cost> rather than pay the mana cost for <spells>")
def _rather_for_others(cost: Cost, plays: Plays) -> Abilities | None:
    fits = plays.targeting is None and not any(isinstance(part, ManaCost) and part.xs for part in cost)
    return (AlternativeCost(replace(plays, players=You()), cost),) if fits else None


@GRAMMAR.rule("static", "you may cast <spells> without paying (their | its) mana (costs | cost)")
def _free_for_others(plays: Plays) -> Abilities | None:
    from_hand = plays.origin == ANYTHING or str(plays.origin).startswith("in hand")
    return _rather_for_others((), plays) if from_hand and plays.objects != This() else None


@GRAMMAR.rule("static", "<allowed> may cast <spells> without paying their mana costs and as though they had flash")
def _free_and_at_once(players: Filter, plays: Plays) -> Abilities | None:
    if plays != Plays("cast", plays.objects):
        return None
    plays = replace(plays, players=players)
    return (AlternativeCost(plays, ()), AsThoughFlash(replace(plays, keyword=FREE_OF_COST)))


# A permission or flash that has a price


@GRAMMAR.rule("static", "you may cast ~ as though it had flash if you pay <mana> more to cast it")
def _flash_for_more(mana: ManaCost) -> Abilities:
    hurried = AdditionalCost(OWN_SPELL, (mana,), condition=Negation(SorceryTime()), zones=())
    return (AsThoughFlash(OWN_SPELL, zones=()), hurried)


@GRAMMAR.rule("static", "you may cast ~ from <origin> by <doing_cost> in addition to paying its other costs")
def _from_there_for_more(origin: Filter, cost: Cost) -> Abilities:
    plays = replace(OWN_SPELL, origin=origin)
    return (Permission(plays, zones=()), AdditionalCost(plays, cost, zones=()))

"""Sentences that change a cost, add one, or limit how it is paid."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, ChosenX, Count, Number, TimesPaid
from ......model.conditions import Compare, Condition, Disjunction, Exists, Where
from ......model.costs import Cost
from ......model.filters import Belonging, Filter, Not, Tagged, This, You, all_of, any_of
from ....effects.stack import Uncounterable
from ....language.abilities import Ability, Limit
from ....language.cost_parts import CrewsAs, PayLife, Spend
from ....language.mana import ManaCost
from ....language.nouns import Description
from ....language.tokens import tokenize
from ....language.vocabulary import CARD_TYPES
from ....plays.pricing import CommanderCasts, OwnTargets
from ....state.abilities.play_limits import OwnCostChange
from ....state.abilities.play_statics import (
    OWN_SPELL,
    PLAYER,
    AdditionalCost,
    AsThoughFlash,
    Convoked,
    CostChange,
    CostMinimum,
    LifeDiscount,
    LifeForMana,
    ManaSourceLimit,
    PaymentBan,
    Plays,
    PlayStatic,
)
from ....state.abilities.replacements import NONE, AmountReplacement
from ....state.abilities.watching import Watched
from ....state.objects.chosen_words import WasChosen
from ....state.objects.history import ThisTurn
from ....state.objects.queries import ActivePlayer
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as
from .plays import spell_filter

Abilities = tuple[Ability, ...]
_OWN_ABILITY = Plays("activate", This())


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


GRAMMAR.table(
    "counted_for_cost",
    {"time you've cast (a | your) commander from the command zone this game": CommanderCasts(every=True)},
)


@GRAMMAR.rule("change", "<change> . this effect can't reduce the amount of mana ~ costs by more than <mana>")
def _capped(change: CostChange, most: ManaCost) -> CostChange | None:
    capped = Arithmetic("least", (change.times, Number(most.generic)))
    return replace(change, times=capped) if change.mana == ManaCost(1) and not most.pips else None


@GRAMMAR.rule("change", "<change> , where x is <amount>")
def _where(change: CostChange, amount: Amount) -> CostChange | None:
    return replace(change, times=amount) if change.times == ChosenX() else None


@GRAMMAR.rule("change", "<change> if (it targets | they target) <something>")
def _if_it_targets(change: CostChange, what: Filter) -> CostChange:
    return replace(change, plays=replace(change.plays, targeting=what))


@GRAMMAR.rule("change", "<change> (if | as long as) <condition>", "<change> <window>")
def _if(change: CostChange, condition: Condition) -> CostChange | None:
    return replace(change, condition=condition) if change.condition is None else None


@GRAMMAR.rule(
    "change", "<change> . this effect can't reduce the mana in that [ability 's activation] cost to less than one mana"
)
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
GRAMMAR.table(
    "priced",
    {
        "plotting cards from your hand": Plays("special", players=You(), keyword="plot"),
        "foretelling cards from your hand": Plays("special", players=You(), keyword="foretell"),
    },
)


@GRAMMAR.rule("priced", "{flashback | dash | blitz | unlock} costs <holder> pay")
def _keyword_costs(keyword: str, players: Filter) -> Plays:
    return Plays("special" if keyword == "unlock" else "cast", players=players, keyword=keyword)


@GRAMMAR.rule("static", "all morph costs cost <change>")
def _morph_costs(change: CostChange) -> Abilities:
    return tuple(replace(change, plays=Plays("special", keyword=keyword)) for keyword in ("morph", "megamorph"))


@GRAMMAR.rule("static", "<spells> cost <change> and can't be countered")
def _and_uncounterable(plays: Plays, change: CostChange) -> Abilities | None:
    costs, spells = _costs(plays, change), spell_filter(plays)
    return (*costs, Uncounterable(spells)) if costs and spells else None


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


GRAMMAR.table(
    "limit",
    {
        "for each mana in this ability 's activation cost , you may tap an untapped creature you control rather than"
        " pay that mana": (OwnCostChange(Convoked(_OWN_ABILITY)),)
    },
)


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


@GRAMMAR.rule("static", "<priced> cost an additional <some_words> to (cast | activate)")
def _taxed_in_kind(plays: Plays, words: tuple[str, ...]) -> Abilities | None:
    cost = read_as("cost", words) or read_as("cost", ("pay", *words))
    return (AdditionalCost(plays, cost),) if cost else None


@GRAMMAR.rule("static", "~ costs <count> life more to cast for each <counted_for_cost>")
def _life_for_each(life: int, times: Amount) -> Abilities:
    return (AdditionalCost(OWN_SPELL, (PayLife(Arithmetic("product", (Number(life), times))),), zones=()),)


@GRAMMAR.rule(
    "static",
    "as an additional cost to cast <spells> , you may pay 2 life . those spells cost <letters> less to cast"
    " if you paid life this way . this effect reduces only the amount of <color> mana you pay",
)
def _life_for_a_discount(plays: Plays, symbol: str, color: str) -> Abilities | None:
    return (LifeDiscount(replace(plays, players=You()), color),) if symbol == color else None


@GRAMMAR.rule("static", "<priced> costs <change> and can be done on any player 's turn")
def _and_in_any_turn(plays: Plays, change: CostChange) -> Abilities | None:
    costs = _costs(plays, change)
    return (*costs, AsThoughFlash(plays)) if costs and plays.keyword == "foretell" else None


# What may not be paid with

_EVERY_PAYMENT = ("cast", "activate", "special", "resolve")
GRAMMAR.add("for_plays", "to <deeds>", lambda deeds: deeds)
GRAMMAR.add("for_plays", "<for_plays> or to <deeds>", lambda first, last: first + last)


@GRAMMAR.rule("static", "<players> can't pay life [or sacrifice <description>] <for_plays>")
def _payment_ban(players: Filter, spared: Description | None, deeds: tuple[Plays, ...]) -> Abilities:
    sacrifices = None if spared is None else spared.filter
    return tuple(PaymentBan(replace(plays, players=players), True, sacrifices) for plays in deeds)


@GRAMMAR.rule("static", "your life total can't change")
def _frozen_life() -> Abilities:
    """A player who cannot lose life cannot pay any (119.8)."""
    bans = [PaymentBan(Plays(action, players=You()), life=True) for action in _EVERY_PAYMENT]
    return (AmountReplacement("gain_life", You(), NONE), AmountReplacement("lose_life", You(), NONE), *bans)


@GRAMMAR.rule("static", "for each <letters> in a cost , you may pay 2 life rather than pay that mana")
def _life_for_mana(color: str) -> Abilities | None:
    offers = tuple(LifeForMana(Plays(action, players=You()), color) for action in _EVERY_PAYMENT)
    return offers if len(color) == 1 else None


GRAMMAR.table("static", {"you can't spend mana to cast ~": (ManaSourceLimit(OWN_SPELL, any_of(), zones=()),)})


@GRAMMAR.rule("static", "spend only mana produced by <description> to cast ~")
def _only_their_mana(sources: Description) -> Abilities:
    return (ManaSourceLimit(OWN_SPELL, sources.filter, zones=()),)


# Crewing

GRAMMAR.table(
    "crewing",
    {
        "(crew | crews) vehicles": ("crew",),
        "(saddle | saddles) mounts": ("saddle",),
        "(station | stations) permanents": ("station",),
        "(saddle | saddles) mounts and (crew | crews) vehicles": ("crew", "saddle"),
    },
)


@GRAMMAR.rule("static", "<objects> <crewing> as though (its | their) power were <count> greater")
def _crews_with_more(objects: Filter, keywords: tuple[str, ...], more: int) -> Abilities:
    return (CrewsAs(objects, keywords, more),)


@GRAMMAR.rule("static", "<objects> <crewing> using (its | their) toughness rather than (its | their) power")
def _crews_by_toughness(objects: Filter, keywords: tuple[str, ...]) -> Abilities:
    return (CrewsAs(objects, keywords, by_toughness=True),)


@GRAMMAR.rule("priced", "the first <some_words> you cast {each turn | during each of your turns}", fallback=True)
def _first_of_any_kind(words: tuple[str, ...], turns: str) -> Plays | None:
    """A cost is worked out before its spell is counted."""
    plays: Plays | None = read_as("spells", words)
    event = read_as("event", ("you", "cast", "a", *words))
    if plays is None or event is None or plays != Plays("cast", plays.objects):
        return None
    none_yet = Where(Compare(Watched(event, f"cast {spell_out(words)}"), "=", ZERO))
    players = all_of(You(), ActivePlayer()) if "your" in turns else You()
    return replace(plays, objects=all_of(plays.objects, none_yet), players=players)


@GRAMMAR.rule("static", "<priced> cost an additional <quoted_text> to (cast | activate)")
def _taxed_in_quotes(plays: Plays, text: str) -> Abilities | None:
    return _taxed_in_kind(plays, tokenize(text))


@GRAMMAR.rule("static", "each <spells> costs <change> if it has <features>")
def _costs_if_it_has(plays: Plays, change: CostChange, features: Filter) -> Abilities | None:
    return _costs(replace(plays, objects=all_of(plays.objects, features)), change)


GRAMMAR.add(
    "counted_for_cost",
    "<core> its controller controls",
    lambda kind: Count(all_of(kind.filter, Belonging("controller", PLAYER))),
)


def _one_for_each(plays: Plays, change: CostChange, cases: dict[str, Condition]) -> Abilities | None:
    """A change for each quality of the spell is one change for each tag that it could have."""
    static = _about(plays, change)
    if static is None or static.condition is not None:
        return None
    return tuple(
        replace(static, plays=replace(static.plays, objects=all_of(plays.objects, Tagged(tag))), condition=holds)
        for tag, holds in cases.items()
    )


GRAMMAR.add(
    "static",
    "<spells> (cost | costs) <change> for each card type (they share | it shares) with <objects>",
    lambda plays, change, others: _one_for_each(
        plays, change, {f"type:{kind}": Exists(all_of(others, Tagged(f"type:{kind}"))) for kind in CARD_TYPES}
    ),
)
GRAMMAR.add(
    "static",
    "<spells> (cost | costs) <change> for each of the chosen colors it is",
    lambda plays, change: _one_for_each(
        plays,
        change,
        {f"color:{it}": Disjunction((WasChosen("color", it), WasChosen("second_color", it))) for it in "WUBRG"},
    ),
)

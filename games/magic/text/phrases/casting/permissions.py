"""Sentences that allow or forbid plays."""

from msgspec.structs import replace

from ......model.amounts import ONE, Amount, Number
from ......model.conditions import Condition, Exists, Negation
from ......model.effects import Conditional
from ......model.expressions import Expression, rewrite, walk
from ......model.filters import ANYTHING, Belonging, Filter, Not, This, You, all_of
from ......model.formats.schema import LARGEST_NUMBER
from ....effects.moving import Sacrifice
from ....events.triggers.delayed import Postponed
from ....language.abilities import Ability
from ....language.cost_parts import CrewsAs
from ....language.nouns import PLAYERS, Description, Pronoun
from ....plays.target_requirements import MustTarget
from ....state.abilities.cast_conditions import AimedOnlyAt, OnArrival
from ....state.abilities.mana_production import AnyMana, Purpose
from ....state.abilities.modifications import Continuous, Grant, Modification, Restrict
from ....state.abilities.play_limits import CastLimit, During, OnlyIf, SorceryTime
from ....state.abilities.play_statics import (
    OWN_SPELL,
    PLAYER,
    AsThoughFlash,
    AsThoughHaste,
    ExtraLands,
    MoreUses,
    PaymentBan,
    Permission,
    Plays,
    Prohibition,
    SorceryTiming,
)
from ....state.abilities.replacements import Exemption
from ....state.objects.queries import ActivePlayer
from ...grammar import GRAMMAR
from .cost_changes import placed
from .plays import counted, spell_filter

Abilities = tuple[Ability, ...]
Deeds = tuple[Plays, ...]
_ENDLESS_LANDS = ExtraLands(Plays("land", players=You()), Number(LARGEST_NUMBER))

GRAMMAR.add("unless_mana", "unless they're mana abilities", lambda: True)

# Prohibitions


def _the_player(node: Expression) -> Expression:
    return PLAYER if isinstance(node, Pronoun) and node.noun == "player" else node


@GRAMMAR.rule("static", "<players> can't <deeds> [<window>]")
def _cannot(players: Filter, deeds: Deeds, window: During | None) -> Abilities | None:
    if any(plays.targeting is not None or (plays.objects == This() and plays.action != "activate") for plays in deeds):
        return None
    return tuple(
        Prohibition(replace(rewrite(plays, _the_player), players=players), condition=window) for plays in deeds
    )


@GRAMMAR.rule("static", "<window> , <players> can't <deeds>")
def _cannot_then(window: During, players: Filter, deeds: Deeds) -> Abilities | None:
    return _cannot(players, deeds, window)


@GRAMMAR.rule("static", "<spells> can't be cast", "<lands> can't be played")
def _cannot_be_played(plays: Plays) -> Abilities | None:
    return _cannot(plays.players, (plays,), None)


@GRAMMAR.rule("static", "<abilities> can't be activated [<unless_mana>]")
def _cannot_be_activated(plays: Plays, spared: bool | None) -> Abilities | None:
    return _cannot(plays.players, (replace(plays, mana_abilities=plays.mana_abilities and not spared),), None)


@GRAMMAR.rule("static", "<continuous> [,] and (its | their) activated abilities can't be activated [<unless_mana>]")
def _and_silenced(first: Continuous, spared: bool | None) -> Abilities:
    return (first, Prohibition(Plays("activate", first.objects, mana_abilities=not spared)))


@GRAMMAR.rule(
    "static",
    "<objects> can't attack , block , or crew vehicles"
    " [{, and its activated abilities can't be activated} [<unless_mana>]]",
)
def _grounded(objects: Filter, silenced: str | None, spared: bool | None) -> Abilities:
    idle = Continuous(objects, (Restrict("can't attack or block"),))
    return (*(_and_silenced(idle, spared) if silenced else (idle,)), CrewsAs(objects, ("crew",), never=True))


@GRAMMAR.rule("static", "you can cast spells only during your turn")
def _own_turn_only() -> Abilities:
    return (Prohibition(Plays("cast", players=all_of(You(), Not(ActivePlayer())))),)


@GRAMMAR.rule("static", "<players> can cast no more than <count> <spells> each turn")
def _no_more_than(players: Filter, most: int, plays: Plays) -> Abilities | None:
    later = counted(plays, (most, None))
    return _cannot(players, (later,), None) if later else None


@GRAMMAR.rule("static", "<players> can cast spells only any time they could cast a sorcery")
def _slowed(players: Filter) -> Abilities:
    return (SorceryTiming(Plays("cast", players=players)),)


@GRAMMAR.rule("static", "<players> can <deeds> only during their own turns")
def _own_turns_only(players: Filter, deeds: Deeds) -> Abilities | None:
    return _cannot(all_of(players, Not(ActivePlayer())), deeds, None)


@GRAMMAR.rule("static", "each player who has cast <spells> this turn can't cast additional <spells>")
def _only_one(first: Plays, later: Plays) -> Abilities | None:
    plays = counted(later, (1, None))
    return _cannot(PLAYERS, (plays,), None) if plays and first == later else None


# Permissions

GRAMMAR.table("allowed", {"any player": PLAYERS})
GRAMMAR.add("allowed", "<players>", lambda players: players)
GRAMMAR.table("static", {"you may play any number of lands on each of your turns": (_ENDLESS_LANDS,)})
GRAMMAR.add("static", "you may look at the top card of your library any time , and <static>", lambda rest: rest)


@GRAMMAR.rule("static", "you may cast ~ from <origin> using its {bestow | blitz | dash | mutate | sneak} ability")
def _may_by_keyword(origin: Filter, keyword: str) -> Abilities:
    return (Permission(replace(OWN_SPELL, origin=origin, keyword=keyword), zones=()),)


@GRAMMAR.rule("static", "<spells> <modification>")
def _spells_have(plays: Plays, changes: tuple[Modification, ...]) -> Abilities | None:
    spells = spell_filter(plays)
    return (Continuous(spells, changes),) if spells and all(isinstance(each, Grant) for each in changes) else None


@GRAMMAR.rule("static", "<allowed> may <deeds> [if <condition>]")
def _may(players: Filter, deeds: Deeds, condition: Condition | None) -> Abilities | None:
    if any(plays.origin == ANYTHING or plays.action == "activate" or plays.targeting for plays in deeds):
        return None
    if any("hand" in str(plays.origin) for plays in deeds):
        return None
    return tuple(placed(Permission(replace(plays, players=players), condition=condition)) for plays in deeds)


@GRAMMAR.rule("static", "you may cast ~ from <origin> , but not from anywhere else")
def _only_from(origin: Filter) -> Abilities:
    there = CastLimit((OnlyIf(Exists(all_of(This(), origin))),), zones=())
    return (Permission(replace(OWN_SPELL, origin=origin), zones=()), there)


@GRAMMAR.rule("static", "<static> . if a spell cast this way would be put into {your | a} graveyard , exile it instead")
def _then_exiled(abilities: Abilities, whose: str) -> Abilities | None:
    marked = tuple(replace(each, then_exiled=True) for each in abilities if isinstance(each, Permission))
    if whose == "your" and not all(Belonging("owner", You()) in walk(each.plays) for each in marked):
        return None  # another player's card would not be exiled
    return marked if len(marked) == len(abilities) else None


@GRAMMAR.rule(
    "static",
    "<static> . if you (do | cast a spell this way) , (it | ~ | that <noun>) enters with"
    " a <counter_kind> counter on it",
)
def _enters_marked(abilities: Abilities, _: object, kind: str) -> Abilities | None:
    spells = [each for each in abilities if isinstance(each, Permission) and each.plays.action == "cast"]
    return tuple(replace(each, counter=kind) for each in spells) if len(spells) == len(abilities) else None


@GRAMMAR.rule(
    "static",
    "during each of your turns , you may play a land and cast a permanent spell of each permanent type from <origin>",
)
def _one_of_each_type(origin: Filter) -> Abilities:
    deeds = [Plays(action, players=You(), origin=origin) for action in ("land", "cast")]
    return tuple(Permission(plays, by_type=True, condition=During(turn="your")) for plays in deeds)


@GRAMMAR.rule("static", "{once each turn | once during each of your turns} , you may <deeds>")
def may_once(when: str, deeds: Deeds) -> Abilities | None:
    allowed = _may(You(), deeds, During(turn="your") if "your" in when else None) or ()
    return tuple(replace(each, once_a_turn=True) for each in allowed if isinstance(each, Permission)) or None


@GRAMMAR.rule("static", "<allowed> may cast <spells> as though (it | they) had flash")
def _flash(players: Filter, plays: Plays) -> Abilities | None:
    return None if plays.targeting else (AsThoughFlash(replace(plays, players=players)),)


@GRAMMAR.rule("static", "<window> , you may cast <spells> as though they had flash")
def _flash_then(window: During, plays: Plays) -> Abilities | None:
    return None if plays.targeting else (AsThoughFlash(replace(plays, players=You()), condition=window),)


@GRAMMAR.rule("static", "you may cast ~ as though it had flash [if <condition>]")
def _own_flash(condition: Condition | None) -> Abilities:
    return (AsThoughFlash(OWN_SPELL, condition=condition, zones=()),)


@GRAMMAR.rule(
    "static",
    "you may cast ~ as though it had flash . if you cast it any time a sorcery couldn't have been cast , the"
    " controller of the permanent it becomes sacrifices it at the beginning of the next cleanup step",
)
def _flash_for_a_turn() -> Abilities:
    sacrifice = Postponed(Sacrifice(This()), "at the beginning of the next cleanup step")
    return (*_own_flash(None), OnArrival(None, Conditional(Negation(SorceryTime()), sacrifice), zones=()))


@GRAMMAR.rule("static", "if <condition> , you may cast ~ as though it had flash")
@GRAMMAR.rule("static", "~ has flash as long as <condition>", "as long as <condition> , ~ has flash")
def _has_flash(condition: Condition) -> Abilities:
    return _own_flash(condition)


@GRAMMAR.rule("static", "you may activate <abilities> [on any player 's turn] any time you could cast an instant")
def _at_once(plays: Plays) -> Abilities | None:
    liftable = plays.keyword in ("equip", "loyalty") and plays.targeting is None
    return (AsThoughFlash(replace(plays, players=You())),) if liftable else None


@GRAMMAR.rule(
    "static",
    "<allowed> may play [up to] (an | <number>) additional (land | lands) (on | during) each of (your | their) turns",
)
def _more_lands(players: Filter, number: Amount | None) -> Abilities:
    return (ExtraLands(Plays("land", players=players), number or ONE),)


@GRAMMAR.rule("static", "you may activate <abilities> as though (it | they | those creatures) had haste")
def _at_once_when_new(plays: Plays) -> Abilities | None:
    return (AsThoughHaste(replace(plays, players=You())),) if plays == Plays("activate", plays.objects) else None


@GRAMMAR.rule("static", "you may activate [the] <abilities> twice each turn rather than only once")
def _twice(plays: Plays) -> Abilities | None:
    return (MoreUses(replace(plays, players=You()), 2),) if plays.keyword == "loyalty" else None


@GRAMMAR.rule("static", "<objects> can boast twice during each of your turns rather than once")
def _boast_twice(objects: Filter) -> Abilities:
    return (MoreUses(Plays("activate", objects, keyword="boast"), 2, condition=During(turn="your")),)


@GRAMMAR.rule(
    "static",
    "while <some_player> is choosing targets as part of casting a spell they control or activating an ability they"
    " control , that player must choose at least one <description> if able",
)
def _must_target(players: Filter, kind: Description) -> Abilities:
    return tuple([MustTarget(Plays(action, players=players), kind.filter) for action in ("cast", "activate")])


@GRAMMAR.rule(
    "static",
    "<static> , and you may spend mana as though it were mana of any {color | type} to cast (those spells | them | it)",
    "<static> , and mana of any {color | type} can be spent to cast (those spells | them | it)",
)
def with_any_mana(allowed: Abilities, kind: str) -> Abilities | None:
    casts = [each for each in allowed if isinstance(each, Permission) and each.plays.action == "cast" and each.zones]
    purposes = tuple([Purpose("cast", each.plays.objects, origin=each.plays.origin) for each in casts])
    if len(casts) != 1 or casts[0].plays.players != You() or casts[0].once_a_turn:
        return None
    return (*allowed, AnyMana(You(), kind, purposes, condition=casts[0].condition))


GRAMMAR.add(
    "static",
    "<static> , and you may spend mana from snow sources as though it were mana of any color to cast those spells",
    lambda allowed: with_any_mana(allowed, "snow"),
)


@GRAMMAR.rule("static", "during each of your turns , you may play a land and cast <spells>")
def _one_land_and_one_spell(spell: Plays) -> Abilities | None:
    allowed = may_once("your", (Plays("land", origin=spell.origin), spell)) or ()
    return tuple([replace(each, by_action=True) for each in allowed if isinstance(each, Permission)]) or None


@GRAMMAR.rule("static", "you can't choose (a | an) <description> as ~ 's target as you cast it")
def _not_aimed_at(barred: Description) -> Abilities:
    return (AimedOnlyAt(Not(barred.filter), zones=()),)


@GRAMMAR.rule("static", "<objects> can't be sacrificed")
def _unsacrificeable(objects: Filter) -> Abilities:
    bans = [PaymentBan(Plays(action), sacrifices=objects) for action in ("cast", "activate", "special", "resolve")]
    return (Exemption("sacrificing", objects), *bans)


GRAMMAR.add(
    "static", "<continuous> [,] and can't be sacrificed", lambda first: (first, *_unsacrificeable(first.objects))
)


@GRAMMAR.rule("static", "<spells> (gain | gains) <things_had> as you cast (them | it)")
def _gained_as_cast(plays: Plays, changes: tuple[Modification, ...]) -> Abilities | None:
    return _spells_have(plays, changes)

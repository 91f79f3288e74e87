"""Replacement and prevention effects, both static and for a turn."""

from typing import Any

from msgspec.structs import replace

from ......model.amounts import Amount
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Filter, Tagged, This, You, all_of, any_of
from ....events.shields import Prevent, Regenerate
from ....events.triggers.delayed import SourceOfChoice, TemporaryReplacement
from ....language.nouns import PLAYERS, Description, Each, divided
from ....language.tags import ZONE_GRAVEYARD, ZONE_LIBRARY
from ....state.abilities.replacements import (
    NONE,
    SOURCES_CONTROLLER,
    AmountReplacement,
    DamageFloor,
    DamageReplacement,
    DiscardedIntoPlay,
    Exemption,
    Replacement,
    Scaling,
    ZoneChangeReplacement,
)
from ....state.abilities.trigger_conditions import EVERYWHERE
from ...grammar import GRAMMAR
from ..triggers.events import Involved, owned

Rules = tuple[Replacement, ...]

# <standing_rule> is true as long as its source is; <passing_rule> says "this turn".
GRAMMAR.add("static", "<standing_rule>", lambda rules: rules)
GRAMMAR.add("effect", "<passing_rule>", TemporaryReplacement)


def _rule(pattern: str, build: Any) -> None:
    """Add a rule in both its forms. The pattern has `@` wherever "this turn" may stand."""

    def rules(*values: Any) -> Rules | None:
        built = build(*values)
        return (built,) if isinstance(built, Replacement) else built

    parts = pattern.split("@")
    GRAMMAR.add("standing_rule", " ".join(parts), rules)
    for place in range(1, len(parts)):
        GRAMMAR.add("passing_rule", " ".join([*parts[:place], "this turn", *parts[place:]]), rules)


# Damage

GRAMMAR.table(
    "damage_kind",
    {
        "damage": DamageReplacement(),
        "combat damage": DamageReplacement(combat=True),
        "non combat damage": DamageReplacement(combat=False),
    },
)


GRAMMAR.add("dealers", "<objects>", lambda objects: objects)
GRAMMAR.add("dealers", "<source_choice>", lambda source: source)


@GRAMMAR.rule("source_choice", "(a | an) <core> of your choice [<quality>]")
def _source_choice(kind: Description, quality: Filter | None) -> Filter:
    return SourceOfChoice(all_of(kind.filter, quality))


def _between(rule: DamageReplacement, recipients: Filter | None, sources: Filter | None) -> DamageReplacement:
    return replace(rule, sources=sources, recipients=recipients)


_rule("prevent all <damage_kind> that would be dealt @ [to <recipients>] @ [by <dealers>] @", _between)
_rule(
    "prevent all <damage_kind> [that] <dealers> would deal @ [to <recipients>] @",
    lambda rule, by, to: _between(rule, to, by),
)
_rule(
    "prevent all <damage_kind> that would be dealt to and dealt by <objects> @",
    lambda rule, objects: (_between(rule, objects, None), _between(rule, None, objects)),
)


@GRAMMAR.rule(
    "effect",
    "prevent the next <number> damage that would be dealt to <recipients> this turn",
    "prevent the next <number> damage that would be dealt this turn to <recipients>",
)
def _shield(amount: Amount, recipients: Filter) -> Effect:
    return Prevent(recipients, amount)


@GRAMMAR.rule(
    "effect", "prevent the next <number> damage that would be dealt this turn to <recipients> [,] divided as you choose"
)
def _divided_shield(amount: Amount, recipients: Filter) -> Effect | None:
    shared = divided(recipients, amount)
    return None if shared is None else Prevent(shared, None)


GRAMMAR.add("next_dealer", "<dealers>", lambda sources: sources)
GRAMMAR.add("next_dealer", "(a | an) <description>", lambda kind: kind.filter)
GRAMMAR.table("averted", {"prevent that damage": {}})
_THAT_SOURCE = "that (source | spell)"
_BACK_TO = f"that damage is dealt to {_THAT_SOURCE} 's | (it | {_THAT_SOURCE}) deals that damage to its"
_TURNED_BACK = {f"({_BACK_TO}) controller instead": {"prevents": False, "redirected": SOURCES_CONTROLLER}}
GRAMMAR.table("averted", _TURNED_BACK)
GRAMMAR.table("damage_outcome", _TURNED_BACK)
_rule(
    f"all <damage_kind> that would be dealt @ by <dealers> is dealt to {_THAT_SOURCE} 's controller instead",
    lambda rule, by: replace(rule, sources=by, prevents=False, redirected=SOURCES_CONTROLLER),
)
GRAMMAR.add(
    "averted",
    "(that damage is dealt | (it | that source | that creature) deals that damage) to <reference> instead",
    lambda other: {"prevents": False, "redirected": other},
)


@GRAMMAR.rule("effect", "the next time <next_dealer> would deal <damage_kind> [to <recipients>] this turn , <averted>")
def _next_time(sources: Filter | None, rule: DamageReplacement, to: Filter | None, how: dict[str, Any]) -> Effect:
    return TemporaryReplacement((replace(_between(rule, to, sources), once=True, **how),))


GRAMMAR.add(
    "effect",
    "the next time <damage_kind> would be dealt to <recipients> this turn , <averted>",
    lambda rule, to, how: _next_time(None, rule, to, how),
)
GRAMMAR.add("next_damage", "the next <number> <damage_kind>", lambda limit, rule: replace(rule, limit=limit))
for _dealt in ("[to <recipients>] this turn [by <dealers>]", "this turn to <recipients> [by <dealers>]"):
    GRAMMAR.add("limited_damage", f"<next_damage> that would be dealt {_dealt}", _between)
for _dealt in ("that would be dealt by <dealers>", "that <dealers> would deal"):
    GRAMMAR.add(
        "limited_damage",
        f"<next_damage> {_dealt} [to <recipients>] this turn",
        lambda rule, by, to: _between(rule, to, by),
    )


@GRAMMAR.rule("effect", "prevent <limited_damage>")
def _limited_shield(rule: DamageReplacement) -> Effect | None:
    """A shield on several recipients is one for each of them, which one rule cannot count."""
    return None if any(isinstance(node, Each) for node in walk(rule.recipients)) else TemporaryReplacement((rule,))


GRAMMAR.add(
    "effect",
    "<limited_damage> is dealt to <reference> instead",
    lambda rule, other: TemporaryReplacement((replace(rule, prevents=False, redirected=other),)),
)
GRAMMAR.add("effect", "regenerate <objects>", Regenerate)

GRAMMAR.table("multiple", {"twice | double": 2, "three times | triple": 3, "four times": 4})
GRAMMAR.table(
    "same_recipient",
    {"to (it | you | them | that (permanent | player | creature | permanent or player | player or permanent))": True},
)
GRAMMAR.add("new_damage", "<multiple> that [much] damage", Scaling)
GRAMMAR.add("new_damage", "that much damage plus <number>", lambda more: Scaling(plus=more))
GRAMMAR.add("new_damage", "that much damage minus <number>", lambda less: Scaling(minus=less))
GRAMMAR.add(
    "damage_outcome",
    "[instead] (it | that (source | creature | spell)) deals <new_damage> [<same_recipient>] [instead]",
    lambda scaling, _: {"scaling": scaling, "prevents": False},
)
GRAMMAR.add("damage_outcome", "prevent <number> of that damage", lambda less: {"scaling": Scaling(minus=less)})
GRAMMAR.table("damage_outcome", {"prevent half that damage , rounded up": {"scaling": Scaling(halved=True)}})


def _changed_damage(
    source: Involved, rule: DamageReplacement, recipient: Involved | None, how: dict[str, Any]
) -> DamageReplacement:
    return replace(_between(rule, recipient and recipient.filter, source.filter), **how)


_rule("if <involved> would deal <damage_kind> @ [to <involved>] @ , <damage_outcome>", _changed_damage)
_rule(
    "all <damage_kind> that would be dealt @ to <recipients> @ [by <dealers>] is dealt to <reference> instead",
    lambda rule, to, by, instead: replace(_between(rule, to, by), prevents=False, redirected=instead),
)
_rule("damage can't be prevented @", lambda: Exemption("prevention", ANYTHING))
_rule("damage that would be dealt by <objects> @ can't be prevented", lambda by: Exemption("prevention", by))

# Destruction and zone changes

_IT = "(it | them | ~ | that (card | creature | permanent | spell | creature or planeswalker))"
GRAMMAR.table(
    "elsewhere",
    {
        f"exile {_IT}": {"instead": "exile"},
        f"[reveal {_IT} and] shuffle it into its owner 's library": {"instead": "library", "shuffled": True},
        f"put {_IT} on top of its owner 's library": {"instead": "library"},
        f"put {_IT} on the bottom of its owner 's library": {"instead": "library", "bottom": True},
        f"return {_IT} to its owner 's hand": {"instead": "hand"},
    },
)
GRAMMAR.add(
    "diverted",
    "<elsewhere> instead [of putting it anywhere else] | instead <elsewhere>",
    lambda one, other: one or other,
)
GRAMMAR.add(
    "elsewhere",
    f"exile {_IT} with (a | an) <counter_kind> counter on it",
    lambda kind: {"instead": "exile", "counter": kind},
)
GRAMMAR.add("moved", "<involved>", lambda who: who.filter)
GRAMMAR.table("moved", {"a card or token": ANYTHING})


def _from_anywhere(
    objects: Filter, owner: tuple[Filter | None], origin: str | None, how: dict[str, Any]
) -> ZoneChangeReplacement:
    rule = ZoneChangeReplacement(
        owned(objects, owner), "battlefield" * (origin == "from the battlefield"), "graveyard", **how
    )
    return replace(rule, zones=EVERYWHERE) if objects == This() and not rule.origin else rule


_rule(
    "if <moved> would die @ , <diverted>",
    lambda who, how: ZoneChangeReplacement(who, "battlefield", "graveyard", **how),
)
_rule(
    "if <moved> would be put into <graveyard> @ [{from anywhere | from the battlefield}] @ , <diverted>", _from_anywhere
)
_rule(
    "if <moved> would leave the battlefield , <diverted>",
    lambda who, how: ZoneChangeReplacement(who, "battlefield", "", **how),
)
_rule("(<objects> | <moved>) can't be regenerated @", lambda every, some: Exemption("regeneration", every or some))
_rule("if <moved> would be destroyed , regenerate it", lambda objects: Exemption("destruction", objects))

# Life, counters, tokens and cards

GRAMMAR.add("new_amount", "<multiple> that (much | many)", Scaling)
GRAMMAR.add("new_amount", "that (much | many) [life | cards] plus <number>", lambda more: Scaling(plus=more))
GRAMMAR.add("new_amount", "that many minus <number>", lambda less: Scaling(minus=less))
_THEY = "(you | they | that player)"

_rule("<players> can't gain life @", lambda players: AmountReplacement("gain_life", players, NONE))
_rule(
    f"if <agent> would gain life @ , {_THEY} (gain | gains) <new_amount> [life] instead",
    lambda player, scaling: AmountReplacement("gain_life", player, scaling),
)
_rule(
    f"if <agent> would gain life @ , {_THEY} (gain | gains) no life instead",
    lambda player: AmountReplacement("gain_life", player, NONE),
)
_rule(
    f"if <agent> would mill one or more cards , {_THEY} (mill | mills) <new_amount> [cards] instead",
    lambda player, scaling: AmountReplacement("mill", player, scaling),
)
_rule("<players> can't draw more than one card each turn", lambda players: Exemption("second_draw", players))
_rule("<players> can't draw cards @", lambda players: AmountReplacement("draw", players, NONE))


_SO_MANY = "<new_amount> ([<counter_kind>] counters | of those counters | of each of those kinds of counters)"
_ON_IT = "on (it | that (creature | permanent | permanent or player)) instead"


def _more_counters(
    kind: str | None, whom: Involved, scaling: Scaling, again: str | None, **more: Any
) -> AmountReplacement | None:
    return AmountReplacement("counters", whom.filter, scaling, kind or "", **more) if again in (None, kind) else None


_rule(
    f"if one or more [<counter_kind>] counters would be put on <involved> , {_SO_MANY} are put {_ON_IT}", _more_counters
)
_rule(
    f"if an effect would put one or more [<counter_kind>] counters on <involved> , it puts {_SO_MANY} {_ON_IT}",
    lambda *values: _more_counters(*values, effects_only=True),
)
_rule(
    f"if <involved> would put one or more [<counter_kind>] counters on <involved> , {_SO_MANY} are put {_ON_IT}",
    lambda cause, *values: _more_counters(*values, cause=cause.filter) if "ability" in cause.nouns else None,
)
_rule(
    f"if you would put one or more [<counter_kind>] counters on <involved> , put {_SO_MANY} {_ON_IT}",
    lambda *values: _more_counters(*values, by=You()),
)
_rule(
    "if (one or more tokens would be created | an effect would create one or more tokens) [<under>] ,"
    " [it creates] <new_amount> of those tokens [are created] instead",
    lambda player, scaling: AmountReplacement("tokens", player or ANYTHING, scaling),
)

# Rules that are switched off

GRAMMAR.add(
    "damage_floor",
    "damage that would reduce your life total to less than <count> reduces it to <count> instead",
    lambda least, again: DamageFloor(You(), least) if least == again else None,
)
GRAMMAR.add(
    "damage_floor",
    "if damage dealt to <involved> would result in all loyalty counters on it being removed ,"
    " instead all but <count> of those counters are removed",
    lambda whom, least: DamageFloor(whom.filter, least),
)
GRAMMAR.add("static", "[if <condition> ,] <damage_floor>", lambda it, floor: (replace(floor, condition=it),))
GRAMMAR.add("passing_rule", "until end of turn , <damage_floor>", lambda floor: (floor,))
_rule("<objects> can't phase out", lambda objects: Exemption("phasing_out", objects))
_rule(
    "lethal damage dealt to <objects> is determined by (its | their) power rather than (its | their) toughness",
    lambda creatures: Exemption("lethal_power", creatures),
)
_rule(
    "<players> (draw | draws) cards from the bottom of (your | their) library rather than the top",
    lambda players: Exemption("drawing_order", players),
)
GRAMMAR.add(
    "passing_rule",
    "you can't lose the game this turn and your opponents can't win the game this turn",
    lambda: (Exemption("losing", You()),),
)
_rule(
    "spells and abilities your opponents control can't cause you to sacrifice permanents",
    lambda: Exemption("forced_sacrifice", You()),
)
_rule("you can't lose the game @ [and your opponents can't win the game] @", lambda: Exemption("losing", You()))
_rule(
    "the <quoted_text> doesn't apply [to <objects>]",
    lambda rule, whom: Exemption("legend_rule", whom or ANYTHING) if rule == "legend rule" else None,
)


_rule("players can't get counters", lambda: AmountReplacement("counters", PLAYERS, NONE))
_rule("counters can't be put on <objects>", lambda objects: AmountReplacement("counters", objects, NONE))


@GRAMMAR.rule("standing_rule", "<description> in {graveyards | graveyards and libraries} can't enter")
def _barred(cards: Description, places: str) -> Rules:
    zones = any_of(Tagged(ZONE_GRAVEYARD), *([Tagged(ZONE_LIBRARY)] if "libraries" in places else []))
    return (Exemption("entering", all_of(zones, cards.anywhere)),)


def _silenced(kinds: str, events: str) -> Rules:
    objects = any_of(*[Tagged(f"type:{kind.removesuffix('s')}") for kind in kinds.split(" and ")])
    rules = ("entry_triggers", "death_triggers") if "dying" in events else ("entry_triggers",)
    return tuple(Exemption(rule, objects) for rule in rules)


_rule(
    "{creatures | artifacts and creatures} {entering | entering or dying} don't cause abilities to trigger", _silenced
)

GRAMMAR.add(
    "static",
    "if a spell or ability an opponent controls causes you to discard ~ , put it onto the battlefield"
    " [with <entry_counters>] instead of putting it into your graveyard",
    lambda counters: (DiscardedIntoPlay(counters or (), zones=("hand",)),),
)


_rule(
    "{double | triple} all <damage_kind> [that] <dealers> would deal",
    lambda word, rule, by: replace(_between(rule, None, by), scaling=Scaling(2 + (word == "triple")), prevents=False),
)
_rule(
    "<players> can't draw cards or gain life",
    lambda players: (AmountReplacement("draw", players, NONE), AmountReplacement("gain_life", players, NONE)),
)
_rule(
    "if you would get one or more <energy_symbol> , you get <new_amount> <energy_symbol> instead",
    lambda _, scaling, __: AmountReplacement("counters", You(), scaling, "energy"),
)
GRAMMAR.table("new_damage", {"half that damage , rounded down ,": Scaling(halved=True)})
GRAMMAR.add(
    "new_damage", "that much damage plus an amount of damage equal to <amount>", lambda more: Scaling(plus=more)
)
GRAMMAR.table("one_involved", {"any source": Involved(ANYTHING, ("source",))})
GRAMMAR.table("one_involved", {"any source you control": Involved(Belonging("controller", You()), ("source",))})
GRAMMAR.add("averted", "it deals <new_damage> instead", lambda scaling: {"scaling": scaling, "prevents": False})

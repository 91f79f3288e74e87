"""Continuous effects and delayed triggers, as continuous text states them or an effect leaves them behind."""

from typing import TypeVar, cast

from msgspec.structs import replace

from ....model.amounts import ONE, Arithmetic, ChosenX, Number
from ....model.effects import Effect
from ....model.expressions import Expression, rewrite, walk
from ....model.filters import ANYTHING, AllOf, Filter, Tagged, Target, all_of
from ..effects.cards import Draw, Exchange, GainControl, JoinTeam, Look, Move, Separate, TurnOver, WinRewards
from ..effects.choosing import CHOICES, Pick, PickTeam
from ..effects.flow import Instruction, in_order, steps_of
from ..effects.lasting import CreateLasting, Modify
from ..effects.ninjas import SHARER, Damage, RemoveCoins, SetStatus
from ..effects.players import Flip
from ..language.abilities import Ability, Static
from ..language.battles import BattleRule, ExtraDamage, TeamPowerChange
from ..language.continuous import Change, ContinuousEffect, CostChange, Modification, Replacement
from ..language.facts import THAT_MANY, Is, Tally
from ..language.filters import (
    BATTLEFIELD,
    IN_PLAY,
    NINJA,
    ON_CHAIN,
    THIS,
    USER,
    Battled,
    CausedBy,
    Happened,
    Linked,
    MainTarget,
    Noted,
    Noting,
    TeamOf,
)
from ..language.occasions import Several
from ..language.tags import ACTION_ACTIVATE, SIDE_ATTACKING, SIDE_BLOCKING
from ..language.vocabulary import CAUSE, CAUSE_USER, FOR_GOOD, ITS_RIVALS, ITS_TEAM, NEXT_TIME, SIZED_EVENTS, SUBJECT
from .binding.antecedents import noun_of
from .binding.placeholders import UnreadableError, anywhere, has, replaced, swapped

T = TypeVar("T")
_LEFT_BY: dict[type[Effect], tuple[str, ...]] = {
    Damage: ("discarded cards", "injured cards", "that many"),
    Draw: ("drawn cards", "that many"),
    Exchange: ("moved cards",),
    Flip: ("heads", "tails"),
    GainControl: ("moved cards",),
    JoinTeam: ("moved cards",),
    RemoveCoins: ("coins removed", "that many"),
    Separate: ("piles",),
    TurnOver: ("turned cards", "that many"),
    WinRewards: ("that many",),
}
LEFT_BEHIND = frozenset(
    {name for names in _LEFT_BY.values() for name in names}
    | {f"{how} cards" for how in ("removed", "healed", "selected", "seen", "revealed")}
    | {"cards found in a Deck"}
)


_STAYER = Noted("card that it comes from")
OWN_SUBJECT = Noted("subject of the delayed event")


def about_plays(continuous: ContinuousEffect) -> ContinuousEffect:
    """A continuous effect about plays describes their source, wherever that is."""
    objects = anywhere(continuous.objects)
    if isinstance(continuous, CostChange) and Tagged(ACTION_ACTIVATE) in walk(objects):
        effect_tags = (ON_CHAIN, Tagged(ACTION_ACTIVATE))
        objects = rewrite(objects, lambda node: ANYTHING if node in effect_tags else node)
        return replace(
            continuous,
            objects=replaced(objects, Tagged, lambda t: Tagged(t.tag.replace("origin:", "type:"))),
            action="activate",
        )
    if isinstance(continuous, CostChange) and noun_of(objects) == "mission":
        return replace(continuous, objects=objects, action="mission")
    return replace(continuous, objects=objects)


def on_resolution(continuous: ContinuousEffect, during: str) -> Effect:
    """Changes to cards in play are kept on those cards. Any other continuous effect is kept by the position."""
    objects = continuous.objects.part if isinstance(continuous.objects, Noting) else continuous.objects
    elsewhere = isinstance(objects, AllOf) and not any(
        part in (IN_PLAY, BATTLEFIELD) or isinstance(part, TeamOf | Target | MainTarget | Noted | Pick)
        for part in objects.parts
    )
    elsewhere |= Change("gain", "mark", "enters injured") in walk(continuous)
    chosen = has(objects, Target, MainTarget, Noted, Pick) or objects in (THIS, USER)
    if (
        isinstance(continuous, Modification)
        and not elsewhere
        and during != NEXT_TIME
        and (chosen or during != FOR_GOOD)
    ):
        return Modify(continuous.objects, continuous.changes, during)
    if isinstance(continuous, BattleRule):
        terms = replace(continuous, objects=ANYTHING)
        if has(terms, *CHOICES):
            raise UnreadableError
        if isinstance(continuous, TeamPowerChange | ExtraDamage) and has(continuous.amount, Filter, Tally):
            return _with_fixed_amount(continuous, during)
    if isinstance(objects, Pick | PickTeam):
        chosen_now = continuous.objects if isinstance(continuous.objects, Noting) else Noting("chosen cards", objects)
        return in_order(
            Look(chosen_now, "selected"), on_resolution(replace(continuous, objects=Noted(chosen_now.name)), during)
        )
    users = [one.objects for one in walk(objects) if isinstance(one, Linked) and isinstance(one.objects, Noting)]
    if len(users) == 1 and isinstance(users[0], Noting) and has(users[0], Pick):
        named = swapped(continuous, users[0], Noted(users[0].name))
        return in_order(Look(users[0], "selected"), on_resolution(named, during))
    if has(continuous.objects, *CHOICES):
        raise UnreadableError
    return as_lasting(Static(continuous=replace(continuous, objects=objects)), during)


def _with_fixed_amount(rule: TeamPowerChange | ExtraDamage, during: str) -> Effect:
    """A number is worked out once, on resolution. What is kept is never negative, so the sign stays outside."""
    amount, sign = rule.amount, ONE
    while isinstance(amount, Arithmetic) and amount.operation == "product":
        factor, rest = amount.terms
        if not isinstance(factor, Number):
            break
        amount, sign = rest, Number(sign.value * factor.value)
    kept = ChosenX() if sign == ONE else Arithmetic("product", (sign, ChosenX()))
    *earlier, last = steps_of(on_resolution(replace(rule, amount=kept), during))
    return in_order(*earlier, replace(cast(CreateLasting, last), x=amount))


def left_by(effect: Effect) -> tuple[str, ...]:
    """Return the notes and tallies that an instruction leaves for later text."""
    if isinstance(effect, Move):
        return {"discard": "discarded cards", "removed": "removed cards"}.get(effect.zone, "moved cards"), "that many"
    if isinstance(effect, Look):
        return f"{effect.how} cards", "cards found in a Deck"
    if isinstance(effect, SetStatus):
        return ("injured cards" if effect.injured else "healed cards", "that many")
    return _LEFT_BY.get(type(effect), ())


def as_lasting(ability: Ability, during: str) -> Effect:
    """Let an ability that is left behind keep hold of the objects that it refers to. It cannot keep a tally."""
    if getattr(ability, "events", ()) == ("ends a turn",):
        ability = once_home(ability)
    nodes = list(walk(ability))
    own = {name for node in nodes if isinstance(node, Effect) for name in left_by(node)}
    if any(isinstance(node, Several) and not node.stated for node in nodes):
        raise UnreadableError
    has_a_size = any(
        name.startswith(SIZED_EVENTS) and name != "draws in battle" for name in getattr(ability, "events", ())
    )
    for number, node in enumerate(nodes):
        made_later = node == THAT_MANY and not any(
            isinstance(one, Instruction) and node not in walk(one) for one in nodes[:number]
        )
        if isinstance(node, Tally) and (node.name not in own or made_later) and not (node == THAT_MANY and has_a_size):
            raise UnreadableError
    captures: dict[str, Filter] = {}

    def capture(node: Expression) -> Expression:
        if node == OWN_SUBJECT:
            return Noted(SUBJECT)
        if isinstance(node, Noted) and node.name in (SUBJECT, CAUSE, CAUSE_USER):
            # A replacement has an event of its own, and so has a trigger that says what causes it.
            if not has(ability, Replacement) and (node.name == SUBJECT or not has(ability, CausedBy)):
                captures[f"earlier {node.name}"] = node
                return Noted(f"earlier {node.name}")
        elif isinstance(node, Noted) and node.name != SHARER:
            captures.setdefault(node.name, node)
        elif isinstance(node, Target | MainTarget) or node == USER:
            name = str(node).removeprefix("the ")
            captures[name] = node
            return Noted(name)
        return node

    if isinstance(ability, Static) and ability.condition == Is(THIS, IN_PLAY) and during == FOR_GOOD:
        # A noted card is forgotten as it leaves play, so the effect does not return with it.
        captures[_STAYER.name] = THIS
        ability = replace(ability, condition=Is(_STAYER, IN_PLAY))
    if isinstance(ability, Static) and isinstance(ability.continuous, Replacement):
        # What it is about may be the subject or the cause of the trigger that leaves it behind.
        objects = ability.continuous.objects
        for earlier in (Noted(SUBJECT), Noted(CAUSE)):
            if earlier in walk(objects):
                captures[f"earlier {earlier.name}"] = earlier
                objects = swapped(objects, earlier, Noted(f"earlier {earlier.name}"))
        ability = replace(ability, continuous=replace(ability.continuous, objects=objects))
    kept = rewrite(ability, capture)
    return CreateLasting(tuple(captures.items()), kept, during)


def with_teams_as_they_were(tree: T, *gone: Filter) -> T:
    """A trigger that a Ninja fires by leaving play notes the Teams that it leaves behind."""

    def noted(team: TeamOf) -> Filter:
        return all_of(Noted(ITS_RIVALS if team.opposing else ITS_TEAM), IN_PLAY) if team.ninjas in gone else team

    return replaced(tree, TeamOf, noted)


def once_home(tree: T) -> T:
    """At the end of a turn, the Ninjas that are "sent out" are those that were."""
    sent: dict[Expression, Filter] = {
        BATTLEFIELD: Battled(),
        Tagged(SIDE_ATTACKING): Happened(("attacks",)),
        Tagged(SIDE_BLOCKING): Happened(("blocks",)),
    }
    return replaced(
        tree,
        AllOf,
        lambda one: all_of(*(sent[part] if part in sent and NINJA in one.parts else part for part in one.parts)),
    )

"""The first pass of binding: what must be settled for a phrase as a whole, before its parts are bound one by one."""

import re
from typing import TypeVar

from msgspec.structs import replace

from .....model.abilities import Slot
from .....model.amounts import ONE, ZERO, Amount, Count, Stat
from .....model.conditions import Compare
from .....model.effects import NOTHING, Effect
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import (
    ANYTHING,
    AllOf,
    AnyOf,
    Belonging,
    Filter,
    Not,
    Tagged,
    This,
    User,
    all_of,
)
from ...effects.cards import Exchange, Look, Move
from ...effects.choosing import Pick, PickAlike
from ...effects.flow import By, If, in_order
from ...effects.ninjas import Damage, SetStatus, StandBy
from ...language.continuous import CostChange, Modification, Permission, Prohibition, Protection, Replacement
from ...language.facts import THAT_MANY, AmountDue
from ...language.filters import (
    ACTOR,
    JUTSU,
    PLAYERS,
    YOURS,
    CausedBy,
    Measured,
    Noted,
    Sharing,
    TeamOf,
    Teamwise,
    area,
)
from ...language.likeness import SET_ATTRIBUTES, MostAlike, MostUnlike
from ...language.vocabulary import SIZED_EVENTS
from ..lasting import about_plays
from ..normalize import of_no_area
from . import placeholders
from .antecedents import Antecedents, Scope
from .placeholders import UnreadableError, has, replaced, settled, swapped

T = TypeVar("T")
_OTHERS = frozenset((Not(placeholders.Other()), Not(placeholders.Other(another=True))))
_ON_THE_TABLE = frozenset((*map(placeholders.DefaultArea, ("play", "mission", "chakra")), area("rewards")))


class Arranger(Antecedents):
    shown = ""  # "hand" or "cards", once some have been looked at or revealed
    _both_acted = False

    def __init__(self, scope: Scope, static: bool = False) -> None:
        super().__init__(scope, static)
        self.made: set[str] = set()  # the notes and tallies that earlier text leaves for later text

    def _arranged(self, tree: T) -> T:
        def arrange(node: Expression) -> Expression:
            if isinstance(node, Damage | SetStatus | StandBy | Modification) and _needs_a_ninja(node):
                return replace(node, objects=replaced(node.objects, placeholders.It, _fighting))
            if isinstance(node, Prohibition | Permission | CostChange) or (
                isinstance(node, Protection) and node.harm == "negated"
            ):
                return about_plays(node)
            if isinstance(node, Modification) and {change.what for change in node.changes} <= {"entrance", "hand_cost"}:
                # These costs matter before a card is in play.
                places = ("card", "mission", "play") if self.static else ("card", "mission")
                return replace(node, objects=settled(node.objects, dict.fromkeys(places, ANYTHING).get))
            if isinstance(node, placeholders.Event) and all(name.startswith(SIZED_EVENTS) for name in node.events):
                self.made.add(THAT_MANY.name)
            if isinstance(node, Replacement) and node.event.startswith(("damaged", "hurt", "given")):
                return swapped(node, THAT_MANY, AmountDue())
            if isinstance(node, placeholders.Delayed) and _waits_on_any(node.event):
                return replace(node, event=replace(node.event, objects=placeholders.Subject(node.event.objects)))
            if isinstance(node, placeholders.Delayed) and _asks_which_jutsu(node):
                used = all_of(node.event.objects, CausedBy(JUTSU, resolving=False))
                return replace(node, event=replace(node.event, objects=used))
            if isinstance(node, Move | Look) and self.shown and of_no_area(node.objects):
                raise UnreadableError  # those that were shown, or those in play
            if isinstance(node, AllOf) and Noted("removed cards") in node.parts and has(node, Belonging):
                removes = "removed cards" in self.made or any(
                    getattr(one, "zone", "") == "removed" for one in walk(tree)
                )
                # "Your cards that are removed from the game" are then all that are there.
                return node if removes or self.scope.kept else swapped(node, Noted("removed cards"), area("removed"))
            if isinstance(node, Count):
                return replaced(node, placeholders.LeftIn, lambda _: ANYTHING)
            if type(node) is Pick and node.most != ONE and (likeness := _likeness(node.among)):
                may_refer = likeness.attribute == "name" or node.least != node.most
                if likeness.alike and may_refer and (self.mentions or self.scope.targets):
                    raise UnreadableError  # the same as one another's, or as some earlier card's
                among = swapped(node.among, likeness, ANYTHING)
                return PickAlike(among, node.least, node.most, False, likeness.attribute, likeness.alike)
            if isinstance(node, Compare) and isinstance(node.left, Count) and node.right not in (ZERO, ONE):
                return replace(node, left=_counted(node.left)) if node.comparison in (">=", ">") else node
            if isinstance(node, Move) and node.side == ACTOR and node.zone == "village" and of_no_area(node.objects):
                raise UnreadableError  # "put a Ninja in play" does not say from where
            if isinstance(node, Exchange):
                self.made.add(THAT_MANY.name)
            if isinstance(node, If) and node.otherwise != NOTHING:
                return If(
                    node.condition,
                    in_order(placeholders.Branch(True), node.then),
                    in_order(placeholders.Branch(False), node.otherwise),
                )
            if isinstance(node, By) and node.players == PLAYERS:
                if self._both_acted and _counts_earlier_cards(node.effect):
                    raise UnreadableError  # each player's own number is not kept
                self._both_acted = True
            if isinstance(node, By):
                node = replace(
                    node,
                    effect=placeholders.swapped(node.effect, placeholders.DefaultArea("hand"), area("hand", ACTOR)),
                )
                return replace(node, effect=replaced(replaced(node.effect, Move, _of_own), placeholders.It, _their))
            if isinstance(node, AllOf) and not _OTHERS.isdisjoint(node.parts):
                if placeholders.SameTeam() in node.parts and not any(map(_is_for_several, walk(tree))):
                    node = swapped(node, placeholders.SameTeam(), TeamOf(placeholders.ImpliedNinja()))
                mates = [part.ninjas for part in node.parts if isinstance(part, TeamOf) and not part.opposing]
                # One of "your" other Ninjas is never this one, whoever was named before.
                plain = placeholders.Other()
                return replaced(
                    node,
                    placeholders.Other,
                    lambda other: mates[0] if mates else plain if YOURS in node.parts else other,
                )
            return node

        return replaced(rewrite(tree, arrange), placeholders.Alike, _like_that_card)


def _fighting(pronoun: placeholders.It) -> Filter:
    return replace(pronoun, fighting=True)


def _needs_a_ninja(node: Damage | SetStatus | StandBy | Modification) -> bool:
    if placeholders.described(node.objects) not in (placeholders.It(), placeholders.It("ninja")):
        return False
    return not isinstance(node, Modification) or any(
        change.what in ("combat", "support", "mental") or re.search("block|attack|battle|heal", str(change.value))
        for change in node.changes
    )


def _counts_earlier_cards(effect: Effect) -> bool:
    return any(node == THAT_MANY or (isinstance(node, Count) and has(node, Noted)) for node in walk(effect))


def _is_for_several(node: Expression) -> bool:
    return isinstance(node, Pick | Slot) and node.most != ONE and not getattr(node, "every", False)


def _waits_on_any(event: placeholders.Event) -> bool:
    """Say whether an event is about any card of some description."""
    described = isinstance(event.objects, AllOf) and not has(event.objects, Teamwise, placeholders.Subject)
    parts = getattr(event.objects, "parts", ())
    typed = any(isinstance(part, Tagged) and part.tag.startswith("type:") for part in parts) and not any(
        isinstance(part, This | User | placeholders.It | placeholders.TheTarget | placeholders.Mention)
        for part in parts
    )
    arrives = event.events[0].startswith(("is put in play", "is deployed", "moves"))
    return described and (has(event.objects, placeholders.DefaultArea) or (typed and arrives)) and not event.would


def _asks_which_jutsu(later: placeholders.Delayed) -> bool:
    unsaid = later.event.events == ("uses a jutsu",) and not has(later.event, CausedBy)
    return unsaid and placeholders.It("jutsu") in walk(later.effect)


def _likeness(cards: Filter) -> placeholders.Alike | None:
    parts = getattr(placeholders.described(cards), "parts", ())
    return next((part for part in parts if isinstance(part, placeholders.Alike)), None)


def _like_that_card(likeness: placeholders.Alike) -> Filter:
    """Said of one card, or of all, "the same name" is that of a card named before."""
    card, attribute = placeholders.It("card"), likeness.attribute
    if attribute in ("type", "rank", "team"):
        return likeness
    same = Sharing(attribute, card) if attribute in SET_ATTRIBUTES else Measured(attribute, "=", Stat(attribute, card))
    return same if likeness.alike else Not(same)


def _counted(count: Count) -> Amount:
    if (likeness := _likeness(count.objects)) is None:
        return count
    return (MostAlike if likeness.alike else MostUnlike)(likeness.attribute, swapped(count.objects, likeness, ANYTHING))


def _of_own(move: Move) -> Move:
    """A player who is made to give up "1 Ninja" gives up their own."""

    def own(objects: Filter) -> Filter:
        if isinstance(objects, placeholders.Mention):
            return replace(objects, part=own(objects.part))
        if isinstance(objects, AnyOf):
            return AnyOf(tuple(map(own, objects.parts)))
        if isinstance(objects, Pick) and placeholders.DefaultArea("chain") in getattr(objects.among, "parts", ()):
            raise UnreadableError  # a Jutsu in their hand, or one being played
        if isinstance(objects, Pick) and _is_nobodys(objects.among):
            return replace(objects, among=all_of(objects.among, Belonging("controller", ACTOR)))
        return objects

    return replace(move, objects=own(move.objects))


def _is_nobodys(cards: Filter) -> bool:
    """Say whether cards on the table are described by their kind alone."""
    kinds = cards.parts if isinstance(cards, AnyOf) else (cards,)
    return all(not _ON_THE_TABLE.isdisjoint(getattr(kind, "parts", (kind,))) for kind in kinds) and not has(
        cards, Belonging, TeamOf, Noted, placeholders.It, placeholders.TheTarget, placeholders.SameTeam
    )


def _their(pronoun: placeholders.It) -> Filter:
    return ACTOR if pronoun.noun in ("their", "player") else pronoun

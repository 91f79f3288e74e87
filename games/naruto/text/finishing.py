"""The last steps of reading a phrase: whose cards a choice is among, and that no placeholder is left."""

import re
from typing import TypeVar

from msgspec.structs import replace

from ....model.abilities import Script, Slot
from ....model.amounts import ONE
from ....model.couplings import Same
from ....model.effects import NOTHING, Effect, UnreadEffect
from ....model.expressions import choices_read, walk
from ....model.filters import ANYTHING, AllOf, AnyOf, Belonging, Filter, Named, Tagged, Target, This, all_of, any_of
from ..effects.cards import Attach, Exchange, JoinTeam, Look, Move
from ..effects.choosing import CHOICES, Pick
from ..effects.flow import If
from ..effects.lasting import CreateLasting, own_values
from ..effects.ninjas import AdjustDamage, Damage, SetStatus
from ..effects.playing import ApplyText, PlayNow
from ..language.abilities import Triggered
from ..language.continuous import Change, CostChange, Modification, Replacement
from ..language.facts import Is
from ..language.filters import (
    BATTLEFIELD,
    JUTSU,
    NINJA,
    OPPONENT,
    PLAYERS,
    USER,
    YOU,
    Called,
    DeckEnd,
    Happened,
    Linked,
    Measured,
    Noted,
    Noting,
    Sharing,
    area,
)
from ..language.history import Watched
from ..language.tags import BATTLE_OPPOSED, PLACE_HEAD, SIDE_ATTACKING, SIDE_BLOCKING
from ..language.vocabulary import RESULT_EVENTS, SENDING_EVENTS, THIS_TURN
from .binding import placeholders
from .binding.antecedents import Scope
from .binding.placeholders import UnreadableError, has, is_this, replaced, swapped

T = TypeVar("T")


def coupled(slot: Slot) -> Slot:
    if _OF_ONE_PLAYER in walk(slot) and slot.most != ONE:
        if slot.every:
            raise UnreadableError
        slot = replace(slot, couplings=(*slot.couplings, Same("controller")))
    if not has(slot, placeholders.SameTeam):
        return slot
    return replace(
        slot, filter=all_of(replaced(slot.filter, placeholders.SameTeam, lambda _: ANYTHING)), couplings=(Same("team"),)
    )


def finished(tree: T) -> T:
    """Drop the names that nothing refers to."""
    used = {node.name for node in walk(tree) if isinstance(node, Noted)}
    return replaced(tree, Noting, lambda node: node if node.name in used else node.part)


_APART = frozenset(map(area, ("play", "hand", "deck", "chakra", "discard", "removed", "rewards")))
_SENT = frozenset((Tagged(SIDE_ATTACKING), Tagged(SIDE_BLOCKING), BATTLEFIELD))
_A_PHRASE = re.compile(r"(?:\d+|every|all|up to \d+) (?:of |.*\b(?:ninja|jutsu|mission|client|card|team))")  # no name
_HARMS_IT = re.compile(r"\b(?:discard|injure|remove|return|move|give|damage to) it\b", re.IGNORECASE)
_DISCARDED = Noted("discarded cards")
_OF_EACH_PLAYER = Belonging("controller", PLAYERS)
_OF_ONE_PLAYER = Belonging("controller", AnyOf((PLAYERS,)))


def per_player(effect: Effect) -> Effect:
    """ "1 card in each player's hand" is one choice for each hand."""

    def split(pick: Pick) -> Filter:
        if _OF_EACH_PLAYER not in walk(pick.among):
            return pick
        return any_of(*(swapped(pick, _OF_EACH_PLAYER, Belonging("controller", one)) for one in (YOU, OPPONENT)))

    return replaced(replaced(replaced(effect, Pick, split), Move, _of_one_player), Look, _of_one_player)


def _of_one_player(instruction: Move | Look) -> Effect:
    """Several cards in "a player's Discard Pile" are all in the same one."""
    objects = instruction.objects.part if isinstance(instruction.objects, placeholders.Mention) else instruction.objects
    if isinstance(objects, placeholders.NewTarget) or (isinstance(objects, Pick) and objects.most == ONE):
        return instruction
    return replace(
        instruction, objects=swapped(instruction.objects, _OF_ONE_PLAYER, Belonging("controller", Pick(PLAYERS)))
    )


def refuse_several_hosts(effect: Effect, slots: list[Slot]) -> None:
    """A card is attached to only one other."""
    hosts = tuple(node.host for node in walk(effect) if isinstance(node, Attach))
    if any(not has(host, Target, Pick, Noted, Named) and host != USER for host in hosts):
        raise UnreadableError  # all of some description
    for node in walk(hosts):
        chosen = slots[node.slot] if isinstance(node, Target) else node
        if isinstance(chosen, Slot | Pick) and (chosen.most != ONE or (isinstance(chosen, Slot) and chosen.every)):
            raise UnreadableError


def _is_an_entrance_cost(part: Filter) -> bool:
    return isinstance(part, Measured) and part.attribute.endswith("entrance")


def _is_a_jutsu_cost(part: Filter) -> bool:
    return isinstance(part, Measured) and part.attribute == "cost"


def _selects_a_head(node: object) -> bool:
    """With nothing done to it, "select its Head Ninja" is about who leads, and not about the one that does."""
    selects = isinstance(node, Look) and node.how == "selected" and not has(node, Noting, *CHOICES)
    return selects and Tagged(PLACE_HEAD) in walk(node)


def finds_for_nothing(script: Script) -> bool:
    """Say whether cards are searched for or selected and then go nowhere: the text must mean something more."""
    if Noted("selected cards") not in walk(script) and any(map(_selects_a_head, walk(script))):
        return True
    searches = any(
        isinstance(node, Look) and node.how == "selected" and placeholders.zone_of(node.objects) == "deck"
        for node in walk(script)
    )
    moves = [node for node in walk(script) if isinstance(node, Move) and Noted("handled cards") not in walk(node)]
    return searches and not moves and not has(script, JoinTeam, PlayNow, ApplyText, Exchange, Attach, UnreadEffect)


def misses_its_target(text: str, script: Script) -> bool:
    """Say whether "it" has been taken for the user, so that the user is harmed and the target is not."""
    aimed = any(slot.filter != USER for slot in script.main.slots)
    harmed = {node.objects for node in walk(script) if isinstance(node, Move | Damage | SetStatus)}
    return aimed and harmed == {USER} and bool(_HARMS_IT.search(text)) and "the user" not in text.rpartition(", ")[2]


def _cannot_be_kept_up(rule: Modification) -> bool:
    """A continuous change is worked out once for all its cards, and before any play has declared its targets."""
    if own_values(rule.objects, rule.changes) and not (
        is_this(rule.objects) or isinstance(rule.objects, Noted | Named) or rule.objects == USER
    ):
        return True
    prices = any(change.what in ("entrance", "hand_cost") for change in rule.changes)
    return prices and any(isinstance(node, Linked) and node.attribute == "targets" for node in walk(rule.objects))


def refuse_placeholders(tree: object) -> None:
    choices = [node for node in walk(tree) if isinstance(node, Pick) or (isinstance(node, Slot) and not node.every)]
    if _OF_EACH_PLAYER in walk(tuple(choices)):
        raise UnreadableError
    if any(
        type(node).__module__ == placeholders.__name__ and not isinstance(node, placeholders.Quoted)
        for node in walk(tree)
    ):
        raise UnreadableError
    if any(isinstance(node, AllOf) and len(_APART.intersection(node.parts)) > 1 for node in walk(tree)):
        raise UnreadableError  # no card is in two areas, so some words have been joined to the wrong noun
    if any(
        isinstance(part, AnyOf) and (_APART - {area("play")}).issuperset(part.parts)
        for node in walk(tree)
        if isinstance(node, AllOf) and area("play") in node.parts
        for part in node.parts
    ):
        raise UnreadableError
    if any(
        isinstance(node, AllOf) and area("village") in node.parts and not _SENT.isdisjoint(node.parts)
        for node in walk(tree)
    ):
        raise UnreadableError
    for node in walk(tree):
        if (
            isinstance(node, Pick)
            and isinstance(node.among, DeckEnd)
            and type(node) is Pick
            and node.among.count == ONE
        ):
            raise UnreadableError  # no choice among one card is meant
        if isinstance(node, Called) and _A_PHRASE.match(node.word):
            raise UnreadableError
        if isinstance(node, AllOf) and JUTSU in node.parts and any(map(_is_an_entrance_cost, node.parts)):
            raise UnreadableError
        if isinstance(node, AllOf) and NINJA in node.parts and any(map(_is_a_jutsu_cost, node.parts)):
            raise UnreadableError
        if isinstance(node, Move) and node.zone == "discard" and _DISCARDED in getattr(node.objects, "parts", ()):
            raise UnreadableError  # they are there already, so those words belong to another noun
        if isinstance(node, Is) and isinstance(node.description, Sharing) and node.description.others == node.objects:
            raise UnreadableError
        if isinstance(node, Modification) and Change("gain", "borrows", node.objects) in node.changes:
            raise UnreadableError
        if isinstance(node, Modification) and _cannot_be_kept_up(node):
            raise UnreadableError
        if isinstance(node, Watched) and (choices_read(node) or has(node, This, Noted, *CHOICES)):
            raise UnreadableError
    if has(replaced(tree, Replacement, lambda _: NOTHING), AdjustDamage):
        raise UnreadableError


def refuse_untimely(effect: Effect, scope: Scope) -> None:
    """A Jutsu resolves before the Showdown but after the Teams are out, and a Mission before any battle."""
    if any(isinstance(node, CostChange) and is_this(node.objects) for node in walk(effect)) and not scope.kept:
        raise UnreadableError  # that cost has been paid
    now = replaced(effect, CreateLasting, lambda _: NOTHING)
    asked = [event for node in walk(now) if isinstance(node, Watched | Happened) for event in node.events]
    waits = [one.ability for one in walk(effect) if isinstance(one, CreateLasting) and one.during == THIS_TURN]
    past = any(isinstance(one, Triggered) and {*one.events} <= {*SENDING_EVENTS} for one in waits)
    if scope.kind == "jutsu" and not scope.kept and past:
        raise UnreadableError
    tests = tuple(node.condition for node in walk(now) if isinstance(node, If))
    if (
        scope.kind == "mission"
        and not scope.kept
        and not _SENT.union((Tagged(BATTLE_OPPOSED),)).isdisjoint(walk(tests))
    ):
        raise UnreadableError
    if (
        scope.kind == "jutsu"
        and not scope.kept
        and any(event.endswith("showdown") or event in RESULT_EVENTS for event in asked)
    ):
        raise UnreadableError

"""The last steps of reading a phrase: whose cards a choice is among, and that no placeholder is left."""

from typing import TypeVar

from msgspec.structs import replace

from ....model.abilities import Slot
from ....model.amounts import ONE
from ....model.couplings import Same
from ....model.effects import NOTHING, Effect
from ....model.expressions import walk
from ....model.filters import ANYTHING, AllOf, AnyOf, Belonging, Filter, Named, Tagged, Target, all_of, any_of
from ..effects.cards import Attach, Look, Move
from ..effects.choosing import Pick
from ..effects.ninjas import AdjustDamage
from ..language.continuous import Replacement
from ..language.filters import BATTLEFIELD, OPPONENT, PLAYERS, USER, YOU, Noted, Noting, area
from ..language.tags import SIDE_ATTACKING, SIDE_BLOCKING
from .binding import placeholders
from .binding.placeholders import UnreadableError, has, replaced, swapped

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
        isinstance(node, AllOf) and area("village") in node.parts and not _SENT.isdisjoint(node.parts)
        for node in walk(tree)
    ):
        raise UnreadableError
    if has(replaced(tree, Replacement, lambda _: NOTHING), AdjustDamage):
        raise UnreadableError

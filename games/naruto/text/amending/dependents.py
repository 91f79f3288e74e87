"""Instructions that lean on a neighbour for their object, or for the condition on which they are carried out."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from .....model.amounts import ONE, Count
from .....model.conditions import Compare, Negation
from .....model.effects import NOTHING, Effect, UnreadEffect
from .....model.expressions import walk
from .....model.filters import all_of
from ...effects.cards import JoinTeam, Move
from ...effects.choosing import Pick
from ...effects.flow import By, If, in_order, steps_of
from ...language.continuous import Permission
from ...language.facts import Done
from ...language.filters import IN_PLAY, THIS, Noted
from ..binding.placeholders import Delayed, Either, It, Mention, described, has, replaced, swapped, zone_of
from ..normalize import Sentence

_THAT_CARD = (It(), It("ninja"), It("jutsu"), It("card"), It("the card"), Noted("selected cards"))


def with_shared_object(either: Either) -> Effect:
    """In "place a coin on or remove a coin from 1 Mission", the last object serves both."""
    shared = getattr(either.options[-1], "objects", None)
    return swapped(either, Mention(It()), shared) if shared else either


def if_still_in_play(later: Delayed) -> Effect:
    """By the time that "this in-play Ninja" is to be moved, it may have gone."""
    if not later.event.events[0].startswith("ends"):
        return later
    stayed = Mention(all_of(THIS, IN_PLAY))
    return replaced(later, Move, lambda move: replace(move, objects=stayed) if move.objects == Mention(THIS) else move)


def dependent(earlier: Sequence[Sentence], sentence: Sentence) -> Effect | None:
    """Return the last of some sentences joined with the next, if that cannot be carried out apart from it."""
    (text, before), (line, effect) = earlier[-1], sentence
    *first, last = steps_of(before) or (NOTHING,)
    if has(before, Permission) and isinstance(effect, Move) and described(effect.objects) in _THAT_CARD:
        return UnreadEffect(f"{text}. {line}")  # once the card has been used, or whether it is or not
    if not isinstance(last, If):
        return None
    if _sends_off(last, effect) or _spends(last, sentence) or _is_its_failure(earlier, last, sentence):
        return in_order(*first, replace(last, then=in_order(last.then, effect)))
    return None


def _sends_off(branch: If, effect: Effect) -> bool:
    """ "At the end of the turn, discard it" is about a Ninja only if that was brought in."""
    last = (steps_of(branch.then) or (NOTHING,))[-1]
    brings = isinstance(last, JoinTeam) or (isinstance(last, Move) and last.zone == "village")
    later = effect.effect if isinstance(effect, Delayed) and effect.event.events[0].startswith("ends") else None
    return brings and branch.otherwise == NOTHING and isinstance(later, Move) and described(later.objects) in _THAT_CARD


def _spends(branch: If, sentence: Sentence) -> bool:
    """In "If you have 3 or more Chakras, A. Then, discard 3 Chakras", those are the ones that were counted."""
    test, (line, effect) = branch.condition, sentence
    if not (line.startswith("Then") and isinstance(test, Compare) and isinstance(test.left, Count)):
        return False
    picks = [node for node in walk(effect) if isinstance(node, Pick) and node.least == test.right != ONE]
    counted = set(walk(test.left))
    return test.comparison == ">=" and any(
        zone_of(pick) and counted.issuperset(getattr(pick.among, "parts", (pick.among,))) for pick in picks
    )


def _is_its_failure(earlier: Sequence[Sentence], branch: If, sentence: Sentence) -> bool:
    """In "You can A. In that case, your opponent must B. If they do not, C", what they do not do is B."""
    line, effect = sentence
    if not (branch.condition == Done() and isinstance(effect, If) and effect.condition == Negation(Done())):
        return False
    theirs = not re.match(r"If you\b", line)
    offered_to_them = len(earlier) > 1 and has(earlier[-2][1], By)
    return not line.startswith("If not") and has(branch.then, By) == theirs != offered_to_them

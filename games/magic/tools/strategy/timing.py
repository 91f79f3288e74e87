"""When in a turn a card is best played."""

from functools import lru_cache

from .....model.abilities import Script
from .....model.amounts import Number
from .....model.bits import members
from .....model.effects import Conditional, Effect, InOrder
from .....model.expressions import walk
from ...effects.permanents import Modify
from ...language.abilities import Ability, Spell
from ...language.nouns import WhereX
from ...state.abilities.modifications import Boost, Grant, Modification
from ...state.abilities.replacements import AsEnters
from ...state.objects.board import MagicCharacteristics
from ...state.objects.history import ThisTurn
from .actual import threatened
from .situation import Situation
from .values import owned
from .worth import is_on_arrival

_FROM_COMBAT = frozenset({"attacked", "life_lost", "died"})


@lru_cache(maxsize=4096)
def _reads_the_combat(abilities: tuple[Ability, ...]) -> bool:
    played = [each for each in abilities if isinstance(each, AsEnters | Spell) or is_on_arrival(each)]
    return any(isinstance(node, ThisTurn) and node.fact in _FROM_COMBAT for node in walk(tuple(played)))


def waits_for_combat(one: MagicCharacteristics, situation: Situation) -> bool:
    """Say whether a card asks for something that this turn's combat may bring about, as raid and morbid do."""
    return _reads_the_combat(one.abilities) and bool(situation.ready) and "keyword:haste" not in one.tags


def rewards_attacking(situation: Situation) -> bool:
    board = situation.board
    untapped = owned(board, situation.player, "zone:battlefield", "type:land") & ~board.tags.get("state:tapped", 0)
    held = [board.characteristics[index] for index in members(situation.hand)]
    return any(_reads_the_combat(one.abilities) and one.values["mana_value"] <= untapped.bit_count() for one in held)


def waits_with_flash(situation: Situation) -> bool:
    """A permanent with flash is kept for an opponent's attack, for a threat, or for the end of their turn."""
    if threatened(situation) or situation.combat:
        return False
    return situation.is_active or situation.position.phase != "declare_attackers"


def is_idle_trick(script: Script, situation: Situation) -> bool:
    """Say whether a text only strengthens creatures for the turn, at a moment when nothing could come of that."""
    is_before_attack = situation.is_active and situation.position.phase == "main1" and situation.top < 0
    return _is_trick(script) and not (is_before_attack or situation.combat or threatened(situation))


@lru_cache(maxsize=4096)
def _is_trick(script: Script) -> bool:
    effects = [node for node in walk(script) if isinstance(node, Effect)]
    effects = [each for each in effects if not isinstance(each, InOrder | Conditional | WhereX)]
    if not effects or not all(isinstance(each, Modify) and each.until == "end_of_turn" for each in effects):
        return False
    changes = [node for node in walk(script) if isinstance(node, Modification)]
    weakens = any(isinstance(node, Number) and node.value < 0 for node in walk(script))
    return not weakens and all(isinstance(each, Boost | Grant) for each in changes)


@lru_cache(maxsize=4096)
def is_for_now(script: Script) -> bool:
    """Say whether a text is for this turn, or for the board, so that waiting would lose it or an attack."""
    return any(getattr(node, "until", "") or getattr(node, "verb", "") in ("tap", "attach") for node in walk(script))

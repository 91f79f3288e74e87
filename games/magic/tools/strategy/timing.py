"""When in a turn a card is best played."""

from functools import lru_cache

from .....model.abilities import Script
from .....model.bits import members
from .....model.expressions import walk
from ...language.abilities import Ability, Spell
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


@lru_cache(maxsize=4096)
def is_for_now(script: Script) -> bool:
    """Say whether a text is for this turn, or for the board, so that waiting would lose it or an attack."""
    return any(getattr(node, "until", "") or getattr(node, "verb", "") in ("tap", "attach") for node in walk(script))

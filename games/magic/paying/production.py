"""Effects that add mana, and which abilities are mana abilities."""

from ....model.amounts import ONE, Amount
from ....model.effects import Effect, UnreadEffect
from ....model.expressions import walk
from ....model.filters import Filter, You
from ..abilities import Ability, Activated
from .parts import Loyalty


class AddMana(Effect, frozen=True):
    """Add one of the `options` (each a run of letters), `amount` times. With `mixed`, choose anew each time."""

    options: tuple[str, ...]
    amount: Amount = ONE
    mixed: bool = False
    player: Filter = You()


def is_mana_ability(ability: Ability) -> bool:
    """Say whether an activated ability could add mana, has no target and is not a loyalty ability (605.1a)."""
    if not isinstance(ability, Activated) or any(isinstance(part, Loyalty) for part in ability.cost):
        return False
    script = ability.script
    if any(mode.slots for mode in (script.main, *script.modes)):
        return False
    return any(isinstance(node, AddMana | UnreadEffect) and "add " in str(node).lower() for node in walk(script))


def basic_mana_ability(letter: str) -> Activated:
    """Return the ability that a basic land type gives."""
    from ....model.abilities import Mode, Script
    from .parts import TAP

    return Activated((TAP,), Script(Mode(effect=AddMana((letter,)))), text=f"{{T}}: Add {{{letter}}}.")


def mana_tags(abilities: tuple[Ability, ...]) -> frozenset[str]:
    """Return the tags by which the mana that an object can make is found."""
    return frozenset({"mana:source"} if any(map(is_mana_ability, abilities)) else ())

"""Tags by which the objects that may have a play, or may change one, are found without looking at each."""

from .....model.board import Board
from .....model.expressions import walk
from .....model.filters import Tagged
from ...language.abilities import Ability, Activated, Keyword, Static, Unread
from ...language.tags import KIND_SPELL
from ..abilities.mana_production import AnyMana, ChangedMana, ExtraMana, is_mana_ability
from ..abilities.play_limits import Activators
from ..abilities.play_statics import AlternativeCost, Permission, PlayStatic

OWN, ANYONE, SPLICES, MODIFIES = "plays:own", "plays:anyone", "plays:splice", "plays:modifies"
CHANGES_MANA, SHARES_MANA = "plays:mana", "plays:shared_mana"
_PLAY_FACTS = frozenset({"costs", "permission", "abilities"})  # the attributes in doubt that bear on plays
GRAVEYARD_KEYWORDS = ("flashback", "escape", "retrace", "jump-start", "disturb", "harmonize", "mayhem")
_SPELLS = Tagged(KIND_SPELL)


def source_tags(abilities: tuple[Ability, ...], zone: str) -> tuple[str, ...]:
    return tuple({tag: None for ability in abilities if (tag := _tag(ability, zone))})


def mentions_spells(ability: Static) -> bool:
    return any(node == _SPELLS for node in walk(getattr(ability, "objects", ())))


def _tag(ability: Ability, zone: str) -> str:
    if isinstance(ability, Keyword):
        if zone == "graveyard" and ability.name in (*GRAVEYARD_KEYWORDS, "aftermath"):
            return OWN
        return SPLICES if zone == "hand" and ability.name == "splice" else ""
    if zone not in ability.zones:
        own_leave = isinstance(ability, Permission | AlternativeCost) and not ability.zones
        return OWN if own_leave and zone in ("graveyard", "library") else ""
    if isinstance(ability, Activated) and not is_mana_ability(ability):
        shared = any(isinstance(limit, Activators) for limit in ability.limits)
        return ANYONE if shared or may_be_shared(ability.unread) else OWN
    if isinstance(ability, Activated):
        return SHARES_MANA if any(isinstance(limit, Activators) for limit in ability.limits) else ""
    if isinstance(ability, Unread) and ability.touches & {"abilities", "own_casting"}:
        return ANYONE if may_be_shared(ability.text) else OWN
    if isinstance(ability, PlayStatic) or (isinstance(ability, Static) and mentions_spells(ability)):
        return MODIFIES
    return CHANGES_MANA if isinstance(ability, ExtraMana | ChangedMana | AnyMana) else ""


def may_be_shared(unread: str) -> bool:
    """Say whether unread text might let someone other than its controller activate an ability."""
    return "may activate" in unread


def plays_are_in_doubt(board: Board) -> bool:
    """Say whether any unread text bears on plays."""
    return bool(board.uncertainties) and any(
        uncertainty.attribute in _PLAY_FACTS for uncertainty in board.uncertainties
    )

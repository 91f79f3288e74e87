"""The primitive actions that effects and costs are made of.

One call is one simultaneous event. Each applies replacement effects, records history and makes triggers wait, and
none but `prepare_priority` removes a piece. They raise NotUnderstoodError when unread text could replace the event.
"""

from .before_priority import prepare_priority
from .creating import create_tokens
from .damage import DamageEvent, deal_damage
from .destruction import destroy, regenerate, sacrifice
from .drawing import discard, draw, mill
from .status import add_counters, attach, gain_life, lose_game, lose_life, remove_counters, set_life, tap, untap
from .triggers.announcements import announce, announce_play
from .zone_changes import enter, move

__all__ = [
    "DamageEvent",
    "add_counters",
    "announce",
    "announce_play",
    "attach",
    "create_tokens",
    "deal_damage",
    "destroy",
    "discard",
    "draw",
    "enter",
    "gain_life",
    "lose_game",
    "lose_life",
    "mill",
    "move",
    "prepare_priority",
    "regenerate",
    "remove_counters",
    "sacrifice",
    "set_life",
    "tap",
    "untap",
]  # fmt: skip

"""The shapes of the values that Magic stores: mana, last known information, effects, ability instances."""

import re
from typing import Any

from .....model.formats.schema import (
    ENTRY_KEYS,
    LARGEST_NUMBER,
    Either,
    Fields,
    Flag,
    Kind,
    ListOf,
    MapOf,
    ObjectId,
    OneOf,
    PlayerId,
    Scope,
    Text,
    Whole,
)
from ...language.mana import braced

_MANA = re.compile(r"(\{[WUBRGC]\}|[WUBRGC ])*")


class Mana(Kind, frozen=True):
    """Mana such as "{R}{R}", stored in one order."""

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        if isinstance(value, str) and _MANA.fullmatch(value.upper()):
            return braced(value.upper())
        scope.refuse(place, 'mana such as "{R}{R}{C}"', value)
        return None


class OnlyFalse(Flag, frozen=True):
    """A key that `Position.update` takes as an order, and that is never stored."""

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        if value is not False:
            scope.refuse(place, "false", value)
        return False


BLOCK_ROLES = ("blocker", "attacker", "earlier blocker", "earlier attacker")  # "earlier" is in another combat
WATCHFUL_DURATIONS = ("source_leaves", "source_untaps", "source_changes_control", "source_untaps_or_changes_control")
DURATIONS = (
    "end_of_turn",
    "end_of_combat",
    "your_next_turn",
    "your_next_upkeep",
    "end_of_your_next_turn",
    "control_changes",
    "forever",
    *WATCHFUL_DURATIONS,
)
PENDING_ACTIONS = ("toss", "deal", "mulligan", "redraw", "untap", "attack", "block", "damage", "cleanup")
INTEGER = Whole(-LARGEST_NUMBER)
WORDS = ListOf(Text(), unordered=True)
_COLORS = ListOf(OneOf(tuple("WUBRG")), unordered=True)
COUNTS = MapOf(Text(), Whole(), sparse=True)
CHOICES = MapOf(Text(), Either((INTEGER, Text())))
_FACE_FIELDS = Fields({**dict.fromkeys(("power", "toughness", "loyalty", "defense"), Text()), "colors": _COLORS})
FACE = Fields({"name": Text(), "cost": Text(), "type": Text(), "text": Text(), "fields": _FACE_FIELDS}, ("name",))
SNAPSHOT = Fields(
    {"tags": WORDS, "values": MapOf(Text(), Either((Flag(), INTEGER, Text(), WORDS, CHOICES)))}, ("tags", "values")
)
EFFECT = Fields(
    {
        "objects": ListOf(ObjectId(), unordered=True),
        "until": OneOf(DURATIONS),
        "player": PlayerId(),
        "name": Text(),
        "whose_turn": PlayerId(),  # the "your" of the duration, where that is not `player`
        "source": ObjectId(),
        "rule": Text(),
        "while": Text(),  # a condition, in which ~ is the one object; the effect ends as soon as it is false
        "copy": FACE,
        "until_cast": ObjectId(),  # a card in exile; the effect ends if that is cast from there
        "copy_door": FACE,  # the second half of a Room that is copied
        "next": Text(),  # the kind of spell, in words, that `player` must cast next for it to apply
        "control": PlayerId(),
        "replaces_types": WORDS,
        "removes_types": WORDS,
        "adds_types": WORDS,
        "colors": _COLORS,
        "adds_colors": _COLORS,
        "loses": WORDS,
        "denied": WORDS,
        "gains": ListOf(Text()),
        "base_power": INTEGER,
        "base_toughness": INTEGER,
        "power": INTEGER,
        "toughness": INTEGER,
        "switch": Flag(),
        "restrictions": WORDS,
        "refers": Fields({"you": PlayerId(), "source": ObjectId(), "that": ObjectId()}),  # whom a restriction means
        "guard": Fields({"words": Text(), "player": PlayerId()}, required=("words", "player")),
    },
    required=("until",),
)
_SPENT_OBJECT = Fields({"id": Text(), "was": SNAPSHOT}, required=("id", "was"))
RECEIPT = Fields(
    {
        "mana": Mana(),
        "counters": Whole(),
        "objects": MapOf(Text(), ListOf(_SPENT_OBJECT)),
        "uncounterable": Flag(),
        "life": Whole(),  # paid for Phyrexian symbols
        "sequel": Text(),  # unread text about what the mana that was spent does
    }
)
GRANT = Fields(
    {
        "player": PlayerId(),
        "until": Text(),
        "free": Flag(),
        "price": Text(),  # in words, what is done in place of paying the mana cost
        "spells_only": Flag(),
        "lands_only": Flag(),
        "among": WORDS,  # the cards of which only so many more, those `left`, may be played
        "left": Whole(1),
        "more": Whole(1),  # generic mana that is added to the cost
        "during": Text(),  # a condition, in words, on which it may be used
        "source": Text(),  # the permanent whose leaving ends it
        "then_exiled": Flag(),
        "any_mana": OneOf(("color", "type")),
    },
    required=("player", "until"),
)
_INSTANCE_KEYS: dict[str, Kind] = {
    "source": Text(),
    "controller": PlayerId(),
    "ability": Whole(1),  # among the source's triggered abilities
    "face": Text(),
    "granted": Text(),  # the text of an ability that is not printed on the source
    "instruction": Whole(1),  # among the instructions on the source's card that take effect later
    "dormant": Text(),  # the step that a delayed trigger waits for
    "turn": Whole(1),  # for "that turn's end step": the turn in which it was set up, and the extra turns then due
    "turns_due": Whole(),
    "until": OneOf(DURATIONS),  # in place of the instruction's own duration
    "doubt": Text(),  # unread text on which it depends whether the ability triggered
    "unapplied": Flag(),  # the doubt is no trigger, but text that may have changed how a play turned out
    "late": Flag(),  # it triggered while other triggers were being declared
    "left": Whole(1),  # how much more damage a temporary rule covers
    "words": MapOf(Text(), Text()),
    "objects": MapOf(Text(), WORDS),
    "numbers": MapOf(Text(), Whole(-LARGEST_NUMBER)),
    "entrants": WORDS,  # whose entering triggered it, if an ability asks
    "gone": WORDS,  # have since changed zones
    "known": MapOf(Text(), SNAPSHOT),
    **{key: ENTRY_KEYS[key] for key in ("x", "additional", "alternative")},
}
INSTANCE = Fields(_INSTANCE_KEYS, required=("source", "controller"))

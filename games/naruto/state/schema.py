"""The keys of a Naruto position file."""

from ....model.records import Record
from ....model.schema import (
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
    Schema,
    Text,
    Whole,
)
from ..language.vocabulary import DURATIONS, PHASES, ZONES

_NUMBER = Whole(-LARGEST_NUMBER)

# What some text remembers: objects by the part they played, and the symbol, number or name that a player chose.
# `amount` is how much Damage, or how many cards, the event that it follows from was about.
# `last_team` and `last_opposing` are the Teams of a source that has left play, and those that it was Battling.
_MEMORY: dict[str, Kind] = {
    "notes": MapOf(Text(), ListOf(Text(), unordered=True), sparse=True),
    "named": Text(),
    "amount": Whole(),
    "last_team": Text(),
    "last_opposing": ListOf(Text()),
}
# A clause that is not printed on its source: the object whose card has it, and its number there.
_BORROWED: dict[str, Kind] = {"text_of": ObjectId(), "clause": Whole(1)}

_CHANGES = ListOf(
    Fields(
        {
            "how": OneOf(("add", "set", "base", "gain", "lose", "clear", "swap", "reset", "lock")),
            "what": Text(),
            "value": Either((_NUMBER, Text())),
            "during": OneOf(DURATIONS),
        },
        required=("how", "what", "during"),
    )
)
_LASTING = Fields(
    {"source": ObjectId(), "controller": PlayerId(), "during": OneOf(DURATIONS), "x": Whole(), **_BORROWED, **_MEMORY},
    required=("source", "controller", "during", "text_of", "clause"),
)
_GUISE = Fields(
    {
        **dict.fromkeys(("names", "characteristics", "attributes", "symbols"), ListOf(Text(), unordered=True)),
        **dict.fromkeys(("combat", "support", "injured_combat", "injured_support", "mental"), _NUMBER),
        **dict.fromkeys(("entrance", "hand_cost"), Whole()),
        **dict.fromkeys(("coin", "has_text"), Flag()),
    },
    required=("names",),
)
_WAITING = Fields(
    {
        "source": ObjectId(),
        "ability": Whole(1),
        "unsure": Text(),
        "controller": PlayerId(),
        "x": Whole(),
        **_BORROWED,
        **_MEMORY,
    },
    required=("source",),
)

SCHEMA = Schema(
    phases=PHASES,
    default_phase="mission",
    zones=ZONES,
    position=Fields(
        {"battles": ListOf(ListOf(Text())), "lasting": ListOf(_LASTING), "waiting": ListOf(_WAITING), "unsure": Text()}
    ),
    player=Fields(
        {
            "turn_marker": Whole(),
            "ninjas_deployed": Whole(),
            "clients_deployed": Whole(),
            "missions_played": Whole(),
            "jutsus_played": Whole(),
            "rewards_won": Whole(),
            "tracks": Text(),
            "effects": _CHANGES,
        }
    ),
    object=Fields(
        {
            "injured": Flag(),
            "coins": MapOf(Text(), Whole(), sparse=True),
            "team": Text(),
            "arrived": Flag(),
            "face_up": Flag(),
            "attached_to": ObjectId(),
            "guise": _GUISE,
            "used": MapOf(Text(), Whole(), sparse=True),
            "effects": _CHANGES,
            **_MEMORY,
        }
    ),
    entry=Fields(
        {
            **ENTRY_KEYS,
            "keyword": OneOf(("surge",)),
            "coins_paid": Whole(),
            "reworded": Fields(_BORROWED, required=("text_of", "clause")),
            "played_from": OneOf(ZONES),
            "left_play": ListOf(Text(), unordered=True),
            "effects": _CHANGES,
            **_BORROWED,
            **_MEMORY,
        }
    ),
    player_defaults=Record(turn_marker=0),
    stack_word="chain",
    most_players=2,
)

"""The keys of a Naruto position: their types, their shapes in a file, and when they expire."""

from typing import Any

from ....model.formats.schema import (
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
from ....model.keys import Expiry, Key, Keys
from ....model.records import Record
from ..language import history
from ..language.vocabulary import DURATIONS, PHASES, ZONES

Ids = tuple[str, ...]
Records = tuple[Record, ...]

OF_POSITION, OF_PLAYER, OF_OBJECT, OF_ENTRY = Keys(), Keys(), Keys(), Keys(ENTRY_KEYS)
_OF_LASTING, _OF_WAITING = (
    Keys({"source": ObjectId(), "controller": PlayerId(), "x": Whole()}),
    Keys({"source": ObjectId(), "ability": Whole(1), "controller": PlayerId(), "x": Whole()}),
)
_NUMBER = Whole(-LARGEST_NUMBER)
_COUNTS = MapOf(Text(), Whole(), sparse=True)
# For a card in play, a zone change is leaving play: the Village and the Battlefield count as one.
_LEAVING = Expiry.ZONE_CHANGE


def _shared(name: str, kind: Kind, *owners: Keys) -> Key[Any]:
    for owner in owners:
        key = owner.declare(name, kind, _LEAVING if owner is OF_OBJECT else Expiry.NEVER)
    return key


# What some text remembers
_REMEMBERING = OF_OBJECT, OF_ENTRY, _OF_LASTING, _OF_WAITING
NOTES: Key[Record] = _shared("notes", MapOf(Text(), ListOf(Text(), unordered=True), sparse=True), *_REMEMBERING)
DEPARTING = "source that the event takes out of play"  # a note, with which a trigger needs no source
NAMED: Key[str] = _shared("named", Text(), *_REMEMBERING)  # the symbol, number or name that a player chose
AMOUNT: Key[int] = _shared("amount", Whole(), *_REMEMBERING)  # the Damage or the cards of the event that fired it
# The Team of a source that has left play, and those that it was Battling
LAST_TEAM: Key[str] = _shared("last_team", Text(), *_REMEMBERING)
LAST_OPPOSING: Key[Ids] = _shared("last_opposing", ListOf(Text()), *_REMEMBERING)

# A clause that is not printed on its source: the object whose card has it, and its number there
TEXT_OF: Key[str] = _shared("text_of", ObjectId(), OF_ENTRY, _OF_LASTING, _OF_WAITING)
CLAUSE: Key[int] = _shared("clause", Whole(1), OF_ENTRY, _OF_LASTING, _OF_WAITING)

# Each change, like each lasting effect, ends as its own `during` says.
DURING: Key[str] = _OF_LASTING.declare("during", OneOf(DURATIONS))
_CHANGE = Fields(
    {
        "how": OneOf(("add", "set", "base", "gain", "lose", "clear", "swap", "reset", "lock", "most", "least")),
        "what": Text(),
        "value": Either((_NUMBER, Text())),
        DURING: OneOf(DURATIONS),
    },
    required=("how", "what", DURING),
)
CHANGES: Key[Records] = _shared("effects", ListOf(_CHANGE), OF_PLAYER, OF_OBJECT, OF_ENTRY)

# The position's own

UNSURE: Key[str] = _shared("unsure", Text(), OF_POSITION, _OF_WAITING)  # unread text that might have changed it
BATTLES: Key[tuple[Ids, ...]] = OF_POSITION.declare("battles", ListOf(ListOf(Text())), Expiry.COMBAT)
# The attacking Teams whose blockers have all left, and the attacking Ninjas whose Showdown is over
BLOCKED: Key[Ids] = OF_POSITION.declare("blocked", ListOf(Text(), unordered=True), Expiry.COMBAT)
SETTLED: Key[Ids] = OF_POSITION.declare("settled", ListOf(ObjectId(), unordered=True), Expiry.COMBAT)
BATTLED: Key[Ids] = OF_POSITION.declare("battled", ListOf(ObjectId(), unordered=True), Expiry.TURN)
_BATTLE = Fields({"results": MapOf(Text(), ListOf(Text(), unordered=True)), "margin": Whole(), "mental": Flag()})
LAST_BATTLE: Key[Record] = OF_POSITION.declare("last_battle", _BATTLE, Expiry.COMBAT)
VICTORY_CHECKED: Key[bool] = OF_POSITION.declare("victory_checked", Flag(), Expiry.TURN)
# The turn-based action that comes next: at once, or once both players have passed
_ACTIONS = OneOf(
    ("toss", "deal", "mulligan", "start", "draw", "organize", "attack", "block", "battle", "return", "again", "end")
)
DUE: Key[str] = OF_POSITION.declare("due", _ACTIONS)
POSTPONED: Key[str] = OF_POSITION.declare("postponed", _ACTIONS)
LASTING: Key[Records] = OF_POSITION.declare(
    "lasting", ListOf(Fields(_OF_LASTING.fields.keys, required=("source", "controller", DURING, TEXT_OF, CLAUSE)))
)
WAITING: Key[Records] = OF_POSITION.declare("waiting", ListOf(Fields(_OF_WAITING.fields.keys, required=("source",))))

# A player's

TURN_MARKER: Key[int] = OF_PLAYER.declare("turn_marker", Whole())
NINJAS_DEPLOYED: Key[int] = OF_PLAYER.declare("ninjas_deployed", Whole(), Expiry.TURN)
CLIENTS_DEPLOYED: Key[int] = OF_PLAYER.declare("clients_deployed", Whole(), Expiry.TURN)
MISSIONS_PLAYED: Key[int] = OF_PLAYER.declare("missions_played", Whole(), Expiry.TURN)
JUTSUS_PLAYED: Key[int] = OF_PLAYER.declare("jutsus_played", Whole(), Expiry.TURN)
REWARDS_WON: Key[int] = OF_PLAYER.declare("rewards_won", Whole(), Expiry.TURN)
MULLIGANS: Key[int] = OF_PLAYER.declare("mulligans", Whole())
LOST: Key[bool] = OF_PLAYER.declare("lost", Flag())  # through some text
OWED: Key[Record] = OF_PLAYER.declare("owed", _COUNTS)  # extra and skipped turns and phases that are yet to come
HISTORY: Key[Record] = OF_PLAYER.declare(history.HISTORY, MapOf(Text(), ListOf(Text()), sparse=True), Expiry.TURN)
LAST_HISTORY: Key[Record] = OF_PLAYER.declare(
    history.LAST_HISTORY, MapOf(Text(), ListOf(Text()), sparse=True), Expiry.TURN
)
TRACKS: Key[str] = OF_PLAYER.declare("tracks", Text())

# An object's

IS_INJURED: Key[bool] = OF_OBJECT.declare("injured", Flag(), _LEAVING)
COINS: Key[Record] = OF_OBJECT.declare("coins", _COUNTS, _LEAVING)
TEAM: Key[str] = OF_OBJECT.declare("team", Text(), _LEAVING)
# The Team that an effect took it from: its controller then, and the Ninjas that stood ahead of it and behind it
_FORMER = Fields(
    {"controller": PlayerId(), "ahead": ListOf(Text()), "behind": ListOf(Text())}, required=("controller",)
)
FORMER_TEAM: Key[Record] = OF_OBJECT.declare("former_team", _FORMER, _LEAVING)
ARRIVED: Key[bool] = OF_OBJECT.declare("arrived", Flag(), _LEAVING | Expiry.TURN)
FACE_UP: Key[bool] = OF_OBJECT.declare("face_up", Flag(), _LEAVING)
ATTACHED_TO: Key[str] = OF_OBJECT.declare("attached_to", ObjectId(), _LEAVING)
USED: Key[Record] = OF_OBJECT.declare("used", _COUNTS, _LEAVING | Expiry.TURN)
_TOKEN_FACE = Fields(
    {
        **dict.fromkeys(("names", "characteristics", "attributes", "symbols"), ListOf(Text(), unordered=True)),
        **dict.fromkeys(("combat", "support", "injured_combat", "injured_support", "mental"), _NUMBER),
        **dict.fromkeys(("entrance", "hand_cost"), Whole()),
        **dict.fromkeys(("coin", "has_text"), Flag()),
    },
    required=("names",),
)
TOKEN_FACE: Key[Record] = OF_OBJECT.declare("guise", _TOKEN_FACE, _LEAVING)

# A chain entry's, all of which end with the entry

KEYWORD: Key[str] = OF_ENTRY.declare("keyword", OneOf(("surge",)))
COINS_PAID: Key[int] = OF_ENTRY.declare("coins_paid", Whole())
LAST_COINS: Key[Record] = OF_ENTRY.declare("last_coins", _COUNTS)  # on a source that its cost took out of play
REWORDED: Key[Record] = OF_ENTRY.declare(
    "reworded", Fields({TEXT_OF: ObjectId(), CLAUSE: Whole(1)}, required=(TEXT_OF, CLAUSE))
)
PLAYED_FROM: Key[str] = OF_ENTRY.declare("played_from", OneOf(ZONES))
LEFT_PLAY: Key[Ids] = OF_ENTRY.declare("left_play", ListOf(Text(), unordered=True))

_NUMBER_OR_X = Either((Text(), Whole(-LARGEST_NUMBER)))
_CHAKRA = {"symbols": ListOf(Text()), "generic": Either((Text(), Whole())), "xCount": Whole(1)}
_PRINTED = {
    **dict.fromkeys(("elements", "characteristics", "attributes"), ListOf(Text())),
    **dict.fromkeys(("entranceCost", "handCost"), _NUMBER_OR_X),
    **dict.fromkeys(("healthy", "injured"), MapOf(Text(), _NUMBER_OR_X)),
    "cost": Fields({**_CHAKRA, "alternatives": ListOf(Fields(_CHAKRA))}),
}

SCHEMA = Schema(
    phases=PHASES,
    default_phase="mission",
    zones=ZONES,
    position=OF_POSITION.fields,
    player=OF_PLAYER.fields,
    object=OF_OBJECT.fields,
    entry=OF_ENTRY.fields,
    player_defaults=Record({TURN_MARKER: 0}),
    stack_word="chain",
    most_players=2,
    printed=_PRINTED,
)

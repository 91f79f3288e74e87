"""Every key that a Magic position stores, with its type, its shape in a file and when it expires.

The spellings are the file format. A key that several kinds of record have is named where it first appears.
"""

from .....model.formats.schema import (
    ENTRY_KEYS,
    Either,
    Fields,
    Flag,
    ListOf,
    MapOf,
    ObjectId,
    OneOf,
    PlayerId,
    Text,
    Whole,
)
from .....model.keys import Expiry, Key, Keys
from .....model.records import Record
from . import shapes

ON_POSITION, ON_PLAYER, ON_OBJECT, ON_ENTRY = Keys(), Keys(), Keys(), Keys(ENTRY_KEYS)
_ZONE = Expiry.ZONE_CHANGE
_COMBAT, _TURN = _ZONE | Expiry.COMBAT, _ZONE | Expiry.TURN

# The position's own

RULES: Key[str] = ON_POSITION.declare("rules", OneOf(("current", "classic")))
# Oldest first: temporary effects, and the ids of the permanents whose timestamps could matter.
# An id that is no longer such a permanent is dropped, so that a saved position can be edited.
TIMELINE: Key[tuple[str | Record, ...]] = ON_POSITION.declare("timeline", ListOf(Either((Text(), shapes.EFFECT))))
# Set while a resolving effect lets a player cast a spell.
CASTING_NOW: Key[Record] = ON_POSITION.declare(
    "casting_now",
    Fields(
        {"cards": shapes.WORDS, "alternative": Text(), "price": Text(), "any_mana": Text(), "barred": shapes.WORDS},
        required=("cards",),
    ),
)
WAITING: Key[tuple[Record, ...]] = ON_POSITION.declare("waiting", ListOf(shapes.INSTANCE))
DELAYED: Key[tuple[Record, ...]] = ON_POSITION.declare("delayed", ListOf(shapes.INSTANCE))
REPLACEMENTS: Key[tuple[Record, ...]] = ON_POSITION.declare("replacements", ListOf(shapes.INSTANCE))
PRIORITY_AFTER: Key[str] = ON_POSITION.declare(
    "priority_after", PlayerId()
)  # who acts once the waiting triggers are declared
MONARCH: Key[str] = ON_POSITION.declare("monarch", PlayerId())
INITIATIVE: Key[str] = ON_POSITION.declare("initiative", PlayerId())
# The dungeon cards outside the game. Loading fills them in from the pool, by way of the cards that speak of them.
DUNGEONS: Key[tuple[Record, ...]] = ON_POSITION.declare("dungeons", ListOf(shapes.FACE))
# The turn-based action or decision that is due. While there is one, nobody has priority.
PENDING: Key[str] = ON_POSITION.declare("pending", OneOf(shapes.PENDING_ACTIONS))
IN_CLEANUP: Key[bool] = ON_POSITION.declare("in_cleanup", Flag(), Expiry.STEP)  # priority is given in it (514.3a)
# The first step of each phase that was added to this turn, and last the one with which the usual order resumes.
NEXT_PHASES: Key[tuple[str, ...]] = ON_POSITION.declare(
    "next_phases", ListOf(OneOf(("main1", "begin_combat", "main2", "end"))), Expiry.TURN
)
# Who takes each extra turn, the next first. It is kept only while several players have some in `scheduled`.
EXTRA_TURNS: Key[tuple[str, ...]] = ON_POSITION.declare("extra_turns", ListOf(PlayerId()))
# In an extra turn: the player who took the last regular one.
REGULAR_TURN: Key[str] = ON_POSITION.declare("regular_turn", PlayerId())
TIME_OF_DAY: Key[str] = ON_POSITION.declare("time_of_day", OneOf(("day", "night")))
TURNS_TAKEN: Key[Record] = ON_POSITION.declare("turns_taken", MapOf(PlayerId(), Whole(), sparse=True))
STARTING_LIFE: Key[int] = ON_POSITION.declare("starting_life", Whole(1))  # absent for 20

# A player's

LIFE: Key[int] = ON_PLAYER.declare("life", shapes.INTEGER)
LANDS_PLAYED: Key[int] = ON_PLAYER.declare("lands_played", Whole(), Expiry.TURN)
MANA_POOL: Key[str] = ON_PLAYER.declare("mana_pool", shapes.Mana(), Expiry.STEP)
# Mana that is restricted or snow is kept apart, under the id of the object that made it.
MARKED_MANA: Key[Record] = ON_PLAYER.declare("marked_mana", MapOf(Text(), shapes.Mana(), sparse=True), Expiry.STEP)
COUNTERS: Key[Record] = ON_PLAYER.declare("counters", shapes.COUNTS)
THIS_TURN: Key[Record] = ON_PLAYER.declare("this_turn", shapes.COUNTS, Expiry.TURN)
LAST_TURN: Key[Record] = ON_PLAYER.declare("last_turn", shapes.COUNTS, Expiry.TURN)
CITYS_BLESSING: Key[bool] = ON_PLAYER.declare("citys_blessing", Flag())
SPEED: Key[int] = ON_PLAYER.declare("speed", Whole())
COMMANDER_CASTS: Key[Record] = ON_PLAYER.declare("commander_casts", shapes.COUNTS)
PREVENTS: Key[int] = ON_PLAYER.declare("prevents", Whole(), Expiry.TURN)
DREW_FROM_NOTHING: Key[bool] = ON_PLAYER.declare("drew_from_nothing", Flag())
LOST: Key[bool] = ON_PLAYER.declare("lost", Flag())
SCHEDULED: Key[tuple[str, ...]] = ON_PLAYER.declare(
    "scheduled", shapes.WORDS
)  # in words: an extra turn to take, an untap step to miss
TEMPTATIONS: Key[int] = ON_PLAYER.declare("temptations", Whole())
COMPLETED: Key[tuple[str, ...]] = ON_PLAYER.declare("completed", shapes.WORDS)  # the names of dungeons
# The players whom they attacked in their last turn, and in this one.
LAST_ATTACKED: Key[tuple[str, ...]] = ON_PLAYER.declare("last_attacked", ListOf(PlayerId(), unordered=True))
NOW_ATTACKED: Key[tuple[str, ...]] = ON_PLAYER.declare("now_attacked", ListOf(PlayerId(), unordered=True), Expiry.TURN)
MULLIGANS: Key[int] = ON_PLAYER.declare("mulligans", Whole())
OPENING_HAND: Key[str] = ON_PLAYER.declare("opening_hand", OneOf(("keep", "mulligan")))  # what the player has declared
# The mana in the pool that outlasts the step, by "end_of_turn" or "end_of_combat".
KEPT_MANA: Key[Record] = ON_PLAYER.declare(
    "kept_mana", MapOf(OneOf(("end_of_turn", "end_of_combat")), shapes.Mana(), sparse=True), Expiry.TURN
)
COMMANDER_DAMAGE: Key[Record] = ON_PLAYER.declare("commander_damage", shapes.COUNTS)  # by the commander's id
LEFT_GAME: Key[bool] = ON_PLAYER.declare("left_game", Flag())  # the others play on (800.4)

# An object's

TOKEN: Key[bool] = ON_OBJECT.declare("token", Flag())
COMMANDER: Key[bool] = ON_OBJECT.declare("commander", Flag())
MELDS_INTO: Key[Record] = ON_OBJECT.declare("melds_into", shapes.FACE)
ON_OBJECT.declare(DUNGEONS, ListOf(shapes.FACE))
ROOM: Key[str] = ON_OBJECT.declare("room", Text(), _ZONE)  # where the venture marker is, past the topmost room
MELDED: Key[str] = ON_OBJECT.declare("melded", Text(), _ZONE)  # the mana costs of both its cards
TAPPED: Key[bool] = ON_OBJECT.declare("tapped", Flag(), _ZONE)
SUMMONING_SICK: Key[bool] = ON_OBJECT.declare("summoning_sick", Flag(), _ZONE)
FACE_DOWN: Key[bool] = ON_OBJECT.declare("face_down", Flag(), _ZONE)
DISGUISED: Key[bool] = ON_OBJECT.declare("disguised", Flag(), _ZONE)
MANIFESTED: Key[bool] = ON_OBJECT.declare("manifested", Flag(), _ZONE)
BESTOWED: Key[bool] = ON_OBJECT.declare("bestowed", Flag(), _ZONE)
PROTOTYPED: Key[bool] = ON_OBJECT.declare("prototyped", Flag(), _ZONE)
RENOWNED: Key[bool] = ON_OBJECT.declare("renowned", Flag(), _ZONE)
SOLVED: Key[bool] = ON_OBJECT.declare("solved", Flag(), _ZONE)
HARNESSED: Key[bool] = ON_OBJECT.declare("harnessed", Flag(), _ZONE)
MONSTROUS: Key[bool] = ON_OBJECT.declare("monstrous", Flag(), _ZONE)
SUSPECTED: Key[bool] = ON_OBJECT.declare("suspected", Flag(), _ZONE)
HAS_DEALT_DAMAGE: Key[bool] = ON_OBJECT.declare("has_dealt_damage", Flag(), _ZONE)
# The players in whose last turn it attacked.
ATTACKED_LAST_TURN: Key[tuple[str, ...]] = ON_OBJECT.declare(
    "attacked_last_turn", ListOf(PlayerId(), unordered=True), _ZONE
)
CONVOKED_BY: Key[tuple[str, ...]] = ON_OBJECT.declare("convoked_by", shapes.WORDS, _ZONE)
EXERTED: Key[bool] = ON_OBJECT.declare("exerted", Flag(), _ZONE)
EXERTED_BY: Key[str] = ON_OBJECT.declare("exerted_by", PlayerId(), _ZONE)  # if that is not its controller
ON_OBJECT.declare(COUNTERS, MapOf(Text(), Whole()), _ZONE)
ON_OBJECT.declare(SCHEDULED, shapes.WORDS, _ZONE)
ATTACHED_TO: Key[str] = ON_OBJECT.declare("attached_to", ObjectId(), _ZONE)
PAIRED_WITH: Key[str] = ON_OBJECT.declare("paired_with", ObjectId(), _ZONE)
FACE: Key[str] = ON_OBJECT.declare("face", Text(), _ZONE)
UNLOCKED: Key[tuple[str, ...]] = ON_OBJECT.declare("unlocked", shapes.WORDS, _ZONE)
CHOSEN: Key[Record] = ON_OBJECT.declare("chosen", shapes.CHOICES, _ZONE)
BASE_CONTROLLER: Key[str] = ON_OBJECT.declare("base_controller", PlayerId(), _ZONE)
LEVEL: Key[int] = ON_OBJECT.declare("level", Whole(1), _ZONE)
RECEIPT: Key[Record] = ON_OBJECT.declare("receipt", shapes.RECEIPT, _ZONE)
USED_EVER: Key[Record] = ON_OBJECT.declare("used_ever", shapes.COUNTS, _ZONE)
# Under "from", "alternative" and the names of the optional costs paid.
CAST_WITH: Key[Record] = ON_OBJECT.declare("cast_with", MapOf(Text(), Either((Whole(), Text()))), _ZONE)
ON_OBJECT.declare(WAITING, shapes.OnlyFalse(), _ZONE)
# The player in whose untap step it phases in, or the permanent with which it does (702.26g).
PHASED_OUT: Key[str] = ON_OBJECT.declare("phased_out", Text(), _ZONE)
MAY_RETURN: Key[bool] = ON_OBJECT.declare("may_return", Flag(), _ZONE)  # a commander that has just arrived (903.9a)

LINKS_KNOWN: Key[bool] = ON_OBJECT.declare("links_known", Flag(), _ZONE)  # whatever it has exiled says so
BROUGHT_BY: Key[str] = ON_OBJECT.declare("brought_by", Text(), _ZONE)  # what put it onto the battlefield, if that asks
PREPARED: Key[str] = ON_OBJECT.declare("prepared", ObjectId(), _ZONE)  # the copy of its prepare spell, in exile
MUTATIONS: Key[int] = ON_OBJECT.declare("mutations", Whole(), _ZONE)
# On a card that is part of another permanent, and on one that was when both went to exile.
MERGED_INTO: Key[str] = ON_OBJECT.declare("merged_into", Text(), _ZONE)
PARTED_FROM: Key[str] = ON_OBJECT.declare("parted_from", Text(), _ZONE)
SIDEBOARD: Key[bool] = ON_OBJECT.declare("sideboard", Flag(), _ZONE)  # listed under `command`, but outside the game
CREATED: Key[tuple[str, ...]] = ON_OBJECT.declare("created", shapes.WORDS, _ZONE)  # its tokens, if it asks for them
ADVENTURER: Key[str] = ON_OBJECT.declare("adventurer", PlayerId(), _ZONE)  # who cast the Adventure, if not its owner
# In combat

ATTACKING: Key[str] = ON_OBJECT.declare("attacking", ObjectId(), _COMBAT)
ENTERED_ATTACKING: Key[bool] = ON_OBJECT.declare("entered_attacking", Flag(), _COMBAT)  # so it never attacked (508.4)
BLOCKING: Key[tuple[str, ...]] = ON_OBJECT.declare("blocking", ListOf(ObjectId(), unordered=True), _COMBAT)
BLOCKED: Key[bool] = ON_OBJECT.declare("blocked", Flag(), _COMBAT)
BAND: Key[int] = ON_OBJECT.declare("band", Whole(1), _COMBAT)  # attackers with the same number are a band
DEFENDING: Key[str] = ON_OBJECT.declare("defending", PlayerId(), _COMBAT)  # against an attacker of a permanent (508.5)
STRUCK_FIRST: Key[bool] = ON_OBJECT.declare("struck_first", Flag(), _COMBAT)
ASSIGNED: Key[Record] = ON_OBJECT.declare("assigned", MapOf(ObjectId(), Whole()), _COMBAT)  # damage not yet dealt
ATTACK_DECLARED: Key[bool] = ON_POSITION.declare("attack_declared", Flag(), Expiry.COMBAT)  # with a creature (508.8)
PLAYERS_ATTACKED: Key[tuple[str, ...]] = ON_POSITION.declare(
    "players_attacked", ListOf(PlayerId(), unordered=True), Expiry.COMBAT
)
BLOCKERS_DUE: Key[tuple[str, ...]] = ON_POSITION.declare("blockers_due", ListOf(PlayerId()), Expiry.COMBAT)
# Which of two combat damage steps this is. It is absent when there is only one.
DAMAGE_STEP: Key[str] = ON_POSITION.declare("damage_step", OneOf(("first", "second")), Expiry.COMBAT)

# This turn

DAMAGE: Key[int] = ON_OBJECT.declare("damage", Whole(), _ZONE)  # the cleanup step removes it, unless text says not to
ON_OBJECT.declare(PREVENTS, Whole(), _TURN)
REGENERATES: Key[int] = ON_OBJECT.declare("regenerates", Whole(), _TURN)
DEATHTOUCHED: Key[bool] = ON_OBJECT.declare("deathtouched", Flag(), _TURN)
ENTERED_THIS_TURN: Key[bool] = ON_OBJECT.declare("entered_this_turn", Flag(), _TURN)
ATTACKED_THIS_TURN: Key[bool] = ON_OBJECT.declare("attacked_this_turn", Flag(), _TURN)
EXILED_THIS_TURN: Key[bool] = ON_OBJECT.declare("exiled_this_turn", Flag(), _TURN)
DISCARDED_THIS_TURN: Key[bool] = ON_OBJECT.declare("discarded_this_turn", Flag(), _TURN)
MILLED_THIS_TURN: Key[bool] = ON_OBJECT.declare("milled_this_turn", Flag(), _TURN)
DRAWN_THIS_TURN: Key[bool] = ON_OBJECT.declare("drawn_this_turn", Flag(), _TURN)
# Its place among this turn's events of each kind that a card asks about.
ORDINALS: Key[Record] = ON_OBJECT.declare("ordinals", shapes.COUNTS, _TURN)
# The creatures that it has blocked or been blocked by, kept only while some card asks.
BLOCKS: Key[Record] = ON_OBJECT.declare("blocks", MapOf(Text(), OneOf(shapes.BLOCK_ROLES)), _TURN)
CREWED_BY: Key[tuple[str, ...]] = ON_OBJECT.declare("crewed_by", shapes.WORDS, _TURN)  # or saddled by
UNDERWENT: Key[tuple[str, ...]] = ON_OBJECT.declare("underwent", shapes.WORDS, _TURN)  # what some card asks about
ON_PLAYER.declare(UNDERWENT, shapes.WORDS, Expiry.TURN)
SADDLED: Key[bool] = ON_OBJECT.declare("saddled", Flag(), _TURN)
ECHO_DUE: Key[bool] = ON_OBJECT.declare("echo_due", Flag(), _TURN)
CAME_FROM: Key[str] = ON_OBJECT.declare("came_from", Text(), _TURN)
DAMAGED_BY: Key[tuple[str, ...]] = ON_OBJECT.declare("damaged_by", shapes.WORDS, _TURN)
DAMAGED: Key[tuple[str, ...]] = ON_OBJECT.declare("damaged", shapes.WORDS, _TURN)
# By ability number, "loyalty", "permission" or "alternative".
USED_THIS_TURN: Key[Record] = ON_OBJECT.declare("used_this_turn", shapes.COUNTS, _TURN)
TIMES_RESOLVED: Key[Record] = ON_OBJECT.declare("times_resolved", shapes.COUNTS, _TURN)
TIMES_TRIGGERED: Key[Record] = ON_OBJECT.declare("times_triggered", shapes.COUNTS, _TURN)

# In exile or a graveyard

EXILED_BY: Key[str] = ON_OBJECT.declare(
    "exiled_by", OneOf(("adventure", "foretell", "madness", "plot", "rebound", "suspend", "warp")), _ZONE
)
HIDDEN: Key[bool] = ON_OBJECT.declare("hidden", Flag(), _ZONE)  # face down in exile
EXILED_UNTIL: Key[str] = ON_OBJECT.declare("exiled_until", Text(), _ZONE)  # whose leaving brings it back
EXILED_WITH: Key[str] = ON_OBJECT.declare("exiled_with", Text(), _ZONE)  # the object whose ability exiled it
RETURNS_TO: Key[str] = ON_OBJECT.declare("returns_to", OneOf(("hand", "graveyard")), _ZONE)  # if not the battlefield
WAS_EXILED_WITH: Key[str] = ON_OBJECT.declare("was_exiled_with", Text(), _ZONE)  # the same, once that has left
PLAYABLE: Key[tuple[Record, ...]] = ON_OBJECT.declare("playable", ListOf(shapes.GRANT), _ZONE)
GRANTED_PLAY: Key[bool] = ON_OBJECT.declare("granted_play", Flag(), _ZONE)  # it has `playable`

# A stack entry's

LAST_KNOWN: Key[Record] = ON_ENTRY.declare("last_known", shapes.SNAPSHOT)
TRIGGER: Key[Record] = ON_ENTRY.declare("trigger", shapes.INSTANCE)
CAST_FROM: Key[str] = ON_ENTRY.declare("cast_from", Text())
ABILITY_TEXT: Key[str] = ON_ENTRY.declare("ability_text", Text())
THEN_EXILED: Key[bool] = ON_ENTRY.declare("then_exiled", Flag())
ENTERS_WITH: Key[str] = ON_ENTRY.declare("enters_with", Text())  # a kind of counter
# The counters, and "tapped", with which effects have said that it will enter.
WILL_ENTER: Key[Record] = ON_ENTRY.declare("will_enter", shapes.COUNTS)

SPLICED: Key[tuple[str, ...]] = ON_ENTRY.declare("spliced", ListOf(Text()))  # the text of each card that could be
AS_CAST: Key[tuple[int, ...]] = ON_ENTRY.declare("as_cast", ListOf(shapes.INTEGER))  # what its text measured then
ON_OBJECT.declare(AS_CAST, ListOf(shapes.INTEGER), _ZONE)
EPIC_COPY: Key[bool] = ON_ENTRY.declare("epic_copy", Flag())  # a copy that epic made, which lacks epic
SOURCE_TURNED: Key[bool] = ON_ENTRY.declare("source_turned", Flag())  # its source has since transformed (701.27f)
ON_ENTRY.declare(ORDINALS, shapes.COUNTS)
ON_ENTRY.declare(TOKEN, Flag())
ON_ENTRY.declare(MELDS_INTO, shapes.FACE)
ON_ENTRY.declare(DUNGEONS, ListOf(shapes.FACE))
ON_ENTRY.declare(CONVOKED_BY, shapes.WORDS)
ON_ENTRY.declare(COMMANDER, Flag())
ON_ENTRY.declare(RECEIPT, shapes.RECEIPT)
ON_ENTRY.declare(WAITING, shapes.OnlyFalse())

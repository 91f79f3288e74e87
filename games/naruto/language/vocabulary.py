"""The game's fixed words, and the one spelling under which names are compared."""

import re

from ....model.pool import fold
from ....model.position import STACK

PHASES = ("start", "mission", "organization", "attack", "block", "eoj", "showdown", "end")
ZONES = ("hand", "village", "battlefield", "chakra", "discard", "deck", "rewards", "reinforcements", "removed")
EVERYWHERE = (*ZONES, STACK)
PLAY_AREAS = ("village", "battlefield")
SYMBOLS = ("earth", "fire", "lightning", "void", "water", "wind")
REWARDS_TO_WIN = 10
OPENING_HAND = HAND_LIMIT = 6
MOST_MULLIGANS = 2
TEAM_SIZE = MOST_TEAMS = 3
OUTSTANDING = 5  # the margin of an Outstanding Victory, and the Power that wins two Battle Rewards
SUCCESSIONS = ("growth", "platoon", "squad")  # the ways into play that take the place of other Ninjas
LABELS = ("sacrifice", "expert", "combination")  # keywords that head a line of text
GROWTH_COIN = "Growth"
DURATION_COIN = "Permanent"
SUBJECT = "subject of the event"  # the name under which a trigger or a replacement knows what it is about
CAUSE, CAUSE_USER = "cause of the event", "user of its cause"  # and the play that brought it about
OPPONENTS_MOVES = "cards that the opponent moved"
SINGLED_OUT = "cards that this card selected"
ITS_TEAM, ITS_RIVALS = "Team that it left", "Ninjas that it was Battling"  # of a Ninja whose leaving fired a trigger
STATE_HOLDS = "is checked"  # the event of a trigger that waits for a state
SET_ASIDE = "cards that this card removed"
LEAVING_EVENTS = {
    "leaves play",
    "is discarded",
    "is discarded by damage",
    "is discarded in the showdown",
    "is discarded by damage in the showdown",
    "leaves play in the showdown",
    "is grown from",
    *(f"leaves play for {zone}" for zone in ZONES),
    "is sacrificed",
}
SIZED_EVENTS = ("receives damage", "wins rewards", "draws")  # each happens to one object, in some amount
# What happens to every Ninja of a Team at once
SENDING_EVENTS = ("attacks", "blocks", "is opposed", "is blocked", "is unopposed")
RESULT_EVENTS = (
    "wins a victory",
    "wins an outstanding victory",
    "is defeated",
    "is defeated completely",
    "draws in battle",
    "wins rewards in battle",
    "wins normal rewards in battle",
    "wins outstanding rewards in battle",
    "wins a mental power battle",
    "fights a mental power battle",
    "gives damage in battle",
)
TEAM_EVENTS = frozenset((*SENDING_EVENTS, *RESULT_EVENTS))
PERIODS = ("turn", "mission phase", "organization phase", "battle phase", "exchange of jutsu", "showdown", "end phase")

# Text that gives one of these often does not say that it is a Combat Attribute. Sand, Mist and Sound are villages too.
ATTRIBUTES = frozenset(
    {
        *("ninjutsu", "genjutsu", "taijutsu", "weapon", "manipulation", "medicine", "mind", "shadow", "food", "oil"),
        *("fang", "insect", "flame", "bomb", "tree", "brush", "bone", "ice", "curse", "crystal", "lava", "iron"),
    }
)
RANKS = {
    "ninja academy student": 0,
    "genin": 1,
    "chunin": 2,
    "special jonin": 3,
    "anbu": 3,
    "jonin": 4,
    "satoosa": 5,
    "sannin": 5,
}

AREA_NAMES = {
    "hand": "hand",
    "village": "Village",
    "battlefield": "Battlefield",
    "chakra": "Chakra area",
    "discard": "Discard Pile",
    "deck": "Deck",
    "rewards": "Battle Reward area",
    "reinforcements": "Reinforcement Deck",
    "removed": "removed-from-game area",
    "stack": "chain",
    "player": "players' seats",
}
PHASE_NAMES = {"mission": "the Mission Phase", "eoj": "the Exchange of Jutsu"}

THIS_TURN = "this turn"
NEXT_TURN = "the next turn"
BOTH_TURNS = "this turn and the next"
FOR_GOOD = "its stay in play"
NEXT_TIME = "this turn, once"
NEXT_TWO_TURNS = "the next two turns"
OWN_NEXT_TURN = "its controller's next turn"
UNTIL_OWN_TURN = "the time until its controller's next turn"
THROUGH_OWN_TURN = "the time until its controller's next turn ends"
TURN_AFTER_NEXT = "the turn after the next"
THREE_TURNS = "this turn and the next two"
OPPONENT_NEXT_TURN = "the opponent's next turn"
THROUGH_OPPONENT_TURN = "the time until the opponent's next turn ends"
ADDITIONAL_TURN = "the additional turn"
NOT_YET = (NEXT_TURN, NEXT_TWO_TURNS, OWN_NEXT_TURN, TURN_AFTER_NEXT, ADDITIONAL_TURN)
DURATIONS = (THIS_TURN, BOTH_TURNS, FOR_GOOD, NEXT_TIME, UNTIL_OWN_TURN, THROUGH_OWN_TURN, *NOT_YET, THREE_TURNS)

CITATIONS = {
    "source": "Bandai ruling, step 1",
    "user": "Bandai ruling, step 2",
    "modes": "Bandai ruling, step 3",
    "alternative": "Bandai ruling, step 4",
    "x": "Bandai ruling, steps 5 and 7",
    "targets": "Bandai ruling, step 6",
    "distribution": "Bandai ruling, step 8",
    "cost": "Bandai ruling, steps 9 and 10",
    "target.targetable": "Bandai ruling, check 1.1",
    "target.matches": "Bandai ruling, check 1.2",
    "target.stayed": "Bandai ruling, check 1.3",
}

_POSSESSIVE = re.compile(r"'s\b|(?<=s)'")  # the tokenizer drops these, inside names too
_EARLY_WORDS = {
    "illusion": "genjutsu",
    "kung fu": "taijutsu",
    "village leader": "satoosa",
    "ninja dogs": "ninja dog",
    "ninja toads": "ninja toad",
    "four sound ninjas": "four sound ninja",
}
_ORDINALS = {"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th", "sixth": "6th"}


def canonical(name: str) -> str:
    """Return the form of a name, characteristic or attribute that early and late sets have in common."""
    words = _POSSESSIVE.sub("", fold(name)).strip(" .,").removeprefix("the ").split()
    plain = " ".join(_ORDINALS.get(word, word) for word in words)
    return _EARLY_WORDS.get(plain, plain)


def name_tags(name: str) -> tuple[str, ...]:
    """Return the tags that a name in some text may mean. Some put the family name first, or add a hyphen."""
    words = name.split(" ")
    spellings = name, name.replace("-", " "), " ".join(words[::-1] if len(words) == 2 else words)
    return tuple(f"name:{spelling}" for spelling in dict.fromkeys(spellings))


EXTRA_TURN, EXTRA_BATTLE_PHASE = "extra turn", "extra battle phase"

"""Players who are named by their seats, their standing, or what they chose to do."""

from ......model.amounts import Number, Stat
from ......model.conditions import Compare, Condition, Exists, Negation, Where
from ......model.context import Context
from ......model.filters import Bound, Candidate, Filter, Named, Not, Opponents, You, all_of
from ....effects.choices.players import FOES, FRIENDS, ChooseSides
from ....events.ring import RING_BEARER
from ....language.nouns import PLAYERS, Description, Pronoun
from ....state.abilities.trigger_conditions import SUBJECT, OnEvent
from ....state.objects.designations import MAX_SPEED
from ....state.objects.measures import Greatest
from ....state.objects.queries import Fits
from ....state.objects.seats import Neighbour, TheOnly
from ....state.schema.keys import TEMPTATIONS, TIMELINE
from ...grammar import GRAMMAR
from .conditions import Predicate
from .descriptions import Term

_MOST_LIFE = "with the {most | highest | least | lowest} life [total]"


def _with_extreme_life(word: str, among: Filter = PLAYERS) -> Filter:
    mark = Stat("life", among, "greatest" if word in ("most", "highest") else "least")
    return all_of(among, Where(Compare(Stat("life", Candidate()), "=", mark)))


def _one_player(kind: Description) -> Filter | None:
    return kind.filter if kind.zone == "player" and not (kind.plural or kind.bare or kind.other) else None


GRAMMAR.add("simple_reference", "the (player | opponent) to <possessor> {left | right}", Neighbour)
GRAMMAR.add("simple_reference", f"the player {_MOST_LIFE}", lambda word: TheOnly(_with_extreme_life(word)))


@GRAMMAR.rule("simple_reference", "the player who <predicate>")
def _the_foremost(said: Predicate) -> Filter | None:
    condition = said(Candidate())
    is_foremost = isinstance(condition, Compare) and isinstance(condition.right, Greatest)
    return TheOnly(all_of(PLAYERS, Where(condition))) if is_foremost else None


GRAMMAR.add("someone", "(a | an) <anyone>", _one_player)
GRAMMAR.add(
    "someone", f"an opponent {_MOST_LIFE} among your opponents", lambda word: _with_extreme_life(word, Opponents())
)
GRAMMAR.table("someone", {"another player": all_of(PLAYERS, Not(You()))})
GRAMMAR.add(
    "some_player",
    "one of <here> their opponents",
    lambda at: all_of(PLAYERS, Not(Pronoun(at, "player", None))),
)
GRAMMAR.table("some_player", {"a player other than you": all_of(PLAYERS, Not(You()))})
GRAMMAR.table("player_quality", {"who didn't": Bound("others"), "who did": Bound("doers")})
GRAMMAR.table("player", {"players dealt damage this way": all_of(Bound("dealt damage"), PLAYERS)})

GRAMMAR.add("predicate", "(have | has) max speed", lambda: lambda who: _at_max_speed(who))
GRAMMAR.add("predicate", "(don't | doesn't) have max speed", lambda: lambda who: Negation(_at_max_speed(who)))


def _at_max_speed(who: Filter) -> Condition:
    return Compare(Stat("speed", who), ">=", Number(MAX_SPEED))


GRAMMAR.add("predicate", "is your opponent", lambda: lambda who: Fits(who, Opponents()))


# The Ring


class RingBearer(Filter, frozen=True):
    anyones: bool = False

    def select(self, context: Context, within: int) -> int:
        # The timeline is read, and not the tag, since a static ability may ask before the layers give that.
        board = context.board
        players = board.roster.players if self.anyones else (board.roster.ids[context.controller],)
        marks = [(RING_BEARER + player,) for player in players]
        effects = [item for item in board.state.get(TIMELINE, ()) if not isinstance(item, str)]
        ids = [id for item in effects if item.get("restrictions") in marks for id in item["objects"]]
        return within & board.roster.mask(tuple(ids))

    def __str__(self) -> str:
        return "a Ring-bearer" if self.anyones else "your Ring-bearer"


for _symbol in ("object", "kind"):
    GRAMMAR.add(_symbol, "your ring-bearer", RingBearer)
GRAMMAR.add(
    "statement",
    "the ring has tempted you <how_much> times this game",
    lambda how: Compare(Stat(TEMPTATIONS, You()), *how),
)


GRAMMAR.add("simple_reference", "the {controllers | owners} of <object>", lambda word, of: Named(word[:-1], of))
GRAMMAR.table("doers", {"each player on your team": You()})


GRAMMAR.table("player_quality", {"who discarded their hand this way": Bound("doers")})


GRAMMAR.add("noun", "{ring-bearer | ring-bearers}", lambda word: Term(RingBearer(True), "creature", word.endswith("s")))
GRAMMAR.add(
    "event",
    "you choose (a | an) <description> as your ring-bearer",
    lambda kind: OnEvent("tempt", kind.filter, You(), nouns=kind.nouns),
)
GRAMMAR.add(
    "statement",
    "you chose a creature [other than <object>] as your ring-bearer",
    lambda other: Exists(all_of(Bound(SUBJECT), other and Not(other))),
)


# Friend or foe

GRAMMAR.table("effect", {"for each player , choose friend or foe": ChooseSides()})
GRAMMAR.table("noun", {"friend": Term(FRIENDS, "player"), "foe": Term(FOES, "player")})

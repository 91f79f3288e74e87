"""A move as an event: active or passive, with its origin, its destination and its cause in any order."""

from msgspec.structs import replace

from ......model.amounts import ONE, Amount
from ......model.filters import Belonging, Filter, Named, Tagged, all_of
from ......model.position import STACK
from ....language.filters import BATTLEFIELD, IN_PLAY, NINJA, THIS, Called, CausedBy, area
from ....language.occasions import Several
from ....language.vocabulary import PLAY_AREAS, ZONES
from ...binding.placeholders import Event, It, anywhere, has, replaced, theirs
from ...grammar import grammar
from .areas import PLAY, Movement, as_event, entering_from, is_of_play
from .events import is_a_cause, narrowed

_ANYWHERE = (PLAY, *(zone for zone in ZONES if zone not in PLAY_AREAS), STACK)
Agent = tuple[Filter | None, Filter | None]  # a player, or else the test for some plays
Areas = tuple[tuple[str, ...], Filter | None]  # some areas, and what else that says of a card in them


def _areas(players: Filter | None, zones: tuple[str, ...]) -> Areas | None:
    side = Belonging("controller", players) if players and not isinstance(players, Named) else None
    if "village" not in zones:
        return zones, side
    return ((PLAY,), all_of(area("village"), side)) if zones == ("village",) else None


def _may_be_a_ninja(plays: Filter) -> bool:
    """What a Ninja does may be its effect, its Jutsu or its battle."""
    parts = getattr(plays, "parts", (plays,))
    return NINJA in parts or (has(plays, Called) and not has(plays, Tagged))


def _either(one: Areas, other: Areas) -> Areas | None:
    return (one[0] + other[0], one[1] or other[1]) if other[1] in (None, one[1]) or one == ((PLAY,), None) else None


grammar.add("areas", "[<whose> | a | any | the] <zones>", _areas)
grammar.add("areas", "<areas> (or | and/or | ,) [from | to] <areas>", _either)
grammar.table("areas", {"play": ((PLAY,), None), "the battlefield": ((PLAY,), BATTLEFIELD)})
grammar.add(
    "areas",
    "(<whose> | a | the) village (or | and | and/or) [the | your] battlefield",
    lambda players: ((PLAY,), players and Belonging("controller", players)),
)
grammar.same("origin", "(from | out of) <areas>")
grammar.add("origin", "from the top of (<whose> | a | the) deck", lambda players: _areas(players, ("deck",)))
grammar.table("origin", {"from (anywhere | any area)": (_ANYWHERE, None)})
grammar.add(
    "origin",
    "from (anywhere | any area | a area) (other than | except | but | besides) [from] <areas>",
    lambda areas: (tuple(zone for zone in _ANYWHERE if zone not in areas[0]), None),
)

grammar.table("move_deed", {"move | send | return | put | place | add | shuffle": (), "discard": ("discard",)})
grammar.table(
    "being_moved",
    {
        "(is (moved | sent | returned | put | placed | added | shuffled) | go | return) [back]": (),
        "is discarded": ("discard",),
        "is removed from [the] game": ("removed",),
    },
)


def _owned(move: Movement, test: Filter | None) -> Filter | None:
    return all_of(move.test, theirs(test, move.doer) if move.doer else test) if test else move.test


@grammar.rule("movement", "<movement> <origin>")
def leaving(move: Movement, origin: Areas) -> Movement | None:
    return None if move.origins else move._replace(origins=origin[0], test=_owned(move, origin[1]))


grammar.table(
    "movement",
    {"this (ninja | (client | mission) [card]) is discarded": Movement(all_of(THIS, IN_PLAY), ends=("discard",))},
)
grammar.add("movement", "<some> <being_moved>", lambda cards, ends: Movement(cards, ends=ends))
grammar.add(
    "movement",
    "<some> (is (removed | taken) <origin> | leave <areas>)",
    lambda cards, one, other: leaving(Movement(cards), one or other),
)
grammar.add("agent", "<somebody>", lambda players: (players, None))
grammar.add(
    "agent",
    "<plays>",
    lambda plays: (None, CausedBy(plays)) if is_a_cause(plays) and not _may_be_a_ninja(plays) else None,
)
grammar.table("agent", {"this (ninja | card | mission | client) effect": (None, CausedBy(THIS))})
grammar.table("acted_on", {"this ninja": all_of(THIS, IN_PLAY)})
grammar.same("acted_on", "<some>", "any of <group>")


@grammar.rule("movement", "<agent> <move_deed> <acted_on>")
def moves(agent: Agent, ends: tuple[str, ...], cards: Filter) -> Movement | None:
    players, cause = agent
    return Movement(theirs(cards, players) if players else cards, (), ends, cause, players)


grammar.add(
    "movement",
    "<agent> remove <acted_on> (from [the] {game} | <origin>)",
    lambda agent, cards, game, origin: (
        (move := moves(agent, ("removed",) if game else (), cards)) and (move if game else leaving(move, origin))
    ),
)


@grammar.rule("movement", "<movement> (to | in | into | on) [the {bottom} of] <areas>")
def arriving(move: Movement, bottom: str | None, end: Areas) -> Movement | None:
    if PLAY in end[0] or move.ends not in ((), end[0]) or (bottom and end[0] != ("deck",)):
        return None
    if end[0] == ("rewards",) and end[1] and (is_of_play(move.cards) or PLAY in move.origins):
        return None  # whose Battle Reward it becomes is not known until it has left
    # A card goes to its owner's area, whoever controlled it.
    gone = end[1] and (is_of_play(move.cards) or PLAY in move.origins)
    side = replace(end[1], relation="owner") if gone and isinstance(end[1], Belonging) else end[1]
    return move._replace(ends=end[0], test=_owned(move, side), bottom=bool(bottom))


grammar.add(
    "movement",
    "<movement> <due_to> <plays>",
    lambda move, _, plays: move._replace(test=all_of(move.test, CausedBy(plays))) if is_a_cause(plays) else None,
    fallback=True,
)
grammar.add("event", "<movement>", as_event)


@grammar.rule("event", "<event> <origin>")
def enters_from(event: Event, origin: Areas) -> Event | None:
    """Whose area it was is known only as whose card it is."""
    entered = entering_from(event, tuple(zone for zone in origin[0] if zone != PLAY))
    if entered is None or not entered.events or (origin[1] and has(origin[1], It)):
        return None
    return narrowed(entered, replace(origin[1], relation="owner")) if isinstance(origin[1], Belonging) else entered


grammar.add(
    "movement",
    "<figure> or more [of] <group> <being_moved>",
    lambda least, cards, ends: None if least == ONE else Movement(cards, ends=ends, least=least),
)


@grammar.rule("movement", "<agent> <move_deed> <figure> or more [of] <group>")
def moves_several(agent: Agent, ends: tuple[str, ...], least: Amount, cards: Filter) -> Movement | None:
    move = None if least == ONE else moves(agent, ends, cards)
    return move and move._replace(least=least)


grammar.add(
    "event",
    "<event> (at once | at a time | at the same time | on a single occasion)",
    lambda event: replaced(event, Several, lambda one: replace(one, stated=True)) if has(event, Several) else None,
)


@grammar.rule("event", "<movement> [back] (to | in | into) (play | (<whose> | the) village)")
def enters(move: Movement, players: Filter | None) -> Event | None:
    if move.ends or move.least or not move.origins or isinstance(players, Named | It):
        return None
    test = replaced(
        move.test,
        Belonging,
        lambda one: replace(one, relation="owner") if one in getattr(move.test, "parts", (move.test,)) else one,
    )
    side = players or move.doer
    cards = all_of(anywhere(move.cards), test, side and Belonging("controller", side))
    return entering_from(Event(("is put in play",), cards), move.origins)

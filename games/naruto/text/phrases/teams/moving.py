"""Instructions that organize Teams, or move Ninjas among them and within them."""

from typing import cast

from ......model.amounts import Number
from ......model.conditions import Where
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import Belonging, Filter, Named, Not, This, User, all_of, any_of
from ....effects.cards import JoinTeam, Move
from ....effects.choosing import Pick, PickTeam
from ....effects.flow import in_order
from ....effects.ninjas import ChangeHead, Organize, StandBy, SwapPlaces
from ....effects.teams import FormTeam, Rearrange, Rejoin
from ....language.battles import ORGANIZE, Sending
from ....language.filters import ACTOR, OPPONENT, PLAYERS, THIS, USER, YOU, YOURS, TeamOf, area
from ...binding.placeholders import (
    Continuous,
    DefaultArea,
    Delayed,
    Event,
    It,
    Mention,
    TheTarget,
    described,
    has,
    swapped,
    zone_of,
)
from ...grammar import grammar
from ..standing.prohibitions import protected_from
from ..templates import HOLE, filled
from ..things.nouns import NINJAS
from ..things.numbers import Bound
from .naming import BACK, HEAD
from .organizing import Shape

# Organizing by an effect

grammar.table("organize", {"[re] organize | reorganize | re-organize | regroup": True})
grammar.add("action", "<organize> [new] team [again]", lambda _: Organize())
grammar.add(
    "action", "<organize> [all [of]] (your | their) (team | ninja) [into new team | again]", lambda _: Organize()
)


@grammar.rule("action", "<organize> <objects> [(into | in) [new] team] [again]")
def organize(_: bool, ninjas: Filter) -> Effect | None:
    """In "organize Teams with 2 Ninjas", the words describe the Teams that are to come of it."""
    return None if has(ninjas, Where) or (has(ninjas, TeamOf) and has(ninjas, DefaultArea)) else Organize(ninjas)


@grammar.rule(
    "action",
    "<organize> (your | their) (team | ninja) (into <shape> | so that (each | every) team have <team_size> ninja)",
)
def organize_small(_: bool, shape: Shape | None, bound: Bound | None) -> Effect | None:
    (comparison, size), kind = shape or (cast(Bound, bound), None)
    return Organize(most=size.value) if comparison == "<=" and isinstance(size, Number) and not kind else None


_ALL_STANDING_BY = all_of(NINJAS, area("village", ACTOR))
grammar.table(
    "singly",
    {"(into team of | until there is only | so that there is only) 1 [ninja] [each | (in each | per) team]": True},
)
grammar.add("action", "<organize> (your | their) (team | ninja) <singly>", lambda *_: StandBy(_ALL_STANDING_BY))
grammar.add("action", "(break up | disband | split [up]) <objects> [<singly>]", lambda ninjas, _: StandBy(ninjas))
grammar.table(
    "predicate",
    {"is (disbanded | broken up)": StandBy(HOLE), "(is | must be) removed from (its | their) team": StandBy(HOLE)},
)
grammar.add(
    "action", "(form | make | organize | create) a [new] team (with | of | from | using) [only] <objects>", FormTeam
)
grammar.add("action", "(organize | put | move | place) <objects> (in | into) (a new | 1 | a single) team", FormTeam)
grammar.table("predicate", {"(form | become) a new team": FormTeam(HOLE)})

# Going home, and going back

grammar.table(
    "predicate",
    {
        "become [a] standby team | (return | is returned | go back) to (its | their) [controller "
        "| owner] village [as a team]": StandBy(HOLE, together=True),
    },
)
grammar.table(
    "former_place",
    {
        "[back] to (its | their | the) (original | former | previous) team": Rejoin(HOLE),
        "[back] to the team (it | they) (was in | came from)": Rejoin(HOLE),
        "[back] to (its | their | the) (original | former | previous) (position [in (its | their "
        "| the) [original] team]"
        " | team (and | in) [its | their | the] [original | same] position)": Rejoin(HOLE, places=True),
    },
)
grammar.same("destination", "<former_place>")
grammar.same("predicate", "(return | go) <former_place>")

# Places in a Team


def _in_places(*both: Filter) -> bool:
    """Say whether some words are plainly about two Ninjas in play, or two Teams, and not about control of them."""
    elsewhere = any(zone_of(one) not in ("", "play", "village") for one in both) or {YOU, OPPONENT} <= {*walk(both)}
    whole = any(isinstance(described(one), TeamOf) for one in both)
    return not elsewhere and (whole or not {HEAD, BACK, area("village")}.isdisjoint(walk(both)))


grammar.table(
    "predicate",
    {"become the head ninja [(of | in) (its | their | the | that) team]": JoinTeam(HOLE, TeamOf(HOLE), "head")},
)
grammar.add(
    "predicate",
    "become (a | the) {head | back} ninja (of | in) <team>",
    lambda place, team: JoinTeam(HOLE, team, place),
)
grammar.add("predicate", "join <team> [<position>]", lambda team, place: JoinTeam(HOLE, team, place or "any"))
grammar.add(
    "action",
    "make <objects> (a | the) {head | back} ninja (of | in) <team>",
    lambda ninjas, place, team: JoinTeam(ninjas, team, place),
)
grammar.add(
    "action", "make <objects> the head ninja", lambda ninja: filled(JoinTeam(HOLE, TeamOf(HOLE), "head"), ninja)
)
grammar.add(
    "action",
    "(add <objects> to | have <objects> join) <team> [<position>]",
    lambda one, other, team, place: JoinTeam(one or other, team, place or "any"),
)
grammar.add("action", "change the head ninja (of | in) <objects>", ChangeHead)
grammar.add(
    "action",
    "(designate (a | the) [new] | (choose | select) (a | the) new) head ninja (of | in | for) <objects>",
    lambda teams: Rearrange(teams, heads=True),
)
grammar.add(
    "action",
    "((rearrange | reorder) [the (position | order) of] | reorganize the position of | change the order of "
    "| choose new position for) <objects> [[in] any (way | order) you like]",
    Rearrange,
)
grammar.add(
    "action",
    "(switch | exchange | swap | change) <owner> (position | place) with [that of] <objects>",
    lambda one, other: SwapPlaces(any_of(Mention(one), other)),
)
grammar.add(
    "predicate",
    "(switch | exchange | swap | change | trade) (position | place) with <objects>",
    lambda other: SwapPlaces(any_of(HOLE, other)),
)


grammar.add(
    "action",
    "(switch | swap | exchange) <objects> (with | and) <objects>",
    lambda one, other: SwapPlaces(any_of(one, other)) if _in_places(one, other) else None,
)


grammar.table("predicate", {"(switch | exchange | swap | trade) (team | position | place)": SwapPlaces(HOLE)})
grammar.add("action", "(choose | decide) the (position | order) of <objects>", Rearrange)
grammar.add(
    "destination",
    "(to | into | in) the {head | back} position (of | in) <team>",
    lambda place, team: JoinTeam(HOLE, team, place),
)
grammar.add(
    "destination",
    "<destination> as a standby ninja",
    lambda to: to if any(isinstance(node, Move) and node.zone == "village" for node in walk(to)) else None,
)
grammar.add(
    "action",
    "<organize> <objects> (in | into) <team>",
    lambda _, ninjas, team: JoinTeam(ninjas, team) if has(team, Belonging, TeamOf) and not has(ninjas, Pick) else None,
)
grammar.add(
    "action",
    "(designate | choose | select) a new head ninja",
    lambda: JoinTeam(Pick(all_of(NINJAS, TeamOf(It()), Not(It()))), TeamOf(It()), "head"),
)
grammar.add(
    "action",
    "<action> [,] even if (that | the | its) team [already] have 3 [or more] ninja",
    lambda joining: joining if has(joining, JoinTeam) else None,
)
grammar.add(
    "clause",
    "<action> until the end of (the | this) {turn | showdown | battle phase}",
    lambda joining, period: (
        in_order(joining, Delayed(Event((f"ends a {period}",), PLAYERS), Rejoin(described(joining.objects))))
        if isinstance(joining, JoinTeam)
        and described(joining.objects) in (THIS, USER, TheTarget(), TheTarget(1), TheTarget(2))
        else None
    ),
)
grammar.add(
    "claim",
    "([the] position of <some> | <owner> position [in (its | their | the) team]) cannot be (changed "
    "| switched) [by <plays>]",
    lambda one, other, plays: _held_in_place(one or other, plays),
)
grammar.table(
    "prohibited",
    {
        "be [organized | included | placed] (in | into) the same team": Continuous(
            Sending(HOLE, "cannot", (ORGANIZE,), "with", HOLE)
        )
    },
)
grammar.table("player_verb", {"(organize | reorganize) [their | your] team": ("organizes",)})


def _held_in_place(ninjas: Filter, plays: Filter | None) -> Effect:
    """Where the Ninjas are anybody's, each has an opponent of its own."""
    ban = protected_from(("repositioned",), plays)
    if OPPONENT not in walk(plays) or has(ninjas, Belonging, TeamOf, This, User, TheTarget, It):
        return filled(ban, ninjas)
    theirs = filled(swapped(ban, OPPONENT, YOU), all_of(ninjas, Belonging("controller", OPPONENT)))
    return in_order(filled(ban, all_of(ninjas, YOURS)), theirs)


grammar.table(
    "event_verb",
    {
        "is (moved | changed | sent) to standby [status] | is (made | changed (to | into)) a standby ninja": (
            "stands by",
        )
    },
)
grammar.table("position", {"in any order": "any"})


grammar.add(
    "destination",
    "(to | into | in) (another | a different) team [<position>]",
    lambda place: JoinTeam(
        HOLE,
        PickTeam(all_of(NINJAS, Belonging("controller", Named("controller", HOLE)), Not(TeamOf(HOLE)))),
        place or "any",
    ),
)
grammar.add(
    "destination",
    "(to | into | in) another [1] of <teams> [<position>]",
    lambda teams, place: JoinTeam(HOLE, PickTeam(all_of(teams, Not(TeamOf(HOLE)))), place or "any"),
    preferred=True,
)
grammar.table(
    "predicate", {"is removed from the (battlefield | battle) [and returned to (its | their) village]": StandBy(HOLE)}
)


grammar.table("participle", {"moved to (another | a different) position": "repositioned"})


grammar.table("swap", {"switch | exchange | swap | change": True})
grammar.add(
    "action",
    "<swap> the position of the head ninja (and | with) (1 | a) [of the] back ninja ((of | in) <team> "
    "| (battling against | opposing) <reference>)",
    lambda _, team, ninja: ChangeHead(team or TeamOf(ninja, opposing=True)),
    preferred=True,
)
grammar.add(
    "action",
    "<swap> the position of <reference> and the head ninja (of | in) its team",
    lambda _, ninja: SwapPlaces(any_of(Mention(ninja), all_of(TeamOf(ninja), HEAD))),
    preferred=True,
)

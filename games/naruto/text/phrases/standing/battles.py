"""Rules for organizing Teams, sending them out and the Showdown."""

from ......model.amounts import ZERO, Amount, Number
from ......model.effects import Effect
from ......model.filters import ANYTHING, Belonging, Filter, Not, Tagged, all_of, any_of
from ....effects.choosing import Pick, PickTeam
from ....language.battles import (
    ATTACK,
    BATTLE,
    BE_BLOCKED,
    BLOCK,
    ORGANIZE,
    Contribution,
    ExtraDamage,
    FixedTeams,
    NoDamage,
    Sending,
    TeamLimit,
    TeamPowerChange,
    TeamSize,
)
from ....language.filters import PLAYERS
from ....language.tags import PLACE_BACK, PLACE_HEAD
from ...binding.placeholders import Continuous, NewTarget, TheTarget, described, has, theirs
from ...grammar import grammar
from ..templates import HOLE, all_about_battles, filled, lasting, mark
from ..things.nouns import NINJAS
from ..things.numbers import times
from ..things.references import counts

Manner = tuple[str, Filter]


def _ninjas_of(players: Filter, ninjas: Filter) -> Filter:
    return all_of(ninjas, None if players == PLAYERS else Belonging("controller", players))


# Organizing and sending out

grammar.table("battle_verb", {"attack": (ATTACK,), "block": (BLOCK,), "battle": BATTLE})
grammar.same("sending", "[be sent [out] to] <battle_verb>")
grammar.table(
    "sending",
    {"be [organized | included | placed] (in | into) [a] team": (ORGANIZE,), "be (blocked | opposed)": (BE_BLOCKED,)},
)
grammar.table(
    "manner",
    {
        "by itself | alone | by themselves": ("alone", ANYTHING),
        "as (a | the) head ninja": ("head", ANYTHING),
        "as a back ninja": ("back", ANYTHING),
    },
)
grammar.add(
    "manner", "(with | in the same team as | in a team with) <some> [in the same team]", lambda mates: ("with", mates)
)
grammar.add("manner", "(by | against) <some>", lambda rivals: ("against", rivals))
grammar.add("manner", "<some>", lambda rivals: ("against", rivals))


def sending(modal: str, acts: tuple[str, ...], manner: Manner) -> Effect | None:
    """Whom an attacking Team will meet is not known as it is sent out, so only a block can be `against` any."""
    how, others = manner
    if how == "against" and acts not in ((BLOCK,), (BE_BLOCKED,)):
        return None
    if (acts == (BE_BLOCKED,) and how != "against") or (acts == (ORGANIZE,) and how not in ("with", "alone")):
        return None
    if (modal, acts, how) == ("must", (ORGANIZE,), "alone"):
        return Continuous(Sending(HOLE, "can only", acts, how))
    return Continuous(Sending(HOLE, modal, acts, how, others))


grammar.add("prohibited", "<sending> <manner>", lambda acts, how: sending("cannot", acts, how), fallback=True)
grammar.add("predicate", "{can only | must} <sending> <manner> [each turn] [[,] if possible]", sending)
grammar.add(
    "predicate",
    "{can only | must} <sending> <duration> <manner>",
    lambda modal, acts, during, how: (effect := sending(modal, acts, how)) and lasting(effect, during),
)
grammar.add(
    "predicate",
    "can (have | [be] (organize | organized) with) up to <figure> ninja in (its | their) team",
    lambda most: Continuous(TeamSize(HOLE, most)),
)
grammar.add(
    "predicate",
    "can only [be sent [out] to] {attack | block}",
    lambda verb: Continuous(Sending(HOLE, "cannot", (BLOCK if verb == "attack" else ATTACK,))),
)
grammar.add(
    "claim",
    "<player> can [only] send [out] [up to | only] <figure> team [out] to <battle_verb> [(each | per) turn]",
    lambda players, most, acts: Continuous(TeamLimit(players, acts, most)),
)
grammar.add(
    "claim",
    "<player> can only <battle_verb> with [up to] <figure> team [(each | per) turn]",
    lambda players, acts, most: Continuous(TeamLimit(players, acts, most)),
)
grammar.add(
    "claim",
    "<player> cannot send [out] more than <figure> team [out] to <battle_verb> [(each | per) turn]",
    lambda players, most, acts: Continuous(TeamLimit(players, acts, most)),
)


@grammar.rule("claim", "<player> {cannot | can only | must} send [out] [any] <things> [out] to <battle_verb>")
def players_send(players: Filter, modal: str, ninjas: Filter, acts: tuple[str, ...]) -> Effect | None:
    """ "Must send a Team" is met by any one, which a demand on each cannot say."""
    if has(ninjas, NewTarget) or (has(ninjas, Pick, PickTeam) and (modal != "cannot" or counts(ninjas))):
        return None
    ninjas = theirs(described(ninjas), players)
    if modal == "can only":
        modal, ninjas = "cannot", all_of(NINJAS, Not(ninjas))
    return Continuous(Sending(_ninjas_of(players, ninjas), modal, acts))


grammar.add(
    "claim",
    "<player> {cannot | can only | must} <battle_verb> with <things>",
    lambda players, modal, acts, ninjas: players_send(players, modal, ninjas, acts),
)
grammar.add(
    "claim", "<player> cannot <battle_verb>", lambda players, acts: players_send(players, "cannot", NINJAS, acts)
)
grammar.add(
    "claim",
    "<player> {must | cannot} (send out a team to block | block) <some>",
    lambda players, modal, ninjas: Continuous(
        Sending(
            all_of(ninjas, None if players == PLAYERS else Not(Belonging("controller", players))), modal, (BE_BLOCKED,)
        )
    ),
)
grammar.add(
    "claim",
    "only <some> can be sent [out] to <battle_verb>",
    lambda ninjas, acts: Continuous(Sending(all_of(NINJAS, Not(ninjas)), "cannot", acts)),
)
grammar.add(
    "claim", "<player> cannot [re] organize (your | their) team", lambda players: Continuous(FixedTeams(players))
)

# Damage

grammar.add(
    "predicate",
    "give <number> (additional | more) damage (during | at | in) the showdown",
    lambda more: Continuous(ExtraDamage(HOLE, more)),
)
grammar.add("prohibited", "give [any] damage to <some>", lambda ninjas: Continuous(NoDamage(HOLE, ninjas)))
grammar.add(
    "claim",
    "no damage is received by (either | both) team",
    lambda: filled(mark("takes no showdown damage"), TheTarget()),
)

# Team Power

grammar.add(
    "claim",
    "[during the showdown [of] this turn ,] (exchange | switch) the team power of <team>",
    lambda teams: Continuous(TeamPowerChange(teams, "exchanged")),
)
grammar.add(
    "claim",
    "(exchange | switch) the team power of <team> and [that of] <some> [during the showdown [of] this turn]",
    lambda one, other: Continuous(TeamPowerChange(any_of(one, other), "exchanged")),
)
grammar.table(
    "in_showdown",
    {
        "[during the showdown [[of] this turn] [,]] in the calculation of [the] team power [or mental team "
        "power | of (the target | its | that) team] [,]": True,
        "(in | during) the showdown [[of] this turn] ,": True,
    },
)
grammar.add(
    "claim",
    "<in_showdown> <owner> power [value] is subtracted instead of added",
    lambda _, ninjas: Continuous(Contribution(ninjas, "negative")),
)
grammar.table(
    "team_value",
    {
        "mental power [value]": "mental",
        "combat [value]": "combat",
        "support [value]": "support",
        "injured [status] [power] [value]": "injured",
        "healthy [status] [power] [value]": "healthy",
        "printed [power] [value]": "printed",
    },
)


def contributes(ninjas: Filter, value: str, usual: str | None = None) -> Effect:
    """Only a Head adds its Combat, and only a Back its Support, so those are the Ninjas whose value is replaced."""
    place = {"combat": Tagged(PLACE_HEAD), "support": Tagged(PLACE_BACK)}.get(usual or "")
    return Continuous(Contribution(all_of(ninjas, place), value))


grammar.add(
    "predicate",
    "use (it | its | their) <team_value> instead [of (it | its | their) <team_value>] [during the showdown]",
    lambda value, usual: contributes(HOLE, value, usual),
)
grammar.add(
    "claim",
    "(use | apply) <owner> <team_value> instead of its <team_value> in calculating the team power [of its team]",
    contributes,
)
grammar.add(
    "claim",
    "<in_showdown> (use | apply) <reference> <team_value> (instead of its <team_value> | regardless [of] its status)",
    lambda _, *parts: contributes(*parts),
)
grammar.add(
    "claim",
    "<in_showdown> (use | apply) only the <team_value> of <several> [regardless of any other [in play] effect]",
    lambda _, value, ninjas: contributes(ninjas, value),
)
grammar.table("team_number", {"team power": False, "team mental power | mental team power": True})
grammar.add("team_total", "<reference> <team_number>", lambda ninja, mental: (ninja, mental))
grammar.add("team_total", "the <team_number> of <team>", lambda mental, team: (team, mental))


@grammar.rule("claim", "(reduce | decrease | {increase}) <team_total> by <amount>")
def change_total(raised: str | None, total: tuple[Filter, bool], amount: Amount) -> Effect:
    return Continuous(TeamPowerChange(total[0], "add", amount if raised else times(Number(-1), amount), total[1]))


grammar.add(
    "claim",
    "<team_total> is (reduced | decreased | {increased}) by <amount>",
    lambda total, raised, amount: change_total(raised, total, amount),
)
grammar.table("scaling", {"double | doubled": ("multiplied", Number(2)), "triple | tripled": ("multiplied", Number(3))})
grammar.add("scaling", "multiplied by <figure>", lambda factor: ("multiplied", factor))
grammar.add("scaling", "halved [,] (round | rounded) {up | down}", lambda way: (f"halved, rounded {way}", ZERO))
grammar.add(
    "claim",
    "<team_total> is <scaling>",
    lambda total, how: Continuous(TeamPowerChange(total[0], how[0], how[1], total[1])),
)
grammar.add(
    "claim",
    "<scaling> <team_total>",
    lambda how, total: Continuous(TeamPowerChange(total[0], how[0], how[1], total[1])),
)
grammar.add(
    "claim",
    "<team_total> (become | is) <amount>",
    lambda total, amount: Continuous(TeamPowerChange(total[0], "set", amount, total[1])),
)
grammar.add(
    "gain", "<signed> <team_number>", lambda size, mental: Continuous(TeamPowerChange(HOLE, "add", size, mental))
)


grammar.add(
    "predicate",
    "(use | apply) only (the | its | their) <team_value> [regardless of any other [in play] effect]",
    lambda value: contributes(HOLE, value),
)
grammar.add("effect", "<in_showdown> <effect>", lambda _, effect: effect if all_about_battles(effect) else None)


grammar.add(
    "predicate",
    "use (it | its | their) mental power [value] instead of (it | its | their) team power [value] [during the "
    "showdown]",
    lambda: contributes(HOLE, "mental"),
)

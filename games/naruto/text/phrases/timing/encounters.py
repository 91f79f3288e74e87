"""Events and past facts of a battle: whom a Ninja meets, what its Team wins, and the Damage that it gives."""

from ......model.amounts import Count
from ......model.conditions import Compare, Where
from ......model.expressions import walk
from ......model.filters import Belonging, Candidate, Filter, Not, Tagged, all_of, any_of
from ....language.filters import NINJA, Happened, TeamOf, Teamwise
from ....language.tags import SIDE_BLOCKING
from ....language.vocabulary import RESULT_EVENTS
from ...binding.placeholders import Event, described
from ...grammar import grammar
from ..things.nouns import NINJAS
from ..things.numbers import Bound
from .events import by_damage_from, narrowed, team_does

grammar.table(
    "prize",
    {
        "a victory": RESULT_EVENTS[:1],
        "[a | any] outstanding victory": RESULT_EVENTS[1:2],
        "any victory | (a | the | any) battle": RESULT_EVENTS[:2],
        "(a | any | 1 or more) battle reward": ("wins rewards in battle",),
        "[a | any] outstanding battle reward": ("wins outstanding rewards in battle",),
        "(a | any) mental power battle": ("wins a mental power battle",),
    },
)
grammar.add("prize", "<prize> (or | , | and/or) <prize>", lambda one, other: one + other)
grammar.same("event_verb", "(win | get) <prize>")
grammar.table(
    "event_verb",
    {
        "is (not opposed | not blocked | unopposed | unblocked)": ("is unopposed",),
        "lose (a | the | any) battle": RESULT_EVENTS[2:4],
    },
)


@grammar.rule("event", "<somebody> (win | get) <prize>", fallback=True)
def player_wins(players: Filter, events: tuple[str, ...]) -> Event | None:
    teams = Teamwise(all_of(NINJAS, Belonging("controller", players)))
    return None if "wins rewards in battle" in events else Event(events, teams)


@grammar.rule(
    "event",
    "<somebody> send [out] <team> [out] to <battle_verb>",
    "<somebody> send [out] 1 or more <teams> [out] to <battle_verb>",
    fallback=True,
)
def player_sends(players: Filter, teams: Filter, acts: tuple[str, ...]) -> Event:
    return Event(tuple(f"{act}s" for act in acts), Teamwise(all_of(described(teams), Belonging("controller", players))))


@grammar.rule("event", "<event> by <bound> <group>")
def met_by_several(event: Event, bound: Bound, group: Filter) -> Event | None:
    if event.events not in (("is opposed",), ("is blocked",)):
        return None
    rivals = all_of(TeamOf(Candidate(), opposing=True), group)
    return narrowed(event, Where(Compare(Count(rivals), bound[0] or ">=", bound[1])))


@grammar.rule("event", "<event> [against] <some>", fallback=True)
def meets(event: Event, rivals: Filter) -> Event | None:
    """Only Ninjas are met, and whom is known once the blockers are out."""
    sides = {("blocks",): Tagged(SIDE_BLOCKING), ("attacks", "blocks"): None}
    if event.events not in sides or NINJA not in walk(rivals):
        return None
    return Event(("is opposed",), all_of(event.objects, sides[event.events], TeamOf(rivals, opposing=True)))


@grammar.rule("event", "<team> (give | deal) [any] damage [to <some>] [(due to | during) the showdown]")
def team_hurts(team: Filter, victims: Filter | None) -> Event | None:
    """Without a description of whom, it is not plain whether each Ninja that is hurt counts."""
    particular = isinstance(team, TeamOf) and not team.opposing
    return by_damage_from(Event(("receives damage",), victims), team) if victims and particular else None


grammar.add("past", "did not <past_active>", Not, fallback=True)
grammar.add("past_passive", "<past_passive> or <past_passive>", any_of, fallback=True)
grammar.add(
    "past",
    "was {injured | damaged | injured or damaged} (during | due to) the showdown [<so_far>]",
    lambda words, _: Happened(
        tuple(
            f"{'is injured' if word == 'injured' else 'receives damage'} in the showdown"
            for word in words.split(" or ")
        )
    ),
)
grammar.add(
    "past",
    "received [any] damage (during | due to | in | from) the showdown [<so_far>]",
    lambda _: Happened(("receives damage in the showdown",)),
)
grammar.add(
    "event",
    "<team> <occasion> and <event_verb>",
    lambda team, occasion, events: team_does(all_of(described(team), occasion), events),
)

"""Rules for organizing Teams, sending them out and the Showdown. A position records them, and nothing consults them."""

from .....model.amounts import Amount
from .....model.effects import Effect
from .....model.filters import Filter, Not, all_of, any_of
from ...language.continuous import BattleRule
from ...language.filters import TeamOf
from ..grammar import grammar
from ..placeholders import Continuous, TheTarget, described
from .nouns import NINJAS
from .templates import HOLE, filled, lasting, mark


def battle_rule(rule: str, *terms: Filter | Amount) -> Effect:
    return Continuous(BattleRule(HOLE, rule, terms))


def _for(objects: Filter, rule: str, *terms: Filter | Amount) -> Effect:
    return filled(battle_rule(rule, *terms), described(objects))


# A manner is some words with the terms that they mention.
grammar.add("sending", "[be sent [out] to] {attack | block | battle}", lambda verb: (verb,))
grammar.add("sending", "be (organized | included | placed) (in | into) [a] team", lambda: ("join a Team",))
grammar.add("sending", "be (blocked | opposed)", lambda: ("be opposed",))
grammar.table(
    "manner",
    {
        "by itself | alone | by themselves": ("alone",),
        "as (a | the) head ninja": ("as a Head Ninja",),
        "as a back ninja": ("as a Back Ninja",),
    },
)
grammar.add(
    "manner",
    "(with | in the same team as | in a team with) <some> [in the same team]",
    lambda mates: ("with {}", mates),
)
grammar.add("manner", "(by | against) <some>", lambda rivals: ("against {}", rivals))
grammar.add("manner", "<team>", lambda rivals: ("against {}", described(rivals)))
grammar.add(
    "prohibited",
    "<sending> <manner>",
    lambda act, how: battle_rule(f"cannot {act[0]} {how[0]}", *how[1:]),
    fallback=True,
)
grammar.add(
    "predicate",
    "{can only | must} <sending> <manner>",
    lambda verb, act, how: battle_rule(f"{verb} {act[0]} {how[0]}", *how[1:]),
)
grammar.add(
    "predicate",
    "{win a victory | win a outstanding victory} [instead] [,] regardless of the result of the (battle | showdown)",
    lambda result: battle_rule(f"{result.replace('win a o', 'win an o')} whatever the Team Powers"),
)
grammar.add(
    "predicate",
    "give <number> (additional | more) damage (during | at | in) the showdown",
    lambda more: battle_rule("gives {} more Damage in the Showdown", more),
)
grammar.add(
    "predicate",
    "can have up to <figure> ninja in (its | their) team",
    lambda most: battle_rule("may be in a Team of {}", most),
)
grammar.add("predicate", "can only {attack | block} [each turn]", lambda verb: battle_rule(f"can only {verb}"))
grammar.add("predicate", "can only be sent [out] to {attack | block}", lambda verb: battle_rule(f"can only {verb}"))
grammar.add(
    "claim",
    "<player> can [only] send [out] [up to | only] <figure> team [out] to {attack | block | battle} [(each | "
    "per) turn]",
    lambda players, most, verb: _for(players, f"can send {{}} Teams to {verb}", most),
)
grammar.add(
    "claim",
    "<player> {cannot | can only | must} send [out] [any] <some> [out] to {attack | block | battle}",
    lambda players, modal, teams, verb: _for(players, f"{modal} send {{}} to {verb}", teams),
)
grammar.add(
    "claim",
    "<player> {cannot | can only | must} {attack | block} [with <some>]",
    lambda players, modal, verb, teams: _for(players, f"{modal} {verb} with {{}}", teams or NINJAS),
)
grammar.add(
    "claim",
    "<player> must (send out a team to block | block) <some>",
    lambda players, teams: _for(players, "must block {}", teams),
)
grammar.add(
    "claim",
    "[during the showdown [of] this turn ,] (exchange | switch) the team power of <team>",
    lambda teams: _for(teams, "exchange their Team Powers"),
)
grammar.add(
    "claim",
    "(exchange | switch) the team power of <team> and [that of] <some> [during the showdown [of] this turn]",
    lambda one, other: _for(any_of(one, other), "exchange their Team Powers"),
)
grammar.add(
    "claim",
    "no damage is received by (either | both) team",
    lambda: filled(mark("takes no showdown damage"), TheTarget()),
)
grammar.add(
    "claim",
    "if <team> win a victory , it become a outstanding victory [instead]",
    lambda team: _for(team, "wins an Outstanding Victory for any Victory"),
)
grammar.table(
    "in_showdown",
    {
        "[during the showdown [[of] this turn] [,]] in the calculation of [the] team power [or mental team "
        "power | of (the target | its | that) team] [,]": True
    },
)
grammar.add(
    "claim",
    "<in_showdown> <owner> power [value] is subtracted instead of added",
    lambda _, ninjas: _for(ninjas, "counts against its Team Power"),
)

grammar.table(
    "team_value",
    {
        "mental power [value]": "Mental Power",
        "combat [value]": "Combat",
        "support [value]": "Support",
        "injured [status] [power] [value]": "injured values",
        "healthy [status] [power] [value]": "healthy values",
        "printed [power] [value]": "printed values",
        "team power [value]": "Team Power",
    },
)
grammar.add(
    "predicate",
    "use (it | its | their) <team_value> instead [of (it | its | their) <team_value>] [during the showdown]",
    lambda value, _: battle_rule(f"counts its {value} in the Showdown"),
)
grammar.add(
    "claim",
    "(use | apply) <reference> <team_value> instead of its <team_value> in calculating the team power [of its team]",
    lambda ninja, value, _: _for(ninja, f"counts its {value} in the Showdown"),
)
grammar.add(
    "claim",
    "<in_showdown> (use | apply) <reference> <team_value> instead of its <team_value>",
    lambda _, ninja, value, __: _for(ninja, f"counts its {value} in the Showdown"),
)

grammar.add(
    "claim",
    "when <team> win a victory , it (become | is considered [to be]) a outstanding victory [instead]",
    lambda team: _for(team, "wins an Outstanding Victory for any Victory"),
)
grammar.add(
    "claim",
    "regardless of the result of the (battle | showdown) , <team> win a {victory | outstanding victory} [instead]",
    lambda team, result: _for(team, f"wins a{'n' * (result != 'victory')} {result} whatever the Team Powers"),
)
grammar.table("in_showdown", {"(in | during) the showdown [[of] this turn] ,": True})
grammar.add(
    "claim",
    "<in_showdown> (use | apply) <reference> <team_value> regardless [of] its status",
    lambda _, ninja, value: _for(ninja, f"counts its {value} in the Showdown"),
)
grammar.add(
    "claim",
    "<in_showdown> (use | apply) only the <team_value> of <several> [regardless of any other [in play] effect]",
    lambda _, value, ninjas: _for(ninjas, f"counts its {value} in the Showdown"),
)
grammar.add("team_total", "<reference> {team power | team mental power}", lambda ninja, what: (TeamOf(ninja), what))
grammar.add("team_total", "the {team power | team mental power} of <team>", lambda what, team: (team, what))


@grammar.rule("claim", "(reduce | decrease | {increase}) <team_total> by <amount>")
def change_total(raised: str | None, total: tuple[Filter, str], amount: Amount) -> Effect:
    return _for(total[0], f"has its {total[1].title()} {'raised' if raised else 'lowered'} by {{}}", amount)


grammar.add(
    "claim",
    "<team_total> is (reduced | decreased | {increased}) by <amount>",
    lambda total, raised, amount: change_total(raised, total, amount),
)
grammar.add(
    "claim",
    "<team_total> (become | is) <amount>",
    lambda total, amount: _for(total[0], f"has the {total[1].title()} {{}}", amount),
)
grammar.add(
    "gain",
    "<signed> {team power | team mental power}",
    lambda size, what: battle_rule(f"has its {what.title()} changed by {{}}", size),
)
grammar.add(
    "prohibited",
    "give [any] damage to <some>",
    lambda ninjas: battle_rule("gives no Damage in the Showdown to {}", ninjas),
)
grammar.table("manner", {"by each other": ("by each other",)})
grammar.add(
    "predicate",
    "{can only | must} <sending> <duration> <manner>",
    lambda verb, act, during, how: lasting(battle_rule(f"{verb} {act[0]} {how[0]}", *how[1:]), during),
)
grammar.add(
    "claim",
    "only <some> can be sent [out] to {attack | block | battle}",
    lambda teams, verb: _for(all_of(NINJAS, Not(teams)), f"cannot {verb}"),
)
grammar.add(
    "claim", "<player> cannot [re] organize (your | their) team", lambda players: _for(players, "cannot organize Teams")
)
grammar.table(
    "event_verb",
    {
        "win (a | any) victory , [a] outstanding victory or (draw | a draw)": (
            "wins a victory",
            "wins an outstanding victory",
            "draws in battle",
        )
    },
)

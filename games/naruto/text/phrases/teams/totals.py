"""What counts toward a Team's Power."""

from ......model.effects import Effect
from ......model.filters import Filter, all_of, any_of
from ....effects.flow import If, in_order
from ....language.battles import BonusPerMember, LentPower, TeamPowerChange
from ....language.filters import OPPONENT, YOU, TeamOf
from ...binding.placeholders import Continuous, ImpliedNinja, It, Other, described, has
from ...grammar import grammar
from ..standing.battles import change_total, contributes
from ..templates import HOLE, lasting
from ..things.numbers import times
from .naming import BACK, HEAD, of_players

Total = tuple[Filter, bool]  # a Team, and whether it is its Mental Power that is meant

grammar.add("team_total", "<team> <team_number>", lambda team, mental: (team, mental))
grammar.add("team_total", "(its | their) <team_number>", lambda mental: (It(), mental))
grammar.add("team_total", "the <team_number> of <reference>", lambda mental, ninja: (ninja, mental))
grammar.add(
    "team_total",
    "<whose> <team_number>",
    lambda players, mental: (of_players(players), mental) if players in (YOU, OPPONENT) else None,
    fallback=True,
)
grammar.add(
    "claim",
    "<team_total> get <signed>",
    lambda total, size: Continuous(TeamPowerChange(total[0], "add", size, total[1])),
)
grammar.add(
    "claim",
    "{add | subtract} <amount> (to | from) <team_total>",
    lambda verb, amount, total: change_total("add" if verb == "add" else None, total, amount),
)
grammar.add(
    "claim",
    "<amount> is [also] {added to | subtracted from} <team_total>",
    lambda amount, verb, total: (
        None if total[0] == It() else change_total("add" if "added" in verb else None, total, amount)
    ),
)
grammar.add(
    "claim",
    "(change | set | reduce) <team_total> to <amount>",
    lambda total, amount: Continuous(TeamPowerChange(total[0], "set", amount, total[1])),
)
grammar.add(
    "claim",
    "<team_total> (is (changed to | reduced to | considered to be | treated as) | (become "
    "| is [considered to be]) (the same as | equal to)) <amount>",
    lambda total, amount: Continuous(TeamPowerChange(total[0], "set", amount, total[1])),
)
grammar.add(
    "claim",
    "halve <team_total> [,] (round | rounded) {up | down}",
    lambda total, way: Continuous(TeamPowerChange(total[0], f"halved, rounded {way}", mental=total[1])),
)
grammar.add(
    "gain",
    "<signed> <team_number> [<duration>] for each [of] [the] <head> in (it | (that | the | its | their) team)",
    lambda size, mental, during, kind: (
        None if has(kind, Other) else Continuous(BonusPerMember(HOLE, size, kind, mental), during or "")
    ),
)
grammar.add(
    "gain",
    "<signed> <team_number> [<duration>] for each <counted>",
    lambda size, mental, during, count: Continuous(
        TeamPowerChange(HOLE, "add", times(size, count), mental), during or ""
    ),
)
grammar.add(
    "claim",
    "[in <battle_of> [,]] the team with the (lower | lowest | less) team power win [the battle] [instead]",
    lambda teams: Continuous(TeamPowerChange(teams or TeamOf(ImpliedNinja()), "exchanged")),
)
grammar.add(
    "claim",
    "the team power of <team> and [that of] <some> is (exchanged | switched | swapped)",
    lambda one, other: Continuous(TeamPowerChange(any_of(one, other), "exchanged")),
)

grammar.add(
    "claim",
    "<team_total> cannot (be (higher | more | greater) than | exceed) <figure>",
    lambda total, most: Continuous(TeamPowerChange(total[0], "capped", most, total[1])),
)

# One Ninja's share

grammar.table("share", {"power [value]": ("power",), "mental power [value]": ("mental",)})
grammar.table("share", {"combat [value]": ("combat",), "support [value]": ("support",)})
grammar.add("share", "<share> (and | or) [the | its | their] <share>", lambda one, other: one + other)
grammar.add("share_of", "[the] <share> of <some>", lambda stats, ninjas: (ninjas, stats))
grammar.add("share_of", "(<some> | its | their) <share>", lambda ninjas, stats: (ninjas or It(), stats))
grammar.table(
    "own_total", {"[the | its | their] team power [of (its | their) team] | (its | their) team [team] power": True}
)
grammar.table(
    "calculating",
    {
        "(when | in | for | while) (calculating | determining | the calculation of) [the | its "
        "| their] team power [of (its | their) team]": True
    },
)
Share = tuple[Filter, tuple[str, ...]]


def _counted_as(share: Share, value: str) -> Effect | None:
    ninjas, stats = share
    if "mental" in stats:
        return None
    return contributes(ninjas, value, stats[0] if len(stats) == 1 else None)


grammar.add(
    "prohibited",
    "(add | contribute) (its | their) <share> to <own_total>",
    lambda stats, _: _counted_as((HOLE, stats), "no"),
)
grammar.add(
    "predicate",
    "do not (add | contribute) (its | their) <share> to <own_total>",
    lambda stats, _: _counted_as((HOLE, stats), "no"),
)
grammar.add(
    "claim",
    "<share_of> (is not | cannot be) ((added to | included in | counted (in | toward | for)) <own_total> "
    "| (counted | included | used) <calculating>)",
    lambda share, *_: _counted_as(share, "no"),
)
grammar.add(
    "claim", "<share_of> do not count (toward | for | in) <own_total>", lambda share, _: _counted_as(share, "no")
)
grammar.add(
    "claim",
    "<share_of> is (added to <own_total> twice | (doubled | counted twice) <calculating>)",
    lambda share, *_: _counted_as(share, "doubled"),
)
grammar.add(
    "claim",
    "<share_of> is subtracted from <own_total> [instead [of being added]]",
    lambda share, _: _counted_as(share, "negative"),
)
grammar.add(
    "predicate",
    "(add | use) both (its | their) combat and [its | their] support [value] (to <own_total> | <calculating>)",
    lambda *_: contributes(HOLE, "combat and support"),
)
grammar.add(
    "predicate",
    "(add | contribute) (its | their) <team_value> (to <own_total> instead of [its | their] <team_value> "
    "| instead of [its | their] <team_value> to <own_total>)",
    lambda value, _, one, other, __: contributes(HOLE, value, one or other),
)
grammar.add(
    "value_used",
    "<team_value> [instead [of [the | its | their] <team_value>] | regardless of (its | their) status | even (if "
    "| when | while) (it | they) is (injured | healthy)]",
    lambda value, usual: (value, usual),
)
grammar.add(
    "predicate",
    "(use | apply) [only] (the | its | their) <value_used> (<calculating> [<at_showdown>] "
    "| <at_showdown> [<calculating>])",
    lambda used, _, one, other, __: lasting(contributes(HOLE, *used), one or other or None),
)
grammar.add(
    "claim",
    "(use | apply) <some> <value_used> (<calculating> [<at_showdown>] | <at_showdown> [<calculating>])",
    lambda ninjas, used, _, one, other, __: lasting(contributes(ninjas, *used), one or other or None),
)
grammar.add(
    "claim",
    "(use | apply) the <team_value> of <some> [instead [of [the | its | their] <team_value>]] (<calculating> "
    "| <at_showdown>)",
    lambda value, ninjas, usual, *_: contributes(ninjas, value, usual),
)
grammar.add(
    "claim",
    "<some> <team_value> is (used | applied | added) [instead [of [the | its | their] <team_value>]] "
    "(<calculating> | <at_showdown>)",
    lambda ninjas, value, usual, *_: contributes(ninjas, value, usual),
)
grammar.add(
    "counting",
    "(<some> (use | apply) [only] (the | its | their) | (use | apply) <some>) <value_used>",
    lambda one, other, used: contributes(one or other, *used),
)
grammar.add(
    "counting",
    "(use | apply) the <team_value> of <some> [instead [of [the | its | their] <team_value>]]",
    lambda value, ninjas, usual: contributes(ninjas, value, usual),
)
grammar.add("counting", "(if | while) <condition> , <counting>", If)
grammar.add("effect", "(<in_showdown> | <calculating> ,) <counting>", lambda _, __, effect: effect)


@grammar.rule("claim", "<share_of> is added to <lent_to>", "add <share_of> to <lent_to>")
def lent(share: Share, team: Filter) -> Effect | None:
    ninjas, stats = share
    if len({"combat", "support"} & {*stats}) == 1:
        ninjas = all_of(ninjas, HEAD if "combat" in stats else BACK)
    kinds = dict.fromkeys(stat == "mental" for stat in stats)
    return in_order(*(Continuous(LentPower(ninjas, team, mental)) for mental in kinds))


grammar.add(
    "lent_to",
    "(<team_total> | <team>) instead [of (<team_total> | <team> | (its | their) own [team])]",
    lambda total, team, *_: described(total[0] if total else team),
)


grammar.add(
    "claim",
    "<share_of> (is not (counted | added) | do not count) <at_showdown>",
    lambda share, _: _counted_as(share, "no"),
)
grammar.add(
    "claim",
    "(ignore | do not count) <share_of> (<calculating> | <at_showdown>)",
    lambda share, *_: _counted_as(share, "no"),
)


grammar.add("claim", "<share_of> is counted twice", lambda share: _counted_as(share, "doubled"))
grammar.table(
    "predicate",
    {
        "is not (included | counted) (in | toward) [the calculation of] (the | its | their) team power": contributes(
            HOLE, "no"
        )
    },
)
grammar.add(
    "counting",
    "add <owner> mental power to (its | their) {combat | support} [value]",
    lambda ninja, stat: contributes(ninja, f"{stat} and mental", stat),
)
grammar.add(
    "gain",
    "[additional] <team_number> equal to <amount>",
    lambda mental, amount: Continuous(TeamPowerChange(HOLE, "add", amount, mental)),
)


grammar.add(
    "predicate",
    "use (its | their) <team_value> instead of (its | their) <team_value> and (its "
    "| their) <team_value> instead of (its | their) <team_value>",
    lambda *values: in_order(contributes(HOLE, *values[:2]), contributes(HOLE, *values[2:])),
)


grammar.table(
    "predicate",
    {
        "is (excluded from | left out of | ignored in) [the calculation of] [the | its "
        "| their] team power": contributes(HOLE, "no"),
        "use (its | their) team mental power instead of (its | their) team power": contributes(HOLE, "mental"),
    },
)
grammar.add(
    "claim",
    "((its | their) <team_value> | the <team_value> of <some>) is (used | applied) [instead] (<calculating> "
    "| <at_showdown>)",
    lambda own, value, ninjas, *_: contributes(ninjas or It(), own or value),
)


grammar.add("prohibited", "(add | contribute) (its | their) <share>", lambda stats: _counted_as((HOLE, stats), "no"))

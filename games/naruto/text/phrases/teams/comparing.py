"""Teams that are compared with those they meet, Ninjas that are alike, and who went out in earlier turns."""

from ......model.amounts import Amount, Count
from ......model.conditions import Compare, Condition, Where
from ......model.filters import Candidate, Filter, Not, all_of
from ....language.battles import ATTACK, BATTLE, BE_BLOCKED, BLOCK, Sending, WentOutBefore
from ....language.filters import TeamOf
from ....language.likeness import MostAlike, MostUnlike
from ...binding.placeholders import Continuous
from ...grammar import grammar
from ..templates import HOLE
from ..things.nouns import NINJAS, OPPOSED
from ..timing.events import narrowed
from .facts import measure
from .naming import holding

_OWN, _RIVALS = TeamOf(Candidate()), TeamOf(Candidate(), opposing=True)
Contrast = tuple[str, str]  # a comparison, and the number that is compared: "power", "mental", or "" for size

grammar.add("contrast", "<less> ninja", lambda less: (less, ""))
grammar.add("contrast", "[a] <less> <team_number>", lambda less, mental: (less, "mental" if mental else "power"))
grammar.table("contrast", {"the same number of ninja": ("=", ""), "the same team power": ("=", "power")})
grammar.table(
    "than_itself",
    {"(than | as) (it | them | its own | theirs | their own | (its | their) [own] team) [do | have]": True},
)


def _contrasted(one: Filter, contrast: Contrast, other: Filter) -> Filter:
    comparison, what = contrast
    return all_of(OPPOSED, Where(Compare(measure(one, what), comparison, measure(other, what))))


grammar.add(
    "situation",
    "(battling [against] | opposing | opposed by) [a] team (with | that have) <contrast> [<than_itself>]",
    lambda contrast, _: _contrasted(_RIVALS, contrast, _OWN),
    preferred=True,
)
grammar.add(
    "teams",
    "<teams> (with | that have) <contrast> (than | as) [that of] (the team (battling [against] | opposing) (it "
    "| them) | (its | their) opposing team)",
    lambda teams, contrast: all_of(teams, _contrasted(_OWN, contrast, _RIVALS)),
    preferred=True,
)
grammar.add(
    "sized_rivals",
    "[by | against] [a | any] team (with | that have) <contrast> [<than_itself>]",
    lambda contrast, _: None if contrast[1] else contrast[0],
)
_MEETINGS = ((BLOCK,), (BE_BLOCKED,))
grammar.add(
    "prohibited",
    "<sending> <sized_rivals>",
    lambda acts, size: Continuous(Sending(HOLE, "cannot", acts, size)) if acts in _MEETINGS else None,
)
grammar.add(
    "predicate",
    "can only <sending> <sized_rivals>",
    lambda acts, size: Continuous(Sending(HOLE, "can only", acts, size)) if acts in _MEETINGS else None,
)
grammar.add(
    "claim",
    "<team> must (have | include | contain) <bound> <group> [in order] to block <some>",
    lambda teams, bound, kind, attackers: (
        Continuous(Sending(attackers, "can only", (BE_BLOCKED,), "against", all_of(NINJAS, holding(kind, bound))))
        if not isinstance(teams, TeamOf)
        else None
    ),
)

# Ninjas that are alike

grammar.add(
    "alike",
    "<bound> ninja ((with | of | that have) the same | (that share | sharing) (a | the same)) <likeness>",
    lambda bound, what: (what, bound[0] or ">=", bound[1]),
)


def _holds_alike(team: Filter, alike: tuple[str, str, Amount]) -> Condition:
    what, comparison, count = alike
    return Compare(MostAlike(what, team), comparison, count)


grammar.add(
    "teams",
    "<teams> (with | of | consisting of | that (have | include | contain | consist of)) <alike>",
    lambda teams, alike: all_of(teams, Where(_holds_alike(_OWN, alike))),
)
grammar.add(
    "situation",
    "(battling [against] | opposing | opposed by) <alike>",
    lambda alike: Where(_holds_alike(_RIVALS, alike)),
)
grammar.add(
    "fact",
    "<team> (have | include | contain) <alike>",
    lambda team, alike: _holds_alike(team, alike) if isinstance(team, TeamOf) else None,
)
grammar.add(
    "teams",
    "<teams> (in which (all | every) [the] ninja | whose ninja [all]) have [a] different <likeness>",
    lambda teams, what: all_of(teams, Where(Compare(MostUnlike(what, _OWN), ">=", Count(_OWN)))),
    preferred=True,
)

# Earlier turns

grammar.table(
    "went_out",
    {
        "(was sent [out] to battle | battled) [during | in] [the] (previous | last) turn": WentOutBefore(),
        "(was sent [out] to (attack | battle) | attacked | battled) [during | in] (your | its controller "
        "| their) (previous | last) turn": WentOutBefore(attacked=True),
    },
)
grammar.same("past", "<went_out>")
grammar.table(
    "past",
    {
        "(was not sent [out] to battle | did not battle) [during | in] [the] (previous | last) turn": Not(
            WentOutBefore()
        )
    },
)
grammar.add(
    "prohibited",
    "<sending> [for | in] (2 turn in a row | 2 consecutive turn | consecutive turn)",
    lambda acts: (
        Continuous(Sending(all_of(HOLE, WentOutBefore(attacked=acts == (ATTACK,))), "cannot", acts))
        if acts in (BATTLE, (ATTACK,))
        else None
    ),
)


grammar.add(
    "event",
    "<event> by [a] team (with | that have) <contrast> [<than_itself>]",
    lambda event, contrast, _: (
        narrowed(event, _contrasted(_RIVALS, contrast, _OWN))
        if event.events in (("is opposed",), ("is blocked",))
        else None
    ),
)


grammar.table(
    "past",
    {
        "(was not sent [out] to attack | did not attack) [during | in] your (previous | last) turn": Not(
            WentOutBefore(attacked=True)
        )
    },
)

"""What happened this turn to objects of a kind that has no count of its own: "another Elf entered"."""

from collections.abc import Callable

from msgspec.structs import replace

from ......model.amounts import ONE, Amount, Arithmetic
from ......model.conditions import Compare, Condition, Conjunction
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Bound, Candidate, Filter, Opponents, You, all_of, any_of
from ....language.nouns import BATTLEFIELD, PLAYERS, SPELLS, Description, Placeholder
from ....language.vocabulary import PERMANENT_TYPES
from ....state.abilities.cast_conditions import CastWith
from ....state.abilities.trigger_conditions import SUBJECT, OnEvent
from ....state.abilities.watching import Watched
from ....state.objects.history import ATTACKED, ENTERED, Some, SomeCompare, ThisTurn
from ...grammar import GRAMMAR
from .conditions import Counted
from .descriptions import tagged

Tally = Callable[[Filter, Description], Some | None]  # given the players and the kind of object


def _watching(event: OnEvent, who: Filter, kind: Description) -> tuple[Amount, Amount] | None:
    if any(isinstance(node, Placeholder | Bound | Candidate) for node in walk((who, kind))):
        return None
    fitting = replace(event, player=who, subject=all_of(event.subject, kind.anywhere))
    # Naming the kind makes both counts start together, even where another card was already counting.
    every = replace(fitting, subject=all_of(event.subject, any_of(ANYTHING, kind.anywhere)))
    return Watched(fitting, str(fitting)), Watched(every, str(every))


def _counted_by(fact: str, event: OnEvent, place: Filter = BATTLEFIELD) -> Tally:
    def tally(who: Filter, kind: Description) -> Some | None:
        some = Some(ThisTurn(fact, who), kind.anywhere, watched=_watching(event, who, kind))
        return some if kind.place == place else None

    return tally


def _entered(who: Filter, kind: Description) -> Some | None:
    types = [noun for noun in kind.nouns if noun in PERMANENT_TYPES and len(kind.choices) == 1][:1]
    facts = [ThisTurn(f"entered:{each}", who) for each in types or ("land", "nonland")]
    total: Amount = facts[0] if types else Arithmetic("sum", tuple(facts))
    seen = all_of(BATTLEFIELD, ENTERED, Belonging("controller", who))
    typed = all_of(*[tagged("type", each) for each in types])
    watched = _watching(OnEvent("enter", typed), who, kind)
    return Some(total, kind.anywhere, all_of(seen, typed), watched=watched) if _is_permanent(kind) else None


def _attacked(who: Filter, kind: Description) -> Some | None:
    seen = all_of(BATTLEFIELD, ATTACKED, Belonging("controller", who))
    return Some(ThisTurn("attacked", who), kind.anywhere, seen, others=True) if _is_permanent(kind) else None


def _is_permanent(kind: Description) -> bool:
    return kind.place == BATTLEFIELD


def _compared(tally: Tally, who: Filter, counted: Counted) -> Condition:
    how, kind = counted
    some = tally(who, kind)
    assert some is not None
    return SomeCompare(some, *how)


def _can_count(tally: Tally, counted: Counted) -> bool:
    return not counted[1].couplings and tally(You(), counted[1]) is not None


def _add_deed(pattern: str, tally: Tally) -> None:
    def build(counted: Counted) -> Callable[[Filter], Condition] | None:
        return (lambda who: _compared(tally, who, counted)) if _can_count(tally, counted) else None

    GRAMMAR.add("deed", f"{pattern} this turn", build, fallback=True)


def _add_statement(pattern: str, tally: Tally) -> None:
    def build(counted: Counted, who: Filter | None) -> Condition | None:
        return _compared(tally, who or PLAYERS, counted) if _can_count(tally, counted) else None

    GRAMMAR.add("statement", f"<counted> {pattern} [<under_whom>] this turn", build, fallback=True)


_WARPED = Watched(OnEvent("cast", condition=CastWith("warp", Bound(SUBJECT))), "a spell was warped")
_SACRIFICED = _counted_by("permanents_sacrificed", OnEvent("sacrifice"))
_CAST = _counted_by("spells_cast", OnEvent("cast"), SPELLS)
_DIED = OnEvent("leave", tagged("type", "creature"), needs=("to:graveyard",))
GRAMMAR.table("under_whom", {"under your control": You(), "under an opponent 's control": Opponents()})
_add_deed("(sacrificed | sacrifice) <counted>", _SACRIFICED)
_add_deed("cast <counted>", _CAST)


@GRAMMAR.rule("deed", "cast <counted> and <counted> this turn", fallback=True)
def _cast_both(*both: Counted) -> Callable[[Filter], Condition] | None:
    if not all(_can_count(_CAST, each) for each in both):
        return None
    return lambda who: Conjunction(tuple([_compared(_CAST, who, each) for each in both]))


_add_deed("(attacked | attack) with <counted>", _attacked)
_add_deed("had <counted> enter [the battlefield] under (your | their) control", _entered)
_add_statement("entered [the battlefield]", _entered)
_add_statement("attacked", _attacked)
_add_statement("died", _counted_by("died", _DIED))
_add_statement("left the battlefield", _counted_by("permanents_left", OnEvent("leave")))
GRAMMAR.add("statement", "a spell was warped this turn", lambda: Compare(_WARPED, ">=", ONE))

GRAMMAR.add("countable", "<description> you attacked with this turn", lambda kind: _attacked(You(), kind))
GRAMMAR.add("countable", "<description> <doer> sacrificed this turn", lambda kind, who: _SACRIFICED(who, kind))
GRAMMAR.add("countable", "<description> sacrificed this turn", lambda kind: _SACRIFICED(PLAYERS, kind))


_LEFT = _counted_by("permanents_left", OnEvent("leave"))
GRAMMAR.add(
    "countable",
    "<description> that entered [the battlefield] <under_whom> this turn",
    lambda kind, who: _entered(who, kind),
    fallback=True,
)
GRAMMAR.add(
    "countable",
    "<description> you had enter under your control this turn",
    lambda kind: _entered(You(), kind),
    fallback=True,
)
GRAMMAR.add(
    "countable", "<description> that left the battlefield <under_whom> this turn", lambda kind, who: _LEFT(who, kind)
)

"""What happened this turn to objects of a kind that has no count of its own: "another Elf entered"."""

from collections.abc import Callable

from ......model.amounts import ONE, Amount, Arithmetic
from ......model.conditions import Condition
from ......model.filters import Belonging, Filter, Opponents, You, all_of
from ....language.nouns import BATTLEFIELD, PLAYERS, SPELLS, Description
from ....language.vocabulary import PERMANENT_TYPES
from ....state.objects.history import ATTACKED, ENTERED, Some, SomeCompare, ThisTurn
from ...grammar import GRAMMAR
from .conditions import Counted
from .descriptions import tagged

Tally = Callable[[Filter, Description], Some | None]  # given the players and the kind of object


def _counted_by(fact: str, place: Filter = BATTLEFIELD) -> Tally:
    return lambda who, kind: Some(ThisTurn(fact, who), kind.anywhere) if kind.place == place else None


def _entered(who: Filter, kind: Description) -> Some | None:
    types = [noun for noun in kind.nouns if noun in PERMANENT_TYPES and len(kind.choices) == 1][:1]
    facts = [ThisTurn(f"entered:{each}", who) for each in types or ("land", "nonland")]
    total: Amount = facts[0] if types else Arithmetic("sum", tuple(facts))
    seen = all_of(BATTLEFIELD, ENTERED, Belonging("controller", who))
    return (
        Some(total, kind.anywhere, all_of(seen, *[tagged("type", each) for each in types]))
        if _is_permanent(kind)
        else None
    )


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


_WARPED = Some(ThisTurn("spells_cast", PLAYERS), tagged("state", "warped"))
_SACRIFICED, _LEFT = _counted_by("permanents_sacrificed"), _counted_by("permanents_left")
GRAMMAR.table("under_whom", {"under your control": You(), "under an opponent 's control": Opponents()})
_add_deed("(sacrificed | sacrifice) <counted>", _SACRIFICED)
_add_deed("cast <counted>", _counted_by("spells_cast", SPELLS))
_add_deed("(attacked | attack) with <counted>", _attacked)
_add_deed("had <counted> enter [the battlefield] under (your | their) control", _entered)
_add_statement("entered [the battlefield]", _entered)
_add_statement("attacked", _attacked)
_add_statement("died", _counted_by("died"))
_add_statement("left the battlefield", _LEFT)
_add_statement("(was | were) put into a graveyard from the battlefield", _LEFT)
GRAMMAR.add("statement", "a spell was warped this turn", lambda: SomeCompare(_WARPED, ">=", ONE))

GRAMMAR.add("countable", "<description> you attacked with this turn", lambda kind: _attacked(You(), kind))
GRAMMAR.add("countable", "<description> <doer> sacrificed this turn", lambda kind, who: _SACRIFICED(who, kind))
GRAMMAR.add("countable", "<description> sacrificed this turn", lambda kind: _SACRIFICED(PLAYERS, kind))

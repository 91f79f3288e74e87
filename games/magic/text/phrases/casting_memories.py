"""Conditions and amounts that ask how a spell was cast."""

from .....model.amounts import ONE
from .....model.conditions import Compare, Condition, Negation
from .....model.filters import You
from ...board.history import ThisTurn
from ...casting.riders import KICKERS, CastFrom, CastWith, OtherSpells, Paid, was_paid
from ..grammar import GRAMMAR
from ..nouns import PLAYERS

_ALTERNATIVES = (
    "awaken | blitz | dash | emerge | evoke | freerunning | impending | madness | mayhem | prowl | sneak | spectacle"
    " | surge | warp"
)
_IT = "(~ | it | he | she)"
_ITS = "(~ 's | its | his | her)"

GRAMMAR.table(
    "how_cast",
    {
        "kicked": was_paid(*KICKERS),
        "bargained": was_paid("bargain"),
        "cast using teamwork": was_paid("teamwork"),
        "cast using web-slinging": CastWith("web-slinging"),
        "foretold": CastWith("foretell"),
        "cast": CastFrom(),
    },
)
GRAMMAR.add("how_cast", "cast <cast_origin>", lambda origin: origin)
GRAMMAR.table(
    "cast_origin",
    {
        "from your hand": CastFrom(("hand",)),
        "from (a | your) graveyard": CastFrom(("graveyard",)),
        "from exile": CastFrom(("exile",)),
        "from anywhere other than your hand": CastFrom(("graveyard", "exile", "library", "command")),
    },
)


@GRAMMAR.rule("condition", f"{_IT} {{was | wasn't}} <how_cast>")
def _was(verb: str, how: Condition) -> Condition:
    return how if verb == "was" else Negation(how)


@GRAMMAR.rule("condition", f"you {{cast | didn't cast}} {_IT} [<cast_origin>]")
def _you_cast(verb: str, origin: Condition | None) -> Condition:
    return _was("was" if verb == "cast" else "wasn't", origin or CastFrom())


@GRAMMAR.rule("condition", f"{_ITS} {{{_ALTERNATIVES} | additional}} cost {{was | wasn't}} paid [this turn]")
def _cost_was_paid(name: str, verb: str) -> Condition:
    return _was(verb, was_paid(name) if name == "additional" else CastWith(name))


GRAMMAR.add("spell_fact", "<color> (spell | spells)", lambda color: f"cast:{color}")


@GRAMMAR.rule("condition", "you've cast another <spell_fact> this turn")
def _another_spell(fact: str) -> Condition:
    return Compare(OtherSpells(ThisTurn(fact, You())), ">=", ONE)


GRAMMAR.add("for_each", "other spell cast this turn", lambda: OtherSpells(ThisTurn("spells_cast", PLAYERS)))
GRAMMAR.table("condition", {"it's bargained": was_paid("bargain"), "it's cast using teamwork": was_paid("teamwork")})
GRAMMAR.add("condition", "the gift {was | wasn't} promised", lambda verb: _was(verb, was_paid("gift")))
GRAMMAR.add("condition", f"{_IT} escaped", lambda: CastWith("escape"))
GRAMMAR.add("for_each", f"time {_IT} was kicked", lambda: Paid(KICKERS))
GRAMMAR.add("amount", f"the number of times {_IT} was kicked", lambda: Paid(KICKERS))

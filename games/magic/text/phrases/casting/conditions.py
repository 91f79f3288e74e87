"""Conditions and amounts that ask how a spell was cast."""

from ......model.amounts import ONE, Amount, Count, Number
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Negation
from ......model.expressions import rewrite
from ......model.filters import Belonging, Filter, Tagged, This, You, all_of, any_of
from ....language.mana import ManaCost
from ....language.nouns import PLAYERS, Description, Pronoun
from ....language.tags import KIND_SPELL
from ....state.abilities.as_cast import AsCast
from ....state.abilities.cast_conditions import KICKERS, CastFrom, CastWith, OtherSpells, Paid, was_paid
from ....state.objects.history import ENTERED, ThisTurn
from ....state.objects.queries import Fits
from ...grammar import GRAMMAR

_ALTERNATIVES = (
    "awaken | blitz | dash | emerge | evoke | freerunning | impending | madness | mayhem | prowl | sneak | spectacle"
    " | surge | warp"
)
# A spell resolves in the turn in which it was cast.
_CAST_THIS_TURN = Fits(This(), any_of(Tagged(KIND_SPELL), ENTERED))

GRAMMAR.table("the_cast", {"~ | he | she": This()})
GRAMMAR.add("the_cast", "<here> it", Pronoun)
GRAMMAR.table("of_the_cast", {"~ 's | his | her": This()})
GRAMMAR.add("of_the_cast", "<here> its", Pronoun)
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
        "from your hand": CastFrom(("hand",), yours=True),
        "from a graveyard": CastFrom(("graveyard",)),
        "from your graveyard": CastFrom(("graveyard",), yours=True),
        "from exile": CastFrom(("exile",)),
        "from anywhere other than your hand": Conjunction((CastFrom(), Negation(CastFrom(("hand",), yours=True)))),
    },
)


@GRAMMAR.rule("statement", "<the_cast> {was | wasn't} <how_cast>")
def _was(subject: Filter, verb: str, how: Condition) -> Condition:
    said = rewrite(how, lambda node: subject if node == This() else node)
    return said if verb == "was" else Negation(said)


@GRAMMAR.rule("statement", "you {cast | didn't cast} <the_cast> [<cast_origin>]")
def _you_cast(verb: str, subject: Filter, origin: Condition | None) -> Condition:
    return _was(subject, "was" if verb == "cast" else "wasn't", origin or CastFrom())


@GRAMMAR.rule("condition", f"<of_the_cast> {{{_ALTERNATIVES} | additional}} cost {{was | wasn't}} paid [{{this turn}}]")
def _cost_was_paid(subject: Filter, name: str, verb: str, this_turn: str | None) -> Condition:
    paid = was_paid(name) if name == "additional" else CastWith(name)
    return _was(subject, verb, Conjunction((paid, _CAST_THIS_TURN)) if this_turn else paid)


GRAMMAR.add("spell_fact", "<color> (spell | spells)", lambda color: f"cast:{color}")


@GRAMMAR.rule("condition", "you've cast another <spell_fact> this turn")
def _another_spell(fact: str) -> Condition:
    return Compare(OtherSpells(ThisTurn(fact, You())), ">=", ONE)


GRAMMAR.add("for_each", "other spell cast this turn", lambda: OtherSpells(ThisTurn("spells_cast", PLAYERS)))
GRAMMAR.table("condition", {"it's bargained": was_paid("bargain"), "it's cast using teamwork": was_paid("teamwork")})
GRAMMAR.add("statement", "the gift {was | wasn't} promised", lambda verb: _was(This(), verb, was_paid("gift")))
GRAMMAR.add("condition", "evidence {was | wasn't} collected", lambda verb: _was(This(), verb, was_paid("additional")))
GRAMMAR.add("the_cast", "<here> that {spell | creature}", Pronoun)
GRAMMAR.add("condition", "<the_cast> escaped", lambda subject: CastWith("escape", subject))
# A target may have been named since, but "it" is still the source: another is called "that spell".
GRAMMAR.table("the_kicked", {"~ | he | she | it": This()})
GRAMMAR.add("the_kicked", "<here> that {spell | creature}", Pronoun)
GRAMMAR.add("for_each", "time <the_kicked> was kicked", lambda subject: Paid(KICKERS, subject))
GRAMMAR.add("measure", "the number of times <the_kicked> was kicked", lambda subject: Paid(KICKERS, subject))


@GRAMMAR.rule("statement", "<the_cast> was kicked with its <mana> kicker")
def _kicked_with(subject: Filter, mana: ManaCost) -> Condition:
    """The card's own keywords settle which of its kickers has that cost."""
    return Compare(Paid((f"kicker {mana}",), subject), ">=", ONE)


GRAMMAR.table("statement", {"a <noun> was beheld": was_paid("additional")})
GRAMMAR.add("statement", "<the_cast> was kicked twice", lambda subject: Compare(Paid(KICKERS, subject), "=", Number(2)))

# What was so as the spell was cast

GRAMMAR.add("amount", "<amount> as you cast ~", AsCast)
GRAMMAR.add("for_each", "<for_each> as you cast ~", AsCast)


@GRAMMAR.rule("statement", "you [revealed (a | an) <core> or] controlled <counted> as you cast ~")
def _controlled_then(revealed: Description | None, counted: tuple[tuple[str, Amount], Description]) -> Condition | None:
    how, kind = counted
    controlled = Compare(AsCast(Count(all_of(kind.filter, Belonging("controller", You())))), *how)
    return Disjunction((was_paid("additional"), controlled)) if revealed else controlled

"""The only ways by which a card may enter play, and where one goes that is played from another area."""

from typing import cast

from msgspec.structs import replace

from ......model.amounts import Amount, Number
from ......model.conditions import ALWAYS
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import Filter, Not, Tagged, all_of, any_of
from ....effects.cards import JoinTeam, Look, Move
from ....effects.entering import OnTerms
from ....effects.flow import If, in_order
from ....effects.ninjas import PlaceCoins
from ....language.continuous import (
    NEGATED_TEXT,
    NOT_SUCCESSIONS,
    Change,
    Modification,
    Permission,
    Prohibition,
    Protection,
    Replacement,
)
from ....language.facts import Is
from ....language.filters import (
    IN_PLAY,
    THIS,
    YOURS,
    Called,
    Noted,
    area,
)
from ....language.plays import NotDeploying
from ....language.vocabulary import FOR_GOOD, SUBJECT, SUCCESSIONS
from ...amending.riders import Rider
from ...binding.placeholders import (
    Continuous,
    Hole,
    It,
    While,
    anywhere,
    described,
    has,
    is_this,
    swapped,
)
from ...grammar import grammar
from ..standing.prohibitions import ANY_PLAY, protected_from
from ..templates import CARD_PLAYS, HOLE, OUTER_AREAS, filled, gaining, mark, on_terms
from .waivers import Waiver, kind_of, waived

grammar.add(
    "way_in",
    "[the] [effect of] (<name> | <keyword>) [effect]",
    lambda name, word: (name or word) if (name or word) in SUCCESSIONS else None,
)
_BY_NO_EFFECT = Continuous(Protection(HOLE, "put in play", ANY_PLAY))
grammar.add(
    "predicate",
    "(can only be put (in | into) play | cannot be put (in | into) play (except | other than)) (by | due to | with "
    "| using) <way_in>",
    lambda _: in_order(Continuous(Prohibition(HOLE, ("deploy", NOT_SUCCESSIONS))), _BY_NO_EFFECT),
)
grammar.add(
    "predicate",
    "(can only be put (in | into) play | cannot be put (in | into) play (except | other than)) by "
    "(deployment | being deployed | deploy (it | them))",
    lambda: in_order(
        Continuous(Prohibition(HOLE, SUCCESSIONS)), Continuous(Protection(HOLE, "put in play", NotDeploying()))
    ),
)
grammar.add(
    "prohibited",
    "be put (in | into) play (by | due to | with | using) <way_in>",
    lambda way: Continuous(Prohibition(HOLE, (way,))),
)
grammar.add(
    "prohibited",
    "be put (in | into) play (by | due to | with) <plays>",
    lambda plays: None if has(plays, Called) and not has(plays, Tagged) else protected_from(("put in play",), plays),
)
grammar.add(
    "predicate",
    "can be put (in | into) play (by | due to | with | using) <way_in> even (if | when) you [already] have a ninja "
    "[in play] with the same name [in play] with (a | 1 or more) growth coin [on it]",
    lambda way: Continuous(Permission(HOLE, "growth coin")) if way == "growth" else None,
)
grammar.add(
    "predicate",
    "can be put (in | into) play (by | due to | with | using) <way_in> (even (if | when) (the [in play] ninja | "
    "it) was "
    "(put in play | deployed) [during] (this | that | the) turn | [even] (during | on | in) the turn [that] the "
    "[in play] ninja (is | was) (put in play | deployed))",
    lambda way: Continuous(Permission(HOLE, "growth")) if way == "growth" else None,
)


@grammar.rule("claim", "<playables> can be put (in | into) play <waiver>")
def may_enter(cards: Filter, waiver: Waiver) -> Effect | None:
    """Only a deployment has costs, but a namesake bars every way into play."""
    rules = {getattr(one, "waiver", "") for one in waiver}
    if has(cards, It):
        return None
    if rules == {"same name"} and is_this(cards):
        return If(Is(THIS, any_of(*map(area, ("hand", *OUTER_AREAS)))), filled(gaining("non-unique"), THIS))
    if rules == {"same name"}:
        return filled(
            gaining("non-unique"), all_of(anywhere(swapped(waiver[0].objects, HOLE, anywhere(cards))), Not(IN_PLAY))
        )
    return waived(cards, waiver, None) if rules <= {"hand cost", "entrance", "sacrifice"} else None


def _afterwards(before: Effect, fate: Effect) -> Effect | None:
    """Say where a card goes once it has been played from an area that the sentence before opens."""
    steps = [
        node
        for node in walk(before)
        if isinstance(node, Continuous) and getattr(node.continuous, "waiver", "") in OUTER_AREAS
    ]
    if not isinstance(fate, Move) or not isinstance(described(fate.objects), It | Hole) or len(steps) != 1:
        return None
    leave = cast(Permission, steps[0].continuous)
    kind = kind_of(leave.objects)
    plays = all_of(Tagged(f"type:{kind}"), YOURS, Tagged(f"played from:{leave.waiver}"))
    instead = Continuous(Replacement(plays, "put away", replace(fate, objects=Noted(SUBJECT))), steps[0].during)
    return swapped(before, steps[0], in_order(steps[0], instead)) if kind in ("jutsu", "mission") else None


grammar.add(
    "sentence",
    "in that case , that played card <predicate> [instead] [after (it | they) (resolve | is (used | played)) | "
    "<once_applied>] [instead]",
    lambda fate, _: Rider(lambda before: _afterwards(before, fate)),
)


@grammar.rule("action", "<action> [,] with (its | their) effect [text] negated")
def entering_blank(action: Effect) -> Effect | None:
    """The text must be gone already as the card arrives, or it would trigger."""
    entry = action.effect if isinstance(action, OnTerms) else action
    if not isinstance(entry, Move | JoinTeam) or on_terms(entry, ()) is None:
        return None
    blank = Modification(all_of(It("subject"), IN_PLAY), (Change(*NEGATED_TEXT),))
    chosen = swapped(action, entry, replace(entry, objects=It("subject")))
    return in_order(Look(entry.objects, "selected"), While(ALWAYS, blank, FOR_GOOD), chosen)


@grammar.rule("action", "<action> [,] with <number> <coins> [on (it | them | each)]")
def entering_with_coins(action: Effect, count: Amount, kind: str) -> Effect | None:
    entry = action.effect if isinstance(action, OnTerms) else action
    if not isinstance(entry, Move | JoinTeam) or on_terms(entry, ()) is None:
        return None
    return in_order(action, PlaceCoins(Noted("moved cards"), kind or "Plain", count))


grammar.table(
    "prohibited", {"be sacrificed | be used (as | for) a sacrifice": Continuous(Protection(HOLE, "sacrificed"))}
)
grammar.add(
    "prohibited",
    "be {deployed | played | used} from (your | the | a | its owner) <zones>",
    lambda verb, zones: Continuous(
        Prohibition(
            all_of(HOLE, any_of(*map(area, zones))), ("deploy", NOT_SUCCESSIONS) if verb == "deployed" else CARD_PLAYS
        )
    ),
)


@grammar.rule(
    "statement", "<some> (is put (in | into) play | enter play | come into play) with <number> <coins> [on it]"
)
def arrives_with_coins(ninja: Filter, count: Amount, kind: str) -> Effect | None:
    """Only a card's own text can say so: marks from two sources would not add up."""
    if ninja != THIS or not isinstance(count, Number):
        return None
    return filled(
        in_order(mark("enters with coins"), mark(f"enters with coins, {count.value} {kind or 'Plain'}")), THIS
    )

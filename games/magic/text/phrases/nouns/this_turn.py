"""Amounts, conditions and qualities about what has happened this turn."""

from collections.abc import Callable

from ......model.amounts import ONE, Amount, Arithmetic, Stat
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Exists, Negation, Where
from ......model.filters import Belonging, Candidate, Filter, Named, Not, Opponents, Tagged, This, You, all_of, any_of
from ....language.nouns import BATTLEFIELD, PLAYERS, Description, Each, Pronoun, Targeted
from ....language.vocabulary import CARD_TYPES, PERMANENT_TYPES
from ....state.objects.history import ATTACKED, ENTERED, WAS_DAMAGED, AfterTheFirstTurn, ThisTurn
from ....state.objects.measures import Greatest, Variety
from ....state.objects.queries import CameFrom, Fits, Linked
from ....state.schema.keys import CREWED_BY, DISCARDED_THIS_TURN, MILLED_THIS_TURN
from ...grammar import GRAMMAR
from .qualities import Comparison

_SOME: Comparison = (">=", ONE)


def _happened(fact: str, who: Filter, how: Comparison | None = None) -> Condition:
    return Compare(ThisTurn(fact, who), *(how or _SOME))


# Amounts

GRAMMAR.table("doer", {"you've": You()})
GRAMMAR.add("doer", "<player> [have | has]", lambda players: players)
GRAMMAR.add("spell_fact", "<card_type> (spell | spells)", lambda type: f"cast:{type}")
GRAMMAR.table(
    "spell_fact",
    {
        "spell | spells": "spells_cast",
        "non creature (spell | spells)": "cast:noncreature",
        "instant (or | and | and/or) sorcery (spell | spells)": "cast:instant_or_sorcery",
    },
)
GRAMMAR.add("entrant", "<noun>", lambda term: f"entered:{term.noun}" if term.noun in PERMANENT_TYPES else None)
GRAMMAR.table("entrant", {"non land (permanent | permanents)": "entered:nonland"})

_COUNTED: dict[str, Callable[..., Amount]] = {
    "(creature | creatures) that died this turn": lambda: ThisTurn("died", PLAYERS),
    "(creature | creatures) that died under <possessor> control this turn": lambda who: ThisTurn("died", who),
    "(card | cards) <doer> drawn this turn": lambda who: ThisTurn("cards_drawn", who),
    "(card | cards) <doer> [cycled or] discarded this turn": lambda who: ThisTurn("discarded", who),
    "<spell_fact> <doer> cast this turn": ThisTurn,
    "<spell_fact> cast this turn": lambda fact: ThisTurn(fact, PLAYERS),
    "1 life <doer> {gained | lost} this turn": lambda who, verb: ThisTurn(f"life_{verb}", who),
    "<entrant> that entered [the battlefield] under <possessor> control this turn": ThisTurn,
}
for _pattern, _build in _COUNTED.items():
    GRAMMAR.add("countable", _pattern, _build)
GRAMMAR.add(
    "measure",
    "the [total] [amount of] life <doer> {gained | lost} this turn",
    lambda who, verb: ThisTurn(f"life_{verb}", who),
)
GRAMMAR.add(
    "measure", "the damage [already] dealt to <player> [so far] this turn", lambda who: ThisTurn("damage_taken", who)
)

# What a player did. A <deed> has no auxiliary verb.


def _deed(pattern: str, build: Callable[..., Condition]) -> None:
    GRAMMAR.add("deed", f"{pattern} this turn", lambda *values: lambda who: build(who, *values))


_deed("(gained | gain) [<how_much>] life", lambda who, how: _happened("life_gained", who, how))
_deed("(lost | lose) [<how_much>] life", lambda who, how: _happened("life_lost", who, how))
_deed("gained and lost life", lambda who: Conjunction((_happened("life_gained", who), _happened("life_lost", who))))
_deed("gained or lost life", lambda who: Disjunction((_happened("life_gained", who), _happened("life_lost", who))))
_deed("(drawn | drew) <how_much> (card | cards)", lambda who, how: _happened("cards_drawn", who, how))
_deed("[cycled or] discarded <how_much> (card | cards)", lambda who, how: _happened("discarded", who, how))
_deed("sacrificed <how_much> (permanent | permanents)", lambda who, how: _happened("permanents_sacrificed", who, how))
_deed("created <how_much> (token | tokens)", lambda who, how: _happened("tokens_created", who, how))
_deed("cast <how_much> <spell_fact>", lambda who, how, fact: _happened(fact, who, how))
_deed(
    "cast (a | an) <color> [or <color>] spell",
    lambda who, *colors: Disjunction(tuple([_happened(f"cast:{color}", who) for color in colors if color])),
)
_deed("searched (your | their) library", lambda who: _happened("searched", who))
_deed("committed a crime", lambda who: _happened("crimes", who))
_deed("descended", lambda who: _happened("descended", who))
_deed("(was | were | been) dealt [<how_much>] damage", lambda who, how: _happened("damage_taken", who, how))
_deed("had <how_much> <entrant> enter under (your | their) control", lambda who, how, fact: _happened(fact, who, how))
_deed(
    "(attacked | attack) [with a creature]",
    lambda who: Disjunction(
        (_happened("attacked", who), Exists(all_of(BATTLEFIELD, ATTACKED, Belonging("controller", who))))
    ),
)


GRAMMAR.add("predicate", "[have | has] <deed>", lambda deed: deed)
GRAMMAR.add("predicate", "(haven't | hasn't | didn't) <deed>", lambda deed: lambda who: Negation(deed(who)))
GRAMMAR.add("statement", "you've <deed>", lambda deed: deed(You()))

_STATEMENTS: dict[str, Callable[..., Condition]] = {
    "<how_much> (creature | creatures) died": lambda how: _happened("died", PLAYERS, how),
    "<how_much> (creature | creatures) died under your control": lambda how: _happened("died", You(), how),
    "<how_much> <entrant> entered [the battlefield] under your control": lambda how, fact: _happened(fact, You(), how),
    "a permanent (you controlled left the battlefield | left the battlefield under your control)": lambda: _happened(
        "permanents_left", You()
    ),
    "<how_much> (card | cards) left your graveyard": lambda how: _happened("cards_left_graveyard", You(), how),
    "<object> <past>": Fits,
    "<object> didn't attack": lambda subject: Negation(Fits(subject, ATTACKED)),
    "<object> didn't enter [the battlefield]": lambda subject: Negation(Fits(subject, ENTERED)),
}
for _pattern, _state in _STATEMENTS.items():
    GRAMMAR.add("statement", f"{_pattern} this turn", _state)

# What happened to an object

GRAMMAR.table(
    "past",
    {
        "entered [the battlefield]": ENTERED,
        "attacked": ATTACKED,
        "(was | were | has been) dealt damage": WAS_DAMAGED,
    },
)
GRAMMAR.table("past", {"dealt damage": Where(Compare(Variety("damaged", Candidate()), *_SOME))})
GRAMMAR.add("past", "dealt damage to <holder>", lambda players: Linked("damaged", players))
GRAMMAR.add("player_quality", "[who was] dealt damage by ~ this turn", lambda: Named("damaged", This()))
GRAMMAR.add("quality", "that <past> this turn", lambda quality: quality)
GRAMMAR.add("dealer", "<object>", lambda source: None if isinstance(source, Each | Targeted) else source)
GRAMMAR.add("dealer", "(a | an) <description>", lambda kind: kind.anywhere)
GRAMMAR.add(
    "quality",
    "[that was] dealt damage (by <dealer> this turn | this turn by <dealer>)",
    lambda one, other: Linked("damaged_by", one or other),
)

GRAMMAR.table(
    "put_there_from",
    {
        "from the battlefield": ("battlefield",),
        "from (a library | your library | their library | libraries)": ("library",),
        "[from anywhere]": (),
        "from anywhere other than the battlefield": ("hand", "library", "stack", "exile", "command"),
    },
)


@GRAMMAR.rule("described", "<described> that (was | were) put there <put_there_from> this turn")
def _put_there(cards: Description, zones: tuple[str, ...]) -> Description | None:
    return cards.narrowed(CameFrom("came_from", zones)) if cards.zone == "graveyard" else None


# Last turn

GRAMMAR.add("predicate", "cast <how_much> (spell | spells) last turn", lambda how: _last_turn("spells_cast", how))
GRAMMAR.add("predicate", "{gained | lost} life last turn", lambda verb: _last_turn(f"life_{verb}", _SOME))
GRAMMAR.add(
    "statement",
    "<how_much> spells were cast last turn",
    lambda how: Conjunction((AfterTheFirstTurn(), _last_turn("spells_cast", how)(PLAYERS))),
)
GRAMMAR.add("quality", "that (was | were) milled this turn", lambda: Tagged(f"state:{MILLED_THIS_TURN}"))
GRAMMAR.add("quality", "[that] you [cycled or] discarded this turn", lambda: Tagged(f"state:{DISCARDED_THIS_TURN}"))
GRAMMAR.add("quality", "that (crewed | saddled) (it | ~) this turn", lambda: Named(CREWED_BY, This()))


def _last_turn(fact: str, how: Comparison) -> Callable[[Filter], Condition]:
    return lambda who: Compare(ThisTurn(fact, who, "last_turn"), *how)


GRAMMAR.add("doer", "<here> they've", lambda place: Pronoun(place, "player", None))
GRAMMAR.add("quality", "that didn't attack this turn", lambda: Not(ATTACKED))
GRAMMAR.add("quality", "that didn't enter this turn", lambda: Not(ENTERED))
GRAMMAR.add("quality", "dealt damage this turn", lambda: WAS_DAMAGED)
GRAMMAR.add("statement", "<object> wasn't dealt damage this turn", lambda subject: Negation(Fits(subject, WAS_DAMAGED)))
GRAMMAR.add("countable", "times you descended this turn", lambda: ThisTurn("descended", You()))
GRAMMAR.add("countable", "1 damage dealt to <player> this turn", lambda who: ThisTurn("damage_taken", who))
GRAMMAR.add("countable", "<entrant> you had enter under your control this turn", lambda fact: ThisTurn(fact, You()))
GRAMMAR.add(
    "measure",
    "the total life lost by (all players | {your opponents}) this turn",
    lambda only: ThisTurn("life_lost", Opponents() if only else PLAYERS),
)
GRAMMAR.add(
    "measure",
    "the greatest number of cards <some_player> has drawn this turn",
    lambda who: Greatest(all_of(PLAYERS, who), ThisTurn("cards_drawn", Candidate())),
)
GRAMMAR.add(
    "countable",
    "card (type | types) among spells <doer> cast this turn",
    lambda who: Arithmetic(
        "sum", tuple([Arithmetic("least", (ONE, ThisTurn(f"cast:{it}", who))) for it in CARD_TYPES])
    ),
)
_deed("play a land", lambda who: Compare(Stat("lands_played", who), *_SOME))
_deed(
    "cast both a <spell_fact> and a <spell_fact>",
    lambda who, *facts: Conjunction(tuple([_happened(fact, who) for fact in facts])),
)


GRAMMAR.add("quality", "that didn't attack or enter this turn", lambda: Not(any_of(ATTACKED, ENTERED)))

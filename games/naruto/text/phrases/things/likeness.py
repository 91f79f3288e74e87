"""Cards that are alike, or unlike, one another."""

from ......model.amounts import ONE, Count
from ......model.conditions import Compare, Condition, Conjunction
from ......model.filters import Belonging, Filter, all_of
from ....language.facts import DistinctCount, Teams
from ....language.likeness import SET_ATTRIBUTES, MostAlike, MostUnlike
from ...binding.placeholders import Alike, Hole, located
from ...grammar import grammar
from .nouns import NINJAS, THEM

grammar.same("likeness", "<feature>")
grammar.add("likeness", "<stat>", lambda stat: stat if stat != "power" else None)
grammar.table("likeness", {"[card] type": "type", "rank": "rank"})
grammar.add("modifier", "(with | of | that (have | share)) the same <likeness>", Alike, fallback=True)
grammar.add(
    "modifier",
    "(with | of | that have | each with) [a] different <likeness>",
    lambda what: Alike(what, False),
    fallback=True,
)
grammar.table("modifier", {"in different team": Alike("team", False)})
grammar.add("quality", "the same <likeness>", Alike, fallback=True)
grammar.add("quality", "a different <likeness>", lambda what: Alike(what, False), fallback=True)
grammar.add(
    "counted",
    "different <likeness> (among | of) <some>",
    lambda what, cards: (DistinctCount if what in SET_ATTRIBUTES else MostUnlike)(what, cards),
    fallback=True,
)
grammar.add(
    "holding",
    "(have | control) <group> with <how_many> different <likeness> [<where>]",
    lambda group, bound, what, where: Compare(
        MostUnlike(what, all_of(located(group, where) if where else group, Belonging("controller", Hole()))), *bound
    ),
)
grammar.table("together", {"both [of] [the | those] (card | ninja) | all [of] (them | the card) | they": THEM})
grammar.same("together", "[both [of] | all [of]] <reference>")


@grammar.rule("fact", "<together> (have | share | is [of]) (the same | a) <likeness>")
def all_alike(cards: Filter, what: str) -> Condition:
    return Conjunction((Compare(Count(cards), ">", ONE), Compare(MostAlike(what, cards), ">=", Count(cards))))


grammar.add(
    "fact",
    "<together> (have | is [of]) different <likeness>",
    lambda cards, what: Compare(MostUnlike(what, cards), ">=", Count(cards)),
)
grammar.add(
    "fact",
    "<together> is in the same team",
    lambda ninjas: Conjunction((Compare(Count(all_of(NINJAS, ninjas)), ">", ONE), Compare(Teams(ninjas), "=", ONE))),
)

"""How many, how often and for how long, as instructions say it."""

from ......model.amounts import ONE, Arithmetic, BoundNumber, ChosenX, Number
from ......model.expressions import walk
from ......model.filters import You
from .....common.parser import Tokens
from ....effects.modifiers import Rounding
from ....language.nouns import Placeholder
from ....state.timeline.durations import WHILE
from ...completing import DIFFERENCE
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as
from .instructions import halved, product

GRAMMAR.add("many", "<number>", lambda number: number)
GRAMMAR.add("many", "that (many | much)", lambda: BoundNumber("that much"))
GRAMMAR.add("many", "twice <many>", lambda number: product(Number(2), number))
GRAMMAR.add("many", "<count> times <many>", lambda times, number: product(Number(times), number))
GRAMMAR.add("many", "<many> plus <count>", lambda number, more: Arithmetic("sum", (number, Number(more))))
GRAMMAR.add("many", "half <many> , rounded {up | down} [,]", halved)
GRAMMAR.add("many", "<many> minus <count>", lambda number, less: Arithmetic("difference", (number, Number(less))))
GRAMMAR.table("fraction", {"half [of]": 2, "a third of": 3})
GRAMMAR.add("effect", "round {up | down} each time", Rounding)
GRAMMAR.table("measure", {"the difference": DIFFERENCE})
GRAMMAR.table("times", {"once": ONE, "twice": Number(2)})
GRAMMAR.add("times", "<many> times", lambda number: number)
GRAMMAR.table(
    "duration",
    {
        "until [the] end of turn | this turn": "end_of_turn",
        "until end of combat | this combat": "end_of_combat",
        "for the rest of the game": "forever",
        "until your next turn": "your_next_turn",
        "until your next upkeep": "your_next_upkeep",
        "until the end of your next turn": "end_of_your_next_turn",
        "for as long as ~ remains on the battlefield | until ~ leaves the battlefield": "source_leaves",
        "for as long as ~ remains tapped": "source_untaps",
        "for as long as you control ~": "source_changes_control",
    },
)


@GRAMMAR.rule("duration", "for as long as (it | that <noun>) <some_words>")
def _while_it(_: object, words: Tokens) -> str | None:
    """The condition is about the object that the effect applies to."""
    condition = None if "~" in words or "exiled" in words else read_as("condition", ("~", *words))
    is_closed = condition and not any(isinstance(node, Placeholder | You) for node in walk(condition))
    return WHILE + spell_out(("~", *words)) if is_closed else None


GRAMMAR.add(
    "many", "half {x | that many}", lambda word: halved(ChosenX() if word == "x" else BoundNumber("that much"), None)
)
GRAMMAR.add("times", "a number of times equal to <amount>", lambda times: times)
GRAMMAR.table("duration", {"for as long as you control ~ and ~ remains tapped": "source_untaps_or_changes_control"})

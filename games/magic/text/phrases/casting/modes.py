"""How many modes are chosen, and the small phrases that tell how targets are declared."""

from msgspec.structs import replace

from ......model.abilities import Script
from ......model.amounts import ONE, ZERO, Amount, Number
from ......model.conditions import Condition, IfElse
from ......model.filters import Opponents
from ....language.nouns import ALL_MODES, PLAYERS
from ...binding.defined_x import with_x
from ...grammar import GRAMMAR

GRAMMAR.add("mode_count", "<number>", lambda number: (number, number))
GRAMMAR.add("mode_count", "up to <number> [<pawprint> worth of modes]", lambda number, _: (ZERO, number))
GRAMMAR.terminal("pawprint", {"{p}": 1}.get)
GRAMMAR.table(
    "mode_count",
    {
        "one or both": (ONE, Number(2)),
        "one or more": (ONE, ALL_MODES),
        "both": (Number(2), Number(2)),
        "any number": (ZERO, ALL_MODES),
    },
)


@GRAMMAR.rule("modal", "choose <mode_count> [, where x is <amount>]")
def _choose(bounds: tuple[Amount, Amount], x: Amount | None) -> Script:
    least, most = bounds if x is None else with_x(bounds, x)
    return Script(least=least, most=most)


@GRAMMAR.rule("modal", "<modal> . if <condition> [as you cast ~] , [{you may}] choose <mode_count> instead")
def _more_modes(usual: Script, condition: Condition, may: str | None, bounds: tuple[Amount, Amount]) -> Script:
    least = usual.least if may else IfElse(condition, bounds[0], usual.least)
    return replace(usual, least=least, most=IfElse(condition, bounds[1], usual.most))


GRAMMAR.add(
    "modal", "<modal> . you may choose the same mode more than once", lambda usual: replace(usual, repeatable=True)
)
GRAMMAR.add(
    "modal", "<modal> . each mode must target a different player", lambda usual: replace(usual, distinct_targets=True)
)
GRAMMAR.table("modal", {"spree": Script(most=ALL_MODES), "tiered": Script()})

GRAMMAR.table("each_player", {"for each player ,": PLAYERS, "for each (opponent | other player) ,": Opponents()})
GRAMMAR.table("some_players", {"for any number of opponents ,": Opponents()})
GRAMMAR.add("shared_out", "deals <amount> damage divided as you choose", lambda amount: amount)
GRAMMAR.add("shared_out", "deals damage equal to <amount> [,] divided as you choose", lambda amount: amount)
GRAMMAR.add("shared_out", "distribute <amount> <counter_kind> counters among", lambda amount, _: amount)
GRAMMAR.add("shared_out", "prevent the next <amount> damage that would be dealt", lambda amount: amount)

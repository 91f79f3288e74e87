"""Coins, dice, votes, and instructions that repeat."""

from __future__ import annotations

from ......model.abilities import Mode, Script
from ......model.amounts import ONE, ZERO, Amount, Arithmetic, BoundNumber, Number
from ......model.conditions import Compare
from ......model.effects import Conditional
from ....costs.optional_payments import PayRepeatedly
from ....effects.cards import CLASH_WON
from ....effects.chance import FlipCoin, FlipCoins, RollDie, Rolled
from ....effects.choosing import ChooseNumber, Vote
from ....effects.modifiers import Again
from ....events.triggers.delayed import Reflexive
from ...completing import TIMES_RESOLVED
from ...grammar import GRAMMAR
from ...sequencing import OnlyOnce
from .instructions import action, provided

action("flip* a coin", FlipCoin)
GRAMMAR.table(
    "die", {f"d{sides}": sides for sides in (4, 6, 8, 10, 12, 20, 100)} | {"four-sided die": 4, "six-sided die": 6}
)
action("roll* a <die>", RollDie)
action("roll* a <die> and add* <amount>", RollDie)
action(
    "roll* a <die> and subtract* <amount>", lambda sides, less: RollDie(sides, Arithmetic("difference", (ZERO, less)))
)
action("roll* two <die> and ignore* the lower roll", lambda sides: RollDie(sides, best_of=2))

GRAMMAR.add("results", "<count>", lambda result: Rolled(result, result))
GRAMMAR.add("results", "<count> (— | -) <count>", Rolled)
GRAMMAR.add("results", "<count> (+ | or more)", lambda least: Rolled(least, None))
GRAMMAR.add("results", "<count> or less", lambda most: Rolled(None, most))


GRAMMAR.add("effect", r"<results> \| <effect>", provided)

# Votes


def _votes(word: str) -> Amount:
    return BoundNumber(f"the votes for {word}")


GRAMMAR.add("effect", "starting with you , each player votes for <word> or <word>", lambda *words: Vote(words))
GRAMMAR.add(
    "proviso",
    "<word> gets more votes [{or the vote is tied}]",
    lambda word, tied: Compare(BoundNumber(f"the lead of {word}"), ">=" if tied else ">", ZERO),
)
GRAMMAR.add("countable", "<word> (vote | votes)", _votes)

# Repetition

GRAMMAR.add("effect", "repeat this process <times>", Again)
GRAMMAR.add("effect", "repeat this process <number> more times", Again)
GRAMMAR.add("effect", "you may repeat this process (any number of times | as many times as you choose)", Again)
GRAMMAR.add("effect", "if <proviso> , repeat this process", lambda condition: Again(condition=condition))
GRAMMAR.add("effect", "do this only once each turn", OnlyOnce)

GRAMMAR.add(
    "nth_time",
    "(this is | it's) the <ordinal> time [this ability has resolved this turn]",
    lambda number: Compare(TIMES_RESOLVED, "=", Number(number)),
)
GRAMMAR.add("proviso", "<nth_time>", lambda condition: condition)
GRAMMAR.add("effect", "<effect> if <nth_time>", lambda effect, condition: provided(condition, effect))


# Several coins

action("flip* a coin until (you | they) lose a flip", FlipCoins)
action("flip* <many> coins", FlipCoins)
GRAMMAR.table(
    "countable", {"flip you (won | win)": BoundNumber("flips won"), "flip you (lost | lose)": BoundNumber("flips lost")}
)
GRAMMAR.table("measure", {"that result": BoundNumber("result")})
GRAMMAR.add(
    "effect", "you may pay <mana> any number of times", lambda mana: None if mana.xs else PayRepeatedly((mana,))
)
GRAMMAR.add(
    "effect",
    "when you pay this cost one or more times , <effect>",
    lambda effect: Conditional(
        Compare(BoundNumber("the times it was paid"), ">", ZERO), Reflexive(Script(Mode(effect=effect)))
    ),
)


action("choose* a number between <count> and <count>", lambda a, b: ChooseNumber(a, b) if a <= b <= 1000 else None)
GRAMMAR.table("times", {"an additional time": ONE})


GRAMMAR.table("countable", {"(coin | coins) that (comes | come | came) up heads": BoundNumber("heads")})


GRAMMAR.table("proviso", {"you won": Compare(BoundNumber(CLASH_WON), ">", ZERO)})

"""Further changes to a card's numbers, names and symbols."""

from ......model.amounts import ONE, Arithmetic, Number, Stat
from ......model.effects import Effect
from ......model.filters import Candidate, Filter
from ....effects.choosing import Pick
from ....language.continuous import POWER, Change
from ....language.facts import Coins
from ....language.filters import THIS
from ....language.vocabulary import GROWTH_COIN, HAND_LIMIT
from ...binding.placeholders import It, NewTarget, has
from ...grammar import grammar
from ..templates import Pair, alter, filled, mark
from ..things.numbers import times
from .predicates import bonus, stat_bonus
from .statements import Aspect, number_becomes, power_becomes

grammar.add("claim", "(reduce | lower | set) <aspect_of> to <figure>", number_becomes)
grammar.add("claim", "<aspect_of> is (reduced | lowered | set) to <figure>", number_becomes)
grammar.add("claim", "(reduce | lower | set) <aspect_of> to <power>", power_becomes)


@grammar.rule("claim", "<aspect_of> is halved [,] rounded {up | down}")
def halved(aspect: Aspect, way: str) -> Effect | None:
    stats, ninja = POWER if aspect[0] == "power" else (aspect[0],), aspect[1]
    if stats[0] not in (*POWER, "mental") or has(ninja, Pick, NewTarget):
        return None
    halves = [Arithmetic(f"quotient rounded {way}", (Stat(stat, ninja), Number(2))) for stat in stats]
    return filled(alter(*(Change("set", stat, half) for stat, half in zip(stats, halves, strict=True))), ninja)


@grammar.rule("claim", "<aspect_of> is (reduced | decreased | {increased}) by <power>")
def both_adjusted(aspect: Aspect, raised: str | None, sizes: Pair) -> Effect | None:
    sign = Number(1 if raised else -1)
    return filled(bonus((times(sign, sizes[0]), times(sign, sizes[1]))), aspect[1]) if aspect[0] == "power" else None


grammar.add(
    "predicate",
    "(lose | have no) [all [of]] [its | their] <aspect>",
    lambda what: alter(Change("clear", what)) if what in ("attribute", "trait", "symbol") else None,
)
grammar.add(
    "predicate",
    "lose [its | their | the] <name> combat attribute",
    lambda name: alter(Change("lose", "attribute", name)),
)
grammar.add("predicate", "lose <figure> <stat>", lambda size, stat: stat_bonus(times(Number(-1), size), stat))
grammar.add(
    "claim",
    "<aspect_of> is also (considered [to be] | treated as) <name>",
    lambda aspect, name: (
        filled(alter(Change("gain", aspect[0], name)), aspect[1]) if aspect[0] in ("name", "attribute") else None
    ),
)


def _only_symbol(symbol: str) -> Effect:
    return alter(Change("clear", "symbol"), Change("gain", "symbol", symbol))


grammar.add(
    "predicate",
    "[is considered to] have only [a | the] <any_symbol> symbol [and cannot have any other symbol]",
    _only_symbol,
)
grammar.add(
    "claim",
    "<aspect_of> (become | is changed to) <any_symbol>",
    lambda aspect, symbol: filled(_only_symbol(symbol), aspect[1]) if aspect[0] == "symbol" else None,
)
grammar.add(
    "claim",
    "<whose> maximum hand size (is | become) <figure>",
    lambda players, size: _hand_size(players, size.value - HAND_LIMIT) if isinstance(size, Number) else None,
)


def _hand_size(players: Filter, change: int) -> Effect:
    return filled(mark(f"hand size {'increased' if change > 0 else 'reduced'} by {abs(change)}"), players)


@grammar.rule(
    "claim",
    "[each | all | every] growth coin on <some> is (considered to be | treated as) [a growth coin symbolizing] <bonus> "
    "[instead [of <bonus>]]",
)
def richer_growth(ninjas: Filter, sizes: Pair, _: Pair | None) -> Effect:
    """Each coin gives +1/+1 already."""
    coins = Coins(GROWTH_COIN, THIS if ninjas == THIS else Candidate())
    more = [times(Arithmetic("difference", (size, ONE)), coins) for size in sizes]
    return filled(bonus((more[0], more[1])), ninjas)


@grammar.rule("claim", "[each | all | every] <coins> on <some> (provide | give) a additional <bonus>")
def richer_coins(kind: str, ninjas: Filter, sizes: Pair) -> Effect:
    coins = Coins(kind, THIS if ninjas == THIS else Candidate())
    return filled(bonus((times(sizes[0], coins), times(sizes[1], coins))), ninjas)


def _borrowing(lender: Filter) -> Effect:
    return alter(Change("gain", "text", "borrowed"), Change("gain", "borrows", lender))


grammar.add("gain", "[all [of]] the effect text of <reference>", _borrowing)
grammar.add("gain", "all [of] <reference> effect text", _borrowing)
grammar.add("gain", "(those | that) effect [text]", lambda: _borrowing(It("ninja", other=True)))

"""Each player shows or discards a card, and the two are compared."""

from ......model.amounts import Stat
from ......model.conditions import Compare, Condition, Where
from ......model.effects import NOTHING
from ......model.filters import Belonging, Filter, all_of, any_of
from ....effects.flow import If
from ....language.filters import OPPONENT, YOU, Noted
from ...binding.placeholders import Shown, Tie, anywhere, swapped
from ...grammar import grammar


def _shown_by(players: Filter, cards: Filter) -> Filter:
    return all_of(cards, Belonging("owner", players))


grammar.table("shown", {"revealed": Noted("revealed cards"), "discarded": Noted("discarded cards")})
grammar.table("side", {"you": YOU, "your opponent": OPPONENT})
grammar.add("own_card", "the card [that] <side> <shown>", _shown_by)
grammar.add("own_card", "your <shown> card", lambda cards: _shown_by(YOU, cards))
grammar.table("own_card", {"your card": _shown_by(YOU, Shown())})
grammar.add(
    "rival_card",
    "(your opponent <shown> card | the card [that] your opponent <shown>)",
    lambda *cards: _shown_by(OPPONENT, cards[0] or cards[1]),
)
grammar.table("rival_card", {"your opponent [card] | theirs": _shown_by(OPPONENT, Shown())})
grammar.add("reference", "the card [that] <side> revealed", lambda players: _shown_by(players, Noted("revealed cards")))


def beats(card: Filter, stat: str, comparison: str, other: Filter | None) -> Condition:
    rival = other or swapped(card, YOU, OPPONENT)
    return Compare(Stat(stat, card), comparison, Stat(stat, rival))


grammar.add(
    "contest",
    "(the <stat> of <own_card> | <own_card> <stat>) is <comparison> [that of] <rival_card>",
    lambda stat, card, also, late, comparison, other: beats(card or also, stat or late, comparison, other),
)
grammar.add(
    "contest",
    "<own_card> have (a | the) <less> <stat> [than <rival_card>]",
    lambda card, less, stat, other: beats(card, stat, less, other),
)
grammar.table(
    "contest",
    {
        "(it | there) is a tie | [the | both] player (is tied | tie) | (they | the (number | cost | value)) is "
        "(tied | equal | the same)": Tie()
    },
)
grammar.add("effect", "if <contest> [,] <effect>", If)
grammar.table(
    "sentence",
    {
        "(if (it | there) is a tie | in [the] case of a tie) , (nothing happen | this effect is not applied)": NOTHING,
        "jutsu [card] is (considered to be | treated as | counted as) 0": NOTHING,
    },
)


@grammar.rule(
    "player", "the player (who | that) <shown> (the | a | 1) [<head> with the] <most_or_fewest_of> [total] <stat>"
)
def winner(cards: Filter, kind: Filter | None, less: str, stat: str) -> Filter:
    """Several cards count together. Where a kind of card is named, it is the best of that kind."""
    operation = "sum" if kind is None else "greatest" if less == ">" else "least"
    own, other = (
        Stat(stat, all_of(_shown_by(one, cards), kind and anywhere(kind)), operation) for one in (YOU, OPPONENT)
    )
    return any_of(all_of(YOU, Where(Compare(own, less, other))), all_of(OPPONENT, Where(Compare(other, less, own))))


grammar.table("most_or_fewest_of", {"higher | highest | greater": ">", "lower | lowest": "<"})

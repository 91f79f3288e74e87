"""Rules that matter only between the moments that a position shows: building a deck, what is revealed."""

from ....language.abilities import Ability
from ...grammar import GRAMMAR


class Aside(Ability, frozen=True):
    """A rule that is understood, and that no play or resolution depends on."""

    def __str__(self) -> str:
        return "has no bearing on plays or their resolution"


_ASIDE = (
    "play with (the top card of your library | your hand) revealed",
    "(players | your opponents) play with (the top card of their libraries | their hands) revealed",
    "you may look at (the top card of your library | face-down creatures (you don't | your opponents) control)"
    " any time",
    "you may look at the top card of your library and at face-down creatures you don't control any time",
    "~ can be your commander",
    "remove ~ from your deck before playing if you're not playing for ante",
    "draft ~ face up",
    "while voting , you (may vote an additional time | get an additional vote)",
    "you may look at cards exiled with ~",
    "a deck can have (any number of | up to <count>) cards named <card_name>",
)
GRAMMAR.table("static", dict.fromkeys(_ASIDE, (Aside(),)))

# A companion's condition is on the deck.
GRAMMAR.add("static", "companion — <some_words>", lambda _: (Aside(),))

"""The characteristics of an object, as far as the layers have been applied."""

from msgspec import Struct

from .....model.cards import Card
from ...language.abilities import Ability

NO_WORDS: frozenset[str] = frozenset()
ABILITIES_LOST = "lost"  # the attribute that is in doubt when an object may have lost its abilities


class Form(Struct, frozen=True):
    """`card` and `face` say what is being shown or copied; a face-down object and a player have no card.

    `power` and `toughness` are the base values. Boosts and switches are kept apart, so that they apply after
    anything that sets the base (613.4). `restrictions` are rules of combat or untapping, in words.
    `references` has each again, as often as it applies, with the ids that it means by "you", ~ and "that creature".
    `guards` are rules on what can target it, each in words and with the player whom they call "you".
    """

    card: Card | None = None
    face: int = 0
    names: tuple[str, ...] = ()
    cost: str = ""
    mana_value: int = 0
    colors: frozenset[str] = NO_WORDS
    supertypes: frozenset[str] = NO_WORDS
    types: frozenset[str] = NO_WORDS
    subtypes: frozenset[str] = NO_WORDS
    printed_abilities: tuple[Ability, ...] = ()
    land_abilities: tuple[Ability, ...] = ()
    granted_abilities: tuple[Ability, ...] = ()
    power: int | None = None
    toughness: int | None = None
    boost: tuple[int, int] = (0, 0)
    switched: bool = False
    restrictions: tuple[str, ...] = ()
    references: tuple[tuple[str, str, str, str], ...] = ()
    guards: tuple[tuple[str, str], ...] = ()
    unlocked: tuple[str, ...] = ()  # the doors that are open if it is, or comes to copy, a Room

    @property
    def name(self) -> str:
        return " // ".join(self.names)

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return self.printed_abilities + self.land_abilities + self.granted_abilities


NO_FORM = Form()

"""Filters and amounts about an object's abilities, names, neighbours and doors."""

from .....model.amounts import Amount
from .....model.bits import mask_of, members
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.filters import Filter
from .....model.records import EMPTY
from ...language.abilities import Ability, Activated, Unread
from ...language.cost_parts import TAP, Among
from ...language.tags import KIND_CARD, ZONE_BATTLEFIELD, ZONE_GRAVEYARD
from ..abilities.mana_production import is_mana_ability
from ..objects.board import board_of
from ..objects.queries import Sharing
from ..schema.keys import CHOSEN, CONVOKED_BY, UNLOCKED


class Quality(Filter, frozen=True):
    """A filter whose words follow a noun."""


class WithActivated(Quality, frozen=True):
    """Objects with an activated ability of some `kind`: "mana", "non-mana" or "tapping", wherever it works."""

    kind: str

    def select(self, context: Context, within: int) -> int:
        board = board_of(context)
        board.require_known("granted", within)
        return mask_of(index for index in members(within) if self._has_one(board.characteristics[index].abilities))

    def _has_one(self, abilities: tuple[Ability, ...]) -> bool:
        for ability in abilities:
            if isinstance(ability, Unread) and "abilities" in ability.touches:
                raise NotUnderstoodError(ability.text)
            if isinstance(ability, Activated) and ability.unread.startswith("the cost") and self.kind == "tapping":
                raise NotUnderstoodError(ability.unread)
        activated = [ability for ability in abilities if isinstance(ability, Activated)]
        if self.kind == "tapping":
            return any(TAP in ability.cost for ability in activated)
        return any(is_mana_ability(ability) == (self.kind == "mana") for ability in activated)

    def __str__(self) -> str:
        return f"with a {self.kind} activated ability"


class WithNamesake(Quality, frozen=True):
    """Objects that share a name with one of some `others`, themselves aside."""

    others: Filter

    def select(self, context: Context, within: int) -> int:
        others = self.others.find(context)
        return mask_of(
            index
            for index in members(within)
            if Sharing("names", Among(others & ~(1 << index))).select(context, 1 << index)
        )

    def __str__(self) -> str:
        return f"with the name of another that is [{self.others}]"


class Above(Quality, frozen=True):
    """The cards that are above the source in its graveyard, or only the one `directly` so (404.2)."""

    directly: bool = False

    def select(self, context: Context, within: int) -> int:
        board, source = context.board, context.source
        if source < 0 or board.pieces[source].zone != "graveyard":
            return 0
        cards = board.tags[ZONE_GRAVEYARD] & board.tags[KIND_CARD] & board.tags[f"owner:{board.pieces[source].owner}"]
        pile = board.in_order(cards | 1 << source)
        return within & mask_of(pile[pile.index(source) + 1 :][: 1 if self.directly else None])

    def __str__(self) -> str:
        return f"{'directly ' * self.directly}above this card in its graveyard"


class Doors(Amount, frozen=True):
    """How many unlocked doors some Rooms have, or how many `names` there are among those."""

    rooms: Filter
    names: bool = False

    def evaluate(self, context: Context) -> int:
        doors = [door for index in members(self.rooms.find(context)) for door in context.value(UNLOCKED, index) or ()]
        return len(set(doors) if self.names else doors)

    def __str__(self) -> str:
        return f"the number of {'names of ' * self.names}unlocked doors among [{self.rooms}]"


class Devoured(Amount, frozen=True):
    """How many permanents the source devoured as it entered (702.82b)."""

    def evaluate(self, context: Context) -> int:
        chosen = (context.value(CHOSEN, context.source) if context.source >= 0 else None) or EMPTY
        if "devoured" not in chosen:
            raise NotUnderstoodError(f"{self}, which the position does not give")
        return int(chosen["devoured"])

    def __str__(self) -> str:
        return "the number of permanents that this card devoured"


class Marked(Quality, frozen=True):
    """Objects for which a stored key has some value."""

    key: str
    value: str
    words: str

    def select(self, context: Context, within: int) -> int:
        return mask_of(index for index in members(within) if context.value(self.key, index) == self.value)

    def __str__(self) -> str:
        return self.words


class Goaded(Quality, frozen=True):
    def select(self, context: Context, within: int) -> int:
        return context.having("restriction:is goaded", within)

    def __str__(self) -> str:
        return "that is goaded"


class Giver(Filter, frozen=True):
    """The permanent that granted an ability. Only as a source of damage is it still found once it has `left`."""

    id: str
    left: bool = False

    def select(self, context: Context, within: int) -> int:
        giver = context.board.roster.mask((self.id,))
        if not (giver if self.left else giver & context.board.tags.get(ZONE_BATTLEFIELD, 0)):
            raise NotUnderstoodError(f"what {self.id} last was, which granted the ability")
        return giver & within

    def __str__(self) -> str:
        return "what granted this ability"


class Convokers(Quality, frozen=True):
    """The creatures that were tapped to convoke the source (702.51c)."""

    def select(self, context: Context, within: int) -> int:
        ids = context.value(CONVOKED_BY, context.source) or ()
        found = context.board.roster.mask(ids) & context.board.tags.get(ZONE_BATTLEFIELD, 0)
        if found.bit_count() < len(ids):
            raise NotUnderstoodError("what a creature last was that convoked a spell and has left")
        return found & within

    def __str__(self) -> str:
        return "that convoked this card"

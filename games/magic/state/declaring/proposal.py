"""A card as it would be once proposed (601.2a), and which static abilities then apply to the play."""

from collections.abc import Iterator
from typing import Any, TypeVar

from .....model.context import Context
from .....model.filters import ANYTHING
from .....model.records import Record
from ..abilities.play_statics import PLAYER, Plays, PlayStatic
from ..layers.derive import as_spell
from ..objects.board import MagicBoard, MagicCharacteristics, board_of
from ..objects.history import count
from .offer_details import detail_of

P = TypeVar("P", bound=PlayStatic)


class Proposal(Context):
    """Another context, in which one card has the characteristics of the spell that it would become."""

    def __init__(self, context: Context, index: int, characteristics: MagicCharacteristics) -> None:
        self.__dict__.update(context.__dict__)
        self._index = index
        self._characteristics = characteristics

    def having(self, tag: str, within: int) -> int:
        bit = 1 << self._index
        others = super().having(tag, within) & ~bit
        return others | within & bit if tag in self._characteristics.tags else others

    def value(self, attribute: str, index: int) -> Any:
        if index == self._index and attribute != "id":
            return self._characteristics.values.get(attribute)
        return super().value(attribute, index)


def spell_characteristics(
    board: MagicBoard, index: int, player: int, shape: Record, x: int = 0
) -> MagicCharacteristics:
    card, key = board.characteristics[index], (board.roster.ids[player], shape, x)
    return card.successors.get(key) or card.keep(key, as_spell(board, index, player, shape.merged({"x": x})))


def proposed(context: Context) -> MagicCharacteristics:
    """Return the characteristics of the spell that is being declared, or of an ability's source."""
    board, detail = board_of(context), detail_of(context)
    if detail.action not in ("cast", "land"):
        return board.characteristics[context.source]
    return spell_characteristics(board, context.source, context.controller, detail.shape, context.x)


def seen_from(standpoint: Context, context: Context) -> Context:
    """Return a standpoint from which the play's card looks as it would once proposed."""
    if detail_of(context).action not in ("cast", "land"):
        return standpoint
    return Proposal(standpoint, context.source, proposed(context))


def could_cover(plays: Plays, standpoint: Context, context: Context) -> bool:
    """Say whether a play is of a kind, leaving its targets aside."""
    detail, bit = detail_of(context), 1 << context.source
    if plays.action != detail.action or (plays.keyword and plays.keyword != detail.keyword):
        return False
    if not plays.players.select(standpoint, 1 << context.controller) or not plays.origin.select(standpoint, bit):
        return False
    if plays.after:
        (least, most), earlier = plays.earlier, count(context.board, context.controller, plays.after)
        if earlier < least or (most is not None and earlier > most):
            return False
    return plays.objects == ANYTHING or bool(plays.objects.select(seen_from(standpoint, context), bit))


def candidates(kind: type[P], context: Context, own: tuple[PlayStatic, ...] = ()) -> Iterator[tuple[P, Context]]:
    """Yield the abilities of a class, the card's `own` first, that apply to a play with the right targets."""
    for static in own:
        if isinstance(static, kind) and could_cover(static.plays, context, context):
            standpoint = seen_from(context, context)
            if static.condition is None or static.condition.holds(standpoint):
                yield static, standpoint
    for static, standpoint in board_of(context).statics(kind, checked=False):
        standpoint.bound, standpoint.targets = Record({PLAYER.name: 1 << context.controller}), context.targets
        if could_cover(static.plays, standpoint, context) and (
            static.condition is None or static.condition.holds(standpoint)
        ):
            yield static, standpoint


def applying(kind: type[P], context: Context, own: tuple[PlayStatic, ...] = ()) -> Iterator[tuple[P, Context]]:
    """Yield the abilities of a class that apply to a play, each with its standpoint."""
    for static, standpoint in candidates(kind, context, own):
        targeting = static.plays.targeting
        if targeting is None or any(targeting.select(standpoint, slot) for slot in context.targets):
            yield static, standpoint


def cause(standpoint: Context) -> str:
    """Name the source of a static ability in a sentence."""
    source, board = standpoint.source, standpoint.board
    return board.label(source) if source >= 0 and board.pieces[source].card else "an earlier effect"

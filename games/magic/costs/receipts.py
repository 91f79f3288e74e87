"""Write the receipt of a payment."""

import re
from functools import lru_cache
from typing import Any

from ....model.bits import members
from ....model.board import Board
from ....model.cards import Card
from ....model.costs import Cost
from ....model.expressions import walk
from ....model.filters import This
from ....model.records import EMPTY, Record
from ..effects.verbs import ZoneChange
from ..language.abilities import Ability, Activated
from ..language.compiled import read
from ..language.cost_parts import RemoveCounters, Spend
from ..language.tags import ABILITY_TRIGGERED, READS_CASTS, ZONE_BATTLEFIELD
from ..state.objects.last_known import snapshot
from ..state.objects.receipts import MANA_MAKERS, READS_MANA

PARTICIPLES = {
    "sacrifice": "sacrificed",
    "discard": "discarded",
    "exile": "exiled",
    "reveal": "revealed",
    "return": "returned",
    "tap": "tapped",
    "behold": "beheld",
}
_READS_OBJECTS = re.compile(
    rf"\bthe ({'|'.join(PARTICIPLES.values())})\b|\bthis way\b|\bthat (much|many)\b|\b(station|ninjutsu|sneak|craft)\b",
    re.I,
)


@lru_cache(maxsize=4096)
def _reads(card: Card) -> tuple[bool, bool]:
    text = " ".join(face.text for face in card.faces)
    abilities = [ability for face in read(card).faces for ability in face.abilities]
    return bool(READS_MANA.search(text)), bool(_READS_OBJECTS.search(text)) or any(map(_finds_itself, abilities))


def _finds_itself(ability: Ability) -> bool:
    """Say whether an effect moves or casts the very card that its cost has moved (400.7j)."""
    if not isinstance(ability, Activated) or not any(
        isinstance(part, Spend) and part.verb != "tap" and This() in walk(part.objects) for part in ability.cost
    ):
        return False
    nodes = walk(ability.script)
    return any((it.objects if isinstance(it, ZoneChange) else getattr(it, "cards", None)) == This() for it in nodes)


def with_makers(receipt: Record, board: Board, makers: list[int]) -> Record:
    """Add the source of each mana to a receipt, if a card asks."""
    if not any(_asks_for_makers(piece.card) for piece in board.pieces if piece.card and piece.zone != "library"):
        return receipt
    known = [Record(id=board.roster.ids[index], was=snapshot(board, index)) for index in makers]
    objects = receipt.get("objects", EMPTY).merged({MANA_MAKERS: tuple(sorted(known, key=lambda each: each["id"]))})
    return Record(receipt | EMPTY.merged({"objects": objects}))


@lru_cache(maxsize=4096)
def _asks_for_makers(card: Card) -> bool:
    return any(
        re.search(r"mana (from (an? )?\w+( (source|was|is))* spent|produced by)|\{S\}( was)? spent", f.text)
        for f in card.faces
    )


def receipt_for(
    board: Board, source: int, mana: str, counters: int, objects: list[tuple[str, int]], cost: Cost
) -> Record:
    """Return as much of a payment as its source or a trigger could read, so that other positions stay equal."""
    card = board.pieces[source].card if source >= 0 else None
    reads_mana, reads_objects = (False, False) if card is None else _reads(card)
    if not reads_mana:
        listeners = board.tags.get(ABILITY_TRIGGERED, 0) & board.tags.get(ZONE_BATTLEFIELD, 0)
        listeners |= board.tags.get(READS_CASTS, 0)
        reads_mana = bool(listeners) and any(_reads(board.pieces[index].card)[0] for index in members(listeners))
    if not (reads_mana or reads_objects):
        return EMPTY
    receipt: dict[str, Any] = {"mana": mana} if reads_mana else {}
    if reads_objects:
        # A cost such as "any number of creatures" may be paid with none, which is not the same as being unknown.
        verbs = [part.verb for part in cost if isinstance(part, Spend) and part.objects != This()]
        spent: dict[str, tuple[Record, ...]] = {PARTICIPLES[verb]: () for verb in verbs if verb in PARTICIPLES}
        for verb, index in sorted(objects, key=lambda pair: board.roster.ids[pair[1]]):
            if verb in PARTICIPLES:
                known = Record(id=board.roster.ids[index], was=snapshot(board, index))
                spent[PARTICIPLES[verb]] = (*spent.get(PARTICIPLES[verb], ()), known)
        receipt |= EMPTY.merged({"counters": counters, "objects": Record(spent)})
        removes = any(isinstance(part, RemoveCounters) for part in cost)
        if removes or (card is not None and any("removed this way" in face.text for face in card.faces)):
            receipt["counters"] = counters  # even if there were none
    return Record(receipt)

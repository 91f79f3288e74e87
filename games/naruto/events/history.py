"""Keep a record of the events that some card asks about later in the turn."""

from collections.abc import Iterator

from ....model.context import Context
from ....model.records import EMPTY, Record
from ..language.compiled import read
from ..language.vocabulary import SIZED_EVENTS
from ..state.board import SourceContext, board_of
from ..state.keys import HISTORY


def recorded(context: Context, event: str, objects: int, amount: int) -> Iterator[tuple[int, Record]]:
    """Yield each player whose history an event adds to, with that history."""
    board = board_of(context)
    cards = dict.fromkeys(piece.card for piece in board.pieces if piece.card)
    watched = {one.key: one for card in cards for one in read(card).watched if event in one.events}
    times = max(amount, 1) if event.startswith(SIZED_EVENTS) and event != "draws in battle" else 1
    for player in (0, 1) if watched else ():
        viewpoint = SourceContext(context, player, player, EMPTY)
        viewpoint.bound = EMPTY.merged({"#event": event})
        history = before = board.pieces[player].state.get(HISTORY, EMPTY)
        for key, one in watched.items():
            ids = board.roster.names(one.objects.select(viewpoint, objects)) * times
            history = history.merged({key: tuple(sorted((*history.get(key, ()), *ids)))})
        if history != before:
            yield player, history

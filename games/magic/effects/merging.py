"""Merged permanents (730). The permanent keeps its id, and a copy effect says what its cards make it."""

from msgspec.structs import replace

from ....model.edits import put
from ....model.errors import NotUnderstoodError
from ....model.records import Record
from ....solver.contract.execution import Listed
from ..events import actions
from ..events.execution import update
from ..state.abilities.copying import BecomeCopy, copiable, merged_face
from ..state.objects.board import board_of
from ..state.schema.keys import FACE_DOWN, MERGED_INTO, MUTATIONS, TOKEN
from ..state.timeline import durations, zones
from .execution import MagicExecution


def merge(run: MagicExecution, spell: int, host: int) -> None:
    """Resolve a mutating creature spell (702.140c). No rule sees its card until the permanent leaves."""
    board, piece = board_of(run), run.position.pieces[spell]
    on_top = run.choose(run.controller, "place", f"Where does {board.label(spell)} go?", Listed(("top", "bottom")))
    if FACE_DOWN in board.pieces[host].state or board.characteristics[host].form.names[1:]:
        raise NotUnderstoodError(f"merging with {board.label(host)}")
    new, old = (card.faces[face] for card, face in (copiable(run, spell), copiable(run, host)))
    face = merged_face(new, old) if on_top == "top" else merged_face(old, new)
    id = board.roster.ids[host]
    run.position = zones.move(run.position, piece, "command", state=Record({MERGED_INTO: id}))
    run.position = durations.add(run.position, run, 1 << host, (BecomeCopy(face=face),), "forever")
    update(run, host, {MUTATIONS: board.pieces[host].state.get(MUTATIONS, 0) + 1})
    if on_top == "top" and (TOKEN in piece.state) != (TOKEN in board.pieces[host].state):
        _trade_cards(run, spell, host)
    run.tell("merged", id, f"{board.label(spell)} merges with {board.label(host)}.")
    actions.announce(run, "mutate", host)


def _trade_cards(run: MagicExecution, part: int, host: int) -> None:
    """The permanent is a token only if its top component is (730.2d)."""
    first, second = run.position.pieces[part], run.position.pieces[host]
    for piece, other in ((first, second), (second, first)):
        state = piece.state.merged({TOKEN: TOKEN in other.state})
        run.position = put(run.position, replace(piece, card=other.card, state=state))

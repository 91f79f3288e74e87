"""Merged permanents (730) and melded ones (712.4). One card is the permanent, and the others wait out of sight."""

from msgspec.structs import replace

from ....model.bits import mask_of, members
from ....model.edits import put
from ....model.errors import NotUnderstoodError
from ....model.filters import Belonging, This, You
from ....model.records import Record
from ....solver.contract.execution import Listed
from ..events import actions
from ..events.execution import update
from ..state.abilities.copying import BecomeCopy, copiable, merged_face
from ..state.objects.board import board_of
from ..state.schema.keys import FACE_DOWN, MELDED, MELDS_INTO, MERGED_INTO, MUTATIONS, TOKEN
from ..state.timeline import durations, zones
from .execution import MagicExecution
from .verbs import Verb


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


class Meld(Verb, frozen=True):
    """Exiles the source and the permanent that it names. If they are a meld pair, they return as one (701.42)."""

    def perform(self, run: MagicExecution) -> None:
        board, own = board_of(run), run.affected(This()) & run.zone("battlefield")
        if not own:
            return
        text = " ".join(ability.text for ability in board.characteristics[run.source].abilities)
        others = Belonging("owner", You()).select(run, run.zone_of(run.controller, "battlefield") & ~own)
        named = [i for i in members(others) if run.value("name", i) and f"named {run.value('name', i)}," in text]
        partner = run.choose_objects(run.controller, "exile", "Choose what it melds with", mask_of(named), 1, 1)
        pair = [board.pieces[index] for index in (run.source, *members(partner))]
        cards = [each.card for each in pair if each.card and each.card.layout == "meld" and TOKEN not in each.state]
        is_a_pair = len(cards) == 2 and f"named {cards[1].name}," in cards[0].faces[0].text
        if is_a_pair and MELDS_INTO not in pair[0].state:
            raise NotUnderstoodError(f"what {cards[0].name} melds into, which is not among the cards loaded")
        if actions.move(run, own | partner, "exile") == own | partner and is_a_pair:
            part = run.position.pieces[partner.bit_length() - 1]
            run.position = zones.move(run.position, part, "command", state=Record({MERGED_INTO: pair[0].id}))
            costs = "".join(card.faces[0].cost for card in cards) or "{0}"
            actions.enter(run, own, run.controller, state=Record({MELDED: costs}))

    def __str__(self) -> str:
        return "exile this card and the one that it names, then meld them"

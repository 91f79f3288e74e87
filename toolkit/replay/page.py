"""Each decision of a saved game as plain data, and the page that shows it."""

import json
from collections.abc import Mapping
from decimal import Decimal
from importlib.resources import files
from itertools import pairwise
from typing import Any

from ..agents.saving import Replayed, replayed
from ..agents.seats.text import status_text
from ..agents.tables.menu import spelled
from ..agents.tree import Node
from ..games.common.formats.source import FilePath
from ..games.common.registry import package_of
from ..model.errors import TooLargeError
from ..model.formats.move_notation import is_move, read_move
from ..model.position import STACK, Piece, Position
from ..model.records import freeze
from ..solver.legality.verdict import complete_play

GENERATOR = '<meta name="generator" content="legalplay replay">'
Json = dict[str, Any]


def frames_of(source: FilePath | Mapping[str, Any]) -> Json:
    """Return each decision, all cards face up. A pile is its number in `piles`, since most stay as they are."""
    steps = list(replayed(Node, source))
    observer = package_of(steps[0].node.position.game).observer
    piles: dict[str, int] = {}
    texts: dict[str, str] = {}

    def pile(position: Position, pieces: list[Piece]) -> int:
        shown = [_object(position, piece) for piece in sorted(pieces, key=lambda piece: piece.order)]
        for card in {piece.card for piece in pieces if piece.card and piece.card.name not in texts}:
            texts[card.name] = "\n".join(map(observer.printed, card.faces))
        return piles.setdefault(json.dumps(shown), len(piles))

    frames = []
    for step, following in pairwise([*steps, None]):
        assert step is not None
        node, position = step.node, step.node.position
        held: dict[tuple[str, str], list[Piece]] = {}
        for piece in position.pieces:
            held.setdefault(("" if piece.zone == STACK else piece.controller, piece.zone), []).append(piece)
        players = [
            {
                "name": player.id,
                "status": ", ".join(observer.player_status(position, player)),
                "zones": {
                    zone: pile(position, held.get((player.id, zone), [])) for zone in position.rulebook.schema.zones
                },
            }
            for player in position.pieces[: len(position.players)]
        ]
        frames.append(
            _decision(node, following) | {"players": players, "stack": pile(position, held.get(("", STACK), []))}
        )
    folded = [zone for zone in position.rulebook.schema.zones if zone not in observer.zones_in_view]
    return {"frames": frames, "piles": [json.loads(each) for each in piles], "texts": texts, "folded": folded}


def _object(position: Position, piece: Piece) -> list[str]:
    observer, board = package_of(position.game).observer, position.board
    status = [*observer.status(board.characteristics[position.roster.index[piece.id]])]
    for key in (*observer.shown_keys, "source", "targets", "modes", "x", "distribution"):
        status += [f"{key.replace('_', ' ')} {spelled(piece.state[key])}"] if key in piece.state else []
    return [piece.id, piece.card.name if piece.card else "", status_text(status)]


def _decision(node: Node, following: Replayed[Node] | None) -> Json:
    position = node.position
    try:
        count = f"{Decimal(node.moves.count):,}"
    except TooLargeError:
        count = "too many to count"
    ending = (node.unknown and f"not understood: {node.unknown}") or (
        f"{node.winner} wins" if node.winner else "no winner"
    )
    return {
        "turn": position.turn, "active": position.active, "phase": position.phase, "kind": node.kind,
        "player": node.player, "question": node.choice and node.choice.prompt, "count": count,
        "move": following and _move(position, following.move), "events": [event.message for event in node.events],
        "ending": ending if node.over else None,
    }  # fmt: skip


def _move(position: Position, move: Any) -> str:
    if isinstance(move, Mapping) and is_move(move, position.roster):
        return str(read_move(move, position.roster))
    play = complete_play(position, move) if isinstance(move, Mapping) and "action" in move else None
    return str(play) if play else spelled(freeze(move))


def page_of(frames: Json) -> str:
    """Return the page. It loads nothing, and shows users' text as text."""
    page, script, style = (
        files(__package__).joinpath(f"replay.{kind}").read_text("utf-8") for kind in ("html", "js", "css")
    )
    head, tail = page.replace("/* style */", style).replace("/* script */", script).split("DATA")
    return head + json.dumps(frames, separators=(",", ":")).replace("<", "\\u003c") + tail

"""Setting up a game: Decks, the toss, opening hands and mulligans."""

from typing import Any

from ....model import edits, moves
from ....model.position import Position
from ....solver.contract.execution import Listed
from ....solver.contract.rules import Reason
from ....solver.turn.rules import Decklists
from ....solver.turn.spaces import ListedMoves, MoveSpace
from ..events.actions import NarutoExecution
from ..language.printed import GAME_NAME
from ..language.tags import ZONE_DECK, ZONE_HAND
from ..language.vocabulary import MOST_MULLIGANS, OPENING_HAND
from ..state.keys import DUE, MULLIGANS
from ..state.teams import blocker_of

_REFUSAL = Reason(
    "source", "source.no_mulligan", "Rule book, Set-up", f"a hand is kept after {MOST_MULLIGANS} mulligans"
)


def first_position(decks: Decklists, first: str, toss: bool) -> dict[str, Any]:
    players = {
        player: {"deck": list(deck["main"]), "reinforcements": list(deck.get("reinforcements", ()))}
        for player, deck in decks.items()
    }
    return {"game": GAME_NAME, "phase": "start", "active": first, "players": players, DUE: "toss" if toss else "deal"}


def toss(run: NarutoExecution) -> None:
    """The winner of the toss says who goes first."""
    players = run.position.active, blocker_of(run.position)
    first = run.choose(run.controller, "first", "Who takes the first turn?", Listed(players))
    run.position = edits.change_state(run.position, {"active": first, "priority": first, DUE: "deal"})


def deal(run: NarutoExecution) -> None:
    for player in (0, 1):
        _new_hand(run, player, OPENING_HAND)
    run.position = edits.change_state(run.position, {DUE: "mulligan"})


def _new_hand(run: NarutoExecution, player: int, size: int) -> None:
    name, tags = run.position.players[player], run.board.tags
    cards = (tags.get(ZONE_HAND, 0) | tags.get(ZONE_DECK, 0)) & tags[f"controller:{name}"]
    for number, index in enumerate(run.arrange(player, "shuffle", cards)):
        run.position = edits.place(run.position, run.position.pieces[index], "hand" if number < size else "deck", name)
    run.tell("shuffle", name, f"{name} shuffles and draws {size} cards")


def mulligans(position: Position) -> MoveSpace:
    taken = edits.piece_of(position, position.priority).state.get(MULLIGANS, 0)
    options = (moves.KEEP, moves.MULLIGAN) if taken < MOST_MULLIGANS else (moves.KEEP,)
    return ListedMoves(position, position.priority, options, _REFUSAL)


def keep_or_mulligan(run: NarutoExecution, keeps: bool) -> None:
    """Each mulligan draws one card fewer. The first player finishes before the second decides."""
    player = run.position.roster.index[run.position.priority]
    taken = run.position.pieces[player].state.get(MULLIGANS, 0) + 1
    run.report("keep" if keeps else "mulligan", player, "keeps the hand" if keeps else "takes a mulligan")
    if not keeps:
        _new_hand(run, player, OPENING_HAND - taken)
    decided = keeps or taken == MOST_MULLIGANS
    run.change(player, {MULLIGANS: 0 if decided else taken})
    if decided and run.position.state.get(DUE) == "mulligan":
        position = run.position
        second = position.priority != position.active
        following = {DUE: "start", "priority": position.active} if second else {"priority": blocker_of(position)}
        run.position = edits.change_state(position, following)

"""Starting the game (103): the toss, the opening hands and mulligans."""

from typing import Any

from msgspec.structs import replace

from ....model.bits import mask_of
from ....model.cards import Card
from ....model.edits import change_state
from ....model.errors import NotUnderstoodError
from ....model.moves import KEEP, MULLIGAN, Move
from ....model.position import Position
from ....model.records import thaw
from ....solver.contract.execution import Execution, Listed
from ....solver.contract.rules import Reason
from ....solver.turn.rules import Decklists
from ....solver.turn.spaces import ListedMoves, MoveSpace
from ...common.formats.decklists import SIDEBOARD
from ..events.execution import YES_OR_NO, in_turn_order, update
from ..events.libraries import Orders, choose_order
from ..events.zone_changes import enter
from ..language.abilities import Unread
from ..language.printed import GAME_NAME, is_dungeon
from ..state.abilities.turn_statics import BeginsOnBattlefield, RevealedAtTheStart
from ..state.indexes.trigger_index import events_in_doubt
from ..state.objects.board import board_of
from ..state.objects.designations import USUAL_LIFE
from ..state.objects.stored_faces import face_keys
from ..state.schema.keys import COMMANDER, DREW_FROM_NOTHING, DUNGEONS, MULLIGANS, OPENING_HAND, PENDING, STARTING_LIFE
from ..state.timeline import zones
from . import expiry
from .sideboards import cards_outside, reaches_outside
from .steps import begin_turn

COMMANDER_LIFE = 40
OPENING_HAND_SIZE = 7
BEFORE_THE_GAME = ("toss", "deal", "redraw")

_NO_MULLIGAN = Reason("source", "source.timing", "103.5", "no further mulligan can be taken")


def set_up(decks: Decklists, first: str, toss: bool, life: int | None) -> dict[str, Any]:
    """A game in which some deck has a commander is a Commander game (903)."""
    is_commander = any(deck.get("commander") for deck in decks.values())
    life = life if life is not None else COMMANDER_LIFE if is_commander else USUAL_LIFE
    players = {
        player: {
            "life": life,
            "library": [card for card in deck["main"] if not _is_a_dungeon(card)],
            "command": [{"card": card, COMMANDER: True} for card in deck.get("commander", ())],
        }
        for player, deck in decks.items()
    }
    # Sideboards are set up only where they could matter, since every piece slows a game. Commander has none (903.11).
    if not is_commander and any(reaches_outside(card) for deck in decks.values() for card in deck["main"]):
        for player, deck in decks.items():
            players[player]["command"] = [{"card": card, SIDEBOARD: True} for card in cards_outside(deck)]
    keys = {"active": first, "phase": "upkeep", PENDING: "toss" if toss else "deal", STARTING_LIFE: life}
    listed = [card for deck in decks.values() for cards in deck.values() for card in cards if _is_a_dungeon(card)]
    dungeons = [thaw(face_keys(card.faces[0])) for card in dict.fromkeys(listed)]
    return {"game": GAME_NAME, **keys, **({DUNGEONS: dungeons} if dungeons else {}), "players": players}


def _is_a_dungeon(card: object) -> bool:
    return isinstance(card, Card) and is_dungeon(card.faces[0].type_line)


def advance(run: Execution) -> None:
    """Take one step that needs no declaration: choose who begins, deal, or carry out the mulligans declared."""
    position, pending = run.position, run.position.state[PENDING]
    order = in_turn_order(position, -1)
    if pending == "toss":
        seats = Listed([position.players[player] for player in order])
        first = run.choose(run.controller, "first", "Choose who takes the first turn", seats)
        run.position = change_state(position, {"active": first, "priority": first, PENDING: "deal"})
        return
    for player in order:
        state = run.position.pieces[player].state
        if pending == "deal":
            _deal(run, player)
        elif state.get(OPENING_HAND) == "mulligan":
            update(run, player, {MULLIGANS: state.get(MULLIGANS, 0) + 1, OPENING_HAND: None})
            _deal(run, player)
            _put_on_the_bottom(run, player)
    _ask_next(run)


def mulligans(position: Position) -> MoveSpace:
    player = position.roster.index[position.priority]
    is_due = position.state.get(PENDING) == "mulligan"
    may_go_on = _cards_owed(position, player) < OPENING_HAND_SIZE
    return ListedMoves(position, position.priority, (KEEP, MULLIGAN)[: is_due * (1 + may_go_on)], _NO_MULLIGAN)


def declare(run: Execution, move: Move) -> None:
    player = run.position.priority
    update(run, run.position.roster.index[player], {OPENING_HAND: move.action})
    run.tell(move.action, player, f"{player} {'keeps' if move == KEEP else 'takes a mulligan'}.")
    _ask_next(run)


def _ask_next(run: Execution) -> None:
    """Everyone declares in turn order, and only then are the mulligans taken."""
    position = run.position
    declared = {player: position.pieces[player].state.get(OPENING_HAND) for player in in_turn_order(position, -1)}
    if undecided := [player for player, word in declared.items() if word is None]:
        run.position = change_state(position, {PENDING: "mulligan", "priority": position.players[undecided[0]]})
    elif "mulligan" in declared.values():
        run.position = change_state(position, {PENDING: "redraw"})
    else:
        for player in declared:
            update(run, player, {OPENING_HAND: None, MULLIGANS: None})
            _use_opening_hand(run, player)
        expiry.forget_turn(run)
        begin_turn(run, position.active)


def _cards_owed(position: Position, player: int) -> int:
    """With more than two players the first mulligan is free (103.5c)."""
    return max(position.pieces[player].state.get(MULLIGANS, 0) - (len(position.players) > 2), 0)


def _cards_in(position: Position, player: int, *names: str) -> list[int]:
    name = position.players[player]
    found = [index for index, piece in enumerate(position.pieces) if piece.zone in names and piece.owner == name]
    return sorted(found, key=position.roster.ids.__getitem__)


def _deal(run: Execution, player: int) -> None:
    """Shuffle hand and library together, and draw a hand. Nothing can trigger yet, so this is one edit."""
    position, roster = run.position, run.position.roster
    cards = _cards_in(position, player, "hand", "library")
    order = run.choose(player, "shuffle", "Shuffle", Orders(tuple([roster.ids[card] for card in cards])))
    pieces = list(position.pieces)
    places = sorted([pieces[card].order for card in cards])
    for number, (id, place) in enumerate(zip(order, places, strict=True)):
        zone = "hand" if number < OPENING_HAND_SIZE else "library"
        pieces[roster.index[id]] = replace(pieces[roster.index[id]], zone=zone, order=place)
    run.position = position.successor(tuple(pieces), position.state, mask_of(cards), roster)
    run.tell("shuffle", roster.ids[player], f"{roster.ids[player]} shuffles.")
    run.tell("deal", roster.ids[player], f"{roster.ids[player]} draws an opening hand.")
    if len(cards) < OPENING_HAND_SIZE:
        update(run, player, {DREW_FROM_NOTHING: True})


def _put_on_the_bottom(run: Execution, player: int) -> None:
    owed, hand = _cards_owed(run.position, player), mask_of(_cards_in(run.position, player, "hand"))
    cards = run.choose_objects(player, "bottom", f"Put {owed} on the bottom of your library", hand, owed, owed)
    for card in choose_order(run, player, cards, "order"):
        run.position = zones.move(run.position, run.position.pieces[card], "library")


def _use_opening_hand(run: Execution, player: int) -> None:
    """103.6."""
    board = board_of(run)
    for card in _cards_in(run.position, player, "hand"):
        for ability in board.characteristics[card].abilities:
            if isinstance(ability, Unread) and "opening" in events_in_doubt(ability):
                raise NotUnderstoodError(ability.text)
            if isinstance(ability, BeginsOnBattlefield):
                prompt = f"Begin the game with {board.label(card)} on the battlefield?"
                if run.choose(player, "opening_hand", prompt, YES_OR_NO):
                    enter(run, 1 << card)
            elif isinstance(ability, RevealedAtTheStart):
                prompt = f"Reveal {board.label(card)} from your opening hand?"
                if run.choose(player, "opening_hand", prompt, YES_OR_NO):
                    run.show(1 << card)
                    ability.procedure.follow(run, board_of(run).standpoint(card), {})

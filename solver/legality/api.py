"""The verbs of declaration, for any game: list, check, explain, pay and apply."""

from collections.abc import Iterator, Mapping
from functools import partial
from operator import attrgetter
from typing import Any

from ...model.costs import Payment
from ...model.errors import IllegalPlayError, InputError
from ...model.formats.notation import PlayLike, read_play
from ...model.plays import Head, Play
from ...model.position import Position
from ...model.records import Record, freeze
from ..contract.execution import Chooser
from ..contract.game import Game
from ..contract.rules import Reason
from ..search.context import DeclarationContext
from ..search.listing import list_blocks
from .nearest import nearest_play, obstacles
from .space import PlaySpace, blocks_of
from .validation import Validation
from .verdict import Verdict, validate, verdict_of

_WAY = attrgetter("action", "face", "ability", "alternative", "replaces")  # what a head keeps of its offer


def game_of(position: Position) -> Game:
    try:
        return position.rulebook  # type: ignore[return-value]
    except AttributeError:
        raise InputError(f"expected a position from load_position, got {type(position).__name__}") from None


def plays(position: Position, source: str | None = None) -> PlaySpace:
    """Return every legal play of the player with priority, or those of one source."""
    game, board = game_of(position), position.board
    player = board.roster.index[board.state["priority"]]
    sources = game.sources(board, player)
    if source is not None:
        sources &= 1 << board.roster.find(source)
    parts, unknown = game.hints.listing(partial(list_blocks, game), board, player, sources)
    position._listed = parts
    return PlaySpace(parts, unknown, position)


def _keys(position: Position, play: PlayLike) -> Record:
    if type(play) is Play:
        # A Play's shape needs no checking, only that its ids are in this position.
        head, index = play.head, position.roster.index
        named = [head.source, *head.replaces, *[id for slot in play.targets for id in slot]]
        if all(id in index for id in named) and (head.user is None or head.user in index):
            keys = {key: value for key, value in zip(Head._fields, head, strict=True) if value is not None}
            return Record(keys, targets=play.targets, distribution=play.distribution)
    return read_play(play, position.roster, game_of(position).actions)


def _validated(position: Position, play: PlayLike) -> tuple[Validation | Reason, Record]:
    game, keys = game_of(position), _keys(position, play)
    return validate(game, position.board, position.roster.index[position.priority], keys), keys


def _verdict(position: Position, outcome: Validation | Reason, keys: Record) -> Verdict:
    return verdict_of(outcome, lambda: nearest_play(blocks_of(plays(position, keys["source"]), keys.get("x", 0)), keys))


def check(position: Position, play: PlayLike) -> Verdict:
    """Say whether a play is legal, with every reason why not. It may be a Play, a mapping or notation."""
    return _verdict(position, *_validated(position, play))


def why_no_plays(position: Position, source: str, action: str | None = None) -> tuple[Reason, ...]:
    """Say what stops a source from having a play, or one with this action. Nothing, if it has one."""
    if any(action in (None, block.head.action) for block in blocks_of(plays(position, source), near_x=0)):
        return ()
    game, board = game_of(position), position.board
    player, index = board.roster.index[position.priority], board.roster.find(source)
    offers = [offer for offer in game.offers(board, index, player) if action in (None, offer.action)]
    return tuple(obstacles(game, board, player, index, offers))


def legal_validation(position: Position, play: PlayLike) -> tuple[Validation, Play]:
    """Return the judgement of a legal play and the play in full, or raise IllegalPlayError."""
    outcome, keys = _validated(position, play)
    if isinstance(outcome, Validation) and outcome.play is not None:
        return outcome, outcome.play
    verdict = _verdict(position, outcome, keys)
    state = "illegal" if verdict.status == "illegal" else "not known to be legal"
    raise IllegalPlayError(f"this play is {state}: {'; '.join(r.message for r in verdict.reasons)}", verdict)


class Payments:
    """The whole ways to pay for a play, the default first. They are found only as they are asked for."""

    def __init__(self, found: Iterator[Payment]) -> None:
        self._found = found
        self._seen: list[Payment] = []

    def __iter__(self) -> Iterator[Payment]:
        number = 0
        while self._reach(number):
            yield self._seen[number]
            number += 1

    def _reach(self, index: int) -> bool:
        while index >= len(self._seen) and (payment := next(self._found, None)) is not None:
            self._seen.append(payment)
        return index < len(self._seen)

    def __getitem__(self, index: int) -> Payment:
        self._reach(index if index >= 0 else len(self))
        return self._seen[index]

    def __bool__(self) -> bool:
        return self._reach(0)

    def __len__(self) -> int:
        self._seen += self._found
        return len(self._seen)


def payments(position: Position, play: PlayLike) -> Payments:
    """Return the ways to pay for a legal play."""
    validation, _ = legal_validation(position, play)
    return Payments(validation.game.payments(validation.context))


def apply(
    position: Position, play: PlayLike, payment: Mapping[str, Any] | None = None, *, chooser: Chooser | None = None
) -> Position:
    """Pay for a legal play and put it on the stack or chain. A land, a deployment or a charge completes at once."""
    game = game_of(position)
    if type(play) is not Play or (context := _as_listed(game, position, play)) is None:
        validation, play = legal_validation(position, play)
        context = validation.context
    context.chooser = chooser
    if payment is None:
        return game.commit(position, context, play, None)
    if not isinstance(payment, Mapping):
        raise InputError(f"payment: expected one of payments(), or a mapping like it, got {type(payment).__name__}")
    return game.commit(position, context, play, Payment(freeze(payment)))


def _as_listed(game: Game, position: Position, play: Play) -> DeclarationContext | None:
    """Return the declaration of a play that was listed for this very position, and so needs no judging."""
    head = play.head
    for part in position._listed or ():
        if part.head == head and play in part:
            break
    else:
        return None
    board, roster = position.board, position.roster
    context = DeclarationContext(board, roster.index[head.source], roster.index[board.state["priority"]])
    way = _WAY(head)
    for offer in game.hints.candidate_offers(board, context.source, context.controller):
        if _WAY(offer) == way:
            if context.offer is not None:
                return None  # the head does not tell which of two offers was listed
            context.offer = offer
    context.alternative, context.modes, context.additional = head.alternative, head.modes, head.additional
    context.targets = tuple(map(roster.mask, play.targets))
    if head.x:
        context.x = head.x
    if head.user is not None:
        context.user = roster.index[head.user]
    if play.shares is not None:
        context.shares = play.distribution
    return None if context.offer is None else context

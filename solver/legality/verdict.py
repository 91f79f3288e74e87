"""Check one play directly, with no listing."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, cast

from ...model.board import Board
from ...model.errors import InputError
from ...model.formats.notation import PlayLike, read_play
from ...model.plays import Play
from ...model.position import Position
from ...model.records import Record
from ..contract.game import Game
from ..contract.offers import ANY_ALTERNATIVE, Offer
from ..contract.rules import STEPS, Reason
from .validation import Validation

_MISFITS = ("source.zone", ".unexpected", ".slots", ".no_such_mode", ".no_such_extra")


class Verdict:
    """Whether a play is "legal", "illegal" or "unknown", and why. It is true only when the play is legal.

    `play` is the play in full when it is legal. `passed` lists the steps that were reached and found in order.
    """

    def __init__(
        self,
        status: str,
        reasons: Sequence[Reason],
        play: Play | None,
        passed: Sequence[str],
        nearest: Callable[[], Play | None],
    ) -> None:
        self.passed = tuple(passed)
        self.status = status
        self.reasons = tuple(reasons)
        self.play = play
        self._nearest = nearest

    @cached_property
    def nearest(self) -> Play | None:
        """The legal play of the same source that is most like an illegal one, if there is any."""
        return None if self.status == "legal" else self._nearest()

    def to_dict(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "reasons": [reason.to_dict() for reason in self.reasons],
            "play": self.play and self.play.to_dict(),
            "nearest": self.nearest and self.nearest.to_dict(),
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return Verdict, (self.status, self.reasons, self.play, self.passed, type(None)), {"nearest": self.nearest}

    def __bool__(self) -> bool:
        return self.status == "legal"

    def __str__(self) -> str:
        return self.status + "".join(f"\n  {reason}" for reason in self.reasons)

    def __repr__(self) -> str:
        return f"<Verdict {self.status}{''.join(f' {reason.code}' for reason in self.reasons)}>"


def _folded(value: object) -> object:
    return value.casefold() if isinstance(value, str) else value


def _fits_exactly(offer: Offer, keys: Record) -> bool:
    """Say whether the keys name an offer just as its plays do. This only saves time."""
    get = keys.get
    given = get("action", offer.action), get("face"), get("ability"), get("alternative"), get("replaces", ())
    return given == (offer.action, offer.face, offer.ability, offer.alternative, offer.replaces)


def _matching(game: Game, board: Board, offers: Sequence[Offer], keys: Record) -> Sequence[Offer] | Reason:
    """Return the offers that the keys could mean, or why there is none."""
    if len(offers) == 1 and _fits_exactly(offers[0], keys):
        return offers
    source = board.roster.index[keys["source"]]
    name, card = board.label(source), board.pieces[source].card
    if not offers:
        return Reason("source", "source.no_play", game.citations["source"], f"{name} has nothing to play")
    for key, step, missing in (
        ("action", "source", "has no {!r} play"),
        ("face", "source", "has no face {!r} to play that way"),
        ("ability", "source", "has no ability {}"),
        ("alternative", "alternative", "has no alternative cost {!r}"),
        ("replaces", "source", "cannot take the place of {}"),
    ):
        wanted = _folded(keys.get(key) or (0 if keys.get(key) == 0 else None))
        if wanted is None and key != "alternative":
            continue
        own_name = key == "face" and card is not None and wanted == card.name.casefold()
        fitting = [
            offer
            for offer in offers
            if _folded(getattr(offer, key)) == wanted
            or (getattr(offer, key) is None and (own_name or (offer.unread and key != "alternative")))
            or (key == "alternative" and offer.alternative == ANY_ALTERNATIVE)
        ]
        if not fitting:
            shown = ", ".join(keys[key]) if key == "replaces" else keys.get(key)
            others = " or ".join(dict.fromkeys(repr(offer.alternative) for offer in offers))
            message = f"needs the alternative {others}" if wanted is None else missing.format(shown)
            return Reason(step, f"{step}.no_such_{key}", game.citations[step], f"{name} {message}")
        offers = fitting
    return offers


def progress(reasons: Sequence[Reason]) -> tuple[int, int, int]:
    """Rank a failed declaration: the later its first fault and the fewer its faults, the nearer it came."""
    # The wrong zone, or keys that an offer has no use for, show that another offer was meant.
    misfits = sum(reason.code.endswith(_MISFITS) for reason in reasons)
    return -misfits, min(STEPS.index(reason.step) for reason in reasons), -len(reasons)


def validate(game: Game, board: Board, player: int, keys: Record) -> Validation | Reason:
    """Return the judgement of the offer that the keys mean, or why they mean none."""
    source = board.roster.index[keys["source"]]
    offers = _matching(game, board, game.offers(board, source, player), keys)
    if isinstance(offers, Reason):
        return offers
    if len(offers) == 1:
        return Validation(game, board, player, offers[0], keys)
    validations = [Validation(game, board, player, offer, keys) for offer in offers]
    legal = list({validation.play: validation for validation in validations[::-1] if validation.play}.values())
    if len(legal) > 1:
        meanings = " or ".join(repr(str(validation.play)) for validation in legal[:-4:-1])
        return Reason("source", "source.ambiguous", game.citations["source"], f"say which is meant: {meanings}")
    undecided = [validation for validation in validations if not validation.reasons]
    if undecided:
        return (legal or undecided)[0]
    return max(validations, key=lambda validation: progress(validation.reasons))


def complete_play(position: Position, play: PlayLike) -> Play | None:
    """Return in full the legal play that is meant, or None if it is not one."""
    game, roster = cast(Game, position.rulebook), position.roster
    try:
        outcome = validate(game, position.board, roster.index[position.priority], read_play(play, roster, game.actions))
    except InputError:
        return None
    return outcome.play if isinstance(outcome, Validation) else None


def verdict_of(outcome: Validation | Reason, nearest: Callable[[], Play | None]) -> Verdict:
    if isinstance(outcome, Reason):
        return Verdict("illegal", [outcome], None, (), nearest)
    status = "illegal" if outcome.reasons else "unknown" if outcome.uncertainties else "legal"
    open_steps = outcome.skipped.union(reason.step for reason in (*outcome.reasons, *outcome.uncertainties))
    passed = [] if outcome.offer.unread else [step for step in STEPS if step not in open_steps]
    return Verdict(status, outcome.reasons or outcome.uncertainties, outcome.play, passed, nearest)

"""Write edge cases in another engine's own format, with real cards in place of the props."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from ..diffing.fitting.capabilities import Accepts
from ..diffing.fitting.fitter import Fitter
from ..games.common.exporting import Exporter, Story, Taken, UnsuitableError
from ..games.common.registry import package_of
from ..model.cards import Card
from ..model.errors import InputError, suggestion
from ..model.pool import CardPool
from ..positions import load_position
from ..testing.runner import advanced
from ..writing import write_atomically
from .cases import Case
from .derivation import edges


class Exported(NamedTuple):
    cases: int
    written: int
    left_out: Counter[str]


def export(cards: Sequence[Card], pool: CardPool, format: str, path: Path, seed: int) -> Exported:
    exporter = _exporter(cards, format, path)
    accepts = msgspec.convert({**exporter.accepts, "invented_cards": False}, Accepts)
    fitter, texts, left_out = Fitter(accepts, pool), {}, Counter[str]()
    cases = [case for card in dict.fromkeys(cards) for case in edges(card, seed=seed).cases]
    for case in cases:
        try:
            texts[case.name] = exporter.case(_story(case, pool, accepts, fitter))
        except UnsuitableError as error:
            left_out[str(error)] += 1
    if texts and exporter.is_one_file:
        write_atomically(path, exporter.file(path.stem, list(texts.values())).encode())
    elif texts:
        try:
            path.mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(f"--output: cannot make the folder {path}: {error.strerror}") from None
        for name, text in texts.items():
            write_atomically(path / f"{name}{exporter.suffix}", exporter.file(name, [text]).encode())
    return Exported(len(cases), len(texts), left_out)


def _exporter(cards: Sequence[Card], format: str, path: Path) -> Exporter:
    for game in dict.fromkeys(card.game for card in cards):
        known = package_of(game).exporters()
        if format not in known:
            expected = f"expected {' or '.join(known)}" if known else f"there is none for {game}"
            raise InputError(f"--format: {expected}, got {format!r}{suggestion(format, known)}")
    exporter = known[format]
    if exporter.is_one_file and not (path.suffix == exporter.suffix and path.stem.isidentifier() and not path.is_dir()):
        raise InputError(f"--output: expected a file with a name such as EdgesTest{exporter.suffix}, got {path.name!r}")
    return exporter


def _story(case: Case, pool: CardPool, accepts: Accepts, fitter: Fitter) -> Story:
    staged, why = load_position(case.position, pool), case.why
    start, steps = fitter.fitted(staged, case.steps, is_generated=True)
    real = {piece.id: piece.card for piece in start.pieces}
    for piece in staged.pieces:
        if piece.card is not None and (card := real.get(piece.id)):
            why = why.replace(f"{piece.card.name} ({piece.id})", card.name)
    if obstacle := accepts.obstacle(start):
        is_prop = obstacle == "an invented card"
        raise UnsuitableError("no real card was found for a prop" if is_prop else f"the format lacks {obstacle}")
    taken, position = [], start
    for step in steps:
        if "move" in step or "update" in step:
            raise UnsuitableError("no response was found that does what a what-if edit does")
        taken.append(Taken(step, position, position := advanced(position, step)))
    return Story(case.name, why, case.rules, start, taken)

"""Put sketches to the engine until one comes out as it was meant to."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from ..games.common.fixtures.builder import PICKS, FixtureBuilder
from ..games.common.fixtures.plans import Step
from ..games.common.fixtures.sketch import ME, SOURCE, Sketch
from ..model.errors import InputError, NotUnderstoodError
from ..model.notation import read_play
from ..model.position import Position
from ..solver.contract.rules import Reason
from ..solver.legality.api import game_of, plays
from ..solver.legality.verdict import judge

TRIES = 24


class Found(NamedTuple):
    """A finished sketch. Its play is legal if there are no `reasons`."""

    sketch: Sketch
    document: dict[str, Any]
    position: Position
    reasons: list[Reason]

    def steps(self) -> Iterator[Step]:
        play = self.sketch.play
        if self.reasons:
            reason = self.reasons[0]
            yield {"illegal": play, "step": reason.step, "code": reason.code, "rule": reason.rule}
        else:
            yield {"legal": play}
        yield from census(self.position, SOURCE)


def census(position: Position, source: str) -> list[Step]:
    """Return the steps that state a source's number of plays and its targets, if those are known."""
    space = plays(position, source)
    if space.unknown:
        return []
    return [{"count": source, "is": space.count}, {"targets": source, "are": sorted(space.targets)}]


def search(stager: FixtureBuilder, sketches: Iterable[Sketch], fault: str) -> Found | str:
    """Return the first sketch whose play breaks only the rule with this code or step, or else why there is none.

    With no `fault`, the play must be legal.
    """
    stager.picks_left = PICKS
    failure, crowded = "no such position could be built", ""
    try:
        for sketch in islice(sketches, TRIES):
            found = _tried(stager, sketch)
            if isinstance(found, str):
                failure = found
                continue
            codes = sorted({reason.code for reason in found.reasons})
            others = [code for code in codes if not (fault and f"{code}.".startswith(f"{fault}."))]
            if not others and len(codes) == bool(fault):
                return found
            if len(others) < len(codes):
                crowded = f"each try that broke it also broke {(others or codes)[-1]}"
            failure = f"the last try was refused: {found.reasons[0].message}" if codes else "the last try was legal"
    except NotUnderstoodError as error:
        failure = f"not understood: {error.text}"
    except InputError as error:
        failure = f"not a position: {error}"
    return crowded or failure


def _tried(stager: FixtureBuilder, sketch: Sketch) -> Found | str:
    document = stager.document(sketch)
    position = stager.load(document)
    game, roster = game_of(position), position.roster
    outcome = judge(game, position.board, roster.index[ME], read_play(sketch.play, roster, game.actions))
    if isinstance(outcome, Reason):
        return Found(sketch, document, position, [outcome])
    if outcome.uncertainties:
        return outcome.uncertainties[0].message
    if not all(claim(outcome.context) for claim in sketch.claims):
        return "no such position could be built"
    return Found(sketch, document, position, outcome.reasons)

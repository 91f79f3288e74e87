"""Put fixtures to the engine until one comes out as it was meant to."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from ..games.common.fixtures.builder import PICKS, FixtureBuilder
from ..games.common.fixtures.fixture import ME, SOURCE, Fixture
from ..games.common.fixtures.preconditions import Step
from ..model.errors import InputError, NotUnderstoodError
from ..model.formats.notation import read_play
from ..model.position import Position
from ..solver.contract.rules import Reason
from ..solver.legality.api import game_of, plays
from ..solver.legality.verdict import validate

TRIES = 24


class Found(NamedTuple):
    """A finished fixture. Its play is legal if there are no `reasons`."""

    fixture: Fixture
    document: dict[str, Any]
    position: Position
    reasons: list[Reason]

    def steps(self) -> Iterator[Step]:
        play = self.fixture.play
        if self.reasons:
            reason = self.reasons[0]
            yield {"illegal": play, "step": reason.step, "code": reason.code, "rule": reason.rule}
        else:
            yield {"legal": play}
        yield from count_steps(self.position, SOURCE)


def count_steps(position: Position, source: str) -> list[Step]:
    """Return the steps that state a source's number of plays and its targets, if those are known."""
    space = plays(position, source)
    if space.unknown:
        return []
    return [{"count": source, "is": space.count}, {"targets": source, "are": sorted(space.targets)}]


def search(builder: FixtureBuilder, fixtures: Iterable[Fixture], fault: str) -> Found | str:
    """Return the first fixture whose play breaks only the rule with this code or step, or else why there is none.

    With no `fault`, the play must be legal.
    """
    builder.picks_left = PICKS
    failure, crowded = "no such position could be built", ""
    try:
        for fixture in islice(fixtures, TRIES):
            found = _tried(builder, fixture)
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


def _tried(builder: FixtureBuilder, fixture: Fixture) -> Found | str:
    document = builder.document(fixture)
    position = builder.load(document)
    game, roster = game_of(position), position.roster
    outcome = validate(game, position.board, roster.index[ME], read_play(fixture.play, roster, game.actions))
    if isinstance(outcome, Reason):
        return Found(fixture, document, position, [outcome])
    if outcome.uncertainties:
        return outcome.uncertainties[0].message
    if not all(claim(outcome.context) for claim in fixture.claims):
        return "no such position could be built"
    return Found(fixture, document, position, outcome.reasons)

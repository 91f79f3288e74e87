"""Run `diff` against an engine in this process, or through the command line."""

import io
import shlex
import sys
from collections import deque
from pathlib import Path

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.diffing import trials
from legalplay.diffing.engine import Engine
from legalplay.diffing.run import Run
from legalplay.serving import lines
from tests.stories import run_command


class Wire:
    """Carries the protocol's lines to a session and back, with no process between."""

    def __init__(self, session):
        self.session, self.replies = session, deque()

    def send(self, line):
        reply = io.BytesIO()
        lines.serve(self.session, io.BytesIO(line), reply)
        self.replies.append(reply.getvalue())

    def receive(self, deadline):
        return self.replies.popleft()

    def end(self, gently=False):
        self.replies.clear()


def starter(game):
    return [card for card in starter_cards() if card.game == game]


def compared(session, *trial_sources, stop_after=None, cards=None):
    run = Run(Engine(lambda: Wire(session), timeout=10), cards or starter_cards(), stop_after)
    run.compare(trials.interleaved(trial_sources))
    assert not run.own_errors, run.own_errors[:3]
    return run


def command(script, *arguments):
    flags = ["-S"] if script == "unruly_engine.py" else []  # it needs no library, and starts faster so
    return shlex.join([sys.executable, *flags, str(Path(__file__).with_name(script)), *map(str, arguments)])


def diff(capsys, *arguments):
    return run_command(capsys, "diff", *arguments)


def scripted(*scenarios, cards=None):
    """Return a supply of (position, steps) pairs."""
    pool = cards or starter_cards()
    made = [trials.Trial("a test", legalplay.load_position(position, pool), steps) for position, steps in scenarios]
    return trials.TrialSource(1, [trials.Batch("a test", made[0].position.game, lambda: made)])

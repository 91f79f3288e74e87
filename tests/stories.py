"""Helpers that let a test read as a short story."""

import json

import pytest
import yaml

import legalplay
from legalplay.cli import main


def position(cards, game="magic", **keys):
    """Build a position. One-letter keys are players, each a mapping or its YAML. A and B always exist."""
    players = {"A": {}, "B": {}} | {name: keys.pop(name) for name in list(keys) if len(name) == 1}
    players = {name: yaml.safe_load(f"{{{it}}}") if isinstance(it, str) else it for name, it in players.items()}
    return legalplay.load_position({"game": game, "players": players, **keys}, cards)


def count(position, source=None):
    """Return the number of plays, which must be fully known."""
    plays = legalplay.plays(position, source)
    assert not plays.unknown
    return plays.count


def codes(position, play):
    return [reason.code for reason in legalplay.check(position, play).reasons]


def steps(position, play):
    return {reason.step for reason in legalplay.check(position, play).reasons}


def played(position, play, chooser=None):
    """Apply a play, resolve it, and return the position after."""
    resolution = legalplay.resolve(legalplay.apply(position, play), chooser)
    assert resolution.outcome != "unknown", resolution.unknown
    return resolution.position


def zone(position, id):
    return position.describe(id)["zone"]


def reloaded(position, cards):
    return legalplay.load_position(json.loads(json.dumps(position.to_dict())), cards)


def run_command(capsys, *words):
    """Run the command line, and return its exit status, its output and its errors."""
    with pytest.raises(SystemExit) as ended:
        main([str(word) for word in words])
    return ended.value.code, *capsys.readouterr()

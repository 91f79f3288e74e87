"""Whole games in step: faults of the turn and of combat are caught and shrunk, and an engine's liberties are not."""

import json
import random
import re

import pytest

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.diffing import reporting, trials
from legalplay.serving.session import Session
from legalplay.testing import run_scenario

from .harness import compared, scripted, starter
from .test_comparing import Altered, magic, sorcery, with_cards
from .wrong_turns import FAULTS

# A few crowded turns reach in a moment what `python -m benchmarks.planted_faults` reaches from the opening hands.
MIDGAME = magic(
    {
        "hand": ["Sudden Bark", "8 Ferry Pilot"],
        "battlefield": ["2 Forest", "Millpond Ox", "Hedgerow Sentry", "Weathervane Drake"],
        "library": ["Forest"],
    },
    {
        "life": 40,
        "battlefield": [{"card": "Millpond Ox", "damage": 1}, {"card": "Bramble Badger", "summoning_sick": True}],
        "library": ["Plains"],
    },
) | {"phase": "upkeep"}
TEAMS = {
    "game": "naruto",
    "turn": 3,
    "players": {
        "A": {"village": ["Hotaru Ashgrove", "2 Minoru Reedwater"], "deck": ["2 Undertow"]},
        "B": {"village": ["2 Minoru Reedwater"], "deck": ["3 Undertow"]},
    },
}


def games(document, number, cards=None):
    position = legalplay.load_position(document, cards)
    made = [trials.Trial("a test", position, (), seed=seed) for seed in range(number)]
    return trials.TrialSource(1, [trials.Batch("a test", position.game, lambda: made)])


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_caught_and_shrunk(name):
    fault = FAULTS[name]
    run = compared(fault.session(), games(MIDGAME if fault.game == "magic" else TEAMS, 30), stop_after=1)
    [found] = run.differences
    assert re.search(fault.sign, str(found))
    assert (found.shrunk, found.objects <= (8 if "hand-size" in name else 3)) == ("minimal", True)
    assert sum(len(step.get("run", ())) for step in found.scenario["steps"]) <= 2
    run_scenario(found.scenario)
    shrunk = found.scenario["position"], found.scenario["steps"]
    assert compared(fault.session(), scripted(shrunk), stop_after=1).differences


@pytest.mark.parametrize("game", ["magic", "naruto"])
def test_our_own_server_plays_in_step_from_the_opening_hands(game):
    deck = random.Random(1).sample(starter(game), 9)
    run = compared(Session(starter_cards()), trials.whole_games(deck, [deck], 1, starter_cards(), 0))
    assert (run.differences, run.tally.declined, run.tally.resumptions) == ([], {}, 0)
    assert run.tally.turns >= 3


class Independent(Session):
    """A right engine that takes the last option, shuffles its own way, skips forced decisions and names its tokens."""

    def _settled(self, node):
        while not node.over and (node.kind in ("choice", "trigger", "damage") or node.moves.count == 1):
            node = node.after(node.moves[-1])
        return node

    def answer(self, name, arguments):
        arguments = json.loads(json.dumps(arguments).replace('"mine', '"soldier'))
        if name == "advance" and isinstance(arguments["position"], dict):
            self._settled = lambda node: self.__dict__.pop("_settled") and node  # the first decision is shown
        return json.loads(json.dumps(super().answer(name, arguments)).replace('"soldier', '"mine'))


def test_choices_shuffles_skipped_decisions_and_new_ids_are_followed():
    cards = with_cards(
        sorcery("Muster", "Create two 1/1 white Soldier creature tokens with haste."),
        sorcery("Ponderance", "Scry 2, then draw a card."),
        sorcery("Forage", "Search your library for a land card, put it onto the battlefield, then shuffle."),
    )
    library = ["Plains", "Island", "Swamp", "Forest", "Mountain"]
    mine = {"hand": ["Muster", "Ponderance", "Forage"], "battlefield": ["3 Forest"], "library": library}
    start = magic(mine, {"battlefield": ["Bramble Badger"], "library": ["2 Plains"]})
    run = compared(Independent(cards), games(start, 3, cards), cards=cards)
    assert (run.differences, run.tally.resumptions, run.tally.unknown_to_us) == ([], 0, 0)
    assert run.tally.turns == 15


def test_an_engine_without_advance_is_told_so_and_the_run_is_incomplete():
    engine = Altered(lambda op, result: result | {"operations": ["plays"]} if op == "hello" else result)
    run = compared(engine, games(MIDGAME, 1))
    assert reporting.status_of(run) == 3
    assert "compared nothing" in (report := "\n".join(reporting.as_lines(run)))
    assert "`advance`" in report

"""An engine is sent only what it says it can take, and the summary says how much that was."""

import json

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.diffing import reporting, trials

from .harness import compared, scripted, starter
from .test_comparing import BLINK, Altered, magic

PLAIN = ["tapped", "summoning_sick", "damage", "counters", "attached_to", "lands_played"]


def accepting(**accepts):
    return Altered(lambda op, result: result | {"accepts": accepts} if op == "hello" else result)


def documents(engine):
    return [keys["position"] for _, keys in engine.asked if isinstance(keys.get("position"), dict)]


def edge_cases(*names):
    return trials.edge_cases([starter_cards().find("magic", name) for name in names], starter_cards(), 0, effects=False)


def test_a_stack_and_the_edits_during_it_are_sent_as_plays():
    engine = accepting(keys=PLAIN)
    run = compared(engine, edge_cases("Polite Refusal"))
    assert not any(document.get("stack") for document in documents(engine))
    assert run.differences == []
    assert run.compared["resolutions"] == run.wanted["resolutions"] > 2


def test_by_default_a_generated_stack_is_built_by_plays_but_a_written_one_is_kept():
    written = magic({"hand": ["Polite Refusal"]}) | {"stack": [{"card": "Bramble Badger", "controller": "B"}]}
    position = legalplay.load_position(written)
    for is_generated in (True, False):
        engine, made = Altered(), [trials.Trial("a test", position, (), is_generated)]
        compared(engine, trials.TrialSource(1, [trials.Batch("a test", "magic", made.copy)]))
        assert bool(documents(engine)[0].get("stack")) != is_generated


def test_listed_cards_stand_in_for_invented_ones():
    names = [card.name for card in starter("magic")]
    engine = accepting(cards=names, invented_cards=False)
    run = compared(engine, edge_cases("Ebb Away"))
    assert "faces" not in json.dumps(documents(engine))
    assert "Fernshade Lynx" in json.dumps(documents(engine))  # for the prop with hexproof
    assert run.differences == []
    assert run.compared["scenarios"] > run.obstacles["not sent: the engine does not take an invented card"] > 0


def test_deals_keep_within_the_zones_phases_keys_and_actions():
    accepts = {"zones": ["hand", "battlefield"], "phases": ["main2"], "keys": ["tapped"], "actions": ["land"]}
    engine = accepting(**accepts)
    engine.result = lambda op, result, hello=engine.result: hello(op, only_lands(result) if op == "plays" else result)
    fitted = trials.Accepts(**{key: frozenset(names) for key, names in accepts.items()})
    run = compared(engine, trials.deals(starter("magic"), 3, 0, fitted))
    assert (run.differences, run.obstacles, run.compared["scenarios"]) == ([], {}, 12)


def only_lands(result):
    plays = [play for play in result["plays"] if play["action"] == "land"]
    return {"plays": plays, "count": len(plays)}


def test_the_summary_leads_with_the_share_and_groups_declines_by_cause():
    class Picky(Altered):
        def answer(self, name, arguments):
            for card in ("Ebb Away", "Millpond Ox"):
                if card in json.dumps(arguments):
                    return {"error": {"code": "unknown", "message": f"{card} is not implemented"}}
            return super().answer(name, arguments)

    positions = [(magic({"hand": [card]}), []) for card in ("Ebb Away", "Millpond Ox", "Forest")]
    assert list(reporting.as_lines(compared(Picky(), scripted(*positions, BLINK)))) == [
        "compared 50% of 4 scenarios, 100% of 2 resolutions: no difference",
        "answers compared: 7 plays, 2 apply, 2 resolve",
        "scenarios not compared in full: 2",
        "  2 x unknown: ... is not implemented (such as Ebb Away)",
    ]


def test_one_wrong_shape_is_reported_once_whatever_the_cards():
    engine = Altered(lambda op, result: result | {"outcome": "ok"} if op == "resolve" else result)
    [found] = compared(engine, edge_cases("Ebb Away", "Sudden Bark")).differences
    assert (found.message, found.times > 5) == ("the result of `resolve` has the wrong shape", True)
    assert "$.outcome" in found.details[0]


def test_targets_may_come_as_one_flat_list():
    def flat(op, result, dropped=0):
        if op != "plays":
            return result
        plays = [play | {"targets": [id for slot in play["targets"] for id in slot]} for play in result["plays"]]
        return {"plays": plays[dropped:], "count": len(plays[dropped:])}

    mine = {"hand": ["Barnyard Scuffle"], "battlefield": ["2 Forest", "2 Bramble Badger"]}
    fight = scripted((magic(mine, {"battlefield": ["Millpond Ox"]}), []))
    assert compared(Altered(flat), fight).differences == []
    assert [each.kind for each in compared(Altered(lambda *it: flat(*it, 1)), fight).differences] == ["missing"]

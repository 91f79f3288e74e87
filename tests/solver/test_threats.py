"""What can make a play fail. test_contract.py compares the search with trying every response."""

import legalplay
from legalplay.solver.analysis import threats as search
from legalplay.solver.analysis.threats import _Search
from tests.paths import EXAMPLES
from tests.stories import position


def invented(name, text, type="Instant", **more):
    (card,) = legalplay.load_cards({"name": name, "cost": "0", "type": type, "text": text, **more})
    return card


def summary(found):
    return {str(threat.play): (threat.outcome, threat.breaks) for threat in found}


def test_each_response_comes_with_the_checks_that_it_breaks():
    found = legalplay.threats(legalplay.load_position(EXAMPLES / "magic.yaml"), "coals -> [sentry:2, badger:1]")
    assert summary(found) == {
        "cast curtain -> [sentry]": ("partial", ("target.stayed",)),
        "cast ebb -> [badger]": ("partial", ("target.matches", "target.stayed")),
        "cast ebb -> [sentry]": ("partial", ("target.matches", "target.stayed")),
        "cast refusal -> [coals]": ("failed", ("countered",)),
    }
    assert not found.sure_to_fail
    assert any(name == "target.targetable" and "hexproof" in change for name, change in found.weaknesses)


def test_a_jutsu_can_be_negated_or_lose_its_user():
    board = legalplay.load_position(EXAMPLES / "naruto.yaml")
    found = summary(legalplay.threats(board, "flick user=hotaru -> [minoru]"))
    assert found["jutsu palm user=minoru -> [flick]"] == ("failed", ("negated",))
    assert "user.on_battlefield" in found["jutsu home user=tetsu -> [hotaru]"][1]


def test_sacrificing_the_only_target_is_sure_to_fail_unless_another_payment_exists():
    spell = invented(
        "Rash Pact", "As an additional cost to cast this spell, sacrifice a creature.\nUntap target creature."
    )
    for creatures, doomed in (("Millpond Ox", True), ("2 Millpond Ox", False)):
        board = position(None, A={"hand": [spell], "battlefield": [creatures]})
        assert legalplay.threats(board, "rash-pact -> [millpond-ox]").sure_to_fail is doomed


def test_a_response_can_do_its_harm_by_how_it_is_paid_for():
    altar = invented("Altar", "Sacrifice a creature: You gain 1 life.", "Artifact")
    mine = "hand: [Stray Spark], battlefield: [Mountain]"
    board = position(None, A=mine, B={"battlefield": [altar, "Bramble Badger", "Millpond Ox"]})
    for target in ("bramble-badger", "millpond-ox"):
        (threat,) = legalplay.threats(board, f"stray-spark -> [{target}]")
        responding = legalplay.apply(board, f"stray-spark -> [{target}]").with_priority("B")
        assert legalplay.apply(responding, threat.play, threat.payment).describe(target)["zone"] == "graveyard"


def test_an_unread_response_is_unknown_and_not_harmless():
    board = position(
        None, A="hand: [Stray Spark], battlefield: [Mountain]", B={"hand": [invented("Odd", "Befuddle it all.")]}
    )
    found = legalplay.threats(board, "stray-spark -> [B]")
    assert (list(found), list(found.unknown)) == ([], ["odd"])


def test_the_graph_spares_responses_that_touch_nothing_it_reads(monkeypatch):
    theirs = "hand: [Ebb Away], battlefield: [Island, 12 Bramble Badger]"
    board = position(None, A="hand: [Stray Spark], battlefield: [Mountain]", B=theirs)
    tried, harm = [], search._Search.harm
    monkeypatch.setattr(search._Search, "harm", lambda self, at, play: tried.append(play) or harm(self, at, play))
    pruned = legalplay.threats(board, "stray-spark -> [bramble-badger-5]")
    assert len(tried) == len(pruned) == 1
    assert legalplay.threats(board, "stray-spark -> [bramble-badger-5]", prune=False) == pruned
    assert len(tried) == 1 + 12


def test_responses_to_like_objects_are_tried_once_and_give_the_same_threats(monkeypatch):
    spark = {"card": "Stray Spark", "controller": "B", "targets": [["A"]]}
    theirs = {"hand": ["Polite Refusal", "Ebb Away"], "battlefield": ["3 Island", "Harvest Pennant", "9 Ditch Adder"]}
    start = position(None, A={"hand": ["Stray Spark"], "battlefield": ["Mountain"]}, B=theirs, stack=[spark] * 9)
    every, tried, harm = legalplay.threats(start, "stray-spark -> [ditch-adder-4]", prune=False), [], _Search.harm
    monkeypatch.setattr(_Search, "harm", lambda *given: tried.append(given) or harm(*given))
    assert legalplay.threats(start, "stray-spark -> [ditch-adder-4]") == every
    assert (len(every), len(tried)) == (2, 4)


def deeper(mine, theirs):
    """A pumps a 2/2, and holds `mine`. B holds `theirs`."""
    pump = {"id": "pump", "card": invented("Pump", "Target creature gets +1/+1 until end of turn.")}
    hands = [[{"id": id, "card": invented(id.title(), text)} for id, text in cards.items()] for cards in (mine, theirs)]
    players = {"A": {"hand": [pump, *hands[0]], "battlefield": [{"id": "badger", "card": "Bramble Badger"}]}}
    board = legalplay.load_position({"game": "magic", "players": players | {"B": {"hand": hands[1]}}})
    found = legalplay.threats(board, "pump -> [badger]", depth=2)
    assert not found.unknown
    return {(it.first and it.first.source, it.play.source): [str(play) for play in it.answers] for it in found}


PING, KILL = "~ deals 1 damage to any target.", "Destroy target creature."


def test_two_responses_that_are_harmless_alone_are_found_in_either_order():
    assert deeper({}, {"ping": PING, "sting": PING}) == {("ping", "sting"): [], ("sting", "ping"): []}
    assert deeper({}, {"ping": PING, "kill": KILL}) == {(None, "kill"): []}


def test_a_second_response_may_target_the_first():
    assert deeper({}, {"ping": PING, "echo": "Copy target instant spell."}) == {("ping", "echo"): []}


def test_the_caster_can_answer_some_threats_and_not_others():
    found = deeper(
        {"brace": "Target creature gets +0/+2 until end of turn."}, {"ping": PING, "sting": PING, "kill": KILL}
    )
    assert (found[None, "kill"], found["ping", "sting"]) == ([], ["cast brace -> [badger]"])


def test_a_pair_may_have_an_answer_only_to_its_first_response():
    theirs = {"ping": PING, "sting": f"This spell can't be countered.\n{PING}"}
    assert deeper({"no": "Counter target spell."}, theirs)["ping", "sting"] == ["cast no -> [ping]"]


def test_the_first_response_is_paid_for_so_as_to_leave_the_second(run):
    (ping,), (sting,) = (
        legalplay.load_cards({"name": n, "cost": c, "type": "Instant", "text": PING}) for n, c in ("P1", "SB")
    )
    mine = {"hand": ["Sudden Bark"], "battlefield": ["2 Forest", "Bramble Badger"]}
    for lands in (["Swamp", "Mountain"], ["Island", "Swamp"]):
        theirs = {"hand": [{"card": ping}, {"card": sting}], "battlefield": lands}
        board = legalplay.load_position({"game": "magic", "players": {"A": mine, "B": theirs}})
        found = legalplay.threats(board, "sudden-bark -> [bramble-badger]", depth=2)
        assert [(threat.first.source, threat.play.source) for threat in found] == [("p", "s"), ("s", "p")]
    _, output, _ = run("threats", EXAMPLES / "magic.yaml", "cast spark -> [sentry]", "--depth", 2)
    assert "    no answer\n" in output

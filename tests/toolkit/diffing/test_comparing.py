"""What counts as a difference, and what an engine is free to do its own way."""

import json
import re

import pytest

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.diffing import reporting, trials
from legalplay.serving.session import Session

from .harness import compared, scripted
from .wrong_engines import BUGS, Misreading


class Altered(Session):
    """A right engine whose requests and results pass through functions. It keeps every request."""

    def __init__(self, result=lambda op, result: result, request=lambda op, keys: keys, cards=None):
        super().__init__(cards or starter_cards())
        self.result, self.request, self.asked = result, request, []

    def answer(self, name, arguments):
        self.asked.append((name, arguments))
        reply = super().answer(name, self.request(name, arguments))
        return {"result": self.result(name, reply["result"])} if "result" in reply else reply


def magic(a, b=None):
    return {"game": "magic", "players": {"A": a, "B": b or {}}}


def sorcery(name, text):
    return {"name": name, "cost": "G", "type": "Sorcery", "text": text}


def with_cards(*cards):
    return starter_cards() + legalplay.load_cards(*cards)


def cast(source):
    return [{"play": source}, {"resolve": "resolved"}]


HUGE = magic({"hand": ["Hail of Rivets"], "battlefield": ["63 Mountain"]}, {"battlefield": ["40 Bramble Badger"]})
BLINK = (
    magic(
        {"hand": ["Stray Spark"], "battlefield": ["Mountain"]},
        {"hand": [{"id": "blink", "card": "Step Behind the Curtain"}], "battlefield": ["2 Plains", "Bramble Badger"]},
    ),
    [
        {"play": "stray-spark -> [bramble-badger]"},
        {"priority": "B"},
        {"play": "blink -> [bramble-badger]"},
        {"resolve": "resolved"},
        {"resolve": "failed"},
    ],
)


def test_a_huge_space_is_compared_without_listing_and_a_rounded_count_is_forgiven():
    assert legalplay.plays(legalplay.load_position(HUGE)).count > 2**64
    engine = Altered(lambda op, result: result | {"count": float(result["count"])} if op == "plays" else result)
    assert compared(engine, scripted((HUGE, []))).differences == []
    assert max(keys.get("limit", 0) for _, keys in engine.asked) <= 25
    assert len(engine.asked) < 40


def test_a_difference_in_a_huge_space_shrinks_until_it_can_be_named():
    def without_three_targets(op, result):
        if op != "plays":
            return result
        kept = [play for play in result["plays"] if sum(map(len, play.get("targets", ()))) != 3]
        count = len(kept) if len(result["plays"]) == result["count"] else result["count"] - 1
        return result | {"plays": kept, "count": count, "count_text": str(count)}

    large = magic({"hand": ["Hail of Rivets"], "battlefield": ["13 Mountain"]}, {"battlefield": ["8 Bramble Badger"]})
    [found] = compared(Altered(without_three_targets), scripted((large, []))).differences
    assert (found.kind, found.objects) == ("missing", 2)


def test_an_illegal_play_in_a_huge_space_is_found_by_sampling():
    position = magic(HUGE["players"]["A"], {"battlefield": ["Fernshade Lynx", "6 Bramble Badger"]})
    position["players"]["A"] = position["players"]["A"] | {"battlefield": ["11 Mountain"]}
    found = compared(Misreading("Hexproof"), scripted((position, [])), stop_after=1).differences[0]
    assert (found.kind, found.objects) == ("extra", 2)


@pytest.mark.parametrize(
    ("change", "kind", "told"),
    [
        (lambda plays: plays + plays[:1], "count", "more than once"),
        (lambda plays: [*plays, {"source": "nobody"}], "extra", "which is no play"),
        (lambda plays: plays[1:], "missing", "does not list"),
    ],
)
def test_a_wrong_list_is_named(change, kind, told):
    def result(op, result):
        plays = change(result["plays"]) if op == "plays" else None
        return result if plays is None else {"plays": plays, "count": len(plays)}

    [found] = compared(Altered(result), scripted((BLINK[0], []))).differences
    assert found.kind == kind
    assert told in found.message


def test_order_further_keys_and_keys_that_go_without_saying_do_not_matter():
    def own_style(op, result):
        if op == "plays":
            for play in result["plays"]:
                play.update(label="mine", x=None, targets=[slot[::-1] for slot in play["targets"]])
                del play["action"]
            result["plays"].reverse()
        return result

    position = magic({"hand": ["Scatter Coals"], "battlefield": ["3 Mountain", "3 Bramble Badger"]})
    run = compared(Altered(own_style), scripted((position, [])))
    assert (run.differences, run.tally.answered) == ([], {"plays": 1})


def test_an_engine_that_gives_short_pages_is_still_compared():
    def paging(op, keys):
        return keys | {"limit": 2} if op == "plays" else keys

    assert compared(Altered(request=paging), scripted(BLINK)).differences == []
    blind = Altered(request=paging, cards=Misreading("any target", "target player").cards)
    assert compared(blind, scripted((BLINK[0], []))).differences


def test_the_engine_goes_on_from_its_own_positions_and_is_not_told_what_has_changed_zones():
    engine = Altered()
    assert compared(engine, scripted(BLINK)).differences == []
    assert "departed" not in json.dumps(engine.asked)
    [found] = compared(BUGS["blinked-target-kept"].session(), scripted(BLINK)).differences
    assert (found.cause, found.objects) == ("failed, not resolved, target.stayed", 3)


def test_an_engine_needs_no_handles():
    engine = Altered(lambda op, result: {key: value for key, value in result.items() if key != "handle"})
    assert compared(engine, scripted(BLINK)).differences == []
    assert not any(isinstance(keys.get("position"), str) for _, keys in engine.asked)


def test_any_legal_payment_and_any_legal_choice_is_accepted():
    def own_way(op, keys):
        if op == "apply":
            return keys | {"payment": legalplay.payments(start, "cull")[-1].to_dict()}
        return keys | {"answers": [1]} if op == "resolve" else keys

    cards = with_cards(sorcery("Cull", "Sacrifice a creature."))
    position = magic({"hand": ["Cull"], "battlefield": ["2 Forest", "Bramble Badger", "Millpond Ox"]})
    start = legalplay.load_position(position, cards)
    assert len(legalplay.payments(start, "cull")) == 2
    trial_source = scripted((position, cast("cull")), cards=cards)
    run = compared(Altered(request=own_way, cards=cards), trial_source, cards=cards)
    assert (run.differences, run.tally.answered["resolve"], run.tally.unknown_to_us) == ([], 1, 0)
    greedy = Session(with_cards(sorcery("Cull", "Sacrifice two creatures.")))
    assert [found.kind for found in compared(greedy, trial_source, cards=cards).differences] == ["resolution"]


def test_tokens_may_have_any_id_but_are_counted():
    def renamed(op, result):
        result = {key: value for key, value in result.items() if key != "handle"}
        return json.loads(re.sub(r'"id": "soldier', '"id": "mine', json.dumps(result))) if op == "resolve" else result

    cards = with_cards(sorcery("Muster", "Create two 1/1 white Soldier creature tokens."))
    trial_source = scripted((magic({"hand": ["Muster"], "battlefield": ["Forest"]}), cast("muster")), cards=cards)
    assert compared(Altered(renamed, cards=cards), trial_source, cards=cards).differences == []
    fewer = Session(with_cards(sorcery("Muster", "Create a 1/1 white Soldier creature token.")))
    [found] = compared(fewer, trial_source, cards=cards).differences
    assert found.details == ("new objects, A's battlefield: 2 in legalplay, 1 in the engine",)


@pytest.mark.parametrize("text", ["Target gribbly wombat dances.", "Target player hums a tune backwards."])
def test_what_we_do_not_know_is_never_blamed_on_the_engine(text):
    ours, theirs = with_cards(sorcery("Odd", text)), with_cards(sorcery("Odd", "Target player loses 3 life."))
    steps = [{"legal": "odd -> [B]"}, *cast("odd -> [B]")]
    trial_source = scripted((magic({"hand": ["Odd"], "battlefield": ["Forest"]}), steps), cards=ours)
    run = compared(Session(theirs), trial_source, cards=ours)
    assert (run.differences, reporting.status_of(run)) == ([], 0)
    assert run.tally.unknown_to_us > 0


def test_what_the_engine_says_it_does_not_know_is_no_difference():
    ours = with_cards(sorcery("Odd", "Target player loses 3 life."))
    theirs = with_cards(sorcery("Odd", "Target gribbly wombat dances."))
    trial_source = scripted((magic({"hand": ["Odd"], "battlefield": ["Forest"]}), cast("odd -> [B]")), cards=ours)
    run = compared(Session(theirs), trial_source, cards=ours)
    assert (run.differences, reporting.status_of(run)) == ([], 3)


def test_differences_with_one_cause_are_told_together_and_a_seed_repeats_them():
    cards = [starter_cards().find("magic", name) for name in ("Fernshade Lynx", "Ebb Away", "Creeping Damp")]
    first, second = (compared(Misreading("Hexproof"), trials.deals(cards, 2, seed=3)) for _ in "12")
    assert first.differences == second.differences
    assert "also with: " in "\n".join(reporting.as_lines(first))


def test_an_interrupt_keeps_what_was_found():
    def interrupted():
        yield from scripted(BLINK).batches
        raise KeyboardInterrupt

    run = compared(BUGS["blinked-target-kept"].session(), trials.TrialSource(2, interrupted()))
    assert (len(run.differences), run.stopped) == (1, "interrupted")


def test_the_shared_cases_get_a_clean_report(shared, naruto_cards):
    run = compared(Session(naruto_cards), trials.from_files([shared / "cases/naruto.yaml"], naruto_cards, 0))
    assert (run.differences, run.tally.declined) == ([], {})
    assert run.tally.answered["resolve"] > 20


def test_a_token_that_was_sacrificed_for_its_own_ability_is_nowhere():
    def forgetting(op, result):
        if op == "apply":
            result["position"]["players"]["A"]["graveyard"] = []
        return result

    face = {"name": "Hint", "type": "Artifact", "text": "Sacrifice ~: You gain 1 life."}
    hint = {"id": "hint", "token": True, "card": {"name": "Hint", "layout": "token", "faces": [face]}}
    for engine in (Altered(), Altered(forgetting)):
        run = compared(engine, scripted((magic({"battlefield": [hint]}), cast("hint"))))
        assert (run.differences, run.compared["resolutions"]) == ([], 1)

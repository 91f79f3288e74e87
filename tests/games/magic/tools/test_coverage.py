"""A clause counts as read only if it runs, and if each of its words has a part in the reading."""

import json

import pytest

import legalplay
from legalplay.cards.coverage import examined
from legalplay.games.magic.effects.damage import GainLife
from legalplay.games.magic.game import GAME

from ....stories import run_command


def record(text, type="Creature — Bear"):
    return {"name": "Sample", "cost": "1G", "type": type, "text": text} | ({"pt": "2/2"} if "Creature" in type else {})


def faults(text, type="Creature — Bear"):
    (card,) = legalplay.load_cards(record(text, type))
    assert not any(each.unread_declaration or each.unread_effect for each in GAME.clauses(card)), "it must compile"
    return {each.text: each.unread_effect[0] for each in examined(card) if each.unread_effect}


GAINS = [
    ("You gain 2 life.", "Instant"),
    ("Counter target blue spell. You gain 2 life.", "Instant"),
    ("Choose one —\n• Scry 1.\n• You gain 2 life.", "Sorcery"),
    ("You may draw a card. If you don't, you gain 2 life.", "Sorcery"),
    ("{T}, Sacrifice a Kraken: You gain 2 life.", "Artifact"),
    ("Whenever another Elf dies, you gain life equal to its power.", "Creature — Bear"),
    ("At the beginning of the next end step, you gain 2 life.", "Instant"),
    ("If you would draw a card, you gain 2 life instead.", "Enchantment"),
]


@pytest.mark.parametrize(("text", "type"), GAINS)
def test_every_kind_of_clause_is_really_run(text, type, monkeypatch):
    assert not faults(text, type)
    monkeypatch.setattr(GainLife, "perform", lambda *_: 1 / 0)
    assert faults(text, type) == {text: "ZeroDivisionError when run: division by zero"}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("{1}: You gain that much life.", "unknown when run: what 'that much' refers to"),
        ("Sample can't attack during a full moon.", "can't attack during a full moon"),
        ('Elves you control have "Whenever the moon waxes, howl."', "Whenever the moon waxes, howl."),
        ("Sample can't attack unless you pay {1} for each red creature they control that's attacking.", "'red' has no"),
    ],
)
def test_text_that_compiles_may_still_be_unread(text, fault):
    assert fault in faults(f"Flying\n{text}")[text]


def test_the_command_counts_by_running_unless_told_not_to(tmp_path, capsys):
    file = tmp_path / "set.json"
    file.write_text(json.dumps([record("{1}: You gain that much life.")]))
    reports = [run_command(capsys, "cards", "coverage", file, "--json", *flag)[1] for flag in ([], ["--no-run"])]
    assert [json.loads(each)["games"]["magic"]["cards"]["effects"] for each in reports] == [0, 1]

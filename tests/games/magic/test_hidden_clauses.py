"""Hiding a clause leaves each answer as it was, or makes it unknown."""

from collections import Counter

import legalplay
from benchmarks.hidden_clauses import sweep
from legalplay.games.magic.state.indexes import trigger_index

TEXTS = (
    "Prowess",
    "Indestructible",
    "Ward—Pay 2 life.",
    "Creatures you control get +1/+1.",
    "Spells your opponents cast cost {1} more to cast.",
    "Whenever a player casts a spell, you gain 1 life.",
    "If a creature would die, exile it instead.",
    "~ enters with two +1/+1 counters on it.",
    "Whenever a player taps a land for mana, that player adds {G}.",
    "~ attacks each combat if able.",
)


def cards(*texts):
    keys = {"cost": "1", "type": "Creature — Ox", "pt": "2/2"}
    return list(legalplay.load_cards(*[{"name": f"Ox {n}", "text": text, **keys} for n, text in enumerate(texts)]))


def test_no_hidden_clause_leaves_a_wrong_answer():
    tally = Counter()
    assert list(sweep(cards(*TEXTS), seed=0, games=2, tally=tally)) == []
    assert tally["cards"] >= len(TEXTS) - 1


def test_the_sweep_finds_a_trigger_that_is_skipped(monkeypatch):
    monkeypatch.setattr(trigger_index, "_hidden_triggers", lambda clause: [])
    assert list(sweep(cards("Extort"), seed=0, games=4, tally=Counter()))

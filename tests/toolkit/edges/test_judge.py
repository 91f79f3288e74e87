"""The judge of benchmarks/edge_mutations.py tells mutants apart by play alone."""

from benchmarks import playouts
from benchmarks.mutants import mutants, unchanged
from legalplay.cards.loading import starter_cards


def test_a_copy_plays_like_its_card_and_a_mutant_does_not(monkeypatch):
    monkeypatch.setattr(playouts, "PLAYOUTS", 3)
    card = starter_cards().find("magic", "Stray Spark")
    judge = playouts.Judge(card, [each for each in starter_cards() if each.game == "magic"])
    idle = next(mutant.card for mutant in mutants(card) if mutant.operator == "effect dropped")
    assert (judge.verdict(unchanged(card)), judge.verdict(idle)) == (playouts.SAME, playouts.DIFFERENT)

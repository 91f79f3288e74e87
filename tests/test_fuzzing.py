import pytest

from legalplay.cards.loading import starter_cards
from tests.fuzzing import PARSERS, attempt


@pytest.mark.parametrize("parser", PARSERS)
def test_a_parser_reads_or_refuses_mutated_input(parser, tmp_path):
    outcomes = {
        attempt(parser, seed, tmp_path, starter_cards()) for seed in range(30 if parser == "saved_game" else 120)
    }
    assert outcomes - {"refused"} == {"read"}

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legalplay import LegalplayError
from legalplay.model import moves
from legalplay.model.formats.move_notation import parse_move

ids = st.text(min_size=1, max_size=5) | st.sampled_from(["attack", "007", "a b", "->", "bear-2"])
several = st.lists(ids, min_size=1, max_size=3, unique=True)
any_move = st.one_of(
    st.builds(moves.attack, st.dictionaries(ids, ids, max_size=3)),
    st.builds(moves.block, st.dictionaries(ids, several, max_size=3)),
    st.builds(moves.damage, ids, st.dictionaries(ids, st.integers(1, 99), max_size=3)),
    st.builds(moves.organize, st.lists(several, max_size=3)),
    st.sampled_from([moves.KEEP, moves.MULLIGAN]),
)


@given(any_move)
def test_any_move_parses_back(move):
    assert parse_move(str(move)) == move.to_dict()


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("attack bear", "attack bear -> B"),
        ("attack bear -> B, bear -> C", "named twice"),
        ("block wall -> [bear:2]", "only damage has shares"),
        ("damage giant -> wall", "damage giant -> "),
        ("keep going", "cannot read 'going'"),
    ],
)
def test_a_fault_is_named(text, fault):
    with pytest.raises(LegalplayError, match=fault):
        parse_move(text)

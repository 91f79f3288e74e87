import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import legalplay
from legalplay.model.formats.notation import parse_notation
from tests.stories import position


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("forest", {"source": "forest"}),
        ("spark->[B]", {"source": "spark", "targets": [["B"]]}),
        (
            "cast orders modes=1,3 -> [x] []",
            {"action": "cast", "source": "orders", "modes": [1, 3], "targets": [["x"], []]},
        ),
        ("blast additional=kicker", {"source": "blast", "additional": {"kicker": 1}}),
        ('split face="Far Away" x=0', {"source": "split", "face": "Far Away", "x": 0}),
        ("hail -> [a:1, b:2]", {"source": "hail", "targets": [["a", "b"]], "distribution": {"a": 1, "b": 2}}),
    ],
)
def test_notation_gives_the_keys(text, keys):
    assert parse_notation(text) == keys


@given(st.lists(st.text(min_size=1, max_size=6).filter(lambda id: id not in "AB"), min_size=2, max_size=2, unique=True))
def test_any_id_parses_back(ids):
    hand, ox = [{"id": ids[0], "card": "Scatter Coals"}], {"id": ids[1], "card": "Millpond Ox"}
    board = position(None, A={"hand": hand, "battlefield": ["3 Mountain", ox]})
    (play,) = legalplay.plays(board)
    assert legalplay.check(board, str(play)).play == play == pickle.loads(pickle.dumps(play))


@given(st.text('ab1 -><[]=:,"\\', max_size=12))
def test_rubbish_is_read_or_refused_with_an_example(text):
    try:
        assert "source" in parse_notation(text)
    except legalplay.InputError as error:
        assert "a play looks like" in str(error)

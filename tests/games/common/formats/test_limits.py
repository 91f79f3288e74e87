"""Broken and oversized files are refused with their cause."""

import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legalplay import load_cards
from legalplay.cards.decks import load_deck
from legalplay.games.common.formats import limits
from legalplay.games.common.formats.documents import read_document
from legalplay.model.errors import InputError

from .invented import json_lines, jutsu, scryfall
from .test_catalogues import FLARE, OTHER_SHAPES
from .test_designers import CSV, YAML

ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}x]\n" for n in range(12))
BAD_DOCUMENTS = {
    "line 3: the key 'a' is repeated": "a: 1\nb: 2\na: 3\n",
    "line 2: the key 'b' is repeated": '{"b": 1,\n "b": 2}',
    "line 2: .*put quotes": "a: 1\ncost: {1}{R}\n",
    "line 2: .*not tabs": "a:\n\tb: 1\n",
    "tag .* is not allowed": "a: !!python/object/apply:list [[]]",
    "line 1: .*nest": "[" * 100_000,
    "limit of 64": "[" * 70 + "]" * 70,
    "counting aliases": ALIAS_BOMB,
    "nothing complete above": "a: &a [*a]",
    "is empty": "\n",
    "not text": b"\x89PNG\0\0\0\1",
}
BAD_CARD_FILES = {
    "cut off or damaged": gzip.compress(json_lines(scryfall(), scryfall()).encode())[:-20],
    "entities are not allowed": '<!DOCTYPE a [<!ENTITY b "c">]><cockatrice_carddatabase>&b;</cockatrice_carddatabase>',
    "line 2: broken XML": "<cockatrice_carddatabase>\n<card>R & D</card>",
    "nested deeper": "<cockatrice_carddatabase>" + "<a>" * 100,
    "line 2: a quoted cell": 'name,type,text\nOne,Land,"open\nTwo,Land,\n',
    "two columns are called 'type'": "name,type,Type\n",
    "not a card file": "4 Mountain\n",
    "no card could be read": "[]",
}


@pytest.mark.parametrize("cause", BAD_DOCUMENTS)
def test_bad_documents(write, cause):
    with pytest.raises(InputError, match=f"cards.dat.*{cause}"):
        read_document(write(BAD_DOCUMENTS[cause]))


@pytest.mark.parametrize("cause", BAD_CARD_FILES)
def test_bad_card_files(write, cause):
    with pytest.raises(InputError, match=f"cards.dat.*{cause}"):
        load_cards(write(BAD_CARD_FILES[cause]))


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match="absent: no such file"):
        load_cards(tmp_path / "absent")
    with pytest.raises(InputError, match="is a folder"):
        load_cards(tmp_path)


def test_yaml_keeps_what_people_mean(write):
    text = "base: &b {life: 010, day: 2026-01-02}\nother: {<<: *b, life: 1:30}\n"
    assert read_document(write(text.encode("utf-16"))) == {
        "base": {"life": 10, "day": "2026-01-02"},
        "other": {"life": "1:30", "day": "2026-01-02"},
    }


@pytest.mark.parametrize(
    ("limit", "cause"), [("FILE_BYTES", "larger than"), ("UNPACKED_BYTES", "unpacks to"), ("CARDS", "of 30 cards")]
)
def test_size_limits(write, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 30)
    with pytest.raises(InputError, match=cause):
        load_cards(write(gzip.compress(json_lines(*(scryfall(f"Card {n}") for n in range(40))).encode())))


TEXTS = CSV, YAML, json_lines(jutsu(), FLARE), *OTHER_SHAPES.values()
SAMPLES = [text if isinstance(text, bytes) else text.encode() for text in TEXTS]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("1RX/{} -:\n", max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "symbols", "a"]), inner),
    max_leaves=4,
)


@settings(max_examples=150)
@given(st.sampled_from(SAMPLES), st.integers(0, 600), st.integers(0, 20), st.binary(max_size=4))
def test_a_damaged_file_loads_or_is_refused(tmp_path_factory, sample, start, length, noise):
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(sample[:start] + noise + sample[start + length :])
    for read in (lambda: list(load_cards(path)), lambda: load_deck(path), lambda: read_document(path)):
        try:
            read()
        except InputError as error:
            assert "damaged" in str(error)


@settings(max_examples=200)
@given(st.sampled_from([scryfall(), jutsu(), FLARE, {"name": "Cog", "cost": "1", "type": "Land"}]), st.data(), VALUES)
def test_any_value_under_any_key_loads_or_is_refused(card, data, value):
    key = data.draw(st.sampled_from([*card, "faces", "card_faces", "pt", "name 2"]))
    try:
        assert all(hash(loaded.faces) for loaded in load_cards(card | {key: value}))
    except InputError as error:
        assert "no card could be read" in str(error)

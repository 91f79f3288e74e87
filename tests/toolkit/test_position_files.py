"""Reading positions: ids, defaults, faults, and files stored by earlier releases."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import legalplay
from tests.paths import STORED
from tests.stories import position
from tests.walks import GAMES, some_position


def faults(keys):
    with pytest.raises(legalplay.InputError) as raised:
        legalplay.load_position(keys)
    return str(raised.value)


def test_generated_ids_are_readable_and_avoid_those_given():
    keys = position(None, A="battlefield: [2 Mountain, {id: mountain-2, card: Forest}]").to_dict()
    assert [item["id"] for item in keys["players"]["A"]["battlefield"]] == ["mountain", "mountain-3", "mountain-2"]
    assert (keys["active"], keys["priority"], keys["phase"], keys["players"]["B"]["life"]) == ("A", "A", "main1", 20)


def test_every_fault_is_reported_at_once_with_the_file_the_place_and_a_suggestion(tmp_path):
    path = tmp_path / "board.yaml"
    path.write_text(
        """
        game: magic
        phase: mian1
        players:
          A: {hand: [Stray Sprak], lief: 3, battlefield: [{id: ox, card: Millpond Ox, taped: true, damage: -1}]}
          B: {battlefield: [{card: Ivy Mantle, attached_to: oxx}, {id: ox, card: Forest}]}
        """
    )
    lines = faults(path).splitlines()
    assert all(str(path) in line for line in lines)
    for place, hint in [
        ("phase", "'main1'"),
        ("players.A.hand[1]", "'Stray Spark'"),
        ("players.A", "'life'"),
        ("players.A.battlefield[1]", "'tapped'"),
        ("players.A.battlefield[1].damage", "-1"),
        ("players.B.battlefield[1].attached_to", "'ox'"),
        ("players.B.battlefield[2].id", "already"),
    ]:
        assert any(f" {place}: " in line and hint in line for line in lines), (place, lines)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ([], "a position is a mapping"),
        ({"gmae": "magic"}, "there is 'gmae'"),
        ({"game": "magik"}, "'magic'"),
        ({"game": "magic", "version": 99}, "versions up to"),
        ({"game": "naruto", "players": {"A": {}, "B": {}, "C": {}}}, "takes 2 players"),
        ({"game": "magic", "players": {"A": {"library": ["999999 Forest"]}, "B": {}}}, "at most 20,000 objects"),
    ],
)
def test_a_wrong_document_is_refused(keys, message):
    assert message in faults(keys)


def test_positions_that_no_rule_can_tell_apart_are_equal():
    start = position(None, A="hand: [Stray Spark], battlefield: [Forest, Mountain], library: [Island, Swamp]")
    shuffled = position(None, A="hand: [Stray Spark], battlefield: [Mountain, Forest], library: [Island, Swamp]")
    assert len({start, shuffled, start.update("forest", tapped=True).update("forest", tapped=False)}) == 1
    assert start != position(None, A="hand: [Stray Spark], battlefield: [Forest, Mountain], library: [Swamp, Island]")


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


WORDS = st.sampled_from(["A", "B", "", "x", "forest", "a1", "stack", "+1/+1", "{R}", "id", "card", "targets"])
RUBBISH = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 10**20) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS | st.integers(0, 1), inner, max_size=2),
    max_leaves=3,
)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=150)
@given(seed=st.integers(0, 15), data=st.data())
def test_a_damaged_position_is_refused_or_works(game, seed, data):
    keys = some_position(game, seed).to_dict()
    holder, key = data.draw(st.sampled_from(list(places(keys))))
    if isinstance(holder, dict) and data.draw(st.booleans()):
        schema = some_position(game, 0).rulebook.schema
        key = data.draw(
            st.sampled_from([k for part in (schema.object, schema.entry, schema.player) for k in part.keys])
        )
    holder[key] = data.draw(RUBBISH)
    try:
        loaded = legalplay.load_position(keys)
    except legalplay.InputError as error:
        assert str(error)
    else:
        assert legalplay.load_position(loaded.to_dict()) == loaded
        assert legalplay.plays(loaded).count >= 0


@pytest.mark.parametrize("game", GAMES)
def test_what_format_version_1_stored_still_opens_whole(game):
    """Never regenerate these files. A new format version adds its own."""
    for line in (STORED / f"{game}-positions-v1.jsonl").read_text(encoding="utf-8").splitlines():
        stored = json.loads(line)
        loaded = legalplay.load_position(stored["position"])
        assert loaded.to_dict() | {"version": 1} == stored["position"]
        assert legalplay.plays(loaded).count == stored["plays"]


def holding(game, type, **fields):
    card = {"name": "Odd", "faces": [{"name": "Odd", "type": type, "fields": fields}]}
    return {"game": game, "players": {"A": {"hand": [{"id": "odd", "card": card}]}, "B": {}}}


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        (holding("magic", "Creature", colors=3), "fields.colors: expected a list, got 3"),
        (holding("magic", "Creature", power=[2]), "fields.power: expected text"),
        (holding("naruto", "ninja", elements="fire"), "fields.elements: expected a list"),
        (holding("naruto", "ninja", healthy=1.5), "fields.healthy: expected a mapping"),
        (holding("naruto", "jutsu", cost={"alternatives": ["1"]}), "fields.cost.alternatives[1]: expected a mapping"),
    ],
)
def test_the_printed_fields_of_a_card_that_is_spelled_out_are_checked(keys, fault):
    assert fault in faults(keys)


def test_a_printed_number_may_be_typed_bare_and_a_field_of_the_users_own_is_kept():
    bare, quoted = (holding("magic", "Creature", power=n, toughness=n, artist=["Nobody"]) for n in (2, "2"))
    assert legalplay.load_position(bare) == legalplay.load_position(quoted)
    assert "Nobody" in json.dumps(legalplay.load_position(bare).to_dict())

import json
from functools import cache
from itertools import islice

import pytest
import yaml
from jsonschema import Draft202012Validator

import legalplay
from legalplay.serving.schemas import schema_names, schema_text
from tests.toolkit.agents.boards import ROOT, cards, example, nodes


@cache
def validator(name):
    return Draft202012Validator(json.loads(schema_text(name)))


@pytest.mark.parametrize("name", schema_names())
def test_the_published_file_is_current(name):
    Draft202012Validator.check_schema(validator(name).schema)
    published = (ROOT / f"docs/schemas/{name}.json").read_text(encoding="utf-8")
    assert published == schema_text(name) + "\n", f"run: legalplay schema {name} > docs/schemas/{name}.json"


@pytest.mark.parametrize("game", ["magic", "naruto"])
def test_real_positions_and_plays_are_accepted(game):
    positions = validator(f"{game}-position")
    for path in (f"examples/{game}.yaml", f"examples/puzzles/{game}.yaml"):
        positions.validate(yaml.safe_load((ROOT / path).read_text(encoding="utf-8")))
    for _, node in islice(nodes(game, range(8), 16), 0, None, 3):
        positions.validate(json.loads(json.dumps(node.position.to_dict())))
    for play in legalplay.plays(example(game)):
        validator("play").validate(play.to_dict())


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("magic", {"phase": "eoj"}),
        ("magic", {"version": 99}),
        ("magic", {"battles": []}),
        ("magic", {"players": {"A": {}}}),
        ("magic", {"players": {"A": {"life": "20"}, "B": {}}}),
        ("magic", {"players": {"A": {"hand": [{"id": "no-card"}]}, "B": {}}}),
        ("magic", {"players": {"A": {"battlefield": [{"card": "Island", "taped": True}]}, "B": {}}}),
        ("magic", {"stack": [{"card": "Stray Spark", "targets": ["B"]}]}),
        ("magic", {"timeline": [{"until": "tomorrow"}]}),
        ("naruto", {"players": {"A": {}, "B": {}, "C": {}}}),
        ("naruto", {"players": {"A": {"turn_marker": -1}, "B": {}}}),
        ("naruto", {"players": {"A": {"library": []}, "B": {}}}),
    ],
)
def test_the_schema_and_the_reader_reject_the_same_position(game, keys):
    least = {"game": game, "players": {"A": {}, "B": None}}
    assert validator(f"{game}-position").is_valid(least)
    assert not validator(f"{game}-position").is_valid(least | keys)
    with pytest.raises(legalplay.InputError):
        legalplay.load_position(least | keys, cards())


@pytest.mark.parametrize("keys", [{"source": None}, {"action": "fly"}, {"x": "3"}, {"targets": ["B"]}, {"target": []}])
def test_the_schema_and_the_reader_reject_the_same_play(keys):
    play = {"source": "spark"} | keys
    assert not validator("play").is_valid(play)
    with pytest.raises(legalplay.InputError):
        legalplay.check(example("magic"), play)


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(legalplay.InputError, match="one of play, magic-position, naruto-position"):
        schema_text("magic")

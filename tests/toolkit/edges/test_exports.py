"""`edges --format`. Neither engine is at hand, so the files are held to the shapes that their sources read."""

import json
import re

import pytest

# How many arguments each of XMage's test commands takes.
XMAGE = {
    "skipInitShuffling": {0}, "removeAllCardsFromLibrary": {1}, "addCard": {3, 5}, "setLife": {2}, "addCounters": {6},
    "castSpell": {4}, "playLand": {4}, "activateAbility": {4}, "waitStackResolved": {4}, "attack": {4}, "block": {4},
    "addTarget": {2}, "addTargetAmount": {3}, "setChoice": {2}, "setModeChoice": {2}, "concede": {3},
    "checkPlayableAbility": {6}, "checkStackObject": {6}, "setStrictChooseMode": {1}, "setStopAt": {2}, "execute": {0},
    "assertLife": {2}, "assertPermanentCount": {2, 3}, "assertGraveyardCount": {2, 3}, "assertHandCount": {2, 3},
    "assertExileCount": {2, 3}, "assertTappedCount": {3}, "assertPowerToughness": {4}, "assertDamageReceived": {3},
    "assertCounterCount": {4},
}  # fmt: skip
FORGE_KEY = r"turn|active(player|phase)|(human|ai)(life|landsplayed|manapool|hand|battlefield|graveyard|library|exile)"
PUSH = "Destroy target creature if a permanent left the battlefield under your control this turn."
CARDS = [
    {"name": 'Shove "Hard" \\u000a', "cost": "B", "type": "Instant", "text": PUSH},
    {"name": "Cull", "cost": "1B", "type": "Instant", "text": "Destroy target creature."},
    {"name": "Heifer", "cost": "1", "type": "Creature — Ox", "pt": "3/3"},
    *[{"name": name, "type": f"Basic Land — {name}"} for name in ("Plains", "Swamp")],
]


@pytest.fixture
def export(run, write, tmp_path):
    def export(format, name):
        options = ["--cards", write(CARDS, "cards.json"), "--format", format, "-o", tmp_path / name, "--json"]
        status, output, _ = run("edges", CARDS[0]["name"], *options)
        assert status == 0
        report = json.loads(output)
        assert report["written"] + sum(report["left_out"].values()) == report["count"]
        return report["written"], tmp_path / name

    return export


def test_an_xmage_class_brings_a_condition_about_with_real_cards(export):
    written, path = export("xmage", "ShoveTest.java")
    text = path.read_text(encoding="ascii")
    assert "public class ShoveTest extends CardTestPlayerBase {" in text
    assert (text.count("@Test"), "Prop " in text) == (written, False)
    for method, arguments in re.findall(r"^ {8}(\w+)\((.*)\);$", text, re.MULTILINE):
        bare = re.sub(r'"(\\.|[^"\\])*"', "_", arguments)
        assert len(re.findall("[^,]+", bare)) in XMAGE[method], (method, arguments)
    assert not re.search(r"(?<!\\)\\u000a", text)  # which Java would read as the end of a line
    met, unmet = (
        re.search(rf"void \w+{words}.*?\n    }}", text, re.DOTALL)[0] for words in ("effect_amid", "is_false")
    )
    assert re.findall(r'castSpell\(1, PhaseStep.PRECOMBAT_MAIN, playerA, "(\w+)', met) == ["Cull", "Shove"]
    assert 'assertGraveyardCount(playerB, "Heifer", 1);' in met
    assert 'assertPermanentCount(playerB, "Heifer", 1);' in unmet


def test_forge_gets_a_puzzle_for_each_case(export):
    written, folder = export("forge", "puzzles")
    puzzles = {path.stem: path.read_text(encoding="utf-8") for path in folder.glob("*.pzl")}
    assert len(puzzles) == written > 5
    for text in puzzles.values():
        metadata, state = (part.splitlines() for part in text.removeprefix("[metadata]\n").split("[state]\n"))
        assert [line.partition(":")[0] for line in metadata] == [
            "Name",
            "Goal",
            "Turns",
            "Difficulty",
            "HumanControl",
            "Description",
        ]
        assert all(re.fullmatch(FORGE_KEY, line.partition("=")[0]) for line in state)
    met = next(text for name, text in puzzles.items() if "effect-amid" in name)
    assert re.search(r"^aibattlefield=Heifer\|Id:\d+\|NoETBTrigs$", met, re.MULTILINE)
    assert "\\nExpect the opponent's Heifer: in graveyard." in met


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["Ebb Away", "--format", "xmage"], "give --output too"),
        (["Ebb Away", "--format", "xmag", "-o", "T.java"], "did you mean 'xmage'"),
        (["Ebb Away", "--format", "xmage", "-o", "my-test.java"], "a name such as EdgesTest.java"),
        (["Undertow", "--format", "forge", "-o", "out"], "there is none for naruto"),
    ],
)
def test_a_wrong_request_is_refused(run, arguments, told, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, _, errors = run("edges", *arguments)
    assert (status, told in errors, list(tmp_path.glob("*.java"))) == (2, True, [])

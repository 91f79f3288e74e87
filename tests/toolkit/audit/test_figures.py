import pytest

from legalplay.audit.analyses import playability
from legalplay.intervals import share, spread

from .pools import CLEAN, PLANTED, audited, figures, magic


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return audited(CLEAN["magic"], positions=8, out=tmp_path_factory.mktemp("clean"))


def row(report, name):
    table = report["removal"]
    spell = next(each for each in table["spells"] if each["name"] == name)
    return spell, dict(zip([each["name"] for each in table["creatures"]], spell["cells"], strict=True))


def test_a_card_has_no_play_before_it_can_be_paid_for(report):
    tortoise = figures(report, "Hill Tortoise")
    shares = [turn["share"] for turn in tortoise["playable_by_turn"]]
    assert shares[:3] == [0, 0, 0]
    assert shares[-1] > 0.5
    assert tortoise["blocked_by_turn"][0] == {"cost": 8}
    assert tortoise["playable"]["low"] < tortoise["playable"]["share"] < tortoise["playable"]["high"]
    assert (tortoise["plays"]["median"], tortoise["plays"]["most"]) == (1, 1)


def test_removal_is_blocked_by_targets_on_an_empty_board(report):
    assert figures(report, "Quick Singe")["blocked_by_turn"][0] == {"targets": 8}


def test_modes_and_alternative_costs_are_counted(report):
    prune, rockfall = (
        {option["name"]: option["usable"]["share"] for option in figures(report, name)["options"]}
        for name in ("Prune", "Rockfall")
    )
    assert 0 < prune["mode 2"] < prune["printed cost"] <= prune["mode 1"] + prune["mode 2"]
    assert 0 < rockfall["flashback"] < 1


def test_responses_are_put_down_to_checks_and_cards(report):
    rockfall, goat = figures(report, "Rockfall"), figures(report, "Yard Goat")
    assert {"countered", "target.stayed"} <= rockfall["fails_through"].keys()
    assert "Flat Denial" in rockfall["fails_to"]
    assert (goat["fails"]["share"], goat["fails_to"]) == (0, {})


def test_the_table_tells_targeting_from_removing_and_weighs_by_rarity(report):
    singe, cells = row(report, "Quick Singe")
    assert cells == {"Yard Goat": "r", "Hill Tortoise": "t", "Chimney Swift": "r"}
    assert (singe["targets"], singe["removes"]) == (1, pytest.approx(24 / 26, abs=1e-4))
    assert row(report, "Prune")[1] == {"Yard Goat": ".", "Hill Tortoise": ".", "Chimney Swift": "r"}
    slices = {(each["spells"], each["creatures"]): each["removes"] for each in report["removal"]["by_color"]}
    assert (slices["green", "green"], slices["green", "red"]) == (0, 1)
    assert slices["red", "green"] == pytest.approx((12 * 12 + 2 * 14) / 14**2, abs=1e-4)


def test_removal_of_every_shape():
    shapes = {
        "d": magic("Bounce", "G", "Instant", "Return target creature to its owner's hand."),
        "C": magic("Edict", "G", "Sorcery", "Target player sacrifices a creature."),
        "r": magic("Ambush", "G", "Sorcery", "Destroy target tapped creature."),
    }
    kicked = "If this spell was kicked, it deals 2 damage instead."
    plain = [
        magic("Biter", "3G", "Creature - Snake", "When ~ enters, destroy target creature an opponent controls.", "1/1"),
        magic("Sling", "2", "Artifact", "{T}: ~ deals 2 damage to any target."),
        magic("Wilt", "G", "Enchantment - Aura", "Enchant creature\nEnchanted creature gets -2/-2."),
        magic("Kick", "G", "Instant", "Kicker {2}\n~ deals 1 damage to target creature. " + kicked),
        magic("Blaze Up", "XG", "Sorcery", "~ deals X damage to target creature."),
    ]
    ends = [magic(f"Elk {size}", "1G", "Creature - Elk", pt=size) for size in ("3/1", "4/1", "9/9")]
    report = audited([*ends, magic("Warded", "1G", "Creature - Elk", "Ward {2}", "2/2"), *shapes.values(), *plain])
    assert {cell: row(report, card["name"])[1]["Warded"] for cell, card in shapes.items()} == {c: c for c in shapes}
    assert [row(report, card["name"])[1]["Warded"] for card in plain] == ["r"] * len(plain)


def test_a_jutsu_s_users_and_what_it_removes():
    report = audited(CLEAN["naruto"], positions=2)
    assert figures(report, "Furnace Door")["users"] == ["Kiln Tutor"]
    assert figures(report, "Ash Cloak")["users"] == ["Ember Pupil", "Kiln Tutor"]
    assert figures(report, "Roll Call")["users"] is None
    assert "user" in figures(report, "Furnace Door")["blocked_by"]
    assert "negated" in figures(report, "Ash Cloak")["fails_through"]
    assert (row(report, "Furnace Door")[0]["cells"], row(report, "Coal Toss")[0]["cells"]) == ("rr", "ss")


def test_a_fault_in_the_solver_costs_one_card_and_is_reported(monkeypatch):
    real = playability.plays

    def failing(position, source):
        if position.describe(source)["name"] == "Prune":
            raise KeyError("oops")
        return real(position, source)

    monkeypatch.setattr(playability, "plays", failing)
    report = audited(CLEAN["magic"])
    assert (report["not_understood"], report["faults"]) == ([], [{"name": "Prune", "error": "KeyError: 'oops'"}])
    assert (report["findings"], figures(report, "Yard Goat")["playable"]["n"]) == ([], 8)


def test_intervals():
    assert share(5, 10) == {"share": 0.5, "low": 0.2366, "high": 0.7634, "n": 10}
    assert (share(0, 10)["low"], share(0, 10)["high"], share(0, 0)) == (0, 0.2775, None)
    assert spread({str(n): 1 for n in range(1, 101)}) == {"median": 50, "low": 40, "high": 61, "most": 100, "n": 100}


def test_a_response_is_not_blamed_for_what_a_trigger_does():
    warded = magic("Warded", "G", "Creature - Elk", "Ward {9}", "2/2")
    draw = magic("Ponder On", "G", "Instant", "Each player draws a card.")
    doom = magic("Doom", "G", "Sorcery", "Destroy target creature.")
    assert figures(audited([warded, draw, doom], positions=4), "Doom")["fails_to"] == {}


@pytest.mark.parametrize(
    ("kind", "text", "cells", "when"),
    [
        ("Sorcery", "Target player sacrifices a creature of their choice.", "CC", None),
        ("Sorcery", "Each player sacrifices three creatures of their choice.", "CC", None),
        ("Sorcery", "Destroy target creature unless its controller pays 2 life.", "cc", None),
        ("Sorcery", "Destroy target creature unless its controller discards a card.", "cc", None),
        ("Sorcery", "Destroy target creature. Its controller may draw a card.", "rr", None),
        ("Enchantment - Aura", "Enchant creature\nEnchanted creature can't attack or block.", "pp", None),
        ("Instant", "Exile target tapped creature.", "rr", "tapped"),
        ("Sorcery", "~ deals 2 damage to each creature your opponents control.", "RT", None),
    ],
)
def test_kinds_of_removal(kind, text, cells, when):
    (row,) = audited([*CLEAN["magic"][:2], magic("Z", "2B", kind, text)])["removal"]["spells"]
    assert (row["cells"], row["only_when"]) == (cells, when)
    assert (row["removes"] == 0) == (cells.lower() in ("cc", "pp"))


def test_the_most_plays_are_those_of_the_finding():
    report = audited([CLEAN["magic"][0], *PLANTED["magic"]["explosion", "Cinder Storm"]])
    (finding,) = [each for each in report["findings"] if each["kind"] == "explosion"]
    assert figures(report, "Cinder Storm")["plays"]["most"] == finding["witness"]["plays"]["card"]


def test_the_curve_and_the_as_fan():
    cards = [magic(f"G{n}", f"{n}G", "Creature - Elk", pt="1/1", rarity=rarity) for n, rarity in enumerate("ccur")]
    shape = audited([*cards, CLEAN["magic"][4] | {"cost": "1R"}, magic("Moor", "", "Land", rarity="c")])["shape"]
    red, green, _, whole = shape["by_color"]
    assert (green["curve"], whole["curve"]["2"], whole["cards"]) == ({"1": 1, "2": 1, "3": 1, "4": 1}, 2, 6)
    assert green["as_fan_by_rarity"] == {"common": 5, "uncommon": 3, "rare": 0.88}
    assert red["as_fan"] == {"cards": 2.5, "creatures": 0, "removal": 2.5}

"""Of two things that a text names, some words are said of both and some of only one."""

import pytest

import legalplay

from ..happening_cards import Table, ids, life, played_out


def aimed_at(now, *targets):
    return next(play for play in legalplay.plays(now, "trial") if tuple(map(tuple, play.targets)) == targets)


@pytest.mark.parametrize("joint", [", then choose", " and"])
@pytest.mark.parametrize("words", ["them", "each of them", "those creatures"])
def test_them_is_every_target_that_was_chosen(joint, words):
    text = f"Choose target creature{joint} up to two other target creatures. Destroy {words}."
    now = Table(Trial=("Sorcery", text))(A="hand: [Trial]", B="battlefield: [Cub, Ogre]")
    assert ids(played_out(now, aimed_at(now, ("cub",), ("ogre",))), "B", "battlefield") == []


@pytest.mark.parametrize(("caster", "gained"), [("A", 2), ("B", 1)])
def test_you_control_is_said_of_both_kinds(caster, gained):
    table = Table(
        Echo="If an ability of a Bear or another Elf you control triggers, it triggers an additional time.",
        Healer="Whenever a player casts a spell, you gain 1 life.",
        Trial=("Sorcery", "Destroy all lands."),
    )
    mine, theirs = ("Echo, Healer", "Cub") if caster == "A" else ("Echo", "Healer")
    now = table(A=f"hand: [Trial], battlefield: [{mine}]", B=f"battlefield: [{theirs}]")
    assert life(played_out(now, "cast trial"), caster) == life(now, caster) + gained


@pytest.mark.parametrize(("more", "gained"), [("", 0), (", Dirt", 3)])
def test_other_than_one_or_another_is_neither(more, gained):
    table = Table(
        Altar=(
            "Artifact",
            "Whenever a creature enters, you may sacrifice a permanent other than that creature or ~."
            " If you do, you gain 3 life.",
        )
    )
    now = table(A=f"hand: [Cub], battlefield: [Altar{more}]")
    after = played_out(now, "cast cub", lambda choice: True if True in choice.options else choice.options[0])
    assert ids(after, "A", "battlefield") == ["altar", "cub"]
    assert life(after, "A") == life(now, "A") + gained


@pytest.mark.parametrize(("kind", "left"), [("Bear", []), ("Elf", ["ogre"])])
def test_a_target_is_not_compared_with_itself(kind, left):
    text = "Choose a creature you control. Destroy target creature if it shares a creature type with that creature."
    table = Table(Trial=("Sorcery", text), Model=(f"Creature — {kind}", ""))
    now = table(A="hand: [Trial], battlefield: [Model]", B="battlefield: [Ogre]")
    assert ids(played_out(now, aimed_at(now, ("ogre",))), "B", "battlefield") == left


def test_a_target_does_not_become_a_copy_of_itself():
    text = "Choose a creature you control. Target creature becomes a copy of that creature."
    now = Table(Trial=("Sorcery", text))(A="hand: [Trial], battlefield: [Ogre]", B="battlefield: [Cub]")
    assert played_out(now, aimed_at(now, ("cub",))).describe("cub")["power"] == 4


@pytest.mark.parametrize(("more", "gained"), [("", 0), (", Dirt", 3)])
def test_a_condition_counts_neither_of_two_exceptions(more, gained):
    text = "{0}: Tap target creature. You gain 3 life if you control a permanent other than that creature or ~."
    now = Table(Trial=("Artifact", text))(A=f"battlefield: [Trial, Cub{more}]")
    assert life(played_out(now, aimed_at(now, ("cub",))), "A") == life(now, "A") + gained

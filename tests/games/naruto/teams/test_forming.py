"""Text about organizing Teams, moving Ninjas among them and sending them out."""

import pytest

import legalplay
from tests.games.naruto.scenes import chakra, jutsu, mission, obj, scene, size, use
from tests.games.naruto.turns import attack, attacking, battle, block, client, fighter, later, organize, villages
from tests.stories import played


def is_legal(position, move):
    status = legalplay.check(position, move).status
    assert status != "unknown"
    return status == "legal"


def five(text):
    """a has the text. It, b, c and d are Genin, and e is a Jonin."""
    return villages([fighter("a", text=text), *map(fighter, "bcd"), fighter("e", traits="Jonin")])


@pytest.mark.parametrize(
    ("text", "legal", "illegal", "count"),
    [
        ("You can organize Teams of 4 Ninjas.", "abce d", "abcde", 51),
        ('You can form a Team of 4 "Genin" Ninjas including this Ninja.', "abcd e", "abce d", 47),
        ("You can organize a Team of 5 Ninjas with this Ninja and 4 other Ninjas.", "abcde", "abcd e", 47),
        ("This Ninja does not count toward the Team size limit.", "abcd e", "a bcde", 50),
        ("Players cannot form Teams with 3 or more Ninjas.", "ab cd e", "abc de", 26),
        ("Your maximum Team size is 1.", "a b c d e", "ab c d e", 1),
        ('This Ninja cannot be in the same Team as a "Jonin" Ninja.', "abc de", "ae bcd", 35),
        ('This Ninja must be in the same Team as a "Jonin" Ninja, if possible.', "ae bcd", "abc de", 11),
        ('This Ninja must be in the same Team as a "Sannin" Ninja, if possible.', "abc de", "abcd e", 46),
        ('"Genin" Ninjas must be organized into the same Team, if possible.', "abc de", "abcd e", 46),
        ('This Ninja\'s Team can only include "Genin" Ninjas.', "abc de", "ae bcd", 35),
        ('"Genin" Ninjas cannot be in the same Team.', "ae b c d", "ab c d e", 5),
        ('Your Teams with only "Genin" Ninjas can have any number of Ninjas.', "abcd e", "abce d", 47),
        ('Up to 3 "Genin" Ninjas can be organized in the same Team as this Ninja.', "abcd e", "abce d", 47),
        ("During your Organization Phase, you can only organize Teams of up to 2 Ninjas.", "ab cd e", "abc de", 26),
        ("During your opponent's Organization Phase, the maximum Team size is 1.", "abc de", "abcd e", 46),
    ],
)
def test_text_shapes_the_teams(text, legal, illegal, count):
    position = five(text)
    assert [is_legal(position, organize(*map(" ".join, one.split()))) for one in (legal, illegal)] == [True, False]
    formations = legalplay.formations(position)
    assert formations.count == len(set(formations)) == count


def test_ninjas_that_must_be_together_are():
    rule = client('"Jonin" Ninjas must be organized into the same Team, if possible.')
    position = villages([rule, fighter("a"), fighter("b", traits="Jonin"), fighter("c", traits="Jonin")])
    assert {move.teams for move in legalplay.formations(position)} == {(("a",), ("b", "c")), (("a", "b", "c"),)}


@pytest.mark.parametrize(
    ("text", "legal", "illegal"),
    [
        ("You can send out 1 additional Team to Attack.", "a c d e", "a c d e f"),
        ("Only 1 Team can attack each turn.", "a", "a c"),
        ("You cannot attack with 3 or more Teams.", "a c", "a c d"),
        ("If this Ninja is sent out to Battle, it must be the Head Ninja, if possible.", "c", "b"),
        ('This Ninja cannot attack without a "Jonin" Ninja in its Team.', "c", "a"),
        ("This Ninja cannot Attack or Block by itself.", "a", "a b"),
        ("If a Team has 2 or more Ninjas, it cannot attack.", "c", "b"),
        ("During the Battle Phase, only Teams of 2 Ninjas can attack.", "b", "c"),
    ],
)
def test_text_limits_an_attack(text, legal, illegal):
    position = villages([fighter("a", text=text, team="t"), fighter("b", team="t"), *map(fighter, "cdef")])
    assert [is_legal(position, attack(*heads.split())) for heads in (legal, illegal)] == [True, False]


def test_a_ninja_that_went_out_rests_for_a_turn():
    position = villages([fighter("a", text="This Ninja cannot attack 2 turns in a row."), fighter("b")])
    turns = (later(position, attack("a", "b"), turn=turn, phase="organization") for turn in (11, 13))
    assert [is_legal(one, attack("a")) for one in turns] == [False, True]


def test_a_demand_to_lead_yields_to_a_ban():
    text = "This Ninja must be the Head Ninja, if possible. This Ninja cannot be a Head Ninja."
    assert is_legal(villages([fighter("a", text=text, team="t"), fighter("b", team="t")]), attack("b"))


@pytest.mark.parametrize(
    ("text", "legal", "illegal"),
    [
        ("Only Teams with 2 Ninjas can block this Ninja.", {"x": "a"}, {"z": "a"}),
        ("Your opponent must block this Ninja with a Team that has the fewest Ninjas.", {"z": "a"}, {"x": "a"}),
        ("This Ninja can only be blocked by a Team with as many Ninjas as its Team.", {"z": "a"}, {"x": "a"}),
        ("Your opponent must discard 1 Chakra to block this Ninja's Team.", {"z": "b"}, {"z": "a"}),
        ("This Ninja cannot be blocked by Teams with more Ninjas than it.", {"z": "a"}, {"x": "a"}),
        ("Ninjas cannot block. Teams of 2 Ninjas can block regardless of other effects.", {"x": "a"}, {"z": "a"}),
        ("Teams of 2 Ninjas can block any number of Teams.", {"x": "a b c"}, {"z": "a b"}),
    ],
)
def test_text_limits_a_block(text, legal, illegal):
    ours = [fighter("a", text=text, team="a1"), fighter("b", team="a2"), fighter("c", team="a3")]
    position = attacking(ours, [fighter("x", team="t"), fighter("y", team="t"), fighter("z")])
    assert [is_legal(position, block(**one)) for one in (legal, illegal)] == [True, False]


def test_a_blocking_team_is_compared_under_its_head():
    shy = fighter("x", "4/0", "This Ninja cannot block Teams with a higher Team Power than its Team.", team="t")
    position = attacking([fighter("a", "4/0", team="a1")], [shy, fighter("y", "1/0", team="t")])
    assert [is_legal(position, block(**{head: "a"})) for head in "xy"] == [True, False]


def test_the_blocker_pays_to_block():
    ours = [fighter("a", text="This Ninja cannot be blocked unless your opponent discards 1 Chakra.", team="a1")]
    position = scene({"battlefield": ours}, {"village": [fighter("z")], "chakra": chakra("FF")}, phase="attack", turn=9)
    assert size(later(position, block(z="a"), turn=9, phase="eoj"), "B", "chakra") == 1


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("When you send out any Teams to Attack, draw 1 card.", [1, 1, 1]),
        ("When you send out 2 or more Teams to Attack, draw 1 card.", [0, 1, 1]),
        ("At the end of the turn, if you attacked with exactly 2 Teams this turn, draw 1 card.", [0, 1, 0]),
    ],
)
def test_text_counts_the_teams_that_are_sent_out(text, drawn):
    position = villages([client(text), *map(fighter, "abc")])
    ends = (later(position, attack(*heads)) for heads in ("a", "ab", "abc"))
    assert [size(one, "A", "hand") for one in ends] == drawn


def teams(position, player):
    """Return the Teams in order, as words, with a capital letter for a Ninja on the Battlefield."""
    found = {}
    for piece in sorted(position.pieces, key=lambda piece: piece.order):
        if piece.controller == player and piece.zone in ("village", "battlefield"):
            key = piece.zone, piece.state.get("team", piece.id)
            found[key] = found.get(key, "") + (piece.id.upper() if piece.zone == "battlefield" else piece.id)
    return " ".join(sorted(found.values()))


def clash(text, standing=""):
    """a Battles x, y and z. B's v and w stand by as a Team."""
    home = {"village": [fighter("v", team="b2"), fighter("w", team="b2")]}
    return battle([fighter("a", "7/0", standing)], [*map(fighter, "xyz")], {"hand": [obj("j", jutsu(text))]}, home)


@pytest.mark.parametrize(
    ("text", "targets", "wanted"),
    [
        ("Target: 2 Ninjas\nEffect: Form a new Team with the target.", [["w", "y"]], "XZ v wy"),
        ("Effect: The opposing Team becomes a Stand-By Team.", [], "vw xyz"),
        ("Target: 1 Ninja\nEffect: Move the target to another Team as a Back Ninja.", ["y"], "XZ vwy"),
        ("Effect: Disband your opponent's Stand-By Teams.", [], "XYZ v w"),
        ("Target: 1 Ninja\nEffect: The target becomes the Head Ninja of its Team.", ["z"], "ZXY vw"),
        ("Target: 1 Ninja\nEffect: Switch the target's position with its Head Ninja.", ["z"], "ZYX vw"),
        (
            "Target: 1 Stand-By Team\nEffect: Switch positions of the target and the opposing Team.",
            [["v", "w"]],
            "VW xyz",
        ),
    ],
)
def test_an_effect_moves_ninjas_among_teams(text, targets, wanted):
    assert teams(played(clash(text), use(*targets, user="a")), "B") == wanted


def test_text_holds_ninjas_in_their_places():
    position = clash(
        "Target: 1 Ninja\nEffect: The target becomes the Head Ninja of its Team.",
        "The positions of Ninjas cannot be changed by the opponent's effects.",
    )
    assert teams(played(position, use("z", user="a")), "B") == "XYZ vw"


def test_the_acting_player_organizes_and_arranges_the_other_players_teams():
    split = played(clash("Effect: Organize your opponent's Teams."), use(user="a"), lambda choice: "v")
    assert teams(split, "B") == "XYZ v w"
    led = played(clash("Effect: Choose a new Head Ninja for the opposing Team."), use(user="a"), lambda choice: ("y",))
    assert teams(led, "B") == "YXZ vw"


@pytest.mark.parametrize(("place", "wanted"), [("Team", "vw xzy"), ("Team and position", "vw xyz")])
def test_a_ninja_returns_to_its_original_team(place, wanted):
    text = f"Move the target to the user's Team as a Back Ninja. After the Showdown, return it to its original {place}."
    position = played(clash(f"Target: 1 Ninja\nEffect: {text}"), use("y", user="a"))
    assert teams(position, "A") == "AY"
    assert teams(later(position), "B") == wanted


def test_several_whole_teams_are_targets():
    position = clash("Target: 2 Teams\nEffect: The target gets +1 Team Power.")
    aimed = {"".join(sorted(play.targets[0])) for play in legalplay.plays(position, "j") if play.action == "jutsu"}
    assert aimed == {"avw", "axyz", "vwxyz"}


def begin(text):
    return played(scene({"hand": [obj("m", mission(f"Effect: {text}"))]}, turn=9), {"source": "m", "action": "mission"})


def test_a_battle_phase_that_is_granted_as_one_ends_is_played():
    text = "At the end of the Battle Phase, if you have only 1 Battle Reward, perform an additional Battle Phase."
    position = villages([fighter("a", text=text)])
    assert size(later(position, attack("a"), attack("a")), "A", "rewards") == 2


def test_text_about_a_team_follows_it_when_it_is_organized_anew():
    card = mission("Target: 1 Ninja\nEffect: The target's Team cannot be blocked during this turn.")
    ours = {"hand": [obj("m", card)], "village": [fighter("a", team="t"), fighter("b", team="t"), fighter("c")]}
    play = {"source": "m", "action": "mission", "targets": [["a"]]}
    position = played(scene(ours, {"village": [fighter("z")]}, turn=9), play)
    position = later(position, organize("a c", "b"), attack("c", "b"), turn=9, phase="attack")
    assert [is_legal(position, block(z=head)) for head in "cb"] == [False, True]


def test_a_turn_is_skipped():
    position = begin("Your opponent skips their next turn.")
    assert [later(position, turn=turn).active for turn in (10, 11)] == ["A", "B"]


def test_text_lasts_for_the_additional_turn_alone():
    position = begin("Take an extra turn. At the end of that extra turn, draw 2 cards.")
    assert [size(later(position, turn=turn), "A", "hand") for turn in (10, 11)] == [1, 3]
    declined = begin("Draw 1 card. At the end of the extra turn, draw 2 cards.")
    assert size(later(declined), "A", "hand") == 1
    assert "lasting" not in later(declined).to_dict()

"""Keywords that work over several turns."""

import legalplay

from ....stories import count, played, zone
from ..boards import card, creature, instant, keywords
from .playing import artifact, game, land, life, nodes, reach, tapped


def zones(start, id, turns, **answers):
    return [zone(reach(start, turn, "draw", **answers), id) for turn in turns]


def test_echo_is_due_once():
    start = played(game(land("grove"), hand=[card("urn", "Artifact", "Echo {1}", "{0}")]), "cast urn")
    assert zones(start, "urn", [5], pay=False) == ["graveyard"]
    assert zones(reach(start, 5, "draw", pay=True), "urn", [7], pay=False) == ["battlefield"]


def test_cumulative_upkeep_grows_until_it_cannot_be_paid():
    start = game(land("one"), land("two"), artifact("urn", "Cumulative upkeep {1}"))
    assert tapped(reach(start, 7, "draw"), "one", "two") == ["one", "two"]
    assert zones(start, "urn", [7, 9]) == ["battlefield", "graveyard"]


def test_fading_lasts_a_turn_longer_than_vanishing():
    hand = [card("fades", "Artifact", "Fading 2", "{0}"), card("vanishes", "Artifact", "Vanishing 2", "{0}")]
    start = played(played(game(hand=hand), "cast fades"), "cast vanishes")
    assert zones(start, "vanishes", [5, 7]) == ["battlefield", "graveyard"]
    assert zones(start, "fades", [7, 9]) == ["battlefield", "graveyard"]


def test_a_suspended_creature_is_cast_with_haste_when_its_last_counter_goes():
    start = legalplay.apply(
        game(hand=[creature("brock", "Defender\nSuspend 2—{0}")]), "special brock alternative=suspend"
    )
    assert zones(start, "brock", [6, 7]) == ["exile", "battlefield"]
    assert "haste" in keywords(reach(start, 7, "draw"), "brock")
    assert zones(start, "brock", [7, 9], cast=None) == ["exile", "exile"]


def test_the_haste_of_a_suspended_creature_ends_with_its_casters_control():
    start = legalplay.apply(
        game(hand=[creature("brock", "Defender\nSuspend 1—{0}")]), "special brock alternative=suspend"
    )
    assert "haste" not in keywords(reach(start, 5, "draw").move("brock", "battlefield", controller="B"), "brock")


def test_rebound_offers_the_spell_once_more():
    start = played(game(hand=[instant("balm", "You gain 2 life.\nRebound")]), "cast balm")
    after = reach(start, 7, "draw")
    assert (life(after, "A"), zone(after, "balm")) == (24, "graveyard")
    declined = reach(start, 5, "draw", cast=None)
    assert life(reach(declined, 7, "draw"), "A") == 22


def test_a_warped_card_can_be_cast_from_exile_in_a_later_turn():
    start = game(land("grove"), hand=[card("urn", "Artifact", "Flash\nWarp {0}", "{G}")])
    exiled = reach(played(start, "cast urn alternative=warp"), 3, "end")
    assert (zone(exiled, "urn"), count(exiled, "urn")) == ("exile", 0)
    assert count(reach(exiled, 5, "main1"), "urn") == 1


def test_a_dashed_creature_returns_at_the_end_step():
    start = played(game(hand=[creature("brock", "Defender\nDash {0}")]), "cast brock alternative=dash")
    assert zone(reach(start, 3, "end"), "brock") == "hand"


def test_encore_tokens_are_sacrificed_at_the_end_step():
    start = played(game(A={"graveyard": [creature("brock", "Defender\nEncore {0}")]}, phase="main2"), "activate brock")
    sizes = [
        len(node.position.to_dict()["players"]["A"]["battlefield"]) for node in nodes(start) if node.position.turn == 3
    ]
    assert (sizes[0], sizes[-1]) == (1, 0)


def test_a_permanent_cast_out_of_turn_can_be_sacrificed_in_the_cleanup_step():
    text = (
        "You may cast this spell as though it had flash. If you cast it any time a sorcery couldn't have been cast,"
        " the controller of the permanent it becomes sacrifices it at the beginning of the next cleanup step."
    )
    starts = [game(hand=[card("urn", "Artifact", text, "{0}")], phase=phase) for phase in ("main2", "end")]
    assert [zones(played(start, "cast urn"), "urn", [4]) for start in starts] == [["battlefield"], ["graveyard"]]

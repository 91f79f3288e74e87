"""Text that frees a play from a rule of the game, and the keywords that name or put away a Ninja."""

from legalplay import apply, check, plays
from tests.games.naruto.scenes import GORO, MINORU, activate, answering, exchange, mission, ninja, obj, power, scene
from tests.stories import played, zone

ERRAND = mission("Effect: Draw 1 card.")


def playing(id):
    return {"source": id, "action": "mission"}


def test_a_higher_limit_allows_just_so_many_missions():
    clerk = obj("n", ninja("You can play up to 2 Mission cards per turn."))
    verdicts = [
        check(scene({"village": [clerk], "hand": [obj("m", ERRAND)], "missions_played": count}), playing("m")).status
        for count in (1, 2)
    ]
    assert verdicts == ["legal", "illegal"]


def test_leave_to_play_at_another_time_is_for_that_card_alone():
    hasty = mission(
        "This Mission card can also be played during the Exchange of Jutsu.\nEffect: Draw 1 card.", name="Rush"
    )
    position = exchange(A={"hand": [obj("hasty", hasty), obj("m", ERRAND)]})
    assert [check(position, playing(id)).status for id in ("hasty", "m")] == ["legal", "illegal"]


def test_tracking_marks_the_opposing_ninjas_of_one_name():
    hound = obj("n", ninja("Tracking\nYour opponent's Tracked Ninjas get -1/-0."))
    start = scene({"hand": [hound]}, {"village": [obj("minoru", MINORU), obj("goro", GORO)]})
    deployed = apply(start, {"source": "n", "action": "deploy"})
    after = played(deployed, plays(deployed)[0], answering(name=start.describe("goro")["names"][0]))
    assert power(after, "goro")[0] == power(start, "goro")[0] - 1
    assert power(after, "minoru") == power(start, "minoru")


def test_flashpoint_removes_its_ninja():
    assert zone(played(scene({"village": [obj("n", ninja("Flashpoint"))]}), activate("n")), "n") == "removed"

"""Text that frees a play from a rule, or limits the plays of a turn."""

import pytest

import legalplay
from tests import stories
from tests.games.naruto.scenes import exchange, jutsu, mission, ninja, obj, scene, use
from tests.games.naruto.terms.test_prices import BOOST, standing, status

DEPLOY = {"source": "n", "action": "deploy"}
GROW = DEPLOY | {"alternative": "growth", "replaces": ["old"]}


@pytest.mark.parametrize(
    ("text", "cost", "keys"),
    [
        ("You can deploy this Ninja regardless of its Entrance cost.", "9/0", {}),
        (
            'This Ninja can be put in play even if you have "Trial Ninja" in play.',
            "0/0",
            {"village": [obj("o", ninja())]},
        ),
        ("This Ninja can be deployed regardless of your Turn Marker.", "9/0", {}),
        ("You do not have to pay the Hand cost of this Ninja.", "0/3", {}),
        ("This Ninja can be deployed without paying its cost.", "0/3", {}),
        ("When you deploy this Ninja, you can pay its Hand cost with cards of any Symbol.", "0/1", {}),
        ("You can deploy this Ninja even if you have already deployed a Ninja.", "0/0", {"ninjas_deployed": 1}),
        ('This Ninja can be deployed even if you have "Trial Ninja" in play.', "0/0", {"village": [obj("o", ninja())]}),
    ],
)
def test_a_deployment_is_freed_from_a_rule(text, cost, keys):
    for words, expected in ((text, "legal"), ("", "illegal")):
        hand = [obj("n", ninja(words, cost)), obj("spare", ninja(symbols="Water", name="Spare"))]
        assert status(scene({"hand": hand} | keys), DEPLOY) == expected


@pytest.mark.parametrize(
    ("text", "deploying", "growing", "put"),
    [
        ('This Ninja can only be put in play by the effect of "Growth".', "illegal", "legal", "hand"),
        ("This Ninja cannot be deployed from your hand.", "illegal", "legal", "village"),
        ("This Ninja cannot be put in play except by deployment.", "legal", "illegal", "hand"),
        ("This Ninja cannot be put in play by the effects of Mission cards.", "legal", "legal", "hand"),
        ("Valid: This Ninja cannot be put in play by the effects of Jutsu cards.", "legal", "legal", "village"),
    ],
)
def test_ways_of_entering_play(text, deploying, growing, put):
    hand = [obj("n", ninja(f"Growth\n{text}")), obj("m", mission("Effect: Put 1 Ninja card from your hand in play."))]
    position = scene({"hand": hand})
    assert status(position, DEPLOY) == deploying
    assert status(scene({"hand": hand, "village": [obj("old", ninja())]}), GROW) == growing
    assert stories.played(position, {"source": "m", "action": "mission"}).describe("n")["zone"] == put


def test_growth_is_not_a_deployment_that_text_forbids():
    village = [standing("Players cannot deploy Ninjas."), obj("old", ninja())]
    assert status(scene({"hand": [obj("n", ninja("Growth"))], "village": village}), GROW) == "legal"


def made(position, action, ids):
    """Return those of some cards that can be played, each after the ones before it."""
    done = []
    for id in ids:
        move = use(source=id) if action == "jutsu" else {"source": id, "action": action}
        if status(position, move) == "legal":
            position = legalplay.apply(position, move)
            position = legalplay.resolve(position).position if action in ("jutsu", "mission") else position
            done.append(id)
    return "".join(done)


@pytest.mark.parametrize(
    ("text", "order", "expected"),
    [
        ("You can deploy up to 3 Ninjas this turn.", "abxy", "abx"),
        ("You can deploy any number of Ninjas during this turn.", "abxy", "abxy"),
        ("You can deploy 1 additional Ninja during this turn.", "abxy", "ab"),
        ('You can deploy 1 additional "Sand" Ninja during this turn.', "xaby", "xa"),
        ('You can deploy 1 additional "Sand" Ninja during this turn.', "abxy", "ax"),
        ('Permanent\nEffect: You can deploy 1 additional "Sand" Ninja each turn.', "xyab", "xy"),
        ('Permanent\nEffect: You can deploy 1 additional "Sand" Ninja each turn.', "abxy", "ax"),
        ('You can deploy another "Sand" Ninja this turn ignoring its Hand cost.', "xaby", "xa"),
        ('Permanent\nEffect: You can only deploy "Sand" Ninjas.', "abxy", "x"),
        ("Put 1 Ninja card from your hand in play. This counts as your deployment for the turn.", "abxy", ""),
    ],
)
def test_how_many_ninjas_are_deployed(text, order, expected):
    hand = [obj(id, ninja(name=id, characteristics="Sand" if id in "xy" else "Leaf")) for id in order]
    position = stories.played(scene({"hand": [obj("m", mission(text)), *hand]}), {"source": "m", "action": "mission"})
    assert made(position, "deploy", order) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Draw 1 card. You can play 1 more Mission card this turn.", "abc"),
        ("Draw 1 card. This Mission does not count towards your 1 Mission per turn.", "abc"),
        ("You can play any number of Missions this turn. This Mission can only be played once per turn.", "a"),
        (
            "Permanent\nEffect: You can play 3 Missions each turn. You can only have 2 copies of this card in play.",
            "ab",
        ),
    ],
)
def test_how_many_missions_are_played(text, expected):
    assert made(scene({"hand": [obj(id, mission(text)) for id in "abc"]}), "mission", "abc") == expected


@pytest.mark.parametrize(
    ("text", "action", "expected"),
    [
        ("Players cannot use more than 2 Jutsu cards per turn.", "jutsu", "ab"),
        ("Your opponent can only use 1 Jutsu card per turn.", "jutsu", "abc"),
        ("Each Ninja can only be the user of 1 Jutsu card each turn.", "jutsu", "a"),
        ('Your Ninjas can only use "Water" Jutsu cards.', "jutsu", ""),
        ("Players cannot charge more than 1 Chakra per turn.", "charge", "a"),
    ],
)
def test_how_many_cards_are_used(text, action, expected):
    ours = {"hand": [obj(id, jutsu(BOOST)) for id in "abc"], "village": [standing(text)]}
    assert made(exchange(A=ours) if action == "jutsu" else scene(ours), action, "abc") == expected


def test_one_ninja_uses_jutsus_from_the_discard_pile():
    scribe = obj("scribe", ninja("This Ninja can use Jutsu cards in your Discard Pile."))
    position = exchange(A={"discard": [obj("j", jutsu(BOOST))]}, allies=[scribe])
    assert [status(position, use(user=user)) for user in ("scribe", "hotaru")] == ["legal", "illegal"]


def test_a_ninja_is_something_more_only_for_requirements():
    mimic = obj("mimic", ninja('This Ninja is treated as a "Jonin" when it uses a Jutsu card.'))
    for needs, expected in (('"Jonin" + "Leaf"', "legal"), ('"Jonin" + "Sand"', "illegal")):
        position = exchange(jutsu(f"Requirements: {needs}\n{BOOST}"), allies=[mimic])
        assert status(position, use(user="mimic")) == expected
    position = exchange(jutsu(f'Requirements: "Jonin"\n{BOOST}'), allies=[mimic])
    assert stories.played(position, use(user="mimic")).describe("mimic")["combat"] == 4


@pytest.mark.parametrize(
    ("text", "cost", "expected"),
    [
        ("Your Turn Marker is considered to be 2 higher when you deploy a Ninja.", "7/0", "legal"),
        ("Your Turn Marker is considered to be 2 higher when you deploy a Ninja.", "8/0", "illegal"),
        ("When you deploy a Ninja, your Turn Marker is considered to be reduced by 1.", "5/0", "illegal"),
        ("When you deploy a Ninja, your Turn Marker is considered to be reduced by 1.", "4/0", "legal"),
    ],
)
def test_a_turn_marker_is_taken_to_be_another(text, cost, expected):
    assert status(scene({"hand": [obj("n", ninja(cost=cost))], "village": [standing(text)]}), DEPLOY) == expected


def test_a_mission_may_be_played_as_a_counter():
    card = obj("m", mission('This Mission can also be played as a "Counter" Mission. Draw 1 card.'))
    for position in (scene({"hand": [card]}), scene(B={"hand": [card]}).with_priority("B")):
        assert status(position, {"source": "m", "action": "mission"}) == "legal"


def test_a_keyword_that_cannot_be_used_leaves_its_card_deployable():
    ours = {"hand": [obj("n", ninja("Growth"))], "village": [standing('Players cannot use "Growth".')]}
    assert status(scene(ours), DEPLOY) == "legal"
    ours["village"].append(obj("old", ninja()))
    assert status(scene(ours), GROW) == "illegal"


def test_a_stand_by_ninja_uses_a_jutsu():
    for text, expected in (("This Ninja can use Jutsu cards while it is a Stand-By Ninja.", "legal"), ("", "illegal")):
        position = exchange(jutsu(BOOST), A={"village": [obj("n", ninja(text))]})
        assert status(position, use(user="n")) == expected
        if expected == "legal":
            assert stories.played(position, use(user="n")).describe("n")["combat"] == 4


def test_a_jutsu_is_used_from_the_opponents_discard_pile_and_then_removed():
    text = "This Ninja can use Jutsu cards in your opponent's Discard Pile. In that case, remove them from the game."
    position = exchange(B={"discard": [obj("j", jutsu(BOOST))]}, allies=[obj("n", ninja(text))])
    assert [play.user for play in legalplay.plays(position) if play.source == "j"] == ["n"]
    assert status(position.with_priority("B"), use(user="goro")) == "illegal"
    played = stories.played(position, use(user="n"))
    assert (played.describe("j")["zone"], played.describe("n")["combat"]) == ("removed", 4)


def test_one_jutsu_is_used_from_the_discard_pile():
    text = "Effect: The user can use 1 Jutsu card in your Discard Pile without paying its cost during this turn."
    ours = {"hand": [obj("j", jutsu(text))], "discard": [obj(id, jutsu(BOOST, "5")) for id in "ab"]}
    assert made(stories.played(exchange(A=ours), use()), "jutsu", "ab") == "a"


def test_a_jutsu_cannot_be_answered():
    position = exchange(
        jutsu(f"Your opponent cannot use Jutsu cards in response to this Jutsu.\n{BOOST}"),
        B={"hand": [obj("k", jutsu(BOOST))]},
    )
    answer = use(source="k", user="goro")
    moments = (position, legalplay.apply(position, use()))
    assert [status(one.with_priority("B"), answer) for one in moments] == ["legal", "illegal"]


def test_an_effect_deploys_without_the_cost_that_it_waives():
    for words, zone in ((", ignoring its Entrance cost", "village"), ("", "discard")):
        card = obj("m", mission(f"Deploy 1 Ninja card from your Discard Pile{words}."))
        position = scene({"hand": [card], "discard": [obj("n", ninja(cost="9/0"))]})
        assert stories.played(position, {"source": "m", "action": "mission"}).describe("n")["zone"] == zone


def test_a_play_whose_text_is_negated_on_the_chain_does_nothing():
    hush = obj("k", jutsu("Target: 1 Jutsu card being played\nEffect: Negate the target's effect text."))
    position = legalplay.apply(exchange(jutsu("Effect: Draw 1 card."), B={"hand": [hush]}), use())
    position = stories.played(position.with_priority("B"), use("j", source="k", user="goro"))
    assert legalplay.resolve(position).position.describe("A")["hand"] == 0


def test_a_jutsu_that_is_taken_from_the_opponent_is_used_whatever_its_requirements():
    text = (
        "Target: 1 Jutsu card in your opponent's Chakra area\nEffect: Remove the target from the game. "
        "In that case, the user can use that Jutsu card this turn ignoring its Requirements."
    )
    taken = obj("k", jutsu(f'Requirements: "Oil"\n{BOOST}'))
    position = stories.played(exchange(jutsu(text), B={"chakra": [taken]}), use("k"))
    played = stories.played(position, use(source="k"))
    assert played.describe("hotaru")["combat"] == position.describe("hotaru")["combat"] + 1
    assert played.describe("k")["controller"] == "B"


def test_ninjas_that_arrive_later_in_the_turn_enter_injured():
    hand = [obj("m", mission("During this turn, every Ninja is put in play injured.")), obj("n", ninja())]
    position = stories.played(scene({"hand": hand}), {"source": "m", "action": "mission"})
    assert legalplay.apply(position, DEPLOY).describe("n")["injured"]


def test_a_ninja_uses_the_jutsus_that_require_one_rank():
    prodigy = obj("n", ninja('This Ninja can use Jutsu cards with "Requirements: Jonin or higher Rank".'))
    needs = ('"Jonin" or higher Rank', '"Chunin" or higher Rank')
    boards = [exchange(jutsu(f"Requirements: {one}\n{BOOST}"), allies=[prodigy]) for one in needs]
    assert [status(position, use(user="n")) for position in boards] == ["legal", "illegal"]


@pytest.mark.parametrize(("name", "expected"), [("Kite", "legal"), ("Wren", "illegal")])
def test_an_exception_to_a_ban_covers_cards_in_hand(name, expected):
    ours = {
        "hand": [obj("n", ninja(name=name))],
        "village": [standing('You cannot deploy any Ninjas other than "Kite".')],
    }
    assert status(scene(ours), DEPLOY) == expected


@pytest.mark.parametrize(("text", "expected"), [("This Ninja cannot be Sacrificed.", "illegal"), ("", "legal")])
def test_a_ninja_cannot_be_sacrificed(text, expected):
    ours = {"hand": [obj("n", ninja("Sacrifice: 1 Ninja"))], "village": [obj("o", ninja(text, name="Other"))]}
    assert status(scene(ours), DEPLOY) == expected


def test_a_ninja_is_put_in_play_with_coins():
    card = obj("m", mission("Put 1 Ninja card from your hand in play with 2 Growth coins on it."))
    position = stories.played(scene({"hand": [card, obj("n", ninja())]}), {"source": "m", "action": "mission"})
    assert position.describe("n")["coins"] == {"Growth": 2}

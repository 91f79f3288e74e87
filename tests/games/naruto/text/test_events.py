"""Moves, causes and states as the events of triggers and replacements."""

import pytest

import legalplay
from legalplay.games.naruto.language.compiled import read
from legalplay.games.naruto.state.durations import after_the_turn
from legalplay.model import edits
from tests import stories
from tests.games.naruto.scenes import (
    GORO,
    activate,
    after,
    answering,
    exchange,
    injured,
    jutsu,
    mission,
    ninja,
    obj,
    power,
    scene,
    size,
    triggered,
    unread,
    use,
)
from tests.games.naruto.turns import client, fighter, later

BOUNCE = "Effect: Move every Ninja opposing the user to its owner's hand."
MILL = "Effect: Discard the top 2 cards of your Deck."


def zone(position, id):
    return position.describe(id)["zone"]


def waiting(position):
    return len(position.to_dict().get("waiting", ()))


@pytest.mark.parametrize(
    ("event", "deed", "fired"),
    [
        ("a Ninja is moved to your opponent's hand", BOUNCE, 2),
        ("a Ninja is moved to your hand", "Effect: Move 1 Ninja card from your Discard Pile to your hand.", 0),
        (
            "a Ninja card is moved to your hand from your Discard Pile",
            "Effect: Move 1 Ninja card from your Discard Pile to your hand.",
            1,
        ),
        ("you remove a Ninja from play", BOUNCE, 2),
        ("your opponent removes a Ninja from play", BOUNCE, 0),
        ("a Ninja is removed from play except by a Jutsu card", BOUNCE, 0),
        ("a Ninja is removed from play except due to the Showdown", BOUNCE, 2),
        ("a Ninja is removed from game", "Effect: Remove the user from the game.", 1),
        ("a card is discarded from your hand or Deck", MILL, 2),
        ("an effect discards 2 or more cards from your Deck", MILL, 1),
        ("an effect discards 3 or more cards from your Deck", MILL, 0),
        (
            "a card in your Discard Pile is removed from game",
            "Effect: Remove 1 card in your Discard Pile from the game.",
            1,
        ),
        (
            "you put in play a Ninja from your Discard Pile",
            "Effect: Put 1 Ninja card from your Discard Pile in play.",
            1,
        ),
        (
            "you put in play a Ninja from your hand or Deck",
            "Effect: Put 1 Ninja card from your Discard Pile in play.",
            0,
        ),
        ("you put a Ninja in play by any effect", BOUNCE, 0),
        ("your Deck is shuffled", "Effect: Move the user to the top of your Deck.", 0),
        ("you discard a Ninja card", "Effect: Discard the user.", 0),
        (
            "a Ninja is moved from your Discard Pile to your Village",
            "Effect: Put 1 Ninja card from your Discard Pile in play.",
            1,
        ),
        ("you discard a card due to your effect", "Effect: Your opponent discards 1 card from their hand.", 0),
        ("a Jutsu card is attached to your Ninja", "Effect: Attach this card to the user.", 1),
        ("you injure a Ninja", "Effect: Injure the user.", 1),
        ("your opponent's Jutsu card gives Damage to a Ninja", "Effect: Give 1 Damage to the user.", 0),
        ("you play a Mission card or draw a card", "Effect: Draw 1 card.", 1),
    ],
)
def test_an_event_has_its_origin_destination_and_cause(event, deed, fired):
    watcher = obj("watcher", ninja(f"When {event}, you win 1 Battle Reward."))
    assert (
        waiting(after(deed, allies=[watcher], A={"discard": [obj("old", GORO)]}, B={"hand": [obj("held", GORO)]}))
        == fired
    )


@pytest.mark.parametrize(
    ("text", "deed", "ends_in"),
    [
        ("Ninjas that would be moved to your opponent's hand are discarded instead.", BOUNCE, "discard"),
        (
            "When a Ninja would be moved to a Deck or a hand by a Jutsu card, remove it from game instead.",
            BOUNCE,
            "removed",
        ),
        ("When a Ninja would be moved to a hand by a Mission card, remove it from game instead.", BOUNCE, "hand"),
        ("When a Ninja would be moved to a hand, it remains in play.", BOUNCE, "battlefield"),
    ],
)
def test_any_move_can_be_replaced(text, deed, ends_in):
    assert zone(after(deed, allies=[obj("guard", ninja(text))]), "goro") == ends_in


@pytest.mark.parametrize(
    ("text", "hurt"),
    [
        ("This Ninja receives 1 less Damage from Jutsu cards.", False),
        ("This Ninja receives 1 less Damage from Mission cards.", True),
        ("When this Ninja receives Damage, it does not receive that Damage.", False),
        ("Damage given by your Jutsu cards is reduced by 1.", False),
        ("When this Ninja would receive Damage, remove 1 Growth coin from it instead.", True),
    ],
)
def test_damage_is_reduced_by_its_cause_or_for_a_price(text, hurt):
    effect = "Target: 1 Ninja\nEffect: Give 1 Damage to the target."
    assert injured(after(effect, targets=["guard"], allies=[obj("guard", ninja(text))]), "guard") == hurt


def test_a_trigger_on_one_or_more_cards_is_about_them_all():
    thrifty = ninja("When 1 or more cards are discarded from your Deck, move those cards to your hand.")
    position = after(MILL, allies=[obj("thrifty", thrifty)])
    assert (waiting(position), size(triggered(position), "A", "hand")) == (1, 2)


def test_a_card_in_hand_is_the_price_of_a_replacement():
    decoy = ninja("When your Ninja would be discarded, you can discard this Ninja card from your hand instead.")
    kill = jutsu("Effect: Discard the user.")
    position = stories.played(
        exchange(A={"hand": [obj("j", kill), obj("decoy", decoy)]}), use(), answering(optional=True)
    )
    assert (zone(position, "hotaru"), zone(position, "decoy")) == ("battlefield", "discard")


def test_a_mission_gives_up_the_ninja_that_it_brought():
    loan = mission(
        "Permanent\nEffect: When this Mission card's effect is applied, put in play 1 Ninja card from your Discard "
        "Pile. When this Mission card is removed from play, discard that Ninja."
    )
    axe = ninja("[Mission] (0): Discard target Permanent Mission.")
    position = scene({"hand": [obj("loan", loan)], "village": [obj("axe", axe)], "discard": [obj("goro", GORO)]})
    position = stories.played(position, {"source": "loan", "action": "mission"}, answering())
    assert zone(position, "goro") == "village"
    assert zone(triggered(stories.played(position, activate("axe", "loan"))), "goro") == "discard"


@pytest.mark.parametrize(
    "opening",
    ["When this Mission card's effect is applied, select", "When this Mission is put in play, select", "Select"],
)
def test_a_change_by_a_permanent_mission_lasts_while_it_is_in_play(opening):
    banner = mission(f"Permanent\nEffect: {opening} 1 Ninja. That Ninja gets +2/+2.")
    axe = ninja("[Mission] (0): Discard target Permanent Mission.")
    position = scene({"hand": [obj("banner", banner)], "village": [obj("axe", axe)]})
    position = stories.played(position, {"source": "banner", "action": "mission"}, answering())
    position = after_the_turn(triggered(position) if waiting(position) else position)
    assert power(position, "axe") == (5, 4)
    assert power(stories.played(position, activate("axe", "banner")), "axe") == (3, 2)


def test_a_card_replaces_its_own_move_from_outside_play():
    stubborn = ninja("When this Ninja card would be discarded from your Deck, move it to your hand instead.")
    assert zone(after(MILL, A={"deck": [obj("top", stubborn), "3 Firm Footing"]}), "top") == "hand"


@pytest.mark.parametrize(
    "text",
    [
        "The first time this Ninja would receive Damage each turn, reduce that Damage by 1.",
        "When this Ninja would receive Damage, draw 1 card instead. This effect can only be used once per turn.",
    ],
)
@pytest.mark.parametrize("blows", [1, 2])
def test_a_replacement_is_limited_to_once_a_turn(text, blows):
    effect = "Target: 1 Ninja\nEffect: " + "Give 1 Damage to the target. " * blows
    assert injured(after(effect, targets=["guard"], allies=[obj("guard", ninja(text))]), "guard") == (blows == 2)


@pytest.mark.parametrize(("deed", "ends_in"), [(BOUNCE, "discard"), (MILL, "village")])
def test_a_state_fires_a_trigger_that_takes_its_card_out_of_play(deed, ends_in):
    position = after(deed, A={"village": [client("Effect: If your opponent has no Ninjas, discard this Client.")]})
    assert zone(triggered(position) if waiting(position) else position, "client") == ends_in


def test_a_state_is_not_checked_until_the_chain_is_empty():
    sandy = ninja(
        "When this Ninja is put in play, place 1 Sand coin on it. When this Ninja has no Sand coins, discard it."
    )
    position = triggered(
        legalplay.apply(scene({"hand": [obj("sandy", sandy)]}), {"source": "sandy", "action": "deploy"})
    )
    assert (zone(position, "sandy"), waiting(position)) == ("village", 0)


def test_a_state_is_seen_as_the_phases_go_by():
    position = scene({"village": [client("Effect: If you have no Ninjas, discard this Client.")]}, turn=9)
    assert zone(later(position), "client") == "discard"


def test_a_trigger_knows_the_coins_and_the_rivals_of_a_ninja_that_left():
    heir = ninja("When this Ninja is discarded, draw X cards. X = the number of Growth coins that were on this Ninja.")
    kill = "Target: 1 Ninja\nEffect: Discard the target."
    position = triggered(after(kill, targets=["heir"], allies=[obj("heir", heir, coins={"Growth": 2})]))
    assert size(position, "A", "hand") == 2
    avenger = ninja("When 1 of your Ninjas is discarded, injure every Ninja Battling against that Ninja.")
    position = triggered(after(kill, targets=["hotaru"], allies=[obj("avenger", avenger)]))
    assert injured(position, "goro")


def test_a_ninja_is_removed_until_another_leaves_play():
    jailer = ninja(
        "When this Ninja is put in play, remove 1 of your opponent's Ninjas from game until this Ninja leaves play."
    )
    axe = mission("Target: 1 Ninja\nEffect: Discard the target.")
    position = scene({"hand": [obj("jailer", jailer), obj("axe", axe)]}, {"village": [obj("goro", GORO)]})
    position = triggered(legalplay.apply(position, {"source": "jailer", "action": "deploy"}))
    assert zone(position, "goro") == "removed"
    position = triggered(stories.played(position, {"source": "axe", "action": "mission", "targets": [["jailer"]]}))
    assert (zone(position, "goro"), position.to_dict().get("lasting")) == ("village", None)


@pytest.mark.parametrize(
    ("question", "holds"),
    [
        ("none of your Ninjas are discarded this turn", True),
        ("your opponent's Ninjas do not receive Damage this turn", False),
        ("2 or more of your opponent's Ninjas are discarded this turn", True),
        ("3 or more of your opponent's Ninjas are discarded this turn", False),
    ],
)
def test_a_condition_on_the_whole_turn_waits_for_its_end(question, holds):
    text = f"Effect: If {question}, you win 1 Battle Reward at the end of the turn. "
    position = after(text + "Give 2 Damage to every Ninja opposing the user.")
    control = after("Effect: Give 2 Damage to every Ninja opposing the user.")
    assert size(later(position), "A", "rewards") - size(later(control), "A", "rewards") == holds


@pytest.mark.parametrize(
    ("turn", "holds"),
    [
        ("your last turn", [False, True, True, False]),
        ("the previous turn", [False, True, False, False]),
        ("this turn or your last turn", [True, True, True, False]),
        ("your opponent's last turn", [False, False, False, False]),
    ],
)
def test_each_player_has_a_last_turn(turn, holds):
    asks = ninja(f"If you healed a Ninja during {turn}, this Ninja gets +3/+0.")
    position = after("Effect: Injure the user. Heal the user.", allies=[obj("asks", asks)])
    for expected in holds:
        assert (power(position, "asks") == (6, 2)) == expected
        position = after_the_turn(position)
        position = edits.change_state(position, {"active": "B" if position.active == "A" else "A"})


@pytest.mark.parametrize(
    ("second", "abilities"),
    [
        ("Your Ninjas lose their Combat Attributes.", 2),
        ("Your Ninjas lose their Combat Attributes during this turn.", 1),
        ("Your opponent's Jutsu cards cost 1 more to use.", 2),
        ("If this Ninja would be discarded, move it to your hand instead.", 2),
        ("Additionally, when this Ninja Blocks, heal it.", 2),
        ("It cannot be healed.", 1),
        ("You cannot deploy any other Ninjas.", 1),
        ("When its Team wins a Victory, draw 1 card.", 1),
    ],
)
def test_a_sentence_that_leans_on_nothing_is_an_ability_of_its_own(second, abilities):
    card = ninja(f"When this Ninja Attacks, draw 1 card. {second}")
    assert (len(read(card).abilities), unread(card)) == (abilities, [])


def test_the_draw_for_the_turn_can_be_given_up():
    text = "Instead of drawing a card at the beginning of your turn, you can win 1 Battle Reward."
    position = later(scene({}, {"village": [fighter("monk", text=text)]}, turn=9), optional=True)
    assert (size(position, "B", "hand"), size(position, "B", "rewards")) == (0, 1)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("you have an odd number of cards in your Deck", True),
        ("you have an even number of cards in your Deck", False),
        ("you have fewer Ninjas than your opponent by 1 or more", True),
        ("you have fewer Ninjas than your opponent by 2 or more", False),
        ("there are more cards in your Deck than in your opponent's", False),
        ("the user is neither injured nor a Back Ninja", True),
        ('you have "Goro Millstone" in play and your opponent does not', False),
        ('you do not have "Goro Millstone" in play and your opponent does', True),
        ("your opponent has at least twice as many Ninjas as you", True),
        ("your Turn Marker is 3 or less or 8 or more", False),
        ("you use this Jutsu card during your opponent's turn", False),
        ("there is another Jutsu card on the chain", False),
    ],
)
def test_conditions_that_count_and_compare(condition, holds):
    assert size(after(f"Effect: If {condition}, draw 1 card."), "A", "hand") == holds


@pytest.mark.parametrize(
    "text",
    [
        "When you have no cards in your hand, draw 1 card.",
        "When a card would be moved from your hand to your Chakra area, discard it instead.",
        "When 2 or more of your Ninjas are discarded, move them to your hand.",
    ],
)
def test_what_could_not_be_carried_out_is_unread(text):
    assert unread(ninja(text))


def test_what_a_coin_does_outlasts_the_turn_or_is_unread():
    place = "Effect: Place a Curse coin on the user. Ninjas with a Curse coin "
    position = after_the_turn(after(place + "cannot be healed."))
    assert len(position.to_dict()["lasting"]) == 1
    assert unread(jutsu(place + "get -1/-1."))


def test_where_a_sacrifice_goes_can_be_replaced():
    lamb = ninja("When you would Sacrifice this Ninja, move it to your hand instead.", name="Lamb")
    wolf = ninja('Sacrifice: "Lamb"', name="Wolf")
    position = scene({"hand": [obj("wolf", wolf)], "village": [obj("lamb", lamb)]})
    position = legalplay.apply(position, {"source": "wolf", "action": "deploy"})
    assert (zone(position, "wolf"), zone(position, "lamb")) == ("village", "hand")
    assert zone(after("Effect: Discard every Ninja.", allies=[obj("lamb", lamb)]), "lamb") == "discard"

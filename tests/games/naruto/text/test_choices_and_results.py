"""What text about ties, sides, Decks, replacements and battles does when it is played."""

import pytest

from legalplay import apply, check, plays
from legalplay.games.naruto.state.teams import teams_of
from legalplay.games.naruto.turn.showdown import outcome
from tests.games.naruto.scenes import (
    GORO,
    after,
    answering,
    chakra,
    exchange,
    jutsu,
    mission,
    ninja,
    obj,
    power,
    scene,
    size,
    triggered,
    use,
)
from tests.stories import played, zone


def battle(position):
    return outcome(position, teams_of(position.board, "A", "battlefield")[0])


def asked(text, **keys):
    choices = []
    position = after(text, lambda choice: choices.append(choice) or choice.options[0], **keys)
    return position, choices


@pytest.mark.parametrize(("noun", "left"), [("Ninja", 1), ("Ninjas", 0)])
def test_one_of_those_that_tie_is_chosen(noun, left):
    twins = [obj(f"twin{n}", ninja(cost="9/0", name=f"Twin {n}")) for n in (1, 2)]
    position = after(f"Effect: Discard the {noun} with the highest Entrance cost.", B={"village": twins})
    assert size(position, "B", "village") == left


def test_both_branches_declare_their_targets():
    position = exchange(jutsu("Effect: If you have no Chakra, injure target Ninja. Otherwise, heal target Ninja."))
    assert [check(position, use(*ids)).status for ids in (["goro"], ["goro", "minoru"])] == ["illegal", "legal"]


def test_a_team_is_one_on_the_ninjas_own_side():
    text = "Effect: Move 1 of your Stand-By Ninjas into a Team."
    _, choices = asked(text, A={"village": [obj("idle", ninja())]})
    assert {id for choice in choices if choice.kind == "team" for ids in choice.options for id in ids} == {
        "hotaru",
        "idle",
    }


def test_a_players_discard_pile_is_one_pile():
    piles = {side: {"discard": chakra("FF", side.lower())} for side in "AB"}
    position = after("Effect: Remove all cards in a player's Discard Pile from the game.", **piles)
    assert sorted(size(position, side, "discard") for side in "AB") == [0, 2]
    aimed = exchange(
        jutsu("Target: 2 cards in a player's Discard Pile\nEffect: Remove the target from the game."), **piles
    )
    assert len([play for play in plays(aimed, "j") if play.action == "jutsu"]) == 2


def test_a_team_gets_mental_power_once():
    text = "Effect: All Teams perform Mental Power Battles."
    ally = {"allies": [obj("ally", ninja())]}
    plain, raised = (battle(after(text + more, **ally)) for more in ("", " The user's Team gets +3 Mental Power."))
    assert raised.powers[0] - plain.powers[0] == 3


@pytest.mark.parametrize(("sign", "change"), [("+", 2), ("-", -2)])
def test_a_change_of_team_power_keeps_its_number(sign, change):
    text = f"Effect: The user's Team gets {sign}X Team Power. X = the number of cards in your hand. Draw 2 cards."
    card = jutsu(text)
    position = played(exchange(A={"hand": [obj("j", card), *chakra("FF")]}), use(), answering())
    assert battle(position).powers[0] - battle(exchange()).powers[0] == change


@pytest.mark.parametrize(
    ("text", "result", "hurt"),
    [
        ("", "Outstanding Victory", 2),
        ("The user's Team cannot win an Outstanding Victory.", "Victory", 1),
        ("The opposing Team cannot be Completely Defeated.", "Victory", 1),
        ("The user's Team does not give any Damage during the Showdown.", "Outstanding Victory", 0),
        ("The Battle result of all Teams becomes a Draw.", "Draw", 2),
        ("No Damage is given during the Showdown.", "Outstanding Victory", 0),
    ],
)
def test_text_limits_the_result_of_a_battle(text, result, hurt):
    found = battle(after(f"Effect: The user gets +20/+0. {text}"))
    assert (found.result, len(found.damage)) == (result, hurt)


def test_cards_are_revealed_down_to_the_first_that_fits():
    text = (
        "Effect: Reveal cards from the top of your Deck until you reveal a Ninja card. "
        "Move that card to your hand and discard the rest."
    )
    position = after(text, A={"deck": [*chakra("FF"), obj("found", GORO), *chakra("F", "d")]})
    assert [zone(position, id) for id in ("c1", "c2", "found", "d1")] == ["discard", "discard", "hand", "deck"]


def test_cards_with_different_names_and_a_choice_among_them():
    text = (
        "Effect: Search your Deck for 3 cards with different names. Your opponent chooses 1 of them. "
        "Discard the chosen card."
    )
    position, choices = asked(text, A={"deck": chakra("FFFE")})
    assert (len(list(choices[-1].options)), size(position, "A", "discard")) == (2, 1)


def test_each_player_keeps_the_symbol_that_they_named():
    text = "Effect: Each player names a Symbol. Then, each player discards all their Chakras with the named Symbol."
    named = iter(("fire", "earth"))
    position = after(
        text,
        lambda choice: next(named) if choice.kind == "symbol" else choice.options[0],
        pay="FE",
        B={"chakra": chakra("FE", "b")},
    )
    assert [zone(position, id) for id in ("c1", "c2", "b1", "b2")] == ["discard", "chakra", "chakra", "discard"]


@pytest.mark.parametrize(("side", "area"), [("heads", "hand"), ("tails", "discard")])
def test_a_replacement_under_a_condition_may_leave_the_event_alone(side, area):
    lucky = ninja("When this Ninja would be discarded, flip a coin. If heads, move it to your hand instead.")
    position = after(
        "Target: 1 Ninja\nEffect: Discard the target.", answering(chance=side), ["lucky"], foes=[obj("lucky", lucky)]
    )
    assert zone(position, "lucky") == area


def test_a_description_is_applied_once_for_all_that_is_said_of_it():
    position = after("Effect: Every Ninja opposing the user becomes a Stand-By Ninja and is discarded.")
    assert size(position, "B", "discard") == 2


def test_two_picks_come_from_the_area_that_follows_them():
    text = 'Effect: Move up to 1 of each "Ren" and "Mio" from your Discard Pile to your hand.'
    cards = {"deck": [obj("ren", ninja(name="Ren"))], "discard": [obj("mio", ninja(name="Mio"))]}
    position = after(text, lambda choice: max(choice.options, key=len), A=cards)
    assert [zone(position, id) for id in ("ren", "mio")] == ["deck", "hand"]


def test_an_additional_deployment_may_come_before_the_first():
    hand = [obj("m", mission("Effect: You can deploy 1 additional Ninja during this turn."))]
    hand += [obj(f"n{n}", ninja(name=f"Recruit {n}")) for n in (1, 2, 3)]
    position = played(scene(A={"hand": hand}), {"source": "m", "action": "mission"}, answering())
    for id in ("n1", "n2"):
        position = apply(position, {"source": id, "action": "deploy"})
    assert check(position, {"source": "n3", "action": "deploy"}).status == "illegal"


def test_growth_coins_can_be_worth_more():
    card = ninja("Growth coins on your Ninjas are treated as +3/+3 instead.")
    plain, rich = (scene(A={"village": [obj("n", one, coins={"Growth": 2})]}) for one in (ninja(), card))
    assert power(rich, "n")[0] - power(plain, "n")[0] == 4


@pytest.mark.parametrize(
    ("event", "text"),
    [
        ("your opponent searches their Deck", "Search your Deck for 1 card and discard it."),
        ("your opponent shuffles their Deck", "Shuffle your Deck."),
        ("your opponent heals a Ninja", "Injure the user. Heal the user."),
        ("a Growth coin is placed on a Ninja", "Place 1 Growth coin on the user."),
        ("a Fire Jutsu resolves", "Draw 1 card."),
        ("the effect of a Fire Jutsu is applied", "Draw 1 card."),
    ],
)
def test_a_trigger_waits_for_what_a_player_does(event, text):
    watcher = obj("watcher", ninja(f"When {event}, draw 1 card."))
    assert size(triggered(after(f"Effect: {text}", foes=[watcher])), "B", "hand") == 1


@pytest.mark.parametrize(("cost", "area"), [("Hand", "hand"), ("Jutsu", "chakra")])
def test_a_trigger_waits_for_its_card_to_be_paid(cost, area):
    paid = obj("paid", ninja(f"When this card is used to pay a {cost} cost, win 1 Battle Reward."))
    if area == "hand":
        position = scene(A={"hand": [obj("n", ninja(cost="0/1", name="Recruit")), paid]})
        position = apply(position, {"source": "n", "action": "deploy"})
    else:
        position = apply(exchange(jutsu("Effect: Draw 1 card.", cost="1"), A={"chakra": [paid]}), use())
    assert [play.source for play in plays(position) if play.action == "trigger"] == ["paid"]


def test_a_card_takes_the_place_of_a_battle_reward():
    text = "Effect: Exchange 1 card in your Chakra area with 1 of your opponent's Battle Rewards."
    position = after(text, pay="F", B={"rewards": [obj("prize", GORO, owner="A")]})
    assert (zone(position, "prize"), zone(position, "c1"), size(position, "B", "rewards")) == ("chakra", "rewards", 1)


def test_a_second_condition_does_not_depend_on_the_first():
    card = ninja("[Mission] (0): If you have 9 Ninjas, draw 3 cards. Then, if you have no Chakra, draw 1 card.")
    position = played(scene(A={"village": [obj("n", card)]}), {"source": "n", "action": "activate"}, answering())
    assert size(position, "A", "hand") == 1

"""The toss, opening hands and mulligans."""

from legalplay import agents
from legalplay.model.cards import Card, Face

from ..boards import saved
from .playing import life, size_of

KEEP, MULLIGAN = {"action": "keep"}, {"action": "mulligan"}


def deck(text="", size=20):
    return [Card("magic", "Pebble", (Face("Pebble", "{9}", "Artifact", text),), inline=True)] * size


def new_game(players=2, text="", **options):
    return agents.new_game([deck(text), *[deck()] * (players - 1)], **{"first": "A"} | options)


def hands(node):
    return [size_of(node.position, player, "hand") for player in node.position.players]


def test_the_winner_of_the_toss_says_who_begins():
    node = new_game(first=None)
    other = next(player for player in node.moves if player != node.player)
    assert (node.after(other).kind, node.after(other).player, node.after(other).position.active) == (
        "mulligan",
        other,
        other,
    )


def test_the_game_begins_in_the_first_upkeep_once_all_have_kept():
    node = new_game(first="B").after(KEEP).after(KEEP)
    assert (node.kind, node.player, node.position.turn, node.position.phase) == ("priority", "B", 1, "upkeep")
    assert hands(node) == [7, 7]


def test_all_declare_before_anyone_redraws_and_then_choose_what_goes_to_the_bottom():
    dealt = new_game()
    declared = dealt.after(MULLIGAN)
    assert declared.player == "B"
    assert (
        saved(declared.position).to_dict()["players"]["A"]["hand"] == dealt.position.to_dict()["players"]["A"]["hand"]
    )
    asked = declared.after(KEEP)
    assert (asked.choice.kind, asked.player, asked.moves.count) == ("bottom", "A", 7)
    again = asked.after(asked.moves[3])
    assert (again.kind, again.player, hands(again)) == ("mulligan", "A", [6, 7])
    assert again.position.to_dict()["players"]["A"]["library"][-1]["id"] == asked.moves[3][0]


def test_mulligans_stop_at_an_empty_hand():
    node = new_game().after(MULLIGAN).after(KEEP)
    while node.kind == "choice" or node.moves.count == 2:
        node = node.after(node.moves[0] if node.kind == "choice" else MULLIGAN)
    assert (node.kind, hands(node), size_of(node.position, "A", "library")) == ("mulligan", [0, 7], 20)


def test_the_first_mulligan_is_free_with_three_players():
    node = new_game(3).after(MULLIGAN).after(KEEP).after(KEEP)
    assert (node.kind, hands(node)) == ("mulligan", [7, 7, 7])


def test_a_card_may_begin_the_game_on_the_battlefield():
    node = new_game(text="If this card is in your opening hand, you may begin the game with it on the battlefield.")
    node = node.after(KEEP).after(KEEP)
    for answer in (True, True, *[False] * 5):
        node = node.after(answer)
    assert (node.kind, hands(node), size_of(node.position, "A", "battlefield")) == ("priority", [5, 7], 2)


def test_unread_text_about_the_opening_hand_ends_the_tree():
    assert new_game(text="You may juggle this card from your opening hand.").after(KEEP).after(KEEP).unknown


def test_starting_life_is_a_fact_of_the_position():
    position = saved(new_game(life=30).position)
    assert (life(position, "B"), position.to_dict()["starting_life"]) == (30, 30)
    assert "starting_life" not in new_game().position.to_dict()

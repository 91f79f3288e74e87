"""Text about the result of a battle, its Damage and Team Power."""

import pytest

from tests.games.naruto.scenes import jutsu, obj, size, unread, use
from tests.games.naruto.test_showdown import D, H, I, duel, outcome
from tests.games.naruto.turns import battle, fates, fighter, later, node_at

OURS = "this Ninja's Team"
WON, ROUTED, DRAWN, LOST, CRUSHED = [H, H, I, H], [H, H, D, I], [I, H, I, H], [I, H, H, H], [D, I, H, H]


@pytest.mark.parametrize(
    ("text", "lead", "wanted"),
    [
        (f"When {OURS} draws, the result is considered to be a Victory instead.", 0, WON),
        (f"When {OURS} draws, the result is considered to be a Victory instead.", -1, LOST),
        (f"If {OURS} would be Completely Defeated, it is treated as a Defeat.", -5, LOST),
        (f"When a Battle of {OURS} would result in any Defeat, it becomes a Draw.", -5, DRAWN),
        ("Your Victories are considered to be Outstanding Victories.", 1, ROUTED),
        ("Your Victories are considered to be Outstanding Victories.", -1, LOST),
        ("The opposing Team cannot win an Outstanding Victory.", -5, LOST),
        (f"No matter the Team Power, {OURS} wins a Victory.", -5, WON),
        ("In this Ninja's Battle, the Team with the lower Team Power wins.", -1, WON),
        ("This Ninja cannot receive any Damage as a result of a Draw.", 0, WON),
        ("This Ninja cannot receive any Damage as a result of a Draw.", -1, LOST),
        (f"When {OURS} suffers a Complete Defeat, its Back Ninjas do not receive any Damage.", -5, [D, H, H, H]),
        (f"When {OURS} is Defeated, this Ninja cannot receive any Damage.", -1, [H] * 4),
        (f"When {OURS} wins a Victory, increase the Damage by 1.", 1, [H, H, D, H]),
        (f"When {OURS} wins a Victory, increase the Damage by 1.", 0, DRAWN),
        (f"All Damage that {OURS} gives is negated.", 0, LOST),
        (f"The Damage {OURS} receives in the Showdown is reduced by 1.", -5, LOST),
        ("The Head Ninja of any Team that suffers a Defeat receives 1 more Damage.", 1, [H, H, D, H]),
        (f"Remove every Ninja damaged by {OURS} from the game.", 1, [H, H, "removed", H]),
        (f"When {OURS} wins a Victory, injure every Back Ninja of the losing Team.", 1, [H, H, I, I]),
        ("This Ninja's Team Power is doubled.", 0, ROUTED),
        ("The opposing Team's Team Power is halved (round up).", -3, WON),
        ("The opposing Team's Team Power is halved (round up).", -5, DRAWN),
        ("This Ninja's Team gets +1 Team Power for each Ninja in it.", -2, DRAWN),
        ("The opposing Back Ninjas cannot add their Support to the Team Power.", 0, WON),
        (f"The Support of the opposing Ninjas is added to {OURS} instead.", -2, DRAWN),
        ("This Ninja adds both its Combat and Support to its Team Power.", -1, DRAWN),
        ("This Ninja cannot receive any Damage from Teams with 2 Ninjas.", -1, [H] * 4),
        ("This Ninja cannot be discarded as a result of the Showdown.", -5, [I, I, H, H]),
        ("This Ninja cannot receive more than 1 Damage in the Showdown.", -5, [I, I, H, H]),
        ("Your opponent cannot win an Outstanding Victory.", -5, LOST),
        ("This Ninja's Team wins a Victory even if the result is a Draw.", 0, WON),
        ("The opposing Team's Team Power cannot exceed 6.", -5, DRAWN),
        ("While this Ninja is Battling against a Team with a higher Team Power, its Team gets +2 Team Power.", -1, WON),
        (
            "While this Ninja is Battling against a Team with a higher Team Power, its Team gets +2 Team Power.",
            0,
            DRAWN,
        ),
        ("Your Teams with 2 Ninjas of the same Rank get +1 Team Power.", 0, WON),
        ('Teams that include "Head" and "Rival" get +1 Team Power.', 0, DRAWN),
        ('While this Ninja and "Back" are in the same Team, that Team gets +1 Team Power.', 0, WON),
        (f"When {OURS} gives Damage, it gives 1 additional Damage.", 1, [H, H, D, H]),
        ("During the Showdown, this Ninja receives 1 less Damage.", -5, [I, I, H, H]),
        (f"When {OURS} wins a Victory, the opposing Head Ninja receives 2 Damage instead of 1.", 1, [H, H, D, H]),
        ("Your Teams win a Victory instead of a Draw.", 0, WON),
        (
            f"When {OURS} draws, both Head Ninjas are moved to their owner's hand instead of receiving Damage.",
            0,
            ["hand", H] * 2,
        ),
        ("Ninjas discarded in the Showdown are removed from the game instead.", 5, [H, H, "removed", I]),
        ("Your Teams only need to win by 3 to get an Outstanding Victory.", 3, ROUTED),
        ("Your Teams only need to win by 3 to get an Outstanding Victory.", -3, LOST),
        ("The margin needed for an Outstanding Victory is 6.", -5, LOST),
        (
            'While your Team with only "Genin" Ninjas is Battling, the Team opposing that Team gets -1 Team Power.',
            0,
            WON,
        ),
        (
            'While your Team with only "Jonin" Ninjas is Battling, the Team opposing that Team gets -1 Team Power.',
            0,
            DRAWN,
        ),
        ("This Ninja's Team is considered to be unblocked.", -5, [H] * 4),
    ],
)
def test_text_changes_a_battle(text, lead, wanted):
    assert outcome(duel("5/1", f"{5 - lead}/0", text)) == wanted


def test_some_damage_cannot_be_reduced():
    guard = "When this Ninja would receive Damage due to the Showdown, reduce that Damage by 1."
    assert outcome(duel("4/0", their_text=guard)) == [H] * 4
    assert outcome(duel("4/0", "3/0", f"The Damage dealt by {OURS} cannot be reduced.", guard)) == WON


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        (f"When {OURS} wins any Victory by a margin of 3 or more, draw 1 card.", [0, 0, 0, 1]),
        (f"When {OURS} wins, draw X cards. X = the difference in Team Power.", [0, 0, 2, 3]),
        ("When a Battle ends in a Draw, draw 1 card.", [0, 1, 0, 0]),
        (f"When {OURS} gives Damage, draw 1 card.", [0, 1, 1, 1]),
        ("When this Ninja receives Damage by a Draw, draw 1 card.", [0, 1, 0, 0]),
        (f"When {OURS} wins a Victory in a Mental Power Battle, draw 1 card.", [0] * 4),
    ],
)
def test_a_trigger_knows_how_the_battle_went(text, drawn):
    duels = (duel(f"{3 + lead}/0", text=f"Valid: {text}") for lead in (-1, 0, 2, 3))
    assert [size(later(one), "A", "hand") for one in duels] == drawn


def test_the_last_battle_is_saved_while_it_matters():
    position = duel("5/0", text=f"When {OURS} wins, draw X cards. X = the difference in Team Power.")
    node = node_at(position, turn=9, phase="showdown")
    while "last_battle" not in node.position.to_dict():
        node = node.after(node.moves[0])
    assert node.position.to_dict()["last_battle"]["margin"] == 2
    assert size(later(node.position), "A", "hand") == 2
    assert "last_battle" not in later(position).to_dict()


@pytest.mark.parametrize(
    ("text", "power", "won"),
    [
        (f"When {OURS} wins a Battle Reward, it becomes an Outstanding Battle Reward.", 1, 2),
        ("This Ninja's Team needs 7 or more Team Power to win an Outstanding Battle Reward.", 6, 1),
        ("This Ninja's Team wins 1 additional Battle Reward in the Showdown.", 5, 3),
        (f"When {OURS} wins an Outstanding Battle Reward, you win 3 Battle Rewards instead of 2.", 5, 3),
        (f"When {OURS} wins an Outstanding Battle Reward, you win 3 Battle Rewards instead of 2.", 4, 1),
        (f"When {OURS} wins 2 or more Battle Rewards, it also wins 1 Battle Reward.", 5, 3),
        ("Teams cannot win any Battle Rewards unless their Team Power is 3 or more.", 2, 0),
        ("Teams cannot win any Battle Rewards unless their Team Power is 3 or more.", 3, 1),
        ("This Ninja's Team is considered to be blocked.", 5, 0),
    ],
)
def test_text_changes_what_an_unblocked_team_wins(text, power, won):
    assert size(later(battle([fighter("head", f"{power}/0", text)]), turn=9, phase="end"), "A", "rewards") == won


def test_a_team_can_lose_to_blockers_that_are_not_there():
    text = "This Ninja's Team is treated as blocked by a Team with 4 Team Power."
    assert later(battle([fighter("head", "3/0", text)])).describe("head")["injured"]


def test_what_follows_a_rule_about_damage_needs_the_same_result():
    card = jutsu("Effect: If the user's Team wins a Victory this turn, negate the Damage it gives. Then, draw 1 card.")
    assert not unread(card)
    for power, drawn in (("4/0", 1), ("2/0", 0)):
        position = battle([fighter("head", power)], [fighter("rival")], A={"hand": [obj("j", card)]})
        after = later(position, use(user="head"))
        assert (size(after, "A", "hand"), after.describe("rival")["injured"]) == (drawn, False)


def test_two_texts_that_undo_each_other_leave_the_result_unknown():
    ours, theirs = "Your Victories become Outstanding Victories.", "This Ninja cannot be Completely Defeated."
    assert "differently" in node_at(duel("4/0", "3/0", ours, theirs)).unknown


@pytest.mark.parametrize(
    ("event", "gain", "lead", "taken", "declined"),
    [
        ("wins a Victory", "it becomes an Outstanding Victory", 1, ROUTED, WON),
        ("is Defeated", "the result becomes a Draw", -1, DRAWN, LOST),
        ("is Defeated", "the result becomes a Draw", 1, WON, WON),
        ("is Completely Defeated", "negate the Damage to the Back Ninjas of that Team", -5, [D, H, H, H], CRUSHED),
        ("draws", "this Ninja does not receive any Damage", 0, WON, DRAWN),
        ("draws", "negate the Damage", 0, WON, DRAWN),
    ],
)
def test_a_player_may_act_between_a_result_and_its_damage(event, gain, lead, taken, declined):
    position = duel("5/1", f"{5 - lead}/0", f"When {OURS} {event}, you can draw 1 card. In that case, {gain}.")
    after = [later(position, optional=answer) for answer in (True, False)]
    assert [fates(one, "head", "back", "rival", "second") for one in after] == [taken, declined]
    assert [size(one, "A", "hand") for one in after] == [taken != declined, 0]


def test_the_blocker_may_amend_its_own_result():
    text = f"When {OURS} is Defeated, you can draw 1 card. In that case, it is considered to be a Victory."
    assert outcome(duel("4/0", their_text=text)) == LOST

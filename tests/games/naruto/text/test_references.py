"""What one part of a text means by another: follow-ups, pronouns, chosen words and what happened earlier."""

from legalplay import apply, check, plays
from tests.games.naruto.scenes import (
    GORO,
    HOTARU,
    activate,
    after,
    answering,
    card,
    chakra,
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
    use,
)
from tests.games.naruto.turns import attack, battle, block, fates, fighter, later, villages
from tests.stories import played, zone


def deployed(text, chooser=None, A=None, B=None):
    position = scene({"hand": [obj("n", ninja(text))]} | (A or {}), B)
    return triggered(apply(position, {"source": "n", "action": "deploy"}), chooser)


def test_a_follow_up_is_skipped_with_the_instruction_that_was_declined():
    text = "Effect: You can reveal the top card of your Deck. If it is not a Fire card, draw 2 cards."
    assert size(after(text), "A", "hand") == 2
    assert size(after(text, answering(optional=False)), "A", "hand") == 0


def test_an_independent_sentence_is_carried_out_all_the_same():
    text = "Effect: You can reveal the top card of your Deck. Draw 2 cards."
    assert size(after(text, answering(optional=False)), "A", "hand") == 2


def test_additionally_goes_on_from_in_that_case():
    text = "Effect: You can injure the user. In that case, draw 1 card. Additionally, you win 1 Battle Reward."
    assert [size(after(text, answering(optional=answer)), "A", "rewards") for answer in (True, False)] == [1, 0]


def test_in_that_case_looks_past_a_shuffle():
    text = (
        "Effect: Search your Deck for 1 Ninja card and discard it. Then, shuffle your Deck. In that case, draw 1 card."
    )
    assert size(after(text), "A", "hand") == 0


def test_a_drawn_card_was_not_moved_this_way():
    text = (
        "Effect: Move the top card of your Deck to your Chakra area and draw 2 cards. "
        "The user gets +1/+0 for each card moved this way."
    )
    assert power(after(text), "hotaru")[0] == power(exchange(), "hotaru")[0] + 1


def test_another_ninja_is_other_than_the_last_one_named():
    watcher = obj("n", ninja("When a Ninja is injured, place a Growth coin on another Ninja."))
    asked = []
    position = after("Target: 1 Ninja\nEffect: Injure the target.", targets=["goro"], allies=[watcher])
    triggered(position, lambda choice: asked.extend(choice.options) or choice.options[0])
    assert {id for (id,) in asked} == {"hotaru", "minoru", "n"}


def test_on_a_jutsu_another_ninja_is_other_than_the_user():
    text = "Effect: If you have another Ninja, draw 1 card."
    assert [size(after(text, allies=allies), "A", "hand") for allies in ((), [obj("mate", GORO)])] == [0, 1]


def test_this_ninja_and_they_are_the_user_of_a_jutsu():
    assert injured(after("Effect: Injure this Ninja."), "hotaru")
    position = after("Effect: If the user is healthy, they get +4/+0 during this turn.")
    assert power(position, "hotaru")[0] == power(exchange(), "hotaru")[0] + 4


def test_a_gained_attribute_is_an_attribute():
    now = after('Effect: The user gains "Genjutsu" and "Clone Status" during this turn.').describe("hotaru")
    assert "genjutsu" in now["attributes"]
    assert "genjutsu" not in now["characteristics"]
    assert "clone status" in now["characteristics"]


def test_a_jutsu_that_spares_some_ninjas_gives_them_no_damage():
    text = (
        "Effect: Give 1 Damage to every Ninja opposing the user. "
        'It cannot give any Damage to Ninjas named "Millstone Goro".'
    )
    position = after(text)
    assert (injured(position, "minoru"), injured(position, "goro")) == (True, False)


def test_a_platoon_finds_a_member_whose_family_name_it_puts_first():
    pair = card(
        "Millstone Goro & Nobody", "Ninja", "", "0/0", "Fire", healthy="3/2", injured="1/1", characteristics="Platoon"
    )
    position = scene({"hand": [obj("pair", pair)], "village": [obj("goro", GORO)]})
    assert check(position, {"source": "pair", "action": "deploy", "alternative": "platoon"}).status == "legal"


def test_the_target_of_an_expert_line_is_declared_only_by_an_expert():
    bonus = jutsu("Effect: Draw 1 card.\nExpert [Goro Millstone]: Injure target opposing Ninja.")
    position = exchange(bonus, allies=[obj("expert", GORO)])
    found = {(play.user, play.targets) for play in plays(position, "j")}
    assert found == {("hotaru", ((),)), ("expert", (("goro",),)), ("expert", (("minoru",),))}
    assert size(played(position, use([])), "A", "hand") == 1
    assert injured(played(position, use("goro", user="expert")), "goro")


def test_text_given_to_jutsus_adds_to_their_effect():
    watcher = obj("n", ninja('Your Jutsu cards get the following additional text: "Injure the user."'))
    assert injured(after("Effect: Draw 1 card.", allies=[watcher]), "hotaru")


def test_a_lasting_effect_keeps_the_ninja_that_its_trigger_was_about():
    watcher = fighter("watcher", text="When a Ninja is sent out to Attack, discard it at the end of the turn.")
    assert fates(later(villages([fighter("a")], [watcher]), attack("a")), "a", "watcher") == ["discard", "healthy"]


def test_one_of_the_cards_in_a_hand_is_no_card_named_earlier():
    text = "Effect: Reveal the top card of your Deck. Then, discard 1 of the cards in your hand."
    position = played(exchange(A={"hand": [obj("j", jutsu(text)), obj("spare", GORO)]}), use())
    assert zone(position, "spare") == "discard"


def test_a_chosen_word_is_remembered_by_the_card_that_asked():
    text = "When this Ninja is put in play, name a Combat Attribute.\nThis Ninja gets the named Combat Attribute."
    assert "ice" in deployed(text, answering(attribute="ice")).describe("n")["attributes"]


def test_a_selected_ninja_is_remembered_by_the_card_that_asked():
    text = "When this Ninja is put in play, select 1 of your opponent's Ninjas.\nThe selected Ninja gets -1/-1."
    assert power(deployed(text, B={"village": [fighter("foe")]}), "foe") == (2, 1)


def test_what_happened_earlier_in_the_turn():
    text = "Effect: Discard every Ninja that received Damage during this turn."
    hand = [
        obj("j", jutsu("Target: 1 Ninja\nEffect: Give 1 Damage to the target.")),
        obj("k", jutsu(text, name="Second")),
    ]
    position = played(played(exchange(A={"hand": hand}), use("goro")), use(source="k"))
    assert (zone(position, "goro"), zone(position, "minoru")) == ("discard", "battlefield")


def test_a_limit_on_coins_counts_only_those_of_its_own_effect():
    text = (
        "[Mission] (0): Place 2 Growth coins on this Ninja. The maximum number of Growth coins due to this effect is 3."
    )
    position = scene({"village": [obj("n", ninja(text), coins={"Growth": 1})]})
    for _ in range(3):
        position = played(position, activate("n")).update("n", used={})
    assert position.describe("n")["coins"] == {"Growth": 4}


def test_the_blocker_organizes_when_text_says_so():
    text = "At the beginning of the Battle Phase of your opponent's turn, you can organize your Teams."
    position = later(villages([], [fighter("planner", text=text), fighter("second")]), teammate="second")
    assert position.describe("planner")["team"] == position.describe("second")["team"]


def test_a_skipped_battle_phase_has_no_attack():
    lull = fighter("lull", text="Your opponent skips their Battle Phase.")
    assert size(later(villages([fighter("a")], [lull]), attack("a")), "A", "rewards") == 0


def test_during_your_turn_covers_every_phase():
    text = "When this Ninja wins a Battle Reward during your turn, draw 1 card."
    assert size(later(battle([fighter("a", text=text)])), "A", "hand") == 1


def test_a_team_may_draw_in_place_of_its_battle_rewards():
    text = "If this Ninja's Team would win 1 or more Battle Rewards, you can draw that many cards instead."
    position = later(battle([fighter("a", "6/0", text)]))
    assert (size(position, "A", "hand"), size(position, "A", "rewards")) == (2, 0)


def test_a_replacement_is_not_offered_to_one_who_cannot_pay():
    text = (
        "When this Ninja would be discarded, you can discard 1 of your Chakras. "
        "In that case, move it to your hand instead."
    )
    for letters, fate in (("F", "hand"), ("", "discard")):
        position = after(
            "Target: 1 Ninja\nEffect: Discard the target.",
            targets=["n"],
            foes=[obj("n", ninja(text))],
            B={"chakra": chakra(letters, "b")},
        )
        assert zone(position, "n") == fate


def test_players_may_be_kept_from_drawing_or_searching_by_effects():
    warden = obj(
        "n", ninja("Your opponent cannot draw any cards by their effects.\nYour opponent cannot search their Deck.")
    )
    assert (
        size(
            after("Effect: Draw 1 card. Search your Deck for 1 card and move it to your hand.", foes=[warden]),
            "A",
            "hand",
        )
        == 0
    )


def test_text_that_allows_only_deploying_bars_effects():
    warden = obj("n", ninja("Players cannot put Ninjas in play except by deploying them."))
    call = mission("Effect: Put 1 Ninja card from your Discard Pile in play.")
    position = scene(
        {"hand": [obj("m", call), obj("held", HOTARU)], "discard": [obj("goro", GORO)]}, {"village": [warden]}
    )
    assert check(position, {"source": "held", "action": "deploy"}).status == "legal"
    assert zone(played(position, {"source": "m", "action": "mission"}), "goro") == "discard"


def test_a_surcharge_on_using_a_jutsu_is_part_of_its_cost():
    user = obj("n", ninja("When this Ninja becomes the user of a Jutsu card, you must pay 1 additional Chakra."))
    position = exchange(jutsu("Effect: Draw 1 card."), allies=[user])
    assert [play.user for play in plays(position, "j")] == ["hotaru"]


def test_a_change_to_the_entrance_cost_of_your_ninjas_reaches_the_hand():
    position = scene(
        {
            "village": [obj("n", ninja("Your Ninjas get -1 Entrance cost."))],
            "hand": [obj("big", ninja(cost="6/0", name="Big"))],
        }
    )
    assert check(position, {"source": "big", "action": "deploy"}).status == "legal"


def test_a_standing_rule_after_a_trigger_is_no_part_of_it():
    card = mission("Permanent\nEffect: When this Mission card's effect is applied, draw 1 card. Your Ninjas get +1/+1.")
    assert power(scene({"village": [obj("m", card), fighter("a")]}), "a") == (4, 3)


def test_damage_that_injures_fires_a_trigger_for_either_once():
    watcher = obj("n", ninja("Valid: When this Ninja receives any Damage or is injured, draw 1 card."))
    position = after("Target: 1 Ninja\nEffect: Give 1 Damage to the target.", targets=["n"], allies=[watcher])
    assert len(position.to_dict()["waiting"]) == 1


def test_the_ninjas_that_battled_one_are_remembered_after_the_battle():
    text = "Valid: At the end of the turn, discard every Ninja that Battled against this Ninja."
    position = villages([fighter("a", "4/0"), fighter("idle")], [fighter("b", text=text)])
    assert fates(later(position, attack("a"), block(b="a")), "a", "idle") == ["discard", "healthy"]


def test_a_player_remembers_that_a_ninja_of_theirs_was_discarded():
    text = "At the end of the turn, if 1 or more of your Ninjas were discarded due to the Showdown, draw 1 card."
    position = battle([fighter("a", "0/0")], [fighter("b", "9/0")], A={"village": [fighter("mourner", text=text)]})
    assert size(later(position), "A", "hand") == 1


def test_a_turn_marker_that_cannot_move_stays_at_the_end_of_the_turn():
    position = villages([], [fighter("n", text="Your opponent cannot move their Turn Marker.")])
    assert later(position).describe("A")["turn_marker"] == 5


def test_a_platoon_knows_whose_place_it_took():
    text = 'If this Ninja is put in play by sending your in-play "Goro Millstone" to your Chakra area, draw 2 cards.'
    keys = {"healthy": "3/2", "injured": "1/1", "characteristics": "Platoon"}
    pair = obj("pair", card("Goro Millstone & Hotaru Ashgrove", "Ninja", text, "0/0", "Fire", **keys))
    for member, fires in ((GORO, True), (HOTARU, False)):
        position = apply(
            scene({"hand": [pair], "village": [member]}),
            {"source": "pair", "action": "deploy", "alternative": "platoon"},
        )
        assert bool(position.to_dict().get("waiting")) == fires

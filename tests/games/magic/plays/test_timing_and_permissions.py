import pytest

import legalplay
from tests.games.magic.boards import NO_CARDS, card, creature, enchantment
from tests.games.magic.declaring import artifact, game, instant, lands, listed, message, sorcery
from tests.stories import codes, count, played, reloaded, steps, zone

ON_THE_STACK = [instant("spark", controller="B")]


@pytest.mark.parametrize(
    ("moment", "cause"),
    [
        ({"phase": "upkeep"}, "upkeep"),
        ({"active": "B", "priority": "A"}, "B's turn"),
        ({"stack": ON_THE_STACK}, "Spark"),
    ],
)
def test_a_sorcery_waits_for_its_moment_and_says_why(moment, cause):
    now = game("R", hand=[sorcery("slow"), instant("quick"), creature("ambusher", "Flash", cost="{R}")], **moment)
    assert (count(now, "slow"), count(now, "quick"), count(now, "ambusher")) == (0, 1, 1)
    assert codes(now, {"source": "slow"}) == ["source.timing"]
    assert cause in message(now, {"source": "slow"})


def test_only_the_steps_that_fail_are_reported():
    assert steps(game("", hand=[sorcery("slow")], phase="end"), {"source": "slow"}) == {"source", "cost"}
    assert codes(game("R", B={"hand": [instant("theirs")]}), {"source": "theirs"}) == ["source.zone"]


@pytest.mark.parametrize(
    "text", ["You may cast creature spells as though they had flash.", "Creature spells you cast have flash."]
)
def test_another_permanent_lends_flash_only_to_what_it_names(text):
    now = game("RG", [enchantment("dusk", text)], hand=[sorcery("slow"), creature("badger")], phase="end")
    assert (count(now, "slow"), count(now, "badger")) == (0, 1)


def test_flash_that_has_a_price_costs_more_only_when_it_is_needed():
    hand = [sorcery("rush", "You may cast ~ as though it had flash if you pay {2} more to cast it.\nYou gain 1 life.")]
    assert count(game("R", hand=hand)) == 1
    assert count(game("RR", hand=hand, phase="end")) == 0
    assert count(game("RRR", hand=hand, phase="end")) == 1


@pytest.mark.parametrize(
    ("limit", "phases"),
    [
        ("during combat before blockers are declared", ["begin_combat", "declare_attackers"]),
        ("during your turn, before attackers are declared", ["upkeep", "main1", "begin_combat"]),
        ("after combat", ["main2"]),
        ("during an opponent's upkeep", []),
    ],
)
def test_windows_of_a_turn(limit, phases):
    hand = [instant("trick", f"Cast this spell only {limit}.\nYou gain 1 life.")]
    tried = ["upkeep", "main1", "begin_combat", "declare_attackers", "declare_blockers", "main2"]
    assert [phase for phase in tried if count(game("R", hand=hand, phase=phase))] == phases


def test_one_land_a_turn_and_one_more_for_each_permission():
    hand = lands("GGG", "new")
    after = legalplay.apply(game(hand=hand), {"source": "new1"})
    assert zone(after, "new1") == "battlefield"
    assert codes(after, {"source": "new2"}) == ["source.land_limit"]
    more = [enchantment("sprawl", "You may play an additional land on each of your turns.")]
    assert [count(game("", more, hand=hand, lands_played=n)) for n in (1, 2)] == [3, 0]
    assert count(game("", theirs=more, hand=hand, lands_played=1)) == 0


def test_a_new_creature_cannot_tap_without_haste():
    mine = [
        creature("new", "{T}: You gain 1 life.", summoning_sick=True),
        creature("hasty", "Haste\n{T}: You gain 1 life.", summoning_sick=True),
        artifact("relic", "{T}: You gain 1 life.", summoning_sick=True),
    ]
    assert listed(game("", mine), None, "source") == ["hasty", "relic"]
    assert "source.summoning_sick" in codes(game("", mine), {"source": "new", "action": "activate"})


def test_a_planeswalker_uses_one_loyalty_ability_a_turn():
    walker = card("sage", "Planeswalker", "+1: You gain 1 life.\n-3: You gain 5 life.", counters={"loyalty": 2})
    start = game("", [walker])
    assert listed(start, "sage", "ability") == [1]
    assert steps(start, {"source": "sage", "ability": 2}) == {"cost"}
    after = reloaded(played(start, {"source": "sage", "ability": 1}), NO_CARDS)
    assert codes(after, {"source": "sage", "ability": 2}) == ["source.use_limit"]
    assert count(after.move("sage", "hand").move("sage", "battlefield").update("sage", counters={"loyalty": 3})) == 2


@pytest.mark.parametrize(
    ("text", "uses"),
    [
        ("{0}: You gain 1 life. Activate only once each turn.", 1),
        ("{0}: You gain 1 life. Activate no more than twice each turn.", 2),
        ("Exhaust — {0}: You gain 1 life.", 1),
        ("Boast — {0}: You gain 1 life.", 0),
        ("{0}: You gain 1 life. Activate only if you have 22 or less life.", 3),
    ],
)
def test_limits_of_use(text, uses):
    now = game("", [creature("monk", text)])
    for _ in range(uses):
        now = played(now, {"source": "monk"})
    assert count(now) == 0


def test_any_player_may_activate_only_what_says_so():
    idol = artifact("idol", "{0}: You gain 1 life.\n{0}: You gain 2 life. Any player may activate this ability.")
    start = game("", theirs=[idol])
    assert listed(start, None, "ability") == [2]
    assert played(start, {"source": "idol", "ability": 2}).describe("A")["life"] == 22


def test_split_second_stops_spells_and_abilities_but_not_special_actions():
    hidden = creature("hidden", "Morph {R}", face_down=True)
    mine = [artifact("relic", "{0}: You gain 1 life."), hidden]
    now = game(
        "R", mine, hand=[instant("quick")], stack=[instant("snap", "Split second\nYou gain 1 life.", controller="B")]
    )
    assert listed(now, None, "action") == ["special"]
    assert codes(now, {"source": "quick"}) == ["source.split_second"]


def test_a_prohibition_on_mana_value_is_asked_for_each_x():
    law = enchantment("law", "Your opponents can't cast spells with mana value 2 or less.")
    now = game("RRRR", theirs=[law], hand=[sorcery("surge", "You gain X life.", "{X}{R}")])
    assert listed(now, "surge", "x") == [2, 3]
    assert "Law" in message(now, {"source": "surge", "x": 0})


def test_a_limit_on_spells_counts_those_already_cast():
    law = enchantment("law", "Each player can't cast more than one spell each turn.")
    start = game("RR", [law], hand=[instant("one"), instant("two")])
    assert count(start) == 2
    assert codes(legalplay.apply(start, {"source": "one"}), {"source": "two"}) == ["source.prohibited"]


@pytest.mark.parametrize(("rider", "castable"), [("", 0), (" unless they're mana abilities", 1)])
def test_a_ban_on_abilities_reaches_mana_abilities_unless_it_spares_them(rider, castable):
    law = enchantment("law", f"Activated abilities of artifacts can't be activated{rider}.")
    now = game("", [artifact("stone", "{T}: Add {R}.\n{0}: You gain 1 life.")], [law], hand=[instant("quick")])
    assert (count(now, "stone"), count(now, "quick")) == (0, castable)


def test_permissions_reach_the_graveyard_and_only_the_top_of_the_library():
    text = "You may play lands from your graveyard.\nYou may cast creature spells from the top of your library."
    zones = {"graveyard": [*lands("G", "old"), creature("dead")], "library": [creature("top"), creature("next")]}
    now = game("G", [enchantment("oracle", text)], B={"graveyard": lands("G", "theirs")}, **zones)
    assert listed(now, None, "source") == ["old1", "top"]
    assert count(game("G", **zones)) == 0


def test_a_permission_for_once_a_turn_is_used_up():
    crypt = enchantment("crypt", "Once during each of your turns, you may cast a creature spell from your graveyard.")
    start = game("GG", [crypt], graveyard=[creature("one"), creature("two")])
    assert count(start) == 2
    assert count(played(start, {"source": "one"})) == 0


def test_a_commander_costs_two_more_each_time():
    start = game("GGG", command=[creature("chief")])
    again = played(start, {"source": "chief"}).move("chief", "command")
    assert "{2}{G}" in message(again, {"source": "chief"})


def test_an_exiled_card_may_be_played_this_turn():
    glimpse = sorcery("glimpse", "Exile the top card of your library. You may play it this turn.")
    after = played(game("RG", hand=[glimpse], library=[creature("top"), creature("next")]), {"source": "glimpse"})
    assert listed(reloaded(after, NO_CARDS), None, "source") == ["top"]


def test_a_ban_for_the_turn_binds_only_its_target():
    hush = instant("hush", "Target player can't cast spells this turn.")
    start = game("RR", hand=[hush, instant("mine")], theirs=lands("R", "b"), B={"hand": [instant("theirs")]})
    after = reloaded(played(start, {"source": "hush", "targets": [["B"]]}), NO_CARDS)
    assert (count(after), count(after.with_priority("B"))) == (1, 0)


def test_a_spell_is_cast_during_a_resolution_whatever_its_timing():
    gift = instant("boon", "You may cast a creature spell from your hand without paying its mana cost.")
    start = game("R", hand=[gift, creature("giant", cost="{6}{G}")], phase="end")
    assert zone(played(start, {"source": "boon"}), "giant") == "stack"
    assert zone(played(start, {"source": "boon"}, lambda choice: None), "giant") == "hand"


def test_unread_text_makes_unknown_only_what_it_could_change():
    ban = enchantment("ban", "Players can't cast spells under a gibbous moon.")
    assert "quick" in legalplay.plays(game("R", theirs=[ban], hand=[instant("quick")])).unknown
    assert count(game("R", theirs=[ban], hand=[sorcery("slow")], phase="end"), "slow") == 0
    odd = sorcery("odd", "This spell costs {1} less to cast for each moon in the sky.\nYou gain 1 life.", "{5}")
    assert list(legalplay.plays(game("R", hand=[odd, instant("quick")])).unknown) == ["odd"]


@pytest.mark.parametrize(
    "text",
    [
        "Players can cast spells only during their own turns.",
        "Each opponent can cast spells only any time they could cast a sorcery.",
        "Each spell costs {3} more to cast except during its controller's turn.",
    ],
)
def test_rules_that_keep_players_to_their_own_turn(text):
    keys = {"theirs": [enchantment("law", text)], "hand": [instant("quick")], "priority": "A"}
    assert [count(game("R", active=active, **keys)) for active in "AB"] == [1, 0]


def test_that_player_is_the_one_who_casts():
    text = "Each opponent can't cast spells with mana value greater than the number of creatures that player controls."
    hand = [instant("small"), instant("large", cost="{1}{R}")]
    now = game("RR", [creature("one")], [creature("judge", text), creature("clerk")], hand=hand)
    assert listed(now, None, "source") == ["small"]


@pytest.mark.parametrize(
    "leave",
    [
        "You may cast target sorcery card from your graveyard without paying its mana cost.",
        "You may cast target sorcery card from your graveyard this turn.",
    ],
)
def test_a_borrowed_spell_may_be_bound_for_exile(leave):
    recall = instant("recall", f"{leave} If that spell would be put into your graveyard, exile it instead.")
    now = played(game("RR", hand=[recall], graveyard=[sorcery("old")]), {"source": "recall", "targets": [["old"]]})
    now = legalplay.apply(now, {"source": "old"}) if zone(now, "old") == "graveyard" else now
    assert zone(legalplay.resolve(reloaded(now, NO_CARDS)).position, "old") == "exile"


def test_a_stolen_card_may_be_paid_for_with_any_mana():
    text = (
        "Exile the top card of target opponent's library. You may cast that card for as long as it remains exiled, "
        "and you may spend mana as though it were mana of any color to cast that spell."
    )
    start = game("RR", hand=[sorcery("heist", text)], B={"library": [creature("prize")]})
    after = played(played(start, {"source": "heist", "targets": [["B"]]}), {"source": "prize"})
    assert after.describe("prize")["controller"] == "A"


def test_an_effect_may_let_another_player_cast_a_card():
    text = (
        "Exile target creature. "
        "For as long as that card remains exiled, its owner may cast it without paying its mana cost."
    )
    after = played(
        game("R", theirs=[creature("badger", "Flash")], hand=[instant("gust", text)]), "cast gust -> [badger]"
    )
    assert (count(after, "badger"), count(after.with_priority("B"), "badger")) == (0, 1)


def test_leave_to_play_the_cards_exiled_this_way_covers_no_others():
    text = "Exile the top card of your library. Until end of turn, you may play cards exiled this way."
    now = game("RR", hand=[instant("dig", text)], library=[instant("found")], exile=[instant("lost")])
    after = played(now, "cast dig")
    assert (count(after, "found"), count(after, "lost")) == (1, 0)

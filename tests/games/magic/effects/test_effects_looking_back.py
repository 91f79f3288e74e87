"""Instructions that depend on earlier ones, on choices and chance, or on the source's other abilities."""

import pytest

import legalplay
from tests.games.magic.happening_cards import Table, played_out, waiting
from tests.games.magic.happening_cards import life as life_of
from tests.games.magic.resolving_stories import after, asked, cast, ids, life, resolved, table
from tests.stories import played, reloaded, zone

HERD = {"battlefield": ["Cub", "Ox", "Relic"]}
MINE = {"hand": ["Field"], "library": ["Cub", "Ox", "Field", "Relic"], "counters": {"energy": 3}}
TABLE = "Roll a d6.\n1—2 | You gain 1 life.\n3—5 | You gain 2 life. Each opponent loses 2 life.\n6+ | You lose 9 life."
BALLOT = "Starting with you, each player votes for feast or famine. "
FEAST = (
    BALLOT
    + "If feast gets more votes, you gain 5 life. If famine gets more votes or the vote is tied, you lose 1 life."
)
BOUNCE = "Return all creatures to their owners' hands. "
PEEK = "Look at the top card of your library. You may put it into your hand. "


@pytest.mark.parametrize(
    ("text", "answers", "totals"),
    [
        (TABLE, [2], [21, 20]),
        (TABLE, [3], [22, 18]),
        (TABLE, [6], [11, 20]),
        ("Roll two d6 and ignore the lower roll. You gain life equal to the result.", [5, 2], [25, 20]),
        (FEAST, ["feast", "feast"], [25, 20]),
        (FEAST, ["feast", "famine"], [19, 20]),
        (BALLOT + "You gain 3 life for each famine vote.", ["famine", "famine"], [26, 20]),
        ("Each opponent loses 2 life. Repeat this process two more times.", [], [20, 14]),
        ("You lose 1 life. You may repeat this process any number of times.", [True, True, False], [17, 20]),
        ("Mill a card. You gain 1 life. If a creature card was milled this way, repeat this process.", [], [23, 20]),
        ("Discard a card. If you discarded a land card this way, you gain 4 life.", [], [24, 20]),
        ("Discard a card. If you discarded a creature card this way, you gain 4 life.", [], [20, 20]),
        ("Mill a card. If you milled a Bear card this way, you gain life equal to that card's power.", [], [22, 20]),
        ("Destroy all permanents. You gain 1 life for each creature that died this way.", [], [22, 20]),
        (BOUNCE + "You gain 1 life for each card returned to your hand this way.", [], [20, 20]),
        (PEEK + "If you didn't put a card into your hand this way, you gain 7 life.", [False], [27, 20]),
        (PEEK + "If you didn't put a card into your hand this way, you gain 7 life.", [True], [20, 20]),
        ("Draw two cards, then exile one of them. Gain 1 life for each Ox card in exile.", [("ox",)], [21, 20]),
        ("If you control an Ox, destroy all lands. You gain 1 life for each land destroyed this way.", [], [20, 20]),
        ("You may remove a counter from a creature. If you do, you gain 1 life.", [], [20, 20]),
        ("Draw a card and reveal it. If it's a Bear card, you gain 6 life.", [], [26, 20]),
        ("If you have fewer than five cards in hand, you gain life equal to the difference.", [], [24, 20]),
        ("You may pay any amount of {E}. You gain 2 life for each {E} paid this way.", [True, 2], [24, 20]),
        ("You may pay any amount of {E}. You gain 2 life for each {E} paid this way.", [False], [20, 20]),
        ("Each player loses a third of their life. Round up each time.", [], [13, 13]),
        ("Each opponent may sacrifice an Ox. For each opponent who does, you gain 3 life.", [True], [23, 20]),
        ("Unless an opponent sacrifices an artifact, you gain 3 life.", [False], [23, 20]),
        ("~ deals 2 damage to you. If it's your turn, it deals twice that much damage instead.", [], [16, 20]),
    ],
)  # fmt: skip
def test_later_text_reads_how_earlier_text_turned_out(text, answers, totals):
    assert life(after(text, "cast trick", *answers, A=MINE, B=HERD)) == totals


@pytest.mark.parametrize(
    ("text", "answers", "left"),
    [
        ("Choose a card name. Destroy all permanents with that name.", ["Ox"], ["cub", "relic"]),
        ("Choose artifact or creature. Destroy all permanents of that type.", ["creature"], ["relic"]),
        ("Destroy all permanents of the color of your choice.", ["G"], ["ox", "relic"]),
        ("Destroy all permanents except for Bears.", [], ["cub"]),
        ("Destroy all artifacts or all creatures.", [1], ["cub", "ox"]),
        ("Choose a creature. Destroy each creature not chosen this way.", [("ox",)], ["ox", "relic"]),
        ("Each opponent sacrifices half the permanents they control, rounded down.", [("ox",)], ["cub", "relic"]),
        (
            "Each player chooses from among the permanents they control an artifact, a creature, and a land,"
            " then sacrifices the rest.",
            [("ox",)],
            ["ox", "relic"],
        ),
        (
            "If you control a Bear, choose a color. Creatures gain protection from the chosen color until end of turn.",
            [],
            ["cub", "ox", "relic"],
        ),
    ],
)
def test_choices_that_later_words_depend_on(text, answers, left):
    assert ids(after(text, "cast trick", *answers, B=HERD), "B", "battlefield") == left


@pytest.mark.parametrize(
    "text",
    [
        "Destroy all creatures of that type.",
        "You gain life equal to the difference.",
        "Each player loses half their life.",
        "If feast gets more votes, you gain 5 life.",
        "Choose a Bear, then roll a d4.\n1 | Create a Food token.\n2+ | Its controller loses 1 life.",
    ],
)
def test_words_that_lack_their_meaning_are_unknown(text):
    assert cast(table(text, B=HERD)).outcome == "unknown"


def test_votes_begin_with_the_controller():
    assert asked(cast(table(FEAST, active="B", priority="A"))) == [("A", "vote"), ("B", "vote")]


def test_another_is_other_than_what_was_sacrificed():
    text = "Sacrifice a Bear. If you sacrificed a creature this way, return another creature card from your graveyard"
    end = after(text + " to your hand.", A={"battlefield": ["Cub"], "graveyard": ["Ox"]})
    assert ids(end, "A", "hand") == ["ox"]


def test_each_player_puts_their_own_cards_onto_the_battlefield():
    text = "Exile all creatures. Each player puts the exiled cards onto the battlefield."
    end = after(text, A={"battlefield": ["Cub"]}, B={"battlefield": ["Ox"]})
    assert [ids(end, name, "battlefield") for name in "AB"] == [["cub"], ["ox"]]


@pytest.mark.parametrize("token", [False, True])
def test_what_paid_the_cost_is_looked_up_as_it_was(token):
    text = "Sacrifice a creature: You gain X life, where X is the total power of the creatures sacrificed this way."
    grown = {"battlefield": [{"card": "Cub", "counters": {"+1/+1": 3}, "token": token}]}
    end = after(text, "activate trick", type="Artifact", zone="battlefield", A=grown)
    assert (life(end), ids(end, "A", "exile")) == ([25, 20], [])


def test_instead_finds_the_group_of_the_sentence_that_it_replaces():
    text = "Bears get +1/+1 until end of turn. If it's your turn, those creatures get +5/+5 until end of turn instead."
    assert after(text, B=HERD).describe("cub")["power"] == 7


def test_a_kicked_spell_deals_its_own_damage():
    text = "Kicker {0}\nTap target creature. If this spell was kicked, it deals 2 damage to each opponent."
    resolution = cast(table(text, B=HERD), {"source": "trick", "additional": {"kicker": 1}, "targets": [["ox"]]})
    assert "damage by Trick" in " ".join(map(str, resolution.events))


def test_one_of_them_is_one_of_the_targets():
    text = "Tap two target creatures. Put a stun counter on one of them."
    end = after(text, "cast trick -> [cub, ox]", ("ox",), B=HERD)
    assert [dict(end.describe(id)["counters"]) for id in ("cub", "ox")] == [{}, {"stun": 1}]


def test_counters_on_entering_use_the_choice_made_on_entering():
    text = "As ~ enters, choose a creature type.\n"
    text += "~ enters with a charge counter on it for each creature of the chosen type."
    assert after(text, "cast trick", "bear", type="Artifact", B=HERD).describe("trick")["counters"] == {"charge": 1}


@pytest.mark.parametrize(
    "text",
    [
        "Flip a coin at the beginning of the next end step. If you win the flip, you gain 3 life.",
        "If you control an Ox, tap all creatures. They get -9/-9 until end of turn.",
    ],
)
def test_a_sentence_stays_under_the_delay_or_condition_that_it_continues(text):
    end = after(text, B=HERD)
    assert (life(end), ids(end, "B", "graveyard")) == ([20, 20], [])


def test_a_chosen_target_is_the_chosen_player():
    assert life(after("Choose target opponent. The chosen player loses 2 life.", "cast trick -> [B]")) == [20, 18]


def test_that_much_is_the_counters_that_the_cost_removed():
    text = "Remove all oil counters from ~: You gain that much life."
    start = table(text, type="Artifact", zone="battlefield").update("trick", counters={"oil": 3})
    assert life(cast(start, "activate trick").position) == [23, 20]


def test_a_later_sentence_changes_how_a_card_enters():
    text = "Return target creature card from your graveyard to the battlefield. If you control an artifact,"
    text += " it enters with two additional +1/+1 counters on it."
    ends = [
        after(text, "cast trick -> [cub]", A={"graveyard": ["Cub"], "battlefield": mine}) for mine in ([], ["Relic"])
    ]
    assert [end.describe("cub")["power"] for end in ends] == [2, 4]


@pytest.mark.parametrize("answers", [(), (None,)])
def test_a_copy_of_a_card_is_cast_or_ceases_to_exist(answers):
    text = (
        "Exile target creature card from a graveyard and copy it. You may cast the copy without paying its mana cost."
    )
    end = after(text, "cast trick -> [ox]", *answers, B={"graveyard": ["Ox"]})
    end = end if answers else resolved(end).position
    assert (ids(end, "A", "battlefield"), ids(end, "A", "exile")) == ([] if answers else ["ox-copy"], [])
    assert zone(end, "ox") == "exile"


def test_a_life_total_is_exchanged_with_toughness():
    end = after("Exchange your life total with target creature's toughness.", "cast trick -> [ox]", B=HERD)
    assert (life(end), end.describe("ox")["toughness"]) == ([4, 20], 20)


def test_a_creature_removed_from_combat_leaves_its_attacker_blocked():
    sides = {
        "A": {"battlefield": [{"card": "Cub", "attacking": "B"}]},
        "B": {"battlefield": [{"card": "Ox", "blocking": ["cub"]}]},
    }
    end = after("Remove target creature from combat.", "cast trick -> [ox]", phase="declare_blockers", **sides)
    attacker, blocker = (end.to_dict()["players"][name]["battlefield"][0] for name in "AB")
    assert (attacker["blocked"], "blocking" in blocker) == (True, False)


def test_cloaking_and_turning_face_up():
    cloaked = after("Cloak the top card of your library.", A={"library": ["Ox"]}).describe("ox")
    assert (cloaked["power"], "ward" in cloaked["keywords"]) == (2, True)
    hidden = {"battlefield": [{"card": "Ox", "face_down": True}]}
    assert after("Turn target creature face up.", "cast trick -> [ox]", A=hidden).describe("ox")["power"] == 4


stories = Table(
    Warden="When ~ enters, exile target Ogre or Bear an opponent controls.\n"
    "When ~ leaves the battlefield, return the exiled card to the battlefield under its owner's control.",
    Drummer="{0}: You gain 1 life. If this is the second time this ability has resolved this turn, you gain 5 life.",
    Miser="Whenever you gain life, you may have each opponent lose 3 life. Do this only once each turn.",
    Squire="Backup 1\nFlying",
    Heir="When ~ dies, put its counters on target creature you control.",
    Ghost="Encore {0}",
    Echo=("Instant", "When you next cast an instant spell this turn, copy that spell."),
    Tremor=("Instant", "Earthbend 2."),
    Lure=("Instant", "The Ring tempts you."),
)


def test_an_ability_finds_only_the_card_that_its_source_exiled():
    jailed = played_out(stories(A="hand: [Warden, Slay]", B="battlefield: [Ogre], exile: [Cub]"), "cast warden")
    freed = played_out(reloaded(jailed, stories.cards), "cast slay -> [warden]")
    assert [zone(freed, id) for id in ("ogre", "cub")] == ["battlefield", "exile"]


def test_a_link_that_the_file_does_not_state_is_unknown():
    dying = played(stories(A="hand: [Slay], battlefield: [Warden]", B="exile: [Cub]"), "cast slay -> [warden]")
    assert legalplay.resolve(legalplay.apply(dying, "trigger warden")).outcome == "unknown"


def test_resolutions_are_counted():
    position = stories(A="battlefield: [Drummer]")
    for total in (21, 27, 28):
        position = reloaded(played(position, "activate drummer"), stories.cards)
        assert life_of(position, "A") == total


def test_an_option_taken_once_each_turn_no_longer_triggers():
    once = played_out(stories(A="hand: [2 Balm], battlefield: [Miser]"), "cast balm")
    assert (life_of(once, "B"), waiting(played(once, "cast balm-2"))) == (17, [])


def test_a_delayed_trigger_copies_only_the_next_spell():
    once = played_out(played(stories(A="hand: [Echo, 2 Balm]"), "cast echo"), "cast balm")
    assert (life_of(once, "A"), life_of(played_out(once, "cast balm-2"), "A")) == (24, 26)


def test_backup_lends_the_abilities_below_it():
    cub = played_out(stories(A="hand: [Squire], battlefield: [Cub]"), "cast squire").describe("cub")
    assert (cub["power"], list(cub["keywords"])) == (3, ["flying"])


def test_counters_pass_on_from_a_dead_creature():
    start = stories(A="hand: [Slay], battlefield: [Heir, Cub]").update("heir", counters={"+1/+1": 2, "oil": 1})
    assert played_out(start, "cast slay -> [heir]").describe("cub")["counters"] == {"+1/+1": 2, "oil": 1}


def test_encore_makes_a_copy_for_each_opponent():
    end = played(stories(A="graveyard: [Ghost]", C={}), "activate ghost")
    assert ["haste" in end.describe(id)["keywords"] for id in ids(end, "A", "battlefield")] == [True, True]


def test_an_earthbent_land_comes_back():
    bent = played(stories(A="hand: [Tremor, Slay], battlefield: [Dirt]"), "cast tremor -> [dirt]")
    back = played_out(bent, "cast slay -> [dirt]").describe("dirt")
    assert (bent.describe("dirt")["power"], back["zone"], back["tapped"], back.get("power")) == (
        2,
        "battlefield",
        True,
        None,
    )


def test_only_the_latest_ring_bearer_is_legendary():
    position = stories(A="hand: [2 Lure], battlefield: [Cub, Ogre]")
    for play, bearer in (("cast lure", "cub"), ("cast lure-2", "ogre")):
        position = played(position, play, lambda choice, bearer=bearer: (bearer,))
        assert [id for id in ("cub", "ogre") if "legendary" in position.describe(id)["supertypes"]] == [bearer]


def test_only_the_unlocked_door_triggers(magic_cards):
    room = {"id": "room", "card": "Glassworks // Shattered Yard"}
    players = {"A": {"hand": [room], "battlefield": ["8 Mountain"]}, "B": {"battlefield": ["Craw Wurm"]}}
    start = legalplay.load_position({"game": "magic", "players": players}, magic_cards)
    entered = played(start, {"source": "room", "action": "cast", "face": "Shattered Yard"})
    assert waiting(entered) == []
    unlocked = played_out(
        entered, {"source": "room", "action": "special", "face": "Glassworks", "alternative": "unlock"}
    )
    assert zone(unlocked, "craw-wurm") == "graveyard"

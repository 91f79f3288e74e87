"""Instructions that are made of smaller phrases: places, repeats, alternatives, tallies and players."""

import pytest

import legalplay

from ....stories import count, reloaded, zone
from ..happening_cards import Table, aimed, answering, one_by_one, played_out
from ..resolving_stories import after, asked, cast, ids, life, table

MINE = {"battlefield": ["Field"], "graveyard": ["Cub", "Ox", "Relic"], "library": ["Zap", "Field", "Field"]}
THEIRS = {"battlefield": ["Cub", "Ox", "Relic"], "hand": ["Ox", "Zap"], "library": ["Field", "Cub"], "life": 15}
FETCH = "Search your library for a land card, put it into your hand, then shuffle. "
CHOICES = "Choose a color. Choose a creature type. "
SHOW = "Each opponent reveals their hand. "


def cards(position, player, place):
    return sorted(id.rstrip("-0123456789") for id in ids(position, player, place))


@pytest.mark.parametrize(
    ("text", "answers", "totals"),
    [
        ("The player to your left loses 1 life.", [], [20, 14]),
        ("The player with the lowest life total gains 2 life.", [], [20, 17]),
        ("The player who controls the most creatures loses 2 life.", [], [20, 13]),
        ("Choose another player. That player gains 1 life.", [], [20, 16]),
        ("Each player may discard a card. ~ deals 2 damage to each player who didn't.", [True], [18, 15]),
        ("Each opponent may discard a card. For each opponent who doesn't, they lose 3 life.", [False], [20, 12]),
        ("~ deals 1 damage to each player who doesn't have max speed.", [], [19, 14]),
        ("The Ring tempts you. If the Ring has tempted you one or more times this game, gain 1 life.", [], [21, 15]),
        ("You gain 2 life for each creature beyond the first.", [], [22, 15]),
        ("You gain 1 life for each card fewer than four in your hand.", [], [24, 15]),
        ("You gain life equal to the number of creatures in excess of the number of lands.", [], [21, 15]),
        ("If the number of permanents is even, gain 1 life. If your life total is even, gain 5 life.", [], [21, 15]),
        ("Choose a number between 1 and 5. You gain life equal to the chosen number.", [4], [24, 15]),
        ("You gain 1 life for each permanent with a mana ability.", [], [21, 15]),
        ("You gain 1 life for each permanent your opponents control but don't own.", [], [20, 15]),
        (SHOW + "You gain 3 life for each instant card in it.", [], [23, 15]),
        ("Repeat the following process three times. You gain 1 life. Each opponent loses 1 life.", [], [23, 12]),
        ("You gain 1 life. If you control a land, repeat this process once.", [], [22, 15]),
        ("Mill a card. If an instant card was milled this way, gain 2 life and repeat this process.", [], [22, 15]),
        ("You gain 1 life if you control an Ox and 4 life if you control a land.", [], [24, 15]),
        ("~ deals 1 damage to you if you control a land and 2 damage to each opponent if it's night.", [], [19, 15]),
        ("~ deals 1 damage to you or ~ deals 2 damage to each opponent.", [2], [20, 13]),
        ("Each player gains 1 life. If it's your turn, instead only you gain 2 life.", [], [22, 15]),
        ("You may clash with an opponent. If you win, you gain 1 life.", [False], [20, 15]),
        ("If you control a land of each basic land type, you gain 1 life.", [], [20, 15]),
        ("Mill three cards. If two or more of those cards have the same name, you gain 1 life.", [], [21, 15]),
        (
            "Mill 3 cards. If cards with two or more different mana values are milled this way, gain 1 life.",
            [], [20, 15],
        ),
        ("If it's night, choose an opponent. That player loses 1 life.", [], [20, 15]),
        (
            "You may pay 1 life. If you do, mill a card. If it's a land, gain 1 life. Otherwise, gain 2 life.",
            [False], [20, 15],
        ),
        ("Flip three coins. You gain 1 life for each coin that comes up heads.", [True, False, True], [22, 15]),
        (
            "Each player may discard their hand. ~ deals 1 damage to each opponent who discarded their hand this way.",
            [], [20, 14],
        ),
        (
            "Each player may draw 1 card. For each card less than 2 a player draws this way, that player gains 3 life.",
            [True, False], [23, 21],
        ),
        (
            "Simultaneously untap all tapped permanents and tap all untapped Oxen. Gain 1 life for each tapped Ox.",
            [], [21, 15],
        ),
        ("You gain life and draw cards equal to the number of creatures.", [], [22, 15]),
        ("Sacrifice an Ox. If you can't sacrifice a creature, you lose 6 life.", [], [14, 15]),
        ("Mill a card. Gain 1 life if it has flying. If it doesn't, gain 2 life.", [], [22, 15]),
    ],
)  # fmt: skip
def test_life_totals_come_out(text, answers, totals):
    assert life(after(text, "cast trick", *answers, A=MINE, B=THEIRS)) == totals


@pytest.mark.parametrize(
    ("text", "player", "place", "held"),
    [
        ("Return the top creature card of your graveyard to your hand.", "A", "hand", ["ox"]),
        ("Return the bottom card of your graveyard to your hand.", "A", "hand", ["cub"]),
        ("Exile all but the bottom card of your library.", "A", "library", ["field"]),
        ("Exile the top card of your library for each creature.", "A", "library", ["field"]),
        ("Exchange your hand and graveyard.", "A", "hand", ["cub", "ox", "relic"]),
        ("Exchange your graveyard and library.", "A", "library", ["cub", "ox", "relic"]),
        ("Exile all creatures and graveyards.", "A", "exile", ["cub", "ox", "relic"]),
        ("Each opponent exiles an artifact they control and their hand.", "B", "exile", ["ox", "relic", "zap"]),
        ("Each opponent sacrifices all permanents they control except for two.", "B", "graveyard", ["cub"]),
        ("Return an Ox card from your graveyard to your hand, then do the same for Bear.", "A", "hand", ["cub", "ox"]),
        ("Each opponent sacrifices an Ox. Then repeat this process for an artifact.", "B", "battlefield", ["cub"]),
        (SHOW + "You choose from it an Ox card and an instant card. Exile those cards.", "B", "exile", ["ox", "zap"]),
        (SHOW + "Exile all cards from it with mana value 4.", "B", "hand", ["zap"]),
        (FETCH + "If it's your turn, search your library for two land cards instead of one.", "A", "library", ["zap"]),
        (FETCH + "If it's night, search your library for two land cards instead of one.", "A", "hand", ["field"]),
        (
            FETCH + "If it's your turn, put that card onto the battlefield instead of putting it into your hand.",
            "A", "battlefield", ["field", "field"],
        ),
        (
            "Search your library for up to two basic land cards that share a land type, exile them, then shuffle.",
            "A", "exile", ["field", "field"],
        ),
        (
            "Exile all cards in your library with the same name as another card in your library.",
            "A", "library", ["zap"],
        ),
        (
            "Exile cards from the top of your library until you exile cards with total mana value 1 or greater.",
            "A", "library", [],
        ),
        (
            "For each permanent type, return up to one card of that type from your graveyard to your hand.",
            "A", "hand", ["cub", "relic"],
        ),
        ("Exile up to one card of each color from your graveyard.", "A", "exile", ["cub", "ox"]),
        (
            "For each player, choose a permanent that player controls. Destroy those permanents.",
            "B", "graveyard", ["cub"],
        ),
        ("Mill three cards. Put the instant card into your hand.", "A", "hand", ["zap"]),
        ("~ deals 1 damage to each opponent. Those players each discard a card.", "B", "hand", ["zap"]),
        (
            "Each opponent discards a card, then draws as many cards as they discarded this way.",
            "B", "library", ["cub"],
        ),
        ("Mill a card. If it's your turn, mill twice that many cards instead.", "A", "library", ["field"]),
        (
            "Cast any number of creature cards from your graveyard without paying their mana costs.",
            "A", "graveyard", ["relic", "trick"],
        ),
        ("Reveal a card in your graveyard, then exile that card if it has mana value 2.", "A", "exile", ["cub"]),
        (
            "You and the player to your left each gain control of all permanents the other controls this turn.",
            "B", "battlefield", ["field"],
        ),
        ("Fateseal 2.", "B", "library", ["cub", "field"]),
    ],
)  # fmt: skip
def test_cards_end_up_in_a_zone(text, player, place, held):
    assert cards(after(text, A=MINE, B=THEIRS), player, place) == held


def test_an_opponent_picks_what_is_of_an_opponents_choice():
    resolution = cast(table("Return a card of an opponent's choice from your graveyard to your hand.", A=MINE))
    assert asked(resolution) == [("B", "put")]


@pytest.mark.parametrize(
    ("text", "answers", "key", "value"),
    [
        ("Triple target creature's power and toughness until end of turn.", [], "power", 6),
        ("Until end of turn, double target creature's power two times.", [], "power", 8),
        ("Until end of turn, target creature has base power 7 or base toughness 7.", [2], "toughness", 7),
        ("Put a reach, haste, menace, or +1/+1 counter on target creature.", [4], "power", 3),
        ("Put three +1/+1 counters on target creature. Remove all but one +1/+1 counter from it.", [], "power", 3),
    ],
)
def test_a_creature_changes(text, answers, key, value):
    assert after(text, aimed("trick", "cub"), *answers, B={"battlefield": ["Cub"]}).describe("cub")[key] == value


@pytest.mark.parametrize(
    ("text", "answers", "said"),
    [
        ("Create Trick's Shadow, a legendary 1/1 black Spirit creature token.", [], "Trick's Shadow"),
        (CHOICES + "Create a 2/2 creature token of the chosen color and type.", ["R", "elf"], "Elf Token"),
    ],
)  # fmt: skip
def test_a_token_gets_its_name(text, answers, said):
    position = after(text, "cast trick", *answers)
    assert position.describe(ids(position, "A", "battlefield")[0])["name"] == said


@pytest.mark.parametrize("spells", ["Spells you cast this turn cost", "The next spell you cast this turn costs"])
@pytest.mark.parametrize(("lands", "plays"), [(2, 1), (1, 0)])
def test_the_x_of_a_rule_is_fixed_as_it_resolves(spells, lands, plays):
    text = spells + " {X} less to cast, where X is the number of lands your opponents control. Destroy all lands."
    assert count(after(text, A={"hand": ["Relic"]}, B={"battlefield": ["Field"] * lands})) == plays


STORIES = Table(
    Ward=("Instant", "Prevent the next 2 damage that would be dealt to you this turn. If damage is prevented this way,"
          " ~ deals that much damage to target creature."),
    Coward="Whenever a player casts a spell, put a fear counter on ~. Then if it has two or more fear counters on it,"
    " sacrifice it.",
    Ghost="When ~ dies, if he wasn't a Spirit, return this card to the battlefield. He's a Spirit in addition to his"
    " other types.",
    Pupil="When ~ enters, draw a card. When you do, if you control an artifact, tap target creature. You gain 5 life.",
    Seer="As ~ enters, choose a number between 0 and 3.\nWhenever you cast a spell, you gain life equal to the chosen"
    " number.",
    Bearer="As long as ~ is your Ring-bearer, it gets +3/+3.",
    Medic="Whenever one or more other creatures die, return one of them to its owner's hand.",
    Keeper="{0}: Create a 1/1 white Soldier creature token. Sacrifice ~ when that token dies.",
    Pump="{0}: You gain 1 life.",
    Snub=("Instant", "Counter target activated ability. If a permanent's ability is countered this way, destroy that"
          " permanent."),
    Brace=("Instant", "Prevent all damage that would be dealt to target creature this turn. For each 1 damage prevented"
           " this way, put a +1/+1 counter on that creature."),
    Gang=("Instant", "Choose target creature. Each Bear you control deals damage equal to its power to that creature."),
    Fork=("Instant", "Tap target creature. If it's night, create a Food token. Otherwise, destroy it."),
    Cull=("Instant", "Each player chooses a creature type. Destroy all creatures of a type chosen this way."),
    Decoy=("Instant", "You may reselect which player or permanent target attacking creature is attacking."),
    Sage=("Planeswalker — Sage", "+1: You gain 1 life.", {"loyalty": 3}),
    Hush=("Instant", "Choose a card name. Until your next turn, spells with the chosen name can't be cast."),
    Call=("Instant", "You may put a creature card from your hand onto the battlefield. If that card has mana value 3"
          " or less, it enters with two additional +1/+1 counters on it."),
    Ram=("Instant", "~ deals 5 damage to target creature. If it's your turn, excess damage is dealt to that creature's"
         " controller instead."),
    Spy=("Instant", "Choose two target creatures. Until your next turn, whenever either of those creatures deals"
         " damage, you gain 1 life."),
    Brawl=("Instant", "Each creature deals 1 damage to itself."),
    Turn=("Instant", "Change the target of target spell. The new target must be a creature."),
    Tempt=("Instant", "The Ring tempts you."),
    Druid="Creatures with a mana ability get +1/+1.",
    Rite=("Enchantment", 'Bears have "{T}: Add {G}."'),
)  # fmt: skip


def test_what_comes_of_preventing_damage_reaches_the_target_chosen_earlier():
    position = STORIES(A="hand: [Ward, Zap]", B="battlefield: [Cub, Ogre]")
    position = reloaded(played_out(position, aimed("ward", "cub")), STORIES.cards)
    position = played_out(position, aimed("zap", "A"))
    assert (life(position), zone(position, "cub")) == ([19, 20], "graveyard")


def test_it_goes_on_meaning_the_card_that_was_just_acted_on():
    position = one_by_one(STORIES(A="battlefield: [Coward], hand: [Balm, Muster]"), "cast balm", "cast muster")
    assert zone(position, "coward") == "graveyard"


def test_what_returns_is_what_the_next_sentence_says():
    position = played_out(STORIES(A="battlefield: [Ghost], hand: [Slay, Zap]"), aimed("slay", "ghost"))
    assert zone(position, "ghost") == "battlefield"
    assert zone(played_out(position, aimed("zap", "ghost")), "ghost") == "graveyard"


def test_the_if_of_a_reflexive_trigger_covers_all_of_it():
    assert life(played_out(STORIES(A="hand: [Pupil], library: [Cub]"), "cast pupil")) == [20, 20]


def test_a_number_chosen_on_entering_is_kept():
    position = played_out(STORIES(A="hand: [Seer, Balm]"), "cast seer", lambda choice: 3)
    assert life(played_out(reloaded(position, STORIES.cards), "cast balm")) == [25, 20]


def test_static_abilities_see_the_ring_bearer_and_granted_abilities():
    assert played_out(STORIES(A="battlefield: [Bearer], hand: [Tempt]"), "cast tempt").describe("bearer")["power"] == 5
    assert played_out(STORIES(A="battlefield: [Druid], hand: [Rite]"), "cast rite").describe("druid")["power"] == 3


def test_a_tie_that_the_text_does_not_settle_is_unknown():
    before = legalplay.apply(table("The player with the most life draws a card."), "cast trick")
    assert legalplay.resolve(before).outcome == "unknown"


def test_one_of_them_is_one_of_those_that_set_off_the_trigger():
    position = played_out(STORIES(A="battlefield: [Medic, Cub], hand: [Slay]"), aimed("slay", "cub"))
    assert zone(position, "cub") == "hand"


def test_an_instruction_waits_for_the_event_that_follows_it():
    position = played_out(STORIES(A="battlefield: [Keeper], hand: [Zap]"), "activate keeper")
    (token,) = set(ids(position, "A", "battlefield")) - {"keeper"}
    assert zone(played_out(position, aimed("zap", token)), "keeper") == "graveyard"


def test_that_permanent_is_the_source_of_a_countered_ability():
    position = legalplay.apply(STORIES(A="battlefield: [Pump], hand: [Snub]"), "activate pump")
    position = played_out(position, legalplay.plays(position, "snub")[0])
    assert (life(position), zone(position, "pump")) == ([20, 20], "graveyard")


def test_something_is_done_for_each_damage_prevented():
    position = STORIES(A="battlefield: [Cub], hand: [Brace, Zap]")
    assert one_by_one(position, aimed("brace", "cub"), aimed("zap", "cub")).describe("cub")["power"] == 5


@pytest.mark.parametrize("card", ["Gang", "Fork"])
def test_a_pronoun_passes_over_what_it_cannot_mean(card):
    position = STORIES(A=f"battlefield: [Cub, Pump], hand: [{card}]", B="battlefield: [Ogre]")
    assert zone(played_out(position, aimed(card.lower(), "ogre")), "ogre") == "graveyard"


@pytest.mark.parametrize(("types", "place"), [(["bear", "elf"], "graveyard"), (["elf", "ox"], "battlefield")])
def test_every_players_choice_of_type_counts(types, place):
    position = played_out(STORIES(A="battlefield: [Cub], hand: [Cull]"), "cast cull", answering(*types))
    assert zone(position, "cub") == place


@pytest.mark.parametrize(
    ("targets", "plays"),
    [
        ("two target creature cards of the creature type of your choice", 1),
        ("target card other than an Ox card", 2),
    ],
)
def test_a_place_after_other_words_is_that_of_the_targets(targets, plays):
    assert (
        count(table(f"Return {targets} from your graveyard to your hand.", A={"graveyard": ["Cub", "Cub", "Ox"]}))
        == plays
    )


def test_a_target_brings_its_namesakes():
    text = "Put target card and all other cards with the same name as that card from your graveyard into your hand."
    position = table(text, A={"graveyard": ["Cub", "Cub", "Ox"]}, B={"graveyard": ["Cub"]})
    position = cast(position, aimed("trick", ids(position, "A", "graveyard")[0])).position
    assert (cards(position, "A", "hand"), cards(position, "B", "hand")) == (["cub", "cub"], [])


def test_an_attacker_is_turned_to_another_defender():
    attacker = "battlefield: [{card: Cub, attacking: B}], hand: [Decoy]"
    position = STORIES(A=attacker, B="battlefield: [Sage]", phase="declare_attackers")
    position = played_out(position, aimed("decoy", "cub"), answering(True, "sage"))
    assert position.describe("cub")["attacking"] == "sage"


@pytest.mark.parametrize(("name", "plays"), [("Balm", 0), ("(another name)", 1)])
def test_a_rule_keeps_the_name_that_was_chosen(name, plays):
    assert count(played_out(STORIES(A="hand: [Hush, Balm]"), "cast hush", answering(name))) == plays


def test_a_later_sentence_changes_an_earlier_one_on_a_condition():
    position = played_out(STORIES(A="hand: [Call, Ram, Cub]"), "cast call")
    assert position.describe("cub")["power"] == 4
    assert life(played_out(position, aimed("ram", "cub"))) == [19, 20]


def test_either_of_two_creatures_sets_off_a_delayed_trigger():
    position = STORIES(A="battlefield: [Cub, Ogre], hand: [Spy, Brawl]")
    position = one_by_one(position, legalplay.plays(position, "spy")[0], "cast brawl")
    assert life(position) == [22, 20]


def test_a_new_target_is_of_the_kind_that_is_named():
    position = legalplay.apply(STORIES(A="hand: [Zap, Turn]", B="battlefield: [Cub]"), aimed("zap", "B"))
    assert zone(played_out(position, aimed("turn", "zap")), "cub") == "graveyard"

"""What instructions do, told with invented cards."""

import itertools

import pytest

import legalplay
from legalplay.games.magic.events.libraries import Orders
from tests.games.magic.resolving_stories import BYSTANDERS, after, asked, cast, ids, life, resolved, table
from tests.stories import reloaded, zone

HERD = {"battlefield": ["Cub", "Ox"]}
DECK = {"library": ["Field", "Cub", "Relic", "Ox"]}


def size(position, id):
    now = position.describe(id)
    return now["power"], now["toughness"]


def tokens(position, player="A"):
    return [position.describe(id) for id in ids(position, player, "battlefield") if position.describe(id)["token"]]


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("Each opponent loses 2 life and you gain 5 life.", [25, 18]),
        ("Each player gains 3 life for each creature they control.", [20, 26]),
        ("Each opponent loses X life and you gain X life, where X is the number of creatures.", [22, 18]),
        ("Trick deals damage to each player equal to the number of Bears that player controls.", [20, 19]),
        ("Each creature deals damage equal to its power to its controller.", [20, 14]),
        ("Destroy all creatures. You gain 4 life for each Ox destroyed this way.", [24, 20]),
        ("Exile all creatures. The controller of each of those creatures gains life equal to its power.", [20, 26]),
        ("Each opponent loses half their life, rounded up. You gain life equal to the life lost this way.", [30, 10]),
        ("Your life total becomes 3.", [3, 20]),
        ("If you control a Bear, you gain 1 life. Otherwise, you lose 4 life.", [16, 20]),
        ("Each player sacrifices an Ox. Each player who can't loses 6 life.", [14, 20]),
        ("Each player loses 5 life unless they sacrifice a Bear.", [15, 20]),
        ("Sacrifice an artifact. If you do, you gain 1 life. If you don't, you lose 1 life.", [19, 20]),
    ],
)
def test_life_totals(text, totals):
    assert life(after(text, B=HERD)) == totals


@pytest.mark.parametrize(
    "text",
    [
        "You gain 2 life and draw a card for each Bear.",
        "You gain 3 life. It can't be regenerated.",
        "Otherwise, you gain 3 life.",
        "Trick deals 3 damage.",
        "Create a green Bear creature token.",
        "Exile a card.",
        "Destroy each creature unless its controller pays {1}.",
        "For each creature, its controller may pay {1}. If that player doesn't, you gain 1 life.",
    ],
)
def test_text_that_could_be_misread_is_unknown(text):
    assert cast(table(text, B=HERD)).outcome == "unknown"


def test_each_player_has_their_own_that_many():
    hands = {"A": DECK | {"hand": ["Zap"]}, "B": {"hand": ["3 Zap"], "library": ["4 Field"]}}
    end = after("Each player exiles their hand, then mills that many cards.", **hands)
    assert [len(ids(end, player, "library")) for player in "AB"] == [3, 1]


def test_a_fight_needs_both_creatures():
    before = table("Target Ox fights target Bear.", B=HERD)
    waiting = legalplay.apply(before, "cast trick -> [ox] [cub]")
    assert resolved(waiting).position.describe("ox")["damage"] == 2
    assert not resolved(waiting.move("cub", "exile")).position.describe("ox")["damage"]


def test_excess_damage():
    text = "Trick deals 7 damage to target Ox. Excess damage is dealt to that creature's controller instead."
    assert life(after(text, "cast trick -> [ox]", B=HERD)) == [20, 17]
    text = "Trick deals 7 damage to target Bear. You gain life equal to the amount of excess damage dealt this way."
    assert life(after(text, "cast trick -> [cub]", B=HERD)) == [25, 20]


def test_a_duration_is_shared_by_the_clauses_it_governs():
    end = after("Until end of turn, Bears get +1/+3 and Oxen lose all abilities and get -2/-0.", B=HERD)
    assert (size(end, "cub"), size(end, "ox")) == ((3, 5), (2, 4))
    assert {effect["until"] for effect in end.to_dict()["timeline"]} == {"end_of_turn"}


def test_each_creature_is_changed_by_its_own_amount():
    end = after("Each creature gets +0/+X until end of turn, where X is its power.", B=HERD)
    assert (size(end, "cub"), size(end, "ox")) == ((2, 4), (4, 8))


def test_a_blinked_creature_is_new_and_can_be_found_again():
    text = "Exile target Bear, then return it to the battlefield tapped under your control. It gains reach."
    cub = after(text, "cast trick -> [cub]", B={"battlefield": [{"card": "Cub", "damage": 1}]}).describe("cub")
    assert (cub["controller"], cub["tapped"], cub["damage"], cub["keywords"]) == ("A", True, 0, ["reach"])


def test_exile_lasts_until_the_source_leaves():
    text = "{0}: Exile target Ox until Trick leaves the battlefield.\n{0}: Destroy Trick."
    before = table(text, type="Artifact", zone="battlefield", B=HERD)
    exiled = cast(before, "activate trick ability=1 -> [ox]").position
    assert zone(exiled, "ox") == "exile"
    assert ids(cast(exiled, "activate trick ability=2").position, "B", "battlefield") == ["cub", "ox"]
    gone = legalplay.apply(before, "activate trick ability=1 -> [ox]").move("trick", "hand")
    assert zone(resolved(gone).position, "ox") == "battlefield"


def test_control_is_exchanged():
    text = "Exchange control of target artifact and target Ox."
    end = after(text, "cast trick -> [relic] [ox]", A={"battlefield": ["Relic"]}, B=HERD)
    assert [end.describe(id)["controller"] for id in ("relic", "ox")] == ["B", "A"]


@pytest.mark.parametrize(
    ("answers", "hand", "library"),
    [((True, ("cub",)), ["cub"], ["ox", "field", "relic"]), ((False,), [], ["ox", "field", "cub", "relic"])],
)
def test_the_rest_are_the_cards_not_taken(answers, hand, library):
    text = "Look at the top three cards of your library. You may put a nonland card from among them into your hand."
    end = after(text + " Put the rest on the bottom of your library in any order.", "cast trick", *answers, A=DECK)
    assert (ids(end, "A", "hand"), ids(end, "A", "library")) == (hand, library)


def test_revealing_until_a_card_fits():
    text = "Reveal cards from the top of your library until you reveal an artifact card"
    one = after(text + ". Put that card into your hand and the rest into your graveyard.", A=DECK)
    assert (ids(one, "A", "hand"), ids(one, "A", "library")) == (["relic"], ["ox"])
    assert len(ids(after(text + ", then exile those cards.", A=DECK), "A", "exile")) == 3


def test_scry_and_surveil():
    assert ids(after("Scry 3.", A=DECK), "A", "library") == ["field", "cub", "relic", "ox"]
    end = after("Scry 3.", "cast trick", ("field",), ("relic", "cub"), A=DECK)
    assert ids(end, "A", "library") == ["relic", "cub", "ox", "field"]
    assert zone(after("Surveil 2.", "cast trick", ("cub",), A=DECK), "cub") == "graveyard"


def test_a_search_may_fail_to_find_and_a_shuffle_is_a_choice():
    text = "Search your library for a Bear card, exile it, then shuffle."
    resolution = cast(table(text, A=DECK), "cast trick", (), ("ox", "relic", "cub", "field"))
    assert asked(resolution) == [("A", "search"), ("A", "shuffle")]
    assert ids(resolution.position, "A", "library") == ["ox", "relic", "cub", "field"]
    assert ids(after(text, A=DECK), "A", "exile") == ["cub"]


def test_one_player_separates_piles_and_another_picks():
    text = "Reveal the top three cards of your library. An opponent separates them into two piles."
    before = table(text + " Put one pile into your graveyard and the other into your hand.", A=DECK)
    resolution = cast(before, "cast trick", ("cub",))
    assert (asked(resolution), ids(resolution.position, "A", "hand")) == ([("B", "piles"), ("A", "pile")], ["cub"])


def test_chance_goes_through_the_chooser():
    before = table("Flip a coin. If you win the flip, you gain 1 life. If you lose the flip, you lose 1 life.")
    outcomes = legalplay.outcomes(legalplay.apply(before, "cast trick"))
    assert [life(each.position) for each in outcomes] == [[21, 20], [19, 20]]
    assert asked(cast(table("Discard a card at random.", A={"hand": ["Cub", "Ox"]}))) == [("A", "chance")]


def test_orders_are_indexed_without_being_listed():
    orders = Orders(("c", "a", "d", "b"))
    assert [orders[rank] for rank in range(orders.count)] == list(itertools.permutations(orders.ids))
    assert [orders.index(order) for order in orders] == list(range(24))
    deck = Orders(tuple(f"card-{number}" for number in range(60)))
    assert deck.index(deck[10**70]) == 10**70
    assert ("a", "a", "c", "d") not in orders


def test_a_token_has_the_abilities_it_is_given():
    end = after('Create two tapped 1/3 blue Crab creature tokens with reach. They have "{0}: You gain 4 life."')
    assert [(each["toughness"], each["tapped"], each["keywords"]) for each in tokens(end)] == [(3, True, ["reach"])] * 2
    assert life(cast(end, "activate crab-token").position) == [24, 20]


def test_a_token_copy_with_exceptions():
    text = "Create a token that's a copy of target Ox, except it's 1/7 and it has haste."
    (token,) = tokens(after(text, "cast trick -> [ox]", B=HERD))
    assert (token["name"], token["toughness"], token["keywords"]) == ("Ox", 7, ["haste"])


@pytest.mark.parametrize(("answer", "keywords"), [(True, [["flying"]]), (False, [])])
def test_a_sentence_about_a_token_stays_under_its_condition(answer, keywords):
    text = "You may pay 1 life. If you do, create a 1/1 white Ox creature token. It gains flying until end of turn."
    assert [each["keywords"] for each in tokens(after(text, "cast trick", answer))] == keywords


def test_a_spell_that_cannot_be_countered():
    stubborn = {
        "name": "Mule",
        "cost": "0",
        "type": "Creature — Horse",
        "pt": "1/1",
        "text": "Mule can't be countered.",
    }
    before = table("Counter target spell. You gain 1 life.", stubborn, stack=[{"card": "Mule", "controller": "B"}])
    end = cast(before, "cast trick -> [mule]").position
    assert (zone(end, "mule"), life(end)) == ("stack", [21, 20])


def test_a_target_must_be_changed_if_it_can_be():
    text = "Change the target of target spell with a single target."
    end = after(text, "cast trick -> [zap]", stack=[{"card": "Zap", "controller": "B", "targets": [["A"]]}])
    assert life(resolved(end).position) == [20, 18]


def test_keyword_actions():
    amassed = after("Amass Goblins 2, then amass Orcs 1.")
    assert [(each["power"], sorted(each["subtypes"])) for each in tokens(amassed)] == [(3, ["army", "goblin", "orc"])]
    assert size(after("Bolster 3.", A=HERD), "cub") == (5, 5)
    assert zone(after("Target Ox explores.", "cast trick -> [ox]", A=HERD | DECK), "field") == "hand"
    assert size(after("Target Ox connives.", "cast trick -> [ox]", A=HERD | {"library": ["Relic"]}), "ox") == (5, 5)
    assert zone(after("Discover 2.", A=DECK), "cub") == "stack"
    grown = {"battlefield": [{"card": "Cub", "counters": {"+1/+1": 1}}]}
    assert size(after("Proliferate twice.", "cast trick", ("cub",), ("cub",), A=grown), "cub") == (5, 5)


def test_monstrosity_happens_once():
    before = table("{0}: Monstrosity 2.", type="Creature — Ox", pt="1/1", zone="battlefield")
    assert size(cast(cast(before, "activate trick").position, "activate trick").position, "trick") == (3, 3)


def test_what_matters_only_later_is_stored_and_saved():
    text = "Target Ox doesn't untap during its controller's next untap step. Take an extra turn after this one."
    end = after(text + " Bears can't block this turn.", "cast trick -> [ox]", B=HERD)
    saved = end.to_dict()
    assert saved["players"]["A"]["scheduled"] == ["takes an extra turn"]
    assert saved["players"]["B"]["battlefield"][1]["scheduled"] == ["misses its next untap step"]
    cards = legalplay.load_cards(
        {"name": "Trick", "cost": "0", "type": "Instant", "text": text + " Bears can't block this turn."}, *BYSTANDERS
    )
    assert reloaded(end, cards) == end


BLADE = {"name": "Blade", "cost": "1", "type": "Artifact — Equipment", "text": "Equipped creature gets +3/+0."}


@pytest.mark.parametrize(
    ("text", "targets", "id", "key", "value"),
    [
        ("Unattach all Equipment from target creature.", "[ox]", "blade", "attached_to", None),
        ("Target attacking creature becomes blocked.", "[ox]", "ox", "blocked", True),
        ("Remove any number of counters from target creature.", "[ox]", "ox", "counters", None),
        ("Move any number of counters from target Ox onto target Bear.", "[ox] [cub]", "cub", "counters", {"oil": 2}),
        ("Target player loses all poison counters.", "[A]", "A", "counters", None),
        ("Target player loses all unspent mana.", "[A]", "A", "mana_pool", None),
    ],
)  # fmt: skip
def test_what_an_instruction_leaves_in_the_file(text, targets, id, key, value):
    ox = {"card": "Ox", "attacking": "B", "counters": {"oil": 2}}
    mine = {"battlefield": [ox, "Cub", {"card": "Blade", "attached_to": "ox"}], "counters": {"poison": 4}}
    before = table(text, BLADE, phase="declare_blockers", A=mine | {"mana_pool": "{G}"})

    def stored(position):
        player = position.to_dict()["players"]["A"]
        return next((each for each in player["battlefield"] if each["id"] == id), player).get(key) or None

    assert stored(before) != value
    assert stored(cast(before, f"cast trick -> {targets}").position) == value


def test_becoming_a_copy_with_an_exception():
    text = "Target Bear becomes a copy of target Ox until end of turn, except it has flying."
    copy = after(text, "cast trick -> [cub] [ox]", B=HERD).describe("cub")
    assert (copy["power"], list(copy["keywords"])) == (4, ["flying"])


@pytest.mark.parametrize(("answer", "totals"), [(True, [20, 17]), (False, [25, 20])])
def test_any_opponent_may_take_an_offer(answer, totals):
    text = "Any opponent may have ~ deal 3 damage to them. If no one does, you gain 5 life."
    assert life(after(text, "cast trick", answer)) == totals

"""Effects that end when something is paid or cast, and rules that last a while."""

import pytest

import legalplay

from ..boards import keywords
from ..happening_cards import Table, aimed, ids, listed, one_by_one, played_out
from ..turn.playing import nodes, tapped

LEECH = (
    "{T}: ~ loses this ability and becomes an Aura enchantment with enchant creature. Attach it to target creature."
    " You may pay {1} to end this effect.\nEnchanted creature has flying."
)
LOAN = (
    '{0}, Exile ~ from your hand: Target land gains "{T}: Add {U}" until ~ is cast from exile.'
    " You may cast ~ for as long as it remains exiled."
)
TABLE = Table(
    Leech=LEECH,
    Loan=LOAN,
    Shell="Prevent all damage that would be dealt to this creature.\n"
    '{0}: Until end of turn, this creature loses "Prevent all damage that would be dealt to this creature."',
    Steal=("Instant", "Target opponent gains control of target enchantment."),
    Bury=("Instant", "Put target face-up exiled card into its owner's graveyard."),
    Drab=("Instant", "Until end of turn, if you tap a land for mana, it produces {U} instead of any other type."),
    Ripple=("Instant", "You gain 1 life.", {"cost": "U"}),
    Frost=("Instant", "Lands target player controls don't untap during their next untap step."),
    Rime=("Instant", "Lands don't untap during target player's next untap step."),
    Sleet=("Instant", "During target player's next untap step, lands they control don't untap."),
    Sow=("Instant", "Target player creates a tapped colorless Forest land token."),
    Truce=("Instant", "Target player can't attack you or permanents you control during their next turn."),
    Gift="Sacrifice ~: Choose target opponent. Return ~ to the battlefield under that player's control at the"
    " beginning of their next upkeep.",
    Seed="When ~ dies, return it to the battlefield under its owner's control at the beginning of their next upkeep.",
)
DECK = {"library": ["5 Dirt"]}


def attached():
    return TABLE.saved(played_out(TABLE(A="battlefield: [Leech, Cub, Dirt], hand: [Steal]"), aimed("leech", "cub")))


def ending(position):
    return [play for play in legalplay.plays(position, "leech") if play.action == "special"]


def test_a_creature_is_an_aura_until_its_controller_pays():
    now = attached()
    assert (now.describe("leech")["types"], keywords(now, "cub")) == (["enchantment"], ["flying"])
    assert [play.action for play in legalplay.plays(now.update("leech", tapped=False), "leech")] == ["special"]
    assert not ending(now.update("dirt", tapped=True))
    after = legalplay.apply(now, ending(now)[0])
    assert (after.describe("leech")["types"], after.describe("leech")["attached_to"]) == (["creature"], None)
    assert (keywords(after, "cub"), ending(after.update("dirt", tapped=False))) == ([], [])


def test_only_the_player_who_made_the_effect_ends_it():
    stolen = played_out(attached(), {"source": "steal", "targets": [["B"], ["leech"]]})
    assert ending(stolen)
    theirs = stolen.to_dict() | {"priority": "B"}
    theirs["players"]["B"]["mana_pool"] = "{C}"
    assert not ending(legalplay.load_position(theirs, TABLE.cards))


def test_an_aura_whose_host_dies_goes_with_it():
    now = TABLE(A="battlefield: [Leech, Cub], hand: [Slay]")
    assert ids(one_by_one(now, aimed("leech", "cub"), aimed("slay", "cub")), "A", "battlefield") == []


def test_losing_an_ability_by_its_words():
    now = TABLE(A="battlefield: [Shell], hand: [Zap]")
    assert ids(played_out(now, aimed("zap", "shell")), "A", "battlefield") == ["shell"]
    assert ids(one_by_one(now, "activate shell", aimed("zap", "shell")), "A", "battlefield") == []


@pytest.mark.parametrize(("play", "lasts"), [(None, True), ("cast loan", False), (aimed("bury", "loan"), True)])
def test_until_a_card_is_cast_from_exile(play, lasts):
    now = TABLE(A="battlefield: [Dirt], hand: [Loan, Bury, Ripple]")
    now = TABLE.saved(played_out(now, {"source": "loan", "action": "activate", "targets": [["dirt"]]}))
    assert ("cast ripple" in listed(TABLE.saved(played_out(now, play)))) == lasts


def test_a_rule_for_the_turn_changes_mana():
    now = TABLE(A="battlefield: [Dirt], hand: [Drab, Ripple]")
    assert (listed(now), listed(played_out(now, "cast drab"))) == (["cast drab"], ["cast ripple"])


@pytest.mark.parametrize("spell", ["Frost", "Rime", "Sleet"])
def test_a_rule_for_an_untap_step_holds_later_lands(spell):
    now = TABLE(A={"hand": [spell, "Sow"], **DECK}, B={"battlefield": [{"card": "Cub", "tapped": True}], **DECK})
    now = one_by_one(now, aimed(spell.lower(), "B"), aimed("sow", "B"))
    held = [tapped(TABLE.reach(now, turn, "upkeep"), "cub", "forest-token") for turn in (2, 4)]
    assert held == [["forest-token"], []]
    assert "no land of theirs untaps" in str(now.rulebook.clauses(now.pieces[now.roster.index[spell.lower()]].card))


def test_no_attack_in_the_next_turn_only():
    now = played_out(TABLE(A={"hand": ["Truce"], **DECK}, B={"battlefield": ["Cub"], **DECK}), aimed("truce", "B"))
    assert next(node.position.turn for node in nodes(now) if node.kind == "attack" and node.moves.count > 1) == 4


def test_the_next_upkeep_of_a_cards_owner():
    now = TABLE(A={"hand": ["Slay"], "battlefield": ["Seed"], **DECK}, B=DECK)
    now = played_out(now, aimed("slay", "seed"))
    assert [ids(TABLE.reach(now, turn, "main1"), "A", "battlefield") for turn in (2, 3)] == [[], ["seed"]]


def test_a_delayed_ability_finds_the_card_that_paid_for_it():
    now = played_out(TABLE(A={"battlefield": ["Gift"], **DECK}, B=DECK), aimed("gift", "B"))
    assert ids(TABLE.reach(now, 2, "main1"), "B", "battlefield") == ["gift"]

"""A word such as "target", "among" or "each" covers just what it is said of."""

import pytest

import legalplay
from legalplay.games.magic import game as magic

from ..happening_cards import Table, aimed, ids, life, one_by_one, played_out, targets_of
from ..turn.playing import nodes
from .test_which_one_is_meant import cast

RELIC = ("Artifact", "")


def is_read(text, type="Sorcery"):
    (card,) = legalplay.load_cards({"name": "Trial", "cost": "0", "type": type, "text": text, "pt": "1/1"})
    return not any(each.unread_declaration or each.unread_effect for each in magic.clauses(card))


def test_target_is_said_of_both_kinds():
    table = Table(Urn=("Artifact", "{T}: Exile up to one target land or other artifact."), Relic=RELIC)
    assert targets_of(table(A="battlefield: [Urn, Cub]", B="battlefield: [Dirt, Relic]"), "urn") == ["dirt", "relic"]


def test_only_the_targets_of_either_kind_are_affected():
    table = Table(Urn=("Artifact", "{T}: Exile up to two target lands and/or other artifacts."), Relic=RELIC)
    after = played_out(table(A="battlefield: [Urn]", B="battlefield: [Dirt, Relic]"), aimed("urn", "dirt"))
    assert ids(after, "B", "battlefield") == ["relic"]


@pytest.mark.parametrize(
    "text",
    [
        "Target opponent chooses a creature with the least toughness among creatures they control. Exile it.",
        "For each opponent, choose a creature with the least power among creatures that player controls."
        " Exile those creatures.",
    ],
)
@pytest.mark.parametrize("index", [0, -1])
def test_the_least_among_a_group_is_one_of_the_group(text, index):
    now = Table(Trial=("Sorcery", text), Pup="")(A="hand: [Trial], battlefield: [Pup]", B="battlefield: [Cub, Ogre]")
    after = played_out(now, legalplay.plays(now, "trial")[0], lambda choice: list(choice.options)[index])
    assert (ids(after, "A", "battlefield"), ids(after, "B", "battlefield")) == (["pup"], ["ogre"])


def test_a_number_in_each_graveyard_is_taken_from_each():
    text = "Choose two cards in each graveyard. Their owners shuffle those cards into their libraries."
    after = cast(text, "graveyard: [Cub, Zap]", "graveyard: [Ogre, Slay, Balm]")
    assert (ids(after, "A", "library"), len(ids(after, "B", "library"))) == (["cub", "zap"], 2)


def test_the_words_after_a_mere_card_are_its_own():
    text = "You gain 1 life for each card in your graveyard that's a land card, an instant card, or a card with flying."
    after = cast(text, "graveyard: [Dirt, Zap, Bat, Cub]", Bat="Flying")
    assert life(after, "A") == 23


def test_they_are_this_card_and_the_target():
    text = "{0}: Tap ~ and target creature an opponent controls. They don't untap during their next untap step."
    table = Table(Eel=text)
    start = table(A="battlefield: [Eel], library: [Zap]", B="battlefield: [Cub, Ogre], library: [Balm]")
    later = table.reach(played_out(start, aimed("eel", "cub")), start.turn + 2, "upkeep")
    assert [bool(later.describe(id).get("tapped")) for id in ("eel", "cub", "ogre")] == [True, True, False]


def test_those_spells_are_the_original_and_its_copy():
    table = Table(Echo="Whenever you cast an instant spell, copy it. Those spells gain lifelink.")
    after = played_out(table(A="hand: [Zap], battlefield: [Echo]"), aimed("zap", "B"))
    assert life(after, "A") == 26


def test_a_rule_for_the_others_covers_a_later_creature():
    text = "Choose a creature you control. Other creatures you control can't attack this turn."
    table = Table(Trial=("Sorcery", text), Hare="Haste")
    now = one_by_one(table(A="hand: [Trial, Hare], battlefield: [Cub]"), "cast trial", "cast hare")
    attacks = next(node for node in nodes(now) if node.kind == "attack")
    assert {id for id in ("cub", "hare") if any(id in str(move) for move in attacks.moves)} == {"cub"}


def test_an_optional_permanent_enters_as_what_it_is_said_to_be():
    text = (
        "Reveal the top card of your library. If it's a creature card, you may put it onto the battlefield."
        " That permanent is an artifact in addition to its other types."
    )
    after = cast(text, "battlefield: [Smith], library: [Cub]", Smith="Whenever an artifact enters, you gain 1 life.")
    assert life(after, "A") == 21


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ("Exile up to two target lands and/or other permanents.", "Sorcery"),
        ("Exile two target cards in each graveyard.", "Sorcery"),
        ("Whenever you cast an instant spell, copy it twice. Those spells gain lifelink.", "Creature"),
        ("When ~ attacks, you may pay {X}. If you do, tap target creature with power X.", "Creature"),
    ],
)
def test_a_doubtful_reach_is_unread(text, type):
    assert not is_read(text, type)

"""Words that depend on an earlier instruction, and small words that narrow a sentence."""

import pytest

import legalplay
from legalplay.games.common.registry import game_named

from ..happening_cards import Table, aimed, ids, life, played_out
from ..turn.playing import nodes


def agreeing(choice):
    return True if choice.kind == "may" else choice.options[0]


def told(now, play):
    """Return the choices that a play's resolution asks for."""
    asked = []
    played_out(now, play, lambda choice: asked.append(choice) or agreeing(choice))
    return asked


def is_read(text):
    card = next(card for card in Table(Probe=("Sorcery", text)).cards if card.name == "Probe")
    return not any(it.unread_declaration or it.unread_effect for it in game_named("magic").clauses(card))


def test_as_many_are_discarded_as_were_drawn():
    table = Table(
        Sifter="Whenever you gain life, you may draw cards equal to ~'s power. If you do, discard that many cards.",
        Feast=("Instant", "You gain 5 life."),
    )
    now = table(A="hand: [Feast, Cub, Ogre], battlefield: [Sifter], library: [Dirt, Zap, Slay]")
    after = played_out(now, "cast feast", agreeing)
    assert [len(ids(after, "A", zone)) for zone in ("hand", "library")] == [2, 1]


def test_that_much_is_the_mana_that_was_asked_about():
    table = Table(
        Hermit="Whenever you cast a spell, scry 1. If two or more mana was spent to cast that spell,"
        " sacrifice ~ and you gain that much life.",
        Idol=("Artifact", "", {"cost": "3"}),
    )
    after = played_out(table(A="hand: [Idol], battlefield: [Hermit, Dirt, Dirt, Dirt]"), "cast idol")
    assert life(after, "A") == 23


@pytest.mark.parametrize(
    ("noun", "target", "gained"), [("permanent", "cub", 3), ("creature", "cub", 3), ("creature", "sage", 0)]
)
def test_excess_damage(noun, target, gained):
    text = f"~ deals 5 damage to any target. If excess damage was dealt to a {noun} this way, you gain that much life."
    table = Table(Blast=("Instant", text), Sage=("Planeswalker", "+1: Scry 1.", {"loyalty": "1"}))
    after = played_out(table(A="hand: [Blast]", B="battlefield: [Cub, Sage]"), aimed("blast", target))
    assert life(after, "A") == 20 + gained


@pytest.mark.parametrize(("card", "gained"), [("Ogre", 1), ("Dirt", 0)])
def test_a_revealed_permanent_is_judged_by_its_card(card, gained):
    table = Table(Peek=("Instant", "Reveal target face-down creature. If it's a creature card, you gain 1 life."))
    now = table(A=f"hand: [Peek], battlefield: [{{card: {card}, id: it, face_down: true}}]")
    assert life(played_out(now, aimed("peek", "it")), "A") == 20 + gained


@pytest.mark.parametrize(
    "text",
    [
        "Reveal the top card of your library. If it's a land card, put it onto the battlefield."
        " If it's a creature card, put it into your hand.",
        "Reveal the top card of your library. If it's a land card, put it onto the battlefield."
        " If it's a creature card, put it into your hand. Otherwise, exile it.",
        "Reveal the top two cards of your library. Put all land cards revealed this way onto the battlefield"
        " and put all creature cards revealed this way into your hand.",
    ],
)
@pytest.mark.parametrize(("card", "zone"), [("Mossback", "battlefield"), ("Cub", "hand")])
def test_a_card_is_sorted_once(text, card, zone):
    table = Table(Sort=("Sorcery", text), Mossback=("Land Creature — Bear", ""))
    after = played_out(table(A=f"hand: [Sort], library: [{card}]"), "cast sort")
    assert ids(after, "A", zone) == [card.lower()]


@pytest.mark.parametrize(("card", "exiled"), [("Balm", ["balm"]), ("Idol", [])])
def test_only_an_instant_or_sorcery_is_exiled_afterwards(card, exiled):
    table = Table(
        Redo=(
            "Instant",
            "You may cast target card from your graveyard. If an instant or sorcery spell cast this way would be"
            " put into a graveyard, exile it instead.",
        ),
        Idol=("Artifact", ""),
        Deny=("Instant", "Counter target spell."),
    )
    now = legalplay.apply(table(A=f"hand: [Redo, Deny], graveyard: [{card}]"), aimed("redo", card.lower()))
    after = played_out(legalplay.resolve(now).position, aimed("deny", card.lower()))
    assert ids(after, "A", "exile") == exiled


@pytest.mark.parametrize(("target", "zone"), [("cub", "exile"), ("sage", "graveyard")])
def test_that_creature_is_no_planeswalker(target, zone):
    table = Table(
        Sear=("Instant", "~ deals 4 damage to any target. If that creature would die this turn, exile it instead."),
        Sage=("Planeswalker", "+1: Scry 1.", {"loyalty": "1"}),
    )
    after = played_out(table(A="hand: [Sear]", B="battlefield: [Cub, Sage]"), aimed("sear", target))
    assert ids(after, "B", zone) == [target]


@pytest.mark.parametrize(
    "text",
    [
        "Reveal cards from the top of your library until you reveal a Bear card. Put that card into your hand"
        " and shuffle the rest into your library.",
        "Shuffle all land cards from your graveyard into your library.",
    ],
)
def test_a_library_is_shuffled_with_nothing_to_shuffle_in(text):
    table = Table(Stir=("Sorcery", text), Spy="Whenever a player shuffles their library, you gain 1 life.")
    after = played_out(table(A="hand: [Stir], battlefield: [Spy], library: [Cub, Dirt, Zap]"), "cast stir")
    assert life(after, "A") == 21


@pytest.mark.parametrize(("words", "player"), [(" in any order", "A"), ("", "B")])
def test_who_arranges_the_cards(words, player):
    table = Table(Bury=("Sorcery", f"Put all creatures on top of their owners' libraries{words}."))
    asked = told(table(A="hand: [Bury]", B="battlefield: [Cub, Ogre]"), "cast bury")
    assert {choice.player for choice in asked} == {player}


def test_no_leave_to_cast_a_card_that_was_never_exiled():
    table = Table(
        Jailer="When ~ enters, exile target creature an opponent controls until ~ leaves the battlefield."
        " You may cast that card for as long as it remains exiled."
    )
    now = legalplay.resolve(legalplay.apply(table(A="hand: [Jailer, Slay]", B="battlefield: [Cub]"), "cast jailer"))
    waits = legalplay.apply(now.position, legalplay.plays(now.position)[0])
    assert ids(played_out(waits, aimed("slay", "jailer")), "B", "battlefield") == ["cub"]


def test_what_was_milled_is_counted_once():
    table = Table(
        Dirge=(
            "Sorcery",
            "Mill two cards. Whenever a creature enters this turn, you gain 1 life for each creature card put into"
            " your graveyard this way.",
        ),
        Rake=("Sorcery", "Exile all cards from your graveyard."),
    )
    now = table.saved(played_out(table(A="hand: [Dirge, Rake, Ogre], library: [Cub, Dirt]"), "cast dirge"))
    assert life(played_out(played_out(now, "cast rake"), "cast ogre"), "A") == 21


@pytest.mark.parametrize(("owner", "zone"), [("A", "exile"), ("B", "graveyard")])
def test_your_graveyard_is_for_your_own_cards(owner, zone):
    table = Table(
        Keeper="Whenever a player casts an instant spell, exile it instead of putting it into your graveyard"
        " as it resolves."
    )
    sides = (
        {"A": "battlefield: [Keeper], hand: [Balm]"}
        if owner == "A"
        else {"A": "battlefield: [Keeper]", "B": "hand: [Balm]"}
    )
    assert ids(played_out(table(priority=owner, **sides), "cast balm"), owner, zone) == ["balm"]


@pytest.mark.parametrize(("dyed", "gained"), [(True, 1), (False, 0)])
def test_what_was_exiled_is_the_permanent_that_left(dyed, gained):
    table = Table(
        Blink=(
            "Instant",
            "Exile target creature, then return it to the battlefield under its owner's control."
            " If an Elf was exiled this way, you gain 1 life.",
        ),
        Dye=("Instant", "Target creature becomes an Elf until end of turn."),
    )
    now = table(A="hand: [Blink, Dye], battlefield: [Cub]")
    now = played_out(now, aimed("dye", "cub")) if dyed else now
    assert life(played_out(now, aimed("blink", "cub")), "A") == 20 + gained


def test_a_rule_for_their_creatures_covers_later_ones():
    table = Table(
        Toll=(
            "Sorcery",
            "Target player may discard a card. If they don't, creatures they control can't attack this turn.",
        ),
        Hare="Haste",
    )
    now = played_out(table(A="hand: [Toll, Hare]"), aimed("toll", "A"), lambda choice: False)
    for start, may in ((now, False), (table(A="hand: [Hare]"), True)):
        after = played_out(start, "cast hare")
        assert any(node.kind == "attack" and node.moves.count > 1 for node in nodes(after)) == may


def test_a_creature_that_entered_attacking_has_not_attacked():
    table = Table(
        Rush=("Instant", "Create a 1/1 red Elf creature token that's tapped and attacking."),
        Rue=("Instant", "Destroy each creature that attacked this turn."),
    )
    now = table(phase="declare_attackers", A="hand: [Rush, Rue], battlefield: [{card: Cub, attacking: B}]")
    after = played_out(table.saved(played_out(now, "cast rush")), "cast rue")
    assert len(left := ids(after, "A", "battlefield")) == 1
    assert "cub" not in left


@pytest.mark.parametrize(("others", "power"), [("Waker", 4), ("", None)])
def test_what_it_enters_as_is_asked_of_the_battlefield(others, power):
    table = Table(
        Raise=(
            "Sorcery",
            "Return target land card from your graveyard to the battlefield."
            " If it enters as a creature, it enters with three +1/+1 counters on it.",
        ),
        Waker=("Enchantment", "All lands are 1/1 creatures that are still lands."),
    )
    after = played_out(table(A=f"hand: [Raise], graveyard: [Dirt], battlefield: [{others}]"), aimed("raise", "dirt"))
    assert after.describe("dirt").get("power") == power


@pytest.mark.parametrize(("creatures", "gained"), [("Cub", 0), ("Cub, Sprite", 1)])
def test_to_control_two_kinds_is_to_control_each(creatures, gained):
    table = Table(
        Tally=("Sorcery", "If you control Bears and Faeries, you gain 1 life."), Sprite=("Creature — Faerie", "")
    )
    assert life(played_out(table(A=f"hand: [Tally], battlefield: [{creatures}]"), "cast tally"), "A") == 20 + gained


def test_one_target_is_not_two_kinds():
    assert is_read("Tap target land or creature.")
    assert not is_read("Tap target land and creature.")


@pytest.mark.parametrize(("cards", "gained"), [("Dirt, Cub", 0), ("Dirt, Dirt", 1)])
@pytest.mark.parametrize("verb", ["Reveal", "Exile"])
def test_those_cards_are_all_of_them(verb, cards, gained):
    text = f"{verb} the top two cards of your library. If those cards are land cards, you gain 1 life."
    now = Table(Dig=("Sorcery", text))(A=f"hand: [Dig], library: [{cards}]")
    assert life(played_out(now, "cast dig"), "A") == 20 + gained


@pytest.mark.parametrize(("cards", "gained"), [("Dirt, Cub", 0), ("Dirt, Dirt", 1)])
def test_the_exiled_cards_are_all_of_them(cards, gained):
    table = Table(Digger="Exile two cards from your graveyard: If the exiled cards are land cards, you gain 1 life.")
    now = table(A=f"battlefield: [Digger], graveyard: [{cards}]")
    assert life(played_out(now, legalplay.plays(now, "digger")[0]), "A") == 20 + gained


def test_another_player_casts_what_they_discover():
    table = Table(Gift=("Sorcery", "Target player discovers 2."))
    after = played_out(table(A="hand: [Gift]", B="library: [Cub]"), aimed("gift", "B"))
    assert ids(after, "B", "battlefield") == ["cub"]


def test_a_partner_may_share_a_surname():
    kin = {
        "Ada Thistle": ("Legendary Creature — Bear", "Partner with Bo Thistle"),
        "Bo Thistle": ("Legendary Creature — Bear", "Partner with Ada Thistle"),
    }
    now = Table(**kin)(A="hand: [{card: Ada Thistle, id: ada}], library: [{card: Bo Thistle, id: bo}]")
    now = legalplay.resolve(legalplay.apply(now, "cast ada")).position
    play = next(play for play in legalplay.plays(now) if "A" in play.targets[0])
    after = played_out(now, play, lambda it: ("bo",) if it.kind == "search" else agreeing(it))
    assert ids(after, "A", "hand") == ["bo"]


def test_that_many_are_those_of_the_kind_named():
    text = "Mill three cards. When one or more creature cards are milled this way, you gain that much life."
    now = Table(Sift=("Sorcery", text))(A="hand: [Sift], library: [Cub, Dirt, Ogre]")
    assert life(played_out(now, "cast sift"), "A") == 22

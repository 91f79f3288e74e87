"""How a card's text is cut up into abilities, modes and slots."""

from graphlib import TopologicalSorter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import legalplay
from legalplay.games.magic.game import GAME
from legalplay.games.magic.language.compiled import read_abilities
from legalplay.games.magic.language.tokens import own_names, tokenize
from legalplay.games.magic.text.grammar import GRAMMAR
from legalplay.games.magic.text.sentences import spell_out
from legalplay.model.cards import Card, Face

from ...stories import count
from .boards import card, creature, instant, keywords, size, table

THREE_MODES = "\n• Draw a card.\n• You gain 2 life.\n• Tap target creature."


def clauses(text, type_line="Creature — Badger", name="Odo, the Patient"):
    return GAME.clauses(Card("magic", name, (Face(name, "{G}", type_line, text),)))


def holding(text):
    return table(creature("one"), creature("two"), hand=[instant("spell", text)])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("When Odo, the Patient enters the battlefield, draw a card.", "When this creature enters, draw a card."),
        ("Odo gets +1/+1.", "CARDNAME gets +1/+1."),
        ("[−2]: Draw a card.", "-2: Draw a card."),
        ("Sloth - Odo’s owner can’t win. (Ever.)", "~'s owner can't win."),
        ("{T}: Add {G} to your mana pool.", "{T}: Add {G}."),
        ("When Odo comes into play, remove target Hound from the game.", "When ~ enters, exile target Dog."),
        ("When Odo leaves play, return it to play.", "When ~ leaves the battlefield, return it to the battlefield."),
        ("Elf spells you play cost {1} less to play.", "Elf spells you cast cost {1} less to cast."),
        ("Whenever you play an Elf spell, Odo is unblockable.", "Whenever you cast an Elf spell, ~ can't be blocked."),
        ("{0}: Hum. Play this ability only once each turn.", "{0}: Hum. Activate only once each turn."),
        ("Choose one --", "Choose one —"),
        ("non-Elf card with converted mana cost 2", "nonElf card with mana value 2"),
    ],
)
def test_wordings_that_mean_the_same(old, new):
    assert tokenize(old, own_names("Odo, the Patient", legendary=True)) == tokenize(new)


def test_a_name_that_is_also_a_rules_word():
    assert tokenize("Exile target Elf. Exile deals 1 damage to you.", ["Exile"])[:5] == (
        "exile",
        "target",
        "elf",
        ".",
        "~",
    )
    assert tokenize("Badger gets +1/+1 for each other Badger.", ["Badger"])[::6] == ("~", "badger")


def test_tokens_can_be_spelled_out_again():
    tokens = tokenize('{1}{G}: Each nonwhite card named Old Oak gains "{T}: Draw a card." Its owner\'s life is 3.')
    assert tokenize(spell_out(tokens)) == tokens


@pytest.mark.parametrize(
    ("header", "plays"),
    [
        ("Choose one —", 4),
        ("Choose two —", 5),
        ("Choose up to one —", 5),
        ("Choose one or more —", 11),
        ("Choose two. You may choose the same mode more than once.", 3 + 4 + 4),
        ("Choose one. If you control a Badger as you cast this spell, you may choose two instead.", 9),
        ("Choose one. If you control an Elf as you cast this spell, you may choose two instead.", 4),
        ("Kicker {0}\nChoose one. If this spell was kicked, choose two instead.", 9),
    ],
)
def test_how_many_modes(header, plays):
    assert count(holding(header + THREE_MODES), "spell") == plays


def test_modes_with_costs_and_with_weights():
    assert count(holding("Spree\n+ {0} — Draw a card.\n+ {0} — You gain 1 life.\n+ {5} — Scry 1."), "spell") == 3
    header = "Choose up to three {P} worth of modes. You may choose the same mode more than once."
    assert count(holding(f"{header}\n{{P}} — Draw a card.\n{{P}}{{P}} — You gain 5 life."), "spell") == 6


def test_a_kicked_spell_has_a_further_target_or_another_one():
    more = holding("Kicker {0}\nTap target creature. If this spell was kicked, target player draws a card.")
    assert sorted(len(play.targets[1]) for play in legalplay.plays(more, "spell")) == [0, 0, 1, 1, 1, 1]
    other = holding("Kicker {0}\nTap target creature. If this spell was kicked, tap two target creatures instead.")
    assert sorted(play.targets for play in legalplay.plays(other, "spell")) == [
        (("one",),),
        (("one", "two"),),
        (("two",),),
    ]


@pytest.mark.parametrize(
    ("levels", "printed", "has"), [(0, (2, 2), []), (2, (3, 3), ["reach"]), (4, (5, 5), ["flying"])]
)
def test_levels(levels, printed, has):
    text = "Level up {1}\nLEVEL 1-3\n3/3\nReach\nLEVEL 4+\n5/5\nFlying"
    position = table(creature("pupil", text, counters={"level": levels} if levels else {}))
    assert size(position, "pupil") == printed
    assert [word for word in keywords(position, "pupil") if word != "level up"] == has


def test_an_ability_works_where_it_moves_its_card_from():
    text = "{0}: Return this card from your graveyard to your hand."
    position = table(creature("alive", text), graveyard=[creature("dead", text)])
    assert (count(position, "alive"), count(position, "dead")) == (0, 1)


def test_an_ability_works_where_its_limit_says():
    relic = card("relic", "Artifact", "{0}: Exile ~ and target creature. Activate only if ~ is in your graveyard.")
    assert count(table(creature("one"), graveyard=[relic]), "relic") == 1


def test_a_keyword_action_may_target_without_saying_so():
    assert count(table(card("camp", "Artifact", "{0}: Support 2."), creature("one"), creature("two")), "camp") == 4


def test_clauses_say_what_was_and_was_not_read():
    text = "Flying\n{T}: Add {G}.\n{1}: Bamboozle target land.\nWhen Odo dies, draw a card.\nOdo has a hat."
    found = clauses(text)
    assert [clause.kind for clause in found] == ["keyword", "mana", "activated", "triggered", "static"]
    assert [bool(clause.unread_declaration) for clause in found] == [False, False, False, False, True]
    assert found[2].unread_effect == ("bamboozle target land",)
    assert "target 1: a land" in found[2].meaning


@pytest.mark.parametrize(
    ("phrase", "words"),
    [
        ("target nonblack creature you control", "a nonblack creature under your control"),
        ("up to two target Elf cards from your graveyard", "up to 2 Elf cards in your graveyard"),
        ("target artifact or creature spell", "an artifact or creature spell"),
        ("target creature without flying with power 3 or less", "a creature without flying with power 3 or less"),
        ("any number of target opponents", "any number of opponents"),
        ("target spell or nonland permanent", "a spell, or nonland permanent"),
    ],
)
def test_targets_are_explained_in_plain_words(phrase, words):
    assert clauses(f"Choose {phrase}.", "Instant")[0].meaning[0] == f"target 1: {words}"


def test_a_short_name_is_not_found_in_a_keyword_or_in_another_name():
    assert clauses("Station", "Legendary Artifact — Spacecraft", "Lonely Station")[0].kind == "activated"
    assert not clauses("Creatures named Mice of Odo get +1/+1.")[0].unread_declaration


def test_a_chapter_keeps_a_target_that_comes_before_a_dash():
    (chapter,) = clauses("I — Target opponent faces a choice — Hum, or bow.", "Enchantment — Saga")
    assert "target 1: an opponent" in chapter.meaning


def test_an_unread_cost_counts_against_a_spell():
    (spell,) = clauses("This spell costs {1} less to cast while humming.\nDraw a card.", "Instant")
    assert spell.kind == "spell"
    assert spell.unread_declaration


def test_no_symbol_begins_with_itself_by_way_of_another():
    grammar = GRAMMAR

    def first_symbols(node):
        node.expand()
        return set(node.symbols).union(*[first_symbols(node.symbols[name]) for name in node.symbols if name == "here"])

    firsts, pending = {}, ["effect", "static", "trigger", "cost", "condition", "keyword_ability", "limit"]
    while pending:
        symbol = pending.pop()
        firsts[symbol] = first_symbols(grammar.root(symbol)) - {symbol}
        pending += firsts[symbol] - set(firsts)
    TopologicalSorter(firsts).prepare()
    assert "objects" in firsts


_PIECES = (
    'target|creature|creatures|you control|or|and|,|.|:|—|\n|\n• |"|{T}|{X}|{2}|X|2|a|up to|each|other|another|it|its'
    "|'s|that|player|if|when|whenever|instead|where X is|the number of|choose one|destroy|gets +1/+1|has|flying|with"
    "|card|from|your graveyard|~|deals|damage|to|divided as you choose among|non|named|LEVEL 1+|I|+1|for each"
    "|as long as|Exhaust|kicker|enters|Max speed|²|999999999999|(|)|activate only|until end of turn|When you do|they"
    "|controller|0|this turn|opponent|spell|exiled|can't attack|\x01|\x02|\x03"
)
PIECES = _PIECES.split("|")
TYPE_LINES = st.sampled_from(["Instant", "Creature — Elf", "Enchantment — Saga", ""])


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join) | st.text(max_size=60), TYPE_LINES)
def test_any_text_is_read_or_reported(text, type_line):
    assert all(isinstance(line, str) for clause in clauses(text, type_line) for line in clause.meaning)


def test_a_word_that_ends_in_where_defines_no_x():
    [clause] = clauses("Draw X cards, somewhere X is 2.", "Sorcery")
    assert clause.unread_effect


@settings(max_examples=300)
@given(st.data())
def test_real_text_that_is_cut_and_spliced_is_read_or_reported(magic_cards, data):
    """Near misses reach much further into the grammar than random words do."""
    listings = magic_cards.listings
    first, second = (listings[data.draw(st.integers(0, len(listings) - 1))].card.faces[0] for _ in range(2))
    start, end = (face.text.split(" ") for face in (first, second))
    text = " ".join(start[: data.draw(st.integers(0, len(start)))] + end[data.draw(st.integers(0, len(end))) :])
    assert all(clause.meaning or clause.kind == "spell" for clause in clauses(text, first.type_line, first.name))


@pytest.mark.parametrize(
    "piece", ["artifact or ", "non", "draw a card and ", '"~ has ', "twice ", "Exhaust — ", "a. ", "("]
)
@pytest.mark.parametrize("times", [150, 5000])
def test_tangled_text_is_reported(piece, times):
    assert any(each.unread_declaration or each.unread_effect for each in clauses(f"{piece * times}hum.", "Instant"))


def test_the_same_text_is_read_once():
    assert read_abilities("Flying") is read_abilities("Flying")


def test_real_declarations_are_read(magic_cards):
    sample = [clause for card in list(magic_cards)[::40] for clause in GAME.clauses(card)]
    for kind in ("spell", "activated"):
        read = [not clause.unread_declaration for clause in sample if clause.kind == kind]
        assert sum(read) >= 0.95 * len(read) > 0

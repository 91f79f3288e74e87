"""The compiled text that is kept with an installed pool."""

import msgspec
import pytest

from legalplay import load_cards
from legalplay.cards import compiled, store
from legalplay.cards.loading import starter_cards
from legalplay.games.common.registry import game_named
from legalplay.model.formats import trees
from tests.games.common.formats.invented import jutsu, scryfall


def installed_cards():
    return [listing.card for listing in store.StoredShelf(store.pool_files()[0])]


def refuse(card):
    raise AssertionError(f"{card.name} was compiled again")


def test_every_starter_card_comes_back_as_it_was_compiled():
    store.install(starter_cards(), "mine")
    for fresh, card in zip(starter_cards(), installed_cards(), strict=True):
        game = game_named(card.game)
        card.compiled(refuse)
        assert game.clauses(card) == game.clauses(fresh)
        assert msgspec.structs.astuple(card.reading) == msgspec.structs.astuple(fresh.reading)


@pytest.mark.parametrize("fault", ["absent", "damaged", "other grammar", "other card"])
def test_a_card_is_compiled_again_and_kept(data_folder, monkeypatch, fault):
    store.install(load_cards(jutsu(), scryfall()), "mine")
    wanted = game_named("naruto").clauses(installed_cards()[0])
    first, second = sorted((data_folder / "pools/mine.compiled").iterdir())
    if fault == "absent":
        first.unlink()
    elif fault == "other grammar":
        monkeypatch.setattr(compiled, "grammar_version", lambda game: 1)
    else:
        first.write_bytes(first.read_bytes()[:-9] if fault == "damaged" else second.read_bytes())
    with pytest.raises(AssertionError, match="compiled again"):
        installed_cards()[0].compiled(refuse)
    assert game_named("naruto").clauses(installed_cards()[0]) == wanted
    installed_cards()[0].compiled(refuse)


def test_removing_a_pool_removes_its_compiled_text(data_folder):
    store.install(load_cards(jutsu()), "mine")
    store.remove("mine")
    assert not list(data_folder.glob("pools/mine*"))


@pytest.mark.parametrize("name", ["os:system", "builtins:eval", "legalplay.model.cards:Card"])
def test_a_stored_tree_can_name_nothing_but_a_frozen_struct(name):
    with pytest.raises(trees.BadTreeError):
        trees.load(msgspec.msgpack.encode((["1"], [name, "tuple"], [(0, [-1]), (1, [0])])))

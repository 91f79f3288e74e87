"""Exhaustive mode against brute force: place labelled objects in every way, then divide out the labels."""

from itertools import islice, permutations, product

import pytest

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.edges import small_positions
from tests.toolkit.edges.confirming import confirm

STARTERS = starter_cards()
SENTRY, DAMP, MANTLE, SWAMP = "Hedgerow Sentry", "Creeping Damp", "Ivy Mantle", "Swamp"
NINJA, JUTSU = "Hotaru Ashgrove", "Cinder Flick"


def cards(*names):
    return [STARTERS.find_in_any_game(name) for name in names]


def canonical(document):
    """Return all the positions that a document becomes when its ids are exchanged. The engine says which are equal."""
    lists = [it for keys in document["players"].values() for it in keys.values() if type(it) is list]
    items = [item for it in (*lists, document.get("stack", [])) for item in it]
    renamed = set()
    for ids in permutations(f"o{number}" for number in range(len(items))):
        for item, id in zip(items, ids, strict=True):
            item["id"] = id
        renamed.add(legalplay.load_position(document, STARTERS))
    return frozenset(renamed)


def labelled(moments, placings, size):
    """Yield a document for every sequence of placings."""
    for moment, count in product(moments, range(1, size + 1)):
        for chosen in product(placings, repeat=count):
            document = moment | {"priority": "A", "players": {"A": {}, "B": {}}}
            for player, zone, keys in chosen:
                holder = document if zone == "stack" else document["players"][player]
                holder.setdefault(zone, []).append(dict(keys))
            if len(document.get("stack", ())) <= 1:
                yield document


def magic_by_brute_force(size):
    placings = [("A", "hand", {"card": card}) for card in (SENTRY, DAMP)]
    placings += [("B", "stack", {"card": card, "controller": "B"}) for card in (SENTRY, DAMP)]
    placings += [(player, "graveyard", {"card": card}) for player in "AB" for card in (SENTRY, DAMP)]
    placings += [(player, "battlefield", {"card": SENTRY, "tapped": it}) for player in "AB" for it in (False, True)]
    return labelled([{"game": "magic", "active": player} for player in "AB"], placings, size)


def naruto_by_brute_force(size):
    placings = [("A", zone, {"card": card}) for zone in ("hand", "chakra") for card in (NINJA, JUTSU)]
    for player, injured in product("AB", (False, True)):
        ninja = {"card": NINJA, "injured": injured}
        placings += [(player, "village", ninja), (player, "battlefield", ninja | {"team": f"{player.lower()}1"})]
    moments = [
        {"game": "naruto", "phase": phase, "active": active, "battles": [battle]}
        for phase in ("mission", "eoj")
        for active, battle in (("A", ["a1", "b1"]), ("B", ["b1", "a1"]))
    ]
    return labelled(moments, placings, size)


@pytest.mark.parametrize(
    ("names", "size", "brute_force"),
    [((SENTRY, DAMP), 3, magic_by_brute_force), ((NINJA, JUTSU), 2, naruto_by_brute_force)],
)
def test_each_symmetry_class_comes_exactly_once(names, size, brute_force):
    positions = small_positions(cards(*names), size)
    classes = [canonical(document) for document in positions.documents()]
    assert len(classes) == len(set(classes)) == positions.count
    assert set(classes) == set(map(canonical, brute_force(size)))


@pytest.mark.parametrize(("names", "size"), [((SWAMP, MANTLE, DAMP), 4), ((NINJA,), 5)])
def test_the_total_is_known_beforehand(names, size):
    positions = small_positions(cards(*names), size)
    assert positions.count == sum(1 for _ in positions.documents())


def test_a_total_too_large_to_list_is_known_at_once_and_the_smallest_come_first():
    positions = small_positions(cards(SENTRY, DAMP, SWAMP), 50)
    assert positions.count > 10**15
    assert [len(case.steps) for case in islice(positions, 10)] == [2] * 10


def test_a_card_named_twice_counts_once():
    assert small_positions(cards(DAMP, DAMP), 2).count == small_positions(cards(DAMP), 2).count == 2 * (4 + 9)


@pytest.mark.parametrize("names", [(SENTRY, DAMP, SWAMP), (NINJA, "Firm Footing")])
def test_the_reference_confirms_the_answers(names):
    cases = list(small_positions(cards(*names), 3))[::3]
    assert sum(confirm(case, STARTERS) for case in cases) > 2000
    assert any(step.get("is") for case in cases for step in case.steps)


@pytest.mark.parametrize(
    ("names", "size", "fault"),
    [((), 2, "one or more"), ((DAMP, NINJA), 2, "one game"), ((DAMP,), 0, "size"), ((DAMP,), 10**9, "size")],
)
def test_bad_input(names, size, fault):
    with pytest.raises(legalplay.InputError, match=fault):
        small_positions(cards(*names), size)

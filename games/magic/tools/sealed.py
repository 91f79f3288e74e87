"""Open a sealed pool and build a deck from it: two strong colours, a curve, enough creatures, and lands to match."""

import random
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from ....model.cards import Card
from ..language.mana import COLORS, ManaCost
from .audit_boards import BASICS, LANDS, SPELLS, front, is_land, mana_abilities, pips

OPENED = 84  # six boosters
_WORTH_OF_A_MANA = 0.7
# A player's opinion of a card is its rank among its kind, from 0 to 1. It strays, and few colour pairs are weighed,
# so that every card is tried.
_DOUBT = 0.5
_PAIRS_WEIGHED = 2
_WANTED_CREATURES = 14
_CURVE = {1: 3, 2: 7, 3: 7, 4: 5, 5: 3, 6: 2}  # how many cards of each cost fit before the next is worth less
_USUAL_COPIES = 3  # a small pool opens many more, and decks of one card would say nothing of the rest
_MOST_NONBASIC = 4
_FEWEST_BASICS = 5


def sealed_deck(
    cards: Sequence[Card], weights: Sequence[int], worths: Sequence[float], rng: random.Random
) -> tuple[tuple[str, ...], list[Card]]:
    """Return the deck's colours and its cards. `worths` say what each card does, in about a mana's worth."""
    is_singleton = len(set(weights)) == 1 and len(cards) >= 2 * OPENED
    places = range(len(cards))
    opened = rng.sample(places, OPENED) if is_singleton else rng.choices(places, weights, k=OPENED * bool(cards))
    opinions = _opinions(cards, worths, opened, rng)
    ranked = [(cards[place], opinions[place]) for place in sorted(opened, key=lambda place: -opinions[place])]

    def castable(colors: tuple[str, ...]) -> list[tuple[Card, float]]:
        return [(card, opinion) for card, opinion in ranked if not is_land(card) and _fits(card, colors)]

    def strength(colors: tuple[str, ...]) -> float:
        return sum(opinion for _, opinion in castable(colors)[:SPELLS])

    depths = {pair: min(len(castable(pair)), SPELLS) for pair in combinations(COLORS, 2)}
    pairs = [pair for pair, depth in depths.items() if depth == max(depths.values())]
    needed = {half for card, _ in ranked for pip in _cost(card).pips for half in pip.split("/")}
    pairs = [pair for pair in pairs if needed.issuperset(pair)] or pairs
    colors = max(rng.sample(pairs, min(len(pairs), _PAIRS_WEIGHED)), key=strength)
    spells = _on_a_curve(castable(colors))
    used = tuple(color for color in colors if color in needed) or colors
    return used, spells + _lands([card for card, _ in ranked if is_land(card)], spells, colors)


def _opinions(
    cards: Sequence[Card], worths: Sequence[float], opened: Sequence[int], rng: random.Random
) -> dict[int, float]:
    """Creatures are ranked apart from other cards, since a body and an effect are not on one scale."""
    margins = {n: worths[n] - _WORTH_OF_A_MANA * _cost(cards[n]).mana_value() for n in sorted(set(opened))}
    kinds = {n: "creature" in front(cards[n]).types for n in margins}
    scales = {kind: sorted(margins[n] for n in margins if kinds[n] == kind) for kind in (False, True)}

    def rank(margin: float, scale: Sequence[float]) -> float:
        return (bisect_left(scale, margin) + bisect_right(scale, margin)) / (2 * len(scale))

    return {n: rank(margin, scales[kinds[n]]) + rng.gauss(0, _DOUBT) for n, margin in margins.items()}


@lru_cache(maxsize=4096)
def _cost(card: Card) -> ManaCost:
    return front(card).cost or ManaCost()


@lru_cache(maxsize=1 << 15)
def _fits(card: Card, colors: tuple[str, ...]) -> bool:
    return all(any(half in (*colors, "P", "2") for half in pip.split("/")) for pip in _cost(card).pips)


def _on_a_curve(ranked: list[tuple[Card, float]]) -> list[Card]:
    chosen: list[Card] = []
    costs: Counter[int] = Counter()
    copies: Counter[Card] = Counter()
    others = 0

    bands = {card: min(max(_cost(card).mana_value(), 1), max(_CURVE)) for card, _ in ranked}
    creatures = {card for card in bands if "creature" in front(card).types}

    def merit(entry: tuple[Card, float]) -> float:
        card, opinion = entry
        crowding = max(costs[bands[card]] + 1 - _CURVE[bands[card]], 0)
        excess = max(others + 1 - (SPELLS - _WANTED_CREATURES), 0) * (card not in creatures)
        return opinion - 0.4 * (crowding + excess + max(copies[card] + 1 - _USUAL_COPIES, 0))

    while ranked and len(chosen) < SPELLS:
        ranked.remove(best := max(ranked, key=merit))
        chosen.append(best[0])
        copies[best[0]] += 1
        costs[bands[best[0]]] += 1
        others += best[0] not in creatures
    return chosen


def _lands(opened: Sequence[Card], spells: Sequence[Card], colors: Sequence[str]) -> list[Card]:
    def made(land: Card) -> set[str]:
        texts = " ".join(ability.text.partition(":")[2] for ability in mana_abilities(land))
        by_type = {color for color in COLORS if BASICS[color].name.lower() in front(land).subtypes}
        return (set(pips(texts)) | by_type) & set(COLORS)

    fitting = [land for land in opened if made(land) and (made(land) <= set(colors) or made(land) >= set(colors))]
    lands = [*fitting, *[land for land in opened if not made(land)][:1]][:_MOST_NONBASIC]
    needs = Counter(half for card in spells for pip in _cost(card).pips for half in pip.split("/"))
    basics, wanted = SPELLS + LANDS - len(spells) - len(lands), [needs[color] for color in colors]
    first = round(basics * wanted[0] / sum(wanted)) if sum(wanted) else basics // 2
    first = min(max(first, _FEWEST_BASICS * bool(wanted[0])), basics - _FEWEST_BASICS * bool(wanted[1]))
    return lands + [BASICS[colors[0]]] * first + [BASICS[colors[1]]] * (basics - first)

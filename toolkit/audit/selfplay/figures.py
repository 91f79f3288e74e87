"""The figures from an audit's games, as plain JSON values."""

from collections import Counter
from math import sqrt
from statistics import NormalDist
from typing import Any

from ...dealing import is_understood
from ...intervals import share, spread
from ...model.cards import Card
from ..plan import AuditPlan, key_of
from ..totals import Totals
from .playing import BOTH, LOST, UNDRAWN, WON

Json = dict[str, Any]
_Z = NormalDist().inv_cdf(0.975)
_FEWEST_UNUSED = 5  # games in which a card was drawn, before never using it is held against the bot
_FEWEST_CHANGED = 5  # games with another result, below which the normal approximation says nothing


def _rate(counts: Counter[str]) -> Json | None:
    return share(counts[WON], counts[WON] + counts[LOST])


def card_rates(plan: AuditPlan, totals: Totals, card: Card) -> Json:
    counts = totals.tally(f"{plan.version} card {key_of(card)}")
    drawn, is_used = counts[WON] + counts[LOST], counts["used"] + counts["used undrawn"] > 0
    unrated = None
    if totals.tally(f"{plan.version} endings") and not (drawn and is_used):
        unrated = "never used" if drawn >= _FEWEST_UNUSED else "too few games" if counts else "in no deck"
        unrated = "not understood" if not counts and not is_understood(card) else unrated
    return {"win_rate": _rate(counts) if is_used else None, "cast": share(counts["used"], drawn), "unrated": unrated}


def games_figures(plan: AuditPlan, totals: Totals) -> Json | None:
    version = plan.version
    endings, turns = totals.tally(f"{version} endings"), totals.tally(f"{version} turns")
    if not endings:
        return None
    decks: list[Json] = [
        {"name": name, "win_rate": _rate(counts)} for name, counts in totals.tallies(f"{version} deck ")
    ]
    decks.sort(key=lambda deck: -deck["win_rate"]["share"])
    matches = [(names.split("\n"), counts) for names, counts in totals.tallies(f"{version} match ")]
    cards = sum((counts for _, counts in totals.tallies(f"{version} card ")), Counter[str]())
    are_given = bool(plan.games.decks or plan.own.deck)
    return {
        "asked": plan.games.number,
        "played": endings.total(),
        "finished": endings["won"] + endings["draw"],
        "endings": dict(sorted(endings.items())),
        "stopped_by": dict(sorted(totals.tally(f"{version} unknown").items(), key=lambda each: (-each[1], each[0]))),
        "first_player": _rate(totals.tally(f"{version} first")),
        "turns": spread(turns),
        "games_by_turns": {turn: turns[turn] for turn in sorted(turns, key=int)},
        "average_card": _rate(cards),
        "color_pairs": [] if are_given else decks,
        "decks": decks if are_given else [],
        "match_ups": [{"deck": deck, "against": other, "win_rate": _rate(counts)} for (deck, other), counts in matches],
    }


def critical_z(tests: int) -> float:
    """Return how many standard errors leave a 5% chance of any false alarm among so many tests (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / max(tests, 1))


def shifts(plan: AuditPlan, totals: Totals) -> list[Json]:
    """Return how each card's win rate differs between two versions that were played on the same seeds.

    Edited cards are tested among themselves, and the others among all cards.
    """
    earlier, found = {key_of(card): card for card in plan.games.earlier}, []
    edited = {card for card in plan.own.cards if earlier.get(key_of(card), card) != card}
    for card, label in zip(plan.own.cards, plan.labels, strict=True):
        pairs = {tuple(pair.split()): n for pair, n in totals.tally(f"{BOTH} card {key_of(card)}").items()}
        if key_of(card) in earlier and (rates := _paired_rates(pairs)):
            changed = sum(count for (before, after), count in pairs.items() if before != after)
            tests = len(edited) if card in edited else len(plan.own.cards)
            each = shift(label, card in edited, sum(pairs.values()), rates, tests)
            found.append(each | {"moved": each["moved"] and changed >= _FEWEST_CHANGED})
    return notable(found)


def shift(name: str, edited: bool, games: int, rates: tuple[float, float, float], tests: int) -> Json:
    """`rates` are the old one, the new one, and the standard error of their difference."""
    old, new, error = rates
    figures = {
        "old": old,
        "new": new,
        "change": new - old,
        "low": new - old - _Z * error,
        "high": new - old + _Z * error,
    }
    about = {"name": name, "edited": edited, "n": games, "moved": abs(new - old) > critical_z(tests) * error}
    return about | {key: round(value, 4) for key, value in figures.items()}


def notable(found: list[Json]) -> list[Json]:
    return sorted((each for each in found if each["edited"] or each["moved"]), key=lambda each: -abs(each["change"]))


def _paired_rates(pairs: dict[tuple[str, ...], int]) -> tuple[float, float, float] | None:
    """Return both win rates, and the standard error of their difference by the delta method."""
    drawn = [sum(count for pair, count in pairs.items() if pair[side] != UNDRAWN) for side in (0, 1)]
    if not all(drawn):
        return None
    rates = [sum(count for pair, count in pairs.items() if pair[side] == WON) / drawn[side] for side in (0, 1)]

    def pull(result: str, side: int) -> float:
        return 0.0 if result == UNDRAWN else ((result == WON) - rates[side]) / drawn[side]

    variance = sum(count * (pull(new, 1) - pull(old, 0)) ** 2 for (old, new), count in sorted(pairs.items()))
    return rates[0], rates[1], sqrt(variance)

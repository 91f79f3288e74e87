"""Cards that win far more or far less often than others of their cost and rarity."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from ...model.cards import Card
from ..plan import AuditPlan, Finding, key_of
from ..positions.witnesses import replay_witness
from ..totals import Totals
from .figures import critical_z
from .playing import LOST, OLD, WON, decks_for, play

LEAST_GAP = 0.08  # a smaller one may be only the bot's taste, however sure it is
_LEAST_GAP_IN_COLOR = 0.05  # or else it may only be riding on its colour
_FEWEST_GAMES = 30
_FEWEST_PEERS = 5
_LEAST_USE = 0.5  # a card that the bot leaves in hand more often than this may only be misused


class _Rated(NamedTuple):
    card: Card
    label: str
    wins: int
    games: int
    used: int


def outliers(plan: AuditPlan, totals: Totals) -> Iterator[Finding]:
    rated = []
    for card, label in zip(plan.own.cards, plan.labels, strict=True):
        counts = totals.tally(f"{plan.version} card {key_of(card)}")
        if counts["used"] and (games := counts[WON] + counts[LOST]) >= _FEWEST_GAMES:
            rated.append(_Rated(card, label, counts[WON], games, counts["used"]))
    # Among given decks, a card's win rate is mostly its deck's.
    for one in () if plan.games.decks or plan.own.deck else rated:
        peers, described = _peers(plan, one, rated)
        if not peers:
            continue
        games = sum(peer.games for peer in peers)
        rate, usual = one.wins / one.games, sum(peer.wins for peer in peers) / games
        error = sqrt(usual * (1 - usual) * (1 / one.games + 1 / games))
        is_strong = rate > usual
        if abs(rate - usual) < max(LEAST_GAP + critical_z(1) * error, critical_z(len(rated)) * error):
            continue
        if (rate - _rate_of_its_colors(plan, one, rated, usual)) * (1 if is_strong else -1) < _LEAST_GAP_IN_COLOR:
            continue
        example = totals.examples.get(f"{plan.version} {WON if is_strong else LOST} {key_of(one.card)}")
        if example is None or (not is_strong and one.used < _LEAST_USE * one.games):
            continue
        summary = (
            f"The bot won {rate:.0%} of the {one.games:,} games in which it drew it, and {usual:.0%} with {described}."
        )
        basis = (
            f"The bot played it in {one.used / one.games:.0%} of those games. Luck alone would give such a gap to "
            f"any of the {len(rated)} cards tested less than one time in twenty. People may do better or worse with it."
        )
        turns, number, seat = example
        versions = {key_of(card): card for card in plan.own.cards} if plan.version == OLD else {}
        decks = [[versions.get(key_of(card), card) for card in deck.cards] for deck in decks_for(plan, number)]
        end = "wins" if is_strong else "does not win"
        shows = f"Game {number + 1}, in which {seat} plays it and {end}. It ends on turn {turns}."
        node = play(plan, number, decks).node
        if node is not None:
            kind, score = "too-strong" if is_strong else "too-weak", round(1000 * abs(rate - usual))
            yield Finding(kind, one.label, summary, False, basis, replay_witness(node, shows), score=score)


def _rate_of_its_colors(plan: AuditPlan, one: _Rated, rated: Sequence[_Rated], otherwise: float) -> float:
    colors = set(plan.auditor.colors(one.card))
    mates = [each for each in rated if each is not one and colors.intersection(plan.auditor.colors(each.card))]
    return sum(each.wins for each in mates) / sum(each.games for each in mates) if mates else otherwise


def _peers(plan: AuditPlan, one: _Rated, rated: Sequence[_Rated]) -> tuple[list[_Rated], str]:
    """Return the narrowest group of other cards that is large enough, with words for it."""
    auditor, rarity = plan.auditor, one.card.rarity
    cost, weights = auditor.cost(one.card), dict(zip(plan.own.cards, plan.own.weights(), strict=True))
    others = [each for each in rated if each is not one and bool(auditor.cost(each.card)) == bool(cost)]
    if plan.own.copies:
        alike, kind = [each for each in others if weights[each.card] == weights[one.card]], "cards with as many copies"
    else:
        alike, kind = [each for each in others if each.card.rarity == rarity], f"{rarity} cards".strip()
    near = [each for each in alike if abs(auditor.cost(each.card) - cost) <= 1]
    priced = f" that cost {max(cost - 1, 1)} to {cost + 1}" if cost else " with no cost"
    for group, words in ((near, kind + priced), (alike, kind), (others, "cards")):
        if len(group) >= _FEWEST_PEERS:
            return group, f"the {len(group)} other {words}"
    return [], ""

"""A set's shape: its curve, and its as-fan, which is how many cards of a kind an average booster has."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..plan import AuditPlan
from .figures import ALL, cost_band

Json = dict[str, Any]


def shape(plan: AuditPlan, cards: Sequence[Json], removal: Mapping[str, Any]) -> Json:
    auditor, removers = plan.auditor, {spell["name"] for spell in removal["spells"]}
    chances, pack = _chances(plan)
    kinds = [
        {"cards": True, "creatures": auditor.size(card) is not None, "removal": about["name"] in removers}
        for card, about in zip(plan.own.cards, cards, strict=True)
    ]
    rarities = sorted({card["rarity"] for card in cards}, key=lambda rarity: (-auditor.booster.get(rarity, 0), rarity))

    def rows(group: Callable[[Json], str], names: Sequence[str]) -> list[Json]:
        found = []
        for name in (*names, ALL):
            places = [place for place, card in enumerate(cards) if name in (ALL, group(card))]
            priced = [place for place in places if auditor.is_on_curve(plan.own.cards[place])]
            fan = {kind: sum(chances[place] for place in places if kinds[place][kind]) for kind in kinds[0]}
            by_rarity = {r: sum(chances[p] for p in places if cards[p]["rarity"] == r) for r in filter(None, rarities)}
            found.append(
                {
                    "name": name,
                    "cards": len(places),
                    "curve": dict(sorted(Counter(cost_band(cards[place]) for place in priced).items())),
                    "as_fan": {key: round(value, 2) for key, value in fan.items()},
                    "as_fan_by_rarity": {key: round(value, 2) for key, value in by_rarity.items()},
                }
            )
        return found

    colors = [
        name for name in (*auditor.color_names.values(), "mixed", "none") if any(c["color"] == name for c in cards)
    ]
    return {
        "pack": pack,
        "by_color": rows(lambda card: card["color"], colors),
        "by_rarity": rows(lambda card: card["rarity"], list(filter(None, rarities))),
    }


def _chances(plan: AuditPlan) -> tuple[list[float], str]:
    """Return how many copies of each card a pack has on average, and the pack in words."""
    booster, size = plan.auditor.booster, plan.auditor.booster_size
    printed = Counter(card.rarity for card in plan.own.cards)
    if not plan.own.copies and booster.keys() >= printed.keys() >= set(list(booster)[:-1]):
        slots = ", ".join(f"{booster[rarity]:g} {rarity}" for rarity in booster if rarity in printed)
        return [booster[card.rarity] / printed[card.rarity] for card in plan.own.cards], f"a booster of {slots}"
    weights = plan.own.weights()
    how = {"copies": "by their copies", "rarity": "by their rarity", "none": "evenly"}[plan.own.weighting]
    return [size * weight / sum(weights) for weight in weights], f"a pack of {size} cards, drawn {how}"

"""The figures for each card, and for the removal table, as plain JSON values."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from ...intervals import ranked, share, spread
from ...model.cards import Card
from ...model.records import thaw
from ..analyses.playability import PLAYABLE
from ..analyses.playability import UNKNOWN as NOT_KNOWN
from ..analyses.removal import ANSWERS, CHOSEN, DELAYS, NOTHING, PINS, REMOVES, SOMETIMES, UNKNOWN, victims
from ..plan import TURNS, AuditPlan
from ..positions.options import options_of
from ..selfplay.figures import card_rates
from ..tasks.stages import users_of
from ..totals import Totals

_DEAREST_BAND = 6
_LEAST_KNOWN = 0.75
ALL = "all"


def about(plan: AuditPlan, card: Card, label: str) -> dict[str, Any]:
    colors = [plan.auditor.color_names[color] for color in plan.auditor.colors(card)]
    return {
        "name": label,
        "type": card.faces[0].type_line,
        "printed_cost": card.faces[0].cost,
        "cost": plan.auditor.cost(card),
        "color": colors[0] if len(colors) == 1 else "mixed" if colors else "none",
        "rarity": card.rarity,
        "text": "\n//\n".join(face.text for face in card.faces),
        "size": plan.auditor.printed_size(card),
    }


def printed(card: Card) -> dict[str, str]:
    """Return all that is printed on a card, in words."""
    fields: dict[str, list[str]] = {}
    for face in card.faces:
        others = {key: value for key, value in thaw(face.fields).items() if "cost" not in key.lower()}
        for key, value in {"cost": face.cost, "type": face.type_line, "text": face.text, **others}.items():
            parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
            fields.setdefault(key, []).append("/".join(map(str, parts)))
    return {key: " // ".join(values) for key, values in fields.items()}


def card_figures(plan: AuditPlan, totals: Totals, index: int) -> dict[str, Any]:
    card = plan.own.cards[index]
    turns = [Counter(totals.values(index, f"turn {turn}")) for turn in TURNS]
    whole: Counter[str] = sum(turns, Counter())
    blocked = {step: count for step, count in whole.items() if step not in (PLAYABLE, NOT_KNOWN)}
    responses = Counter(totals.values(index, "response"))
    judged = responses["fails"] + responses["holds"]
    late = totals.values(index, "late reason")
    most = max(map(int, totals.values(index, "most plays")), default=0)
    has_user = plan.auditor.requirements(card) is not None
    return about(plan, card, plan.labels[index]) | {
        "printed": printed(card),
        "playable": _playable(whole),
        "playable_by_turn": list(map(_playable, turns)),
        "unknown_positions": whole[NOT_KNOWN],
        "blocked_by": ranked(blocked, sum(blocked.values())),
        "blocked_by_turn": [{step: turn[step] for step in sorted(blocked) if turn[step]} for turn in turns],
        "reasons": ranked(totals.values(index, "reason"), sum(blocked.values())),
        "late_reason": next(iter(ranked(late, sum(late.values()))), None),
        "playable_when_staged": "playable" in totals.values(index, "staged")
        if totals.values(index, "staged")
        else None,
        "plays": (dealt := spread(totals.values(index, "plays"))) and dealt | {"most": max(dealt["most"], most)},
        "options": _options(plan, totals, index),
        "users": [plan.labels[user] for user in users_of(totals, index)] if has_user else None,
        "fails": share(responses["fails"], judged),
        "fails_unknown": responses["unknown"],
        "fails_through": ranked(totals.values(index, "check"), judged),
        "fails_to": ranked(totals.values(index, "by"), judged),
        **card_rates(plan, totals, card),
    }


def _playable(counts: Counter[str]) -> dict[str, Any] | None:
    return share(counts[PLAYABLE], counts.total() - counts[NOT_KNOWN])


def _options(plan: AuditPlan, totals: Totals, index: int) -> list[dict[str, Any]]:
    options = [] if index in totals.errors else options_of(plan, plan.own.cards[index])
    found = []
    for number, option in enumerate(options if len(options) > 1 else ()):
        counts = Counter(totals.values(index, f"option {number}"))
        usable = share(counts["True"], counts.total())
        found.append(
            {"name": option.label, "kind": option.kind, "text": option.text, "zone": option.zone, "usable": usable}
        )
    return found


def removal_table(plan: AuditPlan, totals: Totals) -> dict[str, Any]:
    columns, own_weights, their_weights = victims(plan), plan.own.weights(), plan.opposing.weights()
    creatures: list[dict[str, Any]] = [
        about(plan, plan.opposing.cards[victim], plan.opposing_labels[victim]) | {"weight": their_weights[victim]}
        for victim in columns
    ]
    spells: list[dict[str, Any]] = [
        about(plan, plan.own.cards[index], plan.labels[index])
        | {"weight": own_weights[index], "cells": _with_second_pass(totals, index, columns)}
        | {"only_when": min(totals.values(index, "only when"), default=None)}
        for index in sorted(totals.rows)
    ]
    for spell in spells:
        spell |= _shares([(cell, each["weight"]) for cell, each in zip(spell["cells"], creatures, strict=True)])
    for column, creature in enumerate(creatures):
        creature |= _shares([(spell["cells"][column], spell["weight"]) for spell in spells])
    sized = [victim for victim, card in enumerate(plan.opposing.cards) if plan.auditor.size(card) is not None]
    return {
        "weighting": {"spells": plan.own.weighting, "creatures": plan.opposing.weighting},
        "spells": spells,
        "creatures": creatures,
        "left_out": [plan.opposing_labels[victim] for victim in sized if victim not in columns],
        "by_color": _sliced(spells, creatures, lambda each: str(each["color"])),
        "by_cost": _sliced(spells, creatures, cost_band),
    }


def _with_second_pass(totals: Totals, index: int, columns: Sequence[int]) -> str:
    """Add what a card was found to remove only with the pool's strongest helper."""
    answers = totals.values(index, "answers")
    return "".join(
        SOMETIMES if str(v) in answers else cell for v, cell in zip(columns, totals.rows[index], strict=True)
    )


def cost_band(card: dict[str, Any]) -> str:
    return f"{_DEAREST_BAND}+" if card["cost"] >= _DEAREST_BAND else str(card["cost"])


def _shares(cells: Sequence[tuple[str, int]]) -> dict[str, float | None]:
    """Weigh some cells. Those that are not known are left out, and if they are many there is no figure."""
    total = sum(weight for cell, weight in cells if cell != UNKNOWN)
    is_telling = total > _LEAST_KNOWN * sum(weight for _, weight in cells)

    def weighed(test: Callable[[str], bool]) -> float | None:
        return round(sum(weight for cell, weight in cells if test(cell)) / total, 4) if is_telling else None

    return {
        "targets": weighed(lambda cell: cell.islower() and cell != NOTHING),
        "removes": weighed(lambda cell: cell.lower() == REMOVES),
        "answers": weighed(lambda cell: cell.lower() in ANSWERS),
        "pins": weighed(lambda cell: cell.lower() == PINS),
        "opponents_choice": weighed(lambda cell: cell.lower() == CHOSEN),
        "delays": weighed(lambda cell: cell.lower() == DELAYS),
        "sometimes": weighed(lambda cell: cell.lower() == SOMETIMES),
    }


def _sliced(
    spells: Sequence[dict[str, Any]], creatures: Sequence[dict[str, Any]], band: Callable[[dict[str, Any]], str]
) -> list[dict[str, Any]]:
    """Return the shares for each band of spells against each band of creatures, and against them all."""
    cells: dict[tuple[str, str], Counter[str]] = {}
    bands = list(map(band, creatures))
    for spell in spells:
        for cell, creature, theirs in zip(spell["cells"], creatures, bands, strict=True):
            for key in ((band(spell), theirs), (band(spell), ALL), (ALL, theirs), (ALL, ALL)):
                cells.setdefault(key, Counter())[cell] += spell["weight"] * creature["weight"]
    return [{"spells": key[0], "creatures": key[1]} | _shares(list(cells[key].items())) for key in sorted(cells)]

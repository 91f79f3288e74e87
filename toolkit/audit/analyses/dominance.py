"""Cards that are strictly better than another."""

import re
from collections.abc import Hashable, Sequence

from ...games.common.auditing import PROBE, BoardSpec, Profile, with_players
from ...model.cards import Card
from ...model.position import Position
from ...solver.legality.api import plays
from ...solver.legality.space import blocks_of
from ..plan import AuditPlan, Finding, Result, Task, some_of
from ..positions.base import load
from ..positions.options import home_of
from ..positions.witnesses import plays_witness

DOMINATED = "rival"


def find_dominated(plan: AuditPlan, task: Task) -> Result:
    result = Result()
    alike: dict[Hashable, list[tuple[int, Profile]]] = {}
    for index in task.cards:
        with result.guarding(index):
            if (profile := plan.auditor.profile(plan.own.cards[index])) is not None:
                alike.setdefault(profile.skeleton, []).append((index, profile))
    for group in alike.values():
        for worse, lesser in group:
            with result.guarding(worse):
                beaten = [
                    (index, advantages)
                    for index, profile in group
                    if (advantages := _advantages(plan, profile, lesser, worse))
                ]
                if beaten:
                    result.findings.append(_finding(plan, worse, beaten))
    return result


def _advantages(plan: AuditPlan, better: Profile, worse: Profile, index: int) -> list[str]:
    """Return how one card beats another, or nothing if it is worse in any way."""
    gaps = {
        key: better.measures.get(key, 0) - worse.measures.get(key, 0) for key in {**better.measures, **worse.measures}
    }
    if min(gaps.values()) < 0 or not any(gaps.values()):
        return []
    card = plan.own.cards[index]
    texts = "\n".join(face.text for other in plan.own.cards if other != card for face in other.faces)
    if any(re.search(rf"(?i)\b{re.escape(label.removesuffix('f'))}", texts) for label in worse.labels - better.labels):
        return []
    phrases = {**worse.phrases, **better.phrases}
    return list(dict.fromkeys(phrases[key] for key, gap in gaps.items() if gap))


def _finding(plan: AuditPlan, worse: int, beaten: Sequence[tuple[int, list[str]]]) -> Finding:
    better, advantages = max(beaten, key=lambda one: len(one[1]))
    cards, labels = plan.own.cards, plan.labels
    others = [labels[index] for index, _ in beaten if index != better]
    summary = f"{labels[better]} is strictly better: it {some_of(advantages, 6)}, and is otherwise the same."
    summary += f" So {'is' if len(others) == 1 else 'are'} {some_of(others)}." if others else ""
    basis = (
        "Costs, numbers and text were compared as printed. No card in the pool asks for a name or type that it loses."
    )
    position, is_sooner = _side_by_side(plan, cards[better], cards[worse])
    shows = (
        f"`{PROBE}` can be played, and `{DOMINATED}` cannot yet."
        if is_sooner
        else f"`{PROBE}` and `{DOMINATED}` side by side."
    )
    witness = plays_witness(position, shows, (PROBE, DOMINATED))
    same_rarity = cards[better].rarity == cards[worse].rarity
    related = (labels[better], *others)
    return Finding(
        "outclassed", labels[worse], summary, True, basis, witness, "", related, len(advantages) + 5 * same_rarity
    )


def _side_by_side(plan: AuditPlan, better: Card, worse: Card) -> tuple[Position, bool]:
    """Return the poorest board in which the better card has a play, and whether the worse one has none in it."""
    auditor = plan.auditor
    wanted = auditor.requirements(better)
    users = [card for card in plan.catalogue.fitting(wanted[0]) if card in plan.understood] if wanted else []
    cast = [*users[:1], auditor.stand_in]
    for funds in range(auditor.cost(worse) + 2):
        document = auditor.build_board(BoardSpec(better, funds, cast, [auditor.stand_in], turn=funds))
        hand = [{"id": DOMINATED, "card": worse}, *document["players"]["A"]["hand"]]
        moment = auditor.moment(with_players(document, A={"hand": hand}), auditor.moments(better, "hand")[0])
        position = auditor.place_card(load(plan, moment.document), PROBE, better, home_of(plan, better))
        able = {
            block.head.source for block in blocks_of(plays(position)) if block.head.action not in auditor.incidental
        }
        if PROBE in able:
            return position, DOMINATED not in able
    return position, False

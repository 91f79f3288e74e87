"""Cards that are strictly better than another."""

import re
from collections.abc import Hashable, Sequence

from ..games.common.auditing import PROBE, BoardSpec, Profile, with_players
from ..model.cards import Card
from ..model.position import Position
from ..solver.legality.api import plays
from ..solver.legality.space import blocks_of
from .options import home_of
from .study import Finding, Result, Study, Task, some_of
from .tables import load
from .witnesses import plays_witness

RIVAL = "rival"


def find_rivals(study: Study, task: Task) -> Result:
    result = Result()
    alike: dict[Hashable, list[tuple[int, Profile]]] = {}
    for index in task.cards:
        with result.guarding(index):
            if (profile := study.auditor.profile(study.own.cards[index])) is not None:
                alike.setdefault(profile.skeleton, []).append((index, profile))
    for group in alike.values():
        for worse, lesser in group:
            with result.guarding(worse):
                beaten = [
                    (index, edges) for index, profile in group if (edges := _edges(study, profile, lesser, worse))
                ]
                if beaten:
                    result.findings.append(_finding(study, worse, beaten))
    return result


def _edges(study: Study, better: Profile, worse: Profile, index: int) -> list[str]:
    """Return how one card beats another, or nothing if it is worse in any way."""
    gaps = {
        key: better.measures.get(key, 0) - worse.measures.get(key, 0) for key in {**better.measures, **worse.measures}
    }
    if min(gaps.values()) < 0 or not any(gaps.values()):
        return []
    card = study.own.cards[index]
    texts = "\n".join(face.text for other in study.own.cards if other != card for face in other.faces)
    if any(re.search(rf"(?i)\b{re.escape(label.removesuffix('f'))}", texts) for label in worse.labels - better.labels):
        return []
    phrases = {**worse.phrases, **better.phrases}
    return list(dict.fromkeys(phrases[key] for key, gap in gaps.items() if gap))


def _finding(study: Study, worse: int, beaten: Sequence[tuple[int, list[str]]]) -> Finding:
    better, edges = max(beaten, key=lambda one: len(one[1]))
    cards, labels = study.own.cards, study.labels
    others = [labels[index] for index, _ in beaten if index != better]
    summary = f"{labels[better]} is strictly better: it {some_of(edges, 6)}, and is otherwise the same."
    summary += f" So {'is' if len(others) == 1 else 'are'} {some_of(others)}." if others else ""
    basis = (
        "Costs, numbers and text were compared as printed. No card in the pool asks for a name or type that it loses."
    )
    position, is_sooner = _side_by_side(study, cards[better], cards[worse])
    shows = f"`{PROBE}` has a play and `{RIVAL}` has none." if is_sooner else f"`{PROBE}` and `{RIVAL}` side by side."
    witness = plays_witness(position, shows, (PROBE, RIVAL))
    same_rarity = cards[better].rarity == cards[worse].rarity
    related = (labels[better], *others)
    return Finding(
        "outclassed", labels[worse], summary, True, basis, witness, "", related, len(edges) + 5 * same_rarity
    )


def _side_by_side(study: Study, better: Card, worse: Card) -> tuple[Position, bool]:
    """Return the poorest built board in which the better card has a play, and whether the worse one has none in it."""
    auditor = study.auditor
    wanted = auditor.requirements(better)
    users = [card for card in study.catalogue.fitting(wanted[0]) if card in study.understood] if wanted else []
    cast = [*users[:1], auditor.stand_in]
    for funds in range(auditor.cost(worse) + 2):
        document = auditor.build_board(BoardSpec(better, funds, cast, [auditor.stand_in], turn=funds))
        hand = [{"id": RIVAL, "card": worse}, *document["players"]["A"]["hand"]]
        moment = auditor.moment(with_players(document, A={"hand": hand}), auditor.moments(better, "hand")[0])
        position = auditor.place_card(load(study, moment.document), PROBE, better, home_of(study, better))
        able = {
            block.head.source for block in blocks_of(plays(position)) if block.head.action not in auditor.incidental
        }
        if PROBE in able:
            return position, RIVAL not in able
    return position, False

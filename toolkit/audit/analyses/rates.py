"""Cards that cost far less than their effects usually do."""

from ...agents.tree import PASS, start
from ...games.common.auditing import PROBE, BoardSpec
from ...model.cards import Card
from ...model.edits import stack_of
from ..plan import AuditPlan, Finding, Result
from ..positions.base import load
from ..positions.policy import aimed_plays
from ..positions.witnesses import replay_witness

_LIBRARY = 40
_MOST_MOVES = 40


def find_bargain(plan: AuditPlan, card: Card, result: Result) -> None:
    """Report a card whose usual cost is above twice its own plus two, which few cards in print reach."""
    auditor = plan.auditor
    usual, cost, funds = auditor.usual_cost(card), auditor.cost(card), auditor.words["funds"]
    if usual is None or usual <= 2 * cost + 2:
        return
    document = auditor.build_board(BoardSpec(card, cost, theirs=(auditor.stand_in,), library=_LIBRARY))
    node = start(auditor.place_card(load(plan, document), PROBE, card), until="turn")
    shows = f"A holds it, with {cost} {funds}."
    for _, play, _ in list(aimed_plays(node.plays, ()))[:1]:
        node, shows = node.after(play), f"A plays it with {cost} {funds}."
        for _ in range(_MOST_MOVES):
            if not node.over and (node.kind != "priority" or stack_of(node.position)):
                node = node.after(PASS if node.kind == "priority" else node.moves[0])
    summary = f"It costs {cost} {funds}, and what it does usually costs about {usual:.0f}."
    basis = "Its text has no drawback, and each part was priced at a usual rate, such as 1.5 for a card drawn."
    witness, score = replay_witness(node, shows), round(1000 * usual / (cost + 1))
    result.findings.append(
        Finding("too-strong", plan.label_of[card], summary, False, basis, witness, "rate", (), score)
    )

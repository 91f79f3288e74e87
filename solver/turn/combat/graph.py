"""The dependency graph of a combat move: its choices, the facts they rely on, and the checks that damage makes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ....model.moves import Move
from ....model.records import thaw
from ..spaces import DamageCheck

if TYPE_CHECKING:
    import networkx


def combat_graph(move: Move, checks: Iterable[DamageCheck]) -> "networkx.DiGraph[str]":
    import networkx

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    choices = _choices(move)
    for node, value in dict(choices.values()).items():
        shown = ", ".join(value) if isinstance(value, tuple) else value
        graph.add_node(node, kind="choice", value=thaw(value), label=f"{node}: {shown}")
    for check in checks:
        node = f"{check.name}({check.subject})"
        graph.add_node(node, kind="check", name=check.name, subject=check.subject, passed=check.passed, label=node)
        for fact in check.facts:
            name, value = f"{fact.attribute}({fact.subject})", thaw(fact.value)
            graph.add_node(name, kind="fact", subjects=[fact.subject], value=value, label=f"{name} = {value}")
            graph.add_edge(name, node)
            graph.add_edges_from((choices[id][0], name) for id in fact.choices if id in choices)
    return graph


def _choices(move: Move) -> dict[str, tuple[str, Any]]:
    """Return, for each id that a move chooses for, its node and what was chosen."""
    roles = {"attacker": move.attackers, "blocker": move.blockers, "share": move.distribution}
    found = {id: (f"{role} {id}", chosen[id]) for role, chosen in roles.items() for id in sorted(chosen)}
    return found | {id: (f"team {number}", team) for number, team in enumerate(move.teams, 1) for id in team}

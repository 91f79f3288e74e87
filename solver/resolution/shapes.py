"""The dependency graph of an ability's shape: its choices, and the checks that each one leads to.

It is built once a shape. The resolver takes its checks from its edges, and `graph.py` fills it in for one play.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    import networkx

TARGETABLE, MATCHES, STAYED = TARGET_CHECKS = "target.targetable", "target.matches", "target.stayed"


class Shape(Struct, frozen=True):
    """`checks` are the game's own, each as its name and the choice that names its subject."""

    slots: int
    checks: tuple[tuple[str, str], ...]
    user: bool
    modes: bool
    distribution: bool


def slot_choice(slot: int) -> str:
    return f"targets {slot}"


@lru_cache(maxsize=256)
def shape_graph(shape: Shape) -> "networkx.DiGraph[str]":
    import networkx

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    slots = [slot_choice(slot) for slot in range(1, shape.slots + 1)]
    before = ["source", *["user"] * shape.user, *["modes"] * shape.modes]
    graph.add_nodes_from([*before, *slots, *["distribution"] * shape.distribution, "cost"], kind="choice")
    graph.add_edges_from(("source", later) for later in [*before[1:], "cost"])
    for slot, choice in enumerate(slots, 1):
        graph.add_edge("modes" if shape.modes else "source", choice)
        for name in TARGET_CHECKS:
            graph.add_node(f"{name} {slot}", kind="check", name=name)
            graph.add_edge(choice, f"{name} {slot}")
    for name, role in shape.checks:
        graph.add_node(name, kind="check", name=name)
        graph.add_edge(role if role in before else "source", name)
    return graph


@lru_cache(maxsize=256)
def checks_of(shape: Shape) -> tuple[tuple[str, int, str], ...]:
    """Return a check for each edge that leads to one: its name, its choice's slot or else 0, and that choice."""
    graph, slots = shape_graph(shape), {slot_choice(slot): slot for slot in range(1, shape.slots + 1)}
    return tuple(
        (check["name"], slots.get(choice, 0), choice)
        for node, check in graph.nodes(data=True)
        if check["kind"] == "check"
        for choice in graph.predecessors(node)
    )

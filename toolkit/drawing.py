"""A dependency graph as a text tree, DOT, Mermaid, JSON or SVG."""

import html
import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .solver.resolution.graph import nodes_of

if TYPE_CHECKING:
    import networkx

    Graph = networkx.DiGraph[str]

_COLOURS = {"choice": "#dbeafe", "fact": "#fef3c7", "check": "#dcfce7", "broken": "#fecaca"}
_HEADINGS = {"choice": "Choices", "fact": "Facts they rely on", "check": "Checks on resolution"}
_LONGEST_LABEL = 52
_ROW, _BOX, _GAP, _TOP, _LEFT, _LETTER = 42, 28, 90, 52, 80, 7.3


def _label(graph: "Graph", node: str) -> str:
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in graph.nodes[node]["label"])


def _colour(graph: "Graph", node: str) -> str:
    attributes = graph.nodes[node]
    return _COLOURS["broken" if attributes.get("passed") is False else attributes["kind"]]


def as_tree(graph: "Graph") -> str:
    """Each choice, the later choices that it bears on, and under it its facts and their checks."""
    lines = []
    for choice in nodes_of(graph, "choice"):
        later = [node for node in graph.successors(choice) if graph.nodes[node]["kind"] == "choice"]
        facts = [node for node in graph.successors(choice) if node not in later]
        lines.append(_label(graph, choice) + (f"  (bears on {', '.join(later)})" if later else ""))
        for fact in facts:
            branch, stem = ("└─ ", "   ") if fact == facts[-1] else ("├─ ", "│  ")
            lines.append(branch + _label(graph, fact))
            checks = list(graph.successors(fact))
            for check in checks:
                mark = {True: "✓", False: "✗", None: "?"}[graph.nodes[check]["passed"]]
                lines.append(f"{stem}{'└─' if check == checks[-1] else '├─'} {mark} {_label(graph, check)}")
    return "\n".join(lines)


def as_dict(graph: "Graph") -> dict[str, Any]:
    """The node-link form, which `networkx.node_link_graph(data, edges="edges")` reads."""
    nodes = [{"id": node, **attributes} for node, attributes in graph.nodes(data=True)]
    edges = [{"source": source, "target": target} for source, target in graph.edges]
    return {"directed": True, "multigraph": False, "graph": {}, "nodes": nodes, "edges": edges}


def as_dot(graph: "Graph") -> str:
    names = {node: f"n{number}" for number, node in enumerate(graph)}
    lines = ["digraph dependencies {", "  rankdir=LR;", '  node [shape=box, style="rounded,filled"];']
    for node, name in names.items():
        label = _label(graph, node).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        lines.append(f'  {name} [label="{label}", fillcolor="{_colour(graph, node)}"];')
    return "\n".join([*lines, *[f"  {names[a]} -> {names[b]};" for a, b in graph.edges], "}"])


def as_mermaid(graph: "Graph") -> str:
    names = {node: f"n{number}" for number, node in enumerate(graph)}
    lines = ["flowchart LR"]
    for node, name in names.items():
        label = "".join(c if c.isalnum() or c in " .,:()=-_" else f"#{ord(c)};" for c in _label(graph, node))
        lines += [f'  {name}["{label}"]', f"  style {name} fill:{_colour(graph, node)},color:#111"]
    return "\n".join([*lines, *[f"  {names[a]} --> {names[b]}" for a, b in graph.edges]])


def _columns(graph: "Graph") -> dict[str, list[str]]:
    """Choices in the order they are made; facts beside the checks that read them, so that few edges cross."""
    import networkx

    listed = list(graph)
    choices = networkx.lexicographical_topological_sort(graph.subgraph(nodes_of(graph, "choice")), key=listed.index)
    ordered = list(choices)

    def first_choice(check: str) -> int:
        return max(ordered.index(c) for fact in graph.predecessors(check) for c in graph.predecessors(fact))

    checks = sorted(nodes_of(graph, "check"), key=lambda check: (first_choice(check), graph.nodes[check]["subject"]))
    facts = list(dict.fromkeys(fact for check in checks for fact in graph.predecessors(check)))
    return {"choice": ordered, "fact": facts, "check": checks}


def as_svg(graph: "Graph") -> str:
    """Three columns, in a picture that needs no font, script or other file."""
    columns = _columns(graph)
    labels = {node: _label(graph, node) for node in graph}
    shown = {n: text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…" for n, text in labels.items()}
    height = max(map(len, columns.values())) * _ROW
    boxes: dict[str, tuple[float, float, float]] = {}
    parts, left = [], float(_LEFT)
    for kind, nodes in columns.items():
        width = max(len(text) for text in [_HEADINGS[kind], *[shown[node] for node in nodes]]) * _LETTER + 24
        parts.append(f'<text x="{left + width / 2:.0f}" y="30" font-weight="bold">{_HEADINGS[kind]}</text>')
        boxes |= {node: (left, _TOP + (row + 0.5) * height / len(nodes), width) for row, node in enumerate(nodes)}
        left += width + _GAP
    parts += [_edge(boxes[a], boxes[b], height) for a, b in graph.edges]
    for node, (x, y, width) in boxes.items():
        parts.append(
            f'<g><title>{html.escape(labels[node])}</title><rect x="{x:.0f}" y="{y - _BOX / 2:.0f}" width="{width:.0f}"'
            f' height="{_BOX}" rx="6" fill="{_colour(graph, node)}" stroke="#64748b"/>'
            f'<text x="{x + width / 2:.0f}" y="{y + 4:.0f}">{html.escape(shown[node])}</text></g>'
        )
    wide, high = round(left - _GAP + 20), height + _TOP + 10
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" viewBox="0 0 {wide} {high}"'
        ' font-family="monospace" font-size="12" text-anchor="middle" fill="#111827">'
        '<defs><marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto">'
        '<path d="M0 0L8 4L0 8z" fill="#64748b"/></marker></defs><rect width="100%" height="100%" fill="#fff"/>'
    )
    return "\n".join([head, *parts, "</svg>"])


def _edge(start: tuple[float, float, float], end: tuple[float, float, float], height: float) -> str:
    (x1, y1, width), (x2, y2, _) = start, end
    if x1 == x2:  # between choices: an arc on the left, wider the further it goes
        bulge = x1 - 25 - 65 * abs(y2 - y1) / height
        points = [x1, y1 + 5, bulge, y1 + 5, bulge, y2 - 5, x2, y2 - 5]
    else:
        middle = (x1 + width + x2) / 2
        points = [x1 + width, y1, middle, y1, middle, y2, x2, y2]
    path = "M{:.0f} {:.0f}C{:.0f} {:.0f} {:.0f} {:.0f} {:.0f} {:.0f}".format(*points)
    return f'<path d="{path}" fill="none" stroke="#64748b" marker-end="url(#tip)"/>'


FORMATS: dict[str, Callable[["Graph"], str]] = {
    "tree": as_tree,
    "dot": as_dot,
    "mermaid": as_mermaid,
    "json": lambda graph: json.dumps(as_dict(graph), indent=2),
    "svg": as_svg,
}

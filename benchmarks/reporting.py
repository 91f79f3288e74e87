"""The results as Markdown tables and a chart."""

from collections.abc import Sequence
from pathlib import Path

from .comparing import FLOOR, PEERS, Comparison
from .timing import Goal


def _seconds(seconds: float) -> str:
    scale, unit = next(pair for pair in ((1, "s"), (1e-3, "ms"), (0, "µs")) if seconds >= pair[0])
    return f"{_figure(seconds / (scale or 1e-6))} {unit}"


def _figure(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.0f}" if number >= 100 else f"{number:.2g}" if number < 10 else f"{number:.0f}"


def heading(*columns: str) -> str:
    return f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}"


COMPARISONS = heading("workload", "job", "plays", "cold", "warm", *PEERS)
GOALS = heading("goal", "limit", "measured", "met")


def comparison_row(row: Comparison) -> str:
    """A peer's cell is its time divided by ours, cold and then warm."""
    cells = [row.workload, row.job, f"{row.plays:,}", _seconds(row.cold), _seconds(row.warm)]
    for peer in PEERS:
        ratios = [f"{_figure(row.peers[peer] / ours)}×" for ours in (row.cold, row.warm) if peer in row.peers]
        cells.append(" / ".join(ratios))
    return f"| {' | '.join(cells)} |"


def goal_row(goal: Goal) -> str:
    limit = f"{'≥' if goal.at_least else '≤'} {goal.limit:,}{goal.unit}"
    return f"| {goal.what} | {limit} | {_figure(goal.measured)}{goal.unit} | {'yes' if goal.met else '**no**'} |"


def draw(rows: Sequence[Comparison], path: Path) -> None:
    """Draw the time that each way takes to list a workload's plays, relative to ours when warm."""
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "legalplay"})
    rows = [row for row in rows if row.job == "list"][::-1]
    labels = [f"{row.workload} ({row.plays:,} plays)" for row in rows]
    figure = Figure(figsize=(9, 4.4), layout="constrained")
    axes = figure.subplots()
    axes.axvline(1, color="#111827", label="legalplay, warm")
    axes.scatter(
        [row.cold / row.warm for row in rows], labels, color="#111827", marker="|", s=140, label="legalplay, cold"
    )
    for peer, marker in zip(PEERS, "os^Dx", strict=True):
        points = [
            (row.peers[peer] / row.warm, label) for row, label in zip(rows, labels, strict=True) if peer in row.peers
        ]
        if points:
            axes.scatter(*zip(*points, strict=True), marker=marker, label=peer + " (the floor)" * (peer == FLOOR))
    axes.set(xscale="log", xlabel="time to list every play ÷ legalplay's, warm (further right is slower)")
    axes.grid(color="#e5e7eb")
    axes.set_axisbelow(True)
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)

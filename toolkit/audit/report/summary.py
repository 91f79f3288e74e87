"""What `legalplay audit` prints for people."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ...terminal import echo, echo_table

_SHOWN = 5


def echo_summary(report: Mapping[str, Any]) -> None:
    cards, against = report["cards"], f" against {report['against']}" if report["against"] else ""
    positions = report["positions"] * len(report["turns"])
    size = f"{len(cards)} {report['game']} cards, each in {positions} positions"
    echo(f"{report['name']}{against}: {size}, seed {report['seed']}")
    _section("Left out", [[problem] for problem in report["problems"]])
    unread = [[each["name"], _short(each["clauses"][0]["text"])] for each in report["not_understood"]]
    _section("Not understood, and never counted as dead", unread)
    for kind, title in report["kinds"].items():
        found = [each for each in report["findings"] if each["kind"] == kind]
        _section(f"{title} [{kind}]", [[each["status"], each["card"], each["summary"]] for each in found])
    if not report["findings"]:
        echo("\nNo findings.")
    _echo_figures(report)
    if report["comparison"]:
        _echo_comparison(report["comparison"])


def _short(text: str, most: int = 90) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def _section(title: str, rows: Sequence[Sequence[object]], shown: int = _SHOWN) -> None:
    if rows:
        echo(f"\n{title}: {len(rows)}")
        echo_table([["", *row] for row in rows[:shown]], "<" * (len(rows[0]) + 1))
        if len(rows) > shown:
            echo(f"  ... and {len(rows) - shown} more")


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def _echo_figures(report: Mapping[str, Any]) -> None:
    means = []
    for place in range(len(report["turns"])):
        shares = [figure["share"] for card in report["cards"] if (figure := card["playable_by_turn"][place])]
        means.append(_percent(sum(shares) / len(shares) if shares else None))
    echo()
    echo_table([["Turn", *report["turns"]], ["Cards with a legal play", *means]], "<" + ">" * len(means))
    table, creature = report["removal"], report["words"]["creature"]
    counts = Counter(spell["color"] for spell in table["spells"]) + Counter(all=len(table["spells"]))
    rows = [
        [each["spells"], counts[each["spells"]], _percent(each["targets"]), _percent(each["removes"])]
        for each in table["by_color"]
        if each["creatures"] == "all"
    ]
    if rows:
        echo()
        echo_table(
            [[f"Removal, against {len(table['creatures'])} {creature}s", "cards", "can target", "removes"], *rows],
            "<>>>",
        )


def _echo_comparison(comparison: Mapping[str, Any]) -> None:
    how = "on the same positions" if comparison["same_positions"] else "from its saved report"
    echo(f"\nCompared with {comparison['old']}, {how}")
    for title, key in (("New findings", "new_findings"), ("Findings that are gone", "fixed_findings")):
        _section(title, [[each["kind"], each["card"]] for each in comparison[key]], 2 * _SHOWN)
    for key in ("added", "removed"):
        _section(f"Cards {key}", [[name] for name in comparison[key]])

    def in_words(changes: Sequence[Mapping[str, str]]) -> str:
        shown = [each for each in changes if " on turn " not in each["what"]] or changes
        return "; ".join("text" if e["what"] == "text" else f"{e['what']} {e['old']} -> {e['new']}" for e in shown[:4])

    edited = [card for card in comparison["cards"] if card["edits"]]
    rows = [
        [card["name"], in_words(card["edits"]), in_words(card["changes"]) or "no figure changed"] for card in edited
    ]
    _section("Cards edited", rows, 4 * _SHOWN)
    others = [[card["name"], in_words(card["changes"])] for card in comparison["cards"] if not card["edits"]]
    _section("Other cards whose figures changed", others)
    if not any(value for key, value in comparison.items() if key not in ("old", "same_positions")):
        echo("  Nothing changed.")

"""What `legalplay audit` prints for people."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ...terminal import echo, echo_table
from ..plan import some_of

_SHOWN = 5


def echo_summary(report: Mapping[str, Any]) -> None:
    cards, against = report["cards"], f" against {report['against']}" if report["against"] else ""
    positions = report["positions"] * len(report["turns"])
    size = f"{len(cards)} {report['game']} cards, each in {positions} positions"
    echo(f"{report['name']}{against}: {size}, seed {report['seed']}")
    for notice in report["notices"]:
        echo(notice)
    _section("Left out", [[problem] for problem in report["problems"]])
    faults = [[each["name"], _short(each["error"])] for each in report["faults"]]
    _section("Not audited, through a fault in legalplay and not in the card", faults)
    unread = [[each["name"], _unread(each["clauses"][0])] for each in report["not_understood"]]
    _section("Not understood, and never counted as dead", unread)
    _echo_findings(report)
    if report["games"]:
        _echo_games(report)
    _echo_figures(report)
    if report["comparison"]:
        _echo_comparison(report["comparison"], report["kinds"])


def _unread(clause: Mapping[str, Any]) -> str:
    return _short(clause["text"], 60) + (f' [at "{clause["word"]}"]' if clause["word"] else "")


def _echo_findings(report: Mapping[str, Any]) -> None:
    leading = [each for each in report["findings"] if each["leads"]]
    rows = [[f"{report['kinds'][each['kind']]} ({each['status']})", each["card"], each["summary"]] for each in leading]
    _section("Findings to act on", rows, len(rows))
    rest = [each for each in report["findings"] if not each["leads"]]
    kinds = {kind: [each["card"] for each in rest if each["kind"] == kind] for kind in report["kinds"]}
    if rest:
        echo(f"\nOther findings: {len(rest)}")
        echo_table([["", report["kinds"][kind], some_of(names)] for kind, names in kinds.items() if names], "<<<")
    if not report["findings"] and not report["notices"]:
        echo("\nNo findings among the cards that were understood." if report["not_understood"] else "\nNo findings.")


def _echo_games(report: Mapping[str, Any]) -> None:
    def rate(figure: Mapping[str, Any]) -> list[str]:
        return [f"{figure['share']:.0%}", f"({figure['low']:.0%} to {figure['high']:.0%})", f"of {figure['n']:,}"]

    games = report["games"]
    stopped = games["endings"].get("unknown", 0)
    echo(f"\nGames: {games['played']:,} played, {games['finished']:,} to the end, {stopped:,} stopped by unread text")
    if games["turns"]:
        first = " ".join(rate(games["first_player"]))
        echo(f"  The median game has {games['turns']['median']} turns. Whoever began won {first}.")
    rated = sorted((card for card in report["cards"] if card["win_rate"]), key=lambda card: -card["win_rate"]["low"])
    worst = sorted(rated[_SHOWN:], key=lambda card: card["win_rate"]["high"])
    for title, rows in (
        ("Best cards: the share won of the games in which each was drawn", rated[:_SHOWN]),
        ("Worst cards", worst[:_SHOWN]),
        (f"By {report['words']['color']} pair", games["color_pairs"]),
        ("By deck", games["decks"]),
        ("Match-ups", [each | {"name": f"{each['deck']} against {each['against']}"} for each in games["match_ups"]]),
    ):
        if rows:
            echo(f"\n{title}")
            echo_table([["", each["name"], *rate(each["win_rate"])] for each in rows[: 4 * _SHOWN]], "<<><>")
    if unused := [card["name"] for card in report["cards"] if card["unrated"] == "never used"]:
        echo(f"\nNever used by the bot, and so not rated: {some_of(unused, _SHOWN)}")
    echo(f"\n{games['trust']}")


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
        [
            each["spells"],
            counts[each["spells"]],
            _percent(each["targets"]),
            _percent(each["removes"]),
            _percent(each["answers"]),
        ]
        for each in table["by_color"]
        if each["creatures"] == "all"
    ]
    if rows:
        echo()
        echo_table(
            [
                [
                    f"Removal, against {len(table['creatures'])} {creature}s",
                    "cards",
                    "can target",
                    "removes",
                    "answers",
                ],
                *rows,
            ],
            "<>>>>",
        )


def _points(shift: Mapping[str, Any]) -> str:
    return f"{100 * shift['change']:+.1f} points ({100 * shift['low']:+.1f} to {100 * shift['high']:+.1f})"


def _echo_comparison(comparison: Mapping[str, Any], kinds: Mapping[str, str]) -> None:
    how = "on the same positions" if comparison["same_positions"] else "from its saved report"
    echo(f"\nCompared with {comparison['old']}, {how}")
    for title, key in (("New findings", "new_findings"), ("Findings that are gone", "fixed_findings")):
        _section(title, [[kinds.get(e["kind"], e["kind"]), e["card"]] for e in comparison[key]], 2 * _SHOWN)
    for key in ("added", "removed"):
        _section(f"Cards {key}", [[name] for name in comparison[key]])

    def in_words(changes: Sequence[Mapping[str, str]]) -> str:
        shown = [each for each in changes if " on turn " not in each["what"]] or changes
        return "; ".join("text" if e["what"] == "text" else f"{e['what']} {e['old']} -> {e['new']}" for e in shown[:4])

    shifts = [
        [
            each["name"],
            f"{each['old']:.0%} -> {each['new']:.0%}",
            _points(each),
            "moved" if each["moved"] else "may be luck",
        ]
        for each in comparison["win_rates"]
    ]
    _section("Win rates", shifts, 4 * _SHOWN)
    edited = [card for card in comparison["cards"] if card["edits"]]
    rows = [
        [card["name"], in_words(card["edits"]), in_words(card["changes"]) or "no figure changed"] for card in edited
    ]
    _section("Cards edited", rows, 4 * _SHOWN)
    others = [[card["name"], in_words(card["changes"])] for card in comparison["cards"] if not card["edits"]]
    _section("Other cards whose figures changed", others)
    if not any(value for key, value in comparison.items() if key not in ("old", "same_positions")):
        echo("  Nothing changed.")

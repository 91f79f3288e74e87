"""What differs between two audits."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from typing import Any

from ...games.common.formats import limits
from ...games.common.formats.documents import parse_document
from ...games.common.formats.source import FilePath, Source
from ..selfplay.figures import notable, shift
from .document import FORMAT_VERSION

Report = Mapping[str, Any]


def load_report(path: FilePath) -> Report:
    source = Source(path)
    report: Report = parse_document(source.text(limits.WHOLE_BYTES), str(source))
    if report["version"] != FORMAT_VERSION:
        raise source.error(f"this release reads reports of version {FORMAT_VERSION}, not {report['version']!r}")
    try:
        compare(report, report)
        [_measures(report, card) for card in report["cards"]]
        if not (type(report["seed"]) is type(report["positions"]) is int and report["positions"] > 0):
            raise ValueError("seed or positions")
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise source.error(f"the report is damaged ({type(error).__name__}: {error})") from None
    return report


def compare(
    old: Report, new: Report, keys: Sequence[Sequence[str]] = (), shifts: Sequence[Report] = ()
) -> dict[str, Any]:
    """With the `keys` of each one's cards, both were dealt the same positions, and every change counts.

    Without, `old` was saved earlier and its deals may differ. A figure then changes only if it leaves its interval.
    """
    before, after = (
        dict(zip(keys[number] if keys else [card["name"] for card in report["cards"]], report["cards"], strict=True))
        for number, report in enumerate((old, new))
    )
    cards = []
    for key, card in after.items():
        if key in before:
            edits = list(_edits(before[key], card))
            changes = list(_changes(_measures(old, before[key]), _measures(new, card)))
            if not keys:
                chance = _overlapping(_estimates(old, before[key]), _estimates(new, card))
                changes = [change for change in changes if change["what"] not in chance]
            cards += [{"name": card["name"], "edits": edits, "changes": changes}] if edits or changes else []
    return {
        "old": old["name"],
        "same_positions": bool(keys),
        "added": [card["name"] for key, card in after.items() if key not in before],
        "removed": [card["name"] for key, card in before.items() if key not in after],
        "new_findings": _only_in(new, old),
        "fixed_findings": _only_in(old, new),
        "win_rates": list(shifts) if keys else _saved_shifts(before, after),
        "cards": sorted(cards, key=lambda card: (not card["edits"], -len(card["changes"]), card["name"])),
    }


def _saved_shifts(before: Report, after: Report) -> Sequence[Report]:
    """Compare win rates from games that were not paired, in the shape of those that were."""
    rated = [
        (before[key], card)
        for key, card in after.items()
        if card.get("win_rate") and before.get(key, {}).get("win_rate")
    ]
    edited = [bool(list(_edits(*pair))) for pair in rated]
    found = []
    for (earlier, card), is_edited in zip(rated, edited, strict=True):
        old, new = earlier["win_rate"], card["win_rate"]
        error, tests = sqrt(0.25 / old["n"] + 0.25 / new["n"]), sum(edited) if is_edited else len(rated)
        found.append(shift(card["name"], is_edited, new["n"], (old["share"], new["share"], error), tests))
    return notable(found)


def _edits(old: Report, new: Report) -> Iterator[dict[str, str]]:
    if "printed" in old:
        return _changes(old["printed"], new["printed"])
    # The first release saved only these.
    return _changes(
        *({"cost": card["printed_cost"], "type": card["type"], "text": card["text"]} for card in (old, new))
    )


def _overlapping(old: Report, new: Report) -> set[str]:
    return {
        key for key in old.keys() & new if old[key]["low"] <= new[key]["high"] and new[key]["low"] <= old[key]["high"]
    }


def _changes(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[dict[str, str]]:
    for key in {**new, **old}:
        if old.get(key) != new.get(key):
            yield {"what": key, "old": old.get(key, "none"), "new": new.get(key, "none")}


def _estimates(report: Report, card: Report) -> Report:
    """Return those of a card's figures that come from a sample."""
    found = {"playable": card["playable"], "fails to a response": card["fails"]}
    found |= {f"playable on turn {t}": each for t, each in zip(report["turns"], card["playable_by_turn"], strict=True)}
    found |= {f"{option['name']} usable": option["usable"] for option in card["options"]}
    return {name: each for name, each in (found | {"plays (median)": card["plays"]}).items() if each}


def _measures(report: Report, card: Report) -> dict[str, str]:
    """Put a card's figures into words, rounded as they are shown."""
    estimates = _estimates(report, card).items()
    found = {name: f"{each['share']:.0%}" if "share" in each else f"{each['median']:,}" for name, each in estimates}
    found["understood"] = "yes" if card["understood"] else "no"
    if card["users"] is not None:
        found["users"] = str(len(card["users"]))
    for part, words in (("spells", "{}"), ("creatures", "removal that {} it")):
        for row in report["removal"][part]:
            if row["name"] == card["name"]:
                found |= {
                    words.format(key): f"{row[key]:.0%}" for key in ("targets", "removes") if row[key] is not None
                }
    return found


def _only_in(these: Report, those: Report) -> list[dict[str, str]]:
    known = {(each["kind"], each["card"], each["part"]) for each in those["findings"]}
    fresh = [each for each in these["findings"] if (each["kind"], each["card"], each["part"]) not in known]
    if not those.get("games"):  # which could not have found what only games do
        fresh = [each for each in fresh if each["kind"] not in ("too-strong", "too-weak") or each["part"]]
    return [{key: each[key] for key in ("kind", "card", "part", "status", "summary")} for each in fresh]

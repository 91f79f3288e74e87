"""What differs between two audits that were made on the same positions."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...model.cards import Card
from ...model.records import thaw
from ..plan import Side, key_of

Report = Mapping[str, Any]


def compare(old: Report, new: Report, old_side: Side, new_side: Side) -> dict[str, Any]:
    before, after = (
        {key_of(card): (card, figures) for card, figures in zip(side.cards, report["cards"], strict=True)}
        for side, report in ((old_side, old), (new_side, new))
    )
    cards = []
    for key, (card, figures) in after.items():
        if key in before:
            edits = list(_edits(before[key][0], card))
            changes = list(_changes(_measures(old, before[key][1]), _measures(new, figures)))
            cards += [{"name": figures["name"], "edits": edits, "changes": changes}] if edits or changes else []
    return {
        "old": old["name"],
        "added": [figures["name"] for key, (_, figures) in after.items() if key not in before],
        "removed": [figures["name"] for key, (_, figures) in before.items() if key not in after],
        "new_findings": _only_in(new, old),
        "fixed_findings": _only_in(old, new),
        "cards": sorted(cards, key=lambda card: (not card["edits"], -len(card["changes"]), card["name"])),
    }


def _edits(old: Card, new: Card) -> Iterator[dict[str, str]]:
    def printed(card: Card) -> dict[str, str]:
        fields: dict[str, list[str]] = {}
        for face in card.faces:
            others = {key: value for key, value in thaw(face.fields).items() if "cost" not in key.lower()}
            for key, value in {"cost": face.cost, "type": face.type_line, "text": face.text, **others}.items():
                parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
                fields.setdefault(key, []).append("/".join(map(str, parts)))
        return {key: " // ".join(values) for key, values in fields.items()}

    return _changes(printed(old), printed(new))


def _changes(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[dict[str, str]]:
    for key in {**new, **old}:
        if old.get(key) != new.get(key):
            yield {"what": key, "old": old.get(key, "none"), "new": new.get(key, "none")}


def _measures(report: Report, card: Mapping[str, Any]) -> dict[str, str]:
    """Put a card's figures into words, rounded as they are shown."""
    shares = {"playable": card["playable"], "fails to a response": card["fails"]}
    shares |= {f"playable on turn {t}": each for t, each in zip(report["turns"], card["playable_by_turn"], strict=True)}
    shares |= {f"{option['name']} usable": option["usable"] for option in card["options"]}
    found = {name: f"{each['share']:.0%}" for name, each in shares.items() if each}
    found["understood"] = "yes" if card["understood"] else "no"
    if card["plays"]:
        found["plays (median)"] = f"{card['plays']['median']:,}"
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
    return [{key: each[key] for key in ("kind", "card", "part", "status", "summary")} for each in fresh]

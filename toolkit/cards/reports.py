"""What the `cards` commands print for people."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from ..model.cards import Card
from ..model.pool import CardPool
from ..model.records import thaw
from ..solver.contract.game import Clause
from ..terminal import echo, echo_table, warn
from .advice import Advice

_PROBLEMS_SHOWN = 10


def warn_of_problems(cards: CardPool) -> None:
    for problem in cards.problems[:_PROBLEMS_SHOWN]:
        warn(f"warning: {problem}")
    if (more := len(cards.problems) - _PROBLEMS_SHOWN) > 0:
        warn(f"warning: {more:,} more; `legalplay cards coverage FILE --json` lists them all")


def counts_in_words(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {kind}" for kind, count in sorted(counts.items()))


def echo_coverage(game: str, report: Mapping[str, Any]) -> None:
    rows = [[game, "total", "declarations read", "effects read"]]
    for kind, tally in [("whole cards", report["cards"]), *report["kinds"].items()]:
        shares = [f"{tally[part]:,} ({_percent(tally[part], tally['total'])})" for part in ("declarations", "effects")]
        rows.append([kind, f"{tally['total']:,}", *shares])
    echo_table(rows, "<>>>")
    for part in ("declarations", "effects"):
        if unread := report[f"unread_{part}"]:
            echo(f"\nMost frequent unread {part}")
            echo_table([[entry["count"], f"{entry['text']} [{entry['example']}]"] for entry in unread], "><")
    echo()


def _percent(part: int, whole: int) -> str:
    """Round down, so that 100% means all."""
    return f"{1000 * part // whole / 10:.1f}%"


def card_to_dict(card: Card, clauses: Sequence[Clause], printings: Mapping[str, str]) -> dict[str, Any]:
    faces = [asdict(face) | {"fields": thaw(face.fields)} for face in card.faces]
    about = {"game": card.game, "name": card.name, "id": card.id, "layout": card.layout, "rarity": card.rarity}
    return about | {"sets": dict(printings), "faces": faces, "clauses": to_builtins(list(clauses))}


def echo_card(card: Card, clauses: Sequence[Clause], advice: Mapping[str, Advice]) -> None:
    for face in card.faces:
        echo("  ".join(filter(None, (face.name, face.cost, f"[{card.id}]" if card.id else ""))))
        echo(face.type_line)
        if values := [f"{key} {_in_words(value)}" for key, value in face.fields.items() if value and key != "cost"]:
            echo("; ".join(values))
    for clause in clauses:
        echo()
        echo(f"{clause.kind}: {clause.text}".replace("\n", "\n  "))
        for line in clause.meaning:
            echo(f"    {line}")
        for part, texts in (("declaration", clause.unread_declaration), ("effect", clause.unread_effect)):
            for text in texts:
                echo(f"    NOT UNDERSTOOD ({part}): {text}")
        for text in dict.fromkeys((*clause.unread_declaration, *clause.unread_effect)):
            _echo_advice(advice[text])
    echo()


def _echo_advice(advice: Advice) -> None:
    if advice.word:
        echo(f"      {advice.line}")
        echo(f"      {' ' * advice.start}{'^' * len(advice.word)} first unread word: {advice.word}")
    if advice.nearest:
        echo(f"      nearest wording that is understood: {advice.nearest}")


def _in_words(value: object) -> str:
    if isinstance(value, Mapping):
        return "/".join(map(str, value.values()))
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)

"""Writing an audit's files: the page, the sheet, the JSON and the witnesses."""

import base64
import csv
import hashlib
import io
import json
import os
import re
from collections.abc import Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from ...games.common.formats.source import FilePath, Source
from ...model.errors import InputError
from ...terminal import plain
from ...writing import require_writable, write_atomically
from ..kinds import KINDS

_WITNESS = re.compile(rf"\d{{3,}}-(?:{'|'.join(KINDS)})-[a-z0-9-]+\.json")
_OPENINGS = {
    "audit.json": r'(?s)\{(?=\s*"version": ?\d+,\s*"game").{0,2000}"is_deck"',
    "cards.csv": "name,type,printed_cost,cost,color,rarity,understood,findings,",
    "report.html": "(?s)<!doctype html>.{0,600}<title>Card audit</title>",
}
_WITNESS_OPENING = r'(?s)\{.*"(?:players|faces)"'
_SCRIPTS = ("parts.js", "findings.js", "games.js", "removal.js", "figures.js", "cards.js", "report.js")


def require_own_folder(out: FilePath, inputs: Iterable[object] = ()) -> None:
    """Refuse a folder in which a report would replace an input, or a file that no audit wrote."""
    inputs = list(inputs)
    witnesses = [path for path in Path(out).glob("witnesses/*") if _WITNESS.fullmatch(path.name)]
    for path in [*(Path(out) / name for name in _OPENINGS), *witnesses]:
        require_writable(path, inputs)
        if path.exists() and not _starts_with(path, _OPENINGS.get(path.name, _WITNESS_OPENING)):
            raise InputError(f"{path}: this is not an earlier audit's file, and would be lost; choose another --out")


def is_report(path: object) -> bool:
    return isinstance(path, str | os.PathLike) and _starts_with(Path(path), _OPENINGS["audit.json"])


def _starts_with(path: Path, opening: str) -> bool:
    try:
        return path.is_file() and bool(re.match(opening, Source(path).head))
    except InputError:
        return False


def write_report(report: Mapping[str, Any], out: FilePath) -> None:
    require_own_folder(out)
    folder = Path(out) / "witnesses"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be written ({(error.strerror or str(error)).lower()})") from None
    witnesses = {Path(out) / each["witness"]["file"]: _saved(each["witness"]) for each in report["findings"]}
    for path, position in witnesses.items():
        write_atomically(path, json.dumps(position, indent=1).encode())
    write_atomically(Path(out) / "audit.json", json.dumps(report, indent=1).encode())
    write_atomically(Path(out) / "cards.csv", _sheet(report).encode("utf-8-sig"))
    write_atomically(Path(out) / "report.html", _page(report).encode())
    for path in folder.iterdir():
        if path not in witnesses and _WITNESS.fullmatch(path.name):  # an earlier audit's
            path.unlink()


def _saved(witness: Mapping[str, Any]) -> Any:
    return witness["game"] or witness["position"]


def _page(report: Mapping[str, Any]) -> str:
    """The page builds itself from its data with text nodes only, and its policy forbids any other script or request."""
    page = files(__package__) / "page"
    script = "\n".join((page / name).read_text("utf-8") for name in _SCRIPTS)
    parts = {
        "HASH": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "STYLE": (page / "report.css").read_text("utf-8"),
        "SCRIPT": script,
        "DATA": json.dumps(report, separators=(",", ":")).replace("<", "\\u003c"),
    }
    return re.sub(r"@([A-Z]+)@", lambda marker: parts[marker[1]], (page / "report.html").read_text("utf-8"))


def _sheet(report: Mapping[str, Any]) -> str:
    rows = [_row(report, card) for card in report["cards"]]
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(rows[0])
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row.values()] for row in rows)
    return stream.getvalue()


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from taking text for a formula."""
    cell = plain(cell)
    return f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@\uff1d\uff0b\uff0d\uff20") or cell[:1] == "\t" else cell


def _row(report: Mapping[str, Any], card: Mapping[str, Any]) -> dict[str, Any]:
    def columns(name: str, figure: Mapping[str, Any] | None, *keys: str) -> dict[str, Any]:
        return {name if key in ("share", "median") else f"{name}_{key}": figure and figure[key] for key in keys}

    def listed(shares: Mapping[str, Any]) -> str:
        parts = [f"{name} {s['share']:.0%} ({s['low']:.0%} to {s['high']:.0%})" for name, s in shares.items() if s]
        return "; ".join(parts)

    def in_table(part: str) -> Mapping[str, Any]:
        return next((row for row in report["removal"][part] if row["name"] == card["name"]), {})

    row = {key: card[key] for key in ("name", "type", "printed_cost", "cost", "color", "rarity", "understood")}
    row["findings"] = "; ".join(dict.fromkeys(f["kind"] for f in report["findings"] if f["card"] == card["name"]))
    row |= columns("playable", card["playable"], "share", "low", "high", "n")
    for turn, figure in zip(report["turns"], card["playable_by_turn"], strict=True):
        row |= columns(f"turn_{turn}", figure, "share", "low", "high")
    row["blocked_by"] = listed(card["blocked_by"])
    row |= columns("plays", card["plays"], "median", "low", "high", "most")
    row["options"] = listed({option["name"]: option["usable"] for option in card["options"]})
    row["user_count"] = None if card["users"] is None else len(card["users"])
    row["users"] = "; ".join(card["users"] or ())
    row |= columns("fails", card["fails"], "share", "low", "high", "n")
    row |= {"fails_through": listed(card["fails_through"]), "fails_to": listed(card["fails_to"])}
    row |= {key: in_table("spells").get(key) for key in ("targets", "removes")}
    row |= {"targeted_by": in_table("creatures").get("targets"), "removed_by": in_table("creatures").get("removes")}
    row |= {key: in_table("spells").get(key) for key in ("answers", "pins", "opponents_choice")}
    row["answered_by"] = in_table("creatures").get("answers")
    row |= columns("win_rate", card["win_rate"], "share", "low", "high", "n")
    return row | columns("cast", card["cast"], "share") | {"unrated": card["unrated"]}

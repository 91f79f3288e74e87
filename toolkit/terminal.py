"""Printing users' text so that it stays text: no escape sequences, no markup, no change of direction."""

import json
import re
import sys
from collections.abc import Sequence
from typing import Any

_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: object) -> str:
    """Spell out every character that a terminal would obey, except line breaks and tabs."""
    return _UNSAFE.sub(lambda unsafe: unsafe[0].encode("unicode_escape").decode(), str(text))


def echo(text: object = "", *, err: bool = False) -> None:
    """Print a line. A character that the terminal's encoding lacks is spelt out."""
    stream = sys.stderr if err else sys.stdout
    encoding = stream.encoding or "utf-8"
    print(plain(text).encode(encoding, "backslashreplace").decode(encoding), file=stream)


def warn(text: object) -> None:
    echo(text, err=True)


def echo_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def echo_table(rows: Sequence[Sequence[object]], align: str) -> None:
    """Print rows in columns. `align` has a < or a > for each column."""
    cells = [[" ".join(plain(cell).split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        echo("  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True)).rstrip())

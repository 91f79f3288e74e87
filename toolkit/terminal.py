"""Printing users' text so that it stays text: no escape sequences, no markup, no change of direction."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: object) -> str:
    """Spell out every character that a terminal would obey, except line breaks and tabs."""
    return _UNSAFE.sub(lambda unsafe: unsafe[0].encode("unicode_escape").decode(), str(text))


def write_lines(lines: Iterable[str], stream: TextIO) -> None:
    """Print lines as they are. If the reader has gone, stop quietly, so that the command can finish its work."""
    try:
        stream.writelines(f"{line}\n" for line in lines)
    except BrokenPipeError:
        _discard(stream)


def flush() -> None:
    """Python would otherwise meet a closed pipe as it exits, and change the exit status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except BrokenPipeError:
            _discard(stream)


def _discard(stream: TextIO) -> None:
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def echo(text: object = "", *, err: bool = False) -> None:
    """Print a line. A character that the terminal's encoding lacks is spelt out."""
    stream = sys.stderr if err else sys.stdout
    encoding = stream.encoding or "utf-8"
    write_lines([plain(text).encode(encoding, "backslashreplace").decode(encoding)], stream)


def warn(text: object) -> None:
    echo(text, err=True)


def echo_json(data: Any) -> None:
    write_lines([json.dumps(data, indent=2)], sys.stdout)


def echo_table(rows: Sequence[Sequence[object]], align: str) -> None:
    """Print rows in columns. `align` has a < or a > for each column."""
    cells = [[" ".join(plain(cell).split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        echo("  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True)).rstrip())

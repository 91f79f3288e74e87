"""Sheets: CSV with any usual separator, and xlsx. The header is found wherever it is."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from ....model.errors import InputError
from . import limits
from .rows import NAME_KEYS, BadCardError, Cells, Entry, plain_key
from .source import Source

_HEADER_WITHIN = 50


def is_workbook(source: Source) -> bool:
    return "xl/workbook.xml" in source.members


def sheet_entries(source: Source, second_column: Sequence[str]) -> Iterator[Entry] | None:
    """Return the rows below a header that has a name and one other column, or None if there is no such header."""
    if is_workbook(source):
        return _workbook(source, second_column)
    lines = source.head.split("\n")[:_HEADER_WITHIN]
    for separator in ",;\t|":
        if any(_is_header(next(csv.reader([line], delimiter=separator), []), second_column) for line in lines):
            return _entries(source, _csv_rows(source, separator), second_column)
    return None


def _is_header(row: Sequence[Any], second_column: Sequence[str]) -> bool:
    keys = {plain_key(cell) for cell in row}
    return not keys.isdisjoint(NAME_KEYS) and not keys.isdisjoint(second_column)


def _entries(source: Source, rows: Iterable[Entry], second_column: Sequence[str]) -> Iterator[Entry]:
    header: list[str] = []
    for place, row in rows:
        if not any(str(cell).strip() for cell in row if cell is not None):
            continue
        if _is_header(row, second_column):
            header = [plain_key(cell or "") for cell in row]
            if repeated := next((key for key in header if key and header.count(key) > 1), None):
                raise source.error(f"two columns are called {repeated!r}", place)
        elif header and any(str(cell).strip() for cell in row[len(header) :] if cell is not None):
            yield place, BadCardError("more cells than the header has; put quotes around text that holds a separator")
        elif header:
            yield place, Cells(zip_longest(header, row[: len(header)]))


def _csv_rows(source: Source, separator: str) -> Iterator[Entry]:
    # An over-long cell is its card's fault, or in an ignored column nobody's. It must not refuse the sheet.
    csv.field_size_limit(max(csv.field_size_limit(), limits.WHOLE_BYTES))
    with source.open_text() as stream:
        reader = csv.reader(source.lines(stream), delimiter=separator, skipinitialspace=True, strict=True)
        line = 1
        cells = 0
        try:
            for row in reader:
                cells = _counted(source, cells + len(row) + 1)
                yield f"line {line}", [cell.strip("\x1a") for cell in row]
                line = reader.line_num + 1
        except csv.Error as error:
            raise source.error(f"a quoted cell is not closed properly ({error})", f"line {line}") from None


def _workbook(source: Source, second_column: Sequence[str]) -> Iterator[Entry]:
    for rows in _worksheets(source):
        yield from _entries(source, rows, second_column)


def _worksheets(source: Source) -> list[list[Entry]]:
    try:
        import openpyxl
    except ImportError:
        raise source.error("reading xlsx needs `pip install legalplay[xlsx]`; or save the sheet as CSV") from None
    source.check_unpacked_size(limits.WHOLE_BYTES)
    sheets: list[list[Entry]] = []
    cells = 0
    with source.open_bytes() as stream, warnings.catch_warnings(action="ignore"):
        try:
            for sheet in openpyxl.load_workbook(io.BytesIO(stream.read()), read_only=True, data_only=True).worksheets:
                # Programs often record a wrong size, which would cut rows short.
                sheet.reset_dimensions()
                sheets.append([])
                for number, row in enumerate(sheet.values, 1):
                    cells = _counted(source, cells + len(row) + 1)
                    sheets[-1].append((f"sheet {sheet.title!r}, row {number}", row))
        except InputError:
            raise
        except Exception as error:  # openpyxl documents no narrower kind.
            raise source.error(f"the workbook is damaged ({error})") from None
    return sheets


def _counted(source: Source, cells: int) -> int:
    if cells > limits.SHEET_CELLS:
        raise source.error(f"more than the limit of {limits.SHEET_CELLS:,} cells")
    return cells

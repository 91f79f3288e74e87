"""Downloading Scryfall's Oracle cards."""

import json
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from ..games.common.formats import limits
from ..model.errors import InputError
from ..model.pool import CardPool
from .loading import load_cards

_HEADERS = {"User-Agent": "legalplay/0.1", "Accept": "application/json;q=0.9,*/*;q=0.8"}
_ATTEMPTS = 3
_TIMEOUT_SECONDS = 30
_LONGEST_WAIT_SECONDS = 120
_DEFAULT_WAIT_SECONDS = 30
_BY_HAND = "download the Oracle Cards file from Scryfall's site and run `legalplay cards add FILE`"

Progress = Callable[[int, int | None], object]


def fetch_cards(address: str, progress: Progress = lambda done, total: None) -> CardPool:
    """Download and read the file that a bulk-data record names. `progress` is told the bytes so far and in all."""
    try:
        file_address = _file_address(address)
        with TemporaryDirectory(prefix="legalplay-") as folder:
            path = Path(folder) / "download"
            _download(file_address, path, progress)
            return _read(path, file_address)
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(f"{address}: the download failed ({getattr(error, 'reason', error)})") from None


def _file_address(address: str) -> str:
    with _open(address) as reply:
        try:
            record = json.loads(reply.read(limits.MEGABYTE))
        except (ValueError, RecursionError):
            raise InputError(f"{address}: the reply is not JSON; {_BY_HAND}") from None
    found = record.get("jsonl_download_uri") or record.get("download_uri") if isinstance(record, dict) else None
    if not isinstance(found, str):
        raise InputError(f"{address}: the reply has no jsonl_download_uri, so the service has changed; {_BY_HAND}")
    if urlsplit(found).scheme not in ("https", urlsplit(address).scheme):
        raise InputError(f"{address}: the reply names {found!r}, which is not an https address")
    return found


def _download(address: str, path: Path, progress: Progress) -> None:
    with _open(address) as reply, path.open("wb") as file:
        total = reply.length
        while chunk := reply.read(limits.MEGABYTE // 4):
            file.write(chunk)
            if max(file.tell(), total or 0) > limits.FILE_BYTES:
                raise InputError(f"{address}: larger than the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB")
            progress(file.tell(), total)
        if total is not None and file.tell() < total:
            raise InputError(f"{address}: the download was cut off after {file.tell():,} of {total:,} bytes; try again")


def _read(path: Path, address: str) -> CardPool:
    try:
        cards = load_cards(path)
    except InputError as error:
        raise InputError(*(fault.replace(str(path), address) for fault in error.faults)) from None
    problems = [problem.replace(str(path), address) for problem in cards.problems]
    if len(problems) >= len(cards):
        raise InputError(*problems[:3], f"{address}: most of its cards cannot be read, so its format has changed")
    return CardPool(cards.shelves, cards.skipped, problems)


def _open(address: str, attempts: int = _ATTEMPTS) -> HTTPResponse:
    if urlsplit(address).scheme not in ("http", "https"):
        raise InputError(f"{address}: not a web address")
    try:
        reply: HTTPResponse = urlopen(Request(address, headers=_HEADERS), timeout=_TIMEOUT_SECONDS)
    except HTTPError as error:
        error.close()
        refusal = f"{address}: the server answered {error.code} {error.reason}"
        if error.code not in (429, 503):
            raise InputError(refusal) from None
        seconds = _seconds_to_wait(error.headers.get("Retry-After", ""))
        if attempts == 1 or seconds > _LONGEST_WAIT_SECONDS:
            raise InputError(f"{refusal}; try again in {max(seconds, 1):.0f} s") from None
        time.sleep(seconds)
        return _open(address, attempts - 1)
    return reply


def _seconds_to_wait(retry_after: str) -> float:
    """Retry-After is a number of seconds or a date."""
    if retry_after.strip().isdecimal():
        return float(retry_after)
    try:
        return max(0.0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return _DEFAULT_WAIT_SECONDS

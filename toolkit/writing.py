"""Writing a file so that a reader, or a crash, sees either all of the old one or all of the new."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from .model.errors import InputError

PARTIAL_SUFFIX = ".part"


def write_atomically(path: str | os.PathLike[str], data: bytes | Iterable[bytes]) -> None:
    """Replace a file's content, or raise InputError. A device or pipe is simply written to."""
    target, chunks = Path(path), [data] if isinstance(data, bytes) else data
    try:
        if target.exists() and not target.is_file():
            with target.open("wb") as stream:
                stream.writelines(chunks)
        else:
            _replace(target.resolve(), chunks)
    except OSError as error:
        raise InputError(f"{target}: cannot be written ({(error.strerror or str(error)).lower()})") from None


def _replace(target: Path, chunks: Iterable[bytes]) -> None:
    partial = target.with_name(f"{target.name[:100]}.{os.urandom(6).hex()}{PARTIAL_SUFFIX}")
    try:
        with partial.open("xb") as stream:
            stream.writelines(chunks)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)

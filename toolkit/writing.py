"""Writing a file so that a reader, or a crash, sees either all of the old one or all of the new."""

import os
from contextlib import suppress
from pathlib import Path

from .model.errors import InputError

PARTIAL_SUFFIX = ".part"


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace a file's content, or raise InputError. A device or pipe is simply written to."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(data)
        else:
            _replace(target.resolve(), data)
    except OSError as error:
        raise InputError(f"{target}: cannot be written ({(error.strerror or str(error)).lower()})") from None


def _replace(target: Path, data: bytes) -> None:
    partial = target.with_name(f"{target.name[:100]}.{os.urandom(6).hex()}{PARTIAL_SUFFIX}")
    try:
        with partial.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)

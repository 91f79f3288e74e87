"""Writing a file so that a reader, or a crash, sees either all of the old one or all of the new."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from .games.common.formats.source import FilePath
from .model.errors import InputError

PARTIAL_SUFFIX = ".part"


def require_writable(path: FilePath, inputs: Iterable[object] = ()) -> None:
    """Refuse an output that is read-only or is one of the `inputs`, which are paths or else are ignored."""
    target = Path(path)
    if not target.is_file():
        return
    for source in inputs:
        if isinstance(source, str | os.PathLike) and os.path.exists(source) and target.samefile(source):
            raise InputError(f"{target}: this is also an input, which would be lost; write somewhere else")
    # Replacing a file needs no right to write to it, and some users have that right to every file.
    if not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise InputError(f"{target}: cannot be written (it is read-only)")


def write_atomically(path: FilePath, data: bytes | Iterable[bytes]) -> None:
    """Replace a file's content, or raise InputError. A device or pipe is simply written to."""
    target, chunks = Path(path), [data] if isinstance(data, bytes) else data
    try:
        if target.exists() and not target.is_file():
            with target.open("wb") as stream:
                stream.writelines(chunks)
        else:
            require_writable(target)
            _replace(target.resolve(), chunks)
    except BrokenPipeError:
        pass  # whoever read the pipe has had enough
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

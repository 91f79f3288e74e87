"""A user's file as bytes or text, whether plain, gzipped or zipped, and in whichever encoding it was saved."""

import codecs
import gzip
import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, Any

from ....model.errors import InputError
from . import limits

FilePath = str | os.PathLike[str]

_HEAD_BYTES = 64 * 1024
_PACKING_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, NotImplementedError)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError) or error.encoding != "utf-8":
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Rows pasted from Windows leave files that mix the two encodings, which a detector would read as only one.
codecs.register_error("legalplay-1252", _as_windows_1252)


class _Capped(io.RawIOBase):
    """A stream that refuses to give more than so many bytes."""

    def __init__(self, stream: IO[bytes], most: int, refusal: InputError) -> None:
        self._stream = stream
        self._left = most
        self._refusal = refusal

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._left -= len(data)
        if self._left < 0:
            raise self._refusal
        buffer[: len(data)] = data
        return len(data)


class Source:
    """A file, or one `member` of a zip file or folder. It can be read any number of times."""

    def __init__(self, path: FilePath, member: str = "") -> None:
        self.path = Path(path)
        self.member = member

    def __str__(self) -> str:
        return f"{self.path}/{self.member}" if self.member else str(self.path)

    def error(self, cause: str, place: str = "") -> InputError:
        return InputError(f"{self}, {place}: {cause}" if place else f"{self}: {cause}")

    @cached_property
    def members(self) -> tuple[str, ...]:
        """The files inside, if this is a zip file or a folder."""
        if self.member:
            return ()
        with self._explained():
            if self.path.is_dir():
                return tuple(sorted(child.name for child in self.path.iterdir() if child.is_file()))
            if not self._packed().startswith(b"PK\x03\x04"):
                return ()
            with self._reopen() as stream, zipfile.ZipFile(stream) as archive:
                names = [PurePosixPath(name) for name in archive.namelist() if not name.endswith("/")]
        return tuple(str(name) for name in names if not name.name.startswith("."))

    def check_unpacked_size(self, most: int) -> None:
        """Refuse a zip file that holds too much, before another library unpacks it."""
        with self._explained(), self._reopen() as stream, zipfile.ZipFile(stream) as archive:
            if sum(member.file_size for member in archive.infolist()) > most:
                raise self.error(f"unpacks to more than the limit of {most // limits.MEGABYTE} MB")

    def only_member(self) -> "Source":
        """Return the one file in a zip file, or this file if it is not one."""
        if self.path.is_dir() and not self.member:
            raise self.error("this is a folder; name the files in it")
        if len(self.members) > 1:
            raise self.error(f"the zip file holds {len(self.members)} files; unpack it and name them")
        return Source(self.path, self.members[0]) if self.members else self

    def sibling(self, name: str) -> "Source":
        """Return a file beside this one. The name comes from a file, so it may not lead elsewhere."""
        if name in ("", ".", "..") or set(name) & set("/\\:\0"):
            raise self.error(f"{name!r} is not the name of a file beside this one")
        if self.member:
            return Source(self.path, str(PurePosixPath(self.member).with_name(name)))
        return Source(self.path.with_name(name))

    @cached_property
    def head(self) -> str:
        """The start of the text, from which its format is told."""
        with self.open_text() as stream:
            head = stream.read(_HEAD_BYTES)
        if "\0" in head:
            raise self.error("it holds zero bytes, so it is not text; save it as text, gzip, zip or xlsx")
        return head.lstrip("\ufeff \t\n")

    def text(self, most: int) -> str:
        with self.open_text() as stream:
            text = stream.read(most + 1)
        if len(text) > most:
            raise self.error(f"larger than the limit of {most // limits.MEGABYTE} MB for this kind of file")
        return text.lstrip("\ufeff").removesuffix("\x1a")

    def lines(self, stream: IO[str]) -> Iterator[str]:
        """Yield the lines of this file's open text, refusing one that is too long to hold."""
        for number, line in enumerate(iter(lambda: stream.readline(limits.DOCUMENT_BYTES), ""), 1):
            if len(line) == limits.DOCUMENT_BYTES:
                raise self.error(f"longer than the limit of {len(line) // limits.MEGABYTE} MB", f"line {number}")
            yield line

    @contextmanager
    def open_text(self) -> Iterator[IO[str]]:
        with self.open_bytes() as stream:
            yield io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4]), "legalplay-1252")

    @contextmanager
    def open_bytes(self) -> Iterator[io.BufferedReader]:
        with self._explained(), ExitStack() as stack:
            stream = stack.enter_context(self._reopen())
            size = stream.seek(0, os.SEEK_END)
            stream.seek(0)
            if size > limits.FILE_BYTES:
                raise self.error(f"larger than the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB")
            if self.member and not self.path.is_dir():
                stream = self._open_member(stack.enter_context(zipfile.ZipFile(stream)))
            elif self._packed().startswith(b"\x1f\x8b"):
                stream = gzip.GzipFile(fileobj=stream)  # type: ignore[assignment]
            most = min(limits.UNPACKED_BYTES, max(size * limits.UNPACKED_RATIO, 2 * limits.DOCUMENT_BYTES))
            refusal = self.error(f"unpacks to more than the limit of {most // limits.MEGABYTE} MB for its size")
            yield io.BufferedReader(_Capped(stack.enter_context(stream), most, refusal), _HEAD_BYTES)

    def _open_member(self, archive: zipfile.ZipFile) -> IO[bytes]:
        try:
            return archive.open(self.member)
        except KeyError:
            raise self.error("no such file") from None
        except RuntimeError:
            raise self.error("the zip file is encrypted or packed in an unusual way; unpack it first") from None

    def _packed(self) -> bytes:
        with self._reopen() as stream:
            return stream.read(4)

    def _reopen(self) -> IO[bytes]:
        path = self.path / self.member if self.path.is_dir() else self.path
        return path.open("rb") if path.is_file() else io.BytesIO(self._piped)

    @cached_property
    def _piped(self) -> bytes:
        """All of a pipe, which cannot be opened twice."""
        with (self.path / self.member).open("rb") as stream:
            data = stream.read(limits.WHOLE_BYTES + 1)
        if len(data) > limits.WHOLE_BYTES:
            raise self.error(f"larger than the limit of {limits.WHOLE_BYTES // limits.MEGABYTE} MB for a pipe")
        return data

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _PACKING_ERRORS as error:
            raise self.error(f"the compressed data is cut off or damaged ({error})") from None
        except UnicodeError:
            raise self.error("the text is cut off or damaged; save it again as UTF-8") from None
        except OSError as error:
            raise self.error((error.strerror or str(error)).lower()) from None

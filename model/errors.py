"""Errors, and the signal that an answer depends on text that was not understood."""

import difflib
from collections.abc import Iterable


class LegalplayError(Exception):
    """The base of every error that legalplay raises on purpose."""


class InputError(LegalplayError):
    """Bad input. `faults` holds one sentence for each thing that is wrong."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(self.faults)


class TooLargeError(InputError):
    """A space is too large to count, or a position needs more room than an environment has."""


class IllegalPlayError(LegalplayError):
    """A play that is illegal, or not known to be legal, was given where a legal one is needed."""

    def __init__(self, message: str, verdict: object = None) -> None:
        super().__init__(message)
        self.verdict = verdict


class NotUnderstoodError(LegalplayError):
    """An answer depends on unread text. `about` is the bitset of the objects in doubt, when it is only those."""

    def __init__(self, text: str, about: int = 0) -> None:
        super().__init__(text)
        self.text = text
        self.about = about


def suggestion(word: object, known: Iterable[str]) -> str:
    """Return "; did you mean 'x'?" for the nearest known word, or nothing."""
    by_folded = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(str(word).casefold()[:200], by_folded, n=1)
    return f"; did you mean {by_folded[close[0]]!r}?" if close else ""

"""Mana symbols and mana costs."""

import re
from functools import lru_cache

from ....model.costs import CostPart

COLORS = "WUBRG"
TYPES = "WUBRGC"
COLOR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}

_SYMBOL = re.compile(r"\{([^{}]*)\}")
_PIP = re.compile(r"[WUBRGCS]|[WUBRGC2]/[WUBRG]|[WUBRGC](/[WUBRG])?/P")


class ManaCost(CostPart, frozen=True):
    """`pips` are the symbols other than numbers and X, without braces: "R", "C", "S", "W/U", "2/W", "B/P"."""

    generic: int = 0
    pips: tuple[str, ...] = ()
    xs: int = 0

    @property
    def colors(self) -> frozenset[str]:
        return frozenset(COLORS).intersection("".join(self.pips))

    def mana_value(self, x: int = 0) -> int:
        return self.generic + self.xs * x + sum(2 if pip[0] == "2" else 1 for pip in self.pips)

    def with_x(self, x: int) -> "ManaCost":
        return ManaCost(self.generic + self.xs * x, self.pips)

    def __add__(self, other: "ManaCost") -> "ManaCost":
        return ManaCost(self.generic + other.generic, self.pips + other.pips, self.xs + other.xs)

    def __mul__(self, times: int) -> "ManaCost":
        return ManaCost(self.generic * times, self.pips * times, self.xs * times)

    def __str__(self) -> str:
        number = [str(self.generic)] if self.generic or not (self.pips or self.xs) else []
        return "".join(f"{{{symbol}}}" for symbol in (*"X" * self.xs, *number, *self.pips))


FREE = ManaCost()


@lru_cache(maxsize=4096)
def parse_mana(text: str) -> ManaCost | None:
    """Read symbols such as "{X}{1}{R}", in either case. Return None for no symbols, or for any that is unknown."""
    if not text.strip() or _SYMBOL.sub("", text).strip():
        return None
    generic, xs, pips = 0, 0, []
    for symbol in _SYMBOL.findall(text.upper()):
        if symbol == "X":
            xs += 1
        elif symbol.isascii() and symbol.isdigit() and len(symbol) < 10:
            generic += int(symbol)
        elif _PIP.fullmatch(symbol):
            pips.append(symbol)
        else:
            return None
    return ManaCost(generic, tuple(pips), xs)


def braced(letters: str) -> str:
    """Write mana as a pool is stored: "GR" becomes "{R}{G}"."""
    return "".join([f"{{{letter}}}" * letters.count(letter) for letter in TYPES])


def unbraced(mana: str) -> str:
    """Return the letters of stored mana: "{R}{G}" becomes "RG"."""
    return mana[1::3]

"""What plain effects and bodies usually cost, so that a card far below that rate is caught without playing it."""

import re
from collections.abc import Callable

from ....model.cards import Card
from ..language.tokens import plain, without_label
from ..language.vocabulary import NUMBERS
from .audit_boards import front

_NUMBERS = {"a": 1, "an": 1, **NUMBERS}
_N = rf"(\d{{1,6}}|{'|'.join(_NUMBERS)})"
# What each keyword adds to a body, as a share of it.
_KEYWORDS = {"flying": 0.3, "double strike": 0.5, "indestructible": 0.3, "hexproof": 0.2, "lifelink": 0.15}
_KEYWORDS |= dict.fromkeys(("first strike", "haste", "menace", "deathtouch"), 0.1)
_KEYWORDS |= dict.fromkeys(("trample", "vigilance", "reach", "flash", "prowess"), 0.05)
_RATES: dict[str, Callable[..., float]] = {
    rf"(?:you |target player )?draws? {_N} cards?": lambda cards: 1.5 * cards,
    rf"(?:~|it) deals {_N} damage to (?:any target|target player(?: or \w+)?|(?:target|each) opponent)": lambda n: (
        0.7 * n
    ),
    rf"(?:~|it) deals {_N} damage to target creature(?: or planeswalker)?": lambda n: min(0.6 * n, 3),
    rf"(?:target (?:player|opponent)|each opponent) loses {_N} life": lambda life: 0.7 * life,
    rf"(?:you )?gain {_N} life": lambda life: 0.2 * life,
    rf"(?:target (?:player|opponent)|each opponent) discards {_N} cards?": lambda cards: 1.4 * min(cards, 4),
    rf"create {_N} (\d{{1,6}})/(\d{{1,6}}) [\w ‹›]+ tokens?(?: with [\w ]+)?": lambda n, p, t: n * _body(p, t),
    rf"put {_N} \+1/\+1 counters? on (?:~|it|target creature(?: you control)?)": lambda counters: 0.7 * counters,
    r"(?:destroy|exile) target (?:creature|(?:nonland )?permanent)(?: an opponent controls)?": lambda: 2.5,
    r"(?:destroy|exile) all creatures": lambda: 4.5,
    r"(?:destroy|exile) all creatures (?:your opponents control|you don't control)": lambda: 8.5,
    r"counter target spell": lambda: 2.5,
    r"take an extra turn after this one": lambda: 6.5,
    r"you win the game|(?:target|each) (?:player|opponent) loses the game": lambda: 30.0,
    rf"(?:scry|surveil) {_N}": lambda cards: 0.2 * min(cards, 4),
}
_ARRIVES = re.compile(r"^when (?:~|this \w+) enters, ")


def usual_cost(card: Card) -> float | None:
    """Return what such a card usually costs, or None if any of its text is not plain, and so might be a drawback."""
    face = front(card)
    if len(card.faces) > 1 or face.cost is None or face.cost.xs or "land" in face.types:
        return None
    is_spell, total, bonus = not face.types.isdisjoint(("instant", "sorcery")), 0.0, 1.0
    for line in plain(card.faces[0].text.replace(face.name, "~")).splitlines():
        line = without_label(line.strip()).lower().removesuffix(".")
        if not line or _KEYWORDS.keys() >= set(line.split(", ")):
            bonus += sum(_KEYWORDS.get(word, 0) for word in line.split(", "))
            continue
        rates = [_rate(part) for part in re.split(r"\. |,? then | and (?=you |draw )", _ARRIVES.sub("", line))]
        if None in rates or not (is_spell or _ARRIVES.match(line)):
            return None
        total += sum(rate or 0 for rate in rates)
    return total + bonus * _body(face.power or 0, face.toughness or 0) * ("creature" in face.types)


def _body(power: int, toughness: int) -> float:
    return 0.6 * power + 0.35 * min(toughness, power + 4) if toughness else 0.0


def _rate(instruction: str) -> float | None:
    for pattern, rate in _RATES.items():
        if match := re.fullmatch(pattern, instruction):
            return rate(*[int(_NUMBERS.get(number, number)) for number in match.groups()])
    return None

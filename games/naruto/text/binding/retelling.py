"""Text about another player, or about each, retold to that player: then every rule about "you" serves for it."""

import re

from .....model.filters import Filter
from ...language.filters import OPPONENT, PLAYERS

_KEPT = re.compile(r"«")
_HOLDINGS = (
    r"(?i:own|hand|deck|chakra|discard|village|turn|next|ninja|team|battle|in-play|choice|jutsu|mission|start|[\"])"
)
_DOINGS = (
    r"(?:have|had|get|got|control|discard|do|did|draw|drew|win|won|deploy|play|reveal|select|move|return|shuffle|flip"
    r"|may|must|like|remove|put)"
)
_ITS_PRONOUNS = [
    (rf"\b(?:[Tt]heir|[Tt]hat player's|his or her) (?={_HOLDINGS}|opponent)", "your "),
    (rf"\b(?:[Tt]hey|[Tt]hat player) (?={_DOINGS}(?:e?s|ed)?\b)|\b[Tt]hat player ", "you "),
]
_OPENING = r"(?:(?:Then|Additionally|In addition|Also|However), )?"
_THE_OPPONENT = re.compile(rf"{_OPENING}(?:[Yy]our|[Tt]he) opponent ")
_EACH = re.compile(r"(?:^|(?<=[,.] ))(?:[Ee]ach player|[Bb]oth players|[Aa]ll players|[Pp]layers)\b(?:'s?)?")
_SOME_PLAYER = re.compile(r"\b(?:[Aa]|[Aa]ny|[Ee]ither) player\b(?:'s)?")
_OTHER_PLAYER = re.compile(r"\b(?:the other player|the opponent)\b")


def retold(text: str) -> tuple[Filter, str] | None:
    """Return whom some text is about, and the text as it would be said to them."""
    if _KEPT.search(text) or re.search(
        r"\b[Tt]arget (?!\()(?:\S+ )*?(?:Ninja|player|Mission|Jutsu)\b(?<!the target)",
        re.sub("[Tt]he target", "", text),
    ):
        return None
    if _THE_OPPONENT.match(text):
        return OPPONENT, _with_pronouns(re.sub(r"(?i)\b(?:your|the) opponent(?:'s)?|\byour?\b", _other_side, text))
    if re.search(r"\byour?\b", text, re.IGNORECASE):
        return None
    told = _EACH.sub(_as_you, text)
    # "A player" is each of them only where the text comes back to that player.
    if re.search(r"\b(?:that player|they|their)\b", text) and (
        told != text or re.match("(?:If|While|When|A player|At the) ", text)
    ):
        told = _SOME_PLAYER.sub(_as_you, told)
    if told == text:
        return None
    told = _with_pronouns(_OTHER_PLAYER.sub("your opponent", told))
    return None if re.search(r"\bplayer", told) else (PLAYERS, told)


def _as_you(found: re.Match[str]) -> str:
    return "your" if "'" in found[0] else "you"


def _other_side(found: re.Match[str]) -> str:
    return _as_you(found) if "opponent" in found[0] else "your opponent" + "'s" * found[0].endswith("r")


def _with_pronouns(text: str) -> str:
    for pattern, words in _ITS_PRONOUNS:
        text = re.sub(pattern, words, text)
    return text

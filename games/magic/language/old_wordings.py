"""Bring the wordings of older printings, in lower case, to today's."""

import re

_CHANGES = {
    r"\bcomes into play\b": "enters",
    r"\bcome into play\b": "enter",
    r"\b(enters?|entering) the battlefield\b": r"\1",
    r"\binto play\b": "onto the battlefield",
    r"\b(graveyard|card|it|them) to play(?=$|[.,]| under| tapped)": r"\1 to the battlefield",
    r"\bfrom play\b": "from the battlefield",
    r"\bin play\b": "on the battlefield",
    r"\b(leaves?) play\b": r"\1 the battlefield",
    r"\bremove(s?) ([^.:,]{1,120}?) from the game\b": r"exile\1 \2",
    r"\bremoved from the game\b": "exiled",
    r" to (your|their|his or her) mana pool\b": "",
    r"\bconverted mana cost": "mana value",
    r"^play this ability only\b|(?<=\. )play this ability only\b": "activate only",
    r"^play ~ only\b": "cast ~ only",
    r"\b(less|more) to play\b(?=$|\.| for)": r"\1 to cast",
    r"\b(spells? you) play\b": r"\1 cast",
    r"\b(whenever (?:you|an? \w+) )play(s? an? (?:(?!land|cast)[\w-]+ ){0,4}spell)\b": r"\1cast\2",
    r"\b(?:is|are) unblockable\b": "can't be blocked",
    r"\bis indestructible\b": "has indestructible",
    r"\bare indestructible\b": "have indestructible",
    r"\battacking doesn't cause (~|\w+ creature) to tap\b": r"\1 has vigilance",
    r"\btribal\b": "kindred",
    r"\bhound(s?)\b": r"dog\1",
}
_PATTERNS = [(re.compile(old), new) for old, new in _CHANGES.items()]
_ANY_OLD = re.compile(
    r"play|the battlefield|the game|mana pool|converted|unblockable|indestructible|cause|tribal|hound"
)


def modern(text: str) -> str:
    for old, new in _PATTERNS if _ANY_OLD.search(text) else ():
        text = old.sub(new, text)
    return text

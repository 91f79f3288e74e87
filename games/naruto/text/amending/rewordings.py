"""Rewordings of text that gives other text, or sets the terms of a play or a flip. Each must keep the meaning."""

import re

OPTIONALLY = "Optionally: "
_BLOCK = r"^((?:Valid: |Effect: )?)"


def _stand_in(found: re.Match[str]) -> str:
    """Whatever follows the description of a card that becomes a Ninja is that Ninja's own text."""
    text = re.sub(r"([Tt]his) \w+ \(Ninja\) card", r"\1 Ninja", found[2].strip())
    return f"as a Ninja with the following «[{found[1]}]{f'[{text}]' * bool(text)}»."


REWORDINGS = (
    (
        r"You (?:can|may) add the following (?:effects?|text|effect texts?) to (?:your |the )?([^:]*): "
        r"\"(?:Effect: )?(.*?)\"?\.?\"?\.?$",
        rf"Your \1 gets the following effect «{OPTIONALLY}\2».",
    ),
    (
        r"Add the following (?:effects?|text|effect texts?) to ([^:]*): \"(?:Effect: )?(.*?)\"?\.?\"?\.?$",
        r"\1 gets the following effect «\2».",
    ),
    (r"as (?:a|the) following Ninja(?: card)?: \(((?:[^()]|\([^()]*\))*)\)\.?(.*)", _stand_in),
    (
        _BLOCK + r"You (?:can|may) put (this (?:Ninja|Client)(?: card)?) in(?:to)? play,? (even (?:if|when) [^.]*\.?)$",
        lambda found: f"{found[1]}T{found[2][1:]} can be put in play {found[3].replace('even when', 'even if')}",
    ),
    # With no area to take it from, a copy of a Ninja in play is a new one.
    (
        r"\b((?:[Pp]lace|[Pp]ut) (?:a|\d|X)) cop(?:y|ies) (?=of (?:the user|the target|this Ninja|target) "
        r"(?![^.]*\b(?:from|Deck|hand|Pile|Chakra)\b))",
        r"\1 duplicate ",
    ),
    (r"\b((?:Combat|Support|Power|cost)(?: value)? of) (?:1|one) of them(?: of your choice)?", r"\1 whichever of them"),
    (
        r"\bThe (Power|Combat|Support)(?: values?)? of (?:every|each) ([^.,]*) cannot be (\w+ by [^.,]*the opponent)",
        r"Every \2 cannot have its \1 \3",
    ),
    (
        r"(Mission(?: cards?)?(?: in your hand)?) (?:gets?|gains?) \"Counter\"",
        r'\1 can be played as a "Counter" Mission',
    ),
    (
        r"(\b(?:[Rr]educe[ds]?|less)\b[^.]*)\. (?:However, )?(?:[Tt]o a minimum of|(?:The|Its|Their) (?:\w+ "
        r")?costs? cannot "
        r"(?:be|be reduced|go|become) (?:below|(?:to )?(?:less|lower) than)|This effect cannot reduce \w+ (?:\w+ "
        r")?cost "
        r"(?:below|to less than)) (\d)",
        r"\1, to a minimum of \2",
    ),
    (r"(This effect can [^.]*) and (cannot be duplicated)", r"\1. This effect \2"),
    (
        r"(^|\. )([^.]*)\b(?:[Ee]very|[Ee]ach) (?:Ninja|target) that got (heads|tails) "
        r"(both times|twice|at least once|all \d times|\d or more times)",
        r"\1If you get \3 \4, \2the target",
    ),
)

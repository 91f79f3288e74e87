"""Bringing typed costs, type lines and rules text to the notation of printed cards."""

import re
import string

from ...common.formats.rows import BadCardError

_HALF = r"(?:\d+|[WUBRGC])/[WUBRG](?:/P)?|[WUBRGC]/P"
_SYMBOL = re.compile(rf"{_HALF}|\d+|[WUBRGCSX]")
# Without braces a digit before a hybrid is generic mana, unless it is the 2 of {2/W}.
_BARE_SYMBOL = re.compile(r"[2WUBRGC]/[WUBRG](?:/P)?|[WUBRGC]/P|\d+?(?=2/)|\d+|[WUBRGCSXTQE]")
_RUN = r"(?:\d|[WUBRGCSX]|/[WUBRGP]){1,30}"
_COST_KEYWORDS = (
    "bestow|blitz|buyback|cleave|cumulative upkeep|[a-z]{0,12}cycling|dash|disguise|disturb|echo|embalm|emerge|encore"
    "|entwine|equip|escalate|escape|eternalize|evoke|flashback|foretell|fortify|kicker|level up|madness|megamorph"
    "|miracle|morph|multikicker|mutate|ninjutsu|offspring|outlast|overload|plot|prowl|reconfigure|replicate|scavenge"
    "|spectacle|squad|surge|transmute|unearth|ward|warp"
)
_BARE_MANA = re.compile(
    rf"(?P<before>\b(?i:{_COST_KEYWORDS})[ —]|\bcosts? (?=\w+ (?:less|more))|\b[Pp]ays? (?!\w+ life)|\b[Aa]dds? "
    rf"(?!\w+ mana)|(?<=\}}) or |(?<=\}}), (?:or )?(?=[WUBRGC]+[,. ]))(?P<mana>{_RUN})(?![\w/+'-]| life| \{{)"
)
_BARE_COST = re.compile(rf'(?:^|(?<=, )|(?<=")|(?<=— ))(?:{_RUN}|T|Q)(?=:|, [^.:"]{{0,200}}:)')
_KEYWORD_DASH = re.compile(rf"(?i)^((?:{_COST_KEYWORDS})|suspend \w+) ?(?:--?|–|—) ?(?=\S)(?![\w ]{{0,30}}—)")
_LOYALTY = re.compile(r"^\[?([-+−–]?) ?(\d+|X)\]? ?:")
_TYPE_DASH = re.compile(r" ?(?:[—–]|--+) ?| - ?|- ")

CARD_TYPES = frozenset(
    {"Artifact", "Battle", "Creature", "Enchantment", "Instant", "Kindred", "Land", "Planeswalker", "Sorcery"}
)
COLOR_LETTERS = {"WHITE": "W", "BLUE": "U", "BLACK": "B", "RED": "R", "GREEN": "G"}
_SUPERTYPES = frozenset({"Basic", "Legendary", "Ongoing", "Snow", "World", "Tribal", "Token"})


def symbols(cost: str) -> list[str]:
    """Split a mana cost, written with braces, brackets or neither, into its symbols."""
    found: list[str] = []
    for piece in re.split(r"[\s{}()\[\],]+", cost.upper()):
        parts = [piece] if _SYMBOL.fullmatch(piece) and not re.match(r"\d\d+/", piece) else _BARE_SYMBOL.findall(piece)
        if "".join(parts) != piece or not all(map(_SYMBOL.fullmatch, parts)):
            raise BadCardError(f"its cost {cost!r} is not made of mana symbols, as 2WW or {{2}}{{W}}{{W}} is")
        found += parts
    return found


def braced(cost: str) -> str:
    return "".join(f"{{{symbol}}}" for symbol in symbols(cost))


def type_line(types: str, subtypes: str = "") -> str:
    """Write a type line with capitals and a long dash, which may have been any dash or none."""
    left, *right = _TYPE_DASH.split(types, maxsplit=1)
    if not right and (joined := re.fullmatch(rf"(?i)(.*\b(?:{'|'.join(CARD_TYPES)}))-(.*)", left)):
        left, *right = joined.groups()
    words = string.capwords(left).split()
    known = [word in CARD_TYPES or word in _SUPERTYPES for word in words]
    end = known.index(False) if not right and known[:1] == [True] and not all(known) else len(words)
    after = [*words[end:], *" ".join([*right, subtypes]).replace(",", " ").split()]
    after = [word.capitalize() if word.islower() or word.isupper() else word for word in dict.fromkeys(after)]
    return " — ".join(filter(None, (" ".join(words[:end]), " ".join(after))))


def rules_text(text: str, has_loyalty: bool) -> str:
    text = re.sub(r"(?i)\bCARDNAME\b", "~", text)
    text = re.sub(r"\{([^{}]{1,30})\}", lambda braces: _in_braces(braces[1].upper()), text)
    return "\n".join(_line(line, has_loyalty) for line in text.split("\n"))


def _line(line: str, has_loyalty: bool) -> str:
    loyalty = _LOYALTY.match(line)
    if loyalty and (has_loyalty or loyalty[1]):
        sign = "−" if loyalty[1] in ("-", "–") else loyalty[1]
        return f"{sign}{loyalty[2]}:{_line(line[loyalty.end() :], has_loyalty=False)}"
    line = re.sub(r"^(?:[-*·] |• ?)", "• ", line)
    line = re.sub(r"(?<=\w)--+(?=[\w{])", "—", line)
    line = re.sub(r" (?:-{1,3}|–)(?= |$)|(?<=[a-z])(?:-{1,3}|[–—])$", " —", line)
    line = _KEYWORD_DASH.sub(r"\1—", line)
    line = _BARE_COST.sub(lambda cost: _in_braces(cost[0]), line)
    # Bracing one mana of "Add W, U, or B" is what shows the next to be mana.
    for _ in range(5):
        line = _BARE_MANA.sub(lambda bare: bare["before"] + _in_braces(bare["mana"]), line)
    return line


def _in_braces(run: str) -> str:
    parts = _BARE_SYMBOL.findall(run)
    return "".join(f"{{{part}}}" for part in (parts if "".join(parts) == run else [run]))

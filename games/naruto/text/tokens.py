"""From printed text to sentences and tokens.

Tokens are lower-case base forms, with no possessives. A name, quoted or bare, is one token that begins with `"`;
an effect's title begins with `[`; text that one card gives another begins with `«`.
"""

import re
from collections.abc import Container

from ..vocabulary import SYMBOLS, canonical

_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "−": "-", "×": "x", "«": "", "»": ""}
)
_ICON = rf"(?:{'|'.join(SYMBOLS)}|\d{{1,3}}|x|\*)"
PRICE = rf"\(\s*{_ICON}(?:\s*\|\s*{_ICON})*\s*\)"
_GIVEN_TEXT = re.compile(
    r'(following(?: effects?)?(?: text)?(?: during \w+ turn)?):\s*(?:"(.+)"(?![^"]*")|(\[.+|\w+:.+))'
)
_CAP_ON_X = re.compile(r"(\bX = [^.]*)\. (?:The maximum value of X is|X cannot be (?:more|greater) than) (\d+)")
_SENTENCE = re.compile(r'(?:«[^»]*»|"[^"]*"|\bMr\.|[^.;])+')
_FIXED_NAMES = re.compile(
    r"clone status|rogue ninja|special jonin|ninja (?:toad|dog|cat|academy student)|tailed beast(?: form)?|state \d",
    re.IGNORECASE,
)
_CAPITALISED = r"(?:[A-Z][\w-]*(?:'o)?|\d(?:st|nd|rd|th))"
_TOKEN = re.compile(
    rf"""«[^»]*»|"[^"]*"|\[[^]]*\]|(?i:{PRICE})|[+-]?(?:\d+|[XY])/[+-]?(?:\d+|[XY])|[+-](?:\d+|[XY])\b"""
    rf"""|{_CAPITALISED}(?: (?:of the )?{_CAPITALISED})*(?: \((?!(?i:{_ICON})[|)])[A-Z0-9][\w ]*\))?|and/or|[\w-]+|[,:=+&]"""
)
_REWORDINGS = [
    (re.compile(pattern, re.IGNORECASE), words)
    for pattern, words in (
        (r"\(s\)|\((?:it|them)\)|/them\b|'s\b|(?<=s)'", ""),
        (r"\b(?:can ?not|can't|may not)\b", "cannot"),
        (r"(?<=\w)n't\b", " not"),
        (r"\bstand[- ]by\b", "standby"),
        (r"\b(non|in|face)-", r"\1 "),
        (r"\ban other\b", "another"),
        (r"^(.*)\b(?:every|each) Ninja that got (heads|tails)\b", r"if \2, \1the target"),
        (r"\bany (cards|ninjas) (?=\w+ed\b)", r"all \1 "),
        (r"\bninja blade\b|\(if (?:any|possible)\)|,? if (?:there (?:is|are)|they have|you have) any(?=,|$)", ""),
        (r",(?= (?:and|or|then|where|plus|minus|face|in any)\b)", ""),
        (r'"((?:an |printed )*entrance cost[^"]*|mental power[^"]*|target: user)"', r"\1"),
    )
]
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_BASE_FORMS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS, 1)},
    "an": "a",
    "are": "is",
    "were": "was",
    "has": "have",
    "had": "have",
    "may": "can",
    "copies": "copy",
    "giving": "give",
    "discarding": "discard",
    "moving": "move",
    "removing": "remove",
    "applies": "apply",
    "abilities": "effect",
    "ability": "effect",
    "&": "and",
}


def cleaned(text: str) -> str:
    """Return text with plain punctuation, without reminders, and with the text that it gives marked off."""
    text = " ".join(_without_reminders(text.translate(_PLAIN)).split())
    text = _CAP_ON_X.sub(r"\1, to a maximum of \2", text)
    return _GIVEN_TEXT.sub(lambda match: f"{match[1]} «{(match[2] or match[3]).strip()}».", text).replace(" .", ".")


def _without_reminders(text: str) -> str:
    kept: list[str] = []
    opened: list[int] = []
    for letter in text:
        if letter == "(":
            opened.append(len(kept))
        kept.append(letter)
        if letter == ")" and opened:
            start = opened.pop()
            inside = "".join(kept[start + 1 : -1])
            if inside.count(" ") >= 4 and not re.match(
                "symboliz|exclud|includ|except|other than|up to|max", inside, re.I
            ):
                del kept[start:]
    return "".join(kept)


def sentences(text: str) -> list[str]:
    return [sentence for found in _SENTENCE.findall(text) if (sentence := found.strip(" ,"))]


def tokenize(sentence: str, known: Container[str]) -> list[str]:
    given = re.findall("«[^»]*»", sentence)
    sentence = re.sub("«[^»]*»", "«»", sentence)
    for pattern, words in _REWORDINGS:
        sentence = pattern.sub(words, sentence)
    parts = re.split(r'("[^"]*"|\[[^]]*\]|\([A-Z][\w ]*\))', sentence)
    parts[::2] = [_FIXED_NAMES.sub(r'"\g<0>"', part) for part in parts[::2]]
    tokens: list[str] = []
    for match in _TOKEN.finditer("".join(parts)):
        token = match[0]
        if token[0] == "«":
            tokens.append(given.pop(0)[:-1])
        elif token[0] in '"[':
            tokens.append(token[0] + canonical(token[1:-1]))
        elif re.match(_CAPITALISED, token) and "/" not in token:
            tokens += _words_and_name(
                token, known, alone=not re.match(r' (?!or|and|is|are)["\w]', match.string[match.end() :])
            )
        else:
            tokens.append(_base_form(token.lower().replace(" ", ""), known))
    return tokens


def _base_form(word: str, known: Container[str]) -> str:
    if word in _BASE_FORMS or word in known:
        return _BASE_FORMS.get(word, word)
    return next((stem for stem in (word.removesuffix("s"), word.removesuffix("es")) if stem in known), word)


def _words_and_name(run: str, known: Container[str], alone: bool) -> list[str]:
    """Split capitalised words into the game's own and a name, which late sets print without quotes."""
    words = re.findall(r"\([^)]*\)|\S+", run)
    forms = [_base_form(word.lower(), known) for word in words]
    strange = [n for n, form in enumerate(forms) if form not in known and not form.isdecimal()]
    strange += [n for n in range(1, len(words)) if words[n] == "Tails"]
    if words[-1] == "A" and alone:
        strange.append(len(words) - 1)
    # A lone participle or adverb is a term of the game that the grammar lacks, and must not pass for a name.
    if not strange or (len(strange) == 1 and re.search("...(ed|ing|ly)$", forms[strange[0]]) and len(words) < 3):
        return forms
    first, last = min(strange), max(strange)
    if first and (forms[first - 1] == "the" or words[first] == "Tails" or words[first][0] == "("):
        first -= 1
    return [*forms[:first], '"' + canonical(" ".join(words[first : last + 1])), *forms[last + 1 :]]

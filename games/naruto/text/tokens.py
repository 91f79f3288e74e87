"""From printed text to sentences and tokens.

Tokens are lower-case base forms, with no possessives. A name, quoted or bare, is one token that begins with `"`;
an effect's title begins with `[`; text that one card gives another begins with `«`.
"""

import re
from collections.abc import Container

from ..language.vocabulary import SYMBOLS, canonical
from .tidying import tidied

_PLAIN = str.maketrans("’‘“”–—−×}①②③④⑤⑥⑦⑧⑨", "''\"\"---x)123456789", "«»") | {ord("{"): " ("}
_ICON = rf"(?:{'|'.join(SYMBOLS)}|\d{{1,3}}|x|\*)"
PRICE = rf"\(\s*{_ICON}(?:\s*\|\s*{_ICON})*\s*\)"
_GIVEN_TEXT = re.compile(
    r'(following(?: additional)?(?: effects?)?(?: text)?(?: during \w+ turn)?):\s*(?:"(.+)"(?![^"]*")|(\[.+|Valid:.+))'
    r"|((?:gets?|gains?|has|have|and) the following (?:additional )?(?:effects?(?: texts?)?|texts?)(?: during \w+ "
    r"turn)?):\s*([^\"\s].+)"
)
_NEW_EFFECT = re.compile(r'([Cc]hange the effect(?: text)? of [^:.]{1,60} to the following)(?: effect)?: ([^"].*)')
# A remark in brackets is a reminder only if it explains a keyword or restates a rule. Any other is a sentence.
_KEYWORDS = (
    "ambush|burst|desperation|flashpoint|growth|inherit|mastery|non-unique|platoon|revitalize|senjutsu|squad|surge|"
    "tracked|tracking|crush|sensor"
)
_BRACKETED_REMINDER = re.compile(rf"^\[({_KEYWORDS}): .*\]$", re.IGNORECASE)
_AFTER_KEYWORD = re.compile(rf'(?:^|[.:] |gets? |gains? |is |becomes? )"?({_KEYWORDS})[ ".:]*$', re.IGNORECASE)
_EXPLANATIONS = {
    "ambush": "chakra area",
    "burst": "top card",
    "crush": "victory",
    "sensor": "infiltrate",
    "desperation": "battle reward",
    "flashpoint": "remove",
    "growth": "same name|growth coin on",
    "inherit": "remove",
    "mastery": "symbol",
    "non-unique": "name|copies|cop(?:y|ies)|more than (?:1|one)|any number",
    "platoon": "name",
    "revitalize": "bottom",
    "senjutsu": "symbol|any chakra",
    "squad": "name|remove",
    "surge": "same name",
    "tracked": "name",
    "tracking": "name",
}
_REMINDER = re.compile(
    rf"^(?:{_KEYWORDS}):|\[X\]|considered to have (?:0|no) Entrance"
    r"|^Jutsu\w* (?:cards )?are considered to be 0$|count(?:s|ed)? as ['\"]?1"
    r"|^Even if .* X cannot be|as many copies of this card"
    r"|^(?:For example|Example|Ex|e\.g|i\.e)\b|^If the target's Jutsu cost is .*, you must discard a total of"
    r"|^choose (?:its |any )?target'?s before applying"
    r"|^Skip the rest of|^Valid: During the exchange of Jutsu, you can discard 1 Ninja card .* same name"
    r"|^(?:the )?Requirements (?:of the Jutsu )?must (?:still )?be met\.?$"
    r"|^0 is (?:considered )?(?:to be )?(?:an )?even(?: number)?\.?$"
    r"|^Symbol\S* are found|^When you play this Mission, it remains in play\.?$",
    re.IGNORECASE,
)
# A deployment meets the Entrance cost anyway. An effect that puts a card in play has to be told.
_ENTRANCE_MET = re.compile(r"(?:the )?Entrance cost (?:must|needs to|has to) (?:still )?be met\.?", re.IGNORECASE)
_PUTS_IN_PLAY = re.compile(r"(?<!be )\b(?:put|place|move)\b[^.]*\b(?:play|Village|Team)\b[^.]*[. ]*$", re.IGNORECASE)
_QUOTED_REQUIREMENT = re.compile(r""""Requirements?: ?["']?([^"']*)'?(?: Combat Attribute)?"(?: Combat Attribute)?"?""")
_CAP_ON_X = re.compile(r"(\bX = [^.]*)\. (?:The maximum value of X is|X cannot be (?:more|greater) than) (\d+)")
_SENTENCE = re.compile(r'(?:«[^»]*»|"[^"]*"|\bMr\.|[^.;])+')
_FIXED_NAMES = re.compile(
    r"clone status|rogue ninja|special jonin|ninja (?:toad|dog|cat|academy student)|tailed beast(?: form)?|state \d",
    re.IGNORECASE,
)
_CAPITALISED = r"(?:[A-Z][\w-]*(?:'o)?|\d(?:st|nd|rd|th))"
_TOKEN = re.compile(
    rf"""«[^»]*»|"[^"]*"|\[[^]]*\]|(?i:{PRICE})|[+-]?(?:\d+|[XY])/[+-]?(?:\d+|[XY])|[+-](?:\d+|[XY])\b"""
    rf"""|{_CAPITALISED}(?: (?:of the )?{_CAPITALISED})*(?: \((?!(?i:{_ICON})[|)])[A-Z0-9]\w*(?: \w+){{0,3}}\))?"""
    r"|and/or|[\w-]+|[,:=+&%<>*#@~^$]"
)
_REWORDINGS = [
    (re.compile(pattern, re.IGNORECASE), words)
    for pattern, words in (
        (
            r"\bit's\b(?! (?:owner|original|name|printed|requirements|symbol|jutsu|hand|"
            r"effect|controller|team|power|combat|support|entrance|cost))",
            "it is",
        ),
        (r"\bit's\b", "its"),
        (r'\bthe target\'s ((?:"[^"]*" )?Jutsu(?: cards?|s))\b', r"\1 used by the target"),
        # Of the opponent's several Head Ninjas, the one in this battle is meant.
        (
            r"(\bdamage to |\b(?:injure|discard|return|move) |, )(?:your|the) opponent's head ninja"
            r"(?=$|,| (?:and|to|at|during|instead|gets|receives|cannot|becomes)\b)",
            r"\1the opposing Head Ninja",
        ),
        # Of several that tie, one is chosen.
        (
            r"(?<!\d of )\b(?:the|(your opponent's|your|their)) ((?:in-play |\w+ed |opposing |\"[^\"]*\" "
            r")*(?:ninja|card|client)(?: card)? "
            r"(?:(?:in|from|you|they|your|battling|opposing) (?:(?!with |to |and )[\w']+ ){1,4})?with the "
            r"(?:highest|lowest))",
            r"1 \1 \2",
        ),
        (r"\(s\)|\((?:it|them)\)|/(?:them|it)\b|'s\b|(?<=s)'", ""),
        (r"\b(?:can ?not|can't|may not)\b", "cannot"),
        (r"(?<=\w)n't\b", " not"),
        (r"\bstand[- ]by\b", "standby"),
        (r"\b(non|in|face)-", r"\1 "),
        (r"\ban other\b", "another"),
        (r"\bmay only\b", "can only"),
        (r"\byour (?=controls?\W*$)", "you "),
        (r"\byour (top|bottom) of\b", r"the \1 of"),
        (r"^(.*)\b(?:every|each) (?:Ninja|target) that got (heads|tails)\b", r"if \2, \1the target"),
        (r"^(?:any|each) (.*?ninja) that (receives damage.*?) (receives \d additional)", r"when a \1 \2, it \3"),
        (r"\b(the (?:top|bottom|effects?)) (?=your\b|its\b|their\b)", r"\1 of "),
        (r"\(including the ninjas with negated effect texts?\)", "or negated effect text"),
        (r"\bmove (up|down|forward|back) ((?:your|their)(?: opponent)? turn marker)", r"move \2 \1"),
        (r"\bcan be growthed\b", "can be put in play by Growth"),
        (r"\bthat included\b", "with"),
        (r"\b(can only be (?:included|organized) in(?:to)? a team with) only\b", r"\1"),
        (
            r"^((?:any|every|each|all) (?!.*\byour?\b.*\bby\b)[^,]*\bby (?:the effects? of )?)the "
            r"(?:opponent|other player)",
            r"\1their opponent",
        ),
        (r"\b((?:each player|that player|the blocker|the attacker) [^.]*?)\bthe opponent\b", r"\1their opponent"),
        (r"(\ba player [^,.]*\bby (?:the effects? of )?)the opponent\b", r"\1their opponent"),
        (r"\bneither player can\b", "players cannot"),
        (r"\bcan neither (.*) nor\b", r"cannot \1 or"),
        (r"\bhis or her\b|\bhis/her\b", "their"),
        (r"\bcurrent (?:status )?(?!turn)|\b(?:successfully|already)\b(?! (?:played|have a))", ""),
        (r"\b(?:is cannot)\b", "cannot"),
        (r"\b(healthy|injured) status (?=ninja|\")", r"\1 "),
        (r"\bchakra are\b(?= (?:to|in|and|or)\b)", "Chakra area"),
        (r"\bany (cards|ninjas) (?=\w+ed\b)", r"all \1 "),
        (
            r"\b(moves?|discards?|return|remove|place|put|negate) any (?!number|amount|of |\d|one )"
            r'(?=(?:"[^"]*" |(?!card |ninja (?!cards)|jutsu (?!cards))[\w-]+ ){0,4}'
            r"(?:card|ninja|jutsu|mission|client)s\b)",
            r"\1 all ",
        ),
        (r'\bfor any (?=(?:"[^"]*" )?(?:\w+ )?card\b(?!\(|.*\bthem\b))', "for 1 "),
        (r"^((?:In that case, )?during your opponent next turn, (?:if|when)) they\b", r"\1 your opponent"),
        (r"\beverytime\b", "every time"),
        (r"\(heads or tails\)", ""),
        (r"\bcopy of each\b", "of each"),
        (r"\bhandsize\b", "hand size"),
        (r"\b(becomes?) a user\b", r"\1 the user"),
        (r"\b(\d)(?=ninja|card|chakra)", r"\1 "),
        (r"\bfor every\b", "for each"),
        (r"\(healthy (?:and|or|&) injured\)", ""),
        (r'\b(put in play|search for) (?="[^"]*" (?:ninja|jutsu|mission|client) card\b)', r"\1 1 "),
        (r"\b(every|each) one of\b", r"\1 of"),
        (r"\ba total of (?=[\dx])|\bcop(?:y|ies) of (?=\")|(?<=them)\(it\)", ""),
        (r"\btake(s?)(?= (?:any |\d )?damage| is | by )", r"receive\1"),
        (r"\b(odd|even) number (?=entrance|hand cost)", r"\1 "),
        (r"(team power and [+-]\d) (?=mental power)", r"\1 team "),
        (r"(?<=of the )eoj\b", "Exchange of Jutsu"),
        (r"\boponent", "opponent"),
        (r"\b(be|is|are) send\b", r"\1 sent"),
        (r"\b(the|to|of|your) \1\b", r"\1"),
        (r"\bturn maker\b", "Turn Marker"),
        (r"\byour control\b(?<!under your control)", "you control"),
        (r"\bany amount of\b", "any number of"),
        (r"\((?:is|are)\)", ""),
        (r"(?<=symbols),(?= battling)|(?<=symbol),(?= battling)", ""),
        (r"\bis/are\b", "are"),
        (r"\bremoved[- ]from[- ](?:the )?game (?:area|zone|pile)\b", "removed area"),
        (r"\b(from|in) either (?=your\b)", r"\1 "),
        (r"^while (battling|attacking|blocking), ((?:every|each|all|the target)\b.*)", r"\2 while it is \1"),
        (r"^(while|if) (injured|healthy|battling|opposed|unopposed|attacking|blocking),", r"\1 this Ninja is \2,"),
        (r"(damage|discarded|injured) during the showdown (?:of )?this turn,", r"\1 due to the showdown this turn,"),
        (r"\b(\d(?:st|nd|rd|th)) (Battle Reward|Jutsu|Mission|Ninja)\b", r'"\1" \2'),
        (r"\bround(?:ing)? (up|down)\b", r"rounded \1"),
        (r"\byou (?=turn marker|deck|chakra area|discard pile|opponent|village|battle rewards?\b)", "your "),
        (r"\byour (?=(?:got|get|have|can|may)\b)", "you "),
        (r"\bninja blade\b|\(if (?:any|possible)\)|,? if (?:(?:there (?:is|are)|they have|you have) )?any(?=,|$)", ""),
        (r",(?= (?:and|or|then|where|plus|minus|face|in any|in play|in your|from|with|if possible)\b)", ""),
        (r"(?<=gets )\+ (?=\d)", "+"),
        (r'"([^"]*) (coins?)"', r'"\1" \2'),
    )
]
# Early sets put quotes round descriptions too. Taken for names, those would quietly fit no card.
_NOT_A_NAME = re.compile(
    r"\b(?:entrance cost|hand cost|mental power|or (?:more|less|higher|lower)|(?:combat|support) (?:of|value)"
    r"|(?:head|back|stand-by|injured|healthy) ninja|symbols?|target:|^sacrifice: .*|per "
    r"turn|^requirements?$|^(?:ninja|jutsu|mission|client) cards?$)(?!\w)(?! of the)",
    re.IGNORECASE,
)
# A characteristic is given in quotes. A bare word is a keyword, which must be one that the grammar knows.
_BARE_GAIN = re.compile(r"\b(?:gets?|gains?) [A-Z][a-z]+\b(?! [A-Z])")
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
    "paying": "pay",
    "revealing": "reveal",
    "returning": "return",
    "injuring": "injure",
    "does": "do",
    "sending": "send",
    "deploying": "deploy",
    "towards": "toward",
    "applies": "apply",
    "abilities": "effect",
    "ability": "effect",
    "&": "and",
}


def cleaned(text: str) -> str:
    """Return text with plain punctuation, without reminders, and with the text that it gives marked off."""
    text = " ".join(_without_reminders(text.translate(_PLAIN)).split())
    text = _BRACKETED_REMINDER.sub(r"\1", text)
    text = _QUOTED_REQUIREMENT.sub(r'Requirements: "\1"', text)
    text = _CAP_ON_X.sub(r"\1, to a maximum of \2", text)
    text = re.sub(r'(following): "?(\[Power:.*\])"?\.?$', r"\1 «\2».", text)
    text = _NEW_EFFECT.sub(r"\1 «\2».", text)
    text = _GIVEN_TEXT.sub(
        lambda match: f"{match[1] or match[4]} «{(match[2] or match[3] or match[5]).strip()}».", text
    )
    text = re.sub(r'«[^»]*»|"([^"«]*)"', _punctuation_outside, text)
    return tidied(text)


def _punctuation_outside(quoted: re.Match[str]) -> str:
    name = quoted[1] or ""
    return f'"{name[:-1]}"{name[-1]}' if name.endswith((",", ".")) else quoted[0]


def _without_reminders(text: str) -> str:
    kept: list[str] = []
    opened: list[int] = []
    for at, letter in enumerate(text):
        if letter == "(":
            opened.append(len(kept))
        kept.append(letter)
        if letter != ")" or not opened:
            continue
        start = opened.pop()
        before, inside = "".join(kept[:start]), "".join(kept[start + 1 : -1])
        if inside.count(" ") < 4 or re.match("symboliz|exclud|includ|except|other than|up to|max", inside, re.I):
            continue
        keyword = _AFTER_KEYWORD.search(before[-30:])
        restates = _REMINDER.search(inside) or (_ENTRANCE_MET.fullmatch(inside) and not _PUTS_IN_PLAY.search(before))
        if restates or (keyword and re.search(_EXPLANATIONS[keyword[1].lower()], inside.lower())):
            del kept[start:]
        elif not opened and (before.rstrip()[-1:] in ("", ".") or text[at + 1 : at + 3].strip()[:1] in ("", ".")):
            kept[:] = f"{before.rstrip('. ')}. {inside.rstrip('. ')}.".lstrip(". ")
    return "".join(kept)


def sentences(text: str) -> list[str]:
    return [sentence for found in _SENTENCE.findall(text) if (sentence := found.strip(" ,"))]


def tokenize(sentence: str, known: Container[str]) -> list[str]:
    given = re.findall("«[^»]*»", sentence)
    sentence = re.sub("«[^»]*»", "«»", sentence)
    sentence = re.sub(r'"([^"]*)"', lambda quoted: quoted[1] if _NOT_A_NAME.search(quoted[1]) else quoted[0], sentence)
    for pattern, words in _REWORDINGS:
        sentence = pattern.sub(words, sentence)
    sentence = _BARE_GAIN.sub(lambda found: found[0].lower(), sentence)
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
            tokens.append(_base_form(token.lower().replace(" ", ""), known, misprints=True))
    return tokens


def _base_form(word: str, known: Container[str], misprints: bool = False) -> str:
    """With `misprints`, two letters inside the word may have changed places."""
    if word in _BASE_FORMS or word in known:
        return _BASE_FORMS.get(word, word)
    stems = [word.removesuffix("s"), word.removesuffix("es")]
    if len(word) > 4 and word.isalpha() and misprints:
        stems += [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 2)]
    return next((stem for stem in stems if stem in known), word)


def _words_and_name(run: str, known: Container[str], alone: bool) -> list[str]:
    """Split capitalised words into the game's own and a name, which late sets print without quotes."""
    words = re.findall(r"\([^)]*\)|\S+", run)
    if words[-1][0] == "(" and all(_base_form(word.lower(), known) in known for word in words[:-1]):
        words[-1:] = words[-1][1:-1].split()  # a remark on one of the game's own nouns is no part of a name
    forms = [_base_form(word.lower(), known, misprints=True) for word in words]
    strange = [n for n, form in enumerate(forms) if form not in known and not form.isdecimal()]
    strange += [n for n in range(1, len(words)) if words[n] == "Tails"]
    if words[-1] == "A" and alone:
        strange.append(len(words) - 1)
    # A lone participle or adverb is a term of the game that the grammar lacks, and must not pass for a name.
    if not strange or (len(strange) == 1 and re.search("...(ed|ing|ly)$", forms[strange[0]]) and len(words) < 3):
        return forms
    first, last = min(strange), max(strange)
    first -= bool(first) and bool(re.fullmatch(r"first|second|third|fourth|fifth|\d(?:st|nd|rd|th)", forms[first - 1]))
    if first and (forms[first - 1] == "the" or words[first] == "Tails" or words[first][0] == "("):
        first -= 1
    return [*forms[:first], '"' + canonical(" ".join(words[first : last + 1])), *forms[last + 1 :]]

"""Turn printed text into the lower-case tokens that the grammar reads."""

import re
from collections.abc import Iterable

from .old_wordings import modern
from .vocabulary import CARD_TYPES, SUBTYPES

QUOTED = "quote:"  # begins the one token that holds a quoted ability, as printed
NAMED = "name:"  # begins the one token that holds the card name after "named"

_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "—", "\r": "", "\xa0": " "})
_REMINDER = re.compile(r" ?\([^()]*\)")
_TYPED_DASH = re.compile(r" -{1,3}(?= |$)|-{2,3}", re.MULTILINE)
_QUOTE = re.compile(r'"([^"\n]*)"')
_INNER_QUOTE = re.compile(r" '([A-Z{~].*\.)'(?= |$)")  # in text that was itself quoted
_TOKEN = re.compile(
    r"\{[^{}\s]*\}|[‹«][\w-]+[›»]s?|[+-]?[\dx*]+/[+-]?[\dx*]+|[+-](?:\d+|x\b)|\d{1,3}(?:,\d{3})+|'s\b"
    r"|(?:it|that|there|he|she|who|urza)'s\b|\w+(?:(?:[-/]|'(?!s\b))\w+)*|[^\s\[\]]"
)
_SELF = re.compile(
    r"\bthis (?:creature|spell|artifact|land|enchantment|card|aura|token|equipment|vehicle|permanent|saga|siege|class"
    r"|spacecraft|case|room|planeswalker|battle|mount|fortification|emblem)\b|\bcardname\b"
)
_NON = re.compile(r"\bnon-?(?!e\b)(?=\w)")
# Keyword actions that target without saying so.
_HIDDEN_TARGETS = (
    (re.compile(r"\bsupport (\d+|x)\b"), r"put a +1/+1 counter on each of up to \1 other target creatures"),
    (re.compile(r"\b(earthbends? (?:\d+|x))\b(?! onto)"), r"\1 onto target land you control"),
)
_NAME_WORD = r"[A-Z][\w'-]*"
_NAMED = re.compile(rf"(?<=\bnamed )(?:~|{_NAME_WORD}(?:,?(?: (?:of|the|to|from|in|for|on|a))* {_NAME_WORD})*)")
_NEXT_NAMED = re.compile(rf" (and|or) ({_NAME_WORD}(?:(?: of)? {_NAME_WORD})+)")
_LABEL = re.compile(r"([^—•{}:\"\n]{1,60}?) — (?=\S)")
_RULES_LABEL = re.compile(
    r"(?i:.*\bchooses?\b.*|.*\bchoice|exhaust|boast|forecast|power-up|max speed|solved|to solve|companion|visit|∞"
    r"|ward|equip.*|.*cycling|cumulative upkeep|flashback|escape|kicker|buyback|morph|echo|evoke|entwine|escalate"
    r"|madness|partner|splice .*|(?:suspend|awaken|reinforce|impending) \w+)|[IVX, ]+|\d+"
)
_DETERMINERS = frozenset(
    {"a", "an", "another", "other", "target", "each", "all", "non", "enchanted", "attacking", "that", "this"}
)
# What follows a one-word name, such as a keyword's, when it means the card.
_AFTER_A_NAME = re.compile(
    r"'s|,| (?:deals|enters|gets|has|is|can't|costs?|attacks|dies|gains|becomes|and|from|only|on|into|with)\b"
)
_AFTER_A_KEYWORD = re.compile(r"$| [\d{]")
_INSIDE_ANOTHER_NAME = re.compile(rf"\bnamed {_NAME_WORD} (?:{_NAME_WORD} |of |the )*$")
_AFTER_A_FIRST_NAME = re.compile(rf"\b[Pp]artner with [^.]*$|\b[a-z]+ {_NAME_WORD} $")
_BEFORE_A_TOKENS_NAME = re.compile(rf"\b[Cc]reates? (?:{_NAME_WORD} )*$")
_AFTER_A_TOKENS_NAME = re.compile(rf"(?:'s)?(?:,? {_NAME_WORD})*, a legendary ")
_RULES_WORDS = SUBTYPES.union(
    CARD_TYPES,
    ("exile", "sacrifice", "regenerate", "flash", "fear", "lifelink", "vigilance", "return", "overload", "counter"),
    ("suspend", "recover", "conspire", "explore", "persist", "provoke", "scavenge", "dredge", "escape", "endure"),
    ("discover", "flashback", "unearth", "blitz", "mill", "rampage", "rebound", "ward", "choose", "remove", "the"),
)


def new_subtype(word: str, of_creatures: bool) -> str:
    """Mark a subtype that only a custom set has. An "s" after the mark makes it plural."""
    return f"‹{word}›" if of_creatures else f"«{word}»"


def marked_subtype(token: str) -> str | None:
    return token.removesuffix("s")[1:-1] or None if token.startswith(("‹", "«")) else None


def plain(text: str) -> str:
    """Return text without reminders, and with one kind each of dash, minus and quotation mark."""
    return _TYPED_DASH.sub(" —", _REMINDER.sub("", text.translate(_PLAIN_MARKS))).strip()


def without_label(line: str) -> str:
    """Drop a leading ability word or flavour word, which has no rules meaning."""
    label = _LABEL.match(line)
    return line[label.end() :] if label and not _RULES_LABEL.fullmatch(label[1]) else line


def own_names(name: str, legendary: bool) -> tuple[str, ...]:
    """Return what a card's text may call it, longest first: a legend also goes by the start of its name."""
    name = name.translate(_PLAIN_MARKS)
    names = [name]
    if legendary or ", " in name:
        words = name.split(",")[0].split()
        names += [" ".join(words[:size]) for size in range(len(words), 0, -1)] + words[1:][-1:]
    return tuple(each for each in dict.fromkeys(names) if each == name or each.split()[-1][0].isupper())


def tokenize(text: str, names: Iterable[str] = ()) -> tuple[str, ...]:
    """Return the tokens of one line or sentence. Each of `names`, and "this creature" and its kin, becomes `~`."""
    names = tuple(names)
    text = without_label(plain(text))
    parts = _QUOTE.split(text if '"' in text else _INNER_QUOTE.sub(r' "\1"', text))
    tokens: list[str] = []
    for number, part in enumerate(parts):
        if number % 2 == 0:
            tokens += _unquoted(part, names)
            continue
        tokens.append(QUOTED + part.rstrip(","))
        following = parts[number + 1].lstrip()
        if part.endswith(",") or (part.endswith(".") and (following[:1].isupper() or parts[number + 1 :] == [""])):
            tokens.append(part[-1])
    return tuple(tokens)


def _unquoted(text: str, names: tuple[str, ...]) -> list[str]:
    for name in names:
        if name and name in text:
            text = _with_tilde(text, name, whole=name == names[0])
    tokens: list[str] = []
    done = 0
    for named in _NAMED.finditer(text) if "named " in text else ():
        tokens += _words(text[done : named.start()])
        tokens.append(NAMED + (names[0] if named[0] == "~" and names else named[0]))
        done = named.end()
        if (second := _NEXT_NAMED.match(text, done)) and not text.startswith(" token", second.end()):
            tokens += (second[1], NAMED + second[2])
            done = second.end()
    return tokens + _words(text[done:])


def _words(text: str) -> list[str]:
    text = modern(_NON.sub("non ", _SELF.sub("~", text.lower())))
    for shorthand, in_full in _HIDDEN_TARGETS:
        text = shorthand.sub(in_full, text)
    return _TOKEN.findall(text)


def with_tildes(text: str, names: Iterable[str]) -> str:
    """Return text that means its own object whatever that comes to be called."""
    for number, name in enumerate(names):
        if name and name in text:
            text = _with_tilde(text, name, whole=not number).replace("named ~", f"named {name}")
    return text


def _with_tilde(text: str, name: str, whole: bool) -> str:
    pieces = text.split(name)
    result = pieces[0]
    for after in pieces[1:]:
        result += ("~" if _means_the_card(result, name, after, whole) else name) + after
    return result


def _means_the_card(before: str, name: str, after: str, whole: bool) -> bool:
    if before[-1:].isalnum() or before.endswith("-") or after[:1].isalnum() or after.startswith("-"):
        return False
    if _BEFORE_A_TOKENS_NAME.search(before[-60:]) and _AFTER_A_TOKENS_NAME.match(after):
        return False
    previous = before.rsplit(None, 1)[-1].lower() if before.strip() else ""
    if previous == "named":
        return whole
    if _INSIDE_ANOTHER_NAME.search(before[-100:]) or (not before and _AFTER_A_KEYWORD.match(after)):
        return False
    if not whole and _AFTER_A_FIRST_NAME.search(before[-60:]):
        return False
    if not whole and re.match(r",? (?:of |the )*[A-Z]", after) and not after.startswith(","):
        return False
    if name.lower() not in _RULES_WORDS:
        return True
    is_subtype = name.lower() in SUBTYPES
    if is_subtype and (previous in _DETERMINERS or re.match(r" (?:planeswalker|creature|card|spell|token)", after)):
        return False
    return is_subtype or (bool(_AFTER_A_NAME.match(after)) and (bool(previous) or not after.startswith(",")))

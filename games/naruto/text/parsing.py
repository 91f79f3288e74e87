"""Parse one phrase with the whole grammar."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from ....model.filters import Filter, all_of, any_of
from ..language.vocabulary import ATTRIBUTES
from .phrases import grammar
from .phrases.paraphrases import paraphrases
from .phrases.repairs import repaired
from .phrases.tenses import looking_ahead
from .tokens import tokenize

LONGEST_PHRASE = 120
_SPARE = frozenset((",", "the", "of", "also", "then", "both", "still", "out"))
# Each of these has a parse, but a wrong one.
_MISLEADING = re.compile(
    r"(?<!only )\b(?:a|an|\d|one) (?:(?!for |and )[^,.])*Ninjas? (?:in|from|of) (?:each|every|both) [^,.]*Teams?\b"
    r"|\bwith no (?:Combat Attributes?|Symbols?|[Cc]haracteristics?) (?:other than|except|besides)"
    r'|\bis (?:Battling against|opposed by|opposing) "[^"]+" and "'
    r'|(?<!both )"[^"]+" and "[^"]+" are (?:sent|put|discarded|deployed)\b'
    r"|^The user cannot be the target$"
    r"|(?:^|, )[Yy]our (?:opponent's )?Team (?:gets|receives|cannot)\b|\bin your (?:opponent's )?Team(?:$| get| "
    r"rec| can)"
    r"|\bsends? out 1 or more Teams (?:that|with)\b"
    r"|^After [^,]* (?:[Bb]attles|[Aa]ttacks|[Bb]locks)\b"
    r"|\bha(?:ve|s) (?:not )?won (?:a|any) Battle Rewards?(?![^,.]*\bturn)"
)
_MOST_RETRIES = 10
_REPAIRED = ("sentence", "trigger", "target_line", "costs")
_OPEN_ENDS = ("more", "less", "higher", "lower", "greater", "fewer", "above", "below", "equal")


@lru_cache(maxsize=2048)
def parse(symbol: str, text: str) -> Any:
    """Return the best reading of some cleaned text as a symbol, or None."""
    tokens = tokenize(text, grammar.words)
    if not 0 < len(tokens) <= LONGEST_PHRASE or _MISLEADING.search(text):
        return None
    found = next((found for each in _wordings(tokens) if (found := grammar.parse(symbol, each)) is not None), None)
    if found is not None or symbol not in _REPAIRED:
        return found
    tokens = list(map(_corrected, tokens))
    # No repair gets rid of a strange word, unless that is a verb in the past tense.
    hopeful = any(
        _is_known([word for word in each if not word.endswith("ed")]) for each in (tokens, *paraphrases(tokens))
    )
    return repaired(symbol, tokens) if hopeful else None


def _wordings(tokens: list[str]) -> Iterator[list[str]]:
    """Yield the tokens as printed, and then what else the printer may have meant by them."""
    yield from looking_ahead(tokens, plainly=True)  # as printed, it would be taken for a fact about the present
    yield from _spellings(tokens)
    if (corrected := list(map(_corrected, tokens))) != tokens:
        yield corrected
    others = [other for other in paraphrases(corrected) if _is_known(other)]
    yield from others
    for other in others[-1:]:
        yield from islice(_spellings(other), 1, None)


def _corrected(token: str) -> str:
    """Return the one word of the game that a token is, but for a letter too many, too few or out of place."""
    word = token.removeprefix('"')
    if len(word) < 5 or not word.isalpha() or token in grammar.words or word in ATTRIBUTES:
        return token
    for stem in (word, word.removesuffix("s")):
        shorter = _with_a_letter_less(stem)
        near = [one for one in grammar.words if len(one) > 4 and _is_near(one, stem, shorter)]
        if len(near) == 1:
            return near[0]
    return token


def _is_near(word: str, printed: str, shorter: frozenset[str]) -> bool:
    others = _with_a_letter_less(word)
    return word in shorter or printed in others or (not shorter.isdisjoint(others) and sorted(word) == sorted(printed))


@lru_cache(maxsize=2048)
def _with_a_letter_less(word: str) -> frozenset[str]:
    return frozenset(word[:at] + word[at + 1 :] for at in range(1, len(word) - 1))


def _is_known(tokens: list[str]) -> bool:
    return all(token in grammar.words or not token[0].isalpha() or "/" in token for token in tokens)


def _spellings(tokens: list[str]) -> Iterator[list[str]]:
    """Yield the tokens as printed, then without a comma or a word that printers put in or leave out at will."""
    yield tokens
    if _is_known(tokens):
        spare = [at for at, token in enumerate(tokens) if token in _SPARE and not _is_needed(tokens, at)]
        yield from ([*tokens[:at], *tokens[at + 1 :]] for at in spare[:_MOST_RETRIES])
        if tokens.count(",") > 1 and not any(_is_needed(tokens, at) for at, token in enumerate(tokens) if token == ","):
            yield [token for token in tokens if token != ","]


def _is_needed(tokens: list[str], at: int) -> bool:
    """Without its "both", "both A and B" could be read as either, and "both Ninjas" as all."""
    if tokens[at] == "," and tokens[at - 1] in ("battling", "opposing", "blocking", "attacking"):
        return True  # what follows would be taken for whom
    return tokens[at] == "both" and "".join(tokens[at + 1 : at + 2]).startswith(('"', "ninja", "card", "team"))


def parse_requirements(text: str) -> Filter | None:
    """Read alternatives, parted by "or" or commas, each of which is one or more requirements joined by "+"."""
    tokens = tokenize(text, grammar.words)[: LONGEST_PHRASE + 1]
    alternatives: list[list[list[str]]] = [[[]]]
    for at, (token, following) in enumerate(zip(tokens, [*tokens[1:], ""], strict=False)):
        if token in ("or", ",") and following not in _OPEN_ENDS and not _shares_a_noun(tokens, at):
            alternatives.append([[]])
        elif token == "+":
            alternatives[-1].append([])
        else:
            alternatives[-1][-1].append(token)
    read = [[grammar.parse("requirement", part) for part in parts] for parts in alternatives]
    if len(tokens) > LONGEST_PHRASE or any(None in parts for parts in read):
        return None
    return any_of(*(all_of(*parts) for parts in read))


def _shares_a_noun(tokens: list[str], at: int) -> bool:
    """The "or" in `"Taijutsu" or "Weapon" Combat Attribute` is inside one requirement."""
    return at > 0 and tokens[at - 1][1:] in ATTRIBUTES and tokens[at + 2 : at + 4] == ["combat", "attribute"]

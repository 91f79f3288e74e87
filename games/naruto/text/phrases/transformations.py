"""Changes to the shape of a sentence that keep its meaning. Where a phrase ends is left for the grammar to tell."""

import re
from collections.abc import Iterator

from .paraphrases import joined, parted

_RELATIVE = re.compile(
    r"((?: (?:additionally|in addition|in that case|then|during this turn|while [^,]*) ,)*) (?:each|any|every|all|a) "
    r"((?:\S+ ){0,6}?)(?:that|which|who) (?=(?:is \w+ed|is put|is sent|receive|win|attack|block|use|become|leave) )"
)
_MAIN_VERB = re.compile(r"(?<! and| or )(?= (?:is (?:\w+ed|put|sent)|receive|become) )")
_SAME_NUMBER = re.compile(r" (?:the same|a equal|that same) (?:number|amount) of ((?:\S+ ){1,9}?)(?:as|that) (?=\S)")
_EQUAL = re.compile(
    r" (?:a (?:number|amount) of )?((?:\S+ ){0,2}?(?:card|coin|damage|chakra|ninja|battle reward) (?:\S+ )*?)equal to "
)
_ENDS_AN_AMOUNT = re.compile(r"(?= (?:and|then|,|to|from|on|during|this turn|instead) | $)")
_TAKES_A_NUMBER = re.compile(r"\b(?:draw|discard|move|place|put|remove|give|win|receive|reveal|return|heal|select|at)$")


def transformed(tokens: list[str]) -> Iterator[list[str]]:
    text = joined(tokens)
    yield from map(parted, _as_trigger(text))
    yield from map(parted, _with_a_letter(text))


def _as_trigger(text: str) -> Iterator[str]:
    """ "Any Ninja that receives Damage is discarded" is "When a Ninja receives Damage, it is discarded"."""
    if found := _RELATIVE.match(text):
        for verb in _MAIN_VERB.finditer(text, found.end() + 1):
            yield f"{found[1]} when a {found[2]}{text[found.end() : verb.start()]} , it{text[verb.start() :]}"


def _with_a_letter(text: str) -> Iterator[str]:
    """ "Discard cards equal to A" is "Discard Z cards, where Z = A"."""
    for found in (*_SAME_NUMBER.finditer(text), *_EQUAL.finditer(text)):
        if not _TAKES_A_NUMBER.search(text[: found.start()]) or re.search(r"cost|combat|support|power", found[1]):
            continue
        for end in _ENDS_AN_AMOUNT.finditer(text, found.end()):
            amount, rest = text[found.end() : end.start()], text[end.start() :]
            for number in ("", "the number of ", "the number of card "):
                yield f"{text[: found.start()]} z {found[1]}{rest} where z = {number}{amount} "

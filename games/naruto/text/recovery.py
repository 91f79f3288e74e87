"""What can still be told about the declaration from a sentence that was not understood as a whole."""

import re
from collections.abc import Iterator

from ....model.effects import Effect, UnreadEffect
from ....model.filters import Filter
from ...common.parser import Parse
from ..effects.flow import If, May, in_order, steps_of
from ..language.facts import Done
from .binding.placeholders import NewTarget, has
from .grammar import grammar
from .normalize import Sentence
from .parsing import LONGEST_PHRASE, parse
from .tokens import tokenize

QUOTED = re.compile(r'«[^»]*»|"[^"]*"')
_NOUN = r"(?:\w+[ -]){0,2}?(?:ninja|jutsu|mission|client|card|chakra|team|player|opponent)"
# "Target" as a noun or a verb, which declares nothing.
_NO_NEW_TARGET = re.compile(
    r"\b(?:the|that|its|their|those|same|new|original|legal|applicable|which|cannot|can|must) target\b"
    rf"|\b(?:a|an|each|both|any|other|another|additional|different) target\b(?! +{_NOUN})"
    r"|\btarget(?:'s| \(\d\))"
)
VERBS = (
    "attach|change|deal|discard|draw|exchange|flip|gain|give|have|heal|injure|look|make|move|negate|place|put|"
    "reduce|remove|return|reveal|search|select|choose|send|shuffle|switch|take|turn|win|copy|apply"
)
DEED = rf"(?:{VERBS}|pay|show|charge|designate|name|randomly)"
# Other words after "can" may be a standing permission.
OFFERED = re.compile(rf"\b(?:you|they|player|opponent) (?:can|may) {DEED}\b", re.IGNORECASE)
_TERMS = re.compile(
    # A limit on X, on use or on the targets, a cost, or a distribution.
    r"\b(?:only|must)\b.*\bfor x\b|\bx\b.*\b(?:paid|maximum|cannot (?:be|exceed)|must be|has to)"
    r"|(?:maximum|minimum).*\bx\b"
    r"|\bthis effect (?:can|may|cannot|must)(?: only| also)? be (?:used|activated)(?! against| on\b)"
    r"|\b(?:use|activate) this effect|\bcannot be the target$"
    r"|\bper game\b|\badditional cost\b|\btargets?(?: \(\d\))? (?:must be|ha(?:s|ve) to be) (?!sent|block|oppos|organ)"
    r"|\b(?:distribute|divide)\b[^,]*\d|\d.*\b(?:coins|damage|name)\b.*\bany way\b"
)
_INLINE_MODES = re.compile(
    r"(?:then, |additionally, )?(?!.*\b(?:if|when|unless|can|cannot|may|must|at the|in that case"
    r"|opponent \w+s|player)\b)"
    rf".*\bor,? (?:(?:{VERBS}|gets|gains) (?!pile)|[+-])"
)
_BEFORE_A_TARGET = {*VERBS.split("|"), "", ",", ":", "and", "then", "to", "on", "from", "of", "if", "when", "as"}
_AFTER_A_TARGET = re.compile(
    r"$|(?:,|and|then|to|into|on top|back|during|until|instead|get|gain|lose|can|cannot|must|become|is|would|receive|"
    r"discard|draw|reveal|move|shuffle|effect|combat|support|power|name|from (?:its|their|play|the game|game))(?: |$)"
)
_STRAY_QUALITY = re.compile(r"(?:(?!\b(?:ninja|card|jutsu|mission|team|coin)\b).)*\b(?:with|without|whose|which|who)\b")
_FOLLOWS = re.compile(r"(?:in that case|if you do(?: so)?|if so), (.*)", re.IGNORECASE)
_CONDITIONAL = re.compile(
    r"(?:if|while|as long as) (?!.*\b(?:otherwise|if not)\b)(.*?), (?!or\b|and\b)(.*)", re.IGNORECASE
)
_IN_ORDER_TO = re.compile(rf"you (?:can|may) (.*?)(?: in order)? to ((?:{VERBS}) .*)", re.IGNORECASE)
# Any "to" but one that leads to a place, a card or a number
_PURPOSE = re.compile(
    r"(?<!\bup)(?<!\bdue)(?<!\bequal) to (?!(?:the|your|their|its|his|an?|this|that|those|it|them|each|every|all|any"
    r"|target|injured|healthy|another|be)\b)[a-z]"
)
_NO_PRICE = re.compile(r"you (?:can|may) (?:search|look|flip|draw|heal|designate|name)\b", re.IGNORECASE)
# The openings that show a sentence to be an instruction, and so no term of the declaration.
_INSTRUCTION = re.compile(
    r"(?:(?:then|additionally|in addition|also|otherwise|in that case|if|while|when|during|at|after|for each"
    r"|each time)\b[^,]*, )*"
    rf"(?:(?:{VERBS}|randomly|show|designate|name|switch|distribute|count|multiply|double|increase|[xy] =|\d+"
    rf"|name)\b|[xy] ="
    r"|(?:the|that|those|it|its|they|their|your|every|each|all|any|both|target|this ninja|players?|ninjas?"
    r"|effect|you(?! (?:\w+ ){0,2}(?:only|must|cannot)))\b)"
)
_ABOUT_THE_PLAY = re.compile(
    r"\bthis (?:\w+ )?effect\b(?<!to this effect)(?<!by this effect)(?! is applied)|\b(?:only|must)\b.*\b(?:x"
    r"|targets?)\b(?<!the target)|\b(?:value|number) (?:\w+ )?(?:of|for) (?:\w+ )?x\b(?! times)"
)


def _plain(text: str) -> str:
    return QUOTED.sub("name", text.lower())


def _new_targets(text: str, has_target_line: bool) -> int:
    words = re.sub(r"^(?:\w+, )?target\b(?! ninja)" if has_target_line else "^$", "", _plain(text))
    return len(re.findall(r"\btarget\b", _NO_NEW_TARGET.sub("", words)))


def _holds_terms(text: str) -> bool:
    words = _plain(text)
    settled = re.search("according to|based on|opponent (?:choose|select)", words)
    chooses = re.search(r"\b(?:of|from) the (?:\w+ )?followings?\b", words) and not settled
    if not _INSTRUCTION.match(words) and not re.match(r"(?:\w+, )?\w+ the (?:target|user)\b", words):
        return True
    return bool(chooses or _ABOUT_THE_PLAY.search(words) or _TERMS.search(words) or _INLINE_MODES.match(words))


def declared_by(text: str, has_target_line: bool) -> list[Filter] | None:
    """Return the targets that an unread instruction declares, or None if its words leave the declaration in doubt."""
    if _holds_terms(text):
        return None
    wanted = _new_targets(text, has_target_line)
    if not wanted:
        return []
    if re.search(
        r"^(?:expert|combination)\b|"
        r"\bfollowing\b(?![^«:]*«)|\bfor each\b.*\btarget\b|\btarget\b.*\binstead\b.*\btarget\b",
        _plain(text),
    ):
        return None
    found = list(_whole_targets(tokenize(text, grammar.words)[:LONGEST_PHRASE]))
    return found if len(found) == wanted else None


def _whole_targets(tokens: list[str]) -> Iterator[Filter]:
    """Yield the target phrases that no unread word before or after them could narrow."""
    parsed, start = Parse(grammar, tokens), 0
    while start < len(tokens):
        before = tokens[start - 1] if start else ""
        counted = before == "of" and re.fullmatch(r"\d+|x|number|each|all|any", tokens[start - 2])
        opens = before in _BEFORE_A_TARGET and not counted and "target" in tokens[start : start + 4]
        phrases = [one for one in parsed.matches("things", start) if isinstance(one[1], NewTarget)] if opens else []
        end, target = max(phrases, key=lambda phrase: phrase[0], default=(start + 1, None))
        rest = " ".join(tokens[end:])
        if target and _AFTER_A_TARGET.match(rest) and not _STRAY_QUALITY.match(rest):
            yield target
        start = end


def with_head_read(steps: list[Sentence]) -> list[Sentence]:
    """Read the condition and the cost at the head of an ability, even where what follows them is not understood."""
    return [
        (text, _head_parsed(text, not number) if number < 2 and isinstance(effect, UnreadEffect) else effect)
        for number, (text, effect) in enumerate(steps)
    ]


def _head_parsed(text: str, first: bool) -> Effect:
    if not first:
        follows = _FOLLOWS.fullmatch(text)
        return If(Done(), UnreadEffect(follows[1])) if follows else UnreadEffect(text)
    if (found := _CONDITIONAL.fullmatch(text)) and (condition := parse("condition", found[1])):
        return If(condition, parse("sentence", found[2]) or _head_parsed(found[2], first))
    if (found := _IN_ORDER_TO.fullmatch(text)) and (cost := parse("actions", found[1])):
        return in_order(May(cost), If(Done(), UnreadEffect(found[2])))
    return UnreadEffect(text)


def unread_condition(steps: list[Sentence]) -> str:
    """Return the opening sentence, if an ability depends on a condition in it that is not understood."""
    first = steps_of(steps[0][1])[0]
    return first.text if isinstance(first, UnreadEffect) and re.match(r"(?i:if|while|as long as) ", first.text) else ""


def unread_cost(steps: list[Sentence]) -> str:
    """Return the opening sentence, if it is not understood and might be something paid for what follows."""
    first, *rest = (step for _, effect in steps for step in steps_of(effect))
    if (
        not isinstance(first, UnreadEffect)
        or _NO_PRICE.match(first.text)
        or not re.search(r"\b(?:can|may)\b", first.text)
    ):
        return ""
    then = any(text.startswith("Then") for text, _ in steps[1:2]) and re.search("discard|pay|move", first.text)
    follows = _PURPOSE.search(first.text) or then or (rest and has(rest[0], Done))
    return first.text if follows else ""

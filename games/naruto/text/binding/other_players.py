"""Effects of a card in play that its controller's opponent, or either player, may use."""

import re

from msgspec.structs import replace

from ...language.abilities import Activated
from ...language.vocabulary import PLAY_AREAS
from ..chain_effects import read_early_activated
from .antecedents import Scope

_PHASE = r"(?P<phase>Mission Phase|Exchange of Jutsu)"
_WHO = r"(?P<who>your opponent|(?:any|each|either|that|a) player|the (?:Attacker|turn player)|they)"
_WHEN = rf"during (?P<whose>your opponent's|(?:each|either|any|a) player's|their(?: own)?|the) {_PHASE}"
_FORMS = [
    re.compile(rf"(?:however, )?{form}", re.IGNORECASE)
    for form in (
        rf"{_WHEN}, {_WHO} (?:can|may) (?P<first>)(?P<rest>.*)",
        rf"{_WHO} (?:can|may) (?P<first>[^.,]*?) {_WHEN}(?P<rest>.*)",
    )
]
# The text is retold to whoever uses it.
_RETOLD = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"\b(?:[Yy]our opponent's|[Tt]hat player's|their)(?! owner)", "your"),
        (r"\b(?:[Yy]our opponent|[Tt]hat player|[Tt]hey)\b", "you"),
    )
]


def _parts(text: str) -> re.Match[str] | None:
    return next((found for form in _FORMS if (found := form.fullmatch(text))), None)


def is_for_opponent(sentence: str) -> bool:
    return _parts(sentence) is not None


def read_for_opponent(text: str, scope: Scope) -> Activated | None:
    if (found := _parts(text)) is None:
        return None
    who, whose, body = found["who"].lower(), found["whose"].lower(), found["first"] + found["rest"]
    if re.match(r"only|not|play|use|deploy|charge|send|also|have|pay [\w ]*cost", body, re.IGNORECASE):
        return None  # a rule about their plays, and no effect
    opponent = "opponent" in who or (who in ("they", "that player") and "opponent" in whose)
    own_turn = whose != "the" or who.startswith("the ")
    by = "opponent" if opponent else "either"
    # "You" in such text is the card's controller, whom the retold text could not name.
    ambiguous = re.search(r"\byou(?!r opponent)" if opponent else r"\byou", body, re.IGNORECASE)
    for pattern, words in _RETOLD:
        body = pattern.sub(words, body)
    ability = read_early_activated(f"During {'your' if own_turn else 'the'} {found['phase']}, you can {body}", scope)
    # Uses are counted on the card, so two players could not each have their own in one turn.
    if ability.unread or ambiguous or ability.zones != PLAY_AREAS or not (opponent or own_turn):
        return Activated(text=text, phases=ability.phases, turn=ability.turn, by=by, unread=text)
    return replace(ability, text=text, by=by)

"""Which way a bystander's unread text could push an answer, as far as its words show."""

import re
from functools import lru_cache

from .....model.context import Context
from .....model.errors import NotUnderstoodError

_ALLOWS = re.compile(r"\b(may|can|has|have|gains?)\b(?!')", re.IGNORECASE)
HASTENS = re.compile(r"\bflash\b|any time you could|any player's turn", re.IGNORECASE)
MORE_LANDS = re.compile(r"additional land|number of lands|more lands", re.IGNORECASE)
MORE_USES = re.compile(r"\b(may|can)\b(?!').*\b(activate|boast)", re.IGNORECASE)
# The words that text needs if it is to let a card be played from a zone.
OPENS = {
    zone: re.compile(rf"^(?=.*\b(may|can|has|have|gains?)\b(?!'))(?=.*({words}|anywhere))", re.IGNORECASE | re.DOTALL)
    for zone, words in {
        "graveyard": "graveyard", "library": "librar", "exile": "exile", "command": "command", "hand": "hand",
    }.items()
}  # fmt: skip
FORBIDS = re.compile(r"can't|\bonly\b|\bno\b|\bmust\b|\bunless\b", re.IGNORECASE)
CHEAPENS = re.compile(r"\b(less|rather|without|may|can|has|have|gains?)\b(?!')", re.IGNORECASE)
RAISES = re.compile(r"\b(more|additional|only|unless|must|at least)\b|can't (?!be countered|reduce)", re.IGNORECASE)
_COSTLESS_KEYWORDS = "cascade|demonstrate|storm|split second|rebound|ripple|sunburst|lifelink|deathtouch|wither"
OTHER_COSTS = re.compile(
    rf"rather than|without paying|\b(has|have|gains?)\b(?! \"?({_COSTLESS_KEYWORDS}|an adventure)\b)", re.IGNORECASE
)
# Text that names some kinds of play is taken to leave the others alone.
_NAMES_OF_ACTIONS = {
    "cast": re.compile(
        r"\b(spells?|cast\w*|play(s|ed|ing)?|cards?|buyback|flashback|kicker|dash|blitz)\b", re.IGNORECASE
    ),
    "land": re.compile(r"\b(lands?|play(s|ed|ing)?)\b", re.IGNORECASE),
    "activate": re.compile(r"activat|abilit|equip|cycl|crew|boast|ninjutsu|\b(has|have|gains?)\b", re.IGNORECASE),
    "special": re.compile(r"morph|face.up|unlock|plot|foretell|suspend|special action", re.IGNORECASE),
}
_KNOWN = (_ALLOWS, FORBIDS, re.compile(r"\b(more|less|additional|rather)\b", re.IGNORECASE))


def could(words: re.Pattern[str], text: str) -> bool:
    """Say whether text has some words, or is so unusual that their absence shows nothing."""
    return bool(words.search(text)) or not any(known.search(text) for known in _KNOWN)


@lru_cache(maxsize=1024)
def _actions(text: str) -> tuple[str, ...]:
    named = tuple([action for action, words in _NAMES_OF_ACTIONS.items() if words.search(text)])
    return named or tuple(_NAMES_OF_ACTIONS)


def distrust(context: Context, fact: str, words: re.Pattern[str]) -> None:
    """Raise NotUnderstoodError if unread text with such words might change a fact about a play."""
    for attribute, about, text in context.board.uncertainties:
        if attribute == fact and about >> context.source & 1 and could(words, text):
            actions = _actions(text)
            if context.offer.action in actions or context.offer.detail.action in actions:
                raise NotUnderstoodError(text)

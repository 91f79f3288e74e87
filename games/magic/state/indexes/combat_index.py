"""Which parts of combat some unread words could be a rule for, going by their verbs."""

import re
from functools import lru_cache

from ...language.abilities import Unread
from ...language.tokens import plain
from ..abilities.combat_rules import ASSIGN, ATTACK, BE_BLOCKED, BLOCK

MAY_RULE_COMBAT = "may_replace:combat"
_VERBS = {
    ATTACK: re.compile(r"\b(attacks?|goad(s|ed)?|band(s|ing)?)\b|\bbe attacked\b"),
    BLOCK: re.compile(r"\bblocks?\b|\bblockers\b"),
    BE_BLOCKED: re.compile(
        r"\bbe blocked\b|\bblock (it|them|~|this|enchanted|equipped)|\bable to block\b|walk\b|\bunblockable\b"
        r"|\bprotection\b"
    ),
    ASSIGN: re.compile(r"\bassign(s|ed|ing|ment)?\b|\btrample over\b|\bband(s|ing)?\b|\blethal damage\b"),
}
_TRIGGERS = re.compile(r"\b(when|whenever)\b[^,]*,")


@lru_cache(maxsize=1024)
def roles_in(text: str) -> tuple[str, ...]:
    words = _TRIGGERS.sub("", plain(text).lower())
    return tuple([role for role, verbs in _VERBS.items() if verbs.search(words)])


def roles_in_doubt(clause: Unread) -> tuple[str, ...]:
    """Of a keyword that was never heard of, or of text that is missing, nothing at all is known."""
    return tuple(_VERBS) if {"own_casting", "abilities"} <= clause.touches else roles_in(clause.text)

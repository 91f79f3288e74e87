"""Find the only objects that an unread paragraph could affect, where each of its sentences begins by naming them."""

import re

from .....model.expressions import walk
from .....model.filters import Filter, Tagged, This, any_of
from ...language.nouns import Placeholder
from ...language.tags import KIND_ABILITY
from ...language.vocabulary import words
from ..sentences import Sentence

_VERBS = words("""
    get gets has have is are isn't aren't can't can cost costs lose loses gain gains enters enter doesn't don't attacks
    assigns escapes also each
""")
_NARROWING = words("with that that's you of without named from")
_PRONOUNS = words("it it's he she they they're")
_SAME_SUBJECT = re.compile(r"(it|it's|they|they're|this|otherwise|if you|then you|the \w+ cost|its \w+ cost)\b")
_ANOTHER_SUBJECT = re.compile(
    r"\b(and|or) (you|other|all|each|creatures|spells|players|your|equipped|enchanted|(its|their) (controller|owner))\b"
    r"|\band (?!its|their)(\w+ )?abilities\b|\band ~|(controller|owner)s? (can't|may|has|gets)"
)


def affected(sentences: list[Sentence], main_clauses: str) -> Filter | None:
    subjects = [_subject(sentence) for sentence in sentences]
    if subjects[0] is None or _ANOTHER_SUBJECT.search(main_clauses) or any(map(_changes_subject, sentences)):
        return None
    for subject, sentence in zip(subjects, sentences, strict=True):
        repeats = sentence.tokens[:4] == ("the", "same", "is", "true") and subjects[0] == This()
        if subject is None and not repeats and not _SAME_SUBJECT.match(sentence.text):
            return None
    found = any_of(*dict.fromkeys(filter(None, subjects)))
    # What is said of abilities is felt by the objects that have them, or that they act on.
    return None if Tagged(KIND_ABILITY) in walk(found) else found


def _changes_subject(sentence: Sentence) -> bool:
    """Say whether, after the first verb, "and" brings in a clause about something else."""
    tokens = sentence.tokens
    verb = next((at for at in range(_subject_index(sentence) or 0, len(tokens)) if tokens[at] in _VERBS), len(tokens))
    starts = [at + 1 for at in range(verb, len(tokens)) if tokens[at] == "and"]
    return any(sentence.word(end) in _VERBS for start in starts for end, _ in sentence.matches("description", start))


def _subject(sentence: Sentence) -> Filter | None:
    start = _subject_index(sentence)
    if start is None:
        return None
    tokens = (*sentence.tokens, "")
    for end, found in reversed(sentence.matches("objects", start)):
        if (tokens[end] in _VERBS or tokens[end] == "'s") and _stands_alone(found):
            subject: Filter = found
            return subject
    return _described(sentence, start + (tokens[start] in ("each", "all")))


def _subject_index(sentence: Sentence) -> int | None:
    tokens = sentence.tokens
    is_conditional = tokens[:3] == ("as", "long", "as")
    if not is_conditional and tokens[0] not in ("if", "during", "for", "while"):
        return 1 if tokens[0] == "as" else 3 if tokens[:3] == ("you", "may", "have") else 0
    if "," not in tokens[:-1] or "would" in tokens:
        return None
    start = tokens.index(",") + 1
    return start if tokens[start] not in _PRONOUNS else 3 if is_conditional else 1


def _described(sentence: Sentence, start: int) -> Filter | None:
    """Read as much of a description as can be. The words after it can only narrow it, unless they join another."""
    tokens = sentence.tokens
    verb = next((at for at in range(start, len(tokens)) if tokens[at] in _VERBS), 0)
    for end, found in reversed(sentence.matches("description", start)):
        narrows = end < verb and tokens[end] in _NARROWING and {"and", "or", ",", "own"}.isdisjoint(tokens[end:verb])
        if narrows and _stands_alone(found):
            subject: Filter = found.filter
            return subject
    return None


def _stands_alone(phrase: object) -> bool:
    return not any(isinstance(node, Placeholder) for node in walk(phrase))

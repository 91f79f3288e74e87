"""Find the words of a card that leave no trace in its reading.

A word that a rule spells out is accounted for by that rule. One of an open class, such as a number, a colour or a type,
could be matched and then dropped. It is accounted for if the reading shows it, or changes when the word does.
"""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from .....model.abilities import Mode, Slot
from .....model.cards import Card
from .....model.effects import unread_effects
from .....model.expressions import Expression, rewrite, walk
from ...effects.tokens import Design, GetEmblem
from ...language.abilities import Ability, Activated, Keyword, Spell, Triggered, Unread
from ...language.compiled import read, read_abilities
from ...language.tokens import plain, without_label
from ...language.vocabulary import CARD_TYPES, COLORS, CREATURE_TYPES, NUMBERS, SUBTYPES, plural
from ...state.abilities.copying import type_line
from ...state.abilities.modifications import Grant, Restrict
from ...state.indexes.combat_index import roles_in
from ...text.abilities.modes import MODE_LINE
from ...text.phrases.statics.outside_play import Aside
from ...turn.combat.in_force import parsed_rules
from ...turn.untapping import NEVER_UNTAPS

Fault = tuple[str, str]  # the text of a clause, and what is wrong with it
_SIZE = re.compile(r"([+-]?)(\d+)/([+-]?)(\d+)")
_PRINTED = frozenset({"text", "nouns", "other_nouns", "choices"})  # fields that only repeat the words
_READ_FROM_TEXT = ("prototype", "partner")  # the rules take their size and their group from the printed words
_CLASSES = (
    ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    tuple(COLORS),
    ("artifact", "enchantment", "creature", "land", "planeswalker", "instant", "sorcery"),
    ("flying", "trample", "haste", "vigilance", "reach", "menace", "lifelink", "deathtouch", "hexproof"),
)
_OTHERS = {word: words[number - 1] for words in _CLASSES for number, word in enumerate(words)}
# After these a noun only names something again, or says what it remains.
_NAMING_AGAIN = re.compile(
    r"\b(that|those|the|this|these|both|(its|their) other|enchanted|equipped|fortified|still( an?)?)( [\w/-]+){0,3} $",
    re.IGNORECASE,
)
_SINGULARS = {plural(word): word for word in (*CARD_TYPES, *SUBTYPES)}
_TO_BE_CHOSEN = re.compile(r"(protection|hexproof) from the .*(chosen|your choice)|protection$")
_WORD = re.compile(r"(?<![\w{/+'-])(?:[+-]?\d+/[+-]?\d+|\d+|[A-Za-z]+)(?![\w}/'-])")


def unaccounted(card: Card) -> Iterator[Fault]:
    for face, reading in zip(card.faces, read(card).faces, strict=True):
        for ability in reading.abilities:
            if unread := next(_unread_within(ability), ""):
                yield ability.text, unread
        text, meaning = plain(face.text), _without_words(reading.abilities)
        traces = Counter(_traces(meaning))
        aside = [each.text for each in reading.abilities if isinstance(each, Aside)]
        for line in [line for line in text.split("\n") if line not in aside]:
            for word, changed in _suspects(line, face.name, traces):
                if _without_words(read_abilities(text.replace(line, changed), (face.name,), face.type_line)) == meaning:
                    clause = next((each.text for each in reading.abilities if line in each.text), line)
                    yield clause, f"the word {word!r} has no part in the reading of: {line}"


def _unread_within(ability: Ability, seen: tuple[str, ...] = ()) -> Iterator[str]:
    """Yield the unread text of the abilities that an ability gives. One may give itself."""
    for node in walk(ability):
        if isinstance(node, Restrict) and not _is_read(node.words):
            yield node.words
        texts = node.texts if isinstance(node, Grant | Design | GetEmblem) else ()
        for text in [text for text in texts if text not in seen and not _TO_BE_CHOSEN.match(text)]:
            names = ((node.name,), type_line(node.words)) if isinstance(node, Design) and node.name else ((), "")
            for given in read_abilities(text, *names):
                is_hidden = isinstance(given, Spell | Activated | Triggered) and given.unread
                if isinstance(given, Unread) or is_hidden or unread_effects(given):
                    yield text
                yield from _unread_within(given, (*seen, text))


def _is_read(restriction: str) -> bool:
    """Such words are read only in a combat or an untap step, and one that is under a condition may never get there."""
    if roles_in(restriction):
        return parsed_rules(restriction) is not None
    return "untap" not in restriction or bool(NEVER_UNTAPS.fullmatch(restriction))


def _without_words(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    def bare(node: Expression) -> Expression:
        is_kept = isinstance(node, Keyword) and node.name in _READ_FROM_TEXT
        return replace(node, text="") if isinstance(node, Ability | Mode | Slot) and not is_kept else node

    return rewrite(abilities, bare)


def _traces(value: object) -> Iterator[str]:
    """Yield every word and number in a reading."""
    if isinstance(value, Struct):
        for name in value.__struct_fields__:
            yield from () if name in _PRINTED else _traces(getattr(value, name))
    elif isinstance(value, tuple | frozenset):
        for part in value:
            yield from _traces(part)
    elif isinstance(value, str):
        yield from re.findall(r"[+-]\d+/[+-]\d+|[a-z]+|\d+|\b[WUBRG]\b", value if len(value) < 2 else _folded(value))
    elif isinstance(value, int) and not isinstance(value, bool):
        yield str(abs(value))


def _folded(words: str) -> str:
    return words if words.startswith("color:") else words.lower()


def _suspects(line: str, name: str, traces: Counter[str]) -> Iterator[tuple[str, str]]:
    """Yield each word of an open class for which no trace is left, and the line with another word in its place."""
    start = len(line) - len(without_label(MODE_LINE.sub("", line, count=1) if MODE_LINE.match(line) else line))
    for match in _WORD.finditer(line, start):
        word = match[0].lower()
        other = _another(word)
        if other is None or match[0] in name.replace(",", "").split():
            continue
        signs = _signs(word)
        if sign := next((sign for sign in signs if all(traces[each] > 0 for each in sign)), None):
            traces.subtract(sign)
        elif not (_singular(word) in (*CARD_TYPES, *SUBTYPES) and _is_named_again(line, match)):
            yield match[0], line[: match.start()] + other + line[match.end() :]


def _is_named_again(line: str, noun: re.Match[str]) -> bool:
    looks_back = line.startswith((" destroyed this way", " was beheld"), noun.end())
    is_a_name = "meld them into" in line[: noun.start()].rpartition(". ")[2]  # loading looks that card up
    return looks_back or is_a_name or bool(_NAMING_AGAIN.search(line[: noun.start()]))


def _singular(word: str) -> str:
    return _SINGULARS.get(word, word)


def _signs(word: str) -> list[tuple[str, ...]]:
    """Return the ways in which a word may show in a reading."""
    if size := _SIZE.fullmatch(word):
        return [(word,), (size[2], size[4])]
    return [(word,), (_singular(word),), (COLORS.get(word) or str(NUMBERS.get(word)),)]


def _another(word: str) -> str | None:
    """Return a different word of the same class."""
    if size := _SIZE.fullmatch(word):
        return f"{size[1]}{int(size[2]) + 1}/{size[3]}{size[4]}"
    if word.isdigit():
        return str(int(word) + 1)
    noun = _singular(word)
    other = _OTHERS.get(noun) or (("Ooze" if noun != "ooze" else "Bear") if noun in CREATURE_TYPES else None)
    return other and (other if noun == word else plural(other))

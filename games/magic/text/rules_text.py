"""Read the whole text of one face: its paragraphs, the sections they fall under, and a spell's instructions."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ....model.amounts import Number, Stat
from ....model.conditions import Compare, Condition, Conjunction
from ....model.filters import Tagged, This, You
from ....model.pool import MISSING_TEXT
from ..abilities import Ability, Activated, Keyword, Spell, Static, Triggered
from ..board.modifications import Continuous, Grant, SetBase
from ..casting.limits import OnlyIf
from ..queries import ClassLevel, Fits
from .binding import Setting
from .modes import MODE_LINE, read_script
from .paragraphs import Paragraph, is_activated, is_keyword_line, keyword_line, read_paragraph, static
from .sentences import Sentence, split
from .tokens import plain, tokenize
from .unread import is_about_own_casting, unread_clause, wholly_unknown

LONGEST_TEXT = 5000  # characters; the longest real card has about a fifth of that

_LEVELS = re.compile(r"LEVEL (\d{1,3})(?:-(\d{1,3})|\+)", re.IGNORECASE)
_STATION = re.compile(r"STATION (\d{1,3})\+|(\d{1,3})\+ \| ")
_SIZE = re.compile(r"(\d{1,3})/(\d{1,3})")
_CLASS_LEVEL = re.compile(r"(?:\{[^}]*\})+: Level (\d)")
_DIE_RESULT = re.compile(r"\d+(?: ?[-—] ?\d+|\+| or (?:less|more))? \| ")
_LATER_THIS_TURN = re.compile(r"\b(this turn|next|this way|this combat|you do|until)\b")


def read_text(text: str, names: tuple[str, ...], words: frozenset[str]) -> tuple[Ability, ...]:
    """Read the text of an object whose type line has these words."""
    is_spell = not words.isdisjoint(("instant", "sorcery"))
    if len(text) > LONGEST_TEXT:
        return wholly_unknown(f"a text of more than {LONGEST_TEXT:,} characters")
    if MISSING_TEXT in text:
        return read_text(text.replace(MISSING_TEXT, ""), names, words) + wholly_unknown(MISSING_TEXT)
    paragraphs = list(_paragraphs(text, names, Setting(is_spell, words)))
    if "emblem" in words:
        return tuple([replace(ability, zones=("command",)) for ability in _permanent(paragraphs)])
    return _spell_card(paragraphs) if is_spell else tuple(_permanent(paragraphs))


def _paragraphs(text: str, names: tuple[str, ...], setting: Setting) -> Iterator[Paragraph]:
    groups: list[list[str]] = []
    for line in filter(None, map(plain, text.split("\n"))):
        if groups and MODE_LINE.match(line):
            groups[-1].append(line)
        elif groups and _DIE_RESULT.match(line) and "roll" in groups[-1][0].lower():
            groups[-1][0] += f"\n{line}"
        else:
            groups.append([line])
    for line, *bullets in groups:
        if tokens := tokenize(line, names):
            yield Paragraph("\n".join((line, *bullets)), tokens, bullets, names, setting)


# Instants and sorceries


def _spell_card(paragraphs: list[Paragraph]) -> tuple[Ability, ...]:
    abilities: list[Ability] = []
    instructions: list[list[Sentence]] = []
    parts: list[Paragraph] = []
    for paragraph in paragraphs:
        if apart := _standing_apart(paragraph):
            abilities += apart
            continue
        sentences = []
        for sentence in split(paragraph.tokens, 1 + sum(map(len, instructions))):
            lifted = _lifted(sentence, paragraph)
            abilities += lifted
            sentences += [] if lifted else [sentence]
        instructions.append([each._replace(origin=each.origin + 10_000 * len(parts)) for each in sentences])
        parts += [paragraph] if sentences else []
    bullets = [bullet for paragraph in parts for bullet in paragraph.bullets]
    names, setting = (parts[0].names, parts[0].setting) if parts else ((), Setting())
    script, unread = read_script(instructions, bullets, names, setting)
    return (*abilities, Spell(script, unread, text="\n".join(paragraph.text for paragraph in parts), zones=("stack",)))


def _standing_apart(paragraph: Paragraph) -> tuple[Ability, ...]:
    """Return the abilities of a paragraph on an instant or sorcery, unless it is instructions."""
    tokens = paragraph.tokens
    if paragraph.bullets and tokens[0] not in ("when", "whenever"):
        return ()
    if keywords := keyword_line(paragraph):
        return keywords
    if is_activated(tokens) or _is_own_trigger(paragraph):
        return read_paragraph(paragraph)
    if is_keyword_line(tokens) and split(tokens)[0].parse("effect") is None:
        return read_paragraph(paragraph)
    if _speaks_of_itself(split(tokens)[0]):
        if found := static(tokens, paragraph):
            return found
        if is_about_own_casting(split(tokens)[0].tokens) and not static(split(tokens)[0].tokens, paragraph):
            return (unread_clause(tokens, paragraph.text),)
    return ()


def _is_own_trigger(paragraph: Paragraph) -> bool:
    tokens = paragraph.tokens
    if tokens[0] not in ("when", "whenever", "at") or "," not in tokens:
        return False
    event, words = tokens[: tokens.index(",")], " ".join(tokens)
    return ("~" in event and not _LATER_THIS_TURN.search(" ".join(event))) or bool(
        re.search(r"~ from your graveyard|~ is (in your graveyard|suspended|exiled)|~ haunts", words)
    )


def _speaks_of_itself(sentence: Sentence) -> bool:
    """Say whether a sentence might be a static ability of the spell rather than an instruction."""
    about_itself = "~" in sentence.tokens or sentence.tokens[0] in ("x", "spend")
    return about_itself and (is_about_own_casting(sentence.tokens) or sentence.parse("effect") is None)


def _lifted(sentence: Sentence, paragraph: Paragraph) -> tuple[Ability, ...]:
    if not _speaks_of_itself(sentence):
        return ()
    found = static(sentence.tokens, paragraph, sentence.text)
    return () if any(ability.zones == ("battlefield",) and isinstance(ability, Static) for ability in found) else found


# Permanents


class _Section(NamedTuple):
    """The condition under which a card has the abilities that follow, and what a size printed there does."""

    condition: Condition
    animates: bool = False


def _permanent(paragraphs: list[Paragraph]) -> Iterator[Ability]:
    section: _Section | None = None
    for paragraph in paragraphs:
        text = paragraph.text
        if levels := _LEVELS.fullmatch(text):
            section = _Section(_between("level", int(levels[1]), int(levels[2]) if levels[2] else None))
        elif station := _STATION.match(text):
            section = _Section(_between("charge", int(station[1] or station[2]), None), animates=True)
            if rest := tokenize(text[station.end() :], paragraph.names):
                yield from _within(section.condition, paragraph._replace(tokens=rest, text=text[station.end() :]))
        elif level := _CLASS_LEVEL.fullmatch(text):
            yield from read_paragraph(paragraph)
            section = _Section(Compare(ClassLevel(), ">=", Number(int(level[1]))))
        elif section and (size := _SIZE.fullmatch(text)):
            base = SetBase(Number(int(size[1])), Number(int(size[2])))
            yield Continuous(This(), (base,), condition=section.condition, text=text)
        elif section:
            yield from _within(section.condition, paragraph)
        elif condition := _LABELLED.get(
            paragraph.tokens[: paragraph.tokens.index("—")] if "—" in paragraph.tokens else ()
        ):
            dash = paragraph.tokens.index("—") + 1
            yield from (
                _within(condition, paragraph._replace(tokens=paragraph.tokens[dash:]))
                if paragraph.tokens[dash:]
                else ()
            )
        else:
            yield from read_paragraph(paragraph)


_LABELLED: dict[tuple[str, ...], Condition] = {
    ("max", "speed"): Compare(Stat("speed", You()), ">=", Number(4)),
    ("solved",): Fits(This(), Tagged("state:solved")),
    ("∞",): Fits(This(), Tagged("state:harnessed")),
}


def _between(counter: str, least: int, most: int | None) -> Condition:
    counters = Stat(f"counter:{counter}", This())
    enough = Compare(counters, ">=", Number(least))
    return enough if most is None else Conjunction((enough, Compare(counters, "<=", Number(most))))


def _within(condition: Condition, paragraph: Paragraph) -> Iterator[Ability]:
    """Yield a paragraph's abilities, each made to work only while a condition holds."""
    for ability in read_paragraph(paragraph):
        if isinstance(ability, Activated):
            yield replace(ability, limits=(*ability.limits, OnlyIf(condition)))
        elif isinstance(ability, Static | Triggered):
            both = condition if ability.condition is None else Conjunction((condition, ability.condition))
            yield replace(ability, condition=both)
        elif isinstance(ability, Keyword):
            yield Continuous(This(), (Grant((ability.text,)),), condition=condition, text=ability.text)
        else:
            yield ability

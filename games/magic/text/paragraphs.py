"""Read one paragraph of a card as the abilities that it holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from ....model.conditions import Condition
from ....model.costs import Cost
from ....model.filters import This
from ...parsing import Tokens
from ..abilities import Ability, Activated, Limit, Triggered, TriggerEvent, Unread
from ..casting.limits import PREFIXES, prefixed
from ..happenings.events import Chapter, alternatives, antecedents, unread_event, zones_of
from ..paying.parts import Loyalty, zone_of
from .binding import Binder, Setting
from .mentions import Antecedent
from .modes import MODE_LINE, read_script
from .nouns import PERSONS
from .sentences import PLACES_PER_SENTENCE, Sentence, split
from .tokens import tokenize
from .unread import unread_clause, unread_keyword

T = TypeVar("T")

_CHAPTERS = {numeral: number for number, numeral in enumerate(("i", "ii", "iii", "iv", "v", "vi", "vii"), 1)}
_LOYALTY = re.compile(r"0|[+-](\d+|x)")
_FROM_ZONE = re.compile(
    r"(?:return|put|exile|cast|shuffle) ~ (?:and [^.]* )?from (?:your |the )?(graveyard|exile|hand|command)"
    r"|(?:if|while) ~ is (?:in your |in the |the only \w+ card in your )?(graveyard|exile|hand|command|suspended)"
)
_LIMIT_WORDS = frozenset({"activate", "x", "spend", "only", "ability", "abilities", "activated"})


class Paragraph(NamedTuple):
    """A printed line, with the modes that are listed under it. `names` are what it calls its card."""

    text: str
    tokens: Tokens
    bullets: Sequence[str]
    names: tuple[str, ...]
    setting: Setting


def read_paragraph(paragraph: Paragraph) -> tuple[Ability, ...]:
    """Read a paragraph that is not part of a spell's instructions."""
    tokens = paragraph.tokens
    if tokens[1:2] == ("—",) and tokens[0] in PREFIXES:
        found = read_paragraph(paragraph._replace(tokens=tokens[2:]))
        return tuple([prefixed(tokens[0], each) if isinstance(each, Activated) else each for each in found])
    if known := None if paragraph.bullets else keyword_line(paragraph) or static(tokens, paragraph):
        return known
    if is_activated(tokens):
        return (_activated(paragraph),)
    if tokens[0] in ("when", "whenever", "at") or (tokens[0] in _CHAPTERS and "—" in tokens):
        return (_triggered(paragraph),)
    if is_keyword_line(tokens):
        return _keywords(paragraph, strictly=False)
    return _static_sentences(paragraph)


def is_activated(tokens: Tokens) -> bool:
    return ":" in tokens and tokens[0] not in ("when", "whenever", "at") and "." not in tokens[: tokens.index(":")]


def is_keyword_line(tokens: Tokens) -> bool:
    """Say whether a line has the shape of keywords: no sentence, or a word or two and then a cost."""
    if tokens[-1] != "." and len(tokens) <= 12 and tokens[-1] != "—":
        return tokens[0] not in (
            "~",
            "you",
            "target",
            "draw",
            "destroy",
            "exile",
            "counter",
            "choose",
            "each",
            "all",
        ) and not any(
            word in tokens
            for word in ("get", "gets", "have", "has", "can't", "target", "deals", "cost", "create", "you")
        )
    return ("—" in tokens[1:3] or tokens[1:4] == ("x", ",", "where")) and not {"choose", "chooses"}.intersection(
        tokens[:2]
    )


def bound(tree: T, sentences: Sequence[Sentence], setting: Setting) -> T | None:
    """Return a tree that has no targets with its pronouns traced, or None if one cannot be."""
    binder = Binder(tree, dict.fromkeys(sentences), setting)
    result = binder.bind(tree)
    return None if binder.unread else result


def _labelled(abilities: tuple[Ability, ...], text: str) -> tuple[Ability, ...]:
    return tuple([ability if ability.text else replace(ability, text=text) for ability in abilities])


def keyword_line(paragraph: Paragraph) -> tuple[Ability, ...]:
    return _keywords(paragraph, strictly=True)


def _keywords(paragraph: Paragraph, strictly: bool) -> tuple[Ability, ...]:
    """Read a list of keywords, taking the longest at each step, since a keyword may have commas of its own."""
    tokens = paragraph.tokens[:-1] if paragraph.tokens[-1] == "." else paragraph.tokens
    line = Sentence(tokens, PLACES_PER_SENTENCE)
    found: list[Ability] = []
    start = 0
    while start < len(tokens):
        ends = [at for at in range(start + 1, len(tokens) + 1) if tokens[at : at + 1] in ((), (",",), (";",))]
        matches = [match for match in line.matches("keyword_ability", start) if match[0] in ends]
        end, abilities = max(
            matches,
            key=lambda match: match[0],
            default=(ends[0 if {"—", "partner", "where"}.isdisjoint(tokens) else -1], None),
        )
        text = paragraph.text if start == 0 and end == len(tokens) else line.part(start, end).text
        abilities = abilities and bound(abilities, [line], paragraph.setting)
        if abilities is None and strictly:
            return ()
        found += _labelled(abilities, text) if abilities else [unread_keyword(tokens[start:end], text)]
        start = end + 1
    return tuple(found)


def static(tokens: Tokens, paragraph: Paragraph, text: str = "") -> tuple[Ability, ...]:
    """Return the static abilities that these tokens are, or none."""
    sentence = Sentence(tokens[:-1] if tokens[-1] == "." else tokens, PLACES_PER_SENTENCE)
    abilities = sentence.parse("static")
    return _labelled((abilities and bound(abilities, [sentence], paragraph.setting)) or (), text or paragraph.text)


def _static_sentences(paragraph: Paragraph) -> tuple[Ability, ...]:
    """Read sentence by sentence. An unread one may qualify the others, so it takes them with it unless harmless."""
    sentences = split(paragraph.tokens)
    whole = unread_clause(paragraph.tokens, paragraph.text)
    if paragraph.bullets:
        return (whole, *[_hidden(bullet, paragraph) for bullet in paragraph.bullets])
    if len(sentences) < 2:
        return (whole,)
    found: list[Ability] = []
    for number, sentence in enumerate(sentences):
        abilities = sentence.parse("static")
        abilities = abilities and bound(abilities, sentences[: number + 1], paragraph.setting)
        if abilities:
            found += _labelled(abilities, sentence.text)
        elif (
            sentence.tokens[0] in ("when", "whenever", "at")
            and number == len(sentences) - 1
            and "do" not in sentence.tokens[:3]
        ):
            found.append(_triggered(paragraph._replace(tokens=sentence.tokens, text=sentence.text)))
        elif (rest := unread_clause(sentence.tokens, sentence.text)).touches:
            return (whole,)
        else:
            found.append(rest)
    return tuple(found)


def _hidden(bullet: str, paragraph: Paragraph) -> Unread:
    """Classify an ability that a permanent has only if it was chosen from a list."""
    tokens = tokenize(MODE_LINE.sub("", bullet, count=1), paragraph.names)
    if is_activated(tokens):
        return Unread(frozenset({"abilities", "mana"}), This(), text=bullet)
    if tokens[:1] in (("when",), ("whenever",), ("at",)):
        return Unread(frozenset({"trigger"}), This(), text=bullet)
    return unread_clause(tokens, bullet)


def _limits(sentences: list[Sentence], symbol: str, setting: Setting) -> tuple[list[Sentence], tuple[Limit, ...]]:
    """Part the instructions from the sentences that limit the ability."""
    instructions: list[Sentence] = []
    limits: tuple[Limit, ...] = ()
    skip = False
    for number, sentence in enumerate(sentences):
        if skip or _LIMIT_WORDS.isdisjoint(sentence.tokens):
            instructions += [] if skip else [sentence]
            skip = False
            continue
        pair = (
            Sentence((*sentence.tokens, ".", *sentences[number + 1].tokens), sentence.origin)
            if sentences[number + 1 :]
            else None
        )
        found = pair and pair.parse(symbol)
        skip = found is not None
        found = found or sentence.parse(symbol)
        found = found and bound(
            found, [Sentence(("~",)), pair if skip and pair else sentence], setting._replace(prelude=())
        )
        limits += found or ()
        instructions += [] if found else [sentence]
        skip = skip and bool(found)
    return instructions, limits


def _zone_named(tokens: Tokens) -> str | None:
    """Return the zone that an ability moves its card from or needs it in, unless it puts it there first (113.6m)."""
    words = " ".join(tokens)
    found = _FROM_ZONE.search(words) if "~" in tokens else None
    if found is None or re.search(
        r"(sacrifice|exile|discard) ~(?! from)|~ (dies|is put|leaves)|enchanted \w+ dies", words[: found.start()]
    ):
        return None
    return (found[1] or found[2]).replace("suspended", "exile")


def _cost(tokens: Tokens, setting: Setting) -> Cost | None:
    sentence = Sentence(tokens)
    if len(tokens) == 1 and _LOYALTY.fullmatch(tokens[0]):
        amount = Sentence((tokens[0].lstrip("+-"),)).parse("number")
        return amount and (Loyalty(amount, removes=tokens[0].startswith("-")),)
    cost: Cost | None = sentence.parse("cost")
    return cost and bound(cost, [sentence], setting)


def _activated(paragraph: Paragraph) -> Activated:
    colon = paragraph.tokens.index(":")
    price, body = paragraph.tokens[:colon], paragraph.tokens[colon + 1 :]
    setting = paragraph.setting._replace(is_spell=False)
    cost = _cost(price, setting)
    setting = setting._replace(prelude=(Sentence(price),))
    instructions, limits = _limits(split(body), "limit", setting)
    script, unread = read_script([instructions], paragraph.bullets, paragraph.names, setting)
    in_hand = "hand" if re.search(r"(discard|reveal) ~", " ".join(price)) else None
    zone = (cost and zone_of(cost)) or in_hand or _zone_named(paragraph.tokens) or "battlefield"
    if cost is None:
        unread = f"the cost {Sentence(price).text}"
    return Activated(cost or (), script, limits, unread=unread, text=paragraph.text, zones=(zone,))


def _event(first: Sentence) -> tuple[TriggerEvent | None, int]:
    """Return a trigger's event, if it is read, and the index of the token after it."""
    tokens = first.tokens
    if tokens[0] in _CHAPTERS:
        dash = tokens.index("—")
        return Chapter(tuple([_CHAPTERS[word] for word in tokens[:dash] if word in _CHAPTERS])), dash
    matches = [match for match in first.matches("trigger", 0) if tokens[match[0] : match[0] + 1] == (",",)]
    if matches:
        end, event = max(matches, key=lambda match: match[0])
        if not _list_goes_on(first, end):
            return event, end
    commas = [at for at, word in enumerate(tokens) if word == "," and not _list_goes_on(first, at)]
    return None, commas[0] if commas else len(tokens)


def _list_goes_on(sentence: Sentence, comma: int) -> bool:
    after = sentence.tokens[comma + 1 :]
    if after[:1] in (("or",), ("and",), ("and/or",), ("non",)):
        return True
    return after[1:2] == (",",) or (
        after[2:3] == (",",) and after[3:4] in (("or",), ("and",)) and after[0] in ("a", "an")
    )


def _mentions(event: TriggerEvent, words: Tokens) -> tuple[Antecedent, ...]:
    """Return what a trigger event gives its pronouns to mean. All of it comes before the first place of the text."""
    it, that, player = antecedents(event)
    plural = None if {"one", "more"} <= {*words} or "attack" in words else False
    first = alternatives(event)[0]
    own, others = (getattr(first, field, ()) for field in ("nouns", "other_nouns"))
    sides = [(that, own or words)] if that == it or not others else [(it, own), (that, others)]
    found = [
        Antecedent(-3 + at / 2, side, tuple(set(nouns) - PERSONS), plural, only="that")
        for at, (side, nouns) in enumerate(sides)
        if nouns
    ]
    speaker = Antecedent(-4, player, ("player",), only="that" if PERSONS.isdisjoint(words) else "")
    return (speaker, *found, Antecedent(-2, it, (), plural, only="it"))


def _intervening_if(first: Sentence, setting: Setting) -> tuple[Condition | None, int]:
    """Return the condition that begins a trigger's text, if it is read, and the index of the comma after it."""
    matches = [match for match in first.matches("condition", 1) if first.tokens[match[0] : match[0] + 1] == (",",)]
    if not matches:
        return None, next(
            (at for at, word in enumerate(first.tokens) if word == "," and not _list_goes_on(first, at)), 0
        )
    end, condition = max(matches, key=lambda match: match[0])
    return bound(condition, [first.part(0, end)], setting), end


def _triggered(paragraph: Paragraph) -> Triggered:
    first, *rest = split(paragraph.tokens)
    event, end = _event(first)
    words = first.tokens[:end]
    event = event and bound(event, [first.part(0, end)], paragraph.setting)
    doubt = "" if event else first.part(0, end).text
    event = event or unread_event(words)
    setting = paragraph.setting._replace(is_spell=False, mentions=_mentions(event, words))
    first, condition = first.part(end + 1), None
    if isinstance(event, Chapter) and "—" in first.tokens[1:8] and "choose" not in first.tokens[:1]:
        first = first.part(first.tokens.index("—") + 1)  # a flavour word
    if first.tokens[:1] == ("if",):
        condition, end = _intervening_if(first, setting)
        doubt = doubt or ("" if condition else first.part(0, end).text)
        setting, first = setting._replace(prelude=(first.part(0, end),)), first.part(end + 1)
    instructions, limits = _limits([each for each in (first, *rest) if each.tokens], "limit", setting)
    script, unread = read_script([instructions], paragraph.bullets, paragraph.names, setting)
    zone = _zone_named(paragraph.tokens)
    zones = (zone,) if zone else zones_of(event)
    return Triggered(event, script, condition, limits, unread=doubt or unread, text=paragraph.text, zones=zones)

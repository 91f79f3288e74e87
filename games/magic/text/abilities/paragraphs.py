"""Read one paragraph of a card as the abilities that it holds."""

import re
from functools import partial

from msgspec.structs import replace

from .....model.expressions import Expression, rewrite
from .....model.filters import This
from ....common.parser import Tokens
from ...effects.permanents import Modify
from ...language.abilities import Ability, Activated, Unread
from ...language.tokens import QUOTED, tokenize, with_tildes
from ...language.vocabulary import KEYWORDS, words
from ...state.abilities.copying import THIS_ABILITY
from ...state.abilities.modifications import UNKNOWN_GIVER, Continuous, Grant, Lose
from ...state.abilities.play_limits import PREFIXES, prefixed
from ...state.abilities.replacements import EntersAsCopy
from ..binding.binder import Setting, bound
from ..binding.mentions import HOST
from ..sentences import PLACES_PER_SENTENCE, Paragraph, Sentence, split
from .activated import read_activated
from .modes import MODE_LINE
from .replacing import read_replacement
from .triggered import TRIGGER_WORDS, is_triggered, read_triggered
from .unread import unread_clause, unread_keyword

Abilities = tuple[Ability, ...]

_LONGEST_KEYWORD_LINE = 12
_BEGIN_SENTENCES = words("~ draw destroy exile counter choose each all")
_IN_SENTENCES = words("get gets have has can't target deals cost create you")
_FIRST_DRAW = ("reveal", "the", "first", "card", "you", "draw")
_EXERTED = ("when", "you", "exert", "~", "as", "it", "attacks")
_A_PRONOUN = re.compile(r"\b(it|its(?! owner))\b", re.IGNORECASE)
_WITH_COMMAS_OF_THEIR_OWN = words("— partner where")


def read_paragraph(paragraph: Paragraph, setting: Setting) -> Abilities:
    """Read a paragraph that is not part of a spell's instructions."""
    abilities = _read_paragraph(paragraph, setting)
    is_about_itself = any(token.startswith(QUOTED) or token == "ability" for token in paragraph.tokens)
    return rewrite(abilities, partial(_with_own_words, paragraph)) if is_about_itself else abilities


def _with_own_words(paragraph: Paragraph, node: Expression) -> Expression:
    """Put in "this ability". In text that a card gives itself, its name means whatever has that text (201.5)."""
    if isinstance(node, Grant) and THIS_ABILITY in node.texts:
        own = with_tildes(paragraph.text, paragraph.names)
        return Grant(tuple([own if text == THIS_ABILITY else text for text in node.texts]))
    if node == Lose((THIS_ABILITY,)):
        return Lose((paragraph.text,))
    if isinstance(node, EntersAsCopy) or (isinstance(node, Modify | Continuous) and node.objects == This()):
        return rewrite(node, partial(_nameless, paragraph.names))
    if isinstance(node, Continuous) and node.objects == HOST and paragraph.names:
        return rewrite(node, partial(_with_its_giver, paragraph.names[0]))
    return node


def _with_its_giver(name: str, node: Expression) -> Expression:
    return Grant(tuple([_naming_the_giver(name, text) for text in node.texts])) if isinstance(node, Grant) else node


def _naming_the_giver(name: str, text: str) -> str:
    """In an ability that an attachment gives, its name means that very attachment (201.5a)."""
    spent = re.compile(rf"\b([Ss]acrifice|Unattach) {re.escape(name)}(?=[:.,])")
    if name not in spent.sub("", text):
        return spent.sub(lambda it: f"{it[1]} a permanent named {name} attached to ~", text)
    named = text.replace(f"{name}: It deals", f"{name}: {name} deals")
    if f"named {name}" in text or _A_PRONOUN.search(named.partition(name)[2]):
        return text  # a pronoun would be traced to the object that has the ability
    return named.replace(f"{name} deals", f"{name} as it last was deals").replace(name, UNKNOWN_GIVER)


def _nameless(names: tuple[str, ...], node: Expression) -> Expression:
    return Grant(tuple([with_tildes(text, names) for text in node.texts])) if isinstance(node, Grant) else node


def _read_paragraph(paragraph: Paragraph, setting: Setting) -> Abilities:
    tokens = paragraph.tokens
    if tokens[0] in PREFIXES and tokens[1:2] == ("—",) and tokens[2:]:
        found = read_paragraph(paragraph._replace(tokens=tokens[2:]), setting)
        return tuple([prefixed(tokens[0], each) if isinstance(each, Activated) else each for each in found])
    if not paragraph.bullets and (known := read_keywords(paragraph, setting) or read_static(paragraph, setting)):
        return known
    if "exert" in tokens and (exerting := _exerting(paragraph, setting)):
        return exerting
    if tokens[:6] == _FIRST_DRAW and (revealing := _revealing(paragraph, setting)):
        return revealing
    if is_activated(tokens):
        return (read_activated(paragraph, setting),)
    if is_triggered(tokens):
        return (read_triggered(paragraph, setting), *_hidden_mana(paragraph))
    if is_keyword_line(tokens):
        return _keywords(paragraph, setting)
    return read_replacement(paragraph, setting) or _static_sentences(paragraph, setting)


def _exerting(paragraph: Paragraph, setting: Setting) -> Abilities:
    """Read the choice to exert an attacker, and the triggered ability that is linked to it (607.2h)."""
    first = split(paragraph.tokens)[0]
    rest = paragraph.tokens[len(first.tokens) + 1 :]
    choice = read_static(paragraph.only(first), setting) if rest[:4] == ("when", "you", "do", ",") else ()
    linked = paragraph._replace(tokens=(*_EXERTED, *rest[3:]))
    return (*choice, read_triggered(linked, setting)) if choice and "exert" in first.tokens else ()


def _revealing(paragraph: Paragraph, setting: Setting) -> Abilities:
    """Read the revealing of a turn's first draw as a part of the triggered abilities that are linked to it (607.2h)."""
    first, *rest = [each.text for each in split(paragraph.tokens)]
    when = {"each turn": "", "on each of your turns": " during your turn"}.get(first.partition(" you draw ")[2])
    linked = [re.fullmatch(r"whenever you reveal (.*) this way(, .*)", text) for text in rest]
    if when is None or not all(linked):
        return ()
    texts = [f"Whenever you draw {each[1]} as your first card this turn{when}{each[2]}." for each in linked if each]
    return tuple([read_triggered(Paragraph(text, tokenize(text), (), paragraph.names), setting) for text in texts])


def _hidden_mana(paragraph: Paragraph) -> Abilities:
    """A triggered mana ability that was not read as one might help to pay for anything (605.1b)."""
    words = " ".join(paragraph.tokens)
    is_one = re.search(r"(for mana|\bmana\b[^,]*) ?[^,]*,.* adds? ", words) and "target" not in paragraph.tokens
    return (Unread(frozenset({"mana"}), text=paragraph.text),) if is_one and "tap" in words.partition(",")[0] else ()


def is_activated(tokens: Tokens) -> bool:
    return ":" in tokens and tokens[0] not in TRIGGER_WORDS and "." not in tokens[: tokens.index(":")]


def is_keyword_line(tokens: Tokens) -> bool:
    """Say whether a line has the shape of keywords: no sentence, or a word or two and then a cost."""
    if tokens[-1] not in (".", "—") and (len(tokens) <= _LONGEST_KEYWORD_LINE or tokens[0] in KEYWORDS):
        return tokens[0] not in _BEGIN_SENTENCES and _IN_SENTENCES.isdisjoint(tokens)
    has_argument = "—" in tokens[1:3] or tokens[1:4] == ("x", ",", "where")
    return has_argument and {"choose", "chooses"}.isdisjoint(tokens[:2])


def read_keywords(paragraph: Paragraph, setting: Setting) -> Abilities:
    """Return a line's keywords, or none unless the whole line is keywords that are known."""
    if not _as_one_sentence(paragraph).matches("keyword_ability", 0):
        return ()
    found = _keywords(paragraph, setting)
    return () if any(isinstance(ability, Unread) for ability in found) else found


def _keywords(paragraph: Paragraph, setting: Setting) -> Abilities:
    """Take the longest keyword at each step, since one may have commas of its own."""
    line = _as_one_sentence(paragraph)
    found: Abilities = ()
    start = 0
    while start < len(line.tokens):
        end, abilities = line.longest("keyword_ability", start, before=("", ",", ";"))
        if abilities is None:
            ends = ("", ",", ";") if _WITH_COMMAS_OF_THEIR_OWN.isdisjoint(line.tokens) else ("",)
            end = next(at for at in range(start + 1, len(line.tokens) + 1) if line.word(at) in ends)
        item = line.part(start, end)
        text = paragraph.text if item == line else item.text
        found += _finished(abilities, [line], setting, text) or (unread_keyword(item.tokens, text),)
        start = end + 1
    return found


def read_static(paragraph: Paragraph, setting: Setting) -> Abilities:
    """Return the static abilities that a whole paragraph is, or none."""
    sentence = _as_one_sentence(paragraph)
    return _finished(sentence.parse("static"), [sentence], setting, paragraph.text)


def _as_one_sentence(paragraph: Paragraph) -> Sentence:
    tokens = paragraph.tokens
    return Sentence(tokens[:-1] if tokens[-1] == "." else tokens, PLACES_PER_SENTENCE)


def _finished(parsed: Abilities | None, sentences: list[Sentence], setting: Setting, text: str) -> Abilities:
    abilities = (parsed and bound(parsed, sentences, setting)) or ()
    return tuple([ability if ability.text else replace(ability, text=text) for ability in abilities])


def _static_sentences(paragraph: Paragraph, setting: Setting) -> Abilities:
    """Read sentence by sentence. An unread one may qualify the others, so it takes them with it unless harmless."""
    sentences = split(paragraph.tokens)
    whole = unread_clause(paragraph.tokens, paragraph.text)
    if paragraph.bullets or len(sentences) < 2:
        return (whole, *[_hidden(bullet, paragraph.names) for bullet in paragraph.bullets])
    found: Abilities = ()
    for number, sentence in enumerate(sentences, 1):
        is_last_trigger = number == len(sentences) and sentence.tokens[0] in TRIGGER_WORDS
        if abilities := _finished(sentence.parse("static"), sentences[:number], setting, sentence.text):
            found += abilities
        elif is_last_trigger and sentence.word(2) != "do":
            found += (read_triggered(paragraph.only(sentence), setting),)
        elif (unread := unread_clause(sentence.tokens, sentence.text)).touches:
            return (whole,)
        else:
            found += (unread,)
    return found


def _hidden(bullet: str, names: tuple[str, ...]) -> Unread:
    """Classify an ability that a permanent has only if it was chosen from a list."""
    tokens = tokenize(MODE_LINE.sub("", bullet, count=1), names)
    if is_activated(tokens):
        return Unread(words("abilities mana"), This(), text=bullet)
    if tokens and is_triggered(tokens):
        return Unread(words("trigger"), This(), text=bullet)
    return unread_clause(tokens, bullet)

"""Read a list of modes together with the sentence that says how many to choose."""

import re

from msgspec.structs import replace

from .....model.abilities import Mode, Script
from .....model.amounts import ONE, Number
from .....model.effects import Conditional, UnreadEffect
from .....model.expressions import Expression, rewrite, walk
from ....common.parser import Tokens
from ...effects.flow import Happened
from ...effects.verbs import in_order
from ...events.triggers.delayed import Reflexive
from ...language.nouns import ALL_MODES, Each, Placeholder
from ...language.tokens import tokenize, without_label
from ..binding.binder import Setting
from ..binding.targets import deferred_from
from ..sentences import Paragraph, Sentence, split
from ..sequencing import joined
from .scripts import read_mode

Paragraphs = list[list[Sentence]]

MODE_LINE = re.compile(r"[•·*] ?|\+ (?=\{)|(?=(\{P\})+ —)")
_MOST_MODES = 16
_FIRST_SENTENCE_OF_A_MODE = 100


def read_script(paragraphs: Paragraphs, printed: Paragraph, setting: Setting) -> tuple[Script, str]:
    """Return a script, and the text, if any, that hides what must be declared for it."""
    bullets = printed.bullets
    if not bullets:
        main, unread = read_mode(paragraphs, setting)
        return Script(main), unread
    header, paragraphs, closing, is_later = _without_header(paragraphs)
    main, unread = read_mode(paragraphs, setting)
    if is_later and (reflexive := _reflexive(paragraphs, printed, setting)):
        return reflexive
    if is_later:
        return Script(replace(main, effect=UnreadEffect(" ".join(bullets)))), unread
    if header is None or len(bullets) > _MOST_MODES:
        return Script(main), next((paragraph[-1].text for paragraph in paragraphs if paragraph), bullets[0])
    prelude = (*setting.prelude, *[sentence for paragraph in paragraphs for sentence in paragraph])
    modes = [_read_bullet(bullet, printed.names, setting._replace(prelude=prelude)) for bullet in bullets]
    header = rewrite(header, lambda node: Number(len(modes)) if node == ALL_MODES else _ungrouped(node))
    unread = next(filter(None, (unread, *[unread for _, unread in modes])), "")
    script = replace(header, main=main, modes=tuple([mode for mode, _ in modes]))
    return _closed_by(closing, script, setting, unread) if closing else (script, unread)


def _closed_by(closing: Paragraphs, script: Script, setting: Setting, unread: str) -> tuple[Script, str]:
    """What is printed below the modes is done after them. It can be a part of each if only one is ever chosen."""
    last, hidden = read_mode(closing, setting)
    text = " ".join(sentence.text for paragraph in closing for sentence in paragraph)
    effect = last.effect if script.most == ONE and not (script.or_all or last.slots) else UnreadEffect(text)
    modes = tuple([replace(mode, effect=in_order(mode.effect, effect)) for mode in script.modes])
    return replace(script, modes=modes), unread or hidden or text * bool(last.slots)


def _reflexive(paragraphs: Paragraphs, printed: Paragraph, setting: Setting) -> tuple[Script, str] | None:
    """Read a text that ends in "when you do, choose one"."""
    *before, last = paragraphs[-1]
    if last.tokens[:5] != ("when", "you", "do", ",", "choose") or len(paragraphs) > 1 or not before:
        return None
    main, unread = read_mode([before], setting)
    later, hidden = read_script([[last.part(4)]], printed, setting._replace(prelude=(*setting.prelude, *before)))
    if main.slots or hidden:
        return None
    return Script(replace(main, effect=joined([main.effect, Conditional(Happened(), Reflexive(later))]))), unread


def _ungrouped(node: Expression) -> Expression:
    return node.description.filter if isinstance(node, Each) else node


def _without_header(paragraphs: Paragraphs) -> tuple[Script | None, Paragraphs, Paragraphs, bool]:
    """Return how many modes to choose, the text before and after that, and whether the choice is made only later."""
    for number, paragraph in enumerate(paragraphs):
        for start, sentence in enumerate(paragraph):
            if "choose" in sentence.tokens and deferred_from(sentence) is not None:
                return None, paragraphs, [], True
            tokens: Tokens = sum(((".", *each.tokens) for each in paragraph[start:]), ())[1:]
            header: Script | None = Sentence(tokens[:-1] if tokens[-1] == "—" else tokens).parse("modal")
            if header is not None and not any(isinstance(node, Placeholder) for node in walk(header)):
                return header, [*paragraphs[:number], paragraph[:start]], paragraphs[number + 1 :], False
    is_vote_or_dilemma = any("votes" in sentence.tokens for paragraph in paragraphs for sentence in paragraph)
    return None, paragraphs, [], is_vote_or_dilemma


def _read_bullet(line: str, names: tuple[str, ...], setting: Setting) -> tuple[Mode, str]:
    text = MODE_LINE.sub("", line, count=1)
    tokens = tokenize(without_label(text), names)
    cost, weight = (), 1
    if tokens[:1] and tokens[0].startswith("{") and "—" in tokens:
        price, tokens = tokens[: tokens.index("—")], tokens[tokens.index("—") + 1 :]
        if set(price) == {"{p}"}:
            weight = len(price)
        elif (cost := Sentence(price).parse("cost")) is None:
            return Mode(text=text), text
    mode, unread = read_mode([split(tokens, _FIRST_SENTENCE_OF_A_MODE)], setting)
    return replace(mode, cost=cost, weight=weight, text=text), unread

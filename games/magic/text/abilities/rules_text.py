"""Read the whole text of one face: its paragraphs, the sections they fall under, and a spell's instructions."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from .....model.amounts import Number, Stat
from .....model.conditions import Compare, Condition, Conjunction
from .....model.effects import UnreadEffect
from .....model.expressions import rewrite
from .....model.filters import Tagged, This, You
from .....model.pool import MISSING_TEXT
from ...language.abilities import Ability, Activated, Keyword, Spell, Static, Triggered
from ...language.compiled import STATIONED
from ...language.cost_parts import cost_words
from ...language.tags import STATE_HARNESSED, STATE_SOLVED
from ...language.tokens import plain, tokenize
from ...state.abilities.cast_conditions import KICKERS, Paid
from ...state.abilities.modifications import ChangeTypes, Continuous, Grant, SetBase
from ...state.abilities.play_limits import OnlyIf
from ...state.abilities.replacements import AsEnters
from ...state.abilities.scripts import keywords
from ...state.objects.chosen_words import WasChosen
from ...state.objects.measures import ClassLevel
from ...state.objects.queries import Fits
from ..binding.binder import Setting
from ..phrases.statics.outside_play import Aside
from ..sentences import Paragraph, Sentence, split
from .dungeons import read_dungeon
from .keyword_effects import DEFEAT
from .modes import MODE_LINE, read_script
from .paragraphs import Abilities, is_activated, is_keyword_line, read_keywords, read_paragraph, read_static
from .triggered import TRIGGER_WORDS
from .unread import begins_with_a_keyword, is_about_own_casting, unread_clause, wholly_unknown

LONGEST_TEXT = 5000  # characters; the longest real card has about a fifth of that

_LEVELS = re.compile(r"LEVEL (\d{1,3})(?:-(\d{1,3})|\+)", re.IGNORECASE)
_STATION = re.compile(r"STATION (\d{1,3})\+|(\d{1,3})\+ \| ")
_SIZE = re.compile(r"(\d{1,3})/(\d{1,3})")
_CLASS_LEVEL = re.compile(r"(?:\{[^}]*\})+: Level (\d)")
_DIE_RESULT = re.compile(r"\d+(?: ?[-—] ?\d+|\+| or (?:less|more))? \| ")
_LATER_THIS_TURN = re.compile(r"\b(this turn|next|this way|this combat|you do|until)\b")
_FROM_ELSEWHERE = re.compile(r"~ from your graveyard|~ is (in your graveyard|suspended|exiled)|~ haunts")
_ON_THE_STACK = re.compile(r"~ can't be (countered|copied)")
_ANCHOR_WORDS = re.compile(r"as ~ enters , choose (\w+) or (\w+) \.")
# Of drafts, and of variants that are not played here.
_OF_THE_DRAFT = re.compile(
    r"As you draft |Reveal [^.]* as you draft it|Instead of drafting |Immediately after the draft"
    r"|During the draft, |As long as [^.]* during the draft, |Each player passes the last card from each booster"
    r"|If you would (planeswalk|roll one or more planar dice), |If [^,]* would assemble a Contraption, "
)
_LABELS: dict[tuple[str, ...], Condition] = {
    ("max", "speed"): Compare(Stat("speed", You()), ">=", Number(4)),
    ("solved",): Fits(This(), Tagged(STATE_SOLVED)),
    ("∞",): Fits(This(), Tagged(STATE_HARNESSED)),
}


def read_text(text: str, names: tuple[str, ...], kinds: frozenset[str]) -> Abilities:
    """Read the text of an object that has these types and subtypes."""
    if len(text) > LONGEST_TEXT:
        return wholly_unknown(f"a text of more than {LONGEST_TEXT:,} characters")
    if MISSING_TEXT in text:
        return read_text(text.replace(MISSING_TEXT, ""), names, kinds) + wholly_unknown(MISSING_TEXT)
    if "dungeon" in kinds:
        return read_dungeon(text, names)
    setting = Setting(not kinds.isdisjoint(("instant", "sorcery")), kinds)
    paragraphs = list(_paragraphs(text, names))
    abilities = _spell_card(paragraphs, setting) if setting.is_spell else tuple(_permanent(paragraphs, setting))
    abilities = _with_kickers_named(abilities) if "kicked with" in text else abilities
    abilities += (DEFEAT,) * ("siege" in kinds)
    return tuple([replace(each, zones=("command",)) for each in abilities]) if "emblem" in kinds else abilities


def _with_kickers_named(abilities: Abilities) -> Abilities:
    costs = [f"kicker {cost_words(each.cost)}" for each in keywords(abilities, "kicker")]
    names = {(cost,): (name,) for cost, name in zip(costs, KICKERS, strict=False)}
    return rewrite(
        abilities,
        lambda node: replace(node, names=names[node.names]) if isinstance(node, Paid) and node.names in names else node,
    )


def _paragraphs(text: str, names: tuple[str, ...]) -> Iterator[Paragraph]:
    groups: list[list[str]] = []
    for line in filter(None, map(plain, text.split("\n"))):
        if groups and MODE_LINE.match(line):
            groups[-1].append(line)
        elif groups and _DIE_RESULT.match(line) and "roll" in groups[-1][0].lower():
            groups[-1][0] += f"\n{line}"
        else:
            groups.append([line])
    for line, *bullets in groups:
        if split(tokens := tokenize(line, names)):
            yield Paragraph("\n".join((line, *bullets)), tokens, tuple(bullets), names)


# Instants and sorceries


def _spell_card(paragraphs: list[Paragraph], setting: Setting) -> Abilities:
    abilities: Abilities = ()
    instructions: list[list[Sentence]] = []
    printed: list[Paragraph] = []
    number = 1
    for paragraph in paragraphs:
        if apart := _standing_apart(paragraph, setting):
            abilities += apart
            continue
        lifted = {each: _lifted(each, paragraph, setting) for each in split(paragraph.tokens, number)}
        number += len(lifted)
        abilities = sum(lifted.values(), abilities)
        if kept := [sentence for sentence, statics in lifted.items() if not statics]:
            abilities += tuple([unread_clause(each.tokens, each.text) for each in kept if _guards_the_spell(each)])
            instructions.append(kept)
            printed.append(paragraph)
    text, bullets = "\n".join(each.text for each in printed), sum((each.bullets for each in printed), ())
    script, unread = read_script(
        instructions, Paragraph(text, (), bullets, printed[0].names if printed else ()), setting
    )
    if instructions and instructions[0][0].tokens[:3] == ("when", "you", "do"):  # it triggers as the spell is cast
        unread = instructions[0][0].text
        script = replace(script, main=replace(script.main, effect=UnreadEffect(unread)))
    return (*abilities, Spell(script, unread, text=text, zones=("stack",)))


def _guards_the_spell(sentence: Sentence) -> bool:
    """Say whether an unread instruction also matters before the spell resolves."""
    return bool(_ON_THE_STACK.search(sentence.text)) and sentence.parse("effect") is None


def _standing_apart(paragraph: Paragraph, setting: Setting) -> Abilities:
    """Return the abilities of a paragraph on an instant or sorcery, unless it is instructions."""
    tokens, first = paragraph.tokens, split(paragraph.tokens)[0]
    if _is_own_trigger(paragraph) or is_activated(tokens):
        return read_paragraph(paragraph, setting)
    if paragraph.bullets:
        return ()
    if read_keywords(paragraph, setting) or (
        is_keyword_line(tokens) and "where" not in tokens and first.parse("effect") is None
    ):
        return read_paragraph(paragraph, setting)
    if begins_with_a_keyword(split(tokens)):
        return read_static(paragraph, setting) or (unread_clause(tokens, paragraph.text),)
    if not _speaks_of_itself(first):
        return ()
    is_unread_cost = is_about_own_casting(first.tokens) and not read_static(paragraph.only(first), setting)
    return read_static(paragraph, setting) or ((unread_clause(tokens, paragraph.text),) if is_unread_cost else ())


def _is_own_trigger(paragraph: Paragraph) -> bool:
    """Tell a trigger of the card itself from one that the spell sets up."""
    if paragraph.tokens[0] not in TRIGGER_WORDS:
        return False
    text = " ".join(paragraph.tokens)
    event = text.partition(",")[0]
    return ("~" in event and not _LATER_THIS_TURN.search(event)) or bool(_FROM_ELSEWHERE.search(text))


def _speaks_of_itself(sentence: Sentence) -> bool:
    """Say whether a sentence might be a static ability of the spell rather than an instruction."""
    about_itself = "~" in sentence.tokens or sentence.tokens[0] in ("x", "spend")
    is_static = is_about_own_casting(sentence.tokens) or sentence.tokens[-2:] == ("split", "second")
    return about_itself and (is_static or sentence.parse("effect") is None)


def _lifted(sentence: Sentence, paragraph: Paragraph, setting: Setting) -> Abilities:
    found = read_static(paragraph.only(sentence), setting) if _speaks_of_itself(sentence) else ()
    return () if any(each.zones == ("battlefield",) and isinstance(each, Static) for each in found) else found


# Permanents


def _permanent(paragraphs: list[Paragraph], setting: Setting) -> Iterator[Ability]:
    """A heading, such as a range of levels, puts a condition on all that follows it. A label covers one paragraph."""
    section: Condition | None = None
    thresholds = [found[1] or found[2] for each in paragraphs if (found := _STATION.match(each.text))]
    if thresholds and "spacecraft" in setting.nouns:
        stationed = _between("charge", thresholds[-1], None)
        yield Continuous(This(), (ChangeTypes(("artifact", "creature")),), condition=stationed, text=STATIONED)
    for paragraph in paragraphs:
        text, tokens = paragraph.text, paragraph.tokens
        label = tokens[: tokens.index("—")] if "—" in tokens[:-1] else ()
        if levels := _LEVELS.fullmatch(text):
            section = _between("level", levels[1], levels[2])
        elif station := _STATION.match(text):
            section = _between("charge", station[1] or station[2], None)
            for rest in _paragraphs(text[station.end() :], paragraph.names):
                yield from _within(section, rest, setting)
        elif level := _CLASS_LEVEL.fullmatch(text):
            section = Compare(ClassLevel(), ">=", Number(int(level[1])))
            yield from read_paragraph(paragraph, setting)
        elif anchored := _anchored(paragraph, setting):
            yield from anchored
        elif _OF_THE_DRAFT.match(text):
            yield Aside(text=text)
        elif section:
            yield from _within(section, paragraph, setting)
        elif label in _LABELS:
            yield from _within(_LABELS[label], paragraph._replace(tokens=tokens[len(label) + 1 :]), setting)
        else:
            yield from read_paragraph(paragraph, setting)


def _anchored(paragraph: Paragraph, setting: Setting) -> Abilities:
    """Read a choice of anchor words, each of which stands before the ability that it gives (614.12c)."""
    choice = _ANCHOR_WORDS.fullmatch(" ".join(paragraph.tokens))
    lines = [MODE_LINE.sub("", bullet, count=1).partition(" — ") for bullet in paragraph.bullets]
    if choice is None or choice.groups() != tuple([word.lower() for word, _, _ in lines]):
        return ()
    found: Abilities = (AsEnters(chooses="word", options=choice.groups(), text=paragraph.text.partition("\n")[0]),)
    for word, _, text in lines:
        for each in _paragraphs(text, paragraph.names):
            found += tuple(_within(WasChosen("word", word.lower()), each, setting))
    return found


def _between(counter: str, least: str, most: str | None) -> Condition:
    counters = Stat(f"counter:{counter}", This())
    enough = Compare(counters, ">=", Number(int(least)))
    return enough if most is None else Conjunction((enough, Compare(counters, "<=", Number(int(most)))))


def _within(condition: Condition, paragraph: Paragraph, setting: Setting) -> Iterator[Ability]:
    """Yield a paragraph's abilities, each made to work only while a condition holds."""
    if size := _SIZE.fullmatch(paragraph.text):
        base = SetBase(Number(int(size[1])), Number(int(size[2])))
        yield Continuous(This(), (base,), condition=condition, text=paragraph.text)
        return
    for ability in read_paragraph(paragraph, setting):
        if isinstance(ability, Activated):
            yield replace(ability, limits=(*ability.limits, OnlyIf(condition)))
        elif isinstance(ability, Static | Triggered):
            both = condition if ability.condition is None else Conjunction((condition, ability.condition))
            yield replace(ability, condition=both)
        elif isinstance(ability, Keyword):
            yield Continuous(This(), (Grant((ability.text,)),), condition=condition, text=ability.text)
        else:
            yield ability

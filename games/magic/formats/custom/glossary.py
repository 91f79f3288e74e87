"""What one file's cards define for each other, and each card's text with those definitions written in."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....common.formats import limits
from ...language.printed import PrintedFace
from ...language.tokens import new_subtype, without_label
from ...language.vocabulary import CARD_TYPES, COLORS, SUBTYPES, SUPERTYPES, plural, split_type_line, words
from .restatements import explains_a_term, is_restatement, printed_keyword, restates
from .shorthand import with_capitals, written_out
from .templates import Arguments, Template, with_sample_arguments

_DEPTH = 3  # of definitions that use other definitions
_MOST_DEFINITIONS = 500
_MANA = r"(?:\{[^{}\s]{1,6}\})+"
_WORD = r"[A-Za-zÀ-ÖØ-öø-ž][A-Za-zÀ-ÖØ-öø-ž'!-]*"
_NAME = rf"{_WORD}(?: (?!X\b){_WORD}){{0,3}}?"
_ARGUMENTS = (
    rf"(?: (?P<number>\d{{1,4}}|X)\b)?(?:(?: ?— ?| )(?P<mana>{_MANA})(?!,)|—(?P<cost>[^()]{{1,200}}?)(?=\.?$))?"
)
_USE = rf"(?P<name>{_NAME}){_ARGUMENTS}"
_REMINDER = r" ?\(([^()]*)\)"
_CLAUSE_START = r'(?:^|[.:,•—] |"|\b[Tt]hen )'
_IMPERATIVE = rf"(?:{_CLAUSE_START}(?:[Yy]ou (?:may )?)?|\band )"
_CLAUSE_END = r'(?=$|[.,"]| and | then )'
_AN_ABILITY = r"(?i)(?:when|whenever|at|as|if|cast|this|~|you may cast)\b|~ (?!deals|gets|gains)|[^.\"]*:"
_TOKEN_DEFINITION = r"(?:It's|It is|They're|They are|Each is|(?:An? )?{0}s?(?: tokens?)? (?:is|are)) (?:an? )?(.+)"
_OF_SENTENCES = words(
    "target you your each all it its them this that a an the draw discard destroy exile counter tap untap shuffle "
    "sacrifice return choose create gain lose put add deal transform level can't gets get has have when whenever "
    "enters enchanted equipped he she then become pay control"
)
_KNOWN_TYPES = SUBTYPES.union(CARD_TYPES, SUPERTYPES, COLORS)


class _Use(NamedTuple):
    name: str
    arguments: Arguments
    typed: str


class _Token(NamedTuple):
    """What stands before and after the word "token"."""

    description: str
    abilities: str


def _use(match: re.Match[str]) -> _Use:
    return _Use(match["name"].lower(), Arguments(match["number"] or "", match["mana"] or match["cost"] or ""), match[0])


def _keyword_line(line: str) -> list[_Use]:
    """Return the keywords that a line consists of, or none if it is anything else."""
    has_stop, line = line.rstrip().endswith("."), line.strip().removesuffix(".")
    items = [re.fullmatch(_USE, item) for item in ([line] if "—" in line else re.split(r"[,;] ", line))]
    uses = [_use(item) for item in items if item]
    is_sentence = any(not _OF_SENTENCES.isdisjoint(use.name.split()) and not printed_keyword(use.name) for use in uses)
    is_sentence |= has_stop and any(" " in use.name and not any(use.arguments) for use in uses)
    return [] if is_sentence or len(uses) < len(items) else uses


class Glossary:
    """Give it every definition and every face first, then ask for each face's text."""

    def __init__(self) -> None:
        self._keywords: dict[str, Template] = {}
        self._declared: set[str] = set()
        self._tokens: dict[str, _Token] = {}
        self._subtypes: dict[str, bool] = {}  # whether it is a creature type

    # Learning

    def declare(self, heading: str, text: str) -> bool:
        """Take a definition from a list of keywords. Return whether its heading has the shape of one."""
        heading, text = with_sample_arguments(heading), with_sample_arguments(" ".join(text.split()))
        text = text[1:-1] if re.fullmatch(_REMINDER, text) else text
        if heading.lower().endswith(" token"):
            return self._learn_token(heading[:-6], text) or self._learn_token(heading[:-6], f"It's {text}")
        heading += " 9999" * ("9999" in text and not re.search(r"\d", heading))
        heading += " {9998}" * ("9998" in text and "{" not in heading)
        if not (match := re.fullmatch(_USE, heading)):
            return False
        use = _use(match)
        if not restates(printed_keyword(use.name), text):
            self._keywords[use.name] = Template.of(_as_rules(use, text), use.arguments)
            self._declared.add(use.name)
        return True

    def learn_token(self, face: PrintedFace) -> None:
        """Take a token that the file lists as a card."""
        self._learn_subtypes(face)
        supertypes, types, _ = split_type_line(face.type_line or "")
        letters = face.colors or tuple(face.mana_cost or "")
        colors = " and ".join(color for color, letter in COLORS.items() if letter in letters) or "colorless"
        size = "" if face.power is None else f"{face.power}/{face.toughness}"
        parts = (*sorted(supertypes), size, colors, (face.type_line or "").partition("—")[2].strip(), *sorted(types))
        lines = filter(None, re.sub(_REMINDER, "", face.oracle_text or "").replace(face.name, "~").split("\n"))
        had = [line.lower() if _keyword_line(line) else f'"{line}"' for line in lines]
        self._tokens[face.name.removesuffix(" Token")] = _Token(" ".join(filter(None, parts)), " and ".join(had))

    def learn(self, face: PrintedFace) -> None:
        self._learn_subtypes(face)
        for line in (face.oracle_text or "").split("\n") if "(" in (face.oracle_text or "") else ():
            for before, reminder in _reminders(line.replace(face.name, "~") if " " in face.name else line):
                if defined := _defined(before, reminder):
                    self._learn_keyword(*defined)
                elif name := _token_named(before):
                    self._learn_token(name, reminder)

    def _learn_keyword(self, use: _Use, text: str) -> None:
        template, earlier = Template.of(text, use.arguments), self._keywords.get(use.name)
        is_better = template.rank > earlier.rank if earlier else len(self._keywords) < _MOST_DEFINITIONS
        if is_better and use.name not in self._declared:
            self._keywords[use.name] = template

    def _learn_token(self, name: str, reminder: str) -> bool:
        if restates(name.lower(), reminder) or not (token := _token_defined(name, reminder)):
            return False
        self._tokens.setdefault(name, token)
        self._learn_subtype(name, "creature" in token.description)
        return True

    def _learn_subtypes(self, face: PrintedFace) -> None:
        left, _, right = (face.type_line or "").partition("—")
        for word in right.split() if "Planeswalker" not in left else ():
            self._learn_subtype(word, "Creature" in left or "Kindred" in left)
        if "token" in (face.oracle_text or ""):
            for made in re.findall(
                r"/[\dX]+ [a-z ]{0,40}((?:[A-Z][\w-]+ ){1,3})[a-z ]{0,24}token", face.oracle_text or ""
            ):
                for word in made.split():
                    self._learn_subtype(word, True)

    def _learn_subtype(self, word: str, of_creatures: bool) -> None:
        is_new = word.lower() not in _KNOWN_TYPES and word not in ("Time", "Lord")
        if is_new and re.fullmatch(r"[A-Z][\w-]+", word) and len(self._subtypes) < _MOST_DEFINITIONS:
            self._subtypes.setdefault(word, of_creatures)

    # Writing out

    def text_of(self, face: PrintedFace) -> str:
        lines = (face.oracle_text or "").split("\n")
        return "\n".join([self._line(line, face.name) for line in lines])

    def _line(self, typed: str, name: str) -> str:
        # A name of several words may hold any of the words that are looked for.
        hidden = name if " " in name else "\0"
        line = typed.replace(hidden, "~")
        text = self._with_reminders_read(line) if "(" in line else line
        for _ in range(_DEPTH if self._keywords else 0):
            if len(text) <= limits.TEXT_LENGTH:
                text = "\n".join(map(self._with_keywords, text.split("\n")))
        if len(text) > limits.TEXT_LENGTH:
            return text[: limits.TEXT_LENGTH + 1]  # which is too long to be read
        text = "\n".join(_outside_brackets(each) for each in self._with_tokens(text).split("\n"))
        text = self._with_subtypes(text, name)
        return typed if text == line else text

    def _with_reminders_read(self, line: str) -> str:
        """Keep a restatement, put a keyword's own definition in its place, and take any other text out of brackets."""
        text = ""
        pieces = re.split(_REMINDER, line)
        for piece, reminder in zip(pieces[::2], pieces[1::2], strict=False):
            text += piece
            before = re.sub(_REMINDER, "", text)
            if defined := _defined(before, reminder):
                use, meaning = defined
                declared = use.name in self._declared and self._keywords[use.name].filled(use.arguments)
                text = _with_keyword(text, use.name, Template.of(declared or meaning, use.arguments))
            elif _token_named(before) in self._tokens and _token_defined(_token_named(before), reminder):
                continue
            elif not reminder.strip() or is_restatement(before, reminder):
                text += f"{' ' * bool(text)}({reminder})"
            else:
                text += ("\n" if _keyword_line(before) else " " * bool(text)) + reminder
        return text + pieces[-1]

    def _with_keywords(self, line: str) -> str:
        lower = line.lower()
        for name, template in self._keywords.items():
            if name in lower and len(line) <= limits.TEXT_LENGTH:
                line = "\n".join(_with_keyword(each, name, template) for each in line.split("\n"))
        return line

    def _with_tokens(self, text: str) -> str:
        for name, (description, abilities) in self._tokens.items() if "reate" in text else ():
            if name in text and len(text) <= limits.TEXT_LENGTH:
                made = rf"(\b[Cc]reates? (?:a number of |that many |\w+ )(?:tapped )?){re.escape(name)}"

                def in_full(match: re.Match[str], description: str = description, had: str = abilities) -> str:
                    stop = match[3] if not had.endswith('."') else ""
                    return f"{match[1]}{description} {(match[2] or 'token').strip()}{f' with {had}' * bool(had)}{stop}"

                text = re.sub(rf"{made}(?:( tokens?)\b|s?(?=$|[.,]))(\.?)", in_full, text)
        return text

    def _with_subtypes(self, text: str, name: str) -> str:
        for word, of_creatures in self._subtypes.items():
            if word[:-2] in text:
                marked = new_subtype(word, of_creatures)
                # Where the card's name begins with the word, only what stands around it shows a type.
                after = r"(?:(?<=\ba )|(?<=\ban )|(?<=ther |rget |each )|(?<=non-)|(?=\S+ (?:creature|token)))"
                start = (after if word in name.replace(",", " ").split() else "") + r"(?<![\w‹«])(?<!named )"
                text = re.sub(rf"{start}{re.escape(word)}(?![\w-])", marked, text)
                text = re.sub(rf"\b(?:{re.escape(plural(word))}|{re.escape(word)}s)\b(?![›»])", f"{marked}s", text)
        return text


def _reminders(line: str) -> Iterator[tuple[str, str]]:
    return ((re.sub(_REMINDER, "", line[: each.start()]), each[1]) for each in re.finditer(_REMINDER, line))


def _outside_brackets(line: str) -> str:
    """Write out shorthand, except in the reminders that are left."""
    rules, bracket, rest = line.partition(" (")
    if not bracket or not rest.endswith(")") or ")" in rest[:-1]:
        return line if line.startswith("(") else written_out(line)
    return written_out(rules) + bracket + rest


def _defined(before: str, reminder: str) -> tuple[_Use, str] | None:
    """Return the keyword that a reminder defines, as it is used before it, and its rules text."""
    use = None
    if action := re.match(rf"To ({_NAME})(?: (?:\d+|X|{_MANA}))?, ", reminder):
        used = re.search(rf"(?i:\b(?P<name>{re.escape(action[1])})\b){_ARGUMENTS}", before)
        use = used and _use(used)
    elif uses := _keyword_line(before):
        use = ([each for each in uses if not printed_keyword(each.name)] or uses)[-1]
    elif last := re.search(rf"{_CLAUSE_START}(?:[Yy]ou (?:may )?)?(?=[A-Za-z-]+(?: \S+)?\.? ?$){_USE}\.? ?$", before):
        use = _use(last)
        use = None if printed_keyword(use.name) or " " in use.name or use.name in _OF_SENTENCES else use
    if use is None or not reminder.strip():
        return None
    if printed_keyword(use.name) and reminder.startswith("Activate only"):
        return None
    if explains_a_term(before, reminder):
        return None
    return use, _as_rules(use, reminder)


def _as_rules(use: _Use, reminder: str) -> str:
    """Turn the manner of reminders into that of rules text."""
    name = re.escape(use.name)
    text = re.sub(rf"(?i)^To {name}(?: \S+)?, ", "", reminder.strip())
    text = re.sub(rf"(?i)(?<=\. ){name} only\b", "Activate only", text)
    if use.arguments.cost:
        price = f"by paying {use.arguments.cost} rather than paying its mana cost"
        text = re.sub(rf"(?i)\bfor its {name} cost\b", lambda _: price, text)
    return with_capitals(text) + "." * (not text.endswith((".", '"')))


def _with_keyword(line: str, name: str, template: Template) -> str:
    """Write a keyword's meaning in: as an ability of the card, as one that is given, or as an instruction."""
    rules = re.sub(_REMINDER, "", line)
    if any(use.name == name for use in _keyword_line(rules)):
        lines = [_as_ability(use, template) if use.name == name else use.typed for use in _keyword_line(rules)]
        return with_capitals("\n".join(lines))
    label = line[: len(line) - len(without_label(line))]

    def in_place(match: re.Match[str]) -> str:
        before, meaning = match.string[: match.start()], template.filled(_use(match).arguments)
        sentence = re.split(r'[."] ', before)[-1]
        if meaning and re.search(r"\b(?:ha(?:s|ve)|gains?|tokens? with) (?:[a-z ,]{1,60}(?:,| and) )?$", before):
            return f'"{meaning}"'
        is_instruction = re.search(f"{_IMPERATIVE}$", before) and re.match(_CLAUSE_END, match.string[match.end() :])
        # A condition or a "may" would reach only the first of several sentences.
        is_cut = ". " in (meaning or "") and re.search(r"(?i)\b(?:if|may|unless)\b", sentence)
        if meaning and is_instruction and not is_cut and not re.match(_AN_ABILITY, meaning):
            meaning = re.sub("^You ", "", meaning) if re.search(r"(?i)\b(?:you|may) $", before) else meaning
            return meaning[0].lower() + meaning[1:].removesuffix(".")
        return _unreadable(match[0]) if printed_keyword(name) else match[0]

    use = rf"(?<![\w*-])(?P<name>(?i:{re.escape(name)}))(?![\w-])(?: (?P<number>\d{{1,4}}|X)\b)?(?: (?P<mana>{_MANA}))?"
    text = label + re.sub(rf"{use}(?P<cost>)(?![^()]*\))", in_place, line[len(label) :])
    return line if text == line else with_capitals(text.replace('.".', '."'))


def _as_ability(use: _Use, template: Template) -> str:
    """The keyword stays in front, as an ability word would, unless that would give it a printed meaning."""
    meaning = template.filled(use.arguments)
    if meaning is None:
        return _unreadable(use.typed) if printed_keyword(use.name) else use.typed
    if re.match(r"(?:This \w+|~) [^.:]*\. ", meaning):
        meaning = re.sub(r"\. (When|Whenever) (?:it|this \w+|~) ", r".\n\1 ~ ", meaning)
    labelled = f"{use.name.capitalize()}{f' {use.arguments.number}'.rstrip()} — {meaning}"
    return labelled if without_label(labelled) == meaning else meaning


def _unreadable(use: str) -> str:
    """Keep a printed keyword that the set has redefined from being read as printed."""
    return f"*{use}"


def _token_named(before: str) -> str:
    names = re.findall(r"\b[Cc]reates? (?:a number of |that many |\w+ )(?:tapped )?([A-Z][\w-]+) tokens?\b", before)
    return names[-1] if names else ""


def _token_defined(name: str, reminder: str) -> _Token | None:
    if not (match := re.fullmatch(_TOKEN_DEFINITION.format(re.escape(name)), reminder.strip())):
        return None
    description, _, abilities = match[1].removesuffix(".").partition(" with ")
    parts = [word for word in description.split() if word not in ("token", "tokens")]
    parts = [word.removesuffix("s") if word.removesuffix("s") in CARD_TYPES else word for word in parts]
    first_type = next((at for at, word in enumerate(parts) if word in CARD_TYPES), None)
    if first_type is None:
        return None
    if not any(word[0].isupper() for word in parts):
        parts.insert(first_type, name)
    return _Token(" ".join(parts), abilities)

"""Deck files as sections of counted names, before any name is looked up."""

import re
from collections.abc import Iterable

from msgspec import Struct, field

from . import limits
from .rows import NAME_KEYS, Entry, plain_key, value_under
from .sheets import sheet_entries
from .source import Source

MAIN = "main"
SIDEBOARD = "sideboard"
_SECTIONS = {
    **dict.fromkeys(("main", "deck", "maindeck", "mainboard", "decklist"), MAIN),
    **dict.fromkeys(("side", "sb", "sideboard", "sidedeck"), SIDEBOARD),
    **dict.fromkeys(("commander", "commanders"), "commander"),
    **dict.fromkeys(("maybe", "maybeboard", "considering"), "maybeboard"),
    **dict.fromkeys(("reinforcement", "reinforcements"), "reinforcements"),
    **dict.fromkeys(("about", "metadata"), "about"),
    "companion": "companion",
    "tokens": "tokens",
}
_COUNT_KEYS = ("count", "quantity", "qty", "copies", "amount")
_LARGEST_SIDEBOARD = 15
_LONGEST_LINE = 1000
_HEADING = re.compile(r"(?://|#+)? ?\[?(?P<title>[A-Za-z ]+?)\]? ?:? ?(?P<total>\(\d+(?: cards)?\))?:?")
_CATEGORY = re.compile(
    r"(?i)(?:\d+ )?(?:(?:creature|land|instant|spell|artifact|enchantment|planeswalker|battle|ninja|jutsu|mission"
    r"|client)s?|sorcery|sorceries|other|other spells)(?: ?\(\d+\))?:?"
)
_TITLE = re.compile(r"(?i)(?:// ?)?name ?[:=] ?(.*)")
_NOISE = re.compile(r"(?i)//|#|layout (?:main|sideboard):|author:|[-=_*]+$")
_LINE = re.compile(r"(?i)(?:[-*•] )?(?P<side>SB: ?)?(?:(?P<count>\d{1,9})(?: ?[x×])? )?(?:\[[^\]]*\] )?(?P<name>.+)")
_TRAILING_COUNT = re.compile(r"(?i)(.+) [x×] ?(\d{1,9})")
_CODE = re.compile(r"\[([^\[\]]+)\]")
# Forge's `|SET`, Arena's `(SET) 12`, and the tags and foil marks of deck sites.
_DECORATION = re.compile(r"\+?\|.*| \([A-Za-z0-9_]{0,8}\)(?: .*)?$| [#^\[<].*| \*[A-Za-z]+\*.*")


class DeckLine(Struct):
    """Some copies of a card. `names` are the ways to read its name, the most literal first. `code` may be its id."""

    place: str
    section: str
    count: int
    names: tuple[str, ...]
    code: str = ""


class Decklist(Struct):
    name: str = ""
    lines: list[DeckLine] = field(default_factory=list)

    def add(self, place: str, section: object, count: object, name: object, code: object = "") -> None:
        """Add a line from a structured file. A count that is not a whole number is kept as -1, to be reported."""
        number = re.fullmatch(r"\s*([0-9]{1,9})(?:\.0|x)?\s*", str(count))
        title = plain_key(section or MAIN)
        name, code = (str(text or "")[:_LONGEST_LINE] for text in (name or code, code))
        self.lines.append(DeckLine(place, _SECTIONS.get(title, title), int(number[1]) if number else -1, (name,), code))


def read_decklist(source: Source) -> Decklist:
    """Read a sheet with name and count columns, or a list with one card on each line."""
    if (rows := sheet_entries(source, _COUNT_KEYS)) is not None:
        return _from_sheet(source, rows)
    if source.head.startswith(("<", "{")):
        raise source.error("not a deck in any known format")
    return _from_lines(source.text(limits.DOCUMENT_BYTES).split("\n"))


def _from_sheet(source: Source, rows: Iterable[Entry]) -> Decklist:
    deck = Decklist()
    for place, row in rows:
        if isinstance(row, Exception):
            raise source.error(str(row), place)
        in_sideboard = str(value_under(row, ("sideboarded", "sideboard"))).lower() in ("yes", "true")
        section = SIDEBOARD if in_sideboard else value_under(row, ("section", "board"))
        names = value_under(row, NAME_KEYS), value_under(row, ("cardid",))
        deck.add(place, section, value_under(row, _COUNT_KEYS), *names)
    return deck


def _from_lines(lines: list[str]) -> Decklist:
    deck = Decklist()
    section = MAIN
    gaps: list[int] = []
    after_blank = False
    for number, written in enumerate(lines, 1):
        line = " ".join(written[:_LONGEST_LINE].split())
        if title := _TITLE.fullmatch(line):
            deck.name = title[1]
        elif heading := _section_of(line):
            section = heading
        elif section == "about" and not line[:1].isdigit():
            deck.name = line.removeprefix("Name ") if line.startswith("Name ") else deck.name
        elif line and not _NOISE.match(line) and not _CATEGORY.fullmatch(line):
            if section == "about" or (after_blank and section in ("commander", "companion")):
                section = MAIN
            elif after_blank and deck.lines:
                gaps.append(len(deck.lines))
            deck.lines.append(_card_line(line, f"line {number}", section))
        after_blank = not line
    if len(gaps) == 1:
        _split_off_sideboard(deck.lines, gaps[0])
    return deck


def _section_of(line: str) -> str:
    heading = _HEADING.fullmatch(line[:60])
    if heading is None:
        return ""
    title = plain_key(heading["title"])
    return _SECTIONS.get(title, title if line.startswith("[") else "")


def _card_line(line: str, place: str, section: str) -> DeckLine:
    parts = _LINE.fullmatch(line)
    assert parts is not None
    count, name = parts["count"], parts["name"]
    if count is None and (trailing := _TRAILING_COUNT.fullmatch(name)):
        name, count = trailing.groups()
    names = tuple(dict.fromkeys((name, _DECORATION.sub("", name))))
    code = "".join(_CODE.findall(name)[:1])
    return DeckLine(place, SIDEBOARD if parts["side"] else section, int(count or 1), names, code)


def _split_off_sideboard(lines: list[DeckLine], gap: int) -> None:
    """MTGO and Arena mark the sideboard with nothing but one blank line."""
    before, after = (sum(line.count for line in part) for part in (lines[:gap], lines[gap:]))
    unmarked = all(line.section == MAIN for line in lines[gap - 1 :])
    if unmarked and after <= _LARGEST_SIDEBOARD and after < before:
        for line in lines[gap:]:
            line.section = SIDEBOARD

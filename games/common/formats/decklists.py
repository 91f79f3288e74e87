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
MAYBEBOARD = "maybeboard"
_SECTIONS = {
    **dict.fromkeys(("main", "deck", "maindeck", "mainboard", "decklist"), MAIN),
    **dict.fromkeys(("side", "sb", "sideboard", "sidedeck"), SIDEBOARD),
    **dict.fromkeys(("commander", "commanders"), "commander"),
    **dict.fromkeys(("maybe", "maybeboard", "considering"), MAYBEBOARD),
    **dict.fromkeys(("reinforcement", "reinforcements"), "reinforcements"),
    **dict.fromkeys(("about", "metadata"), "about"),
    "companion": "companion",
    "tokens": "tokens",
}
_COUNT_KEYS = ("count", "quantity", "qty", "copies", "amount")
# A cube's sheet has a row for each copy, and no count.
_BOARD_KEYS = ("section", "board", "maybeboard")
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
_TRAILING_COUNT = re.compile(r"(?i)(.+?)(?: [x×] ?(\d{1,9})| \([x×]?(\d{1,9})[x×]?\))")
_TRAILING_NUMBER = re.compile(r"(.+?)(?: ?[,;:] ?| - | )(\d{1,3})[x×]?")
_LEADING_CELL = re.compile(r"^(\d{1,3})[,;] ?(?=\D)")
# Archidekt's categories, as in `[Sideboard]` and `[Ideas{noDeck},Ramp]`.
_CATEGORIES = re.compile(r" \[([^\[\]]+)\](?: \^.*)?$")
_CODE = re.compile(r"\[([^\[\]]+)\]")
# Forge's `|SET`, Arena's `(SET) 12`, and the tags and foil marks of deck sites.
_DECORATION = re.compile(r"\+?\|.*| \([A-Za-z0-9_]{0,8}\)(?: .*)?$| [#^\[<].*| \*[A-Za-z]+\*.*")


class DeckLine(Struct):
    """Some copies of a card. `names` are the ways to read its name, the most literal first. `code` may be its id.

    `otherwise` is what the line means if no card has such a name: `Mountain 20`, unlike `Spider-Man 2099`, has a count.
    """

    place: str
    section: str
    count: int
    names: tuple[str, ...]
    code: str = ""
    otherwise: "DeckLine | None" = None


class Decklist(Struct):
    name: str = ""
    lines: list[DeckLine] = field(default_factory=list)

    def add(self, place: str, section: object, count: object, name: object, code: object = "") -> None:
        """Add a line from a structured file. A count that is not a whole number is kept as -1, to be reported."""
        number = re.fullmatch(r"\s*([0-9]{1,9})(?:\.0|x)?\s*", str(count))
        title = plain_key(section or MAIN)
        name, code = (str(text or "")[:_LONGEST_LINE] for text in (name or code, code))
        copies = int(number[1]) if number else -1
        self.lines.append(DeckLine(place, _SECTIONS.get(title, title), copies, _readings(name), code))


def read_decklist(source: Source) -> Decklist:
    """Read a sheet with name and count columns, or a list with one card on each line."""
    if (rows := sheet_entries(source, _COUNT_KEYS + _BOARD_KEYS)) is not None:
        return _from_sheet(source, rows)
    if source.head.startswith(("<", "{")):
        raise source.error("not a deck in any known format")
    return read_lines(source.text(limits.DOCUMENT_BYTES).split("\n"))


def _from_sheet(source: Source, rows: Iterable[Entry]) -> Decklist:
    deck = Decklist()
    for place, row in rows:
        if isinstance(row, Exception):
            raise source.error(str(row), place)
        section = value_under(row, ("section", "board"))
        for keys, flagged in ((("sideboarded", "sideboard"), SIDEBOARD), (("maybeboard",), MAYBEBOARD)):
            section = flagged if str(value_under(row, keys)).lower() in ("yes", "true", "1") else section
        count = 1 if row.keys().isdisjoint(_COUNT_KEYS) else value_under(row, _COUNT_KEYS)
        names = value_under(row, NAME_KEYS), value_under(row, ("cardid",))
        deck.add(place, section, count, *names)
    return deck


def read_lines(lines: list[str]) -> Decklist:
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
    parts = _LINE.fullmatch(_LEADING_CELL.sub(r"\1 ", line))
    assert parts is not None
    count, name, otherwise = parts["count"], parts["name"], None
    section = SIDEBOARD if parts["side"] else _section_in_categories(name) or section
    if count is None and (trailing := _TRAILING_COUNT.fullmatch(name)):
        name, count = trailing[1], trailing[2] or trailing[3]
    elif count is None and (trailing := _TRAILING_NUMBER.fullmatch(name)):
        otherwise = _card_line(f"{trailing[2]} {trailing[1]}", place, section)
    names = _readings(name, _DECORATION.sub("", name))
    return DeckLine(place, section, int(count or 1), names, "".join(_CODE.findall(name)[:1]), otherwise)


def _readings(*names: str) -> tuple[str, ...]:
    """A reversible card is listed with each side's name, as `Forest // Forest`."""
    return tuple(dict.fromkeys((*names, " // ".join(dict.fromkeys(names[-1].split(" // "))))))


def _section_in_categories(name: str) -> str:
    """Only the first category decides whether a card is in the deck."""
    categories = _CATEGORIES.search(name)
    first = categories[1].split(",")[0] if categories else ""
    section = _SECTIONS.get(plain_key(first.partition("{")[0]), "")
    # Tokens, About and the like are also what people call their own groups of cards.
    if section in (SIDEBOARD, MAYBEBOARD, "commander", "companion"):
        return section
    return MAYBEBOARD if "{noDeck}" in first else ""


def _split_off_sideboard(lines: list[DeckLine], gap: int) -> None:
    """MTGO and Arena mark the sideboard with nothing but one blank line."""
    before, after = (sum(line.count for line in part) for part in (lines[:gap], lines[gap:]))
    unmarked = all(line.section == MAIN for line in lines[gap - 1 :])
    if unmarked and after <= _LARGEST_SIDEBOARD and after < before:
        for line in lines[gap:]:
            line.section = SIDEBOARD

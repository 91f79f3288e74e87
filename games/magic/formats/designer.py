"""Cards that a designer typed, with a name, a cost, a type and text. Cockatrice and MSE cards come here too."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from ....model.pool import MISSING_TEXT
from ...common.formats.rows import DEFINITION, TYPE_KEYS, BadCardError, Row, plain_key, spellings, value_under
from ..language.printed import COLORS, Printed, PrintedFace
from . import wording

_KEYS = spellings(
    cost=("manacost", "castingcost", "mana", "mc"),
    supertype=("supertypes",),
    subtype=("subtypes", "creaturetype"),
    pt=("powertoughness", "powtou", "stats"),
    power=("pow",),
    toughness=("tou", "tough"),
    loyalty=("startingloyalty",),
    defense=("defence",),
    colors=("colours", "color", "colour", "colorindicator"),
    faces=("cardfaces",),
    set=("setcode", "edition", "expansion"),
    rarity=(),
    layout=(),
    game=(),
)
_RARITIES = {"c": "common", "u": "uncommon", "r": "rare", "m": "mythic", "mythic rare": "mythic"}
_NUMBER = re.compile(r"[-+−]?[\dX*?]{1,6}(?:[-+.][\d*X]{1,6})?")
_SPELL = re.compile(r"\b(?:instant|sorcery|room)\b")
_SIZED = re.compile(r"\b(?:creature|vehicle)\b")
_FACE_BREAK = re.compile(r"(?m)^(?:-{3,}|//)$| // ")


def read_definition(record: Mapping[str, Any]) -> tuple[str, str] | None:
    """Return the heading and the text of a record whose type is Keyword, or None for any other."""
    if str(value_under(record, TYPE_KEYS)).strip().lower() not in (DEFINITION, "mechanic"):
        return None
    row = Row(record, _KEYS)
    if row.text() in ("", MISSING_TEXT):
        raise BadCardError("this keyword has no text")
    return row.word("name"), wording.rules_text(row.text(), False)


def read_designed(record: Mapping[str, Any]) -> Printed:
    front, back = _numbered_faces(record)
    row = Row(front, _KEYS)
    if listed := row.values.get("faces"):
        if not isinstance(listed, list | tuple) or not all(isinstance(face, Mapping) for face in listed):
            raise BadCardError("its faces should be a list of cards")
        faces = [_face(Row(face, _KEYS)) for face in listed]
    elif back:
        faces = [_face(row), _face(Row(back, _KEYS))]
    else:
        faces = [_face(half) for half in _halves(row)]
    rarity = row.word("rarity").lower()
    return Printed.of(
        faces,
        row.word("layout").lower().replace("aftermath", "split"),
        row.word("set"),
        _RARITIES.get(rarity, rarity),
    )


def _numbered_faces(record: Mapping[str, Any]) -> tuple[Mapping[str, Any], Mapping[str, Any]]:
    """Separate the columns `name 2`, `cost 2` and so on, which hold a second face."""
    back = {plain_key(key)[:-1]: value for key, value in record.items() if plain_key(key).endswith("2")}
    if "name" not in back:
        return record, {}
    front = {key: value for key, value in record.items() if not plain_key(key).endswith("2")}
    return front, back if back["name"] else {}


def _halves(row: Row) -> list[Row]:
    """Split a card written as `A // B`, with its costs, types and texts divided likewise."""
    names = row.word("name").split("//")
    if len(names) == 1 or not (" // " in row.word("name") or "//" in row.word("cost") + row.word("type")):
        return [row]
    texts = _FACE_BREAK.split(row.text())
    columns = {key: row.word(key).split("//") for key in ("cost", "type", "pt", "power", "toughness", "loyalty")}
    columns |= {"name": names, "text": texts if len(texts) == len(names) else [MISSING_TEXT] * len(names)}
    if len(columns["type"]) == 1:
        columns["type"] *= len(names)
    kinds = [kind.lower() for kind in columns["type"]]
    # What is written once belongs to each face that must have it: a spell's cost, a creature's size.
    if len(columns["cost"]) == 1 and any(_SPELL.search(kind) for kind in kinds[1:]):
        columns["cost"] = ["" if "land" in kind else columns["cost"][0] for kind in kinds]
    for key in ("pt", "power", "toughness"):
        if len(columns[key]) == 1 and any(map(_SIZED.search, kinds)):
            columns[key] = [columns[key][0] if _SIZED.search(kind) else "" for kind in kinds]
    return [
        Row({key: "".join(values[index : index + 1]) for key, values in columns.items()}, _KEYS)
        for index in range(len(names))
    ]


def _face(row: Row) -> PrintedFace:
    types = " ".join(row.words("type", ","))
    supertypes = [word for word in row.words("supertype", ", ") if word.lower() not in types.lower()]
    type_line = wording.type_line(" ".join([*supertypes, types]).strip(), " ".join(row.words("subtype", ",")))
    if row.lacks("cost") and not re.search("Land|Token", type_line) and type_line:
        raise BadCardError("its cost is not given; add a cost column or key, and leave it blank for a card with none")
    power, toughness = _power_and_toughness(row)
    text = wording.rules_text(row.text(), "Planeswalker" in type_line)
    cost = wording.braced(unicodedata.normalize("NFKC", row.word("cost")).removesuffix(".0"))
    loyalty, defense = _number(row.word("loyalty"), "loyalty"), _number(row.word("defense"), "defense")
    if "Battle" in type_line:
        loyalty, defense = None, defense or loyalty
    # Colour columns often hold the frame or the colour identity, so they count only where the cost cannot tell.
    colors = _colors(row) if cost in ("", "{0}") and "Land" not in type_line else None
    return PrintedFace(row.word("name"), cost, type_line, text, power, toughness, loyalty, defense, colors)


def _power_and_toughness(row: Row) -> tuple[str | None, str | None]:
    power, toughness = row.word("power"), row.word("toughness")
    if both := row.word("pt"):
        halves = both.split("/")
        if len(halves) != 2:
            raise BadCardError(f"its power and toughness {both!r} should look like 2/3; has a spreadsheet made a date?")
        power, toughness = (half.strip() for half in halves)
    if bool(power) != bool(toughness):
        raise BadCardError("it has only one of power and toughness")
    return _number(power, "power"), _number(toughness, "toughness")


def _number(word: str, what: str) -> str | None:
    word = unicodedata.normalize("NFKC", word).replace(" ", "").upper().removesuffix(".0")
    if word and not _NUMBER.fullmatch(word):
        raise BadCardError(f"its {what} {word!r} is not a number, * or X")
    return word.replace("−", "-") or None


def _colors(row: Row) -> tuple[str, ...]:
    words = [wording.COLOR_LETTERS.get(word.upper(), word.upper()) for word in row.words("colors", ",;/ {}")]
    return tuple(letter for word in words if set(word) <= set(COLORS) for letter in word)

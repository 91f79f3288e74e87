"""One Naruto card, from the catalogue's JSON Lines, the community's database or a designer's sheet."""

import re
from collections.abc import Mapping
from typing import Any

from ....model.cards import Card
from ....model.errors import suggestion
from ....model.pool import MISSING_TEXT, Listing, fold
from ...common.formats.card_reader import check_lengths
from ...common.formats.rows import BadCardError, Row, spellings
from ..language.printed import CARD_TYPES, ELEMENT_LETTERS, GAME_NAME, catalogued, printed_face

_KEYS = spellings(
    id=("cardid",),
    number=("collectornumber",),
    display_name=(),
    elements=("element", "symbols", "symbol"),
    cost=("chakracost", "jutsucost", "chakra"),
    entrance_cost=("entrance", "turncost", "turn"),
    hand_cost=("hand",),
    characteristics=("characteristic", "traits"),
    attributes=("attribute", "combatattribute", "combatattributes"),
    healthy=("healthystats",),
    injured=("injuredstats",),
    healthy_combat=(),
    healthy_support=(),
    injured_combat=(),
    injured_support=(),
    effect_title=(),
    keywords=(),
    errata=(),
    set=("setcode", "expansion"),
    rarity=(),
    game=(),
)
_ELEMENTS = {word: name for name, letter in ELEMENT_LETTERS.items() for word in (name, letter.lower())}
_COST_PART = re.compile(rf"{'|'.join(ELEMENT_LETTERS)}|\d{{1,3}}|[a-z]")
# Ninjas print these among their characteristics. Other keywords are lines of text.
_CHARACTERISTIC_KEYWORDS = frozenset({"Growth", "Platoon", "Squad", "Ambush", "Mastery", "Reinforcement", "Surge"})


def read_card(record: Mapping[str, Any]) -> Listing:
    row = Row(record, _KEYS)
    name = row.word("name") or row.word("display_name")
    card_type = card_type_of(row.word("type"))
    if not card_type:
        raise BadCardError(f"its type {row.word('type')!r} is unknown{suggestion(row.word('type'), CARD_TYPES)}")
    fields = _fields(row, card_type)
    text = _text(row, card_type, fields.get("characteristics", ()))
    check_lengths(name, text)
    face = printed_face(name, card_type, text, fields)
    card = Card(GAME_NAME, name, (face,), id=row.word("id"), set=row.word("set"), rarity=row.word("rarity").lower())
    listing = catalogued(card, row.word("number"))
    if display_name := row.word("display_name"):
        listing.aliases += (fold(display_name),)
    return listing


def card_type_of(written: object) -> str:
    word = written.lower().removesuffix(" card").strip() if isinstance(written, str) else ""
    return word if word in CARD_TYPES else ""


def _fields(row: Row, card_type: str) -> dict[str, Any]:
    fields: dict[str, Any] = {"elements": [_element(word) for word in row.words("elements", ",;/|+ ")]}
    if card_type == "jutsu":
        return fields | {"cost": _chakra_cost(row)}
    entrance, _, hand = row.word("cost").partition("/")
    fields["entranceCost"] = _number(row.word("entrance_cost") or entrance, "entrance cost")
    fields["handCost"] = _number(row.word("hand_cost") or hand or "0", "hand cost")
    if card_type != "mission":
        keywords = [word for word in map(str.title, row.words("keywords")) if word in _CHARACTERISTIC_KEYWORDS]
        listed = [_keyword_case(word) for word in row.words("characteristics", ",;|")]
        fields["characteristics"] = listed + [word for word in keywords if word not in listed]
    if card_type == "ninja":
        fields |= {status: _values(row, status) for status in ("healthy", "injured")}
        fields["attributes"] = row.words("attributes")
    return fields


def _keyword_case(word: str) -> str:
    return word.title() if word.title() in _CHARACTERISTIC_KEYWORDS else word


def _text(row: Row, card_type: str, characteristics: list[str]) -> str:
    """The community's `Effect Text` already has errata applied. Its `Errata` column is only a remark."""
    text = row.text()
    title = row.word("effect_title").strip("[]")
    if not text and (title or card_type in ("jutsu", "mission")):
        text = MISSING_TEXT
    printed = " ".join([text, *characteristics]).lower()
    keywords = [word for word in row.words("keywords") if not all(part in printed for part in word.lower().split())]
    heading = [f"[{title}]"] if title and not text.startswith(f"[{title}]") else []
    return "\n".join(filter(None, [*heading, *keywords, text]))


def _element(word: str) -> str:
    if word.lower() not in _ELEMENTS:
        raise BadCardError(f"{word!r} is not a symbol{suggestion(word, ELEMENT_LETTERS)}")
    return _ELEMENTS[word.lower()]


def _number(value: object, what: str) -> int | str:
    word = str(value if value is not None else "").strip().upper().removesuffix(".0")
    if not re.fullmatch(r"-?[0-9]{1,4}|X", word):
        raise BadCardError(f"its {what} {word[:40]!r} is not a number or X" if word else f"it has no {what}")
    return word if word == "X" else int(word)


def _values(row: Row, status: str) -> dict[str, int | str]:
    given = row.values.get(status)
    if isinstance(given, Mapping):
        pair = [given.get("combat"), given.get("support")]
    else:
        pair = [*row.words(status)] or [row.word(f"{status}_combat"), row.word(f"{status}_support")]
    if len(pair) != 2:
        raise BadCardError(f"its {status} values should look like 3/1; has a spreadsheet made a date?")
    return {key: _number(value, f"{status} {key}") for key, value in zip(("combat", "support"), pair, strict=True)}


def _chakra_cost(row: Row) -> dict[str, Any]:
    given = row.values.get("cost")
    if isinstance(given, Mapping) and ("symbols" in given or "generic" in given):
        others = given.get("alternatives") or []
        if not isinstance(others, list | tuple):
            raise BadCardError("the alternatives of its cost should be a list")
        first, *rest = map(_listed_cost, [given, *others])
    elif written := row.word("cost"):
        first, *rest = map(_written_cost, re.split(r"\bor\b", written.lower()))
    else:
        raise BadCardError("it has no Chakra cost; write 0 for a Jutsu that is free")
    return first | {"alternatives": rest} if rest else first


def _listed_cost(cost: Any) -> dict[str, Any]:
    if not isinstance(cost, Mapping) or not isinstance(cost.get("symbols", ()), list | tuple):
        raise BadCardError("its cost should have a list of symbols and a generic number")
    symbols = [_element(str(symbol)) for symbol in cost.get("symbols", ())]
    listed = {"symbols": symbols, "generic": _number(cost.get("generic", 0), "cost")}
    return listed if cost.get("xCount", 1) == 1 else listed | {"xCount": _count(cost["xCount"])}


def _count(value: object) -> int:
    if not isinstance(value, int) or not 1 <= value <= 9:
        raise BadCardError("its xCount should be a small whole number")
    return value


def _written_cost(written: str) -> dict[str, Any]:
    parts = _COST_PART.findall(written)
    numbers = [int(part) for part in parts if part.isdigit()]
    xs = parts.count("x")
    if not parts or "".join(parts) != re.sub(r"[\s{}()\[\]+,]", "", written) or len(numbers) + bool(xs) > 1:
        raise BadCardError(f"its cost {written.strip()!r} should look like FF1, Fire 2, X or E or W")
    symbols = [part for part in parts if part != "x" and not part.isdigit()]
    return _listed_cost({"symbols": symbols, "generic": "X" if xs else sum(numbers), "xCount": xs or 1})

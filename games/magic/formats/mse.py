"""Magic Set Editor sets, zipped or as folders, as records in the designer's shape."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from ....model.errors import InputError
from ....model.pool import MISSING_TEXT
from ...common.formats import limits
from ...common.formats.rows import DEFINITION, BadCardError, Entry
from ...common.formats.source import Source

_Fields = dict[str, str]
_MOST_LEVELS = 8
_LINKS = range(1, 5)


def set_file(source: Source) -> Source | None:
    """Return the file that lists a set's cards, if this is a set."""
    if not source.members:
        return source if re.match(r"mse[ _]version:", source.head) else None
    inside = [name for name in source.members if name.rpartition("/")[2] == "set"]
    return Source(source.path, inside[0]) if inside else None


def entries(source: Source) -> Iterator[Entry]:
    blocks = list(_blocks(source))
    game = next((value for _, key, value, _ in blocks if key == "game"), "magic")
    if not game.startswith("magic"):
        raise source.error(f"this set is for the game {game!r}, not Magic")
    code = next((fields.get("set_code", "") for _, key, _, fields in blocks if key == "set_info"), "")
    cards: list[tuple[str, _Fields]] = []
    included = set()
    for place, key, value, fields in blocks:
        if key == "card":
            cards.append((place, fields))
        elif key == "keyword" and (keyword := _keyword(fields)):
            yield place, keyword
        elif key == "include_file" and value not in included:
            included.add(value)
            try:
                cards += [
                    (f"file {value!r}", card) for _, key, _, card in _blocks(source.sibling(value)) if key == "card"
                ]
            except InputError as error:
                yield place, BadCardError(f"an included file cannot be read: {error}")
    by_uid = {fields["uid"]: fields for _, fields in cards if fields.get("uid")}
    backs = {_back_uid(fields) for _, fields in cards} & by_uid.keys()
    for place, fields in cards:
        if fields.get("uid") not in backs or _back_uid(fields):
            yield place, _card(fields, code, by_uid.get(_back_uid(fields)))


def _keyword(fields: _Fields) -> _Fields | None:
    """Return a keyword's definition, unless its reminder needs more of the editor's scripts than its parameters."""
    kinds = re.findall(r"<atom-param>(.{0,40}?)</atom-param>", fields.get("match", ""))
    gaps = ["COST" if "cost" in kind or kind == "mana" else "N" if "number" in kind else "" for kind in kinds]

    def gap(script: re.Match[str]) -> str:
        return "".join(gaps[int(script[1]) - 1 :][:1]) or script[0]

    text = fields.get("reminder", "")[: limits.TEXT_LENGTH]
    text = re.sub(r"\{(?:(?:english_number\w*|for_mana_costs|digital_number)\()?param(\d)(?:\.value)?\)?\}", gap, text)
    text = re.sub(r'\{if param\d\.value ?== ?"?1"? then "[^"{}]*" else "([^"{}]*)"\}', r"\1", text)
    name = _plain(fields.get("match", "").partition("<atom-param>")[0]).strip(" —-")
    if (
        not text
        or not re.fullmatch(r"[A-Za-z][A-Za-z' -]*", name)
        or len(name.split()) > 4
        or "{" in text
        or not all(gaps)
    ):
        return None
    text = re.sub(r"\[([\dWUBRGCXTQ/]{1,12})\]", r"{\1}", _plain(text))
    return {"name": " ".join([name, *gaps]), "type": DEFINITION, "text": text}


def _back_uid(fields: _Fields) -> str:
    """Return which card is linked to this one as its back face, if any."""
    links = (number for number in _LINKS if fields.get(f"linked_relation_{number}", "").lower() == "back face")
    return fields.get(f"linked_card_{next(links, '')}", "")


def _blocks(source: Source) -> Iterator[tuple[str, str, str, _Fields]]:
    """Yield each outermost key with its place, its value and the keys indented below it."""
    line = 1
    for block in re.split(r"\n(?=\S)", source.text(limits.WHOLE_BYTES)):
        heading, *children = re.split(r"\n\t(?=\S)", block)
        yield f"line {line}", *_pair(heading), dict(map(_pair, children))
        line += block.count("\n") + 1


def _pair(text: str) -> tuple[str, str]:
    key, _, value = text.partition(":")
    return key.strip().replace(" ", "_"), value.replace("\n\t\t", "\n").strip()


def _card(fields: _Fields, code: str, linked: _Fields | None) -> dict[str, object]:
    front, back = _face(fields, ""), _face(linked, "") if linked else _face(fields, "_2")
    card: dict[str, object] = {"set": code, "rarity": fields.get("rarity", "common"), "layout": ""}
    if not (back["name"] or back["type"]):
        return card | front
    back["name"] = back["name"] or f"{front['name']} (second face)"
    layout = "flip" if "flip" in fields.get("stylesheet", "") else ""
    return card | {"name": front["name"], "layout": layout, "faces": [front, back]}


def _face(fields: _Fields, suffix: str) -> _Fields:
    def field(key: str) -> str:
        return _plain(fields.get(key + suffix, ""))

    face = {key: field(key) for key in ("name", "power", "toughness", "loyalty", "defense")}
    face |= {"cost": _symbols(field("casting_cost")), "type": field("super_type"), "subtype": field("sub_type")}
    face |= {"colors": field("indicator") or field("card_color"), "text": field("rule_text")}
    levels = range(1, _MOST_LEVELS + 1)
    boxes = [_plain(fields.get(f"level_{level}_text", "")) for level in levels]
    costs = [_plain(fields.get(f"loyalty_cost_{level}", "")) for level in levels]
    if "planeswalker" in face["type"].lower() and any(costs):
        # The boxes of two planeswalker faces are numbered through, and nothing says where the second starts.
        shared = all("planeswalker" in fields.get(key, "").lower() for key in ("super_type", "super_type_2"))
        face["text"] = (
            MISSING_TEXT if shared else _with_loyalty(boxes if any(boxes) else face["text"].split("\n"), costs)
        )
    elif not suffix and any(box not in face["text"] for box in boxes) and not fields.get("super_type_2"):
        face["text"] += f"\n{MISSING_TEXT}"
    return face


def _with_loyalty(abilities: list[str], costs: list[str]) -> str:
    pairs = zip_longest(abilities, costs, fillvalue="")
    return "\n".join(f"{cost}: {text}" if cost and not text.startswith(cost) else text for text, cost in pairs)


def _symbols(run: str) -> str:
    """The editor writes Phyrexian mana as H/R, and as H/R/G where it is hybrid too."""
    return re.sub(r"(?i)H/([WUBRGC](?:/[WUBRG])?)", r"\1/P", run)


def _plain(text: str) -> str:
    """Remove the editor's markup. Symbols gain braces, and what it only shows while editing goes."""
    text = text[: 10 * limits.TEXT_LENGTH]
    text = re.sub(r"<atom-(card|legend|leg)name>.{0,400}?</atom-\1name>", "~", text)
    text = re.sub(r"<(soft|sep-soft)>[^<]{0,20}</\1>", "", text)
    text = re.sub(r"<soft-line>\n</soft-line>(?!(?:<[^<>]*>)*•)", " ", text)
    text = re.sub(r"<(sym(?:-auto)?)>(.{0,200}?)</\1>", lambda run: f"{{{_symbols(run[2])}}}", text)
    return re.sub(r"<[^<>]*>", "", text).replace("\x01", "<").strip()

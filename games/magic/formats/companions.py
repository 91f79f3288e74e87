"""Whether a starting deck meets its companion's condition (702.139)."""

import re
from collections import Counter
from collections.abc import Iterator

from ....model.cards import Card
from ....solver.contract.rules import Reason
from ...common.deck_rules import UNKNOWN, copies_by_name, reason
from .commanders import BASIC_LAND_COLORS, rules_text, types_of
from .wording import CARD_TYPES

_RULE = "702.139a"
_PERMANENT_TYPES = frozenset({"artifact", "battle", "creature", "enchantment", "land", "planeswalker"})
_MORE_CARDS = {"ten": 10, "twenty": 20, "thirty": 30, "forty": 40}


def companion_reasons(companions: Counter[Card], deck: Counter[Card], least: int, is_whole: bool) -> Iterator[Reason]:
    if companions.total() > 1:
        yield reason("deck.companion", _RULE, "a deck may have only one companion")
    for companion in companions:
        printed = re.search(r"(?m)^Companion ?— ?(.*?)\.?$", rules_text(companion))
        if printed is None:
            yield reason("deck.companion", _RULE, f"{companion.name} has no companion ability")
        elif (breaches := _breaches(printed[1].lower(), deck, least, is_whole)) is None:
            yield reason(UNKNOWN, _RULE, f"the condition of {companion.name} is not understood: {printed[1]}")
        else:
            for breach in breaches:
                yield reason(
                    "deck.companion", _RULE, f"{breach} breaks the condition of {companion.name}: {printed[1]}"
                )


def _breaches(condition: str, deck: Counter[Card], least: int, is_whole: bool) -> list[str] | None:
    """Name what breaks a condition, or return None if it is not understood."""
    nonlands = [card for card in deck if "land" not in types_of(card)]
    if more := re.fullmatch(
        r"your starting deck contains at least (\w+) cards more than the minimum deck size", condition
    ):
        if more[1] not in _MORE_CARDS:
            return None
        return [f"a deck of {deck.total()}"] * (is_whole and deck.total() < least + _MORE_CARDS[more[1]])
    if only := re.fullmatch(r"your starting deck contains only cards with (.*?)( and land cards)?", condition):
        return _failing(nonlands if only[2] else list(deck), only[1])
    if condition == "no card in your starting deck has more than one of the same mana symbol in its mana cost":
        return [card.name for card in deck if len(set(_symbols(card))) < len(_symbols(card))]
    each = re.fullmatch(r"each (\w+) card in your starting deck (?:has|is|shares) (.*)", condition)
    if each is None or each[1] not in ("nonland", "permanent", *map(str.lower, CARD_TYPES)):
        return None
    wanted = _PERMANENT_TYPES if each[1] == "permanent" else {each[1]}
    cards = nonlands if each[1] == "nonland" else [card for card in deck if wanted & types_of(card)]
    if each[2] == "a different name":
        return [card.name for card, count in copies_by_name(deck) if count > 1 and card in cards]
    if each[2] == "a card type":
        lacking = ([card.name for card in cards if kind.lower() not in types_of(card)] for kind in sorted(CARD_TYPES))
        return min(lacking, key=len)
    return _failing(cards, each[2])


def _failing(cards: list[Card], quality: str) -> list[str] | None:
    if parity := re.fullmatch(r"(even|odd) mana values", quality):
        return [card.name for card in cards if _mana_value(card) % 2 != (parity[1] == "odd")]
    if bound := re.fullmatch(r"mana value (\d{1,3}) or (less|greater)", quality):
        sign = 1 if bound[2] == "less" else -1
        return [card.name for card in cards if sign * (_mana_value(card) - int(bound[1])) > 0]
    if quality == "an activated ability":
        return _without_activated_ability(cards)
    if kinds := re.fullmatch(r"an? ((?:\w+,? )+)card", quality):
        wanted = set(re.findall(r"\w+", kinds[1])) - {"or"}
        return [c.name for c in cards if not wanted & types_of(c) and not re.search(r"(?m)^Changeling", rules_text(c))]
    return None


def _without_activated_ability(cards: list[Card]) -> list[str] | None:
    """A keyword with a cost or a number, such as equip or crew, may be one though no colon is printed."""
    texts = {card: re.sub(r'"[^"]*"', "", card.faces[0].text) for card in cards}
    lacking = [card for card in cards if ":" not in texts[card] and not types_of(card) & BASIC_LAND_COLORS.keys()]
    sure = [card.name for card in lacking if not re.search(r"(?m)^(?:[\w ]{1,30}(?: [{\d]|—)|Station)", texts[card])]
    return sure or (None if lacking else [])


def _symbols(card: Card) -> list[str]:
    faces = card.faces if card.layout == "split" else card.faces[:1]
    return re.findall(r"\{([^{}]*)\}", "".join(face.cost for face in faces))


def _mana_value(card: Card) -> int:
    amounts = (symbol.partition("/")[0] for symbol in _symbols(card))
    return sum(int(amount) if amount.isdecimal() else amount not in "XYZ" for amount in amounts)

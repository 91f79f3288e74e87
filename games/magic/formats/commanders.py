"""Which cards may lead a Commander deck (903.3, 702.124), and colour identity (903.4)."""

import re
from collections import Counter
from collections.abc import Iterator

from ....model.cards import Card
from ....model.pool import MISSING_TEXT, fold
from ....solver.contract.rules import Reason
from ...common.deck_rules import UNKNOWN, reason
from ..language.printed import COLORS

BASIC_LAND_COLORS = dict(zip(("plains", "island", "swamp", "mountain", "forest"), COLORS, strict=True))
_REMINDER = re.compile(r" ?\([^()]*\)")
_PARTNER = re.compile(
    r"(?im)(?:^|, )(partner(?: with .+|—.+)?|friends forever|choose a background|doctor's companion)$"
)
_CREATURE_ELSEWHERE = re.compile(r"isn't on the battlefield, it's an? [^.]* creature")


def rules_text(card: Card) -> str:
    return "\n".join(_REMINDER.sub("", face.text) for face in card.faces)


def types_of(card: Card) -> set[str]:
    """Return the supertypes, types and subtypes that a card has in a deck, in lower case."""
    faces = card.faces if card.layout == "split" else card.faces[:1]
    return {word for face in faces for word in face.type_line.lower().split()} - {"—"}


def color_identity(card: Card) -> set[str]:
    """Basic land types count too, since 903.5d bars such a land just as its mana symbol would."""
    symbols = re.findall(r"\{[^{}]*\}", "".join(face.cost for face in card.faces) + rules_text(card))
    found = {part for symbol in symbols for part in symbol.strip("{}").split("/")}
    for face in card.faces:
        found.update(face.fields.get("colors", ()))
        found.update(BASIC_LAND_COLORS.get(word, "") for word in face.type_line.lower().split())
    return found & set(COLORS)


def commander_reasons(commanders: Counter[Card], cards: Counter[Card], is_whole: bool) -> Iterator[Reason]:
    leaders = list(commanders.elements())
    if not leaders:
        message = "the deck names no commander; list it under a line that says Commander"
        yield reason("deck.commander" if is_whole else UNKNOWN, "903.3", message)
        return
    if unread := [card.name for card in cards if MISSING_TEXT in rules_text(card)]:
        yield reason(UNKNOWN, "903.4", f"without its rules text, the color identity of {unread[0]} is not known")
    if any(card.name in unread for card in leaders):
        return
    are_partners = len(leaders) == 2 and (_are_partners(*leaders) or _are_partners(*reversed(leaders)))
    if len(leaders) > 1 and not are_partners:
        names = " and ".join(card.name for card in leaders[:3])
        yield reason("deck.commander", "702.124", f"{names} cannot be commanders together")
    for card in commanders:
        if not _can_be_commander(card) and not (are_partners and "background" in types_of(card)):
            yield reason("deck.commander", "903.3", f"{card.name} cannot be a commander")
    allowed = set().union(*map(color_identity, leaders))
    # A commander whose color is chosen (903.4b) takes the one that most cards need.
    needed = Counter(color for card in cards for color in sorted(color_identity(card) - allowed))
    chosen = sum("choose a color before the game begins" in rules_text(card) for card in leaders)
    allowed.update(color for color, _ in needed.most_common(chosen))
    for card in cards:
        if outside := color_identity(card) - allowed:
            message = (
                f"{card.name} has {_symbols(outside)}, outside the commander's color identity, {_symbols(allowed)}"
            )
            yield reason("deck.color_identity", "903.5c", message)


def _symbols(colors: set[str]) -> str:
    return "".join(f"{{{color}}}" for color in COLORS if color in colors) or "colorless"


def _can_be_commander(card: Card) -> bool:
    types, front = types_of(card), card.faces[0]
    if "can be your commander" in front.text:
        return True
    has_size = "spacecraft" in types and "power" in front.fields
    is_creature = "creature" in types or bool(_CREATURE_ELSEWHERE.search(front.text))
    return "legendary" in types and (is_creature or "vehicle" in types or has_size)


def _partner_abilities(card: Card) -> set[str]:
    found = {fold(ability) for ability in _PARTNER.findall(_REMINDER.sub("", card.faces[0].text))}
    return {"partner-friends forever" if ability == "friends forever" else ability for ability in found}


def _are_partners(first: Card, second: Card) -> bool:
    own, other, types = _partner_abilities(first), _partner_abilities(second), types_of(second)
    if any(ability == "partner" or ability.startswith("partner-") for ability in own & other):
        return True
    if f"partner with {fold(second.faces[0].name)}" in own:
        return f"partner with {fold(first.faces[0].name)}" in other
    if "choose a background" in own and {"legendary", "background"} <= types:
        return True
    subtypes = sorted(second.faces[0].type_line.lower().partition("—")[2].split())
    return "doctor's companion" in own and subtypes == ["doctor", "lord", "time"]

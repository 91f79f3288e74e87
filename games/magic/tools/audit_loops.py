"""Which abilities might set each other off, going by their words, and a board on which to try them together."""

import re
from collections.abc import Iterator, Sequence

from ....model.cards import Card
from ...common.auditing import Document, Link, member_id
from ..language.abilities import Activated, Static, Triggered
from ..language.compiled import read_abilities
from ..language.cost_parts import Loyalty
from ..language.tokens import without_label
from .audit_boards import BASICS, STAND_IN, front, invented

LIFE, LIBRARY = 1000, 100

# For each event: the words of an ability that waits for it, of one that brings it about, and of a spell that does.
_EVENTS = {
    "gain": (r"gains? life", r"gains? [\w ]*life|lifelink", "You gain 1 life."),
    "loss": (r"loses? life", r"loses? [\w ]*life|deals? [\w ]*damage", "Each opponent loses 1 life."),
    "damage": (r"(?<!combat )damage", r"deals? [\w ]*damage", "~ deals 1 damage to each opponent and each creature."),
    "arrival": (
        r"(?<!~ )enters?\b|create|^[^:]*sacrifice (?:an?|another) [^:]*:",
        r"create|to the battlefield|investigate|amass",
        "Create a 1/1 white Soldier creature token.",
    ),
    "death": (
        r"\bdies?\b|sacrifices?\b(?![^:]*:)|into [\w ']*graveyard|leaves? the battlefield",
        r"sacrifice|destroy",
        "Destroy target creature named Stand-In.",
    ),
    "counter": (
        r"counters? (?:is|are) put|you put|^remove [^:]*counter",
        r"counters? on|proliferate",
        "Put a +1/+1 counter on each creature you control.",
    ),
    "draw": (r"draws?\b", r"\bdraws?\b", "Each player draws a card."),
    "discard": (r"discards?\b", r"\bdiscards?\b", "Each player discards a card."),
    "untap": (r"\{t\}|becomes untapped", r"\buntap\b", "Untap all creatures you control."),
    "mana": (r"^\{[1-9wubrgc]", r"\badd\b|treasure", "Add {W}{U}{B}{R}{G}."),
}


def links(card: Card) -> Iterator[Link]:
    face = front(card)
    statics = " ".join(each.text for each in face.abilities if isinstance(each, Static))
    granted = [ability for text in re.findall(r'"([^"]+)"', statics) for ability in read_abilities(text)]
    for ability in (*face.abilities, *granted) if face.types.isdisjoint(("instant", "sorcery")) else ():
        text = re.sub(r"this \w+", "~", without_label(ability.text).replace(face.name, "~").lower())
        if "once each turn" in text or "battlefield" not in ability.zones:
            continue
        if isinstance(ability, Triggered) and text.startswith("when"):
            cause, _, effect = text.partition(",")
        elif isinstance(ability, Activated) and not any(isinstance(part, Loyalty) for part in ability.cost):
            cause, effect = text.partition(":")[0] + ":", text
        else:
            continue
        gives = frozenset(event for event, (_, words, _) in _EVENTS.items() if re.search(words, effect))
        needs = [event for event, (words, _, _) in _EVENTS.items() if re.search(words, cause)]
        is_trigger = isinstance(ability, Triggered)
        if not is_trigger and "mana" in needs:
            needs = ["mana"]
        yield from (Link(event, gives, is_trigger) for event in needs if gives)


def loop_board(cards: Sequence[Card], event: str) -> tuple[Document, Card]:
    """Return a board with no lands, and a free spell that brings about an event. Attachments go on another card."""
    creatures = [member_id(n) for n, card in enumerate(cards) if "creature" in front(card).types]
    members = [
        {"id": member_id(number), "card": card}
        | ({"attached_to": [*creatures, "stand-in"][0]} if front(card).subtypes & {"aura", "equipment"} else {})
        | ({"counters": {"+1/+1": 2}} if front(card).toughness == 0 else {})
        for number, card in enumerate(cards)
    ]
    stock = {"life": LIFE, "library": [BASICS["W"]] * LIBRARY, "hand": [BASICS["W"]]}
    players = {"A": stock | {"battlefield": [*members, {"id": "stand-in", "card": STAND_IN}]}, "B": stock}
    return {"game": "magic", "players": players}, invented("Spark", "Instant", "{0}", _EVENTS[event][2])

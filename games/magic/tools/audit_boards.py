"""The Magic positions that an audit builds: decks, built boards, and the moments of a turn."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from ....model.cards import Card, Face
from ....model.edits import piece_of, put
from ....model.position import Piece, Position
from ....model.records import EMPTY, Record
from ...common.auditing import (
    HELPER,
    PROBE,
    VICTIM,
    BoardSpec,
    Document,
    Moment,
    RemovalSetup,
    drawn,
    in_play,
    with_players,
)
from ..formats.preparing import read_object
from ..language.abilities import Activated
from ..language.compiled import FaceReading, read
from ..language.mana import COLORS
from ..language.vocabulary import BASIC_LAND_TYPES
from ..state.abilities.mana_production import is_mana_ability
from ..state.timeline.durations import stamp_all

SPELLS, LANDS, NONBASIC_LANDS = 23, 17, 2
LIBRARY_KEPT = 10
AMBUSH_LANDS = 10

_PIPS = re.compile(r"\{([WUBRGCS])[^{}]*\}|\{2/([WUBRG])\}")
_HARMS = re.compile(
    r"destroy|exile|damage|sacrific|fight|return|librar|gain control|you control enchanted|exchange|toughness"
    r"|[-−][\dX]|bend|blight|(?:enchanted|target) [^.]*(?:can't attack|doesn't untap|defender|loses all)",
    re.IGNORECASE,
)
_IN_COMBAT = r"attacking|block(?:ing|ed)|\btapped|only (?:during|before|after)|ninjutsu"
_MOMENTS = {
    "defence": _IN_COMBAT,
    "attack": _IN_COMBAT,
    "response": r"target [^.\n]*\b(?:spell|ability)",
    "own response": r"target [^.\n]*\b(?:spell|ability) you control",
    "upkeep": r"only (?:during|before)",
    "their end": r"only (?:during|after)",
}


def invented(name: str, type_line: str, cost: str = "", text: str = "", **numbers: str) -> Card:
    return Card("magic", name, (Face(name, cost, type_line, text, Record(numbers, colors=())),))


_NAMES = {letter: name.title() for name, letter in BASIC_LAND_TYPES.items()}
BASICS = {letter: invented(name, f"Basic Land — {name}") for letter, name in _NAMES.items()}
BASICS["C"] = invented("Colorless Land", "Basic Land", text="{T}: Add {C}.")
SNOW = {letter: invented(f"Snow {name}", f"Basic Snow Land — {name}") for letter, name in _NAMES.items()}
STAND_IN = invented("Stand-In", "Legendary Creature", "{3}", power="3", toughness="3")
YARDSTICK = invented("Yardstick", "Artifact", "{40}")


def front(card: Card) -> FaceReading:
    return read(card).faces[0]


def rules_text(card: Card) -> str:
    return "\n".join(face.text for face in card.faces)


def pips(text: str) -> list[str]:
    """Return a letter for each symbol that asks for a type of mana. A hybrid one gives its first."""
    return [first or second for first, second in _PIPS.findall(text)]


def is_land(card: Card) -> bool:
    return "land" in front(card).types


def mana_abilities(card: Card) -> list[Activated]:
    return [each for each in front(card).abilities if isinstance(each, Activated) and is_mana_ability(each)]


def _basics(letters: Sequence[str], count: int) -> list[Card]:
    kinds = BASICS | SNOW if "S" in letters else BASICS
    return list(islice(cycle([kinds[letter] for letter in letters if letter != "S"] or [kinds["W"]]), count))


def deck(cards: Sequence[Card], weights: Sequence[int], colors: Sequence[str], rng: random.Random) -> list[Card]:
    def some(lands: bool, count: int) -> list[Card]:
        chosen = [number for number, card in enumerate(cards) if is_land(card) == lands]
        return drawn([cards[n] for n in chosen], [weights[n] for n in chosen], count, rng)

    lands = some(True, NONBASIC_LANDS)
    return [*some(False, SPELLS), *lands, *_basics(colors, LANDS - len(lands))]


def dealt(document: Document) -> Document:
    sides = {name: {"library": keys["library"][:LIBRARY_KEPT]} for name, keys in document["players"].items()}
    return with_players(document, A=sides["A"] | {"lands_played": 0}, B=sides["B"])


def _can_stand(card: Card) -> bool:
    return not front(card).types & {"instant", "sorcery"}


def build_board(spec: BoardSpec) -> Document:
    payer, luck = spec.payer, spec.luck
    lands = _basics(pips("".join(face.cost for face in payer.faces) + rules_text(payer)), spec.funds)
    if spec.only is not None:
        lands = [card for card in spec.only if is_land(card) or mana_abilities(card)]

    def side(cards: Sequence[Card], first_id: str, stock: Sequence[Card], lands: list[Card]) -> dict[str, Any]:
        standing = in_play(list(filter(_can_stand, cards)), first_id)
        keys = {"hand": [*stock], "graveyard": [*stock] * 3, "library": [*stock, *[BASICS["W"]] * spec.library]}
        for entry in standing:
            entry["token"] = entry["card"].inline and not entry["card"].faces[0].cost
            if luck is not None:
                entry |= {"tapped": luck.random() < 0.3, "counters": {"+1/+1": luck.randrange(2)}}
        return keys | {"battlefield": [*standing, *[{"card": land} for land in lands]]}

    own = side(spec.own, HELPER, spec.own_stock, lands)
    theirs = side(spec.theirs, VICTIM, spec.their_stock, _basics(COLORS, 5 if spec.theirs else 0))
    if spec.their_stock:
        theirs["mana_pool"] = "{W}{U}{B}{R}{G}{C}" * 4
    return {"game": "magic", "players": {"A": own, "B": theirs}}


def moments(card: Card, zone: str, rare: bool = False) -> tuple[str, ...]:
    """Leave out the moments that the text gives no reason to think different."""
    text = re.sub(r"\([^()]*\)", "", rules_text(card))
    return ("main", *[name for name, sign in _MOMENTS.items() if rare or re.search(sign, text, re.IGNORECASE)])


def moment(document: Document, name: str) -> Moment:
    if name in ("attack", "defence"):
        return Moment(_combat(document, *("AB" if name == "attack" else "BA")))
    if name == "response":
        # The dealer has cast all that B could, so B draws something to cast.
        keys = document["players"]["B"]
        drew = {"hand": [*keys["hand"], *keys["library"][:3]], "library": keys["library"][3:]}
        return Moment(with_players(document, B=drew) | {"active": "B"}, "B")
    if name == "own response":
        return Moment(document, "A")
    steps = {"main": {}, "upkeep": {"phase": "upkeep"}, "their end": {"phase": "end", "active": "B", "priority": "A"}}
    return Moment(document | steps[name])


def _combat(document: Document, attacker: str, defender: str) -> Document:
    """Attack with every creature, and block the first of them with one."""
    sides = {name: [dict(entry) for entry in keys["battlefield"]] for name, keys in document["players"].items()}
    attackers, blockers = (
        [entry for entry in sides[name] if "creature" in front(entry["card"]).types] for name in (attacker, defender)
    )
    for entry in attackers:
        entry |= {"attacking": defender, "tapped": True}
    if attackers and blockers:
        attackers[0]["blocked"] = True
        blockers[0] |= {"blocking": [attackers[0].setdefault("id", "attacker")], "tapped": False}
    fought = with_players(document, **{name: {"battlefield": entries} for name, entries in sides.items()})
    return fought | {"phase": "declare_blockers", "active": attacker, "priority": "A"}


def place_card(position: Position, id: str, card: Card, zone: str | None = None) -> Position:
    old = piece_of(position, id)
    place = "battlefield" if zone == "play" else zone or old.zone
    state = EMPTY.merged(read_object(card, place, dict(old.state)))
    position = put(position, Piece(id, card, place, old.controller, old.owner, state, old.order))
    return stamp_all(position) if place == "battlefield" else position


def might_harm(text: str) -> bool:
    return _HARMS.search(re.sub(r"\((?![^()]*(?:exile|sacrific|counter))[^()]*\)|combat damage", "", text)) is not None


def removal_setups(card: Card, helper: Card, fodder: Sequence[Card]) -> Iterator[RemovalSetup]:
    text = rules_text(card)
    document = build_board(BoardSpec(card, AMBUSH_LANDS, (helper, *fodder), (STAND_IN,), (*fodder, BASICS["W"])))
    has_ability = any(isinstance(each, Activated) and not is_mana_ability(each) for each in front(card).abilities)
    for zone in ("hand", "play") if has_ability and _can_stand(card) else ("hand",):
        yield RemovalSetup(document, zone)
        if re.search("attacking|blocking|blocked", text):
            yield RemovalSetup(moment(document, "defence").document, zone, when="in combat")
            yield RemovalSetup(moment(document, "attack").document, zone, when="in combat")
        if re.search(r"\btapped|dealt damage", text):
            victim, *lands = document["players"]["B"]["battlefield"]
            hurt = victim | {"tapped": True} | ({"damaged_by": [PROBE]} if "dealt damage" in text else {})
            tapped = with_players(document, B={"battlefield": [hurt, *lands]})
            yield RemovalSetup(tapped, zone, "damaged_by" in hurt, "" if "damaged_by" in hurt else "tapped")

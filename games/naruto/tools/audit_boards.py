"""The Naruto positions that an audit builds: decks, built boards, and the moments of a turn."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from ....model.cards import Card, Face
from ....model.edits import piece_of, put
from ....model.position import Piece, Position
from ....model.records import EMPTY, freeze
from ...common.auditing import HELPER, VICTIM, BoardSpec, Document, Moment, RemovalSetup, drawn, in_play, with_players
from ..language.compiled import read
from ..language.vocabulary import MOST_TEAMS, PLAY_AREAS, SYMBOLS, TEAM_SIZE

NINJAS, OTHERS = 25, 25
DECK_KEPT = 18
AMBUSH_CHAKRA = 8

_HARMS = re.compile(r"(?i)damage|discard|remove|\bmove|return|place|\bput|shuffle|charge|control of")
_SIDED = re.compile(r"(?i)attack|block|defend|opponent's turn")
_ANSWERS = re.compile(r"(?i)negate|being (?:played|used)|chain|target\b[^\n.]*\b(?:jutsu|mission|effect)")
Entry = dict[str, Any]


def _invented(name: str, kind: str, text: str = "", **fields: Any) -> Card:
    return Card("naruto", name, (Face(name, "", kind, text, freeze(fields)),))


@cache
def spare(symbols: tuple[str, ...] = SYMBOLS) -> Card:
    """Return a card that does nothing but pay."""
    return _invented("Spare", "client", elements=symbols)


def _ninja(name: str) -> Card:
    return _invented(name, "ninja", healthy={"combat": 3, "support": 2}, injured={"combat": 1, "support": 1})


STAND_IN, TEAMMATE = _ninja("Stand-In"), _ninja("Teammate")


def kind(card: Card) -> str:
    return card.faces[0].type_line


def symbols(card: Card) -> tuple[str, ...]:
    return tuple(card.faces[0].fields.get("elements", ()))


def deck(cards: Sequence[Card], weights: Sequence[int], colors: Sequence[str], rng: random.Random) -> list[Card]:
    def some(ninjas: bool, count: int) -> list[Card]:
        chosen = [number for number, card in enumerate(cards) if (kind(card) == "ninja") == ninjas]
        chosen = [number for number in chosen if not {"trait:squad", "trait:platoon"} & read(cards[number]).tags]
        return drawn([cards[n] for n in chosen], [weights[n] for n in chosen], count, rng)

    found = some(True, NINJAS) + some(False, OTHERS)
    return found + [spare(tuple(colors))] * (NINJAS + OTHERS - len(found))


def dealt(document: Document) -> Document:
    def side(keys: Mapping[str, Any]) -> dict[str, Any]:
        ninjas = [{"card": n["card"], "injured": n["injured"]} for n in (*keys["battlefield"], *keys["village"])]
        # The dealer fights no battles, so the rest of the Deck stands in for what they would have cost and won.
        rest, battles = keys["deck"][DECK_KEPT:], max(keys["turn_marker"] - 2, 0)
        piles = {"deck": keys["deck"][:DECK_KEPT], "discard": rest[:battles], "rewards": rest[battles:][: battles // 2]}
        return {**keys, **piles, "village": ninjas, "battlefield": [], "ninjas_deployed": 0}

    return {"game": "naruto", "players": {name: side(keys) for name, keys in document["players"].items()}}


def build_board(spec: BoardSpec) -> Document:
    luck = spec.luck
    supplied = SYMBOLS if spec.only is None else tuple(sorted({each for card in spec.only for each in symbols(card)}))

    def side(cards: Sequence[Card], first_id: str, stock: Sequence[Card], funds: int, money: Card) -> dict[str, Any]:
        standing = in_play([card for card in cards if kind(card) != "jutsu"], first_id)
        for entry in standing if luck else ():
            if kind(entry["card"]) == "ninja" and luck is not None:
                entry |= {"injured": luck.random() < 0.3, "coins": {"+1/+1": luck.randrange(2)}}
        return {
            "turn_marker": spec.turn,
            "village": standing,
            "hand": [*stock],
            "discard": [*stock],
            "chakra": [*stock] * bool(funds) + [money] * funds,
            "deck": [*stock, *[money] * spec.library],
            "rewards": [money] * (luck.randrange(9) if luck else 0),
        }

    own = side(spec.own, HELPER, spec.own_stock, spec.funds, spare(supplied))
    own["hand"] += [spare(supplied)] * max(read(spec.payer).face.numbers.get("hand_cost", 0), 1)
    theirs = side(spec.theirs, VICTIM, spec.their_stock, 6 * bool(spec.their_stock), spare())
    return {"game": "naruto", "players": {"A": own, "B": theirs}}


def moments(card: Card, zone: str, rare: bool = False) -> tuple[str, ...]:
    """Leave out the moments that the text gives no reason to think different."""
    reading, text = read(card), card.faces[0].text
    sided, answers = rare or bool(_SIDED.search(text)), rare or bool(_ANSWERS.search(text))
    battle = ("attack", *["defence"] * sided, *["response"] * answers, *["own response"] * rare)
    theirs = ("their mission", *["counter"] * answers)
    phases = {phase for ability in reading.activated for phase in ability.phases}
    abilities = battle * ("eoj" in phases) + ("mission", *theirs * sided) * ("mission" in phases)
    if zone == "play":
        return abilities or ("mission",)
    own = battle if kind(card) == "jutsu" else theirs if "trait:counter" in reading.tags else ("mission",)
    return tuple(dict.fromkeys(own + abilities * any(each.zones != PLAY_AREAS for each in reading.activated)))


def moment(document: Document, name: str) -> Moment:
    if name == "mission":
        return Moment(document)
    if name in ("their mission", "counter"):
        return Moment(document | {"active": "B", "priority": "A"}, "B" * (name == "counter"))
    battle = _battle(document, "B" if name == "defence" else "A")
    return Moment(battle, {"response": "B", "own response": "A"}.get(name, ""))


def _battle(document: Document, attacker: str, home: str = "") -> Document:
    """Send Ninjas out in Teams, in the order listed. A fourth or later Ninja, if it is the last, stays at `home`."""
    sides: dict[str, dict[str, list[Entry]]] = {}
    teams: dict[str, list[str]] = {}
    for name in sorted("AB", key=lambda name: name != attacker):
        village = document["players"][name]["village"]
        ninjas = [entry for entry in village if kind(entry["card"]) == "ninja" and entry.get("id", name) != home]
        room = TEAM_SIZE * (max(len(teams[attacker]), 1) if teams else MOST_TEAMS)
        sent = ninjas[: min(len(ninjas) - (len(ninjas) > TEAM_SIZE), room)]
        out = [entry | {"team": f"{name.lower()}{place // TEAM_SIZE + 1}"} for place, entry in enumerate(sent)]
        sides[name] = {"battlefield": out, "village": [e for e in village if not any(e is each for each in sent)]}
        teams[name] = list(dict.fromkeys(entry["team"] for entry in out))
    battles = [list(pair) for pair in zip(*teams.values(), strict=False)]
    return with_players(document, **sides) | {"phase": "eoj", "active": attacker, "priority": "A", "battles": battles}


def place_card(position: Position, id: str, card: Card, zone: str | None = None) -> Position:
    old = piece_of(position, id)
    place, state = zone or old.zone, old.state
    if zone == "play":
        team = [piece for piece in position.pieces if piece.state.get("team") == "a1"]
        fights = kind(card) == "ninja" and position.phase == "eoj" and len(team) < TEAM_SIZE
        place = "battlefield" if fights else "village"
        state = EMPTY.merged({"team": fights and "a1", "coins": read(card).entering_coins})
    return put(position, Piece(id, card, place, old.controller, old.owner, state, old.order))


def _arranged(document: Document, player: str, injured: bool, back: bool) -> Document:
    """Return a built board in which a player's first Ninja is healthy or injured, and leads its Team or does not."""
    first, *others = document["players"][player]["village"]
    first = first | {"injured": injured}
    return with_players(document, **{player: {"village": [{"card": TEAMMATE}, first] if back else [first, *others]}})


def might_harm(text: str) -> bool:
    return _HARMS.search(text) is not None


def removal_setups(card: Card, helper: Card, fodder: Sequence[Card]) -> Iterator[RemovalSetup]:
    text, reading = card.faces[0].text, read(card)
    document = build_board(BoardSpec(card, AMBUSH_CHAKRA, (helper, *fodder), (STAND_IN,), fodder))
    for injured in (False, True):
        alone, back = (_arranged(document, "B", injured, back) for back in (False, True))
        if kind(card) != "jutsu":
            yield RemovalSetup(moment(alone, moments(card, "hand")[0]).document, "hand", injured)
        if reading.activated and kind(card) != "jutsu":
            yield RemovalSetup(alone, "play", injured)
        if reading.activated or kind(card) == "jutsu":
            zone = "hand" if kind(card) == "jutsu" else "play"
            yield RemovalSetup(_battle(alone, "A"), zone, injured)
            if re.search(r"(?i)\bback\b|(?<!up to )\b[23] (?:\S+ )?Ninjas", text):
                yield RemovalSetup(_battle(back, "A"), zone, injured)
            if re.search(r"(?i)stand-by|village", text):
                yield RemovalSetup(_battle(back, "A", home=VICTIM), zone, injured)
            if re.search(r"(?i)attacking|block", text):
                yield RemovalSetup(_battle(alone, "B"), zone, injured)


def user_setups(hand: Sequence[Mapping[str, Any]]) -> Iterator[Document]:
    document = with_players(build_board(BoardSpec(STAND_IN, 0, (STAND_IN,), (STAND_IN,))), A={"hand": list(hand)})
    # Every pair of side, health and place occurs once.
    for attacker, injured, back in (("A", False, False), ("B", True, False), ("A", True, True), ("B", False, True)):
        yield _battle(_arranged(document, "A", injured, back), attacker)

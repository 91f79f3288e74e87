"""What a player sees of a Naruto position, in words and as numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

from ....model.bits import members
from ....model.board import Board, Characteristics
from ....model.cards import Card, Face
from ....model.position import Piece, Position
from ....model.records import Record
from ...common.observer import Observer
from ..language.compiled import read
from ..language.vocabulary import OUTSTANDING

_POINTS_PER_CARD = {"rewards": 1.0, "hand": 0.3, "chakra": 0.1}
_BEFORE_THE_SHOWDOWN = ("block", "eoj", "showdown")


class NarutoObserver(Observer):
    secret_zones = ("hand", "deck", "rewards", "reinforcements")
    shown_keys = ("coins", "attached_to")
    zones_in_view = ("hand", "village", "battlefield", "chakra")
    piled_zones = ("deck", "rewards")
    searchable_zones = ("hand", "deck", "reinforcements")
    word_keys = frozenset(
        {"action", "alternative", "battles", "during", "how", "keyword", "named", "phase", "played_from", "team"}
        | {"value", "what", "blocked", "due", "postponed"}
    )
    id_maps = frozenset({"distribution"})

    room = Record(
        hand=16, village=24, battlefield=12, chakra=32, discard=40, deck=50, rewards=12, reinforcements=15, removed=16
    )
    words = (
        "jutsu", "mission", "activate", "deploy", "charge", "trigger", "growth", "platoon", "squad", "ambush", "head",
        "back", "earth", "fire", "lightning", "void", "water", "wind",
    )  # fmt: skip
    features = (
        "turn_marker", "ninjas_deployed", "clients_deployed", "missions_played", "combat", "support", "mental",
        "entrance", "hand_cost", "cost", "type:ninja", "type:jutsu", "type:mission", "type:client", "type:effect",
        "symbol:earth", "symbol:fire", "symbol:lightning", "symbol:void", "symbol:water", "symbol:wind",
        "status:injured", "arrived:this turn", "text:negated", "place:head", "place:back", "side:attacking",
        "side:blocking", "speaks:static", "speaks:trigger",
    )  # fmt: skip
    links = ("attached_to", "own_head", "opposing_head")
    zones_by_importance = (
        "hand",
        "battlefield",
        "village",
        "deck",
        "chakra",
        "reinforcements",
        "rewards",
        "removed",
        "discard",
    )

    def linking(self, board: Board) -> int:
        return board.tags.get("zone:play", 0)

    def standing(self, position: Position, player: str) -> float:
        """Count a healthy Ninja as 2 and an injured one as 1, after the Showdown that the Teams' Power foretells."""
        board = position.board
        own, tagged = board.tags[f"controller:{player}"], board.tags.get
        points = sum(each * (own & tagged(f"zone:{zone}", 0)).bit_count() for zone, each in _POINTS_PER_CARD.items())
        points += (own & tagged("zone:play", 0) & ~tagged("type:ninja", 0)).bit_count()
        for index in members(own & tagged("zone:play", 0) & tagged("type:ninja", 0)):
            health = 1 if "status:injured" in board.characteristics[index].tags else 2
            points += _after_showdown(board, index, health) if position.phase in _BEFORE_THE_SHOWDOWN else health
        return points

    def status(self, characteristics: Characteristics) -> Sequence[str]:
        tags, values = characteristics.tags, characteristics.values
        if "zone:play" not in tags or "type:ninja" not in tags:
            return ()
        words = [f"{values.get('combat')}/{values.get('support')}", *["injured"] * ("status:injured" in tags)]
        if "zone:battlefield" in tags:
            words.append(f"{'Head' if 'place:head' in tags else 'Back'} of {_short(values['team'])}")
        return words + [f"against {_short(team)}" for team in values.get("opposing", ())]

    def printed(self, face: Face) -> str:
        fields = face.fields
        sizes = [
            f"{key} {fields[key].get('combat', 0)}/{fields[key].get('support', 0)}"
            for key in ("healthy", "injured")
            if key in fields
        ]
        words = [
            *fields.get("elements", ()),
            face.type_line,
            *fields.get("characteristics", ()),
            *fields.get("attributes", ()),
        ]
        return " | ".join(
            filter(
                None, [f"{face.name} ({face.cost})", " ".join(words), ", ".join(sizes), face.text.replace("\n", " / ")]
            )
        )

    def sees(self, position: Position, viewer: str, piece: Piece) -> bool:
        if piece.zone in ("hand", "reinforcements"):
            return piece.controller == viewer
        return piece.zone not in self.secret_zones

    def could_be(self, card: Card, zone: str, keys: Mapping[str, Any]) -> bool:
        return zone != "reinforcements" or not read(card).tags.isdisjoint(("trait:squad", "trait:reinforcement"))

    def linked(self, board: Board, index: int, link: str) -> str | None:
        values = board.characteristics[index].values
        if link == "attached_to" or "team" not in values:
            return super().linked(board, index, link)
        teams = (values["team"],) if link == "own_head" else values["opposing"]
        heads = board.tags[f"team:{teams[0]}"] & board.tags.get("place:head", 0) if teams else 0
        return board.roster.names(heads)[0] if heads else None


def _short(team: str) -> str:
    return team.rpartition(" Team ")[2]


def _after_showdown(board: Board, ninja: int, health: int) -> int:
    """Return the health that a Ninja would have left, plus the Battle Rewards that its Team would win if it leads."""
    tags, values = board.characteristics[ninja].tags, board.characteristics[ninja].values
    if "zone:battlefield" not in tags:
        return health
    leads, power = "place:head" in tags, _power(board, values["team"])
    if not values["opposing"]:
        return health + (leads and "side:attacking" in tags) * (1 + (power >= OUTSTANDING))
    behind = max(_power(board, team) for team in values["opposing"]) - power
    return max(health - (leads and behind >= 0) - (behind >= OUTSTANDING), 0)


def _power(board: Board, team: str) -> int:
    return sum(board.characteristics[index].values["power"] or 0 for index in members(board.tags[f"team:{team}"]))

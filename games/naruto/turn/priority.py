"""What agents need to know about the Naruto CCG: who acts, who sees what, and how a position reads as numbers."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from ....model.bits import members
from ....model.board import Board, Characteristics
from ....model.cards import Card
from ....model.edits import change_state, stack_of
from ....model.position import Piece, Position
from ....model.records import Record
from ....solver.turn.rules import Playbook
from ..events.triggers import queue, trigger_of
from ..language.compiled import read
from ..state.board import NarutoBoard

_POINTS_PER_CARD = {"rewards": 1.0, "hand": 0.3, "chakra": 0.1}
_BEFORE_THE_SHOWDOWN = ("block", "eoj", "showdown")
_DECISIVE = 5  # the Power that wins two Battle Rewards, and the margin that hurts a whole Team


class NarutoPlaybook(Playbook):
    resolves_in_one_go = True

    secret_zones = ("hand", "deck", "rewards", "reinforcements")
    searchable_zones = ("hand", "deck", "reinforcements")
    word_keys = frozenset(
        {"action", "alternative", "battles", "during", "how", "keyword", "named", "phase", "played_from", "team"}
        | {"value", "what"}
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

    def next_to_act(self, position: Position, opener: str) -> str:
        """The player who did not add the last item may respond first."""
        chain = stack_of(position)
        return next(name for name in position.players if name != chain[-1].controller) if chain else opener

    def due(self, position: Position) -> Sequence[Record]:
        waiting = position.state.get("waiting", ())
        return [record for record in waiting if record["controller"] == waiting[0]["controller"]]

    def is_optional(self, position: Position, trigger: Record) -> bool:
        ability = trigger_of(cast(NarutoBoard, position.board), trigger)
        return ability is None or ability.optional

    def decline(self, position: Position) -> Position:
        due = self.due(position)
        others = tuple(record for record in position.state["waiting"] if record not in due)
        return queue(change_state(position, {"waiting": others}), ())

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
        return health + (leads and "side:attacking" in tags) * (1 + (power >= _DECISIVE))
    behind = max(_power(board, team) for team in values["opposing"]) - power
    return max(health - (leads and behind >= 0) - (behind >= _DECISIVE), 0)


def _power(board: Board, team: str) -> int:
    return sum(board.characteristics[index].values["power"] or 0 for index in members(board.tags[f"team:{team}"]))


PLAYBOOK = NarutoPlaybook()

"""State, as scenario steps, how things stand in an experiment."""

import json
from collections.abc import Iterator
from typing import Any

from ..games.common.fixtures.experiments import Experimenter
from ..games.common.fixtures.filler_cards import LAND_ROLE
from ..games.common.fixtures.fixture import DECK, SOURCE
from ..games.common.fixtures.preconditions import Step
from ..model.errors import NotUnderstoodError
from ..model.position import STACK, Position
from ..model.records import thaw

Facts = dict[tuple[str, str, str], Any]  # by the step that states it, the id and the key

_REMOVED_TO = "hand"
_EXTRAS = (DECK, LAND_ROLE, "helper", "probe", "held")  # stated only when something has happened to them


class Observer:
    """It states what has changed, and what the text might have changed in error: the same keys of every bystander."""

    def __init__(self, experimenter: Experimenter, start: Position) -> None:
        self._experimenter, self._builder = experimenter, experimenter.builder
        self.is_shuffled = False
        self._first = self._facts(start)
        self._last = self._first
        # A static ability has already done its work, so its changes are those that go when the card goes.
        without = self._facts(start.move(SOURCE, _REMOVED_TO))
        self._changed = {
            fact for fact in _differences(self._first, without) if fact[0] == "described" and fact[1] != SOURCE
        }

    def _facts(self, position: Position) -> Facts:
        builder, experimenter, facts = self._builder, self._experimenter, Facts()
        schema, players = position.rulebook.schema, position.players
        for piece in position.pieces[: len(players)]:
            keys = (*schema.player_defaults, *experimenter.player_keys)
            facts |= {("players", piece.id, key): thaw(piece.state.get(key, 0)) for key in keys}
            facts |= {("players", piece.id, zone): 0 for zone in schema.zones}
            facts["order", piece.id, builder.deck_zone] = []
        for piece in sorted(position.pieces[len(players) :], key=lambda piece: piece.order):
            facts["zones", piece.id, ""] = piece.zone
            if piece.zone == STACK:
                continue
            facts["players", piece.controller, piece.zone] += 1
            if piece.zone == builder.deck_zone:
                facts["order", piece.controller, piece.zone].append(piece.id)
                continue
            facts |= {
                ("objects", piece.id, key): thaw(piece.state.get(key, it)) for key, it in builder.object_status.items()
            }
            if piece.zone in builder.play_zones:
                now = position.describe(piece.id)
                if now.get("unknown"):
                    raise NotUnderstoodError(now["unknown"][0])
                keys = (*experimenter.watched, *experimenter.noticed)
                facts |= {("described", piece.id, key): now[key] for key in keys if key in now}
        return facts

    def _is_telling(self, fact: tuple[str, str, str]) -> bool:
        return bool(self._last[fact]) or fact[2] in ("hand", *self._builder.play_zones)

    def steps(self, position: Position, in_full: bool) -> Iterator[Step]:
        """Unless `in_full`, state only what has changed at some time."""
        facts, last = self._facts(position), self._last
        self._last = facts
        moved = {id for step, id, _ in _differences(last, facts) if step == "zones"}
        for step, id, key in _differences(last, facts):
            # An object that has arrived has every key for the first time, which says nothing unless it is new.
            if (
                id not in moved
                or step == "zones"
                or ("zones", id, "") not in self._first
                or _is_marked(step, facts.get((step, id, key)))
            ):
                self._changed.add((step, id, key))
        keys = {key for step, _, key in self._changed if step != "players"} | {"", *self._experimenter.watched}
        keys |= set(self._builder.object_status)
        in_play = {id for (step, id, _), zone in facts.items() if step == "zones" and zone in self._builder.play_zones}
        stated: dict[str, dict[str, Any]] = {step: {} for step in ("zones", "objects", "described", "players")}
        for fact in dict.fromkeys([*facts, *sorted(self._changed)]):
            step, id, key = fact
            is_bystander = (
                in_full
                and not id.startswith(_EXTRAS)
                and (key in keys or (step == "players" and self._is_telling(fact)))
            )
            is_bystander &= (step != "objects" or id in in_play) and (key, id) != ("abilities", SOURCE)
            if step == "order":
                continue
            if step == "zones" and (is_bystander or fact in self._changed):
                stated[step][id] = facts.get(fact)
            elif fact in facts and (fact in self._changed or (is_bystander and facts[fact] is not None)):
                stated[step].setdefault(id, {}).setdefault(key, facts[fact])
        for _, id, key in [fact for fact in facts if fact[0] == "order"]:
            if not self.is_shuffled and not _is_tail(facts["order", id, key], last["order", id, key]):
                stated["players"].setdefault(id, {})[key] = facts["order", id, key]
        yield from ({step: json.loads(json.dumps(some))} for step, some in stated.items() if some)


def _differences(one: Facts, other: Facts) -> list[tuple[str, str, str]]:
    return [fact for fact in one.keys() | other.keys() if one.get(fact) != other.get(fact)]


def _is_marked(step: str, value: Any) -> bool:
    return step == "objects" and bool(value)


def _is_tail(deck: list[str], earlier: list[str]) -> bool:
    return deck == earlier[len(earlier) - len(deck) :]

"""What a player sees of an episode, as arrays with one row for each action."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...games.common.features import squashed
from ...games.common.registry import game_named, package_of
from ...model.board import Characteristics
from ...model.caches import Cache
from ...model.errors import LegalplayError
from ...model.position import PLAYER, STACK, Piece, Position
from ...model.records import words_in
from ...solver.analysis.move_steps import SIGNS, PartialMove, SubAction
from ...solver.contract.execution import Execution
from ...solver.legality.space import blocks_of
from ..seats.seat import Seat
from .episode import ACTIONS, FIRST_ENTITY, FIRST_OPTION, Episode, Sight
from .steps import PAYMENT

Row = NDArray[np.float32]
_KINDS = ("priority", "trigger", "mulligan", "attack", "block", "damage", "organize", "choice", "over")
_STEPS = ("source", "action", "face", "ability", "user", "modes", "alternative", "additional", "x", "targets")
_PICKS = ("number", "mode", "ability", "face", "alternative", "word", "option", PAYMENT)
_MODES = 4


class Encoder:
    """`columns` names the numbers of a row, and `context` those that are about no one action. All are within ±1."""

    def __init__(self, game: str) -> None:
        package, schema = package_of(game), game_named(game).schema
        self._rules, self._observer, self._features = package.rules, package.observer, package.features()
        features, self._zones = self._features, schema.zones
        self.columns = (
            *[f"is:{kind}" for kind in (*[sign.value for sign in SIGNS], "more", *_PICKS)], "value", "own", "opposing",
            *[f"zone:{zone}" for zone in (PLAYER, STACK, *schema.zones)], "depth", "unseen", *features.status, "worth",
            *features.text_names, *[f"mode:{number + 1}" for number in range(_MODES)], "targeted", "share",
            *[f"link:{link}" for link in (*self._observer.links, "target")], "subject", "source", "chosen",
        )  # fmt: skip
        self.context = (
            "to move", "own turn", "turn", "stack", *[f"phase:{phase}" for phase in schema.phases],
            *[f"kind:{kind}" for kind in _KINDS], *[f"question:{kind}" for kind in features.questions],
            *[f"step:{step}" for step in (*_STEPS, "distribution", PAYMENT, *features.steps)], "slot",
            *[f"{side} {zone}" for side in ("own", "opposing") for zone in schema.zones],
        )  # fmt: skip
        self._column = {name: number for number, name in enumerate(self.columns)}
        self._place = {name: number for number, name in enumerate(self.context)}
        self._blank = np.zeros((ACTIONS, len(self.columns)), np.float32)
        self._blank[range(FIRST_OPTION), range(FIRST_OPTION)] = 1
        # Keyed by identity, so each entry keeps its key's object alive.
        self._rows: Cache[tuple[int, bool], tuple[Row, object]] = Cache(20_000)
        self._texts: Cache[int, tuple[Row, object]] = Cache(4096)

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (self._rules.name,)

    def __deepcopy__(self, memo: Any) -> "Encoder":
        return self

    def observe(self, episode: Episode, player: str) -> dict[str, Any]:
        step = episode.step if episode.player == player else None
        sight = episode.sight if step else Sight(Seat(episode.game.node, player))
        if sight.encoded is None:
            sight.encoded = self._entities(sight), self._context(sight.seat)
        rows, context, mask = sight.encoded[0].copy(), sight.encoded[1].copy(), np.zeros(ACTIONS, np.int8)
        if step is not None:
            for action, pick in episode.actions.items():
                mask[action] = 1
                if pick is not None and FIRST_OPTION <= action < FIRST_ENTITY:
                    self._option(rows[action], pick, step, sight)
            self._mark(rows, context, step, sight.actions)
        return {"observation": rows, "context": context, "action_mask": mask}

    def _text(self, text: object, key: object) -> Row:
        found = self._texts.get(id(key))
        if found is None:
            row = np.zeros(len(self.columns), np.float32)
            for name, value in self._features.of_text(text):
                row[self._column[name]] = max(row[self._column[name]], value, key=abs)
            found = self._texts.store(id(key), (row, key))
        return found[0]

    def _row(self, one: Characteristics, piece: Piece, own: bool) -> Row:
        features, column, measure = self._features, self._column, self._observer.measure
        text = features.text_of(one)
        row = self._text(text, text[0] if len(text) == 1 else text).copy()
        first = column[features.status[0]]
        row[first : first + len(features.status)] = [
            value
            if (value := measure(one, name)) is True or not value
            else squashed(value, features.scales.get(name, 4))
            for name in features.status
        ]
        row[column["worth"]] = squashed(features.worth(one))
        row[column["own" if own else "opposing"]] = row[column[f"zone:{piece.zone}"]] = 1
        return self._rows.store((id(one), own), (row, one))[0]

    def _object(self, index: int, seat: Seat) -> Row:
        position = seat._node.position
        piece, one = position.pieces[index], position.board.characteristics[index]
        own, known = piece.controller == seat.viewer, seat._knowledge.identified
        if (
            piece.card is None
            or piece.id in known
            or (piece.zone in self._observer.masking_zones and "source" not in piece.state)
        ):
            found = self._rows.get((id(one), own))
            return self._row(one, piece, own) if found is None else found[0]
        row = np.zeros(len(self.columns), np.float32)
        row[[self._column[name] for name in ("unseen", "own" if own else "opposing", f"zone:{piece.zone}")]] = 1
        return row

    def _entities(self, sight: Sight) -> Row:
        seat, column, actions = sight.seat, self._column, sight.actions
        position, observer, rows = seat._node.position, self._observer, self._blank.copy()
        board, pieces = position.board, position.pieces
        rows[FIRST_ENTITY : FIRST_ENTITY + len(sight.entities)] = [
            self._object(index, seat) for index in sight.entities
        ]
        linked = board.tags.get("zone:stack", 0) | observer.linking(board)
        for action, index in enumerate(sight.entities, FIRST_ENTITY):
            piece = pieces[index]
            if piece.zone in observer.piled_zones and piece.id not in seat._knowledge.searched:
                pile = board.tags[f"zone:{piece.zone}"] & board.tags[f"controller:{piece.controller}"]
                rows[action, column["depth"]] = 1 / (1 + board.in_order(pile).index(index))
            if linked >> index & 1:
                for link in observer.links:
                    if (other := observer.linked(board, index, link)) in actions:
                        rows[action, column[f"link:{link}"]] = actions[other or ""] / ACTIONS
                if piece.zone == STACK:
                    self._entry(rows, action, piece, position, sight)
        return rows

    def _entry(self, rows: Row, action: int, entry: Piece, position: Position, sight: Sight) -> None:
        """Show what was declared, and of the text only the part that will resolve."""
        column, state = self._column, entry.state
        targets = sorted([sight.actions[id] for slot in state.get("targets", ()) for id in slot if id in sight.actions])
        rows[targets, column["targeted"]] = 1
        rows[action, column["link:target"]] = targets[0] / ACTIONS if targets else 0
        for id, share in state.get("distribution", {}).items():
            if id in sight.actions:
                rows[sight.actions[id], column["share"]] = squashed(share)
        modes = state.get("modes", ())
        rows[action, column["value"]] = squashed(state.get("x", 0))
        rows[action, [column[f"mode:{number}"] for number in modes if number <= _MODES]] = 1
        if (modes or "source" in state) and entry.id in sight.seat._knowledge.identified:
            try:
                parts = self._rules.script_of(Execution(position, entry)).parts(modes)
            except LegalplayError:
                return
            names = self._features.text_names
            text = slice(column[names[0]], column[names[-1]] + 1)
            rows[action, text] = np.clip(sum(self._text(mode, mode) for mode, _ in parts), -1, 1)[text]

    def _context(self, seat: Seat) -> Row:
        node, place = seat._node, self._place
        position, numbers = node.position, [0.0] * len(self.context)
        tags, mine = position.board.tags, seat.player == seat.viewer
        numbers[:4] = (
            mine,
            position.active == seat.viewer,
            squashed(position.turn, 15),
            squashed(tags.get("zone:stack", 0).bit_count(), 1),
        )
        for name in (
            f"phase:{position.phase}",
            f"kind:{node.kind}",
            mine and node.choice and f"question:{node.choice.kind}",
        ):
            if name in place:
                numbers[place[name]] = 1
        own, zones = tags.get(f"controller:{seat.viewer}", 0), [tags.get(f"zone:{zone}", 0) for zone in self._zones]
        counts = [(zone & side).bit_count() for side in (own, ~own) for zone in zones]
        numbers[-len(counts) :] = [count / (count + 8) for count in counts]
        return np.array(numbers, np.float32)

    def _mark(self, rows: Row, context: Row, step: PartialMove, actions: Mapping[str, int]) -> None:
        column = self._column
        if f"step:{step.step}" in self._place:
            context[self._place[f"step:{step.step}"]] = 1
        if isinstance(step.subject, int):
            context[self._place["slot"]] = squashed(step.subject, 1)
        elif step.subject in actions:
            rows[actions[step.subject or ""], column["subject"]] = 1
        for name, subject, value in step.chosen:
            if isinstance(value, str) and value in actions:
                rows[actions[value], column["source" if name == "source" else "chosen"]] = 1
                if subject in actions:  # an attacker or a blocker that has been declared
                    rows[actions[str(subject)], [column["chosen"], column["link:target"]]] = 1, actions[value] / ACTIONS
            elif type(value) is int and name in ("modes", "x", "distribution"):
                holder = subject if name == "distribution" else step.chosen[0].value
                if holder in actions and (name != "modes" or value <= _MODES):
                    key = {"modes": f"mode:{value}", "x": "value", "distribution": "share"}[name]
                    rows[actions[str(holder)], column[key]] = 1 if name == "modes" else squashed(value)

    def _option(self, row: Row, pick: SubAction, step: PartialMove, sight: Sight) -> None:
        """An object, a mode or an ability shows its own text, and a payment the mean of the objects that it uses."""
        seat = sight.seat
        index = seat._node.position.roster.index
        if pick.kind == "object":
            row[:] = self._object(index[pick.value], seat)
            return
        meant = step.picks[pick]
        if isinstance(meant, Mapping) and (used := [index[id] for id in words_in(meant) if id in index]):
            row[:] = np.mean(
                [
                    self._object(each, seat)
                    for each in sorted(used, key=lambda each: sight.rank(seat._node.position.roster.ids[each]))
                ],
                axis=0,
            )
        elif pick.kind in ("mode", "ability") and step.chosen and seat._node.choice is None:
            row[:] = self._part(pick, step.chosen[0].value, seat)
        row[self._column[f"is:{pick.kind}"]] = 1
        words = self._observer.words
        number = (
            pick.value if isinstance(pick.value, int) else words.index(pick.value) + 1 if pick.value in words else 0
        )
        row[self._column["value"]] = squashed(number, 30 if pick.kind == "word" else 4)

    def _part(self, pick: SubAction, source: str, seat: Seat) -> Row | int:
        node = seat._node
        board, index = node.position.board, node.position.roster.index
        actions = {block.head.action for block in blocks_of(node.plays) if block.head.source == source}
        for offer in self._rules.hints.candidate_offers(board, index[source], index[seat.viewer]):
            if offer.action in actions and pick.kind == "ability" and offer.ability == pick.value:
                return self._text(offer.script, offer.script)
            if offer.action in actions and pick.kind == "mode" and pick.value <= len(offer.script.modes):
                return self._text(offer.script.modes[pick.value - 1], offer.script.modes[pick.value - 1])
        return 0

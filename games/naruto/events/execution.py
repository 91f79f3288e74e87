"""What a resolution or a payment in progress remembers, what it has fired, and the text that interrupts it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ....model import edits
from ....model.abilities import Script
from ....model.bits import members
from ....model.expressions import Expression, walk
from ....model.filters import Filter
from ....model.position import Piece, Position
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Chooser, Execution, Listed
from ..effects.choosing import Pick
from ..language.abilities import Ability, Static
from ..language.continuous import Instead
from ..language.facts import THAT_MANY
from ..language.filters import Noted, Noting
from ..language.vocabulary import CAUSE, CAUSE_USER, NEXT_TIME, SUBJECT
from ..state import moves
from ..state.board import Ruling, board_of, recall, rulings
from ..state.shields import shielded
from . import triggers

_NOT_NOTES = ("named", "actor", "last_team", "last_opposing")


class Proceedings(Execution):
    script = Script()
    resolving = False  # an effect is being carried out, as opposed to a cost paid or a rule applied
    copies = 0  # the plays whose effects are being carried out as this one's
    fell_short = False  # the instruction under way found fewer objects than it asked for

    def __init__(self, position: Position, entry: Piece, chooser: Chooser | None = None) -> None:
        super().__init__(position, entry, chooser)
        self.bound = recall(entry.state, position.roster).merged(
            {"#coins removed": entry.state.get("coins_paid"), "#ability": entry.state.get("ability")}
        )
        self.text_of: str = entry.state.get("text_of", entry.state.get("source", entry.id))
        self.answers: list[int] = []  # what a payment has already chosen for the picks in a cost
        self.fired: list[Record] = []
        self.negated = 0
        self.spared = 0  # plays that could not be negated, and so are not moved either
        self.ceased = 0  # effects that have been taken off the chain, whose pieces go last
        self.last_known: dict[int, Mapping[str, Any]] = {}
        self._replacing = False

    def value(self, attribute: str, index: int) -> Any:
        """Read an object as it is or, if this resolution took it out of its area, as it last was there."""
        known = self.last_known.get(index)
        if known is not None and (attribute in ("team", "opposing") or not self.having("zone:play", 1 << index)):
            return known.get(attribute)
        return self.board.value(attribute, index)

    @property
    def actor(self) -> int:
        return int(self.bound.get("actor", 1 << self.controller)).bit_length() - 1

    @property
    def done(self) -> bool:
        return "#skipped" not in self.bound

    def set_done(self, done: bool) -> None:
        self.bind("#skipped", not done)

    def bind(self, name: str, value: object) -> None:
        self.bound = self.bound.merged({name: value})

    def note(self, name: str, objects: int) -> None:
        self.bind(name, self.bound.get(name, 0) | objects)

    def memory(self) -> dict[str, Any]:
        """Return what has been noted and named so far, as the keys of a record."""
        notes = {name: mask for name, mask in self.bound.items() if name[0] != "#" and name not in _NOT_NOTES}
        names = self.position.roster.names
        return {"notes": EMPTY.merged({name: names(notes[name]) for name in notes}), "named": self.bound.get("named")}

    def report(self, kind: str, index: int, words: str) -> None:
        self.tell(kind, self.position.roster.ids[index], f"{self.board.label(index)} {words}")

    def by_id(self, objects: int) -> list[int]:
        roster = self.position.roster
        return [roster.index[id] for id in roster.names(objects)]

    def player(self, players: Filter) -> int:
        return next(iter(members(players.find(self) & 0b11)), self.controller)

    def teams(self, ninjas: int) -> list[int]:
        teams: dict[str, int] = {}
        for index in self.by_id(ninjas):
            team = self.board.value("team", index)
            teams[team] = teams.get(team, 0) | 1 << index
        return list(teams.values())

    def has_pick(self, instruction: Expression) -> bool:
        return any(isinstance(node, Pick) for node in walk(instruction))

    def can_pick(self, instruction: Expression) -> bool:
        picks = [node for node in walk(instruction) if isinstance(node, Pick) and not self.has_pick(node.among)]
        return all(pick.among.find(self).bit_count() >= pick.least.evaluate(self) for pick in picks)

    def affected(self, objects: int) -> int:
        return self.unshielded("affected", objects & ~self.spared & ~self.ceased)

    def unshielded(self, harm: str, objects: int) -> int:
        return objects & ~shielded(self, harm, objects)

    def happen(self, event: str, objects: int, amount: int = 0) -> None:
        if objects:
            for record in list(triggers.fired_by(self, event, objects, amount or objects.bit_count())):
                self._fire(record)

    def _fire(self, record: Record) -> None:
        notes = record["notes"]
        if "clause" in record:
            self.use_up(
                lambda left: (
                    all(left[key] == record[key] for key in ("source", "text_of", "clause"))
                    and left.get("notes", EMPTY) == notes.merged({SUBJECT: None})
                )
            )
        trigger = triggers.trigger_of(board_of(self), record)
        asked = {name: mask for name, mask in self._causes().items() if Noted(name) in walk(trigger)}
        names = self.position.roster.names
        self.fired.append(record.merged({"notes": notes.merged({name: names(asked[name]) for name in asked})}))

    def _causes(self) -> dict[str, int]:
        return {CAUSE: 1 << self.source, CAUSE_USER: 1 << self.user if self.user >= 0 else 0}

    def use_up(self, applied: Callable[[Record], bool]) -> None:
        """End whichever of the effects that wait for the next time have now applied."""
        lasting = self.position.state.get("lasting", ())
        kept = tuple(record for record in lasting if record["during"] != NEXT_TIME or not applied(record))
        if kept != lasting:
            self.position = edits.change_state(self.position, {"lasting": kept})

    def change(self, index: int, changes: Mapping[str, Any]) -> None:
        self.position = edits.change(self.position, self.position.pieces[index], changes)

    def citation(self, ability: Ability) -> Record:
        """Return the keys by which a position refers to a part of the text being followed."""
        reading = board_of(self).reading(self.position.roster.index[self.text_of])
        return Record(text_of=self.text_of, clause=reading.clauses.index(ability) + 1)

    def establish(self, ability: Ability, captured: Mapping[str, int], during: str) -> None:
        roster = self.position.roster
        subject = ability.law.objects if isinstance(ability, Static) else None
        subject = subject.part if isinstance(subject, Noting) else subject
        if isinstance(subject, Noted) and subject.name in captured:
            captured = {**captured, subject.name: self.affected(captured[subject.name])}
        record = Record(source=roster.ids[self.source], controller=roster.ids[self.controller], during=during)
        notes = EMPTY.merged({name: roster.names(objects) for name, objects in captured.items()})
        keys = self.citation(ability) | {"x": self.x, "notes": notes, "named": self.bound.get("named")}
        lasting = (*self.position.state.get("lasting", ()), record.merged(keys))
        self.position = edits.change_state(self.position, {"lasting": lasting})
        self.report("lasting", self.source, f"leaves an effect: during {during}, {ability}")

    def unreplaced(self, event: str, objects: int) -> int:
        """Carry out what replaces an event, and return the objects that it still happens to."""
        for index in self.by_id(objects) if Instead in board_of(self).voices else ():
            for law, ruling in self.replacements(event, index):
                with self.speaking_for(ruling, index, THAT_MANY.evaluate(self)):
                    law.effect.perform(self)
                objects &= ~(1 << index)
                break
        return objects

    def replacements(self, event: str, index: int) -> Iterator[tuple[Instead, Ruling]]:
        """Yield the replacements for an event, less the optional ones that are declined. None replaces another."""
        for law, ruling in () if self._replacing else rulings(self, Instead, 1 << index, event=event):
            answers = Listed((True, False) if law.optional else (True,))
            if self.choose(ruling.voice.controller, "optional", f"Apply {ruling.cause}?", answers):
                self.use_up(ruling.voice.memory.__eq__)
                yield law, ruling

    @contextmanager
    def speaking_for(self, ruling: Ruling, subject: int, amount: int) -> Iterator[None]:
        own = self.source, self.controller, self.bound, self.text_of, self.answers, self._replacing
        causes = self._causes()
        self.source, self.controller, self.text_of = ruling.voice.source, ruling.voice.controller, ruling.voice.text_of
        self.bound = ruling.standpoint.bound.merged({**causes, SUBJECT: 1 << subject, "#that many": amount})
        self.answers, self._replacing = [], True
        yield
        self.source, self.controller, self.bound, self.text_of, self.answers, self._replacing = own

    def settle(self) -> None:
        """Remove the effects that have left the chain, and queue the triggers that fired."""
        for id in self.position.roster.names(self.ceased):
            self.position = moves.cease(self.position, id)
        self.ceased = 0
        self.position = triggers.queue(self.position, self.fired)

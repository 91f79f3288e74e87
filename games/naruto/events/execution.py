"""What a resolution or a payment in progress remembers, what it has fired, and the text that interrupts it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ....model import edits
from ....model.abilities import Script
from ....model.bits import members
from ....model.effects import Effect, InOrder
from ....model.expressions import walk
from ....model.filters import Filter
from ....model.position import Piece, Position
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Chooser, Execution, Listed
from ..language.abilities import Ability, Static, waits_for_own_leaving
from ..language.continuous import Replacement, Replaces
from ..language.facts import DUE_AMOUNT, THAT_MANY, coins_of_kind
from ..language.filters import Among, Noted, Noting, TeamOf
from ..language.history import READS_HISTORY
from ..language.tags import TRAIT_PERMANENT_X, TYPE_NINJA, ZONE_PLAY, ZONE_STACK
from ..language.vocabulary import (
    CAUSE,
    CAUSE_USER,
    DURATION_COIN,
    FOR_GOOD,
    ITS_RIVALS,
    ITS_TEAM,
    LEAVING_EVENTS,
    NEXT_TIME,
    STATE_HOLDS,
    SUBJECT,
    THIS_TURN,
)
from ..state import moves
from ..state.board import Application, applications, board_of, recall
from ..state.durations import anchored
from ..state.keys import (
    ATTACHED_TO,
    CHANGES,
    CLAUSE,
    COINS,
    COINS_PAID,
    DEPARTING,
    DURING,
    HISTORY,
    LAST_COINS,
    LAST_OPPOSING,
    LAST_TEAM,
    LASTING,
    NAMED,
    NOTES,
    TEXT_OF,
    WAITING,
)
from ..state.protection import protected
from . import triggers
from .history import recorded

_NOT_NOTES = (NAMED, "actor", LAST_TEAM, LAST_OPPOSING)


class BaseExecution(Execution):
    script = Script()
    resolving = False  # an effect is being carried out, as opposed to a cost paid or a rule applied
    copies = 0  # the plays whose effects are being carried out as this one's
    in_showdown = False  # the rules of the Showdown are being applied
    event_amount = 0  # of the event that triggers or replacements are being tested against
    event_objects = 0
    fell_short = False  # the instruction under way found fewer objects than it asked for

    def __init__(self, position: Position, entry: Piece, chooser: Chooser | None = None) -> None:
        super().__init__(position, entry, chooser)
        if entry.card is not None:
            counts = {"#coins removed": entry.state.get(COINS_PAID), "#ability": entry.state.get("ability")}
            self.bound = recall(entry.state, position.roster).merged(counts)
        self.text_of: str = entry.state.get(TEXT_OF, entry.state.get("source", entry.id))
        self.answers: list[int] = []  # what a payment has already chosen for the picks in a cost
        self.fired: list[Record] = []
        self._fired_for: dict[object, str] = {}
        self.negated = 0
        self.spared = 0  # plays that could not be negated, and so are not moved either
        self.ceased = 0  # effects that have been taken off the chain, whose pieces go last
        self.last_known: dict[int, Mapping[str, Any]] = {}
        self.last_places: dict[int, Piece] = {}  # the cards that have been moved from their places in play
        self._replacing = False
        self._mentioned = board_of(self).mentioned

    def value(self, attribute: str, index: int) -> Any:
        """Read an object as it is or, if this resolution took it out of its area, as it last was there."""
        known = self.last_known.get(index)
        if known is not None and (attribute in ("team", "opposing") or not self.having(ZONE_PLAY, 1 << index)):
            return known.get(attribute)
        if attribute == "coins" and index == self.source and LAST_COINS in self.entry.state:
            return self.entry.state[LAST_COINS]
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
        if objects:
            self.bind(name, self.bound.get(name, 0) | objects)

    def memory(self) -> dict[str, Any]:
        """Return what has been noted and named so far, as the keys of a record."""
        notes = {name: mask for name, mask in self.bound.items() if name[0] != "#" and name not in _NOT_NOTES}
        names = self.position.roster.names
        return {NOTES: EMPTY.merged({name: names(notes[name]) for name in notes}), NAMED: self.bound.get("named")}

    def report(self, kind: str, index: int, words: str) -> None:
        piece = self.position.pieces[index]  # not `board.label`, which would derive a board only for this
        self.tell(kind, piece.id, f"{piece.card.name} ({piece.id}) {words}" if piece.card else f"{piece.id} {words}")

    def counted_from_now(self, during: str) -> str:
        return anchored(during, self.position.active == self.position.players[self.controller])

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

    def affected(self, objects: int) -> int:
        return self.unprotected("affected", objects & ~self.spared & ~self.ceased)

    def unprotected(self, harm: str, objects: int) -> int:
        return objects and objects & ~protected(self, harm, objects)

    def fire(self, event: str, objects: int, amount: int = 0) -> None:
        if objects and event in self._mentioned:
            self.event_amount, self.event_objects = amount or objects.bit_count(), objects
            for record in list(triggers.fired_by(self, event, objects, self.event_amount, self.last_places)):
                # One thing that is two of a trigger's events, as Damage that injures is, fires it once.
                trigger = record["source"], record["ability"], record.get(CLAUSE), record[NOTES]
                if self._fired_for.setdefault(trigger, event) == event:
                    self._add_fired(record, self._takes_source(event, objects, record["source"]))
            if READS_HISTORY in self._mentioned:
                for player, history in list(recorded(self, event, objects, amount)):
                    self.change(player, {HISTORY: history})
            if (mark := f"{event} this turn") in self._mentioned:
                for index in members(objects & (self.board.tags.get(ZONE_PLAY, 0) | 0b11)):
                    self.mark(index, mark)
            if (mark := f"a Ninja {event} this turn") in self._mentioned:
                for index in members(objects & self.board.tags.get(TYPE_NINJA, 0)):
                    self.mark(self.position.roster.index[self.position.pieces[index].controller], mark)
        if self.in_showdown and not event.endswith(" in the showdown"):
            self.fire(f"{event} in the showdown", objects, amount)

    def name_of(self, index: int) -> str:
        return str(min(self.value("name", index) or ("",)))

    def mark(self, index: int, words: str, during: str = THIS_TURN) -> bool:
        """Mark an object, and say whether it was marked so already."""
        earlier, mark = (
            self.position.pieces[index].state.get(CHANGES, ()),
            Record(how="gain", what="mark", value=words, during=during),
        )
        if mark not in earlier:
            self.change(index, {CHANGES: (*earlier, mark)})
        return mark in earlier

    def _takes_source(self, event: str, objects: int, source: str) -> bool:
        """A card follows the one that it is attached to out of play, and a Permanent (X) card its last coin."""
        index = self.position.roster.index[source]
        state = self.position.pieces[index].state
        if event in LEAVING_EVENTS:
            return ATTACHED_TO in state and bool(objects & self.position.roster.mask((state[ATTACHED_TO],)))
        return (
            event.startswith("loses")
            and "coins" in event
            and bool(self.having(TRAIT_PERMANENT_X, objects & 1 << index))
            and not any(coins_of_kind(state.get(COINS), DURATION_COIN).values())
        )

    def _add_fired(self, record: Record, outlives_source: bool = False) -> None:
        notes = record[NOTES]
        trigger = triggers.trigger_of(board_of(self), record)
        if CLAUSE in record:
            self.use_up(
                lambda left: (
                    all(left[key] == record[key] for key in ("source", TEXT_OF, CLAUSE))
                    and left.get(NOTES, EMPTY) == notes.merged({SUBJECT: None})
                ),
                FOR_GOOD if trigger and waits_for_own_leaving(trigger.events, trigger.objects) else NEXT_TIME,
            )
        asked = {name: mask for name, mask in self._causes().items() if Noted(name) in walk(trigger)}
        subject = Among(self.position.roster.mask(notes[SUBJECT]))
        for name in (ITS_TEAM, ITS_RIVALS):
            if Noted(name) in walk(trigger):
                asked[name] = TeamOf(subject, opposing=name == ITS_RIVALS).find(self)
        if outlives_source:
            asked[DEPARTING] = self.position.roster.mask((record["source"],))
        names = self.position.roster.names
        self.fired.append(record.merged({NOTES: notes.merged({name: names(asked[name]) for name in asked})}))

    def _causes(self) -> dict[str, int]:
        return {CAUSE: 1 << self.source, CAUSE_USER: 1 << self.user if self.user >= 0 else 0}

    def use_up(self, applied: Callable[[Record], bool], during: str = NEXT_TIME) -> None:
        """End whichever of the effects that wait for the next time have now applied."""
        lasting = self.position.state.get(LASTING, ())
        kept = tuple(record for record in lasting if record[DURING] not in (NEXT_TIME, during) or not applied(record))
        if kept != lasting:
            self.position = edits.change_state(self.position, {LASTING: kept})

    def change(self, index: int, changes: Mapping[str, Any]) -> None:
        self.position = edits.change(self.position, self.position.pieces[index], changes)

    def citation(self, ability: Ability) -> Record:
        """Return the keys by which a position refers to a part of the text being followed."""
        reading = board_of(self).reading(self.position.roster.index[self.text_of])
        return Record(text_of=self.text_of, clause=reading.clauses.index(ability) + 1)

    def create_lasting(self, ability: Ability, captured: Mapping[str, int], during: str, x: int) -> None:
        roster = self.position.roster
        subject = ability.continuous.objects if isinstance(ability, Static) else None
        subject = subject.part if isinstance(subject, Noting) else subject
        if isinstance(subject, Noted) and subject.name in captured:
            captured = {**captured, subject.name: self.affected(captured[subject.name])}
        record = Record(
            source=roster.ids[self.source], controller=roster.ids[self.controller], during=self.counted_from_now(during)
        )
        notes = EMPTY.merged({name: roster.names(objects) for name, objects in captured.items()})
        keys = self.citation(ability) | {"x": x, NOTES: notes, NAMED: self.bound.get("named")}
        lasting = (*self.position.state.get(LASTING, ()), record.merged(keys))
        self.position = edits.change_state(self.position, {LASTING: lasting})
        self.report("lasting", self.source, f"leaves an effect: during {during}, {ability}")

    def unreplaced(self, event: str, objects: int) -> int:
        """Carry out what replaces an event, and return the objects that it still happens to."""
        for index in self.by_id(objects) if objects and Replacement in board_of(self).statics else ():
            for continuous, application in self.replacements(event, index, THAT_MANY.evaluate(self)):
                with self.on_behalf_of(application, index, THAT_MANY.evaluate(self)):
                    continuous.effect.perform(self)
                    replaced = "#replaced" in self.bound or Replaces() not in walk(continuous.effect)
                if replaced:
                    objects &= ~(1 << index)
                    break
        return objects

    def replacements(self, event: str, index: int, amount: int) -> Iterator[tuple[Replacement, Application]]:
        """Yield the replacements for an event, less the optional ones that are declined. None replaces another."""
        if self._replacing or Replacement not in board_of(self).statics:
            return
        self.event_amount = amount
        events = (event, f"{event} in the Showdown") if self.in_showdown else (event,)
        found = [one for name in events for one in applications(self, Replacement, 1 << index, event=name)]
        while found:
            continuous, application = found.pop(self._next_replacement(found, index))
            if continuous.optional and not self._can_begin(continuous.effect, application, index):
                continue
            answers = Listed((True, False) if continuous.optional else (True,))
            if self.choose(application.active_static.controller, "optional", f"Apply {application.cause}?", answers):
                self.use_up(application.active_static.memory.__eq__)
                yield continuous, application

    def _can_begin(self, effect: Effect, application: Application, index: int) -> bool:
        """A player cannot choose a replacement whose first instruction, which is its price, they cannot carry out."""
        possible = getattr(effect.steps[0] if isinstance(effect, InOrder) else effect, "possible", None)
        with self.on_behalf_of(application, index, 1):
            return possible is None or bool(possible(self))

    def _next_replacement(self, found: list[tuple[Replacement, Application]], index: int) -> int:
        """Ask the controller of the object that is affected. An answer is the id of a replacement's source."""
        ids = [self.position.roster.ids[application.active_static.source] for _, application in found]
        player = self.position.roster.index[self.position.pieces[index].controller]
        prompt = f"Whose replacement applies first to {self.board.label(index)}?"
        return ids.index(self.choose(player, "replacement", prompt, Listed(tuple(dict.fromkeys(ids)))))

    @contextmanager
    def on_behalf_of(self, application: Application, subject: int, amount: int) -> Iterator[None]:
        own = self.source, self.controller, self.bound, self.text_of, self.answers, self._replacing
        causes = self._causes()
        self.source, self.controller, self.text_of = (
            application.active_static.source,
            application.active_static.controller,
            application.active_static.text_of,
        )
        self.bound = application.source_context.bound.merged({**causes, SUBJECT: 1 << subject, DUE_AMOUNT: amount})
        in_showdown, self.in_showdown, self.answers, self._replacing = self.in_showdown, False, [], True
        yield
        self.in_showdown = in_showdown
        self.source, self.controller, self.bound, self.text_of, self.answers, self._replacing = own

    def settle(self) -> None:
        """Remove the effects that have left the chain, and queue the triggers that fired."""
        for id in self.position.roster.names(self.ceased) if self.ceased else ():
            self.position = moves.cease(self.position, id)
        self.ceased = 0
        if STATE_HOLDS in self._mentioned:
            self._check_states()
        self.position, self.fired = triggers.queue(self.position, self.fired), []

    @property
    def is_unsettled(self) -> bool:
        return bool(self.fired) or STATE_HOLDS in self._mentioned

    def _check_states(self) -> None:
        """A trigger that waits for a state lets all else resolve first, as that may give its card coins or company.

        It fires once a turn, so that one which fails does not hold up the game.
        """
        if self.fired or WAITING in self.position.state or self.board.tags.get(ZONE_STACK):
            return
        for record in list(triggers.fired_by(self, STATE_HOLDS, self.board.tags.get(ZONE_PLAY, 0), 0, {})):
            if not self.mark(self.position.roster.index[record["source"]], f"has fired {record['ability']}"):
                self._add_fired(record)

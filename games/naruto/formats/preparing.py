"""Bring a position that was read from a file to its stored form, and find the faults that its schema cannot."""

from collections.abc import Iterator

from ....model import edits
from ....model.errors import InputError, suggestion
from ....model.position import Piece, Position
from ....model.records import Record
from ..events.triggers import trigger_of
from ..language.compiled import read
from ..state.board import NarutoBoard, ability_of
from ..state.keys import BATTLES, CLAUSE, LASTING, REWORDED, TEXT_OF, WAITING
from ..state.teams import drop_empty_battles, team_names


def prepare(position: Position) -> Position:
    for entry in edits.stack_of(position):
        position = edits.change(position, entry, _entry_defaults(entry))
    waiting = [_waiting_defaults(position, record) for record in position.state.get(WAITING, ())]
    battles = sorted(set(position.state.get(BATTLES, ())))
    position = edits.change_state(position, {WAITING: tuple(waiting), BATTLES: tuple(battles)})
    faults = [*_battle_faults(position), *_reference_faults(position)]
    faults = faults or list(_text_faults(position))
    if faults:
        raise InputError(*faults)
    return drop_empty_battles(position)


def _entry_defaults(entry: Piece) -> dict[str, object]:
    state = entry.state
    if entry.card is None:
        return {}
    reading = read(entry.card)
    if "source" not in state:
        return {"action": reading.face.kind}
    action = state.get("action", "activate" if reading.activated else "trigger")
    return {"action": action, "ability": state.get("ability", 1)}


def _waiting_defaults(position: Position, record: Record) -> Record:
    controller = edits.piece_of(position, record["source"]).controller
    return Record(controller=controller, ability=1).merged({key: value for key, value in record.items() if value})


def _battle_faults(position: Position) -> Iterator[str]:
    battles = position.state.get(BATTLES, ())
    if any(len(pair) != 2 for pair in battles):
        yield "battles: each battle is a pair, [attacking team, blocking team]"
        return
    for side, role in enumerate(("Attacker", "Blocker")):
        listed = {pair[side] for pair in battles}
        # A name with no Ninja is a Team that is gone, unless a Team that no battle lists shows it to be a slip.
        idle = team_names(position, side == 0, ("battlefield",)) - listed
        for name in sorted(listed - team_names(position, side == 0)) if idle else ():
            yield f"battles: the {role} has no team {name!r}{suggestion(name, sorted(idle))}"


def _reference_faults(position: Position) -> Iterator[str]:
    entries = edits.stack_of(position)
    records = [*position.state.get(LASTING, ()), *position.state.get(WAITING, ()), *(e.state for e in entries)]
    records += [entry.state[REWORDED] for entry in entries if REWORDED in entry.state]
    for record in records:
        ids = [record[key] for key in ("source", "user", TEXT_OF) if key in record]
        strangers = [id for id in ids if id not in position.roster.index or edits.piece_of(position, id).card is None]
        yield from (f"{id!r} is named as a source or user, but is not a card in the position" for id in strangers)
        if TEXT_OF in record and not strangers:
            card = edits.piece_of(position, record[TEXT_OF]).card
            if card is not None and not 0 < record.get(CLAUSE, 0) <= len(read(card).clauses):
                yield f"{card.name} has no clause {record.get('clause')}"


def _text_faults(position: Position) -> Iterator[str]:
    board = position.board
    assert isinstance(board, NarutoBoard)
    for record in position.state.get(WAITING, ()):
        if trigger_of(board, record) is None:
            yield f"waiting: {record['source']!r} has no triggered effect {record['ability']}"
    for entry in edits.stack_of(position):
        state, place = entry.state, f"chain entry {entry.id!r}"
        ability = ability_of(board, position.roster.index[entry.id])
        if state.get("action") in ("ninja", "client"):
            yield f"{place}: a {state['action'].title()} card never goes on the chain; for its effect, give a `source`"
        elif ability is None:
            yield f"{place}: its card has no such effect (action {state.get('action')}, ability {state.get('ability')})"
        elif state["action"] == "jutsu" and "user" not in state:
            yield f"{place}: a Jutsu needs a `user`"
        elif not ability.unread:
            if max(state.get("modes", ()), default=0) > len(ability.script.modes):
                yield f"{place}: its text has {len(ability.script.modes)} modes"
            if state.get("alternative", 0) not in range(len(ability.costs)):
                yield f"{place}: its text has no alternative cost {state['alternative']!r}"

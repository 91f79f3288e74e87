"""How permanents enter the battlefield (CR 614.12), and the creating of tokens."""

import re
from collections.abc import Mapping
from typing import Any

from ....model.bits import members
from ....model.cards import Card
from ....model.context import Context
from ....model.edits import fresh_id
from ....model.errors import NotUnderstoodError
from ....model.position import STACK, Piece, Position
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Listed
from ..language.vocabulary import BASIC_LAND_TYPES, CARD_TYPES, COLORS, CREATURE_TYPES
from ..state.abilities.modifications import BecomeCopy, Grant, copiable_face
from ..state.abilities.replacements import EntersAsCopy, Entrance, OthersEnter
from ..state.abilities.trigger_conditions import Happening, fits
from ..state.indexes.trigger_index import entrances_among
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.trigger_instances import DECLARED
from ..state.timeline import durations, zones
from .announcements import doors_opened
from .execution import Scene, Stage, by_id, narrate, note, note_each, update
from .replacements import be_sure, exempt, in_force, rescaled
from .triggering import is_heard, occur

MOST_TOKENS = 2_000
_OPTIONS = {
    "color": tuple(COLORS.values()),
    "creature_type": tuple(sorted(CREATURE_TYPES)),
    "land_type": tuple(BASIC_LAND_TYPES),
    "card_type": tuple(sorted(CARD_TYPES)),
}


def create_tokens(
    stage: Stage,
    card: Card,
    controller: int,
    count: int = 1,
    *,
    tapped: bool = False,
    counters: Mapping[str, int] = EMPTY,
    state: Mapping[str, Any] = EMPTY,
) -> int:
    """Return the tokens created."""
    count = rescaled(stage, "tokens", controller, count) if count > 0 else 0
    if count > MOST_TOKENS:
        raise NotUnderstoodError(f"creating {count:,} tokens, where the limit is {MOST_TOKENS:,}")
    before, player = stage.position, stage.position.roster.ids[controller]
    stem = re.sub(r"\W+", "-", card.name.lower()).strip("-") or "token"
    keys = EMPTY.merged({**state, "token": True})
    for _ in range(count):
        piece = Piece(fresh_id(stage.position, stem), card, "battlefield", player, player, keys)
        stage.position = zones.create(stage.position, piece)
    created = (1 << count) - 1 << len(before.pieces)
    if created:
        note(stage, player, "tokens_created", count)
        finish_entering(stage, before, created, tapped, counters)
    return created


def finish_entering(stage: Stage, before: Position, entered: int, tapped: bool, counters: Mapping[str, int]) -> None:
    """Apply whatever changes how permanents enter, then let abilities trigger.

    They are already on the battlefield, which shows the abilities and characteristics that they will have there.
    Conditions and amounts are read from the position `before`.
    """
    for index in by_id(stage.position, entered & stage.board.tags.get("replaces:itself", 0)):
        _offer_to_copy(stage, index, entered)
    board = board_of(stage)
    be_sure(stage, "enter", entered)
    others = [each for each in in_force(board, OthersEnter, "enter") if not entered >> max(each[1].source, 0) & 1]
    happenings = []
    for index in by_id(stage.position, entered):
        origin = before.pieces[index] if index < len(before.pieces) else None
        applying = [(rule, context) for rule, context in others if fits(rule.objects, context, index)]
        ways: list[tuple[Entrance, Context]] = [(rule.how, context) for rule, context in applying]
        if own := _own_entrances(board, index):
            scene = _scene(stage, before, board.pieces[index], origin)
            ways += [(how, scene) for how in own]
        untapped = any(rule.untapped for rule, _ in applying)
        received = _apply(stage, index, ways, tapped, untapped, counters)
        _report(stage, board, index)
        player = board.controller_of(index)
        notes = (f"from:{origin.zone}",) if origin else ()
        happenings += [Happening("enter", index, player, amount=1, notes=notes)]
        if doors := doors_opened(EMPTY, board.pieces[index].state):
            happenings.append(Happening("unlock", index, player, notes=doors))
        happenings += [] if origin else [Happening("create", index, player, amount=1)]
        happenings += [Happening("add_counters", index, player, -1, n, (f"counter:{k}",)) for k, n in received.items()]
    _trigger(stage, before, entered, happenings)


def _offer_to_copy(stage: Stage, index: int, entering: int) -> None:
    """Nothing can copy what enters along with it (CR 614.12a)."""
    board = board_of(stage)
    how = next(ability for ability in board.characteristics[index].abilities if isinstance(ability, EntersAsCopy))
    context = board.standpoint(index)
    originals = Listed((*board.roster.names(how.originals.find(context) & ~entering), None))
    chosen = stage.choose(context.controller, "copy", f"Choose what {board.label(index)} copies", originals)
    if chosen is None:
        return
    copying = BecomeCopy(face=copiable_face(context, board.roster.index[chosen]))
    stage.position = durations.add(stage.position, context, 1 << index, (copying, *how.exceptions), "forever")
    update(stage, index, tapped=how.tapped)
    tags = board_of(stage).characteristics[index].tags
    if not tags.isdisjoint(("type:planeswalker", "type:battle", "subtype:aura", "replaces:itself")):
        raise NotUnderstoodError(f"entering as a copy of {board.label(board.roster.index[chosen])}")


def _own_entrances(board: MagicBoard, index: int) -> list[Entrance]:
    characteristics = board.characteristics[index]
    return entrances_among(characteristics.abilities) if "replaces:entering" in characteristics.tags else []


def _scene(stage: Stage, before: Position, piece: Piece, origin: Piece | None) -> Scene:
    """Return the standpoint of a permanent that is about to enter."""
    controller = before.roster.index[piece.controller]
    scene = Scene(before, before.roster.index.get(piece.id, controller), controller, stage.chooser)
    if origin is None:
        scene.source, scene.entry = -1, piece
    elif origin.zone == STACK:
        for key in DECLARED:
            if key in origin.state:
                setattr(scene, key, origin.state[key])
    return scene


def _apply(
    stage: Stage,
    index: int,
    ways: list[tuple[Entrance, Context]],
    tapped: bool,
    untapped: bool,
    given: Mapping[str, int],
) -> dict[str, int]:
    """Return the counters that it enters with."""
    board = board_of(stage)
    printed = board.pieces[index].state.get("counters", EMPTY)
    counters = dict(printed)
    additions = [*given.items(), *([("lore", 1)] if "subtype:saga" in board.characteristics[index].tags else [])]
    for how, context in ways:
        if (how.when is None or how.when.holds(context)) and not _avoided(stage, index, how):
            tapped |= how.tapped
            additions += [(kind, max(amount.evaluate(context), 0)) for kind, amount in how.counters]
            additions += _choose(stage, index, how)
            if how.chooses:  # its other ways of entering may speak of the answer
                chosen = stage.position.pieces[index].state.get("chosen", EMPTY)
                context.bound = Record({f"chosen {key.replace('_', ' ')}": word for key, word in chosen.items()})
            _grant(stage, index, how.gains)
    for kind, amount in additions:
        counters[kind] = counters.get(kind, 0) + amount
    received = EMPTY.merged({kind: rescaled(stage, "counters", index, n, kind) for kind, n in counters.items() if n})
    if tapped and not untapped:
        update(stage, index, tapped=True)
    if received != printed:
        update(stage, index, counters=received)
    return received


def _grant(stage: Stage, index: int, abilities: tuple[str, ...]) -> None:
    if abilities:
        stage.position = durations.add(stage.position, stage, 1 << index, (Grant(abilities),), "forever")


def _avoided(stage: Stage, index: int, how: Entrance) -> bool:
    if not how.unless:
        return False
    board = board_of(stage)
    scene = Scene(stage.position, index, board.controller_of(index), stage.chooser)
    scene.events = stage.events
    paid = how.unless.offer(scene, f"Pay, so that {board.label(index)} enters untapped?")
    stage.position = scene.position
    return paid


def _choose(stage: Stage, index: int, how: Entrance) -> list[tuple[str, int]]:
    """Make an "as it enters" choice. Return the counters that the answer brings."""
    if not how.chooses:
        return []
    board = board_of(stage)
    piece, key = board.pieces[index], how.chooses
    options = how.options or _OPTIONS.get(key) or board.roster.players
    if key.endswith("name"):
        key, options = "name", card_names(board, "" if key == "name" else "Land")
    elif key == "opponent":
        key, options = "player", tuple(player for player in options if player != piece.controller)
    prompt = f"Choose a {key.replace('_', ' ')} for {board.label(index)}"
    answer = stage.choose(board.controller_of(index), key, prompt, Listed(options))
    if answer == "haste" and key == "riot":
        _grant(stage, index, ("haste",))
        return []
    if key in ("counter", "riot"):
        return [(answer, 1)] if answer else []
    update(stage, index, chosen=piece.state.get("chosen", EMPTY).merged({key: answer}))
    return []


def card_names(board: MagicBoard, without_type: str = "") -> tuple[str, ...]:
    """Return the card names in the game, and then one that stands for all the others."""
    faces = [face for piece in board.pieces if piece.card and not piece.card.inline for face in piece.card.faces]
    names = {face.name for face in faces if not without_type or without_type not in face.type_line}
    return (*sorted(names), "(another name)")


def _report(stage: Stage, board: MagicBoard, index: int) -> None:
    piece = stage.position.pieces[index]
    manner = " tapped" * ("tapped" in piece.state)
    counters = ", ".join(f"{amount} {kind}" for kind, amount in sorted(piece.state.get("counters", EMPTY).items()))
    manner += f" with {counters} counters" if counters else ""
    narrate(stage, "entered", index, f"enters{manner} under {piece.controller}'s control")
    types = board.characteristics[index].form.types
    kinds = (*sorted(types), *(() if "land" in types else ("nonland",)))
    note_each(stage, piece.controller, [f"entered:{kind}" for kind in kinds])


def _trigger(stage: Stage, before: Position, entered: int, happenings: list[Happening]) -> None:
    earlier = board_of(before)
    origins = {index: earlier.pieces[index] for index in members(entered & earlier.everything)}
    for piece in origins.values():
        if piece.zone == "graveyard":
            note(stage, piece.owner, "cards_left_graveyard")
    if origins and is_heard(earlier, "depart"):
        notes = {index: (f"from:{piece.zone}", "to:battlefield") for index, piece in origins.items()}
        occur(stage, [Happening("depart", i, earlier.controller_of(i), -1, 1, notes[i]) for i in origins], earlier)
    board = board_of(stage)
    silent = exempt(board, "entry_triggers", entered)
    heard = [h for h in happenings if is_heard(board, h.kind) and not (h.kind == "enter" and silent >> h.subject & 1)]
    if heard:
        occur(stage, heard, declared={i: piece.state for i, piece in origins.items() if piece.zone == STACK})

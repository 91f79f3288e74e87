"""Objects changing zones, with the replacement effects and triggers that go with it."""

from collections.abc import Mapping
from functools import partial, reduce
from operator import or_
from typing import Any, NamedTuple

from msgspec.structs import replace

from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.filters import ANYTHING
from ....model.position import STACK, Piece
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution, Listed
from ..language.tags import (
    COUNTER_FINALITY,
    HEARS_STATE,
    KIND_CARD,
    MAY_REPLACE_MOVE,
    READS_LINKS,
    STATE_ATTACHED,
    SUBTYPE_AURA,
    TYPE_CREATURE,
    TYPE_INSTANT,
    TYPE_SORCERY,
    ZONE_BATTLEFIELD,
    ZONE_EXILE,
    ZONE_GRAVEYARD,
    ZONE_MERGED,
    ZONE_PLAYER,
)
from ..state.abilities.replacements import ZoneChangeReplacement
from ..state.abilities.trigger_conditions import CAUSER, TURN_BASED, GameEvent, fits
from ..state.declaring.proposal import Proposal
from ..state.declaring.stack_destination import stack_exit
from ..state.layers.characteristics import base_characteristics
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.history import count
from ..state.schema.keys import (
    ATTACHED_TO,
    COMMANDER,
    EXILED_UNTIL,
    FACE,
    FACE_DOWN,
    MAY_RETURN,
    MERGED_INTO,
    PARTED_FROM,
    PHASED_OUT,
    REPLACEMENTS,
    RETURNS_TO,
    TIME_OF_DAY,
    TOKEN,
    TRIGGER,
)
from ..state.timeline import zones
from .day_and_night import night_face
from .entering import choose_host, finish_entering
from .execution import YES_OR_NO, RuleExecution, by_id, narrate, note_each, report_unread
from .libraries import shuffle
from .linked_exile import detach_links, link, vouch_for_links
from .replacements import check_unread_replacements, choose_replacement, exempt, follow, in_force, is_substituted
from .triggers.triggering import emit, fire_state_triggers, has_any_listener, has_listeners

_PLACES = {"exile": "exile", "command": "the command zone"}
_PARTICIPLES = {
    "": "goes to",
    "destroy": "is destroyed and goes to",
    "sacrifice": "is sacrificed and goes to",
    "discard": "is discarded and goes to",
    "draw": "is drawn into",
    "mill": "is milled into",
}
_DEED_FACTS = {"draw": "cards_drawn", "discard": "discarded", "sacrifice": "permanents_sacrificed"}


class Route(NamedTuple):
    zone: str
    bottom: bool = False
    state: Record = EMPTY
    shuffled: bool = False
    diverter: tuple[ZoneChangeReplacement, Context] | None = None


_FINALITY = ZoneChangeReplacement(ANYTHING, "battlefield", "graveyard", "exile")


def is_movable(piece: Piece) -> bool:
    """A token that has left the battlefield moves no further (CR 111.8), and an ability has no other zone."""
    if piece.zone == STACK:
        return "source" not in piece.state
    if PHASED_OUT in piece.state or MERGED_INTO in piece.state:
        return False
    return piece.card is not None and (piece.zone == "battlefield" or TOKEN not in piece.state)


def move(run: Execution, objects: int, zone: str, *, bottom: bool = False, state: Mapping[str, Any] = EMPTY) -> int:
    """Put objects into their owners' zones, and return those that arrived in that zone."""
    route = Route(zone, bottom, Record(state))
    routes = change_zones(run, dict.fromkeys(by_id(run.position, objects), route))
    arrived = 0
    for index, taken in routes.items():
        arrived |= (taken.zone == zone) << index
    if zone == "exile":
        link(run, arrived)
    return arrived


def change_zones(run: Execution, wanted: dict[int, Route], deed: str = "") -> dict[int, Route]:
    """Move objects at one time, and return where each went. `deed` is what their controllers did to them."""
    before = board_of(run)
    wanted = {index: route for index, route in wanted.items() if is_movable(before.pieces[index])}
    if not wanted:
        return {}
    if before.tags.get(MAY_REPLACE_MOVE):
        _be_sure_of_routes(run, before, wanted)
    routes = {index: _diverted(run, before, index, route) for index, route in wanted.items()}
    for index, route in routes.items():
        piece = run.position.pieces[index]
        first = route.zone == "library" and not route.bottom
        run.position = zones.move(run.position, piece, route.zone, first=first, state=route.state)
        _report(run, before, index, route, deed)
    if before.tags.get(ZONE_MERGED):
        _move_parts(run, before, routes)
    if before.tags.get(READS_LINKS) and any(route.zone == "exile" for route in routes.values()):
        vouch_for_links(run, before)
    for index, route in routes.items():
        if route.diverter is not None and route.zone == "exile":
            link(run, 1 << index, route.diverter[1])
        if route.shuffled:
            shuffle(run, board_of(run).controller_of(index))
    if has_any_listener(before):
        _trigger(run, before, routes, deed)
        if before.tags.get(HEARS_STATE):
            fire_state_triggers(run)
    if before.tags.get(ZONE_EXILE):
        release(run, before, mask_of(routes) & before.tags.get(ZONE_BATTLEFIELD, 0))
    for index, route in routes.items():
        if route.diverter is not None and (rule := route.diverter[0]).then is not None:
            exiled = Record(exiled=(route.zone == "exile") << index)
            event = GameEvent("move", index, before.controller_of(index), numbers=exiled)
            follow(run, rule, rule.then, route.diverter[1], event)
    return routes


def _move_parts(run: Execution, before: MagicBoard, routes: dict[int, Route]) -> None:
    """Each card of a merged permanent goes where the permanent does (730.3)."""
    for part in by_id(run.position, before.tags[ZONE_MERGED]):
        piece = run.position.pieces[part]
        host = piece.state[MERGED_INTO]
        if (route := routes.get(before.roster.index.get(host, -1))) is not None:
            state = route.state.merged({PARTED_FROM: route.zone in ("exile", "graveyard") and host})
            first = route.zone == "library" and not route.bottom
            run.position = zones.move(run.position, piece, route.zone, first=first, state=state)
            narrate(run, "moved", part, f"goes with it to {_PLACES.get(route.zone, route.zone)}")


def release(run: Execution, before: MagicBoard, leaving: int) -> None:
    """Return the cards that were exiled until these permanents left the battlefield (CR 610.3)."""
    ids, pieces = before.roster.names(leaving), run.position.pieces
    detach_links(run, ids)
    if freed := [index for index in members(before.tags[ZONE_EXILE]) if pieces[index].state.get(EXILED_UNTIL) in ids]:
        for zone in ("hand", "graveyard"):
            move(run, mask_of(index for index in freed if pieces[index].state.get(RETURNS_TO) == zone), zone)
        enter(run, mask_of(index for index in freed if RETURNS_TO not in pieces[index].state))


def _be_sure_of_routes(run: Execution, board: MagicBoard, routes: dict[int, Route]) -> None:
    # Replacement effects watch the graveyard and the battlefield; hardly any watches a card drawn or exiled.
    watched = [i for i, route in routes.items() if route.zone == "graveyard" or board.pieces[i].zone == "battlefield"]
    if watched:
        check_unread_replacements(run, "move", mask_of(watched))


def _diverted(run: Execution, board: MagicBoard, index: int, route: Route) -> Route:
    piece = board.pieces[index]
    if piece.zone == STACK:
        zone, keys = stack_exit(piece, route.zone, False)
        route = route if zone == route.zone else Route(zone, state=Record(keys))
    rules = [each for each in in_force(board, ZoneChangeReplacement, "move") if fits(each[0].objects, each[1], index)]
    if rules and not _is_resolving(run, piece):
        rules = [each for each in rules if not each[0].as_it_resolves]
    if piece.zone == "battlefield" and board.tags.get(COUNTER_FINALITY, 0) >> index & 1:
        rules.append((_FINALITY, Context(board, -1, board.controller_of(index))))
    while rules and (
        applicable := [r for r in rules if r[0].origin in ("", piece.zone) and r[0].destination in ("", route.zone)]
    ):
        chosen = rule, context = choose_replacement(run, index, applicable, [_words(*each) for each in applicable])
        rules.remove(chosen)
        if rule.optional and not run.choose(context.controller, "may", f"{_words(*chosen)}?", YES_OR_NO):
            continue
        if rule.instead != route.zone:
            state = Record(counters=Record({rule.counter: rule.counters})) if rule.counter else EMPTY
            route = Route(rule.instead, rule.bottom, state, rule.shuffled, chosen)
    return _to_command_zone(run, board, index, route) if COMMANDER in piece.state else route


def _is_resolving(run: Execution, spell: Piece) -> bool:
    return run.entry.id == spell.id and any(event.kind == "resolves" for event in run.events)


def _words(rule: ZoneChangeReplacement, context: Context) -> str:
    matters = rule.then or rule.counter or context.board.tags.get(READS_LINKS, 0) >> max(context.source, 0) & 1
    by = f" by {context.board.roster.ids[context.source]}" if matters and context.source >= 0 else ""
    return f"put it into {rule.instead}{by}"


def _to_command_zone(run: Execution, board: MagicBoard, index: int, route: Route) -> Route:
    """A commander may go there in place of a hand or library, or afterwards from a graveyard or exile (903.9)."""
    if route.zone in ("graveyard", "exile"):
        return route._replace(state=route.state.merged({MAY_RETURN: True}))
    is_hidden = route.zone in ("hand", "library")
    return (
        Route("command") if is_hidden and wants_commander_back(run, index, f"in place of the {route.zone}") else route
    )


def wants_commander_back(run: Execution, index: int, when: str) -> bool:
    board = run.board
    prompt = f"Put {board.label(index)} into the command zone {when}?"
    return bool(run.choose(board.roster.index[board.pieces[index].owner], "commander", prompt, Listed((False, True))))


def _report(run: Execution, before: MagicBoard, index: int, route: Route, deed: str) -> None:
    piece, tags = before.pieces[index], before.characteristics[index].tags
    place = _PLACES.get(route.zone) or f"{piece.owner}'s {route.zone}"
    narrate(run, deed or "moved", index, f"{_PARTICIPLES[deed]} {place}")
    note_each(run, piece.controller, _facts(piece, tags, route.zone, deed))


def _facts(piece: Piece, tags: frozenset[str], zone: str, deed: str) -> list[str]:
    facts = [_DEED_FACTS[deed]] if deed in _DEED_FACTS else []
    if piece.zone == "battlefield":
        facts.append("permanents_left")
        if zone == "graveyard" and TYPE_CREATURE in tags:
            facts.append("died")
    elif piece.zone == "graveyard":
        facts.append("cards_left_graveyard")
    if zone == "graveyard" and KIND_CARD in tags and not tags & {TYPE_INSTANT, TYPE_SORCERY}:
        facts.append("descended")
    return facts


def _trigger(run: Execution, before: MagicBoard, routes: dict[int, Route], deed: str) -> None:
    looking_back, arrivals = [], []
    for index, route in routes.items():
        origin, player = before.pieces[index].zone, before.controller_of(index)
        notes: tuple[str, ...] = (f"from:{origin}", f"to:{route.zone}")
        notes += ("forced",) if not isinstance(run, RuleExecution) and run.controller != player else ()
        notes += (f"by:{deed}",) if deed else ()
        notes += (f"paying:{run.paying}",) if isinstance(run, RuleExecution) and run.paying else ()
        notes += ("resolved",) if origin == STACK and _is_resolving(run, before.pieces[index]) else ()
        kind = "leave" if origin == "battlefield" else "depart"
        died = kind == "leave" and route.zone == "graveyard"
        if has_listeners(before, kind) and not (died and exempt(before, "death_triggers", 1 << index)):
            causer = Record({CAUSER: 1 << run.controller})
            looking_back.append(GameEvent(kind, index, player, amount=1, notes=notes, numbers=causer))
        if deed and has_listeners(before, deed):
            notes += (f"nth:{count(before, player, 'cards_drawn') + 1}",) if deed == "draw" else ()
            notes += (TURN_BASED,) if deed == "draw" and run.entry.card is None else ()
            causer = Record({CAUSER: 1 << run.controller})
            looking_back.append(GameEvent(deed, index, player, amount=1, notes=notes, numbers=causer))
        if has_listeners(before, "arrive"):
            arrivals.append(GameEvent("arrive", index, player, amount=1, notes=notes))
    if has_listeners(before, "unattach"):
        looking_back += _partings(before, mask_of(routes))
    if looking_back:
        emit(run, looking_back, before, mask_of(routes) & before.tags.get(ZONE_BATTLEFIELD, 0))
    if arrivals:
        emit(run, arrivals)


def _partings(before: MagicBoard, leaving: int) -> list[GameEvent]:
    """An attachment becomes unattached when either it or its host leaves (701.3d)."""
    attached = members(before.tags.get(STATE_ATTACHED, 0) & before.tags.get(ZONE_BATTLEFIELD, 0))
    pairs = [(index, before.roster.index[before.pieces[index].state[ATTACHED_TO]]) for index in attached]
    parted = [(index, host) for index, host in pairs if leaving & (1 << index | 1 << host)]
    return [GameEvent("unattach", i, before.controller_of(i), host) for i, host in parted]


_NOT_PERMANENTS = frozenset({TYPE_INSTANT, TYPE_SORCERY})


def enter(
    run: Execution,
    objects: int,
    controller: int | None = None,
    *,
    tapped: bool = False,
    counters: Mapping[str, int] = EMPTY,
    state: Mapping[str, Any] = EMPTY,
) -> int:
    """Put cards and spells onto the battlefield, by default under their owners, and return those that entered."""
    board = board_of(run)
    objects &= ~exempt(board, "entering", objects)
    if board.tags.get(ZONE_EXILE) or run.entry.state.get(TRIGGER):
        objects |= parts_of(run, objects)
    entered = substituted = 0
    if board.tags.get("replaces:enter") or REPLACEMENTS in board.state:
        substituted = _substituted(run, objects, controller, EMPTY.merged(state))
        objects &= ~substituted
    before = run.position
    board = board_of(before)
    for index in by_id(before, objects):
        piece = run.position.pieces[index]
        turned = FACE_DOWN in state or FACE in state
        if piece.zone == "battlefield" or not is_movable(piece):
            continue
        if not turned and not _NOT_PERMANENTS.isdisjoint(board.characteristics[index].tags):
            continue
        player = piece.controller if controller is None else before.roster.ids[controller]
        if not turned and board.tags.get("replaces:control_on_entering", 0) >> index & 1:
            player = _chosen_opponent(run, index, player)
        keys = EMPTY.merged(state) if turned else _with_host(run, index, player, EMPTY.merged(state))
        if keys is not None and not turned and run.position.state.get(TIME_OF_DAY) == "night":
            keys = keys.merged(night_face(piece, board.characteristics[index].tags))
        if keys is None:
            move(run, (piece.zone == STACK) << index, "graveyard")
            continue
        run.position = zones.move(run.position, piece, "battlefield", player, state=keys)
        entered |= 1 << index
    if entered:
        try:
            finish_entering(run, before, entered, tapped, counters)
        except NotUnderstoodError as error:
            report_unread(run, error.text)
    return entered | (substituted and substituted & run.board.tags.get(ZONE_BATTLEFIELD, 0))


def _chosen_opponent(run: Execution, index: int, player: str) -> str:
    board = board_of(run)
    opponents = [each for each in board.roster.names(board.tags[ZONE_PLAYER]) if each != player]
    prompt = f"Choose who gets {board.label(index)}"
    return str(run.choose(board.roster.index[player], "player", prompt, Listed(opponents)))


def parts_of(run: Execution, objects: int) -> int:
    """An effect that can find a merged permanent in its new zone finds all its cards (730.3c)."""
    board, chosen = run.board, reduce(or_, run.targets, 0) & run.board.tags.get(ZONE_GRAVEYARD, 0)
    ids = board.roster.names(objects & ~chosen)
    there = members(board.tags.get(ZONE_EXILE, 0) | board.tags.get(ZONE_GRAVEYARD, 0))
    return mask_of(index for index in there if board.pieces[index].state.get(PARTED_FROM) in ids)


def _substituted(run: Execution, objects: int, controller: int | None, state: Record) -> int:
    """Apply what replaces entering. It asks what each card would be on the battlefield (614.12)."""
    found = 0
    for index in by_id(run.position, objects):
        piece = run.position.pieces[index]
        player = run.position.roster.index[piece.controller] if controller is None else controller
        there = replace(piece, zone="battlefield", controller=run.position.roster.ids[player], state=state)
        view = partial(Proposal, index=index, characteristics=base_characteristics(there))
        event = GameEvent("enter", index, player, amount=1, notes=(f"from:{piece.zone}",))
        if piece.zone != "battlefield" and is_movable(piece) and is_substituted(run, event, view):
            found |= 1 << index
    return found


def _with_host(run: Execution, index: int, player: str, state: Record) -> Record | None:
    """Let an Aura's controller choose what it enchants. With nothing to choose it cannot enter (CR 303.4f-g)."""
    board = board_of(run)
    if ATTACHED_TO in state or SUBTYPE_AURA not in board.characteristics[index].tags:
        return state
    host = choose_host(run, index, board.roster.index[player])
    return None if host is None else state.merged({ATTACHED_TO: host})

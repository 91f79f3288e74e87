"""Objects changing zones, with the replacement effects and triggers that go with it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ....model.bits import mask_of, members
from ....model.errors import NotUnderstoodError
from ....model.filters import ANYTHING
from ....model.position import STACK, Piece
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Listed
from ..state.abilities.replacements import Diversion
from ..state.abilities.trigger_conditions import Happening, fits
from ..state.declaring.stack_destination import stack_exit
from ..state.declaring.targeting import may_attach
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.history import count
from ..state.timeline import zones
from .entering import finish_entering
from .execution import Scene, Stage, by_id, cannot_tell, narrate, note_each
from .libraries import shuffle
from .linked_exile import link, loosen
from .replacements import be_sure, exempt, first_of, in_force
from .triggering import is_anything_heard, is_heard, occur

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


_FINALITY = Diversion(ANYTHING, "battlefield", "graveyard", "exile")


def is_movable(piece: Piece) -> bool:
    """A token that has left the battlefield moves no further (CR 111.8), and an ability has no other zone."""
    if piece.zone == STACK:
        return "source" not in piece.state
    return piece.card is not None and (piece.zone == "battlefield" or "token" not in piece.state)


def move(stage: Stage, objects: int, zone: str, *, bottom: bool = False, state: Mapping[str, Any] = EMPTY) -> int:
    """Put objects into their owners' zones, and return those that arrived in that zone."""
    route = Route(zone, bottom, Record(state))
    routes = change_zones(stage, dict.fromkeys(by_id(stage.position, objects), route))
    arrived = 0
    for index, taken in routes.items():
        arrived |= (taken.zone == zone) << index
    if zone == "exile":
        link(stage, arrived)
    return arrived


def change_zones(stage: Stage, wanted: dict[int, Route], deed: str = "") -> dict[int, Route]:
    """Move objects at one time, and return where each went. `deed` is what their controllers did to them."""
    before = board_of(stage)
    wanted = {index: route for index, route in wanted.items() if is_movable(before.pieces[index])}
    if not wanted:
        return {}
    if before.tags.get("may_replace:move"):
        _be_sure_of_routes(stage, before, wanted)
    routes = {index: _diverted(stage, before, index, route) for index, route in wanted.items()}
    for index, route in routes.items():
        piece = stage.position.pieces[index]
        first = route.zone == "library" and not route.bottom
        stage.position = zones.move(stage.position, piece, route.zone, first=first, state=route.state)
        _report(stage, before, index, route, deed)
    for index, route in routes.items():
        if route.shuffled:
            shuffle(stage, board_of(stage).controller_of(index))
    if is_anything_heard(before):
        _trigger(stage, before, routes, deed)
    if before.tags.get("zone:exile"):
        _release(stage, before, mask_of(routes) & before.tags.get("zone:battlefield", 0))
    return routes


def _release(stage: Stage, before: MagicBoard, jailers: int) -> None:
    """Return the cards that were exiled until these permanents left the battlefield (CR 610.3)."""
    ids, pieces = before.roster.names(jailers), stage.position.pieces
    loosen(stage, ids)
    if freed := [
        index for index in members(before.tags["zone:exile"]) if pieces[index].state.get("exiled_until") in ids
    ]:
        enter(stage, mask_of(freed))


def _be_sure_of_routes(stage: Stage, board: MagicBoard, routes: dict[int, Route]) -> None:
    # Replacement effects watch the graveyard and the battlefield; hardly any watches a card drawn or exiled.
    watched = [i for i, route in routes.items() if route.zone == "graveyard" or board.pieces[i].zone == "battlefield"]
    if watched:
        be_sure(stage, "move", mask_of(watched))


def _diverted(stage: Stage, board: MagicBoard, index: int, route: Route) -> Route:
    piece = board.pieces[index]
    if piece.zone == STACK:
        zone, keys = stack_exit(piece, route.zone, False)
        route = route if zone == route.zone else Route(zone, state=Record(keys))
    rules = []
    for rule, context in in_force(board, Diversion, "move"):
        if fits(rule.objects, context, index):
            rules.append(rule)
    if piece.zone == "battlefield" and board.tags.get("counter:finality", 0) >> index & 1:
        rules.append(_FINALITY)
    while rules and (
        applicable := [r for r in rules if r.origin in ("", piece.zone) and r.destination in ("", route.zone)]
    ):
        rule = first_of(stage, index, applicable, [f"put it into {each.instead}" for each in applicable])
        rules.remove(rule)
        if rule.instead != route.zone:
            state = Record(counters=Record({rule.counter: 1})) if rule.counter else EMPTY
            route = Route(rule.instead, rule.bottom, state, rule.shuffled)
    return route


def _report(stage: Stage, before: MagicBoard, index: int, route: Route, deed: str) -> None:
    piece, tags = before.pieces[index], before.characteristics[index].tags
    place = _PLACES.get(route.zone) or f"{piece.owner}'s {route.zone}"
    narrate(stage, deed or "moved", index, f"{_PARTICIPLES[deed]} {place}")
    note_each(stage, piece.controller, _facts(piece, tags, route.zone, deed))


def _facts(piece: Piece, tags: frozenset[str], zone: str, deed: str) -> list[str]:
    facts = [_DEED_FACTS[deed]] if deed in _DEED_FACTS else []
    if piece.zone == "battlefield":
        facts.append("permanents_left")
        if zone == "graveyard" and "type:creature" in tags:
            facts.append("died")
    elif piece.zone == "graveyard":
        facts.append("cards_left_graveyard")
    if zone == "graveyard" and "kind:card" in tags and not tags & {"type:instant", "type:sorcery"}:
        facts.append("descended")
    return facts


def _trigger(stage: Stage, before: MagicBoard, routes: dict[int, Route], deed: str) -> None:
    looking_back, arrivals = [], []
    for index, route in routes.items():
        origin, player = before.pieces[index].zone, before.controller_of(index)
        notes: tuple[str, ...] = (f"from:{origin}", f"to:{route.zone}")
        kind = "leave" if origin == "battlefield" else "depart"
        died = kind == "leave" and route.zone == "graveyard"
        if is_heard(before, kind) and not (died and exempt(before, "death_triggers", 1 << index)):
            looking_back.append(Happening(kind, index, player, amount=1, notes=notes))
        if deed and is_heard(before, deed):
            notes += (f"nth:{count(before, player, 'cards_drawn') + 1}",) if deed == "draw" else ()
            notes += ("forced",) if not isinstance(stage, Scene) and stage.controller != player else ()
            looking_back.append(Happening(deed, index, player, amount=1, notes=notes))
        if is_heard(before, "arrive"):
            arrivals.append(Happening("arrive", index, player, amount=1, notes=notes))
    if looking_back:
        occur(stage, looking_back, before, mask_of(routes) & before.tags.get("zone:battlefield", 0))
    if arrivals:
        occur(stage, arrivals)


_NOT_PERMANENTS = frozenset({"type:instant", "type:sorcery"})


def enter(
    stage: Stage,
    objects: int,
    controller: int | None = None,
    *,
    tapped: bool = False,
    counters: Mapping[str, int] = EMPTY,
    state: Mapping[str, Any] = EMPTY,
) -> int:
    """Put cards and spells onto the battlefield, by default under their owners, and return those that entered."""
    before = stage.position
    board, entered = board_of(before), 0
    objects &= ~exempt(board, "entering", objects)
    for index in by_id(before, objects):
        piece = stage.position.pieces[index]
        turned = "face_down" in state or "face" in state
        if piece.zone == "battlefield" or not is_movable(piece):
            continue
        if not turned and not _NOT_PERMANENTS.isdisjoint(board.characteristics[index].tags):
            continue
        player = piece.controller if controller is None else before.roster.ids[controller]
        keys = EMPTY.merged(state) if turned else _with_host(stage, index, player, EMPTY.merged(state))
        if keys is None:
            move(stage, (piece.zone == STACK) << index, "graveyard")
            continue
        stage.position = zones.move(stage.position, piece, "battlefield", player, state=keys)
        entered |= 1 << index
    if entered:
        try:
            finish_entering(stage, before, entered, tapped, counters)
        except NotUnderstoodError as error:
            cannot_tell(stage, error.text)
    return entered


def _with_host(stage: Stage, index: int, player: str, state: Record) -> Record | None:
    """Let an Aura's controller choose what it enchants. With nothing to choose it cannot enter (CR 303.4f-g)."""
    board = board_of(stage)
    if "attached_to" in state or "subtype:aura" not in board.characteristics[index].tags:
        return state
    present = board.tags.get("zone:battlefield", 0) | board.tags["zone:player"]
    hosts = mask_of(host for host in members(present) if host != index and may_attach(board, index, host))
    if not hosts:
        return None
    prompt = f"Choose what {board.label(index)} enchants"
    host = stage.choose(board.roster.index[player], "attach", prompt, Listed(board.roster.names(hosts)))
    return state.merged({"attached_to": host})

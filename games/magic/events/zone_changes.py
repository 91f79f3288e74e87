"""Zone changes, other than onto the battlefield."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ....model.bits import mask_of, members
from ....model.errors import NotUnderstoodError
from ....model.filters import ANYTHING
from ....model.position import STACK, Piece
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Listed
from ..state import zones
from ..state.board import MagicBoard, board_of
from ..state.history import count
from ..state.replacement_abilities import DiscardedIntoPlay, Diversion
from ..state.stack_destination import stack_exit
from ..state.trigger_conditions import Happening, fits
from .execution import Scene, Stage, by_id, cannot_tell, narrate, note, note_each, update
from .exiling import link, loosen
from .libraries import shuffle
from .replacing import be_sure, exempt, first_of, in_force, rescaled
from .status import remove_counters, tap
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


class _Route(NamedTuple):
    zone: str
    bottom: bool = False
    state: Record = EMPTY
    shuffled: bool = False


_DISCARDED = _Route("graveyard", state=Record(discarded_this_turn=True))
_MADNESS = _Route("exile", state=Record(exiled_by="madness"))
_FINALITY = Diversion(ANYTHING, "battlefield", "graveyard", "exile")


def is_movable(piece: Piece) -> bool:
    """A token that has left the battlefield moves no further (CR 111.8), and an ability has no other zone."""
    if piece.zone == STACK:
        return "source" not in piece.state
    return piece.card is not None and (piece.zone == "battlefield" or "token" not in piece.state)


def move(stage: Stage, objects: int, zone: str, *, bottom: bool = False, state: Mapping[str, Any] = EMPTY) -> int:
    """Put objects into their owners' zones, and return those that arrived in that zone."""
    route = _Route(zone, bottom, Record(state))
    routes = _travel(stage, dict.fromkeys(by_id(stage.position, objects), route))
    arrived = 0
    for index, taken in routes.items():
        arrived |= (taken.zone == zone) << index
    if zone == "exile":
        link(stage, arrived)
    return arrived


def _travel(stage: Stage, wanted: dict[int, _Route], deed: str = "") -> dict[int, _Route]:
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
        from .entering import enter  # it needs this module

        enter(stage, mask_of(freed))


def _be_sure_of_routes(stage: Stage, board: MagicBoard, routes: dict[int, _Route]) -> None:
    # Replacement effects watch the graveyard and the battlefield; hardly any watches a card drawn or exiled.
    watched = [i for i, route in routes.items() if route.zone == "graveyard" or board.pieces[i].zone == "battlefield"]
    if watched:
        be_sure(stage, "move", mask_of(watched))


def _diverted(stage: Stage, board: MagicBoard, index: int, route: _Route) -> _Route:
    piece = board.pieces[index]
    if piece.zone == STACK:
        zone, keys = stack_exit(piece, route.zone, False)
        route = route if zone == route.zone else _Route(zone, state=Record(keys))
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
            route = _Route(rule.instead, rule.bottom, state, rule.shuffled)
    return route


def _report(stage: Stage, before: MagicBoard, index: int, route: _Route, deed: str) -> None:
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


def _trigger(stage: Stage, before: MagicBoard, routes: dict[int, _Route], deed: str) -> None:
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


def destroy(stage: Stage, objects: int, *, regenerable: bool = True) -> int:
    """Destroy permanents by an effect, and return those that were destroyed."""
    destroyed, auras = doomed(stage, objects, regenerable, by_effect=True)
    bury(stage, destroyed | auras, "destroy")
    return destroyed


def bury(stage: Stage, objects: int, deed: str = "") -> int:
    return mask_of(_travel(stage, dict.fromkeys(by_id(stage.position, objects), _Route("graveyard")), deed))


def doomed(stage: Stage, objects: int, regenerable: bool, by_effect: bool) -> tuple[int, int]:
    """Apply what replaces destruction. Return the permanents that nothing saves, and Auras destroyed instead."""
    board = board_of(stage)
    objects &= board.tags.get("zone:battlefield", 0)
    objects &= ~board.having("keyword:indestructible", objects)
    if objects:
        be_sure(stage, "destroy", objects)
    armor = 0
    for index in by_id(stage.position, objects):
        savers = _savers(board, index, regenerable, by_effect)
        if not savers:
            continue
        objects &= ~(1 << index)
        saver = first_of(stage, index, savers, savers)
        if saver == "shield counter":
            remove_counters(stage, 1 << index, "shield", 1)
        elif saver == "regeneration":
            _use_regeneration(stage, index)
        else:
            update(stage, index, damage=0, deathtouched=False)
            armor |= 1 << board.roster.index[saver.removeprefix("umbra armor of ")]
    return objects, doomed(stage, armor, True, by_effect)[0] if armor else 0


def _savers(board: MagicBoard, index: int, regenerable: bool, by_effect: bool) -> list[str]:
    piece, bit = board.pieces[index], 1 << index
    savers = []
    regenerates = "regenerates" in piece.state or exempt(board, "destruction", bit)
    if regenerable and regenerates and not exempt(board, "regeneration", bit):
        savers.append("regeneration")
    if by_effect and board.tags.get("counter:shield", 0) & bit:
        savers.append("shield counter")
    armors = board.tags.get("keyword:umbra armor", 0) & board.tags.get("zone:battlefield", 0)
    worn = [board.pieces[aura] for aura in board.in_order(armors)]
    return savers + [f"umbra armor of {aura.id}" for aura in worn if aura.state.get("attached_to") == piece.id]


def _use_regeneration(stage: Stage, index: int) -> None:
    shields = stage.position.pieces[index].state.get("regenerates", 0)
    spent = 0 if exempt(board_of(stage), "destruction", 1 << index) else 1
    update(stage, index, regenerates=shields - spent, damage=0, deathtouched=False)
    update(stage, index, attacking=None, blocking=None, blocked=False)
    narrate(stage, "regenerated", index, "regenerates")
    tap(stage, 1 << index)


def regenerate(stage: Stage, objects: int) -> None:
    """Give permanents a regeneration shield."""
    for index in by_id(stage.position, objects & stage.board.tags.get("zone:battlefield", 0)):
        update(stage, index, regenerates=stage.position.pieces[index].state.get("regenerates", 0) + 1)
        narrate(stage, "shielded", index, "gets a regeneration shield")


def sacrifice(stage: Stage, objects: int) -> int:
    board = board_of(stage)
    objects &= board.tags.get("zone:battlefield", 0)
    if objects:
        be_sure(stage, "sacrifice", objects)
    return bury(stage, objects, "sacrifice")


def discard(stage: Stage, cards: int) -> int:
    """Discard cards from hands. One with madness goes to exile, and its ability triggers (CR 702.35a)."""
    board = board_of(stage)
    cards &= board.tags.get("zone:hand", 0)
    if cards:
        be_sure(stage, "discard", cards | mask_of(map(board.controller_of, members(cards))))
    mad, saved = board.tags.get("madness_in:hand", 0), _discard_into_play(stage, cards)
    routes = {i: _MADNESS if mad >> i & 1 else _DISCARDED for i in by_id(stage.position, cards & ~saved)}
    return saved | mask_of(_travel(stage, routes, "discard"))


def _discard_into_play(stage: Stage, cards: int) -> int:
    from .entering import enter  # it needs this module

    board, saved = board_of(stage), 0
    for rule, context in in_force(board, DiscardedIntoPlay, "discard"):
        if not cards >> context.source & 1:
            continue
        if isinstance(stage, Scene):
            # A payment made in the middle of an opponent's spell or ability may count as caused by it.
            if stage.source >= 0 and board.controller_of(stage.source) != context.controller:
                cannot_tell(stage, rule.text)
        elif stage.controller != context.controller:
            if is_heard(board, "discard") or in_force(board, Diversion, "move"):
                raise NotUnderstoodError(rule.text)
            counters = {kind: amount.evaluate(context) for kind, amount in rule.counters}
            saved |= enter(stage, 1 << context.source, counters=counters)
            note(stage, board.roster.ids[context.controller], "discarded")
    return saved


def _library(board: MagicBoard, player: int) -> list[int]:
    return board.in_order(board.tags.get("zone:library", 0) & board.tags.get(f"owner:{board.roster.ids[player]}", 0))


def draw(stage: Stage, player: int, cards: int) -> int:
    """Draw cards one at a time, and return them."""
    drawn = 0
    for _ in range(min(cards, len(_library(board_of(stage), player)) + 1)):
        for _ in range(rescaled(stage, "draw", player, 1)):
            drawn |= _draw_one(stage, player)
    return drawn


def _draw_one(stage: Stage, player: int) -> int:
    board = board_of(stage)
    library = _library(board, player)
    if count(board, player, "cards_drawn") and exempt(board, "second_draw", 1 << player):
        return 0
    if _dredge(stage, board, player, len(library)):
        return 0
    if not library:
        update(stage, player, drew_from_nothing=True)
        narrate(stage, "draw", player, "cannot draw from an empty library")
        return 0
    if board.characteristics[library[0]].keywords("miracle") and not count(board, player, "cards_drawn"):
        raise NotUnderstoodError("Miracle")
    return mask_of(_travel(stage, {library[0]: _Route("hand")}, "draw"))


def _dredge(stage: Stage, board: MagicBoard, player: int, library: int) -> bool:
    """Offer to dredge in place of a draw (CR 702.52a)."""
    own = board.tags.get("dredge_in:graveyard", 0) & board.tags.get(f"owner:{board.roster.ids[player]}", 0)
    if not own:
        return False
    numbers = {board.roster.ids[i]: board.characteristics[i].keywords("dredge")[0].number or 0 for i in members(own)}
    options = [id for id in sorted(numbers) if numbers[id] <= library]
    chosen = stage.choose(player, "dredge", "Choose a card to dredge instead of drawing", Listed((None, *options)))
    if chosen is not None:
        mill(stage, player, numbers[chosen])
        move(stage, 1 << board.roster.index[chosen], "hand")
    return chosen is not None


def mill(stage: Stage, player: int, cards: int) -> int:
    """Return the cards milled."""
    top = _library(board_of(stage), player)[: rescaled(stage, "mill", player, cards)]
    return mask_of(_travel(stage, dict.fromkeys(top, _Route("graveyard")), "mill"))

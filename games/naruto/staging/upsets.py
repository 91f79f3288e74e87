"""What can happen to a target, a user or a source while the chain waits, told in moves and updates."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from ....model.costs import Cost
from ....model.expressions import walk
from ....model.position import STACK
from ....solver.shapes import STAYED, TARGETABLE
from ...staging.plans import UnreachableError, Upset, move, update
from ...staging.sketch import SOURCE, Sketch, other_player
from ..effects.cards import Move
from ..language.filters import includes_this
from ..text.reading import read
from ..vocabulary import PLAY_AREAS, THIS_TURN
from .permissions import NEEDS_A_BATTLE, aims_at_opponents, decree
from .props import LONE_TEAM, card_of, team_name, zone_of
from .wishes import Wishes

WARD = "Ward"
_WARDING = f"Ninjas with a {WARD} coin cannot be targeted."
_SHIELDED = {
    STACK: "Jutsu cards",
    "chakra": "Cards in the Chakra area",
    "discard": "Cards in the Discard Pile",
    "village": "Clients",
}
_NUMBERS = {"power": ("combat", "support"), **{it: (it,) for it in ("combat", "support", "mental", "entrance")}}


def shield_text(sketch: Sketch, id: str) -> str | None:
    """Return text that keeps an object from being targeted. For a Ninja in play it takes a Ward coin as well."""
    zone = zone_of(sketch, id)
    if zone in PLAY_AREAS and read(card_of(sketch, sketch.props[id])).face.kind == "ninja":
        return _WARDING
    return f"{_SHIELDED[zone]} cannot be targeted." if zone in _SHIELDED else None


def is_warded(text: str) -> bool:
    return text == _WARDING


def upsets(
    stager: Wishes, sketch: Sketch, check: str, id: str, facts: Sequence[tuple[str, str, Any]]
) -> Iterator[Upset]:
    zone, prop = zone_of(sketch, id), sketch.props[id]
    aimed_at = any(id in slot for slot in sketch.play.get("targets", ()))
    if check == TARGETABLE:
        yield from _shielding(stager, sketch, id)
    elif check == STAYED and zone == STACK:
        raise UnreachableError("what leaves the chain no longer fits either")
    elif check == STAYED:
        for each in _with_teammate(stager, sketch, id):
            if zone == "battlefield":
                yield Upset(f"{id} stands by and is sent out again", each, (move(id, "village"), move(id, zone)))
            yield _blink(each, id)
    elif check == "user.on_battlefield":
        if aimed_at:
            raise UnreachableError("the user is a target too, and would have left its area")
        yield Upset(f"{id} goes to the Village", sketch, (move(id, "village"),))
        if stager.offer is not None and aims_at_opponents(stager.offer):
            raise UnreachableError(NEEDS_A_BATTLE)
    elif check == "source.in_play":
        yield from (_blink(each, id) for each in _with_teammate(stager, sketch, id))
        yield Upset(f"{id} changes controller", sketch, (move(id, zone, other_player(prop.seat()[0])),))
    elif check == "source.healthy_or_valid":
        if stager.offer is not None and stager.offer.detail.ability.valid:
            raise UnreachableError("the effect is Valid")
        yield Upset(f"{id} is injured", sketch, (update(id, injured=True),))
    else:
        changeable = [fact for fact in facts if not fact[0].startswith(("zone:", "type:", "printed_", "cost"))]
        if not changeable or (
            check == "target.matches" and zone not in (*PLAY_AREAS, STACK) and {fact[1] for fact in changeable} == {id}
        ):
            raise UnreachableError("nothing that it asks for can change while the object stays")
        for attribute, subject, value in reversed(changeable):
            if subject in sketch.props and zone_of(sketch, subject) in (*PLAY_AREAS, STACK):
                yield from _changes(sketch, subject, attribute, value)
        yield from _stripped(sketch, id, changeable)


def departure(sketch: Sketch, id: str) -> Upset:
    zone = "removed" if zone_of(sketch, id) == "discard" else "discard"
    return Upset(f"{id} is {'removed from the game' if zone == 'removed' else 'discarded'}", sketch, (move(id, zone),))


def scares(sketch: Sketch, cost: Cost) -> Iterator[Upset]:
    spent = any(isinstance(node, Move) and includes_this(node.objects) for node in walk(cost))
    if user := sketch.play.get("user"):
        yield Upset("the user is injured", sketch, (update(user, injured=True),))
    elif not spent and zone_of(sketch, SOURCE) in PLAY_AREAS and sketch.props[SOURCE].choice("type") == "ninja":
        yield Upset("the source is injured", sketch, (update(SOURCE, injured=True),))


def _shielding(stager: Wishes, sketch: Sketch, id: str) -> Iterator[Upset]:
    text = shield_text(sketch, id)
    if text is not None and is_warded(text):
        yield Upset(f"{id} gets a {WARD} coin", decree(stager, sketch, text)[0], (update(id, coins={WARD: 1}),))
    elif text is not None:
        grown, client = decree(stager, sketch, text, "removed")
        yield Upset(f'a Client arrives that says "{text}"', grown, (move(client, "village"),))


def _with_teammate(stager: Wishes, sketch: Sketch, id: str) -> Iterator[Sketch]:
    """A battle ends when a Team is left empty, so it may take a teammate to keep it going."""
    yield sketch
    if zone_of(sketch, id) == "battlefield":
        yield from islice(stager.joined(sketch, id, opposing=False), 1)


def _blink(sketch: Sketch, id: str) -> Upset:
    """It comes back with the status that it had, so that it differs only in having left."""
    prop, zone = sketch.props[id], zone_of(sketch, id)
    status = dict(prop.keys) | (
        {"team": team_name(prop.seat()[0], prop.choice("team"))} if zone == "battlefield" else {}
    )
    steps = (move(id, "discard" if zone == "hand" else "hand"), move(id, zone, prop.seat()[0]))
    return Upset(f"{id} leaves and comes back", sketch, steps + (update(id, **status),) * bool(status))


def _effect(how: str, what: str, value: object) -> dict[str, object]:
    return {"how": how, "what": what, "value": value, "during": THIS_TURN}


def _changes(sketch: Sketch, id: str, fact: str, value: Any) -> Iterator[Upset]:
    attribute, _, word = fact.partition(":")
    prop = sketch.props[id]
    if attribute == "controller" and zone_of(sketch, id) != STACK:
        step = move(id, zone_of(sketch, id), other_player(prop.seat()[0]))
        yield Upset(f"{id} changes controller", sketch, (step,))
    elif attribute == "status":
        hurt = not prop.keys.get("injured")
        yield Upset(f"{id} is {'injured' if hurt else 'healed'}", sketch, (update(id, injured=hurt),))
    elif attribute in ("team", "opposing", "place", "battle"):
        yield Upset(f"{id} joins another Team", sketch, (update(id, team=team_name(prop.seat()[0], LONE_TEAM)),))
    elif attribute == "arrived" and value:
        yield Upset(f"{id} no longer counts as new", sketch, (update(id, arrived=False),))
    elif attribute == "coins":
        yield Upset(f"{id} loses its coins", sketch, (update(id, coins={}),))
    elif attribute in _NUMBERS:
        for change in (1, -1):
            effects = [_effect("add", what, change) for what in _NUMBERS[attribute]]
            yield Upset(f"the {attribute} value of {id} changes by {change:+}", sketch, (update(id, effects=effects),))
    elif attribute in ("name", "trait", "attribute", "symbol") and word:
        how = "lose" if value else "gain"
        yield Upset(f'{id} {how}s "{word}"', sketch, (update(id, effects=[_effect(how, attribute, word)]),))


def _stripped(sketch: Sketch, id: str, facts: Sequence[tuple[str, str, Any]]) -> Iterator[Upset]:
    """A word that a prop has both as a name and as a characteristic must be lost as both."""
    for word in sorted({fact.partition(":")[2] for fact, _, had in facts if had and fact.startswith("name:")}):
        effects = [_effect("lose", attribute, word) for attribute in ("name", "trait")]
        yield Upset(f'{id} is no longer "{word}"', sketch, (update(id, effects=effects),))

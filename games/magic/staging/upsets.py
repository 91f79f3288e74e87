"""What can happen to a target while a spell or ability waits, told in moves and updates."""

from collections.abc import Iterator, Sequence
from typing import Any

from ....model.position import STACK
from ....solver.shapes import STAYED, TARGETABLE
from ...staging.plans import UnreachableError, Upset, move, update
from ...staging.sketch import THEM, Sketch, other_player
from ..vocabulary import COLORS
from . import props
from .permissions import decree
from .props import BATTLEFIELD
from .wishes import Wishes

SHIELDS = {
    "player": "You have shroud.",
    "graveyard": "Cards in graveyards can't be the targets of spells or abilities.",
    STACK: "Spells can't be the targets of spells or abilities.",
}
_BLANKS: dict[str, object] = {"attacking": None, "attached_to": None, "blocking": ()}
_COLOR_WORDS = {letter: word for word, letter in COLORS.items()}


def upsets(
    stager: Wishes, sketch: Sketch, check: str, id: str, facts: Sequence[tuple[str, str, Any]]
) -> Iterator[Upset]:
    prop = sketch.props[id]
    zone = prop.choice("zone")
    if check == TARGETABLE:
        if zone == BATTLEFIELD:
            yield _enchanted(stager, sketch, id, "has shroud")
        elif zone in SHIELDS:
            yield _decreed(stager, sketch, SHIELDS[zone], prop.seat()[0])
    elif check == STAYED:
        if zone == STACK:
            raise UnreachableError("what leaves the stack no longer fits either")
        yield _blink(sketch, id)
    else:
        changeable = [fact for fact in facts if not fact[0].startswith(("zone:", "kind:", "owner:"))]
        if not changeable:
            raise UnreachableError("the description asks for nothing that can change while it stays")
        if zone not in (BATTLEFIELD, STACK) and all(subject == id for _, subject, _ in changeable):
            raise UnreachableError(f"no step changes a card while it stays in the {zone}")
        for attribute, subject, value in reversed(changeable):
            if subject in sketch.props and sketch.props[subject].choice("zone") == BATTLEFIELD:
                yield from _changes(stager, sketch, subject, attribute, value)
            elif subject == id and attribute.startswith("color:"):
                yield _decreed(stager, sketch, f"All spells are {_other_color(attribute[-1], value)}.", THEM)


def departure(sketch: Sketch, id: str) -> Upset:
    zone = "exile" if sketch.props[id].choice("zone") == "graveyard" else "graveyard"
    return Upset(f"{id} goes to the {zone}", sketch, (move(id, zone),))


def scares(sketch: Sketch) -> Iterator[Upset]:
    play = sketch.play
    if play["action"] != "cast":
        yield Upset("the source leaves", sketch, (move(play["source"], "exile"),))
    for id in [id for slot in play.get("targets", ()) for id in slot][:1]:
        if sketch.props[id].choice("zone") == BATTLEFIELD:
            yield _handed_over(sketch, id, "a target changes controller")


def _blink(sketch: Sketch, id: str) -> Upset:
    """It comes back with the status that it had, so that it differs only in being a new object."""
    prop = sketch.props[id]
    steps = [
        move(id, "hand" if prop.choice("zone") == "exile" else "exile"),
        move(id, prop.choice("zone"), prop.seat()[0]),
    ]
    if status := {key: value for key, value in prop.keys.items() if value}:
        steps.append(update(id, **status))
    return Upset(f"{id} leaves and comes back", sketch, tuple(steps))


def _handed_over(sketch: Sketch, id: str, words: str) -> Upset:
    return Upset(words, sketch, (move(id, BATTLEFIELD, other_player(sketch.props[id].seat()[0])),))


def _decreed(stager: Wishes, sketch: Sketch, text: str, player: str) -> Upset:
    grown, id = decree(stager, sketch, text, player, "exile")
    return Upset(f'an enchantment arrives that says "{text}"', grown, (move(id, BATTLEFIELD),))


def _enchanted(stager: Wishes, sketch: Sketch, id: str, predicate: str) -> Upset:
    grown, aura = decree(stager, sketch, f"Enchant permanent\nEnchanted permanent {predicate}.", THEM, "exile")
    steps = (move(aura, BATTLEFIELD), update(aura, attached_to=id))
    return Upset(f"an Aura arrives by which {id} {predicate}", next(grown.marked(aura, "subtype:aura")), steps)


def _other_color(letter: str, had: object) -> str:
    return _COLOR_WORDS[("U" if letter == "W" else "W") if had else letter]


def _changes(stager: Wishes, sketch: Sketch, id: str, fact: str, value: Any) -> Iterator[Upset]:
    attribute, _, word = fact.partition(":")
    if attribute == "controller":
        yield _handed_over(sketch, id, f"{id} changes controller")
    elif attribute in ("state", "attacking", "blocking", "attached_to"):
        key = {"attached": "attached_to"}.get(word, word or attribute)
        if key != "token" and (value or key in ("tapped", "blocked", "face_down")):
            changed = _BLANKS.get(key, not value)
            yield Upset(
                f"{id} is {'no longer' if value else 'now'} {word or attribute}",
                sketch,
                (update(id, **{key: changed}),),
            )
    elif attribute.startswith("counter"):
        yield Upset(
            f"the counters on {id} change", sketch, (update(id, counters={} if value else {word or "+1/+1": 1}),)
        )
    elif attribute in ("power", "toughness"):
        for kind in ("+1/+1", "-1/-0" if attribute == "power" else "-0/-1"):
            yield Upset(f"{id} gets a {kind} counter", sketch, (update(id, counters={kind: 1}),))
    elif attribute == "mana_value":
        yield Upset(f"{id} turns face down", sketch, (update(id, face_down=True),))
    else:
        yield from (_enchanted(stager, sketch, id, predicate) for predicate in _predicates(attribute, word, value))


def _predicates(attribute: str, word: str, had: object) -> list[str]:
    """Return what an Aura might say to give or take away a printed quality."""
    if attribute == "color":
        return [f"is {_other_color(word, had)}", "is colorless"]
    if attribute == "keyword":
        return [f"{'loses' if had else 'has'} {word}"]
    if attribute == "supertype":
        return [f"is {'no longer ' * bool(had)}{word}"]
    if attribute not in ("type", "subtype"):
        return []
    if had:
        kinds = ["Bat", "Plains"] * (attribute == "subtype") + ["enchantment", "land", "artifact"]
        return [f"is {_a(kind)}" for kind in kinds if kind.lower() != word]
    size = f" with base power and toughness {props.SIZE}/{props.SIZE}" * (word == "creature")
    return [f"is {_a(word if attribute == 'type' else word.title())}{size} in addition to its other types"]


def _a(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"

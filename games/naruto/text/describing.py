"""Objects and cards in plain words and plain values."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ....model.abilities import Mode
from ....model.amounts import ONE
from ....model.cards import Card
from ....model.conditions import ALWAYS
from ....model.effects import NOTHING, unread_effects
from ....model.expressions import walk
from ....model.position import Position
from ....model.records import thaw
from ....solver.contract.game import Clause
from ..language.abilities import Ability, Activated, Playable, Spell, Static, Triggered
from ..language.compiled import read
from ..language.continuous import UnreadContinuous
from ..language.tags import BATTLE_OPPOSED, PLACE_HEAD, TEXT_NEGATED
from ..language.vocabulary import PHASE_NAMES, ZONES
from ..state.keys import TURN_MARKER, UNSURE
from .unread import RESOLUTION_FACTS
from .wording import in_words, requirement_words

_WORDS = {"name": "names", "symbol": "symbols", "trait": "characteristics", "attribute": "attributes", "mark": "marks"}
_NUMBERS = {
    "combat": "combat",
    "support": "support",
    "mental": "mental_power",
    "entrance": "entrance_cost",
    "hand_cost": "hand_cost",
    "cost": "total_cost",
}


def describe(position: Position, index: int) -> dict[str, Any]:
    board, piece = position.board, position.pieces[index]
    tags, values = board.characteristics[index].tags, board.characteristics[index].values
    found: dict[str, Any] = {"id": piece.id, "zone": piece.zone, "controller": piece.controller, "owner": piece.owner}
    words = {key: list(each) for key, each in _words_of(tags)}
    if piece.card is None:
        sizes = {zone: (board.tags.get(f"zone:{zone}", 0) & board.tags[f"controller:{piece.id}"]) for zone in ZONES}
        found |= {TURN_MARKER: 0, "marks": words["marks"]} | {zone: sizes[zone].bit_count() for zone in ZONES}
        return {**found, **thaw(piece.state)}
    found |= {"name": piece.card.name, "type": next(t[5:] for t in tags if t.startswith("type:"))}
    found |= {"injured": False, "coins": {}, **thaw(piece.state), **words}
    found |= {key: values[name] for name, key in _NUMBERS.items() if name in values}
    if "team" in values:
        found |= {"head": PLACE_HEAD in tags, "opposed": BATTLE_OPPOSED in tags}
    found["text_negated"] = TEXT_NEGATED in tags
    uncertainties = [
        uncertainty
        for uncertainty in board.uncertainties
        if uncertainty.about >> index & 1 and uncertainty.attribute in _NUMBERS | _WORDS
    ]
    unknown = {uncertainty.text for uncertainty in uncertainties} | {position.state.get(UNSURE, "")}
    return found | ({"unknown": sorted(unknown - {""})} if unknown != {""} else {})


@lru_cache(maxsize=1024)
def _words_of(tags: frozenset[str]) -> list[tuple[str, list[str]]]:
    return [
        (key, sorted(tag.partition(":")[2] for tag in tags if tag.startswith(f"{kind}:")))
        for kind, key in _WORDS.items()
    ]


def clauses(card: Card) -> list[Clause]:
    reading = read(card)
    spell, kind = reading.spell, reading.face.kind
    found = [_clause(kind, spell)] if kind in ("jutsu", "mission") else [_clause("static", spell)] * bool(spell.text)
    return found + [_clause(type(ability).__name__.lower(), ability) for ability in reading.abilities]


def _clause(kind: str, ability: Ability) -> Clause:
    declaration = [node.unread for node in walk(ability) if isinstance(node, Ability) and node.unread]
    effect = unread_effects(ability)
    for continuous in walk(ability):
        if isinstance(continuous, UnreadContinuous):
            bears_on_declaring = isinstance(ability, Static) and not RESOLUTION_FACTS.issuperset(continuous.facts)
            (declaration if bears_on_declaring else effect).append(continuous.text)
    return Clause(kind, ability.text, tuple(_meaning(ability)), tuple(declaration), tuple(effect))


def _meaning(ability: Ability) -> Iterator[str]:
    if ability.valid:
        yield "works while injured"
    if not getattr(ability, "stacks", True):
        yield "applies once for all copies"
    if not isinstance(ability, Playable):
        yield in_words(ability)
        return
    if isinstance(ability, Activated):
        uses = "once" if ability.uses == ONE else f"{in_words(ability.uses) if ability.uses else 'any number of'} times"
        phases = " or ".join(PHASE_NAMES.get(phase, f"the {phase} phase") for phase in ability.phases)
        yield f"when: in {phases}, as {ability.turn or 'either player'}, {uses} a turn"
        if ability.by != "controller":
            yield f'used by {"the opponent" if ability.by == "opponent" else "either player"}, who is then "you"'
    elif isinstance(ability, Triggered):
        yield f"when: {in_words(ability.objects)} {' or '.join(ability.events)}"
    elif isinstance(ability, Spell) and ability.requirements is not None:
        yield f"user: {requirement_words(ability.requirements)}"
    if ability.condition != ALWAYS:
        yield f"only if {in_words(ability.condition)}"
    yield f"cost: {' or '.join(map(in_words, ability.costs))}"
    yield from (f"while on the chain: {in_words(static)}" for static in ability.pending)
    yield from _mode_meaning(ability.script.main, "")
    if ability.script.modes:
        least, most = ability.script.least, ability.script.most
        yield f"choose {least if least == most else f'{least} to {most}'} of {len(ability.script.modes)} modes"
    for number, mode in enumerate(ability.script.modes, 1):
        yield from _mode_meaning(mode, f"mode {number} ")


def _mode_meaning(mode: Mode, prefix: str) -> Iterator[str]:
    yield from (f"{prefix}target {number}: {in_words(slot)}" for number, slot in enumerate(mode.slots, 1))
    if mode.effect != NOTHING:
        yield f"{prefix}effect: {in_words(mode.effect)}"

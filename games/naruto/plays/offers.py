"""The ways to begin a play with a card."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import cast

from msgspec.structs import replace

from ....model.amounts import Amount, ChosenX
from ....model.bits import members
from ....model.conditions import ALWAYS, Compare
from ....model.context import Context
from ....model.costs import Cost
from ....model.expressions import X, choices_read, walk
from ....model.filters import all_of
from ....model.position import PLAYER, STACK
from ....model.records import EMPTY, Record
from ....solver.contract.offers import ANY_ALTERNATIVE, Offer, XChoice
from ....solver.contract.rules import Requirement, Rule
from ..costs.paying import cost_rules
from ..effects.choosing import Pick
from ..events.triggers import reference, trigger_of
from ..language.abilities import Activated, Playable, Triggered
from ..language.compiled import Reading, surge
from ..language.continuous import Permission, Prohibition
from ..language.costs import ActionCost, ChakraCost, CoinCost, HandCost, XDefinition, XLimit
from ..language.filters import BATTLEFIELD, IN_PLAY, NINJA, YOURS, Measured
from ..language.tags import (
    OPEN_TO_OPPONENT,
    PLAYS_ELSEWHERE,
    TEXT_REPLACED,
    TRAIT_AMBUSH,
    TRAIT_COUNTER,
    TRAIT_GROWTH,
    TRAIT_PLATOON,
    TRAIT_SQUAD,
    TRAIT_SURGE,
    TYPE_JUTSU,
    TYPE_MISSION,
    TYPE_NINJA,
    ZONE_BATTLEFIELD,
    ZONE_CHAKRA,
    ZONE_HAND,
    ZONE_PLAY,
    ZONE_REINFORCEMENTS,
    ZONE_STACK,
)
from ..language.vocabulary import CITATIONS, PHASES, PLAY_AREAS, ZONES, name_tags
from ..state.board import NarutoBoard
from ..state.characteristics import moment_tag
from ..state.keys import MISSIONS_PLAYED, UNSURE, WAITING
from ..state.moves import is_effect
from ..state.offer_detail import OfferDetail
from . import permissions as may

_UNHINDERED = (may.NoTriggerWaiting(), may.NotForbidden())
_OWN_MISSION_PHASE = (may.Timing(("mission",), "attacker"), may.ChainEmpty(), *_UNHINDERED)
_FROM_HAND = may.InArea(("hand",))
_CHARGE = Offer("charge", (_FROM_HAND, *_OWN_MISSION_PHASE), detail=OfferDetail())
_SUCCEEDING = (TRAIT_GROWTH, TRAIT_PLATOON, TRAIT_SQUAD)
# While no text forbids or permits anything and no trigger waits, these depend only on the card's area and the moment.
_SETTLED = (may.InArea, may.Timing, may.ChainEmpty, may.NoTriggerWaiting, may.NotForbidden)
_USERS = all_of(IN_PLAY, NINJA, YOURS)


def _x_choice(ability: Playable, cost: Cost) -> XChoice | None:
    if not any(
        (isinstance(part, ChakraCost) and part.xs)
        or (isinstance(part, ActionCost | CoinCost) and choices_read(part) & X)
        for part in cost
    ):
        return None
    defined: list[Amount] = [part.amount for part in cost if isinstance(part, XDefinition)]
    if defined:
        return XChoice(defined=defined[0])
    measures = [node for node in walk(ability.script.main.slots) if isinstance(node, Measured)]
    set_by_target = any(node.comparison == "=" and node.amount == ChosenX() for node in measures)
    return XChoice(least=0 if set_by_target else 1)


def _offers_for(
    action: str, ability: Playable, rules: tuple[Rule, ...], number: int | None = None, keys: Record = EMPTY
) -> Iterator[Offer]:
    """Yield an offer for each of an ability's costs."""
    user = _USERS if action == "jutsu" else None
    if ability.unread:
        detail = OfferDetail((), ability, keys)
        yield Offer(
            action, rules, ability=number, alternative=ANY_ALTERNATIVE, user=user, unread=ability.unread, detail=detail
        )
        return
    if ability.condition != ALWAYS and action != "trigger":
        rules += (Requirement("source", "source.condition", CITATIONS["source"], ability.condition, ability.text),)
    for alternative, way in enumerate(ability.costs):
        own = rules
        if way.condition != ALWAYS:
            own += (
                Requirement("alternative", "alternative.condition", CITATIONS["alternative"], way.condition, way.text),
            )
        own += tuple(
            Requirement("x", "x.limit", CITATIONS["x"], Compare(ChosenX(), part.comparison, part.amount))
            for part in way.cost
            if isinstance(part, XLimit)
        )
        yield Offer(
            action,
            own + cost_rules(way.cost),
            ability.script,
            ability=number,
            alternative=alternative or None,
            user=user,
            x=_x_choice(ability, way.cost),
            detail=OfferDetail(way.cost, ability, keys),
        )


def _card_offers(reading: Reading) -> Iterator[Offer]:
    spell, kind = reading.spell, reading.face.kind
    rules: tuple[Rule, ...]
    if kind == "jutsu":
        rules = (_FROM_HAND, may.Timing(("eoj",)), *_UNHINDERED, may.UserOnBattlefield(), may.UserNotForbidden())
        if spell.requirements is not None:
            rules += (may.UserQualifies(spell.requirements, spell.requirements_text),)
        yield from _offers_for("jutsu", spell, rules)
    elif kind == "mission":
        timing = may.Timing(("mission",), "blocker" if TRAIT_COUNTER in reading.tags else "attacker")
        yield from _offers_for(
            "mission", spell, (_FROM_HAND, timing, may.OneATurn(MISSIONS_PLAYED, "Mission"), *_UNHINDERED)
        )
    elif not {TRAIT_PLATOON, TRAIT_SQUAD} & reading.tags:
        held = may.Deployable(("hand", "reinforcements") if reading.reinforces else ("hand",))
        rules = (held, *_OWN_MISSION_PHASE, may.OneATurn(f"{kind}s_deployed", kind.title()), _unique(spell))
        yield from _offers_for("deploy", spell, rules)


def _unique(spell: Playable) -> may.Unique:
    return may.Unique(tuple(node.among for node in walk(spell.costs[0]) if isinstance(node, Pick)))


@lru_cache(maxsize=1024)
def _activations(ability: Activated, number: int, keys: Record) -> tuple[Offer, ...]:
    area_rule = may.InArea(ability.zones) if ability.by == "controller" else may.OpenTo(ability.by)
    rules = (area_rule, may.Timing(ability.phases, ability.turn), may.NotLost(), may.UseLimit())
    return tuple(_offers_for("activate", ability, (*rules, *_UNHINDERED), number, keys))


@lru_cache(maxsize=256)
def _triggering(trigger: Triggered, record: Record, declarable: bool) -> tuple[Offer, ...]:
    rules = (
        (may.NoTriggerWaiting(),) if declarable else (may.Never("source.not_triggered", "has not triggered for you"),)
    )
    trigger = replace(trigger, unread=record.get(UNSURE, trigger.unread))
    return tuple(_offers_for("trigger", trigger, rules, record["ability"], record))


@lru_cache(maxsize=1024)
def _succession(reading: Reading, keyword: str, replaces: tuple[str, ...], fault: str = "") -> Offer:
    """Return the offer of a Growth, Platoon or Squad that takes the place of some Ninjas."""
    spell = reading.spell
    cost = tuple(part for part in spell.costs[0].cost if keyword != "growth" or part != HandCost())
    rules: tuple[Rule, ...] = (
        may.InArea(("reinforcements",)) if keyword == "squad" else _FROM_HAND,
        *_OWN_MISSION_PHASE,
    )
    if fault:
        rules += (may.Never(f"alternative.{keyword}", fault),)
    else:
        rules += (_unique(spell), may.CanGrow()) if keyword == "growth" else (_unique(spell),)
    rules += () if spell.unread else cost_rules(cost)
    return Offer(
        "deploy", rules, alternative=keyword, replaces=replaces, unread=spell.unread, detail=OfferDetail(cost, spell)
    )


def _successions(board: NarutoBoard, source: int, player: int) -> Iterator[Offer]:
    reading, tags, ids = board.reading(source), board.tags, board.roster.ids
    own = tags.get(ZONE_PLAY, 0) & tags.get(TYPE_NINJA, 0) & tags.get(f"controller:{ids[player]}", 0)
    own &= ~(1 << source)
    characteristics = board.characteristics[source].tags
    if TRAIT_GROWTH in characteristics:
        same = board.roster.names(
            sum(1 << i for i in members(own) if board.characteristics[i].values["name"] & reading.face.names)
        )
        yield from (_succession(reading, "growth", (id,)) for id in same)
        if not same:
            yield _succession(reading, "growth", (), "needs a Ninja of the same name in play to grow from")
    named = [reduce(or_, [tags.get(tag, 0) for tag in name_tags(name)]) & own for name in reading.face.members]
    if TRAIT_PLATOON in characteristics:
        present = [ninjas & ~tags.get(TRAIT_PLATOON, 0) for ninjas in named if ninjas & ~tags.get(TRAIT_PLATOON, 0)]
        if len(present) == 1:
            yield from (_succession(reading, "platoon", (id,)) for id in board.roster.names(present[0]))
        else:
            yield _succession(
                reading, "platoon", (), f"needs just one of the Ninjas it names in play; you have {len(present)}"
            )
    if TRAIT_SQUAD in characteristics:
        if all(ninjas.bit_count() == 1 for ninjas in named) and len(set(named)) == len(named):
            yield _succession(reading, "squad", board.roster.names(sum(named)))
        else:
            yield _succession(reading, "squad", (), "needs exactly one of each Ninja it names in play")


def _printed_offers(reading: Reading) -> tuple[Offer, ...]:
    found = reading.offers.get(None)
    if found is None:
        activations = [_activations(ability, n, EMPTY) for n, ability in enumerate(reading.activated, 1)]
        found = reading.offers.store(None, (*_card_offers(reading), *(offer for each in activations for offer in each)))
    return found


def _changed_activations(board: NarutoBoard, source: int) -> Iterator[Offer]:
    id = board.pieces[source].id
    held = [(ability, text_of) for ability, text_of in board.abilities(source) if isinstance(ability, Activated)]
    for number, (ability, text_of) in enumerate(held, 1):
        yield from _activations(ability, number, Record(reference(board, id, ability, text_of)))


def _can_surge(board: NarutoBoard, source: int) -> bool:
    piece, tags = board.pieces[source], board.tags
    hand = tags.get(ZONE_HAND, 0) & tags.get(f"controller:{piece.controller}", 0) & tags.get(TYPE_NINJA, 0)
    return piece.zone in PLAY_AREAS and any(
        tags[f"name:{name}"] & hand for name in board.characteristics[source].values["name"]
    )


def _trigger_offers(board: NarutoBoard, source: int, player: int) -> Iterator[Offer]:
    ids = board.roster.ids
    waiting: dict[int, Record] = {}
    for record in board.state.get(WAITING, ()):
        if record["source"] == ids[source] and record["controller"] == ids[player]:
            waiting.setdefault(record["ability"], record)
    for number in sorted({*range(1, len(board.reading(source).triggered) + 1), *waiting}):
        record = waiting.get(number) or Record(source=ids[source], ability=number)
        if (trigger := trigger_of(board, record)) is not None:
            yield from _triggering(trigger, record, number in waiting)


def offers(board: NarutoBoard, source: int, player: int) -> Sequence[Offer]:
    piece, tags = board.pieces[source], board.characteristics[source].tags
    if piece.zone == PLAYER or is_effect(piece):
        return ()
    reading = board.reading(source)
    found = list(_printed_offers(reading))
    count = len(reading.activated)
    if source in board.granted or TEXT_REPLACED in tags:
        found = [offer for offer in found if offer.action != "activate"] + list(_changed_activations(board, source))
        count = max((offer.ability or 0 for offer in found), default=0)
    if TRAIT_SURGE in tags and _can_surge(board, source):
        found += _activations(surge(), count + 1, Record(keyword="surge"))
    for doubt in board.uncertainties if piece.zone in PLAY_AREAS else ():
        if doubt.attribute == "abilities" and doubt.about >> source & 1:
            found += _activations(Activated(valid=True, phases=PHASES, uses=None, unread=doubt.text), count + 2, EMPTY)
            break
    if not tags.isdisjoint(_SUCCEEDING):
        found += _successions(board, source, player)
    found += (_CHARGE, *_trigger_offers(board, source, player))
    return [_as_unread(offer, board.state[UNSURE]) for offer in found] if UNSURE in board.state else found


def _as_unread(offer: Offer, text: str) -> Offer:
    return Offer(offer.action, (), ability=offer.ability, alternative=ANY_ALTERNATIVE, user=offer.user, unread=text)


def candidate_offers(board: NarutoBoard, source: int, player: int) -> Sequence[Offer]:
    """Return the offers that the card's area and the moment leave open, stripped of the rules that they have met."""
    piece, tags, state = board.pieces[source], board.characteristics[source].tags, board.state
    if (
        board.uncertainties
        or WAITING in state
        or UNSURE in state
        or Permission in board.statics
        or Prohibition in board.statics
    ):
        return offers(board, source, player)
    unusual = source in board.granted or TEXT_REPLACED in tags or TRAIT_SURGE in tags
    if unusual or piece.zone in (STACK, PLAYER) or piece.controller != board.roster.ids[player]:
        return offers(board, source, player)
    reading = board.reading(source)
    ambush = piece.zone == "chakra" and TRAIT_AMBUSH in tags
    moment = piece.zone, ambush, state["phase"], state["active"] == piece.controller, not board.tags.get(ZONE_STACK)
    found = reading.offers.get(moment)
    if found is None:
        context, kept = Context(board, source, player), []
        for context.offer in (*_printed_offers(reading), _CHARGE):
            if all(rule.holds(context) for rule in context.offer.rules if isinstance(rule, _SETTLED)):
                kept.append(_stripped(context.offer))
        found = reading.offers.store(moment, tuple(kept))
    if state["phase"] != "mission" or tags.isdisjoint(_SUCCEEDING):
        return found
    charge = [offer for offer in found if offer.action == "charge"]
    return [*found[: len(found) - len(charge)], *_successions(board, source, player), *charge]


def _stripped(offer: Offer) -> Offer:
    """Leave out the rules that a moment has settled, and let a Jutsu's Requirements narrow its users at once."""
    met = (*_SETTLED, may.UserOnBattlefield, may.UserQualifies)
    stripped = offer.with_rules(tuple(rule for rule in offer.rules if not isinstance(rule, met)))
    if offer.user is not None:
        requirements = [rule.requirements for rule in offer.rules if isinstance(rule, may.UserQualifies)]
        stripped.user = all_of(BATTLEFIELD, NINJA, YOURS, *requirements)
    return stripped


def sources(board: NarutoBoard, player: int) -> int:
    tags, state, name = board.tags, board.state, board.roster.ids[player]
    if not board.uncertainties and WAITING not in state and UNSURE not in state and Permission not in board.statics:
        phase, own = state["phase"], tags[f"controller:{name}"]
        found = tags.get(moment_tag(phase, "attacker" if state["active"] == name else "blocker"), 0)
        if phase == "eoj" and not own & tags.get(ZONE_BATTLEFIELD, 0):
            found &= ~tags.get(TYPE_JUTSU, 0) | tags.get(PLAYS_ELSEWHERE, 0) | tags.get(ZONE_PLAY, 0)
        for index, held in board.granted.items():
            found |= any(isinstance(one, Activated) and phase in one.phases for one, _ in held) << index
        return found & own | tags.get(OPEN_TO_OPPONENT, 0) & tags.get(ZONE_PLAY, 0)
    found = tags.get(ZONE_HAND, 0) | tags.get(ZONE_PLAY, 0) | tags.get(PLAYS_ELSEWHERE, 0)
    found |= tags.get(TRAIT_AMBUSH, 0) & tags.get(ZONE_CHAKRA, 0) | tags.get(ZONE_REINFORCEMENTS, 0)
    for active_static in board.statics.get(Permission, ()):
        if isinstance(active_static.static.continuous, Permission) and active_static.static.continuous.waiver in ZONES:
            found |= tags.get(f"zone:{active_static.static.continuous.waiver}", 0)
    for uncertainty in board.uncertainties:
        if uncertainty.attribute == "leave: area":
            found |= uncertainty.about & ~0b11
    found &= tags.get(f"controller:{board.roster.ids[player]}", 0)
    found |= tags.get(OPEN_TO_OPPONENT, 0) & tags.get(ZONE_PLAY, 0)
    for active_static in board.statics.get(Permission, ()):
        zone = cast(Permission, active_static.static.continuous).waiver
        if zone in ZONES and active_static.controller == player:
            found |= tags.get(f"zone:{zone}", 0) & (tags.get(TYPE_JUTSU, 0) | tags.get(TYPE_MISSION, 0))
    for record in board.state.get(WAITING, ()):
        found |= 1 << board.roster.index[record["source"]]
    return found

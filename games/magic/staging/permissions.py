"""The demands of the rules on where, when and how often a play may be made."""

from collections.abc import Iterator
from functools import partial

from ....model.conditions import Condition, Conjunction
from ....model.expressions import walk
from ....model.filters import This
from ....model.position import STACK
from ....model.records import Record
from ....solver.offers import Offer
from ....solver.rules import Requirement, Rule
from ...staging.plans import USUAL_X, Demand, Twist, UnreachableError, allowance, unreachable
from ...staging.sketch import ME, SOURCE, TABLE, THEM, Change, Sketch, forcing, setting, unchanged
from ..casting.details import NOW
from ..casting.limits import MAIN_PHASES, GreatestX, InstantSpeed, OnlyIf, SorcerySpeed, SorceryTime, Uses
from ..casting.permissions import InZone, MayPlay, Offered
from ..casting.pricing import Affordable
from ..casting.restrictions import LandDrop, NotSummoningSick, Timing, Unhindered, WithinLimit
from ..casting.specials import KeepsKeyword
from ..paying.parts import Loyalty, TapSymbol
from .props import BATTLEFIELD
from .wishes import ABILITY_TEXTS, Wishes

_BANS = {
    "cast": "Players can't cast spells.",
    "land": "Players can't play lands.",
    "activate": "Players can't activate abilities that aren't mana abilities.",
}


def decree(
    stager: Wishes, sketch: Sketch, text: str, player: str = THEM, zone: str = BATTLEFIELD
) -> tuple[Sketch, str]:
    """Add an enchantment with some text."""
    grown, id = stager.add(sketch, "decree", text, zone=zone, controller=player)
    return next(grown.marked(id, "type:enchantment")), id


def decreeing(stager: Wishes, *texts: str) -> Change:
    def change(sketch: Sketch) -> Iterator[Sketch]:
        for text in texts:
            sketch, _ = decree(stager, sketch, text)
        yield sketch

    return change


def demands(stager: Wishes, offer: Offer) -> Iterator[Demand]:
    for rule in offer.rules:
        if not isinstance(rule, Affordable):
            yield from _demands_of(stager, offer, rule)
    if offer.action != "trigger" and not any(isinstance(rule, Timing | WithinLimit) for rule in offer.rules):
        in_response = partial(_in_response, stager)
        yield Demand(
            twists=[allowance("source.timing", "in response, in the opponent's turn", in_response, "117.1", True)]
        )


def _demands_of(stager: Wishes, offer: Offer, rule: Rule) -> Iterator[Demand]:
    if isinstance(rule, MayPlay):
        yield _place(stager, offer, ("hand",), anyone=False)
    elif isinstance(rule, InZone):
        yield _place(stager, offer, rule.zones, anyone=rule.players is not None)
        if rule.mark is not None:
            yield from _conditions(stager, rule, rule.mark)
    elif isinstance(rule, Timing) or (isinstance(rule, WithinLimit) and isinstance(rule.limit, SorcerySpeed)):
        yield _sorcery_time(stager, rule)
    elif isinstance(rule, Unhindered):
        yield Demand(twists=list(_hindrances(stager, offer)))
    elif isinstance(rule, LandDrop):
        yield Demand(twists=[Twist(rule.code, "a land was played already", setting(ME, lands_played=1))])
    elif isinstance(rule, NotSummoningSick):
        yield Demand(twists=[_sickness(stager, rule)])
    elif isinstance(rule, Offered):
        now = Record(cards=(SOURCE,), alternative=offer.alternative)
        yield Demand(
            setting(TABLE, **{NOW: now}), [Twist(rule.code, "nothing offers that cost", unchanged, instead=True)]
        )
    elif isinstance(rule, Requirement):
        yield from _conditions(stager, rule, rule.condition)
    elif isinstance(rule, WithinLimit) and isinstance(rule.limit, OnlyIf):
        yield from _conditions(stager, rule, rule.limit.condition)
    elif isinstance(rule, WithinLimit) and isinstance(rule.limit, Uses):
        yield _uses(stager, rule, rule.limit)
    elif isinstance(rule, WithinLimit) and isinstance(rule.limit, InstantSpeed):
        yield Demand(twists=[Twist(rule.code, str(rule.limit), unreachable("every play is made with priority"))])
    elif isinstance(rule, WithinLimit) and isinstance(rule.limit, GreatestX):
        capped = partial(stager.reach, amount=rule.limit.most)
        low = Twist(rule.code, "X one above its limit", partial(capped, value=USUAL_X - 1), instead=True)
        yield Demand(partial(capped, value=USUAL_X), [low])
    elif isinstance(rule, KeepsKeyword):
        yield Demand(
            twists=[Twist(rule.code, "it would have no abilities", decreeing(stager, "Creatures lose all abilities."))]
        )
    elif offer.action == "trigger":
        yield Demand(
            twists=[Twist(rule.code, "the active player's trigger comes first", partial(_rival_trigger, stager))]
        )
    else:
        yield Demand(twists=[Twist(rule.code, "this rule alone", unchanged)])


def _place(stager: Wishes, offer: Offer, zones: tuple[str, ...], anyone: bool) -> Demand:
    if any(isinstance(rule, Offered) for rule in offer.rules):
        return Demand(forcing(SOURCE, zone="exile" if offer.alternative == "madness" else zones[0]))
    wrong = [zone for zone in stager.shuffled(("hand", "graveyard", "exile")) if zone not in zones]
    cost = walk(offer.detail.price.bill.cost)
    self_paid = any(isinstance(node, TapSymbol | Loyalty | This) for node in cost)

    def misplaced(sketch: Sketch, places: list[dict[str, str]]) -> Iterator[Sketch]:
        yield from (sketch.forcing(SOURCE, **place) for place in places)
        if self_paid:
            raise UnreachableError("the card itself pays part of the cost, which then fails too")

    twists = [
        Twist("source.zone", "from the wrong zone", partial(misplaced, places=[{"zone": zone} for zone in wrong])),
        Twist(
            "source.zone",
            "the opponent's card",
            partial(misplaced, places=[{"controller": THEM, "owner": THEM}]),
            anyone,
        ),
    ]
    return Demand(forcing(SOURCE, zone=zones[0]), twists)


def _rival_trigger(stager: Wishes, sketch: Sketch) -> Iterator[Sketch]:
    grown, id = decree(stager, sketch, ABILITY_TEXTS["trigger"])
    waiting = (*sketch.props[TABLE].keys["waiting"], Record(source=id, controller=THEM, ability=1))
    yield grown.with_keys(TABLE, waiting=waiting).forcing(TABLE, active=THEM)


def _in_response(stager: Wishes, sketch: Sketch) -> Iterator[Sketch]:
    return stager.add(sketch, "pending", zone=STACK)[0].narrowed(TABLE, "active", [THEM])


def _sorcery_time(stager: Wishes, rule: Rule) -> Demand:
    phases = stager.shuffled(phase for phase in stager.phases if phase not in MAIN_PHASES)
    twists = [
        Twist(rule.code, "outside a main phase", forcing(TABLE, phase=phases[0])),
        Twist(rule.code, "in the opponent's turn", forcing(TABLE, active=THEM)),
        Twist(rule.code, "with a spell on the stack", lambda sketch: [stager.add(sketch, "pending", zone=STACK)[0]]),
        allowance(rule.code, "in the second main phase", forcing(TABLE, phase="main2"), rule.citation),
    ]
    return Demand(stager.makes(SorceryTime()), twists)


def _hindrances(stager: Wishes, offer: Offer) -> Iterator[Twist]:
    def split_second(sketch: Sketch) -> Iterator[Sketch]:
        yield stager.add(sketch, "pending", "Split second", zone=STACK)[0]

    action = offer.detail.action
    if action in _BANS:
        yield Twist("source.prohibited", "an effect forbids it", decreeing(stager, _BANS[action]))
    if not any(isinstance(rule, Timing) for rule in offer.rules):
        words = "in response to split second"
        yield Twist("source.split_second", words, split_second, action == "special", optional=True, citation="702.61b")


def _sickness(stager: Wishes, rule: Rule) -> Twist:
    tags = stager.printed_tags
    exempt = "type:creature" not in tags or "keyword:haste" in tags
    words = "it has just arrived" + ", which does not hinder it" * exempt
    return Twist(rule.code, words, setting(SOURCE, summoning_sick=True), exempt, citation=rule.citation)


def _uses(stager: Wishes, rule: WithinLimit, limit: Uses) -> Demand:
    def used(sketch: Sketch, spare: int) -> Iterator[Sketch]:
        if (times := stager.value(sketch, limit.most) - spare) > 0:
            yield sketch.with_count(SOURCE, limit.ledger, rule.key, times)

    last = allowance(rule.code, "its last allowed use", partial(used, spare=1), rule.citation)
    return Demand(twists=[last, Twist(rule.code, f"used up, as it works {limit}", partial(used, spare=0))])


def _conditions(stager: Wishes, rule: Rule, condition: Condition) -> Iterator[Demand]:
    for part in condition.parts if isinstance(condition, Conjunction) else (condition,):
        words = f"it is false that {part}".replace("it is false that it is false that ", "")
        yield Demand(stager.makes(part), [Twist(rule.code, words, stager.makes(part, False), instead=True)])

"""The demands of steps 1, 2 and 4: where, when and by whom a card may be played."""

from collections.abc import Iterator
from functools import partial

from ....model.filters import Filter, Tagged, all_of
from ....model.position import STACK
from ....solver.offers import Offer
from ....solver.rules import Requirement, Rule
from ...staging.clauses import branches
from ...staging.plans import Demand, Twist, allowance, unreachable
from ...staging.sketch import ME, SOURCE, TABLE, THEM, Change, Sketch, among, forcing, setting, together, unchanged
from ..declaring import permissions as may
from ..language.filters import BATTLEFIELD, IN_PLAY, INJURED, NINJA, USER, YOURS, TeamOf
from ..text.reading import read
from ..vocabulary import GROWTH_COIN, PLAY_AREAS
from .wishes import Wishes

_BANS = {
    "jutsu": "Jutsu cards cannot be played.",
    "mission": "Mission cards cannot be played.",
    "deploy": "Ninja cards cannot be deployed.\nClient cards cannot be deployed.",
    "charge": "Your opponent cannot charge cards.",
    "activate": "Your opponent cannot activate effects.",
}
NEEDS_A_BATTLE = "a user who is not on the Battlefield has no Ninja Battling against it to target"
_USER_RULES = (may.UserFights, may.UserQualifies, may.UserNotForbidden)


def decree(stager: Wishes, sketch: Sketch, text: str, zone: str = "village") -> tuple[Sketch, str]:
    """Give the opponent a Client with some text."""
    return stager.add(sketch, "decree", text, zone=zone, controller=THEM, type="client")


def _decreeing(stager: Wishes, text: str) -> Change:
    return lambda sketch: [decree(stager, sketch, text)[0]]


def demands(stager: Wishes, offer: Offer) -> Iterator[Demand]:
    for rule in offer.rules:
        if rule.step != "cost" and not isinstance(rule, _USER_RULES):
            yield _demand_of(stager, offer, rule)
    if offer.user is not None:
        yield _user(stager, offer)


def _demand_of(stager: Wishes, offer: Offer, rule: Rule) -> Demand:
    if isinstance(rule, may.Held):
        return _place(stager, rule)
    if isinstance(rule, may.Timing):
        return _timing(rule)
    if isinstance(rule, Requirement):
        false = Twist(
            rule.code, f"it is false that {rule.condition}", stager.makes(rule.condition, False), instead=True
        )
        return Demand(stager.makes(rule.condition), [false])
    if isinstance(rule, may.Never):
        return Demand(unreachable(f"it {rule.why}"))
    return Demand(twists=list(_twists(stager, offer, rule)))


def _twists(stager: Wishes, offer: Offer, rule: Rule) -> Iterator[Twist]:
    twist, ability = partial(Twist, rule.code), offer.detail.ability
    if isinstance(rule, may.ChainEmpty):
        pending = partial(stager.add, role="pending", zone=STACK, type="mission", controller=ME)
        yield twist("while the chain is open", lambda sketch: [pending(sketch)[0]])
    elif isinstance(rule, may.OneATurn):
        yield twist(f"a second {rule.noun} in one turn", setting(ME, **{rule.key: 1}))
    elif isinstance(rule, may.Unique):
        namesake = all_of(IN_PLAY, YOURS, Tagged(f"name:{min(read(stager.card).face.names)}"))
        yield twist("its namesake is in play", partial(_namesakes, stager, namesake))
    elif isinstance(rule, may.Working) and read(stager.card).face.kind == "ninja" and ability.zones == PLAY_AREAS:
        words = "injured, but the effect is Valid" if ability.valid else "injured, and the effect is not Valid"
        yield twist(words, stager.fits(SOURCE, INJURED), legal=ability.valid)
    elif isinstance(rule, may.Working):
        yield twist("injured", unreachable("only a Ninja in play can be injured"))
    elif isinstance(rule, may.UseLimit):
        yield twist("used already this turn", partial(_used_up, stager, offer), legal=ability.uses is None)
    elif isinstance(rule, may.NotForbidden):
        yield twist("an effect forbids it", _decreeing(stager, _BANS[offer.action]))
    elif isinstance(rule, may.NoTriggerWaiting):
        yield twist("a triggered effect waits to be declared", partial(_waiting, stager))
    elif isinstance(rule, may.CanGrow):
        yield twist("from a Ninja that arrived this turn", setting(offer.replaces[0], arrived=True))
        yield twist("from a Ninja with a Growth coin", setting(offer.replaces[0], coins={GROWTH_COIN: 1}))
    else:
        yield twist("this rule alone", unchanged)


def _namesakes(stager: Wishes, namesake: Filter, sketch: Sketch) -> Iterator[Sketch]:
    """A second one is tried where the first would be sacrificed or replaced."""
    for count in (1, 2):
        yield from (grown for grown, _ in stager.pick_several(sketch, namesake, "namesake", count, list(sketch.props)))


def _used_up(stager: Wishes, offer: Offer, sketch: Sketch) -> Iterator[Sketch]:
    uses = offer.detail.ability.uses
    yield sketch.with_count(SOURCE, "used", str(offer.ability), 1 if uses is None else stager.value(sketch, uses))


def _waiting(stager: Wishes, sketch: Sketch) -> Iterator[Sketch]:
    text = "When this Ninja is put in play, draw 1 card."
    grown, id = stager.add(sketch, "herald", text, zone="village", controller=THEM)
    yield grown.with_keys(TABLE, waiting=({"source": id}, *sketch.props[TABLE].keys.get("waiting", ())))


def _place(stager: Wishes, rule: may.Held) -> Demand:
    wrong = [zone for zone in stager.shuffled(("hand", "discard", "deck")) if zone not in rule.zones]
    twists = [
        Twist(rule.code, "from the wrong area", lambda sketch: (sketch.forcing(SOURCE, zone=z) for z in wrong)),
        Twist(rule.code, "the opponent's card", forcing(SOURCE, controller=THEM, owner=THEM)),
    ]
    zones = PLAY_AREAS[::-1] if rule.zones == PLAY_AREAS else rule.zones[:1]
    return Demand(lambda sketch: [sketch.reopened(SOURCE, "zone", zones)], twists)


def _timing(rule: may.Timing) -> Demand:
    wrong = next(phase for phase in ("mission", "eoj", "end") if phase not in rule.phases)
    actives = {"attacker": (ME,), "blocker": (THEM,)}.get(rule.turn, (ME, THEM))
    other_turn = forcing(TABLE, active=ME if rule.turn == "blocker" else THEM)
    twists = [
        Twist(rule.code, "in the wrong phase", forcing(TABLE, phase=wrong)),
        Twist(rule.code, "in the other player's turn", other_turn, legal=not rule.turn, optional=not rule.turn),
    ]
    timed = (among(TABLE, "phase", *rule.phases), among(TABLE, "active", *actives))
    return Demand(together(*timed), twists)


def aims_at_opponents(offer: Offer) -> bool:
    """Say whether a play always targets a Ninja that its user is Battling against."""
    opposing = TeamOf(USER, opposing=True)
    return any(opposing in getattr(slot.filter, "parts", ()) for slot in offer.script.main.slots)


def _user(stager: Wishes, offer: Offer) -> Demand:
    needs = next((rule.requirements for rule in offer.rules if isinstance(rule, may.UserQualifies)), all_of())

    def using(description: Filter, place: Filter = BATTLEFIELD) -> Change:
        wanted = all_of(place, NINJA, YOURS, description)
        return lambda sketch: (grown.playing(user=id) for grown, id in stager.pick(sketch, wanted, "user"))

    def opponents(sketch: Sketch) -> Iterator[Sketch]:
        picks = stager.pick(sketch, all_of(BATTLEFIELD, NINJA, Tagged(f"controller:{THEM}"), needs), "decoy")
        return (grown.playing(user=id) for grown, id in picks)

    standing_by = unreachable(NEEDS_A_BATTLE) if aims_at_opponents(offer) else using(needs, Tagged("zone:village"))
    twists = [
        Twist("user.missing", "no user named", lambda sketch: [sketch.playing(user=None)]),
        Twist("user.ineligible", "the opponent's Ninja as user", opponents),
        Twist("user.not_on_battlefield", "a user who stands by", standing_by, instead=True),
        Twist("user.forbidden", "an effect forbids the user", _decreeing(stager, "Ninjas cannot use Jutsu cards.")),
        allowance("user.requirements", "an injured user", using(all_of(needs, INJURED)), instead=True),
    ]
    for side, narrowed in branches(needs):
        twists.append(
            allowance("user.requirements", f"a user who is {stager.words(side)}", using(narrowed), instead=True)
        )
    for words, change in stager.misses(needs, using):
        twists.append(Twist("user.requirements", f"a user who is {words}", change, instead=True))
    return Demand(using(needs), twists)

"""The offers to cast a card or play it as a land."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from ....model.amounts import ONE, TimesPaid
from ....model.cards import Card
from ....model.conditions import Compare, Disjunction, Exists
from ....model.costs import Cost, Extra
from ....model.expressions import TARGETS, X, choices_read, rewrite, walk
from ....model.filters import Belonging, Tagged, You, all_of, any_of
from ....model.records import EMPTY
from ....solver.contract.offers import ANY_ALTERNATIVE, Offer, XChoice
from ....solver.contract.rules import Rule
from ..language.abilities import Ability, Keyword, Limit, Unread
from ..language.compiled import FaceReading, read
from ..language.mana import ManaCost
from ..language.tags import SUPERTYPE_LEGENDARY, TYPE_CREATURE, TYPE_PLANESWALKER, ZONE_BATTLEFIELD
from ..language.total_cost import CONVOKE, DELVE, IMPROVISE, TotalCost, has_x
from ..state.abilities.play_limits import CastLimit, ColoredX, DefinedX, LeastX, OnlyIf, UseLimit
from ..state.abilities.play_statics import (
    OWN_SPELL,
    AdditionalCost,
    AsThoughFlash,
    CostChange,
    CostStatic,
    OwnManaCost,
    Permission,
    PlayStatic,
)
from ..state.abilities.scripts import is_fused, keywords, spell_of
from ..state.declaring.offer_details import BaseCost, Detail
from ..state.objects.printed_forms import FACE_DOWN_COSTS
from .alternative_costs import CastingMethod, discount, extras, own_methods
from .permissions import MAY_PLAY, InZone, MayPlay, Offered
from .pricing import Affordable, CommanderCasts, NotPlainlyUnaffordable, UnpaidX
from .restrictions import LandDrop, NotProhibited, OwnCondition, Timing, WithinLimit

Granted = tuple[tuple[Ability, ...], ...]  # what each face has gained, and then a split card when it is fused

_EITHER_FACE = ("split", "adventure", "modal_dfc")
_RESHAPING = ("bestow", "prototype", *FACE_DOWN_COSTS)
_HELPERS = {helper.name: helper for helper in (CONVOKE, DELVE, IMPROVISE)}
_COMMANDER_TAX = CostChange(OWN_SPELL, ManaCost(2), True, CommanderCasts(), zones=())
_LEGENDS = all_of(
    Tagged(ZONE_BATTLEFIELD),
    Belonging("controller", You()),
    Tagged(SUPERTYPE_LEGENDARY),
    any_of(Tagged(TYPE_CREATURE), Tagged(TYPE_PLANESWALKER)),
)
_NEEDS_A_LEGEND = OnlyIf(Exists(_LEGENDS), "you control a legendary creature or planeswalker")
_LAND_RULES = (Timing("305.1", liftable=False), LandDrop(), NotProhibited())


def playable_faces(card: Card) -> range:
    return range(len(card.faces) if card.layout in _EITHER_FACE else 1)


def face_name(card: Card, face: int) -> str | None:
    return card.faces[face].name if len(card.faces) > 1 else None


@lru_cache(maxsize=4096)
def card_offers(
    card: Card, commander: bool, granted: Granted = (), offered: tuple[CastingMethod, ...] = (), any_mana: str = ""
) -> tuple[Offer, ...]:
    """Return a card's offers, face by face. `offered` are the ways that other objects or effects might give."""
    found: list[Offer] = []
    for number in playable_faces(card):
        face = read(card).faces[number]
        abilities = face.abilities + _priced(granted[number] if granted else (), face) + (_COMMANDER_TAX,) * commander
        unread = [each for each in abilities if isinstance(each, Unread) and "own_casting" in each.touches]
        if unread:
            found.append(_unread_offer(card, number, unread))
        elif "land" in face.types:
            found += _land_offers(card, number, abilities)
        else:
            methods = [
                method if method.zone else replace(method, any_mana=any_mana) for method in own_methods(face, abilities)
            ]
            found += [_cast_offer(card, number, abilities, method) for method in (*methods, *offered)]
    return (*_distinct(found), *_fused(card, granted, offered))


def _priced(granted: tuple[Ability, ...], face: FaceReading) -> tuple[Ability, ...]:
    """Put a face's mana cost into the keywords that it has been given. Without one, it cannot use those."""
    if face.cost is None:
        return tuple(ability for ability in granted if OwnManaCost() not in walk(ability))
    mana = face.cost
    return rewrite(granted, lambda node: mana if node == OwnManaCost() else node)


def _distinct(offers: list[Offer]) -> Iterator[Offer]:
    """Number the second of two alternatives that have one name: "flashback 2"."""
    seen: list[tuple[str | None, str | int | None]] = []
    for offer in offers:
        key = (offer.face, offer.alternative)
        if key in seen and isinstance(offer.alternative, str):
            offer.alternative = f"{offer.alternative} {seen.count(key) + 1}"
        seen.append(key)
        yield offer


def _unread_offer(card: Card, face: int, unread: list[Unread]) -> Offer:
    action = "land" if "land" in read(card).faces[face].types else "cast"
    anywhere = {zone for each in unread for zone in each.zones} & {"graveyard", "exile", "library"}
    abilities = read(card).faces[face].abilities
    anywhere |= {method.zone for method in own_methods(read(card).faces[face], abilities)} - {"", "hand"}
    place = InZone(("hand", "command", *sorted(anywhere)), "601.3") if anywhere else MAY_PLAY
    name = face_name(card, face)
    detail = Detail(action, face=face, shape=EMPTY.merged({"face": name}), own=_own(abilities, Permission))
    return Offer(action, (place,), face=name, alternative=ANY_ALTERNATIVE, unread=unread[0].text, detail=detail)


def _own(abilities: tuple[Ability, ...], *kinds: type[PlayStatic]) -> tuple[PlayStatic, ...]:
    return tuple(each for each in abilities if isinstance(each, kinds) and not each.zones)


def _land_offers(card: Card, number: int, abilities: tuple[Ability, ...]) -> Iterator[Offer]:
    name, face = face_name(card, number), read(card).faces[number]
    detail = Detail("land", face=number, shape=EMPTY.merged({"face": name}), own=_own(abilities, Permission))
    limits = _limit_rules(abilities)
    yield Offer("land", (MAY_PLAY, *_LAND_RULES, *limits), face=name, detail=detail)
    for method in own_methods(face, abilities):
        if method.alternative in FACE_DOWN_COSTS:
            yield _cast_offer(card, number, abilities, method)
        elif method.alternative == "mayhem":
            rules = (InZone((method.zone,), method.citation, mark=method.mark), *_LAND_RULES)
            yield Offer("land", rules, face=name, alternative="mayhem", detail=replace(detail, zone=method.zone))


def _limits(abilities: tuple[Ability, ...]) -> tuple[Limit, ...]:
    return tuple(limit for each in abilities if isinstance(each, CastLimit) for limit in each.limits)


def _limit_rules(abilities: tuple[Ability, ...]) -> list[Rule]:
    return [WithinLimit(limit, citation="601.3") for limit in _limits(abilities) if isinstance(limit, UseLimit)]


def x_choice(required: Cost, optional: tuple[Extra, ...], limits: tuple[Limit, ...]) -> XChoice | None:
    """Return the X that a cost asks for, if it does."""
    least = max((limit.least for limit in limits if isinstance(limit, LeastX)), default=0)
    if has_x(required):
        return XChoice(least, next((limit.amount for limit in limits if isinstance(limit, DefinedX)), None))
    paid = tuple(Compare(TimesPaid(extra.name), ">=", ONE) for extra in optional if has_x(extra.cost))
    return XChoice(least, when=Disjunction(paid)) if paid else None


def x_colors(limits: tuple[Limit, ...]) -> str:
    return "".join(limit.colors for limit in limits if isinstance(limit, ColoredX))


def _price(method: CastingMethod, abilities: tuple[Ability, ...], modes_cost: bool) -> BaseCost:
    cost, own = method.cost or (), []
    for static in _own(abilities, CostStatic):
        varies = static.condition or choices_read(static) & TARGETS
        if not isinstance(static, AdditionalCost) or varies or static.plays != OWN_SPELL:
            own.append(static)
        elif not static.optional:
            cost += static.cost
    named = [each for each in abilities if isinstance(each, Keyword)]
    own += [CostChange(OWN_SPELL, ManaCost(1), False, times, zones=()) for each in named if (times := discount(each))]
    helpers = tuple(helper for name, helper in _HELPERS.items() if keywords(abilities, name))
    entwine, escalate = (sum((each.cost for each in keywords(abilities, name)), ()) for name in ("entwine", "escalate"))
    keyword = method.alternative if isinstance(method.alternative, str) else ""
    total_cost = TotalCost(
        cost, helpers=helpers, keyword=keyword, x_colors=x_colors(_limits(abilities)), any_mana=method.any_mana
    )
    assist, payable = bool(keywords(abilities, "assist")), method.cost is not None
    fixed = payable and not (own or entwine or escalate or assist or modes_cost)
    return BaseCost(total_cost, fixed, payable, tuple(own), entwine, escalate, assist=assist)


def timing_rules(face: FaceReading, abilities: tuple[Ability, ...], reads: int = 0) -> list[Rule]:
    """Return what must be true for a player to begin to cast a face."""
    rules: list[Rule] = (
        [] if "instant" in face.types or keywords(abilities, "flash") else [Timing("117.1a", reads=reads)]
    )
    if "legendary" in face.supertypes and not face.types.isdisjoint(("instant", "sorcery")):
        rules.append(WithinLimit(_NEEDS_A_LEGEND, citation="205.4e"))
    return [*rules, *_limit_rules(abilities), NotProhibited(reads)]


def _method_rules(method: CastingMethod, face: FaceReading, abilities: tuple[Ability, ...], reads: int) -> list[Rule]:
    rules: list[Rule] = [InZone((method.zone,), method.citation, mark=method.mark) if method.zone else MayPlay(reads)]
    if method.alternative == "plot":
        rules.append(Timing(method.citation, liftable=False))
    rules += timing_rules(face, abilities + (Keyword("flash"),) * (method.flash or method.alternative == "plot"), reads)
    if method.offered:
        rules.append(Offered(method.static))
    if method.condition is not None:
        rules.append(OwnCondition(method.citation, method.condition))
    return rules


def _cast_offer(card: Card, number: int, abilities: tuple[Ability, ...], method: CastingMethod) -> Offer:
    faces = read(card).faces
    own = _own(abilities, Permission, AsThoughFlash)
    gained = [each for each in abilities[len(faces[number].abilities) :] if isinstance(each, Keyword)]
    if method.transformed and len(faces) > 1:
        number, abilities = 1, faces[1].abilities + abilities[len(faces[0].abilities) :]
    face, name = faces[number], face_name(card, number)
    if method.alternative in FACE_DOWN_COSTS:
        # A face-down spell has none of the card's text, and is a creature whatever the card is (708.4).
        abilities, own = abilities[len(face.abilities) :], ()
        face = replace(face, types=frozenset({"creature"}), supertypes=frozenset(), colors=frozenset())
    spell, optional = spell_of(card, number, method.alternative), extras(face, abilities)
    if gained and (method.transformed or method.alternative in _RESHAPING):
        spell = replace(spell, unread=f"whether a spell cast with {method.alternative} still gains {gained[0].text}")
    script = spell.script
    price = _price(method, abilities, any(mode.cost for mode in script.modes))
    x = x_choice(price.total_cost.cost, optional, _limits(abilities))
    if x is None and face.cost and face.cost.xs and method.alternative not in FACE_DOWN_COSTS:
        x = XChoice(defined=UnpaidX())
    reads = X if x else 0
    rules = _method_rules(method, face, abilities, 0 if spell.unread else reads)
    if spell.unread:
        rules.append(NotPlainlyUnaffordable())
    else:
        rules.append(Affordable(reads | TARGETS * any(mode.slots for mode in (script.main, *script.modes))))
    fused = is_fused(method.alternative)
    shape = EMPTY.merged({"face": card.name if fused else name, "alternative": method.alternative})
    detail = Detail("cast", price, number, method.zone, shape, price.total_cost.keyword, own)
    return Offer(
        "cast", tuple(rules), script, face=None if fused else name, alternative=method.alternative, extras=optional,
        x=x, unread=spell.unread, detail=detail,
    )  # fmt: skip


def _fused(card: Card, granted: Granted, offered: tuple[CastingMethod, ...]) -> Iterator[Offer]:
    halves = read(card).faces
    if len(halves) == 2 and keywords(halves[0].abilities, "fuse") and halves[0].cost and halves[1].cost:
        method = CastingMethod("fuse", (halves[0].cost + halves[1].cost,), "hand", citation="702.102a")
        abilities = halves[0].abilities + halves[1].abilities + (granted[-1] if granted else ())
        yield _cast_offer(card, 0, abilities, method)
        for other in offered:
            yield _cast_offer(card, 0, abilities, replace(other, alternative=f"fuse {other.alternative}", zone="hand"))

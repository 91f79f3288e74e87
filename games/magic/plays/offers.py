"""Which objects might have a play, and every way in which each could begin one."""

from collections.abc import Sequence

from msgspec.structs import replace

from ....model.bits import members
from ....model.context import Context
from ....model.costs import Extra
from ....model.errors import NotUnderstoodError
from ....model.expressions import TARGETS
from ....model.records import EMPTY
from ....solver.contract.offers import ANY_ALTERNATIVE, Offer
from ..events.triggers.waiting import trigger_offers, trigger_sources
from ..language.abilities import Spell
from ..language.compiled import compiler, read_abilities
from ..language.tags import (
    KIND_ABILITY,
    STATE_FACE_DOWN,
    STATE_GRANTED_PLAY,
    SUBTYPE_ROOM,
    ZONE_COMMAND,
    ZONE_EXILE,
    ZONE_GRAVEYARD,
    ZONE_HAND,
    ZONE_LIBRARY,
)
from ..language.tokens import tokenize, with_tildes
from ..state.abilities.modifications import Continuous, Grant
from ..state.abilities.play_statics import LIBRARY_TOPS, AlternativeCost, Permission
from ..state.abilities.scripts import is_fused, keywords, splice_name, with_splices
from ..state.declaring.offer_details import FREE_OF_COST, PERMITTED, Detail, cost_named
from ..state.declaring.proposal import Proposal, spell_characteristics
from ..state.declaring.unread import OPENS, OTHER_COSTS, could
from ..state.indexes.source_index import ANYONE, OWN, SPLICES, mentions_spells, plays_are_in_doubt
from ..state.objects.board import MagicBoard, MagicCharacteristics
from ..state.schema.keys import CASTING_NOW, FACE_DOWN, PLAYABLE, USED_EVER, USED_THIS_TURN, WAITING
from .activations import ability_offers, unread_offer, with_modes_left
from .alternative_costs import CastingMethod
from .permissions import MAY_PLAY
from .pricing import Affordable
from .specials import ending_offers, special_offers
from .spells import Granted, card_offers, face_name, playable_faces
from .target_requirements import MustTarget, with_target_requirement

_FREE = CastingMethod(FREE_OF_COST, (), offered=True)
_NOT_CARDS = ("battlefield", "stack", "player")


def sources(board: MagicBoard, player: int) -> int:
    state, get = board.state, board.tags.get
    if CASTING_NOW in state:
        return board.roster.mask(state[CASTING_NOW]["cards"])
    if WAITING in state:
        return trigger_sources(board, player)
    own = get("controller:" + board.roster.ids[player], 0)
    able = get(ZONE_HAND, 0) | get(OWN, 0) | get(ZONE_COMMAND, 0) | get(STATE_FACE_DOWN, 0)
    found = own & (able | get(SUBTYPE_ROOM, 0)) | get(ANYONE, 0) | get(ZONE_EXILE, 0) | get(STATE_GRANTED_PLAY, 0)
    return found if board.quiet else found | _reached_by_others(board, player, own)


def _reached_by_others(board: MagicBoard, player: int, own: int) -> int:
    found = 0
    for permission, standpoint in board.statics(Permission, checked=False):
        try:
            found |= permission.plays.origin.find(standpoint)
        except NotUnderstoodError:  # each card's own zone rule will say whether it is in doubt
            found |= board.everything
    for uncertainty in board.uncertainties:
        if uncertainty.attribute == "abilities":
            found |= uncertainty.about & own & ~board.tags.get(ZONE_LIBRARY, 0)
        elif uncertainty.attribute == "permission":
            if could(OPENS["graveyard"], uncertainty.text):
                found |= uncertainty.about & board.tags.get(ZONE_GRAVEYARD, 0)
            if could(OPENS["library"], uncertainty.text):
                found |= uncertainty.about & LIBRARY_TOPS.find(Context(board, -1, player))
    return found


def offers(board: MagicBoard, source: int, player: int) -> Sequence[Offer]:
    if CASTING_NOW in board.state or WAITING in board.state or board.tags.get(SPLICES) or not board.quiet:
        return (*_offers(board, source, player, everything=True), *trigger_offers(board, source, player))
    cache = board.characteristics[source].cache
    found: Sequence[Offer] | None = cache.get(offers)
    if found is None:
        found = cache[offers] = _offers(board, source, player, everything=True)
    return (*found, *trigger_offers(board, source, player))


def candidate_offers(board: MagicBoard, source: int, player: int) -> Sequence[Offer]:
    state = board.state
    if CASTING_NOW in state:
        alternative = state[CASTING_NOW].get("alternative")
        piece, barred = board.pieces[source], state[CASTING_NOW].get("barred", ())
        return [
            offer
            for offer in _offers(board, source, player)
            if offer.action == "cast" and (not offer.detail.zone or is_fused(offer.alternative))
            if not alternative or cost_named(offer.alternative) == alternative or offer.unread
            if f"{piece.id}: {offer.detail.shape.get('face')}" not in barred
        ]
    if WAITING in state:
        return trigger_offers(board, source, player)
    if board.tags.get(SPLICES) or not (board.quiet or _adds_no_offers(board)):
        return _offers(board, source, player)
    cache = board.characteristics[source].cache
    found: Sequence[Offer] | None = cache.get(candidate_offers)
    if found is None:
        found = cache[candidate_offers] = _offers(board, source, player)
    return found


def _adds_no_offers(board: MagicBoard) -> bool:
    """Say whether the board's effects, as taxes and bans do, leave every card the offers that it has alone."""
    found: bool | None = board.cache.get(_adds_no_offers)
    if found is None:
        adding = any(board.statics(kind, checked=False) for kind in (AlternativeCost, MustTarget))
        found = board.cache[_adds_no_offers] = not (plays_are_in_doubt(board) or adding or _givers(board))
    return found


def _givers(board: MagicBoard) -> list[tuple[Continuous, Context]]:
    """Return the static abilities that might give something to a spell."""
    return [each for each in board.statics(Continuous, checked=False) if mentions_spells(each[0])]


def _offers(board: MagicBoard, source: int, player: int, everything: bool = False) -> list[Offer]:
    piece, characteristics = board.pieces[source], board.characteristics[source]
    if piece.card is None or KIND_ABILITY in characteristics.tags:
        return []
    found: list[Offer] = []
    if everything or piece.zone not in _NOT_CARDS:
        found += _card_offers(board, source, player)
    found += _own_offers(characteristics)
    if USED_EVER in piece.state or USED_THIS_TURN in piece.state:
        found = [with_modes_left(offer, piece.state) for offer in found]
    if not everything:
        found = [offer for offer in found if _could_work(offer, characteristics)]
    if board.statics(MustTarget, checked=False):
        found = with_target_requirement(found)
    if board.tags.get(SPLICES):
        found = _spliced(board, source, player, found)
    return [*found, *_uncertain(board, source)]


def _at_an_open_price(offer: Offer) -> Offer:
    """The leave by which a card is cast adds to its cost."""
    detail = replace(offer.detail, price=replace(offer.detail.price, fixed=False))
    keys = {key: getattr(offer, key) for key in ("face", "alternative", "extras", "x", "unread", "replaces")}
    return Offer(offer.action, offer.rules, offer.script, detail=detail, **keys)


def _card_offers(board: MagicBoard, source: int, player: int) -> Sequence[Offer]:
    piece = board.pieces[source]
    assert piece.card is not None
    try:
        granted = _granted(board, source, player)
    except NotUnderstoodError as error:
        return (_unread_cast(ANY_ALTERNATIVE, error.text),)
    kinds = {grant.get("any_mana", "") for grant in piece.state.get(PLAYABLE, ())}
    any_mana = board.state.get(CASTING_NOW, EMPTY).get("any_mana") or (kinds.pop() if len(kinds) == 1 else "")
    offered = _offered(board, source)
    found = card_offers(piece.card, piece.zone == "command", granted, offered, any_mana)
    if PLAYABLE in piece.state and any("more" in grant for grant in piece.state[PLAYABLE]):
        found = tuple(map(_at_an_open_price, found))
    if offered and board.characteristics[source].keywords("prototype"):
        # A play has one `alternative`, but prototype is no alternative cost and goes with any (718.3).
        return (*found, _unread_cast("prototype with another cost", "prototype together with an alternative cost"))
    return found


def _own_offers(characteristics: MagicCharacteristics) -> list[Offer]:
    found: list[Offer] | None = characteristics.shared.cache.get(_own_offers)
    if found is None:
        assert characteristics.piece.card is not None
        found = characteristics.shared.cache[_own_offers] = ability_offers(
            characteristics.abilities, characteristics.form.cost
        )
        found += special_offers(characteristics.form.card or characteristics.piece.card)
        found += ending_offers(characteristics.form)
    return found


def _could_work(offer: Offer, characteristics: MagicCharacteristics) -> bool:
    detail, piece = offer.detail, characteristics.piece
    if detail.ability is not None:
        return piece.zone in detail.ability.zones
    if detail.zone == "battlefield" and offer.alternative != "unlock" and FACE_DOWN not in piece.state:
        return False
    return not detail.zone or detail.zone == piece.zone


def _granted(board: MagicBoard, source: int, player: int) -> Granted:
    """Return what each face has gained: as a card where it is, and as a spell once it is proposed."""
    card, gained = board.pieces[source].card, board.characteristics[source].form.granted_abilities
    assert card is not None
    givers = [] if board.quiet else _givers(board)
    givers = [(static, at) for static, at in givers if static.condition is None or static.condition.holds(at)]
    if not gained and not givers:
        return ()
    granted = []
    for name in [face_name(card, face) for face in playable_faces(card)] + [card.name] * (card.layout == "split"):
        spell = spell_characteristics(board, source, player, EMPTY.merged({"face": name}))
        texts = [
            text
            for static, standpoint in givers
            for change in static.modifications
            if isinstance(change, Grant) and static.objects.select(Proposal(standpoint, source, spell), 1 << source)
            for text in change.texts
        ]
        # Flash that a card has for its type does not carry over to a face of another type (601.3e).
        same = not spell.form.types.isdisjoint(board.characteristics[source].form.types)
        kept = tuple(each for each in gained if same or each not in keywords(gained, "flash"))
        granted.append(kept + tuple(ability for text in texts for ability in read_abilities(text)))
    return tuple(granted) if any(granted) else ()


def _offered(board: MagicBoard, source: int) -> tuple[CastingMethod, ...]:
    grants = board.pieces[source].state.get(PLAYABLE, ())
    free = board.state.get(CASTING_NOW, EMPTY).get("alternative") == FREE_OF_COST or any(
        "free" in grant for grant in grants
    )
    methods = dict.fromkeys([_FREE] * free)
    for grant in (board.state.get(CASTING_NOW, EMPTY), *grants):
        if "price" in grant:
            price = compiler().phrase("price_of_others", tokenize(grant["price"]))
            methods[CastingMethod(PERMITTED, price, offered=True)] = None
    for static, standpoint in board.statics(AlternativeCost, checked=False):
        name = board.characteristics[standpoint.source].form.name.lower() if standpoint.source >= 0 else ""
        methods[
            CastingMethod(name or "granted", static.cost, offered=True, static=static) if static.cost else _FREE
        ] = None
    return tuple(methods)


def _uncertain(board: MagicBoard, source: int) -> list[Offer]:
    """Return offers for the plays that unread text might add."""
    zone = board.pieces[source].zone
    found = []
    for uncertainty in board.uncertainties:
        if uncertainty.about >> source & 1:
            if uncertainty.attribute == "abilities":
                found.append(unread_offer(uncertainty.text, (zone,)))
            elif uncertainty.attribute == "costs" and zone not in _NOT_CARDS and OTHER_COSTS.search(uncertainty.text):
                found.append(_unread_cast("granted", uncertainty.text))
    return found


def _unread_cast(alternative: str, text: str) -> Offer:
    return Offer("cast", (MAY_PLAY,), alternative=alternative, unread=text, detail=Detail("cast"))


def _spliced(board: MagicBoard, source: int, player: int, offers: list[Offer]) -> list[Offer]:
    """Give each way to cast a spell an optional cost for each card that could be spliced onto it, in order of id."""
    context = Context(board, source, player)
    others = board.tags[SPLICES] & board.tags.get(f"owner:{board.roster.ids[player]}", 0) & ~(1 << source)
    texts, costs, unread = [], [], ""
    for index in sorted(members(others), key=board.roster.ids.__getitem__):
        characteristics = board.characteristics[index]
        splice, form = characteristics.keywords("splice")[0], characteristics.form
        try:
            if splice.quality and splice.quality.select(context, 1 << source):
                spell = next(each for each in characteristics.abilities if isinstance(each, Spell))
                texts.append(with_tildes(spell.text, form.names))
                costs.append(Extra(splice_name(len(texts)), splice.cost))
        except NotUnderstoodError as error:
            unread = error.text
    if not texts and not unread:
        return offers
    return [
        _with_splices(offer, tuple(texts), tuple(costs), unread) if offer.action == "cast" else offer
        for offer in offers
    ]


def _with_splices(offer: Offer, texts: tuple[str, ...], costs: tuple[Extra, ...], unread: str) -> Offer:
    spell = with_splices(Spell(offer.script, offer.unread or unread), texts)
    rules = [Affordable(rule.reads | TARGETS) if isinstance(rule, Affordable) else rule for rule in offer.rules]
    return Offer(
        "cast", tuple(rules), spell.script, face=offer.face, alternative=offer.alternative, x=offer.x,
        extras=(*offer.extras, *costs), unread=spell.unread, detail=replace(offer.detail, spliced=texts),
    )  # fmt: skip

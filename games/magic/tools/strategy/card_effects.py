"""The gain from drawing, looking and searching."""

from .....model.effects import Effect
from ...effects import (
    cards,
    keyword_actions,
)
from ...effects.selections import Some, Top, Whole
from ...plays.during_resolution import AllowPlay, CastNow
from ...state.abilities.mana_production import AddMana
from .effects import SPARE_MANA, gain
from .outlook import Outlook, Subject
from .values import CARD, WIN, land_worth

_LAND_NOUNS = frozenset({"land", "plains", "island", "swamp", "mountain", "forest"})


@gain.register
def _(effect: cards.Draw, outlook: Outlook) -> float:
    count = outlook.amount(effect.amount)
    return outlook.actor.sign * (CARD * count if outlook.can_draw(count) else -WIN / 4)


@gain.register
def _(effect: cards.Mill, outlook: Outlook) -> float:
    outlook.aside = Subject(outlook.actor.sign, "library", CARD)
    return 0.07 * outlook.amount(effect.amount)


@gain.register
def _(effect: cards.Scry, outlook: Outlook) -> float:
    return outlook.actor.sign * (0.15 + 0.2 * min(outlook.amount(effect.amount), 4))


@gain.register
def _(effect: cards.Look, outlook: Outlook) -> float:
    objects = effect.objects
    if isinstance(objects, Top | Whole):
        zone = "library" if isinstance(objects, Top) else objects.zone
        worth = CARD + 0.12 * (min(outlook.amount(objects.count), 5) if isinstance(objects, Top) else 5)
        sign = 1 if outlook.total(objects.players, lambda player: player.sign) > 0 else -1
        outlook.aside = Subject(sign, zone, worth)
    return 0.0


@gain.register
def _(effect: cards.Search, outlook: Outlook) -> float:
    some = effect.cards if isinstance(effect.cards, Some) else Some(effect.cards)
    count, lands = outlook.amount(some.most), not _LAND_NOUNS.isdisjoint(some.nouns)
    worth = max(land_worth(outlook.lands) * 0.8, 0.6) if lands else 2.6
    outlook.aside = Subject(
        outlook.actor.sign, "library", worth * count, tags=frozenset({"type:land"} if lands else ())
    )
    return 0.0


@gain.register(CastNow)
@gain.register(AllowPlay)
def _may_play(effect: Effect, outlook: Outlook) -> float:
    return 1.2


@gain.register(keyword_actions.Explore)
@gain.register(keyword_actions.Connive)
def _grows_or_digs(effect: Effect, outlook: Outlook) -> float:
    return 1.0


@gain.register
def _(effect: AddMana, outlook: Outlook) -> float:
    return SPARE_MANA * outlook.amount(effect.amount) * max(map(len, effect.options), default=1)

"""The triggered abilities and the ways of entering that keywords stand for (CR 702)."""

from functools import cache, lru_cache

from msgspec.structs import replace

from .....model.amounts import ZERO, ChosenX, Number
from .....model.conditions import Compare, Condition, Exists, IfElse
from .....model.filters import Opponents, Tagged, This, all_of
from ...language.abilities import Keyword, Triggered
from ...language.compiled import compiler, read_abilities
from ...language.tags import TYPE_CREATURE, ZONE_STACK
from ...language.tokens import tokenize
from ..objects.history import ThisTurn
from ..objects.receipts import ManaSpent
from .replacements import AsEnters
from .trigger_conditions import zones_of

_ENTERS, _DIES, _CAST = "when ~ enters", "when ~ dies", "when you cast ~"
_UPKEEP = "at the beginning of your upkeep"
_EQUIPPED = "create a {} creature token, then attach ~ to it"
_ATTACKS, _BLOCKED, _HITS = (
    "whenever ~ attacks",
    "whenever ~ becomes blocked",
    "whenever ~ deals combat damage to a player",
)
# As MEANINGS below, with the other effects in combat_keywords.py.
OF_COMBAT: dict[str, tuple[str, str]] = {
    "exalted": ("whenever a creature you control attacks alone", "that creature gets +1/+1 until end of turn"),
    "flanking": (f"{_BLOCKED} by a creature without flanking", "that creature gets -1/-1 until end of turn"),
    "battle cry": (_ATTACKS, "each other attacking creature gets +1/+0 until end of turn"),
    "dethrone": (f"{_ATTACKS} the player with the most life or tied for most life", "put a +1/+1 counter on ~"),
    "ingest": (_HITS, "that player exiles the top card of their library"),
    "decayed": (_ATTACKS, "sacrifice ~ at end of combat"),
    "melee": (_ATTACKS, ""),
    "mentor": (_ATTACKS, ""),
    "myriad": (_ATTACKS, ""),
    "provoke": (_ATTACKS, ""),
    "double team": (_ATTACKS, ""),
    "training": ("whenever ~ and at least one other creature with power greater than ~'s power attack", ""),
    "enlist": ("whenever ~ enlists a creature", ""),
}
NUMBERED_OF_COMBAT: dict[str, tuple[str, str]] = {
    "bushido": ("whenever ~ blocks or becomes blocked", "~ gets +N/+N until end of turn"),
    "annihilator": (_ATTACKS, "defending player sacrifices N permanents of their choice"),
    "afflict": (_BLOCKED, "defending player loses N life"),
    "frenzy": (f"{_ATTACKS} and isn't blocked", "~ gets +N/+0 until end of turn"),
    "poisonous": (_HITS, "that player gets N poison counters"),
    "mobilize": (
        _ATTACKS,
        "create N 1/1 red Warrior creature tokens that are tapped and attacking."
        " Sacrifice them at the beginning of the next end step",
    ),
    "rampage": (_BLOCKED, ""),
    "renown": (_HITS, ""),
    "firebending": (_ATTACKS, ""),
}
# Each is an event and an effect, in which N is the keyword's number. Other effects are in keyword_effects.py.
MEANINGS: dict[str, tuple[str, str]] = {
    "prowess": ("whenever you cast a noncreature spell", "~ gets +1/+1 until end of turn"),
    "afterlife": (_DIES, "create N 1/1 white and black Spirit creature tokens with flying"),
    "soulshift": (
        _DIES,
        "you may return target Spirit card with mana value N or less from your graveyard to your hand",
    ),
    "living weapon": (_ENTERS, _EQUIPPED.format("0/0 black Phyrexian Germ")),
    "for mirrodin !": (_ENTERS, _EQUIPPED.format("2/2 red Rebel")),
    "job select": (_ENTERS, _EQUIPPED.format("1/1 colorless Hero")),
    "extort": ("whenever you cast a spell", ""),
    "ward": ("whenever ~ becomes the target of a spell or ability an opponent controls", ""),
    "persist": (_DIES, ""),
    "undying": (_DIES, ""),
    "modular": (_DIES, ""),
    "evolve": ("whenever a creature you control enters", ""),
    "graft": ("whenever another creature enters", ""),
    "exploit": (_ENTERS, ""),
    "fabricate": (_ENTERS, ""),
    "backup": (_ENTERS, ""),
    "ravenous": (_ENTERS, ""),
    "increment": ("whenever you cast a spell", ""),
    "hideaway": (
        _ENTERS,
        "look at the top N cards of your library, exile one of them face down,"
        " then put the rest on the bottom of your library in a random order",
    ),
    "miracle": ("when you draw ~ as your first card this turn", ""),
    "soulbond": ("whenever a creature you control enters", ""),
    "storm": (_CAST, ""),
    "cascade": (_CAST, ""),
    "ripple": (_CAST, ""),
    "demonstrate": (_CAST, ""),
    "replicate": (_CAST, ""),
    "casualty": (_CAST, ""),
    "conspire": (_CAST, ""),
    "evoke": (_ENTERS, ""),
    "offspring": (_ENTERS, ""),
    "squad": (_ENTERS, ""),
    "echo": (_UPKEEP, ""),
    "cumulative upkeep": (_UPKEEP, ""),
    "fading": (_UPKEEP, ""),
    "vanishing": (_UPKEEP, ""),
    "madness": ("when you discard ~", ""),
    **OF_COMBAT,
    **NUMBERED_OF_COMBAT,
}
_LAST_TIME_COUNTER = "when the last time counter is removed from ~"
# Further abilities, each a name for keyword_effects.py, an event and a zone. They are numbered after all the others.
_LAST_TRIGGERS = {
    "vanishing": (("vanishing ends", _LAST_TIME_COUNTER, "battlefield"),),
    "suspend": (("suspend", _UPKEEP, "exile"), ("suspend ends", _LAST_TIME_COUNTER, "exile")),
    "rebound": (("rebound", _UPKEEP, "exile"),),
}

_COUNTERS = {"modular": "+1/+1", "graft": "+1/+1", "fading": "fade", "vanishing": "time", "bloodthirst": "+1/+1"}
_BLOOD_WAS_DRAWN: Condition = Compare(ThisTurn("damage_taken", Opponents()), ">", Number(0))


def keyword_triggers(keyword: Keyword) -> tuple[Triggered, ...]:
    return (_meaning(keyword),) if keyword.name in MEANINGS else ()


@lru_cache(maxsize=512)
def _meaning(keyword: Keyword) -> Triggered:
    when, effect = MEANINGS[keyword.name]
    if effect:
        effect = effect.replace("N 1/1", "a 1/1").replace("tokens", "token") if keyword.number == 1 else effect
        effect = effect.replace("N permanents", "a permanent") if keyword.number == 1 else effect
        (ability,) = read_abilities(f"{when}, {effect.replace('N', str(keyword.number))}.")
        assert isinstance(ability, Triggered)
    else:
        event = compiler().phrase("trigger", tokenize(when))
        script, condition = compiler().keyword(keyword)
        ability = Triggered(event, script, condition, zones=zones_of(event))
    return replace(ability, keyword=keyword.name, text=keyword.text or keyword.name)


def last_triggers(keyword: Keyword) -> tuple[Triggered, ...]:
    return tuple([_last_trigger(keyword.name, *parts) for parts in _LAST_TRIGGERS.get(keyword.name, ())])


@cache
def _last_trigger(keyword: str, name: str, when: str, zone: str) -> Triggered:
    script, condition = compiler().keyword(Keyword(name))
    event = compiler().phrase("trigger", tokenize(when))
    return Triggered(event, script, condition, keyword=keyword, text=name, zones=(zone,))


def keyword_entrance(keyword: Keyword) -> AsEnters | None:
    name = keyword.name
    if name in _COUNTERS and keyword.number:
        when = _BLOOD_WAS_DRAWN if name == "bloodthirst" else None
        return AsEnters(counters=((_COUNTERS[name], Number(keyword.number)),), when=when)
    if name == "ravenous":
        return AsEnters(counters=(("+1/+1", ChosenX()),))
    if name == "sunburst":
        colors, creature = ManaSpent(This(), colors=True), Exists(all_of(This(), Tagged(TYPE_CREATURE)))
        shares = (("+1/+1", IfElse(creature, colors, ZERO)), ("charge", IfElse(creature, ZERO, colors)))
        return AsEnters(counters=shares, when=Exists(all_of(This(), Tagged(ZONE_STACK))))
    if name == "riot":
        return AsEnters(chooses="riot", options=("+1/+1", "haste"))
    return AsEnters(chooses="counter", options=("+1/+1", "")) if name == "unleash" else None

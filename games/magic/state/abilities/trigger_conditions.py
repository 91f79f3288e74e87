"""What triggered abilities wait for, and the events that they are matched against."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from .....model.conditions import Condition
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.expressions import walk
from .....model.filters import AllOf, Belonging, Bound, Filter, Named, This, You
from .....model.records import EMPTY, Record
from ...language.abilities import Limit, TriggerEvent
from ...language.nouns import PERSONS
from ..objects.queries import ActivePlayer

# The names under which a trigger's text finds the parts of its event.
SUBJECT, OTHER, PLAYER, AMOUNT = "the subject", "the other object", "that player", "that much"
CAUSER = "the player whose spell or ability did it"
EARLIER_SPELLS = "the spells cast before it this turn"
TURN_BASED = "turn-based"  # a note on the draw of a draw step
# A note on damage. It is also the kind of a second event, which only text that was not understood listens for.
COMBAT_DAMAGE = "combat damage"
BY_TAPPING = "with {T} in its cost"  # a note on an activation
OWN_DOING = "by their own spell or ability"
OWN_DOOR = "this door"  # a note that is true only for the abilities on the door that was unlocked
EVERYWHERE = ("battlefield", "stack", "hand", "graveyard", "exile", "library", "command")


_STEP_NAMES = {
    "upkeep": "the upkeep",
    "draw": "the draw step",
    "main1": "the first main phase",
    "begin_combat": "combat",
    "end_combat": "the end of combat step",
    "main2": "a postcombat main phase",
    "second_main": "the second main phase",
    "end": "the end step",
    "cleanup": "the cleanup step",
}
_STEPS_BY_WORD = {
    "upkeep": ("upkeep",),
    "draw step": ("draw",),
    "main phase": ("main1", "main2"),
    "combat": ("begin_combat", "end_combat"),
    "end step": ("end",),
    "cleanup": ("cleanup",),
}
_SAID = {
    "enter": "{what} enters",
    "leave": "{what} leaves the battlefield",
    "arrive": "{what} arrives",
    "depart": "{what} moves",
    "tempt": "the Ring tempts {who}, who chooses {what}",
    "damage": "{what} deals damage",
    "room": "a venture marker moves within {what}",
    "complete": "a dungeon is completed by {who}",
    "attack": "{what} attacks",
    "attack_with": "{who} attacks with {what}",
    "block": "{what} blocks",
    "blocked": "{what} becomes blocked",
    "unblocked": "{what} attacks and isn't blocked",
    "target": "{what} is targeted",
    "tap": "{what} becomes tapped",
    "untap": "{what} becomes untapped",
    "add_counters": "{what} gets counters",
    "remove_counters": "{what} loses counters",
    "turn_face_up": "{what} is turned face up",
    "gain_life": "life is gained by {who}",
    "lose_life": "life is lost by {who}",
    "cast": "{what} is cast by {who}",
    "draw": "{what} is drawn by {who}",
    "discard": "{what} is discarded by {who}",
    "sacrifice": "{what} is sacrificed by {who}",
}
_PREPOSITIONS = {"target": "by", "blocked": "by", "block": "against", "attack": "against", "attack_with": "against"}


class GameEvent(NamedTuple):
    """One thing that happened to `subject`, or that it did to `other`. `notes` are details such as `from:hand`."""

    kind: str
    subject: int = -1
    player: int = -1
    other: int = -1
    amount: int = 0
    notes: tuple[str, ...] = ()
    numbers: Record = EMPTY


def played_from(zone: str, is_own: bool) -> str:
    """Return the note of where a card was played from. Text that speaks of a hand means its player's own."""
    return f"from:{zone}" if is_own or zone != "hand" else "from:another player's hand"


def earlier_own(fact: str) -> str:
    """Return the name of how many spells of some kind a spell's player had cast before it this turn."""
    kind = fact.removeprefix("spells_cast").removeprefix("cast:").replace("_", " ")
    return f"the {kind} spells that its player cast before it this turn".replace("  ", " ")


def event_names(game_event: GameEvent) -> dict[str, Any]:
    """Return the names under which text finds the parts of an event."""
    parts = ((SUBJECT, game_event.subject), (OTHER, game_event.other), (PLAYER, game_event.player))
    bound = {name: 1 << index for name, index in parts if index >= 0} | {AMOUNT: game_event.amount}
    return bound | game_event.numbers


class OnEvent(TriggerEvent, frozen=True):
    """An event of one kind whose parts fit the filters that are given, with all of `needs` and none of `lacks`.

    A `batched` event triggers once for simultaneous events; with "player", "subject" or "other", once for each
    of those. With `each_point`, it triggers once for each unit of the amount.
    """

    kind: str
    subject: Filter | None = None
    player: Filter | None = None
    other: Filter | None = None
    needs: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    batched: str = ""
    each_point: bool = False
    first_each_turn: bool = False
    condition: Condition | None = None
    nouns: tuple[str, ...] = ()
    other_nouns: tuple[str, ...] = ()
    at_least: int = 0  # the amounts of one batch, added up

    def matches(self, context: Context, game_event: GameEvent) -> bool:
        notes = game_event.notes
        return (
            self.kind == game_event.kind
            and all(note in notes for note in self.needs)
            and not any(note in notes for note in self.lacks)
            and fits(self.player, context, game_event.player)
            and fits(self.subject, context, game_event.subject)
            and fits(self.other, context, game_event.other)
            and (self.condition is None or self.condition.holds(context))
        )

    def __str__(self) -> str:
        who, what = f"[{self.player}]" if self.player else "a player", f"[{self.subject or 'something'}]"
        said = _SAID.get(self.kind) or "{who}: " + self.kind.replace("_", " ") + " {what}" * bool(self.subject)
        words = [said.format(who=who, what=what)]
        words += [] if self.other is None else [f"{_PREPOSITIONS.get(self.kind, 'to')} [{self.other}]"]
        words += [f"for {who}"] if self.player and "{who}" not in said else []
        words += [note.replace(":", " ") for note in self.needs]
        words += [f"not {note.replace(':', ' ')}" for note in self.lacks]
        words += ["once for all at a time"] if self.batched else []
        words += [f"{self.at_least} or more in all"] if self.at_least else []
        words += ["the first time each turn"] if self.first_each_turn else []
        words += [] if self.condition is None else [f"while {self.condition}"]
        return "when " + ", ".join(words)


class AnyEvent(TriggerEvent, frozen=True):
    parts: tuple[TriggerEvent, ...]

    def __str__(self) -> str:
        return "; or ".join(map(str, self.parts))


class AtStep(TriggerEvent, frozen=True):
    """The beginning of one of some steps, in the turn of one of some players (500.6).

    The steps are the phases of a position, "cleanup", and "second_main" for the first `main2` of a turn. It is
    `uncertain` where the text leaves open whose turn, or which, is meant.
    """

    steps: tuple[str, ...]
    players: Filter | None = None
    text: str = ""
    uncertain: bool = False

    def matches(self, context: Context, game_event: GameEvent) -> bool:
        if game_event.kind not in map(step_kind, self.steps):
            return False
        if self.uncertain:
            raise NotUnderstoodError(f"which turn is meant by {self.text!r}")
        return fits(self.players, context, game_event.player)

    def __str__(self) -> str:
        turn = "" if self.players is None else f" in the turn of [{self.players}]"
        return self.text or f"at the beginning of {' or '.join(_STEP_NAMES[step] for step in self.steps)}{turn}"


def step_kind(step: str) -> str:
    """Return the kind of the event that a step begins."""
    return f"step:{step}"


class Chapter(TriggerEvent, frozen=True):
    """The counters on the source reach one of some numbers, as for a Saga's chapter."""

    numbers: tuple[int, ...]
    counter: str = "lore"

    def __str__(self) -> str:
        return f"{self.counter} counters reach {' or '.join(map(str, self.numbers))}"


class StateHolds(TriggerEvent, frozen=True):
    """A state trigger (CR 603.8)."""

    condition: Condition

    def __str__(self) -> str:
        return f"as soon as {self.condition}"


class UnreadEvent(TriggerEvent, frozen=True):
    """An event that was not understood, with the kinds of event that it might be."""

    text: str
    kinds: tuple[str, ...]
    own: bool = False  # only the source's own events could be meant

    def __str__(self) -> str:
        return f"NOT UNDERSTOOD: {self.text}"


class TimesEachTurn(Limit, frozen=True):
    most: int

    def __str__(self) -> str:
        return f"triggers at most {self.most} time{'s' * (self.most != 1)} each turn"


class FreshModes(Limit, frozen=True):
    """No mode may be chosen twice for as long as its source keeps a `ledger` of uses."""

    ledger: str

    def __str__(self) -> str:
        return "each mode is chosen at most once" + " a turn" * ("turn" in self.ledger)


class Antecedents(NamedTuple):
    """What "it", "that creature" and "that player" mean in a triggered ability. None is for the words to settle."""

    it: Filter | None
    that: Filter | None
    player: Filter | None


def fits(filter: Filter | None, context: Context, index: int) -> bool:
    return filter is None or (index >= 0 and bool(filter.select(context, 1 << index)))


def alternatives(event: TriggerEvent) -> tuple[TriggerEvent, ...]:
    return event.parts if isinstance(event, AnyEvent) else (event,)


def any_event(*events: TriggerEvent) -> TriggerEvent:
    parts = tuple(dict.fromkeys(part for event in events for part in alternatives(event)))
    return parts[0] if len(parts) == 1 else AnyEvent(parts)


def is_spell_or_ability(event: TriggerEvent) -> bool:
    """Say whether an event is a casting or an activation. The other object of either is its entry on the stack."""
    return {getattr(part, "kind", "") for part in alternatives(event)} - {"activate_mana"} == {"cast", "activate"}


def antecedents(event: TriggerEvent) -> Antecedents:
    if is_spell_or_ability(event):
        return Antecedents(Bound(OTHER), Bound(OTHER), Bound(PLAYER))
    meanings = {_antecedents(part) for part in alternatives(event)}
    agreed = [{each for each in column if each is not None} for column in zip(*meanings, strict=True)]
    # Where the alternatives give one thing different parts, only the words that they share can name it.
    named = {part.subject or part.other for part in alternatives(event) if isinstance(part, OnEvent)}
    shared = named.pop() if len(named) == 1 else None
    shared = shared if isinstance(shared, Named | This) else None
    is_recipient = any(
        isinstance(part, OnEvent) and part.subject is None and part.other is not None for part in alternatives(event)
    )
    rest = shared if is_recipient else Bound(SUBJECT)
    return Antecedents(*[column.pop() if len(column) == 1 else rest if column else None for column in agreed])


def _antecedents(event: TriggerEvent) -> Antecedents:
    subject, other = Bound(SUBJECT), Bound(OTHER)
    player: Filter = Bound(PLAYER)
    if isinstance(event, AtStep):
        host = event.players.of if isinstance(event.players, Named) and event.players.of != This() else None
        return Antecedents(host or This(), host or other, player)
    if not isinstance(event, OnEvent):
        return (
            Antecedents(subject, subject, player) if isinstance(event, UnreadEvent) else Antecedents(This(), None, None)
        )
    if "forced" in event.needs:
        player = Bound(CAUSER)
    elif event.player == You() and ActivePlayer() in walk(event.condition):
        player = ActivePlayer()
    if event.subject is None and not event.nouns:
        recipient = This() if event.other == This() else other if event.other and event.other != You() else None
        return Antecedents(recipient, recipient and other, player)
    it = This() if event.subject == This() else subject
    holder = next((node for node in walk(event.subject) if isinstance(node, Belonging)), None)
    is_between = event.kind in ("damage", "block", "blocked") or (
        event.kind in ("attack", "unblocked") and event.other is not None
    )
    if is_between and holder and holder.players != You() and PERSONS.isdisjoint(event.other_nouns):
        player = Named(holder.relation, subject)
    names_other = bool(set(event.other_nouns) - {"player", "opponent"}) and event.kind != "trigger"
    if event.kind == "target" and it != This():
        return Antecedents(None, other, player)  # "it" could mean either the target or the spell
    return Antecedents(it, other if names_other else subject, player)


def zones_of(event: TriggerEvent) -> tuple[str, ...]:
    """Return the zones in which an ability with this event works, unless its effect says otherwise (CR 113.6k)."""
    elsewhere = any(_works_anywhere(part) for part in alternatives(event))
    return EVERYWHERE if elsewhere and len(alternatives(event)) == 1 else ("battlefield",)


def _works_anywhere(event: TriggerEvent) -> bool:
    if isinstance(event, UnreadEvent):
        return bool(
            re.search(
                r"(cast|cycle|discard|reveal) ~|~ (is|becomes) (put|exiled|milled|discarded|plotted|foretold)|~ from",
                event.text,
            )
        )
    if not isinstance(event, OnEvent) or event.kind not in _OFF_THE_BATTLEFIELD:
        return False
    return event.subject == This() or (isinstance(event.subject, AllOf) and event.subject.parts[0] == This())


def hears_from(event: TriggerEvent, zones: tuple[str, ...], zone: str) -> bool:
    """Say whether one alternative of an ability's event is listened for in a zone."""
    return zone in zones or _works_anywhere(event)


_OFF_THE_BATTLEFIELD = frozenset({"cast", "cycle", "discard", "arrive", "depart", "plot", "mill", "draw"})
_ZONE_CHANGES = ("leave", "arrive", "depart")
# The kinds of event that a word in an unread event could stand for.
_KINDS_BY_WORD = {
    r"enters?|entering|onto the battlefield": ("enter",),
    r"creates?|created": ("create",),
    r"dies?|dying|destroy(s|ed)?|exploits?|championed": ("leave",),
    r"leaves?|exiles?|exiled|returns?|returned|put into|puts? .* into|put .* library|mills?|milled": _ZONE_CHANGES,
    r"casts?|expend|spend|kicks|gift": ("cast",),
    r"plays?": ("play_land", "cast"),
    r"cop(y|ies)": ("copy",),
    r"activates?|activated|crews?|crewed|saddles?|saddled|stations?": ("activate", "activate_mana"),
    r"targets?|crime": ("target",),
    r"damage": ("damage",),
    r"gains? .*life|gain or lose": ("gain_life",),
    r"(loses?|pays?) .*life": ("lose_life",),
    r"draws?": ("draw",),
    r"discards?|discarded": ("discard",),
    r"sacrifices?|sacrificed|forage": ("sacrifice",),
    r"counters? (is|are|on|from)|\{e\}|evolves": ("add_counters", "remove_counters"),
    r"countered|counters a": ("counter",),
    r"cumulative upkeep|echo": (step_kind("upkeep"), "sacrifice"),
    r"taps?|(becomes?|is) tapped": ("tap",),
    r"untaps?|becomes? untapped": ("untap",),
    r"loses the game": ("lose_game",),
    r"level": ("level",),
    r"put onto the stack": ("cast", "activate", "copy"),
    r"voting": ("vote",),
    r"ring|ring-bearer": ("tempt",),
    r"earthbend": ("earthbend",),
    r"plotted": ("plot",),
    r"evidence": ("depart",),
    r"face up": ("turn_face_up",),
    r"(gains?|loses?) control": ("gain_control",),
    r"day|night": ("day_or_night",),
    r"phases? (in|out)": ("phase",),
    r"(un)?attached": ("attach",),
}
# Verbs that are announced under their own name.
PLAIN_VERBS = (
    "adapt", "amass", "clash", "connive", "cycle", "discover", "explore", "fight", "flip", "foretell", "investigate",
    "manifest", "monstrous", "mutate", "plot", "proliferate", "reveal", "roll", "scry", "search", "shuffle",
    "surveil", "transform", "unlock", "monarch", "venture", "vote",
)  # fmt: skip
_OF_COMBAT = {
    r"attacks?|attacked|mentors?|trains?": ("attack",),
    r"blocks?|(becomes?|is|are) blocked": ("block", "blocked"),
    r"(isn't|aren't) blocked": ("unblocked",),
    r"(?<!non )(?<!non)combat damage|renowned": (COMBAT_DAMAGE,),
    r"exerts?|exerted": ("exert",),
    r"enlists?": ("enlist", "attack"),
}
_COMBAT_VERB = re.compile(rf"\b({'|'.join(_OF_COMBAT)})\b")
_ATTRIBUTES = re.compile(r"with [^ ]+ (\S+ )?counters? on (it|them)")
_OWN_EVENT = re.compile(
    r"when(ever)? (~ (enters|dies|leaves|attacks|blocks|deals|becomes|is turned|transforms)"
    r"|you (cast|cycle|unlock) (~|this))"
)
_NEVER_PERFORMED = re.compile(r"\b(chaos|planeswalk|attraction|contraption|sticker)\b")
ANYTHING_AT_ALL = "anything"


def kinds_suggested_by(text: str) -> tuple[str, ...]:
    """Return the kinds of event that some words mention."""
    text = re.sub(r"(?<!non )\bcombat damage", "", text)
    kinds = [
        kind for words, found in _KINDS_BY_WORD.items() if re.search(rf"(?<!\w)({words})(?!\w)", text) for kind in found
    ]
    kinds += [verb for verb in PLAIN_VERBS if re.search(rf"\b{verb.rstrip('ye')}(y|ies|e|es|s|ed)?\b", text)]
    return tuple(dict.fromkeys(kinds))


def _is_of_combat(text: str) -> bool:
    """Say whether an event is nothing but a part of combat."""
    verb = _COMBAT_VERB.search(text)
    if verb is None or re.search(r"\b(when|whenever)\b", text[verb.end() :]):
        return False
    alternatives = text[verb.end() :].partition(" or ")[2]
    return not kinds_suggested_by(f"{_ATTRIBUTES.sub('', text[: verb.start()])} {alternatives}")


def unread_event(tokens: Sequence[str]) -> TriggerEvent:
    """Classify an event that the grammar does not read by the events that it could concern."""
    text = " ".join(tokens)
    if text.startswith("at "):
        steps = [step for word, named in _STEPS_BY_WORD.items() if word in text for step in named]
        others = kinds_suggested_by(text.replace("draw step", ""))
        return UnreadEvent(text, (*map(step_kind, steps or _STEP_NAMES), *others))
    kinds = tuple([kind for words, found in _OF_COMBAT.items() if re.search(rf"\b({words})\b", text) for kind in found])
    kinds += () if _is_of_combat(text) else kinds_suggested_by(text)
    if not kinds and text != "when you do" and not _NEVER_PERFORMED.search(text):
        kinds = (ANYTHING_AT_ALL,)
    own = bool(_OWN_EVENT.match(text)) and not re.search(r"\b(or|and)\b", text)
    return UnreadEvent(text, kinds, own)

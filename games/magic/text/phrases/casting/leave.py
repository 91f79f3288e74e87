"""Leave to play cards that is narrowed: to a number of them, to some turns, or to spells of a kind."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Stat
from ......model.conditions import Compare, Where
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Bound, Candidate, Filter, Not, Tagged, This, You, all_of
from .....common.parser import Tokens
from ....effects.modifiers import Amendment
from ....effects.stack import OnNextSpell
from ....events.linked_exile import ExiledWithThis
from ....language.abilities import Ability
from ....language.mana import ManaCost
from ....language.nouns import SPELLS, Description, Each, Placeholder, Pronoun
from ....language.tags import ZONE_EXILE, ZONE_HAND
from ....plays.doors import TurnKey
from ....plays.during_resolution import CastNow
from ....state.abilities.cast_conditions import CastOutOf
from ....state.abilities.modifications import Continuous, Grant, Modification
from ....state.abilities.play_statics import LIBRARY_TOPS, PLAYER, AsThoughFlash, Permission, Plays
from ....state.abilities.trigger_conditions import OnEvent
from ....state.abilities.watching import First, Watched
from ....state.objects.queries import Chosen
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as
from ..verbs.instructions import action
from .effects import AsSpells, Leave, allowing
from .permissions import may_once, with_any_mana
from .plays import spell_filter

Abilities = tuple[Ability, ...]
GRAMMAR.table(
    "leave_ends",
    {
        "for as long as you control ~": "source_changes_control",
        "for as long as ~ remains on the battlefield": "source_leaves",
    },
)
GRAMMAR.add("limited_leave", "{play | cast} [up to] <count> of <objects>", lambda verb, n, cards: ((verb, cards), n))


@GRAMMAR.rule("limited_leave", "cast (a | an) <description> from among <objects>")
def _one_of_a_kind(kind: Description, cards: Filter) -> tuple[Leave, int] | None:
    is_plain = (
        kind.place == SPELLS
        and kind.nouns != ("spell",)
        and isinstance(cards, Pronoun)
        and "mana value" not in str(kind)
    )
    return (("cast", AsSpells(cards, kind.anywhere)), 1) if is_plain else None


def _so_many(limited: tuple[Leave, int], free: bool | None, until: str) -> Effect | None:
    allowed = allowing(limited[0], free, until)
    return allowed and replace(allowed, most=limited[1])


GRAMMAR.add("effect", "you may <limited_leave> [<for_nothing>] <leave_ends>", _so_many)
GRAMMAR.add(
    "effect", "<leave_ends> , you may <limited_leave> [<for_nothing>]", lambda end, it, free: _so_many(it, free, end)
)


@GRAMMAR.rule("effect", "you may {play | cast} one of <objects> <for_nothing>")
def _one_now(verb: str, cards: Filter, _: bool) -> Effect | None:
    return CastNow(cards, True, 1, lands=verb == "play") if isinstance(cards, Pronoun) else None


@GRAMMAR.rule("effect", "you may play lands from among <objects> <leave_ends>")
def _lands_only(cards: Filter, until: str) -> Effect | None:
    allowed = allowing(("play", cards), False, until)
    return allowed and replace(allowed, lands_only=True)


@GRAMMAR.rule("effect", "during any turn you attacked with <some_words> , you may <leave_for>")
def _in_some_turns(attackers: Tokens, leave: Leave) -> Effect | None:
    words = ("you", "attacked", "with", *attackers, "this", "turn")
    allowed = allowing(leave, False, "forever") if "~" not in words and read_as("condition", words) else None
    return allowed and replace(allowed, during=spell_out(words))


@GRAMMAR.rule("effect", "a spell cast this way costs <mana> more to cast")
def _dearer(mana: ManaCost) -> Effect | None:
    is_generic = mana == ManaCost(mana.generic)
    return Amendment("AllowPlay", (("more", mana.generic),), f"it costs {mana} more") if is_generic else None


@GRAMMAR.rule("effect", "you may cast <object> <for_nothing> if (that | the) spell 's mana value is <comparison>")
def _if_cheap_enough(card: Filter, _: bool, how: tuple[str, Amount]) -> Effect | None:
    cheap = Where(Compare(Stat("mana_value", Candidate()), *how))
    return CastNow(card, True, spells=cheap) if isinstance(card, Pronoun) else None


@GRAMMAR.rule("effect", "you may cast <description> <castable_from> <for_nothing>", fallback=True)
def _all_of_a_kind(kind: Description, cards: Filter, _: bool) -> Effect | None:
    is_plain = kind.place == SPELLS and kind.plural and not kind.couplings
    is_settled = not isinstance(cards, Each) and any(isinstance(node, Pronoun | Bound) for node in walk(cards))
    return CastNow(cards, True, spells=kind.anywhere) if is_plain and is_settled else None


# Static abilities
_EXILED_WITH_IT = all_of(Tagged(ZONE_EXILE), ExiledWithThis())
_OWN_TOP = all_of(LIBRARY_TOPS, Belonging("owner", You()))
GRAMMAR.table(
    "static",
    {
        "you may look at [the] cards exiled with ~ ,"
        " and you may play lands and cast spells from among those cards": tuple(
            Permission(Plays(action, players=You(), origin=_EXILED_WITH_IT)) for action in ("land", "cast")
        )
    },
)
GRAMMAR.table(
    "deeds", {"play the top card of your library": tuple(Plays(action, origin=_OWN_TOP) for action in ("cast", "land"))}
)


def _only_permission(abilities: Abilities) -> Permission | None:
    first = abilities[0]
    is_one = len(abilities) == 1 and isinstance(first, Permission) and first.plays.action == "cast" and first.zones
    return first if is_one and isinstance(first, Permission) and not first.once_a_turn else None


@GRAMMAR.rule("static", "<static> . if you cast a spell this way , you may cast it as though it had flash")
def _and_at_once(abilities: Abilities) -> Abilities | None:
    leave = _only_permission(abilities)
    return None if leave is None else (leave, AsThoughFlash(leave.plays, condition=leave.condition))


@GRAMMAR.rule("static", "<static> . you can't cast more than one spell this way each turn")
def _but_only_one(abilities: Abilities) -> Abilities | None:
    leave = _only_permission(abilities)
    return None if leave is None else (replace(leave, once_a_turn=True),)


GRAMMAR.add(
    "static",
    "<static> . if you cast a spell this way ,"
    " you may spend mana as though it were mana of any {color | type} to cast it",
    with_any_mana,
)


@GRAMMAR.rule(
    "static", "{once each turn | once during each of your turns} , you may cast <spells> <quality>", fallback=True
)
def _once_with_a_quality(when: str, plays: Plays, quality: Filter) -> Abilities | None:
    if plays.origin == ANYTHING or not isinstance(quality, Where) or "mana value" not in str(quality):
        return None
    return may_once(when, (replace(plays, objects=all_of(plays.objects, quality)),))


# The first spell of a kind


@GRAMMAR.rule("first_spell", "the first <some_words> you cast [<some_words>] each turn")
def _first_spell(kind: Tokens, more: Tokens | None) -> tuple[Plays, Watched] | None:
    event = read_as("event", ("you", "cast", "a", *kind, *(more or ())))
    plays = read_as("spells", (*kind, "you", "cast", *(more or ())))
    if not isinstance(event, OnEvent) or plays is None or any(isinstance(node, Placeholder) for node in walk(event)):
        return None
    return plays, Watched(event, f"cast {spell_out((*kind, *(more or ())))}, in order", marks=True)


@GRAMMAR.rule("static", "<first_spell> has <things_had>", fallback=True)
def _first_has(first: tuple[Plays, Watched], changes: tuple[Modification, ...]) -> Abilities | None:
    plays, watch = first
    if plays.origin == Not(Tagged(ZONE_HAND)):
        spells = all_of(spell_filter(replace(plays, origin=ANYTHING)), Not(CastOutOf("hand")))
    elif (found := spell_filter(plays)) is None:
        return None
    else:
        spells = found
    is_grant = all(isinstance(each, Grant) for each in changes)
    return (Continuous(all_of(spells, First(watch)), changes),) if is_grant else None


@GRAMMAR.rule("priced", "<first_spell>", fallback=True)
def _first_is_priced(first: tuple[Plays, Watched]) -> Plays:
    plays, watch = first
    return replace(plays, objects=all_of(plays.objects, Where(Compare(watch, "=", ZERO))))


@GRAMMAR.rule("deeds", "cast more than one <some_words> each turn", fallback=True)
def _one_of_any_kind(kind: Tokens) -> tuple[Plays, ...] | None:
    plays, event = read_as("spells", kind), read_as("event", ("you", "cast", "a", *kind))
    if plays is None or event is None or plays != Plays("cast", plays.objects):
        return None
    had_one = Where(Compare(Watched(event, f"cast {spell_out(kind)}", PLAYER), ">=", ONE))
    return (replace(plays, objects=all_of(plays.objects, had_one)),)


@GRAMMAR.rule("effect", "the next <some_words> you cast this turn has <some_words>")
def _next_is_helped(kind: Tokens, keyword: Tokens) -> Effect | None:
    """These keywords do their work as the spell is cast, so the rule can end then."""
    words = ("each", *kind, "you", "cast", "has", *keyword)
    rules = read_as("static", words) if keyword[0] in ("convoke", "improvise", "delve", "affinity") else None
    if not rules or any(isinstance(node, Pronoun | This | Chosen) for node in walk(rules)):
        return None
    return OnNextSpell(spell_out(kind), spell_out(words).capitalize() + ".")


# Doors
action("unlock* a locked door of <pick>", TurnKey)
action("lock* or unlock* a door of <pick>", lambda rooms: TurnKey(rooms, may_lock=True))

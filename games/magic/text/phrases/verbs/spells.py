"""Instructions about spells that are yet to be cast or to resolve, and cards that wait in exile to be cast."""

from typing import Any

from msgspec.structs import replace

from ......model.abilities import Mode, Script
from ......model.amounts import ZERO, Amount, BoundNumber, ChosenX, Number, Stat
from ......model.conditions import Compare, Condition, Where
from ......model.effects import Effect
from ......model.expressions import rewrite, walk
from ......model.filters import Belonging, Bound, Candidate, Filter, Tagged, This, You, all_of, any_of
from .....common.parser import Tokens
from ....effects.modifiers import Amendment, EntersWith, Modifier
from ....effects.moving import Exile, Put
from ....effects.permanents import ImposeRule
from ....effects.procedures import Instructions, WhenSpent, WillEnter, diverting
from ....effects.recurring import TimesActivated
from ....effects.stack import OnNextSpell
from ....effects.turns import LayAway
from ....effects.verbs import ZoneChange
from ....events.triggers.delayed import Delayed, Reflexive, TemporaryReplacement
from ....language.abilities import Ability, Keyword
from ....language.mana import ManaCost
from ....language.nouns import CARDS, SPELLS, Description, Placeholder, Pronoun, Targeted
from ....language.tags import STATE_COMMANDER, SUPERTYPE_SNOW, ZONE_COMMAND
from ....plays.during_resolution import CastNow
from ....state.abilities.cast_conditions import CastWith
from ....state.abilities.play_statics import AlternativeCost, Permission, PlayStatic
from ....state.abilities.replacements import AsEnters, ZoneChangeReplacement
from ....state.abilities.trigger_conditions import SUBJECT, OnEvent, earlier_own
from ....state.objects.receipts import ManaFrom
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as
from ..nouns.qualities import Comparison
from ..triggers.events import Involved
from .instructions import SUBJECT as SENTENCE_SUBJECT
from .instructions import acts, predicate, product
from .picks import Bounds
from .rules import with_one_for_x

Abilities = tuple[Ability, ...]
_SUBJECT = Bound(SUBJECT)
_SPELL_NOUNS = ("spell", "card", "creature", "artifact", "permanent", "land")
# Keywords that a spell can do without until it has been cast.
_AFTER_CASTING = frozenset({"cascade", "storm", "rebound", "haste", "lifelink", "deathtouch", "demonstrate", "riot"})


def of_the_spell(effect: Effect) -> Effect | None:
    """Return instructions in which "it" and "that spell" are the subject, unless something else is left open."""
    effect = effect.alone() if isinstance(effect, EntersWith) else effect
    effect = rewrite(effect, lambda n: _SUBJECT if isinstance(n, Pronoun) and n.noun in ("", *_SPELL_NOUNS) else n)
    return None if any(isinstance(node, Targeted | Modifier) for node in walk(effect)) else effect


@GRAMMAR.rule("verb_phrase", "(enters | enter) <entrance>")
def _will_enter(how: AsEnters) -> Effect | None:
    return WillEnter(SENTENCE_SUBJECT, how.counters, how.tapped) if how == AsEnters(how.tapped, how.counters) else None


# The next spell


@GRAMMAR.rule("effect", "the next <some_words> you cast this turn <some_words>")
def _next_spell(kind: Tokens, said: Tokens) -> OnNextSpell | None:
    description = read_as("description", kind)
    if description is None or description.place != SPELLS or any(isinstance(n, Placeholder) for n in walk(description)):
        return None
    spells = spell_out(kind)
    if said == ("can't", "be", "countered"):
        return OnNextSpell(spells, "~ can't be countered.")
    keywords = read_as("keywords", said[1:]) if said[0] == "has" else None
    if keywords and all(each.name in _AFTER_CASTING for each in keywords):
        return OnNextSpell(spells, gains=tuple([each.text for each in keywords]))
    if said[:3] == ("can", "be", "cast"):
        words = ("you", "may", "cast", "each", *kind, *said[3:])
    else:
        words = ("each", *kind, "you", "cast", *said)
    rules = None if {"x", "~", "it's", "each", "way"}.intersection(said) else read_as("static", with_one_for_x(words))
    if not rules or not all(isinstance(each, PlayStatic) for each in rules):
        return None
    return OnNextSpell(spells, spell_out(words).capitalize() + ".", x=ChosenX() if "{x}" in said else None)


@GRAMMAR.rule("effect", "the next <some_words> you cast this turn costs <mana> less to cast for each <for_each>")
def _next_spell_for_less(kind: Tokens, less: ManaCost, times: Amount) -> Effect | None:
    """The number is fixed as the effect resolves (608.2h)."""
    effect = _next_spell(kind, ("costs", "{x}", "less", "to", "cast"))
    is_generic = str(less) == f"{{{less.generic}}}"
    return replace(effect, x=product(Number(less.generic), times)) if effect and is_generic else None


# Mana that does something when it is spent

GRAMMAR.add("spent_on", "(a | an) <description>", lambda kind: kind.anywhere if kind.place == SPELLS else None)
GRAMMAR.table("spent_on", {"your commander": all_of(Tagged(STATE_COMMANDER), Belonging("owner", You()))})
_SPENT = "((that | this) mana is spent (on | to cast) | you spend this mana to cast) <spent_on>"
_UNCOUNTERABLE = ImposeRule("~ can't be countered.", "forever", _SUBJECT)


@GRAMMAR.rule("effect", f"{{if | when}} {_SPENT} , (<effect> | that spell can't be countered)")
def _when_spent(word: str, spells: Filter, effect: Effect | None) -> Effect | None:
    said = _UNCOUNTERABLE if effect is None else of_the_spell(effect)
    if said is None:
        return None
    return WhenSpent(spells, Instructions(said if word == "if" else Reflexive(Script(Mode(effect=said)))))


GRAMMAR.table(
    "something",
    {
        "your commander": all_of(
            Belonging("owner", You()), any_of(Tagged(STATE_COMMANDER), all_of(Tagged(ZONE_COMMAND), CARDS))
        )
    },
)
GRAMMAR.add("mana_maker", "(a | an) <description>", lambda kind: kind.anywhere)
GRAMMAR.table("mana_maker", {"~": This()})
GRAMMAR.terminal("snow_mana", {"{s}": Tagged(SUPERTYPE_SNOW)}.get)
GRAMMAR.add("mana_from", "mana from <mana_maker> | <snow_mana>", lambda maker, snow: maker or snow)
GRAMMAR.add("countable", "<mana_from> spent <to_cast_it>", lambda makers, spell: ManaFrom(spell, makers))
GRAMMAR.add("measure", "the amount of <mana_from> spent <to_cast_it>", lambda makers, spell: ManaFrom(spell, makers))
GRAMMAR.add(
    "condition", "<mana_from> was spent <to_cast_it>", lambda makers, spell: Compare(ManaFrom(spell, makers), ">", ZERO)
)
GRAMMAR.add(
    "meanwhile", "using mana produced by <mana_maker>", lambda makers: Compare(ManaFrom(_SUBJECT, makers), ">", ZERO)
)

# Where a spell goes as it resolves

GRAMMAR.add("put_away", "exile <object> [<with_counters>]", lambda spell, counters: Exile(spell, counters or ()))
GRAMMAR.add("put_away", "put <object> into your hand", lambda spell: Put(spell, "hand"))


@GRAMMAR.rule("bare", "<put_away> instead of [putting it] into {your | its owner 's | a} graveyard as it resolves")
def _as_it_resolves(move: ZoneChange, whose: str) -> Effect | None:
    spells = all_of(move.objects, Belonging("owner", You())) if whose == "your" else move.objects
    rule = diverting(ZoneChangeReplacement(spells, "stack", "graveyard", "", as_it_resolves=True), move)
    return None if rule is None else TemporaryReplacement((rule,))


@GRAMMAR.rule("effect", "the next time you cast <involved> [<moved_from>] this turn , <effect>")
def _next_time_cast(spell: Involved, origin: dict[str, Any] | None, effect: Effect) -> Effect | None:
    said = of_the_spell(effect)
    event = OnEvent("cast", spell.filter, You(), nouns=spell.nouns, **origin or {})
    return said and Delayed(event, Script(Mode(effect=said)), False, "end_of_turn")


# What comes of using a permission


@GRAMMAR.rule("static", "<static> . if you (do | cast a spell this way) , <effect>", fallback=True)
def _if_so_played(abilities: Abilities, effect: Effect) -> Abilities | None:
    said, first = of_the_spell(effect), abilities[0]
    if isinstance(first, AlternativeCost) and not first.zones and len(abilities) == 1 and isinstance(said, WillEnter):
        return (first, AsEnters(said.tapped, said.counters, CastWith(1)))
    permissions = [each for each in abilities if isinstance(each, Permission) and each.zones]
    is_for_lands = any(each.plays.action == "land" for each in permissions)
    if said is None or len(permissions) != len(abilities) or (is_for_lands and isinstance(said, WillEnter)):
        return None
    return tuple([replace(each, then=Instructions(said)) for each in permissions])


@GRAMMAR.rule("condition", "the <mana> cost was paid")
def _that_cost_was_paid(_: ManaCost) -> Condition:
    return CastWith(1)


# Cards that wait in exile

GRAMMAR.table("keyword_ability", {"suspend": (Keyword("suspend"),)})
predicate("become* plotted", lambda: LayAway(SENTENCE_SUBJECT, "plot"))
predicate("become* foretold", lambda: LayAway(SENTENCE_SUBJECT, "foretell"))
GRAMMAR.add(
    "effect",
    "its foretell cost is its mana cost reduced by <mana>",
    lambda less: Amendment(
        "LayAway", (("less", less.generic),), f"its foretell cost is {less} less than its mana cost"
    ),
)

# Casting while an effect resolves


@GRAMMAR.rule("effect", "you may play <objects> [<for_nothing>]")
def _play_now(cards: Filter, free: bool | None) -> Effect | None:
    return CastNow(cards, bool(free), lands=True) if isinstance(cards, Pronoun | Targeted) else None


@GRAMMAR.rule("effect", "you may cast <object> from (your graveyard | exile) [<for_nothing>]")
def _cast_from_there(card: Filter, free: bool | None) -> Effect | None:
    return CastNow(card, bool(free)) if isinstance(card, Pronoun | This) else None


@acts("cast* <object> [if able] <for_nothing> [if able]")
def _must_cast(card: Filter, _: bool) -> Effect | None:
    return CastNow(card, True, by_actor=True, optional=False) if isinstance(card, Pronoun) else None


@GRAMMAR.rule("third", "may cast <how_many> <description> <castable_from> [<for_nothing>]")
def _another_casts_some(bounds: Bounds, what: Description, cards: Filter, free: bool | None) -> Effect | None:
    if what.couplings or what.place not in (SPELLS, CARDS) or not isinstance(bounds[1], Number):
        return None
    return CastNow(cards, bool(free), bounds[1].value, what.anywhere, by_actor=True)


GRAMMAR.add(
    "countable",
    "other <spell_fact> you've cast before it this turn",
    lambda fact: None if fact[5:] in tuple("WUBRG") else BoundNumber(earlier_own(fact)),
)
GRAMMAR.add(
    "statement",
    "it's the <ordinal> <spell_fact> you've cast this turn",
    lambda nth, fact: Compare(BoundNumber(earlier_own(fact)), "=", Number(nth - 1)),
)
GRAMMAR.add(
    "statement",
    "this ability has been activated <how_much> times this turn",
    lambda how: Compare(TimesActivated(), *how),
)


@GRAMMAR.rule("effect", "you may cast <object> <for_nothing> if (that | the) spell 's <statistic> is <comparison>")
def _cast_if_it_fits(card: Filter, free: bool, what: str, how: Comparison) -> Effect | None:
    fitting = Where(Compare(Stat(what, Candidate()), *how))
    return CastNow(card, free, spells=fitting) if isinstance(card, Pronoun) else None


GRAMMAR.add(
    "effect", "you may cast any number of <here> the copies", lambda at: CastNow(Pronoun(at, "copy", True), False)
)


@GRAMMAR.rule("effect", "cast any number of <description> <for_nothing>")
def _cast_any_number(cards: Description, free: bool) -> Effect | None:
    return CastNow(cards.filter, free, spells=cards.anywhere) if cards.zone in ("graveyard", "exile") else None


@GRAMMAR.rule("effect", "you may play lands and cast spells from among <objects> <for_nothing>")
def _play_any_now(cards: Filter, free: bool) -> Effect:
    return CastNow(cards, free, lands=True)

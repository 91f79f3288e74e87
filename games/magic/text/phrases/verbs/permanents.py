"""Instructions that tap, modify and attach permanents."""

from msgspec.structs import replace

from ......model.amounts import ZERO, Amount, Number, Stat
from ......model.conditions import Where
from ......model.effects import Conditional, Effect
from ......model.filters import ANYTHING, Bound, Candidate, Filter, Named, Opponents, Tagged, This, all_of, any_of
from ....effects.choosing import Call, ChooseWord
from ....effects.damage import ExchangeLife, SetLife
from ....effects.designations import Designate, LoseMana, Prepare
from ....effects.flow import ByPlayers, Either, May, Repeat
from ....effects.modifiers import Having, Still
from ....effects.permanents import (
    Attach,
    ExchangeControl,
    Flip,
    Goad,
    Modify,
    MoveAuras,
    RemoveFromCombat,
    Reselect,
    SwapControl,
    Tap,
    Transform,
    TurnFaceDown,
    TurnFaceUp,
    Untap,
)
from ....effects.procedures import Instructions
from ....effects.selections import Actor, Some
from ....effects.verbs import in_order
from ....language.abilities import Keyword
from ....language.nouns import BATTLEFIELD, PLAYERS, Description, Pronoun, Targeted
from ....language.tags import STATE_ATTACKING, SUBTYPE_EQUIPMENT
from ....language.vocabulary import COLORS, KEYWORDS
from ....state.abilities.copying import BecomeCopy
from ....state.abilities.modifications import (
    Boost,
    ChangeTypes,
    Control,
    Grant,
    Lose,
    Restrict,
    SetBase,
    Switch,
    retaining,
)
from ....state.abilities.replacements import AsEnters
from ....state.objects.queries import Fits, Linked
from ....state.schema.keys import PREPARED
from ....state.timeline.durations import WHILE
from ...grammar import GRAMMAR
from ..nouns.descriptions import tagged
from ..nouns.keywords import WALKS
from ..statics.modifications import Changes, Size, only_those_card_types
from .instructions import SUBJECT, action, acts, predicate, product

# Tapping

action("tap* <pick>", Tap)
action("untap* <pick>", Untap)
action("tap or untap <objects>", lambda objects: Either((Tap(objects), Untap(objects))))

# Modifications


def _modify(changes: Changes, until: str | None, times: Amount | None) -> Effect | None:
    if times is not None:
        if len(changes) > 1 or not isinstance(boost := changes[0], Boost):
            return None
        changes = (Boost(product(boost.power, times), product(boost.toughness, times)),)
    return Modify(SUBJECT, changes, until or "")


GRAMMAR.add(
    "effect",
    "(it has | (the | that) token has | (they [each] | (the | those) tokens | those creatures) have) <things_had>",
    lambda things: Having(things[0].texts) if len(things) == 1 and isinstance(things[0], Grant) else None,
)
GRAMMAR.add("effect", "(it's | they're | he's | she's | he 's) still [a | an] <type_words>", lambda _: Still())
GRAMMAR.add("verb_phrase", "<modification> [<duration> [for each <for_each>]]", _modify)
GRAMMAR.add(
    "verb_phrase",
    "(becomes | become) (a copy | copies) of <object> [<duration>]",
    # A condition might be about the original, and an effect can watch only its own object.
    lambda of, until: None if (until or "").startswith(WHILE) else Modify(SUBJECT, (BecomeCopy(of),), until or ""),
)


@GRAMMAR.rule("verb_phrase", "(becomes | become) (a copy | copies) of <object> [<duration>] , except <exception>")
def _copy_except(of: Filter, until: str | None, changes: Changes) -> Effect:
    return Modify(SUBJECT, (BecomeCopy(of, exceptions=changes),), until or "")


@GRAMMAR.rule("effect", "<here> {it's | they're} <new_self> [<duration>]")
def _it_is(place: int, word: str, changes: Changes, until: str | None) -> Effect:
    return Modify(Pronoun(place, "", word != "it's"), changes, until or "")


@GRAMMAR.rule("effect", "<here> it's <new_self> [,] and it loses all other {card types | abilities}")
def _it_is_only(place: int, changes: Changes, what: str) -> Effect | None:
    if what == "abilities" and any("aura" in getattr(each, "add", ()) for each in changes):
        return None  # it would need a host as it enters
    only = (Lose(), *changes) if what == "abilities" else only_those_card_types(changes)
    return None if only is None else Modify(Pronoun(place), only)


@GRAMMAR.rule("verb_phrase", "(gets | get) <boost> or <boost> <duration>")
def _either_boost(first: Changes, second: Changes, until: str) -> Effect:
    return Either((Modify(SUBJECT, first, until), Modify(SUBJECT, second, until)))


@GRAMMAR.rule("verb_phrase", "(gains | gain) <ability_options> [,] or <ability_text> <duration>")
def _either_ability(before: tuple[str, ...], last: str, until: str) -> Effect:
    return Either(tuple([Modify(SUBJECT, (Grant((text,)),), until) for text in (*before, last)]))


@acts("switch* <whose> power and toughness <duration>", "switch* the power and toughness of <objects> <duration>")
def _switch(objects: Filter, until: str) -> Effect:
    return Modify(objects, (Switch(),), until)


@acts("double* the {power | toughness | power and toughness} of <objects> [<duration>]")
def _double(what: str, objects: Filter, until: str | None) -> Effect:
    power, toughness = (Stat(word, Candidate()) if word in what else ZERO for word in ("power", "toughness"))
    return Modify(objects, (Boost(power, toughness),), until or "")


action(
    "double* <whose> {power | toughness | power and toughness} [<duration>]",
    lambda whose, what, until: _double(what, whose, until),
)


@acts("gain* control of <pick> [<duration>]")
def _gain_control(objects: Filter, until: str | None) -> Effect:
    return Modify(objects, (Control(Actor()),), until or "")


action("exchange* control of <objects> [<duration>]", lambda objects, until: ExchangeControl(objects, until or ""))


@acts("exchange* control of <targeted> and <targeted> that shares one of those types with it")
def _exchange_alike(first: Targeted, second: Targeted) -> Effect:
    types = [Tagged(f"type:{noun}") for noun in first.description.nouns]
    alike = any_of(*[all_of(kind, Where(Fits(first, kind))) for kind in types])
    return ExchangeControl(any_of(first, replace(second, description=second.description.narrowed(alike))))


# Combat


def _goad(objects: Filter) -> Effect:
    return Goad(objects, (Restrict("is goaded"),), "your_next_turn")


action("goad* <objects>", _goad)
action("remove* <objects> from combat", RemoveFromCombat)
action("tap* and goad* <objects>", lambda objects: in_order(Tap(objects), _goad(objects)))
action("untap* and goad* <objects>", lambda objects: in_order(Untap(objects), _goad(objects)))
action("(transform* | convert*) <objects>", Transform)
action(
    "turn* <objects> face up", lambda objects: TurnFaceUp(objects) if isinstance(objects, Targeted | Pronoun) else None
)
action("lose* all unspent mana", LoseMana)
predicate("become* blocked", lambda: Designate(all_of(SUBJECT, Tagged(STATE_ATTACKING)), "blocked"))
action(
    "unattach* all equipment from <objects>",
    lambda hosts: Attach(all_of(BATTLEFIELD, Tagged(SUBTYPE_EQUIPMENT), Linked("attached_to", hosts))),
)
action("turn* <objects> face down", TurnFaceDown)


@acts("attach* <objects> to another <core> [{with the same controller | it can enchant}]")
def _move_auras(auras: Filter, kind: Description, proviso: str | None) -> Effect | None:
    is_of_auras = proviso == "it can enchant" or getattr(getattr(auras, "description", None), "nouns", ()) == ("aura",)
    return MoveAuras(auras, kind.filter, proviso == "with the same controller") if is_of_auras else None


GRAMMAR.add("participle", "enchanting <object>", lambda host: Linked("attached_to", host), fallback=True)
action("attach* <pick> to <pick>", Attach)
action("unattach* <objects>", Attach)

action("flip* <object>", Flip)


@acts("change* <whose> base power and toughness to <whose> power and toughness [<duration>]")
def _as_large_as(objects: Filter, model: Filter, until: str | None) -> Effect:
    return Modify(objects, (SetBase(Stat("power", model), Stat("toughness", model)),), until or "")


@GRAMMAR.rule("one_change", "(loses | lose) <quoted_text>")
def _loses_enchant(text: str) -> Changes | None:
    return (Lose(("enchant",)),) if text.lower().startswith("enchant ") else None


GRAMMAR.add("quality", "put onto the battlefield with ~", lambda: Linked("brought_by", This()))


# Base power and toughness, as what is changed

_BASE = "base {power | toughness | power and toughness}"
GRAMMAR.add("new_base", "[equal to] <amount>", lambda size: (size, size))
GRAMMAR.add("new_base", "<printed_size>", lambda size: size)
GRAMMAR.add("new_base", "[equal to] <whose> power and toughness", lambda it: (Stat("power", it), Stat("toughness", it)))
GRAMMAR.add("new_base", "the power and toughness of <object>", lambda it: (Stat("power", it), Stat("toughness", it)))
GRAMMAR.add("based", f"<whose> {_BASE}", lambda objects, what: (objects, what))
GRAMMAR.add("based", f"the {_BASE} of <objects>", lambda what, objects: (objects, what))


@GRAMMAR.rule("effect", "<based> (becomes | become) <new_base> [<duration>]")
def _rebased(based: tuple[Filter, str], size: Size, until: str | None) -> Effect:
    objects, what = based
    base = SetBase(size[0] if "power" in what else None, size[1] if "toughness" in what else None)
    return Modify(objects, (base,), until or "")


for _words in ("change <based> to", "have <based> become"):
    GRAMMAR.add("bare", f"{_words} <new_base> [<duration>]", _rebased)

GRAMMAR.add(
    "verb_phrase",
    "(becomes | become) <new_self> or <new_self> <duration>",
    lambda first, second, until: Either((Modify(SUBJECT, first, until), Modify(SUBJECT, second, until))),
)


@GRAMMAR.rule("verb_phrase", "(loses | lose) [your choice of] <keyword> [, <keyword> ,] or <keyword> <duration>")
def _loses_either(first: Keyword, second: Keyword | None, last: Keyword, until: str) -> Effect | None:
    keywords = [each for each in (first, second, last) if each]
    options = [Modify(SUBJECT, (Lose((each.name,)),), until) for each in keywords]
    return None if any(each.quality for each in keywords) else Either(tuple(options))


predicate("become* saddled until end of turn", lambda: Designate(SUBJECT, "saddled"))
predicate("become* no longer suspected", lambda: Designate(SUBJECT, "suspected", False))
action("harness* ~", lambda: Designate(This(), "harnessed"))
action("(transform* | convert*) <chosen>", Transform)
action("turn* <chosen> face up", TurnFaceUp)
GRAMMAR.add("option", "have <players> exchange life totals", lambda players: May(ExchangeLife(players)))
GRAMMAR.add("option", "have your life total become <amount>", lambda total: May(SetLife(total)))


predicate("become* prepared", lambda: Prepare(SUBJECT))
GRAMMAR.table("entrance", {"prepared": AsEnters(procedure=Instructions(Prepare(This())))})
GRAMMAR.table("adjective", {"prepared": Linked(PREPARED, ANYTHING)})


@GRAMMAR.rule("verb_phrase", "<modification> until your next upkeep")
def _until_the_upkeep(changes: Changes) -> Effect | None:
    """Only a rule could tell that from the start of the turn, by what it does in the untap step."""
    return None if any(isinstance(each, Restrict) for each in changes) else Modify(SUBJECT, changes, "your_next_turn")


GRAMMAR.add("effect", "<here> (he's | she's) <new_self>", lambda at, changes: Modify(Pronoun(at), changes))
GRAMMAR.add(
    "effect", "<here> it's <new_self> and has no abilities", lambda at, changes: Modify(Pronoun(at), (*changes, Lose()))
)
GRAMMAR.add(
    "effect", "<here> it's goaded <duration>", lambda at, until: Modify(Pronoun(at), (Restrict("is goaded"),), until)
)
GRAMMAR.add("new_self", "<new_self> in addition to (his | her) other types", retaining)
GRAMMAR.add(
    "new_self",
    "<new_self> that's no longer (a | an) <type_word>",
    lambda changes, word: (*changes, ChangeTypes(remove=(word,))),
)
GRAMMAR.table("one_change", {"(loses | lose) all landwalk abilities": (Lose(WALKS),)})
GRAMMAR.add(
    "verb_phrase",
    "(gains | gain) <ability_options> , or <ability_text>",
    lambda before, last: _either_ability(before, last, ""),
)
GRAMMAR.add(
    "verb_phrase",
    "(has | have) <base_size> or <base_size>",
    lambda *sizes: Either(tuple([Modify(SUBJECT, (size,)) for size in sizes])),
)
GRAMMAR.add(
    "one_change",
    "(loses | lose) <keyword_name_list>",
    lambda names: (Lose(names),) if names[2:] else None,
    fallback=True,
)
GRAMMAR.table("bare_keyword", {name: name for name in (*KEYWORDS, "protection")})
GRAMMAR.add("keyword_name_list", "<bare_keyword>", lambda name: (name,))
GRAMMAR.add("keyword_name_list", "<keyword_name_list> , [and] <bare_keyword>", lambda before, name: (*before, name))


@GRAMMAR.rule(
    "verb_phrase", "(gains | gain) protection from (each of <whose> colors | the colors of <object>) <duration>"
)
def _protected_from_its_colors(whose: Filter | None, model: Filter, until: str) -> Effect:
    gains = {letter: Modify(SUBJECT, (Grant((f"protection from {name}",)),), until) for name, letter in COLORS.items()}
    return in_order(*[Conditional(Fits(whose or model, tagged("color", it)), gain) for it, gain in gains.items()])


@acts("triple* <whose> power and toughness <duration>")
def _triple(objects: Filter, until: str) -> Effect:
    power, toughness = (product(Number(2), Stat(word, Candidate())) for word in ("power", "toughness"))
    return Modify(objects, (Boost(power, toughness),), until)


action("double* <whose> {power} <times>", lambda whose, what, times: Repeat(_double(what, whose, None), times))
GRAMMAR.add("boost", "twice <size_change>", lambda size: (Boost(*[product(Number(2), amount) for amount in size]),))


@GRAMMAR.rule("option", "have <effect>", fallback=True)
def _may_have_block(effect: Effect) -> Effect | None:
    rules = effect.modifications if isinstance(effect, Modify) else ()
    return May(effect) if any(isinstance(each, Restrict) and each.referent for each in rules) else None


action("attach* <pick> to <player>", Attach)
action(
    "attach* <pick> to one of your opponents",
    lambda objects: Attach(objects, Some(all_of(PLAYERS, Opponents()), nouns=("player",))),
)


@GRAMMAR.rule("effect", "<targeted> gains protection from the color of its controller 's choice <duration>")
def _of_its_controllers_color(creature: Filter, until: str) -> Effect:
    choice = ByPlayers(Named("controller", creature), ChooseWord("color"))
    return in_order(choice, Modify(creature, (Grant(("protection from the chosen color",)),), until))


GRAMMAR.add(
    "bare",
    "have <based> become <new_base> or <new_base> <duration>",
    lambda based, first, second, until: Either((_rebased(based, first, until), _rebased(based, second, until))),
)


action(
    "reselect* which {player | player or permanent} <object> is attacking",
    lambda what, objects: Reselect(objects, PLAYERS if what == "player" else ANYTHING),
)
GRAMMAR.table("manner", {"face up": (), "converted": (("transformed", True),)})


_TO_TAP = Bound("those to be tapped")


@acts("simultaneously untap* <objects> and tap* <objects>")
def _at_one_time(first: Filter, second: Filter) -> Effect:
    return in_order(Call(second, _TO_TAP.name), Untap(first), Tap(_TO_TAP))


@GRAMMAR.rule("effect", "you and <player> each gain control of all <core> the other controls <duration>")
def _swap_all(other: Filter, kind: Description, until: str) -> Effect | None:
    return SwapControl(other, kind.filter, until) if kind.zone == "battlefield" else None


GRAMMAR.add(
    "effect", "<here> they're no longer suspected", lambda at: Designate(Pronoun(at, "", True), "suspected", False)
)

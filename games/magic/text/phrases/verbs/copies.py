"""The exceptions of copy effects, and the ways of copying that take them (707.9)."""

from msgspec.structs import replace

from ......model.abilities import Mode, Script
from ......model.amounts import Stat
from ......model.effects import NOTHING, Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Bound, Filter, This, You
from ....effects.flow import Either
from ....effects.moving import Counters
from ....effects.permanents import Modify
from ....effects.procedures import Instructions
from ....effects.stack import Copy, CopyForEach
from ....events.triggers.delayed import Reflexive
from ....language.abilities import Ability, Keyword, Triggered
from ....language.nouns import Description, Targeted
from ....state.abilities.cast_conditions import was_paid
from ....state.abilities.copying import (
    THIS_ABILITY,
    BecomeCopy,
    Costless,
    EntersWithCounters,
    Rename,
    StartingLoyalty,
    is_copiable,
)
from ....state.abilities.modifications import ChangeTypes, Grant, Modification, SetBase, retaining
from ....state.abilities.replacements import AsEnters, AsTurnedUp, EntersAsCopy
from ....state.abilities.trigger_conditions import SUBJECT, OnEvent
from ...grammar import GRAMMAR
from ..statics.modifications import only_those_card_types
from .instructions import about, acts, halved

Changes = tuple[Modification, ...]
_IT = "(it | they | he | she | the token | the tokens | the copy | those creatures)"
_IT_IS = "(it's | they're | he's | she's)"
_ITS = "(its | his | her | their)"

GRAMMAR.add("exception", f"[that] {_IT} <modification>", lambda changes: changes)
GRAMMAR.add("exception", f"{_IT_IS} <new_self>", lambda changes: changes)
GRAMMAR.add("exception", f"({_IT_IS} | {_IT} (is | are)) [a | an] <printed_size>", lambda size: (SetBase(*size),))
GRAMMAR.table(
    "exception",
    {
        f"({_IT_IS} not | {_IT} (isn't | aren't)) legendary [if (the | that) <noun> is legendary]": (
            ChangeTypes(remove=("legendary",)),
        ),
        f"{_ITS} name is ~": (Rename(),),
        f"{_IT} (has | have) no mana cost": (Costless(),),
    },
)
GRAMMAR.table("copied_ability", {"this ability": (Grant((THIS_ABILITY,)),)})
GRAMMAR.add("copied_ability", "<things_had>", lambda things: things)
GRAMMAR.add("copied_ability", "<copied_ability> [,] and this ability", lambda first: (*first, Grant((THIS_ABILITY,))))
GRAMMAR.add("copied_ability", "this ability and <things_had>", lambda things: (Grant((THIS_ABILITY,)), *things))
GRAMMAR.add("exception", f"{_IT} (has | have) <copied_ability>", lambda things: things)
GRAMMAR.add("exception", "<exception> [,] and (has | have) <copied_ability>", lambda first, things: first + things)
GRAMMAR.add("exception", "<exception> and has starting loyalty <number>", lambda first, n: (*first, StartingLoyalty(n)))
GRAMMAR.add("exception", f"{_ITS} starting loyalty is <number>", lambda number: (StartingLoyalty(number),))
GRAMMAR.add("exception", "<exception> (and | , | , and) <exception>", lambda first, second: first + second)
GRAMMAR.add("exception", "<exception> [,] and [it] loses all other card types", only_those_card_types)


@GRAMMAR.rule("exception", f"{_ITS} power and toughness are equal to <whose> power and toughness")
def _as_large_as(model: Filter) -> Changes:
    return (SetBase(Stat("power", model), Stat("toughness", model)),)


@GRAMMAR.rule("exception", f"{_IT} enters with <entry_counters> [if it's <kind>]")
def _with_counters(counters: Counters, kind: Filter | None) -> Changes:
    return (EntersWithCounters(counters, kind or ANYTHING),)


@acts("copy* <objects> , except <exception>")
def _copy_except(originals: Filter, changes: Changes) -> Effect | None:
    return Copy(originals, exceptions=changes) if all(map(is_copiable, changes)) else None


_ORIGINAL = "((the | that) (spell | ability | spell or ability) | it)"


@acts(f"copy* <object> for each [other] <anyone> [that] {_ORIGINAL} could target")
def _copy_for_each(original: Filter, others: Description) -> Effect:
    return CopyForEach(original, replace(others, other=None).filter)


# That much is part of copying a spell for each thing that it could target.
GRAMMAR.add("effect", "each copy targets a different one of those <core>", lambda _: NOTHING)


@GRAMMAR.rule("static", "<static> . when you do , <effect>")
def _when_it_copies(abilities: tuple[Ability, ...], effect: Effect) -> tuple[Ability, ...] | None:
    how = abilities[0]
    if len(abilities) > 1 or not isinstance(how, EntersAsCopy) or any(isinstance(n, Targeted) for n in walk(effect)):
        return None
    later = Reflexive(Script(Mode(effect=about(effect, Bound(SUBJECT), ("card", "creature")))))
    return (replace(how, then=Instructions(later)),)


@GRAMMAR.rule("keyword_ability", "casualty x [. <exception>]")
def _casualty_x(changes: Changes | None) -> tuple[Ability, ...]:
    script = Script(Mode(effect=Copy(This(), new_targets=True, exceptions=changes or ())))
    copying = Triggered(OnEvent("cast", This(), You()), script, was_paid("casualty"), zones=("stack",))
    return (Keyword("casualty x"), copying)


# "It becomes your choice of ..." sets copiable values (707.2).
GRAMMAR.add("shape", "<new_self>", lambda changes: changes)
GRAMMAR.add("shape", "<printed_size>", lambda size: (SetBase(*size),))
GRAMMAR.add("shapes", "<shape>", lambda shape: (shape,))
GRAMMAR.add("shapes", "<shapes> , <shape>", lambda before, shape: (*before, shape))


@GRAMMAR.rule("static", "as ~ enters [{or is turned face up}] , it becomes your choice of <shapes> [,] or <shape>")
def _shaped(turning: str | None, before: tuple[Changes, ...], last: Changes) -> tuple[Ability, ...]:
    shapes = [Modify(This(), (BecomeCopy(This(), exceptions=retaining(each)),)) for each in (*before, last)]
    choosing = Instructions(Either(tuple(shapes)))
    return (AsEnters(procedure=choosing), *[AsTurnedUp(choosing)] * bool(turning))


GRAMMAR.add(
    "exception",
    f"{_ITS} power is [equal to] <new_number> [,] and {_ITS} toughness is [equal to] <new_number>",
    lambda *size: (SetBase(*size),),
)
GRAMMAR.add("new_number", "<amount>", lambda amount: amount)
GRAMMAR.add("new_number", "half <measure>", lambda amount: halved(amount, None))
GRAMMAR.add("card_count", "cards equal to half <measure>", lambda amount: halved(amount, None), fallback=True)

"""Replacement effects that change how much damage, life, counters, tokens or cards there are, in further wordings."""

from msgspec.structs import replace

from ......model.amounts import ONE, Amount
from ......model.effects import Effect
from ......model.expressions import rewrite
from ......model.filters import Belonging, Filter, Named, Not, Opponents, This, You, all_of, any_of
from ....effects.tokens import CreateTokens
from ....language.nouns import Description, Other
from ....state.abilities.replacements import (
    AmountReplacement,
    DamageReplacement,
    Replacement,
    Scaling,
    TokenReplacement,
    ZoneChangeReplacement,
)
from ....state.objects.queries import Chosen
from ...grammar import GRAMMAR
from ..triggers.events import Involved, owned

Rules = tuple[Replacement, ...]


def _is_named_twice(first: Involved, again: Filter) -> bool:
    return first.filter == again and again in (This(), Named("attached_to", This()))


@GRAMMAR.rule(
    "standing_rule",
    "if <involved> would deal <damage_kind> to <involved> , it deals <new_damage> to <object> instead",
)
def _to_the_same(
    source: Involved, rule: DamageReplacement, whom: Involved, scaling: Scaling, again: Filter
) -> Rules | None:
    # On an Equipment, "another creature" is other than the one that it is attached to.
    sources = rewrite(source.filter, lambda node: Not(again) if isinstance(node, Other) else node)
    scaled = replace(rule, sources=sources, recipients=again, scaling=scaling, prevents=False)
    return (scaled,) if _is_named_twice(whom, again) else None


GRAMMAR.add(
    "damage_outcome",
    "prevent <number> damage that (spell | source) would deal <same_recipient>",
    lambda less, _: {"scaling": Scaling(minus=less)},
)
GRAMMAR.add(
    "standing_rule",
    "if <involved> would deal <damage_kind> to <involved> while <condition> , <damage_outcome>",
    lambda source, rule, whom, condition, how: (
        replace(rule, sources=source.filter, recipients=whom.filter, condition=condition, **how),
    ),
    fallback=True,
)


@GRAMMAR.rule("involved", "<one_involved> or (a | an) <core> they control")
def _or_theirs(who: Involved, kind: Description) -> Involved | None:
    if who.filter == Chosen("player"):
        theirs: Filter = who.filter
    elif who == Involved(Opponents(), ("player",)):
        theirs = Opponents()
    else:
        return None
    return Involved(any_of(who.filter, all_of(kind.filter, Belonging("controller", theirs))), ("player", *kind.nouns))


GRAMMAR.add(
    "standing_rule",
    "if <agent> would lose life [<meanwhile>] , (you | they) lose <new_amount> life instead",
    lambda who, when, scaling: (AmountReplacement("lose_life", who, scaling, condition=when),),
)
GRAMMAR.add(
    "standing_rule",
    "if you would draw one or more cards , you draw that many cards plus <number> instead",
    lambda more: (AmountReplacement("draw_in_all", You(), Scaling(plus=more)),),
)
GRAMMAR.add(
    "standing_rule",
    "if you would get one or more counters , you get <new_amount> of each of those kinds of counters instead",
    lambda scaling: (AmountReplacement("counters", You(), scaling),),
)


@GRAMMAR.rule(
    "standing_rule",
    "if one or more <counter_kind> counters would be put on <involved> ,"
    " that many <counter_kind> counters minus <number> are put on it instead",
)
def _fewer_counters(kind: str, whom: Involved, again: str, less: Amount) -> Rules | None:
    return (AmountReplacement("counters", whom.filter, Scaling(minus=less), kind),) if kind == again else None


GRAMMAR.add(
    "standing_rule",
    "<would_create> , <new_amount> of those tokens are created instead",
    lambda would, scaling: (AmountReplacement("tokens", would[0], scaling, kind=would[1].anywhere),),
    fallback=True,
)


@GRAMMAR.rule("standing_rule", "if <agent> would create (a | an) <description> , create <token_lots> instead")
def _another_token(who: Filter, kind: Description, lot: Effect) -> Rules | None:
    is_one = isinstance(lot, CreateTokens) and lot == CreateTokens(lot.design)
    return (TokenReplacement(who, kind.anywhere, (lot,), False, True),) if is_one else None


@GRAMMAR.rule(
    "standing_rule", "if <moved> would die or <moved> would be put into <graveyard> , exile that card instead"
)
def _from_either_place(dying: Filter, others: Filter, owner: tuple[Filter | None]) -> Rules:
    return (
        ZoneChangeReplacement(dying, "battlefield", "graveyard", "exile"),
        ZoneChangeReplacement(owned(others, owner), "", "graveyard", "exile"),
    )


GRAMMAR.table("graveyard", {"enchanted player 's graveyard": (Named("attached_to", This()),)})
GRAMMAR.table(
    "elsewhere",
    {"that card is revealed and put on the bottom of that player 's library": {"instead": "library", "bottom": True}},
)


GRAMMAR.table(
    "standing_rule",
    {
        "if you would roll one or more dice , instead roll that many dice plus one and ignore the lowest roll": (
            AmountReplacement("dice", You(), Scaling(plus=ONE)),
        ),
        "if you would flip a coin , instead flip two coins and ignore one": (
            AmountReplacement("coins", You(), Scaling(2)),
        ),
    },
)

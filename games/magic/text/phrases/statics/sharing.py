"""Abilities that an object has by way of other objects, or of its own numbers."""

from msgspec.structs import replace

from ......model.conditions import Exists
from ......model.expressions import rewrite
from ......model.filters import Filter, Named, Tagged, This, You, all_of
from ....events.linked_exile import ExiledWithThis
from ....language.abilities import Ability
from ....language.nouns import Pronoun
from ....language.tags import ZONE_EXILE
from ....language.vocabulary import BASIC_LAND_TYPES
from ....state.abilities.modifications import GIVER, Continuous, Grant
from ....state.abilities.special_modifications import GrantAtOwnCost, Share
from ....state.facts.of_objects import Giver
from ....state.objects.queries import Fits, Topmost
from ...grammar import GRAMMAR
from ..nouns.descriptions import zone_of
from ..verbs.instructions import said_of

Abilities = tuple[Ability, ...]
GRAMMAR.table(
    "shared_kinds",
    {"(all | the) loyalty": ("loyalty",), "all activated and triggered": ("activated", "triggered")},
)
GRAMMAR.add(
    "one_change", "(has | have) <shared_kinds> abilities of <objects>", lambda kinds, of: (Share(of, kinds=kinds),)
)
GRAMMAR.add(
    "one_change",
    "(has | have) all activated abilities of <objects> except mana abilities",
    lambda donors: (Share(donors, kinds=("non-mana",)),),
)
GRAMMAR.add("keyword_kind", "<keyword>", lambda keyword: None if keyword.quality or keyword.number else keyword.name)
GRAMMAR.table("keyword_kind", {"protection": "protection"})
GRAMMAR.add("keyword_kinds", "<keyword_kind>", lambda name: (name,))
GRAMMAR.add("keyword_kinds", "<keyword_kinds> (, | and | , and) <keyword_kind>", lambda names, name: (*names, name))
GRAMMAR.add("donors", "(a | an) <description> has <keyword_kind>", lambda kind, name: (kind.filter, name))
GRAMMAR.add(
    "donors",
    "(a | an) <core> with <keyword_kind> is in <place>",
    lambda kind, name, place: (all_of(place[1], kind.anywhere), name),
)


def _shared(donors: tuple[Filter, str], holder: Filter, name: str, more: tuple[str, ...]) -> Abilities | None:
    """Each kind of protection, landwalk and hexproof that the others have is shared as it is."""
    is_one = holder in (This(), Named("attached_to", This()))
    return (Continuous(holder, (Share(donors[0], kinds=(name, *more)),)),) if is_one and donors[1] == name else None


_LIKEWISE = ". the same is true for <keyword_kinds>"
GRAMMAR.add("static", f"as long as <donors> , <object> has <keyword_kind> {_LIKEWISE}", _shared, fallback=True)
GRAMMAR.add(
    "static",
    f"<object> has <keyword_kind> as long as <donors> {_LIKEWISE}",
    lambda holder, name, donors, more: _shared(donors, holder, name, more),
    fallback=True,
)


@GRAMMAR.rule("static", "as long as the top card of your library is <kind> , <continuous>")
def _by_the_top_card(kind: Filter, ability: Continuous) -> Abilities:
    top = Topmost(zone_of(You(), "library")[1])
    meant = rewrite(ability, lambda node: top if isinstance(node, Pronoun) and node.noun == "card" else node)
    return (replace(meant, condition=Fits(top, kind)),)


_PRICED = "{encore | scavenge | unearth | embalm}"


@GRAMMAR.rule("static", f"<objects> has {_PRICED} . (its | the) {_PRICED} cost is equal to its mana cost")
def _for_its_cost(cards: Filter, keyword: str, again: str) -> Abilities | None:
    return (Continuous(cards, (GrantAtOwnCost(keyword),)),) if keyword == again else None


GRAMMAR.add(
    "static",
    f"<objects> has {_PRICED} <x_symbol> , where x is its mana value",
    lambda cards, keyword, _: (Continuous(cards, (GrantAtOwnCost(keyword, generic=True),)),),
)


@GRAMMAR.rule("static", "for each basic land type among <object> , ~ has landwalk of that type")
def _walks_by_lands(lands: Filter) -> Abilities:
    return tuple(
        Continuous(This(), (Grant((f"{kind}walk",)),), condition=Exists(all_of(lands, Tagged(f"subtype:{kind}"))))
        for kind in BASIC_LAND_TYPES
    )


# The materials of craft stay linked to what they made (702.167c)
GRAMMAR.add(
    "described",
    "exiled <core> used to craft (it | ~)",
    lambda cards: replace(cards.narrowed(ExiledWithThis()), zone="exile", place=Tagged(ZONE_EXILE)),
)
GRAMMAR.add("object", "the exiled cards used to craft (it | ~)", lambda: all_of(Tagged(ZONE_EXILE), ExiledWithThis()))


# A granted ability may name what grants it
GRAMMAR.add("giver", f"{GIVER} <one_word>", lambda id: Giver(id[0]))
GRAMMAR.add("object", "<giver>", lambda giver: giver)
GRAMMAR.add("recipients", "<giver>", lambda giver: giver)
GRAMMAR.add(
    "effect", "<giver> as it last was <verb_phrase>", lambda giver, said: said_of(replace(giver, left=True), said)
)

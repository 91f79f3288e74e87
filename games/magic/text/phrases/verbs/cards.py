"""Instructions that move cards, and those that draw, look at, search for and choose them."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Number, Stat
from ......model.conditions import Compare, Where
from ......model.effects import NOTHING, Effect
from ......model.filters import ANYTHING, Bound, Candidate, Filter, Not, Opponents, Tagged, This, You, all_of, any_of
from ....effects.cards import Clash, Draw, DrawRevealed, Look, Mill, Reveal, Scry, Search, Shuffle
from ....effects.choosing import (
    PILE,
    WORD_CHOICES,
    Choose,
    ChooseName,
    ChoosePile,
    ChoosePlayer,
    ChooseWord,
    Separate,
    SetAside,
)
from ....effects.flow import Either
from ....effects.modifiers import Amendment, EntersWith, EntersWithIf
from ....effects.moving import Counters, Destroy, Discard, Exile, Put, PutInLibrary, PutOntoBattlefield, Sacrifice
from ....effects.selections import POOL, REST, Actor, Several, Some, Top, Whole
from ....effects.verbs import ZoneChange, in_order
from ....events.foresight import AsItEnters
from ....language.nouns import CARDS, PLAYERS, Description, Each, Pronoun, Targeted, or_their_planeswalker
from ....language.tags import ZONE_GRAVEYARD
from ....state.objects.queries import DefendingPlayer, Sharing
from ...grammar import GRAMMAR
from ..nouns.descriptions import zone_of
from .instructions import SUBJECT, action, acts, halved
from .picks import Bounds, some

_OWNERS = "((its | their | his | her) owner 's | their owners ' | your | their | his or her | that player 's)"

action("destroy* <pick>", Destroy)
action("sacrifice* <pick>", Sacrifice)
action(
    "destroy* all <description> or all <description>",
    lambda *kinds: Either(tuple([Destroy(kind.filter) for kind in kinds])),
)
action("discard* <cards_named>", Discard)
action("discard* [a number of] cards equal to <amount>", lambda count: Discard(Some(CARDS, count, count)))
action("discard* <many> cards", lambda count: Discard(Some(CARDS, count, count)))
GRAMMAR.add(
    "effect",
    "(it | they | (that | the) creature | those creatures | [a] <noun> destroyed this way) can't be regenerated",
    lambda _: Amendment("Destroy", (("regenerable", False),), "it can't be regenerated"),
)

GRAMMAR.add(
    "counter_lot", "<many> [additional] <counter_kind> (counter | counters)", lambda count, kind: ((kind, count),)
)
GRAMMAR.add("counter_lot", "an additional <number> <counter_kind> counters", lambda count, kind: ((kind, count),))
GRAMMAR.add("counter_lots", "<counter_lot>", lambda lot: lot)
GRAMMAR.add("counter_lots", "<counter_lots> (, | and | , and) <counter_lot>", lambda before, lot: before + lot)
GRAMMAR.add("with_counters", "with <counter_lots> on (it | them | each of them | him | her)", lambda counters: counters)


action("exile* <pick> until ~ leaves the battlefield", lambda objects: Exile(objects, until_source_leaves=True))


@acts("exile* <pick> [{face down}] [<with_counters>]")
def _exile(objects: Filter, face_down: str | None, counters: Counters | None) -> Effect:
    return Exile(objects, counters or (), bool(face_down))


# Where things go. Each is an effect on SUBJECT.

GRAMMAR.add(
    "destination",
    f"(to | into) {_OWNERS} {{hand | hands | graveyard | graveyards}}",
    lambda zone: Put(SUBJECT, zone.removesuffix("s")),
)
GRAMMAR.table("destination", {"into exile": Exile(SUBJECT)})
GRAMMAR.table(
    "library_place",
    {
        f"[back] on top [of ({_OWNERS} (library | libraries) | (that | the) library)] | back": "top",
        f"to the top of {_OWNERS} library": "top",
        f"on the bottom [of ({_OWNERS} (library | libraries) | that library)]": "bottom",
        f"on (their | your) choice of the top or bottom of {_OWNERS} library": "either",
        f"both on top of {_OWNERS} library or both on the bottom of {_OWNERS} library": "either",
        f"[both] on the top or bottom of {_OWNERS} library": "either",
    },
)


@GRAMMAR.rule("destination", "<library_place> [in {any | a random} order]")
def _in_library(place: str, order: str | None) -> ZoneChange:
    return PutInLibrary(SUBJECT, place, order == "a random", any_order=order == "any")


GRAMMAR.table(
    "depth", {word: rank for rank, word in enumerate(("second", "third", "fourth", "fifth", "sixth", "seventh"), 2)}
)
GRAMMAR.add(
    "destination",
    f"[into {_OWNERS} library] <depth> from the top",
    lambda rank: PutInLibrary(SUBJECT, depth=Number(rank)),
)

GRAMMAR.add(
    "destination",
    f"into {_OWNERS} library just beneath the top <many> cards of that library",
    lambda count: PutInLibrary(SUBJECT, depth=Arithmetic("sum", (count, ONE))),
)

GRAMMAR.table(
    "manner",
    {
        "tapped": (("tapped", True),),
        "attacking": (("attacking", True),),
        "transformed": (("transformed", True),),
        "face down": (("face_down", True),),
        "under your control": (("controller", You()),),
        "under their control": (("controller", Actor()),),
        "under ((its | their | his | her) owner 's | their owners ') control": (("owners", True),),
    },
)
GRAMMAR.add("manner", "under <possessor> control", lambda player: (("controller", player),))
GRAMMAR.add("manner", "<with_counters>", lambda counters: (("counters", counters),))
GRAMMAR.add("manner", "attached to <recipients>", lambda host: (("attached_to", host),))
GRAMMAR.add("manner", "attached to <chosen>", lambda host: (("attached_to", host),))
GRAMMAR.table("arrival", {"(onto | to) the battlefield": PutOntoBattlefield(SUBJECT)})
GRAMMAR.add("arrival", "<arrival> [and] <manner>", lambda arrival, manner: replace(arrival, **dict(manner)))
GRAMMAR.add("destination", "<arrival>", lambda arrival: arrival)

_NEWCOMER = "(it | they | that {creature} | each of them | the token | the tokens) (enters | enter)"


@GRAMMAR.rule("effect", f"<here> {_NEWCOMER} (<with_counters> | {{tapped | tapped and attacking}})")
def _enters_with(place: int, noun: str | None, counters: Counters | None, how: str | None) -> Effect:
    return EntersWith(counters or (), bool(how), how == "tapped and attacking", subject=Pronoun(place, noun or ""))


@GRAMMAR.rule("placement", "<targeted> and all other cards with the same name as that card from <place> <destination>")
def _with_its_namesakes(card: Targeted, place: tuple[str, Filter], move: ZoneChange) -> Effect | None:
    placed = replace(card, description=replace(card.description, zone=place[0], place=place[1], bare=False))
    cards = any_of(placed, all_of(place[1], CARDS, Sharing("names", placed)))
    return replace(move, objects=cards) if card.description.place == CARDS else None


@GRAMMAR.rule("placement", "<pick> <destination>")
def _placement(objects: Filter, destination: ZoneChange) -> Effect:
    return replace(destination, objects=objects)


GRAMMAR.add(
    "placement",
    "<count> <destination>",
    lambda count, where: _placement(Some(REST, Number(count), Number(count)), where),
)
GRAMMAR.add("placement", "<destination> <pick>", lambda where, objects: _placement(objects, where))
GRAMMAR.add(
    "placement", "<pick> <destination> or <destination>", lambda objects, *places: _either_place(objects, places)
)
GRAMMAR.add(
    "placement",
    "<pick> into your hand or graveyard",
    lambda objects: _either_place(objects, (Put(SUBJECT, "hand"), Put(SUBJECT, "graveyard"))),
)


@GRAMMAR.rule("placement", "from <place> <destination> <targeted>")
def _placed_first(place: tuple[str, Filter], destination: ZoneChange, cards: Targeted) -> Effect | None:
    described = replace(cards.description, zone=place[0], place=place[1], bare=False)
    return _placement(replace(cards, description=described), destination) if cards.description.place == CARDS else None


@GRAMMAR.rule("placement", "<how_many> <description> <arrival> <two_zones> [<with_counters>]")
def _placed_from_either(
    bounds: Bounds, kind: Description, arrival: PutOntoBattlefield, zones: Filter, counters: Counters | None
) -> Effect | None:
    cards = some(kind, bounds, all_of(zones, kind.anywhere))
    return replace(arrival, objects=cards, counters=counters or arrival.counters) if kind.place == CARDS else None


GRAMMAR.add("placements", "<placement>", lambda placement: placement)
GRAMMAR.add("placements", "<placements> (, | and | , and) <placement>", in_order)
action("(put* | return*) <placements>", lambda placements: placements)


def _either_place(objects: Filter, places: tuple[ZoneChange, ...]) -> Effect | None:
    return (
        None if isinstance(objects, Some | Several) else Either(tuple([_placement(objects, place) for place in places]))
    )


def _from(objects: Filter, place: tuple[str, Filter]) -> Filter | None:
    return None if isinstance(objects, Targeted | Some | Several | Whole) else all_of(objects, place[1])


GRAMMAR.add("pick", "<object> from <place>", _from)

action(f"shuffle* <pick> into {_OWNERS} (library | libraries)", lambda objects: PutInLibrary(objects, "shuffled"))
action(
    "put* <pick> on top of their owners ' libraries , then those players shuffle [their libraries]",
    lambda objects: PutInLibrary(objects, "shuffled"),
)
action("shuffle*", Shuffle)
action("shuffle* <own> (library | libraries)", Shuffle)


@GRAMMAR.rule("bares", "shuffle your library , then {reveal | exile} the top (card | <many> cards)")
def _shuffled_top(verb: str, count: Amount | None) -> Effect:
    cards = Top(You(), count or ONE)
    return in_order(Shuffle(You()), Reveal(cards) if verb == "reveal" else Exile(cards))


GRAMMAR.add(
    "effect",
    "if (you search your | they search their) library this way , [they] shuffle",
    lambda: Shuffle(Bound("searched")),
)

# Drawing, milling, looking

GRAMMAR.add("card_count", "<many> [additional | more] (card | cards)", lambda count: count)
GRAMMAR.table("card_count", {"another card": ONE})
GRAMMAR.add("card_count", "([a number of] cards equal to | as many cards as) <amount>", lambda count: count)
GRAMMAR.add("card_count", "<many> cards plus <count>", lambda count, more: Arithmetic("sum", (count, Number(more))))
GRAMMAR.add(
    "card_count",
    "half <own> library [, rounded {up | down}]",
    lambda who, way: halved(Count(zone_of(who, "library")[1]), way),
)
GRAMMAR.add("card_count", "half <many> cards , rounded {up | down}", halved)
action("draw* <card_count>", Draw)
action("draw* <card_count> and reveal* (it | them)", DrawRevealed)
action("draw* up to <card_count>", lambda count: Draw(count, up_to=True))
action("mill* <card_count>", Mill)
action("scry* <many>", Scry)
action("surveil* <many>", lambda count: Scry(count, surveil=True))
action("look* at <pick>", Look)
action("reveal* <pick>", Reveal)
action("reveal* <chosen> or <top_cards>", lambda *cards: Either(tuple(map(Reveal, cards))))
action("clash* with an opponent", Clash)

# Searching


@GRAMMAR.rule("sought", "<how_many> <description>")
def sought(bounds: Bounds, kind: Description) -> Some | None:
    """A player who searches a hidden zone for cards of some kind may fail to find them (701.23b)."""
    if kind.zone not in ("", "battlefield") or (kind.zone == "battlefield") != (kind.place != CARDS):
        return None
    return some(kind, bounds if kind.anywhere == ANYTHING else (ZERO, bounds[1]), kind.anywhere)


def _either_one(first: Description, second: Description) -> Some | None:
    either = replace(first, qualities=any_of(first.anywhere, second.anywhere))
    return sought((ONE, ONE), either) if first.place == second.place else None


@GRAMMAR.rule("sought", "all <description>")
def _all_sought(kind: Description) -> Filter | None:
    """Cards in a graveyard are in plain view, so they must be found."""
    hidden = sought((ZERO, None), kind)
    return hidden and Several((all_of(Tagged(ZONE_GRAVEYARD), kind.anywhere), hidden))


GRAMMAR.add("sought", "(a | an) <description> [,] or (a | an) <description>", _either_one)
GRAMMAR.add("sought_list", "<sought>", lambda cards: (cards,))
GRAMMAR.add("sought_list", "<sought_list> (, | and | , and | and/or) <sought>", lambda before, cards: (*before, cards))
GRAMMAR.add("searched_zones", "library", lambda: (("library",), False))
for _words, _zones in {
    "library {and | and/or} graveyard": ("graveyard", "library"),
    "graveyard {and | and/or} library": ("graveyard", "library"),
    "graveyard , hand [,] {and | and/or} library": ("graveyard", "hand", "library"),
}.items():
    GRAMMAR.add("searched_zones", _words, lambda joint, zones=_zones: (zones, joint == "and/or"))


@acts("search* <own> <searched_zones> for <sought_list>")
def _search(players: Filter, where: tuple[tuple[str, ...], bool], cards: tuple[Filter, ...]) -> Effect:
    return Search(players, cards[0] if len(cards) == 1 else Several(cards), *where)


# Choosing

action("separate* (them | those cards) into two piles", Separate)
action("choose* (one of (those | the) piles | a pile)", ChoosePile)
GRAMMAR.add("placement", "one pile <destination>", lambda where: in_order(ChoosePile(), _placement(PILE, where)))

action(f"choose* a {{{' | '.join(WORD_CHOICES)}}}", ChooseWord)
action("choose* a creature type other than <subtype>", lambda barred: ChooseWord("creature type", but=barred))
action(
    "choose* (a | an) [non <card_type> [, non <card_type>]] [<card_type>] card name",
    lambda one, other, kind: ChooseName(tuple([it.title() for it in (one, other) if it]), (kind or "").title()),
)
action("choose* odd or even", lambda: ChooseWord("parity", ("odd", "even")))
GRAMMAR.add("type_options", "<card_type>", lambda type: (type,))
GRAMMAR.add("type_options", "<type_options> , <card_type>", lambda before, type: (*before, type))
action("choose* <type_options> [,] or <card_type>", lambda before, last: ChooseWord("card type", (*before, last)))
GRAMMAR.table("someone", {"an opponent | one of your opponents": Opponents(), "a player": PLAYERS})
action("choose* <someone> [{at random}]", lambda players, chance: ChoosePlayer(players, bool(chance)))
action("choose* and sacrifice* <pick>", Sacrifice)
GRAMMAR.add("one_of_each", "(a | an) <core>", lambda kind: (kind,))
GRAMMAR.add("one_of_each", "<one_of_each> (, | , and) (a | an) <core>", lambda before, kind: (*before, kind))


@acts("choose* from among the <description> <one_of_each>")
def _one_of_each(among: Description, kinds: tuple[Description, ...]) -> Effect | None:
    """One object may be chosen for several of the kinds."""
    choices = [Choose(Some(all_of(POOL, kind.anywhere), nouns=kind.nouns)) for kind in kinds]
    return in_order(SetAside(among.filter), *choices) if among.zone == "battlefield" else None


action("choose* <one_of_each> from among the <description>", lambda kinds, among: _one_of_each(among, kinds))
action("choose* <pick>", Choose)
action("choose* <targeted>", Choose)
GRAMMAR.add("effect", "choose one", lambda: Choose(Some(REST)))
GRAMMAR.add("third", "chooses one", lambda: Choose(Some(REST)))


@acts("choose* (a | an) <description> of each <family>", "choose* from the <description> a land of each <family>")
def _one_of_each_kind(among: Description, kinds: tuple[Filter, ...]) -> Effect | None:
    choices = [Choose(Some(all_of(POOL, kind), nouns=among.nouns)) for kind in kinds]
    return in_order(SetAside(among.filter), *choices) if among.zone == "battlefield" else None


GRAMMAR.add(
    "sought",
    "(a | an) <core> of each <family>",
    lambda cards, kinds: Several(tuple([Some(all_of(cards.anywhere, kind), ZERO, ONE, cards.nouns) for kind in kinds])),
)
action("separate* them into a face-down pile and a face-up pile", lambda: Separate(shows_one=True))
action("exile* <count> face down", lambda count: Exile(Some(REST, Number(count), Number(count)), face_down=True))
GRAMMAR.add("counter_lot", "another <counter_kind> counter", lambda kind: ((kind, ONE),))
GRAMMAR.add(
    "counter_lot", "a number of <counter_kind> counters equal to <amount>", lambda kind, count: ((kind, count),)
)
GRAMMAR.add(
    "card_count", "<many> cards minus <count>", lambda count, less: Arithmetic("difference", (count, Number(less)))
)
GRAMMAR.add("manner", "under the control of <player>", lambda player: (("controller", player),))
GRAMMAR.add("manner", "attacking <defender>", lambda whom: (("attacking", True), ("defender", whom)))
GRAMMAR.add("defender", "<here> that (player | opponent)", lambda at: Pronoun(at, "player"))
GRAMMAR.add("defender", "<player> or a planeswalker they control", or_their_planeswalker)
GRAMMAR.add(
    "effect",
    "<effect> and it can't be regenerated",
    Amendment("Destroy", (("regenerable", False),), "it can't be regenerated").amend,
)


@GRAMMAR.rule("counter_lot", "one fewer <counter_kind> counter")
def _one_fewer(kind: str) -> Counters:
    return ((kind, Arithmetic("difference", (Stat(f"counter:{kind}", This()), ONE))),)


@GRAMMAR.rule("effect", f"<here> {_NEWCOMER} tapped and attacking <defender>")
def _enters_attacking(place: int, _: str | None, whom: Filter) -> Effect:
    return EntersWith((), True, True, subject=Pronoun(place), defender=whom)


@GRAMMAR.rule(
    "effect", "if ((a | an) <core> enters this way | it enters as (a | an) <core>) , it enters <with_counters>"
)
def _if_it_enters(first: Description | None, second: Description, counters: Counters) -> Effect:
    return EntersWithIf(AsItEnters((first or second).anywhere), counters)


@GRAMMAR.rule("placement", "<object> <destination> from <place>")
def _placed_from(objects: Filter, destination: ZoneChange, place: tuple[str, Filter]) -> Effect | None:
    return _placement(all_of(objects, place[1]), destination) if objects == This() else None


@GRAMMAR.rule("placement", "<how_many> <description> <destination> from <place>")
def _some_placed_from(
    bounds: Bounds, kind: Description, destination: ZoneChange, place: tuple[str, Filter]
) -> Effect | None:
    return _placement(some(kind, bounds, all_of(place[1], kind.anywhere)), destination) if kind.place == CARDS else None


GRAMMAR.add(
    "placement",
    "your commander <destination> from the command zone",
    lambda where: _placement(Some(all_of(zone_of(You(), "command")[1], CARDS)), where),
)


@GRAMMAR.rule("placement", "<placement> except for <description>")
def _placed_but_for(placement: ZoneChange, spared: Description) -> Effect | None:
    group = getattr(placement, "objects", None)
    if not isinstance(group, Each):
        return None
    return replace(placement, objects=replace(group, description=group.description.narrowed(Not(spared.anywhere))))


GRAMMAR.add(
    "defender",
    "defending player [{or a planeswalker they control}]",
    lambda more: or_their_planeswalker(DefendingPlayer()) if more else DefendingPlayer(),
)
GRAMMAR.add(
    "effect",
    "you may look at <object> for as long as (it remains | they remain) exiled",
    lambda cards: Look(cards) if isinstance(cards, Pronoun) else None,
)


@GRAMMAR.rule("cards_named", "the <core> with the {greatest | least | highest | lowest} <statistic>")
def _the_extreme(kind: Description, word: str, what: str) -> Some | None:
    """Of several that are tied, the player chooses one."""
    extreme = Stat(what, kind.filter, "greatest" if word in ("greatest", "highest") else "least")
    tied = kind.narrowed(Where(Compare(Stat(what, Candidate()), "=", extreme)))
    return some(tied, (ONE, ONE)) if kind.zone == "battlefield" and not kind.plural else None


GRAMMAR.table(
    "effect",
    {
        "if two or more (creatures | permanents) are tied for (greatest | least | lowest) <statistic> ,"
        " you choose one of them": NOTHING
    },
)


action("clash* with <player>", Clash)

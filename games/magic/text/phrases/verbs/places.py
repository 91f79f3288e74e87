"""More ways to name cards by where they lie, and instructions that move whole zones."""

from functools import partial

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Number
from ......model.costs import Cost
from ......model.effects import Effect
from ......model.expressions import Expression, rewrite, walk
from ......model.filters import ANYTHING, Belonging, Bound, Filter, Opponents, Tagged, This, You, all_of, any_of
from ....costs.optional_payments import MayPay
from ....effects.cards import Look, Reveal, Search, Shuffle
from ....effects.choosing import Call, Choose, ChooseName, ChoosePlayer, ChooseWord, OfAnyChosenType
from ....effects.flow import Either, May
from ....effects.moving import Put, PutInLibrary
from ....effects.selections import POOL, REST, OpponentsPick, Selection, Several, Some, Top, TopTotal, Whole
from ....effects.verbs import ZoneChange, in_order
from ....events.linked_exile import ExiledWithThis
from ....language.nouns import CARDS, PLAYERS, Description, Each, Pronoun
from ....language.tags import ZONE_GRAVEYARD
from ....language.vocabulary import BASIC_LAND_TYPES, CARD_TYPES, COLORS, LAND_TYPES
from ....state.objects.queries import CameFrom, Topmost
from ...completing import ThatWord
from ...grammar import GRAMMAR
from ..nouns.descriptions import zone_of
from .cards import sought
from .instructions import action, acts
from .picks import Bounds, some

# The ends of a graveyard or a library


@GRAMMAR.rule("chosen", "the {top | bottom} <core> of <own> graveyard")
def _end_of_a_graveyard(end: str, kind: Description, players: Filter) -> Some | None:
    cards = all_of(zone_of(players, "graveyard")[1], kind.filter)
    return Some(Topmost(cards, end == "bottom"), nouns=kind.nouns) if kind.place == CARDS and not kind.plural else None


@GRAMMAR.rule("top_cards", "all but the bottom (card | <count> cards) of <own> library")
def _all_but_the_bottom(spared: int | None, players: Filter) -> Top | None:
    size = Count(zone_of(players, "library")[1])
    return None if isinstance(players, Each) else Top(players, Arithmetic("difference", (size, Number(spared or 1))))


GRAMMAR.add("top_cards", "a card from the top of <own> library", Top)
GRAMMAR.add(
    "top_cards", "the top <many> cards of <here> that library", lambda count, at: Top(Pronoun(at, "player"), count)
)
GRAMMAR.add(
    "top_cards",
    "cards from the top of <own> library until (you | they) reveal a number of <description> equal to <amount>",
    lambda players, kind, count: Top(players, count, kind.anywhere),
)
GRAMMAR.table(
    "zone_cards",
    {
        "all cards from all opponents ' hands and graveyards": Several(
            (Whole("hand", Opponents()), Whole("graveyard", Opponents()))
        )
    },
)

# Lists whose parts lie in different places

GRAMMAR.add("batch", "<top_cards> | <zone_cards>", lambda top, whole: top or whole)
GRAMMAR.add("batch", "<chosen>", lambda found: found)
GRAMMAR.add("batch", "<object>", lambda found: None if isinstance(found, Topmost) else found)
GRAMMAR.add("batches", "<batch>", lambda lot: (lot,))
GRAMMAR.add("batches", "<batches> , <batch>", lambda before, lot: (*before, lot))


@GRAMMAR.rule("cards_named", "<batches> [{,}] and <batch>", fallback=True)
def _from_several_places(before: tuple[Filter, ...], comma: str | None, last: Filter) -> Filter | None:
    parts = (*before, last)
    is_a_list = bool(comma) == (len(before) > 1)
    return Several(parts) if is_a_list and any(isinstance(part, Top | Whole) for part in parts) else None


GRAMMAR.add(
    "cards_named",
    "all <core> and graveyards",
    lambda kind: Several((kind.filter, Whole("graveyard", PLAYERS))) if kind.zone == "battlefield" else None,
)
GRAMMAR.add(
    "cards_named",
    "<own> hand , graveyard , and <object>",
    lambda players, rest: Several((Whole("hand", players), Whole("graveyard", players), rest)),
)


@GRAMMAR.rule("chosen", "<chosen> or <chosen>", fallback=True)
def _from_either_place(*both: Some) -> Some | None:
    """Each must say where it is or whose, or the last words might be meant for both."""
    if not all(type(each) is Some and each == Some(each.among, nouns=each.nouns) for each in both):
        return None
    is_placed = all(any(isinstance(node, Bound | Belonging) for node in walk(each)) for each in both)
    return Some(any_of(*[each.among for each in both]), nouns=both[0].nouns + both[1].nouns) if is_placed else None


# Among the cards that are set aside

GRAMMAR.add(
    "cards_named", "all <core> <among_them> <quality>", lambda kind, pool, more: all_of(pool, kind.anywhere, more)
)
GRAMMAR.add("chosen", "any number of those <core>", lambda kind: _among_the_rest(kind, (ZERO, None)))


def _among_the_rest(kind: Description, bounds: Bounds) -> Some | None:
    return some(kind, bounds, all_of(REST, kind.anywhere)) if kind.place == CARDS else None


@GRAMMAR.rule("described", "<core> (in it | among those cards)")
def _in_what_was_shown(kind: Description) -> Description | None:
    return replace(kind, zone="", place=POOL, bare=False) if kind.place == CARDS else None


@GRAMMAR.rule("described", "<core> you {revealed | discarded | sacrificed | drew} this way", fallback=True)
def _by_ones_own_hand(kind: Description, verb: str) -> Description | None:
    relation = "controller" if verb == "sacrificed" else "owner"
    own = kind.narrowed(Belonging(relation, You()))
    is_meant = kind.zone == ("battlefield" if verb == "sacrificed" else "")
    return replace(own, zone="", place=Bound(verb.replace("drew", "drawn"))) if is_meant else None


@acts("choose* from (it | among them) <chosen_list> [,] and <chosen>")
def _choose_several(before: tuple[Filter, ...], last: Filter) -> Effect | None:
    parts = [each for each in (*before, last) if isinstance(each, Some) and CARDS in getattr(each.among, "parts", ())]
    among = tuple([replace(each, among=all_of(REST, each.among)) for each in parts])
    return Choose(Several(among)) if len(parts) > len(before) else None


# How many, and who chooses

GRAMMAR.add("sought", "any card", lambda: Some(ANYTHING))
GRAMMAR.add("sought", "an additional <description>", lambda kind: sought((ONE, ONE), kind))


@GRAMMAR.rule("chosen", "all <description> except for <count>")
def _all_except(kind: Description, spared: int) -> Some | None:
    count = Arithmetic("difference", (Count(kind.filter), Number(spared)))
    return some(kind, (count, count)) if kind.zone == "battlefield" else None


@GRAMMAR.rule("chosen", "<core> from <place> equal to <amount>")
def _so_many(kind: Description, place: tuple[str, Filter], count: Amount) -> Some | None:
    return some(kind, (count, count), all_of(place[1], kind.anywhere)) if kind.place == CARDS and kind.plural else None


@GRAMMAR.rule("chosen", "(a | an) <core> at random (<quality> | [that was] {exiled} with ~)")
def _any_at_random(kind: Description, quality: Filter | None, exiled: str | None) -> Some | None:
    if (kind.place == CARDS) != bool(exiled):
        return None
    among = all_of(ExiledWithThis(), kind.anywhere) if exiled else all_of(kind.filter, quality)
    return Some(among, nouns=kind.nouns, at_random=True)


@GRAMMAR.rule("chosen", "(a | an) <core> of an opponent 's choice [from <place>]")
def _of_an_opponents_choice(kind: Description, place: tuple[str, Filter] | None) -> Some | None:
    among = kind.filter if place is None else all_of(place[1], kind.anywhere)
    return OpponentsPick(among, nouns=kind.nouns) if (kind.place == CARDS) == bool(place) else None


@GRAMMAR.rule("chosen", "<how_many> <core> of their choice from <place>")
def _of_their_choice(bounds: Bounds, kind: Description, place: tuple[str, Filter]) -> Some | None:
    return some(kind, bounds, all_of(place[1], kind.anywhere)) if kind.place == CARDS else None


@GRAMMAR.rule("cards_named", "all <core> that were put into <place> from the battlefield this turn")
def _lately_buried(kind: Description, place: tuple[str, Filter]) -> Filter | None:
    cards = all_of(place[1], kind.filter, CameFrom("came_from", ("battlefield",)))
    return cards if place[0] == "graveyard" and kind.place == CARDS else None


# Instructions


@acts("reveal* <chosen> or choose* <chosen>")
def _reveal_or_choose(hidden: Some, shown: Some) -> Effect | None:
    """Revealing a card that is face up changes nothing, so this is one choice."""
    either = _from_either_place(hidden, shown)
    return None if either is None else Reveal(either)


_OUT = Bound("what lay in the second zone")


@acts("exchange* your {hand | graveyard} and {graveyard | library}")
def _exchange_zones(first: str, second: str) -> Effect | None:
    """701.12e. The cards that go to a library are put in any order."""
    there = PutInLibrary(Whole(first, You())) if second == "library" else Put(Whole(first, You()), second)
    return None if first == second else in_order(Call(Whole(second, You()), _OUT.name), there, Put(_OUT, first))


action(
    "shuffle* ~ into your library from your graveyard",
    lambda: PutInLibrary(all_of(This(), Tagged(ZONE_GRAVEYARD)), "shuffled"),
)


@acts("fateseal* <many>")
def _fateseal(count: Amount) -> Effect:
    """701.29."""
    return in_order(
        ChoosePlayer(Opponents()),
        Look(Top(Bound("chosen player"), count)),
        PutInLibrary(Some(REST, ZERO, None), "bottom"),
        PutInLibrary(REST),
    )


@acts("search* the graveyard , hand , and library of <player> for <sought>")
def _search_all_of(players: Filter, cards: Filter) -> Effect:
    return Search(players, cards, ("graveyard", "hand", "library"))


GRAMMAR.table(
    "searched_zones",
    {
        "library , hand , and/or graveyard": (("graveyard", "hand", "library"), True),
        "hand and/or library": (("hand", "library"), True),
    },
)


@GRAMMAR.rule(
    "top_cards",
    "cards from the top of <own> library until <exiler> cards with total mana value <count> or greater [this way]",
)
def _until_a_total(players: Filter, _: bool, total: int) -> Top:
    return TopTotal(players, Number(total))


GRAMMAR.table("exiler", {"you exile | (they have | that player has) exiled": True})


@GRAMMAR.rule("chosen", "the <core>", fallback=True)
def _the_one_of_its_kind(kind: Description) -> Some | None:
    """ "The nonland card", of those that were revealed."""
    return None if kind.plural or kind.anywhere == ANYTHING else _among_the_rest(kind, (ONE, ONE))


# One of each kind

GRAMMAR.table(
    "family",
    {
        "color": tuple([Tagged(f"color:{letter}") for letter in COLORS.values()]),
        "card type": tuple([Tagged(f"type:{word}") for word in CARD_TYPES]),
    },
)


@GRAMMAR.rule("cards_named", "up to one <core> of each <family> from <place>")
def _one_of_each_from(cards: Description, kinds: tuple[Filter, ...], place: tuple[str, Filter]) -> Filter:
    return Several(tuple([some(cards, (ZERO, ONE), all_of(place[1], cards.anywhere, kind)) for kind in kinds]))


@GRAMMAR.rule("effect", "for each <family> , <effect>")
def _for_each_kind(kinds: tuple[Filter, ...], effect: Effect) -> Effect | None:
    """A card is chosen for each kind, and then they all move together."""
    move = effect.effect if isinstance(effect, May) else effect
    choice = move.objects if isinstance(move, ZoneChange) else None
    words = [node for node in walk(choice) if isinstance(node, ThatWord) and not node.to_choose]
    if not isinstance(choice, Some) or len(words) != 1 or (words[0].noun == "color") != ("color:" in repr(kinds[0])):
        return None
    choice = replace(choice, least=ZERO) if isinstance(effect, May) else choice
    parts = [rewrite(choice, partial(_in_place_of, words[0], kind)) for kind in kinds]
    return replace(move, objects=Several(tuple(parts)))


def _in_place_of(old: Filter, new: Filter, node: Expression) -> Expression:
    return new if node == old else node


action("choose* a card name other than a basic land card name", lambda: ChooseName(("Basic",)))
GRAMMAR.table("quality", {"of a type chosen this way": OfAnyChosenType()})
GRAMMAR.table("kind", {"of a type chosen this way": OfAnyChosenType()})
GRAMMAR.add("option", "choose <chosen> and <cost>", lambda objects, cost: _chosen_for_a_price(objects, cost))


def _chosen_for_a_price(objects: Filter, cost: Cost) -> Effect | None:
    """Choosing none is declining."""
    is_free = isinstance(objects, Some) and objects.least == ZERO and Bound("chosen") in walk(cost)
    return in_order(Choose(objects), MayPay(cost)) if is_free else None


action(
    "choose* a non basic land type",
    lambda: ChooseWord("land type", tuple(sorted(LAND_TYPES.difference(BASIC_LAND_TYPES)))),
)


GRAMMAR.add(
    "placement",
    "<pick> <arrival> face up or face down",
    lambda card, put: (
        None
        if isinstance(card, Selection)
        else Either(tuple([replace(put, objects=card, face_down=hidden) for hidden in (False, True)]))
    ),
)
GRAMMAR.add("option", "then <option>", lambda option: option, fallback=True)
action("shuffle* that library", Shuffle)
GRAMMAR.add(
    "struck", "<cards_named>", lambda one: one if type(one) is Some and one.most == ONE else None, fallback=True
)

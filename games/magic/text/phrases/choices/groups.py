"""Piles, votes among objects, and other ways to divide a group."""

from msgspec.structs import replace

from ......model.amounts import ZERO, Number
from ......model.conditions import Exists
from ......model.effects import NOTHING, Conditional, Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Filter, Opponents, Tagged, You, all_of
from ....effects.choices.groups import MOST_VOTES, ChosenPile, EvenOut, VoteAmong
from ....effects.choosing import Separate, SetAside, Vote
from ....effects.flow import ByPlayers, ForEach
from ....effects.modifiers import Modifier
from ....effects.moving import Exile, Put, PutOntoBattlefield
from ....effects.selections import REST, Actor, Done, Some, SomeOfEach
from ....effects.turns import PhaseOut
from ....effects.verbs import in_order
from ....language.nouns import BATTLEFIELD, CARDS, Description, Each, Pronoun, Targeted
from ....language.tags import ZONE_EXILE, ZONE_HAND
from ....plays.during_resolution import CastNow
from ....state.objects.queries import Fits, Unmoved
from ...completing import PASSED_OVER
from ...grammar import GRAMMAR
from ..verbs.instructions import acts, said_of
from ..verbs.picks import Bounds, some

# Piles


@acts("separate* <objects> into two piles")
def _separate(objects: Filter) -> Effect | None:
    return in_order(SetAside(objects), Separate()) if isinstance(objects, Each) else None


GRAMMAR.table("pile_chooser", {"your": You(), "their": Actor(), "an opponent 's": Opponents()})
GRAMMAR.add("pile_chooser", "<here> that player 's", lambda at: Pronoun(at, "player"))
GRAMMAR.add(
    "cards_named",
    "[all <core> (in | from)] the pile of <pile_chooser> choice",
    lambda kind, who: ChosenPile(who, kind.anywhere if kind else ANYTHING),
)


@GRAMMAR.rule(
    "bare", "exile <pick> in a face-down pile , shuffle that pile , then {manifest | cloak} (them | those cards)"
)
def _shuffled_face_down(cards: Filter, verb: str) -> Effect:
    """Shuffling only hides which card is which."""
    back = PutOntoBattlefield(Done("exiled"), face_down=True, manifested=True, disguised=verb == "cloak")
    return in_order(Exile(cards, face_down=True), back)


# Votes

GRAMMAR.add(
    "effect",
    "starting with you , each player votes for (a | an) <description>",
    lambda kind: None if kind.place == CARDS else VoteAmong(kind.filter),
)
GRAMMAR.add(
    "described",
    "<core> with the most votes or tied for most votes",
    lambda kind: replace(kind, zone="", place=MOST_VOTES, bare=False),
)
GRAMMAR.add(
    "effect",
    "each player secretly votes for <word> or <word> , then those votes are revealed",
    lambda *words: Vote(words, secret=True),
)

# Down to the fewest


@GRAMMAR.rule(
    "effect",
    "each player chooses a number of <core> they control equal to the number of <core> controlled by the player who"
    " controls the fewest , then sacrifices the rest",
)
def _down_to_the_fewest(kind: Description, again: Description) -> Effect | None:
    return EvenOut(kind.filter) if kind == again and kind.zone == "battlefield" else None


class _TheSameWay(Modifier, frozen=True):
    steps: tuple[EvenOut, ...]

    def amend(self, earlier: Effect) -> Effect | None:
        return in_order(earlier, *self.steps) if isinstance(earlier, EvenOut) else None

    def __str__(self) -> str:
        return "players do more the same way"


GRAMMAR.table("evening_out", {"(discard | discards) cards": EvenOut(Tagged(ZONE_HAND), discards=True)})
GRAMMAR.add("evening_out", "(sacrifice | sacrifices) <core>", lambda kind: EvenOut(kind.filter))
GRAMMAR.add(
    "effect",
    "(players | each player) <evening_out> [and <evening_out>] the same way",
    lambda *steps: _TheSameWay(tuple(filter(None, steps))),
)

# Parts of a group that was spoken of


@GRAMMAR.rule("chosen", "either of <here> (them | those <core>)")
def _either_of(place: int, kind: Description | None) -> Some:
    group = Pronoun(place, kind.nouns[-1] if kind else "", True)
    return Some(all_of(group, BATTLEFIELD), nouns=kind.nouns if kind else ("permanent",))


GRAMMAR.table("cards_named", {"each other card exiled this way | the rest of those exiled cards": PASSED_OVER})
GRAMMAR.table("among_them", {"from among the other cards exiled this way": REST})
GRAMMAR.add("effect", "you may cast the other cards <for_nothing>", lambda free: CastNow(REST, free))
GRAMMAR.add("effect", "the other <verb_phrases>", lambda effect: said_of(REST, effect), fallback=True)
GRAMMAR.add("bare", "leave <object> in your graveyard", lambda cards: NOTHING if isinstance(cards, Pronoun) else None)
GRAMMAR.add(
    "simple_reference",
    "<here> each of the chosen <noun>",
    lambda at, term: Pronoun(at, f"chosen {term.noun}", True) if term.plural else None,
    fallback=True,
)


@GRAMMAR.rule("chosen", "<how_many> of them from <place>", fallback=True)
def _of_them_from(bounds: Bounds, place: tuple[str, Filter]) -> Some:
    return Some(all_of(REST, place[1]), *bounds)


@GRAMMAR.rule("option", "have any number of <here> them phase out")
def _some_phase_out(place: int) -> Effect:
    return PhaseOut(Some(Pronoun(place, "", True), ZERO, None))


@GRAMMAR.rule("effect", "for each of <targeted> , <effect>", fallback=True)
def _for_each_target(targets: Targeted, effect: Effect) -> Effect | None:
    is_plain = not isinstance(effect, Modifier) and not any(isinstance(node, Targeted) for node in walk(effect))
    return ForEach(targets, effect) if is_plain and not targets.most_is_one else None


# Cards that are still in exile

_STILL_EXILED = all_of(Tagged(ZONE_EXILE), Unmoved())


@GRAMMAR.rule("effect", "if (you haven't | the player hasn't) (cast | played) <object> , <effect>", fallback=True)
def _if_not_played(card: Filter, effect: Effect) -> Effect | None:
    """A card that left exile in any other way is a new object too, which the effect could not move."""
    move = effect.effect if isinstance(effect, ByPlayers) else effect
    is_of_it = isinstance(move, Put) and isinstance(move.objects, Pronoun) and not move.objects.noun
    return Conditional(Fits(card, _STILL_EXILED), effect) if is_of_it and isinstance(card, Pronoun) else None


GRAMMAR.add(
    "cards_named",
    "any of <here> those cards you didn't (play | cast)",
    lambda at: all_of(Pronoun(at, "card", True), _STILL_EXILED),
)
GRAMMAR.add(
    "statement",
    "any of <here> those cards remain exiled",
    lambda at: Exists(all_of(Pronoun(at, "card", True), _STILL_EXILED)),
)
GRAMMAR.add(
    "statement",
    "any of <here> them are <adjective>",
    lambda at, quality: Exists(all_of(Pronoun(at, "", True), quality)),
    fallback=True,
)


@GRAMMAR.rule("chosen", "<how_many> <core> in each graveyard")
def _in_each(bounds: Bounds, kind: Description) -> Some | None:
    return SomeOfEach(kind.within("graveyard"), *bounds, kind.nouns) if kind.place == CARDS else None


@GRAMMAR.rule("chosen", "exactly <count> <description>", fallback=True)
def _exactly(count: int, kind: Description) -> Some | None:
    return some(kind, (Number(count), Number(count))) if kind.zone == "battlefield" else None

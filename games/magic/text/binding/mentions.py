"""Find what a text has spoken of, in order, so that its pronouns can be traced."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from .....model.amounts import ZERO, ChosenX, Count
from .....model.conditions import Compare, Condition, Exists
from .....model.couplings import Same
from .....model.effects import Effect
from .....model.expressions import Expression, walk
from .....model.filters import AnyOf, Belonging, Bound, Filter, Named, Opponents, This
from ...effects.flow import ForEach
from ...language.nouns import PERSONS, PLAYERS, Each, Other, Placeholder, Pronoun, Targeted, WhereX
from ...language.vocabulary import CREATURE_TYPES
from ...state.objects.queries import DefendingPlayer, FromSource, SourceOf
from ..sentences import Sentence

ACTED_ON, EACH_PLAYER, MADE = Bound("it"), Bound("that player"), Bound("made")
HOST = Named("attached_to", This())
_THINGS = frozenset({"card", "token", "creature", "permanent", "spell", "land", "artifact", "enchantment", "source"})
# After these, "a creature" describes or counts something and brings in nothing new.
_DESCRIBING = frozenset(
    {"become", "becomes", "is", "isn't", "it's", "that's", "was", "are", "'s", "as", "not", "still", "also", "there's"}
    | {"control", "controls", "of", "with", "share", "shares", "than", "by", "or", "and", "you're", "he's", "she's"}
)
_LEFT_OVER_ENTERS = re.compile(r"\bthe (other|others|rest)( one| cards?)? (on)?to the battlefield")
_BEFORE_A_MERE_PLACE = re.compile(r"\b(return|put|(returns|puts|shuffles) [^,]*) (in)?to its$")
_PHRASE_ENDS = frozenset({",", "on", "counter", "to", "of", "for", "from", "and"})


class Antecedent(NamedTuple):
    """Something that a pronoun after `place` may mean. With no `reference`, such a pronoun is left unread.

    `nouns` could name it; none means any object's. `plural` is None if it could be either. A `weak` mention, such as
    a possessive, counts only when there is no other. `only` keeps it for "it" or for "that ...". Any other value keeps
    it for that very word: "its", "those", or a role such as "blocking".
    """

    place: float
    reference: Filter | None
    nouns: tuple[str, ...] = ()
    plural: bool | None = False
    weak: bool = False
    only: str = ""
    group: Each | None = None  # the words for the objects that were acted on

    @property
    def is_player(self) -> bool:
        return bool(PERSONS.intersection(self.nouns))

    @property
    def is_object(self) -> bool:
        return not self.nouns or not PERSONS.issuperset(self.nouns)


def in_words(
    sentences: Sequence[Sentence], targets: Sequence[Targeted], read: Container[Sentence]
) -> Iterator[Antecedent]:
    """Yield the mentions that single words make. In a sentence that was `read`, an effect mentions what it creates."""
    for sentence in sentences:
        tokens = ("", *sentence.tokens, "", "")
        if (
            sentence.tokens[:2] == ("for", "each")
            and sentence.word(2) not in (*PERSONS, "of", "1", "flip")
            and sentence.word(3) != "counter"
        ):
            yield Antecedent(sentence.origin + 1, None)
        yield from _in_amounts(sentence)
        if left_over := _LEFT_OVER_ENTERS.search(" ".join(sentence.tokens)):  # once moved, it has no name of its own
            for at in (left_over.string.count(" ", 0, left_over.end()), len(sentence.tokens)):
                yield Antecedent(sentence.origin + at, None, (), None)
        for index, word in enumerate(sentence.tokens):
            if word in _MENTIONING and not (tokens[index] in ("create", "creates") and sentence in read):
                place = sentence.origin + index
                inside = any(target.span[0] <= place < target.span[1] for target in targets)
                owned = [target for target in targets if target.span[0] == place + 2 and target.most_is_one]
                if word in ("controller", "owner") and tokens[index + 2] == "of" and owned:
                    yield Antecedent(place, Named(word, owned[0]), ("player",))
                elif word == "owner" and _only_says_where(sentence, index):
                    continue
                elif word in ("a", "an") and tokens[max(index - 3, 0) : index + 1] == ("~", "is", "attached", "to"):
                    yield Antecedent(place, HOST, (tokens[index + 2],))
                elif word == "~" and tokens[max(index - 1, 0) : index + 1] == ("type", "with"):
                    yield Antecedent(place, This(), weak=True, only="it")
                elif mention := _of_word(place, tokens[index], word, tokens[index + 2 :], inside):
                    yield mention


def _only_says_where(sentence: Sentence, owner: int) -> bool:
    """Say whether "its owner's hand" comes before its object, or in a clause whose subject is another player."""
    return sentence.word(owner + 1) == "'s" and bool(_BEFORE_A_MERE_PLACE.search(" ".join(sentence.tokens[:owner])))


def _in_amounts(sentence: Sentence) -> Iterator[Antecedent]:
    """Yield what is spoken of only to be counted or measured."""
    for at, word in enumerate(sentence.tokens):
        if word == "sacrificed" and (sentence.word(at - 1), sentence.word(at + 2)) == ("the", "'s"):
            yield Antecedent(sentence.origin + at + 1, Bound(word), (sentence.word(at + 1),), only="its")
        elif word == "each" and at > 2 and sentence.word(at - 1) == "for":
            end, kind = sentence.longest("description", at + 1, before=("",))
            if kind and kind.zone == "battlefield" and not any(isinstance(n, Placeholder | Other) for n in walk(kind)):
                yield Antecedent(sentence.origin + end - 1, kind.filter, kind.nouns, True, only="those")


def with_creature(nouns: tuple[str, ...]) -> tuple[str, ...]:
    """A permanent that goes by a creature type may be called a creature."""
    return nouns if CREATURE_TYPES.isdisjoint(nouns) or {"card", "spell"} & {*nouns} else (*nouns, "creature")


_MENTIONING = frozenset({"~", "enchanted", "equipped", "defending", "controller", "owner", "a", "an", "another"})


def _of_word(place: int, before: str, word: str, after: tuple[str, ...], in_target: bool) -> Antecedent | None:
    if word == "~":
        return Antecedent(place, This(), weak=in_target or after[0] == "'s", only="it")
    if word == "defending":
        return Antecedent(place, DefendingPlayer(), ("player",))
    if word in ("enchanted", "equipped"):
        is_host = after[0] in _THINGS | PERSONS and before not in ("target", "an", "each", "another")
        nouns = ("player",) if after[0] in PERSONS else ()
        return Antecedent(place + 1, HOST, nouns, weak=in_target or after[1] == "'s") if is_host else None
    if word in ("controller", "owner"):
        whose = Pronoun(place - 1) if before == "its" else Pronoun(place - 1, "last")
        return Antecedent(place, Named(word, whose), ("player",)) if before in ("its", "'s") else None
    if in_target or before in _DESCRIBING or (before in ("draw", "draws") and "reveal" not in " ".join(after)):
        return None
    if after[0] == "opponent" and before in ("", ",", "then") and after[1] in ("chooses", "exiles", "separates"):
        return Antecedent(place, EACH_PLAYER, ("player",))  # whoever is picked to do it
    if after[0] in PERSONS:
        return Antecedent(place, None, ("player",))
    if (before == "cast" and "spell this turn" in " ".join(after[:7])) or (
        (before, after[0]) == ("cast", "spell") and "turn" in after[:7]
    ):
        return None  # "if you have cast a spell this turn"
    if before == "if" and after[1:4] == ("died", "this", "turn"):
        return None
    if before in ("if", "when", "discard", "reveal") and re.match(r"[^,]*(?<!damage) this way ,", " ".join(after)):
        return None  # it is what an earlier instruction acted on
    for noun in after[:7]:
        if noun in _THINGS:
            return Antecedent(place, None, (noun, "card"))
        if noun in _PHRASE_ENDS:
            break
    return None


def of_target(target: Targeted) -> Iterator[Antecedent]:
    description, end = target.description, target.span[1] - 0.5
    if target.each_of is not None:
        yield Antecedent(end, None, description.nouns, None)  # later words may mean one of them at a time
        yield Antecedent(end + 0.1, target, description.nouns, plural=True)
        return
    yield Antecedent(end, target, with_creature(description.nouns), False if target.most_is_one else None)
    if description.nouns == ("ability",) and any(isinstance(node, FromSource) for node in walk(description)):
        yield Antecedent(end, SourceOf(target), ("permanent", "artifact"), only="that")
    if Same("controller") in description.couplings and target.least != ZERO:
        yield Antecedent(end, Named("controller", target), ("player",))
        return
    for node in walk((description.qualities, description.place)):
        if isinstance(node, Belonging) and node.players in (Opponents(), PLAYERS) and target.most_is_one:
            called = ("player", "opponent") if node.players == Opponents() else ("player",)
            yield Antecedent(end, Named(node.relation, target), called)


class Introductions:
    """The antecedents that one sentence's effects give by acting on a group, or by making or choosing something."""

    def __init__(self, tree: object, sentence: Sentence) -> None:
        self.found: list[Antecedent] = []
        self._end = sentence.origin + len(sentence.tokens)
        self._reached = -1
        self._is_optional = not {"may", "unless"}.isdisjoint(sentence.tokens)
        self._chosen: list[Antecedent] = []  # by the parts of an effect that has not ended
        self._waiting: list[tuple[Antecedent, object]] = []  # each with the effect that gave it
        names = [sentence.origin + at for at, word in enumerate(sentence.tokens) if word == "~"]
        # This card has no place in the tree, but can be given one when the tree and the words name it equally often.
        self._own_names = names if len(names) == sum(node == This() for node in walk(tree)) else []
        self._visit(tree, acted_on=False)
        self._reach(self._end)

    def _visit(self, node: object, acted_on: bool) -> None:
        if isinstance(node, Targeted | Each | Pronoun):
            self._reach(node.place if isinstance(node, Pronoun) else node.span[0])
        if isinstance(node, Effect) and self._waiting:  # its parts need not be kept in the order of their words
            places = [each.place for each in walk(node) if isinstance(each, Pronoun)]
            spans = [each.span[0] for each in walk(node) if isinstance(each, Targeted | Each)]
            self._reach(min(places + spans) if places and not self._own_names else -1)
        if isinstance(node, This) and self._own_names:
            self._reach(self._own_names.pop(0))
        if isinstance(node, Each):
            self._group(node, acted_on)
        if isinstance(node, WhereX):
            self._visit_definition(node)
            return
        acted_on = isinstance(node, Effect) or (acted_on and isinstance(node, tuple | AnyOf))
        known = len(self._waiting)
        for child in structs.astuple(node) if isinstance(node, Expression) else node if type(node) is tuple else ():
            if isinstance(child, Expression | tuple):
                self._visit(child, acted_on)
        if isinstance(getattr(node, "players", None), Each) and isinstance(node, Effect):  # one for each player
            self._waiting[known:] = [(each._replace(plural=None), effect) for each, effect in self._waiting[known:]]
        if isinstance(node, ForEach):  # afterwards, there are as many as there were turns
            inner = [each for part in walk(node.effect) for each in getattr(part, "mentions", tuple)()]
            self._chosen += [Antecedent(0, it.reference, it.nouns, True) for it in inner if it.plural is False]
        if hasattr(node, "mentions"):
            self._chosen += [Antecedent(0, *structs.astuple(mention)) for mention in node.mentions()]
        if isinstance(node, Effect):
            self._waiting += [(each, node) for each in self._chosen]
            self._chosen = []

    def _visit_definition(self, node: WhereX) -> None:
        """The amount cannot speak of what is made by using it."""
        self._visit(node.effect, acted_on=False)
        held = [each for each in self._waiting if ChosenX() in walk(each[1])]
        self._waiting = [each for each in self._waiting if each not in held]
        self._visit(node.amount, acted_on=False)
        self._waiting += held

    def _reach(self, place: int) -> None:
        """Effects have no places of their own, so what they bring in is put just before the next phrase."""
        if place > self._reached:
            self._reached = place
            self.found += [each._replace(place=place - 0.25) for each, _ in self._waiting]
            self._waiting = []

    def _group(self, group: Each, acted_on: bool) -> None:
        description, end = group.description, group.span[1] - 0.5
        if description.zone == "player":
            self.found += [
                Antecedent(at, who, ("player",), None) for at, who in ((end, EACH_PLAYER), (self._end, None))
            ]
            if not self._is_optional and description.bare and not description.other:
                self.found.append(Antecedent(end, description.filter, ("player",), True, only="those"))
        elif acted_on:
            self.found.append(Antecedent(end, ACTED_ON, description.nouns, None, group=group))


def of_proviso(condition: Condition | None, words: Sequence[Sentence]) -> Iterator[Antecedent]:
    """Yield the objects that an intervening "if" counts, which "them" means if nothing else could."""
    counted = condition.left if isinstance(condition, Compare) and condition.comparison.startswith(">") else condition
    if isinstance(counted, Count | Exists) and words and not {"more", "are"}.isdisjoint(words[0].tokens):
        nouns = tuple([word[:-1] for word in words[0].tokens if word[:-1] in _THINGS])
        yield Antecedent(-5, counted.objects, nouns, True)

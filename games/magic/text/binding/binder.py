"""Turn the placeholders of parsed text into slots and references."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from .....model.abilities import Slot
from .....model.amounts import ONE, ZERO, BoundNumber, Count, Stat
from .....model.conditions import Condition
from .....model.couplings import Different
from .....model.effects import UnreadEffect
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import ANYTHING, Belonging, Bound, Filter, Named, Not, Target, This, all_of
from ...language.nouns import CARDS, Each, Other, Placeholder, Pronoun, Span, Targeted, target_name
from ...state.abilities.trigger_conditions import OTHER, SUBJECT
from ...state.declaring.targeting import Targetable
from ...state.objects.receipts import SpentStat
from ..sentences import Sentence, spell_out
from .mentions import ACTED_ON, MADE, Antecedent, Introductions, in_words, of_proviso, of_target
from .pronouns import Antecedents
from .provisos import Proviso

T = TypeVar("T")


class Setting(NamedTuple):
    """What comes before an ability's instructions: the words of its cost or "if", and what its trigger mentions."""

    is_spell: bool = False
    nouns: frozenset[str] = frozenset()  # the card's own types and subtypes
    prelude: tuple[Sentence, ...] = ()
    mentions: tuple[Antecedent, ...] = ()
    proviso: Condition | None = None  # the intervening "if"
    someone_died: bool = False  # the trigger is for an object going to a graveyard


class Binder:
    """The meanings of the placeholders in one mode, cost or static ability."""

    def __init__(self, tree: object, parts: Mapping[Sentence, object], setting: Setting) -> None:
        """`parts` are the sentences of the tree, each with what it gave before they were joined."""
        self.numbers: dict[Span, int] = {}  # each target phrase's slot, by its span
        self.outer: dict[Span, int] = {}  # the same, of the ability that sets up the one being bound
        self.unread: list[int] = []  # the places of what could not be traced
        self._sentences = (*setting.prelude, *parts)
        self._setting = setting
        self._meanings: dict[Expression, Filter | None] = {}
        nodes = list(walk(tree))
        self._targets = sorted(
            {node.span: node for node in nodes if isinstance(node, Targeted)}.values(), key=lambda each: each.span
        )
        pronouns = sorted(
            {node for node in nodes if isinstance(node, Pronoun)},
            key=lambda each: (each.place, each.noun, str(each.plural)),
        )
        self.is_needed = any(isinstance(node, Placeholder | Each | Other) for node in nodes)
        if pronouns or any(isinstance(node, Other) for node in nodes):
            self._trace(parts, pronouns)

    def _trace(self, parts: Mapping[Sentence, object], pronouns: list[Pronoun]) -> None:
        read = [
            each for each, part in parts.items() if part and not any(isinstance(n, UnreadEffect) for n in walk(part))
        ]
        mentions = [*self._setting.mentions, *in_words(self._sentences, self._targets, read)]
        mentions += of_proviso(self._setting.proviso, self._setting.prelude)
        mentions += [each for sentence, part in parts.items() for each in Introductions(part, sentence).found]
        mentions += [mention for target in self._targets for mention in of_target(target)]
        self._antecedents = Antecedents(self._sentences, mentions, self._setting.is_spell)
        for pronoun in pronouns:
            self._meanings[pronoun] = self._antecedents.trace(pronoun)

    def bind(self, tree: T) -> T:
        return rewrite(tree, self._bound) if self.is_needed else tree

    def _bound(self, node: Expression) -> Expression:
        if isinstance(node, Each):
            return node.description.filter
        if isinstance(node, Stat) and node.of == Bound("sacrificed") and node.operation == "sum":
            return SpentStat(node.attribute, "sacrificed")  # if it paid a cost, only the receipt knows it as it was
        if isinstance(node, Targeted):
            if node.span in self.numbers:
                return Target(self.numbers[node.span])
            if node.span in self.outer:
                return Bound(target_name(self.outer[node.span]))
            self.unread.append(node.span[0])
        elif isinstance(node, Pronoun):
            meaning = self._meanings.get(node)
            if isinstance(meaning, Targeted):
                return self._bound(meaning)
            if meaning is not None:
                return rewrite(meaning, self._bound)
            is_placeless = node.noun == "occasion"
            self.unread += [each.origin for each in self._sentences] if is_placeless else [node.place]
        elif isinstance(node, Other) and not any(target.span[0] == node.place for target in self._targets):
            return self._other(node)
        return node

    def _other(self, other: Other) -> Expression:
        """Say what "other" excludes in a phrase that does not target."""
        if self._antecedents.counts_your_own(other.place, self._setting.nouns):
            return Not(This())
        if self._antecedents.sets_against_the_newly_exiled(other.place):
            return Not(Bound("exiled"))
        if self._antecedents.counts_for_a_new_token(other.place):
            return ANYTHING  # the token is not there yet
        earlier = self._antecedents.other_than(other)
        if earlier and earlier[0].place < 0 and self._antecedents.asks_if_it_is_alone(other.place):
            return Not(next((it.reference for it in self._setting.mentions if it.only == "it"), None) or This())
        latest = next((each.reference for each in earlier if isinstance(each.reference, Bound)), None)
        if latest == MADE and self._antecedents.sets_against_new_tokens(other.place):
            return Not(MADE)
        targets = [
            each.reference
            for each in earlier
            if isinstance(each.reference, Targeted) and each.reference.description.zone in ("battlefield", "")
        ]
        subject = self._antecedents.subject_before(other.place)
        if subject and subject.reference and subject.reference not in (This(), ACTED_ON):
            return Not(rewrite(subject.reference, self._bound))
        if not targets and self._setting.is_spell and any(each.reference == ACTED_ON for each in earlier):
            return Not(ACTED_ON)
        if earlier and earlier[0].reference not in (None, This()) and self._antecedents.is_copying(other.place):
            return Not(rewrite(earlier[0].reference or This(), self._bound))
        if not targets and (spared := self._antecedents.singled_out(other.place, earlier)):
            return Not(spared)
        if not targets:
            return Not(self._party_of_that_kind(other) or rewrite(self._standard(earlier), self._bound))
        follows = any(isinstance(each, Targeted) and each.span[1] == other.place - 2 for each in targets)
        if len(targets) == 1 and ("creature" not in self._setting.nouns or follows):  # "target X and each other"
            return Not(rewrite(targets[0], self._bound))
        self.unread.append(other.place)
        return other

    def _party_of_that_kind(self, other: Other) -> Filter | None:
        """On a card that is no land, "another land" is other than the land of which its trigger event speaks."""
        noun, is_defenders = self._antecedents.kind_after(other.place)
        if noun in (*self._setting.nouns, "permanent", "card", "spell"):
            return None
        parties = [it for it in self._setting.mentions if it.only == "that" and noun in it.nouns and it.plural is False]
        if is_defenders and any(it.reference == Bound(OTHER) for it in parties):
            return Bound(OTHER)
        return parties[0].reference if len(parties) == 1 and parties[0].reference == Bound(SUBJECT) else None

    def _standard(self, earlier: list[Antecedent]) -> Filter:
        """An attachment or spell is not what "other creatures" are other than, if anything else was spoken of."""
        named = [each.reference for each in earlier if each.place < 0 or not isinstance(each.reference, Bound)]
        others = [reference for reference in named if reference and reference != This()]
        stands_apart = self._setting.is_spell or not self._setting.nouns.isdisjoint(("aura", "equipment"))
        own = "creature" in self._setting.nouns or any(each.reference == This() for each in earlier[:1])
        return others[0] if others and (stands_apart or not own) else This()

    def slots(self, targets: Sequence[Targeted], provisos: Mapping[Span, Proviso | None]) -> tuple[Slot, ...] | None:
        """Number these target phrases and return their slots, or None if one depends on what cannot be known yet."""
        slots: list[Slot] = []
        earlier: list[Targeted] = []
        for target in targets:
            proviso = provisos.get(target.span)
            replaces = proviso is not None and proviso.instead
            if replaces and len(slots) != 1:
                return None
            number = self.numbers[target.span] = len(slots) - replaces
            slot = self._slot(target, [] if replaces else earlier)
            if target.description.place == CARDS or not self._is_declarable(slot, slots[:number]):
                return None
            if proviso is not None:
                usual = slots.pop() if replaces else Slot(slot.filter, ZERO, ZERO, text=slot.text)
                slot = replace(usual, instead=(proviso.condition, slot))
            slots.append(slot)
            earlier.append(target)
        return tuple(slots)

    def _slot(self, target: Targeted, earlier: list[Targeted]) -> Slot:
        description = target.description
        filter = replace(description, other=None).filter
        other_than: tuple[int, ...] = ()
        if description.other is not None:
            rivals = [each for each in earlier if _may_overlap(each, target)]
            if not self._setting.nouns.isdisjoint(description.nouns):
                rivals = [
                    each
                    for each in rivals
                    if not {*each.description.nouns}.isdisjoint((*description.nouns, "permanent"))
                ]
            other_than = tuple(dict.fromkeys(self.numbers[each.span] for each in rivals))
            if not rivals or rivals[0].description.other is not None:
                filter = all_of(filter, Not(self._not_itself(target, description.other)))
        slot = Slot(filter, target.least, target.most, False, other_than, description.couplings, target.divides)
        if target.each_of is not None:
            slot = self._one_for_each(slot, target.each_of)
        return replace(self.bind(slot), text=self._text(target))

    def _not_itself(self, target: Targeted, other: Other) -> Filter:
        if target.description.zone == "player":
            return self._antecedents.player_before(other.place)
        subject = self._antecedents.subject_before(other.place)
        if subject and subject.reference and not self._setting.is_spell:
            return subject.reference
        cause = next((each.reference for each in self._setting.mentions if each.only == "it"), None)
        if target.description.zone == "graveyard" and isinstance(cause, Bound) and self._setting.someone_died:
            return cause
        if not self._setting.nouns.isdisjoint(target.description.nouns) or "permanent" in target.description.nouns:
            return This()
        return self._standard(self._antecedents.other_than(other))

    def _one_for_each(self, slot: Slot, players: Filter) -> Slot:
        """Read "for each opponent, ... target creature that player controls" as one slot of different controllers."""
        links = [
            node for node in walk(slot.filter) if isinstance(node, Belonging) and isinstance(node.players, Pronoun)
        ]
        if len(links) != 1:
            return replace(slot, filter=Pronoun(-1))
        filter = rewrite(slot.filter, lambda node: replace(node, players=players) if node == links[0] else node)
        most = Count(Named(links[0].relation, all_of(filter, Targetable())))
        least = ZERO if slot.least == ZERO else most
        return replace(slot, filter=filter, least=least, most=most, couplings=(Different(links[0].relation),))

    def _is_declarable(self, slot: Slot, earlier: list[Slot]) -> bool:
        known = {
            node.name
            for node in walk(tuple(each.reference for each in self._setting.mentions))
            if isinstance(node, Bound)
        }
        for node in walk(slot):
            if isinstance(node, Placeholder | Other) or (isinstance(node, Bound) and node.name not in known):
                return False
            if isinstance(node, BoundNumber) and not (self._setting.mentions and node.name == "that much"):
                return False
            if isinstance(node, Target) and not (node.slot < len(earlier) and earlier[node.slot].most == ONE):
                return False
        return True

    def _text(self, target: Targeted) -> str:
        holding = [each for each in self._sentences if each.holds(target.span[0])]
        sentence = max(holding, key=lambda each: each.origin)  # a trigger's event and effect are parts of one
        return spell_out(sentence.tokens[target.span[0] - sentence.origin : target.span[1] - sentence.origin])


def bound(tree: T, sentences: Sequence[Sentence], setting: Setting) -> T | None:
    """Return a tree that has no targets with its pronouns traced, or None if one cannot be."""
    binder = Binder(tree, dict.fromkeys(sentences), setting)
    result = binder.bind(tree)
    return None if binder.unread else result


def _may_overlap(first: Targeted, second: Targeted) -> bool:
    zones = {first.description.zone, second.description.zone}
    return len(zones) == 1 or "" in zones

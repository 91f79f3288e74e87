"""What the words around a pronoun say about what it can mean."""

import re
from collections.abc import Sequence
from itertools import count, takewhile

from .....model.filters import Bound, Filter, any_of
from ...language.nouns import Pronoun, Targeted
from ...language.vocabulary import CREATURE_TYPES
from ..sentences import PLACES_PER_SENTENCE, Sentence
from .mentions import ACTED_ON, MADE, Antecedent

CLAUSE_ENDS = frozenset({"", ",", "and", "then", "if", "unless", "until", "when", "long", "where", "while"})
_AND_CHOOSE = ("and", ",", ", and", ", then choose")
_AWAY = ("sacrifice", "discard", "mill", "reveal")
_ON_A_PERMANENT = re.compile(r"\b(?:un)?tap$|/[+-]\d counters? on$")
_DONE_TO_IT = ("tap", "sacrifice", "counter on", "counters on")
_LIKENS = re.compile(r"(each )?(becomes? a copy of|(doesn't share|shares?) an? \w+( type)? with)")


class Surroundings:
    """The words of one ability, by their places."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._words = {each.origin + at: word for each in sentences for at, word in enumerate(each.tokens)}
        self._origins = [each.origin for each in sentences]

    def _word(self, place: float) -> str:
        return self._words.get(int(place), "")

    def _phrase(self, start: int, end: int) -> str:
        return " ".join(map(self._word, range(start, end)))

    def _sentence_at(self, place: float) -> set[str]:
        return {word for at, word in self._words.items() if same_sentence(at, place)}

    def _is_of_each_described(self, place: int, mentions: Sequence[Antecedent]) -> bool:
        """In "each land with mana value less than the number of counters on it", each has its own number."""
        groups = [each.group for each in mentions if each.group and each.group.span[0] < place < each.group.span[1]]
        is_member = any(each.group and not same_sentence(each.place, place) for each in mentions)
        return bool(groups) and is_member and self._phrase(place - 2, place + 1) == "counters on it"

    def _comes_before(self, mention: Antecedent, place: int) -> bool:
        """Say whether a pronoun is needed before a token is made: to settle whether it is, or what is made instead."""
        if mention.reference != MADE:
            return False
        before = [word for at, word in self._words.items() if same_sentence(at, place) and at < place]
        sentence = self._sentence_at(place)
        return {"instead", "create"} <= sentence or ("unless" in before and same_sentence(mention.place, place))

    def _excepted_player(self, place: int) -> int:
        """After "players other than that player", a second "that player" is the same one. Return the first's place."""
        earlier = [at for at in self._words if at < place and same_sentence(at, place) and self._word(place) == "that"]
        words = ["other", "than", "that", "player"]
        return next((at for at in earlier if [self._word(at + step) for step in range(-2, 2)] == words), 0)

    def is_copying(self, place: int) -> bool:
        """Say whether the words are like "each other creature becomes a copy of"."""
        following = " ".join(takewhile(lambda word: word not in CLAUSE_ENDS, map(self._word, count(place))))
        return "becomes a copy of that" in following

    def counts_your_own(self, place: int, nouns: frozenset[str]) -> bool:
        """Say whether the words are like "if you control another Knight", on a card of that creature type."""
        asks = [self._word(place - back) for back in (3, 2, 1)] == ["if", "you", "control"]
        return asks and self._word(place + 1) in nouns & CREATURE_TYPES

    def sets_against_the_newly_exiled(self, place: int) -> bool:
        """Say whether the words are like "all other cards exiled with ~", after an instruction to exile."""
        following = " ".join(takewhile(lambda word: word not in CLAUSE_ENDS, map(self._word, count(place))))
        exiles = any(word == "exile" for at, word in self._words.items() if PLACES_PER_SENTENCE <= at < place - 2)
        return exiles and following.startswith("other card") and ("exiled with" in following or "in exile" in following)

    def asks_if_it_is_alone(self, place: int) -> bool:
        """Say whether the words are like "if no other creatures are attacking"."""
        return self._phrase(place - 2, place + 1) == "if no other"

    def sets_against_new_tokens(self, place: int) -> bool:
        """Say whether the words are like "all other Spirit tokens", after an instruction to create some."""
        following = list(takewhile(lambda word: word not in CLAUSE_ENDS, map(self._word, range(place, place + 4))))
        creates = any(word == "create" for at, word in self._words.items() if PLACES_PER_SENTENCE <= at < place - 2)
        return creates and self._word(place) == "other" and not {"token", "tokens"}.isdisjoint(following)

    def counts_for_a_new_token(self, place: int) -> bool:
        """Say whether the words are like "the token enters with a counter for each other creature"."""
        start = place - place % PLACES_PER_SENTENCE
        return self._phrase(start + 1, start + 4) == "token enters with" and self._word(start) in ("the", "that")

    def kind_after(self, place: int) -> tuple[str, bool]:
        """Return the word after "other", and whether it goes on to name the defending player's."""
        return self._word(place + 1), self._phrase(place + 2, place + 5) == "defending player controls"

    def _is_in_place_of(self, mention: Antecedent, place: int) -> bool:
        """After "instead", or in another row of a table, nothing was done to a group, so its words are meant."""
        rows = [at for at, word in self._words.items() if word == "|" and at < place]
        if rows and min(rows) < mention.place < max(rows):
            return True
        words = self._sentence_at(place)
        follows = place // PLACES_PER_SENTENCE == mention.place // PLACES_PER_SENTENCE + 1
        return follows and "instead" in words and "would" not in words

    def _is_inside(self, mention: Antecedent, pronoun: Pronoun) -> bool:
        """In "a card with the same name as that card", the phrase is not compared with itself."""
        between = [self._word(at) for at in range(int(mention.place), min(pronoun.place, int(mention.place) + 20))]
        compares = pronoun.noun == "standard" or not {"same", "than", "shares", "equal"}.isdisjoint(between)
        is_open = mention.reference is None and same_sentence(mention.place, pronoun.place) and len(between) < 20
        return is_open and compares and "with" in between and CLAUSE_ENDS.isdisjoint(between)

    def _is_likened_to(self, mention: Antecedent, place: int) -> bool:
        """In "target land becomes a copy of that land", or "shares a color with" it, the two are not one target."""
        is_near = isinstance(mention.reference, Targeted) and same_sentence(mention.place, place)
        return is_near and bool(_LIKENS.fullmatch(self._phrase(int(mention.place) + 1, place)))

    def _chosen_together(self, pronoun: Pronoun, latest: Antecedent, mentions: Sequence[Antecedent]) -> Filter | None:
        """After a sentence that only chooses targets, "them" is all of those, even if the last phrase has several."""
        last = latest.reference
        if not (isinstance(last, Targeted) and latest.is_object and (pronoun.plural or pronoun.noun == "they")):
            return None
        chosen = [last]
        for each in reversed(mentions):
            target = each.reference
            if isinstance(target, Targeted) and each.is_object and pronoun.noun in ("", "they", *each.nouns):
                is_near = same_sentence(target.span[0], last.span[0])
                if is_near and self._phrase(target.span[1], chosen[0].span[0]) in _AND_CHOOSE:
                    chosen.insert(0, target)
        is_choice = self._word(chosen[0].span[0] - 1) == "choose" and not same_sentence(last.span[0], pronoun.place)
        return any_of(*chosen) if is_choice and len(chosen) > 1 else None

    def _is_off_the_battlefield(self, mention: Antecedent, place: int) -> bool:
        """In "you may sacrifice a Food. If you do, it gets +1/+1", the Food cannot be what gets that."""
        lead = " ".join(self._word(place - back) for back in (3, 2, 1))
        needs_a_permanent = self._word(place + 1) in ("gets", "gains") or _ON_A_PERMANENT.search(lead)
        if self._word(place) != "it" or not needs_a_permanent or isinstance(mention.reference, Targeted):
            return False
        start = int(mention.place) - 1
        while start > 0 and self._word(start) not in (*_AWAY, "", ",", "you"):
            start -= 1
        since = {word for at, word in self._words.items() if start < at < place}
        return self._word(start) in _AWAY and since.isdisjoint(("battlefield", "cast", "exile", "create", "manifest"))

    def _is_said_to_be_a_card(self, place: int) -> bool:
        following = takewhile(lambda word: word not in CLAUSE_ENDS, map(self._word, count(place + 1)))
        return self._word(place) == "it's" and "card" in following

    def _is_for_each(self, place: int) -> bool:
        start = max([origin for origin in self._origins if origin <= place], default=0)
        return self._word(start + (self._word(start) == "then")) == "for"

    def _is_other_than_the_group(self, pronoun: Pronoun, candidates: list[Antecedent]) -> bool:
        """Each creature deals damage to "that creature", or becomes a copy of it: it is the one spoken of before."""
        group = [each for each in candidates if each.reference == ACTED_ON][-1]  # before any "its" that meant it
        others = [each for each in candidates if each.reference != ACTED_ON]
        is_object = self._word(pronoun.place - 1) in ("to", "of") and self._word(pronoun.place + 2) != "'s"
        verbs = {self._word(at) for at in range(int(group.place), pronoun.place)}
        is_subject = same_sentence(group.place, pronoun.place) and self._word(group.place + 1) in ("deals", "becomes")
        latest = others[0] if others else group
        is_fresh = latest.place // PLACES_PER_SENTENCE + 1 == pronoun.place // PLACES_PER_SENTENCE and latest.place > 0
        is_single = (len({each.reference for each in others}) == 1 or is_fresh) and latest.plural is not True
        return (
            bool(others)
            and is_object
            and is_subject
            and is_single
            and not pronoun.plural
            and CLAUSE_ENDS.isdisjoint(verbs)
        )

    def _is_exiled_target(self, mention: Antecedent) -> bool:
        return isinstance(mention.reference, Targeted) and self._word(mention.reference.span[0] - 1) == "exile"

    def _has_become(self, noun: str, latest: Antecedent, rivals: list[Antecedent], place: int) -> bool:
        """Say whether what was spoken of last goes by a noun because of where it has just been put."""
        are_of_the_event = all(each.place < 0 for each in rivals)
        if noun == "card" and self._is_exiled_target(latest):
            comes_back = self._phrase(place - 1, place + 5) == "return that card to the battlefield"
            return not any(each.nouns for each in rivals) or (are_of_the_event and comes_back)
        if noun != "permanent" or not are_of_the_event or latest.place < 0 or not isinstance(latest.reference, Bound):
            return False
        said = " ".join(word for at, word in self._words.items() if same_sentence(at, latest.place) and at < place)
        return "card" in latest.nouns and "onto the battlefield" in said

    def _is_gone_through(self, mention: Antecedent, noun: str, place: int) -> bool:
        """Say whether a mention is of the group after a leading "for each", which goes by this noun."""
        if mention.group is None or noun not in mention.nouns or not same_sentence(mention.place, place):
            return False
        return self._word(mention.group.span[0] - 1) == "for"

    def _said(self, noun: str, mention: Antecedent) -> bool:
        """Say whether a mention that has no nouns of its own could go by this one."""
        if not isinstance(mention.reference, Bound):
            return noun not in ("token", "copy", "spell")
        said = {word.removesuffix("s") for place, word in self._words.items() if place < mention.place}
        return noun in said or (noun == "card" and "token" not in said) or (noun == "copy" and "copie" in said)

    def _ended_since(self, mention: Antecedent) -> bool:
        return (
            isinstance(mention.reference, Targeted)
            and mention.place < mention.reference.span[1]
            and self._word(mention.place + 1) == ""
        )

    def _is_the_topic(self, this: Antecedent, place: int) -> bool:
        """Say whether this card was just asked about, or just acted on, and "it" follows in the next clause."""
        lead = " ".join(self._word(this.place - back) for back in (3, 2, 1))
        between = [word for at, word in sorted(self._words.items()) if this.place < at < place]
        if self._word(place) != "it" or between[:1] == ["'s"] or place - this.place > 2 * PLACES_PER_SENTENCE:
            return False
        if lead.endswith((" if", "when", "control of")):
            return same_sentence(this.place, place)
        is_returned = lead.endswith("sacrifice") and self._word(place - 1) == "return"
        return lead.endswith((*_DONE_TO_IT, "exile", "counter from")) and not is_returned

    def _goes_on_about_this(self, this: Antecedent, between: list[str], place: int) -> bool:
        """Say whether the clause before was about this card, and the words leave no doubt that the next is too."""
        words, lead = " ".join(between), " ".join(self._word(this.place - back) for back in (3, 2, 1))
        if self._word(place) != "it":
            return False
        if words in ("and", ", then"):
            return self._word(place + 1) in ("deals", "gets", "gains", "fights") and lead.endswith(_DONE_TO_IT)
        if re.fullmatch(r"and (untap|put .* counters? on)", words):
            return lead.endswith(_DONE_TO_IT)
        if re.fullmatch(r", (remove those counters and )?(sacrifice|transform|convert|untap|put .* counter on)", words):
            return lead.endswith("counters on")
        if self._word(place - 2) in ("counter", "counters") and self._word(place - 1) == "on" and "if" in between:
            return lead.endswith(("counter on", "counters on"))  # it asks about those that were just put there
        is_tested = lead.endswith((" if", "turn and")) and between[:1] != ["'s"]
        return is_tested and same_sentence(this.place, place) and between.count(",") == 1


def same_sentence(first: float, second: float) -> bool:
    return first // PLACES_PER_SENTENCE == second // PLACES_PER_SENTENCE

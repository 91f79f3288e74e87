"""Trace each pronoun to what it means. A wrong guess is a wrong resolution, so a doubtful one is left unread."""

from bisect import insort
from collections.abc import Iterable, Sequence

from .....model.filters import Belonging, Bound, Candidate, Filter, Named, Not, Opponents, This, You, all_of, any_of
from ...effects.selections import PICKED, POOL
from ...events.linked_exile import ExiledEarlier
from ...language.nouns import Other, Pronoun, Targeted
from ...state.abilities.trigger_conditions import OTHER, PLAYER
from ...state.objects.queries import ActivePlayer
from ..sentences import PLACES_PER_SENTENCE, Sentence
from .mentions import ACTED_ON, EACH_PLAYER, HOST, MADE, Antecedent
from .surroundings import CLAUSE_ENDS, Surroundings, same_sentence

_VERBS_OF = {"chosen": "choose", "sacrificed": "sacrifice", "drawn": "draw", "tapped": "tap", "created": "create"}
_DONE_TO_EITHER = ("tap", "destroy", "exile", "return", "goad", "counter on", "counters on", "control of", "damage to")
_PLACES = frozenset({"card", "spell", "ability", "token", "copy"})


class Antecedents(Surroundings):
    """The mentions in one ability. `is_spell` says that the card itself is rarely what "it" means."""

    def __init__(self, sentences: Sequence[Sentence], mentions: Iterable[Antecedent], is_spell: bool) -> None:
        super().__init__(sentences)
        mentions = list(mentions)
        self._is_of_a_step = any("beginning" in each.nouns for each in mentions)
        # The beginning of a step brings in no second object.
        mentions = [each for each in mentions if not (each.reference == Bound(OTHER) and "beginning" in each.nouns)]
        everything = sorted(mentions, key=lambda mention: mention.place)
        self._mentions = [each for each in everything if each.only in ("", "it", "that")]
        self._reserved = [each for each in everything if each.only not in ("", "it", "that")]
        self._originals = tuple(self._mentions)
        self._is_spell = is_spell

    def trace(self, pronoun: Pronoun) -> Filter | None:
        """Return what a pronoun means, and count it as a mention of that. Ask in the order of the text."""
        mention = self._find(pronoun)
        if pronoun.plural and self._were_chosen_one_by_one(pronoun, mention):
            return Bound("chosen")
        if mention and mention.reference == ACTED_ON and self._is_of_each_described(pronoun.place, self._originals):
            return Candidate()
        if mention is None or mention.reference is None or self._is_renamed(mention, pronoun.place):
            return None
        if mention.group and self._is_in_place_of(mention, pronoun.place):
            return mention.group
        reference = self._filled(self._chosen_together(pronoun, mention, self._originals) or mention.reference)
        is_aside = self._phrase(pronoun.place, pronoun.place + 3) == "that opponent 's"  # "they" stay who they were
        if reference is not None and pronoun.noun not in ("standard", "speaker") and not is_aside:
            again = mention._replace(place=pronoun.place + 0.5, reference=reference, weak=False)
            insort(
                self._mentions, again._replace(only="it" if reference == This() else ""), key=lambda each: each.place
            )
        return reference

    def _were_chosen_one_by_one(self, pronoun: Pronoun, latest: Antecedent | None) -> bool:
        """After "choose a land of each basic land type", "those lands" are all that were chosen."""
        if latest is not None:  # several players chose, so even the last pick could be "those"
            together = [each for each in self._originals if (each.place, each.reference) == (latest.place, PICKED)]
            is_of_each_kind = {"chooses", "of", "each"} <= self._sentence_at(latest.place - 1)
            return latest.reference == PICKED and len(together) > 1 and is_of_each_kind
        picks = [each for each in self._before(pronoun.place) if each.place > 0 and pronoun.noun in each.nouns]
        is_chosen = any(word == "choose" and same_sentence(at, pronoun.place) for at, word in self._words.items())
        return is_chosen and [each.reference for each in picks].count(Bound("picked")) > 1

    def other_than(self, other: Other) -> list[Antecedent]:
        """Return the objects spoken of before the word "other", latest first, each once."""
        seen = {mention.reference: mention for mention in self._before(other.place) if mention.is_object}
        return [mention for mention in seen.values() if mention.reference is not None and not mention.weak]

    def singled_out(self, place: int, earlier: list[Antecedent]) -> Filter | None:
        """Return what was just chosen or made, if "other" or "all other" can only set the rest against that."""
        if not (self._is_spell or self._word(place - 1) == "all") or self._word(place) != "other":
            return None
        if any(each.reference == Bound("picked") for each in earlier) and any(
            word in ("choose", "chooses") for at, word in self._words.items() if at < place
        ):
            return Bound("chosen")
        return MADE if self._is_spell and any(each.reference == MADE for each in earlier) else None

    def player_before(self, place: int) -> Filter:
        """Return the player whom "another player" is other than."""
        mention = self._find(Pronoun(place, "speaker"))
        return (mention and mention.reference) or Pronoun(place)

    def subject_before(self, place: int) -> Antecedent | None:
        """Return what is dealing damage or fighting in the clause that reaches a place."""
        while (word := self._word(place := place - 1)) not in CLAUSE_ENDS or self._word(place - 1).isdigit():
            if word in ("deals", "deal", "fights"):
                return next((each for each in self._before(place) if each.is_object and not each.weak), None)
        return None

    def _is_renamed(self, mention: Antecedent, place: int) -> bool:
        """Say whether the name that an effect gave to something has since been given to something else."""
        rivals = (mention.reference, HOST if mention.reference == ACTED_ON else mention.reference)
        later = [each for each in self._originals if 0 < mention.place < each.place < place]
        return isinstance(mention.reference, Bound) and any(each.reference in rivals for each in later)

    def _filled(self, reference: Filter) -> Filter | None:
        if isinstance(reference, Named) and isinstance(reference.of, Pronoun):
            mention = self._find(reference.of)
            return mention and mention.reference and Named(reference.attribute, mention.reference)
        return reference

    def _before(self, place: float) -> list[Antecedent]:
        return [mention for mention in reversed(self._mentions) if mention.place < place]

    def _find(self, pronoun: Pronoun) -> Antecedent | None:
        earlier = self._before(pronoun.place)
        objects = [each for each in earlier if each.is_object and not self._comes_before(each, pronoun.place)]
        objects = [each for each in objects if not (_is_superseded(each, objects) or self._is_foregone(each, pronoun))]
        if objects and self._is_inside(objects[0], pronoun):
            objects = objects[1:]
        if reserved := self._kept_for(pronoun, objects):
            return reserved
        match pronoun.noun.split():
            case ["role", _]:
                return None
            case ["player"]:
                return self._player(pronoun, [mention for mention in earlier if mention.is_player])
            case ["speaker"]:
                here = [each for each in earlier if each.is_player and same_sentence(each.place, pronoun.place)]
                here += [each for each in earlier if each.is_player and each.place < 0 and not each.only]
                is_of_opponents = self._word(pronoun.place + 2).startswith("opponent")
                return here[0] if here else None if is_of_opponents else Antecedent(0, You())
            case ["they"]:
                if (pair := self._pair(objects)) and same_sentence(earlier[0].place, pair.place):
                    return pair
                named = [each for each in earlier if each.is_object or each.only != "that"]
                found = next((each for each in named if each.plural is not False or not each.is_object), None)
                return found or self._plural(objects)
            case ["anything"]:
                either = (each for each in earlier if each.is_player and each.is_object)
                return next(either, None) or next((each for each in earlier if each.only != "it"), None)
            case ["occasion"]:  # what the event or the intervening "if" spoke of
                return next((each for each in objects if each.place < 0 and each.plural is not False), None)
            case ["last"]:
                return next(iter(objects), None)
            case ["standard"]:
                standards = {each.reference: each for each in objects if each.only != "that"}
                return Antecedent(0, This()) if not standards else objects[0] if len(standards) == 1 else None
            case ["yours" | "theirs" as side, noun]:
                return _target_of_side(side == "yours", noun, objects)
            case [verb, noun]:
                return self._done(pronoun, verb, noun, objects)
            case ["spell"] if pronoun.plural and objects and objects[0].reference == Bound("copies"):
                return self._with_its_copy(pronoun, objects)
            case [noun]:
                return self._named(pronoun, noun, objects)
        if self._is_said_to_be_a_card(pronoun.place) and (card := self._named(pronoun, "card", objects)):
            return card
        if self._word(pronoun.place) in ("that", "those"):
            return self._named(pronoun, "", objects)
        return self._plural(objects) if pronoun.plural else self._it(pronoun.place, objects)

    def _is_foregone(self, mention: Antecedent, pronoun: Pronoun) -> bool:
        """After "otherwise", nothing has been picked or made by the sentence whose condition failed."""
        start = pronoun.place - pronoun.place % PLACES_PER_SENTENCE
        last = start - PLACES_PER_SENTENCE
        if (self._word(last), self._word(start)) != ("if", "otherwise") or not same_sentence(mention.place, last):
            return False
        return any(
            each.reference == mention.reference and same_sentence(each.place, last) for each in self._originals
        ) and isinstance(mention.reference, Bound | None)

    def _kept_for(self, pronoun: Pronoun, objects: list[Antecedent]) -> Antecedent | None:
        word = pronoun.noun.removeprefix("role ") if pronoun.noun.startswith("role ") else self._word(pronoun.place)
        if word == "it" and self._word(pronoun.place + 1) in ("gets", "phases") and all(it.place < 0 for it in objects):
            word = "changed"  # that is said of what was targeted, and not of the spell
        if word == "both" and any(it.place > 0 for it in objects):
            return None
        for each in reversed(self._reserved):
            if each.only == word and each.place < pronoun.place:
                if word == "those":
                    is_meant = pronoun.noun in each.nouns and all(it.plural is False for it in objects)
                else:
                    is_meant = word != "its" or not objects or objects[0].place < each.place
                return each._replace(only="") if is_meant else None
        return None

    def _player(self, pronoun: Pronoun, players: list[Antecedent]) -> Antecedent | None:
        if not players:
            return None
        if excepted := self._excepted_player(pronoun.place):
            same = self._find(Pronoun(excepted, "player"))
            if same is None or same.reference != EACH_PLAYER:
                return same
            # That name passes to each of the others as they act, but whose step it is stays known.
            return same._replace(reference=ActivePlayer()) if self._is_of_a_step else None
        found = players[0]
        if self._word(pronoun.place + 1) == "opponent" and found.reference == Bound(PLAYER):
            found = next((each for each in self._reserved if each.only == "attacked"), found)._replace(only="")
        if self._word(pronoun.place + 1) == "opponent" and self._word(found.place) in ("controller", "owner"):
            return next((each for each in players if "opponent" in each.nouns), found)  # the one who was called so
        if found.is_object and isinstance(found.reference, Targeted):
            return None  # a target that need not be a player
        return found

    def _done(self, pronoun: Pronoun, verb: str, noun: str, objects: list[Antecedent]) -> Antecedent | None:
        """Trace "the exiled card". If the instructions do no such thing, the event, the cost or another ability did."""
        stem = _VERBS_OF.get(verb, verb[:-2])
        places = [
            place
            for place, word in self._words.items()
            if place < pronoun.place and word.startswith(stem) and (word != verb or self._word(place - 1) != "the")
        ]
        if max(places, default=0) < PLACES_PER_SENTENCE and verb in ("exiled", "sacrificed", "discarded"):
            cause = next((each for each in objects if each.place < 0 and verb in each.nouns), None)
            return cause or Antecedent(0, ExiledEarlier() if verb == "exiled" else Bound(verb), (noun,), pronoun.plural)
        if not places:
            return None
        if verb == "chosen" and any(isinstance(each.reference, Targeted) for each in objects):
            return self._named(pronoun, noun, list(filter(self._may_be_called_chosen, objects)))
        done: Filter = Bound(verb)
        if self._phrase(pronoun.place + 3, pronoun.place + 6).startswith(("they control", "that player controls")):
            whose = self._find(Pronoun(pronoun.place + 3, "player", None))
            if whose is None or whose.reference is None:
                return None
            done = all_of(done, Belonging("controller", whose.reference))
        return Antecedent(0, done, (noun,), pronoun.plural) if min(places) >= PLACES_PER_SENTENCE else None

    def _may_be_called_chosen(self, mention: Antecedent) -> bool:
        """What a player picks to sacrifice or discard is not "the chosen" one."""
        return mention.reference != PICKED or not {"choose", "chooses"}.isdisjoint(self._sentence_at(mention.place))

    def _named(self, pronoun: Pronoun, noun: str, objects: list[Antecedent]) -> Antecedent | None:
        fitting = [each for each in objects if each.only != "it" and each.plural in (None, pronoun.plural)]
        compared = [each.reference for each in fitting if self._is_likened_to(each, pronoun.place)]
        fitting = [each for each in fitting if each.reference not in compared]
        is_original = self._word(pronoun.place - 2) in ("copy", "copies") and noun not in ("token", "copy")
        if self._word(pronoun.place + 2) == "had" or is_original:  # what has just been made has no past
            fitting = [each for each in fitting if each.reference != MADE]
        exact = [each for each in fitting if noun in each.nouns or (not each.nouns and self._said(noun, each))]
        if noun in ("", "permanent"):
            exact = [each for each in fitting if not _PLACES.intersection(each.nouns)] or exact
        if pronoun.plural and not fitting and (targets := self._plural(objects)):
            return (
                targets if all(noun in each.nouns for each in objects if isinstance(each.reference, Targeted)) else None
            )
        if fitting and self._has_become(noun, fitting[0], exact, pronoun.place):
            return fitting[0]
        if noun == "card" and not exact and self._word(pronoun.place - 1) in ("return", "cast", "play"):
            exact = list(filter(self._is_exiled_target, fitting))  # a card now, whatever it was called before
        if noun == "permanent" and self._is_for_each(pronoun.place):
            members = fitting[:1] + [each for each in fitting if self._is_gone_through(each, noun, pronoun.place)]
            if member := next((each for each in members if each.reference == ACTED_ON), None):
                return member
        if not exact:
            fitting = [each for each in fitting if noun in _PLACES or {"ability", "spell"}.isdisjoint(each.nouns)]
            if noun == "card":  # a token is none, and this card would go by its name
                fitting = [it for it in fitting if it.reference != MADE and "~" not in it.nouns] or fitting
            return (
                fitting[0] if len({each.reference for each in fitting}) == 1 and noun not in ("token", "copy") else None
            )
        if exact[0].reference == ACTED_ON and self._is_for_each(pronoun.place):
            return exact[0]
        if exact[0].reference == ACTED_ON and self._is_other_than_the_group(pronoun, exact):
            return next(each for each in exact if each.reference != ACTED_ON)
        # A member of a group, or "any target", is no likelier than the one thing that was spoken of before it.
        is_loose = exact[0].is_player or (exact[0].reference == ACTED_ON and not pronoun.plural)
        if is_loose and len({each.reference for each in (fitting if exact[0].is_player else exact)}) > 1:
            single = [each for each in exact if not (each.group and each.group.description.plural)]
            is_plain = not exact[0].is_player and len({each.reference for each in single}) == 1
            return single[0] if is_plain and isinstance(single[0].reference, Targeted) else None
        return None if self._has_rival(exact, noun) else exact[0]

    def _has_rival(self, candidates: list[Antecedent], noun: str = "") -> bool:
        """Two targets of one sentence are equally likely, and so are a target and the token that was made after it."""
        first = candidates[0]
        second = next((each for each in candidates if each.reference != first.reference), None)
        if second is None or not isinstance(second.reference, Targeted):
            return False
        if isinstance(first.reference, Targeted):
            return same_sentence(first.reference.span[0], second.reference.span[0]) and self._ended_since(first)
        return bool(noun) and noun not in _PLACES and not first.nouns

    def _pair(self, objects: list[Antecedent]) -> Antecedent | None:
        """Return both of "~ and target creature", if they were spoken of last."""
        target = objects[0].reference if objects else None
        if not isinstance(target, Targeted) or self._word(target.span[0] - 1) != "and":
            return None
        first = next((each.reference for each in objects if int(each.place) == target.span[0] - 2), None)
        is_pair = first == This() and self._word(target.span[1]) in ("", ",", ".")
        return objects[0]._replace(reference=any_of(This(), target), plural=True) if is_pair else None

    def _with_its_copy(self, pronoun: Pronoun, objects: list[Antecedent]) -> Antecedent | None:
        """After a spell is copied once, "those spells" are it and the copy. Several copies could be meant alone."""
        copies, *earlier = objects
        original = next((each.reference for each in earlier if "spell" in each.nouns and each.plural is False), None)
        verb = max((at for at, word in self._words.items() if word == "copy" and at < copies.place), default=0)
        is_once = bool(verb) and {"twice", "times", "each", "copies"}.isdisjoint(self._sentence_at(verb))
        if not (is_once and original and copies.reference):
            return None
        return copies._replace(reference=any_of(original, copies.reference), nouns=(pronoun.noun,), plural=True)

    def _plural(self, objects: list[Antecedent]) -> Antecedent | None:
        if objects and isinstance(objects[0].reference, Targeted) and objects[0].plural is False:
            targets = list(dict.fromkeys(each.reference for each in objects if each.reference != This()))[::-1]
            are_all_targets = len(targets) > 1 and all(isinstance(each, Targeted) for each in targets)
            return (
                objects[0]._replace(reference=any_of(*filter(None, targets)), plural=True) if are_all_targets else None
            )
        several = [each for each in objects if each.plural is not False]
        return None if not several or self._has_rival(several) else several[0]

    def _it(self, place: int, objects: list[Antecedent]) -> Antecedent | None:
        if (self._word(place - 1), self._word(place)) == ("and", "its") and (verb := self._becoming(place)):
            return next((each for each in objects if each.place < verb and same_sentence(each.place, verb)), None)
        single = [each for each in objects if not each.plural and each.only != "that"]
        gone = [each for each in single if self._is_off_the_battlefield(each, place)]
        named = {each.reference for each in gone if isinstance(each.reference, Bound)}
        single = [each for each in single if each not in gone and each.reference not in named]
        single = [each for each in single if not each.weak] or single
        if self._word(place - 1) in ("with", "as") and {"shares", "share", "same"} & {
            *map(self._word, range(place - 5, place))
        }:
            # What is being described is not what it is compared with.
            single = [each for each in single if each.reference is not None or not same_sentence(each.place, place)]
            if self._phrase(place + 1, place + 3) == "from among":  # nor are the cards that it is one of
                single = [each for each in single if each.reference != POOL]
        if self._word(place + 1) == "was" and self._word(place + 2) == "kicked":  # no player was
            single = [each for each in single if not each.is_player] or single
        if (
            self._word(place - 1) in ("copy", "return") or self._word(place - 2) == "copy"
        ):  # in "copy it, then return it", both are of the original
            single = [each for each in single if "copy" not in each.nouns] or single
        lead = f"{self._word(place - 2)} {self._word(place - 1)}"
        if lead in ("attached to", "that's blocking", "card from") and single and single[0].reference is None:
            single = single[1:] if same_sentence(single[0].place, place) else single  # it is not its own host
        if self._phrase(place - 3, place) in ("was attached to", "were attached to"):
            single = [each for each in single if each.place < 0] or single  # as the event found it
        if self._word(place - 1) == "sacrifice" and self._has_rival(single):  # only one's own can be
            return _target_of_side(True, "permanent", single)
        if not single or self._could_be_either_party(single[0], objects, place):
            return None
        word, following = self._word(place), self._word(place + 1)
        if word == "itself" or (word == "its" and self._word(place - 2) == "equal"):
            subject = self.subject_before(place)
            if (
                self._phrase(place - 6, place - 5) == "that"
                and self._phrase(place - 4, place) == "deals that damage to"
            ):
                return self._find(Pronoun(place - 6, self._word(place - 5)))  # a redirection keeps no such subject
            if subject and not (self._is_spell and subject.reference == This()):
                return subject
        if (
            word == "it"
            and self._word(place + 1 + (following == "also")) == "deals"
            and (dealer := self._last_dealer(place))
        ):
            return dealer
        # What was paid as a cost goes by "the sacrificed creature" and the like, once this card has been spoken of.
        paid = [each for each in single if each.reference is None and 0 <= each.place < PLACES_PER_SENTENCE]
        others = [each for each in single if each.reference != This() and each not in paid]
        if single[0].reference != This() or not others:
            return None if self._has_rival(single) else single[0]
        return self._this_or(others[0], single[0], place)

    def _could_be_either_party(self, latest: Antecedent, objects: list[Antecedent], place: int) -> bool:
        """In "whenever ~ blocks a creature, tap it", nothing says which of the two is tapped."""
        if latest.place > 0 or latest.reference != This() or self._word(place) != "it":
            return False
        has_rival = any(each.reference == Bound(OTHER) and "creature" in each.nouns for each in objects)
        return has_rival and self._phrase(place - 2, place).endswith(_DONE_TO_EITHER)

    def _becoming(self, place: int) -> int:
        """In "~'s power becomes that card's power and its toughness becomes ...", both are of what comes first."""
        verbs = [at for at, word in self._words.items() if word == "becomes" and same_sentence(at, place)]
        earlier = [at for at in verbs if at < place and self._word(at - 1) in ("power", "toughness")]
        return max(earlier, default=0) if {place + 2, place + 3} & {*verbs} else 0

    def _last_dealer(self, place: int) -> Antecedent | None:
        """In "~ deals 2 damage to it. If ..., it deals 4 damage instead", the same source deals both."""
        start = place - place % PLACES_PER_SENTENCE
        if self._word(start) in ("when", "whenever") and self._word(start + 1) in ("it", "that", "the"):
            return None  # a later trigger has a subject of its own
        verbs = [at for at, word in self._words.items() if word == "deals" and PLACES_PER_SENTENCE <= at < place]
        return self.subject_before(max(verbs) + 1) if verbs else None

    def _this_or(self, other: Antecedent, this: Antecedent, place: int) -> Antecedent | None:
        """Choose between this card, which was spoken of last, and something that was spoken of earlier."""
        between = [self._word(at) for at in range(int(this.place) + 1, min(place, int(this.place) + 40))]
        one_clause = CLAUSE_ENDS.isdisjoint(between)
        following = self._word(place + 1)
        if this.place % 1 or (one_clause and (following == "owner" or ("with" in between and "on" in between))):
            return this
        is_of_a_spell = any("spell" in each.nouns for each in self._mentions if each.place < 0)
        is_about_counters = following == "has" or self._word(place - 2) in ("counter", "counters")
        if is_of_a_spell and other.place < 0 and self._word(place - 1) in ("tap", "untap"):
            return this
        if self._word(place - 1) in ("transform", "attach", "flip") or (is_of_a_spell and is_about_counters):
            return this
        if is_about_counters and between[:4] == ["deals", "damage", "equal", "to"]:
            return this
        if between == [",", "then", "return"] and self._word(this.place - 1) == "exile":
            return this
        if not self._is_spell and self._goes_on_about_this(this, between, place):
            return this
        if following == "controller" or self._is_spell or (one_clause and self._word(place) != "its"):
            return other
        is_subject = self._word(place - 1) in CLAUSE_ENDS and self._word(place) != "its"
        if is_subject and other.place < 0 and following in ("gains", "can't", "becomes"):
            return this
        return this if self._is_the_topic(this, place) else None


def _target_of_side(is_yours: bool, noun: str, objects: list[Antecedent]) -> Antecedent | None:
    """Trace "the creature you control" or "the creature you don't control" to the one target that was called so."""
    yours = Belonging("controller", You())
    wanted = {yours} if is_yours else {Not(yours), Belonging("controller", Opponents())}
    found = {
        each.reference: each
        for each in objects
        if isinstance(each.reference, Targeted)
        and noun in (*each.nouns, "permanent")
        and not wanted.isdisjoint(getattr(qualities := each.reference.description.qualities, "parts", (qualities,)))
    }
    return found.popitem()[1] if len(found) == 1 else None


def _is_superseded(mention: Antecedent, objects: list[Antecedent]) -> bool:
    """Say whether words like "a creature" only described the object that their sentence went on to pick."""
    if mention.reference is not None or not mention.nouns:
        return False
    picks = [each for each in objects if each.reference == Bound("picked") and each.place > mention.place]
    return any(same_sentence(each.place, mention.place) and mention.nouns[0] in each.nouns for each in picks)

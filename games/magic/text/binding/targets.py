"""Find the target phrases of a sentence from its words alone, so that none is lost when its effect is unread."""

import re

from msgspec.structs import replace

from .....model.amounts import ZERO, Amount
from .....model.conditions import IfElse
from .....model.errors import NotUnderstoodError
from ...language.nouns import CARDS, Targeted, divided
from ...language.vocabulary import NUMBERS, words
from ..sentences import Sentence

_LONGEST_COUNT = 6  # tokens before "target"
# The word "target" where it is a verb, or speaks of targets that something else has.
_NOT_A_SLOT = re.compile(
    r"\b(the|new|single|that|each|its|their|a|could|can't|must|doesn't|don't|it|no|legal|illegal|same|those"
    r"|one or more|only one|which|spell|of|all|additional|first|different) targets?$"
)
_COUNTED_TARGETS = re.compile(r"(any number of|each of \w+|up to \w+) targets$")
_ENDS_A_PHRASE = words("""
    's ' . : ; — to into onto until unless instead this during for as if then by at where except before after equal face
    twice also secretly can can't must may would is are isn't has have doesn't don't gets get gains gain loses lose
    deals deal becomes become fights fight attacks attack blocks block draws draw discards discard mills mill reveals
    reveal sacrifices sacrifice exiles exile puts put creates create chooses choose searches search shuffles shuffle
    returns return looks takes skips pays adds untaps taps scries surveils investigates connives connive explores phases
    phase controls control owns exchanges exchange casts plays guesses faces flips flip names separates destroys blights
    manifests manifest assigns adapts activates copies amasses endures dies leaves
""")
_AFTER_AND = words("""
    each all up target another any it its you that ~ the x a an half they their then put draw return exile gain create
    tap untap lose sacrifice destroy attach remove choose copy gets gains loses deals can't has separate reveal search
    shuffle prevent
""")
_ENDING_PHRASES = re.compile(
    r"(on (top|the (top|bottom)|(your|their) choice)|from (combat|the battlefield)|without paying|in addition"
    r"|(and|or) (\d+|(one|two|three|four)(?! or))|(second|third) from|just beneath|x times|under|back|enters|as many"
    r")(?!\S)"
)
_DIVIDING = words("divided distribute distributes")
_EXILED_WITH_COUNTERS = re.compile(r"with (\w+ )+counters? on it")
_CONTINUES_A_COUNT = frozenset({"x", "many", "other", "another", "or", "more", "second", "third", "any", *NUMBERS})


def slot_words(sentence: Sentence) -> list[int]:
    """Return the indexes of the words "target" and "targets" that ask for a target to be chosen."""
    tokens = sentence.tokens
    return [index for index, word in enumerate(tokens) if word in ("target", "targets") and _asks(sentence, index)]


def _asks(sentence: Sentence, index: int) -> bool:
    tokens = sentence.tokens
    before = " ".join(tokens[max(0, index - 3) : index + 1])
    if tokens[index] == "targets":
        return bool(_COUNTED_TARGETS.search(before)) or tokens[index - 1] in (*NUMBERS, "x", "other", "many")
    if not _NOT_A_SLOT.search(before):
        return not (
            tokens[index - 1] in ("spells", "abilities", "cast", "to") and not sentence.matches("anyone", index + 1)
        )
    # "Control of target creature" and "each creature that target player controls" do ask.
    if tokens[index - 1] == "that":
        return tokens[index + 1 : index + 2] in (("player",), ("opponent",))
    leads_in = tokens[index - 1] in ("of", "~", "it", "spell", "each", "a", "first", "more")
    return leads_in and bool(sentence.matches("anyone", index + 1))


def deferred_from(sentence: Sentence) -> int | None:
    """Return the index from which a sentence is the effect of a trigger that it sets up, if it sets one up."""
    tokens = sentence.tokens
    for index, word in enumerate(tokens):
        triggers = word in ("when", "whenever") or tokens[index : index + 3] == ("at", "the", "beginning")
        if triggers and (index == 0 or tokens[index - 1] in (",", "then", "and")):
            return tokens.index(",", index) if "," in tokens[index:] else None
    return None


def salvage(sentence: Sentence, indexes: list[int]) -> list[Targeted] | None:
    """Return the whole phrase around each of these words, or None if any might have more to it than was read."""
    found = [_phrase_around(sentence, index) for index in indexes]
    targets = [target for target in found if target is not None]
    if len(targets) < len(found):
        return None
    if not _DIVIDING.isdisjoint(sentence.tokens) and "evenly" not in sentence.tokens:
        amount = _divided_amount(sentence)
        sharing = divided(targets[0], amount) if amount is not None and len(targets) == 1 else None
        return [sharing] if sharing else None
    return _for_each_player(sentence, with_shared_place(targets))


def with_shared_place(targets: list[Targeted]) -> list[Targeted]:
    """In "target land card and target Aura card from your graveyard", the place is said once for all of a list."""
    placed = targets[-1:]
    for target in reversed(targets[:-1]):
        own, following = target.description, placed[0].description
        if own.place == CARDS and following.zone == "graveyard" and placed[0].span[0] - target.span[1] <= 2:
            target = replace(target, description=replace(own, zone=following.zone, place=following.place))
        placed.insert(0, target)
    return placed


def _phrase_around(sentence: Sentence, index: int) -> Targeted | None:
    for start in range(max(0, index - _LONGEST_COUNT), index + 1):
        matches = [match for match in sentence.matches("targeted", start) if match[0] > index]
        if matches and not any(word in ("target", "targets") for word in sentence.tokens[start:index]):
            end, target = max(matches, key=lambda match: match[0])
            is_whole = _begins_here(sentence, start) and _ends_here(sentence, end)
            return target if is_whole else None
    return None


def _begins_here(sentence: Sentence, start: int) -> bool:
    before = " ".join(sentence.tokens[max(0, start - 2) : start])
    if start and sentence.tokens[start - 1] in _CONTINUES_A_COUNT:
        return before == "and/or" or (before.endswith(" or") and not _is_number(sentence.tokens[start]))
    return before not in ("up to", "number of") and not before.endswith(("twice", "plus", "half"))


def _is_number(word: str) -> bool:
    return word in NUMBERS or word.isdigit()


def _ends_here(sentence: Sentence, end: int) -> bool:
    """Say whether the words after a phrase are sure to be no part of it."""
    first, second, rest = sentence.word(end), sentence.word(end + 1), " ".join(sentence.tokens[end : end + 8])
    if not first or _ENDING_PHRASES.match(rest) or (first in ("and", "or") and second in _AFTER_AND):
        return True
    if first == "each":
        return _ends_here(sentence, end + 1)
    if first == ",":
        item = end + 1 + (second in ("or", "and", "and/or"))
        is_item = sentence.matches("core", item) or sentence.word(item) in ("with", "each")
        return not is_item and sentence.word(end + 2) not in (",", "or")
    if _EXILED_WITH_COUNTERS.match(rest):
        return "exile" in sentence.tokens[:end]
    return first in _ENDS_A_PHRASE and not rest.startswith(("at random", "as you choose"))


def _divided_amount(sentence: Sentence) -> Amount | None:
    found = [amount for start in range(len(sentence.tokens)) for _, amount in sentence.matches("shared_out", start)]
    return found[0] if found else None


def is_another_division(sentence: Sentence) -> bool:
    return "instead" in sentence.tokens and not _DIVIDING.isdisjoint(sentence.tokens)


def divided_otherwise(target: Targeted, sentence: Sentence) -> Targeted:
    """Read "if X is 6 or more, ~ deals twice X damage divided as you choose among them instead"."""
    _, condition = sentence.longest("condition", 1, before=(",",))
    amount = _divided_amount(sentence)
    if sentence.word(0) != "if" or condition is None or amount is None or target.divides is None:
        raise NotUnderstoodError(sentence.text)
    return replace(target, divides=IfElse(condition, amount, target.divides))


def repeats_for_each(sentence: Sentence, target: Targeted) -> bool:
    """Say whether a target phrase comes after a leading "for each ...,", which may ask for it several times."""
    before = sentence.tokens[: target.span[0] - sentence.origin]
    return before[:2] in (("for", "each"), ("for", "any")) and "," in before


def _for_each_player(sentence: Sentence, targets: list[Targeted]) -> list[Targeted] | None:
    if not repeats_for_each(sentence, targets[-1]):
        return targets
    every = sentence.matches("each_player", 0)
    players = every or sentence.matches("some_players", 0)
    if not players or len(targets) != 1 or not targets[0].most_is_one:
        return None
    return [replace(targets[0], each_of=players[0][1], least=targets[0].least if every else ZERO)]

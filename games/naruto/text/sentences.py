"""Parse a block of text into sentences, and join those that continue, correct or list options for another."""

import re
from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from ....model.amounts import ONE, ZERO, Amount, Number, Stat
from ....model.conditions import COMPARISONS, Compare, Condition, IfElse, Negation, Where
from ....model.effects import NOTHING, Effect, InOrder, UnreadEffect
from ....model.expressions import walk
from ....model.filters import Filter, Not, Tagged, This, User, all_of
from ..effects.cards import Draw, JoinTeam, Look, Move, Shuffle
from ..effects.choosing import Pick
from ..effects.entering import BecomeNinja, OnTerms
from ..effects.flow import By, If, Instruction, May, OneOption, Option, Repeat, in_order, steps_of
from ..effects.ninjas import Damage, PlaceCoins, SetStatus
from ..effects.players import Flip, Repeated
from ..language.battles import NoDamage
from ..language.facts import Done, Is, Tally
from ..language.filters import INJURED, OPPONENT, YOU, DeckEnd, Noted
from ..language.printed import CARD_TYPES
from ..language.tags import STATUS_HEALTHY
from ..language.vocabulary import SYMBOLS
from ..state.keys import TURN_MARKER
from .amending.dependents import dependent, if_still_in_play, with_shared_object
from .amending.riders import amended
from .binding import placeholders
from .binding.placeholders import has, replaced
from .binding.retelling import retold
from .normalize import Sentence, among_those_shown, with_tested_numbers
from .parsing import parse
from .phrases.templates import on_terms
from .phrases.things.qualities import lacking
from .tokens import sentences
from .triggers.replacing import as_standing, limited

_MARKER = re.compile(
    rf"(?:^|(?<=[\s:]))(?<![Tt]arget )\(?(\d\d?\+?|[A-Z][a-z]+)\)\s|(?:^|\s)(Even|Odd|{'|'.join(SYMBOLS).title()}):\s"
)
_LIST = re.compile(
    r"(.*?\.\s+)??([^.]*\bfollowing\b[^.:«]*)[.:]\s*((?:\(?(?:\d{1,2}\+?|[A-Z][a-z]+)\)|[A-Z][a-z]+:).*)"
)
_INNER_TARGET = re.compile(
    r'(?<![Tt]he )\b[Tt]arget (?:opposing |injured |healthy |Head |Back |"[^"]*" )*Ninja(?: you control| your '
    r"opponent controls)?"
    r"(?: opposing (?:this Ninja|the user))?"
    r"(?='s | (?:would|is|was|wins|receives|uses|has|becomes|can|cannot|must|gets|did|does|[Aa]ttacks|[Bb]locks)\b)"
)
# Whoever carries out an instruction makes its choices, so text that gives them to the other player would be misread.
_CHOSEN_BY_ANOTHER = re.compile(
    r"\b(?:opponent|player|they) (?:must |can |may )?(?!controls|has|have|owns)[a-z]+ [^,]*of your choice"
    r"|^(?!.*\b(?:opponent|players?|they|controller|owner) [a-z]+ ).*of their choice"
)
_SHARED_OBJECT = re.compile(r"\b(?:on|onto|to|from|in|into) or\b")
_FOLLOWS_ON = re.compile(r"in that case|otherwise|if (?:so|not|you do|they do)\b", re.IGNORECASE)
_OPENS_WITH_EVENT = re.compile(
    r"(?:during this turn, |in that case, |then, )?(?:when|each time|at the|if)\b", re.IGNORECASE
)
_TYPES = frozenset(Tagged(f"type:{kind}") for kind in CARD_TYPES)


def parse_block(text: str) -> list[Sentence]:
    """Parse a block of text, sentence by sentence. A list of options counts as one sentence."""
    listing = _LIST.fullmatch(text)
    if listing is None or not _MARKER.match(listing[3]):
        return [(one, _parse_sentence(one)) for one in sentences(text) if one.strip('"]') or one == text]
    whole = text[listing.start(2) :]
    return [*parse_block(listing[1] or ""), (whole, _with_options(listing[2], listing[3]) or UnreadEffect(whole))]


def parse_effect(text: str) -> Effect:
    return in_order(*(effect for _, effect in folded(parse_block(text))))


def _parse_sentence(text: str) -> Effect:
    if text.endswith(" instead") and "discarded" in text and (fate := parse("victims_fate", text)):
        return cast(Effect, fate)
    if _CHOSEN_BY_ANOTHER.search(text):
        return UnreadEffect(text)
    inline = re.fullmatch(r"(.*\bfollowing\b[^:«]*): (.*) OR (.*)", text)
    if inline:
        return _with_options(inline[1], f"1) {inline[2]}. 2) {inline[3]}") or UnreadEffect(text)
    if " OR " in text:
        return placeholders.Either(tuple(map(_parse_sentence, text.split(" OR "))))
    effect: Effect | None = parse("sentence", text)
    if effect is None and len(aimed := _INNER_TARGET.findall(text)) == 1:
        # An event or a description cannot declare a target, so that is named first.
        first, rest = parse("objects", aimed[0]), parse("sentence", text.replace(aimed[0], "that Ninja"))
        effect = first and rest and in_order(Look(first, "selected"), rest)
    if effect and _SHARED_OBJECT.search(text):
        effect = replaced(effect, placeholders.Either, with_shared_object)
    if effect and re.search(r"\b[Tt]his in[- ]play\b", text):
        effect = replaced(effect, placeholders.Delayed, if_still_in_play)
    return replaced(effect, InOrder, among_those_shown) if effect else parse_retold(text) or UnreadEffect(text)


def parse_retold(text: str) -> Effect | None:
    """Read text about another player, or about each, as if it were that player's own."""
    follows = re.match("In that case, ", text)
    found = retold(text[follows.end() :] if follows else text)
    if found is None or found[1] == text:
        return None
    effect = parse_effect(found[1])
    # These are settled once for the whole card, from its controller's side.
    if has(
        effect, UnreadEffect, placeholders.Define, placeholders.AboutCost, placeholders.Either, placeholders.NewTarget
    ):
        return None
    effect = By(found[0], effect, as_own=True)
    return If(Done(), effect) if follows else effect


def _with_options(heading: str, listed: str) -> Effect | None:
    effect, pieces = parse("sentence", heading), _MARKER.split(listed)
    leads = [node for node in walk(effect) if isinstance(node, placeholders.OptionList)]
    labels = [(one or other).lower() for one, other in zip(pieces[1::3], pieces[2::3], strict=True)]
    if len(leads) != 1:
        return None
    effects = [By(YOU, one) if leads[0].for_you else one for one in map(parse_effect, pieces[3::3])]
    if (options := _options(leads[0], labels, effects)) is None:
        return None
    as_own = not leads[0].for_you
    effect = replaced(effect, By, lambda by: replace(by, as_own=as_own) if by.effect == leads[0] else by)
    return placeholders.swapped(cast(Effect, effect), leads[0], options)


def _options(lead: placeholders.OptionList, labels: list[str], effects: list[Effect]) -> Effect | None:
    if lead.basis is None:
        if lead.count is None:
            return None
        least, most = lead.count
        return placeholders.Either(tuple(effects), ONE if least == ZERO else least, most or Number(len(effects)))
    options = [
        Option(condition, effect)
        for label, effect in zip(labels, effects, strict=True)
        if (condition := _tier(lead.basis, label))
    ]
    if (
        len(options) < len(effects)
        or lead.count not in (None, (ONE, ONE))
        or has(tuple(effects), placeholders.NewTarget)
    ):
        return None
    return OneOption(tuple(options)) if lead.count else in_order(*(If(one.condition, one.effect) for one in options))


def _tier(basis: Amount | Filter, label: str) -> Condition | None:
    if isinstance(basis, Filter):
        kind = "symbol" if label in SYMBOLS else "type" if label in CARD_TYPES else ""
        return Is(basis, Tagged(f"{kind}:{label}")) if kind else None
    if label in ("even", "odd"):
        marker = isinstance(basis, Stat) and basis.attribute == TURN_MARKER
        return Is(basis.of, Tagged(f"mark:{label} turn marker")) if isinstance(basis, Stat) and marker else None
    return (
        Compare(basis, ">=" if "+" in label else "=", Number(int(label.rstrip("+")))) if label[0].isdecimal() else None
    )


def folded(steps: Sequence[Sentence]) -> list[Sentence]:
    """Join to the sentence before it any sentence that continues or corrects it."""
    result: list[Sentence] = []
    for text, effect in with_tested_numbers(steps):
        if isinstance(effect, placeholders.OptOut):
            unless = If(Negation(Done()), in_order(*(step for _, step in result)))
            result = [(". ".join([*(line for line, _ in result), text]), in_order(effect.effect, unless))]
            continue
        if result and (condition := _voiding(effect)):
            whole = If(
                condition.part if isinstance(condition, Negation) else Negation(condition),
                in_order(*(step for _, step in result)),
            )
            result = [(". ".join([*(line for line, _ in result), text]), whole)]
            continue
        if isinstance(effect, placeholders.Otherwise):
            _join_cases(result)
            _join_to_condition(result)
        if result[1:] and _is_the_other_case(result[-2][1], effect):
            _join_to_condition(result)
        if _resized(result, effect):
            result[-1] = (f"{result[-1][0]}. {text}", result[-1][1])
            continue
        joined = (dependent(result, (text, effect)) or _joined(result[-1], (text, effect))) if result else None
        if joined is None:
            result.append((text, effect))
        else:
            result[-1] = (f"{result[-1][0]}. {text}", joined)
    return [(text, replaced(effect, placeholders.Delayed, as_standing)) for text, effect in result]


def _voiding(effect: Effect) -> Condition | None:
    """Return the condition on which a sentence takes back those before it, unless it asks what they did."""
    if isinstance(effect, If | placeholders.TrailingIf) and effect.then == placeholders.Void():
        asks = has(effect.condition, Tally, Noted, Done, placeholders.It)
        return None if asks or getattr(effect, "otherwise", NOTHING) != NOTHING else effect.condition
    return None


def _resized(steps: list[Sentence], correction: Effect) -> bool:
    """Apply "if A, reveal the top 8 cards instead" to the earlier sentence that revealed fewer."""
    match correction:
        case If(condition, placeholders.InsteadOfThat(Look(placeholders.Mention(DeckEnd(_, count)))), otherwise) if (
            otherwise == NOTHING
        ):
            for number, (text, effect) in enumerate(steps):
                ends = [
                    end
                    for look in walk(effect)
                    if isinstance(look, Look)
                    for end in walk(look)
                    if isinstance(end, DeckEnd)
                ]
                if len(ends) == 1:
                    resized = replace(ends[0], count=IfElse(condition, count, ends[0].count))
                    steps[number] = text, placeholders.swapped(effect, ends[0], resized)
                    return True
    return False


def _join_cases(steps: list[Sentence]) -> None:
    """In "If it is A, B. If it is C, D. Otherwise, E", E is for a card that is neither."""
    while steps[1:]:
        (text, before), (line, second) = steps[-2:]
        *earlier, first = steps_of(before) or (NOTHING,)
        if not (isinstance(first, If) and isinstance(second, If) and first.otherwise == NOTHING):
            return
        tests = [one for one in (first.condition, second.condition) if isinstance(one, Is)]
        if not tests[1:] or not all(isinstance(placeholders.described(one.objects), placeholders.It) for one in tests):
            return
        # A card may have two symbols, say, but only one type.
        apart = {one.description for one in tests} <= _TYPES and tests[0].description != tests[1].description
        cases = in_order(*earlier, replace(first, otherwise=second)) if apart else UnreadEffect(f"{text}. {line}")
        steps[-2:] = [(f"{text}. {line}", cases)]


def _with_last_case(cases: If, effect: Effect) -> If | None:
    if cases.otherwise == NOTHING:
        return replace(cases, otherwise=effect)
    rest = _with_last_case(cases.otherwise, effect) if isinstance(cases.otherwise, If) else None
    return rest and replace(cases, otherwise=rest)


def _is_the_other_case(first: Effect, second: Effect) -> bool:
    if not (isinstance(first, If) and isinstance(second, If)):
        return False
    sides = {node.name for node in walk((first.condition, second.condition)) if isinstance(node, Tally)}
    return sides == {"heads", "tails"} or _exclude(first.condition, second.condition)


def _join_to_condition(steps: list[Sentence]) -> None:
    """In "If A, B. Then, C. Otherwise, D", C too depends on A."""
    if not steps[1:]:
        return
    (text, first), (line, second) = steps[-2:]
    if isinstance(first, If) and first.otherwise == NOTHING and not has(second, If, May):
        inner = first.then if first.condition == Done() and isinstance(first.then, If) else None
        then = replace(inner, then=in_order(inner.then, second)) if inner else in_order(first.then, second)
        steps[-2:] = [(f"{text}. {line}", replace(first, then=then))]


def _joined(before: Sentence, after: Sentence) -> Effect | None:
    if before[1] == NOTHING:
        return None
    (*earlier, last), effect = steps_of(before[1]), after[1]
    if whole := amended(before[1], *after):
        return whole
    if (
        isinstance(effect, placeholders.UseLimit)
        and effect.uses
        and effect.period == "turn"
        and has(last, placeholders.Delayed)
    ):
        return limited(replaced(before[1], placeholders.Delayed, as_standing), effect.uses)
    if isinstance(effect, placeholders.Likewise):
        deed = last.effect if isinstance(last, May) else before[1]
        plain = not has(deed, placeholders.TheTarget, placeholders.NewTarget, This, User, If, placeholders.Define)
        return in_order(before[1], By(OPPONENT, May(deed) if effect.optional else deed, as_own=True)) if plain else None
    if isinstance(effect, placeholders.Otherwise) and isinstance(last, placeholders.TrailingIf):
        aimed = getattr(last.then, "objects", None) == placeholders.Mention(placeholders.TheTarget())
        test = (
            placeholders.swapped(last.condition, placeholders.It(), placeholders.TheTarget())
            if aimed
            else last.condition
        )
        last = last if has(test, placeholders.It) else If(test, last.then)
    if isinstance(effect, placeholders.Restating):
        return before[1] if any(type(node).__name__ == effect.kind for node in walk(last)) else None
    if isinstance(effect, placeholders.NotCumulative):
        lasts = all(isinstance(step, placeholders.Continuous | placeholders.Delayed) for step in steps_of(before[1]))
        return in_order(Repeated(), If(Negation(Done()), before[1])) if lasts else None
    if isinstance(effect, placeholders.CoinLimit):
        placed = [one for one in walk(before[1]) if isinstance(one, PlaceCoins) and effect.kind in ("", one.kind)]
        return placeholders.swapped(before[1], placed[0], replace(placed[0], most=effect.most)) if placed else None
    if isinstance(effect, placeholders.Unreduced):
        return replaced(before[1], Damage, lambda one: OnTerms(one, ("unreduced",))) if has(before[1], Damage) else None
    if isinstance(effect, placeholders.Beforehand):
        at_once = has(before[1], Damage) and not has(before[1], placeholders.Delayed, Done, Move)
        return in_order(effect.effect, before[1]) if at_once else None
    if isinstance(effect, placeholders.EntryTerms):
        return on_terms(before[1], effect.terms)
    if isinstance(effect, placeholders.Excluding):
        aimed = placeholders.Mention(placeholders.TheTarget())
        if not has(before[1], Pick) and sum(node == aimed for node in walk(before[1])) == 1:
            return placeholders.swapped(
                before[1], aimed, placeholders.Mention(all_of(aimed.part, lacking(effect.spared)))
            )
        picks = [node for node in walk(before[1]) if isinstance(node, Pick) and placeholders.zone_of(node) != "chakra"]
        picks = picks or [node for node in walk(before[1]) if isinstance(node, Pick)]
        if len(picks) != 1:
            return None
        return placeholders.swapped(
            before[1], picks[0], replace(picks[0], among=all_of(picks[0].among, lacking(effect.spared)))
        )
    if isinstance(last, Damage) and (spared := _spared_by(after)):
        return in_order(*earlier, replace(last, objects=all_of(last.objects, Not(spared))))
    if isinstance(effect, BecomeNinja) and has(last, JoinTeam):
        return in_order(*earlier, effect, last)
    if _goes_inside(before[0], last, after):
        field = "then" if isinstance(last, If) else "effect"
        inner = getattr(last, field)
        return in_order(
            *earlier, replace(last, **{field: _joined((before[0], inner), after) or in_order(inner, effect)})
        )
    if isinstance(effect, placeholders.Otherwise) and isinstance(last, If) and last.otherwise == NOTHING:
        if isinstance(last.condition, Done) and isinstance(last.then, If) and last.then.otherwise == NOTHING:
            return in_order(*earlier, replace(last, then=replace(last.then, otherwise=effect.effect)))
        then = NOTHING if last.then == placeholders.Void() else last.then
        return in_order(*earlier, replace(last, then=then, otherwise=effect.effect))
    if isinstance(effect, placeholders.Otherwise) and isinstance(last, If):
        cases = _with_last_case(last, effect.effect)
        return cases and in_order(*earlier, cases)
    if isinstance(effect, If) and effect.otherwise == NOTHING and has(effect.then, placeholders.InsteadOfThat):
        return _corrected([*earlier, last], effect)
    if isinstance(effect, If) and isinstance(last, If) and last.otherwise == NOTHING and after[0].startswith("If"):
        return (
            in_order(*earlier, replace(last, otherwise=effect)) if _exclude(last.condition, effect.condition) else None
        )
    return None


def _spared_by(sentence: Sentence) -> Filter | None:
    """After an instruction that gives Damage, "it cannot give Damage to ..." is about that instruction."""
    text, effect = sentence
    if isinstance(effect, placeholders.Continuous) and isinstance(effect.continuous, NoDamage) and not effect.during:
        return effect.continuous.to if re.match("It |This (?:Jutsu|card|Mission)", text) else None
    return None


def _exclude(one: Condition, other: Condition) -> bool:
    """Say whether two conditions are cases of one test, which is then made once, before either is acted on."""
    if other == Negation(one):
        return True
    if isinstance(one, Is) and isinstance(other, Is):
        first, second = one.description, other.description
        if isinstance(first, Where) and isinstance(second, Where):
            return _exclude(first.condition, second.condition)
        return {first, second} == {INJURED, Tagged(STATUS_HEALTHY)}
    if not (isinstance(one, Compare) and isinstance(other, Compare) and one.left == other.left) or has(one, Tally):
        return False
    if not (isinstance(one.right, Number) and isinstance(other.right, Number)):
        return False
    limits = one.right.value, other.right.value
    cases = [limit + step for limit in limits for step in (-1, 0, 1)]
    return not any(
        COMPARISONS[one.comparison](n, limits[0]) and COMPARISONS[other.comparison](n, limits[1]) for n in cases
    )


def _goes_inside(text: str, last: Effect, after: Sentence) -> bool:
    """Say whether a sentence is carried out only as part of the delayed or conditional instruction before it."""
    line, effect = after
    if (
        not isinstance(last, placeholders.Delayed | placeholders.PerTarget | If | May | Repeat)
        or getattr(last, "otherwise", NOTHING) != NOTHING
    ):
        return False
    inner = last.then if isinstance(last, If) else last.effect
    if isinstance(last, placeholders.PerTarget) and not steps_of(inner)[1:]:
        return True
    if isinstance(last, If) and isinstance(effect, Shuffle) and line.startswith("Then") and last.condition != Done():
        return any(isinstance(node, Look) and placeholders.zone_of(node.objects) == "deck" for node in walk(inner))
    reads_flips = any(isinstance(node, Tally) and node.name in ("heads", "tails") for node in walk(effect))
    if has(inner, Flip) and not has(effect, Flip):
        return reads_flips or (isinstance(effect, placeholders.Otherwise) and has(inner, If))
    if isinstance(effect, placeholders.Otherwise) and not any(
        has(one.effect, If) for one in walk(last) if isinstance(one, placeholders.Delayed)
    ):
        return False
    follows_on = _FOLLOWS_ON.match(line) or (line.startswith("Then") and _OPENS_WITH_EVENT.match(text))
    return bool(follows_on) and has(last, placeholders.Delayed)


def _corrected(steps: list[Effect], correction: If) -> Effect | None:
    """Apply "if A, B instead" to the last instruction that is of B's kind."""
    new = replaced(correction.then, placeholders.InsteadOfThat, lambda node: node.effect)
    for number in reversed(range(len(steps) if new != NOTHING else 0)):
        old = steps[number]
        if has(old, Pick) and placeholders.It() in walk(new) and _kind(old) == _kind(steps_of(new)[0]):
            return None  # "it" would be the card that the old instruction chooses
        if (_kind(old) == _kind(steps_of(new)[0]) or (len(steps) == 1 and _is_plain(old))) and not has(
            old, placeholders.NewTarget
        ):
            return in_order(*steps[:number], If(correction.condition, new, old), *steps[number + 1 :])
        if (
            isinstance(old, If)
            and old.otherwise == NOTHING
            and (inner := _corrected(list(steps_of(old.then)), correction))
            and (has(old.condition, Tally) == has(correction.condition, Tally) or _kind(old.then) == _kind(new))
        ):
            return in_order(*steps[:number], replace(old, then=inner), *steps[number + 1 :])
        if isinstance(old, placeholders.Delayed) and (inner := _corrected(list(steps_of(old.effect)), correction)):
            return in_order(*steps[:number], replace(old, effect=inner), *steps[number + 1 :])
    if new != NOTHING and steps[1:] and all(map(_is_plain, steps)) and not has(tuple(steps), placeholders.NewTarget):
        return If(correction.condition, new, in_order(*steps))
    return None


def _is_plain(effect: Effect) -> bool:
    """Say whether an instruction makes nothing known, so that a correction of it can be tested beforehand."""
    if not has(effect, placeholders.TheTarget, placeholders.It, User) or isinstance(effect, Shuffle):
        return False
    return isinstance(effect, Instruction | placeholders.Continuous) and not has(
        effect, Look, Flip, Draw, Pick, DeckEnd
    )


def _kind(effect: Effect) -> object:
    """Damage and injury stand in for one another."""
    if isinstance(effect, placeholders.Continuous):
        return type(effect.continuous)
    return Damage if isinstance(effect, SetStatus) else type(effect)

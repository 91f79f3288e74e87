"""Read the instructions of a spell or ability into a mode: its target slots and its effect."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from .....model.abilities import Mode, Script, Slot
from .....model.amounts import Amount, ChosenX
from .....model.conditions import ALWAYS, Exists, Negation
from .....model.effects import NOTHING, Conditional, Effect, InOrder, UnreadEffect
from .....model.errors import NotUnderstoodError
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import Named, Not, Target, This, all_of
from ...costs.optional_payments import MayPay
from ...effects.flow import ForEach
from ...effects.moving import Put
from ...effects.selections import Some, Top
from ...effects.tokens import CreateCopies, CreateTokens
from ...effects.verbs import steps_of
from ...events.linked_exile import ExiledEarlier
from ...language.nouns import BATTLEFIELD, Description, Each, Pronoun, Span, Targeted
from ...state.abilities.watching import Watched
from ...state.objects.queries import AnothersChoice
from ..binding.binder import Binder, Setting
from ..binding.defined_x import definitions_of_x, not_below_zero, settle_x, with_x
from ..binding.implied import among_those_affected, with_their_owner
from ..binding.provisos import Proviso, proviso_on
from ..binding.targets import (
    deferred_from,
    divided_otherwise,
    is_another_division,
    repeats_for_each,
    salvage,
    slot_words,
    with_shared_place,
)
from ..completing import in_view_of
from ..sentences import Sentence
from ..sequencing import joined
from .unread import bears_on_declaration

_CHOSEN_BY_ANOTHER = re.compile(
    r"\b(opponent|player|controller)s? (each )?(may choose|chooses?) (up to \w+ |another )?target\b"
)


class Read(NamedTuple):
    """A mode, and the text, if any, that hides what must be declared for it."""

    mode: Mode
    unread: str = ""


class _Parsed(NamedTuple):
    sentence: Sentence
    effect: Effect
    targets: list[Targeted] | None  # None when they could not be read


def read_mode(paragraphs: Sequence[Sequence[Sentence]], setting: Setting) -> Read:
    parsed = [each for paragraph in paragraphs for each in _parse_paragraph(paragraph)]
    if not parsed:
        return Read(Mode())
    sentences = [each.sentence for each in parsed]
    effect = joined([in_view_of(setting.proviso or ALWAYS, each.effect) for each in parsed])
    targets = [target for each in parsed for target in each.targets or ()]
    definitions = definitions_of_x(sentences)
    binder = Binder((effect, definitions, tuple(targets)), {each.sentence: each.effect for each in parsed}, setting)
    try:
        slots, unread = _declare(parsed, binder, definitions), ""
    except NotUnderstoodError as error:
        slots, unread = (), error.text
    effect = settle_x(_bind_effect(effect, binder, targets), sentences)
    effect = rewrite(effect, _card_by_card)
    watched = tuple([node.event for node in walk(effect) if isinstance(node, Watched)])
    if any(isinstance(node, Target) for node in walk(watched)):  # the events were counted before there was a target
        effect = UnreadEffect(" ".join(each.text for each in sentences))
    doubtful = [each for each in (*setting.prelude, *sentences) if any(map(each.holds, binder.unread))]
    read = {each.sentence for each in parsed if not isinstance(each.effect, UnreadEffect)}
    if untraced := [UnreadEffect(each.text) for each in doubtful if each in read]:
        effect = InOrder((*untraced, effect))
    return Read(Mode(slots, effect), unread)


def _card_by_card(node: Expression) -> Expression:
    """Where several cards are "the exiled card", each that was not moved goes to the other place (607.3)."""
    if not (isinstance(node, Conditional) and isinstance(node.then, Put) and node.then.objects == ExiledEarlier()):
        return node
    match node.condition:
        case Negation(Exists(moved)) if node.otherwise == NOTHING and BATTLEFIELD in walk(moved):
            return replace(node.then, objects=all_of(ExiledEarlier(), Not(moved)))
    return node


def _parse_paragraph(sentences: Sequence[Sentence]) -> Iterator[_Parsed]:
    """What follows a reflexive trigger belongs to it. After any other trigger, whose a target is cannot be told."""
    is_reflexive = is_delayed = False
    for sentence in sentences:
        start = 0 if is_reflexive else deferred_from(sentence)
        parsed = _parse_sentence(sentence, len(sentence.tokens) if start is None else start)
        yield parsed._replace(targets=None) if is_delayed and parsed.targets else parsed
        if start is not None:
            is_reflexive |= "turn" not in sentence.tokens[:start] and sentence.tokens[0] == "when"
            is_delayed = not is_reflexive


def _parse_sentence(sentence: Sentence, deferred: int) -> _Parsed:
    """Targets from the index `deferred` on belong to a later triggered ability."""
    effect: Effect | None = sentence.parse("effect")
    effect = effect and among_those_affected(with_their_owner(effect, sentence))
    if "target" not in sentence.tokens and "targets" not in sentence.tokens:
        return _Parsed(sentence, effect or UnreadEffect(sentence.text), [])
    if _CHOSEN_BY_ANOTHER.search(sentence.text) and not any(isinstance(n, AnothersChoice) for n in walk(effect)):
        return _Parsed(sentence, UnreadEffect(sentence.text), None)

    indexes = [index for index in slot_words(sentence) if index < deferred]
    if effect is not None:
        own = [each for each in _targets_in(effect) if each.span[0] - sentence.origin < deferred]
        covered = all(any(each.span[0] <= sentence.origin + index < each.span[1] for each in own) for index in indexes)
        if covered and not (own and repeats_for_each(sentence, own[-1])):
            return _Parsed(sentence, effect, with_shared_place(own))
    salvaged = salvage(sentence, indexes) if indexes else []
    effect = _on_each_players_target(sentence) if salvaged and salvaged[0].each_of else None
    return _Parsed(sentence, effect or UnreadEffect(sentence.text), salvaged)


def _on_each_players_target(sentence: Sentence) -> Effect | None:
    """Read "for each opponent, destroy target land that player controls" as one effect on all those targets."""
    effect: Effect | None = sentence.part(sentence.tokens.index(",") + 1).parse("effect")
    effect = rewrite(effect, _without_description)
    pronouns = [node for node in walk(effect) if isinstance(node, Pronoun)]
    if effect is None or not (pronouns or "may" in sentence.tokens):
        return effect
    targets = _targets_in(effect)
    if len(targets) != 1 or _brings_in_more(effect):
        return None
    (target,) = targets
    if any(each.plural or each.noun not in ("", "player", *target.description.nouns) for each in pronouns):
        return None

    def meant(node: Expression) -> Expression:
        if isinstance(node, Pronoun):
            return Named("controller", target) if node.noun == "player" else target
        return node

    return ForEach(target, rewrite(effect, meant))


def _brings_in_more(effect: Effect) -> bool:
    """Say whether an effect speaks of anything besides its target that a pronoun could mean."""
    return any(isinstance(node, This | Each | Some | Top | CreateTokens | CreateCopies) for node in walk(effect))


def _without_description(node: Expression) -> Expression:
    return replace(node, description=Description(node.description.nouns)) if isinstance(node, Targeted) else node


def _targets_in(tree: object) -> list[Targeted]:
    found = {node.span: node for node in walk(tree) if isinstance(node, Targeted)}
    return [found[span] for span in sorted(found)]


def _declare(parsed: list[_Parsed], binder: Binder, definitions: tuple[Amount | None, ...]) -> tuple[Slot, ...]:
    """Return the slots, or raise NotUnderstoodError with the sentence that keeps them from being known."""
    targets: list[Targeted] = []
    provisos: dict[Span, Proviso | None] = {}
    last = ""
    for sentence, effect, found in parsed:
        if found is None or (isinstance(effect, UnreadEffect) and bears_on_declaration(sentence)):
            raise NotUnderstoodError(sentence.text)
        provisos |= {target.span: proviso_on(target, sentence, bool(targets)) for target in found}
        if targets and not found and is_another_division(sentence):
            targets[-1] = divided_otherwise(targets[-1], sentence)
        targets += found
        last = sentence.text if found else last
    if not definitions and ChosenX() in walk(tuple(targets)) and any(_pays_x(each.effect) for each in parsed):
        raise NotUnderstoodError(last)  # the targets are chosen before that X is
    if definitions and ChosenX() in walk(tuple(targets)):
        if len(definitions) > 1 or definitions[0] is None:
            raise NotUnderstoodError(last)
        targets = list(with_x(tuple(targets), not_below_zero(definitions[0])))
    slots = binder.slots(targets, provisos)
    if slots is None:
        raise NotUnderstoodError(last)
    return slots


def _pays_x(effect: Effect) -> bool:
    """Say whether a sentence opens by letting its controller pay an amount of their choice."""
    first = (steps_of(effect) or (NOTHING,))[0]
    return isinstance(first, MayPay) and ChosenX() in walk(first)


def _bind_effect(effect: Effect, binder: Binder, targets: list[Targeted]) -> Effect:
    """Bind an effect. A trigger that it sets up has slots of its own, and then knows the outer targets by name."""
    if not binder.is_needed:
        return effect
    outer = {target.span for target in targets}

    def with_slots(node: Expression) -> Expression:
        if not (isinstance(node, Script) and (own := [each for each in _targets_in(node) if each.span not in outer])):
            return node
        numbers = binder.outer = binder.numbers
        binder.numbers = {}
        slots = binder.slots(own, {})
        bound = binder.bind(node.main.effect)
        binder.numbers, binder.outer = numbers, {}
        if slots is None:
            binder.unread.append(own[0].span[0])
        return replace(node, main=Mode(slots or (), bound))

    has_later_targets = any(each.span not in outer for each in _targets_in(effect))
    return binder.bind(rewrite(effect, with_slots) if has_later_targets else effect)

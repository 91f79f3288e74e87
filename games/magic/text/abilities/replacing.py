"""Read replacement effects whose instructions are ordinary effects: "if ... would ..." and "as ~ enters, ..."."""

import re

from msgspec.structs import replace

from .....model.abilities import Mode, Script
from .....model.conditions import Where
from .....model.effects import NOTHING, Effect, unread_effects
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import Bound, This, all_of
from ...effects.damage import Damage
from ...effects.flow import Attempt, May
from ...effects.moving import Exile, Put, PutInLibrary
from ...effects.procedures import Instructions, PreventIt, WillEnter, diverting
from ...effects.verbs import in_order, steps_of
from ...events.triggers.delayed import Delayed
from ...language.abilities import Ability
from ...state.abilities.replacements import (
    NONE,
    AsEnters,
    AsTransformed,
    AsTurnedUp,
    DamageReplacement,
    Replacement,
    Substitution,
    ZoneChangeReplacement,
)
from ...state.abilities.trigger_conditions import COMBAT_DAMAGE, SUBJECT, OnEvent
from ...state.abilities.turn_statics import RevealedAtTheStart
from ..binding.binder import Setting, bound
from ..sentences import Paragraph, Sentence, split
from .scripts import read_mode
from .triggered import mentions_of
from .unread import EVERYWHERE

_FIRST_STEPS = {
    "the first upkeep": "the next upkeep",
    "your first upkeep": "your next upkeep",
    "your first main phase of the game": "your next first main phase",
}
_AT_A_FIRST_STEP = re.compile(rf"if you do , (?:(.+) )?at the beginning of ({'|'.join(_FIRST_STEPS)})(?(1)| , (.+))")


def read_replacement(paragraph: Paragraph, setting: Setting) -> tuple[Ability, ...]:
    first, *rest = split(paragraph.tokens)
    if paragraph.bullets:
        return ()
    if first.text == "you may reveal ~ from your opening hand":
        return _from_the_opening_hand(paragraph, rest, setting)
    if first.tokens[:6] == ("as", "~", "transforms", "into", "~", ","):
        head, body = first.cut(5)
        effect = _instructions([body, *rest], setting._replace(prelude=(head,)))
        is_kept = effect is not None and "choose" not in paragraph.tokens  # nothing would remember a choice
        return (AsTransformed(Instructions(effect), text=paragraph.text),) if effect and is_kept else ()
    condition = None
    if first.tokens[:3] == ("as", "long", "as"):
        end, condition = first.longest("while", 0, before=(",",))
        head, first = first.cut(end)
        if (condition := condition and bound(condition, [head], setting)) is None:
            return ()
    ability = _would(first, rest, setting) if first.word(0) == "if" else None
    if ability is not None:
        return (replace(ability, condition=condition, text=paragraph.text),)
    if condition is None and first.tokens[:2] == ("as", "~") and "," in first.tokens and "up" in first.tokens:
        return _as_it_is_turned_up(paragraph, first, rest, setting)
    entrance = None if condition else _as_it_enters(first, rest, setting)
    return () if entrance is None else (replace(entrance, text=paragraph.text),)


def _instructions(sentences: list[Sentence], setting: Setting) -> Effect | None:
    mode, unread = read_mode([sentences], setting._replace(is_spell=False))
    return None if unread or mode.slots or unread_effects(mode.effect) else mode.effect


def _from_the_opening_hand(paragraph: Paragraph, rest: list[Sentence], setting: Setting) -> tuple[Ability, ...]:
    """Before the game, the first step of a kind is the next one. All that follows belongs to that step."""
    text = " ".join(rest[0].tokens) if rest else ""
    found = _AT_A_FIRST_STEP.fullmatch(text)
    if found is None:
        return ()
    step = Sentence(tuple(f"at the beginning of {_FIRST_STEPS[found[2]]}".split())).parse("later_step")
    sentences = [rest[0]._replace(tokens=tuple((found[1] or found[3]).split())), *rest[1:]]
    effect = _instructions(sentences, setting)
    if effect is None:
        return ()
    later = Instructions(Delayed(step, Script(Mode(effect=effect))))
    return (RevealedAtTheStart(later, text=paragraph.text, zones=("hand",)),)


def _as_it_enters(first: Sentence, rest: list[Sentence], setting: Setting) -> AsEnters | None:
    if first.tokens[:4] == ("as", "~", "enters", ","):
        head, first = first.cut(3)
        setting = setting._replace(prelude=(head,))
    elif first.tokens[:2] != ("~", "enters") and first.tokens[:5] != ("you", "may", "have", "~", "enter"):
        return None
    rest = [
        each._replace(tokens=("~", *each.tokens[1:])) if each.tokens[:2] == ("it", "enters") else each for each in rest
    ]
    effect = _instructions([first, *rest], setting)
    return None if effect is None else AsEnters(procedure=Instructions(rewrite(effect, _of_what_enters)))


def _of_what_enters(node: Expression) -> Expression:
    """Whatever else has been spoken of, "it enters with" is said of the card that is entering."""
    return replace(node, objects=This()) if isinstance(node, WillEnter) and isinstance(node.objects, Bound) else node


def _as_it_is_turned_up(
    paragraph: Paragraph, first: Sentence, rest: list[Sentence], setting: Setting
) -> tuple[Ability, ...]:
    head, body = first.cut(first.tokens.index(","))
    known = head.text in ("as ~ is turned face up", "as ~ enters or is turned face up")
    effect = _instructions([body, *rest], setting._replace(prelude=(head,))) if known else None
    if effect is None:
        entrance = _as_it_enters(first, rest, setting)
        return () if entrance is None else (replace(entrance, text=paragraph.text),)
    entering = [AsEnters(procedure=Instructions(effect), text=paragraph.text)] * ("enters" in head.tokens)
    return (*entering, AsTurnedUp(Instructions(effect), text=paragraph.text))


def _would(first: Sentence, rest: list[Sentence], setting: Setting) -> Replacement | None:
    end, event = first.longest("would", 1, before=(",",))
    head, body = first.cut(end)
    if (event := event and bound(event, [head], setting)) is None:
        return None
    is_instead = "instead" in body.tokens
    if is_instead:
        at = body.tokens.index("instead")
        after = () if body.word(at + 1) == "of" else body.tokens[at + 1 :]
        body = body._replace(tokens=body.tokens[:at] + after)
    rest = [_of_itself(each) for each in rest] if event.subject == This() else rest
    effect = _instructions([body, *rest], setting._replace(mentions=mentions_of(event, head.tokens)))
    rule = None if effect is None else replacing(event, effect, is_instead)
    # What replaces its own card's arrival works wherever the card is (113.6h).
    is_own = event.subject == This() and event.kind in ("enter", "arrive")
    return rule and replace(rule, zones=EVERYWHERE) if is_own else rule


def _of_itself(sentence: Sentence) -> Sentence:
    """After "if you don't", "it" cannot be what would have been chosen."""
    if sentence.tokens[:4] != ("if", "you", "don't", ","):
        return sentence
    return sentence._replace(tokens=tuple(["~" if word == "it" else word for word in sentence.tokens]))


def replacing(event: OnEvent, effect: Effect, is_instead: bool) -> Replacement | None:
    """Return the replacement effect that follows some instructions in place of an event."""
    first, *later = steps_of(effect) or (NOTHING,)
    if event.kind == "damage":
        return _of_damage(event, first, later, is_instead)
    if not is_instead or PreventIt() in walk(effect):
        return None
    if event.kind not in ("leave", "arrive"):
        return Substitution(event, Instructions(effect))
    move = first.effect if isinstance(first, May | Attempt) else first
    if not isinstance(move, Exile | Put | PutInLibrary) or move.objects not in (event.subject, Bound(SUBJECT)):
        return None
    notes = dict(note.split(":") for note in event.needs)
    objects = all_of(event.subject, None if event.condition is None else Where(event.condition))
    origin = "battlefield" if event.kind == "leave" else notes.get("from", "")
    rule = diverting(ZoneChangeReplacement(objects, origin, notes.get("to", ""), ""), move)
    if rule is None or event.lacks or (event.condition and Bound(SUBJECT) in walk(event.condition)):
        return None
    return replace(rule, optional=isinstance(first, May), then=Instructions(in_order(*later)) if later else None)


def _of_damage(event: OnEvent, first: Effect, later: list[Effect], is_instead: bool) -> Replacement | None:
    prevents = first == PreventIt()
    rest = in_order(*later) if prevents else in_order(first, *later)
    dealers = [node.source for node in walk(rest) if isinstance(node, Damage)]
    is_still_damage = not prevents and any(each in (Bound(SUBJECT), event.subject) for each in dealers)
    if prevents == is_instead or is_still_damage or PreventIt() in walk(rest):
        return None
    combat = True if COMBAT_DAMAGE in event.needs else False if COMBAT_DAMAGE in event.lacks else None
    then = None if rest == NOTHING else Instructions(rest)
    return DamageReplacement(event.subject, event.other, NONE, prevents, combat, proviso=event.condition, then=then)

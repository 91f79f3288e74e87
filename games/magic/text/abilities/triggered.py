"""Read a triggered ability: its event, its intervening "if" and its instructions."""

from collections.abc import Iterator

from msgspec.structs import replace

from .....model.amounts import Stat
from .....model.conditions import Condition, Conjunction
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import Bound, Named, Opponents, This, You, all_of, any_of
from ....common.parser import Tokens
from ...language.abilities import Triggered, TriggerEvent
from ...language.nouns import PERSONS, PLAYERS, Pronoun
from ...state.abilities.trigger_conditions import (
    OTHER,
    PLAYER,
    SUBJECT,
    Chapter,
    OnEvent,
    alternatives,
    antecedents,
    unread_event,
    zones_of,
)
from ...state.objects.measures import ManaSymbols
from ...state.objects.queries import DefendingPlayer, Linked
from ..binding.asked_amounts import with_the_amount_asked
from ..binding.binder import Setting, bound
from ..binding.defined_x import with_x
from ..binding.implied import with_the_deed_of_the_event
from ..binding.mentions import Antecedent, with_creature
from ..sentences import Paragraph, Sentence, split
from .activated import with_fresh_modes, without_limits, zones_named
from .modes import read_script

TRIGGER_WORDS = ("when", "whenever", "at")
_CHAPTERS = {numeral: number for number, numeral in enumerate(("i", "ii", "iii", "iv", "v", "vi", "vii"), 1)}


def is_triggered(tokens: Tokens) -> bool:
    return tokens[0] in TRIGGER_WORDS or (tokens[0] in _CHAPTERS and "—" in split(tokens)[0].tokens)


def read_triggered(paragraph: Paragraph, setting: Setting) -> Triggered:
    first, *rest = split(paragraph.tokens)
    event, head, first = _event(first, setting)
    unread = "" if event else head.text
    event = event or unread_event(head.tokens)
    died = not {"dies", "graveyard"}.isdisjoint(head.tokens)
    setting = setting._replace(is_spell=False, mentions=mentions_of(event, head.tokens), someone_died=died)
    condition = None
    if first.tokens[:1] == ("if",):
        event, first = _with_declaration(event, first)
    if first.tokens[:1] == ("if",):
        condition, head, first = _intervening_if(first, setting)
        unread = unread or ("" if condition else head.text)
        setting = setting._replace(prelude=(head,))
        if head.tokens[1:3] == ("defending", "player") and first.word(0) == "exile" and "their" in first.tokens:
            at = first.tokens.index("their")  # a bare verb would take it for the controller's
            first = first._replace(tokens=(*first.tokens[:at], "defending", "player", "'s", *first.tokens[at + 1 :]))
        if condition and "was" in head.tokens and "alone" in head.tokens and isinstance(event, OnEvent):
            event, condition = replace(event, condition=condition), None  # only looking back can tell (603.10a)
    instructions, limits = without_limits([each for each in (first, *rest) if each.tokens], setting)
    instructions, limits = with_fresh_modes(instructions, limits, paragraph)
    script, undeclared = read_script([instructions], paragraph, setting._replace(proviso=condition))
    if (
        any(isinstance(node, ManaSymbols) and node.letters == "X" for node in walk(event))
        and "where" not in paragraph.tokens
    ):
        script = with_x(script, Stat("x", Bound(SUBJECT)))  # 107.3e
    script = with_the_amount_asked(script, event, condition, instructions[0].tokens if instructions else ())
    script = with_the_deed_of_the_event(script, event, instructions)
    if "defending" in paragraph.tokens and _is_anothers_attack(event):
        meant = DefendingPlayer(Bound(SUBJECT))
        script, condition = rewrite((script, condition), lambda node: meant if node == DefendingPlayer() else node)
    zones = zones_named(paragraph.tokens) or zones_of(event)
    zones += ("exile",) * ("haunts" in paragraph.tokens and "exile" not in zones)  # 702.55c
    return Triggered(event, script, condition, limits, unread=unread or undeclared, text=paragraph.text, zones=zones)


def _with_declaration(event: TriggerEvent, sentence: Sentence) -> tuple[TriggerEvent, Sentence]:
    """What a player attacked with, or had cast before, is settled as it happens, so it is part of the event."""
    if not isinstance(event, OnEvent):
        return event, sentence
    end, condition = sentence.longest(f"{event.kind}_declared", 1, before=(",",))
    if condition is None:
        return event, sentence
    if isinstance(condition, str):
        return replace(event, lacks=(*event.lacks, condition)), sentence.cut(end)[1]
    both = Conjunction((event.condition, condition)) if event.condition else condition
    return replace(event, condition=both), sentence.cut(end)[1]


def _is_anothers_attack(event: TriggerEvent) -> bool:
    kinds = ("attack", "attack_with", "blocked", "unblocked")
    return isinstance(event, OnEvent) and event.kind in kinds and event.subject != This()


def _event(sentence: Sentence, setting: Setting) -> tuple[TriggerEvent | None, Sentence, Sentence]:
    """Return the event, if it is read, then its words and the rest of the sentence."""
    if sentence.tokens[0] in _CHAPTERS:
        head, rest = sentence.cut(sentence.tokens.index("—"))
        if "—" in rest.tokens[1:8] and {"choose", "choice", "target"}.isdisjoint(rest.tokens[: rest.tokens.index("—")]):
            _, rest = rest.cut(rest.tokens.index("—"))  # a flavour word
        return Chapter(tuple([_CHAPTERS[word] for word in head.tokens if word in _CHAPTERS])), head, rest
    end, event = sentence.longest("trigger", 0, before=(",",))
    if event is None or (_list_goes_on(sentence, end) and sentence.part(end + 1).parse("effect") is None):
        return None, *sentence.cut(_clause_end(sentence))
    head, rest = sentence.cut(end)
    return bound(rewrite(event, _with_its_own_parts), [head], setting), head, rest


def _with_its_own_parts(event: Expression) -> Expression:
    """Within an event, "they" are whoever acts, and "its owner" is that of what acts."""
    if not isinstance(event, OnEvent):
        return event
    has_actor, other = event.player not in (None, You()), event.other

    def meant(node: Expression) -> Expression:
        return Bound(PLAYER) if has_actor and isinstance(node, Pronoun) and node.noun == "player" else node

    if event.subject not in (None, This()):  # "blocked by a creature with lesser power"
        other = rewrite(other, lambda node: Bound(SUBJECT) if getattr(node, "noun", "") == "standard" else node)
    if isinstance(other, Named) and isinstance(other.of, Pronoun) and not other.of.noun and event.subject != This():
        other = Named(other.attribute, Bound(SUBJECT))
    return replace(event, subject=rewrite(event.subject, meant), other=other)


def _intervening_if(sentence: Sentence, setting: Setting) -> tuple[Condition | None, Sentence, Sentence]:
    end, condition = sentence.longest("condition", 1, before=(",",))
    head, rest = sentence.cut(end if condition else _clause_end(sentence))
    return condition and bound(condition, [head], setting), head, rest


def _clause_end(sentence: Sentence) -> int:
    commas = (at for at, word in enumerate(sentence.tokens) if word == "," and not _list_goes_on(sentence, at))
    return next(commas, len(sentence.tokens))


def _list_goes_on(sentence: Sentence, comma: int) -> bool:
    first, second, third, fourth = (sentence.word(comma + step) for step in (1, 2, 3, 4))
    is_item_with_article = first in ("a", "an") and third == "," and fourth in ("or", "and")
    return first in ("or", "and", "and/or", "non") or second == "," or is_item_with_article


def mentions_of(event: TriggerEvent, words: Tokens) -> tuple[Antecedent, ...]:
    """Return what a trigger event gives its pronouns to mean. All of it comes before the first place of the text."""
    it, that, player = antecedents(event)
    if "owns" in words and that is not None:
        player = Named("owner", that)
    if all(isinstance(it, OnEvent) and it.subject == This() and it.kind == "leave" for it in alternatives(event)):
        player = None if PERSONS.isdisjoint(words) else player  # another ability's player
    plural = None if {"one", "more"} <= {*words} or "attack" in words else False
    first = alternatives(event)[0]
    own, others = (getattr(first, field, ()) for field in ("nouns", "other_nouns"))
    own += own and {"discard": ("discarded",), "sacrifice": ("sacrificed",)}.get(getattr(first, "kind", ""), ())
    if "creature" not in own + others:
        own = own if with_creature(others) != others else with_creature(own)
    if getattr(first, "kind", "") == "target" and it is None:
        own = own or words[: words.index("becomes")] if "becomes" in words else own
    sides = [(that, own or words)] if that == it or not others else [(it or Bound(SUBJECT), own), (that, others)]
    if "creature" in own and You() in getattr(getattr(first, "other", None), "parts", ()):
        sides = [(it or Bound(SUBJECT), own)]  # what may have been you is not "that creature"
    found = [
        Antecedent(-3 + at / 2, side, tuple(set(nouns) - PERSONS), plural, only="that")
        for at, (side, nouns) in enumerate(sides)
        if nouns
    ]
    if "targets" in words and "more" in words[words.index("targets") :]:  # "a spell that targets one or more lands"
        aimed = next((node.to for node in walk(event) if isinstance(node, Linked)), None)
        found.append(Antecedent(-2.2, all_of(Named("targets", Bound(SUBJECT)), aimed), (), True, only="that"))
    called = ("player",) if {"opponent", "opponents"}.isdisjoint(words) else ("player", "opponent")
    speaker = Antecedent(-4, player, called, only="that" if PERSONS.isdisjoint(words) else "")
    return (speaker, *found, *_roles(event), Antecedent(-2, it, (), plural, only="it"))


def _roles(event: TriggerEvent) -> Iterator[Antecedent]:
    """Yield what "the blocking creature" and the like mean."""
    parts = [part for part in alternatives(event) if isinstance(part, OnEvent)]
    kinds = {part.kind for part in parts}
    if kinds == {"target"} and all(part.subject != This() for part in parts):
        yield Antecedent(-1, Bound(SUBJECT), only="changed")
    if kinds == {"damage"} and all("creature" in it.other_nouns and isinstance(it.subject, Named) for it in parts):
        yield Antecedent(-1, Bound(OTHER), ("creature",), only="other")
    if kinds == {"attack_with"} and all(part.player == PLAYERS and Opponents() in walk(part.other) for part in parts):
        yield Antecedent(-1, Bound(OTHER), ("player", "opponent"), only="attacked")
    if kinds == {"leave"}:
        yield Antecedent(-1, Bound(SUBJECT), only="departed")
    if kinds and kinds <= {"block", "blocked"} and all(part.other and not part.batched for part in parts):
        yield Antecedent(-1, Bound(OTHER), ("creature",), only="other")
        yield Antecedent(-1, any_of(Bound(SUBJECT), Bound(OTHER)), ("creature",), True, only="both")
        if len(kinds) == 1:
            blocker, attacker = (SUBJECT, OTHER) if kinds == {"block"} else (OTHER, SUBJECT)
            yield Antecedent(-1, Bound(blocker), ("creature",), only="blocking")
            yield Antecedent(-1, Bound(attacker), ("creature",), only="attacking")

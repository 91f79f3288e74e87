"""Text that is worded as a trigger but must hold beforehand: replacements, and changes to a cost."""

import re

from msgspec.structs import replace

from .....model.amounts import ONE, ZERO, Amount, Arithmetic
from .....model.effects import NOTHING, Effect
from .....model.expressions import walk
from .....model.filters import ANYTHING, Filter, Named, Not, all_of
from .....model.position import STACK
from ...effects.cards import Draw, Look, Move, Negate
from ...effects.choosing import Pick
from ...effects.flow import If, May, Repeat, in_order, steps_of
from ...effects.ninjas import AdjustDamage, RemoveCoins
from ...effects.turns import Limited
from ...language.continuous import CostChange, Replacement, Replaces
from ...language.facts import THAT_MANY, Done
from ...language.filters import (
    JUTSU,
    ON_CHAIN,
    THIS,
    CausedBy,
    DeckEnd,
    EventIs,
    Happened,
    Linked,
    Noted,
    area,
    includes_this,
)
from ...language.history import Occurrences
from ...language.occasions import Several
from ...language.vocabulary import CAUSE, SUBJECT
from ..binding import placeholders
from ..binding.antecedents import noun_of
from ..binding.placeholders import has, replaced

_ENTRIES = ("is put in play", "is deployed", "is put in play undeployed")
_REPLACED = {
    "is discarded": "discarded",
    "leaves play": "removed",
    "receives damage": "damaged",
    "is injured": "injured",
    "moves to removed": "removed from the game",
    "wins rewards": "given Battle Rewards",
    "wins rewards in battle": "given Battle Rewards in battle",
    "draws": "given cards",
    "draws one card": "given cards",
    "is healed": "healed",
    "is negated": "negated",
    "is discarded by damage": "killed",
    "is injured in the showdown": "injured in the Showdown",
    "leaves play in the showdown": "removed in the Showdown",
    "is discarded in the showdown": "discarded in the Showdown",
    "receives damage in the showdown": "damaged in the Showdown",
}


def as_standing(later: placeholders.Delayed) -> Effect:
    """ "When this Ninja uses a Jutsu, its cost is ..." must hold before the Jutsu is paid for, so it is no trigger."""
    steps = steps_of(later.effect)
    changes = [one.continuous for one in steps if isinstance(one, placeholders.Continuous)]
    nested = [one for one in walk(later.effect) if isinstance(one, CostChange) and has(one.objects, placeholders.It)]
    if later.event.events not in (("uses a jutsu",), ("is played",)) or not (
        nested or any(isinstance(one, CostChange) for one in changes)
    ):
        return _as_replacement(later)
    if len(changes) < len(steps) or not all(
        isinstance(placeholders.described(one.objects), placeholders.It | placeholders.Hole) for one in changes
    ):
        return in_order(later, placeholders.Restating(CostChange.__name__))  # left unbound, so the sentence is unread
    parts = getattr(later.event.objects, "parts", (later.event.objects,))
    plays = [part.plays for part in parts if isinstance(part, CausedBy)]
    used = all_of(JUTSU, *plays, Linked("user", all_of(*(part for part in parts if not isinstance(part, CausedBy)))))
    if later.event.events == ("is played",):
        used = all_of(*(part for part in parts if part != ON_CHAIN))
    return in_order(*(placeholders.Continuous(replace(one, objects=used), later.during) for one in changes))


def _as_replacement(later: placeholders.Delayed) -> Effect:
    """Read "when A, B instead", which early sets write as a trigger."""
    if later.event.events[0].startswith("receives damage"):
        it = Negate(placeholders.Mention(placeholders.It()))
        later = replace(later, effect=placeholders.swapped(later.effect, it, AdjustDamage(ZERO)))
    moved = steps_of(later.effect)[:1] if later.event.would and not has(later, placeholders.InsteadOfThat) else ()
    goes = moved and isinstance(moved[0], Move) and placeholders.described(moved[0].objects) == placeholders.It()
    if goes and later.event.events[0].startswith(("is discarded", "leaves play", "moves")):
        # A card that goes somewhere else does so instead, whether or not the word is printed.
        later = replace(later, effect=placeholders.InsteadOfThat(later.effect))
    if later.event.events[0] in _ENTRIES:
        return _instead_of_entering(later)
    if later.event.objects == all_of(THIS, Not(Happened(later.event.events))) and not has(later.effect, May):
        # An event that is replaced leaves no trace, so it is the replacement that is counted.
        return limited(_as_replacement(replace(later, event=replace(later.event, objects=THIS))), ONE) or later
    if has(later.event.objects, Occurrences, Several) or Not(Happened(later.event.events)) in walk(later.event.objects):
        return later
    fate = later.effect.effect if isinstance(later.effect, placeholders.InsteadOfThat) else NOTHING
    leaves = isinstance(fate, Move) and placeholders.described(fate.objects) == placeholders.It()
    if later.event.events == ("is sacrificed",) and leaves:
        # The Sacrifice is still paid. It marks the card, and only where that goes is replaced.
        sacrificed = all_of(later.event.objects, Happened(later.event.events))
        later = replace(later, event=replace(later.event, events=("is discarded",), objects=sacrificed))
    cases = [_case(later.event, name) for name in later.event.events]
    replaced_events = [name for name, _ in cases]
    adjusts = has(later.effect, AdjustDamage)
    if (
        not all(replaced_events)
        or not (adjusts or has(later.effect, placeholders.InsteadOfThat))
        or has(later, placeholders.NewTarget)
    ):
        return later
    of_player = replaced_events[0].startswith("given")
    # "If heads, ... instead" leaves the event alone otherwise.
    iffy = not adjusts and any(
        isinstance(node, If) and node.condition != Done() and has(node, placeholders.InsteadOfThat)
        for node in walk(later.effect)
    )
    mark = (AdjustDamage(ZERO) if of_player else Replaces()) if iffy else NOTHING
    plain = replaced(later.effect, placeholders.InsteadOfThat, lambda node: _followed_by(node.effect, mark))
    first, *rest = steps_of(plain) or (NOTHING,)
    steps = [first.effect if isinstance(first, May) else first, *rest]
    if adjusts and not all(name.startswith(("damaged", "given")) for name in replaced_events):
        return later
    if of_player and not later.event.would and has(later.effect, May, If):
        return later  # the cards may have been seen, and only some of them kept back
    bound = _with_subject(steps, later.event, replaced_events[0])
    if bound is None:
        return later
    if not (adjusts or iffy or of_player or isinstance(first, May)):
        bound = _only_with_a_coin(bound)
    # What a player is given is always adjusted, if need be to nothing.
    effect = in_order(*bound, *[AdjustDamage(ZERO)] * (of_player and not adjusts and not iffy))
    if later.event.events == ("draws one card",) and not (adjusts or iffy):
        one = in_order(
            *replaced(tuple(bound), DeckEnd, _one_card), AdjustDamage(Arithmetic("difference", (THAT_MANY, ONE)))
        )
        effect, first = Repeat(THAT_MANY, May(one) if isinstance(first, May) else one), NOTHING
    continuous_effects = [
        Replacement(objects, name.replace("damaged", "hurt") if adjusts else name, effect, isinstance(first, May))
        for name, objects in cases
    ]
    return in_order(*(placeholders.Continuous(continuous, later.during) for continuous in continuous_effects))


def _only_with_a_coin(steps: list[Effect]) -> list[Effect]:
    """With no coin to pay for a replacement, the event happens, and none of the rest does."""
    opening = [step for step in steps if step == placeholders.Resolving(True)]
    closing = [step for step in steps if step == placeholders.Resolving(False)]
    price, *rest = [step for step in steps if step not in (*opening, *closing)] or [NOTHING]
    if not isinstance(price, RemoveCoins) or (rest and price.count is None):
        return steps
    if rest and isinstance(rest[0], If) and rest[0] == If(Done(), rest[0].then):
        rest[0] = rest[0].then
    return [*opening, price, If(Done(), in_order(Replaces(), *rest)), *closing]


def limited(standing: Effect, uses: Amount) -> Effect | None:
    """Let the replacements of one sentence apply only so often in a turn, between them."""
    steps = steps_of(standing)
    if not all(isinstance(one, placeholders.Continuous) and isinstance(one.continuous, Replacement) for one in steps):
        return None

    def counted(rule: Replacement) -> Replacement:
        marked = has(rule.effect, AdjustDamage, Replaces)
        return replace(rule, effect=Limited(rule.effect if marked else in_order(rule.effect, Replaces()), uses))

    return replaced(standing, Replacement, counted)


def _case(event: placeholders.Event, name: str) -> tuple[str, Filter]:
    """Return what the rules call one of some events when they replace it, and the cards as they are before it."""
    objects = replaced(event.objects, EventIs, lambda one: ANYTHING if name in one.events else Not(ANYTHING))
    move = re.fullmatch(r"(?:moves(?: from (\w+))? to|leaves (play) for) (\w+)", name)
    if name in _REPLACED or move is None:
        return _REPLACED.get(name, ""), objects
    origin, end = move[1] or move[2] or ("play" if includes_this(objects) else ""), move[3]
    if end == "chakra" and not origin and any(isinstance(node, Linked) for node in walk(objects)):
        return "put away", objects  # a Jutsu that has a user is on the chain
    # Costs, charging and the chain move cards without asking.
    unasked = origin == STACK or (end == "chakra" and origin in ("hand", "")) or end in ("rewards", "reinforcements")
    how = {"discard": "discarded", "removed": "removed from the game"}.get(end, f"moved to {end}")
    return "" if unasked else how, all_of(objects, area(origin) if origin else Not(area(end)))


def _one_card(cards: DeckEnd) -> Filter:
    return replace(cards, count=ONE) if cards.count == THAT_MANY else cards


def _instead_of_entering(later: placeholders.Delayed) -> Effect:
    """Read "when a Ninja is put in play, discard it instead". It is the card, wherever it waits, that is described."""
    event, instead = later.event, later.effect
    if not isinstance(instead, placeholders.InsteadOfThat) or event.events[1:] or THIS in walk(event.objects):
        return later
    move = instead.effect
    if (
        not isinstance(move, Move)
        or move.zone == "village"
        or not isinstance(placeholders.described(move.objects), placeholders.It)
    ):
        return later
    cards = placeholders.anywhere(event.objects)
    replacement = Replacement(cards, event.events[0].removeprefix("is "), replace(move, objects=Noted(SUBJECT)))
    return placeholders.Continuous(replacement, later.during)


def _followed_by(effect: Effect, last: Effect) -> Effect:
    return May(in_order(effect.effect, last)) if isinstance(effect, May) else in_order(effect, last)


def _with_subject(steps: list[Effect], event: placeholders.Event, replaced_event: str) -> list[Effect] | None:
    """Settle the pronouns that mean what a replaced event is about. Those after a choice are left to the binder."""
    noun = noun_of(replaced(event.objects, CausedBy, lambda _: ANYTHING))

    def meant(pronoun: placeholders.It) -> Filter:
        if pronoun.noun in ("player", "their"):
            return Named("controller", Noted(SUBJECT))
        if replaced_event == "given cards":
            return DeckEnd(Noted(SUBJECT), THAT_MANY) if pronoun.noun in ("", "card") else placeholders.Hole()
        if replaced_event.startswith("given") or (pronoun.noun in ("mission", "client") and pronoun.noun != noun):
            return placeholders.Hole()
        return Noted(CAUSE) if pronoun.noun == "jutsu" and noun != "jutsu" else Noted(SUBJECT)

    about_cards = any(it.noun in ("", "card") for it in walk(tuple(steps)) if isinstance(it, placeholders.It))
    if replaced_event == "given cards" and about_cards and has(tuple(steps), Draw):
        return None  # "it" may be the card that is drawn in its place
    result, chosen, shown = [], False, False
    for step in steps:
        if chosen and not shown and any(it.noun != noun for it in walk(step) if isinstance(it, placeholders.It)):
            return None  # after a card has been given up for it, "it" may be either
        result.append(step if shown else replaced(step, placeholders.It, meant))
        # Chakra that pays for it is never what a pronoun means.
        picks = [pick for pick in walk(step) if isinstance(pick, Pick) and placeholders.zone_of(pick) != "chakra"]
        chosen |= bool(picks)
        shown |= isinstance(step, Look)
        if any(noun_of(pick.among) == noun for pick in picks):
            noun = "neither"
    lasts = has(tuple(result), placeholders.Continuous, placeholders.Delayed)
    if shown or lasts:
        return [placeholders.Resolving(True), *result, placeholders.Resolving(False)]
    return result

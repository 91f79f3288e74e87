"""The last look at a joined text: settle the words that the binder cannot, and mark what dangles as unread."""

from __future__ import annotations

from itertools import pairwise
from typing import TypeVar

from ....model.amounts import ONE, Arithmetic, BoundNumber, Count, Stat
from ....model.conditions import Compare, Condition, Where
from ....model.effects import Conditional, Effect, UnreadEffect, unread_effects
from ....model.expressions import Expression, rewrite, walk
from ....model.filters import AllOf, Bound, Candidate, Not, all_of
from ..costs.optional_payments import PayRepeatedly
from ..effects.cards import AllDrawn, Draw, DrawRevealed, Mill, Reveal, Scry, Search
from ..effects.chance import FlipCoin, FlipCoins, RollDie, TossCoins
from ..effects.choices.counters import ChangeThatKind, ChooseCounter, ForEachKind, WithThatKind
from ..effects.choices.groups import MOST_VOTES, VoteAmong
from ..effects.choices.numbers import CountUp, RollAndChoose
from ..effects.choices.players import FOES, FRIENDS, ChooseSides
from ..effects.choosing import Choose, ChooseName, ChooseWord, JustChosen, SetAside, Vote
from ..effects.counters import PayAny, RemoveCounters
from ..effects.damage import Damage, Fight
from ..effects.execution import MagicExecution
from ..effects.flow import ForEach
from ..effects.modifiers import AS_BEFORE, SAME_TOKEN, THAT_MUCH, UNROUNDED, Intervening, Modifier
from ..effects.moving import Exile
from ..effects.permanents import Goad
from ..effects.procedures import PreventIt
from ..effects.recurring import CountResolution
from ..effects.selections import PICKED, POOL, REST, Done, Some, Top, Whole
from ..effects.stack import Copy, CopyCards
from ..effects.tokens import CreateCopies, CreateTokens, Design
from ..effects.verbs import in_order, steps_of
from ..events.damage import PREVENTED
from ..events.triggers.delayed import Reflexive
from ..language.nouns import CARDS, Each, Pronoun, Targeted
from ..plays.during_resolution import CastNow
from ..state.abilities.modifications import Restrict
from ..state.abilities.replacements import DamageReplacement
from ..state.objects.measures import Greatest
from ..state.objects.queries import Chosen, Fits, Sharing, SomePlayer, Unmoved
from ..state.objects.seats import TheOnly
from .looking_back import LOOKING_BACK
from .phrases.combat.groups import group_rules
from .sentences import PLACES_PER_SENTENCE
from .wording import in_words

T = TypeVar("T")
TIMES_RESOLVED = BoundNumber("the times it has resolved")
DIFFERENCE = BoundNumber("the difference")
THAT_NUMBER = BoundNumber("that number")
PASSED_OVER = AllOf((REST, Not(PICKED)))  # of cards turned over until one fits, the others

# Numbers, by the start of their names, with the effect that must come with them. None is for those never known.
_SET_BY: dict[str, type | None] = {
    "result": RollDie,
    "result not chosen": RollAndChoose,
    THAT_NUMBER.name: None,
    "flips": FlipCoins,
    "heads": TossCoins,
    "the times it was paid": PayRepeatedly,
    "the amount paid": PayAny,
    "the votes for": Vote,
    "the lead of": Vote,
    "left on top": Scry,
    DIFFERENCE.name: None,
}
_SET_ASIDE = (UnreadEffect, Top, Whole, Search, Mill, DrawRevealed, Reveal, Choose, SetAside)


class ThatWord(Pronoun, frozen=True):
    """ "Of that color", or with `to_choose` "of the color of your choice". It has no place, so no object is meant."""

    to_choose: bool = False


def that_word(noun: str, to_choose: bool = False) -> ThatWord:
    return ThatWord(-99, noun.replace(" ", "_"), False, to_choose)


class NothingYet(Effect, frozen=True):
    name: str

    def perform(self, run: MagicExecution) -> None:
        run.record(self.name, 0)

    def __str__(self) -> str:
        return f"nothing is {self.name} so far"


THOSE_COUNTERS = that_word("counters")


def in_view_of(condition: Condition, tree: T) -> T:
    """Give "the difference" and "those counters" the meanings that a condition before them has."""
    meanings: Meanings = {}
    if isinstance(condition, Compare):
        sides = (condition.left, condition.right)
        meanings[DIFFERENCE] = Arithmetic("difference", (Arithmetic("greatest", sides), Arithmetic("least", sides)))
    if isinstance(condition, Fits) and isinstance(condition.quality, Where):
        asked = rewrite(condition.quality.condition, lambda node: condition.objects if node == Candidate() else node)
        tree = in_view_of(asked, tree) if DIFFERENCE in walk(tree) else tree
    if isinstance(condition, SomePlayer) and isinstance(getattr(condition.condition, "right", None), Greatest):
        meanings |= {node: node.among for node in walk(tree) if isinstance(node, TheOnly)}  # there is no tie
    counted = [node for node in walk(condition) if isinstance(node, Stat) and node.attribute.startswith("counter:")]
    if len(counted) == 1:
        holder = condition.objects if isinstance(condition, Fits) else counted[0].of
        kind = counted[0].attribute.removeprefix("counter:")
        meanings[RemoveCounters(THOSE_COUNTERS, "", None)] = RemoveCounters(holder, kind, None)
    return rewrite(tree, lambda node: meanings.get(node, node)) if meanings else tree


def with_its_choices(sentence: Effect) -> Effect:
    """Have the player first choose what a sentence calls "the color of your choice"."""
    words = dict.fromkeys(node.noun for node in walk(sentence) if isinstance(node, ThatWord) and node.to_choose)
    return in_order(*[ChooseWord(word.replace("_", " ")) for word in words], sentence) if words else sentence


def completed(effect: Effect) -> Effect:
    nodes = list(walk(effect))
    for find in (
        _counted_number,
        _counted_draws,
        _same_tokens,
        _chosen_words,
        _same_names,
        _tossed_coins,
        _groups,
        _copied_cards,
        group_rules,
        _asked_first,
        *LOOKING_BACK,
    ):
        if meanings := find(nodes):
            effect = _replaced(effect, meanings)
            nodes = list(walk(effect))
    if POOL in nodes and not any(map(_sets_aside, nodes)):
        effect = _with_a_pool(effect, nodes)
    elif REST in (opening := list(walk(steps_of(effect)[:1]))) and not any(map(_sets_aside, opening)):
        effect = _with_a_pool(effect, opening)
    elif REST in nodes:
        effect = _among_the_chosen(effect)
    if any(map(_is_dangling, nodes)):
        effect = rewrite(effect, lambda node: UnreadEffect(in_words(node)) if _is_dangling(node) else node)
    lacking = [UnreadEffect(f"what {str(node)!r} refers to") for node in nodes if _lacks_meaning(node, nodes)]
    lacking = [] if unread_effects(effect) else lacking  # the unread sentence is the cause
    first = [*lacking[:1], *_perhaps_undone(nodes), *[CountResolution()] * (TIMES_RESOLVED in nodes)]
    return in_order(*first, effect) if first else effect


def _sets_aside(node: Expression) -> bool:
    return isinstance(node, _SET_ASIDE) and not (isinstance(node, Choose) and POOL in walk(node))


Meanings = dict[Expression, Expression]


def _replaced(effect: Effect, meanings: Meanings) -> Effect:
    return rewrite(effect, lambda node: meanings.get(node, node))


def _chosen_words(nodes: list[Expression]) -> Meanings:
    chosen = {node.what for node in nodes if isinstance(node, ChooseWord | ChooseName)}
    meanings: Meanings = {}
    for node in nodes if chosen else ():
        if isinstance(node, ThatWord) or node == Chosen("creature_type"):
            noun = node.noun.replace("_", " ") if isinstance(node, ThatWord) else "type"
            fitting = [what for what in chosen if what.endswith(noun)]
            if len(fitting) == 1:
                meanings[node] = JustChosen(fitting[0])
    return meanings


def _asked_first(nodes: list[Expression]) -> Meanings:
    later = [(node, node.script.main.effect) for node in nodes if isinstance(node, Reflexive)]
    return {node: Conditional(effect.condition, node) for node, effect in later if isinstance(effect, Intervening)}


def _tossed_coins(nodes: list[Expression]) -> Meanings:
    flips = [node for node in nodes if isinstance(node, FlipCoins)] if BoundNumber("heads") in nodes else []
    lone: Meanings = {FlipCoin(): TossCoins(ONE)} if BoundNumber("heads") in nodes else {}
    return lone | {node: TossCoins(node.count) for node in flips if node.count is not None}


def _counted_number(nodes: list[Expression]) -> Meanings:
    """ "That number" is the one that was counted, if nothing has been done since."""
    steps = steps_of(nodes[0]) if isinstance(nodes[0], Effect) else ()
    is_next = len(steps) == 2 and isinstance(steps[0], CountUp) and not isinstance(steps[1], Conditional)
    return {THAT_NUMBER: THAT_MUCH} if is_next else {}


def _counted_draws(nodes: list[Expression]) -> Meanings:
    if Bound("drawn") not in nodes and Done("drawn") not in nodes:
        return {}

    def widened(node: Expression) -> Expression:
        return AllDrawn() if node in (Bound("drawn"), Done("drawn")) else node

    counts = [node for node in nodes if isinstance(node, Count)]
    is_revealed = any(isinstance(node, DrawRevealed) for node in nodes)
    return {} if is_revealed else {node: rewrite(node, widened) for node in counts}


def _same_tokens(nodes: list[Expression]) -> Meanings:
    designs = {node for node in nodes if isinstance(node, Design)}
    is_plain = len(designs) == 2 and SAME_TOKEN in designs and not any(isinstance(it, CreateCopies) for it in nodes)
    return {SAME_TOKEN: (designs - {SAME_TOKEN}).pop()} if is_plain else {}


def _same_names(nodes: list[Expression]) -> Meanings:
    """After "with the same name as that card", "that name" is the same one."""
    alike = {node for node in nodes if isinstance(node, Sharing) and node.attribute == "names"}
    return {that_word("name"): alike.pop()} if len(alike) == 1 and that_word("name") in nodes else {}


def _groups(nodes: list[Expression]) -> Meanings:
    targets = list(dict.fromkeys(node for node in nodes if isinstance(node, Targeted)))
    # After revealing cards until one fits, "those cards" are all of them, unless "the rest" sets the others apart.
    all_revealed = any(isinstance(node, Top) and node.until is not None for node in nodes) and REST not in nodes
    meanings: Meanings = {}
    for node in nodes:
        if isinstance(node, Pronoun) and all_revealed and node.plural and node.noun in ("", "card"):
            meanings[node] = POOL
        elif isinstance(node, Fight) and isinstance(node.one, Pronoun) and node.other is None and len(targets) == 2:
            meanings[node] = Fight(*targets)
    return meanings


def _with_a_pool(effect: Effect, nodes: list[Expression]) -> Effect:
    """Where no cards are set aside, "one of them" is one of those just drawn or exiled, or of the targets."""
    steps = steps_of(effect)
    use = next(number for number, step in enumerate(steps) if POOL in walk(step))
    if use and isinstance(last := steps[use - 1], Draw | Exile):
        return in_order(*steps[:use], SetAside(Bound(last.participle)), *steps[use:])
    if use and isinstance(picked := getattr(steps[use - 1], "objects", None), Some) and REST in walk(steps[use]):
        return in_order(*steps[: use - 1], SetAside(picked.among), *steps[use - 1 :])
    targets = {node for node in nodes if isinstance(node, Targeted)}
    if len(targets) == 1 and not (target := targets.pop()).most_is_one:
        return in_order(SetAside(target), effect)
    if not use and not targets and REST in walk(steps[0]) and nodes.count(REST) == 1:
        return in_order(SetAside(all_of(Pronoun(PLACES_PER_SENTENCE, "occasion", True), Unmoved())), effect)
    return in_order(UnreadEffect("which objects are meant by 'them' or 'the rest'"), effect)


def _among_the_chosen(effect: Effect) -> Effect:
    """After one has been chosen for each player, "one of them" is one of those chosen."""
    steps = steps_of(effect)
    for number, (before, step) in enumerate(pairwise(steps), 1):
        picked = getattr(step, "objects", None)
        chose_for_each = isinstance(before, ForEach) and isinstance(before.effect, Choose)
        if chose_for_each and isinstance(picked, Some) and picked.among == REST:
            return in_order(*steps[:number], SetAside(Bound(Choose.participle)), *steps[number:])
    return effect


def _perhaps_undone(nodes: list[Expression]) -> list[Effect]:
    """What is done only on a condition was done to nothing if that fails."""
    branches = tuple([(node.then, node.otherwise) for node in nodes if isinstance(node, Conditional)])
    done = dict.fromkeys(getattr(node, "participle", "") for node in walk(branches))
    return [NothingYet(participle) for participle in done if Bound(participle) in nodes]


def _copied_cards(nodes: list[Expression]) -> Meanings:
    """A copy that is then cast is a copy of a card."""
    cast = [node.cards for node in nodes if isinstance(node, CastNow)]
    if not any(isinstance(cards, Pronoun) and cards.noun == "copy" for cards in cast):
        return {}
    return {node: CopyCards(node.originals, node.amount) for node in nodes if type(node) is Copy}


def _is_dangling(node: Expression) -> bool:
    if isinstance(node, CreateTokens):
        return node.design == SAME_TOKEN or not node.design.is_complete
    return isinstance(node, Modifier) or (isinstance(node, Damage) and node.recipients == AS_BEFORE)


def _lacks_meaning(node: Expression, nodes: list[Expression]) -> bool:
    if node == BoundNumber(PREVENTED):
        is_sequel = any(isinstance(each, DamageReplacement) and node in walk(each.then) for each in nodes)
        return not is_sequel and PreventIt() not in nodes
    if isinstance(node, ForEach):  # a mere "for each card" is not of all the cards in the game
        return isinstance(node.objects, Each) and node.objects.description.filter == CARDS
    if isinstance(node, Restrict):
        return node.referent is None and "that player" in node.words
    if isinstance(node, ChangeThatKind | WithThatKind):
        return not any(isinstance(each, ChooseCounter | ForEachKind) for each in nodes)
    if node in (FRIENDS, FOES):
        return ChooseSides() not in nodes
    if node == MOST_VOTES:
        return not any(isinstance(each, VoteAmong) for each in nodes)
    if node == Done("goaded"):
        return not any(isinstance(each, Goad) for each in nodes)
    if node == PASSED_OVER:
        return not any(isinstance(each, Top) and each.until is not None for each in nodes)
    if node == Done("cast"):
        return not any(isinstance(each, CastNow) for each in nodes)
    if isinstance(node, BoundNumber):
        needed = [kind for start, kind in _SET_BY.items() if node.name.startswith(start)]
        return any(kind is None or not any(isinstance(each, kind) for each in nodes) for kind in needed)
    return isinstance(node, ThatWord) or (isinstance(node, Arithmetic) and node.operation == UNROUNDED)

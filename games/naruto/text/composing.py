"""Put the sentences of one ability together: its targets, modes, costs and effect."""

import re
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from ....model.abilities import Mode, Script, Slot
from ....model.amounts import ONE, ZERO, Amount, ChosenX, Count
from ....model.conditions import ALWAYS, Condition, IfElse, Negation
from ....model.costs import Cost
from ....model.effects import NOTHING, Effect, UnreadEffect
from ....model.expressions import TARGETS, choices_read, rewrite, walk
from ....model.filters import ANYTHING, AllOf, Belonging, Target, This, all_of
from ..effects.cards import Look, Move, WinRewards
from ..effects.choosing import CHOICES, Pick, UpTo
from ..effects.flow import By, ChosenModes, If, in_order, steps_of
from ..effects.ninjas import PlaceCoins, RemoveCoins, SetStatus, StandBy
from ..effects.players import NAMEABLE, AdjustCount, Name
from ..effects.turns import Limited, Spent
from ..language.abilities import Activated, Alternative, Playable, Triggered
from ..language.costs import ActionCost, ChakraCost, Entrance, HandCost, XDefinition
from ..language.filters import NINJA, OPPONENT, YOU, YOURS, Called, Fought, MainTarget, Noted, Noting, TeamOf
from .agreement import refuse_unclear_result, refuse_wrong_number, with_one_copy
from .binding import placeholders
from .binding.antecedents import Scope
from .binding.binder import Binder
from .binding.placeholders import UnreadableError, has, replaced
from .binding.x_limits import with_x_limits
from .finishing import (
    finds_for_nothing,
    finished,
    misses_its_target,
    per_player,
    refuse_placeholders,
    refuse_several_hosts,
    refuse_untimely,
)
from .normalize import Sentence, with_debts, with_follow_ups, with_own_letters, with_while_conditions
from .phrases.instructions.costs import cost_of
from .recovery import declared_by
from .sentences import folded
from .statics import both, bound_alone

# A continuous effect that holds only "while" something is true cannot be settled once, on resolution.
_WHILE = re.compile(r"(?:^|, )(?:while|as long as) (?!.*\b(?:can|may)\b)|\w (?:while|as long as) ", re.IGNORECASE)
_DEFINES_X = re.compile(r"\bX (?:\w+ )?(?:=|is\b|equals\b)")
_PART_REPLACED = {"chakra": ChakraCost, "entrance": Entrance, "hand": HandCost}

T = TypeVar("T")
P = TypeVar("P", bound=Playable)


class Composer:
    """Builds one ability. `unread` gathers the text that leaves its declaration unknown."""

    def __init__(self, scope: Scope, costs: Sequence[Alternative] = (Alternative(()),)) -> None:
        self.binder = Binder(scope)
        self.costs = list(costs)
        self.uses: Amount | None = ONE
        self.period = ""  # that of a limit on use, if the text states one
        self.unread: list[str] = []
        self._defining: list[str] = []  # the sentences that say what a letter is
        self._earlier: list[Effect] = []
        self._condition: Condition = ALWAYS
        self._definitions: dict[str, Amount] = {}
        self._modes: tuple[Mode, ...] = ()
        self._mode_counts: tuple[Amount, Amount] = ONE, ONE

    def script(self, steps: Sequence[Sentence]) -> Script:
        steps = [(text, self._only_instructions(text, effect)) for text, effect in with_own_letters(steps)]
        for letter in (placeholders.Letter(name) for name, amount in self._definitions.items() if has(amount, Pick)):
            asking = [text for text, effect in steps for step in steps_of(effect) if letter in walk(step)]
            self.unread += asking[1:]  # each instruction would choose anew
        if has(tuple(self.binder.slots), placeholders.Letter) or self._pays_x:
            # An X that is paid or counts targets may be fixed by any unread words about it.
            self.unread += [text for text, effect in steps if has(effect, UnreadEffect) and _DEFINES_X.search(text)]
        self._bind_costs()
        bound = [(text, self._sentence(text, effect)) for text, effect in folded(self._with_free_x(steps))]
        main = Mode(tuple(self.binder.slots), with_follow_ups(bound))
        script, costs = finished((Script(main, self._modes, *self._mode_counts), tuple(self.costs)))
        script, self.costs, unread = with_x_limits(script, costs, self._pays_x)
        self.unread += unread
        whole = ". ".join(text for text, _ in steps)
        if finds_for_nothing(script) or (self.binder.scope.kind == "jutsu" and misses_its_target(whole, script)):
            return replace(script, main=replace(main, effect=UnreadEffect(whole)))
        return script

    def limited(self, ability: P) -> P:
        """Apply a limit on use that only counting an activated effect's uses in a turn would not."""
        if self._condition != ALWAYS:
            ability = replace(ability, condition=both(ability.condition, self._condition))
        if self.period == "game":
            return replace(ability, once_a_game=True, condition=both(ability.condition, Negation(Spent())))
        if not self.period or self.uses is None or isinstance(ability, Activated):
            return ability
        if not isinstance(ability, Triggered) or ability.costs[0].cost or has(ability.script, ChosenModes):
            return replace(ability, unread=ability.unread or ability.text)
        main = replace(ability.script.main, effect=Limited(ability.script.main.effect, self.uses))
        return replace(ability, script=replace(ability.script, main=main))

    def _only_instructions(self, text: str, effect: Effect) -> Effect:
        """Take out what is not an instruction: definitions, costs and limits on use."""
        for node in walk(effect):
            if isinstance(node, placeholders.Define):
                self._define(node, text)
                self._defining.append(text)
            elif isinstance(node, placeholders.UseLimit):
                self.uses, self.period = node.uses, node.period
            elif isinstance(node, placeholders.AboutCost):
                self._add_cost(node, text)
            elif isinstance(node, placeholders.UsableIf):
                self._add_condition(node.condition, text)
        others = (placeholders.Define, placeholders.UseLimit, placeholders.AboutCost, placeholders.UsableIf)
        return in_order(*steps_of(rewrite(effect, lambda node: NOTHING if isinstance(node, others) else node)))

    def _add_condition(self, condition: Condition, text: str) -> None:
        bound = None if has(condition, placeholders.It) else bound_alone(condition, self.binder.scope)
        if bound is None:
            self.unread.append(text)
        else:
            self._condition = both(self._condition, bound)

    def _define(self, definition: placeholders.Define, text: str) -> None:
        letter, earlier = definition.letter, self._definitions.get(definition.letter)
        # The letter is bound where it is used, so "its" would mean whoever gets the bonus.
        amount = placeholders.swapped(definition.amount, placeholders.It(), placeholders.It("card"))
        if definition.condition is None:
            self._definitions[letter] = amount
        elif earlier is None:
            self.unread.append(text)
        else:
            amount = placeholders.swapped(amount, placeholders.Letter(letter), earlier)
            self._definitions[letter] = IfElse(definition.condition, amount, earlier)

    def _add_cost(self, about: placeholders.AboutCost, text: str) -> None:
        parts = tuple(replace(part, text=text) if isinstance(part, ActionCost) else part for part in about.way.cost)
        if not about.replaces:
            self.costs = [replace(way, cost=way.cost + parts) for way in self.costs]
            return
        kept = tuple(part for part in self.costs[0].cost if not isinstance(part, _PART_REPLACED[about.replaces]))
        if kept == self.costs[0].cost:
            self.unread.append(text)
        self.costs.append(Alternative(kept + parts, about.way.condition, text))

    @property
    def _pays_x(self) -> bool:
        parts = tuple(part for way in self.costs for part in way.cost)
        return (
            has(parts, ChosenX)
            or placeholders.Letter("x") in walk(parts)
            or any(isinstance(p, ChakraCost) and p.xs for p in parts)
        )

    def _bind_costs(self) -> None:
        try:
            definition = self._definitions.pop("x", None) if self._pays_x else None
            if self._pays_x:
                self._definitions["x"] = ChosenX()
            elif "x" not in self._definitions:
                self._free_target_count()
            if definition is not None:
                self.costs = [replace(way, cost=(*way.cost, XDefinition(definition))) for way in self.costs]
            self.binder.slots = list(self.binder.bind(self._with_numbers(tuple(self.binder.slots))))
            self.costs = [self.binder.bind(self._with_numbers(way)) for way in self.costs]
            self.costs = [replace(way, cost=_payable(way.cost)) for way in self.costs]
            refuse_placeholders((*self.costs, *self.binder.slots))
            if any(choices_read(way.condition) & TARGETS for way in self.costs):
                raise UnreadableError
        except UnreadableError:
            action_costs = [
                part.text for way in self.costs for part in way.cost if isinstance(part, ActionCost) and part.text
            ]
            self.unread.append(action_costs[0] if action_costs else "what X is")
            self.costs, self.binder.slots = [Alternative(())], [Slot(ANYTHING) for _ in self.binder.slots]

    def _free_target_count(self) -> None:
        """ "X Ninjas", where nothing defines X or pays it, are as many as the player likes."""
        for number, slot in enumerate(self.binder.slots):
            if slot.most == placeholders.Letter("x"):
                self.binder.slots[number] = replace(slot, least=ONE, most=None)
                self._definitions["x"] = Count(placeholders.TheTarget(number + 1))
                return

    def _with_numbers(self, tree: T) -> T:
        for _ in self._definitions:
            tree = replaced(tree, placeholders.Letter, lambda letter: self._definitions.get(letter.name) or letter)
        return tree

    def _with_free_x(self, steps: list[Sentence]) -> list[Sentence]:
        """An X that nothing defines is how many cards the player chooses to pick."""
        x = placeholders.Letter("x")
        for number, (text, effect) in enumerate(steps) if "x" not in self._definitions else ():
            picks = [node for node in walk(effect) if isinstance(node, Pick) and node.most == x]
            if picks:
                free = Noting("X cards", Pick(picks[0].among, ZERO, None))
                self._definitions["x"] = Count(Noted(free.name))
                steps[number] = (
                    text,
                    placeholders.swapped(effect, picks[0], free),
                )
                break
        return steps

    def _sentence(self, text: str, effect: Effect) -> Effect:
        slots, effect = list(self.binder.slots), with_debts(text, with_while_conditions(text, effect))
        try:
            bound = in_order(*map(self._step, steps_of(self._with_numbers(per_player(with_one_copy(text, effect))))))
            refuse_placeholders((bound, self._modes, *self.binder.slots))
            refuse_several_hosts(bound, self.binder.slots)
            refuse_untimely(bound, self.binder.scope)
            refuse_wrong_number(text, bound)
            refuse_unclear_result(" ".join((text, *self._defining)), bound, self._earlier)
            if _WHILE.search(text) and any(
                has(node, placeholders.Continuous)
                for node in walk(effect)
                if isinstance(node, If | placeholders.TrailingIf)
            ):
                raise UnreadableError
        except UnreadableError:
            self.binder.slots, self.binder.main_slots, bound = slots, None, UnreadEffect(text)
            self._modes = () if has(effect, placeholders.Either) else self._modes
        self._earlier += steps_of(bound)
        for node in walk((bound, self._modes)):
            if isinstance(node, UnreadEffect) and not self._declares(
                node.text, alone=self.binder.slots == slots and node in walk(bound)
            ):
                self.unread.append(node.text)
        return bound

    def _declares(self, text: str, alone: bool) -> bool:
        """Add the targets of an unread sentence, and say whether the declaration is then known."""
        targets = declared_by(text, bool(self.binder.scope.targets))
        if targets is None or (targets and (not alone or (self.binder.slots and "instead" in text))):
            return False
        try:
            refuse_placeholders((self.binder.bind(self._with_numbers(tuple(targets))), *self.binder.slots))
        except UnreadableError:
            return False
        return True

    def _step(self, effect: Effect) -> Effect:
        binder = self.binder
        if not isinstance(effect, placeholders.Either) or self._modes:
            if any(has(node, placeholders.NewTarget) for node in walk(effect) if isinstance(node, placeholders.Either)):
                raise UnreadableError
            return binder.per_object(binder.bind(effect))
        main, mentions, modes = binder.slots, binder.mentions, []
        for option in effect.options:
            binder.main_slots, binder.slots = main, []
            binder.mentions = [(replaced(one, Target, lambda t: MainTarget(t.slot)), noun) for one, noun in mentions]
            bound = in_order(*(binder.per_object(binder.bind(step)) for step in steps_of(option)))
            modes.append(Mode(tuple(binder.slots), bound))
        binder.main_slots, binder.slots, binder.mentions = None, main, mentions
        self._modes, self._mode_counts = tuple(modes), (effect.least, effect.most)
        return ChosenModes()


def _payable(cost: Cost) -> Cost:
    return tuple(
        replace(part, effect=_action_cost(part.effect)) if isinstance(part, ActionCost) else part for part in cost
    )


def _action_cost(effect: Effect) -> Effect:
    """Return an instruction as a cost, which is paid with the player's own cards, or refuse it."""
    if (isinstance(effect, AdjustCount) and effect.players == YOU and not has(effect, UpTo)) or (
        isinstance(effect, Name) and effect.what in NAMEABLE
    ):
        return effect
    if isinstance(effect, By) and effect.players == OPPONENT and isinstance(effect.effect, WinRewards):
        return effect
    if not isinstance(effect, Move | SetStatus | StandBy | PlaceCoins | RemoveCoins | Look):
        raise UnreadableError
    objects = effect.objects.part if isinstance(effect.objects, Noting) else effect.objects
    if (
        isinstance(effect, Move)
        and isinstance(objects, AllOf)
        and any(isinstance(part, Called) for part in objects.parts)
        and NINJA not in objects.parts
        and not has(objects, Belonging)
    ):
        # A Ninja that is given up by name is one's own.
        return _action_cost(placeholders.swapped(effect, objects, Pick(objects)))
    inner = objects.among if isinstance(objects, Pick) else objects
    varies = isinstance(objects, Pick) and (
        objects.random or objects.least != objects.most or type(objects) is not Pick
    )
    targeted = choices_read(effect) & TARGETS and not isinstance(effect, RemoveCoins)
    if isinstance(effect, RemoveCoins):
        # Coins are taken from each of the objects, so a cost must name one.
        varies |= not isinstance(objects, Target | This) and (effect.or_fewer or not isinstance(objects, Pick))
    if varies or targeted or has(inner, Noted, *CHOICES) or getattr(effect, "zone", "") == "village":
        raise UnreadableError
    if not isinstance(objects, Pick) or has(inner, Belonging, TeamOf) or not isinstance(effect, Move | SetStatus):
        return effect
    own = replace(objects, among=all_of(inner, YOURS))
    return placeholders.swapped(effect, objects, own)


def is_payable(effect: Effect, scope: Scope) -> bool:
    """Say whether an instruction could be a cost: something that can be paid, and that the player gives up."""
    if (OPPONENT in walk(effect) and not isinstance(effect, By)) or (
        isinstance(effect, Look) and effect.how != "revealed"
    ):
        return False
    if any(isinstance(node, TeamOf) and node.opposing for node in walk(effect)) or has(effect, Fought):
        return False
    trial = Composer(scope, [Alternative(cost_of(effect))])
    trial.script([])
    return not trial.unread

"""Walk the steps of one declaration against one offer, and collect every reason against it."""

from collections.abc import Callable, Sequence
from typing import Any

from ...model.abilities import Slot
from ...model.amounts import ZERO
from ...model.bits import members
from ...model.board import Board
from ...model.errors import NotUnderstoodError
from ...model.expressions import TARGETS, USER, X, choices_read
from ...model.filters import AllOf, This, User
from ...model.plays import Play, Shares
from ...model.records import EMPTY, Record
from ..contract.game import Game
from ..contract.offers import Offer
from ..contract.rules import STEPS, Reason, Rule
from ..search.csp import modes_fit
from ..search.targets import DeclarationContext, candidates, disjoint_slots, number_allowed
from ..search.variants import SlotInMode, divided_slot, variant_of, x_choice
from .mismatches import mismatch

UNKNOWN_CODE = "unknown"


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _span(least: int, most: int | None, noun: str) -> str:
    if most is None:
        return f"at least {_counted(least, noun)}"
    return _counted(most, noun) if least >= most else f"{least} to {_counted(most, noun)}"


class Validation:
    """`reasons` are sure; `uncertainties` depend on unread text. With neither, `play` is the play in full."""

    def __init__(self, game: Game, board: Board, player: int, offer: Offer, keys: Record) -> None:
        self.game, self.board, self.offer, self.keys = game, board, offer, keys
        self.reasons: list[Reason] = []
        self.uncertainties: list[Reason] = []
        self.skipped: set[str] = set()  # steps that an earlier fault kept from being judged
        self.context = context = DeclarationContext(board, board.roster.index[keys["source"]], player)
        context.offer, context.alternative = offer, offer.alternative
        self.play: Play | None = None
        self._unmade = 0  # the choices that are missing, so that whatever reads them cannot be judged
        self._x: int | None = None
        self._shares: Shares = None
        if offer.unread:
            self._unmade = USER | X | TARGETS
            self._unknown("source", offer.unread)
        else:
            self._choices()
        self._rules()
        if self.reasons or self.uncertainties:
            self.reasons.sort(key=lambda reason: STEPS.index(reason.step))
        else:
            head = variant_of(offer, context.modes, context.additional).head(keys["source"], keys.get("user"), self._x)
            self.play = Play.of(head, tuple(map(board.roster.names, context.targets)), self._shares)

    @property
    def name(self) -> str:
        return self.board.label(self.context.source)

    def _fault(self, code: str, message: str) -> None:
        step = code.partition(".")[0]
        self.reasons.append(Reason(step, code, self.game.citations[step], message))

    def _unknown(self, step: str, text: str) -> None:
        reason = Reason(step, UNKNOWN_CODE, self.game.citations.get(step, ""), f"not understood: {text}")
        if reason not in self.uncertainties:
            self.uncertainties.append(reason)

    def _attempt(self, step: str, judge: Callable[..., None], *arguments: Any) -> bool:
        try:
            judge(*arguments)
        except NotUnderstoodError as error:
            self._unknown(step, error.text)
            return False
        return True

    def _choices(self) -> None:
        offer, keys = self.offer, self.keys
        # A step has nothing to judge where the offer has no such choice and none was made.
        if offer.user is not None or "user" in keys:
            self._attempt("user", self._user)
        if keys.get("additional"):
            self._extras()
        if offer.script.modes or keys.get("modes"):
            self._attempt("modes", self._modes)
        if (offer.x is not None or "x" in keys) and not self._attempt("x", self._free_x):
            self._unmade |= X
        variant = variant_of(offer, self.context.modes, self.context.additional)
        if self._unmade & TARGETS or (
            (variant.slots or keys.get("targets")) and not self._attempt("targets", self._targets, variant.slots)
        ):
            self._unmade |= TARGETS
            self.skipped |= {"targets", "distribution"}
            self.context.targets = (0,) * len(variant.slots)
        self.context.first_slot = 0
        if offer.x is not None and not self._attempt("x", self._defined_x):
            self._unmade |= X
        if not self._unmade & TARGETS and (not variant.plain or keys.get("distribution")):
            self._attempt("distribution", self._distribution, variant.slots)

    def _user(self) -> None:
        given, wanted = self.keys.get("user"), self.offer.user
        if wanted is None:
            if given is not None:
                self._fault("user.unexpected", f"{self.name} is played without a user")
        elif given is None:
            self._unmade |= USER
            anyone = "" if wanted.find(self.context) else ", and there is nobody who could use it"
            self._fault("user.missing", f"{self.name} needs a user{anyone}")
        else:
            self.context.user = user = self.board.roster.index[given]
            if not wanted.select(self.context, 1 << user):
                self._unmade |= USER
                failing = mismatch(self.game, self.context, wanted, user)
                self._fault("user.ineligible", f"{self.board.label(user)} cannot be the user: {failing}")

    def _extras(self) -> None:
        extras = {extra.name: extra for extra in self.offer.extras}
        paid = {}
        for name, times in self.keys.get("additional", EMPTY).items():
            extra = extras.get(name.lower())
            if extra is None:
                self._fault("alternative.no_such_extra", f"{self.name} has no optional cost {name!r}")
            elif times < 0 or (extra.most is not None and times > extra.most):
                self._fault(
                    "alternative.extra_times", f"{name} can be paid {_span(0, extra.most, 'time')}, not {times}"
                )
            else:
                paid[extra.name] = times
        self.context.additional = Record(paid) if paid else EMPTY

    def _modes(self) -> None:
        script, given = self.offer.script, self.keys.get("modes", ())
        real = tuple(mode for mode in given if 1 <= mode <= len(script.modes))
        if real != given:
            self._unmade |= TARGETS if script.modes else 0
            wrong = next(mode for mode in given if mode not in real)
            self._fault("modes.no_such_mode", f"{self.name} has no mode {wrong}")
        if not script.modes:
            return
        self.context.modes = real
        times = [real.count(number) for number in range(1, len(script.modes) + 1)]
        least, most = script.least.evaluate(self.context), script.most.evaluate(self.context)
        if max(times) > 1 and not script.repeatable:
            self._fault("modes.repeated", f"mode {times.index(max(times)) + 1} of {self.name} cannot be chosen twice")
        elif real == given and not modes_fit([mode.weight for mode in script.modes], times, least, most, script.or_all):
            self._unmade |= 0 if real else TARGETS
            wanted = _span(least, most, "mode") + (" or all of them" if script.or_all else "")
            self._fault("modes.number", f"{self.name} takes {wanted}, not {len(real)}")

    def _free_x(self) -> None:
        choice, given = x_choice(self.context), self.keys.get("x")
        if choice is None:
            if given is not None:
                self._fault("x.unexpected", f"{self.name} has no X to choose")
        elif choice.defined is not None:
            if not choices_read(choice.defined) & TARGETS:
                self.context.x = max(choice.defined.evaluate(self.context), 0)
        elif given is None or given < choice.least:
            self._unmade |= X
            code, told = ("x.missing", "") if given is None else ("x.too_small", f", not {given}")
            self._fault(code, f"{self.name} needs an X of at least {choice.least}{told}")
        else:
            self._x = self.context.x = given

    def _defined_x(self) -> None:
        choice, given = x_choice(self.context), self.keys.get("x")
        if choice is None or choice.defined is None:
            return
        read = choices_read(choice.defined)
        if read & self._unmade or (read & TARGETS and not any(self.context.targets) and self.reasons):
            self._unmade |= X
            return
        self._x = self.context.x = max(choice.defined.evaluate(self.context), 0)
        if given not in (None, self._x):
            self._fault("x.defined", f"X is {choice.defined}, which is {self._x}, not {given}")

    def _targets(self, printed: Sequence[SlotInMode]) -> None:
        context = self.context
        slots = [SlotInMode(slot.in_force(context), first) for slot, first in printed]
        given = self._line_up(slots)
        context.targets = tuple([self.board.roster.mask(ids or ()) for ids in given])
        apart = disjoint_slots(slots, self.offer.script.distinct_targets)
        for number, (slot, context.first_slot) in enumerate(slots):
            if self._unmade and choices_read((slot.filter, slot.least, slot.most, slot.couplings)) & self._unmade:
                self.skipped.add("targets")
                continue
            if given[number] is None and _is_forced(slot):
                forced = candidates(self.game, context, slot)
                context.targets = (*context.targets[:number], forced, *context.targets[number + 1 :])
            if len(set(given[number] or ())) < len(given[number] or ()):
                self._fault("targets.repeated", f"{_phrase(slot)} names one object twice")
            else:
                self._attempt("targets", self._number, slot, context.targets[number])
            for index in members(context.targets[number]):
                self._attempt("targets", self._target, slot, index)
                if any(context.targets[other] >> index & 1 for other in apart[number]):
                    self._fault("targets.not_another", f"{self.board.label(index)} is already an earlier target")
            if slot.couplings:
                self._attempt("targets", self._together, slot, context.targets[number])
        if context.uncertainty:
            self._unknown("targets", context.uncertainty)

    def _line_up(self, slots: Sequence[SlotInMode]) -> list[tuple[str, ...] | None]:
        """Match the lists given to the slots. Slots that take nothing, and the last ones, may be left out."""
        given: list[tuple[str, ...] | None] = list(self.keys.get("targets", ()))
        if any(given[len(slots) :]):
            self._fault("targets.slots", f"{self.name} has {_counted(len(slots), 'target slot')}, not {len(given)}")
        for number, (slot, _) in enumerate(slots):
            if number < len(given) < len(slots) and given[number] and slot.most == ZERO:
                given.insert(number, ())
        return (given + [None] * len(slots))[: len(slots)]

    def _number(self, slot: Slot, chosen: int) -> None:
        context, count = self.context, chosen.bit_count()
        if slot.every:
            left_out = candidates(self.game, context, slot) & ~chosen
            if left_out:
                names = ", ".join(self.board.roster.names(left_out))
                self._fault("targets.every", f"{_phrase(slot)} takes them all, so it must include {names}")
                return
        least, most = number_allowed(context, slot, count if slot.every else 1 << 62)
        if not least <= count <= most:
            wanted = _span(least, None if slot.most is None or slot.every else most, "target")
            available = self._available(slot) if count < least else least
            told = f"but only {available} can be chosen" if 0 < available < least else f"not {count}"
            told = "but nothing can be chosen" if available == 0 < least else told
            self._fault("targets.number", f"{_phrase(slot)} needs {wanted}, {told}")

    def _available(self, slot: Slot) -> int:
        uncertainty = self.context.uncertainty
        try:
            return candidates(self.game, self.context, slot).bit_count()
        except NotUnderstoodError:
            return 1 << 62
        finally:
            self.context.uncertainty = uncertainty

    def _target(self, slot: Slot, index: int) -> None:
        context = self.context
        if not slot.filter.select(context, 1 << index):
            failing = mismatch(self.game, context, slot.filter, index)
            self._fault("targets.mismatch", f"{self.board.label(index)} does not fit {_phrase(slot)}: {failing}")
        elif not self.game.targetable(context, 1 << index):
            self.reasons.append(self.game.why_untargetable(context, index))

    def _together(self, slot: Slot, chosen: int) -> None:
        for coupling in slot.couplings:
            if not coupling.holds(self.context, chosen, candidates(self.game, self.context, slot) | chosen):
                self._fault("targets.together", f"{_phrase(slot)} needs targets {coupling}")

    def _distribution(self, printed: Sequence[SlotInMode]) -> None:
        context, given = self.context, self.keys.get("distribution", EMPTY)
        slots = [SlotInMode(slot.in_force(context), first) for slot, first in printed]
        divided = divided_slot(slots)
        amount = None if divided is None else slots[divided].slot.divides
        ids = () if divided is None else self.board.roster.names(context.targets[divided])
        for id in sorted(given.keys() - set(ids)):
            self._fault("distribution.not_a_target", f"{id} gets a share but is not among the targets that share")
        if divided is None or amount is None or not ids or choices_read(amount) & self._unmade:
            return
        total, shares = max(amount.evaluate(context), 0), tuple(given.get(id, 0) for id in ids)
        if len(ids) > total:
            self._fault("distribution.too_many", f"{total} cannot give each of {_counted(len(ids), 'target')} a share")
        elif min(shares) < 1:
            short = ids[shares.index(min(shares))]
            self._fault("distribution.zero", f"each target must get at least 1, but {short} gets {min(shares)}")
        elif sum(shares) != total:
            self._fault("distribution.total", f"the shares must add up to {total}, not {sum(shares)}")
        self._shares, context.shares = (divided, shares), given

    def _rules(self) -> None:
        context, unmade = self.context, self._unmade
        for rule in self.offer.rules:
            try:
                if rule.reads & unmade and self._cannot_judge(rule.reads & unmade, rule.watches):
                    self.skipped.add(rule.step)
                elif not rule.holds(context):
                    self.reasons += self._against(rule)
            except NotUnderstoodError as error:
                self._unknown(rule.step, error.text)

    def _against(self, rule: Rule) -> list[Reason]:
        return rule.reasons(self.context)

    def _cannot_judge(self, unmade: int, watches: Callable[[DeclarationContext], object]) -> bool:
        if self.offer.unread:
            return bool(unmade & (TARGETS | (USER if self.offer.user else 0) | (X if self.offer.x else 0)))
        return unmade != TARGETS or watches(self.context) is not None


def _phrase(slot: Slot) -> str:
    return f'"{slot.text or slot.filter}"'


def _is_forced(slot: Slot) -> bool:
    parts = slot.filter.parts if isinstance(slot.filter, AllOf) else (slot.filter,)
    return slot.every or User() in parts or This() in parts

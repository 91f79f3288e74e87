"""The keyword actions whose steps cannot be written as other effects (701)."""

from ....model.amounts import ONE, Amount
from ....model.bits import mask_of, members
from ....model.conditions import Condition
from ....model.context import Context
from ....model.effects import Effect
from ....model.filters import Bound, Filter, Opponents, Tagged, This
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Listed
from ..events import actions
from ..events.execution import YES_OR_NO, update
from ..events.replacements import is_substituted
from ..events.ring import set_ring_bearer
from ..events.triggers.delayed import Postponed
from ..events.triggers.triggering import emit, has_listeners
from ..language.tags import STATE_TOKEN, SUBTYPE_AURA, TYPE_CREATURE, TYPE_LAND, ZONE_HAND
from ..state.abilities.modifications import Grant, Restrict
from ..state.abilities.trigger_conditions import GameEvent
from ..state.declaring.targeting import may_attach
from ..state.indexes.trigger_index import final_chapter
from ..state.objects.board import board_of
from ..state.objects.designations import MAX_SPEED
from ..state.schema.keys import ATTACHED_TO, CHOSEN, PAIRED_WITH, SPEED, TEMPTATIONS, WILL_ENTER
from .cards import trust_no_mention
from .execution import MagicExecution
from .moving import Discard, Sacrifice
from .permanents import Modify
from .selections import Some, can_pick, pick
from .tokens import CreateCopies
from .verbs import Verb

_MADE = Bound("made")


class _ByCreatures(Verb, frozen=True):
    """Something that creatures do through their controllers, even after leaving the battlefield."""

    creatures: Filter
    amount: Amount = ONE

    @property
    def verb(self) -> str:
        return type(self).__name__.lower()

    def perform(self, run: MagicExecution) -> None:
        trust_no_mention(run, f"would {self.verb}")
        outer, roster = run.actor, run.position.roster
        for id in roster.names(self.creatures.find(run)):
            creature = roster.index[id]
            run.actor = run.player("controller", creature)
            if is_substituted(run, GameEvent(self.verb, creature, run.actor)):
                continue
            run.bound["shown"] = 0
            counters = self.follow(run, max(self.amount.evaluate(run), 0))
            if counters and (run.zone("battlefield") & ~run.stale) >> creature & 1:
                actions.add_counters(run, 1 << creature, "+1/+1", counters)
            if has_listeners(board_of(run), self.verb):
                emit(run, [GameEvent(self.verb, creature, run.actor, run.bound["shown"].bit_length() - 1)], reader=run)
        run.actor = outer

    def follow(self, run: MagicExecution, amount: int) -> int:
        """Take the player's steps, and return how many +1/+1 counters the creature gets."""
        raise NotImplementedError

    def __str__(self) -> str:
        return f"[{self.creatures}] {self.verb}s" + ("" if self.amount == ONE else f" {self.amount}")


class Explore(_ByCreatures, frozen=True):
    def follow(self, run: MagicExecution, amount: int) -> int:
        top = run.bound["shown"] = mask_of(run.library(run.actor)[:1])
        run.show(top)
        run.report("reveal", f"reveals {run.labels(top)}")
        if run.board.having(TYPE_LAND, top):
            actions.move(run, top, "hand")
            return 0
        if top and run.choose(run.actor, "may", f"Put {run.labels(top)} into the graveyard?", Listed((False, True))):
            actions.move(run, top, "graveyard")
        return 1


class Connive(_ByCreatures, frozen=True):
    def follow(self, run: MagicExecution, amount: int) -> int:
        actions.draw(run, run.actor, amount)
        cards = Discard(Some(Tagged(ZONE_HAND), self.amount, self.amount)).pick(run)
        lands = run.board.having(TYPE_LAND, cards)
        return (actions.discard(run, cards) & ~lands).bit_count()


class Encore(Verb, frozen=True):
    """One hasty copy of the source for each opponent (702.141a)."""

    later: Effect = Postponed(Sacrifice(_MADE), "at the beginning of the next end step")

    def perform(self, run: MagicExecution) -> None:
        made = 0
        for opponent in run.in_turn_order(Opponents().find(run)):
            CreateCopies(This()).perform(run)
            duty = Restrict(f"attacks {run.position.roster.ids[opponent]} if able")
            Modify(_MADE, (duty,), "end_of_turn").perform(run)
            made |= run.bound["made"]
        run.bound["made"] = made
        Modify(_MADE, (Grant(("haste",)),)).perform(run)
        self.later.perform(run)

    def __str__(self) -> str:
        return "for each opponent, create a copy of this card with haste, to be sacrificed at the next end step"


class Tempt(Verb, frozen=True):
    """The Ring tempts the acting player (701.54). All that it gives but being legendary matters in combat."""

    def perform(self, run: MagicExecution) -> None:
        state = run.position.pieces[run.actor].state
        update(run, run.actor, {TEMPTATIONS: state.get("temptations", 0) + 1})
        run.report("tempted", "is tempted by the Ring")
        creatures = run.board.having(TYPE_CREATURE, run.zone_of(run.actor, "battlefield"))
        if bearer := run.choose_objects(run.actor, "ring_bearer", "Choose your Ring-bearer", creatures, 1, 1):
            set_ring_bearer(run, run.actor, bearer)
        actions.announce(run, "tempt", bearer.bit_length() - 1, player=run.actor)

    def __str__(self) -> str:
        return "the Ring tempts you"


class SpeedUp(Verb, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        speed = min(run.position.pieces[run.actor].state.get(SPEED, 0) + 1, MAX_SPEED)
        update(run, run.actor, {SPEED: speed})
        run.report("speed", f"has speed {speed}")

    def __str__(self) -> str:
        return "increase speed by 1"


class ExileOnto(Verb, frozen=True):
    """Exiles the source so that it haunts (702.55), or is encoded on (702.99), a creature."""

    creature: Filter

    def possible(self, run: MagicExecution) -> bool:
        is_card = not run.board.tags.get(STATE_TOKEN, 0) >> run.source & 1
        return is_card and can_pick(run, self.creature, run.zone("battlefield"))

    def perform(self, run: MagicExecution) -> None:
        for id in run.position.roster.names(pick(run, self.creature, run.zone("battlefield"), "choose")):
            actions.move(run, run.affected(This()), "exile", state={PAIRED_WITH: id})

    def __str__(self) -> str:
        return f"exile this card, tied to [{self.creature}]"


class SwapAura(Verb, frozen=True):
    """702.65. Unless both Auras can move, neither does."""

    def _swappable(self, run: MagicExecution) -> int:
        board, own = board_of(run), run.affected(This()) & run.zone("battlefield")
        host = board.roster.index.get(board.pieces[run.source].state.get(ATTACHED_TO, ""))
        if not own or host is None or run.player("owner", run.source) != run.actor:
            return 0
        auras = run.having(SUBTYPE_AURA, run.zone_of(run.actor, "hand"))
        return mask_of(aura for aura in members(auras) if may_attach(board, aura, host))

    def possible(self, run: MagicExecution) -> bool:
        return bool(self._swappable(run))

    def perform(self, run: MagicExecution) -> None:
        aura = run.choose_objects(run.actor, "put", "Choose the Aura to exchange", self._swappable(run), 1, 1)
        place = Record({ATTACHED_TO: run.position.pieces[run.source].state[ATTACHED_TO]})
        actions.move(run, 1 << run.source, "hand")
        actions.enter(run, aura, run.actor, state=place)

    def __str__(self) -> str:
        return "exchange this card with an Aura card in the hand"


class Tribute(Verb, frozen=True):
    """702.104."""

    counters: int

    def perform(self, run: MagicExecution) -> None:
        judge = run.choose_objects(run.controller, "player", "Choose an opponent", Opponents().find(run), 1, 1)
        if run.choose(judge.bit_length() - 1, "may", f"Let it enter with {self.counters} +1/+1 counters?", YES_OR_NO):
            run.bound |= {WILL_ENTER: Record({"+1/+1": self.counters}), "chosen tribute": "paid"}

    def __str__(self) -> str:
        return f"an opponent may have it enter with {self.counters} +1/+1 counters"


class TributeWasPaid(Condition, frozen=True):
    def holds(self, context: Context) -> bool:
        return "tribute" in (context.value(CHOSEN, context.source) or EMPTY)

    def __str__(self) -> str:
        return "its tribute was paid"


class ReadAhead(Verb, frozen=True):
    """702.155b. The first of its lore counters is the one that every Saga enters with."""

    def perform(self, run: MagicExecution) -> None:
        chapters = range(1, max(final_chapter(board_of(run).characteristics[run.source].abilities), 1) + 1)
        chapter = run.choose(run.controller, "number", "Begin at which chapter?", Listed(chapters))
        run.bound[WILL_ENTER] = EMPTY.merged({"lore": chapter - 1})

    def __str__(self) -> str:
        return "choose the chapter at which it begins"

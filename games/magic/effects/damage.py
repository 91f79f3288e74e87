"""Effects that deal damage, change life totals or end the game."""

from collections.abc import Iterable

from ....model.amounts import Amount, Number
from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter
from ....model.formats.schema import LARGEST_NUMBER
from ..events import actions
from ..events.actions import DamageEvent
from ..events.damage import dealt_damage, lethal_damage
from ..language.tags import KEYWORD_DEATHTOUCH, TYPE_CREATURE
from ..state.abilities.modifications import SetBase
from ..state.objects.board import board_of
from ..state.schema.keys import LIFE, TRIGGER
from .cards import trust_no_mention
from .execution import MagicExecution
from .permanents import Modify
from .selections import pick
from .verbs import Verb


class Damage(Verb, frozen=True):
    """Each source deals damage to each recipient. With no `amount`, the shares are those that were declared.

    `also` holds further amounts and recipients, all dealt at the same time. If it `spills`, excess damage goes to the
    recipient's controller. Where there are several sources or recipients, a pronoun for them means each in turn.
    """

    source: Filter
    amount: Amount | None
    recipients: Filter
    also: tuple[tuple[Amount, Filter], ...] = ()
    unpreventable: bool = False
    spills: bool = False
    evenly: bool = False  # the amount is divided among the recipients, rounded down

    def perform(self, run: MagicExecution) -> None:
        sources = self.source.find(run)
        parts = ((self.amount, self.recipients), *self.also)
        hits = [hit for amount, recipients in parts for hit in self._hits(run, sources, amount, recipients)]
        if self.spills:
            hits = [part for hit in hits for part in _spilled(run, hit)]
        dealt = _deal(run, hits)
        if self.unpreventable and dealt < sum(hit.amount for hit in hits):
            raise NotUnderstoodError("damage that can't be prevented, meeting something that would prevent it")

    def left_undone(self, run: MagicExecution) -> None:
        run.record("dealt damage", 0)
        run.bound.setdefault("damage dealt", 0)

    def _hits(
        self, run: MagicExecution, sources: int, amount: Amount | None, recipients: Filter
    ) -> Iterable[DamageEvent]:
        for source in members(sources):
            if sources & sources - 1:
                with run.singling_out(self.source, source):
                    found = 1 << source if recipients == self.source else run.affected(recipients)
            else:
                found = pick(run, recipients, run.board.everything, "damage")
            found &= run.zone("battlefield") | run.zone("player")
            for recipient in members(found):
                if amount is None:
                    size = run.shares[run.position.roster.ids[recipient]]
                elif self.evenly:
                    size = amount.evaluate(run) // found.bit_count()
                elif isinstance(amount, Number):
                    size = amount.value
                else:
                    with run.singling_out(recipients, recipient), run.singling_out(self.source, source):
                        size = amount.evaluate(run)
                if size > 0:
                    yield DamageEvent(source, recipient, size)

    def __str__(self) -> str:
        parts = (("the declared" if self.amount is None else self.amount, self.recipients), *self.also)
        manner = ", which can't be prevented" * self.unpreventable + ", the excess to its controller" * self.spills
        manner += ", divided evenly" * self.evenly
        return f"{self.source} deals " + " and ".join(f"{size} damage to [{to}]" for size, to in parts) + manner


def _lethal(run: MagicExecution, hit: DamageEvent) -> int | None:
    return lethal_damage(board_of(run), hit.recipient, bool(run.having(KEYWORD_DEATHTOUCH, 1 << hit.source)))


def _spilled(run: MagicExecution, hit: DamageEvent) -> list[DamageEvent]:
    lethal = _lethal(run, hit)
    if lethal is None or hit.amount <= lethal:
        return [hit]
    return [
        hit._replace(amount=lethal),
        DamageEvent(hit.source, run.player("controller", hit.recipient), hit.amount - lethal),
    ]


def _deal(run: MagicExecution, hits: list[DamageEvent]) -> int:
    lone = hits[0] if len(hits) == 1 else None
    lethal = lone and _lethal(run, lone)
    before = board_of(run)
    landed = dealt_damage(run, hits) if hits else []
    run.last_damage = before, hits, landed
    dealt = run.bound["damage dealt"] = sum(hit.amount for hit in landed)
    run.record("dealt damage", mask_of(hit.recipient for hit in landed))
    if len(hits) <= 1:
        run.bound["excess damage"] = 0 if lethal is None else max(dealt - lethal, 0)
    if TRIGGER not in run.entry.state:
        run.bound["that much"] = dealt
    return dealt


class BeforeDamage(Amount, frozen=True):
    """A number of what has just been dealt damage, as it was before. It is boundless unless that has some `tag`."""

    attribute: str
    tag: str

    def evaluate(self, context: Context) -> int:
        board, hits, _ = getattr(context, "last_damage", None) or (context.board, (), ())
        such = board.having(self.tag, mask_of(hit.recipient for hit in hits))
        return min([board.value(self.attribute, index) or 0 for index in members(such)], default=LARGEST_NUMBER)

    def __str__(self) -> str:
        return f"the {self.attribute} before the damage, of a {self.tag.partition(':')[2]} that was dealt it"


class ExcessTo(Amount, frozen=True):
    """The excess damage that the latest instruction dealt to some permanents (120.4a)."""

    objects: Filter

    def evaluate(self, context: Context) -> int:
        board, _, landed = getattr(context, "last_damage", None) or (board_of(context), (), ())
        total = 0
        for index in members(self.objects.find(context)):
            own = [hit for hit in landed if hit.recipient == index]
            deadly = context.having(KEYWORD_DEATHTOUCH, mask_of(hit.source for hit in own))
            lethal = lethal_damage(board, index, bool(deadly))
            total += 0 if lethal is None else max(sum(hit.amount for hit in own) - lethal, 0)
        return total

    def __str__(self) -> str:
        return f"the excess damage dealt to {self.objects}"


class Fight(Verb, frozen=True):
    """Two creatures fight; unless both are still there, neither does (701.14b). With no `other`, `one` is both."""

    one: Filter
    other: Filter | None = None

    def perform(self, run: MagicExecution) -> None:
        creatures = run.board.having(TYPE_CREATURE, run.zone("battlefield"))
        sides = [self.one] if self.other is None else [self.one, self.other]
        fighters = [index for side in sides for index in members(run.affected(side) & creatures)]
        if len(fighters) != 2:
            _deal(run, [])
            return
        hits = [DamageEvent(source, foe, run.value("power", source) or 0) for source, foe in (fighters, fighters[::-1])]
        _deal(run, [hit for hit in hits if hit.amount > 0])
        for fighter in dict.fromkeys(fighters):
            actions.announce(run, "fight", fighter)

    def __str__(self) -> str:
        return f"[{self.one}] fight each other" if self.other is None else f"[{self.one}] fights [{self.other}]"


class GainLife(Verb, frozen=True):
    amount: Amount

    def perform(self, run: MagicExecution) -> None:
        run.bound["life gained"] = actions.gain_life(run, run.actor, max(self.amount.evaluate(run), 0))

    def __str__(self) -> str:
        return f"gain {self.amount} life"


class LoseLife(Verb, frozen=True):
    amount: Amount

    def perform(self, run: MagicExecution) -> None:
        lost = run.bound["life lost"] = actions.lose_life(run, run.actor, max(self.amount.evaluate(run), 0))
        if TRIGGER not in run.entry.state:
            run.bound["that much"] = lost

    def __str__(self) -> str:
        return f"lose {self.amount} life"


class SetLife(Verb, frozen=True):
    amount: Amount

    def perform(self, run: MagicExecution) -> None:
        actions.set_life(run, run.actor, self.amount.evaluate(run))

    def __str__(self) -> str:
        return f"have {self.amount} life"


class ExchangeLife(Verb, frozen=True):
    players: Filter

    def left_undone(self, run: MagicExecution) -> None:
        run.bound["life lost"] = 0

    def perform(self, run: MagicExecution) -> None:
        players = run.in_turn_order(self.players.find(run))
        if len(players) == 2:
            totals = [run.value(LIFE, player) or 0 for player in players]
            for player, total in zip(players, reversed(totals), strict=True):
                actions.set_life(run, player, total)
            if run.controller in players:
                before = totals[players.index(run.controller)]
                run.bound["life lost"] = max(before - (run.value(LIFE, run.controller) or 0), 0)
                run.count(run.bound["life lost"])

    def __str__(self) -> str:
        return f"[{self.players}] exchange life totals"


class ExchangeLifeWith(Verb, frozen=True):
    """Exchanges the acting player's life total with a creature's power or toughness (701.12g)."""

    creature: Filter
    statistic: str

    def perform(self, run: MagicExecution) -> None:
        trust_no_mention(run, "life total can't change")
        for index in members(run.board.having(TYPE_CREATURE, run.affected(self.creature) & run.zone("battlefield"))):
            life, size = run.value(LIFE, run.actor) or 0, run.value(self.statistic, index) or 0
            actions.set_life(run, run.actor, size)
            if size != life == (run.value(LIFE, run.actor) or 0):
                return  # the life total could not change, so neither part happens (701.12a)
            sizes = (Number(life), None) if self.statistic == "power" else (None, Number(life))
            Modify(self.creature, (SetBase(*sizes),)).act(run, 1 << index)

    def __str__(self) -> str:
        return f"exchange life total with the {self.statistic} of [{self.creature}]"


class EndGame(Verb, frozen=True):
    """The acting player loses, or `wins`, in which case all the others lose."""

    wins: bool

    def perform(self, run: MagicExecution) -> None:
        trust_no_mention(run, "win the game", "lose the game")
        actions.lose_game(run, run.zone("player") & ~(1 << run.actor) if self.wins else 1 << run.actor)

    def __str__(self) -> str:
        return f"{'win' if self.wins else 'lose'} the game"

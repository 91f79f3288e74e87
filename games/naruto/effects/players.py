"""Instructions for a player: flips, names, the Turn Marker, and Chakra paid during a resolution."""

from ....model.amounts import ONE, Amount
from ....model.bits import members
from ....model.conditions import Condition
from ....model.context import Context
from ....model.effects import Effect
from ....model.expressions import walk
from ....model.filters import Filter
from ....solver.contract.execution import Listed
from ..events.actions import NarutoExecution
from ..language.continuous import NamedWord
from ..language.costs import ChakraCost
from ..language.facts import NamedNumber
from ..language.filters import ACTOR, AsNamed, area
from ..language.matching import Need, can_match, matchings
from ..language.printed import CARD_TYPES
from ..language.tags import ZONE_PLAY
from ..language.vocabulary import ATTRIBUTES, RANKS, SYMBOLS
from ..state.board import board_of
from ..state.keys import LOST, NAMED, TURN_MARKER
from .flipping import flipped
from .flow import Instruction

# Flipping until tails has no bound. Past this many heads the next flip is taken to be tails.
MOST_FLIPS = 64
NAMED_WORDS = (AsNamed, NamedNumber, NamedWord)
NAMEABLE = {
    "symbol": SYMBOLS,
    "type": tuple(CARD_TYPES),
    "side": ("heads", "tails"),
}  # what can be named whatever the position


class Flip(Instruction, frozen=True):
    """Flip a coin some times or, for None, until it shows tails."""

    times: Amount | None = ONE
    summed = ("#heads", "#tails")

    def act(self, run: NarutoExecution) -> int:
        run.board.require_known("flipping", 1 << run.actor)
        flips: list[str] = []
        if self.times is not None:
            flips = flipped(run, self.times.evaluate(run), ("heads", "tails"))
        while self.times is None and "tails" not in flips and len(flips) < MOST_FLIPS:
            flips += flipped(run, 1, ("tails", "heads"))
        run.fire("flips", bool(flips) << run.actor)
        run.bind("#heads", flips.count("heads"))
        run.bind("#tails", flips.count("tails"))
        return True

    def __str__(self) -> str:
        return f"flip a coin {'until it shows tails' if self.times is None else f'{self.times} times'}"


class WhileHeads(Effect, frozen=True):
    """After a flip that was heads, do something and flip again, until one is tails."""

    effect: Effect

    def perform(self, run: NarutoExecution) -> None:
        for _ in range(MOST_FLIPS):
            if not run.bound.get("#heads"):
                return
            self.effect.perform(run)
            Flip().perform(run)

    def __str__(self) -> str:
        return f"while the last flip was heads, ({self.effect}) and flip again"


class CalledRight(Condition, frozen=True):
    """The coin showed the side that was named."""

    def holds(self, context: Context) -> bool:
        return bool(context.bound.get(f"#{context.bound.get('named')}"))

    def __str__(self) -> str:
        return "the flip was called rightly"


class Repeated(Instruction, frozen=True):
    """Done if the player has already had a card of this name take effect this turn. If not, that is recorded."""

    def act(self, run: NarutoExecution) -> int:
        return run.mark(run.controller, f"has applied {run.name_of(run.source)}")

    def __str__(self) -> str:
        return "find that you have applied a card of this name this turn"


class Name(Instruction, frozen=True):
    """Name a `symbol`, a `number`, `type`, `attribute`, `trait` or `name`, from among all that could matter."""

    what: str
    card_type: str = ""  # of the card whose name it must be
    among: tuple[str, ...] = ()  # the only words that the text offers

    def options(self, run: NarutoExecution) -> list[str]:
        options, characteristics = list(self.among or NAMEABLE.get(self.what, ())), run.board.characteristics
        if self.what == "name":
            kinds = {f"type:{kind}" for kind in self.card_type.split(" or ")}
            cards = [one for one in characteristics if not self.card_type or kinds & one.tags]
            options = [
                *sorted({name for one in cards for name in one.values.get("name", ())}),
                "another card",
            ]
        elif self.what in ("attribute", "trait"):
            prefix = f"{self.what}:"
            words = {tag.removeprefix(prefix) for one in characteristics for tag in one.tags if tag.startswith(prefix)}
            options = sorted(words | (ATTRIBUTES if self.what == "attribute" else {*RANKS}))
        elif self.what == "number":
            run.board.require_known("entrance", run.board.everything)
            options = [
                str(number) for number in range(max(one.values.get("entrance") or 0 for one in characteristics) + 2)
            ]
        return options

    def act(self, run: NarutoExecution) -> int:
        options = self.options(run)
        if not options:
            run.bind("named", None)
            return False
        named = run.choose(run.actor, self.what, f"Choose a {self.what}", Listed(options))
        run.bind("named", named)
        run.bind(f"#named by {run.actor}", named)
        in_play = run.having(ZONE_PLAY, 1 << run.source)
        if in_play and any(isinstance(node, NAMED_WORDS) for node in walk(board_of(run).reading(run.source).abilities)):
            run.change(run.source, {NAMED: named})
        run.report("name", run.actor, f"names {named}")
        return True

    def __str__(self) -> str:
        return f"choose a {f'{self.card_type} {self.what}'.strip()}{f' from {list(self.among)}' * bool(self.among)}"


class AdjustCount(Instruction, frozen=True):
    """Raise or lower one of some players' numbers, such as the Turn Marker. It stops at 0."""

    players: Filter
    key: str
    amount: Amount
    sign: int = 1

    def act(self, run: NarutoExecution) -> int:
        moved = 0
        for player in members(self.players.find(run)):
            if run.count_up(player, self.key, self.sign * self.amount.evaluate(run)):
                moved |= 1 << player
        if self.key == TURN_MARKER:
            run.fire("turn marker moves", moved)
            run.fire(f"turn marker moves {'up' if self.sign > 0 else 'down'}", moved)
        return moved

    def __str__(self) -> str:
        verb = "raise" if self.sign > 0 else "lower"
        return f"{verb} the {self.key.replace('_', ' ')} of {self.players} by {self.amount}"


class Pay(Instruction, frozen=True):
    price: ChakraCost

    def act(self, run: NarutoExecution) -> int:
        ways = [run.position.roster.names(way["chakra"]) for way in matchings(self._needs(run), run.by_id)]
        if not ways:
            return False
        paid = run.choose(run.actor, "payment", f"Pay {self.price}", Listed(ways))
        run.send_unnoted(run.position.roster.mask(paid), "discard")
        return True

    def possible(self, run: NarutoExecution) -> bool:
        return can_match(self._needs(run))

    def _needs(self, run: NarutoExecution) -> list[Need]:
        chakra = area("chakra", ACTOR).find(run)
        needs = [Need("chakra", run.having(f"symbol:{symbol}", chakra), 1) for symbol in self.price.symbols]
        return [*needs, Need("chakra", chakra, self.price.number + self.price.xs * run.x)]

    def __str__(self) -> str:
        return f"pay {self.price}"


class LoseGame(Instruction, frozen=True):
    players: Filter

    def act(self, run: NarutoExecution) -> int:
        losers = self.players.find(run) & 0b11
        for player in members(losers):
            run.change(player, {LOST: True})
            run.report("lose", player, "loses the game")
        return losers

    def __str__(self) -> str:
        return f"{self.players} loses the game"

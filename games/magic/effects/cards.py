"""Effects on libraries and hidden cards: drawing, milling, looking and searching."""

from typing import ClassVar

from ....model.amounts import ONE, Amount, BoundNumber, Number
from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Belonging, Bound, Filter
from ....model.records import Record
from ....solver.contract.execution import Listed
from ....solver.space.subsets import Subsets
from ..events import actions
from ..events.drawing import put_milled, to_mill
from ..events.execution import YES_OR_NO, note
from ..events.libraries import choose_order, restack, shuffle
from ..events.replacements import DRAWN_INSTEAD, exempt, is_substituted
from ..language.abilities import Unread
from ..language.nouns import Mention
from ..language.tags import ABILITY_UNREAD
from ..state.abilities.trigger_conditions import GameEvent
from ..state.objects.board import board_of
from .execution import MagicExecution
from .selections import POOL, Some, pick
from .verbs import OnObjects, Verb

_RIVAL = Bound("the opponent in the clash")
CLASH_WON = "clashes won"


class Draw(Verb, frozen=True):
    """With `up_to`, the player chooses how many. If it `is_counted`, a later "that many" means this number."""

    participle: ClassVar[str] = "drawn"
    amount: Amount = ONE
    up_to: bool = False
    is_counted: bool = False

    def perform(self, run: MagicExecution) -> None:
        count = max(self.amount.evaluate(run), 0)
        if self.up_to:
            count = run.choose(run.actor, "number", "Draw how many cards?", Listed(range(count, -1, -1)))
        run.record("drawn", actions.draw(run, run.actor, count))
        if self.is_counted or "that much" not in run.bound:
            run.bound["that much"] = count
        elif not isinstance(self.amount, Number) and BoundNumber("that much") not in walk(self.amount):
            run.count(count)

    def __str__(self) -> str:
        return f"draw {'up to ' * self.up_to}{self.amount}"


class AllDrawn(Filter, frozen=True):
    """The cards drawn so far, with those drawn by whatever replaced a draw."""

    def select(self, context: Context, within: int) -> int:
        found: int = context.bound.get("drawn", 0) | context.bound.get(DRAWN_INSTEAD, 0)
        return found & within

    def __str__(self) -> str:
        return "the cards drawn this way"


class DrawRevealed(Draw, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        earlier = run.bound.get("drawn", 0)
        super().perform(run)
        cards = run.bound["drawn"] & ~earlier
        run.set_aside(cards)
        run.show(cards)
        run.report("reveal", f"reveals {run.labels(cards)}")

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(POOL, ("card",), False if self.amount == ONE else None),)

    def __str__(self) -> str:
        return f"{super().__str__()}, revealed"


class Mill(Verb, frozen=True):
    participle: ClassVar[str] = "milled"
    amount: Amount = ONE

    def possible(self, run: MagicExecution) -> bool:
        return run.zone_of(run.actor, "library").bit_count() >= self.amount.evaluate(run)  # 701.17b

    def perform(self, run: MagicExecution) -> None:
        self.note(run, put_milled(run, self.top(run)))

    def top(self, run: MagicExecution) -> list[int]:
        return to_mill(run, run.actor, max(self.amount.evaluate(run), 0))

    def note(self, run: MagicExecution, milled: int) -> None:
        run.record("milled", milled)
        run.record("buried", milled & run.zone("graveyard"))
        run.set_aside(milled)

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(POOL, ("card",), False if self.amount == ONE else None),)

    def __str__(self) -> str:
        return f"mill {self.amount}"


class Scry(Verb, frozen=True):
    """The player chooses the cards that leave the top: for the bottom, or to `surveil` for the graveyard."""

    amount: Amount
    surveil: bool = False

    def perform(self, run: MagicExecution) -> None:
        count, kind = self.amount.evaluate(run), "surveil" if self.surveil else "scry"
        run.record("buried", 0)
        if count <= 0 or is_substituted(run, GameEvent(kind, -1, run.actor, -1, count)):
            return
        roster, library = run.position.roster, run.library(run.actor)
        seen = mask_of(library[:count])
        run.show(seen, run.actor)
        options = Subsets(roster.names(seen), range(seen.bit_count() + 1))
        away = roster.mask(run.choose(run.actor, kind, f"{kind} {count}: which cards leave the top?", options))
        kept = choose_order(run, run.actor, seen & ~away, "order")
        run.report(kind, f"looks at {run.labels(seen)} and keeps {len(kept)} on top")
        run.bound["left on top"] = len(kept)
        if self.surveil:
            restack(run, kept)
            if away:
                actions.move(run, away, "graveyard")
            run.record("buried", away & run.zone("graveyard"))
        else:
            restack(run, [*kept, *library[count:], *choose_order(run, run.actor, away, "order")])
        actions.announce(run, kind, player=run.actor, amount=seen.bit_count())

    def __str__(self) -> str:
        return f"{'surveil' if self.surveil else 'scry'} {self.amount}"


class Look(OnObjects, frozen=True):
    verb = "look at"

    def reach(self, run: MagicExecution) -> int:
        return run.board.everything

    def act(self, run: MagicExecution, objects: int) -> int:
        run.show(objects, run.actor)
        run.report("look", f"looks at {run.labels(objects)}")
        return objects


class Reveal(Look, frozen=True):
    verb = "reveal"
    participle = "revealed"

    def note(self, run: MagicExecution, done: int) -> None:
        super().note(run, done)
        if "pool" not in run.bound:
            run.set_aside(done)

    def act(self, run: MagicExecution, objects: int) -> int:
        run.show(objects)
        run.report("reveal", f"reveals {run.labels(objects)}")
        return objects


class Search(Verb, frozen=True):
    """Finds cards in zones of some players. They stay there until a later instruction moves them."""

    participle: ClassVar[str] = "searched"
    players: Filter
    cards: Filter
    zones: tuple[str, ...] = ("library",)
    may_skip_library: bool = False  # the player can then leave it unshuffled

    def perform(self, run: MagicExecution) -> None:
        trust_no_mention(run, "search librar", "would search", "to search", "searching")
        barred = exempt(board_of(run), "searching", 1 << run.actor)
        skips = barred or (self.may_skip_library and not run.choose(run.actor, "may", "Search the library?", YES_OR_NO))
        names = [zone for zone in self.zones if zone != "library" or not skips]
        zones = sum(map(run.zone, names)) & Belonging("owner", self.players).find(run)
        run.show(zones & ~run.zone_of(run.actor, "library"), run.actor, in_place=False)
        found = pick(run, self.cards, zones, "search")
        run.set_aside(found)
        run.bound["searched"] = self.players.find(run) if "library" in names else 0
        run.report("search", f"searches and finds {run.labels(found)}")
        if run.bound["searched"] >> run.actor & 1:
            note(run, run.position.roster.ids[run.actor], "searched")
            actions.announce(run, "search", player=run.actor)

    def mentions(self) -> tuple[Mention, ...]:
        some = self.cards if isinstance(self.cards, Some) else Some(self.cards, most=None)
        return (Mention(POOL, some.nouns, False if some.most == ONE else None),)

    def __str__(self) -> str:
        joint = " and/or " if self.may_skip_library else " and "
        return f"search the {joint.join(self.zones)} of [{self.players}] for {self.cards}"


def trust_no_mention(run: MagicExecution, *phrases: str) -> None:
    """Raise NotUnderstoodError if some unread static ability in force speaks of what is about to be done."""
    board = board_of(run)
    for index in members(board.tags.get(ABILITY_UNREAD, 0)):
        for ability in board.characteristics[index].abilities:
            in_force = isinstance(ability, Unread) and board.pieces[index].zone in ability.zones
            if in_force and any(phrase in ability.text.lower().replace("’", "'") for phrase in phrases):
                raise NotUnderstoodError(ability.text)


class Shuffle(Verb, frozen=True):
    """Shuffles libraries: by default the one just searched, else the acting player's."""

    players: Filter | None = None

    def perform(self, run: MagicExecution) -> None:
        searched = run.bound.get("searched", 0)
        default = searched if searched.bit_count() == 1 else 1 << run.actor
        for player in run.in_turn_order(default if self.players is None else self.players.find(run)):
            shuffle(run, player)

    def __str__(self) -> str:
        return "shuffle" if self.players is None else f"shuffle the library of [{self.players}]"


class Clash(Verb, frozen=True):
    """701.30. With no `rivals`, any opponent."""

    rivals: Filter | None = None

    def left_undone(self, run: MagicExecution) -> None:
        run.bound["won"] = False

    def perform(self, run: MagicExecution) -> None:
        you, among = run.actor, run.zone("player") if self.rivals is None else self.rivals.find(run)
        rival = run.choose_objects(you, "player", "Clash with whom?", among & ~(1 << you), 1, 1)
        run.bound[_RIVAL.name] = rival
        tops = {player: run.library(player)[:1] for player in run.in_turn_order(rival | 1 << you)}
        run.show(mask_of(card for top in tops.values() for card in top))
        values = {player: run.value("mana_value", top[0]) if top else -1 for player, top in tops.items()}
        for player, top in tops.items():
            prompt = f"Where does {run.labels(mask_of(top))} go?"
            if top and run.choose(player, "place", prompt, Listed(("top", "bottom"))) == "bottom":
                restack(run, [*run.library(player)[1:], *top])
        winners = [player for player in tops if values[player] > min(values.values())]
        run.bound["won"] = you in winners
        run.report("clash", f"{'wins' if run.bound['won'] else 'does not win'} a clash")
        for player in tops:
            won = int(player in winners)
            actions.announce(run, "clash", player=player, amount=won, numbers=Record({CLASH_WON: won}))

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(_RIVAL, ("player", "opponent")),) if self.rivals is None else ()

    def __str__(self) -> str:
        return f"clash with {self.rivals or 'an opponent'}"

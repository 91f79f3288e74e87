"""Changes that are kept on a card, and the words that they may copy from another."""

from collections import Counter

from ....model.filters import ANYTHING, Filter
from ....model.records import Record
from ..events.actions import NarutoExecution
from ..language.continuous import POWER, WordsOf
from ..language.tags import TYPE_NINJA, ZONE_PLAY
from ..language.vocabulary import NOT_YET, THIS_TURN
from ..state.board import board_of
from ..state.keys import CHANGES, DURING, Records
from ..state.protection import growth_by, unresisted
from .flow import Instruction
from .players import Name

POWER_EVENTS = tuple(f"{way} {stat}" for way in ("gains", "loses") for stat in (*POWER, "mental"))


def keep_changes(run: NarutoExecution, index: int, records: Records) -> None:
    """Keep on an object those of some changes that it does not resist, and fire what waits for its Power to change."""
    edits = [(record["how"], record["what"], record.get("value")) for record in records]
    allowed = unresisted(run, index, edits)
    kept = [(record, edit) for record, edit in zip(records, edits, strict=True) if edit in allowed]
    growth: Counter[str] = Counter()
    for record, edit in kept if not board_of(run).mentioned.isdisjoint(POWER_EVENTS) else ():
        growth.update({} if record[DURING] in NOT_YET else growth_by(run, index, edit))
    run.change(index, {CHANGES: (*run.position.pieces[index].state.get(CHANGES, ()), *(record for record, _ in kept))})
    for stat, more in growth.items():
        run.fire(f"{'gains' if more > 0 else 'loses'} {stat}", bool(more) << index, abs(more))


class NameAmong(Name, frozen=True):
    """Name one of the words of a kind that some cards have."""

    cards: Filter = ANYTHING

    def options(self, run: NarutoExecution) -> list[str]:
        return WordsOf(self.cards).find(run, self.what)

    def __str__(self) -> str:
        return f"choose a {self.what} of [{self.cards}]"


class TradePower(Instruction, frozen=True):
    """For this turn, each of two Ninjas has some numbers that the other had."""

    ninjas: Filter
    stats: tuple[str, ...] = POWER

    def act(self, run: NarutoExecution) -> int:
        ninjas = run.affected(run.having(TYPE_NINJA, run.having(ZONE_PLAY, self.ninjas.find(run))))
        if ninjas.bit_count() != 2:
            return 0
        pair = run.by_id(ninjas)
        powers = [{stat: run.value(stat, index) for stat in self.stats} for index in reversed(pair)]
        for index, power in zip(pair, powers, strict=True):
            records = (Record(how="set", what=stat, value=value, during=THIS_TURN) for stat, value in power.items())
            keep_changes(run, index, tuple(records))
            run.report("change", index, f"has the other's {' and '.join(self.stats)} during this turn")
        return ninjas

    def __str__(self) -> str:
        return f"during this turn, [{self.ninjas}] have each other's {' and '.join(self.stats)}"

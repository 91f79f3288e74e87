"""Let `legalplay diff` test phase-python 0.103.0. docs/guides/engine-authors.md is the walk-through.

    legalplay diff --engine "python examples/phase_adapter" "Lightning Bolt" "Vines of Vastwood"

legalplay is used here only to look up what is printed on a card. Every answer is phase-python's.
"""

import argparse
import json
import random
import sys
from collections import OrderedDict
from itertools import count
from typing import Any

from loading import ACCEPTS, Json, RefusalError, loaded
from table import PASS, Table, act

from legalplay.testing import cards_for

KEPT_TABLES = 8


class Adapter:
    def __init__(self, pool: Any, invented_cards: bool) -> None:
        self.pool, self.accepts = pool, ACCEPTS | {"invented_cards": invented_cards, "real_cards_first": True}
        self.tables: OrderedDict[str, Table] = OrderedDict()
        self.handles = count(1)

    def answer(self, request: Json) -> Json:
        operations = ["plays", "check", "apply", "resolve", "describe", "advance"]
        if request["op"] == "hello":
            return {"engine": "phase-python", "games": ["magic"], "operations": operations, "accepts": self.accepts}
        if request["op"] not in operations:
            raise RefusalError("unknown_op", request["op"])
        position = request["position"]
        key = position if isinstance(position, str) else json.dumps(position)
        table = self.tables.get(key) or Table(*loaded(position, self.pool), memo={})
        table = self._keep(key, table.with_priority(request["priority"]) if "priority" in request else table)
        result = getattr(self, request["op"])(table, request)
        if "handle" in result:
            self.tables.pop(key, None)
        return result

    def _keep(self, key: str, table: Table) -> Table:
        self.tables[key] = table
        self.tables.move_to_end(key)
        if len(self.tables) > KEPT_TABLES:
            self.tables.popitem(last=False)
        return table

    def _held(self, table: Table, actions: list[Json]) -> tuple[Table, Json]:
        """Choices are drawn afresh from each prompt, so that they vary within a game but repeat in a second try."""
        after, handle = table.after(actions, random.Random(table.game.turn)), f"t{next(self.handles)}"
        return self._keep(handle, after), {"handle": handle, "position": after.document()}

    def plays(self, table: Table, request: Json) -> Json:
        if "kind" in request and request["kind"] != table.kind:
            raise RefusalError("unknown", "phase-python lists declarations only when they are due")
        if "kind" in request:
            return {"count": len(table.moves), "plays": [move for move, _ in table.moves]}
        listed, unknown = [], {}
        for source in [request["source"]] if "source" in request else table.openings:
            try:
                listed += [play for play, _ in table.plays(source)]
            except RefusalError as refusal:
                unknown[source] = str(refusal)
        return {"count": len(listed), "plays": listed, "unknown": unknown}

    def check(self, table: Table, request: Json) -> Json:
        return {"status": "legal" if table.allows(request["play"]) else "illegal"}

    def apply(self, table: Table, request: Json) -> Json:
        return self._held(table, table.actions_for(request["play"]))[1]

    def resolve(self, table: Table, request: Json) -> Json:
        top = table.game.stack()[-1]["id"]
        act(table.game, PASS)
        is_waiting = table.game.waiting_for()["type"] == "Priority" and table.game.stack()[-1:] != []
        passes = [PASS] * (is_waiting and table.game.stack()[-1]["id"] == top)
        return self._held(table, passes)[1] | {"outcome": None}  # it does not say whether the targets were legal

    def describe(self, table: Table, request: Json) -> Json:
        it = table.game.object(table.number(request["object"]))
        return {"power": it["power"], "toughness": it["toughness"]}

    def advance(self, table: Table, request: Json) -> Json:
        after, held = self._held(table, table.actions_for(request["move"]))
        if after.kind == "over":
            winner = after.prompt["data"]["winner"]
            return held | {"kind": "over", "losers": [name for n, name in enumerate(after.seats) if n != winner]}
        return held | {"kind": after.kind, "player": after.seats[after.seat]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cards", action="append", metavar="FILE", help="card files, as given to `legalplay diff`")
    parser.add_argument("--real-only", action="store_true", help="take no invented card, even as a last resort")
    arguments = parser.parse_args()
    adapter = Adapter(cards_for(arguments.cards), not arguments.real_only)
    for line in sys.stdin:
        request = json.loads(line)
        try:
            reply = {"ok": True, "result": adapter.answer(request)}
        except RefusalError as refusal:
            reply = {"ok": False, "error": {"code": refusal.code, "message": str(refusal)}}
        print(json.dumps({"id": request["id"], **reply}), flush=True)


if __name__ == "__main__":
    main()

"""Step 10: whether the whole cost can be paid, the ways to pay it, and paying it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from ....model.amounts import Amount, Number
from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.costs import Payment
from ....model.effects import Effect
from ....model.errors import InputError
from ....model.expressions import TARGETS, USER, X, choices_read, walk
from ....model.filters import Candidate, Filter
from ....solver.rules import Reason, Rule
from ..board import board_of
from ..effects.cards import Look, Move, WinRewards
from ..effects.choosing import Pick
from ..effects.flow import By, steps_of
from ..effects.ninjas import PlaceCoins, RemoveCoins, SetStatus, StandBy
from ..effects.players import NAMEABLE, AdjustCount, Name
from ..language.costs import Deed, Entrance, HandCost, XPaidWith
from ..language.facts import Coins
from ..language.filters import IN_PLAY, INJURED, YOU, Among, DeckEnd, Noting
from ..language.laws import Reprice
from ..vocabulary import CITATIONS
from .matching import Need, can_fill, fillings
from .permissions import permitted
from .pricing import Due, chakra_due, watched_targets
from .shields import shielded
from .terms import terms_of

if TYPE_CHECKING:
    from ..running import NarutoRun

_ANSWER_KEYS = ("name", "coins")
_MOVE_KEYS = {"discard": "discard", "removed": "remove"}


class Bill(NamedTuple):
    """One way of meeting a cost. `picks` are the keys of the needs that answer the deeds' picks, in order."""

    due: Due
    needs: list[Need]
    deeds: list[Effect]
    picks: list[str]
    words: dict[str, str]


def _own(context: Context, zone: str) -> int:
    tags = context.board.tags
    return tags.get(f"zone:{zone}", 0) & tags.get(f"controller:{context.board.roster.ids[context.controller]}", 0)


def bills(context: Context) -> list[Bill]:
    """Return the ways in which a declaration's cost could be met, whether or not the cards for them are there."""
    due, cost = chakra_due(context), terms_of(context).cost
    played = 0 if context.offer.action in ("activate", "trigger") else 1 << context.source
    bill = Bill(due, [], [], [], {})
    x_symbol = ""
    for part in cost:
        if isinstance(part, HandCost):
            _add_hand_cost(context, bill)
        elif isinstance(part, XPaidWith):
            x_symbol = part.symbol
        elif isinstance(part, Deed) and not (part.text.startswith("Sacrifice") and permitted(context, "sacrifice")):
            for step in steps_of(part.effect):
                _add_deed(context, bill, step, str(part), played)
    if not due.total:
        return [bill]
    ways = [bill._replace(needs=_chakra_needs(context, due, x_symbol, played) + bill.needs)]
    if due.from_deck:
        top = DeckEnd(YOU, Number(due.total)).find(context)
        ways.append(bill._replace(needs=[Need("deck", top, due.total), *bill.needs]))
    return ways


def _chakra_needs(context: Context, due: Due, x_symbol: str, played: int) -> list[Need]:
    chakra = _own(context, "chakra") & ~played
    needs = [Need("chakra", context.having(f"symbol:{symbol}", chakra), 1) for symbol in due.symbols]
    if x_symbol:
        needs.append(Need("chakra", context.having(f"symbol:{x_symbol}", chakra), due.for_x))
    number = due.number + due.for_x * (not x_symbol)
    return [*needs, Need("chakra", chakra, number)] if number else needs


def _add_hand_cost(context: Context, bill: Bill) -> None:
    count = context.value("hand_cost", context.source)
    if count and not permitted(context, "hand cost"):
        others, sharing = _own(context, "hand") & ~(1 << context.source), 0
        for symbol in context.value("symbol", context.source):
            sharing |= context.having(f"symbol:{symbol}", others)
        bill.needs.append(Need("hand", sharing, count))
        bill.words["hand"] = f"its hand cost, {count} other card(s) in hand that share a symbol with it"


def _add_deed(context: Context, bill: Bill, step: Effect, words: str, played: int) -> None:
    bill.deeds.append(step)
    key = _MOVE_KEYS.get(step.zone, "move") if isinstance(step, Move) else "choose"
    key = "sacrifice" if words.startswith("Sacrifice") else key
    key += f" {len(bill.deeds)}" * (key in bill.words)
    bill.words[key] = f'"{words}"'
    if isinstance(step, AdjustCount):
        if step.sign < 0 and (context.value(step.key, context.controller) or 0) < step.amount.evaluate(context):
            bill.needs.append(Need(key, 0, 1))
    elif isinstance(step, By) and isinstance(step.effect, WinRewards):
        given = step.effect.count
        bill.needs.append(Need(key, DeckEnd(YOU, given).find(context), given.evaluate(context)))
    elif isinstance(step, Move | SetStatus | StandBy | PlaceCoins | RemoveCoins | Look):
        objects = step.objects.part if isinstance(step.objects, Noting) else step.objects
        among, count = _candidates(context, step, objects)
        if isinstance(step, Move) and context.offer.action == "deploy":
            among = among & board_of(context).namesakes(context.source, context.controller) or among
        for fact in ("affected", "removed", "moving", "status") if context.board.doubts and among else ():
            context.board.trust(fact, among)
        if isinstance(objects, Pick):
            bill.picks.append(key)
        if isinstance(objects, Pick) or isinstance(step, Move) or among.bit_count() < count:
            bill.needs.append(Need(key, among & ~played, count))


def _candidates(context: Context, step: Effect, objects: Filter) -> tuple[int, int]:
    """Return the objects that a deed could be done to, and how many it must be done to."""
    among = (objects.among if isinstance(objects, Pick) else objects).find(context)
    count = max(among.bit_count(), 1)
    if isinstance(objects, Pick | DeckEnd):
        count = (objects.least if isinstance(objects, Pick) else objects.count).evaluate(context)
    if isinstance(step, SetStatus):
        hurt = INJURED.select(context, among)
        among = among & ~hurt & ~shielded(context, "injured", among) if step.injured else hurt
    elif isinstance(step, Move):
        among &= ~shielded(context, "removed", IN_PLAY.select(context, among))
        among &= ~shielded(context, f"moved to {step.zone}", among)
    elif isinstance(step, RemoveCoins) and step.count is not None and not step.or_fewer:
        wanted = step.count.evaluate(context)
        among = mask_of(i for i in members(among) if Coins(step.kind, Among(1 << i)).evaluate(context) >= wanted)
    return among, count


class EntranceMet(Rule):
    step, code, citation = "cost", "cost.entrance", CITATIONS["cost"]

    def holds(self, context: Context) -> bool:
        return bool(
            context.value("entrance", context.source) <= (context.value("turn_marker", context.controller) or 0)
        )

    def explain(self, context: Context) -> str:
        board, source = board_of(context), context.source
        cost, printed = context.value("entrance", source), context.value("printed_entrance", source)
        changed = f" (printed {printed}, changed by other text)" * (cost != printed)
        marker = context.value("turn_marker", context.controller) or 0
        return f"{board.label(source)} has Entrance cost {cost}{changed}; your Turn Marker is at {marker}"


class Payable(Rule):
    step, code, citation, reads = "cost", "cost.unpayable", CITATIONS["cost"], USER | X | TARGETS

    def __init__(self, cost: tuple[object, ...]) -> None:
        coins = [node for node in walk(cost) if isinstance(node, RemoveCoins) and choices_read(node) & TARGETS]
        self.watched: list[Amount] = [Coins(node.kind, Candidate()) for node in coins]

    def holds(self, context: Context) -> bool:
        return any(not bill.needs or can_fill(bill.needs) for bill in bills(context))

    def watches(self, context: Context) -> tuple[Amount, ...] | None:
        more = watched_targets(context) if Reprice in board_of(context).voices else []
        return (*self.watched, *more) or None

    def falls_with_x(self, context: Context) -> bool:
        return True

    def reasons(self, context: Context) -> list[Reason]:
        bill, name = bills(context)[0], context.board.label(context.source)
        found = []
        for key in dict.fromkeys(need.key for need in bill.needs):
            if can_fill([need for need in bill.needs if need.key == key]):
                continue
            if key == "chakra":
                found.append(("cost.chakra", f"{name} costs {bill.due}; {_chakra_words(context)}"))
            else:
                code = "cost.hand" if key == "hand" else "cost.other"
                found.append((code, f"{name} needs {bill.words[key]}, which cannot be paid"))
        found = found or [(self.code, f"{name} has costs that could each be paid, but only with the same cards")]
        return [Reason(self.step, code, self.citation, message) for code, message in found]


def _chakra_words(context: Context) -> str:
    kinds = ["/".join(sorted(context.value("symbol", index))).title() for index in members(_own(context, "chakra"))]
    only = [part for part in terms_of(context).cost if isinstance(part, XPaidWith)]
    have = (
        f"your Chakra is {', '.join(sorted(kind or 'no symbol' for kind in kinds))}" if kinds else "you have no Chakra"
    )
    return have + "".join(f", and it takes {part}" for part in only)


def cost_rules(cost: tuple[object, ...]) -> tuple[Rule, ...]:
    return (EntranceMet(), Payable(cost)) if Entrance() in cost else (Payable(cost),)


def _answers(context: Context, bill: Bill) -> list[dict[str, Any]]:
    """Return the ways to settle the parts of a payment that are not cards: a `name`, and a number of `coins`."""
    ways: list[dict[str, Any]] = [{}]
    for deed in bill.deeds:
        if isinstance(deed, Name):
            ways = [way | {"name": word} for way in ways for word in NAMEABLE[deed.what]]
        elif isinstance(deed, RemoveCoins) and deed.or_fewer:
            present = Coins(deed.kind, deed.objects).evaluate(context)
            most = present if deed.count is None else min(present, deed.count.evaluate(context))
            ways = [way | {"coins": count} for way in ways for count in range(most, -1, -1)]
    return ways


def payments(context: Context) -> Iterator[Payment]:
    roster = context.board.roster
    for bill in bills(context):
        for way in fillings(bill.needs, lambda cards: [roster.index[id] for id in roster.names(cards)]):
            for named in _answers(context, bill):
                yield Payment({key: roster.names(cards) for key, cards in way.items() if cards}, **named)


def _settles(context: Context, bill: Bill, payment: Payment) -> bool:
    cards: dict[str, Any] = {key: ids for key, ids in payment.items() if key not in _ANSWER_KEYS and ids}
    named = {key: payment[key] for key in _ANSWER_KEYS if key in payment}
    if named not in _answers(context, bill) or not all(
        type(ids) is tuple and {*map(type, ids)} == {str} for ids in cards.values()
    ):
        return False
    given = sum(map(len, cards.values()))
    needs = [
        need._replace(among=need.among & context.board.roster.mask(cards.get(need.key, ()))) for need in bill.needs
    ]
    return given == sum(need.count for need in needs) and (not needs or can_fill(needs))


def bill_for(context: Context, payment: Payment) -> Bill:
    for bill in bills(context):
        if _settles(context, bill, payment):
            return bill
    raise InputError(f"'{payment}' is not a way to pay for this play; one way is '{next(payments(context))}'")


def pay(run: "NarutoRun", bill: Bill, payment: Payment) -> None:
    cards = {key: run.position.roster.mask(ids) for key, ids in payment.items() if key not in _ANSWER_KEYS}
    for key, zone in (("chakra", "discard"), ("deck", "discard"), ("hand", "chakra")):
        paid = cards.get(key, 0)
        if paid:
            run.put_all(run.by_id(run.unreplaced("discarded", paid) if zone == "discard" else paid), zone)
    run.note("chakra paid", cards.get("chakra", 0))
    run.note("hand cost paid", cards.get("hand", 0))
    run.answers = [cards.get(key, 0) for key in bill.picks]
    for deed in bill.deeds:
        if isinstance(deed, Name):
            run.bind("named", payment["name"])
        elif isinstance(deed, RemoveCoins) and deed.or_fewer:
            replace(deed, count=Number(payment["coins"]), or_fewer=False).perform(run)
        else:
            deed.perform(run)

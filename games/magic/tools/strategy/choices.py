"""Answers to the questions that a resolution or a rule asks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from .....model.bits import members
from .....model.errors import LegalplayError
from .....model.expressions import walk
from .....model.plays import Play
from .....model.records import words_in
from .....solver.contract.execution import Choice, Execution
from .....solver.legality.space import PlaySpace, position_of
from .....solver.space.subsets import Subsets
from ....common.strategy import Rank, move_words
from ...effects.flow import Either
from ...events.libraries import Orders
from ...events.stack_entries import script_of
from ...language.mana import COLOR_WORDS
from ...plays.during_resolution import PlaysOrNone
from . import plays
from .actual import Actual, entry_gain
from .effects import gain
from .lands import colors_needed, fixing
from .situation import Situation

_MOST_COMPARED = 200
_WORTH_DRAWING = 1.7
_LOSSES = ("sacrifice", "discard", "exile", "destroy", "bottom", "tap", "put_in_library")


def answer(choice: Choice, situation: Situation, rank: Rank) -> Any:
    options, kind = choice.options, choice.kind
    if kind == "first":
        return choice.player
    if isinstance(options, Orders):
        return tuple(sorted(options.ids, key=lambda id: (-_worth(id, situation), rank(id))))
    if isinstance(options, Subsets):
        return _subset(options, kind, situation, rank)
    if isinstance(options, PlaySpace | PlaysOrNone):
        space = options.space if isinstance(options, PlaysOrNone) else options
        situation = Situation(position_of(space) or situation.position, situation.player)
        found = [each for own in space.by_source().values() for each in plays.options(own, situation, rank)[:1]]
        best = max(found, key=lambda each: (round(each.gain, 6), move_words(each.play, rank)), default=None)
        return best.play if best and (best.gain > -2 or space is options) else options[0] if space is options else None
    if kind == "may" and situation.top >= 0:
        taken, left = (
            entry_gain(situation, situation.top, *each) for each in ((choice.prompt, ""), ("", choice.prompt))
        )
        return taken >= left or situation.subject(situation.top).sign < 0
    if kind == "pay":
        return _pays(choice.prompt, situation)
    listed = list(islice(options, _MOST_COMPARED))
    if kind == "option":
        return _option(choice, listed, situation)
    return max(listed, key=lambda option: (round(_merit(option, kind, situation), 6), _words(option, situation, rank)))


def _worth(id: str, situation: Situation) -> float:
    """Return the worth of an object that the question shows."""
    index = situation.board.roster.index[id]
    one, subject = situation.board.characteristics[index], situation.subject(index)
    if "type:land" in one.tags and subject.zone != "battlefield":
        return subject.worth + 0.004 * fixing(one, colors_needed(situation, situation.hand))
    return subject.worth


def _gain_from_choosing(id: str, kind: str, situation: Situation) -> float:
    board = situation.board
    index = board.roster.index[id]
    piece = board.pieces[index]
    sign = 1 if piece.controller == board.roster.ids[situation.player] else -1
    if piece.zone == "player":
        return -sign
    if not situation.visible >> index & 1 and (piece.zone == "exile" or (piece.zone == "hand" and kind != "choose")):
        return 1.0  # it may be face down
    worth = _worth(id, situation)
    if kind in ("scry", "surveil"):
        return sign * (_WORTH_DRAWING - worth)
    if kind == "proliferate":
        return sign * (-1 if board.characteristics[index].tags & {"counter:-1/-1", "counter:stun"} else 1)
    if kind in _LOSSES or (kind in ("put", "return") and piece.zone == "battlefield"):
        return -sign * worth * (0.1 if piece.zone in ("graveyard", "library") else 1) + (piece.zone == "library")
    return worth * (sign if piece.zone == "battlefield" and kind not in ("choose", "copy") else 1)


def _subset(options: Subsets, kind: str, situation: Situation, rank: Rank) -> tuple[str, ...]:
    gains = {id: round(_gain_from_choosing(id, kind, situation), 6) for id in options.ids}
    ordered = sorted(options.ids, key=lambda id: (-gains[id], rank(id)))
    count = max(options.sizes, key=lambda count: sum([gains[id] for id in ordered[:count]]))
    if kind == "bottom":
        return tuple(sorted(_for_the_bottom(list(ordered), count, situation)))
    return tuple(sorted(ordered[:count]))


def _for_the_bottom(cards: list[str], count: int, situation: Situation) -> list[str]:
    """Give up a land while more than half of the hand is lands, and otherwise the worst spell."""
    board, chosen = situation.board, []
    for _ in range(count):
        lands = [id for id in cards if "type:land" in board.characteristics[board.roster.index[id]].tags]
        chosen.append((lands if 2 * len(lands) > len(cards) else [id for id in cards if id not in lands])[0])
        cards.remove(chosen[-1])
    return chosen


def _pays(prompt: str, situation: Situation) -> bool:
    if "life" not in prompt:
        return True
    board, life = situation.board, situation.subject(situation.player).toughness
    if situation.top >= 0 and "type:land" not in board.characteristics[situation.top].tags:
        return life > 8
    costs = [board.characteristics[index].values["mana_value"] for index in members(situation.hand)]
    return life > 8 and situation.is_active and situation.lands + 1 in costs


def _option(choice: Choice, numbers: Sequence[int], situation: Situation) -> int:
    if situation.top >= 0:
        run = Execution(situation.position, situation.board.pieces[situation.top])
        try:
            nodes = [node for node in walk(script_of(run)) if isinstance(node, Either) and str(node) == choice.prompt]
        except LegalplayError:
            nodes = []
        for node in nodes:
            outlook = Actual(situation, run.source, run.targets, run.x)
            return max(numbers, key=lambda number: gain(node.options[number - 1], outlook))
    return numbers[0]


def _merit(option: Any, kind: str, situation: Situation) -> float:
    board = situation.board
    if isinstance(option, Mapping):
        return -payment_price(option, situation)
    if isinstance(option, str) and option in board.roster.index:
        return _gain_from_choosing(option, kind, situation)
    if isinstance(option, tuple):
        return sum([_merit(each, kind, situation) for each in option])
    if kind in ("color", "mana"):
        needed = colors_needed(situation, situation.hand)
        return sum([needed[letter] for letter in COLOR_WORDS.get(str(option), str(option))])
    if kind == "creature_type":
        own = members(situation.visible & board.tags.get(f"controller:{board.roster.ids[situation.player]}", 0))
        return Counter([word for index in own for word in board.characteristics[index].form.subtypes])[
            str(option).lower()
        ]
    return min(option, 2) if kind == "number" else float(option is True and kind != "repeat")


def _words(option: Any, situation: Situation, rank: Rank) -> str:
    """Break a tie between objects. Among other answers the first, which is the default, wins."""
    is_object = isinstance(option, Mapping | tuple | Play) or (
        isinstance(option, str) and option in situation.board.roster.index
    )
    return move_words(option, rank) if is_object else ""


def payment_price(payment: Mapping[str, Any], situation: Situation) -> float:
    """Return what a payment gives up: cards, life, and the use of what it taps."""
    index, total = situation.board.roster.index, 0.0
    needed = colors_needed(situation, situation.hand)
    for verb, paid in payment.items():
        if verb == "life" and isinstance(paid, int):
            total += 0.35 * paid
        for id in words_in(paid):
            if id in index and situation.visible >> index[id] & 1:
                subject = situation.subject(index[id])
                if verb in ("sacrifice", "discard", "exile", "return"):
                    total += subject.worth * (0.1 if subject.zone == "graveyard" else 1)
                else:
                    total += 0.1 * subject.power + 0.002 * fixing(
                        situation.board.characteristics[subject.index], needed
                    )
    return total

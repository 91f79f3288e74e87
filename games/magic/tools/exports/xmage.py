"""JUnit tests for XMage's own framework. Each player has a queue of commands, and every pass is one of them."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .....model.edits import piece_of, stack_of
from .....model.plays import Play
from .....model.position import STACK, Piece, Position
from .....model.records import words_in
from .....solver.legality.api import check, game_of, legal_validation, payments, plays
from .....solver.legality.space import blocks_of
from .....solver.turn.rules import turn_rules_of
from ....common.exporting import Story, Taken, UnsuitableError
from ...language.abilities import Activated, Keyword, Triggered
from ...language.compiled import read
from ...state.abilities.trigger_conditions import AtStep
from .naming import card_name

_STEPS = {
    "upkeep": "UPKEEP", "draw": "DRAW", "main1": "PRECOMBAT_MAIN", "begin_combat": "BEGIN_COMBAT",
    "declare_attackers": "DECLARE_ATTACKERS", "declare_blockers": "DECLARE_BLOCKERS", "combat_damage": "COMBAT_DAMAGE",
    "end_combat": "END_COMBAT", "main2": "POSTCOMBAT_MAIN", "end": "END_TURN",
}  # fmt: skip
_ZONES = ("hand", "battlefield", "graveyard", "library")
_COUNTERS = {"+1/+1": "P1P1", "-1/-1": "M1M1", "loyalty": "LOYALTY", "charge": "CHARGE", "time": "TIME", "lore": "LORE"}
_COUNTS = {"battlefield": "Permanent", "graveyard": "Graveyard", "hand": "Hand", "exile": "Exile"}
_RESERVED = "@$^:"
_FILE = """package org.mage.test.cards.edges;

import mage.constants.PhaseStep;
import mage.constants.Zone;
import mage.counters.CounterType;
import org.junit.Test;
import org.mage.test.player.TestPlayer;
import org.mage.test.serverside.base.CardTestPlayerBase;

/** Written by legalplay edges. */
public class {name} extends CardTestPlayerBase {{
{methods}}}
"""


class XMage:
    accepts: Mapping[str, Any] = {
        "keys": ["tapped", "counters"],
        "zones": _ZONES,
        "phases": ["upkeep", "main1", "begin_combat", "main2", "end"],
    }
    suffix, is_one_file = ".java", True

    def case(self, story: Story) -> str:
        # Java reads a backslash and a "u" as an escape even in a comment.
        comment = re.sub(r"[^ -\[\]-~]+", " ", f"{story.why} ({', '.join(story.rules)})")
        name = re.sub(r"[^a-z0-9]", "_", story.name)
        body = "".join(f"        {line}\n" for line in _Test(story).lines())
        return f"\n    // {comment}\n    @Test\n    public void test_{name}() {{\n{body}    }}\n"

    def file(self, stem: str, cases: Sequence[str]) -> str:
        return _FILE.format(name=stem, methods="".join(cases))


def _text(words: str) -> str:
    return json.dumps(words)


def _call(method: str, *arguments: object) -> str:
    written = (str(each).lower() if isinstance(each, bool) else str(each) for each in arguments)
    return f"{method}({', '.join(written)});"


def _counter(kind: str) -> str:
    if kind not in _COUNTERS:
        raise UnsuitableError("it has a kind of counter that the export does not name")
    return f"CounterType.{_COUNTERS[kind]}"


class _Test:
    """The game begins with playerA's first turn, so that is whoever is active."""

    def __init__(self, story: Story) -> None:
        self._story, self._start = story, story.start
        self._seats = {name: "playerA" if name == story.start.active else "playerB" for name in story.start.players}
        self._holder = story.start.active  # who has priority in XMage
        self._passed: set[str] = set()
        self._is_decided = False  # a declaration has been judged, and what would follow it is not the point

    def lines(self) -> Iterator[str]:
        yield from self._set_up()
        end = self._start
        for taken in self._story.steps:
            yield from () if self._is_decided else self._commands(taken)
            end = taken.after
        is_settled = not self._is_decided and not stack_of(end) and not game_of(end).triggers_wait(end)
        yield _call("setStrictChooseMode", True)  # or XMage's AI would make any choice that no command answers
        yield _call("setStopAt", *self._moment(end))
        yield _call("execute")
        if is_settled:
            yield from self._assertions(end)
        elif not self._is_decided:
            raise UnsuitableError("it ends with something on the stack")

    def _moment(self, position: Position) -> tuple[int, str]:
        return position.turn - self._start.turn + 1, f"PhaseStep.{_STEPS[position.phase]}"

    def _name(self, position: Position, id: str) -> str:
        piece = piece_of(position, id)
        if piece.card is None or piece.card.layout == "token" or "source" in piece.state:
            raise UnsuitableError("it names a token or an ability on the stack")
        return card_name(piece, _RESERVED)

    def _alias(self, position: Position, id: str) -> str:
        """An alias stays with a card, but a spell is found by its name."""
        name = self._name(position, id)
        return name if piece_of(position, id).zone == STACK else f"@{id}"

    def _set_up(self) -> Iterator[str]:
        start = self._start
        if _acts_before(start):
            raise UnsuitableError("something would untap or trigger before the step in which it begins")
        yield _call("skipInitShuffling")
        for player in start.pieces[:2]:
            if "counters" in player.state:
                raise UnsuitableError("the format lacks a player's counters")
            yield _call("removeAllCardsFromLibrary", self._seats[player.id])
            yield from [_call("setLife", self._seats[player.id], player.state.get("life"))] * (
                player.state.get("life") != 20
            )
        # A card that is added to a library goes on top.
        for piece in sorted(start.pieces[2:], key=lambda it: -it.order if it.zone == "library" else it.order):
            name, seat = _text(f"{self._name(start, piece.id)}@{piece.id}"), self._seats[piece.controller]
            yield _call("addCard", f"Zone.{piece.zone.upper()}", seat, name, *[1, True] * ("tapped" in piece.state))
        for piece in start.pieces[2:]:
            for kind, number in piece.state.get("counters", {}).items():
                printed = read(piece.card).faces[0].loyalty or 0 if piece.card and kind == "loyalty" else 0
                if number < printed or piece.zone != "battlefield":
                    raise UnsuitableError("the format can only add counters, and only to permanents")
                name, seat = _text(self._name(start, piece.id)), self._seats[piece.controller]
                added = _call("addCounters", 1, "PhaseStep.UPKEEP", seat, name, _counter(kind), number - printed)
                yield from [added] * (number > printed)

    def _commands(self, taken: Taken) -> Iterator[str]:
        step, position = taken.step, taken.before
        if "legal" in step or "illegal" in step:
            yield from self._verdict(position, step.get("legal") or step["illegal"])
        elif "play" in step:
            play = check(position, step["play"]).play
            assert play is not None
            yield from self._play(position, play)
            yield from self._answers(position, step)
        elif "resolve" in step:
            for _ in range(2 - len(self._passed)):
                yield self._pass(position)
            self._holder, self._passed = position.active, set()
            yield from self._answers(position, step)
        elif "run" in step:
            yield from (line for move in step["run"] for line in self._combat(taken.after, move))
            self._holder, self._passed = taken.after.active, set()

    def _pass(self, position: Position) -> str:
        if not stack_of(position):
            raise UnsuitableError("the player who is not active acts first")
        line = _call("waitStackResolved", *self._moment(position), self._seats[self._holder], True)
        self._passed.add(self._holder)
        self._holder = next(name for name in position.players if name != self._holder)
        return line

    def _hand_over(self, position: Position) -> Iterator[str]:
        if self._holder != position.priority:
            if self._passed:
                raise UnsuitableError("a player acts twice after passing")
            yield self._pass(position)

    def _verdict(self, position: Position, keys: Mapping[str, Any]) -> Iterator[str]:
        verdict, source = check(position, keys), keys["source"]
        self._is_decided = True
        if (
            keys.get("action") == "trigger"
            or keys.get("alternative")
            or piece_of(position, source).controller != position.priority
        ):
            raise UnsuitableError("it judges a trigger, an alternative cost or another player's card")
        if verdict.play is None and plays(position, source):
            raise UnsuitableError("the card can be played in another way, and XMage says only whether it can be")
        yield from self._hand_over(position)
        head = (_text("can be played"), *self._moment(position), self._seats[position.priority])
        yield _call("checkPlayableAbility", *head, _text(self._beginning(position, keys)), bool(verdict))
        if verdict.play is not None and verdict.play.action != "land":
            yield from self._play(position, verdict.play)
            yield _call("checkStackObject", _text("was played"), *head[1:], _text(self._beginning(position, keys)), 1)
            yield _call("concede", *head[1:])  # before its resolution asks anything

    def _beginning(self, position: Position, keys: Mapping[str, Any]) -> str:
        """Return how XMage's text for a play begins."""
        piece, action = piece_of(position, keys["source"]), keys.get("action")
        if action in ("cast", "land"):
            return f"{'Cast' if action == 'cast' else 'Play'} {keys.get('face') or self._name(position, piece.id)}"
        abilities = read(piece.card).faces[0].abilities if piece.card and action == "activate" else ()
        texts = [each.text for each in abilities if isinstance(each, Activated) and ": Add " not in each.text]
        is_numbered = not any(isinstance(each, Keyword) and each.cost for each in abilities)
        if not is_numbered or len(texts) < keys.get("ability", 1):
            raise UnsuitableError("it uses a special action, or an ability that a keyword stands for")
        cost = texts[keys.get("ability", 1) - 1].partition(":")[0].strip("[]").replace("−", "-")
        return re.sub(r"~|\bthis \w+", "{this}", cost) + ":"

    def _play(self, position: Position, play: Play) -> Iterator[str]:
        seat, keys = self._seats[position.priority], play.to_dict()
        if play.action == "trigger":
            if len(turn_rules_of(position).due(position)) > 1:
                raise UnsuitableError("several triggers wait to be ordered")
        else:
            validation, _ = legal_validation(position, play)
            spent = {key: value for key, value in payments(position, play)[0].items() if key not in ("mana", "spend")}
            extras = [extra.name for extra in validation.offer.extras]
            if (
                play.alternative
                or extras not in ([], ["kicker"])
                or set(words_in(spent)) & position.roster.index.keys() - {play.source}
            ):
                raise UnsuitableError("it has an alternative cost, or a cost that needs a choice")
            yield from self._hand_over(position)
            verb, _, name = self._beginning(position, keys).partition(" ")
            method = {"cast": "castSpell", "land": "playLand"}.get(play.action, "activateAbility")
            yield _call(
                method,
                *self._moment(position),
                seat,
                _text(name if play.action != "activate" else f"{verb} {name}".strip()),
            )
            yield from [_call("setChoice", seat, bool(play.additional))] * len(extras)
            self._passed = set()
        yield from (_call("setModeChoice", seat, _text(str(mode))) for mode in play.modes)
        yield from [_call("setChoice", seat, _text(f"X={play.x}"))] * ("x" in keys)
        yield from self._targets(position, play, seat)

    def _targets(self, position: Position, play: Play, seat: str) -> Iterator[str]:
        others = [block.nth(0) for block in blocks_of(plays(position, play.source)) if block.head == play.head]
        for number, slot in enumerate(play.targets):
            for id in slot:
                target = self._seats.get(id) or _text(self._alias(position, id))
                share = [play.distribution[id]] if id in play.distribution else []
                yield _call("addTargetAmount" if share else "addTarget", seat, target, *share)
            if not play.distribution and any(len(other.targets[number]) > len(slot) for other in others):
                yield _call("addTarget", seat, "TestPlayer.TARGET_SKIP")

    def _answers(self, position: Position, step: Mapping[str, Any]) -> Iterator[str]:
        choices = [each for each in step.get("choices") or () if each["kind"] != "shuffle"]
        answers = step.get("answers") or ()
        if len(choices) != len(answers) or any(each["kind"] not in ("may", "pay") for each in choices):
            raise UnsuitableError("it asks for a choice other than yes or no")
        yield from (
            _call("setChoice", self._seats[each["player"]], it) for each, it in zip(choices, answers, strict=True)
        )

    def _combat(self, position: Position, move: Mapping[str, Any]) -> Iterator[str]:
        turn, seats = self._moment(position)[0], self._seats
        if move.get("action") not in ("attack", "block"):
            raise UnsuitableError("it asks for a choice other than yes or no")
        for id, defender in move.get("attackers", {}).items():
            aim = seats.get(defender) or _text(self._name(self._start, defender))
            yield _call("attack", turn, seats[position.active], self._fighter(id), aim)
        for id, attackers in move.get("blockers", {}).items():
            seat = next(seat for name, seat in seats.items() if name != position.active)
            yield from (_call("block", turn, seat, self._fighter(id), self._fighter(other)) for other in attackers)

    def _fighter(self, id: str) -> str:
        """These commands take no alias, but a name and an index among those of one player."""
        start = self._start
        if id not in start.roster.index:
            raise UnsuitableError("it names a token or an ability on the stack")
        piece = piece_of(start, id)
        alike = [
            it.id
            for it in start.pieces
            if (it.card, it.controller, it.zone) == (piece.card, piece.controller, piece.zone)
        ]
        return _text(self._name(start, id) + f":{alike.index(id)}" * (len(alike) > 1))

    def _assertions(self, end: Position) -> Iterator[str]:
        cards = [piece for piece in end.pieces[2:] if piece.card is not None and piece.card.layout != "token"]
        names = {piece.id: _text(self._name(end, piece.id)) for piece in cards}
        for player in end.pieces[:2]:
            seat = self._seats[player.id]
            yield _call("assertLife", seat, player.state.get("life", 0))
            for zone, noun in _COUNTS.items():
                there = [piece for piece in end.pieces if (piece.zone, piece.controller) == (zone, player.id)]
                yield _call(f"assert{noun}Count", seat, len(there))
                named = Counter(names[piece.id] for piece in there if piece.id in names and not _is_land(piece))
                yield from (_call(f"assert{noun}Count", seat, name, number) for name, number in named.items())
        in_play = [piece for piece in cards if piece.zone == "battlefield" and "face" not in piece.state]
        for name in dict.fromkeys(names[it.id] for it in in_play if not _is_land(it)):
            alike = [piece for piece in in_play if names[piece.id] == name]
            yield _call("assertTappedCount", name, True, sum("tapped" in piece.state for piece in alike))
            for piece in alike:
                now, seat = end.describe(piece.id), self._seats[piece.controller]
                if now["power"] is not None:
                    yield _call("assertPowerToughness", seat, name, now["power"], now["toughness"])
                if sum(other.controller == piece.controller for other in alike) == 1:
                    yield from [_call("assertDamageReceived", seat, name, now["damage"] or 0)] * (
                        now["power"] is not None
                    )
                    kinds = [kind for kind in now["counters"] if kind in _COUNTERS]
                    yield from (
                        _call("assertCounterCount", seat, name, _counter(it), now["counters"][it]) for it in kinds
                    )


def _is_land(piece: Piece) -> bool:
    return piece.id != "source" and piece.card is not None and "land" in read(piece.card).faces[0].types


def _acts_before(start: Position) -> bool:
    """Say whether the steps that XMage plays before the first of a case could change its position."""
    earlier = list(_STEPS)[: list(_STEPS).index(start.phase) + 1]
    for piece in start.pieces[2:]:
        if piece.zone == "battlefield" and piece.card is not None:
            face = read(piece.card).faces[0]
            events = [each.event for each in face.abilities if isinstance(each, Triggered)]
            is_due = any(isinstance(event, AtStep) and set(event.steps) & set(earlier) for event in events)
            if is_due or "saga" in face.subtypes or ("tapped" in piece.state and piece.controller == start.active):
                return True
    return False

"""Engines that each have one classic bug. `python wrong_engines.py NAME` serves one on stdin and stdout.

A bug is a misread card, a forgotten piece of state, a rule that `check` lacks, or a changed step of the rules.
None knows which positions it will be asked about.
"""

import re
import sys
from contextlib import nullcontext
from typing import NamedTuple
from unittest import mock

from msgspec.structs import replace

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.games.magic.game import GAME as MAGIC
from legalplay.games.magic.language.mana import ManaCost
from legalplay.games.magic.language.total_cost import TotalCost
from legalplay.games.naruto.costs import pricing as naruto_pricing
from legalplay.games.naruto.turn import resolving as naruto_checks
from legalplay.serving import lines
from legalplay.serving.session import Session
from legalplay.solver.resolution import resolver, target_checks


class Misreading(Session):
    """Reads every card's text with a phrase replaced."""

    def __init__(self, phrase, instead=""):
        def misread(card):
            faces = tuple(replace(face, text=re.sub(phrase, instead, face.text)) for face in card.faces)
            return card if faces == card.faces else legalplay.Card(card.game, card.name, faces, card.layout, card.id)

        cards = list(map(misread, starter_cards()))
        assert cards != list(starter_cards())
        super().__init__(legalplay.CardPool.of(cards))


class Forgetting(Session):
    """Never looks at one key of the position."""

    def __init__(self, key):
        super().__init__(starter_cards())
        self.key = key

    def _position(self, request):
        position = super()._position(request)
        for piece in position.pieces:
            if self.key in piece.state:
                position = position.update(piece.id, **{self.key: False})
        return position


class Lenient(Session):
    """Lists rightly, but its separate path for checking a play lacks the rule with one code."""

    def __init__(self, code, otherwise_fine):
        super().__init__(starter_cards())
        self.code, self.otherwise_fine = code, otherwise_fine

    def answer(self, name, arguments):
        reply = super().answer(name, arguments)
        verdict = reply.get("result", {}) if name == "check" else {}
        only_that = {reason["code"] for reason in verdict.get("reasons", ())} == {self.code}
        if only_that and verdict["nearest"] and self.otherwise_fine(arguments["play"], verdict["nearest"]):
            return {"result": {"status": "legal", "reasons": []}}
        return reply


class Patched(Session):
    """Follows the rules with one step changed. The change lasts only while it answers."""

    def __init__(self, patch=None):
        super().__init__(starter_cards())
        self.patch = patch or nullcontext()

    def answer(self, name, arguments):
        with self.patch:
            return super().answer(name, arguments)


def same_total(play, legal):
    shares, right = (keys.get("distribution", {}).values() for keys in (play, legal))
    return min(shares, default=1) == 0 and sum(shares) == sum(right)


def same_sizes(key):
    return lambda play, legal: str(play[key]).count(",") == str(legal.get(key)).count(",")


def passing(check):
    holds = target_checks.StackChecks.holds
    return mock.patch.object(
        target_checks.StackChecks, "holds", lambda self, due: due.name == check or holds(self, due)
    )


def finishing_anyway():
    finish = MAGIC.finish
    return mock.patch.object(MAGIC, "finish", lambda run, script, failed: finish(run, script, False))


def failing_wholly():
    def outcome_of(results):
        outcome, illegal = target_checks.outcome_of(results)
        return "failed" if outcome == "partial" else outcome, illegal

    return mock.patch.object(resolver, "outcome_of", outcome_of)


def reducing_first():
    """Taken first, a reduction can use up only the printed generic mana, and the rest of it is lost."""
    reduced = TotalCost.reduced

    def capped(bill, reduction):
        printed = next((part for part in bill.cost if isinstance(part, ManaCost)), ManaCost())
        left = printed.generic - sum(each.mana.generic for each in bill.reductions)
        generic = reduction.mana.generic if printed.xs else min(reduction.mana.generic, max(left, 0))
        return reduced(bill, replace(reduction, mana=replace(reduction.mana, generic=generic)))

    return mock.patch.object(TotalCost, "reduced", capped)


class Bug(NamedTuple):
    """`sign` is a pattern that the report must match, to show that it is of this bug.

    `where` only saves time: of the default scenarios, those whose steps and origin do not match it are passed over.
    """

    game: str
    sign: str
    session: object
    where: str = ""


FAILING = "failed|partial"

BUGS = {
    "hexproof-ignored": Bug("magic", "hexproof", lambda: Misreading("Hexproof")),
    "protection-ignored": Bug("magic", "protection", lambda: Misreading("Protection from .*")),
    "target-restriction-dropped": Bug("magic", "targets.mismatch", lambda: Misreading(r" with \w+( value)? \d or \w+")),
    "tax-ignored": Bug("magic", "Tollbridge Clerk", lambda: Misreading(r".* cost \{1\} more to cast\.")),
    "kicker-does-nothing": Bug("magic", "kicker", lambda: Misreading(r" If this spell was kicked.*"), "kicker"),
    "anthem-helps-everyone": Bug(
        "magic", "Harvest Pennant", lambda: Misreading("Creatures you control", "Creatures"), "resolve"
    ),
    "summoning-sickness-ignored": Bug("magic", "summoning_sick", lambda: Forgetting("summoning_sick")),
    "zero-share-allowed": Bug(
        "magic", "distribution.zero", lambda: Lenient("distribution.zero", same_total), "distribution"
    ),
    "blinked-target-kept": Bug("magic", "target.stayed", lambda: Patched(passing("target.stayed")), FAILING),
    "hexproof-not-rechecked": Bug("magic", "target.targetable", lambda: Patched(passing("target.targetable")), FAILING),
    "fizzled-spell-does-the-rest": Bug("magic", "both .* failed", lambda: Patched(finishing_anyway()), FAILING),
    "one-illegal-target-fizzles-all": Bug("magic", "partial, not failed", lambda: Patched(failing_wholly()), FAILING),
    "mana-reductions-before-increases": Bug(
        "magic", "more to cast|Tollbridge", lambda: Patched(reducing_first()), "tax"
    ),
    "valid-ignored": Bug("naruto", "injured", lambda: Misreading(r"Valid \| |Valid: ")),
    "requirements-ignored": Bug("naruto", "requires", lambda: Misreading("Requirements: .*\n")),
    "two-read-as-up-to-two": Bug(
        "naruto", "targets.number", lambda: Misreading("Target: 2", "Target: Up to 2"), "targets"
    ),
    "same-target-twice": Bug(
        "naruto", "targets.repeated", lambda: Lenient("targets.repeated", same_sizes("targets")), "targets"
    ),
    "same-mode-twice": Bug("naruto", "modes.repeated", lambda: Lenient("modes.repeated", same_sizes("modes")), "modes"),
    "x-may-be-zero": Bug(
        "naruto", "x.too_small", lambda: Lenient("x.too_small", lambda play, _: play["x"] == 0), "'x'"
    ),
    "user-may-leave-the-battlefield": Bug(
        "naruto",
        "user.on_battlefield",
        lambda: Patched(mock.patch.object(naruto_checks.UserOnBattlefield, "holds", lambda *_: True)),
        FAILING,
    ),
    "chakra-reductions-before-increases": Bug(
        "naruto",
        "Tetsu Tollkeeper|more to play",
        lambda: Patched(mock.patch.object(naruto_pricing, "_ORDER", ("less", *naruto_pricing._ORDER))),
    ),
}

if __name__ == "__main__":
    lines.serve(BUGS[sys.argv[1]].session(), sys.stdin.buffer, sys.stdout.buffer)

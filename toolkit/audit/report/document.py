"""An audit's whole result, as plain JSON values."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from ...dealing import is_understood
from ..analyses.branching import EXPLOSION
from ..analyses.unanswered import unanswered
from ..kinds import KINDS
from ..plan import RARITY_WEIGHTS, TURNS, AuditPlan, Finding, Side
from ..tasks.stages import understood_users, users_of
from ..totals import Totals
from .figures import card_figures, removal_table

FORMAT_VERSION = 1


def assemble(plan: AuditPlan, totals: Totals, problems: Sequence[str]) -> dict[str, Any]:
    indexes = range(len(plan.own.cards))
    users = {index: understood_users(plan, users_of(totals, index)) for index in indexes}
    failed = {plan.labels[index] for index in totals.errors}
    findings = [finding for finding in totals.findings.values() if finding.card not in failed]
    findings += unanswered(plan, totals, users)
    findings.sort(key=lambda each: (list(KINDS).index(each.kind), not each.proved, -each.score, each.card, each.part))
    unread = _not_understood(plan, totals)
    doubtful = {entry["name"] for entry in unread if entry["side"] == "own"}
    cards = [
        card_figures(plan, totals, index) | {"understood": plan.labels[index] not in doubtful} for index in indexes
    ]
    return {
        "version": FORMAT_VERSION,
        "game": plan.game.name,
        "name": plan.own.name,
        "against": None if plan.opposing is plan.own else plan.opposing.name,
        "is_deck": bool(plan.own.deck),
        "seed": plan.seed,
        "positions": plan.positions,
        "turns": list(TURNS),
        "words": dict(plan.auditor.words),
        "not_understood": unread,
        "problems": list(problems),
        "kinds": dict(KINDS),
        "findings": [_finding(rank, finding) for rank, finding in enumerate(findings, 1)],
        "cards": cards,
        "removal": removal_table(plan, totals),
        "assumptions": _assumptions(plan),
    }


def _finding(rank: int, finding: Finding) -> dict[str, Any]:
    slug = "-".join(re.findall(r"[a-z0-9]+", finding.card.lower()))[:40] or "card"
    file, witness = f"witnesses/{rank:03}-{finding.kind}-{slug}.json", finding.witness
    return {
        "rank": rank,
        "kind": finding.kind,
        "card": finding.card,
        "part": finding.part,
        "related": list(finding.related),
        "status": "proved" if finding.proved else "sampled",
        "summary": finding.summary,
        "basis": finding.basis,
        "witness": {
            "file": file,
            "command": ["legalplay", witness.command, file, *witness.arguments],
            "shows": witness.shows,
            "plays": witness.plays,
            "position": msgspec.json.decode(msgspec.json.encode(witness.position, order="sorted")),
        },
    }


def _not_understood(plan: AuditPlan, totals: Totals) -> list[dict[str, Any]]:
    def entries(side: Side, name: str, errors: dict[int, str]) -> list[dict[str, Any]]:
        found = []
        for index, (card, label) in enumerate(zip(side.cards, side.labels(), strict=True)):
            clauses = [
                {"part": part, "text": text}
                for clause in (() if is_understood(card) else plan.game.clauses(card))
                for part, texts in (("declaration", clause.unread_declaration), ("effect", clause.unread_effect))
                for text in dict.fromkeys(texts)
            ]
            clauses += [{"part": "solver fault", "text": errors[index]}] if index in errors else []
            found += [{"name": label, "side": name, "clauses": clauses}] if clauses else []
        return found

    theirs = [] if plan.opposing is plan.own else entries(plan.opposing, "opposing", {})
    return entries(plan.own, "own", totals.errors) + theirs


def _assumptions(plan: AuditPlan) -> list[str]:
    weights = ", ".join(f"{rarity} {weight}" for rarity, weight in RARITY_WEIGHTS.items())
    weighting = {
        "rarity": f"Cards are weighted by rarity ({weights}), in decks and in the removal table.",
        "copies": "Cards are weighted by their number of copies.",
        "none": "The file gives no rarities, so all cards weigh the same.",
    }
    decks = "The deck is dealt as listed." if plan.own.deck else "Decks leave out the cards that were not understood."
    return [
        "This measures legality and interaction, not win rates. No game is played to its end.",
        f"Each card is added to the hand in {plan.positions} dealt positions for each of turns {TURNS[0]} to "
        f"{TURNS[-1]}. {decks} {weighting[plan.own.weighting]}",
        *plan.auditor.assumptions,
        "An ability, or a play from another zone, is tried only in the positions in which the card could be played. "
        "The card is put there directly, so nothing triggers as it arrives.",
        "For responses, one of the card's plays is chosen at random, and the opponent tries each single response that "
        "their dealt cards allow, aimed at what the play relies on and paid for in the default way. A "
        "response counts even if it is a poor one, such as destroying one's own creature.",
        "Intervals are 95%: Wilson's for a share, and by order for a median. They cover the luck of the deal, not "
        "these assumptions. Positions whose answer depends on unread text are left out of a share.",
        "A proved finding holds for every card of the pool as printed, or is shown outright by its witness. A sampled "
        f"one held in every position that was tried. A card explodes at {EXPLOSION:,} plays.",
    ]

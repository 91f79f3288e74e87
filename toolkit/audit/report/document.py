"""An audit's whole result, as plain JSON values."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import msgspec

from ...cards.advice import Advice, Adviser
from ...dealing import is_understood
from ...model.cards import Card
from ...model.pool import MISSING_TEXT
from ..analyses.branching import EXPLOSION
from ..analyses.dead_cards import NO_HINT
from ..analyses.unanswered import unanswered
from ..kinds import KINDS
from ..plan import RARITY_WEIGHTS, TURNS, AuditPlan, Finding, Side
from ..selfplay.figures import games_figures
from ..selfplay.outliers import outliers
from ..selfplay.playing import FAULT
from ..tasks.stages import understood_users, users_of
from ..totals import Totals
from .figures import card_figures, removal_table
from .shape import shape

FORMAT_VERSION = 1
_LEADING, _LEADING_OF_A_KIND = 8, 3
_SMALL_REDUCTION = 22  # the score of a cost of two that other cards take away
_MOST_ADVISED = 200


def assemble(plan: AuditPlan, totals: Totals, problems: Sequence[str], known: Iterable[Card] = ()) -> dict[str, Any]:
    """`known` are other cards, from which wordings may be taken for text that was not understood."""
    indexes = range(len(plan.own.cards))
    users = {index: understood_users(plan, users_of(totals, index)) for index in indexes}
    failed = {plan.labels[index] for index in totals.errors}
    findings = [finding for finding in totals.findings.values() if finding.card not in failed]
    findings += [*unanswered(plan, totals, users), *outliers(plan, totals)]
    findings.sort(key=lambda each: (list(KINDS).index(each.kind), not each.proved, -each.score, each.card, each.part))
    leading = _leading(plan, findings)
    findings = [*leading, *(finding for finding in findings if finding not in leading)]
    cards = [
        card_figures(plan, totals, index) | {"understood": is_understood(plan.own.cards[index])} for index in indexes
    ]
    removal, games = removal_table(plan, totals), games_figures(plan, totals)
    faults = [{"name": plan.labels[index], "error": error} for index, error in sorted(totals.errors.items())]
    faults += [
        {"name": f"{n} of the games", "error": e} for e, n in sorted(totals.tally(f"{plan.version} {FAULT}").items())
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
        "notices": _notices(plan, games),
        "not_understood": _not_understood(plan, known),
        "problems": list(problems),
        "faults": faults,
        "kinds": dict(KINDS),
        "findings": [_finding(rank, each, rank <= len(leading)) for rank, each in enumerate(findings, 1)],
        "cards": cards,
        "games": games and games | {"trust": plan.auditor.trust_in_games},
        "removal": removal,
        "shape": shape(plan, cards, removal),
        "assumptions": _assumptions(plan),
    }


def _leading(plan: AuditPlan, findings: Sequence[Finding]) -> list[Finding]:
    """Return the few findings that a designer would act on: some of each kind, and one for each card."""
    weights = dict(zip(plan.labels, plan.own.weights(), strict=True))

    def matters(finding: Finding) -> bool:
        if finding.kind == "outclassed":  # a rarer card is meant to be better
            return weights[finding.related[0]] >= weights[finding.card]
        if finding.kind == "zero-cost":
            return bool(finding.related) and finding.score > _SMALL_REDUCTION
        if finding.kind in ("dead-card", "no-user", "dead-mode"):
            return finding.score == NO_HINT
        return finding.proved or finding.kind in ("too-strong", "too-weak", "unanswered")

    chosen: list[Finding] = []
    for finding in filter(matters, findings):
        is_repeat = any(each.card == finding.card for each in chosen)
        if not is_repeat and sum(each.kind == finding.kind for each in chosen) < _LEADING_OF_A_KIND:
            chosen.append(finding)
    return chosen[:_LEADING]


def _notices(plan: AuditPlan, games: Mapping[str, Any] | None) -> list[str]:
    """Say what makes the whole report less than it seems."""
    cards, notices = plan.own.cards, []
    lacking = sum(any(MISSING_TEXT in face.text for face in card.faces) for card in cards)
    if 2 * lacking > len(cards):
        notices.append(f"The file gives no rules text for {lacking} of {len(cards)} cards, so they cannot be audited.")
    elif not any(face.text for card in cards for face in card.faces):
        notices.append("No card has any rules text, so only costs and sizes were audited.")
    elif 2 * len(plan.understood) < len(cards):
        notices.append(f"Only {len(plan.understood)} of {len(cards)} cards were understood, so most were not audited.")
    if games and games["played"] < games["asked"]:
        notices.append(f"It was interrupted after {games['played']:,} of {games['asked']:,} games.")
    return notices


def _finding(rank: int, finding: Finding, leads: bool) -> dict[str, Any]:
    slug = "-".join(re.findall(r"[a-z0-9]+", finding.card.lower()))[:40] or "card"
    file, witness = f"witnesses/{rank:03}-{finding.kind}-{slug}.json", finding.witness
    return {
        "rank": rank,
        "leads": leads,
        "kind": finding.kind,
        "card": finding.card,
        "part": finding.part,
        "related": list(finding.related),
        "status": "proved" if finding.proved else "estimated" if finding.part == "rate" else "sampled",
        "summary": finding.summary,
        "basis": finding.basis,
        "witness": {
            "file": file,
            "command": ["legalplay", witness.command, file, *witness.arguments],
            "shows": witness.shows,
            "plays": witness.plays,
            "reasons": list(witness.reasons),
            "position": _in_order(witness.position),
            "game": _in_order(witness.game),
        },
    }


def _in_order(document: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(document, order="sorted"))


def _not_understood(plan: AuditPlan, known: Iterable[Card]) -> list[dict[str, Any]]:
    adviser = Adviser(plan.game.name, chain(plan.own.cards, known))

    def entries(side: Side, name: str) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = []
        for card, label in zip(side.cards, side.labels(), strict=True):
            clauses: dict[str, dict[str, Any]] = {}
            for clause in () if is_understood(card) else plan.game.clauses(card):
                for part, texts in (("declaration", clause.unread_declaration), ("effect", clause.unread_effect)):
                    for text in (text for text in texts if text not in clauses):
                        advice = adviser.advise(card, clause, text) if len(found) < _MOST_ADVISED else Advice(text)
                        clauses[text] = {"part": part} | advice._asdict()
            found += [{"name": label, "side": name, "clauses": list(clauses.values())}] if clauses else []
        return found

    return entries(plan.own, "own") + ([] if plan.opposing is plan.own else entries(plan.opposing, "opposing"))


def _assumptions(plan: AuditPlan) -> list[str]:
    weights = ", ".join(f"{rarity} {weight}" for rarity, weight in RARITY_WEIGHTS.items())
    weighting = {
        "rarity": f"Cards are weighted by rarity ({weights}), in decks and in the removal table.",
        "copies": "Cards are weighted by their number of copies.",
        "none": "The file gives no rarities, so all cards weigh the same.",
    }
    decks = "The deck is dealt as listed." if plan.own.deck else "Decks leave out the cards that were not understood."
    return [
        f"Win rates come from games that the heuristic bot plays against itself. {plan.auditor.sealed_decks}"
        if plan.games.number
        else "No games were played, so there are no win rates. --games N measures them.",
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
        "one held in the positions or games that were tried, and an estimated one comes from a rule of thumb. "
        f"Too many plays means {EXPLOSION:,} or more.",
    ]

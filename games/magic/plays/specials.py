"""Special actions (116.2): suspending, foretelling, plotting, turning face up, unlocking and ending an effect."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from ....model.cards import Card
from ....model.conditions import Condition
from ....model.context import Context
from ....model.costs import Cost
from ....model.edits import change
from ....model.expressions import X
from ....model.position import Position
from ....model.records import EMPTY
from ....solver.contract.offers import Offer, XChoice
from ....solver.contract.rules import Rule
from ...common.registry import game_named
from ..events.actions import add_counters, announce, move
from ..events.entering import finish_turning_up
from ..events.execution import RuleExecution
from ..language.abilities import Unread
from ..language.compiled import FaceReading, read
from ..language.mana import ManaCost, parse_mana
from ..language.total_cost import TotalCost, has_x
from ..state.abilities.modifications import ENDS_FOR
from ..state.abilities.play_limits import During, HasKey, OnlyIf
from ..state.abilities.play_statics import AsThoughFlash
from ..state.abilities.scripts import keywords
from ..state.declaring.offer_details import BaseCost, Detail
from ..state.declaring.proposal import candidates
from ..state.declaring.unread import HASTENS, distrust
from ..state.objects.board import board_of
from ..state.objects.form import Form
from ..state.objects.printed_forms import FACE_DOWN_COSTS
from ..state.schema.keys import FACE_DOWN, MANIFESTED, UNLOCKED
from ..state.timeline import durations
from ..state.timeline.zones import turn_over
from .permissions import InZone
from .pricing import Affordable
from .restrictions import NotProhibited, Timing, WithinLimit
from .spells import face_name, timing_rules

END_EFFECT = "end effect"
_FACE_DOWN = HasKey(FACE_DOWN, True, "it is face down")
_MANIFESTED = HasKey(MANIFESTED, True, "it was manifested or cloaked")


class Locked(Condition, frozen=True):
    door: str

    def holds(self, context: Context) -> bool:
        state = context.board.pieces[context.source].state
        return self.door not in state.get(UNLOCKED, ()) and FACE_DOWN not in state

    def __str__(self) -> str:
        return f"{self.door} is locked"


class KeepsKeyword(Rule):
    """The permanent would have its morph or disguise if it were face up (702.37e)."""

    step, code, citation = "source", "source.condition", "702.37e"

    def holds(self, context: Context) -> bool:
        board = board_of(context)
        piece = board.pieces[context.source]
        if board.plain or FACE_DOWN not in piece.state:
            return True
        clock = max(abs(each.order) for each in board.pieces) + 1
        position = Position(game_named("magic"), board.pieces, board.state, clock, board.roster)
        face_up = change(position, piece, {FACE_DOWN: False}).board
        return bool(face_up.having(f"keyword:{context.alternative}", 1 << context.source))

    def explain(self, context: Context) -> str:
        return f"{context.board.label(context.source)} would have lost {context.alternative} if it were face up"


class _OwnTurn(WithinLimit):
    def holds(self, context: Context) -> bool:
        if super().holds(context) or any(candidates(AsThoughFlash, context)):
            return True
        distrust(context, "permission", HASTENS)
        return False


class _MadeTheEffect(Rule):
    step, code, citation = "source", "source.condition", "116.2c"

    def __init__(self, player: str) -> None:
        self._player = player

    def holds(self, context: Context) -> bool:
        return context.board.roster.ids[context.controller] == self._player

    def explain(self, context: Context) -> str:
        return f"only {self._player} may pay to end that effect"


def _special(name: str, cost: Cost, zone: str, rules: list[Rule], face: str | None = None, least: int = 0) -> Offer:
    x = XChoice(least) if has_x(cost) else None
    detail = Detail("special", BaseCost(TotalCost(cost, "special", keyword=name)), zone=zone, keyword=name)
    return Offer("special", (*rules, Affordable(X * bool(x))), face=face, alternative=name, x=x, detail=detail)


@lru_cache(maxsize=4096)
def special_offers(card: Card) -> tuple[Offer, ...]:
    faces = read(card).faces
    offers = [*_from_hand(card, faces[0]), *_turning_up(faces[0])]
    for number, door in enumerate(faces):
        if "room" in door.subtypes and door.cost:
            rules = [
                InZone(("battlefield",), "709.5e", mark=Locked(door.name)),
                Timing("116.2m", False),
                NotProhibited(),
            ]
            offers.append(_special("unlock", (door.cost,), "battlefield", rules, face_name(card, number)))
    return tuple(offers)


def _endings(form: Form) -> dict[str, tuple[str, str]]:
    """Return the words and the player of each effect that can be paid to end, by the name of that action."""
    found = dict.fromkeys((words, you) for words, you, *_ in form.references if words.startswith(ENDS_FOR))
    return {f"{END_EFFECT} {number}".removesuffix(" 1"): each for number, each in enumerate(found, 1)}


def ending_offers(form: Form) -> Iterator[Offer]:
    for name, (words, player) in _endings(form).items():
        if (cost := parse_mana(words.removeprefix(ENDS_FOR))) is not None:
            yield _special(name, (cost,), "", [_MadeTheEffect(player), NotProhibited()])


def _end_effect(execution: RuleExecution, name: str) -> None:
    board = board_of(execution)
    words, player = _endings(board.characteristics[execution.source].form)[name]
    effects = [item for item in durations.timeline_of(execution.position) if not isinstance(item, str)]
    fitting = [each for each in effects if words in each.get("restrictions", ()) and each["refers"]["you"] == player]
    oldest = next(each for each in fitting if board.roster.ids[execution.source] in each["objects"])
    execution.position = durations.refresh(durations.end_effects(execution.position, lambda each: each is oldest))


def _from_hand(card: Card, face: FaceReading) -> Iterator[Offer]:
    for keyword in keywords(face.abilities, "suspend", "foretell", "plot"):
        if keyword.name == "foretell":
            own_turn = _OwnTurn(OnlyIf(During(turn="your")), citation="702.143a")
            yield _special("foretell", (ManaCost(2),), "hand", [InZone(("hand",), "116.2h"), own_turn, NotProhibited()])
        elif keyword.name == "plot":
            rules = [InZone(("hand",), "116.2k"), Timing("702.170a", liftable=False), NotProhibited()]
            yield _special("plot", keyword.cost, "hand", rules)
        else:
            # It needs that the card could begin to be cast, so prohibitions and flash see it as a spell.
            rules = [InZone(("hand",), "116.2f"), *timing_rules(face, face.abilities)]
            offer = _special("suspend", keyword.cost, "hand", rules, least=1)
            own = tuple(each for each in face.abilities if isinstance(each, AsThoughFlash) and not each.zones)
            offer.detail = replace(
                offer.detail, action="cast", shape=EMPTY.merged({"face": face_name(card, 0)}), own=own
            )
            yield offer


def _turning_up(face: FaceReading) -> Iterator[Offer]:
    place = InZone(("battlefield",), "116.2b", mark=_FACE_DOWN)
    for keyword in keywords(face.abilities, *FACE_DOWN_COSTS):
        yield _special(keyword.name, keyword.cost, "battlefield", [place, KeepsKeyword(), NotProhibited()])
    for each in face.abilities:
        name = next((word for word in FACE_DOWN_COSTS if each.text.lower().startswith(word)), None)
        if name and isinstance(each, Unread):
            detail = Detail("special", zone="battlefield")
            yield Offer("special", (place,), alternative=name, unread=each.text, detail=detail)
    if "creature" in face.types and face.cost:
        rules = [InZone(("battlefield",), "701.40b", mark=_MANIFESTED), NotProhibited()]
        yield _special("manifest", (face.cost.with_x(0),), "battlefield", rules)


def perform(execution: RuleExecution, offer: Offer, x: int) -> None:
    """Take a special action that has been paid for."""
    name, bit = offer.alternative, 1 << execution.source
    piece = execution.position.pieces[execution.source]
    if str(name).startswith(END_EFFECT):
        _end_effect(execution, str(name))
    elif name == "unlock":
        doors = tuple(sorted({*piece.state.get(UNLOCKED, ()), str(offer.face)}))
        execution.position = turn_over(execution.position, piece, {UNLOCKED: doors})
        announce(execution, "unlock", execution.source)
    elif offer.detail.zone == "battlefield":
        face_up = dict.fromkeys(("face_down", "disguised", "manifested"), False)
        execution.position = turn_over(execution.position, piece, face_up)
        finish_turning_up(execution, execution.source, x)
        if name == "megamorph":
            add_counters(execution, bit, "+1/+1", 1)
        announce(execution, "turn_face_up", execution.source, amount=x, x=x)
    else:
        assert piece.card is not None
        move(execution, bit, "exile", state=EMPTY.merged({"exiled_by": name, "exiled_this_turn": True}))
        if name == "suspend":
            add_counters(execution, bit, "time", keywords(read(piece.card).faces[0].abilities, name)[0].number or x)
        announce(execution, str(name), execution.source)

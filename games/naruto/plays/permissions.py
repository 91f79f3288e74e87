"""Steps 1, 2 and 4: whether a source may be played now, by whom, and in place of what."""

from ....model.bits import members
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.expressions import USER, choices_read, walk
from ....model.filters import Filter, Tagged
from ....model.position import STACK
from ....model.records import EMPTY
from ....solver.contract.rules import Rule
from ..events.triggers import trigger_of
from ..language.abilities import Activated
from ..language.continuous import NOT_SUCCESSIONS, Prohibition
from ..language.filters import Called, Linked
from ..language.tags import (
    ARRIVED_THIS_TURN,
    STATUS_INJURED,
    TEXT_NEGATED,
    TEXT_VALID,
    TRAIT_AMBUSH,
    TYPE_NINJA,
    ZONE_BATTLEFIELD,
    ZONE_CHAKRA,
    ZONE_STACK,
    ZONE_VILLAGE,
)
from ..language.vocabulary import AREA_NAMES, CITATIONS, PHASE_NAMES, PLAY_AREAS
from ..state.board import applications, board_of
from ..state.keys import KEYWORD, UNSURE, USED, WAITING
from ..state.offer_detail import detail_of
from ..state.protection import protected
from ..state.waivers import lent, permitted


class FaultRule(Rule):
    """A rule that is its own explanation: it holds when it finds no fault. Faults follow the source's name."""

    step = "source"
    citation = CITATIONS["source"]

    def fault(self, context: Context) -> str | None:
        raise NotImplementedError

    def holds(self, context: Context) -> bool:
        return self.fault(context) is None

    def explain(self, context: Context) -> str:
        return f"{context.board.label(context.source)} {self.fault(context)}"


class Never(FaultRule):
    def __init__(self, code: str, why: str) -> None:
        self.code, self.why = code, why
        self.step = code.partition(".")[0]
        self.citation = CITATIONS[self.step]

    def fault(self, context: Context) -> str | None:
        return self.why


class InArea(FaultRule):
    """The source is the player's, and in an area that it can be played from."""

    code = "source.zone"

    def __init__(self, zones: tuple[str, ...]) -> None:
        self.zones = zones

    def fault(self, context: Context) -> str | None:
        board = context.board
        piece = board.pieces[context.source]
        if piece.controller != board.roster.ids[context.controller]:
            return None if lent(context) else f"is {piece.controller}'s"
        movable = context.offer.action in ("jutsu", "mission", "deploy") and piece.zone not in (STACK, *PLAY_AREAS)
        if piece.zone in self.zones or (movable and permitted(context, piece.zone)):
            return None
        return f"is in the {AREA_NAMES[piece.zone]}, not the {' or '.join(map(AREA_NAMES.__getitem__, self.zones))}"


class Deployable(InArea):
    """A card with Ambush may be deployed from the Chakra area too."""

    def fault(self, context: Context) -> str | None:
        own = context.having(f"controller:{context.board.roster.ids[context.controller]}", 1 << context.source)
        return None if context.having(TRAIT_AMBUSH, context.having(ZONE_CHAKRA, own)) else super().fault(context)


class OpenTo(InArea):
    """The source is in play, and its effect is for its controller's "opponent" or for "either" player."""

    def __init__(self, user: str) -> None:
        super().__init__(PLAY_AREAS)
        self.user = user

    def fault(self, context: Context) -> str | None:
        piece = context.board.pieces[context.source]
        if piece.zone not in self.zones:
            return "is not in play"
        own = piece.controller == context.board.roster.ids[context.controller]
        return f"has that effect for {piece.controller}'s opponent" if own and self.user == "opponent" else None


class Timing(FaultRule):
    code = "source.timing"

    def __init__(self, phases: tuple[str, ...], turn: str = "") -> None:
        self.phases, self.turn = phases, turn

    def fault(self, context: Context) -> str | None:
        state = context.board.state
        attacker = state["active"] == context.board.roster.ids[context.controller]
        if state["phase"] == "eoj" and context.offer.action == "charge" and permitted(context, "charge in battle"):
            return None
        if state["phase"] not in self.phases and not permitted(context, "timing"):
            return f"must wait for {' or '.join(PHASE_NAMES.get(phase, phase) for phase in self.phases)}"
        if self.turn == ("blocker" if attacker else "attacker") and not permitted(context, "timing"):
            return f"is for the {self.turn.title()}, and it is {state['active']}'s turn"
        return None


class ChainEmpty(FaultRule):
    code = "source.chain_open"

    def fault(self, context: Context) -> str | None:
        return (
            "does not use the chain, so it must wait until that is empty"
            if context.board.tags.get(ZONE_STACK)
            else None
        )


class OneATurn(FaultRule):
    code = "source.turn_limit"

    def __init__(self, key: str, noun: str) -> None:
        self.key, self.noun = key, noun

    def fault(self, context: Context) -> str | None:
        # Whether the play counts is asked first, because making it needs the answer even when it is the turn's first.
        if (
            permitted(context, "uncounted")
            or not context.value(self.key, context.controller)
            or permitted(context, "turn limit")
        ):
            return None
        return f"must wait: {context.board.roster.ids[context.controller]} has had this turn's one {self.noun}"


class Unique(FaultRule):
    code = "source.same_name"

    def __init__(self, sacrifices: tuple[Filter, ...]) -> None:
        # Only a Sacrifice that asks for a Ninja by name may make room for its namesake.
        self.making_room = [one for one in sacrifices if any(isinstance(node, Called) for node in walk(one))]

    def fault(self, context: Context) -> str | None:
        board = board_of(context)
        rivals = board.namesakes(context.source, context.controller) & ~board.roster.mask(context.offer.replaces)
        for sacrifice in self.making_room:
            fitting = sacrifice.select(context, rivals)
            rivals &= ~(fitting & -fitting)
        if not rivals or permitted(context, "same name"):
            return None
        return f"has the name of {board.label(members(rivals)[0])}, which is already in play"


class NotLost(FaultRule):
    """The effect has not been lost to injury or negation."""

    code = "source.effect_lost"

    def fault(self, context: Context) -> str | None:
        source = 1 << context.source
        valid = detail_of(context).ability.valid
        if not valid and context.having(STATUS_INJURED, source) and not context.having(TEXT_VALID, source):
            return "is injured, and the effect is not Valid"
        negated = context.having(TEXT_NEGATED, source) and not detail_of(context).ability.firm
        return "has had its effect text negated" if negated else None


class UseLimit(FaultRule):
    code = "source.use_limit"

    def fault(self, context: Context) -> str | None:
        ability = detail_of(context).ability
        used = context.board.pieces[context.source].state.get(USED, EMPTY).get(str(context.offer.ability), 0)
        if not used or not isinstance(ability, Activated) or ability.uses is None:
            return None
        waiver = "surging" if KEYWORD in detail_of(context).keys else "use limit"
        if used < ability.uses.evaluate(context) or permitted(context, waiver):
            return None
        return f"has already used this effect {'once' if used == 1 else f'{used} times'} this turn"


class NoTriggerWaiting(FaultRule):
    code = "source.trigger_waiting"

    def fault(self, context: Context) -> str | None:
        board = board_of(context)
        own_turn = context.offer.action == "trigger"
        for record in board.state.get(WAITING, ()):
            trigger = trigger_of(board, record)
            if own_turn and record["controller"] == board.roster.ids[context.controller]:
                break
            if UNSURE in record:
                raise NotUnderstoodError(record[UNSURE])
            if trigger is not None and not trigger.optional:
                return f"must wait until the effect of {board.label(board.roster.index[record['source']])} is declared"
        return None


class NotForbidden(FaultRule):
    code = "source.forbidden"

    def fault(self, context: Context) -> str | None:
        board, source = board_of(context), 1 << context.source
        for continuous, application in (
            applications(context, Prohibition, source) if Prohibition in board.statics else ()
        ):
            about_user = bool(choices_read((continuous, application.active_static.static.condition))) or _names_user(
                continuous
            )
            if about_user and self.reads and protected(application.source_context, "affected", 1 << context.user):
                continue
            if NOT_SUCCESSIONS in continuous.actions and context.offer.replaces:
                continue
            if not {context.offer.action, context.offer.alternative}.isdisjoint(
                continuous.actions
            ) and about_user == bool(self.reads):
                return f"is forbidden{' to this user' * about_user} by {application.cause}"
        if board.uncertainties:
            board.require_known(f"forbidding {context.offer.action}", source)
            board.require_known(f"{context.offer.action} price", source)  # even a free play may be given one
        return None


def _names_user(continuous: Prohibition) -> bool:
    return any(isinstance(node, Linked) for node in walk(continuous))


class UserNotForbidden(NotForbidden):
    step, code, citation, reads = "user", "user.forbidden", CITATIONS["user"], USER


class UserOnBattlefield(FaultRule):
    step, code, citation, reads = "user", "user.not_on_battlefield", CITATIONS["user"], USER

    def fault(self, context: Context) -> str | None:
        board, user = context.board, 1 << context.user
        player = board.roster.ids[context.controller]
        if context.having(f"controller:{player}", context.having(TYPE_NINJA, context.having(ZONE_BATTLEFIELD, user))):
            return None
        if context.having(ZONE_VILLAGE, user) and permitted(context, "standing by"):
            return None
        return f"needs a user of {player}'s on the Battlefield, and {board.label(context.user)} is not one"


class UserQualifies(FaultRule):
    step, code, citation, reads = "user", "user.requirements", CITATIONS["user"], USER

    def __init__(self, requirements: Filter, text: str) -> None:
        self.requirements, self.text = requirements, text

    def fault(self, context: Context) -> str | None:
        if self.requirements.select(context, 1 << context.user) or permitted(context, "requirements"):
            return None
        return f"requires {self.text}, which {context.board.label(context.user)} does not meet"


class CanGrow(FaultRule):
    step, code, citation = "alternative", "alternative.growth", CITATIONS["alternative"]

    def fault(self, context: Context) -> str | None:
        board = context.board
        index = board.roster.index[context.offer.replaces[0]]
        if any(kind.lower() == "growth" for kind in context.value("coins", index) or ()) and not permitted(
            context, "growth coin"
        ):
            return f"cannot replace {board.label(index)}, which already has a Growth coin"
        if Tagged(ARRIVED_THIS_TURN).select(context, 1 << index) and not permitted(context, "growth"):
            return f"cannot replace {board.label(index)}, which was put in play this turn"
        return None

"""A game with no card text, whose one source has whatever offer a test gives it. It tests the solver alone."""

from legalplay.model.amounts import Stat
from legalplay.model.bits import members
from legalplay.model.board import Board, Characteristics, Uncertainty
from legalplay.model.expressions import TARGETS, USER, X
from legalplay.model.filters import Candidate
from legalplay.model.position import PLAYER, Piece, Position
from legalplay.model.records import Record
from legalplay.solver.contract.game import Game
from legalplay.solver.contract.hints import SpeedHints
from legalplay.solver.contract.rules import STEPS, Reason, Rule


class Budget(Rule):
    """A play costs X, 1 a mode or extra cost, its user's size and, by `tax`, 1 a target or the targets' sizes."""

    step, code, citation, reads = "cost", "cost.budget", "toy", USER | X | TARGETS

    def __init__(self, budget, tax=None):
        self.budget, self.tax = budget, tax

    def holds(self, context):
        targets = [index for mask in context.targets for index in members(mask)]
        cost = context.x + len(context.modes) + sum(context.additional.values())
        cost += context.value("size", context.user) if context.user >= 0 else 0
        cost += len(targets) if self.tax == "count" else 0
        cost += sum(context.value("size", index) for index in targets) if self.tax == "size" else 0
        return cost <= self.budget

    def explain(self, context):
        return f"it costs more than {self.budget}"

    def watches(self, context):
        return {None: None, "count": (), "size": (Stat("size", Candidate()),)}[self.tax]

    def falls_with_x(self, context):
        return True


class Toy(SpeedHints):
    name, actions, citations = "toy", ("cast",), dict.fromkeys(STEPS, "toy")

    def __init__(self, offer, doubtful):
        self.offer, self.doubtful, self.hints = offer, doubtful, self

    def derive_board(self, position, previous, changed):
        characteristics = []
        for piece in position.pieces:
            tags = {
                f"zone:{piece.zone}",
                f"controller:{piece.controller}",
                *(f"color:{c}" for c in piece.state.get("colors", "")),
            }
            values = {"size": 0, **piece.state, "controller": piece.controller}
            characteristics.append(
                Characteristics(frozenset(tags), values | {"colors": frozenset(piece.state.get("colors", ""))})
            )
        board = Board(position, characteristics)
        if self.doubtful:
            board.uncertainties = (Uncertainty("color", position.roster.mask(self.doubtful), "some unread text"),)
        return board

    def sources(self, board, player):
        return board.roster.mask(("spell",))

    def offers(self, board, source, player):
        return [self.offer] if board.roster.ids[source] == "spell" else []

    candidate_offers = offers
    tag_words, attribute_words = Game.tag_words, Game.attribute_words

    def targetable(self, context, within):
        return within & ~context.board.roster.mask(("o1",))

    def why_untargetable(self, context, index):
        return Reason("targets", "targets.shielded", "toy", "it is shielded")

    def targeting_reads_x(self, context):
        return False

    def spending_limit(self, context):
        return 5


def toy_position(offer, objects, doubtful=()):
    """Each object is its controller, size and colours. They are stored in reverse, as order must follow the ids."""
    pieces = [Piece(name, None, PLAYER, name, name) for name in "AB"] + [Piece("spell", None, "hand", "A", "A")]
    for number, (controller, size, colors) in reversed(list(enumerate(objects, 1))):
        pieces.append(Piece(f"o{number}", None, "table", controller, controller, Record(size=size, colors=colors)))
    return Position(Toy(offer, doubtful), tuple(pieces), Record(active="A", priority="A", phase="main"), 99)

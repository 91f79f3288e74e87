"""Instructions that make Ninjas without Ninja cards, or set the terms on which cards enter play."""

from typing import cast

from ....model import edits
from ....model.amounts import Amount
from ....model.bits import members
from ....model.cards import Card
from ....model.effects import Effect
from ....model.errors import NotUnderstoodError
from ....model.expressions import Expression
from ....model.filters import Filter
from ....model.position import STACK, Piece
from ....model.records import EMPTY, Record
from ..events.actions import NarutoExecution
from ..language.continuous import Permission
from ..language.faces import printed
from ..language.ninja_tokens import face_of, token_keys
from ..state.board import applications
from ..state.keys import NINJAS_DEPLOYED, TOKEN_FACE
from .flow import Instruction

NEW_NINJAS = "new Ninjas"
MOST_COINS = 100
_TERMS = {
    "deployed": "as a deployment",
    "with entrance": "if its Entrance cost is met",
    "with hand_cost": "paying its hand cost",
    "any name": "even beside one of its name",
    "no sacrifice": "without its Sacrifice",
    "injured": "injured",
    "unreduced": "which cannot be reduced",
}


class OnTerms(Instruction, frozen=True):
    """An instruction that puts cards in play or gives Damage, with some of the usual rules waived or added."""

    effect: Effect
    terms: tuple[str, ...]

    def perform(self, run: NarutoExecution) -> None:
        outer, run.terms = run.terms, (*run.terms, *self.terms)
        self.effect.perform(run)
        run.terms = outer

    def __str__(self) -> str:
        return f"({self.effect}), {', '.join(_TERMS[term] for term in self.terms)}"


class TokenFace(Expression, frozen=True):
    """What a Ninja without a Ninja card has, as the keys of its `guise`."""

    keys: Record

    def __str__(self) -> str:
        stated = {key.replace("_", " "): value for key, value in self.keys.items() if key != "has_text"}
        words = [f"{key} {' and '.join(value) if isinstance(value, tuple) else value}" for key, value in stated.items()]
        return ", ".join([*words, "given text" if "has_text" in self.keys else "no text"])


class CreateNinjaCoins(Instruction, frozen=True):
    """Make Ninja coins, for the next instruction to put in play."""

    count: Amount
    token_face: TokenFace
    model: Filter | None = None  # the Ninja that they copy

    def act(self, run: NarutoExecution) -> int:
        count, made = self.count.evaluate(run), 0
        if count > MOST_COINS:
            raise NotUnderstoodError(f"more than {MOST_COINS} Ninja coins at once")
        maker, owner = run.position.pieces[run.source], run.position.players[run.actor]
        keys = self.token_face.keys
        if self.model is not None:
            models = members(self.model.find(run) & ~0b11)
            count, keys = (count, _copied(run, models[0], keys)) if models else (0, keys)
        state = Record({TOKEN_FACE: keys.merged({"coin": True})})
        for _ in range(count):
            coin = Piece(edits.fresh_id(run.position, f"{maker.id}-coin"), maker.card, "removed", owner, owner)
            run.position = edits.place(run.position, coin, "removed", owner, state)
            made |= 1 << run.position.roster.index[coin.id]
        run.bind(NEW_NINJAS, made)
        return made

    def __str__(self) -> str:
        like = "" if self.model is None else f" like [{self.model}],"
        return f"make {self.count} Ninja coins (the {NEW_NINJAS}){like} with {self.token_face}"


class BecomeNinja(Instruction, frozen=True):
    """The resolving card becomes a Ninja. It takes from `model` whatever its token face does not say."""

    model: Filter
    token_face: TokenFace

    def act(self, run: NarutoExecution) -> int:
        models = members(self.model.find(run) & ~0b11)
        if not models or run.position.pieces[run.source].zone != STACK:
            return False
        run.change(run.source, {TOKEN_FACE: _copied(run, models[0], self.token_face.keys, models[0] != run.source)})
        return True

    def __str__(self) -> str:
        return f"this card becomes a Ninja like [{self.model}], with {self.token_face}"


def _copied(run: NarutoExecution, index: int, stated: Record, beside: bool = True) -> Record:
    """Return the token face of a copy. It could never stand `beside` its original unless it were Non-Unique."""
    model = run.position.pieces[index]
    face = face_of(model.state[TOKEN_FACE]) if TOKEN_FACE in model.state else printed(cast(Card, model.card))
    keys = EMPTY.merged(token_keys(face)).merged(stated)
    return (
        keys.merged({"characteristics": tuple(sorted({*keys.get("characteristics", ()), "non-unique"}))})
        if beside
        else keys
    )


class AsDeployment(Effect, frozen=True):
    """An instruction that puts a Ninja in play as the turn's one deployment, and so only if that is still unused."""

    effect: Effect

    def perform(self, run: NarutoExecution) -> None:
        if not run.value(NINJAS_DEPLOYED, run.actor):
            self.effect.perform(run)
            run.count_up(run.actor, NINJAS_DEPLOYED, run.done)
        elif any(applications(run, Permission, run.board.everything, waiver="turn limit")):
            raise NotUnderstoodError("an effect that counts as a deployment, while other text allows more of those")
        else:
            run.set_done(False)

    def __str__(self) -> str:
        return f"as the turn's one deployment, ({self.effect})"

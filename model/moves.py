"""A move that is not a play: keeping a hand, an attack, a block, an assignment of damage or a formation."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from msgspec import Struct

from .plays import word
from .records import EMPTY, Record, thaw


class Move(Struct, frozen=True):
    """Read it through `to_dict()`, or the attributes named after its keys. Make one with the functions below."""

    action: str
    fields: Record = EMPTY

    @property
    def attackers(self) -> Record:
        """Each attacker, and what it attacks."""
        return self._mapping("attackers")

    @property
    def blockers(self) -> Record:
        """Each blocker, and the sorted attackers that it blocks."""
        return self._mapping("blockers")

    @property
    def source(self) -> str | None:
        source: str | None = self.fields.get("source")
        return source

    @property
    def distribution(self) -> Record:
        return self._mapping("distribution")

    @property
    def teams(self) -> tuple[tuple[str, ...], ...]:
        teams: tuple[tuple[str, ...], ...] = self.fields.get("teams", ())
        return teams

    def _mapping(self, key: str) -> Record:
        mapping: Record = self.fields.get(key, EMPTY)
        return mapping

    def to_dict(self) -> dict[str, Any]:
        return {"action": self.action, **thaw(self.fields)}

    def __str__(self) -> str:
        """Return the notation that `check` and `apply` read."""
        if self.source is not None:
            shares = ", ".join(f"{word(id)}:{share}" for id, share in sorted(self.distribution.items()))
            return f"{self.action} {word(self.source)} -> [{shares}]"
        if self.teams:
            return " ".join([self.action, *map(_listed, self.teams)])
        pairs = [f"{word(id)} -> {word(other)}" for id, other in sorted(self.attackers.items())]
        pairs += [f"{word(id)} -> {_listed(others)}" for id, others in sorted(self.blockers.items())]
        return f"{self.action} {', '.join(pairs)}".rstrip()

    def __repr__(self) -> str:
        return f"<Move {self}>"


def _listed(ids: tuple[str, ...]) -> str:
    return f"[{', '.join(map(word, ids))}]"


KEEP, MULLIGAN = Move("keep"), Move("mulligan")


def attack(attackers: Mapping[str, str]) -> Move:
    return Move("attack", Record(attackers=Record(attackers)))


def block(blockers: Mapping[str, Collection[str]]) -> Move:
    return Move("block", Record(blockers=Record({id: tuple(sorted(ids)) for id, ids in blockers.items() if ids})))


def damage(source: str, distribution: Mapping[str, int]) -> Move:
    return Move("damage", Record(source=source, distribution=EMPTY.merged(distribution)))


def organize(teams: Iterable[Iterable[str]]) -> Move:
    return Move("organize", Record(teams=tuple(sorted(tuple(sorted(team)) for team in teams))))

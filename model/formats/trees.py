"""Compiled text as bytes. Reading it back builds the package's own frozen structs and plain values, and runs no code.

A tree is a list of plain values, then a list of nodes, each a class and the places of its parts. Equal parts are
stored once, so they are one object when read.
"""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from ..expressions import Expression
from ..records import Record

_CONTAINERS: dict[str, Callable[..., Any]] = {
    "tuple": lambda *parts: parts,
    "frozenset": lambda *parts: frozenset(parts),
    "dict": lambda *parts: dict(zip(parts[::2], parts[1::2], strict=True)),
    "Record": lambda *parts: Record(zip(parts[::2], parts[1::2], strict=True)),
}
_PACKAGE = Expression.__module__.partition(".")[0]
_decode = msgspec.msgpack.Decoder(tuple[list[str | int | bool | None], list[str], list[tuple[int, list[int]]]]).decode
_builders = dict(_CONTAINERS)


class BadTreeError(Exception):
    """A value that cannot be stored, or bytes that are no tree of the classes that have been imported."""


def _name(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"


def _is_stored(kind: type[Struct]) -> bool:
    return kind.__module__.startswith(f"{_PACKAGE}.") and kind.__struct_config__.frozen


def _structs(kind: type[Struct]) -> Iterator[type[Struct]]:
    for subclass in kind.__subclasses__():
        yield subclass
        yield from _structs(subclass)


def _builder(name: str) -> Callable[..., Any]:
    if name not in _builders:
        _builders.update({_name(kind): _by_position(kind) for kind in _structs(Struct) if _is_stored(kind)})
    return _builders[name]


def _by_position(kind: type[Struct]) -> Callable[..., Any]:
    fields = kind.__struct_fields__
    if len(kind.__match_args__) == len(fields):
        return kind
    return lambda *parts: kind(**dict(zip(fields, parts, strict=True)))


def dump(tree: object) -> bytes:
    atoms: dict[tuple[type, Any], int] = {}
    kinds: dict[str, int] = {}
    nodes: dict[tuple[int, tuple[int, ...]], int] = {}

    def place(value: Any) -> int:
        """Atoms are counted back from the end, since their number is not yet known."""
        kind = type(value)
        if value is None or kind in (str, int, bool):
            return ~atoms.setdefault((kind, value), len(atoms))
        if isinstance(value, Struct) and _is_stored(kind):
            name, parts = _name(kind), msgspec.structs.astuple(value)
        elif kind in (dict, Record):
            name, parts = kind.__name__, tuple(part for item in value.items() for part in item)
        elif kind in (tuple, frozenset):
            name, parts = kind.__name__, tuple(value)
        else:
            raise BadTreeError(f"a {kind.__name__} cannot be stored")
        node = kinds.setdefault(name, len(kinds)), tuple(map(place, parts))
        return nodes.setdefault(node, len(nodes))

    place((tree,))
    return msgspec.msgpack.encode(([value for _, value in reversed(atoms)], list(kinds), list(nodes)))


def load(data: bytes) -> Any:
    try:
        atoms, names, nodes = _decode(data)
        builders = [_builder(name) for name in names]
        values: list[Any] = [None] * len(nodes) + atoms
        part = values.__getitem__
        for number, (kind, parts) in enumerate(nodes):
            values[number] = builders[kind](*map(part, parts))
        return values[len(nodes) - 1][0]
    except (msgspec.DecodeError, LookupError, TypeError, ValueError) as error:
        raise BadTreeError(f"not a stored tree: {error!r}") from None

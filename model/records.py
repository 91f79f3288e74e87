"""Frozen JSON: the only kind of value that a position stores, so that saving and comparing need no special cases."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar, overload

T = TypeVar("T")
D = TypeVar("D")
_update, _delete = dict.update, dict.__delitem__  # for a record that nobody else has seen yet


class Key(str, Generic[T]):
    """A declared key of a record, whose value has the type T. At run time it is a plain string, so it costs nothing."""


class Record(dict[str, Any]):
    """An immutable, hashable mapping."""

    __slots__ = ()

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, key: Key[T], /) -> T: ...
        @overload
        def __getitem__(self, key: str, /) -> Any: ...
        def __getitem__(self, key: str, /) -> Any: ...

        @overload  # type: ignore[override]
        def get(self, key: Key[T], /) -> T | None: ...
        @overload
        def get(self, key: Key[T], default: D, /) -> T | D: ...
        @overload
        def get(self, key: str, default: Any = None, /) -> Any: ...
        def get(self, key: str, default: Any = None, /) -> Any: ...

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (dict(self),)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a Record cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def merged(self, changes: Mapping[str, Any]) -> "Record":
        """Return a changed copy. False, zero and empty values are left out, so equal states have one form."""
        after = Record(self)
        _update(after, changes)
        if not all(changes.values()):
            for key, value in changes.items():
                if not value:
                    _delete(after, key)
        return after


EMPTY = Record()


def freeze(value: Any) -> Any:
    """Turn mappings into records and lists into tuples, all the way down."""
    if isinstance(value, Mapping):
        return Record({key: freeze(item) for key, item in value.items()})
    if isinstance(value, list | tuple):
        return tuple(map(freeze, value))
    return value


def thaw(value: Any) -> Any:
    """Turn frozen JSON back into plain dicts and lists."""
    if isinstance(value, Mapping):
        return {key: thaw(value[key]) for key in sorted(value)}
    if isinstance(value, tuple):
        return list(map(thaw, value))
    return value


def words_in(value: object) -> Iterator[str]:
    """Yield every string in a frozen value, keys included. Any id that the value names is among them."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple | frozenset):
        for item in value.items() if isinstance(value, dict) else value:
            yield from words_in(item)

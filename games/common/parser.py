"""A small parser for the ambiguous, left-recursive English of cards.

A rule is a pattern and a function that builds its value:

    @grammar.rule("effect", "destroy <objects> [at random]")
    def destroy(objects): ...

A pattern has words, `<symbols>`, `[optional parts]`, `(this | that)` and `{this | that}`, which passes on the
words that matched. The function gets one argument for each symbol and `{}`, in order: None where its part was
left out. It returns None to reject the match. Earlier rules win. Results are memoised by symbol and place, and only
a few are kept for each span, so time is polynomial; a budget of steps bounds it further.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

Tokens = tuple[str, ...]
Match = tuple[int, Any]  # where it ends, and its value
Builder = TypeVar("Builder", bound=Callable[..., Any])

READINGS_PER_SPAN = 3
STEP_BUDGET = 200_000
_PATTERN_TOKEN = re.compile(r"<\w+>|\\.|[][(){}|]|[^][(){}|<\s\\]+")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


class _Symbol(NamedTuple):
    name: str
    argument: int


class _Group(NamedTuple):
    branches: tuple[tuple[Any, ...], ...]


class _Fixed(NamedTuple):
    value: str
    argument: int


class _Rule(NamedTuple):
    priority: int
    build: Callable[..., Any]
    arguments: int


class _Path(NamedTuple):
    """What is left of a rule, and where the values matched so far go."""

    rule: _Rule
    rest: tuple[Any, ...]
    filled: tuple[int, ...] = ()
    fixed: tuple[_Fixed, ...] = ()


class _Node:
    """A node of a symbol's trie of rules. Its branches are worked out when the parser first reaches it."""

    __slots__ = ("done", "pending", "symbols", "words")

    def __init__(self) -> None:
        self.pending: list[_Path] = []
        self.words: dict[str, _Node] = {}
        self.symbols: dict[str, _Node] = {}
        self.done: list[_Path] = []

    def expand(self) -> None:
        # Built aside and published at the end, so that two threads never see half of it.
        words: dict[str, _Node] = {}
        symbols: dict[str, _Node] = {}
        done, paths = [], self.pending[::-1]
        if not paths:
            return
        while paths:
            path = paths.pop()
            if not path.rest:
                done.append(path)
                continue
            first, after = path.rest[0], path._replace(rest=path.rest[1:])
            if isinstance(first, _Group):
                paths += [after._replace(rest=branch + after.rest) for branch in reversed(first.branches)]
            elif isinstance(first, _Fixed):
                paths.append(after._replace(fixed=(*after.fixed, first)))
            elif isinstance(first, _Symbol):
                filled = (*after.filled, first.argument)
                symbols.setdefault(first.name, _Node()).pending.append(after._replace(filled=filled))
            else:
                words.setdefault(first, _Node()).pending.append(after)
        self.words, self.symbols, self.done = words, symbols, done
        self.pending = []


def _compile(pattern: str) -> tuple[tuple[Any, ...], int]:
    """Return a pattern's items and how many arguments it gives. A backslash makes a bracket an ordinary word."""
    tokens = iter(_PATTERN_TOKEN.findall(pattern))
    arguments = 0

    def branches(closer: str | None) -> tuple[tuple[Any, ...], ...]:
        nonlocal arguments
        found: list[list[Any]] = [[]]
        for token in tokens:
            if token == closer:
                break
            if token == "|":
                found.append([])
            elif token in _CLOSERS:
                inner = branches(_CLOSERS[token])
                if token == "{":
                    inner = tuple((*branch, _Fixed(" ".join(branch), arguments)) for branch in inner)
                    arguments += 1
                found[-1].append(_Group((*inner, ()) if token == "[" else inner))
            elif token.startswith("<"):
                found[-1].append(_Symbol(token[1:-1], arguments))
                arguments += 1
            else:
                found[-1].append(token.removeprefix("\\"))
        return tuple(map(tuple, found))

    return (_Group(branches(None)),), arguments


class _OverBudgetError(Exception):
    pass


class Grammar:
    """Rules by symbol. Add them all before the first parse. A symbol that has no rules matches nothing."""

    def __init__(self) -> None:
        self.roots: dict[str, _Node] = {}
        self.terminals: dict[str, Callable[[str], Any]] = {}
        self._patterns: dict[str, list[tuple[int, str, Callable[..., Any]]]] = {}
        self._added = 0
        self._vocabulary: tuple[int, frozenset[str]] = (0, frozenset())

    def add(self, symbol: str, pattern: str, build: Callable[..., Any], *, fallback: bool = False) -> None:
        """Add a rule. A `fallback` rule loses to every other, whichever was added first."""
        self._added += 1
        self._patterns.setdefault(symbol, []).append((self._added + fallback * 10**6, pattern, build))
        self.roots.pop(symbol, None)

    def rule(self, symbol: str, *patterns: str, fallback: bool = False) -> Callable[[Builder], Builder]:
        def register(build: Builder) -> Builder:
            for pattern in patterns:
                self.add(symbol, pattern, build, fallback=fallback)
            return build

        return register

    def table(self, symbol: str, values: Mapping[str, Any]) -> None:
        """Add patterns that each stand for one value."""
        for pattern, value in values.items():
            self.add(symbol, pattern, lambda *_, value=value: value)

    def terminal(self, symbol: str, read: Callable[[str], Any]) -> None:
        """Let a symbol match any one token for which `read` does not return None."""
        self.terminals[symbol] = read

    def vocabulary(self) -> frozenset[str]:
        """Return every word of every pattern."""
        if self._vocabulary[0] != self._added:
            patterns = " ".join(pattern for rules in self._patterns.values() for _, pattern, _ in rules)
            found = (token for token in _PATTERN_TOKEN.findall(patterns) if token[0] not in "<[](){}|")
            self._vocabulary = self._added, frozenset(token.removeprefix("\\") for token in found)
        return self._vocabulary[1]

    def root(self, symbol: str) -> _Node:
        node = _Node()
        for priority, pattern, build in self._patterns.get(symbol, ()):
            items, arguments = _compile(pattern)
            node.pending.append(_Path(_Rule(priority, build, arguments), items))
        self.roots[symbol] = node
        return node

    def parse(self, symbol: str, tokens: Sequence[str]) -> Any:
        """Return the best reading of all the tokens as a symbol, or None."""
        return next(Parse(self, tokens).readings(symbol), None)


class Parse:
    """The readings of one run of tokens. Ask it several questions to share the work."""

    def __init__(self, grammar: Grammar, tokens: Sequence[str]) -> None:
        self._grammar = grammar
        self._tokens = (*tokens, "")
        self._memo: dict[tuple[str, int], list[Match]] = {}
        self._steps = STEP_BUDGET

    def readings(self, symbol: str, start: int = 0, end: int | None = None) -> Iterator[Any]:
        """Yield the readings of exactly this span (default: to the end), best first."""
        end = len(self._tokens) - 1 if end is None else end
        return (value for reached, value in self.matches(symbol, start) if reached == end)

    def matches(self, symbol: str, start: int) -> list[Match]:
        """Return every match that begins here. Text too tangled to parse has none."""
        try:
            return self._match(symbol, start)
        except (_OverBudgetError, RecursionError):
            self._memo.clear()
            self._steps = 0
            return []

    def _match(self, symbol: str, start: int) -> list[Match]:
        found = self._memo.get((symbol, start))
        if found is not None:
            return found
        found = self._memo[symbol, start] = []
        grammar = self._grammar
        read = grammar.terminals.get(symbol)
        if read is not None and self._tokens[start] and (value := read(self._tokens[start])) is not None:
            found.append((start + 1, value))
        root = grammar.roots.get(symbol) or grammar.root(symbol)
        ends: list[tuple[int, _Path, tuple[Any, ...]]] = []
        self._walk(root, start, (), ends, symbol)
        if ends:
            self._keep(ends, found)
        # A rule that begins with its own symbol grows each match, those it makes included.
        grown = root.symbols.get(symbol)
        if grown is not None:
            for end, value in found:
                ends = []
                self._walk(grown, end, (value,), ends, None)
                self._keep(ends, found)
        return found

    def _walk(self, node: _Node, at: int, values: tuple[Any, ...], ends: list[Any], skip: str | None) -> None:
        self._steps -= 1
        if self._steps < 0:
            raise _OverBudgetError
        if node.pending:
            node.expand()
        for path in node.done:
            ends.append((at, path, values))
        following = node.words.get(self._tokens[at])
        if following is not None:
            self._walk(following, at + 1, values, ends, None)
        for symbol, following in node.symbols.items():
            if symbol != skip:
                for end, value in self._match(symbol, at):
                    self._walk(following, end, (*values, value), ends, None)

    def _keep(self, ends: list[tuple[int, _Path, tuple[Any, ...]]], found: list[Match]) -> None:
        ends.sort(key=lambda end: end[1].rule.priority)
        for end, path, values in ends:
            rivals = [value for reached, value in found if reached == end]
            if len(rivals) >= READINGS_PER_SPAN:
                continue
            arguments: list[Any] = [None] * path.rule.arguments
            for argument, value in zip(path.filled, values, strict=True):
                arguments[argument] = value
            for fixed in path.fixed:
                arguments[fixed.argument] = fixed.value
            value = path.rule.build(*arguments)
            if value is not None and value not in rivals:
                found.append((end, value))


class Trace(Parse):
    """A parse that records which words could have come at each place that it reached."""

    def __init__(self, grammar: Grammar, tokens: Sequence[str]) -> None:
        super().__init__(grammar, tokens)
        self._visited: dict[int, set[_Node]] = {0: set()}

    @property
    def furthest(self) -> int:
        return max(self._visited)

    def expects(self, word: str, at: int) -> bool:
        return any(word in node.words for node in self._visited.get(at, ()))

    def _walk(self, node: _Node, at: int, values: tuple[Any, ...], ends: list[Any], skip: str | None) -> None:
        self._visited.setdefault(at, set()).add(node)
        super()._walk(node, at, values, ends, skip)

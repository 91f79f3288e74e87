"""YAML as plain data: no tags that build objects, no repeated keys, no alias bombs."""

import re
from itertools import pairwise
from typing import Any

import yaml

from ....model.errors import InputError
from . import limits
from .rows import TEXT_KEYS, MaybeCut, plain_key

_TAG = "tag:yaml.org,2002:"
_PLAIN_TAGS = {None, "!", *(_TAG + name for name in ("str", "int", "float", "bool", "null", "map", "seq"))}
_NEEDS_QUOTES = re.compile(r": +(?:[{*\[].*|[^\"'{\[].*: .*)$")


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.tag != _TAG + "merge":
                if key.value in seen:
                    raise _fault(f"the key {key.value!r} is repeated", key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        super().flatten_mapping(node)
        # A merged key may be overridden, and must not then look repeated when this node is built or merged again.
        pairs = {key.value if isinstance(key, yaml.ScalarNode) else key: (key, value) for key, value in node.value}
        node.value = list(pairs.values())

    def construct_number(self, node: yaml.ScalarNode) -> int | str:
        """Read 010 as ten and 1:30 as text, where YAML 1.1 would see octal and base 60."""
        return int(node.value) if re.fullmatch(rf"[-+]?[0-9]{{1,{limits.DIGITS}}}", node.value) else str(node.value)


_Loader.add_constructor(_TAG + "int", _Loader.construct_number)
_Loader.add_constructor(_TAG + "timestamp", _Loader.construct_yaml_str)
_Loader.add_constructor(_TAG + "value", _Loader.construct_yaml_str)


class _CardLoader(_Loader):
    """Reads cards, where No is a name, 1.10 is a collector number, and a comma is more often part of a sentence."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        if not node.flow_style:
            return super().construct_mapping(node, deep)
        node.value = _rejoined(node.value, self.text)
        mapping = super().construct_mapping(node, deep)
        for (key, value), (following, _) in pairwise(node.value):
            is_text = plain_key(key.value) in TEXT_KEYS and _is_unquoted(value)
            if is_text and not re.fullmatch("[a-z][a-z_0-9]*", str(following.value)):
                mapping[key.value] = MaybeCut(value.value)
        return mapping

    def construct_flag(self, node: yaml.ScalarNode) -> bool | str:
        return {"true": True, "false": False}.get(node.value, str(node.value))


_CardLoader.add_constructor(_TAG + "bool", _CardLoader.construct_flag)
_CardLoader.add_constructor(_TAG + "float", _CardLoader.construct_yaml_str)

_Pair = tuple[yaml.Node, yaml.Node]


def _is_unquoted(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value != ""


def _rejoined(pairs: list[_Pair], text: str) -> list[_Pair]:
    """Undo what braces do to `{text: Flying, haste}`, where the words after a comma become a key with no colon."""
    joined: list[_Pair] = []
    for key, value in pairs:
        # An empty value ends where the next thing starts. A colon would lie between it and its key.
        is_empty = value.tag == _TAG + "null" and value.value == ""
        if not (joined and is_empty and ":" not in text[key.end_mark.index : value.end_mark.index]):
            joined.append((key, value))
        elif _is_unquoted(key) and _is_unquoted(before := joined[-1][1]):
            joined[-1] = joined[-1][0], yaml.ScalarNode(_TAG + "str", f"{before.value}, {key.value}")
        else:
            raise _fault("some text has no key; put quotes around all of a text that holds a comma", key.start_mark)
    return joined


def parse_yaml(text: str, origin: str, of_cards: bool = False) -> Any:
    try:
        _check_size(text)
        return yaml.load(text, _CardLoader if of_cards else _Loader)
    except yaml.MarkedYAMLError as error:
        raise InputError(_explain(error, text, origin)) from None
    except yaml.reader.ReaderError as error:
        line = text.encode(errors="replace").count(b"\n", 0, error.position) + 1
        raise InputError(f"{origin}, line {line}: {error.reason}") from None
    except (ValueError, KeyError) as error:
        raise InputError(f"{origin}: a value cannot be read ({error})") from None


def _fault(problem: str, mark: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


def _explain(error: yaml.MarkedYAMLError, text: str, origin: str) -> str:
    index = error.problem_mark.line if error.problem_mark else 0
    message = f"{origin}, line {index + 1}: {error.problem}"
    if error.context and error.context_mark and error.context_mark.line != index:
        message += f" ({error.context} that starts on line {error.context_mark.line + 1})"
    line = "".join(text.split("\n")[index : index + 1])[:500]
    if line.startswith("\t"):
        return message + "; indent with spaces, not tabs"
    if line.startswith("```"):
        return message + "; delete the ``` lines"
    if "\xa0" in text:
        return message + "; the file holds non-breaking spaces, which YAML does not take for spaces"
    if type(error) is not yaml.MarkedYAMLError and _NEEDS_QUOTES.search(line):
        return message + "; put quotes around text that starts with {, [ or *, or holds a colon"
    return message


def _check_size(text: str) -> None:
    """Measure the document as it would be with every alias written out, before anything is built."""
    values = aliases = 0
    sizes: dict[str | None, tuple[int, int]] = {}
    opened: list[tuple[str | None, int]] = []
    deepest = [0]
    for event in yaml.parse(text, _Loader):
        height = 0
        if (tag := getattr(event, "tag", None)) not in _PLAIN_TAGS:
            raise _fault(f"the tag {tag!r} is not allowed", event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in sizes:
                raise _fault(f"*{event.anchor} refers to nothing complete above it", event.start_mark)
            size, height = sizes[event.anchor]
            values += size
            aliases += 1
        elif isinstance(event, yaml.ScalarEvent):
            values += 1
            sizes[event.anchor] = 1, 0
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            deepest.append(0)
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            height = deepest.pop() + 1
            sizes[anchor] = values - before, height
        deepest[-1] = max(deepest[-1], height)
        if len(opened) + height > limits.NESTING:
            raise _fault(f"nested deeper than the limit of {limits.NESTING} levels", event.start_mark)
        if aliases > limits.YAML_ALIASES:
            raise _fault(f"more than the limit of {limits.YAML_ALIASES:,} aliases", event.start_mark)
        if values > limits.YAML_VALUES:
            raise _fault(f"more than the limit of {limits.YAML_VALUES:,} values, counting aliases", event.start_mark)

"""YAML as plain data: no tags that build objects, no repeated keys, no alias bombs."""

import re
from typing import Any

import yaml

from ....model.errors import InputError
from . import limits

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
        return int(node.value) if re.fullmatch(r"[-+]?[0-9]{1,100}", node.value) else str(node.value)


_Loader.add_constructor(_TAG + "int", _Loader.construct_number)
_Loader.add_constructor(_TAG + "timestamp", _Loader.construct_yaml_str)
_Loader.add_constructor(_TAG + "value", _Loader.construct_yaml_str)


def parse_yaml(text: str, origin: str) -> Any:
    try:
        _check_size(text)
        return yaml.load(text, _Loader)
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

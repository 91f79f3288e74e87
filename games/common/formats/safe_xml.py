"""XML without entities, read one element at a time."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from . import limits
from .source import Source


def root_tag(source: Source) -> str:
    """Return the name of an XML file's outermost element in lower case, or "" if the file is not XML."""
    tags = re.finditer(r"<!--.*?(?:-->|\Z)|<([A-Za-z_][\w.-]*)", source.head, re.DOTALL)
    return next((tag[1].lower() for tag in tags if tag[1]), "") if source.head.startswith("<") else ""


def elements(source: Source, *tags: str, most: int = limits.WHOLE_BYTES) -> Iterator[Element]:
    """Yield the elements with certain lower-case names. Each is emptied once the next is asked for."""
    text = source.text(most)
    start = len(text) - len(text.lstrip())
    depth = 0
    try:
        for event, element in ElementTree.iterparse(io.StringIO(text[start:]), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > limits.NESTING:
                raise source.error(f"nested deeper than the limit of {limits.NESTING} levels")
            element.tag = element.tag.rpartition("}")[2].lower()
            if event == "end" and element.tag in tags:
                yield element
                element.clear()
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, start)
        cause = str(error).partition(": line")[0]
        hint = "; write & as &amp; and < as &lt;" if "invalid token" in cause else ""
        raise source.error(f"broken XML: {cause}{hint}", f"line {line}") from None
    except DefusedXmlException:
        raise source.error("XML entities are not allowed") from None

"""What a program can use of the package: names, parameters, members, commands, flags and protocol keys.

`python -m tests.surface > tests/stored/surface-VERSION.txt` records a release.
"""

import importlib
import inspect

import msgspec
import typer

from legalplay.cli import app
from legalplay.serving.session import OPERATIONS

PUBLIC_MODULES = ("legalplay", "legalplay.agents", "legalplay.audit", "legalplay.edges", "legalplay.testing")


def parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"{name} takes {parameter.name} at {place}"
        yield f"{name} takes {parameter.name}"
        if parameter.default is not parameter.empty:
            yield f"{name} may omit {parameter.name}"


def members(name, value):
    yield name
    if inspect.isfunction(value):
        yield from parameters(name, value)
    elif inspect.isclass(value):
        for member in dir(value):
            if not member.startswith("_") and not any(hasattr(base, member) for base in (tuple, Exception)):
                yield from members(f"{name}.{member}", getattr(value, member))


def flags(name, command):
    yield name
    yield from (f"{name} {flag}" for each in command.params for flag in each.opts if flag.startswith("-"))
    for word, inner in getattr(command, "commands", {}).items():
        yield from flags(f"{name} {word}", inner)


def surface():
    found = set(flags("$ legalplay", typer.main.get_command(app)))
    for module in map(importlib.import_module, PUBLIC_MODULES):
        for name in module.__all__:
            found.update(members(f"{module.__name__}.{name}", getattr(module, name)))
    for name, operation in OPERATIONS.items():
        for side in ("request", "result"):
            fields = msgspec.inspect.type_info(getattr(operation, side)).fields
            found.update(f"serve {name} {side} {field.encode_name}" for field in fields)
    return found


if __name__ == "__main__":
    print("\n".join(sorted(surface())))

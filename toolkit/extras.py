"""Import a library that only an optional extra installs."""

import importlib
from typing import Any

from .model.errors import LegalplayError


class MissingExtraError(LegalplayError, ImportError):
    """A feature was used whose extra is not installed."""


def require(module: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        command = f'pip install "legalplay[{extra}]"'
        raise MissingExtraError(f"this needs {module} ({error}); run: {command}") from None

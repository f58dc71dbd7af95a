"""Interprets English noun compounds."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from nounsense.errors import ArtifactError, InputError, NounsenseError, UnavailableError

if TYPE_CHECKING:
    from nounsense.client import Client
    from nounsense.interpreter.interpreter import Interpreter
    from nounsense.settings import Settings

__version__ = "0.2.0"
__all__ = [
    "ArtifactError",
    "Client",
    "InputError",
    "Interpreter",
    "NounsenseError",
    "Settings",
    "UnavailableError",
]

# ONNX Runtime sends usage reports to its maker unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

_ON_DEMAND = {"Client": "client", "Interpreter": "interpreter.interpreter", "Settings": "settings"}


def __getattr__(name: str) -> Any:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_ON_DEMAND[name]}"), name)

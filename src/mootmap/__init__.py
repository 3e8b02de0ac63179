"""Turns comment threads into argument summary graphs."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from mootmap.app.api import *  # noqa: F403
else:
    # Loaded on first use, so that a child process imports only what it runs.
    def __getattr__(name: str) -> object:
        is_probe = name.startswith("_") and name != "__all__"
        if is_probe or name in ("app", "core", "resources", "training"):
            raise AttributeError(name)
        return getattr(import_module("mootmap.app.api"), name)

    def __dir__() -> list[str]:
        return __getattr__("__all__")

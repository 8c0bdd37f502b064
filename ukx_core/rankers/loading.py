"""Find the rankers in a file or in an installed package."""

import hashlib
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from ukx_core.errors import PluginError
from ukx_core.rankers.interface import Ranker


def run_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise PluginError("there is no such file")
    name = f"ukx_plugin_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)  # Dataclasses look their module up.
    module.__file__ = str(path)
    # Compiled here, because Python's bytecode cache can miss an edit made within a second.
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def rankers_in(found: Any) -> list[Any]:
    """Return the `Ranker` classes that a module or its package defines, or else `found` itself."""
    if not isinstance(found, ModuleType):
        return [found]
    classes = [
        each
        for each in dict.fromkeys(v for v in vars(found).values() if isinstance(v, type))
        if issubclass(each, Ranker) and f"{each.__module__}.".startswith(f"{found.__name__}.")
    ]
    # One without a name is a slip, unless it is the base of another.
    return [each for each in classes if hasattr(each, "name") or not each.__subclasses__()]

"""Where ukx finds its own files and keeps the user's."""

import base64
import os
import re
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
# A wheel carries app.py, pages/ and assets/ inside the package; a clone has them beside it.
SITE = PACKAGE / "_site" if (PACKAGE / "_site").is_dir() else PACKAGE.parent
ASSETS = SITE / "assets"


def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def script_module(name: str) -> str:
    """Return an ES module with the modules that it imports inside it, since it has no address."""

    def inlined(found: re.Match[str]) -> str:
        return f'from "{inline_module(str(Path(name).parent / found[1]))}"'

    return re.sub(r'from "(\.\.?/[^"]+)"', inlined, asset(name))


def inline_module(name: str) -> str:
    """Return an address that holds a whole ES module."""
    return f"data:text/javascript;base64,{base64.b64encode(script_module(name).encode()).decode()}"


def cache_dir() -> Path:
    """Return the cache's folder, which holds only what can be computed or downloaded again."""
    import platformdirs  # benchmarks/gpu_check.py runs without it.

    return Path(os.environ.get("UKX_CACHE_DIR") or platformdirs.user_cache_dir("ukx"))


def runs_dir() -> Path:
    import platformdirs

    return Path(os.environ.get("UKX_RUNS_DIR") or platformdirs.user_data_path("ukx") / "runs")

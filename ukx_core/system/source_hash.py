"""Tell when ukx's own rules have changed, so that no cached tag or saved run outlives them."""

import hashlib
from functools import cache

from ukx_core.system.paths import PACKAGE


@cache
def source_hash(*places: str) -> str:
    """Hash the Python code in these files or folders of `ukx_core`, such as "text"."""
    files = []
    for path in map(PACKAGE.joinpath, places):
        files += sorted(path.rglob("*.py")) if path.is_dir() else [path]
    return digest(b"".join(file.read_bytes() for file in files))


def digest(content: bytes) -> str:
    """Return a short hash, which is the same whichever line endings Git has checked out."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:10]

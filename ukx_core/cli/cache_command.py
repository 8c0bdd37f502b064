"""Show what ukx has stored, or clear its cache."""

import argparse
import shutil
from pathlib import Path

from ukx_core.errors import InputError
from ukx_core.files.table import Table
from ukx_core.system import cache
from ukx_core.system.paths import cache_dir, runs_dir


def run(options: argparse.Namespace) -> int:
    downloads = {"tagger": cache_dir() / "models", "datasets": cache_dir() / "datasets"}
    if options.action == "clear":
        try:
            cache.clear()
            for folder in filter(Path.is_dir, downloads.values() if options.all else ()):
                shutil.rmtree(folder)
        except OSError as error:
            raise InputError(f"{error.filename} cannot be removed: {error.strerror}.") from error
    stores = {
        f"model output (limit {cache.limit_bytes() / 2**20:,.0f} MB)": cache.database_path(),
        **downloads,
        "saved runs (never cleared)": runs_dir(),
    }
    rows = [(name, _megabytes(path), str(path)) for name, path in stores.items()]
    print(Table(("what", "MB", "where"), rows).plain())
    return 0


def _megabytes(path: Path) -> float:
    files = path.rglob("*") if path.is_dir() else path.parent.glob(f"{path.name}*")
    return sum(file.stat().st_size for file in files if file.is_file()) / 2**20

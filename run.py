"""Set ukx up in .venv, then open the app or run the tests. It needs nothing but Python.

python run.py           open the app; its flags, such as --port 8600, may follow
python run.py test      lint, check types and run the tests; further arguments go to pytest
python run.py ...       any other ukx command, such as: python run.py extract paper.txt
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
_OWN_FLAGS = ("-h", "--help", "--version")


def call(program: str, *arguments: str, cwd: Path | None = ROOT) -> None:
    status = subprocess.call([str(PROGRAMS / program), *arguments], cwd=cwd)
    if status:
        sys.exit(status)


def install(target: str) -> None:
    """Once, and again whenever the requirements change."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(wanted + target.encode()).hexdigest()[:16]}"
    if not stamp.exists():
        print("Installing into .venv. The first time takes a few minutes.", file=sys.stderr)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        call("python", "-m", "pip", "install", "-q", "-r", "requirements.txt", "-e", target)
        stamp.touch()


def test(arguments: list[str]) -> None:
    install(".[dev]")
    if not (os.environ.get("UKX_CHROMIUM") or shutil.which("chromium")):
        call("playwright", "install", "chromium")
    call("ruff", "check", ".")
    call("ruff", "format", "--check", ".")
    call("mypy")
    call("lint-imports")
    call("pytest", *arguments)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("ukx needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        test(arguments[1:])
    else:
        install(".")
        has_command = arguments and (arguments[0][:1] != "-" or arguments[0] in _OWN_FLAGS)
        call("ukx", *(arguments if has_command else ["app", *arguments]), cwd=None)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)

"""Set ukx up in .venv, then open the app or run the tests. It needs nothing but Python.

python run.py               open the app; its flags, such as --port 8600, may follow
python run.py test          lint, check types and run the tests; further arguments go to pytest
python run.py test --quick  run only the tests that need no browser and no transformer
python run.py ...           any other ukx command, such as: python run.py extract paper.txt
"""

from __future__ import annotations  # An old Python must get as far as the message about itself.

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
_OWN_PACKAGES = re.compile(r"^\S*\.(index-url|extra-index-url|find-links|no-index)=", re.MULTILINE)
_OWN_FLAGS = ("-h", "--help", "--version")
# A file's tests stay together, so that a server of its own is started once.
_SIDE_BY_SIDE = ["--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"]


def call(program: str, *arguments: str, cwd: Path | None = ROOT) -> None:
    status = subprocess.call([str(PROGRAMS / program), *arguments], cwd=cwd)
    if status:
        sys.exit(status)


def output_of(*command: str) -> str:
    """Return what a program prints, or nothing if it is missing or fails."""
    try:
        return subprocess.run(
            command, capture_output=True, text=True, timeout=60, check=True
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return ""


def torch_build(system: str, cards: str, pip_settings: str) -> str:
    """Name PyTorch's build for this machine, or return "" to take the one that pip finds.

    `cards` has a line with the driver's version and the compute capability of each NVIDIA card.
    """
    if system.startswith("macosx") or _OWN_PACKAGES.search(pip_settings):
        return ""
    found = re.findall(r"(\d+)[\d.]*, (\d+\.\d)", cards)
    if not found:
        return "" if system.startswith("win") else "cpu"
    # CUDA 13 needs a newer driver, and has dropped the cards before Turing.
    if any(int(driver) < 580 or float(capability) < 7.5 for driver, capability in found):
        return "cu126"
    return "cu130" if system.startswith("win") else ""


def install_torch() -> None:
    """By itself pip takes gigabytes of CUDA libraries on Linux, and none on Windows."""
    pip = (str(PROGRAMS / "python"), "-m", "pip")
    cards = output_of(
        "nvidia-smi", "--query-gpu=driver_version,compute_cap", "--format=csv,noheader"
    )
    if build := torch_build(sysconfig.get_platform(), cards, output_of(*pip, "config", "list")):
        lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
        pinned = next(line for line in lines if line.startswith("torch=="))
        index = f"https://download.pytorch.org/whl/{build}"
        if subprocess.call([*pip, "install", "-q", "--no-deps", "--index-url", index, pinned]):
            print(f"PyTorch's {build} build could not be had, so pip chooses one.", file=sys.stderr)


def install(target: str) -> None:
    """Once, and again whenever the requirements change."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    python = f"python{sys.version_info[0]}.{sys.version_info[1]}"
    digest = hashlib.sha256(wanted + target.encode()).hexdigest()[:16]
    stamp = ENVIRONMENT / f"installed-{python}-{digest}"
    if not stamp.exists():
        print("Installing into .venv. The first time takes a few minutes.", file=sys.stderr)
        settings = ENVIRONMENT / "pyvenv.cfg"
        is_others = settings.is_file() and f"= {python[6:]}." not in settings.read_text("utf-8")
        venv.create(ENVIRONMENT, clear=is_others, with_pip=True, symlinks=os.name != "nt")
        install_torch()
        call("python", "-m", "pip", "install", "-q", "-r", "requirements.txt", "-e", target)
        stamp.touch()


def unsupported(version: tuple[int, ...], system: str) -> str:
    """Why the pinned packages cannot be installed. `system` is as `sysconfig.get_platform` says."""
    if not (3, 11) <= version <= (3, 14):
        return f"ukx needs Python 3.11 to 3.14, and this is {version[0]}.{version[1]}."
    if system == "win-arm64" or (system.startswith("macosx") and platform.machine() == "x86_64"):
        return "The packages that ukx needs have no builds for Intel Macs or Windows on ARM."
    if system.startswith("macosx") and int(platform.mac_ver()[0].split(".")[0] or 14) < 14:
        return f"The PyTorch that ukx uses needs macOS 14, and this is {platform.mac_ver()[0]}."
    return ""


def check_javascript() -> None:
    if not (npm := shutil.which("npm")):
        print("The JavaScript is not checked, because Node.js is missing.", file=sys.stderr)
        return
    for arguments in (["install", "--no-package-lock", "--no-audit", "--no-fund"], ["test"]):
        if status := subprocess.call([npm, *arguments], cwd=ROOT):
            sys.exit(status)


def test(arguments: list[str]) -> None:
    install(".[dev]")
    if "--quick" in arguments:
        call("pytest", "--numprocesses=2", "--dist=worksteal", "-q", "-rfE", *arguments)
        return
    browsers = map(shutil.which, ("chromium-headless-shell", "chromium"))
    if not (os.environ.get("UKX_CHROMIUM") or any(browsers)):
        call("playwright", "install", "chromium")
    call("ruff", "check", ".")
    call("ruff", "format", "--check", ".")
    call("mypy")
    call("lint-imports")
    check_javascript()
    call("pytest", *(arguments or _SIDE_BY_SIDE))


def main(arguments: list[str]) -> None:
    if reason := unsupported(sys.version_info[:2], sysconfig.get_platform()):
        sys.exit(f"{reason} See docs/usage.md.")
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

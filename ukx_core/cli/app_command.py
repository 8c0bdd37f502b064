"""Open the workbench in a browser."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from ukx_core.errors import InputError, ParameterError
from ukx_core.system.paths import SITE

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def run(options: argparse.Namespace) -> int:
    variables = {"UKX_MODEL": options.model, "UKX_SENTENCE_MODEL": options.model}
    os.environ.update({n: v for n, v in (variables | {"UKX_DEVICE": options.device}).items() if v})
    for file in options.plugin:
        if not Path(file).is_file():
            raise InputError(f"The plug-in {file} cannot be loaded: there is no such file.")
    files = [os.environ.get("UKX_PLUGINS", ""), *(str(Path(f).resolve()) for f in options.plugin)]
    os.environ["UKX_PLUGINS"] = os.pathsep.join(filter(None, files))
    # Streamlit finds the theme and the other options in .streamlit/ beside app.py.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(SITE / "app.py")]
    command += ["--server.address", options.host]
    if options.host in _LOOPBACK and not os.environ.get("UKX_SHARED"):
        # A proxy or a hostile page that reaches loopback under another name gets no session.
        command += [part for host in _LOOPBACK for part in ("--server.allowedHosts", host)]
    if options.port:
        if options.port > 65535:
            raise ParameterError(f"The port must be from 1 to 65535, not {options.port}.")
        command += ["--server.port", str(options.port)]
    if os.name == "posix":
        os.execv(sys.executable, command)  # In place of this process, so that signals reach it.
    return subprocess.call(command)

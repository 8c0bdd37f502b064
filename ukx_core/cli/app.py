"""Open the workbench in a browser."""

import argparse
import os
import subprocess
import sys

from ukx_core.cli import options as shared
from ukx_core.errors import ParameterError
from ukx_core.paths import SITE


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=shared.positive, help="default: the first free from 8501")
    parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
    shared.add_model_flags(parser)


def run(options: argparse.Namespace) -> int:
    for variable, value in (("UKX_MODEL", options.model), ("UKX_DEVICE", options.device)):
        if value:
            os.environ[variable] = value
    # Streamlit finds the theme and the other options in .streamlit/ beside app.py.
    command = [sys.executable, "-P", "-m", "ukx_core.ui.server", "run", str(SITE / "app.py")]
    command += ["--server.address", options.host]
    if options.port:
        if options.port > 65535:
            raise ParameterError(f"The port must be from 1 to 65535, not {options.port}.")
        command += ["--server.port", str(options.port)]
    if os.name == "posix":
        os.execv(sys.executable, command)  # In place of this process, so that signals reach it.
    return subprocess.call(command)

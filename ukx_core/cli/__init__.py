"""The `ukx` command. Its flags are public; these modules are not."""

import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from ukx_core.cli.flags import build_parser, column_flag
from ukx_core.errors import UkxError
from ukx_core.files.read_options import ColumnQuestion
from ukx_core.system import downloads, garbage


def main(arguments: Sequence[str] | None = None) -> int:
    options = build_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Imports make millions of objects that stay, and the collector would go over them many times.
    gc.set_threshold(garbage.RARELY)
    try:
        command = importlib.import_module(f"ukx_core.cli.{options.command}_command")
        status = int(command.run(options))
        sys.stdout.flush()
        return status
    except ColumnQuestion as question:
        others = ", or --header-row" if question.table.header_row else ""
        others += ", or --sheet" if len(question.table.sheets) > 1 else ""
        print(f"ukx: {question} Choose with {column_flag(question.role)}{others}.", file=sys.stderr)
        return 2
    except UkxError as error:
        print(f"ukx: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        if downloads.is_under_way():  # Python would wait for the libraries' own threads.
            os._exit(130)
        return 130
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        # Python would complain again while exiting.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:  # The reader has left, as `head` does.
            return 141
        print(f"ukx: The output cannot be written: {error.strerror}.", file=sys.stderr)
        return 2

"""Write a dataset's ids and texts, for another tool to read."""

import argparse
import json
from pathlib import Path
from typing import Any

from ukx_core.cli import options as shared
from ukx_core.files.output import open_output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="NAME_OR_PATH", help="as for ukx evaluate")
    parser.add_argument("--split", help="test (default) or dev")
    parser.add_argument("--limit", type=shared.positive, metavar="N", help="the first N documents")
    parser.add_argument("--gold", action="store_true", help="add the labels")
    parser.add_argument("--output", type=Path, metavar="FILE", help="JSON Lines; default: print")
    shared.add_file_flags(parser)


def run(options: argparse.Namespace) -> int:
    from ukx_core.evaluation import datasets

    shared.check_output([options.data], options.output)
    reading = shared.read_options(options, datasets.LABELLED)
    with shared.progress_bars():
        dataset = datasets.load(options.data, options.split, reading).first(options.limit)
    shared.introduce(dataset)
    lines = []
    for record in dataset.records:
        line: dict[str, Any] = {"id": record.id, "text": record.text}
        if options.gold:
            line["keyphrases"] = [own if len(own) > 1 else own[0] for own in record.gold or ()]
            line |= {"stemmed": True} if record.stemmed else {}
        if record.problem:
            shared.say(f"{record.id}: {record.problem}")
        lines.append(json.dumps(line) + "\n")
    with open_output(options.output, "export") as output:
        output.finish("".join(lines))
    return 0

"""Write a dataset's ids and texts, for another tool to read."""

import argparse
import json
from pathlib import Path
from typing import Any

from ukx_core.cli import options as shared
from ukx_core.files.labels import json_labels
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
    for document in dataset.documents:
        line: dict[str, Any] = {"id": document.id, "text": document.text}
        if options.gold:
            line["keyphrases"] = json_labels(document.gold)
            line |= {"stemmed": True} if document.stemmed else {}
        if document.error:
            shared.say(f"{document.id}: {document.error}")
        lines.append(json.dumps(line) + "\n")
    with open_output(options.output, "export") as output:
        output.finish("".join(lines))
    return 0

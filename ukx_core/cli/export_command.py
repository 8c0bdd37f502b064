"""Write a dataset's ids and texts, for another tool to read."""

import argparse
import json
from typing import Any

from ukx_core.cli.console import introduce, progress_bars, say
from ukx_core.cli.flags import check_output, read_options
from ukx_core.evaluation import datasets
from ukx_core.files.output import open_output
from ukx_core.text.labels import json_labels


def run(options: argparse.Namespace) -> int:
    check_output([options.data], options.output)
    reading = read_options(options, datasets.LABELLED)
    with progress_bars():
        dataset = datasets.load(options.data, options.split, reading).first(options.limit)
    introduce(dataset)
    lines = []
    for document in dataset.documents:
        line: dict[str, Any] = {"id": document.id, "text": document.text}
        if options.gold:
            line["keyphrases"] = json_labels(document.gold)
            line |= {"stemmed": True} if document.stemmed else {}
        if document.error:
            say(f"{document.id}: {document.error}")
        lines.append(json.dumps(line) + "\n")
    with open_output(options.output, "export") as output:
        output.finish("".join(lines))
    return 0

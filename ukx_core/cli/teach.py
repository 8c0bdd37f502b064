"""Fit fusion's weights to labelled documents, and save them as a profile."""

import argparse
from pathlib import Path

from ukx_core.cli import options as shared


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data", metavar="LABELLED", help="a labelled file or folder, or a dataset's name"
    )
    parser.add_argument("--output", type=Path, metavar="FILE", required=True, help="the profile")
    parser.add_argument("--split", help="of a dataset: test (default) or dev")
    parser.add_argument("--limit", type=shared.positive, metavar="N", help="the first N documents")
    shared.add_language_flag(parser)
    shared.add_model_flags(parser)
    shared.add_file_flags(parser)


def run(options: argparse.Namespace) -> int:
    from ukx_core.corpus.local import Corpus
    from ukx_core.evaluation import datasets
    from ukx_core.teaching.learn import learn, lessons_in

    shared.check_output([options.data], options.output)
    reading = shared.read_options(options, datasets.LABELLED)
    with shared.progress_bars():
        documents = datasets.marked(options.data, options.split, reading)[: options.limit]
        shared.say_how_read(documents)
        profile = learn(
            lessons_in(Corpus(documents, shared.models_from(options)), options.language)
        )
    profile.save(options.output)
    print(profile.summary)
    return 0

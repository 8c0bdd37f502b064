"""Fit fusion's weights to labelled documents, and save them as a profile."""

import argparse

from ukx_core.cli.console import progress_bars, say_how_read
from ukx_core.cli.engine_setup import models_from
from ukx_core.cli.flags import check_output, read_options
from ukx_core.corpus.local import Corpus
from ukx_core.evaluation import datasets
from ukx_core.teaching.learn import learn, lessons_in


def run(options: argparse.Namespace) -> int:
    check_output([options.data], options.output)
    reading = read_options(options, datasets.LABELLED)
    with progress_bars():
        documents = datasets.marked(options.data, options.split, reading)[: options.limit]
        say_how_read(documents)
        profile = learn(lessons_in(Corpus(documents, models_from(options)), options.language))
    profile.save(options.output)
    print(profile.summary)
    return 0

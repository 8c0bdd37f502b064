"""Rebuild a paper's tables and figures in a folder."""

import argparse
import tempfile

from ukx_core.cli.console import progress_bars, say
from ukx_core.cli.engine_setup import corpus_maker, models_from
from ukx_core.reproduction.papers import PAPERS
from ukx_core.reproduction.plan import ReproductionPlan
from ukx_core.reproduction.rebuild import REPORT, reproduce
from ukx_core.system.safe_writing import errors_named, write_file


def run(options: argparse.Namespace) -> int:
    plan = ReproductionPlan(
        PAPERS[options.paper], models_from(options), options.limit, options.slow
    )
    # A folder that cannot be written should not show only after hours.
    with errors_named(options.output):
        options.output.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=options.output).close()
    for sentence in plan.describe():
        say(sentence)
    if plan.omitted_baselines:
        say("--slow runs them too.")
    with progress_bars(), corpus_maker(options) as maker:
        reproduction = reproduce(plan, maker, say)
    for name, content in reproduction.files():
        write_file(options.output / name, content)
    for omission in reproduction.omissions:
        say(f"ukx: {omission}")
    print(options.output / REPORT)
    return 1 if reproduction.omissions else 0

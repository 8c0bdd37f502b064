"""Turn flags into the plug-ins, parameters, models and workers of a ranking."""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from ukx_core.cli.console import introduce, say
from ukx_core.cli.flags import read_options
from ukx_core.corpus import cluster
from ukx_core.corpus.local import Corpus, CorpusMaker
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation.datasets import LABELLED
from ukx_core.profile import Profile
from ukx_core.rankers import registry

if TYPE_CHECKING:
    from ukx_core.api.labelled_data import Setup


@contextmanager
def plugins(options: argparse.Namespace) -> Iterator[None]:
    """Load the plug-ins, and report broken ones afterwards. An error inside names them itself."""
    for file in options.plugin:
        registry.plugins.load_file(file)
    yield
    for problem in registry.problems():
        say(problem)


def limit_kernel_caches() -> None:
    """torch keeps a kernel for each shape that it meets, so memory would grow with the job."""
    for kernel_cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(kernel_cache, "128")


def assignments(options: argparse.Namespace) -> list[tuple[str, Any]]:
    """List the parameters that the flags set."""
    profile = options.profile and Profile.load(options.profile)
    named = {"language": options.language, "profile": profile}
    return [*options.set, *((name, value) for name, value in named.items() if value)]


def models_from(options: argparse.Namespace) -> Models:
    return Models.choose(device=options.device).with_own(options.model)


@contextmanager
def corpus_maker(options: argparse.Namespace, *, keep: bool = False) -> Iterator[CorpusMaker]:
    """Yield a maker of corpora that are ranked here, or on the cluster that the flags name."""
    if options.scheduler or options.workers:
        with cluster.connect(options.scheduler, options.workers) as client:
            yield partial(cluster.ClusterCorpus, client=client)
    else:
        yield partial(Corpus, keep=keep)


@contextmanager
def evaluation_setup(options: argparse.Namespace, *, keep: bool = False) -> Iterator["Setup"]:
    from ukx_core.api.labelled_data import Setup  # `ukx extract` starts sooner without it.

    with corpus_maker(options, keep=keep) as maker:
        yield Setup(
            options.split,
            options.limit,
            options.protocol or "standard",
            models_from(options),
            read_options(options, LABELLED),
            maker,
            introduce,
            announce,
        )


def announce(settings: Settings, corpus: Corpus) -> None:
    for facts in corpus.models_for(settings).values():
        say(facts.description)
    if settings.profile:
        say(f"Taught, not unsupervised: {settings.describe()}")
    if settings.preset_used.note:
        say(f"Preset {settings.preset} of {settings.ranker}: {settings.preset_used.note}")

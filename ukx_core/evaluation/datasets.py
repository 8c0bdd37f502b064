"""Labelled collections: the public benchmarks, the embedded one and users' own."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from ukx_core.errors import InputError
from ukx_core.evaluation import loaders, sources
from ukx_core.files.options import ReadOptions
from ukx_core.files.reading import read_path
from ukx_core.files.records import Record
from ukx_core.system import downloads
from ukx_core.system.paths import ASSETS

EMBEDDED = "embedded"
LABELLED = ("text", "keyphrases")
_UNLABELLED = "It has no gold keyphrases."


@dataclass(frozen=True)
class Split:
    files: tuple[str, ...]
    parse: Callable[..., list[Record]]


@dataclass(frozen=True)
class Benchmark:
    title: str
    credit: str
    terms: str
    preset: str | None
    splits: dict[str, Split]
    language: str = "en"
    """Its gold is stemmed in this one."""
    needs_agreement: bool = False
    """Its terms ask something of the user before they have the data."""

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(file for split in self.splits.values() for file in split.files))


def _dealt(file: str, parse: Callable[[bytes], list[Record]]) -> dict[str, Split]:
    return {
        split: Split((file,), partial(loaders.dealt, parse=parse, split=split))
        for split in ("test", "dev")
    }


_stemmed_papers = partial(loaders.with_references, suffix=".txt", stemmed=True)
_PAPYRUS = (
    "Thesis abstracts with their authors' keywords, from the Université de Montréal's Papyrus, "
    "as packaged in smolPixel/French-keyphrase-generation. CC BY-SA 4.0."
)
_CC_BY_SA = "CC BY-SA 4.0: credit the source, and share what you derive under the same licence."
_NO_LICENCE = "Its packagers state no licence, so the texts remain their authors' and publishers'."
BENCHMARKS = {
    EMBEDDED: Benchmark(
        "Embedded samples",
        "Short invented texts, model-written and model-labelled. They show how ukx works and "
        "measure nothing.",
        "They are part of ukx, under its licence.",
        None,
        {"test": Split((), lambda: read_path(str(ASSETS / "embedded.jsonl")))},
    ),
    "inspec": Benchmark(
        "Inspec",
        "Hulth 2003. For research use; the IET supplied the data from the Inspec Database.",
        "It is for research use. Acknowledge that the IET supplied it from the Inspec Database.",
        "inspec",
        {
            "test": Split(("Hulth2003.tar.gz",), partial(loaders.inspec, part="Test")),
            "dev": Split(("Hulth2003.tar.gz",), partial(loaders.inspec, part="Validation")),
        },
    ),
    "semeval2017": Benchmark(
        "SemEval2017",
        "Augenstein et al. 2017, in LIAAD's copy.",
        _NO_LICENCE,
        "semeval2017",
        {"test": Split(("SemEval2017.zip",), loaders.tidied_liaad)},
    ),
    "duc2001": Benchmark(
        "DUC2001",
        "Wan and Xiao 2008, packaged by Boudin.",
        "NIST releases its texts only under signed agreements (https://duc.nist.gov). Get one "
        "before you use them.",
        "duc2001",
        {
            "test": Split(
                ("duc2001-raw-txt.zip", "duc2001-test.reader.json"),
                partial(loaders.with_references, suffix="", stemmed=False),
            )
        },
        needs_agreement=True,
    ),
    "semeval2010": Benchmark(
        "SemEval2010",
        "Kim et al. 2010: LIAAD's texts, which lack test paper C-86, with Boudin's combined gold.",
        _NO_LICENCE,
        "semeval2010",
        {
            split: Split(
                ("SemEval2010.zip", f"semeval2010-{part}.combined.stem.json"), _stemmed_papers
            )
            for split, part in (("test", "test"), ("dev", "train"))
        },
    ),
    "semeval2010-abridged": Benchmark(
        "SemEval2010 abridged",
        "Kim et al. 2010, as shortened by Liang et al. 2021, with reader gold only.",
        _NO_LICENCE,
        "semeval2010",
        {"test": Split(("semeval2010-abridged.jsonl",), loaders.tokenized)},
    ),
    "nguyen2007": Benchmark(
        "Nguyen2007",
        "Nguyen and Kan 2007, in LIAAD's copy.",
        _NO_LICENCE,
        "nguyen2007",
        {"test": Split(("Nguyen2007.zip",), loaders.tidied_liaad)},
    ),
    "papyrus": Benchmark(
        "Papyrus",
        _PAPYRUS,
        _CC_BY_SA,
        None,
        _dealt("papyrus_e.tsv", loaders.papyrus),
    ),
    "kpcrowd": Benchmark(
        "KPCrowd",
        "News with crowd workers' labels. Marujo et al. 2012, in LIAAD's copy.",
        _NO_LICENCE,
        None,
        _dealt("500N-KPCrowd-v1.1.zip", loaders.liaad),
    ),
    "www": Benchmark(
        "WWW",
        "Abstracts with their authors' keywords. Gollapalli and Caragea 2014, in LIAAD's copy.",
        _NO_LICENCE,
        None,
        _dealt("www.zip", loaders.liaad),
    ),
    "citeulike": Benchmark(
        "CiteULike",
        "Biology papers with their readers' tags. Medelyan et al. 2009, in LIAAD's copy.",
        _NO_LICENCE,
        None,
        _dealt("citeulike180.zip", loaders.liaad),
    ),
    "wikinews-fr": Benchmark(
        "WikiNews (French)",
        "News with readers' labels. Bougouin et al. 2013, in LIAAD's copy.",
        _NO_LICENCE,
        None,
        {"test": Split(("WikiNews.zip",), loaders.liaad)},
        "fr",
    ),
    "papyrus-fr": Benchmark(
        "Papyrus (French)",
        _PAPYRUS,
        _CC_BY_SA,
        None,
        _dealt("papyrus_f.tsv", loaders.papyrus),
        "fr",
    ),
    "news-pt": Benchmark(
        "Broadcast news (Portuguese)",
        "Transcripts of broadcast news. Marujo et al. 2011, in LIAAD's copy.",
        _NO_LICENCE,
        None,
        {"test": Split(("110-PT-BN-KP.zip",), loaders.liaad)},
        "pt",
    ),
    "csl-zh": Benchmark(
        "CSL (Chinese)",
        "Abstracts with their authors' keywords. Li et al. 2022; Apache-2.0.",
        "It is under the Apache-2.0 licence.",
        None,
        {split: Split((f"csl-{split}.tsv",), loaders.csl) for split in ("test", "dev")},
        "zh",
    ),
}


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    split: str | None
    """None for a user's own collection."""
    records: tuple[Record, ...]

    @property
    def benchmark(self) -> Benchmark | None:
        return BENCHMARKS[self.name] if self.split else None

    @cached_property
    def fingerprint(self) -> str:
        """Of the content alone, so that it does not change with how the file was saved."""
        content = json.dumps([(r.id, r.text, r.gold, r.stemmed) for r in self.records])
        return hashlib.sha256(content.encode()).hexdigest()[:10]

    def first(self, count: int | None) -> "Dataset":
        return replace(self, records=self.records[:count])


def is_present(name: str, split: str = "test") -> bool:
    """Whether a benchmark loads with no download."""
    return all(map(sources.is_present, BENCHMARKS[name].splits[split].files))


def fetch(name: str) -> None:
    """Download all of a benchmark's files, so that its terms are shown once."""
    benchmark = BENCHMARKS[name]
    downloads.check_dataset(name, benchmark.terms, needs_agreement=benchmark.needs_agreement)
    for file in benchmark.files:
        sources.fetch(file)


def load(
    name_or_path: str, split: str | None = None, options: ReadOptions | None = None
) -> Dataset:
    if name_or_path in BENCHMARKS:
        splits, split = BENCHMARKS[name_or_path].splits, split or "test"
        if not isinstance(split, str) or split not in splits:
            raise InputError(f"{name_or_path} has no split {split!r}; it has {', '.join(splits)}.")
        if not is_present(name_or_path, split):
            fetch(name_or_path)
        records = splits[split].parse(*map(sources.fetch, splits[split].files))
        return Dataset(name_or_path, split, tuple(records))
    if not Path(name_or_path).exists():
        raise InputError(
            f"{name_or_path} is neither a file, a folder nor a dataset ({', '.join(BENCHMARKS)})."
        )
    if split not in (None, "test"):
        raise InputError(f"{name_or_path} is your own collection, which has no split {split!r}.")
    return own(
        Path(name_or_path).resolve().name,
        read_path(name_or_path, options or ReadOptions(needs=LABELLED)),
    )


def marked(
    name_or_path: str, split: str | None = None, options: ReadOptions | None = None
) -> Sequence[Record]:
    """As `load`, but a document that has only rejected phrases is no failure."""
    records = load(name_or_path, split, options).records
    return [replace(r, problem=None) if r.problem == _UNLABELLED else r for r in records]


def own(name: str, records: Sequence[Record]) -> Dataset:
    if not any(record.gold for record in records):
        cause = next((record.problem for record in records if record.problem), "")
        raise InputError(
            f"{name} has no gold keyphrases. Give each document a keyphrases field or column, "
            f"or a .key file beside its .txt file. {cause}".strip()
        )
    identity, count = Counter(str(record.id) for record in records).most_common(1)[0]
    if count > 1:
        raise InputError(f"{name} has {count} documents with the id {identity}; ids must differ.")
    checked = (r if r.gold or r.problem else replace(r, problem=_UNLABELLED) for r in records)
    return Dataset(name, None, tuple(checked))

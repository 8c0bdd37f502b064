"""Labelled collections: the public benchmarks, the embedded one and users' own."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.evaluation import dataset_files, dataset_parsers
from ukx_core.files import fields
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.reading import read_path
from ukx_core.files.table import Cell
from ukx_core.system import downloads
from ukx_core.system.paths import ASSETS
from ukx_core.text.detection import detect

EMBEDDED = "embedded"
LABELLED = ("text", "keyphrases")


@dataclass(frozen=True)
class Split:
    files: tuple[str, ...]
    parse: Callable[..., list[Document]]


@dataclass(frozen=True)
class Benchmark:
    title: str
    credit: str
    terms: str
    preset: str | None
    splits: dict[str, Split]
    language: str = "en"
    """The language whose stemmer is applied to its gold."""
    needs_agreement: bool = False
    """Whether the user must accept its terms before the download."""

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(file for split in self.splits.values() for file in split.files))


def _alternating_splits(file: str, parse: Callable[[bytes], list[Document]]) -> dict[str, Split]:
    return {
        split: Split((file,), partial(dataset_parsers.alternate, parse=parse, split=split))
        for split in ("test", "dev")
    }


_stemmed_papers = partial(dataset_parsers.with_references, suffix=".txt", stemmed=True)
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
            "test": Split(("Hulth2003.tar.gz",), partial(dataset_parsers.inspec, part="Test")),
            "dev": Split(("Hulth2003.tar.gz",), partial(dataset_parsers.inspec, part="Validation")),
        },
    ),
    "semeval2017": Benchmark(
        "SemEval2017",
        "Augenstein et al. 2017, in LIAAD's copy.",
        _NO_LICENCE,
        "semeval2017",
        {"test": Split(("SemEval2017.zip",), dataset_parsers.tidied_liaad)},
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
                partial(dataset_parsers.with_references, suffix="", stemmed=False),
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
        {"test": Split(("semeval2010-abridged.jsonl",), dataset_parsers.tokenized)},
    ),
    "nguyen2007": Benchmark(
        "Nguyen2007",
        "Nguyen and Kan 2007, in LIAAD's copy.",
        _NO_LICENCE,
        "nguyen2007",
        {"test": Split(("Nguyen2007.zip",), dataset_parsers.tidied_liaad)},
    ),
    "papyrus": Benchmark(
        "Papyrus",
        _PAPYRUS,
        _CC_BY_SA,
        None,
        _alternating_splits("papyrus_e.tsv", dataset_parsers.papyrus),
    ),
    "kpcrowd": Benchmark(
        "KPCrowd",
        "News with crowd workers' labels. Marujo et al. 2012, in LIAAD's copy.",
        _NO_LICENCE,
        None,
        _alternating_splits("500N-KPCrowd-v1.1.zip", dataset_parsers.liaad),
    ),
    "www": Benchmark(
        "WWW",
        "Abstracts with their authors' keywords. Gollapalli and Caragea 2014, in LIAAD's copy.",
        _NO_LICENCE,
        None,
        _alternating_splits("www.zip", dataset_parsers.liaad),
    ),
    "citeulike": Benchmark(
        "CiteULike",
        "Biology papers with their readers' tags. Medelyan et al. 2009, in LIAAD's copy.",
        _NO_LICENCE,
        None,
        _alternating_splits("citeulike180.zip", dataset_parsers.liaad),
    ),
    "wikinews-fr": Benchmark(
        "WikiNews (French)",
        "News with readers' labels. Bougouin et al. 2013, in LIAAD's copy.",
        _NO_LICENCE,
        None,
        {"test": Split(("WikiNews.zip",), dataset_parsers.liaad)},
        "fr",
    ),
    "papyrus-fr": Benchmark(
        "Papyrus (French)",
        _PAPYRUS,
        _CC_BY_SA,
        None,
        _alternating_splits("papyrus_f.tsv", dataset_parsers.papyrus),
        "fr",
    ),
    "news-pt": Benchmark(
        "Broadcast news (Portuguese)",
        "Transcripts of broadcast news. Marujo et al. 2011, in LIAAD's copy.",
        _NO_LICENCE,
        None,
        {"test": Split(("110-PT-BN-KP.zip",), dataset_parsers.liaad)},
        "pt",
    ),
    "csl-zh": Benchmark(
        "CSL (Chinese)",
        "Abstracts with their authors' keywords. Li et al. 2022; Apache-2.0.",
        "It is under the Apache-2.0 licence.",
        None,
        {split: Split((f"csl-{split}.tsv",), dataset_parsers.csl) for split in ("test", "dev")},
        "zh",
    ),
}


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    split: str | None
    """None for a user's own collection."""
    documents: tuple[Document, ...]

    @property
    def benchmark(self) -> Benchmark | None:
        return BENCHMARKS[self.name] if self.split else None

    @property
    def preset(self) -> str | None:
        return self.benchmark.preset if self.benchmark else None

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the content alone, which does not change with how the file was saved."""
        content = json.dumps([(d.id, d.text, d.gold, d.stemmed) for d in self.documents])
        return hashlib.sha256(content.encode()).hexdigest()[:10]

    @cached_property
    def other_columns(self) -> list[dict[str, Cell]]:
        """What each document's row holds beside its id, its text and its labels."""
        names = list(dict.fromkeys(name for each in self.documents for name in each.columns))
        options = fields.settled([each.columns for each in self.documents], ReadOptions())
        read = {name for role in fields.NAMES for name in fields.find(role, names, options)}
        tables = (each.table for each in self.documents if each.table)
        read |= {name for table in tables for role, name in table.used.items() if role != "date"}
        return [
            {name: _plain_cell(value) for name, value in each.columns.items() if name not in read}
            for each in self.documents
        ]

    def language_of(self, document: Document) -> str:
        return self.benchmark.language if self.benchmark else detect(document.text)

    def check_scorable(self) -> None:
        if all(document.error for document in self.documents):
            first = self.documents[0]
            raise InputError(f"No document of {self.name} can be scored. {first.id}: {first.error}")

    def first(self, count: int | None) -> "Dataset":
        return replace(self, documents=self.documents[:count])


def _plain_cell(value: object) -> Cell:
    """Keep a number, and write anything else, such as a workbook's date, as text."""
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value if value is None or type(value) is int else str(value)


def is_present(name: str, split: str = "test") -> bool:
    """Whether a benchmark loads with no download."""
    return all(map(dataset_files.is_present, BENCHMARKS[name].splits[split].files))


def fetch(name: str) -> None:
    """Download all of a benchmark's files, so that its terms are shown once."""
    benchmark = BENCHMARKS[name]
    downloads.check_dataset(name, benchmark.terms, needs_agreement=benchmark.needs_agreement)
    for file in benchmark.files:
        dataset_files.fetch(file)


def load(
    name_or_path: str, split: str | None = None, options: ReadOptions | None = None
) -> Dataset:
    if name_or_path in BENCHMARKS:
        splits, split = BENCHMARKS[name_or_path].splits, split or "test"
        if not isinstance(split, str) or split not in splits:
            raise InputError(f"{name_or_path} has no split {split!r}; it has {', '.join(splits)}.")
        if not is_present(name_or_path, split):
            fetch(name_or_path)
        documents = splits[split].parse(*map(dataset_files.fetch, splits[split].files))
        return Dataset(name_or_path, split, tuple(documents))
    return own(*_read_own(name_or_path, split, options))


def marked(
    name_or_path: str, split: str | None = None, options: ReadOptions | None = None
) -> Sequence[Document]:
    """Load documents to learn from, where one that has only rejected phrases is no failure."""
    if name_or_path in BENCHMARKS:
        return load(name_or_path, split).documents
    name, documents = _read_own(name_or_path, split, options)
    _check_own(name, documents)
    return documents


def _read_own(
    path: str, split: str | None, options: ReadOptions | None
) -> tuple[str, list[Document]]:
    if not Path(path).exists():
        raise InputError(
            f"{path} is neither a file, a folder nor a dataset ({', '.join(BENCHMARKS)})."
        )
    if split not in (None, "test"):
        raise InputError(f"{path} is your own collection, which has no split {split!r}.")
    return Path(path).resolve().name, read_path(path, options or ReadOptions(needs=LABELLED))


def own(name: str, documents: Sequence[Document]) -> Dataset:
    """Make a dataset of a user's documents. One that cannot be scored has the reason as error."""
    _check_own(name, documents)
    return Dataset(name, None, tuple(replace(d, error=_why_left_out(d)) for d in documents))


def _why_left_out(document: Document) -> str | None:
    if document.error:
        return document.error
    if not document.keyphrases:
        return "It has no gold keyphrases."
    return None if document.text.strip() else "The text is empty."


def _check_own(name: str, documents: Sequence[Document]) -> None:
    if not any(document.keyphrases for document in documents):
        cause = next((document.error for document in documents if document.error), "")
        raise InputError(
            f"{name} has no gold keyphrases. Give each document a keyphrases field or column, "
            f"or a .key file beside its .txt file. {cause}".strip()
        )
    identity, count = Counter(str(document.id) for document in documents).most_common(1)[0]
    if count > 1:
        raise InputError(f"{name} has {count} documents with the id {identity}; ids must differ.")

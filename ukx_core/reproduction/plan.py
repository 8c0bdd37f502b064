"""What a reproduction will do, what it must fetch, and about how long it will take."""

from dataclasses import dataclass

from ukx_core.encoding import hub
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets
from ukx_core.evaluation.datasets import BENCHMARKS
from ukx_core.evaluation.published import TEST_DOCUMENTS
from ukx_core.reproduction.papers import SLOW, Entry, Paper
from ukx_core.text import spacy_model
from ukx_core.text.languages.english import ENGLISH

_MEAN_WORDS = {
    "inspec": 121, "semeval2017": 168, "duc2001": 732, "semeval2010": 8_009,
    "semeval2010-abridged": 1_587, "nguyen2007": 5_121,
}  # fmt: skip
# For 1,000 words, on two cores in fp32 and with an empty cache.
_SECONDS = {
    "joint": 2.6, "agrank": 4.0, "embedrank": 0.6, "sifrank": 0.4, "keygames": 0.6,
    "attentionrank": 4.0, "mderank": 100.0,
}  # fmt: skip
_SECONDS_WITHOUT_A_MODEL, _SECONDS_FOR_CASES = 0.08, 30
_WORDS_READ = {"joint": 400, "mderank": 1_000}
"""These rankers read only a text's opening, so a long text costs as much as one of this length."""


@dataclass(frozen=True)
class ReproductionPlan:
    paper: Paper
    models: Models
    limit: int | None = None
    with_slow: bool = False
    fetches_datasets: bool = True
    """The app never does: there the owner accepts each dataset's terms with a button."""

    @property
    def entries(self) -> list[Entry]:
        """The rows of the main table that will be run."""
        return [e for e in self.paper.comparison[1] if self.with_slow or e.ranker not in SLOW]

    @property
    def seconds(self) -> float:
        def cost(ranker: str, data: str) -> float:
            words = min(_MEAN_WORDS[data], _WORDS_READ.get(ranker, _MEAN_WORDS[data]))
            documents = min(self.limit or TEST_DOCUMENTS[data], TEST_DOCUMENTS[data])
            return documents * words / 1000 * _SECONDS.get(ranker, _SECONDS_WITHOUT_A_MODEL)

        runs = {(entry.ranker, data) for entry in self.entries for data in entry.published}
        return sum(cost(*run) for run in runs) + _SECONDS_FOR_CASES * len(self.paper.cases)

    @property
    def missing_datasets(self) -> list[str]:
        return [name for name in self.paper.datasets if not datasets.is_present(name)]

    @property
    def downloads(self) -> list[str]:
        cases = self.paper.cases.values()
        rankers = [*(each.ranker for each in self.entries), *(r for c in cases for r in c.rankers)]
        roles = dict.fromkeys(role for ranker in rankers for role in Settings(ranker).roles())
        models = dict.fromkeys(getattr(self.models, role) for role in roles)
        fetched = self.missing_datasets if self.fetches_datasets else []
        return [
            *(f"the dataset {BENCHMARKS[name].title}" for name in fetched),
            *(f"the model {name}" for name in models if not hub.is_on_disk(name)),
            *([] if spacy_model.find(ENGLISH) else ["spaCy's English tagger"]),
        ]

    def describe(self) -> list[str]:
        """Return the sentences that a user reads before the work starts."""
        paper, minutes = self.paper, max(round(self.seconds / 60), 1)
        titles = ", ".join(BENCHMARKS[name].title for name in paper.datasets)
        part = f"a subset, the first {self.limit:,} of the" if self.limit else "all"
        duration = f"{minutes / 60:.1f} hours" if minutes > 90 else f"{minutes} min"
        return [
            f"This rebuilds {paper.title} on {part} documents of {titles}.",
            f"It will fetch {', '.join(self.downloads) or 'nothing'}.",
            f"It takes about {duration} on two cores, and less with a GPU or for work done before.",
            *self.omitted_baselines,
        ]

    @property
    def omitted_baselines(self) -> list[str]:
        """Return a sentence on the baselines that will not be run, if there are any."""
        labels = [each.label for each in self.paper.comparison[1] if each not in self.entries]
        return [f"The slow baselines are left out: {', '.join(labels)}."] if labels else []

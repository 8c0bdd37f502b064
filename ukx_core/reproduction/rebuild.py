"""Carry out a plan, and gather its tables and figures in one report."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from ukx_core.corpus.local import Corpus, CorpusMaker
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError
from ukx_core.evaluation.ablations import Ablation
from ukx_core.evaluation.datasets import BENCHMARKS
from ukx_core.evaluation.scoring import PROTOCOLS
from ukx_core.evaluation.signature import Signature
from ukx_core.files.escaping import escape_html
from ukx_core.reproduction import figures, tables
from ukx_core.reproduction.measuring import DatasetBench
from ukx_core.reproduction.papers import Entry
from ukx_core.reproduction.plan import ReproductionPlan
from ukx_core.reproduction.section import Section
from ukx_core.system import progress
from ukx_core.system.downloads import NotFetched
from ukx_core.system.paths import script_module
from ukx_core.views.page import page, paragraphs

REPORT = "report.html"
Say = Callable[[str], None]


@dataclass(frozen=True)
class Reproduction:
    plan: ReproductionPlan
    sections: Sequence[Section]
    omissions: Sequence[str]
    """Each says which dataset could not be had, and why."""

    @cached_property
    def body(self) -> str:
        paper = self.plan.paper
        said = [
            "Each published figure is the authors'. Ours stand under it, by the paper's protocol "
            "and by ours.",
            *(f"{name}: {PROTOCOLS[name]}" for name in (paper.protocol, "standard")),
            *self.plan.omitted_baselines,
            *self.omissions,
        ]
        parts = "".join(section.html() for section in self.sections)
        return f'<div class="report">{paragraphs(said)}{parts}</div>'

    def page(self) -> str:
        title = f"{self.plan.paper.title}, reproduced with ukx"
        script = f'<script type="module">{script_module("pictures/report.js")}</script>'
        heading = f"<h1>{escape_html(title)}</h1>"
        return page(title, heading + self.body + script, "body { max-width: 72rem }")

    def files(self) -> Iterator[tuple[str, bytes]]:
        for section in self.sections:
            yield from section.files()
        yield REPORT, self.page().encode()


def reproduce(
    plan: ReproductionPlan, make_corpus: CorpusMaker = Corpus, say: Say = lambda message: None
) -> Reproduction:
    """`say` hears of each dataset that is left out, and of each step as it starts."""
    paper, benches, omissions = plan.paper, {}, []
    for data in paper.datasets:
        try:
            benches[data] = DatasetBench(data, plan.limit, paper.protocol, plan.models, make_corpus)
        except (InputError, NotFetched) as error:
            omissions.append(f"{BENCHMARKS[data].title} is left out. {error}")
    if not benches:
        raise InputError(" ".join(omissions))
    for omission in omissions:
        say(omission)
    work = _Work(plan, benches, say)
    sections = [work.comparison(), *(work.ablation(*each) for each in paper.ablations.items())]
    if paper.statistics:
        sections.append(tables.statistics_section(paper, benches))
    sections += [work.curves(), *work.cases()]
    sections.sort(key=lambda section: (section.name.startswith("Figure"), section.name))
    return Reproduction(plan, sections, omissions)


class _Work:
    def __init__(self, plan: ReproductionPlan, benches: tables.Benches, say: Say) -> None:
        self.plan, self.paper, self.benches, self.say = plan, plan.paper, benches, say

    @contextmanager
    def _step(self, name: str, what: str, bench: DatasetBench) -> Iterator[None]:
        label = f"{name}, {what} on {bench.title}"
        self.say(label)
        with progress.labelled(label):
            progress.report("Starting", 0, 1)
            yield

    def comparison(self) -> Section:
        (name, entries), ours = self.paper.comparison, {}
        runs = [
            (e, data) for data in self.benches for e in self.plan.entries if data in e.published
        ]
        for number, (entry, data) in enumerate(runs, 1):
            bench = self.benches[data]
            with self._step(f"{name} ({number} of {len(runs)})", entry.label, bench):
                ours[entry.label, data] = bench.measure(bench.settings(entry.ranker, entry.change))
        return tables.scores_section(name, "all systems", self.paper, entries, self.benches, ours)

    def ablation(self, name: str, ablation: Ablation) -> Section:
        entries = [
            Entry(
                row.label, ablation.ranker, {n: f.f1 for n, f in row.published.items()}, row.change
            )
            for row in ablation.rows
        ]
        ours = {}
        for data, bench in self.benches.items():
            settings, own = (
                bench.settings(ablation.ranker),
                [e for e in entries if data in e.published],
            )
            with self._step(name, "every row", bench):
                full = bench.measure(settings)
                for entry, f1 in zip(
                    own, bench.vary(settings, [e.change for e in own]), strict=True
                ):
                    signature = _signature_with(full.signature, settings.changed(entry.change))
                    ours[entry.label, data] = replace(full, f1=f1, signature=signature)
        subject = ablation.title.partition(": ")[2]
        return tables.scores_section(name, subject, self.paper, entries, self.benches, ours)

    def curves(self) -> Section:
        (name, curves), drawn, signatures = self.paper.curves, [], {}
        for curve in curves:
            for bench in (self.benches[data] for data in curve.datasets if data in self.benches):
                settings = bench.settings(self.paper.ranker)
                with self._step(name, curve.parameter, bench):
                    scores = bench.vary(settings, [{curve.parameter: v} for v in curve.values])
                    signatures[bench.title] = bench.measure(settings).signature
                drawn.append(figures.curve_figure(self.paper, curve, bench, scores))
        remarks = [
            "These curves are ours. The paper prints no numbers for its own, so the dashed line "
            "marks the value that it chooses. They are on the test splits, and tune nothing here.",
            *tables.subset_remarks(self.benches),
        ]
        appendix = tables.signatures_html(signatures.values())
        return Section(name, "the parameters", remarks, figures=drawn, appendix=appendix)

    def cases(self) -> Iterator[Section]:
        for name, case in self.paper.cases.items():
            if (bench := self.benches.get(case.dataset)) is None:
                missing = f"It needs {BENCHMARKS[case.dataset].title}, which is left out."
                yield Section(name, f"document {case.document}", [missing])
                continue
            with self._step(name, "the case study", bench):
                section = figures.case_section(name, case, bench)
            yield section


def _signature_with(spelled: str, changed: Settings) -> str:
    """Return the full model's signature, with the values that an ablation changes."""
    signature = Signature.parse(spelled)
    values = dict(each.partition("=")[::2] for each in signature.parameters.split(","))
    values |= {name: changed.parameters[name].spell(v) for name, v in changed.chosen.items()}
    return str(replace(signature, parameters=",".join(f"{n}={v}" for n, v in values.items())))

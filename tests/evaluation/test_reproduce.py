"""`ukx reproduce`, with embedded texts in the place of the papers' datasets."""

import csv
import io
from dataclasses import replace

import pytest

import ukx_core
from helpers import EMBEDDED
from ukx_core.evaluation import datasets
from ukx_core.evaluation.case_studies import CASES
from ukx_core.evaluation.datasets import Split
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.evaluation.published import TEST_DOCUMENTS


@pytest.fixture
def stand_ins(monkeypatch):
    """Replace the named datasets. A case study's document comes last, outside any subset."""

    def use(*names):
        for name in names:
            ids = [case.document for case in CASES.values() if case.dataset == name] or ["last"]
            documents = [*EMBEDDED.documents[:2], replace(EMBEDDED.documents[2], id=ids[0])]
            splits = {"test": Split((), documents.copy)}
            monkeypatch.setitem(
                datasets.BENCHMARKS, name, replace(datasets.BENCHMARKS[name], splits=splits)
            )

    return use


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


@pytest.mark.parametrize(
    ("paper", "protocol", "figures", "published"),
    [("joint", "repeats", "34", "40.17"), ("agrank", "mean-pr", "2456", "40.7")],
)
def test_a_paper_is_rebuilt_as_a_subset(
    ukx, stand_ins, tmp_path, paper, protocol, figures, published
):
    stand_ins(*TEST_DOCUMENTS)
    done = ukx("reproduce", paper, "--output", tmp_path / "new", "--limit", 2)
    folder = tmp_path / "new"
    assert (done.status, done.out.strip()) == (0, str(folder / "report.html"))
    opening = done.err.splitlines()[:4]
    assert "It will fetch nothing." in opening and opening[2].startswith("It takes about")
    report = (folder / "report.html").read_text("utf-8")
    for number in "123":
        assert f"Table {number}: " in report
        for ending in ("tex", "csv"):
            assert "subset: first 2 of 3" in (folder / f"table-{number}.{ending}").read_text(
                "utf-8"
            )
    for ending in ("png", "pdf"):
        assert {path.name[7] for path in folder.glob(f"figure-*.{ending}")} == set(figures)
    for path in folder.glob("*.png"):
        assert path.with_suffix(".svg").exists() and rows_of(path.with_suffix(".csv"))

    main = rows_of(folder / f"table-{1 if paper == 'joint' else 2}.csv")
    on_inspec = {row["system"].lower(): row for row in main if row["data"] == "inspec"}
    assert on_inspec["keygames"]["signature"] == "" != on_inspec["keygames"]["F1@10 published"]
    own = on_inspec[paper]
    assert own["F1@10 published"] == published and own["cause of the gap"]
    for each in ("standard", protocol):
        (run,) = ukx_core.evaluate("inspec", paper, limit=2, protocol=each).rows()
        assert float(own[f"F1@10 ours, {each}"]) == run["F1@10"]
    assert own["signature"] == run["signature"]

    change = {"use_local": False} if paper == "joint" else {"position_boost": False}
    ablations = rows_of(folder / f"table-{2 if paper == 'joint' else 3}.csv")
    last = [row for row in ablations if row["data"] == "inspec"][-1]
    (run,) = ukx_core.evaluate("inspec", paper, limit=2, protocol=protocol, **change).rows()
    assert (float(last[f"F1@10 ours, {protocol}"]), last["signature"]) == (
        run["F1@10"], run["signature"],
    )  # fmt: skip


def test_it_resumes_and_leaves_out_a_dataset_whose_terms_are_not_accepted(
    ukx, stand_ins, tmp_path, monkeypatch, empty_cache
):
    stand_ins("inspec", "semeval2010-abridged")
    command, ran, run = (
        ("reproduce", "joint", "--limit", 1, "--output", tmp_path),
        [],
        Evaluator.run,
    )

    def interrupted_once(self, settings, protocol):
        ran.append((self.dataset.name, settings.describe()))
        if len(ran) == 5:
            raise KeyboardInterrupt
        return run(self, settings, protocol)

    monkeypatch.setattr(Evaluator, "run", interrupted_once)
    assert ukx(*command).status == 130
    done = ukx(*command)
    assert ran[4] == ran[5] and len(set(ran)) == len(ran) - 1
    assert done.status == 1 and "It will fetch the dataset DUC2001." in done.err
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "DUC2001 is left out" in report and "UKX_ACCEPT_TERMS=duc2001" in done.err


def test_a_folder_that_cannot_be_made_is_refused_first(ukx, tmp_path):
    (tmp_path / "file").touch()
    done = ukx("reproduce", "joint", "--output", tmp_path / "file")
    assert done.status == 2 and done.err.startswith(f"ukx: {tmp_path / 'file'} cannot be written")

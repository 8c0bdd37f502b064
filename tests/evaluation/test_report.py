from dataclasses import replace

from helpers import EMBEDDED, write_jsonl
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import paper_table, score_tables, studies
from ukx_core.evaluation.ablations import ABLATIONS
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.rankers.statistical.firstphrases import FirstPhrases


def run(documents, ranker="tfidf", **values):
    evaluator = Evaluator(EMBEDDED.first(documents), Models.choose())
    return evaluator.run(Settings.parse(ranker, None, values))


def test_runs_are_named_by_what_differs():
    runs = [run(2), run(3), run(3, max_words=2)]
    names = ["tfidf, 2 documents", "tfidf, 3 documents", "tfidf max_words=2, 3 documents"]
    assert score_tables.names(runs) == names == [row["run"] for row in score_tables.full_rows(runs)]
    assert "embedded/test (2, standard)" in paper_table.latex(runs)
    later = replace(runs[0], created="2030-01-01T00:00:00+00:00")
    assert score_tables.names([runs[0], later])[1] == "tfidf, 2030-01-01 00:00:00"


def test_published_figures_say_when_they_are_of_other_documents():
    made = run(2)
    for size, said in ((20, "all 500 documents, not these 20"), (500, "the same documents")):
        on_inspec = replace(made, data=replace(made.data, name="inspec", size=size))
        _, published = score_tables.brief_tables([on_inspec])
        assert published.rows[0][published.header.index("published on")] == said


def test_an_ablations_full_model_has_every_switch_on():
    evaluator = Evaluator(EMBEDDED.first(3), Models.choose())
    for table in ABLATIONS[:2]:
        full, switched = (
            studies.ablate(evaluator, Settings.parse("joint", None, values), "standard", table)
            for values in ({}, {"use_local": False})
        )
        assert switched == full


def test_a_crash_is_shown_and_fails_the_command(ukx, tmp_path, monkeypatch, caplog):
    def fragile(self, text, score=FirstPhrases.score):
        return {}["oops"] if "Solar" in text.raw else score(self, text)

    monkeypatch.setattr(FirstPhrases, "score", fragile)
    lines = [{"text": f"{kind} panels work.", "keyphrases": ["panel"]} for kind in ("Solar", "Oak")]
    command = ("evaluate", write_jsonl(tmp_path / "a.jsonl", lines), "--ranker", "firstphrases")
    some = ukx(*command)
    assert some.status == 1 and "failed" in some.out
    assert "Traceback" in caplog.text and "in fragile" in caplog.text
    every = ukx(*command, "--limit", 1)
    assert (every.status, every.out) == (2, "") and "it has no score" in every.err


def test_only_the_command_names_a_flag(ukx, tmp_path):
    (tmp_path / "a.csv").write_text("abstract,body\nSolar panels,Oak panels\n")
    assert "Choose with --text-column" in ukx("extract", tmp_path / "a.csv").err

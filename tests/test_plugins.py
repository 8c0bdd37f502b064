import json
import os
import subprocess
import sys

import numpy as np
import pytest

import ukx_core
from helpers import EXAMPLE_PLUGIN, ROOT, SAMPLE, installed_example, phrases
from ukx_core import Choice, NoticeCode, Preset, Ranker, Request, Scores, Slider, Switch, UkxError
from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL
from ukx_core.evaluation import storage
from ukx_core.rankers import registry

pytestmark = pytest.mark.usefixtures("plugins")
TEXT = "Old bridges cross the river. The river floods small towns."
ECHO = EXAMPLE_PLUGIN / "ukx_echo.py"


def ranker(**members):
    defaults = {"name": "mine", "score": lambda self, text: [len(p) for p in text.phrases]}
    return type("Mine", (Ranker,), defaults | members)


def test_a_registered_ranker_gets_parameters_steering_and_explanations():
    def score(self, text, weight, reverse):
        place = np.arange(len(text.phrases)) * (-1 if reverse else 1)
        return {"place": place, "count": [weight * len(found) for found in text.occurrences]}

    parameters = [Slider("weight", 0.0, 0, 5), Switch("reverse", False)]
    ukx_core.register(ranker(score=score, parameters=parameters))
    assert phrases(TEXT, ranker="mine") == ["small towns", "river", "Old bridges"]
    assert phrases(TEXT, ranker="mine", reverse=True, blocklist=["old bridge"])[0] == "river"
    ranking = ukx_core.analyze(TEXT).rank("mine", weight=2.5)
    assert ranking.explain("rivers").parts == {"place": 1, "count": 5}
    assert 'id="sliders"' in ranking.explorer()
    with pytest.raises(UkxError, match="weight must be a number from 0 to 5"):
        phrases(TEXT, ranker="mine", weight=6)


def test_a_slider_of_ints_gives_whole_numbers():
    seen, cap = [], Slider("cap", 2, low=1, high=5)

    def score(self, text, cap):
        seen.append(cap)
        return [min(len(phrase), 3 * cap) for phrase in text.phrases]

    ukx_core.register(ranker(score=score, parameters=[cap]))
    ukx_core.analyze(TEXT).rank("mine", cap="3.0").explorer()
    assert cap.stops == cap.grid == (1, 2, 3, 4, 5)
    assert set(seen) == {1, 2, 3, 4, 5} and set(map(type, seen)) == {int}
    with pytest.raises(UkxError, match="cap must be a whole number from 1 to 5"):
        phrases(TEXT, ranker="mine", cap=2.2)


def test_a_plug_in_can_have_choices_presets_and_a_collection():
    def score(self, text, prefer):
        found = text.document_frequency
        return Scores({"a": found if prefer == "common" else -found}, notices=["Counted."])

    ukx_core.register(
        ranker(
            score=score,
            needs=["collection"],
            parameters=[Choice("prefer", "rare", ["rare", "common"])],
            dataset_presets={"inspec": Preset({"prefer": "common"})},
        )
    )
    analysis = ukx_core.analyze(TEXT, collection=[TEXT, "Fish swim in the river."])
    assert analysis.rank("mine").top(3)[-1].text == "river"
    ranking = analysis.rank("mine", preset="inspec")
    assert ranking.top(1)[0].text == "river"
    assert NoticeCode.RANKER in [notice.code for notice in ranking._result.notices]


def test_the_requests_of_several_texts_share_a_batch(forward_passes, empty_cache):
    def model_requests(self, text, topic):
        return {"own": Request("phrase_vectors", [topic, *text.phrases])}

    def prepare(self, text, topic):
        vectors = np.array([window["vector"] for window in text.readings("own")])
        return vectors[1:] @ vectors[0]

    ukx_core.register(
        ranker(
            needs=["phrase_vectors"],
            parameters=[Choice("topic", "water", ["water", "village"], structural=True)],
            model_requests=model_requests,
            prepare=prepare,
            score=lambda self, text, topic: text.prepared,
        )
    )
    found = ukx_core.extract_many([TEXT, "The rain soaks the desks."], ranker="mine", top=1)
    assert [best.text for (best,) in found] == ["river", "rain"]
    assert len(forward_passes) == 1
    assert phrases(TEXT, ranker="mine", topic="village")[0] == "small towns"


def test_registering_again_replaces_it_even_in_an_open_analysis():
    analysis, found = ukx_core.analyze(TEXT), []
    for sign in (1, -1):
        prepare = lambda self, text, sign=sign: sign * np.arange(len(text.phrases))  # noqa: E731
        ukx_core.register(ranker(prepare=prepare, score=lambda self, text: text.prepared))
        found.append(analysis.rank("mine").top(1)[0].text)
    assert found == ["small towns", "Old bridges"]


def test_vectors_and_attention_come_as_arrays_once(forward_passes, empty_cache):
    seen = []

    def score(self, text, weight):
        seen.append((text.word_vectors.copy(), text.attention, text.phrase_vectors, text.vector))
        text.word_vectors[:] = 0
        return Scores({"a": [1, 2, 3]}, removed={2: "it is last"}, links=lambda: np.ones((3, 3)))

    needs = ["word_vectors", "attention", "phrase_vectors"]
    ukx_core.register(ranker(score=score, needs=needs, parameters=[Slider("weight", 0, 0, 1)]))
    analysis = ukx_core.analyze(TEXT, model=DEFAULT_SENTENCE_MODEL)
    analysis.rank("mine")
    forward_passes.clear()
    ranking = analysis.rank("mine", weight=1)
    words, attention, vectors, whole = seen[1]
    assert not forward_passes
    assert [a.shape for a in seen[1]] == [(12, 384), (12, 12), (3, 384), (384,)]
    assert np.array_equal(words, seen[0][0]) and words.any()
    assert attention[0, 1] > 0 == attention[0, 7]
    assert np.linalg.norm([*vectors, whole], axis=1) == pytest.approx(1, abs=1e-5)
    assert ranking.explain("small towns").reason == "Removed, because it is last."
    assert "Old bridges" in ranking.graph()


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"name": "fusion"}, "belongs to one of ukx's own"),
        ({"name": "two words"}, "needs a name"),
        ({"needs": ["magic"]}, "word_vectors, attention"),
        ({"needs": "attention"}, "needs must be a list"),
        ({"score": Ranker.score}, "no score method"),
        ({"parameters": [Slider("a", 0, 0, 1)]}, r"score must take \(self, text, a\)"),
        ({"parameters": [Slider("top", 0, 0, 1)]}, "'top' is taken"),
        ({"parameters": [Slider("a", 2, 0, 1)]}, "default of a must be"),
        ({"parameters": [Slider("a", 0, 1, 0)]}, "must rise"),
        ({"dataset_presets": {"inspec": Preset({"a": 1})}}, "sets 'a', which is no parameter"),
        ({"dataset_presets": {"mine": Preset({})}}, "a Preset for any of inspec"),
    ],
)
def test_a_wrong_declaration_is_named_at_once(members, message):
    with pytest.raises(UkxError, match=message):
        ukx_core.register(ranker(**members))


@pytest.mark.parametrize(
    ("score", "message"),
    [
        (lambda self, text: 1 / 0, r"ZeroDivisionError.*test_plugins.py, line \d+"),
        (lambda self, text: sys.exit(3), "SystemExit"),
        (lambda self, text: [1, 2], "each of the 3 phrases"),
        (lambda self, text: None, "is a NoneType"),
        (lambda self, text: dict.fromkeys(text.phrases, 1), "“Old bridges” must hold a number"),
        (lambda self, text: {"odd": [1, np.nan, 2]}, "“odd” is nan for “river”"),
        (lambda self, text: text.word_vectors, 'add "word_vectors" to its needs'),
        (lambda self, text: text.document_frequency, 'add "collection" to its needs'),
    ],
)
def test_a_wrong_score_is_one_clear_error(score, message):
    ukx_core.register(ranker(score=score))
    with pytest.raises(UkxError, match=f"crashed in mine: .*{message}"):
        phrases(TEXT, ranker="mine")


def test_a_crashing_ranker_costs_the_others_nothing(ukx):
    ukx_core.register(ranker(score=lambda self, text: 1 / 0))
    done = ukx("evaluate", "embedded", "--ranker=mine", "--ranker=tfidf", "--format=json")
    assert (done.status, [row["ranker"] for row in json.loads(done.out)]) == (1, ["tfidf"])
    assert done.err.count("ZeroDivisionError") == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("def (", "SyntaxError"),
        ("\nimport not_installed", "bad.py, line 2"),
        ("raise SystemExit", "SystemExit"),
        ("x = 1", "no subclass"),
        ("import ukx_core\nclass Nameless(ukx_core.Ranker): pass", "Nameless is not usable"),
        (None, "no such file"),
    ],
)
def test_a_broken_file_gives_one_message_and_the_next_still_loads(ukx, tmp_path, content, message):
    (tmp_path / "text.txt").write_text(SAMPLE)
    if content:
        (tmp_path / "bad.py").write_text(content)
    given = ("extract", tmp_path / "text.txt", "--plugin", tmp_path / "bad.py", "--plugin", ECHO)
    for name, status in (("echo", 0), ("bad", 2)):
        done = ukx(*given, "--ranker", name)
        assert (done.status, done.err.count(message)) == (status, 1)
        assert ("coral reefs" in done.out) == (name == "echo")


@pytest.mark.not_quick
def test_an_installed_package_runs_from_the_command_and_on_workers(tmp_path):
    (tmp_path / "mine.py").write_text(ECHO.read_text().replace('"echo"', '"mine"'))
    arguments = "evaluate embedded --limit=2 --ranker=echo --ranker=mine --format=json".split()
    done = subprocess.run(
        [sys.executable, "-m", "ukx_core", *arguments, "--plugin=mine.py", "--workers=1"],
        env=os.environ | installed_example(tmp_path), cwd=tmp_path, capture_output=True, text=True,
    )  # fmt: skip
    echo, mine = json.loads(done.stdout)
    assert echo["f1"] == mine["f1"] and echo["f1"]["10"] > 10
    assert (done.returncode, done.stderr.count("not_installed:Ranker")) == (0, 1)


def test_the_signature_follows_an_edit_and_a_run_outlasts_its_ranker(ukx, tmp_path, monkeypatch):
    signatures = set()
    for content in (ECHO.read_text(), ECHO.read_text().replace("np.log", "np.sqrt")):
        (tmp_path / "mine.py").write_text(content)
        done = ukx(
            "evaluate", "embedded", "--limit=2", "--plugin", tmp_path / "mine.py", "--ranker=echo",
            "--set=recurrence=0.5", "--save", "--format=json",
        )  # fmt: skip
        signatures.add(json.loads(done.out)[0]["signature"])
    assert len(signatures) == 2
    monkeypatch.setattr(registry, "plugins", registry.Plugins())
    path = ROOT / done.err.split("Saved ")[1].strip()
    run = storage.open_run(path)
    assert (run.title, storage.run_to_json(run)) == ("echo recurrence=0.5", path.read_text())
    assert "Unknown ranker 'echo'" in ukx("evaluate", "--repeat", path).err


def test_the_example_notebook_runs():
    cells = json.loads((ROOT / "examples" / "tour.ipynb").read_bytes())["cells"]
    names = {}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    systems = [row["ranker"] for row in names["report"].rows()]
    assert systems == ["fusion", "opening", "yake", "first words"]
    assert "<td>opening</td>" in names["report"]._repr_html_()
    assert "<td>only by agrank</td>" in names["pair"]._repr_html_()

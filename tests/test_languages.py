import csv
import importlib.util
import io
import json
import shutil

import pytest

import ukx_core
from helpers import (
    IN_LANGUAGE,
    LOCAL_RANKERS,
    SAMPLE,
    collection_of,
    phrases,
    rank,
    texts,
    visible_text,
    write_jsonl,
)
from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL, MULTILINGUAL
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.explain.fate import fate
from ukx_core.explain.gold import match_gold
from ukx_core.text import spacy_model
from ukx_core.text.languages import LANGUAGES
from ukx_core.text.phrase_keys import phrase_key

FRENCH, GERMAN, CHINESE = (IN_LANGUAGE[code] for code in ("fr", "de", "zh"))
RUSSIAN = "Центральный банк оставил ставку без изменений, и центральный банк это объяснил."
ITALIAN = "La banca centrale ha lasciato invariati i tassi di interesse giovedì."
SWEDISH = "Riksbanken lämnade styrräntan oförändrad på torsdagen, trots hög inflation."


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("fr", {"isolation thermique", "pompes à chaleur", "rénovation énergétique"}),
        ("de", {"Stadtbäume", "Trockenstress", "gefühlte Temperatur"}),
        ("zh", {"电池回收", "电动汽车", "锂电池"}),
    ],
)
def test_a_text_s_subject_is_found_with_no_language_named(code, expected, forward_passes):
    text = IN_LANGUAGE[code]
    ranking = ukx_core.analyze(text).rank()
    assert (ranking.language, ranking.notices, forward_passes) == (code, (), [])
    assert expected <= {keyphrase.text for keyphrase in ranking.top()}
    assert all(k.text in [text[slice(*span)] for span in k.spans] for k in ranking.top(None))
    assert visible_text(ranking.heatmap()) == text
    assert "Phrase graph" in ranking.graph()


@pytest.mark.parametrize("ranker", LOCAL_RANKERS)
def test_every_ranker_ranks_french_and_chinese(ranker, monkeypatch):
    for role in MULTILINGUAL:  # The smallest model that can show it.
        monkeypatch.setenv(f"UKX_MULTILINGUAL_{role.upper()}", DEFAULT_SENTENCE_MODEL)
    for text in (FRENCH, CHINESE):
        result = rank(text, ranker)
        assert len(result.order) > 5
        assert not any(phrase.startswith(("de ", "l'", "的")) for phrase in texts(result))
    assert "isolation thermique" in texts(rank(FRENCH, ranker))


def test_other_languages_get_multilingual_models_unless_the_user_names_one():
    joint = Settings("joint")
    assert (joint.roles(True), joint.roles(False)) == (("model",), ("multilingual_model",))
    assert Models.choose().multilingual.model == "google-bert/bert-base-multilingual-cased"
    assert Models.choose(model="mine").multilingual.model == "mine"


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("fr", "l’énergie", "Energies"),
        ("fr", "réseaux sociaux", "réseau social"),
        ("fr", "main-d'œuvre", "main d'oeuvre"),
        ("es", "naciones", "nación"),
        ("pt", "eleições gerais", "eleição geral"),
        ("it", "reti neurali", "rete neurale"),
        ("de", "künstlicher Intelligenz", "künstliche Intelligenz"),
        ("de", "Stadtbäumen", "Stadtbaum"),
        ("de", "Straße", "Strassen"),
        ("nl", "zonnepanelen", "zonnepaneel"),
        ("pl", "sztucznej inteligencji", "sztuczna inteligencja"),
    ],
)
def test_inflections_are_one_phrase(code, one, other):
    assert phrase_key(one, LANGUAGES[code]) == phrase_key(other, LANGUAGES[code])


def test_quoted_english_function_words_are_no_phrases_but_a_noun_of_that_spelling_is():
    quoted = " Le but est atteint : those are the words of the report, and those are the facts."
    found = set(texts(rank(FRENCH + quoted, "fusion")))
    assert not {"the", "those", "are", "of"} & {word for each in found for word in each.split()}
    assert "but décisif" in texts(rank(FRENCH + " Un but décisif compte.", "fusion"))


def test_typed_phrases_are_found_through_elision_compounds_and_missing_spaces():
    french = rank(FRENCH, "fusion", blocklist=["l’isolation thermique"])
    assert "isolation thermique" not in texts(french)
    match = match_gold(french, (("consommation d’energie",), ("POMPE A CHALEUR",)))
    found = {french.candidates[index].text for index in match.correct}
    assert found == {"consommation d'énergie", "pompes à chaleur"}
    assert "“Trockenstress”" in fate(rank(GERMAN, "fusion"), "Stress").message
    chinese = rank(CHINESE, "fusion", min_words=2, blocklist=["电池 回收"])
    assert "电动汽车" in texts(chinese)
    assert fate(chinese, "电池回收").message == "Removed, because it is on the block list."


@pytest.mark.parametrize(
    ("code", "phrase", "stems"),
    [("fr", "L'énergie Nucléaire", "l energ nucleair"), ("zh", "Lyapunov 函数", "lyapunov函数")],
)
def test_scoring_stems_in_the_language(code, phrase, stems):
    assert LANGUAGES[code].stem_phrase(phrase) == stems


def test_a_named_language_overrides_detection_and_a_wrong_one_is_refused(ukx, tmp_path):
    assert phrases("Les taux directeurs", language="French", top=1) == ["taux directeurs"]
    assert ukx_core.analyze(FRENCH, language="de-AT").rank().language == "de"
    (tmp_path / "a.txt").write_text("Les taux directeurs")
    printed = ukx("extract", tmp_path / "a.txt", "--language", "fr", "--format", "jsonl")
    assert json.loads(printed.out)["language"] == "fr"
    for wrong in ("klingon", "zz", 3):
        with pytest.raises(ukx_core.UkxError, match="language must be auto, en, zh"):
            ukx_core.extract(FRENCH, language=wrong)


def test_any_other_pipeline_works_by_its_folder(tmp_path, monkeypatch):
    folder = shutil.copytree(spacy_model.find(LANGUAGES["de"]), tmp_path / "pipeline")
    meta = json.loads((folder / "meta.json").read_bytes())
    (folder / "meta.json").write_text(json.dumps(meta | {"lang": "lb"}))
    named = ukx_core.analyze(GERMAN, language=folder).rank()
    assert (named.language, named.notices) == ("lb", ())
    assert "Trockenstress" in [keyphrase.text for keyphrase in named.top()]
    monkeypatch.setenv("UKX_SPACY_MODEL", str(folder))
    assert ukx_core.analyze(GERMAN, language="lb").rank().top() == named.top()


@pytest.mark.parametrize("style", ["table", "json", "jsonl", "csv", "html"])
def test_a_language_without_a_tagger_says_so_in_every_format(ukx, tmp_path, style):
    (tmp_path / "a.txt").write_text(RUSSIAN, encoding="utf-8")
    printed = ukx("extract", tmp_path / "a.txt", "--format", style)
    assert printed.status == 0
    assert "read as Russian, without a tagger" in printed.out
    if style == "csv":
        assert next(csv.DictReader(io.StringIO(printed.out)))["text"].lower() == "центральный банк"


def test_a_list_of_keyphrases_warns_of_a_missing_tagger():
    with pytest.warns(UserWarning, match="read as Swedish, without a tagger"):
        assert ukx_core.extract(SWEDISH)


@pytest.fixture
def fetched(monkeypatch):
    names = []

    async def fail(name, destination):
        names.append(name)
        raise OSError("no network")

    monkeypatch.setattr(spacy_model, "_fetch", fail)
    monkeypatch.setattr(spacy_model, "_failures", {})
    return names


def test_a_non_commercial_tagger_is_fetched_only_after_agreement(fetched, monkeypatch):
    with pytest.raises(ukx_core.UkxError, match=r"37 MB, CC BY-NC-SA.*UKX_ACCEPT_NONCOMMERCIAL"):
        ukx_core.extract(ITALIAN, language="it")
    assert "non-commercial" in ukx_core.analyze(ITALIAN).rank().notices[0]
    assert fetched == []
    monkeypatch.setenv("UKX_ACCEPT_NONCOMMERCIAL", "1")
    for _ in range(2):
        assert "no network" in ukx_core.analyze(ITALIAN).rank().notices[0]
    assert fetched == ["it_core_news_md"]


def test_a_shared_server_fetches_nothing_and_takes_no_folder(fetched, nothing_is_fetched):
    assert "fetches nothing" in ukx_core.analyze(IN_LANGUAGE["es"]).rank().notices[0]
    assert fetched == []
    with pytest.raises(ukx_core.UkxError, match="language must be"):
        ukx_core.extract(GERMAN, language=spacy_model.find(LANGUAGES["de"]))


def test_chinese_without_its_extra_names_it_and_costs_no_other_document(ukx, tmp_path, monkeypatch):
    find = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda n, *a: None if "pkuseg" in n else find(n, *a)
    )
    data = write_jsonl(tmp_path / "a.jsonl", [{"text": CHINESE}, {"text": FRENCH}])
    printed = ukx("extract", data, "--format", "json")
    chinese, french = json.loads(printed.out)
    assert 'pip install ".[chinese]"' in chinese["error"]
    assert (printed.status, len(french["keyphrases"])) == (1, 10)


def test_document_frequency_is_counted_within_each_language():
    mixed = [FRENCH, SAMPLE, FRENCH + " Fin.", GERMAN, SAMPLE + " End.", "Tides rise."]
    counts = collection_of(mixed, "tfidf")
    assert {code: own.size for code, own in counts.items()} == {"fr": 2, "en": 3, "de": 1}
    alone = collection_of([FRENCH, FRENCH + " Fin."], "tfidf")
    assert rank(FRENCH, "tfidf", counts).top(None) == rank(FRENCH, "tfidf", alone).top(None)
    assert rank(GERMAN, "tfidf", counts).context.collection is None


def test_a_mixed_collection_is_scored_in_each_language_and_the_signature_says_so(ukx, tmp_path):
    french = "Les réseaux sociaux inquiètent les parents des élèves."
    labelled = [
        {"text": french, "keyphrases": ["reseau social"]},
        {"text": "Solar panels work.", "keyphrases": ["solar panel"]},
    ]  # fmt: skip
    printed = ukx("evaluate", write_jsonl(tmp_path / "a.jsonl", labelled), "--format", "json")
    (run,) = json.loads(printed.out)
    assert run["recall"]["10"] == 100
    assert "tagger:en_core_web_sm-3.8.0,fr_core_news_md-3.8.0|stems:en,fr|" in run["signature"]

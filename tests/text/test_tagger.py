import numpy as np

from helpers import EMBEDDED
from ukx_core.text import tagger
from ukx_core.text.languages import for_reading
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.layout import Layout
from ukx_core.text.normalize import normalize


def test_a_long_paragraph_is_tagged_in_parts_as_it_would_be_whole(monkeypatch):
    text = " ".join(" ".join(record.text for record in EMBEDDED.documents[:3]).split())
    arguments = [(normalize(text, ENGLISH), Layout())], for_reading("en", is_chosen=True), True
    monkeypatch.setattr(tagger, "_CHUNK_WORDS", 10_000)
    [whole] = tagger._run_tagger(*arguments)
    monkeypatch.setattr(tagger, "_CHUNK_WORDS", 7)
    [in_parts] = tagger._run_tagger(*arguments)
    np.testing.assert_allclose(in_parts.pop("probabilities"), whole.pop("probabilities"), atol=1e-4)
    assert len(whole["sentence_starts"]) > 10
    np.testing.assert_equal(in_parts, whole)


def test_texts_are_tagged_together_as_they_are_alone():
    language = for_reading("en", is_chosen=True)
    texts = [(normalize(record.text, ENGLISH), Layout()) for record in EMBEDDED.documents[:8]]
    for text, together in zip(texts, tagger._run_tagger(texts, language, True), strict=True):
        [alone] = tagger._run_tagger([text], language, True)
        np.testing.assert_allclose(
            together.pop("probabilities"), alone.pop("probabilities"), atol=1e-3
        )
        np.testing.assert_equal(together, alone)

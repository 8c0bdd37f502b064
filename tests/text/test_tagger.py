import numpy as np

from helpers import EMBEDDED
from ukx_core.text import tagger


def test_a_long_paragraph_is_tagged_in_parts_as_it_would_be_whole(monkeypatch):
    text = " ".join(" ".join(record.text for record in EMBEDDED.records[:3]).split())
    monkeypatch.setattr(tagger, "_STRETCH", 10_000)
    whole = tagger._run_tagger(text)
    monkeypatch.setattr(tagger, "_STRETCH", 7)
    in_parts = tagger._run_tagger(text)
    assert len(whole["sentence_starts"]) > 10
    np.testing.assert_equal(in_parts, whole)

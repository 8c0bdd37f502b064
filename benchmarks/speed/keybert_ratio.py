"""`fusion` against KeyBERT, one text a call."""

import other_tools
import ukx_core
from speed.common import WARM_UP, abstracts, empty_cache, papers, spelled, timed


def _seconds_a_text(extract, texts):
    with empty_cache():
        extract(WARM_UP)
        return sum(timed(extract, text)[0] for text in texts) / len(texts)


def rows():
    ngrams, phrases = other_tools.keybert_ngrams(), other_tools.keybert_phrases()
    rivals = {"1–3-grams": ngrams, "KeyphraseVectorizers": phrases}
    for data, dataset, names in (
        ("100 abstracts", abstracts().first(100), list(rivals)),
        ("ten papers", papers(), ["KeyphraseVectorizers"]),
    ):
        texts = [document.text for document in dataset.documents]
        ours = _seconds_a_text(ukx_core.extract, texts)
        for name in names:
            theirs = _seconds_a_text(lambda text, tool=rivals[name]: tool([text]), texts)
            yield {
                "a text of": data,
                "KeyBERT with": name,
                "`fusion`": spelled(ours),
                "KeyBERT": spelled(theirs),
                "speed": f"{theirs / ours:.1f}×",
            }

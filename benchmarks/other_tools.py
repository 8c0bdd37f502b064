"""KeyBERT and YAKE, for comparison only: pip install -r benchmarks/requirements.txt.

Each function loads a tool, and returns a function from texts to their keyphrases.
"""

from importlib.metadata import version

from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL
from ukx_core.text import spacy_model
from ukx_core.text.languages.english import ENGLISH

TOP = 30  # More than 15, because the scorer drops phrases with the same stems.


def versions():
    names = ("keybert", "keyphrase-vectorizers", "sentence-transformers", "yake")
    return ",".join(f"{name}-{version(name)}" for name in names)


def _keybert(options):
    from keybert import KeyBERT

    model = KeyBERT(DEFAULT_SENTENCE_MODEL)

    def extract(texts):
        found = model.extract_keywords(texts, top_n=TOP, **options())
        return [[phrase for phrase, _ in own] for own in (found if len(texts) > 1 else [found])]

    return extract


def keybert_defaults():
    return _keybert(dict)


def keybert_ngrams():
    return _keybert(lambda: {"keyphrase_ngram_range": (1, 3)})


def keybert_phrases():
    """With KeyphraseVectorizers' noun phrases, which its documentation recommends."""
    import spacy
    from keyphrase_vectorizers import KeyphraseCountVectorizer
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    tagger = spacy.load(spacy_model.locate(ENGLISH), exclude=["parser", "ner", "lemmatizer"])
    # A list of stop words, because its own would come from a download.
    settings = {"spacy_pipeline": tagger, "stop_words": sorted(ENGLISH_STOP_WORDS)}
    extract = _keybert(lambda: {"vectorizer": KeyphraseCountVectorizer(**settings)})

    def in_parts(texts):
        """Its chunker joins all texts, and times out on much more than a set of abstracts."""
        if sum(len(text.split()) for text in texts) < 100_000:
            return extract(texts)
        return [extract([text])[0] if text.strip() else [] for text in texts]

    return in_parts


def yake(language="en", words=3):
    from yake import KeywordExtractor

    extractor = KeywordExtractor(lan=language, n=words, top=TOP)
    return lambda texts: [[phrase for phrase, _ in extractor.extract_keywords(t)] for t in texts]


TOOLS = {"keybert": keybert_defaults, "keybert-phrases": keybert_phrases, "YAKE-package": yake}

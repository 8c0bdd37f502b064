import base64
import gzip
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from bs4 import BeautifulSoup

import ukx_core
from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL
from ukx_core.encoding.models import Models
from ukx_core.engine.features import Features
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets
from ukx_core.rankers.registry import BUILT_IN

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
EXAMPLE_PLUGIN = ROOT / "examples" / "ukx-echo"
SMALL_T5 = "google-t5/t5-small"
EMBEDDED = datasets.load("embedded")
LOCAL_RANKERS = [name for name, spec in BUILT_IN.items() if not spec.asks_endpoint]
SAMPLE = EMBEDDED.documents[0].text
_OTHERS = datasets.load(str(ROOT / "assets" / "more_samples.jsonl")).documents[1:]
IN_LANGUAGE = {code: r.text for code, r in zip(("fr", "es", "de", "zh"), _OTHERS, strict=True)}


def features(text):
    return Features(text, Models.choose())


def small(text):
    """With the small model in BERT's place, for tests that go through every ranker."""
    return Features(text, Models.choose(model=DEFAULT_SENTENCE_MODEL))


def rank(text_or_features, ranker, collection=None, **values):
    prepared = features(text_or_features) if isinstance(text_or_features, str) else text_or_features
    return prepared.rank(Settings.parse(ranker, None, values), collection)


def collection_of(texts, ranker):
    documents = [Document(number, text) for number, text in enumerate(texts)]
    return Corpus(documents, Models.choose()).collection_for(Settings(ranker))


def offered(text, **values):
    """The `extended` candidates, in text order."""
    return texts(rank(text, "firstphrases", candidates="extended", **values))


def texts(result, top=None):
    return [keyphrase.text for keyphrase in result.top(top)]


def phrases(text, **options):
    return [keyphrase.text for keyphrase in ukx_core.extract(text, **options)]


def scores(result):
    return {keyphrase.text: keyphrase.score for keyphrase in result.top(None)}


def visible_text(heatmap):
    page = BeautifulSoup(heatmap, "html.parser", preserve_whitespace_tags=["div"])
    return page.select_one(".text").get_text()


def installed_example(folder):
    """Builds the example plug-in, and gives the variables under which Python finds it."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=EXAMPLE_PLUGIN, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    broken = folder / "site" / "ukx_broken-1.dist-info"
    broken.mkdir()
    (broken / "METADATA").write_text("Metadata-Version: 2.1\nName: ukx-broken\nVersion: 1\n")
    (broken / "entry_points.txt").write_text("[ukx.rankers]\nbroken = not_installed:Ranker\n")
    return {"PYTHONPATH": str(folder / "site")}


def write_jsonl(path, objects):
    path.write_text("".join(json.dumps(item) + "\n" for item in objects), encoding="utf-8")
    return path


def packed_in(page):
    """Return the data of an exported page."""
    packed = re.search('<script id="data"[^>]*>([^<]*)', page)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))

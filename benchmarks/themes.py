"""How well the overview finds known classes. It writes the tables of docs/overview.md.

    python benchmarks/themes.py [dev]

With "dev" it reads the dev splits, and only prints. BERTopic is compared if it is installed.
"""

import importlib.util
import random
import sys
from collections import Counter

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

import docs_tables
import ukx_core
from ukx_core.collection_analysis.columns import Column
from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL

SEEDS, SHUFFLES = 5, 200
FIVE_SECTIONS = ("business", "art_and_culture", "politics_us", "sports", "tech")


def collections(split):
    """Yield each collection's name, its texts and their classes."""
    news = ukx_core.load_dataset("kpcrowd", split)
    sections = [document.id.split("-")[0] for document in news]
    yield "`kpcrowd`, ten sections", [document.text for document in news], sections
    five = [(d.text, s) for d, s in zip(news, sections, strict=True) if s in FIVE_SECTIONS]
    yield "`kpcrowd`, five sections", *map(list, zip(*five, strict=True))
    mixed = [
        (document.text[:3000], name)
        for name in ("kpcrowd", "www", "citeulike", "papyrus")
        for document in ukx_core.load_dataset(name, split)[:90]
    ]
    yield "four datasets, mixed", *map(list, zip(*mixed, strict=True))
    papers = ukx_core.load_dataset("semeval2010", split)
    yield "`semeval2010`, four fields", [d.text for d in papers], [d.id[0] for d in papers]


def scores(labels, classes):
    """Return the number of clusters, the purity, the NMI, and how many classes lead a cluster."""
    leaders = [
        Counter(np.array(classes)[np.array(labels) == label]).most_common(1)[0]
        for label in set(labels)
    ]
    purity = sum(count for _, count in leaders) / len(classes)
    led = len({name for name, _ in leaders})
    return len(leaders), 100 * purity, 100 * normalized_mutual_info_score(classes, labels), led


def by_tfidf(texts, count):
    weights = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2).fit_transform(
        texts
    )
    return [
        KMeans(count, n_init=10, random_state=seed).fit_predict(weights) for seed in range(SEEDS)
    ]


def by_bertopic(texts):
    """These are its default settings. Each outlier joins the topic that is nearest to it."""
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer
    from umap import UMAP

    vectors = SentenceTransformer(DEFAULT_SENTENCE_MODEL).encode(texts)
    for seed in range(SEEDS):
        layout = UMAP(
            n_neighbors=15, n_components=5, min_dist=0, metric="cosine", random_state=seed
        )
        model = BERTopic(umap_model=layout)
        topics, _ = model.fit_transform(texts, vectors)
        if -1 in topics and max(topics) >= 0:
            topics = model.reduce_outliers(texts, topics, strategy="embeddings", embeddings=vectors)
        yield topics


def labels_of(overview):
    return [row["theme"] for row in overview.documents()]


def false_alarms(overview, classes):
    """Count the random groupings in which any phrase is said to set a group apart."""
    alarms = 0
    for seed in range(SHUFFLES):
        shuffled = Column("random", random.Random(seed).sample(classes, len(classes)))
        alarms += any(group.phrases for group in overview._analysis.groups(shuffled).groups)
    return alarms


def main(split):
    rows, chance = [], []
    for name, texts, classes in collections(split):
        overview, known = ukx_core.overview(texts, by=classes), len(set(classes))
        systems = {
            "ukx": [labels_of(overview)],
            "TF-IDF, k-means": by_tfidf(texts, len(overview.themes)),
        }
        if importlib.util.find_spec("bertopic"):
            systems["BERTopic"] = list(by_bertopic(texts))
            count = round(np.mean([len(set(labels)) for labels in systems["BERTopic"]]))
            systems["ukx, as many as BERTopic"] = [labels_of(overview.with_themes(count))]
        for system, runs in systems.items():
            themes, purity, nmi, led = np.mean([scores(run, classes) for run in runs], axis=0)
            rows.append({
                "collection": f"{name} ({len(texts)})" if system == "ukx" else "", "system": system,
                "themes": f"{themes:g}", "purity": f"{purity:.0f}", "NMI": f"{nmi:.0f}",
                "classes that lead a theme": f"{led:g} of {known}",
            })  # fmt: skip
        with_phrases = sum(bool(group.phrases) for group in overview.groups)
        chance.append({
            "collection": name, "true groups with a phrase": f"{with_phrases} of {known}",
            "random groupings with a phrase": f"{false_alarms(overview, classes)} of {SHUFFLES}",
        })  # fmt: skip
    for name, table in (("classes", rows), ("chance", chance)):
        print(docs_tables.markdown(table))
        if split == "test":
            docs_tables.write_table("overview.md", name, table)


if __name__ == "__main__":
    main("dev" if sys.argv[1:] == ["dev"] else "test")

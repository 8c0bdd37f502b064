"""Search models, layers and heads for both papers, and write the tables of docs/modern.md.

    python benchmarks/modern.py search    # on dev data; about 30 minutes on two cores
    python benchmarks/modern.py test      # the presets against the papers' own, on the test splits

It scores through the public functions alone. Each finished part is kept until the code changes.
"""

import json
import sys
from functools import cache

import numpy as np

import docs_tables
import ukx_core
from ukx_core.evaluation import significance
from ukx_core.system.paths import cache_dir
from ukx_core.system.source_hash import digest, source_hash
from ukx_core.views.exhibits import Figure
from ukx_core.views.svg.heat_grid import HeatGrid

MODELS = {
    "google-bert/bert-base-uncased": 12,
    "sentence-transformers/all-MiniLM-L6-v2": 6,
    "sentence-transformers/all-MiniLM-L12-v2": 12,
    "sentence-transformers/all-mpnet-base-v2": 12,
    "intfloat/e5-small-v2": 12,
    "FacebookAI/roberta-base": 12,
    "answerdotai/ModernBERT-base": 22,
    "openai-community/gpt2": 12,
}
"""Each with its number of layers."""
SCREENING = ("inspec", 0, 150)
CONFIRMING = {
    "joint": [("inspec", 150, 400), ("kpcrowd", 0, 40), ("semeval2010", 0, 30)],
    "agrank": [("inspec", 150, 400), ("semeval2010", 0, 20)],
}
TESTS = {
    "joint": ("inspec", "duc2001", "semeval2010"),
    "agrank": ("inspec", "semeval2017", "semeval2010", "nguyen2007"),
}
FINALISTS, IMAGES = 2, docs_tables.DOCS / "images"


def kept(function):
    def resumed(*arguments, **values):
        code = source_hash("text", "encoding", "engine", "rankers", "evaluation")
        name = digest(ascii((code, function.__name__, arguments, values)).encode())
        path = cache_dir() / "benchmark-runs" / f"modern-{name}.json"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(function(*arguments, **values)))
            print("done:", arguments, values, file=sys.stderr, flush=True)
        return json.loads(path.read_text())

    return resumed


@cache
def dev(name, start, end):
    return ukx_core.load_dataset(name, "dev")[start:end]


@kept
def swept(data, ranker, **values):
    return [row["F1@10"] for row in ukx_core.sweep(dev(*data), ranker, **values).rows()]


@kept
def scored(data, ranker, **values):
    return ukx_core.evaluate(dev(*data), [{"ranker": ranker, **values}]).rows()[0]["F1@10"]


def short(model):
    return model.rpartition("/")[2]


def by_layer(ranker):
    layers = {model: list(range(1, count + 1)) for model, count in MODELS.items()}
    return {model: swept(SCREENING, ranker, model=model, layer=layers[model]) for model in MODELS}


def best_layers(curves):
    """Return each model with its best layer, the best model first."""
    models = sorted(curves, key=lambda model: -max(curves[model]))
    return [{"model": model, "layer": int(np.argmax(curves[model])) + 1} for model in models]


def head_map(model):
    layers, heads = list(range(1, MODELS[model] + 1)), list(range(1, 13))
    f1 = swept(SCREENING, "agrank", model=model, layer=layers, heads=heads)
    return np.reshape(f1, (len(layers), len(heads)))


def finalists(ranker, curves):
    best = best_layers(curves)[:FINALISTS]
    if ranker == "joint":
        best += [each | {"document_vector": "maximum"} for each in best]
        return best + [each | {"reach": "whole"} for each in best[FINALISTS:]]
    for each in list(best):
        f1 = head_map(each["model"])
        layer, head = np.unravel_index(f1.argmax(), f1.shape)
        best.append({"model": each["model"], "layer": int(layer) + 1, "heads": int(head) + 1})
    return best


def spelled(values):
    return ", ".join(short(v) if n == "model" else f"{n}={v}" for n, v in values.items())


def search():
    curves = {ranker: by_layer(ranker) for ranker in CONFIRMING}
    rows = [
        {"model": short(model)}
        | {f"`{r}`, last layer": own[model][-1] for r, own in curves.items()}
        | {
            f"`{r}`, best": f"{max(own[model]):.2f} ({np.argmax(own[model]) + 1})"
            for r, own in curves.items()
        }
        for model in MODELS
    ]
    docs_tables.write_table("modern.md", "screening", rows)
    for ranker, sets in CONFIRMING.items():
        rows = []
        for values in [{}, *finalists(ranker, curves[ranker])]:
            f1 = {data[0]: scored(data, ranker, **values) for data in sets}
            name = spelled(values) or "the paper's"
            rows.append({f"`{ranker}`": name, **f1, "mean": float(np.mean(list(f1.values())))})
        docs_tables.write_table("modern.md", ranker, rows)
    draw(curves)


def draw(curves):
    series = {
        short(model): np.pad(own, (0, 22 - len(own)), constant_values=np.nan)
        for model, own in curves["joint"].items()
    }
    lines = ukx_core.Lines(range(1, 23), series, "F1@10 of joint on dev abstracts", x_title="Layer")
    Figure("layers", lines, []).save(IMAGES / "modern_layers.svg")
    model = best_layers(curves["agrank"])[0]["model"]
    f1, title = head_map(model), f"F1@10 of agrank with {short(model)}"
    heads, layers = ([str(n + 1) for n in range(size)] for size in f1.shape[::-1])
    grid = HeatGrid(title, "Head", "Layer", heads, layers, f1)
    Figure("heads", grid, []).save(IMAGES / "modern_heads.svg")


@kept
def tested(data, ranker, presets):
    """Return each document's F1@10 with the dataset's own preset, and with `modern`."""
    report = ukx_core.evaluate(data, [ranker, {"ranker": ranker, "preset": "modern"}])
    return [run.document_f1.tolist() for run in report._runs]


def test():
    rows = []
    for ranker, sets in TESTS.items():
        preset = getattr(ukx_core, {"joint": "Joint", "agrank": "AGRank"}[ranker]).dataset_presets
        pairs = {data: np.array(tested(data, ranker, preset["modern"].values)) for data in sets}
        for data, (old, new) in pairs.items():
            low, high = significance.interval(new - old)
            rows.append(row(ranker, data, old.mean(), new.mean(), low, high))
        old, new = np.mean([pair.mean(axis=1) for pair in pairs.values()], axis=0)
        # The sets are independent, so the variances of their mean gains add up.
        variance = sum(np.var(b - a, ddof=1) / len(a) for a, b in pairs.values())
        half = 1.96 * np.sqrt(variance) / len(pairs)
        rows.append(row(ranker, "**mean**", old, new, new - old - half, new - old + half))
    docs_tables.write_table("modern.md", "test", rows)
    print(docs_tables.markdown(rows))


def row(ranker, data, old, new, low, high):
    return {
        "ranker": f"`{ranker}`",
        "test split": data,
        "the paper's": float(old),
        "`modern`": float(new),
        "gain, with its 95% interval": f"{new - old:+.2f} ({low:+.2f} to {high:+.2f})",
    }


if __name__ == "__main__":
    {"search": search, "test": test}[sys.argv[1]]()

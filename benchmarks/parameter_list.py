"""Write docs/parameters.md from the rankers' declarations.

python benchmarks/parameter_list.py
"""

import re

import docs_tables
from ukx_core.engine.settings import Settings
from ukx_core.rankers.model_parameters import HEADS, LAYER, MODEL
from ukx_core.rankers.registry import BUILT_IN, FEATURED
from ukx_core.rankers.shared_parameters import COMMON
from ukx_core.text.tagger import tag

INTRODUCTION = """# Parameters

Written by `python benchmarks/parameter_list.py`. Defaults are those for a short text with no
preset; [longer texts](methods.md#presets) get others.
"""
ABOUT_MODELS = """`heads` is for the rankers that read attention, and `promptrank` has no
`layer`. The default layer of `sifrank` is 1, and that of `samrank` 5.
"""


def _brief(allowed):
    listed = re.sub("^a list of phrases.*", "phrases", allowed)
    whole = re.sub("^a whole number from (.*)", r"whole, \1", listed)
    return re.sub("^(?:a number from|one of) ", "", whole)


def table(parameters, values):
    return docs_tables.markdown(rows(parameters, values))


def rows(parameters, values):
    return [
        {
            "name": f"`{each.name}`"
            + (f" ({each.symbol})" if each.symbol not in ("", each.name) else ""),
            "default": each.spell(values.get(each.name, each.default)).replace("\n", "<br>"),
            "values": _brief(each.allowed),
            "meaning": each.help,
        }
        for each in parameters
    ]


def page():
    short = tag("It is so. " * 6)
    sections = [INTRODUCTION, f"## Every ranker\n\n{table(COMMON, {})}\n"]
    of_model = table((MODEL, LAYER, HEADS), {})
    sections.append(f"## Every ranker that runs a model\n\n{of_model}\n\n{ABOUT_MODELS}")
    baselines = {}
    for name, ranker in BUILT_IN.items():
        values = Settings(name).values_for(short)
        if name in (*FEATURED, "llm"):
            sections.append(f"## {name}\n\n{table(ranker.parameters, values)}\n")
            continue
        for row in rows(ranker.parameters, values):
            baselines.setdefault(tuple(row.items()), []).append(name)
    shared = [{"rankers": ", ".join(names)} | dict(row) for row, names in baselines.items()]
    return "\n".join([*sections, f"## Baselines\n\n{docs_tables.markdown(shared)}\n"])


if __name__ == "__main__":
    (docs_tables.DOCS / "parameters.md").write_text(page(), encoding="utf-8")

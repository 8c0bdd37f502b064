"""Write `assets/dev_curves.json`: F1 on Inspec's dev split at every stop of the main sliders.

The app draws these curves beside a text's own. The file holds numbers and signatures, and no text.
"""

import json
from collections import Counter
from typing import Any

from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets, scoring
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.rankers.interface import Slider
from ukx_core.rankers.registry import FEATURED
from ukx_core.system.paths import ASSETS

DATASET, PROTOCOL = "inspec", "standard"
# A widening slider gets a stop of its own at a text's default, such as its number of sentences.
EXTRA_STOPS = range(1, 50)


def curve(evaluator: Evaluator, settings: Settings, slider: Slider) -> dict[str, list[float]]:
    values = sorted({*slider.stops, *(EXTRA_STOPS if slider.widening else ())})
    counted = evaluator.all_tallies(
        [settings.changed({slider.name: v}) for v in values], [PROTOCOL]
    )
    scores = [scoring.rounded_f1(tallies, PROTOCOL) for (tallies,) in counted]
    return {"values": values} | {name: [round(at[name], 1) for at in scores] for name in scores[0]}


def document_frequencies(evaluator: Evaluator) -> dict[str, Any]:
    """Count the phrases that are in each number of documents, for AGRank's picture of the elbow."""
    counts = (evaluator.corpus.collection_for(Settings("agrank", DATASET)) or {})["en"]
    phrases = sorted(Counter(counts.frequency.values()).items())
    return {"size": counts.size, "elbow": counts.elbow, "phrases": phrases}


def main() -> None:
    evaluator = Evaluator(datasets.load(DATASET, "dev"), Models.choose())
    rankers = {}
    for name in FEATURED:
        settings = Settings(name, DATASET)
        rankers[name] = {
            "signature": str(evaluator.run(settings, PROTOCOL).signature),
            "is_fitted": settings.spec.ranker.fitted_weights is not None,
            "curves": {s.name: curve(evaluator, settings, s) for s in settings.spec.main_sliders},
        }
    written = {"data": "Inspec dev", "frequencies": document_frequencies(evaluator)}
    spelled = json.dumps(written | {"rankers": rankers}, separators=(",", ":"))
    (ASSETS / "dev_curves.json").write_text(spelled + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

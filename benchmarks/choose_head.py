"""Choose samrank's attention head on Inspec's dev split, within the default layer.

python benchmarks/choose_head.py
"""

from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets, studies
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.evaluation.scoring import MAIN

if __name__ == "__main__":
    evaluator = Evaluator(datasets.load("inspec", "dev").first(200), Models.choose())
    swept = studies.sweep(evaluator, Settings("samrank"), "standard", ["head"])
    for head, f1 in zip(swept.parameters[0].grid, swept.f1[:, MAIN], strict=True):
        print(f"head {head}: F1@10 {f1:.2f}")

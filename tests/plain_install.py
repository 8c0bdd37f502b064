"""Check an environment that has ukx without extras, and so no pytest. `.ci/run` calls this."""

import importlib
import importlib.util
import json
import pkgutil
from pathlib import Path

import ukx_core

FILES = Path(__file__).parent / "fixtures" / "files"
NEED_THE_CLUSTER_EXTRA = {"ukx_core.corpus.cluster"}

assert not importlib.util.find_spec("pytest"), "this environment has the dev extra"

modules = {module.name for module in pkgutil.walk_packages(ukx_core.__path__, "ukx_core.")}
for name in sorted(modules - NEED_THE_CLUSTER_EXTRA - {"ukx_core.__main__"}):
    importlib.import_module(name)

chinese = ukx_core.analyze("珊瑚礁是海洋生态系统的基础。珊瑚礁正受到海洋酸化的威胁。").rank()
assert (chinese.language, list(chinese.notices)) == ("zh", []), chinese.notices
assert "珊瑚礁" in [keyphrase.text for keyphrase in chinese.top()]

for ranker in ("fusion", "joint", "agrank"):
    ranking = ukx_core.analyze("Solar panels lose power when dust covers them.").rank(ranker)
    assert "Solar panels" in ranking.explorer()
    assert "Solar panels" in ranking.graph()
    assert "<math" in ranking.walkthrough()

found = ukx_core.overview(["Cold soup", "Salty soup"], dates=["March 2019", "4 mai 2020"])
assert found.trends.periods == ["2019", "2020"] and "soup" in found.html()

for case in map(json.loads, (FILES / "expected.jsonl").read_text("utf-8").splitlines()):
    if "or_asks" not in case:
        assert ukx_core.read(FILES / case["file"])[0].text, case["file"]

print("An install without extras ranks English and Chinese, and reads every kind of file.")

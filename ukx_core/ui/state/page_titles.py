"""The pages, by the titles under which the state and the links know them."""

from ukx_core.system.paths import SITE

FILES = {
    path.stem.partition("_")[2].replace("_", " "): path
    for path in sorted((SITE / "pages").glob("*.py"))
}
"""Each page's file by its title: `3_Case_studies.py` is "Case studies"."""

EXPLORE, HOW_IT_WORKS, COMPARE = "Explore", "How it works", "Compare"
CASE_STUDIES, BATCH, COLLECTION = "Case studies", "Batch", "Collection"


def route_of(title: str) -> str:
    return "" if title == EXPLORE else title.replace(" ", "_")

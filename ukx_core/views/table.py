from typing import Any  # REMOVE AT MERGE

from ukx_core.files.table import Table  # REMOVE AT MERGE
from ukx_core.views.ranking_table import *  # noqa: F403  # REMOVE AT MERGE


def plain_table(header: Any, rows: Any) -> str:  # REMOVE AT MERGE
    return Table(header, rows, ".4g").html()  # REMOVE AT MERGE

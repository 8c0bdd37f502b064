"""The keyphrases that were extracted from one document, and their forms in an export."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from ukx_core.failures import Failure
from ukx_core.files.table import Cell, Table
from ukx_core.keyphrase import Keyphrase
from ukx_core.notices import Notice

_COLUMNS = ("id", "rank", "text", "score", "spans", "error", "variants", "notices", "mark")


@dataclass(frozen=True)
class DocumentKeyphrases:
    id: str | int
    keyphrases: list[Keyphrase]
    failure: Failure | None = None
    notices: tuple[Notice, ...] = ()
    language: str = "en"
    marks: dict[str, str] = field(default_factory=dict)
    """What the user said of some phrases: accepted, added or rejected."""
    theme: str | None = None
    """It is None without an overview, and empty for a document that is in no theme."""

    @property
    def messages(self) -> list[str]:
        """The failure and the notices, in words."""
        return [each.message for each in (self.failure, *self.notices) if each]

    def to_object(self) -> dict[str, Any]:
        """Return the document's JSON, which leaves out the optional fields that are empty."""
        optional = {
            "error": self.failure.message if self.failure else None,
            "language": None if self.language == "en" else self.language,
            "notices": list(map(str, self.notices)),
            "marks": self.marks,
            "theme": self.theme,
        }
        found = {"id": self.id, "keyphrases": list(map(_to_object, self.keyphrases))}
        return found | {name: value for name, value in optional.items() if value}


def _to_object(keyphrase: Keyphrase) -> dict[str, Any]:
    return {name: v for name, v in asdict(keyphrase).items() if v or name != "variants"}


def keyphrase_table(extractions: Iterable[DocumentKeyphrases]) -> Table:
    """Make a row for each keyphrase. A document without any still gets one row."""
    rows: list[list[Cell]] = []
    for each in extractions:
        notices = " ".join(map(str, each.notices))
        for rank, k in enumerate(each.keyphrases, 1):
            spans, variants = json.dumps(k.spans), "; ".join(k.variants)
            mark = each.marks.get(k.text)
            rows.append([each.id, rank, k.text, k.score, spans, None, variants, notices, mark])
        if not each.keyphrases:
            error = each.failure.message if each.failure else None
            rows.append([each.id, None, None, None, None, error, None, notices, None])
    return Table(_COLUMNS, rows)


def to_json(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)

"""What a reader should know about a result. Programs test the code, and people read the message."""

from dataclasses import dataclass
from enum import StrEnum


class NoticeCode(StrEnum):
    NO_TAGGER = "no_tagger"
    NO_CANDIDATES = "no_candidates"
    ALL_REMOVED = "all_removed"
    ALL_TIED = "all_tied"
    PARTLY_READ = "partly_read"
    """A file's reader or a model left part of the input out."""
    APPROXIMATE = "approximate"
    """The text is so long that a ranker compared only some of its phrases or sentences."""
    TAUGHT = "taught"
    """The ranking follows a profile."""
    SETTINGS = "settings"
    """The user's own settings do not fit this text or each other."""
    RANKER = "ranker"
    """Anything else that a ranker says in its own words."""
    # The rest are about the overview of a collection.
    LEFT_OUT = "left_out"
    MIXED_LANGUAGES = "mixed_languages"
    NO_MODEL = "no_model"
    TOO_FEW = "too_few"
    COLUMN = "column"
    """A column cannot give groups or trends, or only for some of the documents."""
    NO_DIFFERENCE = "no_difference"


@dataclass(frozen=True)
class Notice:
    code: NoticeCode
    message: str

    def __str__(self) -> str:
        return self.message

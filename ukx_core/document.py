"""The one type in which a user's text enters ukx."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Document:
    id: str | int
    text: str
    keyphrases: list[str] = field(default_factory=list)
    """Its labels. Of one with alternative wordings, the first."""
    stemmed: bool = False
    """The labels are Porter stems."""
    error: str | None = None
    """Why it could not be read, if it is one of several."""

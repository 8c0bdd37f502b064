"""The default models, and the commits that ukx uses, so that results do not follow the hub."""

from dataclasses import dataclass
from pathlib import Path

from ukx_core.system.downloads import Download

DEFAULT_MODEL = "google-bert/bert-base-uncased"
DEFAULT_SENTENCE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = {
    "model": Download("google-bert/bert-base-multilingual-cased", 714, "Apache-2.0"),
    "sentence_model": Download(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", 480, "Apache-2.0"
    ),
}
PROMPT_MODEL = Download("google-t5/t5-base", 892, "Apache-2.0")
OPTIONAL = (*MULTILINGUAL.values(), PROMPT_MODEL)
ALWAYS_FETCHED = (DEFAULT_MODEL, DEFAULT_SENTENCE_MODEL)
"""The app asks before it fetches any other model."""


@dataclass(frozen=True)
class Pin:
    """A commit whose files are known, and which the tests compare with the libraries.

    The tokenizer of each pinned encoder is fully described by its tokenizer.json, and its
    sentence vector is the mean over all pieces.
    """

    commit: str
    sentence_length: int | None = None
    """A sentence model's max_seq_length. A cached copy may lack the file that states it."""


PINS = {
    DEFAULT_MODEL: Pin("86b5e0934494bd15c9632b12f734a8a67f723594"),
    DEFAULT_SENTENCE_MODEL: Pin("1110a243fdf4706b3f48f1d95db1a4f5529b4d41", 256),
    MULTILINGUAL["model"].name: Pin("3f076fdb1ab68d5b2880cb87a0886f315b8146f8"),
    MULTILINGUAL["sentence_model"].name: Pin("e8f8c211226b894fcb81acc59f3b34ba3efd5f42", 128),
    PROMPT_MODEL.name: Pin("a9723ea7f1b39c1eae772870f3b547bf6ef7e6c1"),
}


def pin_of(name: str) -> Pin | None:
    """Return the pin of a default model. A folder of the same name is the user's own model."""
    return None if Path(name).is_dir() else PINS.get(name)

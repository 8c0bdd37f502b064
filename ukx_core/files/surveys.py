"""The rows that survey tools write between the header and the first answer."""

import itertools
import re
from collections.abc import Sequence

_IMPORT_ID = re.compile(r"""\{\s*["']ImportId["']\s*:""")
_RESPONSE_ID = re.compile(r"R_\w+")
# Qualtrics' own columns. Under each of them, the row of questions repeats the name.
_QUALTRICS_COLUMNS = {"startdate", "enddate", "recordeddate", "responseid"}


def question_rows(header: Sequence[str], below: Sequence[Sequence[str]]) -> int:
    """Count how many of the rows `below` the header describe the columns, and are no answers."""
    first, second, *_ = *below, (), ()
    for count, row in ((2, second), (1, first)):
        if any(_IMPORT_ID.match(cell.strip()) for cell in row):
            return count
    columns = itertools.zip_longest(header, first, second, fillvalue="")
    return int(any(_is_description(*column) for column in columns))


def _is_description(name: str, cell: str, next_cell: str) -> bool:
    """Whether the first cell of a column shows that its row holds the questions."""
    name, label = ("".join(each.lower().split()) for each in (name, cell))
    if name == "respondentid":  # SurveyMonkey leaves it empty beside "Open-Ended Response".
        return not label and next_cell.strip().isdecimal()
    if label in _QUALTRICS_COLUMNS:  # Legacy exports call these columns V1, V2 and so on.
        return name == label or bool(re.fullmatch(r"v\d+", name))
    # In another language the label is translated, but every answer's id still starts with R_.
    is_answer, is_next_an_answer = (_RESPONSE_ID.fullmatch(c.strip()) for c in (cell, next_cell))
    is_words = bool(re.fullmatch(r"\D+", label))
    return name == "responseid" and is_words and not is_answer and bool(is_next_an_answer)

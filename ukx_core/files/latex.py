"""The plain text of a BibTeX field, which is written in LaTeX."""

import re
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

_LATEX_SIGN = re.compile(r"[\\{}$~`]|--|''")
_FORMULA_OR_SIGN = re.compile(r"(\\.|\$[^$]*[^\s$]\$)|([%&$])")
_STYLES = "mbox textmd textsf texttt textup".split()
_LOGOS = "TeX LaTeX BibTeX".split()
_MOST_REREADING = 20


class _Walker(latexwalker.LatexWalker):  # type: ignore[misc]
    """Gives up on brackets that are never closed, each of which doubles the time to parse."""

    def __init__(self, latex: str) -> None:
        super().__init__(latex, latex_context=_commands())
        self._tokens_left = _MOST_REREADING * (len(latex) + 1)

    def get_token(self, *arguments: Any, **options: Any) -> Any:
        self._tokens_left -= 1
        if self._tokens_left < 0:
            raise RecursionError
        return super().get_token(*arguments, **options)


def latex_text(latex: str) -> str:
    """Return the text on one line. Raise `ValueError` if the LaTeX is too broken to be read."""
    if _LATEX_SIGN.search(latex):
        # Outside a formula, a field nearly always means %, & and $ as they stand.
        escaped = _FORMULA_OR_SIGN.sub(lambda found: found[1] or rf"\{found[2]}", latex)
        try:
            latex = _converter().nodelist_to_text(_Walker(escaped).get_latex_nodes()[0])
        except (LookupError, AttributeError, TypeError, RecursionError) as error:
            raise ValueError("its LaTeX is not valid") from error
    return " ".join(latex.split())


@cache
def _commands() -> Any:
    """Tell the parser of two more commands that take two arguments."""
    commands = latexwalker.get_default_latex_context_db()
    added = [MacroSpec("href", "{{"), MacroSpec("texorpdfstring", "{{")]
    commands.add_context_category("ukx", macros=added, prepend=True)
    return commands


@cache
def _converter() -> Any:
    """Keep the text of the commands that pylatexenc would drop."""
    texts = [
        *(latex2text.MacroTextSpec(style, discard=False) for style in _STYLES),
        *(latex2text.MacroTextSpec(logo, logo) for logo in _LOGOS),
        latex2text.MacroTextSpec("href", "%(2)s"),
        latex2text.MacroTextSpec("texorpdfstring", "%(2)s"),
        latex2text.MacroTextSpec("verb", lambda node: node.nodeargd.verbatim_text),
    ]
    meanings = latex2text.get_default_latex_context_db()
    meanings.add_context_category("ukx", macros=texts, prepend=True)
    return latex2text.LatexNodes2Text(latex_context=meanings)

r"""The TeX that is part of a word, as abstracts on arXiv have it: Schr\"odinger, $\gamma$-ray."""

from functools import cache, lru_cache
from typing import Any

# In a text with escaped quotes, \" and \' open a quotation that the same sign closes.
_MARK = r"""(?:(?<=[\p{L}{])|(?!\\.[^\\]{1,200}\\["'](?!\p{L})))\\["'`^~]"""
_ACCENT = rf"""
      {_MARK}(?:[aeiouyAEIOUY]|(?<=[~'])[cnzCNZ]|\\i\b|\{{\\?[A-Za-z]\}})
    | \\[cuvHkr](?:\{{[A-Za-z]\}}|(?<=[\p{{L}}{{]..)\x20[A-Za-z])
"""
_SHORT_FORMULA = (
    r"\$(?:\d{1,2}|(?!\d)(?:\\[A-Za-z]++\x20?|[A-Za-z]{1,3}+(?![A-Za-z])|[\d_^{}+-]){1,8})\$"
)
IN_WORD = rf"""
    (?=[\\{{$]) (?:
      \{{(?:{_ACCENT}|\\(?:ss|aa|AA|ae|[oOlL]))\}} | {_ACCENT} | \\(?:ss|aa|ae|[oOlL])\{{\}}
    | (?<=\p{{L}}-?){_SHORT_FORMULA} | {_SHORT_FORMULA}(?=-?\p{{L}})
    )"""


@lru_cache(maxsize=1000)
def plain(tex: str) -> str:
    """Return the letters that a match of IN_WORD stands for."""
    try:
        letters: str = _converter().latex_to_text(tex)
    except (LookupError, AttributeError, TypeError):  # A command lacks its argument.
        return tex
    return letters.translate(str.maketrans("ı", "i", "_^ "))


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
